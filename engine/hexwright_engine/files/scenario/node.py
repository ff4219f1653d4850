"""Reads and validates a scenario's values, keeping each one's key path for error messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.versions import SCENARIO_FORMAT
from hexwright_engine.model.fields import Field, check_values, is_number, quote_value
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.ruleset.validation import unknown_name_error
from hexwright_engine.text import _

_MAX_COORDINATE = 10_000_000


class Node(NamedTuple):
    """A value in a parsed scenario, with the keys that lead to it."""

    value: Any
    """The value, or None if the key is absent."""
    path: tuple[str | int, ...] = ()
    version: int = SCENARIO_FORMAT
    """The format that the scenario says it is in."""

    @property
    def is_present(self) -> bool:
        return self.value is not None

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Put this node's path before that of any InvalidValue raised within the block."""
        try:
            yield
        except InvalidValue as error:
            error.path = (*self.path, *error.path)
            raise

    def error(self, message: str) -> InvalidValue:
        """Return an error located at this node."""
        return InvalidValue(message, *self.path)

    def _must_be(self, wanted: str) -> InvalidValue:
        key = next(part for part in reversed(self.path) if isinstance(part, str))
        message = _("“{key}” must be {wanted}, not {value}.")
        return self.error(message.format(key=key, wanted=wanted, value=quote_value(self.value)))

    def table(self) -> dict[str, Any]:
        """Return the value as a table, which is empty if the key is absent."""
        if self.is_present and not isinstance(self.value, dict):
            raise self._must_be(_("a table"))
        return self.value or {}

    def get(self, key: str) -> "Node":
        """Return the child with this key, present or not."""
        return Node(self.table().get(key), (*self.path, key), self.version)

    def require(self, key: str) -> "Node":
        """Return the child with this key. Raise InvalidValue if it is absent."""
        if not (node := self.get(key)).is_present:
            table = ".".join(part for part in self.path if isinstance(part, str))
            message = _("“{key}” is missing from [{table}].") if table else _("“{key}” is missing.")
            raise self.error(message.format(key=key, table=table))
        return node

    def entries(self) -> list[tuple[str, "Node"]]:
        """Return a table's keys with their nodes."""
        return [(key, self.get(key)) for key in self.table()]

    def items(self) -> list["Node"]:
        """Return the nodes of a list."""
        if self.is_present and not isinstance(self.value, list):
            raise self._must_be(_("a list"))
        items = enumerate(self.value or ())
        return [Node(item, (*self.path, index), self.version) for index, item in items]

    def values(self, fields: Iterable[Field], also: Iterable[str] = ()) -> dict[str, Any]:
        """Return a table's values, checked against fields. `also` names other allowed keys."""
        table, fields = self.table(), tuple(fields)
        self.check_formats(fields)
        with self.locating_errors():
            return check_values(table, fields, also)

    def check_format(self, since: int, word: str = "") -> None:
        """Raise InvalidValue if this key is given in a format before the one that introduced it.

        If it is the key's value that is new, give that as `word`.
        """
        if self.is_present and self.version < since:
            message = _(
                "“{key}” is new in format {since}, and this scenario is in format {version}. "
                "Raise “format” at its top to {since}."
            )
            key = word or self.path[-1]
            raise self.error(message.format(key=key, since=since, version=self.version))

    def check_formats(self, fields: Iterable[Field]) -> None:
        """Do `check_format` for each of a table's fields, and for the fields of its groups."""
        for field in fields:
            if field.since > self.version:
                self.get(field.key).check_format(field.since)
            elif field.fields and isinstance(self.table().get(field.key), dict):
                self.get(field.key).check_formats(field.fields)

    def choice(self, choices: Iterable[str]) -> str:
        """Return the value, which must be one of the choices."""
        field = Field(str(self.path[-1]), "", "choice", choices=dict.fromkeys(choices, ""))
        with Node(None, self.path[:-1]).locating_errors():
            return str(field.check(self.value))

    def cell(self, grid: Grid, *, even_off_map: bool = False) -> Cell:
        """Return the cell whose label the value is."""
        if not isinstance(self.value, str):
            example = f'"{grid.example_label}"'
            raise self._must_be(_("a cell in quotes, like {example}").format(example=example))
        with self.locating_errors():
            return grid.cell(self.value, even_off_map=even_off_map)

    def cells(self, grid: Grid) -> list[Cell]:
        return [item.cell(grid) for item in self.items()]

    def side(self, side_ids: Sequence[str]) -> str:
        """Return the id of the side that the value names, or "" if it is absent or empty."""
        if not self.value:
            return ""
        if (side := find_name(self.value, side_ids)) is None:
            message = _("There is no side “{word}”.")
            raise unknown_name_error(message, self.value, side_ids, *self.path)
        return side

    def point(self) -> Point:
        """Return the value as a pair of numbers."""
        pair = self.value if isinstance(self.value, list) else []
        if len(pair) != 2 or not all(map(is_number, pair)):
            raise self._must_be(_("two numbers, like [2, 8]"))
        if max(map(abs, pair)) >= _MAX_COORDINATE:
            wanted = _("two numbers between {low} and {high}")
            raise self._must_be(wanted.format(low=-_MAX_COORDINATE, high=_MAX_COORDINATE))
        return float(pair[0]), float(pair[1])

    def points(self, least: int) -> tuple[Point, ...]:
        """Return the value as a list of at least `least` points."""
        points = tuple(item.point() for item in self.items())
        if len(points) < least:
            raise self._must_be(_("a list of {count} or more points").format(count=least))
        return points
