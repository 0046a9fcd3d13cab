"""Lines out of a PDF's text layer."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from statistics import median
from threading import Lock

import pypdfium2
from pypdfium2 import raw

from firstblow.adventure.lines import TextLine, check_length, whole_word
from firstblow.adventure.page_order import SetLine, SetWord, in_reading_order
from firstblow.plumbing.errors import InputError

MOST_PAGES = 1000
_FEWEST_LETTERS = 40  # To a page, on average. A scan may still carry a stamp or a page number.
_HEADING_SIZE = 1.18  # Times that of the body's type.
_BOLD_WEIGHT = 600
_MOST_BOLD = 0.8  # Of the letters. Past this it is the body's face, and stresses nothing.
_ONE_AT_A_TIME = Lock()  # PDFium is not thread-safe.


def pdf_lines(data: bytes, source: str) -> list[TextLine]:
    with _ONE_AT_A_TIME:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                sized, pages = list(_sized_lines(document, source)), len(document)
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(
                    f"{source}: this PDF is encrypted; open it with its password, and save a copy "
                    "that has none"
                ) from None
            raise InputError(f"{source}: this PDF is damaged, and cannot be read; save it again") from None
    letters = sum(len(line.text) for line, _ in sized)
    if letters < _FEWEST_LETTERS * max(pages, 1):
        raise InputError(
            f"{source}: this PDF has no text, only pictures of its pages; put it through text "
            "recognition (OCR)"
        )
    _rank_headings(sized)
    if sum(len(phrase) for line, _ in sized for phrase in line.bold) > letters * _MOST_BOLD:
        return [replace(line, bold=()) for line, _ in sized]
    return [line for line, _ in sized]


def _rank_headings(sized: list[tuple[TextLine, float]]) -> None:
    letters: Counter[float] = Counter()
    for line, size in sized:
        letters[size] += len(line.text)
    body = letters.most_common(1)[0][0]
    # A size that fills pages is another body type, and not that of headings.
    larger = [size for size in letters if size > body * _HEADING_SIZE and letters[size] < letters[body] / 4]
    ranks = {size: min(rank, 6) for rank, size in enumerate(sorted(larger, reverse=True), 1)}
    for line, size in sized:
        if size in ranks and len(line.text) < 70 and not line.text.endswith((".", ",")):
            line.rank, line.opens = ranks[size], True


def _sized_lines(document: pypdfium2.PdfDocument, source: str) -> Iterator[tuple[TextLine, float]]:
    if len(document) > MOST_PAGES:
        raise InputError(f"{source}: past the limit of {MOST_PAGES:,} pages; split it")
    letters = 0
    for number, page in enumerate(document, 1):
        layer = _upright_text(page)
        letters += layer.count_chars()
        check_length(letters, source)
        yield from _page_lines(layer, number)
        layer.close()
        page.close()


def _upright_text(page: pypdfium2.PdfPage) -> pypdfium2.PdfTextPage:
    """PDFium orders the text as the page is shown, so a page that is shown on its side is turned back."""
    layer = page.get_textpage()
    if not page.get_rotation() or not (letters := layer.count_chars()):
        return layer
    sample = range(0, letters, max(letters // 20, 1))
    if median(raw.FPDFText_GetCharAngle(layer, place) for place in sample) > 0.1:
        return layer  # The text is on its side too.
    layer.close()
    page.set_rotation(0)
    return page.get_textpage()


def _set_lines(layer: pypdfium2.PdfTextPage, text: str) -> Iterator[SetLine]:
    name, matrix = ctypes.create_string_buffer(128), raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    for printed in re.finditer(r"[^\r\n]+", text):
        words, heights = [], []
        for word in re.finditer(r"\S+", printed[0]):
            place = raw.FPDFText_GetCharIndexFromTextIndex(layer, printed.start() + word.start())
            raw.FPDFText_GetFontInfo(layer, place, name, len(name), None)
            bold = bool(re.search(rb"(?i)bold|black|heavy|demi", name.value))
            bold = bold or (not name.value and raw.FPDFText_GetFontWeight(layer, place) >= _BOLD_WEIGHT)
            raw.FPDFText_GetCharOrigin(layer, place, x, y)
            words.append(SetWord(word[0], x.value, bold))
            heights.append(y.value)
        if words:
            raw.FPDFText_GetMatrix(layer, place, matrix)
            size = raw.FPDFText_GetFontSize(layer, place) * (matrix.c**2 + matrix.d**2) ** 0.5
            yield SetLine(words, heights[0], heights[-1], size)


def _page_lines(layer: pypdfium2.PdfTextPage, number: int) -> Iterator[tuple[TextLine, float]]:
    text = layer.get_text_range()
    above: float | None = None
    for line in in_reading_order(list(_set_lines(layer, text))):
        runs = groupby(line.words, lambda word: word.bold)
        bold = tuple(_mended(" ".join(word.text for word in run), text) for heavy, run in runs if heavy)
        opens, above = above is not None and above - line.y > 1.7 * line.size, line.last_y
        yield TextLine(_mended(line.text, text), opens, bold=bold, page=number), round(line.size * 2) / 2


def _mended(line: str, page: str) -> str:
    """PDFium marks a hyphen that ended a line."""
    line = re.sub(r"\b(\w*)[\ufffe\x02](\w*)", lambda found: whole_word(found[1], found[2], page), line)
    return " ".join(line.split())
