"""Edits to hexsides and to their types."""

from collections.abc import Iterable

from hexwright_engine.board.board import HexsideType
from hexwright_engine.board.hexsides import STANDARD_HEXSIDES, Pair
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.state import State
from hexwright_engine.text import _


def draw(state: State, pairs: Iterable[Pair], name: str) -> Edit:
    """Put a type between neighbours. Where it already lies, it now faces this way."""
    board = state.board
    types = board.hexside_types
    if name not in types:
        types = {**types, name: STANDARD_HEXSIDES[name]}
    hexsides = dict(board.hexsides)
    for one, other in pairs:
        if one in board.grid and other in board.grid:
            if kept := tuple(each for each in hexsides.pop((other, one), ()) if each != name):
                hexsides[other, one] = kept
            if name not in (there := hexsides.get((one, other), ())):
                hexsides[one, other] = (*there, name)
    return make_edit(state.with_board(hexsides=hexsides, hexside_types=types), "hexside")


def erase(state: State, pairs: Iterable[Pair]) -> Edit:
    """Clear the sides between these neighbours of every type."""
    gone = {each for one, other in pairs for each in ((one, other), (other, one))}
    kept = {pair: names for pair, names in state.board.hexsides.items() if pair not in gone}
    return make_edit(state.with_board(hexsides=kept), "erase")


def set_type(state: State, name: str, kind: HexsideType) -> Edit:
    """Add a type of hexside, or change one."""
    if not name.strip():
        raise InvalidValue(_("A hexside needs a name."))
    types = {**state.board.hexside_types, name: kind}
    return make_edit(state.with_board(hexside_types=types), "hexside-types")
