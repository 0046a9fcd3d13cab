"""Which runs of keys are rooms, and not rumours, contents or results of a roll."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise
from math import inf
from statistics import mean, median
from typing import NamedTuple

from firstblow.adventure.headings import FIGURES, PLACE, TABLE, is_heading
from firstblow.adventure.keys import KeyMark, marks_in
from firstblow.adventure.lines import TextLine
from firstblow.adventure.runs import KeyRun, runs_of
from firstblow.plumbing.patterns import lazy_regex

SURE = 0.75  # The weight at which a run of keys is rooms.
_DOUBTFUL = -1.5  # Above this, a run is rooms if the others speak for it.
_KEYED = lazy_regex(
    r"(?i)\b(?:rooms?|key(?:ed)?|areas?|locations?|level|floor|map|dungeon|placed|static|legend|descriptions?)\b"
)
_THE_KEY = lazy_regex(r"(?i)\b(?:(?:room|map|dungeon|area|location|encounter) (?:keys?|descriptions))\b")
_DIE_COLUMN = lazy_regex(r"(?i)\| ?\d?d\d+ ?\|")
_LONGEST_LEAD = 400  # Letters between a heading and the list that it heads.
_LICENCE = lazy_regex(r"(?i)\W*open game licen[sc]e,? v")
_LAST_CLAUSE = lazy_regex(r"(?i)15\W+copyright notice")
_LONGEST_LICENCE = 300  # Lines.
_SUMMARY = lazy_regex(r"(?i)\b(?:table|summary|index|contents|glance)\b")


class _Span(NamedTuple):
    """The lines between two keys of a chosen run."""

    start: int
    end: int
    weight: float


class RoomKeys:
    def __init__(self, lines: list[TextLine], taken: set[int]) -> None:
        self.lines, self.taken = lines, taken
        self.marks = marks_in(lines, taken | _licence(lines))
        self.marked = [mark.at for mark in self.marks]
        self.runs = [(self.weight(run), run) for run in runs_of(self.marks)]
        self.surest = max((weight for weight, _ in self.runs), default=0)
        self.headed = {mark.at for mark in self.marks if mark.title and not mark.rest and mark.stressed}
        self.leads = {run.marks[0].at: " ".join(self.lead_in(run)) for _, run in self.runs}
        self.key_starts = min((at for at, lead in self.leads.items() if _THE_KEY.search(lead)), default=0)

    def body(self, mark: KeyMark, until: int) -> str:
        return " ".join(
            [
                mark.title,
                mark.rest,
                *(line.text for line in self.lines[mark.at + 1 : min(until, mark.at + 12)]),
            ]
        )

    def lead_in(self, run: KeyRun) -> list[str]:
        """The lines that announce a run, the nearest first."""
        first = run.marks[0].at
        place = bisect_left(self.marked, first)
        floor = max(first - 8, self.marked[place - 1] if place else 0, 0)
        found: list[str] = []
        for at in range(first - 1, floor - 1, -1):
            line = self.lines[at]
            if sum(len(each.text) for each in self.lines[at:first]) > _LONGEST_LEAD and not _KEYED.search(
                line.text[:60]
            ):
                break
            labelled = line.bold_lead or re.match(r"[A-Z][A-Z ]+:", line.text)
            if at in self.taken:
                break
            if is_heading(self.lines, at) or (labelled and not found):
                return [*found, line.text[:60]]
            announces = line.text.endswith(":") or re.match(r"(?i)\W*roll\b", line.text)
            short = len(line.text) < 40 and not FIGURES.search(line.text)
            if at == first - 1 and (announces or line.is_row or short):
                found.append(re.split(r"[.!?] ", line.text)[-1])
        return found

    def weight(self, run: KeyRun) -> float:
        """The evidence that a run's items are rooms."""
        marks = run.marks
        ends = [*(mark.at for mark in marks[1:]), marks[-1].at + 2]
        bodies = [self.body(mark, end) for mark, end in zip(marks, ends, strict=True)]
        weight = 3 * mean(bool(PLACE.search(body[:250])) for body in bodies) + 1.5 * run.titled - 1.5
        weight += 1.5 * mean(mark.stressed for mark in marks) + (2 if marks[0].style[1:2] > ("",) else 0)
        weight += min(median(map(len, bodies)), 240) / 120 - 0.5
        weight += 0.5 * (1 + (len(marks) > 12)) if len(marks) > 6 and len(marks) not in (8, 10, 12, 20) else 0
        weight -= 2.5 * mean(bool(re.match(r"\W*\d*d\d", body.strip())) for body in bodies)
        weight -= 3 * mean(
            bool(re.search(r"\([TF]\)|(?i:[(\[](?:true|false))|\.{4}|\. \. \.", body)) for body in bodies
        )
        weight -= 2 * mean(len(mark.keys) > 1 and not mark.stressed for mark in marks)
        weight -= 2.5 * mean(body.strip()[:1].islower() and "empty" not in body[:9] for body in bodies)
        figured = mean(bool(FIGURES.search(body)) for body in bodies)
        if run.is_coded and (figured or marks[0].keys[0].isdigit()):
            return weight + 1 + 3 * figured
        weight -= (
            2 * mean(later.last - earlier.last > 2 for earlier, later in pairwise(marks)) if marks[1:] else 0
        )
        lead = self.lead_in(run)
        weight -= 2 if lead and _DIE_COLUMN.match(lead[0]) else 0
        lead = [text for text in lead if _THE_KEY.search(text)] or lead
        telling = next((text for text in lead if TABLE.search(text) or _KEYED.search(text)), "")
        if TABLE.search(telling) and not re.search(r"(?i)\b(?:key|descriptions?)\b", telling):
            rolled = re.search(r"(?i)\bd\d|\dd\d|roll", telling)
            unlikely = _KEYED.search(telling) or (len(marks) > 12 and len(marks) != 20 and marks[0].last == 1)
            weight -= 1.5 if unlikely and not rolled else 3.5
        elif telling:
            weight += 1.5
        if len(marks) in (6, 8, 10, 12, 20) and not telling and median(map(len, bodies)) < 25:
            weight -= 1  # Names to roll for.
        if len(marks) < 3:
            weight -= 1.5 if marks[0].stressed and marks[0].title else 3
        if marks[0].bare and not marks[0].style[1]:
            weight -= 0.5 if len(marks) > 3 else 3
        return weight - (1.5 if run.place.series == "small" else 0)

    def is_list_beside(self, run: KeyRun, chosen: list[KeyRun]) -> bool:
        """Where the numbered rooms have headings, a plain numbered list is steps, or results of a roll."""
        plain = not any(mark.stressed for mark in run.marks) and not run.place.series
        slight = len(run.marks) < 7 and not run.titled and not _KEYED.search(self.leads[run.marks[0].at])
        numbered = [each.marks for each in chosen if not each.marks[0].keys[0].isalpha()] if plain else []
        return any(
            (len(marks) > 2 and all(self.lines[mark.at].rank for mark in marks))
            or (slight and len(marks) > 6 and all(mark.stressed and mark.title for mark in marks))
            for marks in numbered
        )

    def is_summary(self, run: KeyRun, chosen: list[KeyRun]) -> bool:
        """Whether it gives a line or two to each of the rooms that are described further on."""
        first, last = run.marks[0], run.marks[-1]
        brief = last.at - first.at <= 2 * len(run.marks) and mean(len(mark.rest) for mark in run.marks) < 60
        if not (brief and (run.place.series[:1].isdigit() or _SUMMARY.search(self.leads[first.at]))):
            return False
        later = {key for each in chosen for mark in each.marks if mark.at > last.at for key in mark.keys}
        return all(mark.keys[0] in later for mark in run.marks)

    def room_marks(self) -> tuple[list[KeyMark], set[int]]:
        """The marks of rooms; and the lines of those that head a group of rooms, as "B. ORC LAIR" does."""
        chosen = self.chosen_runs()
        sections = self.section_lines(chosen)
        marks = [mark for run in chosen for mark in run.marks if mark.at not in sections]
        marks.sort(key=lambda mark: mark.at)
        heads = {mark.at for place, mark in enumerate(marks) if _heads(mark, marks[place + 1 : place + 3])}
        return [mark for mark in marks if mark.at not in heads], sections | heads

    def chosen_runs(self) -> list[KeyRun]:
        """The surest first, since each that is chosen bears on the rest."""
        chosen: list[KeyRun] = []
        spans: list[_Span] = []
        last_named = {(mark.keys[0], mark.title.casefold()): mark.at for mark in self.marks if mark.title}
        for weight, run in sorted(self.runs, key=lambda each: -each[0]):
            if (
                self.is_list_beside(run, chosen)
                or _is_contents(run, last_named)
                or self.is_summary(run, chosen)
                or (_is_module_code(run) and len(self.runs) > 1)
            ):
                continue
            place = bisect_right(spans, (run.marks[0].at,)) - 1
            within = spans[place] if place >= 0 and run.marks[-1].at < spans[place].end else None
            if (
                weight >= self.needed(run, within)
                or (not within and self.goes_with(run, weight, chosen))
                or (weight > _DOUBTFUL and _leads_on(run, chosen))
                or _is_best_there_is(run, weight, chosen)
            ):
                chosen.append(run)
                spans = sorted(
                    spans + [_Span(one.at, other.at, weight) for one, other in pairwise(run.marks)]
                )
        return chosen

    def needed(self, run: KeyRun, within: _Span | None) -> float:
        """The weight that makes a run rooms. One that lies within a room needs more."""
        first, needed = run.marks[0], SURE
        if run.place.series and first.places[0].number > 1 and not first.keys[0].isalpha():
            needed = max(needed, self.surest / 3)  # "L2: web", in a list of spells.
        if within:
            numbered_apart = run.place.series not in ("", "small") or first.places[0].part
            only_letters = first.keys[0].isalpha() and run.titled < 0.5  # The things in one room.
            needed = 2 if numbered_apart and not only_letters else max(3, within.weight - 1.5)
            needed = min(needed, 1.25) if within.start in self.headed else needed
        needed += 1.5 if _is_initial(run) or (within and run.place.series == "small") else 0
        return needed + (1.5 if first.at < self.key_starts and not _KEYED.search(self.leads[first.at]) else 0)

    def goes_with(self, run: KeyRun, weight: float, chosen: list[KeyRun]) -> bool:
        """Whether a doubtful run is announced or set as the rooms are, or is longer than any of theirs."""
        first = run.marks[0]
        lead = self.leads[first.at]
        longest = chosen and all(len(run.marks) > len(each.marks) for each in chosen)
        if longest and weight > -0.5 and self.surest < 1.5:
            return True
        if TABLE.search(lead):
            return False
        if _KEYED.search(lead) and any(self.leads[each.marks[0].at] == lead for each in chosen):
            return True  # A level of two rooms, under the same "Rooms" as the rest.
        titled = (first.stressed or self.lines[first.at].bold) and first.title and not _is_initial(run)
        alike = any(_is_like(first, each.marks[0]) for each in chosen if len(each.marks) > 2)
        return bool(titled and alike and first.at >= self.key_starts and weight > _DOUBTFUL)

    def section_lines(self, chosen: list[KeyRun]) -> set[int]:
        starts = sorted(mark.at for run in chosen for mark in run.marks)
        sections: set[int] = set()
        for _, run in self.runs:
            ends = [*(mark.at for mark in run.marks[1:]), len(self.lines)]
            holds = [
                bisect_left(starts, end) - bisect_right(starts, mark.at)
                for mark, end in zip(run.marks, ends, strict=True)
            ]
            alone = all((mark.title or mark.stressed) and not mark.rest for mark in run.marks)
            if alone and len(holds) > 1 and sum(count > 1 for count in holds) > len(holds) / 2:
                sections |= {mark.at for mark, count in zip(run.marks, holds, strict=True) if count}
            elif alone and self.are_chapters(run, chosen):
                sections |= {mark.at for mark in run.marks}
        return sections

    def are_chapters(self, run: KeyRun, chosen: list[KeyRun]) -> bool:
        """ "1. Background" and "2. The caves", where a longer key is numbered afresh below one of them."""
        first, last = run.marks[0], run.marks[-1]
        ends = next(
            (at for at in range(last.at + 1, len(self.lines)) if self.lines[at].rank == last.rank), inf
        )
        return bool(first.rank and first.keys == ["1"]) and any(
            each.marks[0].keys == ["1"]
            and len(each.marks) > 2 * len(run.marks)
            and first.at < each.marks[0].at < ends
            for each in chosen
        )


def _licence(lines: list[TextLine]) -> set[int]:
    """Its clauses are numbered and titled, as rooms are. It may stand first or last."""
    start = next((at for at, line in enumerate(lines) if _LICENCE.match(line.text)), len(lines))
    clauses = range(start, min(start + _LONGEST_LICENCE, len(lines)))
    last = next((at for at in clauses if _LAST_CLAUSE.match(lines[at].text)), None)
    if last is not None:
        return set(range(start, last + 1))
    return set(range(start, len(lines))) if start > len(lines) // 3 else set()


def _is_initial(run: KeyRun) -> bool:
    """ "S. Smith"."""
    return len(run.marks) == 1 and run.marks[0].keys[0].isalpha()


def _leads_on(run: KeyRun, chosen: list[KeyRun]) -> bool:
    """Rooms 1 to 9, before a key that begins at 10."""
    first, keys = run.marks[0], {key for mark in run.marks for key in mark.keys}
    later = [each.marks[0] for each in chosen if each.marks[0].at > first.at]
    return first.keys == ["1"] and any(
        start.style == first.style and start.last > 3 and str(start.last - 1) in keys for start in later
    )


def _is_best_there_is(run: KeyRun, weight: float, chosen: list[KeyRun]) -> bool:
    whole = len(run.marks) > 6 and run.marks[0].keys in (["1"], ["A"])
    unrivalled = all(len(each.marks) < 3 for each in chosen)
    return unrivalled and len(run.marks) > 2 and weight > _DOUBTFUL - whole


def _is_contents(run: KeyRun, last_named: dict[tuple[str, str], int]) -> bool:
    """Whether a run only lists, a line each, the keys and titles that come later."""
    marks = run.marks
    again = [last_named.get((mark.keys[0], mark.title.casefold()), 0) > marks[-1].at for mark in marks]
    return (
        len(marks) > 2
        and all(again)
        and not any(mark.rest for mark in marks)
        and marks[-1].at - marks[0].at < len(marks)
    )


def _is_module_code(run: KeyRun) -> bool:
    """ "B2 The Keep", as the first line of the document."""
    first = run.marks[0]
    return len(run.marks) == 1 and not first.at and bool(re.match(r"[A-Z]+\d", first.keys[0]))


def _heads(mark: KeyMark, following: list[KeyMark]) -> bool:
    """Whether "Rooms 12-14: the caves" or "2.0 The cellars" only heads the keys that follow it."""
    if mark.keys[0].endswith(".0") and not mark.rest:
        return True
    return len(mark.keys) > 2 and len(following) > 1 and all(each.keys[0] in mark.keys for each in following)


def _is_like(mark: KeyMark, other: KeyMark) -> bool:
    """Whether two keys are set in the same way, as a lone S1 and F1 to F5 may be."""
    return (mark.style, mark.stressed, mark.keys[0].isalpha()) == (
        other.style,
        other.stressed,
        other.keys[0].isalpha(),
    )
