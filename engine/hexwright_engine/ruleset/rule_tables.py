"""Rules that the GM edits as tables of text, as in a spreadsheet: a terrain chart, for example."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import State
from hexwright_engine.text import LocalisedNumber, _, fold_for_search

Rows = Sequence[Sequence[str]]
"""Rows of equal length. The first holds the headings."""
Position = tuple[int, int]
"""A row and a column, from 0."""

_NUMBER = re.compile(r"[+-]?[0-9]{0,6}\.?[0-9]{1,6}")
_FRACTIONS = {"½": ".5", "1/2": ".5", "¼": ".25", "1/4": ".25", "−": "-", "–": "-", ",": "."}


class CellError(InvalidValue):
    """What is wrong with one cell of a table."""

    def __init__(self, message: str, row: int, column: int) -> None:
        super().__init__(message)
        self.position = row, column


class Contents(NamedTuple):
    """A table as the GM has filled it in, with no empty row or column."""

    rows: Rows
    settings: Values
    former_names: Mapping[int, str]
    """What the first cell of a row held before it was edited, so that renaming keeps its uses."""


class RuleTable(ABC):
    """One such table."""

    title: str
    hint: str
    """How to fill it in."""
    settings: tuple[Field, ...] = ()
    """The values that are asked for above it."""

    def setting_values(self, state: State) -> Values:
        return {}

    @abstractmethod
    def rows(self, state: State) -> Rows:
        """Return the table as the game has it."""

    @abstractmethod
    def write(self, state: State, contents: Contents) -> State:
        """Return the game with this table. Raise CellError, or InvalidValue for a setting."""

    def remarks(self, state: State) -> dict[Position, Message]:
        """Return what cells of `rows` mean, where that is not plain."""
        return {}


class NamedRows(RuleTable):
    """A table with a row for each named thing. Its columns are known by their headings."""

    name_heading: str

    @abstractmethod
    def columns(self, state: State, headings: Sequence[str]) -> list[Field]:
        """Return the columns, with any more that these headings ask for. Labels are translated."""

    @abstractmethod
    def entries(self, state: State) -> dict[str, Values]:
        """Return each thing's values, by the columns' keys."""

    @abstractmethod
    def store(self, state: State, entries: dict[str, Values], renamed: Mapping[str, str]) -> State:
        """Return the game with just these things. An error's path may be a thing's name."""

    def display_name(self, name: str) -> str:
        return name

    def rows(self, state: State) -> Rows:
        columns = self.columns(state, ())
        return [
            [_(self.name_heading), *(field.label for field in columns)],
            *(
                [self.display_name(name), *(_text(state, f, values.get(f.key)) for f in columns)]
                for name, values in self.entries(state).items()
            ),
        ]

    def write(self, state: State, contents: Contents) -> State:
        headings, *body = contents.rows or [[""]]
        columns, before = self._match_columns(state, headings), self.entries(state)
        known = {fold_for_search(t): n for n in before for t in (n, self.display_name(n))}
        names = [known.get(fold_for_search(row[0]), row[0]) for row in body]
        entries: dict[str, Values] = {}
        renamed = {}
        for index, (name, row) in enumerate(zip(names, body, strict=True), 1):
            if not name:
                raise CellError(_("This row needs a name."), index, 0)
            if name.casefold() in map(str.casefold, entries):
                raise CellError(_("“{name}” has two rows.").format(name=row[0]), index, 0)
            former = known.get(fold_for_search(contents.former_names.get(index, "")))
            if former and former not in names and name not in before:
                renamed[former] = name
            values = dict(before.get(former if former in renamed else name, {}))
            for column, field in enumerate(columns, 1):
                try:
                    values[field.key] = _value(state, field, row[column])
                except HexwrightError as error:
                    message = f"{row[0]} › {field.label}: {error.message}"
                    raise CellError(message, index, column) from None
            entries[name] = values
        try:
            return self.store(state, entries, renamed)
        except InvalidValue as error:
            if error.path and error.path[0] in names:
                raise CellError(error.message, names.index(error.path[0]) + 1, 0) from None
            raise

    def _match_columns(self, state: State, headings: Sequence[str]) -> list[Field]:
        offered = self.columns(state, headings[1:])
        known = {fold_for_search(text): f for f in offered for text in (f.key, f.label)}
        columns: list[Field] = []
        for index, heading in enumerate(headings[1:], 1):
            if (field := known.get(fold_for_search(heading))) is None:
                message = _("“{heading}” is not a heading here. The first row can have: {known}.")
                labels = ", ".join(each.label for each in offered)
                raise CellError(message.format(heading=heading, known=labels), 0, index)
            if field in columns:
                raise CellError(_("“{heading}” has two columns.").format(heading=heading), 0, index)
            columns.append(field)
        return columns


def split_cells(text: str) -> list[list[str]]:
    """Return the cells of what a spreadsheet has put on the clipboard."""
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), csv.excel_tab))
    except csv.Error:
        raise InvalidValue(_("The clipboard does not hold a table.")) from None
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def split_at_spaces(lines: list[str]) -> list[list[str]]:
    """Return the cells of a table from a PDF or a post; none unless its rows are equally long."""
    rows = [line.split() for line in lines if line]
    return rows if len(set(map(len, rows))) == 1 else []


def join_cells(rows: Rows) -> str:
    """Return cells as a spreadsheet takes them from the clipboard."""
    text = io.StringIO()
    csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _text(state: State, field: Field, value: Any) -> str:
    if value in (None, ""):
        return ""
    match field.shape:
        case "bool":
            return _("yes") if value else ""
        case "int" | "number":
            return f"{LocalisedNumber(value):g}"
        case "choice":
            return _(field.choices[value])
        case "side":
            return state.side_title(value)
        case "cells":
            return ", ".join(map(state.board.grid.name, field.cells_in(value)))
    return str(value)


def _value(state: State, field: Field, text: str) -> Any:
    """Return what a cell says. An empty one has its column's default."""
    if not text:
        return field.default
    match field.shape:
        case "bool":
            words = {_("yes"): True, _("no"): False}
            spare = dict.fromkeys(("yes", "true", "x", "✓", "1"), True)
            return _one_of(text, words, spare | dict.fromkeys(("no", "false", "-", "0"), False))
        case "choice":
            titles = {_(title): key for key, title in field.choices.items()}
            return _one_of(text, titles, {key: key for key in field.choices})
        case "side":
            sides = state.sides
            return _one_of(text, {s.title: s.id for s in sides}, {s.id: s.id for s in sides})
        case "cells":
            return [list(state.board.grid.cell(label.strip())) for label in text.split(",")]
        case "int" | "number":
            return field.check(_number(text))
    return field.check(text)


def _number(text: str) -> float:
    plain = text.removeprefix("×")
    for written, meant in _FRACTIONS.items():
        # Only a whole cell is a fraction with a stroke, or "11/2" would pass for 1.5.
        plain = plain.replace(written, meant) if "/" not in written or plain == written else plain
    if not _NUMBER.fullmatch(plain):
        raise InvalidValue(_("“{word}” is not a number.").format(word=text))
    return int(number) if (number := float(plain)).is_integer() else number


def _one_of(text: str, offered: Mapping[str, Any], also: Mapping[str, Any]) -> Any:
    known = {fold_for_search(word): value for word, value in {**also, **offered}.items()}
    if (word := fold_for_search(text)) not in known:
        message = _("“{word}” is not one of: {known}.")
        raise InvalidValue(message.format(word=text, known=", ".join(offered)))
    return known[word]
