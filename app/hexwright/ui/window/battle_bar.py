"""The bar above a battle's map: which battle it is, what comes next, and the way back."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from hexwright.document.document import Document
from hexwright.ui.dialogs import battle_commands
from hexwright.ui.widgets import basics, theme
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.engagements import Engagement
from hexwright_engine.session import battles
from hexwright_engine.text import _


class BattleBar(QWidget):
    """A tinted bar that is visible only while a campaign's battle is shown."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        theme.with_role(self, "tinted-bar")
        self._editor, self._view_state = document.editor, document.view_state
        self.back = basics.button("← " + _("Back to the campaign"), document.leave_battle)
        self.title, self.hint = basics.label(bold=True), basics.label(wrap=True)
        self.bots = basics.button(
            _("Let bots fight it out"),
            lambda: battle_commands.fight_with_bots(self, document, self._editor.battle_key),
        )
        self.result = basics.button(
            _("Enter the result…"),
            lambda: battle_commands.enter_result(self, document, self._editor.battle_key),
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 6, theme.MARGIN, 6)
        column.setSpacing(2)
        column.addWidget(basics.row(self.back, self.title, None, self.bots, self.result))
        column.addWidget(self.hint)
        self.setMinimumWidth(1)
        for signal in (self._view_state.changed, self._view_state.mode_changed):
            signal.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        self.setVisible(bool(self._editor.battle_key))
        if not self._editor.battle_key:
            return
        engagement = battles.waiting_engagement(self._editor.root_session, self._editor.battle_key)
        is_over = battles.battle_result(self._editor.session) is not None
        can_decide = self._view_state.viewer == GM and engagement is not None
        self.title.setText(self._view_state.view.title)
        self.hint.setText(self._hint(engagement, is_over=is_over))
        self.hint.setVisible(bool(self.hint.text()))
        self.bots.setVisible(
            can_decide and not is_over and self._editor.session.rules.bots is not None
        )
        self.result.setVisible(can_decide and self._view_state.view.started)
        self.result.setDefault(is_over)

    def _hint(self, engagement: Engagement | None, *, is_over: bool) -> str:
        if engagement is None:
            return _("Its result is already in the campaign. Nothing done here changes that.")
        if is_over:
            return _("The battle is over. The GM has yet to confirm the result.")
        if self._view_state.playing or self._view_state.view.started:
            return ""
        if not engagement.defences:
            return _("Change whatever you like, then press Play.")
        text = _("Change whatever you like, then press Play, where {side} places the defences.")
        return text.format(side=engagement.defender.side.title)
