"""What has happened, as this viewer knows it; and the line where orders and dice are typed."""

import re
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import (
    QSignalBlocker,
    Qt,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import (
    QAction,
    QPalette,
)
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QSizePolicy,
    QToolButton,
)

from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.order_line import OrderLine
from hexwright.ui.widgets.rule_link_list import RuleLinkList
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM
from hexwright_engine.session import step_text, timeline
from hexwright_engine.session.session import Step
from hexwright_engine.text import N_, _

_PAGE = 80
"""Steps listed at first; more come on request."""
_PLACE = Qt.ItemDataRole.UserRole
_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")


class _Row(NamedTuple):
    """A step as it is listed."""

    place: int
    entry: step_text.StepText
    undone: bool
    taken_back: bool

    def texts(self) -> list[str]:
        texts = list(filter(None, [self.entry.title, *self.entry.lines]))
        if self.taken_back:
            texts[0] = _("Taken back: {step}").format(step=texts[0])
        return texts


class HistoryPanel(Panel):
    id, title = "history", N_("History")

    # Each with the step's place in `Session.steps`.
    take_back_requested = Signal(int)
    correction_requested = Signal(int)
    reason_requested = Signal(int)

    def build(self) -> None:
        self._listed = _PAGE
        self._standing: set[int] = set()
        self._rows: list[_Row] = []
        self._told: dict[Step, step_text.StepText] = {}
        self._told_under: tuple[object, ...] = ()
        self._latest: QListWidgetItem | None = None
        self.list = RuleLinkList()
        # Lines wrap afresh whenever the width changes, as it does when the scroll bar comes.
        self.list.verticalScrollBar().rangeChanged.connect(lambda: self._show_latest())
        self.list.itemDoubleClicked.connect(self._go_to)
        self.list.itemSelectionChanged.connect(self._offer_tools)
        self.list.rule_clicked.connect(self.document.rule_wanted)
        self._nothing = basics.label(
            _("Edits, orders and dice will be listed here."), wrap=True, quiet=True
        )
        self._more = basics.button(_("Show earlier steps"), self._list_more)
        self.turn = basics.spin_box(1, 1)
        self.turn.setAccessibleName(_("Go to turn"))
        self.turn.setToolTip(_("Undo or redo to the start of a turn. The latest turn redoes all."))
        self.turn.valueChanged.connect(self._go_to_turn)
        self._turns = basics.row(basics.label(_("Turn")), self.turn)
        self._above = basics.row(self._more, None, self._turns)
        self._take_back = self._tool(
            _("Take back…"), _("Return to just before the selected step."), self.take_back_requested
        )
        self._mend = self._tool(
            _("Mend…"),
            _("Correct the selected step, and run the later ones again."),
            self.correction_requested,
        )
        self._explain = self._tool(
            _("Reason…"), _("Note down a reason for the selected step."), self.reason_requested
        )
        self._tools = basics.row(*map(_button_for, self.list.actions()))
        self.line = OrderLine(self.document)
        self.line.returnPressed.connect(self._enter)
        self.dice = basics.icon_button("dice", _("Roll dice"), lambda: None)
        self.dice.setPopupMode(self.dice.ToolButtonPopupMode.InstantPopup)
        self.dice.setStyleSheet("::menu-indicator { image: none }")  # It would cover the die.
        self.dice.setMenu(menu := QMenu(self.dice))
        for dice in _DICE:
            menu.addAction(dice, partial(self._roll, dice))
        entry = basics.row(self.line, self.dice)
        for widget in (self._nothing, self._above, self.list, self._tools, self.line.hint, entry):
            self.box.addWidget(widget)
        self.document.curtain_moved.connect(self._list_latest)

    # Orders and dice

    def _roll(self, dice: str) -> bool:
        return self.document.give_order(make_order("dice", who=self.document.viewer, dice=dice))

    def _enter(self) -> None:
        text = self.line.text().strip()
        just_dice = re.fullmatch(r"\d*[dDдк]\d+([+-]\d+)?", text)
        if text and (self._roll(text) if just_dice else self.document.give_order(text)):
            self.line.clear()

    # The GM's tools

    def _tool(self, text: str, tip: str, wanted: SignalInstance) -> QAction:
        action = QAction(text, self, toolTip=tip, iconText=text)
        action.triggered.connect(lambda: wanted.emit(self._chosen()))
        self.list.addAction(action)
        return action

    def _chosen(self) -> int | None:
        """The selected step; or else the latest, so that the tools are seen to work."""
        selected, head = self.list.selectedItems(), self.document.session.head
        place: int = selected[0].data(_PLACE) if selected else head - 1
        return place if 0 <= place < head and self.document.viewer == GM else None

    def _offer_tools(self) -> None:
        place = self._chosen()
        self._take_back.setEnabled(place is not None)
        self._explain.setEnabled(place is not None)
        self._mend.setEnabled(place in self._standing)

    def _go_to(self, item: QListWidgetItem) -> None:
        if self.document.viewer == GM:
            self.document.go_to_step(item.data(_PLACE) + 1)

    def _go_to_turn(self, turn: int) -> None:
        self._listed = _PAGE
        session = self.document.session
        # The way back must leave nothing undone, or the next order would drop it.
        latest = turn == self.turn.maximum()
        self.document.go_to_step(
            len(session.steps) if latest else timeline.steps_to_start(session, turn)
        )

    def _offer_turns(self) -> None:
        """Only where the list cannot reach every step."""
        session = self.document.session
        offered = self.document.viewer == GM and len(session.steps) > _PAGE
        turns = timeline.reachable_turns(session) if offered else range(1, 2)
        with QSignalBlocker(self.turn):
            self.turn.setRange(turns[0], turns[-1])
            self.turn.setValue(session.state.turn)
        self._turns.setVisible(len(turns) > 1)
        self._above.setVisible(not (self._turns.isHidden() and self._more.isHidden()))

    # The list

    def _list_more(self) -> None:
        self._listed *= 4
        self.refresh()

    def _list_latest(self) -> None:
        self._listed = _PAGE
        self.refresh_if_visible()

    def _wanted_rows(self) -> list[_Row]:
        session, view = self.document.session, self.document.view
        # All that a step's words depend on, so that a new step does not have them all told again.
        named = view.sides, view.players, view.board.grid, set(view.units)
        under = session, view.viewer, view.rules, named
        known = self._told if under == self._told_under else {}
        self._told, self._told_under = {}, under
        # Only the GM sees steps that were undone.
        ahead = self._listed // 2 if view.viewer == GM else 0
        rows: list[_Row] = []
        for place in reversed(range(min(len(session.steps), session.head + ahead))):
            step, undone = session.steps[place], place >= session.head
            self._told[step] = entry = known.get(step) or step_text.describe_step(step, view)
            if entry.title or entry.lines:
                stands = place in self._standing or step.back_to is not None
                rows.append(_Row(place, entry, undone, not undone and not stands))
            if len(rows) == self._listed:
                break
        return rows[::-1]

    def _list(self, rows: list[_Row]) -> None:
        """Leave alone the lines that stay: after one more step, that is nearly all."""
        gone = [row for row in self._rows if rows and row.place < rows[0].place]
        kept = self._rows[len(gone) :]
        self.list.clearSelection()
        if kept and kept == rows[: len(kept)]:
            self.list.model().removeRows(0, sum(len(row.texts()) for row in gone))
        else:
            kept = []
            self.list.clear()
        for row in rows[len(kept) :]:
            self._add(row)
        self._rows = rows

    def refresh(self) -> None:
        session, is_gm = self.document.session, self.document.viewer == GM
        self._standing, self._latest = set(session.effective_steps()), None
        rows = self._wanted_rows()
        self._list(rows)
        latest = self.list.item(sum(len(row.texts()) for row in rows if not row.undone) - 1)
        self._nothing.setVisible(not rows)
        self._more.setVisible(len(rows) == self._listed and rows[0].place > 0)
        self._offer_turns()
        self._tools.setVisible(is_gm)
        policy = Qt.ContextMenuPolicy
        self.list.setContextMenuPolicy(policy.ActionsContextMenu if is_gm else policy.NoContextMenu)
        tip = _("Double-click a step to undo or redo as far as that.")
        self.list.setToolTip(tip if is_gm else "")
        self._offer_tools()
        self._latest = latest
        self._show_latest()

    def _show_latest(self) -> None:
        if self._latest:
            self.list.scrollToItem(self._latest, QListWidget.ScrollHint.PositionAtBottom)

    def _add(self, row: _Row) -> None:
        place, entry, undone, taken_back = row
        items = [QListWidgetItem(text, self.list) for text in row.texts()]
        for item in items:
            item.setData(_PLACE, place)
            font = item.font()
            font.setBold(bool(entry.title) and item is items[0] and not taken_back)
            font.setStrikeOut(undone)
            font.setItalic(taken_back)
            item.setFont(font)
            if undone or taken_back:
                item.setForeground(self.palette().brush(QPalette.ColorRole.PlaceholderText))


def _button_for(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return button
