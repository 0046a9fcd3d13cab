"""What a room's text says besides its creatures: its size and its traps."""

import re

from firstblow.adventure.rooms import RoomSize
from firstblow.plumbing.patterns import lazy_regex

_FEET = r"(?:\s?(?:['’′]|-?\s?(?:ft\b\.?|feet|foot)))"
_SIDE = r"(?<![\d.,/d])(\d{1,3})"
_SIZES = (
    lazy_regex(rf"(?i){_SIDE}{_FEET}?\s?(?:[x×]|by)\s?(\d{{1,3}}){_FEET}"),
    lazy_regex(rf"(?i){_SIDE}{_FEET}\s?(?:[x×]|by)\s?(\d{{1,3}})\b"),
    lazy_regex(
        rf"(?i){_SIDE}{_FEET}[- ](?:wide|long),? (?:and |by )?(\d{{1,3}}){_FEET}[- ](?:wide|long|deep)"
    ),
    lazy_regex(rf"(?i){_SIDE}{_FEET}[- ](?:square|across|round|circular|(?:in )?diameter)()"),
)
_SMALL_THING = lazy_regex(
    r"(?i)\b(?:pit|table|door|window|rug|carpet|pool|hole|altar|dais|slab|tapestry|circle|trap)s?\b"
)
_WHOLE_ROOM = lazy_regex(r"(?i)\b(?:room|chamber|hall|cave|cavern|area|tomb|crypt|courtyard|vault)\b")
_SMALLEST_ROOM = 5

_TRAP = lazy_regex(
    r"(?i)\b(?:traps?\b(?![- ]door)|(?:is|are|been) trapped(?! (?:here|in|inside|under))"
    r"|trip-?\s?wires?|pressure plates?|poison(?:ed)? needle)"
)
_SENTENCE = lazy_regex(r"(?<=[.!?])\s+(?=[A-Z\"“(])|\n\n")


def sentences_in(text: str) -> list[str]:
    return [" ".join(each.split()) for each in _SENTENCE.split(text)]


def size_in(text: str) -> RoomSize | None:
    for sentence in sentences_in(text):
        for found in (found for each in _SIZES for found in each.finditer(sentence)):
            after = re.split(r"[,;]| (?:in|of|lies|is)\b", sentence[found.end() : found.end() + 20])[0]
            near = (
                after
                if _SMALL_THING.search(after)
                else sentence[max(found.start() - 30, 0) : found.end() + 20]
            )
            sides = sorted((int(found[1]), int(found[2] or found[1])))
            if sides[0] >= _SMALLEST_ROOM and (_WHOLE_ROOM.search(near) or not _SMALL_THING.search(near)):
                return RoomSize(length=sides[1], width=sides[0])
    return None


def traps_in(text: str) -> list[str]:
    return [sentence for sentence in sentences_in(text) if _TRAP.search(sentence)]
