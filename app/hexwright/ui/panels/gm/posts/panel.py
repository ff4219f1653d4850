"""The Posts panel."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QHideEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.panels.gm.posts.cards import (
    HiddenPostCard,
    OldPostCard,
    PlayerCard,
    PostCard,
    UnknownAuthorCard,
)
from hexwright.ui.widgets import basics, theme
from hexwright.wordlists import load_word_lists
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.display import Display
from hexwright_engine.model.state import GM
from hexwright_engine.posts import turn_closing
from hexwright_engine.posts.inbox import Inbox, StoredPost, awaited_posters
from hexwright_engine.posts.reader import HasPostReader, Poster, posters_of
from hexwright_engine.posts.review import Review, build_reviews
from hexwright_engine.posts.text_questions import hidden_post_question
from hexwright_engine.text import N_, _, join_sentences, ngettext


class PostsPanel(EditPanel):
    """The panel that the GM pastes posts into, and closes the turn from."""

    id, title, in_edit = "posts", N_("Posts"), False

    publish_requested = Signal()
    contents_changed = Signal()
    """Emitted when it has been laid out afresh, and may need more room or less."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        self._canvas = canvas
        super().__init__(editor)

    @property
    def is_available(self) -> bool:
        return self.view_state.viewer == GM and isinstance(self.editor.session.rules, HasPostReader)

    def build(self) -> None:
        self.has_cards = False
        self._bots: set[str] = set()
        self._reviews: list[Review] = []
        self._duplicates: list[StoredPost] = []
        """The posts in the latest paste that had been pasted before."""
        self._pasted_at = 0
        """How many steps were done after the latest paste. The next one outdates its summary."""
        self.paste_summary = basics.label(wrap=True, quiet=True)
        paste = basics.button(_("Paste posts"), self.paste, "paste")
        paste.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.box.addWidget(basics.row(paste, self.paste_summary))
        self._column = basics.scrolling_column(self.box)
        self._column.setSpacing(theme.GAP + 2)
        self.blocked_reason = theme.with_role(basics.label(wrap=True), "risky")
        self.close_turn = basics.button(_("Accept all and close the turn"), self._close)
        self.publish = basics.button("", self.publish_requested.emit)
        theme.with_role(self.close_turn, "primary")
        for widget in (self.blocked_reason, self.close_turn, self.publish):
            self.box.addWidget(widget)
            widget.hide()
        self.view_state.opened.connect(self._reset)

    def _reset(self) -> None:
        self._bots, self._duplicates, self._reviews = set(), [], []
        self.paste_summary.clear()

    # Commands

    def paste(self) -> None:
        """Read posts from the clipboard into the game's inbox."""
        self.editor.commit_pending_edit()
        data = QGuiApplication.clipboard().mimeData()
        text, html = (data.text(), data.html()) if data else ("", "")
        self.editor.apply_change(partial(self._add_posts, text, html))

    def _add_posts(self, text: str, html: str) -> None:
        new, self._duplicates = Inbox(self.editor.session).paste(text, html)
        fresh = ngettext("{count} new post.", "{count} new posts.", len(new))
        known = ngettext(
            "{count} was pasted before.", "{count} were pasted before.", len(self._duplicates)
        )
        summary = join_sentences(
            fresh.format(count=len(new)),
            known.format(count=len(self._duplicates)) if self._duplicates else "",
        )
        self.paste_summary.setText(
            summary if new or self._duplicates else _("There is no text on the clipboard.")
        )
        self._pasted_at = self.editor.session.head

    def _close(self) -> None:
        if self.editor.apply_change(
            lambda: turn_closing.close_turn(self.editor.session, load_word_lists(), self._bots)
        ):
            self._reset()
            self.refresh()

    # What is shown

    def refresh(self) -> None:
        if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
            self._canvas.setFocus()  # Or the list would scroll to whatever came next.
        basics.clear_layout(self._column)
        self._canvas.map_scene.show_proposed_orders(Display())
        if not self.is_available:
            return
        if self.editor.session.head != self._pasted_at:
            self.paste_summary.clear()
        inbox = Inbox(self.editor.session)
        try:
            reviews = self._reviews = build_reviews(inbox, load_word_lists(), self._reviews)
        except HexwrightError as error:  # A word list of the GM's own may be broken.
            self._column.addWidget(basics.label(str(error), wrap=True, bold=True))
            self._update_buttons([], [], has_cards=False)
            return
        cards = self._cards(inbox, reviews)
        for card in cards:
            card.rule_requested.connect(self.rule_requested)
            self._column.addWidget(card)
            card.show()  # At once, or the list would be empty for a moment, and lose its place.
        absent = turn_closing.posters_without_orders(self.editor.session, reviews) if cards else []
        self._add_absent(absent, reviews)
        if not cards:
            hint = _(
                "Copy one post or a whole thread from the forum or the chat, and press Ctrl+V."
            )
            self._column.addWidget(basics.label(hint, wrap=True, quiet=True))
        self._update_buttons(reviews, absent, has_cards=bool(cards))
        self._show_proposed_orders(reviews)

    def _cards(self, inbox: Inbox, reviews: list[Review]) -> list[PostCard]:
        editor = self.editor
        names = {poster.name for poster in posters_of(self.view_state.view)}
        silent = names - {each.poster.name for each in reviews}
        # In a thread, old posts are a matter of course. Alone, one may be meant again.
        again = [
            post
            for post in self._duplicates
            if post.player in silent and len(self._duplicates) == 1
        ]
        _turn, absent = turn_closing.last_closed_turn(editor.session)
        # One answer assigns all of an author's posts.
        unassigned = {
            post.number if post.player in names else post.author or post.number: post
            for post in inbox.unassigned_posts()
        }
        posters = inbox.posters()
        return [
            *(
                HiddenPostCard(editor, inbox, post, asked)
                for post in filter(inbox.is_open, inbox.posts.values())
                if (asked := hidden_post_question(post, posters))
            ),
            *(
                (OldPostCard if post.player in names else UnknownAuthorCard)(editor, inbox, post)
                for post in (*unassigned.values(), *again)
            ),
            *(PlayerCard(editor, inbox, each, late=each.poster.name in absent) for each in reviews),
        ]

    def _add_absent(self, absent: list[Poster], reviews: list[Review]) -> None:
        posted = {each.poster.name for each in reviews}
        for poster in absent:
            text = (
                _("{player} gave no orders.")
                if poster.name in posted
                else _("{player} has not posted.")
            )
            choice = basics.Chooser([("", _("No order")), ("bot", _("A bot plays"))])
            choice.setAccessibleName(poster.name)
            choice.set_key("bot" if poster.name in self._bots else "")
            choice.chosen.connect(partial(self._set_bot, poster.name))
            name = self.view_state.view.side_title(poster.name)
            self._column.addWidget(
                basics.row(basics.label(text.format(player=name), wrap=True), choice)
            )

    def _set_bot(self, player: str, key: str) -> None:
        self._bots = self._bots | {player} if key else self._bots - {player}

    def _update_buttons(
        self, reviews: list[Review], absent: list[Poster], *, has_cards: bool
    ) -> None:
        view = self.view_state.view
        names = [
            view.side_title(each.poster.name) for each in reviews if each.awaited and each.blocked
        ]
        text = ""
        if names:
            text = _("First settle the questions for {players}.").format(players=", ".join(names))
        elif any(each.who == GM or each.question for each in self.client.decisions()):
            text = _("The turn is not over: see above the map.")
        elif absent:  # Their rows come after the cards, and so are often out of sight.
            players = ", ".join(view.side_title(each.name) for each in absent)
            text = _("No orders yet from {players}.").format(players=players)
        self.blocked_reason.setText(text)
        self.blocked_reason.setVisible(bool(text))
        gathering = has_cards and bool(awaited_posters(view))
        self.close_turn.setVisible(gathering)
        self.close_turn.setEnabled(not names)
        self.publish.setText(
            _("Publish the turn…") if view.started else _("Publish the opening post…")
        )
        self.publish.setVisible(not gathering)
        self.has_cards = has_cards
        self.contents_changed.emit()

    def _show_proposed_orders(self, reviews: list[Review]) -> None:
        rules, shown = self.editor.session.rules, self.view_state.render_model.display
        overlays = [rules.overlays(each.trial_state) for each in reviews]
        # Of the accepted posts too, so that the map stays still while the GM goes through them.
        self._canvas.focus_on(cell for each in overlays for cell in _ordered_cells(each))
        trials = [
            each for each, review in zip(overlays, reviews, strict=True) if not review.accepted
        ]
        paths = (path for trial in trials for path in trial.paths if path not in shown.paths)
        links = (link for trial in trials for link in trial.links if link not in shown.links)
        badges = (each for trial in trials for each in trial.badges if each not in shown.badges)
        proposed = Display(paths=tuple(paths), links=tuple(links), badges=tuple(badges))
        self._canvas.map_scene.show_proposed_orders(proposed)

    def hideEvent(self, event: QHideEvent) -> None:
        self._canvas.map_scene.show_proposed_orders(Display())
        self._canvas.focus_on(())


def _ordered_cells(overlays: Display) -> list[Cell]:
    """Return the cells on which waiting orders are drawn."""
    aims = (link for link in overlays.links if link.planned and link.start != link.end)
    return [
        *(cell for path in overlays.paths if path.planned for cell in path.cells),
        *(cell for link in aims for cell in (link.start, link.end)),
        *(badge.at for badge in overlays.badges),
    ]
