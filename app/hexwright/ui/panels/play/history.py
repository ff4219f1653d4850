"""The History panel."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.order_line import OrderLine
from hexwright.ui.widgets.rule_link_list import RuleLinkList
from hexwright_engine.model.messages import with_rule_names
from hexwright_engine.model.shared_orders import ThrowDice
from hexwright_engine.session.answers import History, HistoryRow
from hexwright_engine.text import N_, _

FIRST_LISTED = 80
"""How many steps are listed at first. More come on request."""
STEP_INDEX = Qt.ItemDataRole.UserRole
"""The role in which a line holds its step's index, if the viewer may know that."""
_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")


class HistoryPanel(Panel):
    """Lists what has happened as the viewer knows it, above the line for orders and dice."""

    id, title = "history", N_("History")

    def build(self) -> None:
        self.max_listed = FIRST_LISTED
        self._rows: tuple[HistoryRow, ...] = ()
        self._latest: QListWidgetItem | None = None
        self.list = RuleLinkList()
        # Lines wrap afresh whenever the width changes, as it does when the scroll bar comes.
        self.list.verticalScrollBar().rangeChanged.connect(lambda: self._scroll_to_latest())
        self.list.rule_clicked.connect(self.rule_requested)
        self._placeholder = basics.label(
            _("Edits, orders and dice will be listed here."), wrap=True, quiet=True
        )
        self.earlier_button = basics.button(_("Show earlier steps"), self._list_more)
        self.box.addWidget(self._placeholder)
        for widget in self.list_widgets():
            self.box.addWidget(widget)
        self._build_order_line()
        self.view_state.curtain_moved.connect(self._list_latest)

    def list_widgets(self) -> Sequence[QWidget]:
        """Return the list and the controls around it, from top to bottom."""
        self.header = basics.row(self.earlier_button, None)
        return [self.header, self.list]

    # Orders and dice

    def _build_order_line(self) -> None:
        self.line = OrderLine(self.view_state)
        self.line.returnPressed.connect(self._give_typed_order)
        self.dice = basics.icon_button("dice", _("Roll dice"), lambda: None)
        self.dice.setPopupMode(self.dice.ToolButtonPopupMode.InstantPopup)
        self.dice.setMenu(menu := QMenu(self.dice))
        for dice in _DICE:
            menu.addAction(dice, partial(self._roll, dice))
        self.box.addWidget(self.line.hint)
        self.box.addWidget(basics.row(self.line, self.dice))

    def _roll(self, dice: str) -> bool:
        return self.view_state.give_order(ThrowDice(self.view_state.viewer, dice).to_order())

    def _give_typed_order(self) -> None:
        text = self.line.text().strip()
        is_dice = re.fullmatch(r"\d*[dDдк]\d+([+-]\d+)?", text)
        if text and (self._roll(text) if is_dice else self.view_state.give_order(text)):
            self.line.clear()

    # The list

    def _list_more(self) -> None:
        self.max_listed *= 4
        self.refresh()

    def _list_latest(self) -> None:
        self.max_listed = FIRST_LISTED
        self.refresh_if_visible()

    def listed_history(self) -> History:
        """Return the steps to list."""
        return self.client.history(self.max_listed)

    def refresh(self) -> None:
        history, self._latest = self.listed_history(), None
        self._set_rows(history.rows)
        self._placeholder.setVisible(not history.rows)
        self.earlier_button.setVisible(history.has_earlier)
        self.update_controls(history)
        done_lines = sum(len(_lines(row)) for row in history.rows if not row.undone)
        self._latest = self.list.item(done_lines - 1)
        self._scroll_to_latest()

    def update_controls(self, history: History) -> None:
        """Show or hide the controls around the list."""
        self.header.setVisible(history.has_earlier)

    def _set_rows(self, rows: tuple[HistoryRow, ...]) -> None:
        """List these rows, leaving alone the lines that stay: after one step, nearly all do."""
        old = self._rows
        starts = (index for index, row in enumerate(old) if rows and row == rows[0])
        start = next((at for at in starts if old[at:] == rows[: len(old) - at]), len(old))
        self.list.clearSelection()
        if start < len(old):
            self.list.model().removeRows(0, sum(len(_lines(row)) for row in old[:start]))
        else:
            self.list.clear()
        for row in rows[len(old) - start :]:
            self._add_row(row)
        self._rows = rows

    def _add_row(self, row: HistoryRow) -> None:
        items = [QListWidgetItem(text, self.list) for text in _lines(row)]
        for item in items:
            item.setData(STEP_INDEX, row.index)
            if row.order:
                item.setToolTip(basics.plain_tooltip(row.order))
            font = item.font()
            font.setBold(bool(row.title and row.lines) and item is items[0] and not row.taken_back)
            font.setStrikeOut(row.undone)
            font.setItalic(row.taken_back)
            item.setFont(font)
            if row.undone or row.taken_back:
                item.setForeground(self.palette().brush(QPalette.ColorRole.PlaceholderText))

    def _scroll_to_latest(self) -> None:
        if self._latest:
            self.list.scrollToItem(self._latest, QListWidget.ScrollHint.PositionAtBottom)


def _lines(row: HistoryRow) -> list[str]:
    lines = [with_rule_names(line) for line in (row.title, *row.lines) if line]
    if row.taken_back:
        lines[0] = _("Taken back: {step}").format(step=lines[0])
    return lines
