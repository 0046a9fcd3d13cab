"""Whom a blow or shot falls on (DMG p. 70), and how many can get at one figure."""

from enum import IntEnum

from firstblow.kernel.combat.circumstances import has_arms_against
from firstblow.kernel.combat.ground import charges_within_reach, gap, gap_to_side, is_clear_shot
from firstblow.kernel.combat.ranks import is_open_to_blows
from firstblow.kernel.combat.sight import can_see
from firstblow.kernel.model.choices import SurpriseRuns
from firstblow.kernel.model.codes import (
    CANNOT_ACT,
    HELPLESS,
    NOBODY,
    OUT_OF_ACTION,
    REACH,
    Condition,
    Facing,
    Purpose,
    Quirk,
    Stance,
    Status,
)
from firstblow.kernel.model.definitions import ENDLESS, FULL_CROWD
from firstblow.kernel.model.dice import pick, roll
from firstblow.kernel.model.figures import has_trait, is_active, is_bleeding, profile_of
from firstblow.kernel.model.lists import put
from firstblow.kernel.model.modifiers import own_modifier
from firstblow.kernel.model.power_codes import Affects
from firstblow.kernel.model.state import Fight, Figure
from firstblow.kernel.round.roll_call import close_off

MANY = 32  # Past this many foes, a few draws are tried before all of them are listed.
MOST_ATTRACTION = 2  # `Fight.candidates` has room for no more.
DRAWS = 12
OUT_OF_HARM = OUT_OF_ACTION ^ HELPLESS | Condition.SWALLOWED


class Want(IntEnum):
    """What a search for targets asks of them. By default: active, and casting nothing this round."""

    ROOM = 1 << 0
    CLEAR_SHOT = 1 << 1
    CASTING = 1 << 2  # Only those now casting.
    CASTERS_TOO = 1 << 3
    LEFTOVERS = 1 << 4  # Also the helpless, and casters who have finished.
    HARMABLE = 1 << 5


def is_exposed(fight: Fight, figure: Figure) -> bool:
    if figure.status != Status.STANDING or figure.conditions & OUT_OF_HARM:
        return False
    # One who has recovered from surprise cannot be given free blows (DMG p. 71).
    return figure.surprised >= fight.clock.free_segment or fight.ruling.surprise != SurpriseRuns.NETTED


def suits(fight: Fight, index: int, other: int, reach: int, want: int) -> bool:
    figure = fight.figures[other]
    if not is_exposed(fight, figure) or (
        figure.conditions & Condition.HIDDEN and not can_see(fight, index, figure)
    ):
        return False
    if not fight.clock.close_quarters and (
        gap(fight, index, other) > reach or (reach == REACH and not is_open_to_blows(fight, index, other))
    ):
        return False
    if want & Want.ROOM and figure.crowd >= FULL_CROWD:
        return False
    if want & Want.CLEAR_SHOT and not is_clear_shot(fight, index, other):
        return False
    if want & Want.HARMABLE and not has_arms_against(fight, index, other):
        return False
    if want & Want.LEFTOVERS and figure.conditions & HELPLESS and figure.fate != Status.STANDING:
        return False  # A friend is finishing him.
    if want & (Want.CASTING | Want.LEFTOVERS):
        return (figure.stance == Stance.CASTING) == (want & Want.CASTING != 0)
    return figure.conditions & HELPLESS == 0 and (want & Want.CASTERS_TOO != 0 or not figure.casts_now)


def gather(fight: Fight, index: int, reach: int, want: int) -> int:
    """List the foes that suit in `fight.candidates`, and count them."""
    count = 0
    for side in range(fight.side_count):
        if side != fight.figures[index].side and gap_to_side(fight, index, side) <= reach:
            for place in range(fight.sides[side].member_count):
                other = fight.roll_calls[side].members[place]
                if suits(fight, index, other, reach, (want | Want.CLEAR_SHOT) ^ Want.CLEAR_SHOT):
                    put(fight.candidates, count, other)
                    count += 1
    return keep_clear_shots(fight, index, count) if want & Want.CLEAR_SHOT else count


def keep_clear_shots(fight: Fight, index: int, count: int) -> int:
    """Of the candidates. Those who stand at one place have one answer, which takes a look at every friend."""
    kept, clear_at, blocked_at = 0, ENDLESS, ENDLESS
    for place in range(count):
        other = fight.candidates[place]
        position = fight.figures[other].position
        if position != clear_at and position != blocked_at:
            if is_clear_shot(fight, index, other):
                clear_at = position
            else:
                blocked_at = position
        if position == clear_at:
            put(fight.candidates, kept, other)
            kept += 1
    return kept


def gather_casters(fight: Fight, index: int, reach: int, want: int) -> int:
    count = 0
    for place in range(fight.clock.caster_count):
        other = fight.casters[place]
        if fight.figures[other].side != fight.figures[index].side and suits(
            fight, index, other, reach, want | Want.CASTING
        ):
            put(fight.candidates, count, other)
            count += 1
    return count


def count_open(fight: Fight, index: int) -> int:
    """The foes whom a random blow can fall on, at any distance."""
    count = -fight.sides[fight.figures[index].side].open_count
    for side in range(fight.side_count):
        count += fight.sides[side].open_count
    return count


def draw_open(fight: Fight, index: int, count: int) -> int:
    place = roll(fight, 1, count, Purpose.TARGET, index, NOBODY) - 1
    for side in range(fight.side_count):
        if side != fight.figures[index].side:
            if place < fight.sides[side].open_count:
                return fight.roll_calls[side].open[place]
            place -= fight.sides[side].open_count
    return NOBODY


def keep_preferred(fight: Fight, index: int, count: int) -> int:
    """Of the candidates, the kind that the figure picks first, if there are any."""
    kept, prefers = 0, profile_of(fight, index).prefers
    for place in range(count if prefers else 0):
        if has_trait(fight, fight.candidates[place], prefers):
            put(fight.candidates, kept, fight.candidates[place])
            kept += 1
    return kept if kept > 0 else count


def pick_foe(fight: Fight, index: int, reach: int, want: int) -> int:
    count = count_open(fight, index)
    if (
        count == 0
        and want & Want.ROOM
        and fight.clock.close_quarters
        and not fight.clock.declared
        and fight.clock.caster_count + fight.clock.lasting_count == 0
    ):
        return NOBODY
    for _ in range(DRAWS if count > MANY and not (want & Want.CASTERS_TOO or fight.clock.hatred) else 0):
        other = draw_open(fight, index, count)
        if suits(fight, index, other, reach, want):
            return other
    count = gather(fight, index, reach, want)
    if count == 0:
        count = gather(fight, index, reach, want | Want.LEFTOVERS)
    return pick(fight, fight.candidates, keep_preferred(fight, index, count), index)


def pick_in_reach(fight: Fight, index: int, figure: Figure) -> int:
    """A random foe for a blow."""
    if fight.clock.close_quarters and fight.side_count == 2 and not fight.clock.hatred:
        foes = 1 - figure.side
        count = fight.sides[foes].open_count
        if count > 0:
            return pick(fight, fight.roll_calls[foes].open, count, index)
    return pick_foe(fight, index, REACH, Want.ROOM)


def next_charger(fight: Fight, index: int) -> int:
    """A foe who is charging the figure or, failing that, a friend beside it."""
    found = NOBODY
    for step in range(1, fight.clock.figure_count):
        other = (index + step) % fight.clock.figure_count
        charger = fight.figures[other]
        if (
            charger.stance != Stance.CHARGING
            or charger.side == fight.figures[index].side
            or charger.target < 0
        ):
            continue
        if (
            is_active(charger)
            and not charger.conditions & CANNOT_ACT
            and charger.crowd < FULL_CROWD
            and can_see(fight, index, charger)
            and (gap(fight, index, other) <= REACH or charges_within_reach(fight, other, index))
        ):
            if charger.target == index:
                return other
            if found == NOBODY and gap(fight, index, charger.target) <= REACH:
                found = other
    return found


def times_drawn(fight: Fight, index: int) -> int:
    return 1 + min(max(own_modifier(fight, index, Affects.ATTRACTS), 0), MOST_ATTRACTION)


def pick_for_shot(fight: Fight, index: int, reach: int) -> int:
    if fight.clock.needs & Quirk.LURE:
        count = listed = gather(fight, index, reach, Want.CLEAR_SHOT)
        for place in range(listed):
            for _ in range(times_drawn(fight, fight.candidates[place]) - 1):
                put(fight.candidates, count, fight.candidates[place])
                count += 1
        if count > listed:
            return pick(fight, fight.candidates, count, index)
    target = pick_foe(fight, index, reach, Want.CLEAR_SHOT)
    return pick_foe(fight, index, reach, 0) if target == NOBODY else target


def facing_left(fight: Fight, attacker: Figure, target: Figure) -> Facing:
    """Once the front is taken: only those who outnumber a side get round it."""
    foes = fight.sides[target.side]
    if foes.holds_line or fight.sides[attacker.side].active <= foes.active or not fight.house.facing:
        return Facing.FRONT
    return Facing.FLANK if target.crowd < fight.edition.flank_share else Facing.REAR


def room_for(fight: Fight, attacker: Figure, target: Figure) -> int:
    return fight.edition.room_taken[target.size_class * 3 + attacker.size_class]


def take_room(fight: Fight, attacker: Figure, target: Figure) -> None:
    in_front = target.crowd < fight.edition.front_share
    attacker.facing = Facing.FRONT if in_front else facing_left(fight, attacker, target)
    target.crowd += room_for(fight, attacker, target)
    if target.crowd >= FULL_CROWD:
        close_off(fight, target)


def leave_out(figure: Figure, target: int) -> None:
    """One who finds no place about the foe that he chose is not engaged with it."""
    if figure.engaged == target:
        figure.engaged = NOBODY


def engage(fight: Fight, index: int, target: int) -> bool:
    """Take a place about a target for the rest of the round, if there is one."""
    figure = fight.figures[index]
    if figure.foe != target:
        if fight.figures[target].crowd >= FULL_CROWD:
            leave_out(figure, target)
            return False
        take_room(fight, figure, fight.figures[target])
        figure.foe = target
    return True


def has_target(fight: Fight, index: int, reach: int, want: int) -> bool:
    for side in range(fight.side_count):
        if side != fight.figures[index].side and gap_to_side(fight, index, side) <= reach:
            for place in range(fight.sides[side].member_count):
                if suits(fight, index, fight.roll_calls[side].members[place], reach, want):
                    return True
    return False


def bleeding_friend(fight: Fight, index: int) -> int:
    for other in range(fight.clock.figure_count if fight.clock.bleeding else 0):
        if is_bleeding(fight.figures[other]) and fight.figures[other].side == fight.figures[index].side:
            return other
    return NOBODY
