"""Parses a scenario's text, and says what to do about a mistake in its syntax."""

import re
import tomllib
from pathlib import Path
from typing import Any

from hexwright_engine.errors import FileError
from hexwright_engine.files import limits, toml_limits
from hexwright_engine.text import N_, _, join_sentences

# What people do to TOML, of which its parser says only that it is invalid.
_MISTAKE_HINTS = {
    r"^\s*```": N_("Delete the lines of backticks around the scenario."),
    r"^[^\"']*[“”„«‘’]": N_('Use straight quotes, like "this".'),
    r"[^\S \t]|[\u200b\ufeff]": N_("The line has a no-break or invisible space: retype it."),
    r'= *"[^"]*\\': N_("Write / in place of a backslash."),
    r"[=\[,] *0[0-9]{3}": N_('A label goes in quotes, like "0101".'),
    r"= *(?!true|false)[^\W\d]": N_("Text goes in quotes; true and false are in lower case."),
}

_WALL_TABLE = re.compile(r"^\[\[walls\]\].*(?:\n(?!\[\[?[a-z]).*)*+", re.MULTILINE)


def parse(text: str, path: Path) -> dict[str, Any]:
    """Return the TOML document in a text, or raise FileError."""
    _check_wall_count(text, path)
    toml_limits.check(text, path)
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise _syntax_error(str(error), text, path) from None
    if not document:
        raise FileError(_("The file is empty.")).at(path)
    return document


def _check_wall_count(text: str, path: Path) -> None:
    """Raise FileError if the text seems to hold too many walls: parsing them takes long."""
    if text.count("[") <= limits.MAX_WALLS:
        return
    walls = points = 0
    for match in _WALL_TABLE.finditer(text):
        # Three of its brackets are the header's and the list's own.
        walls, points = walls + 1, points + match[0].count("[") - 3
    try:
        limits.check_walls(walls, points)
    except FileError as error:
        raise error.at(path) from None


def _syntax_error(message: str, text: str, path: Path) -> FileError:
    cause, _at, position = message.partition(" (at ")
    if match := re.match(r"line (\d+)", position):
        number = int(match[1])
        line = text.split("\n")[number - 1]
        hint = next(
            (hint for pattern, hint in _MISTAKE_HINTS.items() if re.search(pattern, line)), ""
        )
        message = _("This is not valid TOML: {cause}.").format(cause=cause)
        return FileError(join_sentences(message, _(hint))).at(path, number)
    message = _("The file ends too soon, as if cut off: {cause}.").format(cause=cause)
    return FileError(message).at(path, text.rstrip().count("\n") + 1)
