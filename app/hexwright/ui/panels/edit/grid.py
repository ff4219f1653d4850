"""The Grid panel."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSlider, QWidget

from hexwright.ui.dialogs import grid_search
from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.panels.edit.grid_edges import EdgeButtons
from hexwright.ui.panels.edit.grid_labels import LabelControls
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import Chooser, signals_blocked
from hexwright_engine.board.georeference import METRES_PER_UNIT, Length
from hexwright_engine.board.grid import GRID_KINDS, MAX_CELLS_ACROSS, Grid
from hexwright_engine.errors import InvalidValue
from hexwright_engine.ruleset.edits import board_edits, geo_edits
from hexwright_engine.text import N_, _


class GridPanel(EditPanel):
    """A panel for the grid's shape, size, position and look. Each change is previewed at once."""

    id, title, in_play = "grid", N_("Grid"), False
    builds_when_shown = True

    def build(self) -> None:
        self.kind, self.stagger = Chooser(), Chooser()
        self.cell_size = basics.decimal_box(2, 20000, 1, 2)
        self.cover = basics.check_box(_("Cover the whole image"), True)
        self.columns, self.rows = (basics.spin_box(1, MAX_CELLS_ACROSS) for _axis in range(2))
        self.across, self.down = (basics.decimal_box(-1e5, 1e5) for _axis in range(2))
        self.rotation = basics.decimal_box(-45, 45, 0.1, 2)
        self.skew = basics.decimal_box(-30, 30, 0.1, 2)
        self.colour = basics.ColourButton()
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setMaximum(100)
        self.labels = QCheckBox(_("In each cell"))
        self.label_controls = LabelControls(self.editor, self._apply)
        self.edges = EdgeButtons(self._grow)
        self.scale, self.unit = basics.decimal_box(0, 1e6, 1, 2), QLineEdit()
        self.unit.setMaximumWidth(70)
        self.scale.setSpecialValueText(_("none"))

        content = QWidget()
        form = basics.form(content)
        form.setContentsMargins(0, 0, 4, 0)
        form.addRow(basics.button(_("Find grid"), self.find_grid))
        form.addRow(_("Cells"), self.kind)
        form.addRow(_("Stagger"), self.stagger)
        form.addRow(_("Size, px"), self.cell_size)
        form.addRow(_("Columns"), self.columns)
        form.addRow(_("Rows"), self.rows)
        form.addRow(self.cover)
        form.addRow(_("Grow or crop"), self.edges)
        form.addRow(_("Offset, px"), basics.row(self.across, self.down))
        form.addRow(_("Rotation, °"), self.rotation)
        form.addRow(_("Skew, °"), self.skew)
        form.addRow(_("Lines"), basics.row(self.colour, self.opacity))
        form.addRow(_("Labels"), basics.row(self.label_controls.style, self.labels))
        self.label_controls.add_rows(form)
        form.addRow(_("One cell is"), basics.row(self.scale, self.unit))
        self.box.addWidget(basics.scroll_area(content))
        self.labels.setToolTip(_("They appear once the cells are large enough: zoom in."))
        self.opacity.setToolTip(_("Opacity"))
        self.across.setToolTip(_("The first cell's centre, from the image's left edge"))
        self.down.setToolTip(_("The first cell's centre, from the image's top edge"))

        self.kind.chosen.connect(
            lambda kind: self._resize(self._grid_with(kind=kind), self._grid.size)
        )
        self.stagger.chosen.connect(
            lambda key: self._resize(self._grid_with(stagger=key), self._grid.size)
        )
        self.cell_size.valueChanged.connect(self._set_size)
        self.columns.valueChanged.connect(self._set_columns)
        self.rows.valueChanged.connect(self._set_rows)
        self.cover.clicked.connect(lambda: self._refit(self._grid))
        self.across.valueChanged.connect(lambda x: self._set(origin=(x, self._grid.origin[1])))
        self.down.valueChanged.connect(lambda y: self._set(origin=(self._grid.origin[0], y)))
        self.rotation.valueChanged.connect(lambda degrees: self._set(rotation=degrees))
        self.skew.valueChanged.connect(lambda degrees: self._set(skew=degrees))
        self.colour.picked.connect(lambda colour: self._set(colour=colour))
        self.opacity.valueChanged.connect(lambda percent: self._set(opacity=percent / 100))
        self.labels.clicked.connect(lambda on: self._set(cell_labels=on))
        self.scale.valueChanged.connect(self._set_scale)
        self.unit.textEdited.connect(self._set_unit)

    def find_grid(self) -> None:
        grid_search.find_grid(self, self.editor, self.notice_requested.emit)

    @property
    def _grid(self) -> Grid:
        return self.editor.state.board.grid

    def _grid_with(self, **changes: Any) -> Grid:
        return replace(self._grid, **changes)

    def _set(self, **changes: Any) -> None:
        self._preview(self._grid_with(**changes))

    def _grow(self, side: str, by: int) -> None:
        self.cover.setChecked(False)
        # Use the committed off-map cells, so that cropping and growing again loses none.
        off_map = self.editor.session.state.board.grid.off_map
        old = self._grid_with(off_map=off_map)
        self._apply(lambda: old.grown(**{side: by}))
        new = self._grid
        kept = (old.clamped(cell) for cell in (new.corner, new.far_corner))
        if changed := next((cell for cell in kept if old.name(cell) != new.name(cell)), None):
            message = _("The labels need more room on a grid this large: {old} is now {new}.")
            self.notice_requested.emit(message.format(old=old.name(changed), new=new.name(changed)))

    def _preview(self, grid: Grid) -> None:
        self._apply(lambda: grid)

    def _apply(self, make_grid: Callable[[], Grid]) -> None:
        """Preview a new grid, and show a notice if it is refused or loses anything."""
        if not self.editor.check_can_edit("grid"):
            self.refresh()
            return
        # Start from the committed state, so that shrinking and growing again crops nothing.
        before = self.editor.session.state
        try:
            grid = make_grid()
            edit = board_edits.set_grid(before, grid)
        except InvalidValue as error:
            self.notice_requested.emit(error.message)
            self.refresh()
            return
        kept = edit.state.board.grid
        if (kept.columns, kept.rows) != (grid.columns, grid.rows):
            self.notice_requested.emit(
                _("The grid stays large enough to hold every unit and goal.")
            )
        elif lost := len(before.board.terrain) - len(edit.state.board.terrain):
            message = _(
                "Painted cells beyond the new edge are cleared: {count}. Undo brings them back."
            )
            self.notice_requested.emit(message.format(count=lost))
        elif before.board.heights and kept.size < before.board.grid.size:
            message = _("Add the elevation file again for heights as fine as these cells.")
            self.notice_requested.emit(message)
        self.editor.preview_edit(edit)

    def _refit(self, grid: Grid) -> None:
        """Preview a grid, extended over the image if "Cover the whole image" is on."""
        image = self.editor.state.board.image
        self._preview(
            grid.extended_to_cover(image.width, image.height)
            if image and self.cover.isChecked()
            else grid
        )

    def _resize(self, grid: Grid, size: float) -> None:
        image = self.editor.state.board.image
        self._refit(grid.with_cell_size(size, size / (image.stretch if image else 1)))

    def _set_size(self, size: float) -> None:
        """Resize the cells about the grid's top left corner, so that an offset is kept."""
        grid, ratio = self._grid, size / self._grid.size
        step = grid.step[0] * ratio, grid.step[1] * ratio
        x, y = (
            origin + half * (new - old) / pitch
            for origin, half, new, old, pitch in zip(
                grid.origin, grid.half_size, step, grid.step, grid.pitch, strict=True
            )
        )
        self._refit(self._grid_with(step=step, origin=(x, y)))

    def _set_scale(self, scale: float) -> None:
        """Set a cell's length. On a map of a real place, that resizes the cells instead."""
        board = self.editor.state.board
        if not (scale and board.image and board.image.earth and board.grid.unit in METRES_PER_UNIT):
            self._set(scale=scale)
            return
        try:
            self._preview(geo_edits.grid_with_cell_size(board, Length(scale, board.grid.unit)))
        except InvalidValue as error:
            self.notice_requested.emit(error.message)
            self.refresh()

    def _set_unit(self, unit: str) -> None:
        self._preview(
            geo_edits.with_true_scale(self.editor.state.board, self._grid_with(unit=unit))
        )

    def _set_columns(self, columns: int) -> None:
        image, grid = self.editor.state.board.image, self._grid_with(columns=columns)
        if image and self.cover.isChecked():
            left, _top, right, _bottom = grid.bounds()
            self._resize(grid, image.width / (right - left))
        else:
            self._preview(grid)

    def _set_rows(self, rows: int) -> None:
        self.cover.setChecked(False)
        self._set(rows=rows)

    def refresh(self) -> None:
        grid = self._grid
        self.kind.set_choices(
            (kind, _(GRID_KINDS[kind])) for kind in self.editor.session.rules.grids
        )
        self.kind.set_key(grid.kind)
        if grid.kind == "hex-pointy":
            self.stagger.set_choices(
                [("even", _("Even rows to the right")), ("odd", _("Odd rows to the right"))]
            )
        else:
            self.stagger.set_choices(
                [("even", _("Even columns lower")), ("odd", _("Odd columns lower"))]
            )
        self.stagger.set_key(grid.stagger if grid.is_hex else None)
        self.stagger.setEnabled(grid.is_hex)
        image = self.editor.state.board.image
        if image and grid.extended_to_cover(image.width, image.height) != grid:
            self.cover.setChecked(False)  # As when it is fitted to a grid printed on a part.
        self.cover.setEnabled(self.editor.state.board.image is not None)
        self.label_controls.refresh()
        self.colour.set_colour(grid.colour)
        self.labels.setChecked(grid.cell_labels)
        if self.unit.text() != grid.unit:
            self.unit.setText(grid.unit)
        decimals = (
            (self.cell_size, grid.size),
            (self.across, grid.origin[0]),
            (self.down, grid.origin[1]),
            (self.rotation, grid.rotation),
            (self.skew, grid.skew),
            (self.scale, grid.scale),
        )
        for box, value in decimals:
            with signals_blocked(box):
                box.setValue(value)
        with signals_blocked(self.columns, self.rows, self.opacity):
            self.columns.setValue(grid.columns)
            self.rows.setValue(grid.rows)
            self.opacity.setValue(round(grid.opacity * 100))
