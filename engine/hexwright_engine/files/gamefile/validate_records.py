"""Validates the records in a game file, which anyone may have written.

The checks raise FileError past a limit, and ValueError for data that Hexwright never writes.
"""

import re
from typing import Any

import msgspec

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import MAX_CELLS_ACROSS
from hexwright_engine.files import limits
from hexwright_engine.model.records import Change, Records

_COLOUR = re.compile(r"(#[0-9a-fA-F]{6})?")


class _Walls(msgspec.Struct):
    walls: dict[str, msgspec.Raw] = {}


def check_walls(snapshot: str) -> None:
    """Raise FileError if a snapshot has too many walls, parsing only enough to count them."""
    walls = msgspec.json.decode(snapshot, type=_Walls).walls
    limits.check_walls(len(walls), sum(bytes(wall).count(b"[") - 1 for wall in walls.values()))


def check_records(snapshot: Records, changes: list[Change]) -> None:
    """Check the grids and colours of a snapshot, and all that undo and redo can restore."""
    for section in ("game", "notes", "types", "units"):
        for key, record in snapshot.get(section, {}).items():
            _check_record(section, key, record)
        for change in changes:
            for key, (before, after) in change.get(section, {}).items():
                _check_record(section, key, before)
                _check_record(section, key, after)


def _check_record(section: str, key: str, record: Any) -> None:
    if record is None:
        return
    coloured = []
    if section != "game":
        coloured = [record.get("values", record)]
    elif key == "grid":
        _check_grid(record["columns"], record["rows"])
        coloured = [record]
    elif key in ("sides", "players"):
        coloured = record
    elif key in ("terrain_types", "hexside_types"):
        coloured = [terrain for _name, terrain in record]
    # A colour goes into style sheets and markup as it is.
    if not all(_COLOUR.fullmatch(each.get("colour") or "") for each in coloured):
        raise ValueError


def _check_grid(columns: int, rows: int) -> None:
    limits.check_cells(columns, rows)
    if not 1 <= min(columns, rows) <= max(columns, rows) <= MAX_CELLS_ACROSS:
        raise ValueError


def check_board(board: Board) -> None:
    """Raise FileError if the board's walls or image are over the limits."""
    limits.check_walls(len(board.walls), sum(len(wall.points) for wall in board.walls.values()))
    if board.image:
        limits.check_pixels(board.image.width, board.image.height)
