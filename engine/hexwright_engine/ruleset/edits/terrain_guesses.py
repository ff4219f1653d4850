"""Terrain that is guessed from the picture, beside the GM's own, which it never touches."""

from collections.abc import Collection, Iterable, Mapping

from hexwright_engine.board.board import Board, TerrainMark
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits import board_edits

OPEN = ""
"""The name that stands for open terrain among the names of terrains."""


def _painted_by_hand(board: Board) -> dict[Cell, str]:
    return {cell: name for cell, name in board.terrain.items() if cell not in board.marks}


def _open_by_hand(board: Board) -> dict[Cell, TerrainMark]:
    return {cell: mark for cell, mark in board.marks.items() if mark == "open"}


def examples(board: Board) -> dict[Cell, str]:
    """Return the terrain of each cell that the GM has painted or cleared by hand."""
    return {**_painted_by_hand(board), **dict.fromkeys(_open_by_hand(board), OPEN)}


def set_examples(state: State, cells: Iterable[Cell], terrain: str | None) -> Edit:
    """Paint examples. None takes them back, so that their cells are guessed like any other."""
    board = state.board
    own = {cell for cell in cells if cell in board.grid}
    if terrain is None:
        own &= examples(board).keys()
    marks = {cell: mark for cell, mark in board.marks.items() if cell not in own}
    if terrain == OPEN:
        marks.update(dict.fromkeys(sorted(own), "open"))
    painted = board_edits.paint_terrain(state, own, terrain or None).state
    return make_edit(painted.with_board(marks=marks), "terrain")


def set_guesses(state: State, guessed: Mapping[Cell, str], unsure: Collection[Cell]) -> Edit:
    """Paint guessed terrain, in place of any earlier guesses."""
    terrain, marks = _painted_by_hand(state.board), _open_by_hand(state.board)
    for cell, name in guessed.items():
        if cell not in terrain and cell not in marks:
            if name != OPEN:
                terrain[cell], marks[cell] = name, "guessed"
            if cell in unsure:
                marks[cell] = "unsure"
    return make_edit(
        state.with_board(terrain=terrain, marks=marks), "guess" if guessed else "erase"
    )
