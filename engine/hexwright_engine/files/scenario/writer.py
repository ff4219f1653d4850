"""Writes a state as a scenario that reads back the same, with its images beside it."""

import itertools
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomli_w

from hexwright_engine.board.board import STANDARD_TERRAIN, Board, Note, Terrain, Wall, edge
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.files import disk, images, input_files, versions
from hexwright_engine.files.scenario import geo_tables, hexside_tables, keys
from hexwright_engine.model.assets import PICTURE_KEYS, Asset, assets_used
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.fields import Field, Values, with_cell_labels
from hexwright_engine.model.state import Player, Side, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import default_role
from hexwright_engine.text import natural_sort_key


def write(state: State, assets: Mapping[str, Asset], path: Path) -> None:
    """Write a state as a scenario file, and its images into the same folder."""
    files = {
        key: _save_image_beside(assets[key], path) for key in dict.fromkeys(assets_used(state))
    }
    disk.write_bytes(path, _text(_document(state, files)).encode())


def _save_image_beside(asset: Asset, scenario: Path) -> str:
    """Save an image, under its own name unless another file has that. Return the name used."""
    asset = images.to_standard_format(asset)
    stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", Path(asset.name).stem).strip(". ") or "image"
    suffix = Path(asset.name).suffix
    if suffix.lower() not in images.SUFFIXES:
        suffix = f".{images.detect_format(asset.data)}"
    digest = asset.key()[:8]
    endings = itertools.chain(
        ["", f"-{digest}"], (f"-{digest}-{number}" for number in itertools.count(2))
    )
    for ending in endings:
        path = scenario.with_name(stem + ending + suffix)
        if not os.path.lexists(path):
            disk.write_bytes(path, asset.data)
            break
        if disk.has_contents(path, asset.data):
            break
    input_files.record(path)  # From now on, the scenario reads it.
    return path.name


def _non_default_values(struct: Any, default: Any, fields: Iterable[Field]) -> dict[str, Any]:
    values = {field.key: getattr(struct, field.key) for field in fields}
    return {key: value for key, value in values.items() if value != getattr(default, key)}


def _rounded(point: Point) -> list[float]:
    return [int(each) if each == int(each) else each for each in (round(x, 6) for x in point)]


def _labels_with(grid: Grid, painted: Mapping[Cell, str], paint: str) -> list[str]:
    return [grid.name(cell) for cell in sorted(painted) if painted[cell] == paint]


def _document(state: State, files: Mapping[str, str]) -> dict[str, Any]:
    board, grid = state.board, state.board.grid

    def values(own: Values, fields: Iterable[Field]) -> dict[str, Any]:
        written = with_cell_labels(own, fields, grid)
        return {**written, **{key: files[own[key]] for key in PICTURE_KEYS if own.get(key)}}

    kinds, tables = registry.kinds(), registry.tables(state.rules)

    document: dict[str, Any] = {
        "format": versions.SCENARIO_FORMAT,
        "title": state.title,
        "rules": state.rules,
        "seating": None if state.seating == "gm" else state.seating,
        "seed": state.seed,
        "turn": state.turn if state.turn > 1 else None,
        "options": dict(sorted(state.options.items())),
        "image": board.image and {"file": files[board.image.asset]},
        "grid": {
            "kind": grid.kind,
            "columns": grid.columns,
            "rows": grid.rows,
            **_non_default_values(grid, Grid(), (*keys.GRID, *keys.GRID_PAIRS)),
            "origin": _rounded(grid.origin),
            "step": _rounded(grid.step),
            **({"off_map": list(map(grid.name, sorted(grid.off_map)))} if grid.off_map else {}),
        },
        **_board_tables(board),
        "sides": [_side(state, side) for side in state.sides],
        "players": [
            _non_default_values(player, Player("", ""), keys.PLAYER) for player in state.players
        ],
        **{
            key: {name: values(entries[name], tables[key].fields) for name in sorted(entries)}
            for key, entries in sorted(state.tables.items())
        },
        "types": {
            name: {"kind": unit_type.kind, **values(unit_type.values, kinds[unit_type.kind].fields)}
            for name, unit_type in sorted(state.types.items())
        },
    }
    if over := board.image and board.image.overlay:
        position = {"left": over.left, "top": over.top}
        document["image"]["overlay"] = {"file": files[over.asset], **position}
    if board.image and board.image.stretch != 1:
        document["image"]["stretch"] = board.image.stretch
    if board.image:
        shown = {key: getattr(board.image, key) for key in ("dim", "grey", "credit")}
        document["image"] |= {key: value for key, value in shown.items() if value}
    for unit in state.sorted_units():
        kind = kinds[unit.kind]
        table = {**_unit(state, unit), **values(unit.values, kind.fields)}
        document.setdefault(kind.section, []).append(table)
    document |= geo_tables.tables(board)
    kept = {key: value for key, value in document.items() if value not in (None, "", {}, [])}
    if state.started:
        game = {
            key: dict(
                sorted(getattr(state, key).items(), key=lambda item: natural_sort_key(item[0]))
            )
            for key in ("dice_thrown", "contacts", "trails", "play")
        }
        kept["game"] = {key: value for key, value in game.items() if value}
    result: dict[str, Any] = as_json_value(kept)
    return result


def _board_tables(board: Board) -> dict[str, Any]:
    types: dict[str, Any] = {n: False for n in STANDARD_TERRAIN if n not in board.terrain_types}
    for name, terrain in board.terrain_types.items():
        if terrain != STANDARD_TERRAIN.get(name):
            types[name] = _non_default_values(
                terrain, STANDARD_TERRAIN.get(name, Terrain()), keys.TERRAIN
            )
    return {
        "terrain_types": types,
        "terrain": {
            name: cells
            for name in board.terrain_types
            if (cells := _labels_with(board.grid, board.terrain, name))
        },
        "terrain_marks": {
            mark: _labels_with(board.grid, board.marks, mark)
            for mark in sorted(set(board.marks.values()))
        },
        **hexside_tables.tables(board),
        "roads": _roads(board),
        "walls": [
            {
                "points": list(map(_rounded, wall.points)),
                **_non_default_values(wall, Wall(()), keys.WALL),
            }
            for _key, wall in sorted(board.walls.items())
        ],
        "notes": [
            {
                "points": list(map(_rounded, note.points)),
                **_non_default_values(note, Note(()), keys.NOTE),
            }
            for _key, note in sorted(board.notes.items())
        ],
    }


def _roads(board: Board) -> list[dict[str, Any]]:
    """Return the roads with their edges joined into chains, as a person would write them."""
    remaining = dict(sorted(board.roads.items()))
    roads = []
    for first, side in list(remaining.items()):
        if remaining.pop(first, None) is None:
            continue
        chain = list(first)
        for _end in range(2):
            while True:
                steps = {near: edge(near, chain[-1]) for near in board.grid.neighbours(chain[-1])}
                onward = next(
                    (near for near, step in steps.items() if remaining.get(step) == side), None
                )
                if onward is None:
                    break
                del remaining[steps[onward]]
                chain.append(onward)
            chain.reverse()
        roads.append(
            {**({"side": side} if side else {}), "cells": list(map(board.grid.name, chain))}
        )
    return roads


def _side(state: State, side: Side) -> dict[str, Any]:
    grid, rules = state.board.grid, registry.rules_of(state)
    role = default_role(rules, state.sides.index(side))
    default = Side("", role=role, control="human" if side.role == "player" else "bot")
    table = _non_default_values(side, default, keys.SIDE)
    if side.hq:
        table["hq"] = grid.name(side.hq)
    if holds := _labels_with(grid, state.owners, side.id):
        table["holds"] = holds
    return table


def _unit(state: State, unit: Unit) -> dict[str, Any]:
    kind, default = registry.kinds()[unit.kind], registry.rules_of(state).kinds[0]
    implied = unit.type or kind is default or kind.section != "units"
    head = {"id": unit.id, "side": unit.side, "kind": "" if implied else kind.id, "type": unit.type}
    return {
        **{key: value for key, value in head.items() if value},
        "at": state.board.grid.name(unit.at),
        **({"tray": unit.tray} if unit.tray else {}),
        **({"stack_order": unit.stack_order} if unit.stack_order else {}),
    }


def _text(document: dict[str, Any]) -> str:
    """Format a document like the examples: tomli-w alone would give each list item its own line."""
    tables = registry.tables(document["rules"])
    nested = ("types", *tables)
    blocks = [_table("", {k: v for k, v in document.items() if not isinstance(v, dict | list)})]
    for key, value in document.items():
        if isinstance(value, list):
            blocks += [_table(f"[[{key}]]", item) for item in value]
        elif key in tables and tables[key].single:
            blocks.append(_table(f"[{key}]", value[""]))
        elif key in nested:
            blocks += [_table(f"[{key}.{_key(name)}]", item) for name, item in value.items()]
        elif isinstance(value, dict):
            blocks.append(_table(f"[{key}]", value))
    return "\n".join(blocks)


def _table(header: str, table: dict[str, Any]) -> str:
    lines = [header] if header else []
    for key, value in table.items():
        line = f"{_key(key)} = {_inline(value)}"
        if isinstance(value, list) and len(line) > 100:
            across = max(1, 96 // (max(len(_inline(item)) for item in value) + 2))
            rows = (value[start : start + across] for start in range(0, len(value), across))
            body = "".join(f"    {', '.join(map(_inline, row))},\n" for row in rows)
            line = f"{_key(key)} = [\n{body}]"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return tomli_w.dumps({"": value}).removeprefix('"" = ').removesuffix("\n")
