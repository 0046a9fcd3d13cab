"""Powers that are used without weighing them against anything else."""

from firstblow.kernel.combat.targets import Want, suits
from firstblow.kernel.model.codes import ANYONE, NOBODY, SEGMENTS, Aim
from firstblow.kernel.model.definitions import ENDLESS, Power
from firstblow.kernel.model.dice import happens
from firstblow.kernel.model.figures import picks_with_care, profile_of
from firstblow.kernel.model.state import Fight
from firstblow.kernel.powers.areas import farthest_reach, is_sure_to_tell, takes_one, would_matter
from firstblow.kernel.tactics.aiming import appraise
from firstblow.kernel.tactics.estimates import promise_of
from firstblow.kernel.tactics.in_view import list_unlike
from firstblow.kernel.tactics.outlook import reckon
from firstblow.kernel.tactics.power_choice import is_at_hand, is_for_tactics
from firstblow.kernel.tactics.tolls import AREA_CATCH


def aims_blindly(fight: Fight, user: int, power: Power) -> bool:
    """Its victim is then drawn as it lands. Even the simple keep a burst off their friends."""
    return not picks_with_care(profile_of(fight, user)) and (power.aim == Aim.FOE or power.aim == Aim.FOES)


def has_victim(fight: Fight, user: int, power: Power) -> bool:
    foes = 1 - fight.figures[user].side
    if fight.clock.close_quarters and fight.side_count == 2 and fight.sides[foes].open_count > 0:
        first = fight.figures[fight.roll_calls[foes].open[0]]
        if is_sure_to_tell(power, first):
            return True
    return has_any_victim(fight, user, power)


def has_any_victim(fight: Fight, user: int, power: Power) -> bool:
    for side in range(fight.side_count):
        for place in range(fight.sides[side].member_count if side != fight.figures[user].side else 0):
            other = fight.roll_calls[side].members[place]
            if suits(fight, user, other, farthest_reach(power), Want.CASTERS_TOO) and would_matter(
                fight, power, user, other
            ):
                return True
    return False


def habit_of(fight: Fight, index: int) -> tuple[int, int]:
    """The place in its stock of a power that it uses by chance, if it does so now, and the target."""
    figure = fight.figures[index]
    for place in range(figure.first_stock, figure.first_stock + figure.stock_count):
        power = fight.powers[fight.stock[place].power]
        if power.chance == 0 or not is_at_hand(fight, index, place, SEGMENTS):
            continue
        if aims_blindly(fight, index, power):
            target, useful = ANYONE, has_victim(fight, index, power)
        else:
            reckon(fight)
            target, worth = appraise(
                fight, index, fight.stock[place].power, list_unlike(fight, index, ENDLESS, 0)
            )
            useful = worth > 0
        if useful and happens(fight, power.chance, index, max(target, NOBODY)):
            return place, target
    return NOBODY, NOBODY


def mightiest_power(fight: Fight, index: int) -> int:
    """The place in its stock of what a simple one lets fly. NOBODY if it has one that takes thought."""
    figure, best, most = fight.figures[index], NOBODY, 0.0
    for place in range(figure.first_stock, figure.first_stock + figure.stock_count):
        power_index = fight.stock[place].power
        power = fight.powers[power_index]
        if fight.stock[place].left == 0 or power.chance > 0 or not is_for_tactics(power):
            continue
        if not aims_blindly(fight, index, power):
            return NOBODY
        damage, besides = promise_of(fight, index, power_index)
        might = damage + besides * profile_of(fight, index).known_hit_points
        might *= 1.0 if takes_one(power) else AREA_CATCH
        if might > most and is_at_hand(fight, index, place, SEGMENTS) and has_victim(fight, index, power):
            best, most = place, might
    return best
