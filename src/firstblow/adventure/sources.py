"""A file of any kind that an adventure comes in, as lines."""

import unicodedata
from pathlib import Path

from firstblow.adventure.furniture import without_furniture
from firstblow.adventure.lines import TextLine, check_lines, plain_lines
from firstblow.adventure.markup import html_lines, markdown_lines
from firstblow.adventure.wrapping import unwrapped
from firstblow.encounter.reading.tidy import UNSEEN
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.files import MOST_BYTES, decode
from firstblow.plumbing.patterns import lazy_regex

MOST_PDF_BYTES = 100_000_000
_HTML = lazy_regex(r"(?i)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html|head|body)\b")
_MARKDOWN = lazy_regex(r"(?m)^#{1,6} \w|\*\*\w[^*\n]{0,80}\*\*|^\|? ?:?-{3,}:? ?\|")
_UNSEEN = lazy_regex(UNSEEN.pattern + "|[\x1c-\x1f\u00ad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]")
_LIGATURES = lazy_regex("[\ufb00-\ufb06]")


def lines_of(data: bytes, source: str) -> list[TextLine]:
    return unwrapped(_cleaned(_as_set(data, source)))


def _as_set(data: bytes, source: str) -> list[TextLine]:
    if b"%PDF-" in data[:1024]:
        from firstblow.adventure.pdf import pdf_lines

        _check_size(data, MOST_PDF_BYTES, source)
        return without_furniture(pdf_lines(data, source))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise InputError(
            f"{source}: a word processor's file cannot be read; save it as PDF, HTML or plain text"
        )
    _check_size(data, MOST_BYTES, source)
    text = decode(data, source)
    suffix = Path(source).suffix.lower()
    if suffix in (".html", ".htm", ".xhtml") or _HTML.match(text):
        lines = html_lines(text)
        check_lines("\n".join(line.text for line in lines), source)
        return lines
    check_lines(text, source)
    text = _UNSEEN.sub("", text).replace("\u00a0", " ")
    if suffix in (".md", ".markdown", ".mdx") or len(_MARKDOWN.findall(text)) > 2:
        return without_furniture(markdown_lines(text))
    return without_furniture(plain_lines(text))


def _check_size(data: bytes, most: int, source: str) -> None:
    if len(data) > most:
        raise InputError(f"{source}: larger than the limit of {most / 1e6:g} MB; split it")


def _cleaned(lines: list[TextLine]) -> list[TextLine]:
    for line in lines:
        if not (line.text.isascii() and line.text.isprintable()):
            line.text = _plain(line.text)
            line.bold = tuple(filter(None, map(_plain, line.bold)))
    return [line for line in lines if line.text]


def _plain(text: str) -> str:
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", text).strip()
