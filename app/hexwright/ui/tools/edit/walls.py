"""The tools that draw walls and doors, from corner to corner or freely."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexwright.render.object_layers import draw_walls
from hexwright.ui.canvas.keyboard_cursor import ENTER_KEYS
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.widgets import basics
from hexwright_engine.board.board import Wall
from hexwright_engine.board.grid import Point
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.text import N_, _, ngettext

_SNAP_DISTANCE = 9
"""The pixels within which a point joins another wall's, leaving no gap to see through."""


class WallTool(EditTool):
    """A tool that draws a wall, and marks the wall ends that let sight through."""

    id, name, shortcut = "wall", N_("Wall"), "W"
    usage = N_("Drag a wall, or click each corner and end with Enter. Hold Alt to switch snapping.")
    door = False

    @property
    def is_folded(self) -> bool:
        return self.grid.is_hex

    def build(self) -> None:
        self._points: list[Point] = []
        self._may_be_drag = False
        """Whether the button is still down on the first point."""
        self.snap = basics.check_box(_("Snap to corners"), True)
        self.gaps = basics.label()
        self.options = basics.row(self.snap, self.gaps)
        self._loose_ends: list[Point] = []

    def refresh(self) -> None:
        from hexwright_engine.board.wall_gaps import find_loose_ends

        self._loose_ends = find_loose_ends(self.view.board)
        text = ngettext(
            "Sight gets through at {count} red wall end.",
            "Sight gets through at {count} red wall ends.",
            len(self._loose_ends),
        )
        self.gaps.setText(text.format(count=len(self._loose_ends)) if self._loose_ends else "")

    def _snapped(self, pointer: Pointer) -> Point:
        def distance(point: Point) -> float:
            return math.dist(point, pointer.point)

        ends = [point for wall in self.view.board.walls.values() for point in wall.points]
        joint = min([*ends, *self._points], key=distance, default=None)
        if joint and distance(joint) * self.canvas.frame.cell_size <= _SNAP_DISTANCE:
            return joint
        if self.snap.isChecked() != pointer.alt:
            return min(self.grid.corners(pointer.cell), key=distance)
        return pointer.point

    def _add_point(self, pointer: Pointer) -> bool:
        """Add the pointer's point to the wall. Return False if it repeats the last point."""
        point = self._snapped(pointer)
        if self._points and math.dist(point, self._points[-1]) < 1e-6:
            return False
        self._points.append(point)
        return True

    def press(self, pointer: Pointer) -> None:
        if pointer.right:
            self._finish()
            return
        self._may_be_drag = not self._points
        self._add_point(pointer)
        closed = len(self._points) > 2 and self._points[0] == self._points[-1]
        if closed or (self.door and len(self._points) == 2):
            self._finish()

    def release(self, pointer: Pointer) -> None:
        may_be_drag, self._may_be_drag = self._may_be_drag, False
        if may_be_drag and self._points and self._add_point(pointer):
            self._finish()

    def double_click(self, pointer: Pointer) -> None:
        if self._points:
            self._add_point(pointer)
        self._finish()

    def _finish(self) -> None:
        points, self._points = self._points, []
        if len(points) > 1 and self.editor.check_can_edit("walls"):
            self.editor.edit(selection_edits.add_wall, Wall(tuple(points), self.door))

    def cancel(self) -> bool:
        points, self._points = self._points, []
        return bool(points)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER_KEYS:
            self._finish()
        elif event.key() == Qt.Key.Key_Backspace and self._points:
            self._points.pop()
        else:
            return super().key(event)
        return True

    def paint(self, overlay: Overlay) -> None:
        points = [*self._points, *([self._snapped(self.pointer)] if self.pointer else [])]
        if len(points) > 1:
            draw_walls(overlay.painter, overlay.frame, [Wall(tuple(points), self.door)])
        for point in self._loose_ends:
            overlay.dot(point, TONE_COLOURS["fatal"], 7)
        for point in points:
            overlay.dot(point)


class DoorTool(WallTool):
    """A tool that draws a door between two points."""

    id, name, shortcut = "door", N_("Door"), "D"
    usage = N_("Drag from post to post. With Select, a double click opens or closes a door.")
    door = True
