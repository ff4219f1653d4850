"""Editors of one number, of two, and of a table of them."""

from typing import Any

from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QWidget

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import signals_blocked
from hexwright.ui.widgets.field_editors.base import MIXED, Editor, common_value, show_number
from hexwright_engine.text import _

_DECIMAL_STEP = 0.01
"""The least difference that a decimal box shows."""


class NumberEditor(Editor):
    """An editor of a whole number."""

    def build(self) -> None:
        self._spin = basics.spin_box(int(self.field.low), int(self.field.high))
        self._spin.valueChanged.connect(self.emit_value)
        self.add_widgets(self._spin)

    def display(self, value: Any) -> None:
        empty = _(self.field.empty) if self.field.empty else ""
        show_number(self._spin, int(self.field.low), value, empty)


class FacingEditor(NumberEditor):
    """An editor of a facing, which wraps around the grid's directions."""

    def display(self, value: Any) -> None:
        with signals_blocked(self._spin):
            self._spin.setWrapping(True)
            self._spin.setMaximum(len(self.view_state.view.board.grid.directions))
        show_number(self._spin, int(self.field.low), value, "" if self.field.low else _("none"))


class SpanEditor(Editor):
    """An editor of a lowest and a highest number."""

    def build(self) -> None:
        self._spins = [
            basics.spin_box(int(self.field.low), int(self.field.high)) for _end in range(2)
        ]
        self._spins[0].valueChanged.connect(self._set_low)
        self._spins[1].valueChanged.connect(self._set_high)
        self.add_widgets(self._spins[0], basics.label(_("to")), self._spins[1])
        for spin in self._spins:
            self.box.setStretchFactor(spin, 1)

    def _spans(self) -> list[list[int]]:
        return [[0, value] if isinstance(value, int) else value for value in self.values]

    def _span_value(self, low: int, high: int) -> int | list[int]:
        return high if self.field.shape == "range" and not low else [low, high]

    def _set_low(self, low: int) -> None:
        self.emit_values(self._span_value(low, max(low, span[1])) for span in self._spans())

    def _set_high(self, high: int) -> None:
        self.emit_values(self._span_value(min(span[0], high), high) for span in self._spans())

    def display(self, value: Any) -> None:
        for end, spin in enumerate(self._spins):
            show_number(
                spin, int(self.field.low), common_value([span[end] for span in self._spans()])
            )


class _ShortDecimalBox(QDoubleSpinBox):
    """A spin box that leaves out the zeros at the end of its decimals."""

    def textFromValue(self, value: float) -> str:
        locale = self.locale()
        text = super().textFromValue(value)
        return text.rstrip(locale.zeroDigit()).removesuffix(locale.decimalPoint())


class DecimalEditor(Editor):
    """An editor of a number with decimals."""

    def build(self) -> None:
        self._spin = basics.decimal_box(self.field.low, self.field.high, 0.1, 2, _ShortDecimalBox)
        self._spin.valueChanged.connect(self.emit_value)
        self.add_widgets(self._spin)

    def display(self, value: Any) -> None:
        with signals_blocked(self._spin):
            self._spin.setSpecialValueText(_("mixed") if value is MIXED else "")
            self._spin.setMinimum(self.field.low - (_DECIMAL_STEP if value is MIXED else 0))
            self._spin.setValue(self._spin.minimum() if value is MIXED else value)


class TableEditor(Editor):
    """An editor of a row of numbers, or of several rows."""

    wide = True

    def build(self) -> None:
        holder = QWidget()
        cells = QGridLayout(holder)
        cells.setContentsMargins(22, 0, 0, 0)
        cells.setSpacing(3)
        low, high = int(self.field.low), int(self.field.high)
        self._spins = [
            [basics.spin_box(low, high) for _n in row] for row in self._rows(self.field.default)
        ]
        rows, columns = self.field.headings()
        for down, text in enumerate(rows, 1):
            cells.addWidget(basics.label(text, quiet=True), down, 0)
        for across, text in enumerate(columns, 1):
            cells.addWidget(basics.label(text, quiet=True, wrap=True), 0, across)
        for down, row in enumerate(self._spins, 1):
            for across, spin in enumerate(row, 1):
                spin.setAccessibleName(self.field.number_name(down - 1, across - 1))
                spin.valueChanged.connect(self._changed)
                cells.setColumnStretch(across, 1)
                cells.addWidget(spin, down, across)
        self.box.addWidget(basics.label(_(self.field.label), wrap=True))
        self.add_widgets(holder)

    def _rows(self, value: Any) -> Any:
        return value if self.field.shape == "matrix" else [value]

    def _changed(self) -> None:
        rows = [[spin.value() for spin in row] for row in self._spins]
        self.emit_value(rows if self.field.shape == "matrix" else rows[0])

    def display(self, value: Any) -> None:
        for spins, row in zip(self._spins, self._rows(self.values[0]), strict=True):
            for spin, number in zip(spins, row, strict=True):
                show_number(spin, int(self.field.low), number)
