"""What has happened, as this viewer knows it; and the line where orders and dice are typed."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QMenu

from hexwright.panels.panel import Panel
from hexwright.widgets import basics
from hexwright_engine.game import report
from hexwright_engine.game.orders import order
from hexwright_engine.game.state import GM
from hexwright_engine.text import N_, _

_PAGE = 200
"""Steps listed at first; more come on request."""
_HEAD = Qt.ItemDataRole.UserRole
_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")


class HistoryPanel(Panel):
    id, title = "history", N_("History")

    def build(self) -> None:
        self._listed = _PAGE
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.itemDoubleClicked.connect(self._go_to)
        self._nothing = basics.label(
            _("Edits, orders and dice will be listed here."), wrap=True, quiet=True
        )
        self._more = basics.button(_("Show earlier steps"), self._list_more)
        self.line = QLineEdit(placeholderText=_("An order, or dice like 2d6"))
        self.line.returnPressed.connect(self._enter)
        self.dice = basics.icon_button("dice", _("Roll dice"), lambda: None)
        self.dice.setPopupMode(self.dice.ToolButtonPopupMode.InstantPopup)
        self.dice.setStyleSheet("::menu-indicator { image: none }")  # It would cover the die.
        self.dice.setMenu(menu := QMenu(self.dice))
        for dice in _DICE:
            menu.addAction(dice, partial(self._roll, dice))
        for widget in (self._nothing, self._more, self.list, basics.row(self.line, self.dice)):
            self.box.addWidget(widget)

    def _list_more(self) -> None:
        self._listed *= 4
        self.refresh()

    def _roll(self, dice: str) -> bool:
        return self.document.order(order("dice", who=self.document.viewer, dice=dice))

    def _enter(self) -> None:
        text = self.line.text().strip()
        just_dice = re.fullmatch(r"\d*[dDдк]\d+([+-]\d+)?", text)
        if text and (self._roll(text) if just_dice else self.document.order(text)):
            self.line.clear()

    def _go_to(self, item: QListWidgetItem) -> None:
        self.document.go_to(item.data(_HEAD))

    def refresh(self) -> None:
        session, view = self.document.session, self.document.view
        # Only the GM sees steps that were undone.
        last = min(len(session.steps), session.head + _PAGE) if view.viewer == GM else session.head
        entries: list[tuple[int, report.Entry]] = []
        number = last
        while number and len(entries) < self._listed:
            entry = report.entry(session.steps[number - 1], view)
            if entry.title or entry.lines:
                entries.append((number, entry))
            number -= 1
        self.list.clear()
        latest = None
        for head, entry in reversed(entries):
            for text in filter(None, [entry.title, *entry.lines]):
                item = self._item(text, head, is_title=text is entry.title)
                latest = item if head <= session.head else latest
        self._nothing.setVisible(not entries)
        self._more.setVisible(len(entries) == self._listed)
        if latest:
            self.list.scrollToItem(latest, QListWidget.ScrollHint.PositionAtBottom)

    def _item(self, text: str, head: int, *, is_title: bool) -> QListWidgetItem:
        item = QListWidgetItem(text, self.list)
        item.setData(_HEAD, head)
        font = item.font()
        font.setBold(is_title)
        if head > self.document.session.head:
            font.setStrikeOut(True)
            item.setForeground(self.palette().brush(QPalette.ColorRole.PlaceholderText))
        item.setFont(font)
        if self.document.viewer == GM:
            item.setToolTip(_("Double-click to go to this step."))
        return item
