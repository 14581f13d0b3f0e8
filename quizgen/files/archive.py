"""Zip files, unpacked in memory and within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from quizgen.errors import QuizgenError
from quizgen.files.limits import UNPACKED_SIZE, ZIP_MEMBERS

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
_ENCRYPTED = 1


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def _damage_named(file: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise QuizgenError("is damaged or cut short", "Download or save it again", file) from error


def open_zip(data: bytes, file: str) -> zipfile.ZipFile:
    with _damage_named(file):
        archive = zipfile.ZipFile(io.BytesIO(data))
    ZIP_MEMBERS.check(len(archive.infolist()), file)
    UNPACKED_SIZE.check(sum(member.file_size for member in archive.infolist()), file)
    return archive


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: str) -> bytes:
    """Never more than the size that the member states, which `open_zip` has checked."""
    if member.flag_bits & _ENCRYPTED:
        raise QuizgenError("is locked with a password", "Unzip it, and name the folder", file)
    # zipfile puts no bound on what the other methods unpack in one step.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise QuizgenError("is packed by an unusual method", "Unzip it, and name the folder", file)
    with _damage_named(file), archive.open(member) as stream:
        return stream.read(member.file_size + 1)
