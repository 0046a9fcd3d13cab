"""One roll to hit, and all that follows from it."""

from firstblow.kernel.combat.circumstances import (
    adjusted_damage,
    armour_class_against,
    bonus_to_hit,
    catches_rock,
    dice_in_hand,
    facing_of,
    harm_at,
    harm_of,
    is_touch,
    knocks_aside,
    may_attack,
    meets_shield,
)
from firstblow.kernel.combat.holds import cuts_at_bonds
from firstblow.kernel.combat.subduing import bruise
from firstblow.kernel.combat.wounds import suffer, wound
from firstblow.kernel.model.codes import (
    HELPLESS,
    LARGE,
    NOBODY,
    Condition,
    Facing,
    Harm,
    Manner,
    Purpose,
    Quirk,
    Stance,
)
from firstblow.kernel.model.definitions import Attack, Roll
from firstblow.kernel.model.dice import check, is_given, natural_roll, roll_for
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import grade_of, profile_of
from firstblow.kernel.model.log import note_attack, note_power_roll
from firstblow.kernel.model.modifiers import attack_modifier, modifier
from firstblow.kernel.model.power_codes import Affects, Ends, Trigger
from firstblow.kernel.model.scores import lent_grade
from firstblow.kernel.model.state import Fight, Figure
from firstblow.kernel.powers.lasting import end_by
from firstblow.kernel.powers.triggers import (
    fears_the_die,
    provoke_by_roll,
    reads_the_die,
    spark_on_hit,
    spark_on_load,
    spent_load,
)


def needed_to_hit(fight: Fight, attack_base: int, armour_class: int, bonus: int) -> int:
    """The least natural roll that hits. The 1e matrices repeat 20 six times (DMG p. 74)."""
    needed = attack_base - armour_class
    if needed > 20 and fight.edition.repeated_twenties:
        needed = max(20, needed - 5)
    needed -= bonus
    return 20 if needed > 20 and fight.house.natural_twenty_hits else needed


def is_plain_blow(fight: Fight, attacker: Figure, victim: Figure) -> bool:
    """Whether none of the rarer rules can bear on it. It is written to be one test."""
    unusual = attacker.stance | victim.stance | attacker.conditions | victim.conditions | attacker.facing
    return (
        not unusual | (attacker.quirks & Quirk.BLOWS) | (victim.quirks & Quirk.HIDE) | fight.clock.zone_count
    )


def damage_dice(attack: Attack, victim: Figure) -> Roll:
    return attack.damage_large if victim.size_class == LARGE else attack.damage


def make_plain_attack(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> bool:
    """`make_attack`, less what `is_plain_blow` has ruled out."""
    attack, victim = fight.attacks[attack_index], fight.figures[target]
    needed = needed_to_hit(fight, fight.figures[index].attack_base, victim.armour_class, attack.to_hit)
    die = check(fight, 1, 20, needed, Purpose.TO_HIT, index, target)
    note_attack(fight, index, target, attack_index, manner, die, needed, NOBODY)
    if die < needed:
        return False
    dice, damage = damage_dice(attack, victim), 0
    if is_given(dice):
        damage = max(roll_for(fight, dice, Purpose.DAMAGE, index, target), 1)
        wound(fight, target, damage, index, Happening.DAMAGE)
    if fight.figures[index].quirks & Quirk.VENOM:
        spark_on_hit(fight, index, target, attack_index, die, needed, damage)
    return True


def needed_against(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> int:
    attack = fight.attacks[attack_index]
    armour_class = armour_class_against(fight, index, target, attack, manner)
    bonus = attack.to_hit + bonus_to_hit(fight, index, target, attack_index, manner)
    base = grade_of(fight, fight.figures[index]).attack_base
    base = min(base, lent_grade(fight, index, harm_of(attack, manner)).attack_base)
    return needed_to_hit(fight, base, armour_class, bonus)


def deal_damage(fight: Fight, index: int, target: int, attack_index: int, harm: int, manner: Manner) -> None:
    dice = damage_dice(fight.attacks[attack_index], fight.figures[target])
    if not is_given(dice):
        return
    dice = dice_in_hand(fight, index, target, harm, dice)
    if fight.figures[target].conditions & HELPLESS and manner != Manner.SHOT:
        damage = dice.number * dice.sides + dice.bonus  # DMG p. 67.
    else:
        damage = roll_for(fight, dice, Purpose.DAMAGE, index, target)
    times = 1
    if manner == Manner.BACKSTAB:
        times = max(attack_modifier(fight, index, Affects.BACKSTAB, target, harm, attack_index), 1)
    damage = max(adjusted_damage(fight, index, target, attack_index, harm, dice, damage, times), 1)
    bound = fight.figures[index].conditions & Condition.BOUND
    if not bound or not cuts_at_bonds(fight, index, target, damage):
        suffer(fight, target, damage, index, harm)
    returned = damage * modifier(fight, target, Affects.RETALIATION, index, harm) // 100
    if returned > 0:
        suffer(fight, index, returned, target, Harm.MAGIC)
    if fight.figures[index].stance == Stance.SUBDUING:
        bruise(fight, index, target, damage)


def make_attack(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> bool:
    """A touch does nothing but hit."""
    if not may_attack(fight, index, target, attack_index, manner):
        return False
    attack, needed = fight.attacks[attack_index], needed_against(fight, index, target, attack_index, manner)
    if fight.house.shield_limit > 0 and meets_shield(fight, index, target, harm_of(attack, manner), manner):
        fight.figures[target].blocked += 1
    if not is_touch(manner) and (reads_the_die(fight, index, attack_index) or fears_the_die(fight, target)):
        die = natural_roll(fight, needed, index, target)
    else:
        die = check(fight, 1, 20, needed, Purpose.TO_HIT, index, target)
    spent = spent_load(fight, index) if fight.logging and manner == Manner.SHOT else NOBODY
    note_attack(fight, index, target, attack_index, manner, die, needed, spent)
    end_by(fight, target, Ends.ATTACKED)
    if die < needed or catches_rock(fight, index, target, attack):
        spark_on_load(fight, index, NOBODY, attack_index)
        return False
    if is_touch(manner):
        return True
    harm = harm_at(fight, index, target, attack, manner)
    if knocks_aside(fight, index, target, harm):
        return False
    wounds = fight.figures[target].wounds
    deal_damage(fight, index, target, attack_index, harm, manner)
    spark_on_hit(fight, index, target, attack_index, die, needed, fight.figures[target].wounds - wounds)
    spark_on_load(fight, index, target, attack_index)
    if facing_of(fight, index, target, manner) == Facing.REAR:
        harm |= Harm.BEHIND
    provoke_by_roll(fight, target, Trigger.STRUCK, index, harm, die)
    return True


def attack_once(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> bool:
    if manner == Manner.BLOW and is_plain_blow(fight, fight.figures[index], fight.figures[target]):
        return make_plain_attack(fight, index, target, attack_index, manner)
    return make_attack(fight, index, target, attack_index, manner)


def hits_by_itself(fight: Fight, user: int, power_index: int, target: int) -> bool:
    """A power's own roll to hit, which owes nothing to its user's arm. It comes from the front."""
    power, touch = fight.powers[power_index], profile_of(fight, user).touch
    armour_class = armour_class_against(fight, user, target, fight.attacks[touch], Manner.TOUCH)
    bonus = modifier(fight, target, Affects.FOES_TO_HIT, user, power.harm)
    needed = needed_to_hit(fight, power.attack_base, armour_class, bonus)
    needed = min(needed, power.natural) if power.natural > 0 else needed
    die = check(fight, 1, 20, needed, Purpose.TO_HIT, user, target)
    kind = Happening.HIT if die >= needed else Happening.MISS
    note_power_roll(fight, kind, user, target, power_index, die, needed)
    return die >= needed
