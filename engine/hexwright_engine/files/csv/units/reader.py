"""Reads a CSV file of units, types or table entries into a map: all of it, or none.

A row changes the unit, type or entry of its name, or else adds one. Values for which the file has
no column stay as they are, and an empty cell resets a value to the type's.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk, images
from hexwright_engine.files.csv import csv_file
from hexwright_engine.files.csv.csv_file import Row
from hexwright_engine.files.csv.units import cell_values, schema
from hexwright_engine.files.csv.units.header import Header, find_header
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.state import UNPLACED, State, Unit, UnitType
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.ruleset.rosters import Term
from hexwright_engine.text import _, join_sentences, suggest_nearest, valid_unicode


class ImportedCsv(NamedTuple):
    """The edit that imports a file, with counts and messages for the user."""

    edit: Edit
    section: str
    added: int
    changed: int
    left_out: list[str]
    pictures: tuple[Asset, ...] = ()
    """The picture files that it names, which the game must be given with the edit."""


def read_csv(
    path: Path,
    state: State,
    library: State,
    pictures: Collection[str] = (),
    *,
    any_kind: bool = False,
    encoding: str | None = None,
) -> ImportedCsv:
    """Return the edit that imports a file. Raise a FileError that names any wrong cell.

    Types and stores that the map lacks come from `library`. `pictures` are the map's assets. With
    `any_kind`, a row's kind is guessed among those of all rules, as suits a library.
    """
    text = csv_file.read_text(path, encoding)
    header = find_header(
        text, state.rules, {**schema.section_titles(state), **schema.section_titles(library)}, path
    )
    kinds = registry.kinds().values() if any_kind else registry.rules_of(state).kinds
    reader = _Reader(header, state, library, pictures, path, kinds)
    for row in csv_file.read_rows(text, header.separator, path):
        if row.line > header.line:
            reader.read_row(row)
    return reader.finish()


class _Reader:
    """A reader that applies a file's rows to a state, one at a time."""

    def __init__(
        self,
        header: Header,
        state: State,
        library: State,
        pictures: Collection[str],
        path: Path,
        kinds: Collection[UnitKind],
    ) -> None:
        self._likely_kinds = kinds
        self._header, self._path, self._pictures = header, path, pictures
        self._before = self._state = state
        # Names are looked up here, and only what is used is then taken from the library.
        self._with_library = selection_edits.import_types(
            state, selection_edits.Clip(types=library.types, tables=library.tables)
        )
        self._row = Row(header.line, header.line, header.titles)
        self._rows: dict[str, Row] = {}
        """The row that each name was read from."""
        self._names = {name.casefold(): name for name in self._entries(state)}
        self._columns: dict[str, dict[int, Field]] = {}
        self._picture_files: dict[str, Asset] = {}
        self._nameless: list[Row] = []
        self._left_out: list[str] = []
        self._unread: dict[int, list[int]] = {}
        """The rows whose cell was not used, by column."""
        self._check_no_duplicate_columns(schema.key_columns(self._state.rules, header.section))

    def _entries(self, state: State) -> dict[str, Any]:
        own: dict[str, Any] = {**state.tables, schema.UNITS: state.units, schema.TYPES: state.types}
        return dict(own.get(self._header.section, {}))

    # Cells and errors

    def _error_at(self, cause: str, column: int | None, rule: str | None = None) -> FileError:
        position = self._header.describe_cell(self._row.number, column)
        return FileError(f"{position}: {cause}", rule=rule).at(self._path)

    @contextmanager
    def _errors_in_column(self, column: int | None) -> Iterator[None]:
        try:
            yield
        except InvalidValue as error:
            raise self._error_at(error.message, column, error.rule) from None

    def _text(self, column: int | None) -> str:
        cells = self._row.cells
        return cells[column] if column is not None and column < len(cells) else ""

    def _parse_key(self, key: str, parse: Callable[[str], Any], otherwise: Any = "") -> Any:
        """Parse the row's cell in a key column. Return `otherwise` if there is no such column."""
        column = self._header.key_columns.get(key)
        with self._errors_in_column(column):
            return otherwise if column is None else parse(self._text(column))

    def _check_no_duplicate_columns(self, terms: Mapping[str, Term]) -> None:
        seen: dict[str, str] = {}
        for title in self._header.titles:
            if (key := schema.match_title(title, terms)) in seen:
                message = _("The columns “{0}” and “{1}” mean the same. Rename one of them.")
                raise FileError(message.format(seen[key], title)).at(self._path, self._header.line)
            if key:
                seen[key] = title

    # Rows

    def read_row(self, row: Row) -> None:
        self._row, header = row, self._header
        filled = [cell for cell in row.cells if cell]
        if [cell.casefold() for cell in filled] == [t.casefold() for t in header.titles if t]:
            return  # The header again, as on each printed page.
        if any(row.cells[len(header.titles) :]):
            message = _("The row has more cells than the header. Put a text with commas in quotes.")
            raise self._error_at(message, None)
        key = next(iter(schema.key_columns(self._state.rules, header.section)))
        name = self._parse_key(key, str)
        if self._is_heading_or_total(filled, name):
            message = _("Row {row}, which looks like a remark: “{text}”.")
            self._left_out.append(message.format(row=row.number, text=filled[0][:40]))
        elif header.section == schema.UNITS and not name:
            self._nameless.append(row)  # Their ids must not take one that a later row gives.
        else:
            name = self._parse_key(key, self._claim_name)
            read_row = {schema.UNITS: self._read_unit, schema.TYPES: self._read_type}
            read_row.get(header.section, self._read_entry)(name)

    def _is_heading_or_total(self, filled: list[str], name: str) -> bool:
        """Return whether the row is a heading, a comment or a total."""
        if name.casefold() in self._names:
            return False
        key_cells = [self._text(column) for column in self._header.key_columns.values()]
        if not any(key_cells) and not any(map(str.isdigit, "".join(filled))):
            return True  # A second line of the header, with the units of measure.
        if csv_file.TOTAL.fullmatch(filled[0].rstrip(":")) and set(key_cells) <= {"", filled[0]}:
            return True
        # An entry of a table may be no more than its name.
        is_table = self._header.section not in (schema.UNITS, schema.TYPES)
        return len(filled) == 1 and not (is_table and name and not name.startswith("#"))

    def _claim_name(self, word: str) -> str:
        """Return a row's name as the map spells it. Raise InvalidValue if an earlier row has it."""
        validation.check_name(word, ())
        name = self._names.setdefault(word.casefold(), word)
        if name in self._rows:
            message = _("“{name}” is already in row {row}.")
            raise InvalidValue(message.format(name=name, row=self._rows[name].number))
        self._rows[name] = self._row
        return name

    def _fields(self, owner: str, fields: Sequence[Field]) -> dict[int, Field]:
        """Return the field in each column, for a kind or a table."""
        if owner not in self._columns:
            terms, by_key = schema.terms(fields), {field.key: field for field in fields}
            self._check_no_duplicate_columns(terms)
            self._columns[owner] = {
                column: by_key[key]
                for column, title in enumerate(self._header.titles)
                if column not in self._header.key_columns.values()
                and (key := schema.match_title(title, terms))
            }
        return self._columns[owner]

    def _values(self, owner: str, fields: Sequence[Field], old: Values) -> dict[str, Any]:
        """Return the old values as the row changes them."""
        columns, own = self._fields(owner, fields), dict(old)
        for column in range(len(self._header.titles)):
            text, field = self._text(column), columns.get(column)
            if field and not text:
                own.pop(field.key, None)
            elif field and (
                field.shape != "picture" or text in (*self._pictures, cell_values.EMPTY_VALUE)
            ):
                with self._errors_in_column(column):
                    own[field.key] = cell_values.read(field, text, self._with_library)
            elif field and (picture := self._picture_file(text, column)):
                own[field.key] = picture.key()
            elif text and column not in self._header.key_columns.values():
                self._unread.setdefault(column, []).append(self._row.number)
        self._copy_from_library(fields, own)
        return own

    def _picture_file(self, name: str, column: int) -> Asset | None:
        """Return the picture in a file beside the sheet, or None if the text names no such file."""
        if name not in self._picture_files and Path(name).suffix.lower() in images.SUFFIXES:
            try:
                asset, _image = images.read(disk.referenced_path(self._path.parent, name))
            except FileError as error:
                cause = _("The image “{name}”: {cause}").format(name=name, cause=error.message)
                raise self._error_at(cause, column) from None
            self._picture_files[name] = asset
        return self._picture_files.get(name)

    def _copy_from_library(self, fields: Sequence[Field], own: Values) -> None:
        """Copy from the library the stores that these values name."""
        for field in (field for field in fields if field.table and own.get(field.key)):
            available = self._with_library.tables.get(field.table, {})
            if used := {name: available[name] for name in own[field.key] if name in available}:
                self._state = selection_edits.import_types(
                    self._state, selection_edits.Clip(tables={field.table: used})
                )

    def _kind(self, known: str | None) -> UnitKind:
        """Return the kind that the row names, or else the known one, or else the best fit."""
        kinds = registry.kinds()

        def named(word: str) -> str | None:
            key = schema.match_title(word, {key: Term(kind.name) for key, kind in kinds.items()})
            if word and key is None:
                raise validation.unknown_name_error(_("There is no kind “{word}”."), word, kinds)
            return key

        def fit(kind: UnitKind) -> int:
            return sum(bool(self._text(column)) for column in self._fields(kind.id, kind.fields))

        key = self._parse_key("kind", named) or known
        return kinds[key] if key else max(self._likely_kinds, key=fit)

    def _read_entry(self, name: str) -> None:
        table = registry.tables(self._state.rules)[self._header.section]
        entries = self._state.tables.get(table.key, {})
        own = self._values(table.key, table.fields, entries.get(name, {}))
        if own or name in entries or name not in table.standard:
            tables = {**self._state.tables, table.key: {**entries, name: own}}
            self._state = replace(self._state, tables=tables)

    def _read_type(self, name: str) -> None:
        old = self._state.types.get(name)
        kind = self._kind(old.kind if old else None)
        own = self._values(kind.id, kind.fields, old.values if old and old.kind == kind.id else {})
        self._state = replace(
            self._state, types={**self._state.types, name: UnitType(kind.id, own)}
        )

    def _parse_type(self, word: str) -> str:
        types = self._with_library.types
        if not word:
            return ""
        if (name := find_name(word, types)) is None:
            raise validation.unknown_name_error(_("There is no type “{word}”."), word, types)
        self._state = selection_edits.import_types(
            self._state, selection_edits.Clip(types={name: types[name]})
        )
        self._copy_from_library(registry.kinds()[types[name].kind].fields, types[name].values)
        return name

    def _parse_player(self, word: str) -> str:
        names = [player.name for player in self._state.players]
        if word and find_name(word, names) is None:
            raise validation.unknown_name_error(_("There is no player “{word}”."), word, names)
        return find_name(word, names) or ""

    def _read_unit(self, name: str) -> None:
        """Change the unit with this id, or add it. With an empty one, it is given a new id."""
        old = self._state.units.get(name)
        type_name = self._parse_key("type", self._parse_type, old.type if old else "")
        unit_type = self._with_library.types[type_name] if type_name else None
        known = unit_type or old
        kind = self._kind(known.kind if known else None)
        at = self._parse_key("at", self._parse_cell, None)
        own = self._values(kind.id, kind.fields, old.values if old and old.kind == kind.id else {})
        if old:
            tray = self._parse_key("tray", str, old.tray if at in (None, old.at) else "")
            at = at or old.at
        else:
            of_type = unit_type.values if unit_type else {}
            tray = self._parse_key("tray", str) or kind.starting_tray({**of_type, **own})
            if at is None:
                at, tray = self._unplaced_cell(tray), tray or UNPLACED
        player = self._parse_key("player", self._parse_player, None)
        side = self._side(player, old)
        unit = Unit(name, kind.id, at, side, type_name, own, tray, old.stack_order if old else 0)
        self._store_unit(unit if name else replace(unit, id=self._new_id(kind, unit)), old, player)

    def _parse_cell(self, text: str) -> Cell | None:
        return cell_values.parse_cell(text, self._state) if text else None

    def _unplaced_cell(self, tray: str) -> Cell:
        """Return a cell for a new unit with none. Raise FileError unless it can wait in a tray."""
        if not (tray or registry.rules_of(self._state).has_stacks):
            message = _("A new unit needs a cell, in a column called “at”.")
            raise self._error_at(message, self._header.key_columns.get("at"))
        grid = self._state.board.grid
        return grid.nearest(grid.corner)

    def _side(self, player: str | None, old: Unit | None) -> str:
        """Return the side that the row names, or else its player's. With no column, it stays."""
        side = self._parse_key("side", lambda text: cell_values.parse_side(text, self._state), None)
        of_player = next((each.side for each in self._state.players if each.name == player), "")
        return side or of_player or (old.side if old and side is None else "")

    def _new_id(self, kind: UnitKind, unit: Unit) -> str:
        prefix = kind.id_prefix(self._state, unit)
        ids = (f"{prefix}{number}" for number in count(len(self._state.units) + 1))
        return self._claim_name(next(each for each in ids if each.casefold() not in self._names))

    def _store_unit(self, unit: Unit, old: Unit | None, player: str | None) -> None:
        state = self._state.with_units(unit)
        now = owner.name if (owner := state.player_of(unit)) else ""
        if player is None:
            player = now if old and old.side == unit.side else ""
        if player != now:
            state = selection_edits.hand_over(state, [unit.id], unit.side, player).state
            state = state.with_units(unit)  # Handing over may change values that the row gives.
        if old and old.at != unit.at:
            state = replace(state, trails={u: t for u, t in state.trails.items() if u != unit.id})
        self._state = state

    # The result

    def finish(self) -> ImportedCsv:
        """Read the rows that have no id, check the whole state, and return the result."""
        for row in self._nameless:
            self._row = row
            self._read_unit("")
        if not self._rows:
            raise FileError(_("There are no rows under the header.")).at(self._path)
        try:
            validation.check_state(self._state)
        except InvalidValue as error:
            raise self._locate_error(error) from None
        old, new = self._entries(self._before), self._entries(self._state)
        changed = sum(old[name] != new[name] for name in old)
        import_edit = make_edit(self._state, "import", name=valid_unicode(self._path.name))
        left_out = [*map(self._describe_unread_column, sorted(self._unread)), *self._left_out]
        return ImportedCsv(
            import_edit,
            self._header.section,
            len(new) - len(old),
            changed,
            left_out,
            tuple(self._picture_files.values()),
        )

    def _locate_error(self, error: InvalidValue) -> FileError:
        """Return an error in the finished state, located at the row and column that caused it."""
        section, name, key = (*map(str, error.path), "", "", "")[:3]
        if section == "players":
            units = self._state.units
            strays = (u for p in self._state.players for u in p.units if units[u].side != p.side)
            section, name, key = schema.UNITS, next(strays, ""), "player"
        if section != self._header.section or name not in self._rows:
            return FileError(error.message, rule=error.rule).at(self._path)
        self._row = self._rows[name]
        columns = {f.key: at for fields in self._columns.values() for at, f in fields.items()}
        return self._error_at(
            error.message, {**columns, **self._header.key_columns}.get(key), error.rule
        )

    def _describe_unread_column(self, column: int) -> str:
        name, rows = self._header.describe_column(column), self._unread[column]
        fields = schema.terms(schema.fields_of(self._state.rules, self._header.section))
        if schema.match_title(title := self._header.titles[column], fields) is None:
            message = _("Column {column}, which names no value.").format(column=name)
            return join_sentences(message, suggest_nearest(title.casefold(), fields))
        numbers = ", ".join(map(str, rows[:10])) + ("…" if len(rows) > 10 else "")
        message = _("Column {column}, which cannot be used in these rows: {rows}.")
        return message.format(column=name, rows=numbers)
