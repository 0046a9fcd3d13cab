"""Reading and writing users' files."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from firstblow.plumbing.errors import InputError

FilePath = str | os.PathLike[str]

MOST_BYTES = 10_000_000
MOST_EXPORT_BYTES = 200_000_000  # Of a fight or a party, going out or coming in.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

_assumed: ContextVar[list[str] | None] = ContextVar("assumed", default=None)
_in_use: ContextVar[dict[tuple[int, int], bool] | None] = ContextVar("in_use", default=None)


@contextmanager
def assumptions_kept() -> Iterator[list[str]]:
    """Gathers the notes of files whose encoding had to be assumed, which otherwise go to standard error."""
    notes: list[str] = []
    before = _assumed.set(notes)
    try:
        yield notes
    finally:
        _assumed.reset(before)


@contextmanager
def inputs_guarded() -> Iterator[None]:
    """Within it, no file is both read and `reserve`d for saving, however deep the mention of it lies."""
    before = _in_use.set({})
    try:
        yield
    finally:
        _in_use.reset(before)


def _claim(path: FilePath, *, to_save: bool) -> None:
    if (in_use := _in_use.get()) is not None and os.path.isfile(path):  # noqa: PTH113
        found = Path(path).stat()
        if in_use.setdefault((found.st_dev, found.st_ino), to_save) != to_save:
            raise InputError(f"{path}: saving would overwrite what was read; give another name")


def reserve(path: FilePath) -> None:
    """Say that a file is going to be saved."""
    _claim(path, to_save=True)


def read_bytes(path: FilePath, most: int = MOST_BYTES) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(most + 1)
        else:
            _claim(path, to_save=False)
            with Path(path).open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > most:
        raise InputError(f"{path}: larger than the limit of {most / 1e6:g} MB; split it")
    return data


def decode(data: bytes, source: str) -> str:
    """Text from bytes, in the encodings that editors and spreadsheets save."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # It is slow to load.

    # Given no sample to weigh, the library goes by what decodes, and not by how odd the letters look.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or str(match).count("\0") > len(data) // 20:
        raise InputError(f"{source}: not a text file; save it as plain text (UTF-8)")
    if match.encoding == "cp1252":
        note = (
            f"{source} is not in UTF-8, so it was read as Windows-1252 (Western European). "
            "If its letters look wrong, save it as UTF-8."
        )
        if (kept := _assumed.get()) is None:
            print(f"Note: {note}", file=sys.stderr)
        else:
            kept.append(note)
    return str(match)


def read_text(path: FilePath, most: int = MOST_BYTES) -> str:
    return decode(read_bytes(path, most), str(path))


def write_bytes(path: FilePath, data: bytes) -> None:
    """An earlier file is replaced only once the new one is whole."""
    from shutil import copymode
    from tempfile import TemporaryDirectory

    try:
        target = Path(path).resolve()
        if not target.is_file():
            Path(path).write_bytes(data)
            return
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(data)
            copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
