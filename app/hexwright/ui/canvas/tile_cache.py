"""The map in cached tiles, so that a frame costs the same however much is on it.

Tiles are painted on the window's own thread, a few milliseconds' worth in each frame, over what
is left from the last zoom. Painting is mostly Python, so another thread would only fight this
one for the interpreter. After a step, only the part of a tile that has changed is painted.
"""

import math
import time
from functools import reduce

from PySide6.QtCore import QMarginsF, QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from hexwright.render import renderer
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.render_model import RenderModel
from hexwright_engine.board.grid import Box

TILE_SIZE = 256
_BUDGET_WHILE_MOVING = 0.004
_BUDGET_AFTER_EDIT = 0.08
_BUDGET_AFTER_OPENING = 0.2
"""Seconds of painting in one frame. An edit or a new game is given time to appear at once."""
_MAX_SPARE_TILES = 48
"""How many tiles are kept beyond those in sight. Each takes a quarter of a megabyte."""
_THUMBNAIL_SIZE = 1024

Key = tuple[int, int]


class _ZoomLevel:
    """The tiles painted at one scale."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.tiles: dict[Key, QImage] = {}
        self.contents: dict[Key, set[tuple[Box, object]]] = {}
        """What each tile shows of the display. One whose ground has changed has no entry."""
        self.stale: set[Key] = set()
        self.blurred: set[Key] = set()
        """Painted before a huge image's detail was ready."""


class TileCache:
    """Paints a render model in tiles, and keeps them until the model or the zoom changes."""

    def __init__(self, model: RenderModel, background: QColor) -> None:
        self._model, self._background = model, background
        self._level = _ZoomLevel(0)
        self._previous_level: _ZoomLevel | None = None
        self._thumbnail: QImage | None = None
        self._budget = _BUDGET_AFTER_EDIT
        self.complete = False
        """Whether the last frame had every tile that it needed."""
        self.sharp = False
        """Whether, besides, every tile had all the image's detail."""

    def sharpen(self) -> None:
        """Have the blurred tiles painted again."""
        self._level.stale |= self._level.blurred
        for key in self._level.blurred:
            self._level.contents.pop(key, None)

    def set_model(self, model: RenderModel) -> None:
        """Switch to another render model. The old tiles show until they are painted again."""
        if not model.has_ground_of(self._model):
            self._level.contents, self._thumbnail = {}, None
        elif model.display == self._model.display:  # As after a roll of the dice.
            return
        # Another viewer must not see the old tiles, even for a frame.
        if (
            model.view.viewer != self._model.view.viewer
            or model.image_cache is not self._model.image_cache
        ):
            self._level = _ZoomLevel(self._level.scale)
        is_new_game = model.image_cache is not self._model.image_cache
        self._budget = _BUDGET_AFTER_OPENING if is_new_game else _BUDGET_AFTER_EDIT
        model.reuse_caches(self._model)
        self._model, self._previous_level = model, None
        self._level.stale = set(self._level.tiles)

    def draw(self, painter: QPainter, scale: float, visible: QRect, pixel_ratio: float) -> None:
        """Draw the visible tiles, after painting as many missing ones as the frame has time for.

        `visible` and the painter are in pixels at this scale, from the scene's origin.
        """
        if scale != self._level.scale:
            if self._previous_level is None or self.complete:
                self._previous_level = self._level if self._level.tiles else None
            self._level = _ZoomLevel(scale)
        frame = CoordinateFrame(self._model.board, QTransform.fromScale(scale, scale))
        # A little more than the map, for what hangs over its edge.
        margin = math.ceil(frame.cell_size)
        shown = visible & frame.bounds().toAlignedRect().adjusted(-margin, -margin, margin, margin)
        level, wanted = self._level, _tile_keys(shown)
        self._paint_some(frame, wanted, visible.center(), pixel_ratio)

        missing = [key for key in wanted if key not in level.tiles]
        self.complete = not missing and level.stale.isdisjoint(wanted)
        self.sharp = self.complete and level.blurred.isdisjoint(wanted)
        if missing:
            self._draw_placeholder(painter, frame, missing)
        for key in wanted:
            if key in level.tiles:
                painter.drawImage(key[0] * TILE_SIZE, key[1] * TILE_SIZE, level.tiles[key])
        if len(level.tiles) > _MAX_SPARE_TILES + len(wanted):
            level.tiles = {key: level.tiles[key] for key in wanted if key in level.tiles}
            level.contents = {key: level.contents[key] for key in wanted if key in level.contents}

    def _paint_some(
        self, frame: CoordinateFrame, wanted: list[Key], centre: QPoint, pixel_ratio: float
    ) -> None:
        level, deadline = self._level, time.perf_counter() + self._budget
        self._budget = _BUDGET_WHILE_MOVING
        due = [key for key in wanted if key not in level.tiles or key in level.stale]
        model, labels = self._model, renderer.label_size(frame.cell_size / pixel_ratio)
        if due and labels and not model.lay_out_labels(labels, deadline):
            return
        middle = centre.x() / TILE_SIZE - 0.5, centre.y() / TILE_SIZE - 0.5
        for key in sorted(due, key=lambda key: math.dist(key, middle)):
            started = time.perf_counter()
            area = QRectF(key[0] * TILE_SIZE, key[1] * TILE_SIZE, TILE_SIZE, TILE_SIZE)
            # A counter or a plate also hides the labels of the cells around it.
            margin = frame.cell_size + renderer.BLEED
            around = QMarginsF(margin, margin, margin, margin)
            contents, changed = model.drawn_in(frame.box(area + around), labels), area
            if key in level.contents:
                boxes = (frame.rect(box) + around for box, _part in contents ^ level.contents[key])
                changed = QRectF((reduce(QRectF.united, boxes, QRectF()) & area).toAlignedRect())
            else:
                level.tiles[key] = QImage(TILE_SIZE, TILE_SIZE, QImage.Format.Format_RGB32)
                level.blurred.discard(key)
            level.contents[key] = contents
            level.stale.discard(key)
            if changed.isEmpty():
                continue
            blurred = model.image_cache.fallback_count
            with QPainter(level.tiles[key]) as painter:
                painter.translate(-area.topLeft())
                painter.setClipRect(changed)
                painter.fillRect(changed, self._background)
                renderer.paint(
                    painter, model, frame, changed, pixel_ratio=pixel_ratio, labels=labels
                )
            if model.image_cache.fallback_count > blurred:
                level.blurred.add(key)
            now = time.perf_counter()
            if now + (now - started) > deadline:  # The next will take about as long.
                return

    def _draw_placeholder(
        self, painter: QPainter, frame: CoordinateFrame, missing: list[Key]
    ) -> None:
        """Fill in for missing tiles with those of the last zoom, or else with a thumbnail."""
        earlier, bounds = self._previous_level or _ZoomLevel(self._level.scale), frame.bounds()
        ratio = self._level.scale / earlier.scale
        gaps, old = QRect(), set[Key]()
        for key in missing:
            area = (
                QRect(key[0] * TILE_SIZE, key[1] * TILE_SIZE, TILE_SIZE, TILE_SIZE)
                & bounds.toAlignedRect()
            )
            under = (
                _tile_keys(QTransform.fromScale(1 / ratio, 1 / ratio).mapRect(area))
                if ratio > 0.2
                else []
            )
            have = {each for each in under if each in earlier.tiles}
            old |= have
            if not have or len(have) < len(under):
                gaps |= area
        painter.save()
        if not gaps.isEmpty():
            if self._thumbnail is None:
                whole = renderer.thumbnail(
                    self._model, _THUMBNAIL_SIZE, _THUMBNAIL_SIZE, base_only=True
                )
                self._thumbnail = whole.convertToFormat(QImage.Format.Format_RGB32)
            painter.setClipRect(gaps)
            painter.drawImage(bounds, self._thumbnail)
            painter.setClipping(False)
        side = TILE_SIZE * ratio
        for key in old:
            painter.drawImage(QRectF(key[0] * side, key[1] * side, side, side), earlier.tiles[key])
        painter.restore()


def _tile_keys(area: QRect) -> list[Key]:
    if area.isEmpty():
        return []
    columns = range(area.left() // TILE_SIZE, area.right() // TILE_SIZE + 1)
    return [
        (x, y)
        for y in range(area.top() // TILE_SIZE, area.bottom() // TILE_SIZE + 1)
        for x in columns
    ]
