"""Hill shading from the cells' heights, lit from the top left."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.image_cache import to_qimage
from hexwright.render.render_model import RenderModel
from hexwright_engine.board.grid import Box, Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.files import images
from hexwright_engine.lazy_numpy import np

_PIXELS, _MAX_PIXELS_PER_CELL = 1_000_000, 12
_SHADOW, _LIGHT = 0.5, 0.3
"""The opacities on the steepest slopes."""

_cache: list[tuple[Mapping[Cell, int], object, QImage]] = []
"""The last shading. Every edit makes a new render model, but few edits touch the heights."""


def draw_hills(painter: QPainter, model: RenderModel, frame: CoordinateFrame) -> None:
    """Draw the hill shading, if the board has heights and the layer is shown."""
    board = model.board
    if not (board.heights and model.shows("hills")):
        return
    grid, box = board.grid, board.grid.bounds()
    shape = grid.kind, grid.stagger, box
    shading = next((e[2] for e in _cache if e[0] is board.heights and e[1] == shape), None)
    if shading is None:
        shading = _shading(grid, board.heights, box)
        _cache[:] = [(board.heights, shape, shading)]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setTransform(frame.transform, True)
    painter.drawImage(QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1]), shading)
    painter.restore()


def _blurred(values: Any, radius: float) -> Any:
    image = images.vips().Image.new_from_array(values)
    return image.gaussblur(radius, min_ampl=0.01, precision="float").numpy().reshape(values.shape)


def _shading(grid: Grid, heights: Mapping[Cell, int], box: Box) -> QImage:
    size = np.subtract(box[2:], box[:2])
    fineness = np.clip(np.sqrt(_PIXELS / size.prod()), 1, _MAX_PIXELS_PER_CELL)
    counts = np.maximum(np.ceil(size * fineness), 2).astype(int)
    centres = np.array([grid.centre(cell) for cell in heights])
    x, y = np.clip(((centres - box[:2]) / size * counts).astype(int), 0, counts - 1).T
    metres, known = np.zeros((2, counts[1], counts[0]), np.float32)
    values = np.fromiter(heights.values(), np.float32)
    metres[y, x], known[y, x] = values - values.mean(), 1
    # Each centre's height is spread around it, which gives slopes where cells would give steps.
    weight = _blurred(known, 0.55 * fineness)
    surface = _blurred(metres, 0.55 * fineness) / np.maximum(weight, 1e-9)
    cover = np.clip(weight * fineness**2 * 3 - 0.6, 0, 1)
    facing = sum(np.gradient(surface)) * cover
    # Steep is measured against the map itself, so that a plain's few hills show too.
    steep = max(np.percentile(np.abs(facing[y, x]), 97), 2 / fineness)
    lit = np.tanh(facing / steep)
    pixels = np.zeros((*lit.shape, 4), np.uint8)
    pixels[lit > 0, :3] = 255
    pixels[..., 3] = 255 * np.where(lit > 0, lit * _LIGHT, -lit * _SHADOW)
    return to_qimage(images.vips().Image.new_from_array(pixels))
