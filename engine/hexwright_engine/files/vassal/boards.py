"""Chooses a map's boards, lays them side by side, and joins their images."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely

from hexwright_engine.board.grid import Point
from hexwright_engine.errors import FileError
from hexwright_engine.files import images, limits
from hexwright_engine.files.conversion.picture import compress
from hexwright_engine.files.images import VipsImage
from hexwright_engine.files.vassal import grids, pictures, sequences
from hexwright_engine.files.vassal.archive import Archive, in_entry
from hexwright_engine.files.vassal.module import Layout, Map, Module, Placing, unused_name
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import _

_MAX_BOARDS = 400
_WHITE = (255, 255, 255)


class BoardOption(NamedTuple):
    """A board that can be opened, or several that the module lays side by side."""

    map: Map
    layout: Layout


class PlacedBoard(NamedTuple):
    """A board at its place on the map."""

    name: str
    element: Element
    image: bytes | None
    left: int
    top: int
    width: int
    height: int
    reversed: bool
    zones: list[grids.Zone]

    def to_board(self, point: Point) -> Point:
        """Return a point of the map in the board's own pixels."""
        x, y = point[0] - self.left, point[1] - self.top
        return (self.width - x, self.height - y) if self.reversed else (x, y)

    def to_map(self, point: Point) -> Point:
        """Return a point in the board's own pixels as one of the map."""
        x, y = (self.width - point[0], self.height - point[1]) if self.reversed else point
        return x + self.left, y + self.top


def options(module: Module) -> dict[str, BoardOption]:
    """Return all that can be opened, by name. The main board is first.

    That is the first with hexes, or failing that with squares, that is not a player's own.
    """
    found: dict[str, BoardOption] = {}
    for each in module.maps:
        if len(each.layout) > 1:
            found[unused_name(each.name, found)] = BoardOption(each, each.layout)
        default = each.layout if len(each.layout) == 1 else ()
        others = [Placing(name) for name in each.boards if not default or name != default[0].board]
        for placing in (*default, *others):
            name = sequences.one_line(placing.board) or each.name
            found[unused_name(name, found)] = BoardOption(each, (placing,))

    def rank(name: str) -> tuple[bool, ...]:
        option = found[name]
        elements = [option.map.boards[placing.board] for placing in option.layout]
        return (
            option.map.is_private,
            not any(grids.has_grid(each, hexes=True) for each in elements),
            not any(each.get("image") for each in elements),
            not any(grids.has_grid(each, hexes=False) for each in elements),
        )

    return {name: found[name] for name in sorted(found, key=rank)}


def place(archive: Archive, option: BoardOption) -> list[PlacedBoard]:
    """Return a layout's boards, each after those to its left and above it."""
    if len(option.layout) > _MAX_BOARDS:
        raise FileError(_("Its map has more than {most} boards.").format(most=_MAX_BOARDS))
    placed: dict[tuple[int, int], PlacedBoard] = {}
    for placing in sorted(option.layout, key=lambda each: (each.row, each.column)):
        if (element := option.map.boards.get(placing.board)) is None:
            message = _("The game is on the board “{name}”, which is not in this module.")
            raise FileError(message.format(name=placing.board))
        data, width, height = _image_and_size(archive, element)
        left = sum(each.width for (_column, row), each in placed.items() if row == placing.row)
        top = sum(
            each.height for (column, _row), each in placed.items() if column == placing.column
        )
        zones = grids.zones_of(element, width, height)
        placed[placing.column, placing.row] = PlacedBoard(
            placing.board, element, data, left, top, width, height, placing.reversed, zones
        )
    boards = list(placed.values())
    limits.check_pixels(*size_of(boards))
    return boards


def size_of(boards: list[PlacedBoard]) -> tuple[int, int]:
    """Return the width and height of the map that these boards make."""
    return max(b.left + b.width for b in boards), max(b.top + b.height for b in boards)


def zone_at(boards: list[PlacedBoard], point: Point) -> tuple[PlacedBoard, grids.Zone] | None:
    """Return the board and the zone at a point of the map, or None if it is on no board."""
    for board in boards:
        own = board.to_board(point)
        if 0 <= own[0] <= board.width and 0 <= own[1] <= board.height:
            return board, next(z for z in board.zones if shapely.intersects_xy(z.shape, *own))
    return None


def picture(boards: list[PlacedBoard]) -> Asset:
    """Return the boards as one image. A single board's own file is kept, if it can be."""
    first, name = boards[0], boards[0].element.get("image") or boards[0].name
    data = first.image if len(boards) == 1 and not first.reversed else None
    if data and not pictures.is_drawing(data) and images.orientation(data) == 1:
        return pictures.named_asset(name, data)
    with images.reporting_damage():
        return pictures.named_asset(name, compress(joined_image(boards)))


def joined_image(boards: list[PlacedBoard]) -> VipsImage:
    """Return the boards side by side on white, to be read once from the top down."""
    joined = _plain(*size_of(boards), _WHITE)
    for board in boards:
        colour = sequences.colour(board.element.get("color")) or _WHITE
        if board.image is None:
            image = _plain(board.width, board.height, colour)
        else:
            image = pictures.as_srgb(board.image)
            image = image.flatten(background=list(colour)) if image.bands == 4 else image
        if board.reversed:
            limits.check_unstreamed_pixels(board.width, board.height)
            image = image.copy_memory().rot180()
        joined = joined.insert(image, board.left, board.top)
    return joined


def _plain(width: int, height: int, colour: sequences.Colour) -> VipsImage:
    black = images.vips().Image.black(width, height)
    return black.new_from_image(list(colour)).copy(interpretation="srgb")


def _image_and_size(archive: Archive, board: Element) -> tuple[bytes | None, int, int]:
    if not (name := board.get("image")):
        width, height = (max(1, sequences.integer(board.get(k), 500)) for k in ("width", "height"))
        return None, width, height
    if (data := archive.image(name)) is None:
        message = _("The image “{image}” of the board “{name}” is missing from the module.")
        raise FileError(message.format(image=name, name=board.get("name", "")))
    try:
        header = pictures.open_header(data)
    except FileError as error:
        raise in_entry(name, error.message) from None
    return data, header.width, header.height
