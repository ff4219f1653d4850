"""Paints the seats' maps with the one renderer: tiles for the page, and whole pictures."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexwright.export import picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.host import limits
from hexwright.host.game_copy import Scene
from hexwright.host.map_space import map_frame
from hexwright.render import renderer
from hexwright.render.image_cache import ImageCache, to_vips
from hexwright.render.render_model import RenderModel
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import State

TILE_SIZE = 256
"""A tile's side, in CSS pixels."""
MAX_ZOOM = 8
MAX_PIXEL_RATIO = 3
_MAX_MODELS = 12
_MAX_CACHED_BYTES = 16_000_000
_ENTRY_BYTES = 500
"""About what a cached picture takes beyond its own bytes."""


class Tile(NamedTuple):
    """A square of the map. At a zoom of z, a cell is 2 ** z CSS pixels across."""

    zoom: float
    x: int
    y: int
    pixel_ratio: int


class MapPainter:
    """Paints and encodes pictures, and keeps the latest. Only one thread may use it."""

    def __init__(self, assets: Mapping[str, Asset]) -> None:
        self._images = ImageCache(assets)
        self._models: OrderedDict[str, RenderModel] = OrderedDict()
        self._encoded: OrderedDict[object, bytes] = OrderedDict()
        self._cached_bytes = 0

    def close(self) -> None:
        self._images.release()

    def tile(self, scene: Scene, tile: Tile) -> bytes:
        """Return a tile as WebP. Beyond the map, it is plain background."""
        return self._cached((scene.key, tile), lambda: self._paint_tile(self._model(scene), tile))

    def whole_map(self, view: State, revision: int, width: int) -> bytes:
        """Return as PNG the picture that `export` makes. Raise InvalidValue if it is too large."""

        def paint() -> bytes:
            settings = PictureSettings(width)
            picture.lay_out(view, self._images, settings, limits.MAX_PICTURE_PIXELS)
            return picture.encode(picture.render(view, self._images, settings), ".png")

        return self._cached((view.viewer, revision, width), paint)

    def chart(self, key: str) -> bytes:
        """Return a chart's picture as WebP."""

        def paint() -> bytes:
            chart = self._images.levels(key)[0]
            image = QImage(chart.size(), QImage.Format.Format_RGB32)
            image.fill(QColor("white"))
            with QPainter(image) as painter:
                painter.drawImage(0, 0, chart)
            return bytes(to_vips(image).webpsave_buffer(Q=88, effort=1, keep="none"))

        return self._cached(("chart", key), paint)

    def _cached(self, key: object, paint: Callable[[], bytes]) -> bytes:
        if key in self._encoded:
            self._encoded.move_to_end(key)
            return self._encoded[key]
        self._encoded[key] = data = paint()
        self._cached_bytes += len(data) + _ENTRY_BYTES
        while self._cached_bytes > _MAX_CACHED_BYTES:
            self._cached_bytes -= len(self._encoded.popitem(last=False)[1]) + _ENTRY_BYTES
        return data

    def _model(self, scene: Scene) -> RenderModel:
        if scene.key not in self._models:
            model = RenderModel(scene.view, self._images, display=scene.display)
            if self._models:
                model.reuse_caches(next(reversed(self._models.values())))
            self._models[scene.key] = model
            if len(self._models) > _MAX_MODELS:
                self._models.popitem(last=False)
        self._models.move_to_end(scene.key)
        return self._models[scene.key]

    def _paint_tile(self, model: RenderModel, tile: Tile) -> bytes:
        side, cell_size = TILE_SIZE * tile.pixel_ratio, 2**tile.zoom
        frame = map_frame(model.board, cell_size * tile.pixel_ratio)
        area = QRectF(tile.x * side, tile.y * side, side, side)
        image = QImage(side, side, QImage.Format.Format_RGB32)
        image.fill(QColor(picture.BACKGROUND))
        if area.intersects(frame.bounds()):
            with QPainter(image) as painter:
                painter.translate(-area.topLeft())
                labels = renderer.label_size(cell_size)
                renderer.paint(
                    painter, model, frame, area, pixel_ratio=tile.pixel_ratio, labels=labels
                )
        # Flaws are too small to see on a dense screen.
        quality = 88 if tile.pixel_ratio == 1 else 75
        return bytes(to_vips(image).webpsave_buffer(Q=quality, effort=1, keep="none"))
