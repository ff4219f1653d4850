"""Buttons that move each of the grid's four edges out or in."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from hexwright.ui.widgets import basics
from hexwright_engine.text import N_, _

# Each side's name, and what its two buttons do.
_SIDES = {
    "left": (N_("Left"), N_("Crop a column on the left"), N_("Add a column on the left")),
    "right": (N_("Right"), N_("Crop a column on the right"), N_("Add a column on the right")),
    "top": (N_("Top"), N_("Crop a row at the top"), N_("Add a row at the top")),
    "bottom": (N_("Bottom"), N_("Crop a row at the bottom"), N_("Add a row at the bottom")),
}


class EdgeButtons(QWidget):
    """A pair of buttons for each edge, which call `grow` with the edge and -1 or 1."""

    def __init__(self, grow: Callable[[str, int], None]) -> None:
        super().__init__()
        self.buttons: dict[tuple[str, int], QToolButton] = {}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(1)
        for row, (side, (name, crop, add)) in enumerate(_SIDES.items()):
            layout.addWidget(basics.label(_(name)), row, 2)
            for column, (by, sign, tip) in enumerate(((-1, "−", crop), (1, "+", add))):
                button = QToolButton()
                button.setText(sign)
                button.setAutoRepeat(True)
                button.setToolTip(_(tip))
                button.setAccessibleName(_(tip))
                button.setMinimumWidth(30)
                button.clicked.connect(lambda _on=False, side=side, by=by: grow(side, by))
                layout.addWidget(button, row, column)
                self.buttons[side, by] = button
        layout.setColumnStretch(2, 1)
