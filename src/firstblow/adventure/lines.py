"""A document as lines of text, with what is known of their type and place."""

import re
from collections.abc import Container
from dataclasses import dataclass

from firstblow.adventure.text_columns import one_below_another
from firstblow.plumbing.errors import InputError

MOST_LETTERS = 3_000_000
MOST_LINES = 200_000


@dataclass
class TextLine:
    text: str
    opens: bool = False  # It is known to begin a paragraph.
    rank: int = 0  # Of a heading: 1 is the highest.
    bold: tuple[str, ...] = ()
    depth: int = 0  # How many lists it is inside.
    page: int | None = None

    @property
    def bold_lead(self) -> str:
        """The words in bold type with which it begins, after any number in a list."""
        if not self.bold:
            return ""
        return self.bold[0] if re.fullmatch(r"[\W\d]{0,8}", self.text.partition(self.bold[0])[0]) else ""

    @property
    def is_row(self) -> bool:
        return self.text.startswith("|")


def check_length(letters: int, source: str) -> None:
    if letters > MOST_LETTERS:
        raise InputError(f"{source}: longer than the limit of {MOST_LETTERS:,} letters; split it")


def check_lines(text: str, source: str) -> None:
    check_length(len(text), source)
    if text.count("\n") > MOST_LINES:
        raise InputError(f"{source}: longer than the limit of {MOST_LINES:,} lines; split it")


def plain_lines(text: str) -> list[TextLine]:
    """Plain text. A form feed begins a page."""
    lines = []
    pages = text.split("\f")
    for number, page in enumerate(pages, 1):
        opens = number == 1
        for printed in one_below_another(page.splitlines()):
            if words := re.sub(r"[^\S\t]+", " ", printed).strip():
                lines.append(TextLine(words, opens, page=number if len(pages) > 1 else None))
            opens = not words
    return lines


def whole_word(start: str, end: str, printed: Container[str]) -> str:
    """A word that a hyphen broke at the end of a line keeps it only if it is printed so elsewhere."""
    hyphened = f"{start}-{end}"
    keeps = hyphened in printed or not (start[-1:].isalpha() and end.islower() and end[0].isalpha())
    return hyphened if keeps or start.lower() in ("half", "magic", "two") else start + end


def text_of(lines: list[TextLine]) -> str:
    return "".join(("\n\n" if line.opens else "\n") + line.text for line in lines).strip()
