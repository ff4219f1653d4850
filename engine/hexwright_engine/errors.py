"""The errors whose messages are written for the user."""

from os import PathLike, fspath
from typing import Self

from hexwright_engine.text import _


class HexwrightError(Exception):
    """The base of all errors shown to the user: something was refused, and nothing has changed."""

    def __init__(self, message: str, *, rule: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.file: str | None = None
        self.line: int | None = None

    def at(self, file: str | PathLike[str], line: int | None = None) -> Self:
        """Record the file and line, unless code nearer to the cause already has. Return self."""
        if self.file is None:
            self.file, self.line = fspath(file), line
        return self

    def __str__(self) -> str:
        cause = f"{self.message} ({self.rule})" if self.rule else self.message
        if self.file is None:
            return cause
        if self.line is None:
            return f"{self.file}: {cause}"
        return _("{file}, line {line}: {cause}").format(file=self.file, line=self.line, cause=cause)


class FileError(HexwrightError):
    """A file cannot be read or written."""


class NewerFormat(FileError):
    """The file is from a later Hexwright."""


class FileChangedError(FileError):
    """A save was refused, since another program has changed the file."""


class SaveWarning(UserWarning):
    """A game was saved, but over another program's changes, or with no backup."""


class WrongEncoding(FileError):
    """A file's bytes are not text in the encoding that they were read in."""


class MalformedOrder(HexwrightError):
    """The words are not an order."""


class IllegalOrder(HexwrightError):
    """The order is understood, and the rules forbid it."""


class InvalidValue(HexwrightError):
    """A value is not allowed where it is used. `path` is the scenario's keys that lead to it."""

    def __init__(self, message: str, *path: str | int, rule: str | None = None) -> None:
        super().__init__(message, rule=rule)
        self.path = path
