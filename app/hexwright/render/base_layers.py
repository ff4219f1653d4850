"""Draws the map's lower layers: the image, terrain, holdings, the grid and cell labels."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from hexwright.render import fonts
from hexwright.render.counter_symbols import blank_image
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.render_model import RenderModel
from hexwright.render.strokes import (
    CENTRED,
    INK,
    NO_PEN,
    OFF_MAP_TINT,
    PAPER,
    contrast_colour,
    pen,
    tint,
)
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.files import images

CellCentres = list[tuple[Cell, float, float]]
"""Cells with their centres in pixels."""

_DIMMING = "#1c2128", 0.52
"""The colour and the opacity of the tint over a dimmed image."""

# A small sign for each terrain, so that colour is not the only signal. Others get their initial.
_SIGNS: dict[str, list[list[Point]]] = {
    "forest": [[(0, 1), (0, 0.5), (-0.7, 0.5), (0, -1), (0.7, 0.5), (0, 0.5)]],
    "city": [[(-0.7, 0.8), (-0.7, -0.1), (0, -0.8), (0.7, -0.1), (0.7, 0.8), (-0.7, 0.8)]],
    "water": [[(-1, 0.25), (-0.5, -0.2), (0, 0.25), (0.5, -0.2), (1, 0.25)]],
    "mountain": [[(-1, 0.7), (-0.3, -0.7), (0.15, 0.15), (0.45, -0.25), (1, 0.7)]],
    "low": [[(-0.8, -0.7), (0.8, -0.7), (0.8, 0.7), (-0.8, 0.7), (-0.8, -0.7), (0.8, 0.7)]],
    "difficult": [
        [(-0.9, 0.6), (-0.3, -0.6)],
        [(-0.3, 0.6), (0.3, -0.6)],
        [(0.3, 0.6), (0.9, -0.6)],
    ],
    "solid": [],
}


def cell_centres_in(frame: CoordinateFrame, area: QRectF) -> CellCentres:
    """Return the cells that may touch an area of pixels, with their centres."""
    grid, reach = frame.grid, frame.outline.boundingRect()
    near = area.adjusted(reach.left() - 2, reach.top() - 2, reach.right() + 2, reach.bottom() + 2)
    left, top, right, bottom = near.left(), near.top(), near.right(), near.bottom()
    columns, rows = grid.span(frame.box(area))
    centres = []
    for column in columns:
        for row in rows:
            x, y = frame.xy(grid.centre((column, row)))
            if left < x < right and top < y < bottom:
                centres.append(((column, row), x, y))
    return centres


def draw_image(painter: QPainter, model: RenderModel, frame: CoordinateFrame, area: QRectF) -> None:
    """Draw the map's white background, and then its image and overlay."""
    painter.fillRect(frame.bounds() & area, QColor(PAPER))
    image = model.board.image
    if image and model.shows("image"):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for asset, target in frame.image_rects():
            to_target = QTransform(target.width(), 0, 0, target.height(), target.x(), target.y())
            # A drawing embeds all the pixels that it is given.
            max_pixels = (
                math.inf if isinstance(painter.device(), QImage) else images.MAX_IN_MEMORY_PIXELS
            )
            wanted = to_target.inverted()[0].mapRect(area)
            pixels, part = model.image_cache.part(asset, target.width(), wanted, max_pixels)
            drawn = to_target.mapRect(part)
            if image.grey:
                pixels, drawn = _greyed(pixels, drawn, area)
            painter.drawImage(drawn, pixels)
        if image.dim:
            painter.fillRect(frame.bounds() & area, tint(*_DIMMING))


def _greyed(pixels: QImage, target: QRectF, area: QRectF) -> tuple[QImage, QRectF]:
    """Return in grey the part of an image that covers an area, and where that part goes."""
    across, down = target.width() / pixels.width(), target.height() / pixels.height()
    to_target = QTransform(across, 0, 0, down, target.x(), target.y())
    # With a margin, so that smoothing leaves no seam between tiles.
    wanted = to_target.inverted()[0].mapRect(area).toAlignedRect().adjusted(-2, -2, 2, 2)
    if not (wanted := wanted & pixels.rect()):
        return QImage(), QRectF()
    part = pixels.copy(wanted)
    grey = part.convertToFormat(QImage.Format.Format_Grayscale8)
    grey.convertTo(QImage.Format.Format_RGB32)
    if part.hasAlphaChannel():
        grey.setAlphaChannel(part.convertToFormat(QImage.Format.Format_Alpha8))
    return grey, to_target.mapRect(QRectF(wanted))


def _fill(painter: QPainter, frame: CoordinateFrame, centres: CellCentres, colour: QColor) -> None:
    # Without antialiasing, so that neighbours meet with no seam.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(NO_PEN)
    painter.setBrush(colour)
    for _cell, x, y in centres:
        painter.drawConvexPolygon(frame.outline.translated(x, y))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@lru_cache(maxsize=256)
def terrain_sign(name: str, radius: int, colour: str) -> QImage:
    """Return the small icon of a terrain, or its initial if it has no icon."""
    image = blank_image(4 * radius, 4 * radius)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(tint(colour, 0.62), max(1, radius * 0.24)))
    if name in _SIGNS:
        for line in _SIGNS[name]:
            points = [QPointF((2 + x) * radius, (2 + y) * radius) for x, y in line]
            painter.drawPolyline(QPolygonF(points))
    else:
        painter.setFont(fonts.font(2.2 * radius, bold=True))
        painter.drawText(QRectF(image.rect()), CENTRED, name[:1].upper())
    painter.end()
    return image


def draw_terrain(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, centres: CellCentres, signs: bool
) -> None:
    """Tint the cells by their terrain. With `signs`, add each terrain's icon."""
    by_name: dict[str, CellCentres] = defaultdict(list)
    for centre in centres:
        if name := model.board.terrain.get(centre[0]):
            by_name[name].append(centre)
    colour = PAPER if model.board.image and model.shows("image") else INK
    radius, drop = max(1, round(frame.cell_size * 0.085)), frame.cell_size * 0.33
    for name, own in by_name.items():
        _fill(painter, frame, own, model.terrain_colour(model.board.terrain_types[name]))
        if name == "low" and colour == PAPER:
            _outline_low_objects(painter, model, frame, own)
        for _cell, x, y in own if signs else ():
            sign = terrain_sign(name, radius, colour)
            painter.drawImage(round(x) - 2 * radius, round(y + drop) - 2 * radius, sign)


def _outline_low_objects(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, centres: CellCentres
) -> None:
    """Outline the low objects. Cover decides shots, and a tint is lost on a busy image."""
    board, cells = model.board, [cell for cell, _x, _y in centres]
    borders = frame.border(cells, lambda cell: board.terrain.get(cell) == "low", 0.93)
    for ink, width in ((tint(INK, 0.45), 0.055), (board.terrain_types["low"].colour, 0.03)):
        painter.setPen(pen(ink, max(1, frame.cell_size * width)))
        painter.drawLines(borders)


def _is_held(owners: Mapping[Cell, str], side: str, cell: Cell) -> bool:
    return owners.get(cell) == side


def draw_owners(
    painter: QPainter, model: RenderModel, frame: CoordinateFrame, centres: CellCentres
) -> None:
    """Tint and outline the cells that each side holds."""
    owners = model.view.owners
    by_side: dict[str, CellCentres] = defaultdict(list)
    for centre in centres:
        if side := owners.get(centre[0]):
            by_side[side].append(centre)
    for side, own in by_side.items():
        _fill(painter, frame, own, model.owner_colour(side))
        cells = [cell for cell, _x, _y in own]
        borders = frame.border(cells, partial(_is_held, owners, side), 0.955)
        painter.setPen(pen(model.view.side_colour(side), max(1, frame.cell_size * 0.036)))
        painter.drawLines(borders)


def draw_off_map(
    painter: QPainter, frame: CoordinateFrame, centres: CellCentres, pixel_ratio: float
) -> None:
    """Draw off-map cells grey, hatched and outlined, unlike any terrain or side's colour."""
    grid, zero = frame.grid, frame.point((0, 0))
    _fill(painter, frame, centres, tint(*OFF_MAP_TINT))
    # Three strokes to a cell, which join those of its neighbours into unbroken lines.
    angle = math.radians(grid.bearing(1 if grid.kind == "hex-pointy" else 2))
    dx, dy = math.sin(angle), -math.cos(angle)
    apart, long, short = (3**0.5 / 4, 0.5, 0.25) if grid.is_hex else (8**-0.5, 2**-0.5, 8**-0.5)
    strokes = [
        QLineF(*(frame.point((n * dx - aside * dy, n * dy + aside * dx)) - zero for n in (-h, h)))
        for aside, h in ((-apart, short), (0, long), (apart, short))
    ]
    painter.setPen(
        QPen(tint(INK, 0.35), max(pixel_ratio, frame.cell_size / 60), c=Qt.PenCapStyle.FlatCap)
    )
    painter.drawLines([stroke.translated(x, y) for stroke in strokes for _cell, x, y in centres])
    painter.setPen(pen(INK, max(1.5 * pixel_ratio, frame.cell_size / 22)))
    painter.drawLines(frame.border((centre[0] for centre in centres), lambda at: at not in grid, 1))


def draw_grid(
    painter: QPainter,
    frame: CoordinateFrame,
    centres: CellCentres,
    strength: float,
    pixel_ratio: float,
) -> None:
    """Draw the grid's lines. `strength` scales their opacity."""
    grid = frame.grid
    corners = [frame.outline.at(index) for index in range(frame.outline.size())]
    sides = [QLineF(corner, corners[(i + 1) % len(corners)]) for i, corner in enumerate(corners)]
    half, stride = len(sides) // 2, 1 if grid.is_hex else 2
    # Each cell draws half of its sides, and the others only where it has no neighbour to do so.
    lines = [side.translated(x, y) for side in sides[:half] for _cell, x, y in centres]
    (left, top), (right, bottom) = grid.corner, grid.far_corner
    for cell, x, y in centres:
        if grid.off_map or not (left < cell[0] < right and top < cell[1] < bottom):
            lines += [
                sides[index].translated(x, y)
                for index in range(half, len(sides))
                if grid.ahead(cell, index * stride + 1) not in grid
            ]
    painter.setPen(
        QPen(tint(grid.colour, grid.opacity * strength), max(pixel_ratio, frame.cell_size / 70))
    )
    painter.drawLines(lines)


def draw_cell_labels(
    painter: QPainter,
    frame: CoordinateFrame,
    centres: CellCentres,
    pixel_ratio: float,
    covered: list[QRectF],
) -> None:
    """Write the cells' labels, but for those that would be partly under the `covered` plates."""
    grid = frame.grid
    size = round(
        max(9 * pixel_ratio, min(frame.cell_size * 0.135, 5 * pixel_ratio + frame.cell_size * 0.09))
    )
    rise = frame.cell_size * (0.4 if grid.kind == "hex-pointy" else 0.47) - size * 0.9
    labels = []
    for cell, x, y in centres:
        name = grid.name(cell)
        width = fonts.width(name) * size
        plate = QRectF(x - width / 2 - size * 0.2, y - rise - size * 0.85, width + size * 0.4, size)
        if not any(map(plate.intersects, covered)):
            labels.append((name, QPointF(x - width / 2, y - rise), plate))
    # A faint plate calms a busy picture under the letters, and is not seen on a plain one.
    behind = contrast_colour(grid.colour)
    painter.setPen(NO_PEN)
    painter.setBrush(tint(behind, 0.38 if behind == INK else 0.55))
    for _name, _at, plate in labels:
        painter.drawRoundedRect(plate, size * 0.3, size * 0.3)
    painter.setFont(fonts.font(size))
    painter.setPen(tint(grid.colour, min(1.0, grid.opacity + 0.45)))
    for name, at, _plate in labels:
        painter.drawText(at, name)
