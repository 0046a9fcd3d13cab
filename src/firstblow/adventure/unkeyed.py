"""Rooms that have a title and no key."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise, takewhile
from statistics import mean
from typing import NamedTuple

from firstblow.adventure.headings import ASIDE, FIGURES, IN_PASSING, PLACE, SECTION, TABLE, is_heading
from firstblow.adventure.keys import KeyMark, split_title
from firstblow.adventure.lines import TextLine
from firstblow.plumbing.patterns import lazy_regex

SET_PIECE = ("set piece",)  # The style of its mark.
# "Orcs (6): AC 6", "6 Orcs: AC 6", "ogres (hp 20, 19)".
_BAND = lazy_regex(
    r"(?:[a-z] ?(?:[×x] ?[2-9]\d?|\([2-9]\d?\))|^(?:• )?[2-9]\d? [A-Za-z -]{3,40}s)\W{1,3}(?:AC|HD|AL|Init)\b"
    r"|[a-z] ?\((?:hp|HP):? ?\d+, ?\d"
)
_NO_FIGHT = lazy_regex(
    r"(?i)\b(?:roster|denizens|creatures|party|reinforcements|patrols?|henchmen|hirelings)\b"
)
_WANDERS = lazy_regex(r"(?i)\b(?:wandering|random)\b")


class _Style(NamedTuple):
    rank: int
    heading: bool
    depth: int
    bold: bool
    capitals: bool


ByStyle = dict[_Style, list[KeyMark]]


def titled_marks(lines: list[TextLine], marks: list[KeyMark], taken: set[int]) -> ByStyle:
    """Entries with a title and no key, by the way in which the title is set."""
    found: ByStyle = defaultdict(list)
    keyed = {mark.at for mark in marks} | taken
    runs_on = {mark.at for mark in marks if not mark.rest and lines[mark.at].text[-1].isupper()}
    for at, line in enumerate(lines):
        text = line.text.removeprefix("• ")
        heading = is_heading(lines, at)
        if (
            at in keyed
            or at - 1 in runs_on
            or not (heading or line.bold_lead or re.match(r"[A-Z][^.:a-z]{2,40}[:.] ", text))
        ):
            continue
        title, rest = split_title(text, line)
        if title and not FIGURES.match(rest.lstrip("(")) and not FIGURES.search(title):
            style = _Style(line.rank, heading, line.depth, bool(line.bold_lead), title.isupper())
            found[style].append(
                KeyMark(at, [re.sub(r":?\s*\(.*", "", title) or title], [], 0, (), title, rest, stressed=True)
            )
    return found


def key_of_titles(lines: list[TextLine], styles: ByStyle) -> list[KeyMark]:
    """The rooms of a key with no numbers: the titles of the style that most often names a place."""
    rooms = [
        [mark for mark in marks if not ASIDE.match(mark.title) and not TABLE.search(mark.title)]
        for marks in styles.values()
    ]
    best = max(
        rooms,
        key=lambda marks: sum(bool(PLACE.search(mark.title)) - 0.2 for mark in marks),
        default=[],
    )
    placed = [mark.at for mark in best if PLACE.search(mark.title)]
    if len(placed) < 2:
        return []
    ends = [*(mark.at for mark in best[1:]), len(lines)]
    placed += [  # The first and the last may be known only by the creatures in them.
        mark.at
        for mark, end in zip(best, ends, strict=True)
        if not SECTION.search(mark.title)
        and any(IN_PASSING.search(line.text) for line in lines[mark.at + 1 : min(end, mark.at + 4)])
    ]
    return [mark for mark in best if min(placed) <= mark.at <= max(placed)]


def set_pieces(lines: list[TextLine], headings: list[int], used: set[int]) -> list[KeyMark]:
    """Fights that have only a heading, outside the key. A bestiary or a party has no such bands."""
    marks = []
    for at, end in pairwise([*headings, len(lines)]):
        title = lines[at].text.strip(" :")
        if not at or at in used or _NO_FIGHT.search(title) or TABLE.search(title) or SECTION.search(title):
            continue
        own = [lines[each].text for each in takewhile(lambda each: each not in used, range(at + 1, end))]
        if any(map(_BAND.search, own)) and not any(map(_WANDERS.search, own)):
            marks.append(KeyMark(at, [title], [], 0, SET_PIECE, title, "", stressed=True))
    return marks


def among_keys(
    lines: list[TextLine], styles: ByStyle, keyed: list[KeyMark], headings: list[int]
) -> list[KeyMark]:
    """The odd room with only a name, in a numbered key."""
    capitals = mean(mark.title.isupper() for mark in keyed) > 0.5
    bold = mean(bool(lines[mark.at].bold_lead) for mark in keyed) > 0.5
    named = [
        mark
        for style, marks in styles.items()
        if not style.heading and (style.capitals, style.bold) == (capitals, bold) and (capitals or bold)
        for mark in marks
    ]
    stops = sorted({*(mark.at for mark in (*keyed, *named)), *headings, len(lines)})
    return [
        mark
        for mark in named
        if PLACE.search(mark.title)
        and not (ASIDE.fullmatch(mark.title) or SECTION.search(mark.title))
        and keyed[0].at - 40 < mark.at < keyed[-1].at
        and any(FIGURES.search(line.text) for line in lines[mark.at : stops[bisect_right(stops, mark.at)]])
    ]
