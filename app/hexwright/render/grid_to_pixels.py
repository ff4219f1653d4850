"""Converts between grid space and the pixels that are being painted."""

import math
from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF, QTransform

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Box, Point
from hexwright_engine.board.labels import Cell


class CoordinateFrame:
    """A mapping from grid space to pixels: by default the scene's, which are the image's."""

    def __init__(self, board: Board, scene_to_pixels: QTransform | None = None) -> None:
        self.board, self.grid = board, board.grid
        outer = scene_to_pixels or QTransform()
        self.image_transform = (
            QTransform.fromScale(1, board.image.stretch if board.image else 1) * outer
        )
        """The transform from the image's own pixels."""
        self.transform = QTransform(*board.grid.to_image()) * self.image_transform
        self._inverse = self.transform.inverted()[0]
        t = self.transform
        self._matrix = t.m11(), t.m12(), t.m21(), t.m22(), t.dx(), t.dy()
        self.cell_size = min(math.hypot(t.m11(), t.m12()), math.hypot(t.m21(), t.m22()))
        """The distance in pixels between neighbouring cells' centres."""
        origin = self.point((0, 0))
        self.outline = QPolygonF([self.point(corner) - origin for corner in self.grid.outline])

    def xy(self, point: Point) -> Point:
        """Convert a point from grid space to pixels, as a tuple."""
        xx, xy, yx, yy, dx, dy = self._matrix
        return xx * point[0] + yx * point[1] + dx, xy * point[0] + yy * point[1] + dy

    def point(self, point: Point) -> QPointF:
        """Convert a point from grid space to pixels."""
        return QPointF(*self.xy(point))

    def centre(self, cell: Cell) -> QPointF:
        return self.point(self.grid.centre(cell))

    def polygon(self, cell: Cell) -> QPolygonF:
        """Return a cell's outline in pixels."""
        return self.outline.translated(self.centre(cell))

    def line(self, points: Iterable[Point]) -> QPolygonF:
        """Convert a polyline from grid space to pixels."""
        return QPolygonF([self.point(point) for point in points])

    def border(
        self, cells: Iterable[Cell], inside: Callable[[Cell], bool], inset: float
    ) -> list[QLineF]:
        """Return the sides of these cells that face a cell which is not inside."""
        grid = self.grid
        corners = [self.outline.at(index) * inset for index in range(self.outline.size())]
        sides = [QLineF(*ends) for ends in zip(corners, [*corners[1:], corners[0]], strict=True)]
        facings = range(1, len(grid.directions) + 1, 1 if grid.is_hex else 2)
        return [
            side.translated(self.centre(cell))
            for cell in cells
            for side, facing in zip(sides, facings, strict=True)
            if not inside(grid.ahead(cell, facing))
        ]

    def to_grid(self, pixel: QPointF) -> Point:
        point = self._inverse.map(pixel)
        return point.x(), point.y()

    def box(self, pixels: QRectF) -> Box:
        """Return the box in grid space that holds these pixels."""
        box = self._inverse.mapRect(pixels)
        return box.left(), box.top(), box.right(), box.bottom()

    def rect(self, box: Box) -> QRectF:
        """Return the rectangle of pixels that holds a box in grid space."""
        return self.transform.mapRect(QRectF(QPointF(*box[:2]), QPointF(*box[2:])))

    def bearing(self, facing: int) -> float:
        """Return a facing in degrees clockwise from up, as seen on a turned or stretched grid."""
        angle = math.radians(self.grid.bearing(facing))
        (x0, y0), (x1, y1) = self.xy((0, 0)), self.xy((math.sin(angle), -math.cos(angle)))
        return round(math.degrees(math.atan2(x1 - x0, y0 - y1)), 1)

    def bounds(self) -> QRectF:
        """Return the rectangle that holds both the grid and the images."""
        bounds = self.rect(self.grid.bounds())
        for _asset, rect in self.image_rects():
            bounds |= rect
        return bounds

    def image_rects(self) -> Iterator[tuple[str, QRectF]]:
        """Yield the asset key and the rectangle of the map's image, and then of its overlay."""
        if image := self.board.image:
            yield image.asset, self.image_transform.mapRect(QRectF(0, 0, image.width, image.height))
            if overlay := image.overlay:
                rect = QRectF(overlay.left, overlay.top, overlay.width, overlay.height)
                yield overlay.asset, self.image_transform.mapRect(rect)
