"""Editors of cells and units, which are clicked on the map, chosen from a list or typed."""

from typing import Any, Literal

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QToolButton

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors.base import MIXED, common_value
from hexwright.ui.widgets.field_editors.texts import TextEditor, split_words
from hexwright.ui.widgets.icons import icon, swatch
from hexwright.ui.widgets.map_pick import MapPick
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.names import find_unit, unit_name
from hexwright_engine.text import N_, _


class PickingEditor(TextEditor):
    """A line of text with a button that fills it from clicks on the map."""

    target: Literal["cell", "route", "units"]
    prompt: str

    def build(self) -> None:
        super().build()
        self.pick = MapPick(self, self.target, self._marked_cells)
        self.pick.prompt = _(self.prompt).format(label=_(self.field.label))
        self.pick_button = basics.icon_button("pick", _("Pick on the map"), self._toggle_picking)
        self.pick_button.setCheckable(True)
        self.pick_button.setAutoRaise(False)
        self.pick.ended.connect(self._show_ended)
        self.box.addWidget(self.pick_button)

    def start_picking(self) -> None:
        """Take the next clicks on the map."""
        self.view_state.pick_requested.emit(self.pick)
        self.pick_button.setChecked(True)

    def _toggle_picking(self) -> None:
        if self.pick_button.isChecked():
            self.start_picking()
        else:
            self.pick.withdrawn.emit()

    def _show_ended(self) -> None:
        self.pick_button.setChecked(False)

    def _shared_list(self) -> list[Any]:
        """Return the value that all the items have, or an empty list."""
        value = common_value(self.values) if self.values else None
        return [] if value is MIXED else list(value or ())

    def _marked_cells(self) -> list[Cell]:
        return self.field.cells_in(self._shared_list())

    def _emit_picked(self, value: Any) -> None:
        self.forget_refused()
        self.emit_value(value)

    def showEvent(self, event: QShowEvent) -> None:
        self.pick_button.setVisible(not self.window().isModal())  # A dialog blocks the map.

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.pick.withdrawn.emit()


class CellEditor(PickingEditor):
    """An editor of a cell."""

    target, prompt = "cell", N_("{label}: click it on the map.")

    def build(self) -> None:
        super().build()
        self.pick.cell_picked.connect(self._set_cell)

    def _set_cell(self, cell: Cell) -> None:
        self.pick.withdrawn.emit()
        self._emit_picked(list(cell))

    def _parsed(self, text: str) -> Any:
        return list(self.view_state.view.board.grid.cell(text)) if text else None

    def _text_of(self, value: Any) -> str:
        return self.view_state.view.board.grid.name(tuple(value)) if value else ""


class CellsEditor(PickingEditor):
    """An editor of a list of cells, in order."""

    target = "route"
    prompt = N_("{label}: click each cell in order. Click the last one again to remove it.")

    def build(self) -> None:
        super().build()
        self.pick.cell_picked.connect(self._add_cell)

    def _add_cell(self, cell: Cell) -> None:
        cells = self._marked_cells()
        cells = cells[:-1] if cells[-1:] == [cell] else [*cells, cell]
        self._emit_picked([list(each) for each in cells])

    def _parsed(self, text: str) -> Any:
        grid = self.view_state.view.board.grid
        return [list(grid.cell(label)) for label in text.replace(",", " ").split()]

    def _text_of(self, value: Any) -> str:
        return ", ".join(map(self.view_state.view.board.grid.name, self.field.cells_in(value)))


class UnitsEditor(PickingEditor):
    """An editor of a list of units."""

    target = "units"
    prompt = N_("{label}: click each one on the map. A second click takes it out again.")

    def build(self) -> None:
        super().build()
        self.pick.unit_picked.connect(self._toggle_unit)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_units)
        self.list_button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.list_button.setIcon(icon("list"))
        self.list_button.setToolTip(_("Choose from a list"))
        self.list_button.setAccessibleName(self.list_button.toolTip())
        self.list_button.setMenu(self.menu)
        self.box.addWidget(self.list_button)

    def _list_units(self) -> None:
        view, chosen = self.view_state.view, self._shared_list()
        self.menu.clear()
        units = [unit for unit in view.sorted_units() if self.pick.accepts(unit)]
        for side in dict.fromkeys(unit.side for unit in units):
            title = basics.escape_mnemonic(view.side_title(side) or _("No side"))
            self.menu.addAction(swatch(view.side_colour(side)), title).setEnabled(False)
            for unit in (unit for unit in units if unit.side == side):
                action = self.menu.addAction(basics.escape_mnemonic(unit_name(view, unit)))
                action.setCheckable(True)
                action.setChecked(unit.id in chosen)
                action.triggered.connect(lambda _on, name=unit.id: self._toggle_unit(name))
        if not units:
            self.menu.addAction(_("Place some units first.")).setEnabled(False)

    def _toggle_unit(self, unit: str) -> None:
        chosen = self._shared_list()
        others = [each for each in chosen if each != unit]
        if self.field.high == 1:
            self.pick.withdrawn.emit()
            others = []
        self._emit_picked(others if unit in chosen else [*others, unit])

    def _marked_cells(self) -> list[Cell]:
        units = self.view_state.view.units
        return [units[name].at for name in self._shared_list() if name in units]

    def _parsed(self, text: str) -> Any:
        return [find_unit(self.view_state.view, word) for word in split_words(text)]

    def _text_of(self, value: Any) -> str:
        return ", ".join(unit_name(self.view_state.view, unit) for unit in value or ())
