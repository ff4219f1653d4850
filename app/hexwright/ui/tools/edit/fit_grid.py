"""The tool that fits the grid to the image by hand: by dragging, by keys, or by three clicks."""

import math
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.ui.canvas.keyboard_cursor import ARROW_KEYS, ENTER_KEYS
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.dialogs import grid_search
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.tools.edit.magnifier import paint_magnifier
from hexwright.ui.widgets import basics
from hexwright_engine.board import grid_fitting
from hexwright_engine.board.grid import Box, Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.ruleset.edits import board_edits, grid_fit
from hexwright_engine.text import N_, _

_DRAG_USAGE = N_(
    "Drag to slide the grid, with Shift to size it. Arrow keys slide it; with Shift they stretch "
    "it, with Ctrl they turn and skew it; add Alt for finer steps."
)
_FIRST_CENTRES_USAGE = N_("Click the centres of three cells that all touch one another.")
_MORE_CENTRES_USAGE = N_(
    "To make it exact, click centres farther and farther away. Backspace takes one back; "
    "Enter ends."
)
_ADD_HINT = N_("Drag over orange cells to add them.")
_DOUBT_HINT = N_("Click orange cells to add them, or blue ones to remove them.")
_FINE_STEP = 0.2
_SMALLEST_SHOWN = 10
"""The size on the screen, in pixels, below which left-out cells are too many to draw."""


class _Drag(NamedTuple):
    """A drag that slides or sizes the grid, as it was at its start."""

    grid: Grid
    pixel: Point
    is_sizing: bool


class FitGridTool(EditTool):
    """A tool that slides, sizes, turns and skews the grid over the image."""

    id, name, shortcut = "grid", N_("Fit the grid"), "K"
    usage = _DRAG_USAGE

    def build(self) -> None:
        self._drag: _Drag | None = None
        self._growing: tuple[Grid, Cell] | None = None
        """The grid and the left-out cell at the start of a drag that adds cells."""
        self._doubtful_ends: tuple[grid_fit.End, ...] = ()
        self._centres: list[Point] = []
        self._fitted_grid: Grid | None = None
        """The grid fitted to the centres, while more may still be clicked."""
        self._pointer_pixel: Point = (0, 0)
        """The pointer on the image, since the grid may move while the pointer is still."""
        self.centres_button = basics.button(_("Click three centres"), self._toggle_centres)
        self.centres_button.setCheckable(True)
        self.magnifier = basics.check_box(_("Magnifier"), True)
        find = basics.button(_("Find grid"), self._find_grid)
        for control in (find, self.centres_button, self.magnifier):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # The arrow keys stay with the map.
        self.hint = basics.label(_(_ADD_HINT), quiet=True)
        self.options = basics.row(find, self.centres_button, self.magnifier, self.hint)

    def _find_grid(self) -> None:
        grid_search.find_grid(self.canvas, self.editor, self.canvas.notice.show_message)

    def show_doubts(self, ends: tuple[grid_fit.End, ...]) -> None:
        """Mark the last column or row at these ends, so that a click removes it."""
        self._doubtful_ends = ends
        self.hint.setText(_(_DOUBT_HINT if ends else _ADD_HINT))
        self.canvas.viewport().update()

    def _doubtful_cells(self) -> dict[Cell, grid_fit.End]:
        return grid_fit.outer_cells(self.grid, self._doubtful_ends)

    def refresh(self) -> None:
        self.centres_button.setEnabled(self.view.board.image is not None)
        if self._fitted_grid and self._fitted_grid != self.grid:  # An undo, or some other edit.
            self._finish_centres()

    def _image_pixel(self, pointer: Pointer) -> Point:
        return grid_fitting.to_pixel(self.grid, pointer.point)

    def _left_out(self, box: Box) -> list[Cell]:
        """Return the cells in or near a box that lie on the image, but beyond the grid's edges."""
        is_shown = self.canvas.frame.cell_size >= _SMALLEST_SHOWN
        return grid_fit.cells_left_out(self.view.board, box) if is_shown else []

    def _preview(self, grid: Grid, *, auto_commit: bool = True) -> None:
        self.editor.preview_edit(
            board_edits.set_grid(self.editor.session.state, grid), auto_commit=auto_commit
        )

    # Centres

    def _toggle_centres(self) -> None:
        if self.centres_button.isChecked():
            self.editor.commit_pending_edit()
            self._set_usage(_FIRST_CENTRES_USAGE)
        else:
            self._finish_centres()
        self.canvas.setFocus()

    def _set_usage(self, usage: str) -> None:
        self.usage = usage
        self.canvas.pointer_moved.emit()

    def _finish_centres(self) -> None:
        fitted, self._fitted_grid, self._centres = self._fitted_grid, None, []
        self.centres_button.setChecked(False)
        self._set_usage(_DRAG_USAGE)
        if fitted:
            self.editor.commit_pending_edit()

    def _fit_to_centres(self, centres: list[Point]) -> None:
        """Preview the grid through these clicked centres, if there are at least three."""
        before, fitted = self.editor.session.state, self._fitted_grid
        self._centres, self._fitted_grid = centres, None
        try:
            if len(centres) >= 3 and (image := before.board.image):
                lattice = grid_fit.grid_over_image(
                    grid_fitting.fit_to_centres(centres), image.width, image.height
                )
                self.editor.preview_edit(grid_fit.fit_grid(before, lattice), auto_commit=False)
                self._fitted_grid = self.grid
        except InvalidValue as error:
            self.canvas.notice.show_message(error.message)
            self._centres = []
        if fitted and not self._fitted_grid:
            self.editor.discard_pending_edit()
        self._set_usage(_MORE_CENTRES_USAGE if self._fitted_grid else _FIRST_CENTRES_USAGE)

    # Input

    def press(self, pointer: Pointer) -> None:
        if pointer.right or not self.editor.check_can_edit("grid"):
            return
        if self.centres_button.isChecked():
            self._fit_to_centres([*self._centres, self._image_pixel(pointer)])
        elif not pointer.shift and pointer.cell in self._left_out((*pointer.point, *pointer.point)):
            self.editor.commit_pending_edit()
            self._growing = self.grid, pointer.cell
            self.hover(pointer)
        elif not pointer.shift and (end := self._doubtful_cells().get(pointer.cell)):
            self.editor.edit(grid_fit.trim_grid, end)
        else:
            self.editor.commit_pending_edit()
            self._drag = _Drag(self.grid, self._image_pixel(pointer), pointer.shift)

    def double_click(self, pointer: Pointer) -> None:
        if not self.centres_button.isChecked():
            self.press(pointer)

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if pointer is None:
            return
        self._pointer_pixel = now = self._image_pixel(pointer)
        if self._growing:
            with suppress(InvalidValue):  # It stops at the largest size.
                self._preview(board_edits.grown_to(*self._growing, pointer.cell), auto_commit=False)
        if not self._drag:
            return
        grid, start, sizing = self._drag
        if sizing:
            before, after = (math.dist(grid.origin, at) for at in (start, now))
            ratio = max(after / max(before, grid.size), 2 / grid.size)
            grid = replace(grid, step=(grid.step[0] * ratio, grid.step[1] * ratio))
        else:
            grid = _shifted(grid, now[0] - start[0], now[1] - start[1])
        self._preview(grid, auto_commit=False)

    def release(self, pointer: Pointer) -> None:
        if self._drag or self._growing:
            self._drag = self._growing = None
            self.editor.commit_pending_edit()

    def cancel(self) -> bool:
        under_way = self._drag or self._growing or self._fitted_grid
        self._drag = self._growing = self._fitted_grid = None
        if under_way:
            self.editor.discard_pending_edit()
        if self.centres_button.isChecked():
            self._finish_centres()
            return True
        return under_way is not None

    def deactivate(self) -> None:
        self._finish_centres()
        self.show_doubts(())
        super().deactivate()

    def key(self, event: QKeyEvent) -> bool:
        if self.centres_button.isChecked() and event.key() == Qt.Key.Key_Backspace:
            self._fit_to_centres(self._centres[:-1])
        elif self.centres_button.isChecked() and event.key() in ENTER_KEYS:
            self._finish_centres()
        elif event.key() not in ARROW_KEYS:
            return super().key(event)
        elif self.editor.check_can_edit("grid"):
            self._finish_centres()
            self._preview(_nudged(self.grid, ARROW_KEYS[event.key()], event.modifiers()))
        return True

    def paint(self, overlay: Overlay) -> None:
        frame = overlay.frame
        choosing = self.centres_button.isChecked() and not self._fitted_grid
        if not self.centres_button.isChecked():
            overlay.left_out(self._left_out(overlay.box))
            overlay.doubtful(self._doubtful_cells())
            overlay.dot(self.grid.centre(self.grid.corner))
        for centre in self._centres:
            overlay.dot(_in_grid_space(frame, centre))
        if self.pointer and self.magnifier.isChecked() and self.view.board.image:
            paint_magnifier(overlay, _in_grid_space(frame, self._pointer_pixel), lines=not choosing)


def _in_grid_space(frame: CoordinateFrame, pixel: Point) -> Point:
    return frame.to_grid(frame.image_transform.map(QPointF(*pixel)))


def _shifted(grid: Grid, across: float, down: float) -> Grid:
    return replace(grid, origin=(grid.origin[0] + across, grid.origin[1] + down))


def _nudged(grid: Grid, direction: tuple[int, int], modifiers: Qt.KeyboardModifier) -> Grid:
    """Return the grid moved by a pixel. With Shift or Ctrl, only its far edge moves."""
    across, down = (
        each * (_FINE_STEP if modifiers & Qt.KeyboardModifier.AltModifier else 1)
        for each in direction
    )
    columns, rows = max(grid.columns - 1, 1), max(grid.rows - 1, 1)
    if modifiers & Qt.KeyboardModifier.ShiftModifier:
        step = max(grid.step[0] + across / columns, 2), max(grid.step[1] + down / rows, 2)
        adjusted = replace(grid, step=step)
    elif modifiers & Qt.KeyboardModifier.ControlModifier:
        rotation = grid.rotation + math.degrees(down / (columns * grid.step[0]))
        skew = grid.skew - math.degrees(across / (rows * grid.step[1]))
        adjusted = replace(grid, rotation=max(-45, min(45, rotation)), skew=max(-30, min(30, skew)))
    else:
        return _shifted(grid, across, down)
    return grid_fitting.pin_cell(
        adjusted, grid.corner, grid_fitting.to_pixel(grid, grid.centre(grid.corner))
    )
