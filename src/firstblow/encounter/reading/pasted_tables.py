"""Tables inside pasted text: with tabs, with bars, or with nothing left between the cells but spaces."""

import re
from itertools import groupby

from firstblow.encounter.reading.blocks import Block
from firstblow.encounter.reading.columns import Row, blocks_from_rows, column_key, is_header
from firstblow.encounter.reading.tidy import ROW_END, split_outside
from firstblow.plumbing.patterns import lazy_regex

_RULE = lazy_regex(r"[-\s|:+=─━]*")
_TITLE = lazy_regex(r" ?[A-Z][A-Za-z'-]+(?:,? [A-Za-z'-]+){0,4}:?")
_LONGEST_ROW = 200
_MOST_COLUMNS = 16
_NUMBER = r"-?\d+(?:/\d+)?"
_ROLL = r"\d*[-d]?\d+(?:\+\d+)?"
_CELLS = {
    "ac": rf"{_NUMBER}(?: ?[(\[]-?\d+[)\]])?",
    "move": r"\d+ ?[\"']?(?:/+\d+[\"']?)*(?: ?\(\d+[\"']?\))?",
    "hd": r"[A-Z]{0,3}\d+(?: ?\+ ?\d+|[-/]\d+)?",
    "hp": r"\d+(?:-\d+|(?:, ?\d+)*)(?: each| ea\.?)?",
    "damage": rf"{_ROLL}(?:/{_ROLL})*(?: ?\(?x ?\d\)?)?|[Bb]y weapon|[A-Za-z]+",
    "xp": r"[\d,]+",
    "count": _ROLL,
    "appearing": _ROLL,
    **dict.fromkeys(("attacks", "thac0", "level", "morale"), _NUMBER),
}
_WORDY = {"name", "monster", "weapon", "special", "defences", "remarks", "notes", "spells"}


def take_tables(text: str, notes: list[str]) -> tuple[str, list[Block]]:
    """The blocks that a text's tables hold, and the text with those lines emptied."""
    lines = text.split("\n")
    blocks: list[Block] = []
    for separator, group in groupby(enumerate(lines, 1), lambda line: _separator(line[1])):
        numbered = list(group)
        if separator:
            rows: list[Row] = [
                (place, _cells(row, separator))
                for place, line in numbered
                for row in line.split(ROW_END)
                if not _RULE.fullmatch(row)
            ]
            rows = _unpadded(rows) if separator == "\t" else rows
            headed = any(
                is_header(cells) and not re.search(r"[1-9]", "".join(cells)) for _, cells in rows[:3]
            )
            turned = len(rows) > 2 and all(len(cells) > 2 for _, cells in rows)
            turned = turned and 4 * sum(":" in cells[1] for _, cells in rows) < len(rows)
            found = blocks_from_rows(rows, notes) if headed or turned else None
            used = [place for place, _ in numbered] if found else []
            top = numbered[0][0] - 1
            above = [at for at in range(max(top - 2, 0), top) if lines[at]]
            if found and above and _name_from_above(found, lines[above[-1]], kinds=not headed):
                lines[above[-1]] = ""
        else:
            found, used = _spaced_tables(numbered, notes)
            if not found:
                found, used = _stacked_table(numbered, notes)
        blocks += found or []
        for place in used:
            lines[place - 1] = ""
    return "\n".join(lines).replace(ROW_END, "|"), blocks


def _unpadded(rows: list[Row]) -> list[Row]:
    """Where a run of tabs only lines up a column, it is one gap between cells."""
    filled: list[Row] = [(place, [cells[0], *filter(None, cells[1:])]) for place, cells in rows]
    widths = [len({len(cells) for _, cells in each}) for each in (filled, rows)]
    padded = sum("" in cells[1:-1] for _, cells in rows) > len(rows) / 2
    return filled if padded and widths[0] < widths[1] else rows


def _name_from_above(blocks: list[Block], above: str, *, kinds: bool) -> bool:
    """Rows a and b under "Brigands:" are brigands. Columns under "Bear" are its `kinds`, and use it up."""
    title = re.fullmatch(r"([^\W\d][\w' -]{2,40}?)(?: x ?\d+)?(?: \(.*\))?:", above)
    if title and all(re.fullmatch(r"[a-zA-Z]|#?\d\d?", block.heading) for block in blocks):
        for block in blocks:
            block.heading = title[1]
    elif len(blocks) == 1 and not blocks[0].heading and _TITLE.fullmatch(above):
        blocks[0].heading = above.strip(" :")
        return True
    elif kinds and _TITLE.fullmatch(above) and len(above.split()) < 3 and ":" not in above:
        for block in blocks:
            if above.strip().lower() not in block.heading.lower():
                block.heading = f"{above.strip()}, {block.heading}"
        return True
    return False


def _separator(line: str) -> str:
    return "|" if "|" in line else "\t" if "\t" in line.strip(" ") else ""


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip().removeprefix("|").removesuffix("|") if separator == "|" else line
    return [cell.strip() for cell in line.split(separator)]


def _spaced_header(line: str) -> list[str] | None:
    if len(line) > _LONGEST_ROW or re.search(r"[1-9;,]", line) or not re.search(r"\bAC\b", line):
        return None
    words = line.split()
    while len(words) > 1 and not column_key(words[0]) and not column_key(words[1]):
        del words[0]
    if words and not {"name", "monster"} & {*map(column_key, words[: 1 + (column_key(words[0]) == "room")])}:
        words = ["name", *words[not column_key(words[0]) :]]
    known = sum(column_key(word) is not None for word in words)
    return words if 3 <= known >= len(words) - 2 and len(words) <= _MOST_COLUMNS else None


def _row_pattern(header: list[str]) -> re.Pattern[str]:
    keys = [column_key(word) or "" for word in header]
    free = [place for place, key in enumerate(keys) if key in _WORDY][:2]
    cells = [".+?" if place in free else _CELLS.get(key, r"\S+") for place, key in enumerate(keys)]
    return re.compile(
        "(.+?)"
        + "".join(
            f"(?: ({cell}|-)){'?' if key in _WORDY else ''}"
            for cell, key in zip(cells[1:], keys[1:], strict=True)
        )
    )


def _spaced_tables(lines: list[tuple[int, str]], notes: list[str]) -> tuple[list[Block], list[int]]:
    rows: list[Row] = []
    pattern = None
    for place, line in lines:
        if header := _spaced_header(line):
            pattern = _row_pattern(header)
            rows.append((place, header))
            if title := [word for word in line.split() if word not in header]:
                notes.append(f"line {place}: '{' '.join(title)}' is taken for the table's title")
        elif pattern and len(line) <= _LONGEST_ROW and (found := pattern.fullmatch(line.strip())):
            rows.append((place, found.groups("")))
        elif pattern and len(re.findall(r"\d+", line)) >= 3 and not re.search(r"\bAC\b", line):
            notes.append(f"line {place}: '{line.strip()[:60]}' does not fit the table's headings")
        elif not _RULE.fullmatch(line):
            pattern = None
    blocks = blocks_from_rows(rows, notes) or []
    return blocks, [place for place, _ in rows] if blocks else []


def _stacked_table(lines: list[tuple[int, str]], notes: list[str]) -> tuple[list[Block], list[int]]:
    """A table that was copied with each cell on a line of its own, the headings first."""
    cells = [line.strip() for _, line in lines]
    for armour in (at for at, cell in enumerate(cells) if re.fullmatch(r"(?i)AC|armou?r class", cell)):
        start = end = armour
        while start and armour - start < _MOST_COLUMNS and column_key(cells[start - 1]):
            start -= 1
        while end < min(len(cells), start + _MOST_COLUMNS) and column_key(cells[end]):
            end += 1
        width = end - start
        if width < 3 or column_key(cells[start]) not in ("name", "monster"):
            continue
        while end + width <= len(cells) and re.fullmatch(_CELLS["ac"], cells[end + armour - start]):
            end += width
        rows = [(lines[at][0], cells[at : at + width]) for at in range(start, end, width)]
        if blocks := blocks_from_rows(rows, notes):
            return blocks, [place for place, _ in lines[start:end]]
    return [], []


_SPACED_CELL = lazy_regex(
    r"(?:[^\s(]|\([^()]*\))+"
    r"(?: \([^()]*\)| \[\d+\]| (?:or|to) (?:by )?\S+| \+ ?\d+(?:/hp)?|(?<=,) (?:Fl|Sw|Br|Cl|Wb|Jp) \d+)*"
)
_NEXT_CELL = lazy_regex(r"(?<=[a-z\0])(?<!\band)(?<!\bor)(?<!\bto) (?=\d)")  # "1 bite (1d6) 2 claws (1d3)".
_FIGURE = lazy_regex(r"-?\d+(?:(?:[-/d]| ?\+ ?)\d+)?(?: (?:[(\[].*[)\]]|(?:or|to) \S+))?")
_SPLIT_KEYS = {"ac", "hd", "hp", "move", "thac0", "attacks", "damage", "size", "xp", "appearing"}


def side_by_side(block: Block) -> list[Block]:
    """A bestiary's columns of kindred creatures, where only spaces are left: "Armor Class: 7 6 4"."""
    cells = {key: _SPACED_CELL.findall(text) for key, text in block.fields if key in ("ac", "hd")}
    width = len(cells.get("ac", ()))
    figures = [cell for each in cells.values() for cell in each]
    if (
        not 2 <= width <= _MOST_COLUMNS
        or len(figures) != 2 * width
        or not all(map(_FIGURE.fullmatch, figures))
    ):
        return [block]
    title = block.heading.strip().rpartition("\n")[2].strip()
    words = title.split()
    each, over = divmod(len(words), width)
    names = [" ".join(words[at * each : (at + 1) * each]) for at in range(width)]
    names = names if each and not over else [f"{title} #{n}" for n in range(1, width + 1)]
    doubt = ("name", f"the columns are headed '{title}'")
    blocks = [
        Block(name, [], block.line, exact_name=True, unread=list(block.unread), doubts=[doubt])
        for name in names
    ]
    for key, text in block.fields:
        row = _SPACED_CELL.findall(text)
        row = text.split() if key == "morale" else row
        row = row if len(row) == width else split_outside(_NEXT_CELL, text)
        for place, column in enumerate(blocks):
            if key in {*_SPLIT_KEYS, "saves", "morale"} and len(row) == width and not row[0].endswith(":"):
                column.fields.append((key, row[place]))
            elif key in _SPLIT_KEYS or key in _WORDY:
                column.faults.append(("text", f"not split into columns: {key} {text}"))
            else:
                column.fields.append((f"{key} ", text))
    return blocks
