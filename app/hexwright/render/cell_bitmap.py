"""Coloured cells as one small image, for zooms at which there are too many to draw one by one.

Each cell is two pixels, so that every other column can lie half a cell on, like bricks.
"""

from collections.abc import Iterable, Mapping
from itertools import chain

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.lazy_numpy import np


def cell_bitmap(grid: Grid, colours: Mapping[Cell, int]) -> QImage:
    """Return a bitmap of the cells in these colours, which are values of `QColor.rgba`."""
    return cell_bitmap_of(grid, colours, colours.values())


def cell_bitmap_of(grid: Grid, cells: Iterable[Cell], colours: Iterable[int]) -> QImage:
    """Return a bitmap of the cells, given a colour for each in the same order."""
    columns, rows = np.fromiter(chain.from_iterable(cells), np.intp).reshape(-1, 2).T
    left, top = grid.corner
    pointy = grid.kind == "hex-pointy"
    lines, along = (rows - top, columns - left) if pointy else (columns - left, rows - top)
    shape = (grid.rows, grid.columns) if pointy else (grid.columns, grid.rows)
    pixels = np.zeros((shape[0], 2 * shape[1] + 2), np.uint32)
    first = 2 * along + 1 + ((rows if pointy else columns) & 1) * round(2 * grid.offset)
    pixels[lines, first] = pixels[lines, first + 1] = np.fromiter(colours, np.uint32)
    pixels = np.ascontiguousarray(pixels if pointy else pixels.T)
    raw = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32)
    return raw.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def draw_cell_bitmaps(painter: QPainter, frame: CoordinateFrame, *layers: QImage) -> None:
    """Draw bitmaps from `cell_bitmap`, stretched over the grid."""
    grid = frame.grid
    (pitch_x, pitch_y), (half_x, half_y) = grid.pitch, grid.half_size
    if grid.kind == "hex-pointy":
        target = QRectF(-0.5, half_y - pitch_y / 2, grid.columns + 1, grid.rows * pitch_y)
    else:
        target = QRectF(half_x - pitch_x / 2, -0.5, grid.columns * pitch_x, grid.rows + 1)
    target.translate(grid.corner[0] * pitch_x, grid.corner[1] * pitch_y)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setTransform(frame.transform, True)
    for layer in layers:
        painter.drawImage(target, layer)
    painter.restore()
