"""Reads a unit file's header: which section the file holds, and where its key columns are."""

from collections.abc import Iterable, Mapping
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from hexwright_engine.board.labels import column_letters
from hexwright_engine.errors import FileError
from hexwright_engine.files.csv.header_search import (
    SplitLine,
    find_best_header,
    split_by_commonest_separator,
)
from hexwright_engine.files.csv.units import schema
from hexwright_engine.model.unit_kinds import NAME
from hexwright_engine.ruleset.rosters import Term
from hexwright_engine.text import _

_LINES_SEARCHED = 40
_SURE_SCORE = 4
"""The score at which a line is taken for the header without looking further."""


class Header(NamedTuple):
    """The header of a file, and the section that it belongs to."""

    section: str
    separator: str
    line: int
    titles: list[str]
    key_columns: dict[str, int]
    """The index of each of `schema.key_columns` that it has."""

    def describe_cell(self, row: int, column: int | None) -> str:
        """Return a cell's row and column in words, as a spreadsheet numbers them."""
        if column is None:
            return _("Row {row}").format(row=row)
        return _("Row {row}, column {column}").format(row=row, column=self.describe_column(column))

    def describe_column(self, index: int) -> str:
        """Return a column's letters, with its title if it has one."""
        letters = column_letters(index + 1)
        title = self.titles[index] if index < len(self.titles) else ""
        return f"{letters} ({title})" if title else letters


def find_header(text: str, rules_id: str, sections: Iterable[str], path: Path) -> Header:
    """Return the line that names the most columns of any section. Lines above it are a title."""
    fields = {section: schema.terms(schema.fields_of(rules_id, section)) for section in sections}

    def rate(line: SplitLine) -> tuple[float, Header]:
        headers = (
            Header(
                section,
                line.separator,
                line.number,
                line.titles,
                _find_key_columns(rules_id, section, line.titles),
            )
            for section in fields
        )
        rated = ((_score(rules_id, header, fields[header.section]), header) for header in headers)
        return max(rated, key=itemgetter(0))

    best = find_best_header(text, split_by_commonest_separator, rate, _SURE_SCORE, _LINES_SEARCHED)
    if best is None:
        message = _(
            "No header was found. Units need the columns “at” and “side”, and a library needs "
            "“name” and some values. Write a CSV file from a map to see them all."
        )
        raise FileError(message).at(path)
    if not best.key_columns:
        raise FileError(_("The header needs a column called “name”.")).at(path, best.line)
    return best


def _find_key_columns(rules_id: str, section: str, titles: list[str]) -> dict[str, int]:
    terms, columns = schema.key_columns(rules_id, section), dict[str, int]()
    for index, title in enumerate(titles):
        if key := schema.match_title(title, terms):
            columns.setdefault(key, index)
    # Beside a cell, a name is a unit's, though a goal has a side and a cell too.
    if not _has_cell(titles):
        for index, title in enumerate(titles):
            if section != schema.UNITS and schema.match_title(title, schema.terms([NAME])):
                columns.setdefault(next(iter(terms)), index)
    return columns


def _has_cell(titles: list[str]) -> bool:
    return any(schema.match_title(title, schema.UNIT_COLUMNS) == "at" for title in titles)


def _score(rules_id: str, header: Header, fields: Mapping[str, Term]) -> float:
    """Return how well a header fits its section, or 0 if it cannot be that section's."""
    first = next(iter(schema.key_columns(rules_id, header.section)))
    needed = {"id", "side", "at"} if header.section == schema.UNITS else {first}
    is_table = header.section not in (schema.UNITS, schema.TYPES)
    if needed.isdisjoint(header.key_columns) and (not is_table or _has_cell(header.titles)):
        return 0
    others = (
        title for at, title in enumerate(header.titles) if at not in header.key_columns.values()
    )
    count = len(header.key_columns) + sum(
        schema.match_title(title, fields) is not None for title in others
    )
    if not header.key_columns:
        return count - 0.5 if count > 2 else 0  # Stores with no names must not pass for types.
    # Stores have a type too, so a table wins a tie with the unit types.
    return 0 if count < 2 else count + is_table / 2
