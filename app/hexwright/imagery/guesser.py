"""Guesses a map's terrain on another thread, again whenever the examples change."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from hexwright.imagery.gallery import Gallery
from hexwright_engine.arrays import np
from hexwright_engine.board.board import Board, Image
from hexwright_engine.board.grid import Grid
from hexwright_engine.game.edits import guesses

if TYPE_CHECKING:
    from hexwright.imagery.likeness import Guesses, Looks

_WORKER = ThreadPoolExecutor(1)
_MOST_PIXELS = 16_000_000


@lru_cache(maxsize=1)
def _looks(gallery: Gallery, image: Image, grid: Grid) -> Looks:
    from hexwright.imagery import likeness  # It loads numpy.

    affordable = (_MOST_PIXELS / (image.width * image.height)) ** 0.5
    width = max(1, round(image.width * min(1, affordable, likeness.PIXELS_ACROSS / grid.size)))
    picture = gallery.at_least(image.asset, width)
    if picture.width() > width:
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    picture = picture.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(picture.constBits(), np.uint8).reshape(picture.height(), -1, 4)
    return likeness.looks_of(pixels, picture.width() / image.width, grid)


def guess(gallery: Gallery, board: Board) -> Guesses | None:
    from hexwright.imagery import likeness

    if board.image is None:
        return None
    return likeness.guess(_looks(gallery, board.image, board.grid), guesses.examples(board))


class Guesser(QObject):
    answered = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.answer: Guesses | None = None
        """While it is busy, the answer to an earlier question."""
        self._job: Future[Guesses | None] | None = None
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._collect)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def ask(self, gallery: Gallery, board: Board) -> None:
        if self._job:
            self._job.cancel()
        self._job = _WORKER.submit(guess, gallery, board)
        self._poll.start()

    def drop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self.answer = None
        self._poll.stop()
        _looks.cache_clear()  # It would keep a closed map's images alive.

    def _collect(self) -> None:
        if (job := self._job) and job.done():
            self._job = None
            self._poll.stop()
            self.answer = job.result()
            self.answered.emit()
