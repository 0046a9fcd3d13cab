"""Tables in plain text, whose cells are lined up with spaces or have each fallen onto a line."""

import re
from itertools import groupby, pairwise

from firstblow.plumbing.patterns import lazy_regex

_GAP = lazy_regex(r"(?<=\S) {2,}(?=\S)")
_ANY_GAP = lazy_regex(r"[ \t]{2,}|\t")
_ARMOUR = lazy_regex(r"(?i)(?:^|  |\t ?)(?:AC|armou?r class)(?::?(?:  | ?\t)|$)")
_TAB_STOPS = (8, 4)
_FALLEN_ROW = lazy_regex(r"^(\| )?[^|\n]{1,40}(?:\n\| [^|\n]{1,80}){2,16}\n\|$", re.MULTILINE)


def rows_rejoined(text: str) -> str:
    """Each such row on its first line. Bare bars keep the numbers of the lines below."""
    return _FALLEN_ROW.sub(_rejoined, text)


def _rejoined(row: re.Match[str]) -> str:
    empty_corner = "| " if row[1] else ""
    return empty_corner + row[0].replace("\n", " ") + "\n|" * row[0].count("\n")


def with_tabs(text: str) -> str:
    """The text with a tab between the cells of each such table."""
    if "  " not in text:
        return text
    lines: list[str] = []
    for _, group in groupby(text.split("\n"), lambda line: bool(_ANY_GAP.search(line.strip()))):
        rows = list(group)
        spaced = rows[1:] and any(map(_GAP.search, rows)) and any(map(_ARMOUR.search, rows))
        lines += (spaced and (_by_place(rows) or _by_count(rows))) or rows
    return "\n".join(lines)


def _by_place(rows: list[str]) -> list[str]:
    """Where the cells of a column begin one below another, some of them may be empty."""
    for stop in _TAB_STOPS:
        shown = [row.expandtabs(stop) for row in rows]
        cuts = list(pairwise([0, *_column_starts(shown), None]))
        cells = [[row[start:end].strip() for start, end in cuts] for row in shown]
        mixed = shown != rows and any("  " in cell for row in cells for cell in row)
        if len(cuts) > 2 and not mixed:
            return [*map("\t".join, cells)]
    return []


def _by_count(rows: list[str]) -> list[str]:
    """Where they do not, every row must have as many. The first may lack its corner."""
    cells = [_ANY_GAP.split(row.strip()) for row in rows]
    if rows[0][0].isspace() and len(cells[0]) < len(cells[1]):
        cells[0].insert(0, "")
    labelled = any(":" in cell for row in cells for cell in row[1:])  # Two columns of one block.
    return [*map("\t".join, cells)] if len({*map(len, cells)}) == 1 and cells[0][2:] and not labelled else []


def _column_starts(rows: list[str]) -> list[int]:
    """The places after a gap at which every row begins a word."""
    places = sorted({gap.end() for row in rows for gap in _GAP.finditer(row)})
    return [at for at in places if all(row[at - 1 : at] == " " and row[at : at + 1].strip() for row in rows)]
