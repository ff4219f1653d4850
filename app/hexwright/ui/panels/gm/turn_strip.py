"""The turn strip, with what only the GM sees in it."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.play.turn_strip import TurnStrip
from hexwright.ui.tools.gm.menu import fill_gm_menu
from hexwright.ui.tools.hit_testing import selected_unit
from hexwright.ui.widgets import basics, theme
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import GM
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.posts.quoting import latest_post_about, quote
from hexwright_engine.text import _


def _with_post_warning(choice: Choice) -> Choice:
    """Warn of a post not yet accepted. Its orders are on the map, so they look given."""
    text = _("A pasted post has not been accepted, and will not count.")
    return replace(choice, message=Message(text, tone="fatal"))


class GmTurnStrip(TurnStrip):
    """A turn strip that, in the GM's view, has the GM's menu and warns of unaccepted posts."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        self._editor = editor
        super().__init__(canvas)

    def build(self) -> None:
        super().build()
        self.quotation = theme.with_role(basics.label(wrap=True, quiet=True), "quote")
        self.quotation.setMinimumWidth(1)
        self.box.addWidget(self.quotation)

    def heading_buttons(self) -> list[QWidget]:
        self.gm_menu = QMenu(self)
        self.gm_menu.aboutToShow.connect(self._fill_gm_menu)
        self.gm_button = QPushButton(_("GM"), autoDefault=False)
        self.gm_button.setMenu(self.gm_menu)
        return [self.gm_button]

    def refresh(self) -> None:
        self.gm_button.setVisible(self.view_state.viewer == GM)
        super().refresh()
        self._quote_post()

    def _quote_post(self) -> None:
        """Show what the player wrote about the unit that the GM is to rule on."""
        is_gm = self.view_state.viewer == GM
        unit = next((each.unit for each in self.client.decisions() if is_gm and each.unit), "")
        post = latest_post_about(Inbox(self._editor.session), unit) if unit else None
        self.quotation.setVisible(post is not None)
        self.quotation.setToolTip(basics.plain_tooltip(post.text) if post else "")
        self.quotation.clear()
        if post:
            text = _("{player} wrote: “{words}”")
            player = self.view_state.view.side_title(post.player)
            self.quotation.setText(text.format(player=player, words=quote(post, unit)))

    def choice_for_everyone(self) -> Choice | None:
        choice = super().choice_for_everyone()
        if choice and any(map(self._has_unaccepted_posts, self.client.decisions())):
            return _with_post_warning(choice)
        return choice

    def decisions(self) -> Sequence[Decision]:
        decisions = super().decisions()
        if self.view_state.viewer != GM:
            return decisions
        return [
            replace(each, choices=(*each.choices[:-1], _with_post_warning(each.choices[-1])))
            if self._has_unaccepted_posts(each)
            else each
            for each in decisions
        ]

    def _has_unaccepted_posts(self, decision: Decision) -> bool:
        inbox = Inbox(self._editor.session)
        return not decision.question and inbox.has_unaccepted_posts(decision.who)

    def _fill_gm_menu(self) -> None:
        unit = selected_unit(self.view_state)
        self.gm_menu.clear()
        fill_gm_menu(
            self.gm_menu, self.canvas.choices, self._editor, unit.id if unit else None, None
        )
