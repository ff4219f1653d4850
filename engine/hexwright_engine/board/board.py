"""The board: a grid on an image, and what the GM has drawn on it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from hexwright_engine.board.georeference import Georeference
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.text import N_, _

Edge = tuple[Cell, Cell]
"""A pair of neighbouring cells, the lesser first."""

TerrainMark = Literal["guessed", "unsure", "open"]
"""How a cell got its terrain: guessed from the picture, surely or not, or set open by the GM."""

NO_SIDE = ""
"""The side id of what belongs to no side. Such roads and bases are white (C2)."""

MIN_HEIGHT, MAX_HEIGHT = -12_000, 9_000
"""The heights that ground can have, in metres."""

MAX_CREDIT = 300
"""The most characters in an image's credit."""


def edge(one: Cell, other: Cell) -> Edge:
    """Return the edge between two neighbouring cells, given in either order."""
    return (one, other) if one < other else (other, one)


class Terrain(Struct, frozen=True):
    """A type of terrain: its colour, and its effect on movement and sight."""

    colour: str = "#868e96"
    cost: float = 1.0
    """The cost of entering it, for the route tool. Open terrain costs 1."""
    passable: bool = True
    blocks_sight: bool = False
    height: int = 0
    """Its height in altitude levels."""
    class_cost: Mapping[str, float] = {}
    """The costs that replace `cost` for some classes of formation (W2)."""
    stops: bool = False
    """Whether entering it ends a formation's move."""
    shift: int = 0
    """The columns by which it shifts an attack on it. Below 0 favours the defender."""
    defence_factor: float = 1.0

    @property
    def is_wall(self) -> bool:
        """Whether it is solid: nobody can stand in it, so it cannot even be seen into (S1)."""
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
    """Return a terrain's name for display. Only the standard ones are translated."""
    return _(key) if key in STANDARD_TERRAIN else key


class HexsideType(Struct, frozen=True):
    """A type of hexside, such as a river: its colour, and its effect on crossing it (W3)."""

    colour: str = "#339af0"
    cost: float = 0.0
    """What crossing it adds to the cost of a step."""
    passable: bool = True
    takes_all: bool = False
    """Whether crossing it is a whole move."""
    blocks_zones: bool = False
    shift: int = 0
    attack_factor: float = 1.0
    one_way: bool = False
    """Whether it counts only from the first cell of a pair to the second."""


class Wall(Struct, frozen=True):
    """A wall, a door or a window, as a line through points in grid space."""

    points: tuple[Point, ...]
    door: bool = False
    open: bool = False
    height: int = 1
    window: bool = False
    """Whether it can be seen through."""

    @property
    def blocks(self) -> bool:
        """Whether it blocks movement, as everything but an open door does."""
        return not (self.door and self.open)

    @property
    def blocks_sight(self) -> bool:
        return self.blocks and not self.window


class Note(Struct, frozen=True):
    """A text at one point, or an arrow along several points with any text at its tail."""

    points: tuple[Point, ...]
    text: str = ""
    colour: str = "#ffd43b"
    size: float = 0.4
    """The text's height, in cells."""
    gm_only: bool = False


class Overlay(Struct, frozen=True):
    """A second picture over an image, such as a Tiled map's tiles, in that image's pixels."""

    asset: str
    left: int
    top: int
    width: int
    height: int


class Image(Struct, frozen=True):
    """The picture under a board's grid."""

    asset: str
    """The key of its bytes among the game's assets."""
    width: int
    height: int
    stretch: float = 1.0
    """The factor by which it is drawn taller, to fill a grid of another shape."""
    overlay: Overlay | None = None
    earth: Georeference | None = None
    dim: bool = False
    """Whether it is drawn darker, so that the game stands out."""
    grey: bool = False
    """Whether it is drawn without its colours."""
    credit: str = ""
    """Who made it, or owns it. Every exported picture and print says so."""


class Board(Struct, frozen=True):
    """A map without its units: the grid, the image, terrain, hexsides, roads, walls, notes."""

    grid: Grid = Grid()
    image: Image | None = None
    terrain_types: Mapping[str, Terrain] = field(default_factory=lambda: STANDARD_TERRAIN)
    terrain: Mapping[Cell, str] = {}
    roads: Mapping[Edge, str] = {}
    """The side that owns each stretch of road."""
    walls: Mapping[int, Wall] = {}
    notes: Mapping[int, Note] = {}
    heights: Mapping[Cell, int] = {}
    """Each cell's height above sea level, in metres."""
    marks: Mapping[Cell, TerrainMark] = {}
    """How cells got their terrain. Terrain with no mark was painted by hand."""
    hexside_types: Mapping[str, HexsideType] = {}
    hexsides: Mapping[tuple[Cell, Cell], tuple[str, ...]] = {}
    """The types between two neighbours. A pair's order matters only to a one-way type."""

    def hexsides_crossed(self, start: Cell, end: Cell) -> list[str]:
        """Return the types of hexside that count for a step between neighbours."""
        ahead, back = self.hexsides.get((start, end), ()), self.hexsides.get((end, start), ())
        types = self.hexside_types
        return [*ahead, *(name for name in back if not types[name].one_way and name not in ahead)]

    def terrain_at(self, cell: Cell) -> Terrain | None:
        """Return a cell's terrain, or None if the cell is open."""
        key = self.terrain.get(cell)
        return None if key is None else self.terrain_types[key]


def credit_text(board: Board) -> str:
    """Return a board's credit as one line, or "" if it has none."""
    credit = " ".join(board.image.credit.split())[:MAX_CREDIT] if board.image else ""
    return credit and _("Map: {credit}").format(credit=credit)
