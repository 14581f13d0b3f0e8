"""The file DIR/exam.sqlite: its schema, its lock, and what to say when it cannot be used."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from quizgen.errors import QuizgenError

FILE_NAME = "exam.sqlite"
LOCK_NAME = ".lock"
VERSION = 1
_APPLICATION_ID = 0x5147454E  # "QGEN"
_BUSY_SECONDS = 600
_RESTORE = "It was left as it is. Restore it from a backup"

_SCHEMA = """
CREATE TABLE exam (
    id TEXT NOT NULL, secret TEXT NOT NULL, settings TEXT NOT NULL, slots TEXT NOT NULL
);
CREATE TABLE library (files BLOB NOT NULL);
CREATE TABLE students (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, data TEXT NOT NULL);
CREATE TABLE outlines (number INTEGER PRIMARY KEY, boxes TEXT NOT NULL UNIQUE);
CREATE TABLE papers (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
    student TEXT REFERENCES students (id), code TEXT UNIQUE, redraw INTEGER NOT NULL, date TEXT,
    current INTEGER NOT NULL, outline INTEGER NOT NULL REFERENCES outlines
);
CREATE UNIQUE INDEX one_current_paper ON papers (student) WHERE current;
CREATE TABLE problems (paper INTEGER PRIMARY KEY REFERENCES papers, data BLOB NOT NULL);
CREATE TABLE submissions (
    number INTEGER PRIMARY KEY, name TEXT NOT NULL, options TEXT NOT NULL, time TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE, content BLOB NOT NULL
);
CREATE TABLE events (
    number INTEGER PRIMARY KEY, kind TEXT NOT NULL, time TEXT NOT NULL, data TEXT NOT NULL
);
""" + "".join(
    f"CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON {table} "
    f"BEGIN SELECT RAISE(ABORT, '{table} are only ever added to'); END;"
    for table in ("problems", "submissions", "events")
    for change in ("UPDATE", "DELETE")
)


@contextmanager
def locked(folder: Path, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """One run at a time in `folder`. The system frees the lock of a run that is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK_NAME)
    try:
        try:
            lock.acquire(timeout=0)
        except Timeout:
            if on_wait:
                on_wait()
            lock.acquire()
    except OSError as error:
        raise QuizgenError(
            f"cannot be written ({error.strerror})", "Choose a folder that you can write to", folder
        ) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def connected(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Damage that shows at any point of the block is reported as a refusal of the file."""
    try:
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as db:
            if create:
                db.executescript(
                    f"BEGIN; PRAGMA application_id = {_APPLICATION_ID}; "
                    f"PRAGMA user_version = {VERSION}; {_SCHEMA} COMMIT;"
                )
            _check_version(db, path)
            db.execute("PRAGMA foreign_keys = ON")
            yield db
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # our bug, not the file's
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError) and not str(error).startswith("no such"):
            raise QuizgenError(
                f"cannot be used ({error})",
                "Check that the disk has room, that you may write there, and that no other "
                "program has the file open",
                path,
            ) from error
        raise QuizgenError(f"the file is damaged ({error})", _RESTORE, path) from error


def _check_version(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise QuizgenError("the file is damaged, or is not a quizgen exam", _RESTORE, path)
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise QuizgenError(
            f"the exam has format {version}, and this quizgen reads up to format {VERSION}",
            "Upgrade quizgen",
            path,
        )
