"""A unit's card, as it would be printed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QVBoxLayout

from hexwright.ui.widgets import basics
from hexwright.ui.widgets.hover_watcher import HoverWatcher
from hexwright_engine.model.cards import Card, Stat, WeaponLine

_PORTRAIT_SIZE = 48
_STYLE = """
    #unit-card {{ background: palette(base); border: 1px solid palette(mid);
        border-top: 4px solid {colour}; border-radius: 4px }}
    #weapon {{ border-top: 1px solid palette(midlight) }}
    #weapon:hover {{ background: palette(alternate-base) }}
"""


def _sized(label: QLabel, scale: float) -> QLabel:
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    label.setFont(font)
    return label


def _small_print(text: str) -> QLabel:
    return _sized(basics.label(text, wrap=True), 0.85)


class UnitCardView(QFrame):
    """Shows a unit's name, its main values, its weapons and its notes."""

    weapon_pointed = Signal(str)
    """Emitted with the name of the weapon under the pointer, and then with none."""

    def __init__(self, card: Card, colour: str, cell: str, portrait: QIcon | None = None) -> None:
        super().__init__()
        self.setObjectName("unit-card")
        self.setStyleSheet(_STYLE.format(colour=QColor(colour).name()))
        self._column = column = QVBoxLayout(self)
        column.setContentsMargins(7, 3, 7, 4)
        column.setSpacing(1)
        subtitle = "" if card.subtitle in card.name else card.subtitle
        where = "" if card.name.endswith(cell) else cell
        about = basics.label(" · ".join(filter(None, (subtitle, where))), wrap=True)
        about.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        name = _sized(basics.label(card.name, bold=True, wrap=True), 1.15)
        top = [name, about]
        if portrait:
            top.insert(0, QLabel(pixmap=portrait.pixmap(_PORTRAIT_SIZE)))
            top[0].setFixedWidth(_PORTRAIT_SIZE)
        column.addWidget(basics.row(*top))
        self._add_stats(card.stats)
        for weapon in card.weapons:
            self._add_weapon(weapon)
        for note in card.notes:
            column.addWidget(_small_print(note))

    def _add_stats(self, stats: Sequence[Stat]) -> None:
        """Set the first values large, and the others in small print."""
        main = 4 if len(stats) <= 5 else 3  # A long list starts with the three that change.
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for index, stat in enumerate(stats[:main]):
            value = _sized(basics.label(stat.value, bold=True, wrap=True), 1.15)
            for row, label in enumerate((value, _small_print(stat.label))):
                label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                grid.addWidget(label, row, index)
            grid.setColumnStretch(index, 1)
        self._column.addLayout(grid)
        if others := stats[main:]:
            text = " · ".join(f"{stat.label}\N{NO-BREAK SPACE}{stat.value}" for stat in others)
            self._column.addWidget(_small_print(text))

    def _add_weapon(self, weapon: WeaponLine) -> None:
        line = QFrame()
        line.setObjectName("weapon")
        name = weapon.name if weapon.left is None else f"{weapon.name} × {weapon.left}"
        grid = QGridLayout(line)
        grid.setContentsMargins(0, 1, 0, 0)
        grid.addWidget(_sized(basics.label(name, bold=True, wrap=True), 0.9), 0, 0)
        grid.addWidget(_small_print(weapon.text), 0, 1)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        line.setEnabled(weapon.left != 0)
        HoverWatcher(line, partial(self._point_at, weapon.name))
        self._column.addWidget(line)

    def _point_at(self, name: str, is_pointed: bool) -> None:
        self.weapon_pointed.emit(name if is_pointed else "")
