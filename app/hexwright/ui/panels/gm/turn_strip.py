"""The turn strip, with what only the GM sees in it."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.play.turn_strip import TurnStrip
from hexwright.ui.tools.gm.menu import fill_gm_menu
from hexwright.ui.tools.hit_testing import selected_unit
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import GM
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.text import _


class GmTurnStrip(TurnStrip):
    """A turn strip that, in the GM's view, has the GM's menu and warns of unaccepted posts."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        self._editor = editor
        super().__init__(canvas)

    def heading_buttons(self) -> list[QWidget]:
        self.gm_menu = QMenu(self)
        self.gm_menu.aboutToShow.connect(self._fill_gm_menu)
        self.gm_button = QPushButton(_("GM"), autoDefault=False)
        self.gm_button.setMenu(self.gm_menu)
        return [self.gm_button]

    def refresh(self) -> None:
        self.gm_button.setVisible(self.view_state.viewer == GM)
        super().refresh()

    def decisions(self) -> Sequence[Decision]:
        decisions = super().decisions()
        if self.view_state.viewer != GM:
            return decisions
        return [self._with_post_warning(decision) for decision in decisions]

    def _with_post_warning(self, decision: Decision) -> Decision:
        """Warn of a post not yet accepted. Its orders are on the map, so they look given."""
        if decision.question or not Inbox(self._editor.session).has_unaccepted_posts(decision.who):
            return decision
        warning = Message(
            _("A pasted post has not been accepted, and will not count."), tone="fatal"
        )
        *others, main_choice = decision.choices
        return replace(decision, choices=(*others, replace(main_choice, message=warning)))

    def _fill_gm_menu(self) -> None:
        unit = selected_unit(self.view_state)
        self.gm_menu.clear()
        fill_gm_menu(
            self.gm_menu, self.canvas.choices, self._editor, unit.id if unit else None, None
        )
