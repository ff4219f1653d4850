"""Remembers the file that each session was read from, so that its history can be copied."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from weakref import WeakKeyDictionary

from hexwright_engine.files import disk
from hexwright_engine.session.session import Session, Step


class SourceFile(NamedTuple):
    """A game file of the current format, as it was when it was read, and the steps that it held."""

    path: Path
    stamp: disk.FileStamp | None
    steps: list[Step]


_by_session: WeakKeyDictionary[Session, SourceFile] = WeakKeyDictionary()


def record(session: Session, path: Path, stamp: disk.FileStamp | None) -> None:
    """Record that a session has just been read from a file, which had this stamp beforehand."""
    _by_session[session] = SourceFile(path.absolute(), stamp, list(session.steps))


def take(session: Session) -> SourceFile | None:
    """Return a session's file if it is unchanged, and forget it."""
    source = _by_session.pop(session, None)
    return source if source and disk.file_stamp(source.path) == source.stamp else None


def read_only_uri(path: Path) -> str:
    """Return the address by which SQLite reads a file."""
    quoted_path = quote(os.fsencode("/" + path.absolute().as_posix().removeprefix("/")))
    # As immutable, so that SQLite neither locks the user's file nor puts others beside it.
    return f"file://{quoted_path}?mode=ro&immutable=1"
