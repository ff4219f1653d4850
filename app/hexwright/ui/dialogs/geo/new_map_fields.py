"""The New map dialog's fields for a real place."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFormLayout

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import Chooser, signals_blocked
from hexwright_engine.board.georeference import METRES_PER_UNIT, UNIT_NAMES, Length
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.geo.band_selection import BandSelection
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits import geo_edits
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright_engine.files.geo.geo_raster import GeoRaster


class GeoFields(QObject):
    """The form rows for the size of a cell, and for the raster bands to show."""

    cell_size_changed = Signal()
    bands_changed = Signal()

    def __init__(self, parent: QObject, raster: "GeoRaster", form: QFormLayout) -> None:
        super().__init__(parent)
        self.raster = raster
        self._by_length = False
        self.amount = basics.decimal_box(0, 1e6, 1, 2)
        self.amount.setKeyboardTracking(True)
        self.amount.setToolTip(_("From a cell's centre to its neighbour's"))
        self.unit = Chooser((key, _(name)) for key, name in UNIT_NAMES.items())
        self.unit.setMinimumContentsLength(3)
        self.error_label = basics.label(wrap=True, bold=True)
        self.error_label.hide()
        self.amount.setSizePolicy(self.unit.sizePolicy())
        form.addRow(_("One cell is"), basics.row(self.amount, self.unit))
        form.addRow(self.error_label)

        default = raster.default_selection
        names = [
            (str(number), f"{number}: {name}" if name else _("Band {number}").format(number=number))
            for number, name in enumerate(raster.band_names, 1)
        ]
        self.bands = [Chooser(names) for _colour in range(3)]
        for index, title in enumerate((_("Red"), _("Green"), _("Blue"))):
            self.bands[index].set_key(str(default.bands[index % len(default.bands)]))
            self.bands[index].chosen.connect(self.bands_changed)
            if len(names) > 1:
                form.addRow(title, self.bands[index])
        self.stretched = basics.check_box(_("Stretch the contrast"), default.stretched)
        form.addRow(self.stretched)
        self.stretched.clicked.connect(self.bands_changed)
        self.amount.valueChanged.connect(self._follow_length)
        self.unit.chosen.connect(self._follow_length)

    @property
    def selection(self) -> BandSelection:
        """The chosen bands, and whether to stretch their contrast."""
        bands = tuple(int(box.key) for box in self.bands)
        return BandSelection(
            bands[:1] if len(set(bands)) == 1 else bands, self.stretched.isChecked()
        )

    def _follow_length(self) -> None:
        self._by_length = True
        self.cell_size_changed.emit()

    def follow_columns(self) -> None:
        """Let the number of columns decide the size of a cell."""
        self._by_length = False

    def apply_cell_size(self, state: State) -> State:
        """Return the state with cells of the typed size.

        If that size is impossible, show why. If the columns decide the size, show it. In both cases
        the state is unchanged.
        """
        problem, grid = "", state.board.grid
        if self._by_length:
            try:
                grid = geo_edits.grid_with_cell_size(
                    state.board, Length(self.amount.value(), self.unit.key)
                )
            except InvalidValue as error:
                problem = error.message
        elif grid.unit in METRES_PER_UNIT:
            with signals_blocked(self.amount):
                self.amount.setValue(grid.scale)
            self.unit.set_key(grid.unit)
        self.error_label.setText(problem)
        self.error_label.setVisible(bool(problem))
        return state.with_board(grid=grid)
