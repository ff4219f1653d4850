"""Helpers shared by the importers of other programs' maps (Tiled and Universal VTT)."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import MAX_CELLS_ACROSS
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, limits
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import N_, _, join_sentences, valid_unicode

Model = TypeVar("Model")

_MISTAKE_HINTS = {
    r"^\s*```": N_("Delete the lines of backticks around it."),
    r"^\s*(//|/\*|#)": N_("JSON has no comments: delete this one."),
    r"\b(NaN|Infinity)\b": N_("NaN and Infinity are not numbers."),
}


class ImportedMap(NamedTuple):
    """The result of importing another program's map."""

    rules: str
    board: Board
    assets: dict[str, Asset]
    left_out: list[str]
    """Sentences that tell the user what was not imported."""


def parse_json(data: bytes, path: Path, model: type[Model]) -> Model:
    """Parse JSON into a model, or raise a FileError that says where it is wrong."""
    text = disk.decode_text(data, path)
    try:
        return msgspec.json.decode(text, type=model, strict=False)
    except msgspec.ValidationError as error:
        if "got `null`" not in str(error):
            raise _validation_error(error).at(path) from None
    except RecursionError:
        raise FileError(_("Its elements are nested too deeply.")).at(path) from None
    except msgspec.DecodeError as error:
        if match := re.search(r"malformed: (.*) \(byte (\d+)\)", str(error)):
            line = text.encode().count(b"\n", 0, int(match[2])) + 1
            message = _("This is not valid JSON: {cause}.").format(cause=match[1])
            words = text.split("\n", line)[line - 1]
            hint = next(
                (hint for pattern, hint in _MISTAKE_HINTS.items() if re.search(pattern, words)), ""
            )
            raise FileError(join_sentences(message, hint and _(hint))).at(path, line) from None
        raise FileError(_("The file is cut off or damaged.")).at(path) from None
    try:  # Some exporters write null for what they have none of.
        values = json.loads(text, object_hook=lambda o: {k: o[k] for k in o if o[k] is not None})
        return convert(values, model)
    except (ValueError, RecursionError):
        raise FileError(_("The file is cut off or damaged.")).at(path) from None
    except FileError as error:
        raise error.at(path) from None


def convert(values: dict[str, Any], model: type[Model]) -> Model:
    """Convert values into a model, or raise FileError. Numbers and flags may be given as text."""
    try:
        return msgspec.convert(values, model, strict=False)
    except msgspec.ValidationError as error:
        raise _validation_error(error) from None


def _validation_error(error: msgspec.ValidationError) -> FileError:
    cause, _at, key = str(error).partition(" - at `$")
    if key := key.strip(".`"):
        return FileError(_("“{key}” is wrong: {cause}.").format(key=key, cause=cause))
    return FileError(_("This is not a whole map: {cause}.").format(cause=cause))


def check_grid(columns: int, rows: int) -> None:
    """Raise FileError if a grid of this size is over the limits."""
    limits.check_cells(columns, rows)
    if max(columns, rows) > MAX_CELLS_ACROSS:
        message = _("At {columns} × {rows} cells it is over the limit of {most} on a side.")
        raise FileError(message.format(columns=columns, rows=rows, most=MAX_CELLS_ACROSS))


def title_of(path: Path) -> str:
    """Return a map's title, from its file's name."""
    return valid_unicode(path.stem)
