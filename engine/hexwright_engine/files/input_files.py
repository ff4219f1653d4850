"""The files that a game was read from, which no output may replace.

`disk` records each file that it reads, and checks each that it writes, so that neither a reader nor
a writer needs to know of this.
"""

import contextlib
import os
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path

from hexwright_engine.errors import FileError
from hexwright_engine.text import _

_recording: ContextVar["InputFiles | None"] = ContextVar("recording", default=None)
_protected: list["InputFiles"] = []
"""Shared by all threads, since the window writes on others than its own."""


def is_same_file(one: Path, other: Path) -> bool:
    """Return whether two paths lead to one existing file, by any spelling or kind of link."""
    with contextlib.suppress(OSError, ValueError):
        return Path(os.path.realpath(one)).samefile(os.path.realpath(other))
    return False


class InputFiles:
    """The files that one game or one command has read."""

    def __init__(self) -> None:
        self._paths: set[Path] = set()
        self._games: set[Path] = set()
        self.is_also_input: Callable[[Path], bool] = lambda _path: False
        """A test for inputs whose paths are not known."""

    def add_game(self, path: Path) -> None:
        """Add a game's own file, which only a save in the same format may replace."""
        self._games.add(path.absolute())

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        """Add each file that this thread reads within the block."""
        token = _recording.set(self)
        try:
            yield
        finally:
            _recording.reset(token)

    def protect(self) -> None:
        """Refuse all writing over these files, until `release` is called."""
        _protected.append(self)

    def release(self) -> None:
        with contextlib.suppress(ValueError):
            _protected.remove(self)

    @contextlib.contextmanager
    def guarding(self) -> Iterator[None]:
        """Both record and protect within the block."""
        self.protect()
        try:
            with self.recording():
                yield
        finally:
            self.release()

    def _replaced_by(self, output: Path) -> Path | None:
        """Return the input that writing this file would wrongly replace, if any."""
        games = [game for game in tuple(self._games) if is_same_file(game, output)]
        if any(game.suffix.lower() == output.suffix.lower() for game in games):
            return None
        read = (path for path in (*games, *self._paths) if is_same_file(path, output))
        return next(read, output if self.is_also_input(output) else None)


def record(path: Path) -> None:
    """Add a file to the inputs that are being recorded, if any are."""
    if inputs := _recording.get():
        inputs._paths.add(path.absolute())


def check_output(path: Path) -> None:
    """Raise FileError if writing this file would replace a protected input."""
    for inputs in tuple(_protected):
        if replaced := inputs._replaced_by(path):
            message = _(
                "Writing it would replace “{name}”, which is read as input. Name another file."
            )
            raise FileError(message.format(name=replaced.name)).at(path)
