"""The runs that keys count in: 1, 2, 3; A, B; H1, H2; I, II."""

from dataclasses import dataclass
from statistics import mean

from firstblow.adventure.keys import HEXES, KeyMark, KeyPlace

_LONGEST_GAP = 12


@dataclass
class KeyRun:
    marks: list[KeyMark]
    place: KeyPlace

    @property
    def is_coded(self) -> bool:
        """Whether its keys are such as no list or table has: T1, 101, or a map's hexes."""
        first = self.marks[0].places[0]
        from_start = first.number % 100 < 2 and (first.number >= 100 or self.marks[0].keys[0][0].isalpha())
        coded = first.series == HEXES or (from_start and any(map(str.isdigit, self.marks[0].keys[0])))
        return coded and len(self.marks) > 1

    @property
    def titled(self) -> float:
        return mean(bool(mark.title) for mark in self.marks)


def _cost(run: KeyRun, mark: KeyMark, place: KeyPlace) -> float | None:
    """How badly a mark would go on with a run; None if it cannot."""
    last = run.marks[-1]
    if place.series != run.place.series:
        next_level = place.series[:1].isdigit() and run.place.series[:1].isdigit()
        return 3 if next_level and place.series > run.place.series and last.style == mark.style else None
    if place.series == HEXES:
        return 0
    step = place.number - (last.last if len(last.keys) > 1 else run.place.number)
    if 100 <= run.place.number < place.number < run.place.number + 102 and place.number % 100 < 2:
        step = 1  # Each level has its own hundred.
    if step == 0 and place.part > run.place.part:
        return 0
    both_stressed = mark.stressed and last.stressed
    unlike = sum(mine != theirs for mine, theirs in zip(mark.style, last.style, strict=False))
    if (
        step < 1
        or mark.style[0] != last.style[0]
        or (
            mark.bare
            and last.bare
            and step > 1 + bool(mark.title or run.marks == [last])
            and not both_stressed
        )
    ):
        return None
    if step > (_LONGEST_GAP if not unlike else 1) and not (both_stressed and not unlike):
        return None
    if mark.bare and not last.bare and not (mark.title and step == 1 and (mark.stressed or not mark.rest)):
        return None
    return (
        min(step - 1, 3)
        + 1.5 * unlike
        + (1.2 if mark.stressed != last.stressed or (step > 1 and bool(mark.rank) != bool(last.rank)) else 0)
        + (0.3 if bool(mark.title) != bool(last.title) else 0)
    )


def runs_of(marks: list[KeyMark]) -> list[KeyRun]:
    """Each mark goes on with the run that it fits best, and of those the latest; or it begins one."""
    runs: list[KeyRun] = []
    active: list[KeyRun] = []
    for mark in marks:
        fits = [
            (cost + age / 100 + 0.5 * (age > 0 and run.place == active[-1].place), age, place)
            for age, run in enumerate(reversed(active))
            for place in mark.places
            if (cost := _cost(run, mark, place)) is not None and (cost < 3.9 or len(run.marks) > 1)
        ]
        begins = mark.places[0].number == 1 and mark.places[0].part in ("", "a")
        if fits and not (begins and min(fits)[0] >= 1):
            _, age, place = min(fits)
            run = active.pop(-1 - age)
            run.marks.append(mark)
            run.place = place
        else:
            run = KeyRun([mark], mark.places[0])
            runs.append(run)
        active = [*active, run]
        if len(active) > 30:  # Forget the shortest, so that a long book costs no more for each key.
            active.remove(
                min(active[:10], key=lambda each: len(each.marks) - (0 if each is active[0] else 10))
            )
    return runs
