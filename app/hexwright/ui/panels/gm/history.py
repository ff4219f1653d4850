"""The History panel, with what only the GM can do in it."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal, SignalInstance
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidgetItem, QSizePolicy, QToolButton, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.panels.play.history import FIRST_LISTED, STEP_INDEX, HistoryPanel
from hexwright.ui.widgets import basics
from hexwright_engine.model.state import GM
from hexwright_engine.session import timeline
from hexwright_engine.session.answers import History
from hexwright_engine.text import _


class GmHistoryPanel(HistoryPanel):
    """A History panel that, in the GM's view, goes to a step or a turn and corrects the past."""

    # Each is emitted with the step's index in `Session.steps`.
    take_back_requested = Signal(int)
    correction_requested = Signal(int)
    reason_requested = Signal(int)

    def __init__(self, editor: GameEditor) -> None:
        self._editor = editor
        self._folded = 0
        """How many of the first steps, which built the scenario, are listed only in Edit."""
        super().__init__(editor.view_state)
        for signal in (self.view_state.opened, self.view_state.mode_changed):
            signal.connect(self._fold_building)

    def _fold_building(self) -> None:
        session = self._editor.session
        building = takewhile(lambda step: not (step.order or step.is_note), session.steps)
        self._folded = sum(1 for _step in building) if self.view_state.playing else 0
        self.refresh_if_visible()

    def listed_history(self) -> History:
        history = super().listed_history()
        self._folded = min(self._folded, self._editor.session.head)  # What is undone must show.
        rows = tuple(row for row in history.rows if row.index is None or row.index >= self._folded)
        has_earlier = history.has_earlier and len(rows) == len(history.rows)
        return replace(history, rows=rows, has_earlier=has_earlier)

    def list_widgets(self) -> Sequence[QWidget]:
        self.list.itemDoubleClicked.connect(self._go_to_step)
        self.list.itemSelectionChanged.connect(self._enable_actions)
        self.turn = basics.spin_box(1, 1)
        self.turn.setAccessibleName(_("Go to turn"))
        self.turn.setToolTip(_("Undo or redo to the start of a turn. The latest turn redoes all."))
        self.turn.valueChanged.connect(self._go_to_turn)
        self._turn_row = basics.row(basics.label(_("Turn")), self.turn)
        self.header = basics.row(self.earlier_button, None, self._turn_row)
        self._take_back = self._add_action(
            _("Take back…"), _("Return to just before the selected step."), self.take_back_requested
        )
        self._correct = self._add_action(
            _("Mend…"),
            _("Correct the selected step, and run the later ones again."),
            self.correction_requested,
        )
        self._set_reason = self._add_action(
            _("Reason…"), _("Note down a reason for the selected step."), self.reason_requested
        )
        self._action_row = basics.row(*map(_button_for, self.list.actions()))
        return [self.header, self.list, self._action_row]

    def _add_action(self, text: str, tip: str, signal: SignalInstance) -> QAction:
        action = QAction(text, self, toolTip=tip, iconText=text)
        action.triggered.connect(lambda: signal.emit(self._chosen_step()))
        self.list.addAction(action)
        return action

    def update_controls(self, history: History) -> None:
        is_gm = self.view_state.viewer == GM
        # Turns are offered only where the list cannot reach every step.
        is_long = (history.step_count or 0) > FIRST_LISTED
        first, last = history.turns if history.turns and is_long else (1, 1)
        with QSignalBlocker(self.turn):
            self.turn.setRange(first, last)
            self.turn.setValue(self.view_state.view.turn)
        self._turn_row.setVisible(last > first)
        self.header.setVisible(last > first or history.has_earlier)
        self._action_row.setVisible(is_gm)
        policy = Qt.ContextMenuPolicy
        self.list.setContextMenuPolicy(policy.ActionsContextMenu if is_gm else policy.NoContextMenu)
        tip = _("Double-click a step to undo or redo as far as that.")
        self.list.setToolTip(tip if is_gm else "")
        self._enable_actions()

    def _chosen_step(self) -> int | None:
        """Return the selected step's index, or else the latest's, so that the actions work."""
        selected, head = self.list.selectedItems(), self._editor.session.head
        index: int | None = selected[0].data(STEP_INDEX) if selected else head - 1
        is_done = index is not None and self._folded <= index < head
        return index if is_done and self.view_state.viewer == GM else None

    def _enable_actions(self) -> None:
        index = self._chosen_step()
        self._take_back.setEnabled(index is not None)
        self._set_reason.setEnabled(index is not None)
        self._correct.setEnabled(
            index is not None and index in self._editor.session.effective_steps()
        )

    def _go_to_step(self, item: QListWidgetItem) -> None:
        if self.view_state.viewer == GM:
            self._editor.go_to_step(item.data(STEP_INDEX) + 1)

    def _go_to_turn(self, turn: int) -> None:
        self.max_listed = FIRST_LISTED
        session = self._editor.session
        # The way back must leave nothing undone, or the next order would drop it.
        is_latest = turn == self.turn.maximum()
        head = len(session.steps) if is_latest else timeline.steps_to_start(session, turn)
        self._editor.go_to_step(head)


def _button_for(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return button
