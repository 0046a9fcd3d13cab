"""Getting a power to its target, whether it was cast, used or set off."""

from firstblow.kernel.combat.blows import attack_once, hits_by_itself
from firstblow.kernel.combat.bodies import heads_of, is_due
from firstblow.kernel.combat.ground import gap, is_walled_off
from firstblow.kernel.combat.saves import TENTHS, makes_save
from firstblow.kernel.combat.wounds import damage_taken, suffer
from firstblow.kernel.model.codes import NOBODY, Aim, Harm, Manner, Outcome, Purpose, Quirk, Save, Status
from firstblow.kernel.model.definitions import ENDLESS, Effect, Power
from firstblow.kernel.model.dice import check, happens, is_given, roll_for
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import is_present, power_now, profile_of
from firstblow.kernel.model.lists import copy_into
from firstblow.kernel.model.log import note, note_power
from firstblow.kernel.model.modifiers import modifier, own_modifier
from firstblow.kernel.model.power_codes import Affects, Ends, Staying, Trigger
from firstblow.kernel.model.state import Fight, Spark
from firstblow.kernel.powers.areas import farthest_reach, is_hostile, is_only_timed, is_susceptible, takes_one
from firstblow.kernel.powers.effects import (
    Fared,
    apply_in_zone,
    apply_power,
    catch_one,
    make_zone,
    work_on_caught,
)
from firstblow.kernel.powers.lasting import end_by
from firstblow.kernel.powers.stock import is_ready, place_in_stock, refund, set_uses, spend
from firstblow.kernel.powers.triggers import answers_spell
from firstblow.kernel.powers.undoing import is_dispelled
from firstblow.kernel.powers.zones import clear_zone, end_zone, lies_before

CERTAIN = 100  # Per cent.


def throw_flask(fight: Fight, user: int, power_index: int, target: int) -> None:
    """A hit splashes the target's neighbours, and a near miss the target (DMG pp. 64-65)."""
    power, edition, aimed = fight.powers[power_index], fight.edition, fight.figures[target]
    hit = attack_once(fight, user, target, profile_of(fight, user).touch, Manner.FLASK)
    if hit:
        apply_power(fight, user, power_index, target)
    elif (
        check(fight, 1, edition.splash_die, edition.splash + 1, Purpose.CHANCE, user, target) > edition.splash
    ):
        return
    for other in range(fight.clock.figure_count):
        figure = fight.figures[other]
        beside = figure.position == aimed.position and figure.rank == aimed.rank and figure.side == aimed.side
        beside = beside and abs(figure.across - aimed.across) <= edition.splash and other != target
        caught = (beside if hit else other == target) and figure.status == Status.STANDING
        if caught and is_susceptible(fight, power, user, other):
            note_power(fight, Happening.SPLASHED, other, NOBODY, power_index, 0)
            if not makes_save(fight, other, Save.DEATH, 0, user, power.harm):
                amount = roll_for(fight, power.splash, Purpose.DAMAGE, user, other)
                amount = damage_taken(fight, other, user, power.harm, amount, power.splash.number)
                suffer(fight, other, max(amount, 0), user, power.harm)


def mishap_of(fight: Fight, user: int, power: Power) -> Happening:
    """It takes its chance of going wrong. POWER_USED if it does not."""
    fails = max(power.fails, modifier(fight, user, Affects.SPELL_FAILURE, NOBODY, power.harm))
    if fails <= 0 or not happens(fight, fails, user, NOBODY):
        return Happening.POWER_USED
    backfires = power.backfires > 0 and happens(fight, power.backfires, user, NOBODY)
    return Happening.BACKFIRES if backfires else Happening.FIZZLES


def release(fight: Fight, user: int, power_index: int, target: int) -> None:
    power_index = power_now(fight, user, power_index)
    power = fight.powers[power_index]
    if is_hostile(power):
        end_by(fight, user, Ends.ATTACKS)
        if (
            target >= 0
            and power.harm & Harm.SPELL
            and own_modifier(fight, target, Affects.TURNS_SPELLS) >= TENTHS
        ):
            note_power(fight, Happening.REFLECTED, target, user, power_index, 0)
            target = user
    mishap = mishap_of(fight, user, power)
    if mishap != Happening.POWER_USED:
        note_power(fight, mishap, user, NOBODY, power_index, 0)
        if mishap == Happening.BACKFIRES and is_hostile(power) and not is_only_timed(power):
            apply_power(fight, user, power_index, user)
    elif (
        target >= 0
        and answers_spell(fight, target, power, user)
        and (takes_one(power) or is_only_timed(power))
    ):
        return
    elif is_only_timed(power):
        note_power(fight, Happening.FOR_THE_REFEREE, user, target, power_index, 0)
    elif target == NOBODY:
        note_power(fight, Happening.NO_TARGET, user, NOBODY, power_index, 0)
    elif gap(fight, user, target) > farthest_reach(power) and not is_on_contact(power):
        note_power(fight, Happening.OUT_OF_RANGE, user, target, power_index, gap(fight, user, target))
    elif fight.clock.zone_count == 0 or not cancels_zones(fight, user, power_index, target):
        if is_walled_off(fight, user, target):
            note(fight, Happening.BARRED, user, target)
            return
        if power.staying == Staying.HUNTS:
            make_zone(fight, user, power_index, target)
        strike_with(fight, user, power_index, target)
        if power.for_referee:
            note_power(fight, Happening.FOR_THE_REFEREE, user, target, power_index, 0)


def cancels_zones(fight: Fight, user: int, power_index: int, target: int) -> bool:
    """End the zones in its way that it clears or dispels. Light and darkness are spent on each other."""
    power, spent = fight.powers[power_index], False
    dispels = power.effect_count > 0 and power.effects[0].outcome == Outcome.DISPEL
    for place in range(fight.clock.zone_count):
        zone = fight.zones[place]
        if zone.power == NOBODY or not lies_before(fight, zone, user, target):
            continue
        laid = fight.powers[zone.power]
        if laid.cleared_by & power.harm:
            spent |= laid.harm & power.cleared_by != 0
            clear_zone(fight, place, user, power.harm)
        elif dispels and is_dispelled(fight, power, power.effects[0], user, zone.power, zone.user, target):
            end_zone(fight, place)
    return spent


def strike_with(fight: Fight, user: int, power_index: int, target: int) -> None:
    power = fight.powers[power_index]
    if is_given(power.splash):
        throw_flask(fight, user, power_index, target)
        return
    if power.attack_base > 0:
        hits = hits_by_itself(fight, user, power_index, target)
    else:
        hits = not power.needs_hit or attack_once(
            fight, user, target, profile_of(fight, user).touch, Manner.TOUCH
        )
    if hits:
        apply_power(fight, user, power_index, target)


def release_all(fight: Fight, user: int, power_index: int, target: int) -> None:
    times = max(roll_for(fight, fight.powers[power_index].times, Purpose.NUMBER_AFFECTED, user, target), 1)
    if times > 1 and profile_of(fight, user).head_points:
        times = min(times, heads_of(fight, user))
    for _ in range(times):
        release(fight, user, power_index, target)


def prepare(fight: Fight) -> None:
    """What was cast before the fight takes hold. A wall or a trap lies just short of the nearest foes."""
    for index in range(fight.clock.figure_count):
        figure = fight.figures[index]
        if figure.status != Status.STANDING or not figure.quirks & Quirk.AURA:
            continue
        for stock in range(figure.first_stock, figure.first_stock + figure.stock_count):
            power_index = fight.stock[stock].power
            power = fight.powers[power_index]
            if power.trigger == Trigger.PREPARED and is_ready(fight, stock):
                spend(fight, figure, stock)
                apply_power(
                    fight, index, power_index, nearest_to(fight, index) if is_hostile(power) else index
                )


def nearest_to(fight: Fight, index: int) -> int:
    nearest = index
    for other in range(fight.clock.figure_count):
        foe = fight.figures[other].side != fight.figures[index].side and is_present(fight.figures[other])
        if foe and (nearest == index or gap(fight, index, other) < gap(fight, index, nearest)):
            nearest = other
    return nearest


def is_on_contact(power: Power) -> bool:
    """What comes with a hit goes as far as the attack did."""
    return power.trigger == Trigger.HIT or power.trigger == Trigger.ALL_HIT or power.trigger == Trigger.CHARGE


def is_announced(power: Power) -> bool:
    """Not what comes with every hit, nor what may well do nothing to its owner."""
    if power.trigger == Trigger.HIT:
        return power.natural + power.margin + power.chance > 0
    return power.aim != Aim.SELF or power.effect_count == 0 or not is_conditional(power.effects[0])


def is_conditional(effect: Effect) -> bool:
    return effect.most_luck + effect.below > 0 or effect.most_hit_points != ENDLESS


def set_off(fight: Fight, user: int, power_index: int, other: int) -> None:
    figure, power = fight.figures[user], fight.powers[power_index]
    target = other if is_hostile(power) and power.aim != Aim.EVERYONE else user
    stock = place_in_stock(fight, figure, power_index)
    if (stock != NOBODY and not is_ready(fight, stock)) or not is_due(fight, user, power):
        return
    if power.trigger == Trigger.LOADED:
        if stock != NOBODY and (
            other != NOBODY or (power.chance > 0 and happens(fight, power.chance, user, NOBODY))
        ):
            spend(fight, figure, stock)
        return
    if not is_on_contact(power) and (
        gap(fight, user, target) > farthest_reach(power) or (target == user and power.aim == Aim.FOE)
    ):
        return
    if power.kept_if_vain and not is_susceptible(fight, power, user, target):
        return
    if power.chance > 0 and not happens(fight, power.chance, user, target):
        return
    if stock != NOBODY:
        spend(fight, figure, stock)
    if power.mounting and stock != NOBODY:
        if not happens(fight, CERTAIN - fight.stock[stock].left, user, NOBODY):
            return
        set_uses(fight, figure, stock, CERTAIN)
    if is_announced(power):
        note_power(fight, Happening.SET_OFF, user, target, power_index, 0)
    release_all(fight, user, power_index, target)
    if (
        power.kept_if_vain
        and stock != NOBODY
        and (fight.saves[0] == Fared.SPARED or fight.saves[0] == Fared.SAVED)
    ):
        refund(fight, figure, stock)


def is_mere_sting(fight: Fight, spark: Spark) -> bool:
    """Whether `set_off` would find nothing to stand between a hit and its effects."""
    if not fight.powers[spark.power].direct:
        return False
    user, victim = fight.figures[spark.user], fight.figures[spark.target]
    unusual = user.stock_count | user.conditions | user.levels_lost | user.modified & Affects.SPELL_FAILURE
    guarded = victim.quirks & Quirk.HIDE | victim.modified & (Affects.REFLECTS | Affects.TURNS_SPELLS)
    return not unusual | guarded | fight.clock.zone_count


def deliver_sparks(fight: Fight) -> None:
    """Those that they strike in turn come after them. Nothing answers an answer, so it ends."""
    place, answerable = 0, fight.spark_count
    while place < fight.spark_count:
        spark = fight.sparks[place]
        count = fight.spark_count
        if spark.zone != NOBODY:
            apply_in_zone(fight, spark)
        elif is_mere_sting(fight, spark):
            catch_one(fight, spark.target)
            work_on_caught(fight, spark.user, spark.power, spark.target, NOBODY, False)
        else:
            set_off(fight, spark.user, spark.power, spark.target)
        if place >= answerable:
            keep_only_falls(fight, count)
        place += 1
    fight.spark_count = 0


def keep_only_falls(fight: Fight, kept: int) -> None:
    for place in range(kept, fight.spark_count):
        if fight.powers[fight.sparks[place].power].trigger == Trigger.FALLEN:
            copy_into(fight.sparks, kept, fight.sparks[place])
            kept += 1
    fight.spark_count = kept
