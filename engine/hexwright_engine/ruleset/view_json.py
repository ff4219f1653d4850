"""A view as plain data: what `hexwright show --json` and the public API give."""

from typing import Any

from hexwright_engine.model.fields import with_cell_labels
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import registry

_ALWAYS_PRINTED = ("units", "bases", "specials", "trays")
"""The lists of units that scripts can count on in every game's JSON."""


def _unit(view: State, unit: Unit) -> dict[str, Any]:
    head = {"id": unit.id, "side": unit.side or None, "at": view.board.grid.name(unit.at)}
    if unit.tray:
        head |= {"at": None, "tray": unit.tray}
    kind = {"kind": unit.kind, **({"type": unit.type} if unit.type else {})}
    own_kind = registry.kinds()[unit.kind]
    labelled = with_cell_labels(own_kind.json_values(view, unit), own_kind.fields, view.board.grid)
    values = dict(sorted(labelled.items()))
    return {**head, **kind, "health": None, "destroyed": False, **values}


def view_as_json(view: State) -> dict[str, Any]:
    """Return a view as plain data. Its keys are public, so none may go or change its meaning."""
    rules = registry.rules_of(view)
    board, grid, image = view.board, view.board.grid, view.board.image
    own_sections = (kind.section for kind in rules.kinds)
    sections: dict[str, list[Any]] = {key: [] for key in (*_ALWAYS_PRINTED, *own_sections)}
    for unit in view.sorted_units():
        section = "trays" if unit.tray else registry.kinds()[unit.kind].section
        sections.setdefault(section, []).append(_unit(view, unit))
    result = rules.result(view)
    return {
        "title": view.title,
        "rules": view.rules,
        "turn": view.turn,
        "waiting": [decision.who for decision in rules.decisions(view)],
        "result": result and {"winners": result.winners, "report": result.lines},
        "sides": [{"id": side.id, "colour": view.side_colour(side.id)} for side in view.sides],
        **sections,
        "grid": {
            key: getattr(grid, key)
            for key in ("kind", "columns", "rows", "stagger", "origin", "step", "rotation", "skew")
        }
        | {"corner": grid.corner},
        "labels": {
            "style": grid.label_style,
            "order": grid.label_order,
            "top_left": grid.name(grid.corner),
            "bottom_right": grid.name(grid.far_corner),
        },
        "off_map": list(map(grid.name, sorted(grid.off_map))),
        "image": image and {"width": image.width, "height": image.height},
        "terrain": {grid.name(cell): name for cell, name in sorted(board.terrain.items())},
        "roads": [
            {"cells": list(map(grid.name, step)), "side": side or None}
            for step, side in sorted(board.roads.items())
        ],
        "hexsides": [
            {"cells": list(map(grid.name, pair)), "type": name}
            for pair, names in sorted(board.hexsides.items())
            for name in names
        ],
        "walls": [
            {"points": wall.points, "door": wall.door, "open": wall.open}
            | ({"window": True} if wall.window else {})
            for _key, wall in sorted(board.walls.items())
        ],
        "notes": [
            {"points": note.points, "text": note.text, "gm_only": note.gm_only}
            for _key, note in sorted(board.notes.items())
        ],
        "owners": {grid.name(cell): side for cell, side in sorted(view.owners.items())},
    }
