"""Lines that only the width of a column broke, made whole again."""

import re
from dataclasses import replace
from itertools import pairwise

from firstblow.adventure.headings import FIGURES
from firstblow.adventure.lines import TextLine, whole_word
from firstblow.encounter.reading.vocabulary import words_of
from firstblow.plumbing.patterns import lazy_regex

_NEAR = 15  # Lines on each side that show how wide the column is.
_FULL = 0.8  # Of that width. Letters differ in width, so full lines differ in length.
_WIDEST = 160  # Letters.
_LEAST_BROKEN = 0.1  # The share of lines that begin in mid-sentence, in a text that is set in columns.
_ENDED = lazy_regex(r"[.!?:][\"”’')\]]*$|[☐□]$")
_GAPS = {"-": "\n", "/": ""}  # After a word that ends so. The break marks a hyphen that may go.
_BROKEN = lazy_regex(r"\b(\w+)-\n(\w*)")
_ITEM = lazy_regex(r"[•*·▪●|]|[-–] ")
# "12. Hall", "1A-3 Crypt", "Orcs (4): AC 6", "Spells: ...".
_OPENING = lazy_regex(
    r"\(?(?:[A-Z]{0,2}\d[\w.–-]{0,7}|[A-Za-z]|[IVX]+)(?:[.:)] |[.:)]$| [A-Z]{3})"
    r"|[A-Z\d][^.:;]{0,45}(?:(?<![,(] [A-Z]{2})(?<!\([A-Z]{2}):|\(\d+\)(?! [a-z]))"
)


def unwrapped(lines: list[TextLine]) -> list[TextLine]:
    """A sentence that ends with its line is left there, as it may end a paragraph too."""
    if sum(line.text[0].islower() and not line.opens for line in lines) < _LEAST_BROKEN * len(lines):
        return lines
    lengths = [len(line.text) for line in lines]
    runs = [[line] for line in lines[:1]]
    for at, (above, line) in enumerate(pairwise(lines)):
        near = sorted(lengths[max(at - _NEAR, 0) : at + _NEAR])
        width = near[len(near) * 4 // 5]
        no_room = len(above.text) + 1 + len(line.text.partition(" ")[0]) > _FULL * width
        apart = line.opens or line.rank or above.rank or above.is_row or "\t" in above.text + line.text
        if no_room and width < _WIDEST and not apart and _runs_on(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    hyphened = {word for line in lines if "-" in line.text for word in re.findall(r"\b\w+-\w+", line.text)}
    return [_joined(run, hyphened) if run[1:] else run[0] for run in runs]


def _runs_on(run: list[TextLine], line: TextLine) -> bool:
    above, text = " ".join(each.text for each in run[-4:]), line.text
    if _ITEM.match(text):
        return False
    opening = _OPENING.match(text)
    if above.rfind("(") > above.rfind(")") and not (opening and _ENDED.search(above) and text[0].isdigit()):
        return True
    if re.search(rf"(?:{FIGURES.pattern}):?$", above) and re.match(r"-?\d(?!\d*[.)] [A-Z][a-z])", text):
        return True  # A label, and then its figure.
    if _ENDED.search(above) or (opening and re.match(r"\w{1,4}[.)] [A-Z]", text) and line.bold_lead):
        return False
    last = above.rpartition(" ")[2]
    if last.endswith((",", ";", "/", "&")) or last in words_of("small_words") | words_of("pointers"):
        return not (opening and last.endswith(";") and not FIGURES.match(text))
    if opening or (len(run) == 1 and (above.isupper() or run[0].bold_lead == above)):
        return False
    if text[0].islower() or text[0] == "(":
        return True
    heading = len(text) < 0.6 * len(run[-1].text) and not _ENDED.search(text)
    numbers = [re.match(r"\d{1,4}\b", each.text) for each in (run[0], line)]
    listed = numbers[0] and numbers[1] and (not run[1:] or int(numbers[1][0]) == int(numbers[0][0]) + 1)
    return not (heading or listed or last[-1] == ")" or FIGURES.search(re.split(r"[.!?] |\)", above)[-1]))


def _joined(run: list[TextLine], hyphened: set[str]) -> TextLine:
    words, bold = [run[0].text], list(run[0].bold)
    for above, line in pairwise(run):
        end = above.text[-1] if above.text[-2:-1].isalnum() else ""
        words += _GAPS.get(end, " "), line.text
        stressed = above.bold and above.text.endswith(above.bold[-1])
        if stressed and line.bold and line.text.startswith(line.bold[0]):
            bold[-1] += f"{words[-2]}{line.bold[0]}"
            bold += line.bold[1:]
        else:
            bold += line.bold
    text, *bold = (
        _BROKEN.sub(lambda found: whole_word(found[1], found[2], hyphened), each)
        for each in ("".join(words), *bold)
    )
    return replace(run[0], text=text, bold=tuple(bold))
