"""A timeline as an animated GIF or WebP. Frames wait on disk, so memory holds only a few."""

import struct
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from hexwright import language
from hexwright.export import picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.render import counter_layout, fonts, object_layers, renderer, strokes
from hexwright.render.coordinate_frame import CoordinateFrame
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.render.strokes import INK, NO_BRUSH, pen
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk, images
from hexwright_engine.model.display import Display, Motion
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import timeline
from hexwright_engine.session.session import Session
from hexwright_engine.session.timeline import Moment
from hexwright_engine.text import _, ngettext

FORMATS = {".gif": "GIF", ".webp": "WebP"}
DEFAULT_WIDTH = 800
_MOST_PIXELS = 200_000_000
"""In all the frames together. It bounds the time, and the room taken on disk."""
_LARGEST_FRAME = 6_000_000
_MOST_ROWS = 1_000_000  # The PNG reader's limit.
_GLIDE = 5
"""Frames between two stops, when a unit moves."""
_GLIDE_MS, _HOLD_MS, _LINE_MS, _LAST_MS = 90, 600, 500, 2000
_ROWS, _LEADING = 4, 1.45
_FIRE = "#ffd43b"


def timeline_stops(
    session: Session, viewer: str, turn: int | None, progress: Callable[[float], None] | None = None
) -> list[Moment]:
    """Of one turn or of the whole game, told in the reports' language."""
    if turn:
        timeline.steps_to_end(session, turn)  # Refuses a wrong turn in the user's own language.
    with language.report_language():
        stops = timeline.moments(session, viewer, progress)
        return timeline.moments_of_turn(session, stops, turn) if turn else stops


def _eventful(stops: list[Moment]) -> list[Moment]:
    """Without the orders that were only written down."""
    return [
        stop
        for index, stop in enumerate(stops)
        if index in (0, len(stops) - 1) or stop.lines or stop.motions
    ]


def _turn_ends(stops: list[Moment]) -> list[Moment]:
    ends = {stop.turn: Moment(stop.view, "", [], []) for stop in stops[1:]}
    return [stops[0], *ends.values()]


def _moves(stop: Moment) -> dict[str, list[Cell]]:
    ways: dict[str, list[Cell]] = {}
    for motion in stop.motions:
        if motion.unit and len(set(motion.cells)) > 1:
            way = ways.setdefault(motion.unit, [])
            way += motion.cells[1:] if way[-1:] == [motion.cells[0]] else motion.cells
    return ways


@language.report_language()
def _caption(stop: Moment) -> list[str]:
    lines = stop.lines or [stop.title]
    if len(lines) <= _ROWS:
        return lines
    left = len(lines) - _ROWS + 1
    more = ngettext("…and {count} more line", "…and {count} more lines", left)
    return [*lines[: _ROWS - 1], more.format(count=left)]


class Animation:
    """The frames, all of one size. A long game loses its gliding, then all but its turns' ends."""

    def __init__(self, stops: list[Moment], gallery: ImageCache, plan: PictureSettings) -> None:
        # A legend would change its height from frame to frame.
        self._gallery, self._plan = gallery, replace(plan, legend=False)
        self._stops = stops = _eventful(stops)
        self._size = max(10, round(plan.width / 60))
        self._foot = max(picture.lay_out(stop.view, gallery, self._plan).height for stop in stops)
        self.width = plan.width
        self.height = self._foot + round(self._size * (_ROWS * _LEADING + 0.6))
        most = min(_MOST_PIXELS // (self.width * self.height), _MOST_ROWS // self.height)
        gliding = len(stops) + _GLIDE * sum(bool(_moves(stop)) for stop in stops[1:])
        self._glides = gliding <= most
        if len(stops) > most:
            self._stops = _turn_ends(stops)
        self.frame_count = gliding if self._glides else len(self._stops)
        if self.frame_count > most or self.width * self.height > _LARGEST_FRAME:
            raise InvalidValue(_("The animation is too large. Make it narrower, or of one turn."))

    def frames(self) -> Iterator[tuple[QImage, int]]:
        """Each with the milliseconds that it stays."""
        for index, stop in enumerate(self._stops):
            if index and self._glides and _moves(stop):
                yield from self._glide(self._stops[index - 1], stop)
            image = self._page(stop, self._plan)
            with QPainter(image) as painter:
                frame = self._enter_map(painter, stop)
                for motion in stop.motions:
                    if not motion.unit:
                        _draw_shot(painter, frame, motion)
            rest = _LAST_MS if index == len(self._stops) - 1 else 0
            yield image, _HOLD_MS + _LINE_MS * len(_caption(stop)) + rest

    def _page(self, stop: Moment, plan: PictureSettings) -> QImage:
        image = QImage(self.width, self.height, QImage.Format.Format_RGB32)
        image.fill(QColor(picture.BACKGROUND))
        size, room = self._size, self.width - 2 * self._size
        with QPainter(image) as painter:
            painter.drawImage(0, 0, picture.render(stop.view, self._gallery, plan))
            painter.setPen(QColor(INK))
            painter.setFont(fonts.font(size))
            for row, line in enumerate(_caption(stop)):
                box = QRectF(size, self._foot + row * size * _LEADING, room, size * _LEADING)
                text = fonts.elided(line, room / size)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
        return image

    def _enter_map(self, painter: QPainter, stop: Moment) -> CoordinateFrame:
        page = picture.lay_out(stop.view, self._gallery, self._plan)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(page.map_rect)
        return page.frame

    def _glide(self, before: Moment, stop: Moment) -> Iterator[tuple[QImage, int]]:
        ways, hidden, grid = _moves(stop), self._plan.hidden, stop.view.board.grid
        with language.report_language():
            earlier, later = display_of(before.view).counters, display_of(stop.view).counters
        looks = {each.unit: each.style for each in (*later, *earlier)}
        still = Display(tuple(each for each in earlier if each.unit not in ways))
        sheet = RenderModel(stop.view, self._gallery, hidden, still)
        ground = self._page(stop, replace(self._plan, hidden=hidden | {"units", "paths"}))
        with QPainter(ground) as painter:
            frame = self._enter_map(painter, stop)
            renderer.paint_units(painter, sheet, frame, grid.bounds(), None)
        for tick in range(1, _GLIDE + 1):
            image = ground.copy()
            with QPainter(image) as painter:
                self._enter_map(painter, stop)
                for unit, way in ways.items() if sheet.shows("units") else ():
                    leg, share = divmod((len(way) - 1) * tick / (_GLIDE + 1), 1)
                    passed, goal, look = way[: int(leg) + 1], way[int(leg) + 1], looks[unit]
                    points = [frame.centre(cell) for cell in passed]
                    at: QPointF = points[-1] + (frame.centre(goal) - points[-1]) * share
                    if look.symbol == "triangle" and goal != passed[-1]:
                        heading = grid.facing_towards(grid.centre(passed[-1]), grid.centre(goal))
                        look = replace(look, facing=heading)
                    strokes.draw_haloed_line(painter, QPolygonF([*points, at]), look.colour, 2)
                    object_layers.draw_look(
                        painter, sheet, frame, look, at, counter_layout.COUNTER_RADIUS
                    )
            yield image, _GLIDE_MS


def _draw_shot(painter: QPainter, frame: CoordinateFrame, motion: Motion) -> None:
    if motion.hit:
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen("#ff6b1a", 3))
        painter.drawEllipse(
            frame.centre(motion.cells[-1]), frame.cell_size * 0.6, frame.cell_size * 0.6
        )
    elif len(set(motion.cells)) > 1:
        line = QPolygonF([frame.centre(cell) for cell in motion.cells])
        strokes.draw_haloed_line(painter, line, _FIRE, 1.5, dashed=True)


def _write_strip(file: BinaryIO, reel: Animation, frames: Iterable[QImage]) -> None:
    """One tall PNG, a frame at a time: pyvips can read it back in the same way."""

    def chunk(kind: bytes, data: bytes) -> None:
        check = zlib.crc32(data, zlib.crc32(kind))
        file.writelines([struct.pack(">I", len(data)), kind, data, struct.pack(">I", check)])

    file.write(b"\x89PNG\r\n\x1a\n")
    chunk(
        b"IHDR", struct.pack(">IIBBBBB", reel.width, reel.height * reel.frame_count, 8, 2, 0, 0, 0)
    )
    packer = zlib.compressobj(0)
    rows = np.zeros((reel.height, 1 + 3 * reel.width), np.uint8)  # Each starts with "no filter".
    for frame in frames:
        rgb = frame.convertToFormat(QImage.Format.Format_RGB888)
        padded = np.frombuffer(rgb.constBits(), np.uint8).reshape(reel.height, -1)
        rows[:, 1:] = padded[:, : 3 * reel.width]
        chunk(b"IDAT", packer.compress(rows.tobytes()))
    chunk(b"IDAT", packer.flush())
    chunk(b"IEND", b"")


def encode(reel: Animation, suffix: str, progress: Callable[[float], None] | None = None) -> bytes:
    delays: list[int] = []

    def frames() -> Iterator[QImage]:
        for image, delay in reel.frames():
            delays.append(delay)
            if progress:
                progress(0.7 * len(delays) / reel.frame_count)
            yield image

    vips = images.vips()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "frames.png")
            with path.open("wb") as file:
                _write_strip(file, reel, frames())
            strip = vips.Image.pngload(str(path), access="sequential").copy()
            strip.set_type(vips.GValue.gint_type, "page-height", reel.height)
            strip.set_type(vips.GValue.gint_type, "loop", 0)
            strip.set_type(vips.GValue.array_int_type, "delay", delays)
            if suffix == ".webp":
                data = strip.webpsave_buffer(Q=80, effort=2, keep="none")
            else:
                # Undithered, what stands still is the same in each frame, and is stored once.
                data = strip.gifsave_buffer(dither=0, effort=1, interframe_maxerror=2, keep="none")
            del strip  # Windows cannot remove an open file.
    except OSError as error:
        message = _("The frames cannot be kept in the temporary folder: {cause}.")
        raise FileError(message.format(cause=error.strerror)) from None
    return bytes(data)


def save(
    stops: list[Moment],
    gallery: ImageCache,
    plan: PictureSettings,
    path: Path,
    progress: Callable[[float], None] | None = None,
) -> Animation:
    if path.suffix.lower() not in FORMATS:
        message = _("The name must end in one of: {suffixes}.")
        raise FileError(message.format(suffixes=", ".join(FORMATS))).at(path)
    reel = Animation(stops, gallery, plan)
    data = encode(reel, path.suffix.lower(), progress)
    if progress:
        progress(1)  # The last chance to cancel, before a file is replaced.
    disk.write_bytes(path, data)
    return reel
