"""The same round under several rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from firstblow.encounter.combatants import Muster
from firstblow.encounter.encounter_file import EncounterSource, load_encounter, open_document
from firstblow.encounter.muster import line_up, line_up_under, read_dice_by_name
from firstblow.kernel.model.choices import Roller
from firstblow.narration.timeline import Placed, SpellAtRisk
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.words import listed
from firstblow.referee.first_round import Dice, declared, dice_by_owner, is_rerolled, round_for
from firstblow.referee.seeds import chosen_seed
from firstblow.rulebook.rulings import (
    NamedRuling,
    RulingSource,
    find_ruling,
    ruling_names,
)

MOST_COMPARED = 26  # A letter for each.


@dataclass(frozen=True)
class RulingRound:
    """One ruling's answer."""

    ruling: str
    dice: dict[str, int]
    assumed: str | None  # What it rolled, or made of the dice that were given.
    order: list[Placed]
    spells: list[SpellAtRisk]
    agrees: bool = True  # With the first ruling.
    moved: tuple[str, ...] = ()  # The actions that stand otherwise to some foe's than under the first.


@dataclass(frozen=True)
class Comparison:
    rulings: list[RulingRound]
    seed: int
    left_out: dict[str, str]


def label_of(placed: Placed) -> str:
    """An action's name across rulings, which may give it another random target."""
    again = f" ({placed.routine})" if placed.routine > 1 else ""
    return f"{placed.actor}: {placed.action}{again}"


def _standing(order: list[Placed]) -> dict[str, tuple[int, int]]:
    """For each action, a digest of which foes' actions come before it, and which with it."""
    before: dict[str, int] = {}
    standing = {}
    for rank in sorted({each.rank for each in order}):
        group = [each for each in order if each.rank == rank]
        during: dict[str, int] = {}
        for each in group:
            during[each.side] = during.get(each.side, 0) ^ hash(label_of(each))
        for each in group:
            earlier, together = (
                sum(value for side, value in part.items() if side != each.side) for part in (before, during)
            )
            standing[label_of(each)] = earlier, together
        for side, value in during.items():
            before[side] = before.get(side, 0) ^ value
    return standing


def _against(first: RulingRound, other: RulingRound) -> RulingRound:
    shared = {label_of(each) for each in first.order} & {label_of(each) for each in other.order}
    ours, theirs = (
        _standing([each for each in one.order if label_of(each) in shared]) for one in (first, other)
    )
    moved = tuple(
        dict.fromkeys(
            label
            for each in other.order
            if (label := label_of(each)) not in shared or ours[label] != theirs[label]
        )
    )
    return replace(
        other, moved=moved, agrees=not moved and len(shared) == len({label_of(each) for each in first.order})
    )


def _usable(ready: Muster, typed: dict[str, int], first: Muster) -> tuple[dict[int, int], list[str]]:
    """As many of the dice as fit this ruling, and what was assumed in using them."""
    ruling, assumed = ready.fight.ruling, []
    by_side = {name for name in typed if ready.roster.side_named(name) is not None}
    fits = {
        name: die
        for name, die in typed.items()
        if die <= ruling.die and (name in by_side or ruling.rolled_by == Roller.COMBATANT)
    }
    dice = dice_by_owner(ready, fits)
    if fits and ruling.die != first.fight.ruling.die:
        assumed.append(f"the same numbers read on a d{ruling.die}")
    if ruling.rolled_by == Roller.COMBATANT and by_side & set(fits):
        assumed.append("each combatant takes the side's number")
    if is_rerolled(ready, dice):
        assumed.append("the tie was rolled again")
    return dice, assumed


def _reading(ready: Muster, typed: dict[str, int], first: Muster, seed: int) -> RulingRound:
    declared(ready, seed)
    return reading_of(ready, typed, first)


def reading_of(ready: Muster, typed: dict[str, int], first: Muster) -> RulingRound:
    """For a fight that awaits its dice. `typed` were rolled under the ruling of `first`."""
    dice, assumed = _usable(ready, typed, first)
    played, rolled = round_for(ready, dice)
    if rolled and len(played.dice) > len(dice):
        assumed.append(
            "rolled " + listed([f"{name} {die}" for name, die in played.dice.items() if name not in typed])
        )
    elif rolled and not is_rerolled(ready, dice):
        assumed.append("rolled for targets or Dexterity")
    return RulingRound(
        ready.roster.ruling, played.dice, "; ".join(assumed) or None, played.order, played.spells
    )


def compare(
    encounter: EncounterSource,
    dice: Dice = None,
    *,
    rulings: Sequence[RulingSource | NamedRuling] = (),
    seed: int | None = None,
) -> Comparison:
    """The first round under each ruling: by default the file's own, and then all of ours."""
    document, seed = open_document(encounter), chosen_seed(seed)
    rulings = [rulings] if isinstance(rulings, str) else rulings
    if len(rulings) > MOST_COMPARED:
        raise InputError(f"past the limit of {MOST_COMPARED} rulings in one comparison")
    named = [each if isinstance(each, NamedRuling) else find_ruling(each) for each in rulings]
    first = line_up(load_encounter(document, named[0] if named else None))
    others = (
        named[1:] if named else [find_ruling(name) for name in ruling_names() if name != first.roster.ruling]
    )
    if isinstance(dice, str) and dice.strip().lower() == "all":
        raise InputError("compare takes one roll of the dice; `order --dice all` lists every roll")
    typed = {} if dice is None or dice == "roll" else read_dice_by_name(dice, first.roster.sides)
    dice_by_owner(first, typed)
    readings = [_reading(first, typed, first, seed)]
    typed = readings[0].dice | typed
    musters, left_out = [first], {}
    for ruling in others:
        try:
            ready = line_up_under(ruling, musters)
        except InputError as error:  # Such as a spell that has no time, under a ruling that needs one.
            left_out[ruling.name] = str(error)
        else:
            musters.append(ready)
            readings.append(_against(readings[0], _reading(ready, typed, first, seed)))
    return Comparison(readings, seed, left_out)
