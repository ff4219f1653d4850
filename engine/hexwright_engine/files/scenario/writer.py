"""Writes a state as a scenario that reads back the same, with its images beside it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hexwright_engine.files import disk, versions
from hexwright_engine.files.scenario import (
    board_tables,
    game_table,
    geo_tables,
    grid_tables,
    image_files,
    side_tables,
    toml_formatting,
    unit_tables,
)
from hexwright_engine.model.assets import Asset, assets_used
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.state import State


def write(state: State, assets: Mapping[str, Asset], path: Path) -> None:
    """Write a state as a scenario file, and its images into the same folder."""
    used = dict.fromkeys(assets_used(state))
    file_names = {key: image_files.save_beside(assets[key], path) for key in used}
    disk.write_bytes(path, toml_formatting.format_document(_document(state, file_names)).encode())


def _document(state: State, file_names: Mapping[str, str]) -> dict[str, Any]:
    document = {
        "format": versions.SCENARIO_FORMAT,
        "title": state.title,
        "rules": state.rules,
        "seating": None if state.seating == "gm" else state.seating,
        "seed": state.seed,
        "turn": state.turn if state.turn > 1 else None,
        "options": dict(sorted(state.options.items())),
        **grid_tables.tables(state.board, file_names),
        **board_tables.tables(state.board),
        **side_tables.tables(state),
        **unit_tables.tables(state, file_names),
        **geo_tables.tables(state.board),
    }
    kept = {key: value for key, value in document.items() if value not in (None, "", {}, [])}
    if state.started:  # Even an empty [game] says so.
        kept["game"] = game_table.table(state)
    result: dict[str, Any] = as_json_value(kept)
    return result
