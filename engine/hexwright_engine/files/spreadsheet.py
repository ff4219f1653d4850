"""Army lists from CSV, in the many ways that spreadsheets save it and people lay it out."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk
from hexwright_engine.game.fields import quoted
from hexwright_engine.game.notation import find_name
from hexwright_engine.game.rosters import MOST_POINTS, Pick, Roster, Rosters, Term, find_term
from hexwright_engine.game.state import State
from hexwright_engine.text import N_, _

SUFFIXES = (".csv", ".tsv", ".txt")
_SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx and .ods start, and .xls.
_COLUMNS = {
    "name": Term(N_("Name"), ("choice", "unit", "unit name")),
    "slot": Term(N_("Slot"), ("role", "type", "category")),
    "points": Term(N_("Points"), ("pts", "cost", "points cost")),
    "list": Term(N_("List"), ("size", "list size", "army list")),
    "faction": Term(N_("Faction")),
    "side": Term(N_("Side"), ("player",)),
}
_NEEDED = ("name", "slot", "points")
_TOTAL = re.compile(r"\b((sub)?totals?|sum|summe|gesamt|итого|всего)\b", re.IGNORECASE)
_UNIT = re.compile(r" ?(pts?\.?|points)$", re.IGNORECASE)
_THOUSANDS = re.compile(r"^([1-9]\d{0,2})[ ,.'’](\d{3})(?![\dEe])")


def read_rosters(
    path: Path, rules: Rosters, state: State, side: str, list_key: str
) -> dict[str, Roster]:
    """By side, with only the lists that the file has.

    `side` and `list_key` are for choices of which the file does not say where they belong.
    """
    text = _decode(disk.read_bytes(path), path)
    reader = _Reader(rules, state, side, list_key)
    for line, cells in _rows(text, _separator(text, path), path):
        try:
            reader.take(cells)
        except InvalidValue as error:
            raise FileError(error.message).at(path, line) from None
    if not reader.rosters:
        raise FileError(_("There are no choices under the header.")).at(path)
    return reader.rosters


# From bytes to cells


def _decode(data: bytes, path: Path) -> str:
    if data.startswith(_WORKBOOKS):
        raise FileError(_("This is a workbook. Save its sheet as CSV, and read that.")).at(path)
    if not data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode(_encoding(data), "replace").encode()
    return unicodedata.normalize("NFC", disk.decode_text(data, path))


def _encoding(data: bytes) -> str:
    """Of a file with no mark to say."""
    if data.count(0) > len(data) / 8:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    # Cyrillic letters stand beside each other; accented ones stand among plain letters.
    together = len(re.findall(rb"[\xc0-\xff](?=[\xc0-\xff])", data))
    among_plain = len(re.findall(rb"[\xc0-\xff][A-Za-z]|[A-Za-z][\xc0-\xff]", data))
    return "cp1251" if together > among_plain else "cp1252"


def _rows(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Those that hold anything, each with the line where it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cell.count("\n") and cell.count(separator) > 1 for cell in row):
                raise csv.Error  # The cell has swallowed the rows that follow it.
            if any(cells := [" ".join(cell.split()) for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(_("A quotation mark is opened and not closed.")).at(path, line) from None


def _separator(text: str, path: Path) -> str:
    """The one by which some line is a header."""
    nearest: tuple[list[str], int | None] = list(_NEEDED), None
    for line, written in enumerate(text.split("\n"), 1):
        for separator in _SEPARATORS:
            named = _columns(written.split(separator))
            missing = [key for key in _NEEDED if key not in named]
            if not missing:
                return separator
            if len(missing) < len(nearest[0]):
                nearest = missing, line
    message = _("A header must name the columns {needed}. Not found: {missing}.")
    needed, absent = (
        ", ".join(_(_COLUMNS[key].label) for key in keys) for keys in (_NEEDED, nearest[0])
    )
    raise FileError(message.format(needed=needed, missing=absent)).at(path, nearest[1])


def _columns(cells: list[str]) -> list[str | None]:
    """What each cell would name, were these a header. A remark in brackets does not count."""
    return [find_term(re.sub(r"\(.*\)", "", cell), _COLUMNS) for cell in cells]


def _points(text: str) -> int:
    """Points are whole, so a mark before three digits sets off thousands in any country."""
    with suppress(ValueError):
        points = float(_THOUSANDS.sub(r"\1\2", _UNIT.sub("", text)).replace(",", "."))
        if points.is_integer() and 0 <= points <= MOST_POINTS:
            return int(points)
    message = _("Points must be a whole number from 0 to {most}, not {value}.")
    raise InvalidValue(message.format(most=MOST_POINTS, value=quoted(text)))


# From cells to lists


class _Reader:
    """A side or a list, once named, holds for the rows below it, as in a merged cell."""

    def __init__(self, rules: Rosters, state: State, side: str, list_key: str) -> None:
        self._rules, self._state, self._side, self._list = rules, state, side, list_key
        self._header: list[str | None] = []
        self.rosters: dict[str, Roster] = {}

    def take(self, cells: list[str]) -> None:
        named, filled = _columns(cells), [cell for cell in cells if cell]
        heading = find_term(filled[0], self._rules.lists) if len(filled) == 1 else None
        if set(_NEEDED) <= set(named):
            self._take_header(cells, named)
        elif heading:
            self._list = heading
        elif self._header and not self._is_aside(cells):
            self._take_choice(cells)

    def _take_header(self, cells: list[str], named: list[str | None]) -> None:
        for key in _COLUMNS:
            rivals = [cell for cell, each in zip(cells, named, strict=True) if each == key]
            if len(rivals) > 1:
                message = _("The columns “{0}” and “{1}” mean the same. Rename one of them.")
                raise InvalidValue(message.format(*rivals))
        self._header = named

    def _by_column(self, cells: list[str]) -> dict[str, str]:
        given = {key: cell for key, cell in zip(self._header, cells, strict=False) if key}
        return {**dict.fromkeys(_COLUMNS, ""), **given}

    def _is_aside(self, cells: list[str]) -> bool:
        """A total, or a comment."""
        row = self._by_column(cells)
        if row["slot"]:
            return bool(_TOTAL.search(row["slot"]) or _TOTAL.fullmatch(row["name"].rstrip(":")))
        bare_sum = row["points"] and not row["name"]
        return bool(bare_sum or cells[0].startswith("#") or any(map(_TOTAL.search, cells)))

    def _take_choice(self, cells: list[str]) -> None:
        if any(cells[len(self._header) :]):
            message = _("The row has more cells than the header. Put a text with commas in quotes.")
            raise InvalidValue(message)
        row = self._by_column(cells)
        if row["side"]:
            self._side = self._side_named(row["side"])
        if row["list"]:
            self._list = self._list_named(row["list"])
        roster = self.rosters.get(self._side, Roster())
        if roster.faction and row["faction"].casefold() not in ("", roster.faction.casefold()):
            message = _("A side has one faction, and this is a second: “{other}” after “{one}”.")
            raise InvalidValue(message.format(one=roster.faction, other=row["faction"]))
        lists = {}
        if any(row[key] for key in _NEEDED):
            lists[self._list] = (*roster.lists.get(self._list, ()), self._pick(row))
        if lists or row["faction"]:
            self.rosters[self._side] = roster.updated(Roster(row["faction"], lists))

    def _pick(self, row: dict[str, str]) -> Pick:
        for key in _NEEDED:
            if not row[key]:
                message = _("The row has nothing under “{column}”.")
                raise InvalidValue(message.format(column=_(_COLUMNS[key].label)))
        return Pick(row["name"], self._rules.slot_named(row["slot"]), _points(row["points"]))

    def _list_named(self, word: str) -> str:
        if (key := find_term(re.sub(r"[.,]0+$", "", word), self._rules.lists)) is None:
            message = _("{word} is not a list. Choose one of: {names}.")
            names = ", ".join(_(term.label) for term in self._rules.lists.values())
            raise InvalidValue(message.format(word=quoted(word), names=names))
        return key

    def _side_named(self, word: str) -> str:
        state = self._state
        sides = {player.name: player.side for player in state.players}
        sides |= {name: side.id for side in state.sides for name in (side.title, side.id)}
        if (name := find_name(word, sides)) is None:
            message = _("There is no side “{word}”. Choose one of: {names}.")
            names = ", ".join(side.title for side in state.sides)
            raise InvalidValue(message.format(word=word, names=names))
        return sides[name]
