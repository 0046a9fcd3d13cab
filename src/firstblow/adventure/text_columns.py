"""Plain text that keeps a page's two columns side by side, as `pdftotext -layout` does."""

import re
from collections import Counter

_FEWEST_LINES = 5  # Of a column.
_NARROWEST = 25  # Letters.
_LEAST_BROKEN = 0.15  # The share of the first column's lines that begin in mid-sentence, as no table's do.
_SLACK = 2  # Letters by which a line may miss its column's edge.


def one_below_another(lines: list[str]) -> list[str]:
    """A page's lines in reading order. One that runs across both columns begins a band of them."""
    starts = Counter(gap.end() for line in lines for gap in re.finditer(r"(?<! ) {3,}(?=\S)", line))
    edge = max((at for at in starts if at > _NARROWEST), key=starts.__getitem__, default=0)
    if starts[edge] < _FEWEST_LINES:
        return lines
    halves = [_halves(line, edge) for line in lines]
    left, right = ([text for pair in halves if pair and (text := pair[side].strip())] for side in (0, 1))
    full = min(sum(len(text) > _NARROWEST for text in column) for column in (left, right))
    broken = sum(text[0].islower() for text in left) >= _LEAST_BROKEN * len(left)
    if not broken or full < max(_FEWEST_LINES, halves.count(None)):
        return lines
    ordered: list[str] = []
    second: list[str] = []
    for line, pair in zip(lines, halves, strict=True):
        if pair:
            ordered.append(pair[0])
            second.append(pair[1])
        else:
            ordered, second = _followed_by(ordered, second), []
            ordered.append(line)
    return _followed_by(ordered, second)


def _halves(line: str, edge: int) -> tuple[str, str] | None:
    gap = line.ljust(edge + _SLACK).rfind("  ", edge - 2 - _SLACK, edge + _SLACK)
    return None if gap < 0 else (line[:gap], line[gap:])


def _followed_by(first: list[str], second: list[str]) -> list[str]:
    """The blank foot of a short column ends no paragraph."""
    while any(map(str.strip, second)) and first and not first[-1].strip():
        first.pop()
    first += second
    return first
