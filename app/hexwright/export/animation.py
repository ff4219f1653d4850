"""Export of a timeline as an animated GIF or WebP. Frames wait on disk to save memory."""

import tempfile
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from hexwright import language
from hexwright.export import picture, png_writer
from hexwright.export.picture_settings import PictureSettings
from hexwright.render import fonts, object_layers, renderer, strokes
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.render.strokes import INK, NO_BRUSH, pen
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk, images
from hexwright_engine.model.display import CounterStyle, Display, Motion
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import timeline
from hexwright_engine.session.session import Session
from hexwright_engine.session.timeline import Moment
from hexwright_engine.text import _, ngettext

FORMATS = {".gif": "GIF", ".webp": "WebP"}
DEFAULT_WIDTH = 800
_MAX_TOTAL_PIXELS = 200_000_000
"""The limit on the pixels of all frames together. It bounds the time and the disk space used."""
_MAX_FRAME_PIXELS = 6_000_000
_MAX_STRIP_ROWS = 1_000_000  # The PNG reader's limit.
_GLIDE_FRAMES = 5
"""The number of frames between two stops, when a unit moves."""
_GLIDE_MS, _HOLD_MS, _LINE_MS, _LAST_MS = 90, 600, 500, 2000
"""How long a gliding frame shows; a stop; each line of its caption more; and the last stop more."""
_CAPTION_ROWS, _LEADING = 4, 1.45
_SHOT_COLOUR, _HIT_COLOUR = "#ffd43b", "#ff6b1a"


def timeline_stops(
    session: Session, viewer: str, turn: int | None, progress: Callable[[float], None] | None = None
) -> list[Moment]:
    """Return the stops of one turn, or of the whole game, in the report language."""
    if turn:
        timeline.steps_to_end(session, turn)  # Refuses a wrong turn in the user's own language.
    with language.report_language():
        stops = timeline.moments(session, viewer, progress)
        return timeline.moments_of_turn(session, stops, turn) if turn else stops


def _eventful_stops(stops: list[Moment]) -> list[Moment]:
    """Return the first and last stops, and those at which something visibly happened."""
    return [
        stop
        for index, stop in enumerate(stops)
        if index in (0, len(stops) - 1) or stop.lines or stop.motions
    ]


def _turn_ends(stops: list[Moment]) -> list[Moment]:
    """Return the first stop, and an uncaptioned stop for the end of each turn."""
    ends = {stop.turn: Moment(stop.view, "", [], []) for stop in stops[1:]}
    return [stops[0], *ends.values()]


def _moves(stop: Moment) -> dict[str, list[Cell]]:
    """Return the path of each unit that moves at this stop."""
    paths: dict[str, list[Cell]] = {}
    for motion in stop.motions:
        if motion.unit and len(set(motion.cells)) > 1:
            path = paths.setdefault(motion.unit, [])
            path += motion.cells[1:] if path[-1:] == [motion.cells[0]] else motion.cells
    return paths


@language.report_language()
def _caption(stop: Moment) -> list[str]:
    """Return the lines to show under the map, shortened to fit the caption."""
    lines = stop.lines or [stop.title]
    if len(lines) <= _CAPTION_ROWS:
        return lines
    omitted = len(lines) - _CAPTION_ROWS + 1
    more = ngettext("…and {count} more line", "…and {count} more lines", omitted)
    return [*lines[: _CAPTION_ROWS - 1], more.format(count=omitted)]


class Animation:
    """The frames of an animation, all of one size.

    A game too long for the limits first loses its gliding moves, then all but its turns' ends.
    """

    def __init__(
        self, stops: list[Moment], image_cache: ImageCache, settings: PictureSettings
    ) -> None:
        # A legend would change its height from frame to frame.
        self._image_cache, self._settings = image_cache, replace(settings, legend=False)
        self._stops = stops = _eventful_stops(stops)
        self._font_size = max(10, round(settings.width / 60))
        self._caption_top = max(
            picture.lay_out(stop.view, image_cache, self._settings).height for stop in stops
        )
        self.width = settings.width
        self.height = self._caption_top + round(self._font_size * (_CAPTION_ROWS * _LEADING + 0.6))
        max_frames = min(
            _MAX_TOTAL_PIXELS // (self.width * self.height), _MAX_STRIP_ROWS // self.height
        )
        gliding = len(stops) + _GLIDE_FRAMES * sum(bool(_moves(stop)) for stop in stops[1:])
        self._glides = gliding <= max_frames
        if len(stops) > max_frames:
            self._stops = _turn_ends(stops)
        self.frame_count = gliding if self._glides else len(self._stops)
        if self.frame_count > max_frames or self.width * self.height > _MAX_FRAME_PIXELS:
            raise InvalidValue(_("The animation is too large. Make it narrower, or of one turn."))

    def frames(self) -> Iterator[tuple[QImage, int]]:
        """Yield each frame, with the milliseconds for which it is shown."""
        for index, stop in enumerate(self._stops):
            if index and self._glides and _moves(stop):
                yield from self._glide(self._stops[index - 1], stop)
            image = self._render_stop(stop, self._settings)
            with QPainter(image) as painter:
                frame = self._clip_to_map(painter, stop)
                for motion in stop.motions:
                    if not motion.unit:
                        _draw_shot(painter, frame, motion)
            rest = _LAST_MS if index == len(self._stops) - 1 else 0
            yield image, _HOLD_MS + _LINE_MS * len(_caption(stop)) + rest

    def _render_stop(self, stop: Moment, settings: PictureSettings) -> QImage:
        image = QImage(self.width, self.height, QImage.Format.Format_RGB32)
        image.fill(QColor(picture.BACKGROUND))
        size, room = self._font_size, self.width - 2 * self._font_size
        with QPainter(image) as painter:
            painter.drawImage(0, 0, picture.render(stop.view, self._image_cache, settings))
            painter.setPen(QColor(INK))
            painter.setFont(fonts.font(size))
            for row, line in enumerate(_caption(stop)):
                box = QRectF(size, self._caption_top + row * size * _LEADING, room, size * _LEADING)
                text = fonts.elided(line, room / size)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
        return image

    def _clip_to_map(self, painter: QPainter, stop: Moment) -> CoordinateFrame:
        """Restrict painting to the map, and return the map's frame."""
        picture_layout = picture.lay_out(stop.view, self._image_cache, self._settings)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(picture_layout.map_rect)
        return picture_layout.frame

    def _glide(self, before: Moment, stop: Moment) -> Iterator[tuple[QImage, int]]:
        """Yield the frames in which units slide along their paths between two stops."""
        paths, hidden, grid = _moves(stop), self._settings.hidden, stop.view.board.grid
        with language.report_language():
            earlier, later = display_of(before.view).counters, display_of(stop.view).counters
        styles = {each.unit: each.style for each in (*later, *earlier)}
        stationary = Display(tuple(each for each in earlier if each.unit not in paths))
        model = RenderModel(stop.view, self._image_cache, hidden, stationary)
        background = self._render_stop(
            stop, replace(self._settings, hidden=hidden | {"units", "paths"})
        )
        with QPainter(background) as painter:
            frame = self._clip_to_map(painter, stop)
            renderer.paint_units(painter, model, frame, grid.bounds(), None)
        for tick in range(1, _GLIDE_FRAMES + 1):
            image, done = background.copy(), Fraction(tick, _GLIDE_FRAMES + 1)
            with QPainter(image) as painter:
                self._clip_to_map(painter, stop)
                for unit, path in paths.items() if model.shows("units") else ():
                    _draw_moving_unit(painter, model, frame, styles[unit], path, done)
            yield image, _GLIDE_MS


def _draw_moving_unit(
    painter: QPainter,
    model: RenderModel,
    frame: CoordinateFrame,
    style: CounterStyle,
    path: list[Cell],
    done: Fraction,
) -> None:
    """Draw a unit that has gone this share of its path, and its trail so far."""
    leg, share = divmod((len(path) - 1) * done, 1)
    points = [frame.centre(cell) for cell in path[: leg + 1]]
    start, end, grid = path[leg], path[leg + 1], frame.grid
    at: QPointF = points[-1] + (frame.centre(end) - points[-1]) * float(share)
    if style.symbol == "triangle" and start != end:
        style = replace(style, facing=grid.facing_towards(grid.centre(start), grid.centre(end)))
    strokes.draw_haloed_line(painter, QPolygonF([*points, at]), style.colour, 2)
    object_layers.draw_lone_symbol(painter, model, frame, style, at)


def _draw_shot(painter: QPainter, frame: CoordinateFrame, motion: Motion) -> None:
    if motion.hit:
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(_HIT_COLOUR, 3))
        painter.drawEllipse(
            frame.centre(motion.cells[-1]), frame.cell_size * 0.6, frame.cell_size * 0.6
        )
    elif len(set(motion.cells)) > 1:
        line = QPolygonF([frame.centre(cell) for cell in motion.cells])
        strokes.draw_haloed_line(painter, line, _SHOT_COLOUR, 1.5, dashed=True)


def encode(
    animation: Animation, suffix: str, progress: Callable[[float], None] | None = None
) -> bytes:
    """Return the animation as a WebP file if `suffix` is ".webp", and otherwise as a GIF."""
    delays: list[int] = []

    def frames() -> Iterator[QImage]:
        for image, delay in animation.frames():
            delays.append(delay)
            if progress:
                progress(0.7 * len(delays) / animation.frame_count)
            yield image

    vips = images.vips()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "frames.png")
            with path.open("wb") as file:
                # One tall PNG, which pyvips too can read a frame at a time.
                height = animation.height * animation.frame_count
                file.writelines(png_writer.encode_bands(animation.width, height, frames()))
            strip = vips.Image.pngload(str(path), access="sequential").copy()
            strip.set_type(vips.GValue.gint_type, "page-height", animation.height)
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
    image_cache: ImageCache,
    settings: PictureSettings,
    path: Path,
    progress: Callable[[float], None] | None = None,
) -> Animation:
    """Write and return an animation of the stops, in the format that the path's suffix names."""
    if path.suffix.lower() not in FORMATS:
        message = _("The name must end in one of: {suffixes}.")
        raise FileError(message.format(suffixes=", ".join(FORMATS))).at(path)
    animation = Animation(stops, image_cache, settings)
    data = encode(animation, path.suffix.lower(), progress)
    if progress:
        progress(1)  # The last chance to cancel, before a file is replaced.
    disk.write_bytes(path, data)
    return animation
