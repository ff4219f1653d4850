"""A state as plain records, and the change from one state to another.

This is the stored schema. It is spelled out here, apart from the classes, so that changing a class
cannot silently change what users have saved: an attribute that is renamed needs a codec of its own
here. Changing a stored key makes a new format version (see `files/versions.py`).
"""

from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.board import Edge, HexsideType, Image, Note, Overlay, Terrain, Wall
from hexwright_engine.board.georeference import Georeference
from hexwright_engine.board.grid import MAX_CELLS_ACROSS, Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.state import Player, Side, State, Trail, Unit, UnitType

Records = dict[str, dict[str, Any]]
"""A state's records: by section, then by key."""

Change = dict[str, dict[str, list[Any]]]
"""A step's records before and after: by section, then by key. None is no record."""


class Codec(NamedTuple):
    """The pair of functions that store a value and load it again."""

    store: Callable[[Any], Any]
    load: Callable[[Any], Any]


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _struct(build: Callable[..., Any], names: str, **optional: Any) -> Codec:
    """Return the codec of a struct whose stored keys, `names`, are also its attributes.

    The `optional` keys are stored only if they differ from the values given here. Lists are loaded
    as tuples, except inside tables.
    """
    keys = [*names.split(), *optional]

    def store(struct: Any) -> Any:
        values = {key: getattr(struct, key) for key in keys}
        return as_json_value(
            {k: value for k, value in values.items() if k not in optional or value != optional[k]}
        )

    return Codec(
        store,
        lambda record: build(**{key: _tuples(record[key]) for key in keys if key in record}),
    )


def _list(item: Codec) -> Codec:
    return Codec(
        lambda items: [item.store(each) for each in items],
        lambda records: tuple(map(item.load, records)),
    )


def _ordered(item: Codec) -> Codec:
    """Return the codec of a table whose order is the GM's, and so is stored as a list."""
    return Codec(
        lambda items: [[name, item.store(each)] for name, each in items.items()],
        lambda records: {name: item.load(record) for name, record in records},
    )


def _cell_key(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _cell(key: str) -> Cell:
    column, row = key.split(",")
    return int(column), int(row)


def _edge(key: str) -> Edge:
    one, other = key.split()
    return _cell(one), _cell(other)


def _runs(cells: frozenset[Cell]) -> list[list[int]]:
    """Return the column, first row and last row of each unbroken run of cells."""
    runs: list[list[int]] = []
    for column, row in sorted(cells):
        if runs and runs[-1][0] == column and runs[-1][2] == row - 1:
            runs[-1][2] = row
        else:
            runs.append([column, row, row])
    return runs


def _cells(runs: list[list[int]]) -> frozenset[Cell]:
    if sum(abs(last - first) + 1 for _c, first, last in runs) > MAX_CELLS_ACROSS**2:
        raise ValueError  # A few bytes of a damaged file must not fill the memory.
    return frozenset((c, row) for c, first, last in runs for row in range(first, last + 1))


def _image(
    earth: dict[str, Any] | None = None, overlay: dict[str, Any] | None = None, **rest: Any
) -> Image:
    return Image(
        **rest,
        earth=Georeference(earth["width"], _tuples(earth["lattice"])) if earth else None,
        overlay=Overlay(**overlay) if overlay else None,
    )


_SAME = Codec(lambda value: value, lambda value: value)
_NUMBER = Codec(str, int)
_CELL = Codec(_cell_key, _cell)
_EDGE = Codec(lambda edge: " ".join(map(_cell_key, edge)), _edge)
_TERRAIN = _struct(
    Terrain,
    "colour cost passable blocks_sight height",
    class_cost={},
    stops=False,
    shift=0,
    defence_factor=1,
)
_HEXSIDE_TYPE = _struct(
    HexsideType, "colour cost passable takes_all blocks_zones shift attack_factor one_way"
)
_GRID = _struct(
    Grid,
    "kind columns rows stagger origin step rotation skew label_style cell_labels colour opacity "
    "scale unit corner label_order label_start columns_run rows_run label_digits",
    label_widths=(0, 0),
    label_separator="",
    label_letters="AB",
    label_pattern="plain",
    label_signed=False,
)

# Sections of many records, with how their keys and their values are stored.
_SECTIONS = {
    "terrain": (_CELL, _SAME),
    "marks": (_CELL, _SAME),
    "roads": (_EDGE, _SAME),
    "hexsides": (_EDGE, Codec(list, tuple)),
    "heights": (_CELL, Codec(int, int)),
    "walls": (_NUMBER, _struct(Wall, "points door open height", window=False)),
    "notes": (_NUMBER, _struct(Note, "points text colour size gm_only")),
    "options": (_SAME, _SAME),
    "types": (_SAME, _struct(UnitType, "kind values")),
    "tables": (_SAME, _SAME),
    "units": (_SAME, _struct(Unit, "id kind at side type values", tray="", stack_order=0)),
    "owners": (_CELL, _SAME),
    "dice_thrown": (_SAME, _SAME),
    "contacts": (_SAME, Codec(list, tuple)),
    "trails": (_SAME, _struct(Trail, "cells turn seen_by")),
    "play": (_SAME, _SAME),
}
# The records of the section "game".
_SINGLES = {
    "rules": _SAME,
    "title": _SAME,
    "seating": _SAME,
    "seed": _SAME,
    "started": _SAME,
    "turn": _SAME,
    "sides": _list(_struct(Side, "id name colour role control hq briefing hints")),
    "players": _list(_struct(Player, "name side colour aliases units")),
    "grid": Codec(
        lambda grid: {**_GRID.store(grid), "off_map": _runs(grid.off_map)},
        lambda record: replace(_GRID.load(record), off_map=_cells(record.get("off_map", []))),
    ),
    "image": _struct(_image, "asset width height stretch earth overlay dim grey", credit=""),
    "terrain_types": _ordered(_TERRAIN),
    "hexside_types": _ordered(_HEXSIDE_TYPE),
}
_ON_BOARD = {
    "hexsides",
    "hexside_types",
    "marks",
    "heights",
    "terrain",
    "roads",
    "walls",
    "notes",
    "grid",
    "image",
    "terrain_types",
}
_STANDINGS = "standings"
"""A list in `play` that grows every turn. It is stored as a section, with a record for each item,
or every turn's step would repeat all the earlier turns.
"""
_EMPTY = State(rules="")


def _value_in(state: State, name: str) -> Any:
    return getattr(state.board if name in _ON_BOARD else state, name)


def _store(codec: Codec, value: Any) -> Any:
    return None if value is None else codec.store(value)


def to_records(state: State) -> Records:
    """Return the whole state as records."""
    records = {
        name: {
            keys.store(key): values.store(value) for key, value in _value_in(state, name).items()
        }
        for name, (keys, values) in _SECTIONS.items()
    }
    records["game"] = {
        name: _store(codec, _value_in(state, name)) for name, codec in _SINGLES.items()
    }
    standings = records["play"].pop(_STANDINGS, ())
    records[_STANDINGS] = {str(index): item for index, item in enumerate(standings)}
    return records


def from_records(records: Records) -> State:
    """Return the state that these records describe."""
    change = {
        section: {key: [None, record] for key, record in entries.items()}
        for section, entries in records.items()
    }
    return apply(_EMPTY, [change])


def difference(before: State, after: State) -> Change:
    """Return the change between two states. It is quick, as they share what a step left alone."""
    change: Change = {}
    for name, codec in _SINGLES.items():
        old, new = _value_in(before, name), _value_in(after, name)
        if old is not new and old != new:
            change.setdefault("game", {})[name] = [_store(codec, old), _store(codec, new)]
    for name, (keys, values) in _SECTIONS.items():
        olds: Mapping[Any, Any] = _value_in(before, name)
        news: Mapping[Any, Any] = _value_in(after, name)
        if olds is news:
            continue
        for key in [*olds, *(key for key in news if key not in olds)]:
            old, new = olds.get(key), news.get(key)
            if old is not new and old != new:
                pair = [_store(values, old), _store(values, new)]
                change.setdefault(name, {})[keys.store(key)] = pair
    split_standings(change)
    return change


def unit_in(change: Change, unit_id: str) -> Unit | None:
    """Return a unit that a change touches: as it was before, or else as it was added."""
    before, after = change.get("units", {}).get(unit_id, (None, None))
    unit: Unit | None = _SECTIONS["units"][1].load(before or after) if before or after else None
    return unit


def split_standings(change: Change) -> None:
    """Replace a change of the whole list of standings with those of its items."""
    if (lists := change.get("play", {}).pop(_STANDINGS, None)) is None:
        return
    if not change["play"]:
        del change["play"]
    pairs = enumerate(zip_longest(lists[0] or (), lists[1] or ()))
    change[_STANDINGS] = {str(index): [old, new] for index, (old, new) in pairs if old != new}


def _with_standings(play: Mapping[str, Any], changed: dict[str, Any]) -> dict[str, Any]:
    """Return a turn state with these records in its standings. A gap raises KeyError."""
    items = dict(enumerate(play.get(_STANDINGS, ())))
    items |= {int(key): record for key, record in changed.items()}
    count = sum(item is not None for item in items.values())
    rest = {key: value for key, value in play.items() if key != _STANDINGS}
    return {**rest, _STANDINGS: [items[index] for index in range(count)]} if count else rest


def apply(state: State, changes: list[Change], *, backwards: bool = False) -> State:
    """Return the state after these changes; or, going backwards, the state before them."""
    pairs: Change = {}
    for change in reversed(changes) if backwards else changes:
        for section, entries in change.items():
            if section in pairs:
                pairs[section].update(entries)
            else:
                pairs[section] = dict(entries)
    latest = {
        section: {key: pair[0 if backwards else 1] for key, pair in entries.items()}
        for section, entries in pairs.items()
    }
    parts: dict[str, Any] = {
        name: None if record is None else _SINGLES[name].load(record)
        for name, record in latest.pop("game", {}).items()
    }
    standings = latest.pop(_STANDINGS, None)
    for name, records in latest.items():
        keys, values = _SECTIONS[name]
        parts[name] = section_now = dict(_value_in(state, name))
        for key, record in records.items():
            if record is None:
                section_now.pop(keys.load(key), None)
            else:
                section_now[keys.load(key)] = values.load(record)
    if standings:
        parts["play"] = _with_standings(parts.get("play", state.play), standings)
    on_board = {name: parts.pop(name) for name in _ON_BOARD & parts.keys()}
    return replace(state.with_board(**on_board) if on_board else state, **parts)
