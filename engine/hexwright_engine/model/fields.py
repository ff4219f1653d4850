"""Named values, described as data. One description checks files and builds the inspector."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal
from unicodedata import normalize

from msgspec import Struct

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import _, join_sentences, suggest_nearest

Values = Mapping[str, Any]
"""Named values. They hold only what JSON can, so that they are the same after saving."""

Shape = Literal[
    "int",
    "number",
    "bool",
    "text",
    "prose",  # text of several lines
    "colour",
    "choice",
    "facing",
    "span",  # [least, most]
    "range",  # most, or [least, most]
    "words",  # a list of texts; of `choices`, if there are any
    "counts",  # how many of each entry of `table`
    "amounts",  # a number for each of any names
    "texts",  # a text for each of any names
    "rows",  # rows of texts
    "group",  # a table of `fields`
    "picture",
    "cell",  # [column, row]; a scenario has its label
    "cells",  # a list of cells, in order
    "numbers",  # as many as the default has
    "matrix",  # rows of numbers, shaped like the default
    "side",
    "units",  # a list of units' ids
]
CELL_SHAPES = ("cell", "cells")


class Field(Struct, frozen=True):
    """The description of one named value: its shape, its limits, its default and its rule."""

    key: str
    label: str
    shape: Shape = "int"
    default: Any = None
    low: float = 0
    high: float = 999
    choices: Mapping[str, str] = {}
    fields: "tuple[Field, ...]" = ()
    table: str = ""
    rule: str = ""
    heading: str = ""
    """The heading of a new part of a form, which starts with this field."""
    empty: str = ""
    """What a form shows in place of no text, or of the lowest number, such as "All"."""
    repeats: bool = False
    """Whether a list of words with `choices` may have one more than once."""
    columns: tuple[str, ...] = ()
    """The column headings of a table of numbers. In one, "{number}" is its position, from 1."""
    rows: tuple[str, ...] = ()
    """Its row headings, likewise."""
    needs: tuple[str, ...] = ()
    """The key of a value that must be set for this one to apply, then what it may be if not any."""
    since: int = 1
    """The scenario format that introduced it. A scenario in an earlier one cannot have it."""

    def applies(self, values: Values) -> bool:
        """Return whether it has any effect beside these other values."""
        if not self.needs:
            return True
        key, *wanted = self.needs
        return values.get(key) in wanted if wanted else bool(values.get(key))

    def headings(self) -> tuple[list[str], list[str]]:
        """Return the headings of its rows and of its columns, in the user's language."""
        rows, columns = (
            [_(text).format(number=number) for number, text in enumerate(texts, 1)]
            for texts in (self.rows, self.columns)
        )
        return rows, columns

    def number_name(self, row: int, column: int) -> str:
        """Return the name of one number in its table."""
        rows, columns = self.headings()
        return " › ".join([_(self.label), *rows[row : row + 1], *columns[column : column + 1]])

    def cells_in(self, value: Any) -> list[Cell]:
        """Return the cells that a value of this field names."""
        if not value or self.shape not in CELL_SHAPES:
            return []
        return [(column, row) for column, row in ([value] if self.shape == "cell" else value)]

    def with_cells_mapped(self, value: Any, convert: Callable[[Cell], Any]) -> Any:
        """Return a value of this field with each cell that it names converted."""
        if not (converted := [convert(cell) for cell in self.cells_in(value)]):
            return value
        return converted[0] if self.shape == "cell" else converted

    def check(self, value: Any) -> Any:
        """Return the value in its normal form, or raise InvalidValue with a path that starts at the
        key.
        """
        try:
            return self._check(value)
        except InvalidValue as error:
            error.path = (self.key, *error.path)
            raise

    def _check(self, value: Any) -> Any:
        match self.shape:
            case "int" | "facing":
                return self._whole_number(value)
            case "number":
                if not is_number(value) or not self.low <= value <= self.high:
                    wanted = _("a number from {low:g} to {high:g}")
                    raise self.refusal(value, wanted.format(low=self.low, high=self.high))
                return value
            case "bool":
                return self._of_type(value, bool, _("true or false"))
            case "text" | "prose" | "picture" | "side":
                return self._of_type(value, str, _("text in quotes"))
            case "colour":
                return self._colour(value)
            case "choice":
                return self._choice(value)
            case "range" if not isinstance(value, list):
                return self._whole_number(value)
            case "span" | "range":
                if not isinstance(value, list) or len(value) != 2:
                    raise self.refusal(value, _("two numbers, like [2, 8]"))
                low, high = map(self._whole_number, value)
                if low > high:
                    raise self.refusal(value, _("two numbers, the smaller first"))
                return [low, high]
            case "numbers":
                return self._row(value, len(self.default))
            case "matrix":
                if not isinstance(value, list) or len(value) != len(self.default):
                    raise self.refusal(
                        value, _("a list of {count} lists").format(count=len(self.default))
                    )
                return [self._row(row, len(self.default[0])) for row in value]
            case "cell":
                if not isinstance(value, list) or len(value) != 2:
                    raise self.refusal(value, _("a cell"))
                index = Field(self.key, "", low=-(10**6), high=10**6)
                return [index._whole_number(each) for each in value]
            case "cells":
                cells = self._of_type(value, list, _("a list of cells"))
                return [Field(self.key, "", "cell")._check(cell) for cell in cells]
            case "words" | "units":
                words = self._of_type(value, list, _('a list, like ["one", "two"]'))
                if self.choices:
                    return [self._choice(word) for word in words]
                return [self._of_type(word, str, _("a list of texts in quotes")) for word in words]
            case "counts":
                counts = self._of_type(value, dict, _("a table, like { name = 2 }"))
                return {name: self._whole_number(count) for name, count in counts.items()}
            case "amounts" | "texts":
                table = self._of_type(value, dict, _("a table, like { name = 2 }"))
                shape: Shape = "number" if self.shape == "amounts" else "text"
                return {
                    name: Field(name, "", shape, low=self.low, high=self.high).check(each)
                    for name, each in table.items()
                }
            case "rows":
                rows = self._of_type(value, list, _("a list of lists"))
                return [Field(self.key, "", "words")._check(row) for row in rows]
            case "group":
                table = self._of_type(value, dict, _("a table, like { name = 2 }"))
                return check_values(table, self.fields)

    def refusal(self, value: Any, wanted: str) -> InvalidValue:
        """Return the error that says what the value should have been."""
        message = _("“{key}” must be {wanted}, not {value}.")
        message = message.format(key=self.key, wanted=wanted, value=quote_value(value))
        bare = self.shape in ("int", "facing", "number", "range", "bool")
        if bare and isinstance(value, str) and re.fullmatch(r"-?[0-9.]{1,20}|true|false", value):
            message = join_sentences(message, _("Write it without quotes."))
        return InvalidValue(message)

    def _of_type(self, value: Any, expected: type, wanted: str) -> Any:
        if not isinstance(value, expected):
            raise self.refusal(value, wanted)
        return value

    def _whole_number(self, value: Any) -> int:
        if not is_number(value) or value != int(value) or not self.low <= value <= self.high:
            wanted = _("a whole number from {low} to {high}")
            raise self.refusal(value, wanted.format(low=int(self.low), high=int(self.high)))
        return int(value)

    def _row(self, value: Any, count: int) -> list[int]:
        if not isinstance(value, list) or len(value) != count:
            raise self.refusal(value, _("a list of {count} numbers").format(count=count))
        return [self._whole_number(each) for each in value]

    def _colour(self, value: Any) -> str:
        if value == "":
            return ""
        if not isinstance(value, str) or not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value):
            raise self.refusal(value, _("a colour like {example}").format(example='"#d9480f"'))
        digits = value[1:].lower()
        return "#" + ("".join(2 * digit for digit in digits) if len(digits) == 3 else digits)

    def _choice(self, value: Any) -> str:
        by_fold = {normalize("NFKC", choice).casefold(): choice for choice in self.choices}
        # As an East Asian keyboard types it, too.
        word = normalize("NFKC", value).strip().casefold() if isinstance(value, str) else None
        if word is None or word not in by_fold:
            wanted = _("one of {choices}").format(choices=", ".join(filter(None, self.choices)))
            raise self.refusal(value, wanted)
        return by_fold[word]


def is_number(value: Any) -> bool:
    """Return whether it is a finite number, and not a bool."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and not isinstance(value, bool)


def quote_value(value: Any) -> str:
    """Return a value as a message shows it: cut short, and in quotes if it is a text."""
    if isinstance(value, bool):
        return str(value).lower()
    text = str(value)
    text = text if len(text) <= 40 else text[:39] + "…"
    return f"“{text}”" if isinstance(value, str) else text


def check_keys(table: Iterable[str], known: Iterable[str]) -> None:
    """Raise InvalidValue for the first key that is not known, naming the nearest that is."""
    known = set(known)
    for key in table:
        if key not in known:
            message = _("“{key}” is not a known key here.").format(key=key)
            raise InvalidValue(join_sentences(message, suggest_nearest(key, sorted(known))), key)


def check_values(
    table: Values, fields: Iterable[Field], also: Iterable[str] = ()
) -> dict[str, Any]:
    """Return the checked values that `fields` describe. Keys in `also` are left to the caller."""
    by_key = {field.key: field for field in fields}
    check_keys(table, [*by_key, *also])
    return {key: by_key[key].check(value) for key, value in table.items() if key in by_key}


def with_cell_labels(values: Values, fields: Iterable[Field], grid: Grid) -> dict[str, Any]:
    """Return the values with each cell as its label."""
    named = (field for field in fields if field.shape in CELL_SHAPES and field.key in values)
    return {**values, **{f.key: f.with_cells_mapped(values[f.key], grid.name) for f in named}}


def defaults(fields: Iterable[Field]) -> dict[str, Any]:
    """Return the default of each field that has one."""
    return {field.key: field.default for field in fields if field.default is not None}
