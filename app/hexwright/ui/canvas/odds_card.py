"""The card that shows an attack on a combat table: its attackers, its column and its results."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton, QWidget

from hexwright.document.view_state import ViewState
from hexwright.ui.canvas.card_placement import best_position
from hexwright.ui.widgets import basics, icons, theme
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright.ui.widgets.message_label import text_with_rule
from hexwright_engine.model.preview import Odds
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, format_percent

_WIDTH, _BAR_WIDTH, _MAX_NAME_WIDTH = 380, 44, 130


class OddsCard(theme.Card):
    """A card over the map. It takes clicks only once its attack is being put together."""

    attacker_toggled = Signal(str)
    confirmed = Signal()
    cancelled = Signal()

    def __init__(self, parent: QWidget, view_state: ViewState) -> None:
        super().__init__()
        self.setParent(parent)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._view_state = view_state
        self._content: object = None
        self.column.setSpacing(4)
        self.hide()

    def display(self, odds: Odds, beside: QRect, units: Sequence[QPoint], *, pinned: bool) -> None:
        """Show an attack next to `beside`, where it covers the fewest of the points `units`."""
        if (odds, pinned) != self._content:
            self._content = odds, pinned
            basics.clear_layout(self.column)
            for widget in self._parts(odds, pinned=pinned):
                self.column.addWidget(widget)
                widget.show()
            self.column.invalidate()
            self.setFixedSize(_WIDTH, self.column.totalHeightForWidth(_WIDTH))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not pinned)
        self.move(best_position(self, beside, units))
        self.show()

    def _parts(self, odds: Odds, *, pinned: bool) -> list[QWidget]:
        cell = self._view_state.view.board.grid.name(odds.cell)
        title = _("Attack on {cell}") if pinned else _("Best attack on {cell}")
        column = theme.with_role(theme.title(odds.column or "?", 1.3), "badge")
        parts = [
            basics.row(theme.title(title.format(cell=cell), 1.1), None, column),
            flow_row(*(self._chip(name, name in odds.attackers) for name in odds.candidates)),
            basics.label(odds.summary, wrap=True, bold=True),
            _results(odds),
        ]
        if objection := odds.refusal or odds.wait:
            parts.append(
                theme.with_role(basics.label(text_with_rule(objection), wrap=True), "risky")
            )
        if pinned:
            attack = theme.with_role(basics.button(_("Attack!"), self.confirmed.emit), "primary")
            attack.setEnabled(odds.order is not None)
            parts.append(basics.label(_("Click attackers in and out."), wrap=True, quiet=True))
            parts.append(basics.row(None, basics.button(_("Cancel"), self.cancelled.emit), attack))
        return parts

    def _chip(self, unit: str, is_attacking: bool) -> QPushButton:
        view_state = self._view_state
        name = basics.elided(self, unit_name(view_state.view, unit), _MAX_NAME_WIDTH)
        chip = basics.button(name, partial(self.attacker_toggled.emit, unit))
        chip.setIcon(icons.symbol(view_state.render_model.style_of(unit), view_state.image_cache))
        chip.setCheckable(True)
        chip.setChecked(is_attacking)
        return theme.with_role(chip, "chip")


def _results(odds: Odds) -> QWidget:
    """Return a row for each result: its code, its chance as a bar and a number, and its meaning."""
    widget = QWidget()
    rows = QGridLayout(widget)
    rows.setContentsMargins(0, 0, 0, 0)
    rows.setVerticalSpacing(2)
    rows.setColumnStretch(3, 1)
    for row, result in enumerate(odds.results):
        code = basics.label(basics.elided(widget, result.code, 70), bold=True)
        bar = QProgressBar(maximum=100, textVisible=False)
        bar.setValue(round(100 * result.chance))
        bar.setFixedSize(_BAR_WIDTH, 8)
        chance = basics.label(format_percent(result.chance))
        rows.addWidget(theme.with_role(code, "good" if result.hurts_defender else ""), row, 0)
        rows.addWidget(bar, row, 1)
        rows.addWidget(chance, row, 2, Qt.AlignmentFlag.AlignRight)
        rows.addWidget(basics.label(result.meaning, wrap=True, quiet=True), row, 3)
    return widget
