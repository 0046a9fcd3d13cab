"""All that can change an attack from the ordinary."""

from firstblow.kernel.combat.bodies import armour_of_part, class_of_suit, is_mighty_enough
from firstblow.kernel.combat.ground import gap, is_walled_off
from firstblow.kernel.combat.saves import is_immune_to, makes_save
from firstblow.kernel.combat.sight import is_as_if_blind, is_in_the_dark, is_invisible_to
from firstblow.kernel.combat.wounds import damage_taken
from firstblow.kernel.model.choices import Multiplied, PartingBlows
from firstblow.kernel.model.codes import (
    CANNOT_ACT,
    HELPLESS,
    HIT_DIE,
    NO_NUMBER,
    NOBODY,
    REACH,
    Condition,
    Deed,
    Facing,
    Feature,
    Harm,
    Manner,
    Purpose,
    Save,
    Stance,
    Status,
    Trait,
)
from firstblow.kernel.model.definitions import Attack, Roll
from firstblow.kernel.model.dice import check, happens
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import (
    blow_of,
    grade_of,
    has_shot_left,
    has_trait,
    move_of,
    profile_of,
    slings_shield_to_shoot,
)
from firstblow.kernel.model.log import note, note_amount, note_check
from firstblow.kernel.model.modifiers import affects_of, attack_modifier, lasting_with, modifier
from firstblow.kernel.model.power_codes import Affects, Ends, Trigger
from firstblow.kernel.model.scores import dexterity_gain, strength_gain
from firstblow.kernel.model.state import Fight
from firstblow.kernel.powers.lasting import end_by, lift
from firstblow.kernel.powers.triggers import provoke
from firstblow.kernel.powers.wards import absorbs

CERTAIN = 50  # A bonus that no armour withstands.
UNARMOURED = 10
SHORT_SPELL = 2  # Segments.
OF_ELEMENTS = Harm.FIRE | Harm.COLD | Harm.LIGHTNING | Harm.ACID
OF_KEEPING_OFF = Affects.BARS | Affects.HOLDS_OFF | Affects.SHUNNED | Affects.MISS_CHANCE


def shot_distance(fight: Fight, index: int, target: int) -> int:
    """A skirmisher rides half his move forward, shoots, and rides back."""
    distance = gap(fight, index, target)
    if fight.figures[index].deed == Deed.SKIRMISH:
        return max(min(distance, REACH), distance - move_of(fight, index) // 2)
    return distance


def harm_of(attack: Attack, manner: Manner) -> int:
    """A weapon that can be thrown counts as that only when it is."""
    if manner == Manner.SHOT:
        return attack.harm | Harm.MISSILE
    if manner == Manner.FLASK:
        return Harm.MISSILE | Harm.THROWN
    return attack.harm & ~Harm.THROWN | Harm.MELEE


def without_element(harm: int) -> int:
    """A flaming sword is still a sword to one whom fire cannot hurt."""
    return harm & ~OF_ELEMENTS if harm & (Harm.EDGED | Harm.BLUNT) else harm


def is_touch(manner: Manner) -> bool:
    return manner == Manner.TOUCH or manner == Manner.FLASK


def harm_at(fight: Fight, index: int, target: int, attack: Attack, manner: Manner) -> int:
    """With a shot's range."""
    harm = harm_of(attack, manner)
    if manner != Manner.SHOT:
        return harm
    distance = shot_distance(fight, index, target)
    if distance <= min(fight.edition.point_blank, attack.short_range):
        return harm | Harm.POINT_BLANK
    if distance <= attack.short_range:
        return harm | Harm.SHORT_RANGE
    return harm | Harm.MEDIUM_RANGE if distance <= attack.medium_range else harm


def can_harm(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> bool:
    attack, profile = fight.attacks[attack_index], profile_of(fight, target)
    if is_touch(manner):
        return True
    harm = harm_of(attack, manner)
    lent = attack_modifier(fight, index, Affects.ENCHANTMENT, target, harm, attack_index)
    if lent > 0:
        harm = harm & ~Harm.NORMAL | Harm.ENCHANTED
    if is_immune_to(fight, target, index, harm) and is_immune_to(fight, target, index, without_element(harm)):
        return False
    needed = modifier(fight, target, Affects.NEEDS_PLUS, index, harm)
    if not harm & profile.also_hit_by and not fight.figures[target].conditions & Condition.SOFTENED:
        needed = max(needed, profile.hit_only_by)
    if profile.hit_by_dice > 0 and not has_trait(fight, index, Trait.CHARACTER):
        return attack.plus + lent >= needed or is_mighty_enough(fight, index, target)
    return attack.enchantment + lent >= needed


def can_tell(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> bool:
    harm = harm_of(fight.attacks[attack_index], manner)
    barred = modifier(fight, target, Affects.BARS, index, harm) > 0
    return not barred and can_harm(fight, index, target, attack_index, manner)


def has_arms_against(fight: Fight, index: int, target: int) -> bool:
    profile = profile_of(fight, index)
    for place in range(profile.attack_count):
        if can_tell(fight, index, target, blow_of(fight, index, place), Manner.BLOW):
            return True
    return has_shot_left(fight, index) and can_tell(fight, index, target, profile.missile, Manner.SHOT)


def strikes_image(fight: Fight, index: int, target: int) -> bool:
    place = fight.figures[target].first_lasting
    while place != NOBODY and not affects_of(fight, fight.lasting[place]) & Affects.IMAGES:
        place = fight.lasting[place].following
    if place == NOBODY:
        return False
    images = fight.lasting[place]
    if check(fight, 1, max(images.strength, 0) + 1, 2, Purpose.IMAGE, index, target) < 2:
        return False
    images.strength -= 1
    note_amount(fight, Happening.IMAGE_STRUCK, index, target, NO_NUMBER, images.strength)
    if images.strength == 0:
        lift(fight, images)
    return True


def thrall_refuses(fight: Fight, index: int, target: int) -> bool:
    """A monster's thrall will not harm itself, nor attack a plainly superior foe (DMG p. 65)."""
    odds = grade_of(fight, fight.figures[target]).hit_dice - grade_of(fight, fight.figures[index]).hit_dice
    return target == index or odds >= fight.house.hopeless_gap * HIT_DIE


def may_change_spell(fight: Fight, index: int) -> bool:
    figure = fight.figures[index]
    if not fight.house.change_short_spell or figure.stance != Stance.CASTING or figure.delayed:
        return False
    return fight.powers[fight.stock[figure.stock].power].segments <= SHORT_SPELL


def is_held_off(fight: Fight, index: int, target: int, harm: int) -> bool:
    """A ward of so many hit dice holds those who come first."""
    room = modifier(fight, target, Affects.HOLDS_OFF, index, harm) * HIT_DIE
    for other in range(index + 1 if room > 0 else 0):
        figure = fight.figures[other]
        if figure.status == Status.STANDING and modifier(fight, target, Affects.HOLDS_OFF, other, harm) > 0:
            dice = max(grade_of(fight, figure).hit_dice // HIT_DIE, 1) * HIT_DIE
            if other == index:
                return dice <= room
            room -= dice if dice <= room else 0
    return False


def is_kept_off(fight: Fight, index: int, target: int, harm: int) -> bool:
    if not fight.figures[target].modified & OF_KEEPING_OFF:
        return False
    if modifier(fight, target, Affects.BARS, index, harm) > 0 or is_held_off(fight, index, target, harm):
        return True
    if modifier(fight, target, Affects.SHUNNED, index, harm) > 0:
        return not makes_save(fight, index, Save.SPELL, 0, target, Harm.MAGIC)
    chance = modifier(fight, target, Affects.MISS_CHANCE, index, harm)
    return chance > 0 and happens(fight, chance, index, target)


def may_attack(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> bool:
    harm = harm_of(fight.attacks[attack_index], manner)
    if fight.figures[index].conditions & Condition.THRALL and thrall_refuses(fight, index, target):
        note(fight, Happening.REFUSES, index, target)
        return False
    if is_walled_off(fight, index, target):
        note(fight, Happening.BARRED, index, target)
        return False
    end_by(fight, index, Ends.ATTACKS)
    if is_kept_off(fight, index, target, harm):
        note(fight, Happening.KEPT_OFF, index, target)
        return False
    if not can_harm(fight, index, target, attack_index, manner):
        note(fight, Happening.UNHARMED, index, target)
        provoke(fight, target, Trigger.STRUCK, index, harm)
        return False
    if absorbs(fight, target, index, harm, 1):
        return False
    if may_change_spell(fight, target):
        note(fight, Happening.MAY_CHANGE_SPELL, target, index)
    return not (fight.figures[target].modified & Affects.IMAGES and strikes_image(fight, index, target))


def facing_of(fight: Fight, index: int, target: int, manner: Manner) -> Facing:
    if fight.figures[target].modified & Affects.ALL_ROUND:
        return Facing.FRONT
    if is_invisible_to(fight, target, index):
        return Facing.FRONT  # Nobody can tell which way it faces (DMG p. 70).
    if (
        manner == Manner.PARTING
        or manner == Manner.BACKSTAB
        or fight.figures[target].stance == Stance.FLEEING
    ):
        return Facing.REAR
    return fight.figures[index].facing if manner == Manner.BLOW else Facing.FRONT


def meets_shield(fight: Fight, index: int, target: int, harm: int, manner: Manner) -> bool:
    if 0 < fight.house.shield_limit <= fight.figures[target].blocked:
        return False
    if fight.figures[target].deed == Deed.SHOOT and slings_shield_to_shoot(fight, profile_of(fight, target)):
        return False
    in_front = facing_of(fight, index, target, manner) == Facing.FRONT
    return in_front and modifier(fight, target, Affects.SHIELD_LOST, index, harm) <= 0


def armour_class_against(fight: Fight, index: int, target: int, attack: Attack, manner: Manner) -> int:
    figure, profile, harm = fight.figures[target], profile_of(fight, target), harm_of(attack, manner)
    armour, facing = profile.armour_class, facing_of(fight, index, target, manner)
    rooted = (
        figure.stance == Stance.CASTING or modifier(fight, target, Affects.DEXTERITY_LOST, index, harm) > 0
    )
    if facing == Facing.REAR or rooted or harm & Harm.ARTILLERY or is_invisible_to(fight, index, target):
        armour += profile.dexterity_armour
    elif figure.stance == Stance.CHARGING:
        armour += profile.dexterity_armour if profile.dexterity_armour else 1
        armour = min(armour, max(profile.armour_class, fight.edition.worst_armour_class))
    if facing != Facing.REAR and not rooted:
        armour -= dexterity_gain(fight, target, False)
    if not meets_shield(fight, index, target, harm, manner):
        armour += profile.shield
    armour += armour_of_part(fight, index, target, facing)
    if modifier(fight, target, Affects.ARMOUR_LOST, index, harm) > 0:
        armour += max(UNARMOURED - class_of_suit(profile), 0)
    base = modifier(fight, target, Affects.BASE_ARMOUR, index, harm)
    if base > 0 and facing != Facing.REAR:
        armour = min(armour, UNARMOURED - base)
    armour -= modifier(fight, target, Affects.ARMOUR, index, harm)
    if is_as_if_blind(fight, target, index):
        armour += fight.edition.unseen_penalty
    if manner == Manner.SHOT or manner == Manner.FLASK:
        armour -= profile.cover + profile.concealment
    if fight.house.weapon_against_armour and not is_touch(manner):
        # It moves the armour class, not the die (DMG p. 70), which matters among the repeated 20s.
        armour += attack.against_armour[profile.armour_type]
    return armour


def range_modifier(fight: Fight, attack: Attack, distance: int) -> int:
    if attack.short_range == 0:  # A rock or the like has one range, and no bands.
        return 0
    if distance <= attack.short_range:
        return fight.edition.short_range
    return fight.edition.medium_range if distance <= attack.medium_range else fight.edition.long_range


def flask_modifier(fight: Fight, distance: int) -> int:
    if distance <= REACH:
        return 0
    return fight.edition.flask_medium if distance <= 2 * REACH else fight.edition.flask_long


def bonus_to_hit(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> int:
    attack, victim = fight.attacks[attack_index], fight.figures[target]
    if victim.conditions & HELPLESS and manner != Manner.SHOT and manner != Manner.FLASK:
        return CERTAIN
    harm = harm_at(fight, index, target, attack, manner)
    bonus = attack_modifier(fight, index, Affects.TO_HIT, target, harm, attack_index)
    exposed = modifier(fight, target, Affects.FOES_TO_HIT, index, harm)
    bonus += exposed
    if victim.traits & Trait.METAL_CLAD and attack_modifier(
        fight, index, Affects.PIERCES, target, harm, attack_index
    ):
        bonus += (
            UNARMOURED - profile_of(fight, target).armour_type if profile_of(fight, target).armour_type else 0
        )
    bonus += (
        dexterity_gain(fight, index, True)
        if manner == Manner.SHOT or manner == Manner.FLASK
        else strength_gain(fight, index, True)
    )
    if not is_invisible_to(fight, target, index):
        bonus -= fight.edition.unseen_penalty if is_in_the_dark(fight, index, target) else 0
    elif fight.figures[index].conditions & Condition.BLINDED:
        bonus += fight.edition.unseen_penalty  # Not seeing counts once.
    if fight.figures[index].swept == 1:
        bonus += modifier(fight, index, Affects.FIRST_OF_MANY, target, harm)
    if manner == Manner.FLASK:
        return bonus + profile_of(fight, index).reaction + flask_modifier(fight, gap(fight, index, target))
    if manner == Manner.SHOT:
        return bonus + range_modifier(fight, attack, shot_distance(fight, index, target))
    retreating = victim.stance == Stance.FLEEING and fight.ruling.parting_blows == PartingBlows.NOBODY
    if manner == Manner.PARTING or retreating:
        bonus += fight.ruling.parting_bonus
    elif manner == Manner.BACKSTAB:
        bonus += max(fight.edition.backstab_bonus - max(exposed, 0), 0)
    elif (
        facing_of(fight, index, target, manner) == Facing.REAR and fight.figures[index].facing == Facing.REAR
    ):
        bonus += max(fight.edition.rear_bonus - max(exposed, 0), 0)  # A greater bonus replaces it.
    if fight.figures[index].stance == Stance.CHARGING:
        bonus += fight.edition.charge_bonus
    return bonus - profile_of(fight, target).parry if victim.stance == Stance.PARRYING else bonus


def catches_rock(fight: Fight, index: int, target: int, attack: Attack) -> bool:
    chance = profile_of(fight, target).catches_rocks
    if chance == 0 or not attack.features & Feature.ARTILLERY or fight.figures[target].conditions & HELPLESS:
        return False
    die = check(fight, 1, 100, chance + 1, Purpose.CATCHING, target, index)
    note_check(fight, Happening.CAUGHT_ROCK, target, index, 0, die, chance, NO_NUMBER)
    return die <= chance


def knocks_aside(fight: Fight, index: int, target: int, harm: int) -> bool:
    if (
        modifier(fight, target, Affects.DEFLECTS, index, harm) <= 0
        or fight.figures[target].conditions & CANNOT_ACT
    ):
        return False
    saved = makes_save(fight, target, Save.STONE, 0, index, 0)
    if saved:
        note(fight, Happening.KNOCKED_ASIDE, target, index)
    return saved


def adjusted_damage(
    fight: Fight, index: int, target: int, attack_index: int, harm: int, dice: Roll, damage: int, times: int
) -> int:
    """What multiplies a blow multiplies its dice, and not the wielder's bonuses. `times` is a backstab's."""
    again = attack_modifier(fight, index, Affects.DAMAGE_DICE, target, harm, attack_index)
    if fight.figures[index].stance == Stance.BRACED and fight.figures[target].stance == Stance.CHARGING:
        again += 1
    if fight.house.backstab_multiplies == Multiplied.DICE:
        again, times = again + times - 1, 1
    if again > 0:
        damage += again * (damage - dice.bonus)
    damage += attack_modifier(fight, index, Affects.DAMAGE, target, harm, attack_index)
    damage += strength_gain(fight, index, False) if harm & Harm.MELEE else 0
    damage += dice.number * attack_modifier(fight, index, Affects.DAMAGE_A_DIE, target, harm, attack_index)
    if times > 1:
        damage *= times
    per_cent = attack_modifier(fight, index, Affects.DAMAGE_PER_CENT, target, harm, attack_index)
    if per_cent != 0:
        damage += damage * per_cent // 100 if per_cent > 0 else -(damage * min(-per_cent, 100) // 100)
    if fight.attacks[attack_index].enchantment < modifier(fight, target, Affects.HALVED_BELOW, index, harm):
        damage //= 2
    taken, bare = damage_taken(fight, target, index, harm, damage, dice.number), without_element(harm)
    return (
        taken if bare == harm else max(taken, damage_taken(fight, target, index, bare, damage, dice.number))
    )


def dice_in_hand(fight: Fight, index: int, target: int, harm: int, own: Roll) -> Roll:
    """A spell may give a weapon other dice. The wielder's bonus stays."""
    place = lasting_with(fight, index, Affects.WEAPON_DICE, target, harm)
    if place == NOBODY:
        return own
    lent, dice = fight.lasting[place], fight.lent_dice
    dice.number, dice.sides, dice.bonus = lent.dice, lent.sides, own.bonus + lent.strength
    return dice
