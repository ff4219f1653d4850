"""Edits to what can be selected: units, walls and notes."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.board.board import Note, Wall
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Field, Values, check_values
from hexwright_engine.model.preview import MovePlan
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import State, Unit, UnitType
from hexwright_engine.ruleset import registry, stacks, validation
from hexwright_engine.ruleset.views import entries_named_by, values_of
from hexwright_engine.text import _, natural_sort_key

_WallOrNote = TypeVar("_WallOrNote", Wall, Note)


class Clip(Struct, frozen=True):
    """Units, walls and notes with all that they refer to: a library's entry, or what was copied."""

    units: tuple[Unit, ...] = ()
    walls: tuple[Wall, ...] = ()
    notes: tuple[Note, ...] = ()
    types: Mapping[str, UnitType] = {}
    tables: Mapping[str, Mapping[str, Values]] = {}
    anchor: Cell = (0, 0)


def _edit(state: State, what: str, selection: Selection) -> Edit:
    units = sorted(selection.units, key=natural_sort_key)
    return make_edit(
        state, what, units=units, walls=len(selection.walls), notes=len(selection.notes)
    )


def _next_key(items: Mapping[int, Any]) -> int:
    return max(items, default=0) + 1


def add_wall(state: State, wall: Wall) -> Edit:
    walls = {**state.board.walls, _next_key(state.board.walls): wall}
    return make_edit(state.with_board(walls=walls), "door" if wall.door else "wall")


def add_note(state: State, note: Note) -> Edit:
    notes = {**state.board.notes, _next_key(state.board.notes): note}
    return make_edit(state.with_board(notes=notes), "arrow" if len(note.points) > 1 else "text")


def copy(state: State, selection: Selection) -> Clip:
    """Return a clip of the selection, which must not be empty."""
    units = tuple(state.units[name] for name in sorted(selection.units, key=natural_sort_key))
    walls = tuple(state.board.walls[key] for key in sorted(selection.walls))
    notes = tuple(state.board.notes[key] for key in sorted(selection.notes))
    tables = entries_named_by(state, units)
    points = [*(wall.points[0] for wall in walls), *(note.points[0] for note in notes)]
    anchor = units[0].at if units else state.board.grid.cell_at(points[0])
    types = {unit.type: state.types[unit.type] for unit in units if unit.type}
    return Clip(units, walls, notes, types, tables, anchor)


def import_types(state: State, clip: Clip) -> State:
    """Return the state with a clip's types and entries. The map's own of the same name are kept."""
    tables: dict[str, Mapping[str, Values]] = {**state.tables}
    for key, entries in clip.tables.items():
        tables[key] = {**entries, **tables.get(key, {})}
    return replace(state, types={**clip.types, **state.types}, tables=tables)


def paste(state: State, clip: Clip, at: Cell, side: str | None = None) -> Edit:
    """Add copies of a clip's contents, for `side` if one is given. The map's own types are kept."""
    grid = state.board.grid
    state = import_types(state, clip)

    number = _highest_number(state.units)
    units: list[Unit] = []
    for unit in clip.units:
        kind = registry.kinds()[unit.kind]
        owner = unit.side if side is None else side
        if not state.side(owner):
            owner = state.sides[0].id if kind.needs_side and state.sides else ""
        unit = replace(unit, side=owner, tray="", at=grid.shifted(unit.at, clip.anchor, at))
        if unit.type and state.types[unit.type].kind != unit.kind:
            unit = replace(unit, type="", values={**clip.types[unit.type].values, **unit.values})
        number += 1
        units.append(replace(unit, id=f"{kind.id_prefix(state, unit)}{number}"))

    shift = _shift(state, clip.anchor, at)
    walls = dict(enumerate((_shifted(w, shift) for w in clip.walls), _next_key(state.board.walls)))
    notes = dict(enumerate((_shifted(n, shift) for n in clip.notes), _next_key(state.board.notes)))
    state = _on_top(state.with_units(*units), [unit.id for unit in units])
    if walls or notes:
        board = state.board
        state = state.with_board(walls={**board.walls, **walls}, notes={**board.notes, **notes})
    added = Selection(frozenset(unit.id for unit in units), frozenset(walls), frozenset(notes))
    return _edit(state, "paste" if side is None else "place", added)


def _highest_number(names: Iterable[str]) -> int:
    """Return the highest number in any id. All kinds share one series, as labels show it (A4)."""
    numbers = (re.search(r"(?<![0-9])[0-9]{1,18}$", name) for name in names)
    return max((int(number[0]) for number in numbers if number), default=0)


def _shift(state: State, start: Cell, end: Cell) -> Point:
    (x0, y0), (x1, y1) = state.board.grid.centre(start), state.board.grid.centre(end)
    return x1 - x0, y1 - y0


def _shifted(item: _WallOrNote, shift: Point) -> _WallOrNote:
    return replace(item, points=tuple((x + shift[0], y + shift[1]) for x, y in item.points))


def move(
    state: State, selection: Selection, start: Cell, end: Cell, shift: Point | None = None
) -> Edit:
    """Move by whole cells; walls and notes by `shift` instead, if it is given."""
    grid, board = state.board.grid, state.board
    by = shift or _shift(state, start, end)
    units = [state.units[name] for name in selection.units if not state.units[name].tray]
    moved = state.with_units(*(replace(u, at=grid.shifted(u.at, start, end)) for u in units))
    if selection.walls or selection.notes:
        moved = moved.with_board(
            walls={
                **board.walls,
                **{key: _shifted(board.walls[key], by) for key in selection.walls},
            },
            notes={
                **board.notes,
                **{key: _shifted(board.notes[key], by) for key in selection.notes},
            },
        )
    if start != end:
        moved = _on_top(without_trails(moved, selection.units), selection.units)
    return _edit(moved, "move", selection)


def _on_top(state: State, units: Iterable[str]) -> State:
    return stacks.put_on_top(state, set(units)) if registry.rules_of(state).has_stacks else state


def without_trails(state: State, units: Iterable[str]) -> State:
    """Return the state less the trails of units that have been put somewhere by hand."""
    gone = set(units)
    return replace(state, trails={u: trail for u, trail in state.trails.items() if u not in gone})


def turn(state: State, names: Iterable[str], sides: int) -> Edit:
    """Turn units clockwise by this many sides. Those with no facing stay as they are."""
    facings = {name: values_of(state, state.units[name]).get("facing") for name in names}
    turned = [
        state.units[name].with_values(facing=state.board.grid.turned(facing, sides))
        for name, facing in facings.items()
        if facing
    ]
    return _edit(state.with_units(*turned), "turn", Selection.of(*(unit.id for unit in turned)))


def try_move(state: State, name: str, plan: MovePlan) -> Edit:
    """Put a unit where a move would end, with no dice and no turn passing."""
    unit = replace(state.units[name], at=plan.path[-1]).with_values(**plan.values)
    return _edit(without_trails(state.with_units(unit), [name]), "try", Selection.of(name))


def set_values(state: State, names: Iterable[str], values: Values) -> Edit:
    """Give each unit those of the values that its kind has. None goes back to its type's."""
    changed = []
    for unit in (state.units[name] for name in names):
        kind = registry.kinds()[unit.kind]
        own = {key: value for key, value in values.items() if kind.field(key)}
        new_values = {key: value for key, value in own.items() if value is not None}
        changed.append(unit.with_values(**{**own, **check_values(new_values, kind.fields)}))
    return _edit(state.with_units(*changed), "change", Selection.of(*(u.id for u in changed)))


def set_type(state: State, names: Iterable[str], type_name: str) -> Edit:
    """Give units another type."""
    changed = [replace(state.units[name], type=type_name) for name in names]
    return _edit(state.with_units(*changed), "change", Selection.of(*(u.id for u in changed)))


def hand_over(state: State, names: Iterable[str], side: str, player: str | None = None) -> Edit:
    """Give units to a side, and to one of its players or to none."""
    unit_ids = sorted(names, key=natural_sort_key)
    players = tuple(
        replace(
            other,
            units=tuple(unit for unit in other.units if unit not in unit_ids)
            + (tuple(unit_ids) if other.name == player else ()),
        )
        for other in state.players
    )
    units = [state.units[name] for name in unit_ids]
    state = state.with_units(*(registry.kinds()[u.kind].handed_over(state, u, side) for u in units))
    return _edit(replace(state, players=players), "change", Selection.of(*unit_ids))


def rename(state: State, old: str, new: str) -> Edit:
    """Change a unit's id everywhere. It is refused once orders have been given."""
    if state.started:
        raise InvalidValue(_("Orders have been given under this id. Give the unit a name instead."))
    validation.check_name(new, (name for name in state.units if name != old))
    renamed = _with_units_renamed(state, {old: new})
    return _edit(renamed, "change", Selection.of(new))


def _with_units_renamed(state: State, names: Mapping[str, str | None]) -> State:
    """Return the state with units renamed wherever they are named; None deletes one."""

    kinds, tables = registry.kinds(), registry.tables(state.rules)

    def new_ids(units: Iterable[str]) -> tuple[str, ...]:
        return tuple(new for unit in units if (new := names.get(unit, unit)))

    def new_values(values: Values, fields: Iterable[Field]) -> Values:
        lists = {
            field.key: list(new_ids(values[field.key]))
            for field in fields
            if field.shape == "units" and field.key in values
        }
        return {**values, **lists} if lists else values

    def new_unit(unit: Unit, name: str) -> Unit:
        values = new_values(unit.values, kinds[unit.kind].fields)
        if name == unit.id and values is unit.values:
            return unit  # The same object, so that it is not checked again.
        return replace(unit, id=name, values=values)

    return replace(
        state,
        types={
            name: replace(each, values=new_values(each.values, kinds[each.kind].fields))
            for name, each in state.types.items()
        },
        tables={
            key: {name: new_values(entry, tables[key].fields) for name, entry in entries.items()}
            for key, entries in state.tables.items()
        },
        units={
            new: new_unit(unit, new)
            for old, unit in state.units.items()
            if (new := names.get(old, old))
        },
        players=tuple(replace(player, units=new_ids(player.units)) for player in state.players),
        contacts={side: new_ids(units) for side, units in state.contacts.items()},
        trails={new: trail for old, trail in state.trails.items() if (new := names.get(old, old))},
    )


def set_walls_and_notes(state: State, /, selection: Selection, **changes: Any) -> Edit:
    """Change the selected walls and notes, each in the attributes that it has."""

    def changed(
        items: Mapping[int, _WallOrNote], keys: frozenset[int]
    ) -> Mapping[int, _WallOrNote]:
        own = {
            key: replace(items[key], **{k: v for k, v in changes.items() if hasattr(items[key], k)})
            for key in keys
        }
        return {**items, **own} if own else items

    walls, notes = state.board.walls, state.board.notes
    state = state.with_board(
        walls=changed(walls, selection.walls), notes=changed(notes, selection.notes)
    )
    return _edit(state, "change", Selection(walls=selection.walls, notes=selection.notes))


def delete(state: State, selection: Selection) -> Edit:
    """Delete the selection, and every mention of its units."""
    board = state.board
    state = _with_units_renamed(state, dict.fromkeys(selection.units))
    if selection.walls or selection.notes:
        state = state.with_board(
            walls={key: wall for key, wall in board.walls.items() if key not in selection.walls},
            notes={key: note for key, note in board.notes.items() if key not in selection.notes},
        )
    return _edit(state, "delete", selection)
