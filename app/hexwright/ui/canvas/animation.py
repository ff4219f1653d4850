"""The short animation of a step's moves and shots. Any click or key skips to the end."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QVariantAnimation, Signal
from PySide6.QtGui import QPolygonF

from hexwright.document.view_state import ViewState
from hexwright.render import object_layers, strokes
from hexwright.render.render_model import RenderModel
from hexwright.render.strokes import NO_BRUSH, pen, tint
from hexwright.ui.canvas.overlay import Overlay
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.model.display import Display, Motion
from hexwright_engine.session.answers import StepSummary

_MOVE_MS, _SHOT_MS, _MAX_DURATION_MS = 650, 260, 3200
_SHOT_COLOUR = "#ffd43b"


class _TimedMotion(NamedTuple):
    """A motion, with when it starts and ends, in milliseconds."""

    motion: Motion
    start: float
    end: float

    def progress(self, now: float) -> float:
        return (now - self.start) / (self.end - self.start)


def _schedule(motions: Iterable[Motion]) -> list[_TimedMotion]:
    """Return the motions with their times. A group's moves go together; shots go one by one."""
    timed: list[_TimedMotion] = []
    for motion in motions:
        last = timed[-1] if timed else None
        if last and motion.hit and motion == last.motion:
            continue
        together = last is not None and motion.unit and last.motion.unit
        start = 0.0 if last is None else last.start if together else last.end
        timed.append(_TimedMotion(motion, start, start + (_MOVE_MS if motion.unit else _SHOT_MS)))
    return timed


def _point_along(grid: Grid, motion: Motion, progress: float) -> tuple[Point, Point, Point]:
    """Return the point this far along a motion, and the ends of the segment that it lies on."""
    points = [grid.centre(cell) for cell in motion.cells]
    reached = min(1.0, max(0.0, progress)) * (len(points) - 1)
    index = max(0, min(int(reached), len(points) - 2))
    start, end, t = points[index], points[min(index + 1, len(points) - 1)], reached - index
    return (start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t), start, end


class StepAnimator(QObject):
    """Plays each new step over the map, as far as the viewer may know of it."""

    changed = Signal()
    """Emitted when the map under it has changed, as it does when an animation begins or ends."""
    advanced = Signal()

    def __init__(self, view_state: ViewState, parent: QObject) -> None:
        super().__init__(parent)
        self._view_state = view_state
        self._before = self._latest = view_state.render_model
        self._timed: list[_TimedMotion] = []
        self.backdrop: RenderModel | None = None
        """While it plays: the map as it was, less the units that move."""
        self._animation = QVariantAnimation(self, startValue=0.0)
        self._animation.valueChanged.connect(lambda: self.advanced.emit())
        self._animation.finished.connect(self.skip)
        view_state.changed.connect(self._reset)
        view_state.stepped.connect(self._play)

    def _reset(self) -> None:
        self._animation.stop()
        self._timed, self.backdrop = [], None
        self._before, self._latest = self._latest, self._view_state.render_model
        self.changed.emit()

    def skip(self) -> None:
        """End the animation, if one is playing."""
        if self.backdrop:
            self._reset()

    def _play(self, step: StepSummary) -> None:
        view_state, before = self._view_state, self._before
        timed = _schedule(step.motions)
        if (
            not timed
            or before.view.viewer != view_state.viewer
            or before.image_cache is not view_state.image_cache
        ):
            return
        moving = {each.motion.unit for each in timed}
        still = tuple(each for each in before.display.counters if each.unit not in moving)
        self._timed = timed
        self.backdrop = RenderModel(
            view_state.view, view_state.image_cache, view_state.hidden_layers, Display(still)
        )
        self._animation.setEndValue(timed[-1].end)
        self._animation.setDuration(round(min(timed[-1].end, _MAX_DURATION_MS)))
        self._animation.start()
        self.changed.emit()

    def paint(self, overlay: Overlay) -> None:
        now = float(self._animation.currentValue() or 0)
        # A unit may move twice in one step: show it on the latest move that has begun.
        current = {each.motion.unit: each for each in reversed(self._timed) if each.motion.unit}
        current.update({t.motion.unit: t for t in self._timed if t.motion.unit and t.start <= now})
        for name, timed in current.items():
            self._paint_move(overlay, name, timed.motion, timed.progress(now))
        for timed in self._timed:
            if not timed.motion.unit and timed.start <= now < timed.end:
                _paint_shot(overlay, timed.motion, timed.progress(now))

    def _paint_move(self, overlay: Overlay, name: str, motion: Motion, progress: float) -> None:
        grid, frame = overlay.grid, overlay.frame
        after = self._latest.counters_by_unit.get(name) or self._before.counters_by_unit.get(name)
        if after is None:  # It came out of a tray, and went into one.
            return
        style = self._before.counters_by_unit.get(name, after).counter.style
        at, start, end = _point_along(grid, motion, progress)
        if style.symbol == "triangle" and start != end and progress > 0:
            heading = grid.facing_towards(start, end)
            style = replace(style, facing=heading if progress < 1 else after.counter.style.facing)
        travelled = motion.cells[: int(max(0.0, progress) * (len(motion.cells) - 1)) + 1]
        overlay.line([*map(grid.centre, travelled), at], style.colour)
        object_layers.draw_lone_symbol(
            overlay.painter,
            self._latest,
            frame,
            style,
            frame.point(at),
        )


def _paint_shot(overlay: Overlay, motion: Motion, progress: float) -> None:
    painter, frame = overlay.painter, overlay.frame
    if motion.hit or len(set(motion.cells)) == 1:
        radius = frame.cell_size * (0.2 + (0.7 if motion.hit else 0.3) * math.sqrt(progress))
        painter.setBrush(tint("#ff6b1a", 0.7 * (1 - progress)) if motion.hit else NO_BRUSH)
        painter.setPen(pen(tint(_SHOT_COLOUR, 1 - progress), 4))
        painter.drawEllipse(frame.centre(motion.cells[-1]), radius, radius)
    else:
        ends = (_point_along(overlay.grid, motion, each)[0] for each in (progress - 0.3, progress))
        strokes.draw_haloed_line(
            painter, QPolygonF([frame.point(end) for end in ends]), _SHOT_COLOUR, 3
        )
