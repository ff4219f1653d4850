"""Runs the terrain classifier on another thread."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from hexwright.render.image_cache import ImageCache
from hexwright_engine.board.board import Board, Image
from hexwright_engine.board.grid import Grid
from hexwright_engine.lazy_numpy import np
from hexwright_engine.ruleset.edits import terrain_guesses

if TYPE_CHECKING:
    from hexwright.imagery.terrain_classifier import CellFeatures, Guesses

_WORKER = ThreadPoolExecutor(1)
_MAX_PIXELS = 16_000_000


@lru_cache(maxsize=1)
def _cell_features(image_cache: ImageCache, image: Image, grid: Grid) -> CellFeatures:
    from hexwright.imagery import terrain_classifier  # It loads numpy.

    affordable = (_MAX_PIXELS / (image.width * image.height)) ** 0.5
    width = max(
        1, round(image.width * min(1, affordable, terrain_classifier.PIXELS_ACROSS / grid.size))
    )
    picture = image_cache.at_least(image.asset, width)
    if picture.width() > width:
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    picture = picture.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(picture.constBits(), np.uint8).reshape(picture.height(), -1, 4)
    return terrain_classifier.cell_features(pixels, picture.width() / image.width, grid)


def guess_terrain(image_cache: ImageCache, board: Board) -> Guesses | None:
    """Classify a board's cells by its examples. Return None without an image or enough of them."""
    from hexwright.imagery import terrain_classifier

    if board.image is None:
        return None
    return terrain_classifier.classify(
        _cell_features(image_cache, board.image, board.grid), terrain_guesses.examples(board)
    )


class TerrainGuesser(QObject):
    """Runs `guess_terrain` in the background, and emits `finished` when `result` is ready."""

    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.result: Guesses | None = None
        """The latest guesses. While it is busy, they are those of an earlier job."""
        self._job: Future[Guesses | None] | None = None
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._collect)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, image_cache: ImageCache, board: Board) -> None:
        """Start guessing, in place of any job that is under way."""
        if self._job:
            self._job.cancel()
        self._job = _WORKER.submit(guess_terrain, image_cache, board)
        self._poll.start()

    def cancel(self) -> None:
        """Cancel the job, and forget the result."""
        if self._job:
            self._job.cancel()
        self._job = self.result = None
        self._poll.stop()
        _cell_features.cache_clear()  # It would keep a closed map's images alive.

    def _collect(self) -> None:
        if (job := self._job) and job.done():
            self._job = None
            self._poll.stop()
            self.result = job.result()
            self.finished.emit()
