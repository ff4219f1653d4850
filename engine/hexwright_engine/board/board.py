"""The board: a grid on an image, and what the GM has drawn on it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from hexwright_engine.board.georeference import Georeference
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.text import N_, _

Edge = tuple[Cell, Cell]
"""Two neighbours, the lesser first."""

TerrainMark = Literal["guessed", "unsure", "open"]
"""A cell's terrain was guessed from the picture, surely or not; or the GM has said it is open."""

NO_SIDE = ""
"""The side of what belongs to no side. Such roads and bases are white (C2)."""

MIN_HEIGHT, MAX_HEIGHT = -12_000, 9_000
"""The heights that ground can have, in metres."""


def edge(one: Cell, other: Cell) -> Edge:
    return (one, other) if one < other else (other, one)


class Terrain(Struct, frozen=True):
    colour: str = "#868e96"
    cost: float = 1.0
    """To enter it, for the route tool. Open ground costs 1."""
    passable: bool = True
    blocks_sight: bool = False
    height: int = 0
    """In altitude levels."""

    @property
    def is_wall(self) -> bool:
        """Nobody stands in it, so it is not even seen into (S1)."""
        return self.blocks_sight and not self.passable


STANDARD_TERRAIN: Mapping[str, Terrain] = {
    N_("forest"): Terrain("#2f9e44", cost=2, height=1),
    N_("city"): Terrain("#c2a98f", height=1),
    N_("water"): Terrain("#339af0", passable=False),
    N_("mountain"): Terrain("#8d6e63", cost=3, blocks_sight=True, height=3),
    N_("low"): Terrain("#e8a33d", cost=2),
    N_("difficult"): Terrain("#9775fa", cost=2),
    N_("solid"): Terrain("#212529", passable=False, blocks_sight=True, height=1),
}


def terrain_name(key: str) -> str:
    return _(key) if key in STANDARD_TERRAIN else key


class Wall(Struct, frozen=True):
    points: tuple[Point, ...]
    door: bool = False
    open: bool = False
    height: int = 1

    @property
    def blocks(self) -> bool:
        return not (self.door and self.open)


class Note(Struct, frozen=True):
    """Text at one point, or an arrow along several, with any text at its tail."""

    points: tuple[Point, ...]
    text: str = ""
    colour: str = "#ffd43b"
    size: float = 0.4
    """The text's height, in cells."""
    gm_only: bool = False


class Overlay(Struct, frozen=True):
    """A second picture, laid over an image: the tiles of a Tiled map. In that image's pixels."""

    asset: str
    left: int
    top: int
    width: int
    height: int


class Image(Struct, frozen=True):
    asset: str
    """The key of its bytes among the game's assets."""
    width: int
    height: int
    stretch: float = 1.0
    """How many times taller it is drawn, where it has to fill a grid of another shape."""
    overlay: Overlay | None = None
    earth: Georeference | None = None


class Board(Struct, frozen=True):
    grid: Grid = Grid()
    image: Image | None = None
    terrain_types: Mapping[str, Terrain] = field(default_factory=lambda: STANDARD_TERRAIN)
    terrain: Mapping[Cell, str] = {}
    roads: Mapping[Edge, str] = {}
    """The side that owns each stretch of road."""
    walls: Mapping[int, Wall] = {}
    notes: Mapping[int, Note] = {}
    heights: Mapping[Cell, int] = {}
    """Of the ground, in metres above the sea."""
    marks: Mapping[Cell, TerrainMark] = {}
    """Terrain with no mark was painted by hand."""

    def terrain_at(self, cell: Cell) -> Terrain | None:
        key = self.terrain.get(cell)
        return None if key is None else self.terrain_types[key]
