"""The bar above a battle's map: which battle it is, what comes next, and the way back."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hexwright.document.document import Document
from hexwright.ui.dialogs import battle_commands
from hexwright.ui.widgets import basics
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.engagements import Engagement
from hexwright_engine.session import battles
from hexwright_engine.text import _

_TINT = 0.18
"""Of the highlight's colour, so that a battle is never taken for the campaign."""


class BattleBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__(autoFillBackground=True)
        self._document = document
        self.back = basics.button("← " + _("Back to the campaign"), document.leave_battle)
        self.title, self.hint = basics.label(bold=True), basics.label(wrap=True)
        self.bots = basics.button(
            _("Let bots fight it out"),
            lambda: battle_commands.fight_with_bots(self, document, document.battle_key),
        )
        self.result = basics.button(
            _("Enter the result…"),
            lambda: battle_commands.enter_result(self, document, document.battle_key),
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 4, 8, 4)
        column.setSpacing(2)
        column.addWidget(basics.row(self.back, self.title, None, self.bots, self.result))
        column.addWidget(self.hint)
        self.setMinimumWidth(1)
        palette, tint = self.palette(), self.palette().highlight().color()
        tint.setAlphaF(_TINT)
        palette.setColor(QPalette.ColorRole.Window, tint)
        self.setPalette(palette)
        for signal in (document.changed, document.mode_changed):
            signal.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        document = self._document
        self.setVisible(bool(document.battle_key))
        if not document.battle_key:
            return
        engagement = battles.waiting_engagement(document.root_session, document.battle_key)
        over = battles.battle_result(document.session) is not None
        decides = document.viewer == GM and engagement is not None
        self.title.setText(document.view.title)
        self.hint.setText(self._hint(engagement, over=over))
        self.hint.setVisible(bool(self.hint.text()))
        self.bots.setVisible(decides and not over and document.session.rules.has_bots)
        self.result.setVisible(decides and document.view.started)
        self.result.setDefault(over)

    def _hint(self, engagement: Engagement | None, *, over: bool) -> str:
        document = self._document
        if engagement is None:
            return _("Its result is already in the campaign. Nothing done here changes that.")
        if over:
            return _("The battle is over. The GM has yet to confirm the result.")
        if document.playing or document.view.started:
            return ""
        if not engagement.defences:
            return _("Change whatever you like, then press Play.")
        text = _("Change whatever you like, then press Play, where {side} places the defences.")
        return text.format(side=engagement.defender.side.title)
