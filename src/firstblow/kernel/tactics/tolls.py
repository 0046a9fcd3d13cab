"""What one figure can expect to do to another, by the rules' own numbers. It rolls no dice.

The weights here are ours, tuned by playing. They are opinions about play, and not rules.
"""

from firstblow.kernel.combat.blows import damage_dice, needed_against
from firstblow.kernel.combat.circumstances import adjusted_damage, can_tell, harm_of
from firstblow.kernel.combat.routines import is_in_play
from firstblow.kernel.combat.saves import is_immune, magic_resistance, needed_to_save
from firstblow.kernel.combat.sweeping import blows_against
from firstblow.kernel.combat.wounds import damage_taken
from firstblow.kernel.model.codes import (
    CANNOT_ACT,
    CYCLE,
    HELPLESS,
    MASTERED,
    NOBODY,
    OUT_OF_ACTION,
    SEGMENTS,
    Condition,
    Feature,
    Harm,
    Manner,
    OnSave,
    Outcome,
    Trait,
    Whom,
)
from firstblow.kernel.model.definitions import Effect, Power, Roll
from firstblow.kernel.model.dice import is_given
from firstblow.kernel.model.figures import has_trait, profile_of, quickened
from firstblow.kernel.model.modifiers import attack_bit, is_within, modifier
from firstblow.kernel.model.power_codes import Affects, Ends, Staying, Trigger
from firstblow.kernel.model.state import Fight
from firstblow.kernel.powers.areas import applies, is_hostile, takes_one
from firstblow.kernel.powers.effects import comes_each_round

HORIZON = 5.0  # Rounds that a fight is taken to have left, when a duration is weighed.
AREA_CATCH = 2.0  # Figures that an area is taken to catch, when its owner's threat is weighed.
NOW_AND_THEN = 0.6  # A power that runs out is not used every round.


OWN_ELEMENT = 0.3  # What fire or cold is thought to do to one who uses it.


def mean(dice: Roll) -> float:
    return dice.number * (dice.sides + 1) / 2 + dice.bonus


def chance_on_d20(needed: int) -> float:
    return min(max(21 - needed, 0), 20) / 20


def rounds_of(power: Power, effect: Effect) -> float:
    if is_given(effect.duration):
        return max(mean(effect.duration) * effect.duration_unit / SEGMENTS, 1.0)
    return mean(power.stays) * power.stays_unit / SEGMENTS if is_given(power.stays) else HORIZON


def share_of_fight(power: Power, effect: Effect) -> float:
    rounds = min(rounds_of(power, effect), HORIZON - mean(effect.wait))
    if effect.escape > 0 or effect.ends & Ends.SAVED:
        rounds = min(rounds, 100 / effect.escape if effect.escape > 0 else 2.0)
    return max(rounds, 0.0) / HORIZON


def disabling(fight: Fight, target: int, power: Power, effect: Effect) -> float:
    """How much of a figure's worth a condition's state takes away."""
    state, share = fight.edition.conditions[effect.condition].state, share_of_fight(power, effect)
    if state & MASTERED:
        return 1.5 * share
    if state & OUT_OF_ACTION:
        return min(share * (2.5 if state & HELPLESS else 1.25), 1.0)
    if state & CANNOT_ACT:
        return (0.15 if power.staying == Staying.NO else 0.6) * share
    if state == Condition.SILENCED and has_trait(fight, target, Trait.SPELLCASTER):
        return share * (0.1 if profile_of(fight, target).attack_count > 1 else 0.4)  # It has claws too.
    if state == Condition.CONFUSED:
        return 0.6 * share
    return 1.0 - share if state == Condition.DOOMED else 0.0


def chance_to_land(fight: Fight, user: int, target: int, power: Power) -> float:
    if fight.figures[user].profile == fight.figures[target].profile and not is_hostile(power):
        return 1.0
    if is_immune(fight, target, power, user):
        return 0.0
    chance = 1 - min(modifier(fight, target, Affects.RESISTANCE, user, power.harm), 100) / 100
    chance *= 1 - min(max(magic_resistance(fight, target, power, user), 0), 100) / 100
    if power.needs_hit:
        chance *= chance_on_d20(
            needed_against(fight, user, target, profile_of(fight, user).touch, Manner.TOUCH)
        )
    return chance


def chance_of_band(effect: Effect) -> float:
    return 1.0 if effect.most_luck == 0 else (effect.most_luck - max(effect.least_luck, 1) + 1) / 100


def chance_of_effect(fight: Fight, user: int, target: int, power: Power, effect: Effect) -> float:
    """After the save. A save for half counts as half of one."""
    if effect.whom == Whom.SELF and is_hostile(power):
        return 0.0
    if effect.whom != Whom.SELF and not applies(fight, effect, user, target):
        return 0.0
    chance = chance_of_band(effect)
    if effect.on_save == OnSave.NO_SAVE:
        return chance
    saves = chance_on_d20(needed_to_save(fight, target, power.save, effect.save_modifier, user, power.harm))
    if effect.on_save == OnSave.ONLY_IF_SAVED:
        return chance * saves
    return chance * (1 - saves if effect.on_save == OnSave.NEGATES else 1 - saves / 2)


def damage_of(fight: Fight, user: int, target: int, power: Power, effect: Effect) -> float:
    amount, times = mean(effect.amount), 1.0
    if effect.outcome == Outcome.OWN_HIT_POINTS:
        amount = float(fight.figures[user].full_hit_points)
    elif effect.outcome == Outcome.LEAVE:
        amount = fight.figures[target].full_hit_points - amount
    elif comes_each_round(fight, effect):
        times = share_of_fight(power, effect) * HORIZON * 0.7
    elif effect.outcome != Outcome.DAMAGE:
        return 0.0
    if modifier(fight, target, Affects.FEEDS, user, power.harm) > 0:
        return 0.0
    if (power.harm & Harm.FIRE and has_trait(fight, target, Trait.FIRE_USING)) or (
        power.harm & Harm.COLD and has_trait(fight, target, Trait.COLD_USING)
    ):
        times *= OWN_ELEMENT
    return times * max(
        damage_taken(fight, target, user, power.harm, int(amount + 0.5), effect.amount.number), 0
    )


def removal_of(fight: Fight, target: int, power: Power, effect: Effect) -> float:
    outcome = effect.outcome
    if outcome == Outcome.CONDITION:
        return disabling(fight, target, power, effect)
    if outcome == Outcome.DRAIN:
        return min(mean(effect.amount) / profile_of(fight, target).grade_count, 1.0)
    if outcome == Outcome.ESCAPE or outcome == Outcome.BANISH:
        return 1.0 if is_hostile(power) else 0.0
    if outcome == Outcome.TRANSFORM or outcome == Outcome.VANISH:
        return 0.7 * share_of_fight(power, effect) if is_hostile(power) else 0.0
    return 1.0 if outcome == Outcome.SLAY or outcome == Outcome.PETRIFY else 0.0


def power_toll(fight: Fight, user: int, target: int, power: Power) -> tuple[float, float]:
    """The damage expected, and the share of the target that is otherwise put out of the fight."""
    damage = removal = 0.0
    lands = chance_to_land(fight, user, target, power)
    for place in range(power.effect_count if lands > 0 else 0):
        effect = power.effects[place]
        chance = lands * chance_of_effect(fight, user, target, power, effect)
        if chance > 0 and effect.whom != Whom.SELF:
            damage += chance * damage_of(fight, user, target, power, effect)
            removal += chance * removal_of(fight, target, power, effect)
    times = max(mean(power.times), 1.0)
    return times * damage, min(times * removal, 1.5)


def in_hit_points(fight: Fight, user: int, target: int, power: Power) -> float:
    damage, removal = power_toll(fight, user, target, power)
    whole = fight.figures[target].full_hit_points
    return min(damage + removal * whole, 1.5 * whole) * (1.0 if power.chance == 0 else power.chance / 100)


def attack_toll(fight: Fight, index: int, target: int, attack_index: int, manner: Manner) -> float:
    if not can_tell(fight, index, target, attack_index, manner):
        return 0.0
    attack, profile = fight.attacks[attack_index], profile_of(fight, index)
    dice, harm, toll = damage_dice(attack, fight.figures[target]), harm_of(attack, manner), 0.0
    if is_given(dice):
        usual = max(int(mean(dice) + 0.5), 1)
        toll = (
            max(adjusted_damage(fight, index, target, attack_index, harm, dice, usual, 1), 1)
            * max(mean(dice), 1.0)
            / usual
        )
        toll = min(toll, 1.5 * fight.figures[target].full_hit_points)
    hits = chance_on_d20(needed_against(fight, index, target, attack_index, manner))
    bit = attack_bit(fight, fight.figures[index], attack_index)
    for place in range(profile.gift_count):
        gift = fight.powers[profile.gifts[place]]
        if gift.trigger == Trigger.HIT and is_hostile(gift) and is_within(bit, gift.attacks, 0):
            toll += in_hit_points(fight, index, target, gift) * (0.25 if gift.natural + gift.margin else 1.0)
    if attack.features & Feature.AREA:
        return toll * AREA_CATCH
    hits *= 1 - min(modifier(fight, target, Affects.MISS_CHANCE, index, harm), 100) / 100
    return toll * hits * (0.6 if fight.figures[target].modified & (Affects.IMAGES | Affects.SHUNNED) else 1.0)


def blows_toll(fight: Fight, index: int, target: int) -> float:
    """In a round."""
    profile, toll = profile_of(fight, index), 0.0
    for attack_index in range(profile.first_attack, profile.first_attack + profile.attack_count):
        if is_in_play(fight, index, target, attack_index):
            toll += attack_toll(fight, index, target, attack_index, Manner.BLOW)
    return toll * max(
        quickened(fight, index, profile.routines) / CYCLE, float(blows_against(fight, index, target))
    )


def hits_a_round(fight: Fight, index: int, target: int) -> float:
    profile, hits = profile_of(fight, index), 0.0
    for attack_index in range(profile.first_attack, profile.first_attack + profile.attack_count):
        if is_in_play(fight, index, target, attack_index) and can_tell(
            fight, index, target, attack_index, Manner.BLOW
        ):
            hits += chance_on_d20(needed_against(fight, index, target, attack_index, Manner.BLOW))
    return hits


def shots_toll(fight: Fight, index: int, target: int) -> float:
    missile = profile_of(fight, index).missile
    if missile == NOBODY:
        return 0.0
    rate = quickened(fight, index, fight.attacks[missile].shots) / CYCLE
    return rate * attack_toll(fight, index, target, missile, Manner.SHOT)


def powers_toll(fight: Fight, index: int, target: int, areas_only: bool) -> float:
    """Of its best power that is used, and all that come each round."""
    profile, best, besides = profile_of(fight, index), 0.0, 0.0
    for place in range(profile.usable_count):
        power = fight.powers[profile.usable[place]]
        if is_hostile(power) and not power.kept and not (areas_only and takes_one(power)):
            toll = in_hit_points(fight, index, target, power) * (1.0 if takes_one(power) else AREA_CATCH)
            if power.trigger == Trigger.USED:
                best = max(best, toll * NOW_AND_THEN)
            else:
                besides += toll * NOW_AND_THEN
    return best + besides


def whole_toll(fight: Fight, index: int, target: int) -> float:
    weapons, powers = (
        max(blows_toll(fight, index, target), shots_toll(fight, index, target)),
        powers_toll(fight, index, target, False),
    )
    return max(weapons, powers) + min(weapons, powers) / 4
