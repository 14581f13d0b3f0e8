"""Files as bytes and as text."""

import math
import os
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.files.limits import FILE_SIZE, Limit


def read_bytes(path: Path, limit: Limit = FILE_SIZE) -> bytes:
    if path.is_dir():
        raise QuizgenError("is a folder, not a file", "Name a file inside it", path)
    try:
        with path.open("rb") as file:
            limit.check(size := os.fstat(file.fileno()).st_size, path)
            data = file.read() if size else file.read(limit.most + 1)  # A pipe has no size.
    except FileNotFoundError as error:
        raise QuizgenError("no such file", "Check the path", path) from error
    except OSError as error:
        raise QuizgenError(f"cannot be read ({error.strerror})", "Check the path", path) from error
    limit.check(len(data), path)
    return data


def decode(data: bytes, file: str) -> str:
    """The text of a user's file, with `\\n` for every line end."""
    from charset_normalizer import from_bytes

    # Among all encodings it misreads a short cp1252 roster, and maths looks like noise to it.
    # With the smallest sample and no bar on noise, what decodes the whole file decides.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    text = str(match)
    if match is None or text.count("\0") * 4 > len(text):
        raise QuizgenError(
            "is not text in UTF-8, UTF-16 or Windows-1252", "Save it as UTF-8 text", file
        )
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))
