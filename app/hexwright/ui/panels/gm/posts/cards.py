"""The Posts panel's cards: one for each player, and one for each post yet to be assigned."""

import textwrap
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from hexwright import language
from hexwright.document.editor import GameEditor
from hexwright.ui.panels.gm.posts import highlighting
from hexwright.ui.panels.gm.posts.lines_dialog import PostLinesDialog
from hexwright.ui.widgets import basics, common_dialogs, theme
from hexwright.ui.widgets.message_label import messages_label
from hexwright.ui.widgets.order_line import OrderLine
from hexwright.wordlists import load_word_lists
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.messages import Message
from hexwright_engine.posts import post_editing, turn_closing, validation
from hexwright_engine.posts.inbox import Inbox, StoredPost
from hexwright_engine.posts.reader import ParsedOrder, posters_of
from hexwright_engine.posts.review import OpenQuestion, Review, ReviewedPost, follow_up_question
from hexwright_engine.posts.text_questions import TextQuestion
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.ruleset.order_text import order_label
from hexwright_engine.text import N_, _, ngettext

_EXCERPT_LENGTH = 160
"""How many letters are shown of a post that is not being read."""
_BUTTON_COLUMNS = 48
"""Where a button's text wraps, since an order's sentence is wider than the panel."""
_TEXT_ANSWERS = {
    "header": (N_("Cut the post here"), N_("It is story")),
    "signature": (N_("It is a signature"), N_("Read these words")),
    "new-signature": (N_("It is a signature"), N_("Read these words")),
    "own-words": (N_("Read these words"), N_("It is a quotation")),
    "quotation": (N_("It is a quotation"), N_("Read these words")),
    "quotation-end": (N_("It ends here"), N_("Mark it…")),
}


def _scroll_to(widget: QWidget) -> None:
    holder = widget.parentWidget()
    while holder and not isinstance(holder, QScrollArea):
        holder = holder.parentWidget()
    if isinstance(holder, QScrollArea):
        holder.ensureWidgetVisible(widget)


class PostCard(theme.Card):
    """The base of the cards: a framed column of texts and buttons."""

    rule_requested = Signal(str)

    def __init__(self, editor: GameEditor, inbox: Inbox) -> None:
        super().__init__()
        self._editor, self._inbox = editor, inbox

    def _add(self, widget: QWidget) -> None:
        self.column.addWidget(widget)

    def _add_text(self, text: str, *, bold: bool = False, quiet: bool = False) -> None:
        self._add(
            highlighting.allow_shrinking(basics.label(text, wrap=True, bold=bold, quiet=quiet))
        )

    def _add_excerpt(self, post: StoredPost) -> None:
        words = " ".join(post.text.split())
        self._add_text(
            words if len(words) <= _EXCERPT_LENGTH else f"{words[:_EXCERPT_LENGTH]}…", quiet=True
        )

    def _button(self, text: str, change: Callable[[], object]) -> QPushButton:
        wrapped = textwrap.fill(text, _BUTTON_COLUMNS, break_on_hyphens=False)
        button = basics.button(wrapped, partial(self._editor.apply_change, change))
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setToolTip(basics.plain_tooltip(text))
        return button

    def _add_message(self, message: Message) -> None:
        label = messages_label([message], self.rule_requested.emit)
        self._add(highlighting.allow_shrinking(label))

    def _add_text_question(self, post: StoredPost, asked: TextQuestion) -> None:
        text = validation.question_with_words(post.text, asked.question(post.text))
        self._add_message(Message(text, tone="risky"))
        answer = partial(post_editing.answer_text_question, self._inbox, post, asked)
        yes, no = map(_, _TEXT_ANSWERS[asked.kind])
        other = (
            basics.button(no, partial(self._edit_lines, post))
            if asked.kind == "quotation-end"
            else self._button(no, partial(answer, yes=False))
        )
        self._add(basics.row(self._button(yes, partial(answer, yes=True)), other))

    def _add_editing_actions(self, menu: QMenu, post: StoredPost) -> None:
        menu.addAction(_("Cut or mark the post…"), partial(self._edit_lines, post))
        join = partial(post_editing.join_to_post_above, self._inbox, post)
        action = menu.addAction(
            _("Join it to the post above"), partial(self._editor.apply_change, join)
        )
        action.setEnabled(post_editing.post_above(self._inbox, post) is not None)

    def _edit_lines(self, post: StoredPost) -> None:
        dialog = PostLinesDialog(self.window(), self._inbox, post)
        dialog.run()
        if dialog.change:
            self._editor.apply_change(dialog.change)

    def _more_button(self) -> tuple[QToolButton, QMenu]:
        more = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setText("•••")
        more.setAccessibleName(_("More"))
        more.setMenu(menu := QMenu(more))
        return more, menu

    def _add_reopen_button(self, post: StoredPost) -> None:
        self._add(basics.button(_("It is late: reopen the turn…"), partial(self._reopen, post)))

    def _reopen(self, post: StoredPost) -> None:
        session = self._editor.session
        head = turn_closing.reopening_point(session, post.player)
        question = _(
            "Go back to just before the orders of turn {turn} were closed? What has happened since "
            "stays in the history as taken back, and the game's dice will fall as they did."
        )
        if head is None or common_dialogs.confirm(
            self.window(), question.format(turn=session.steps[head].turn), _("Reopen the turn")
        ):
            self._editor.apply_change(partial(turn_closing.reopen_turn, session, post))


class UnknownAuthorCard(PostCard):
    """A card that asks which player wrote a post."""

    def __init__(self, editor: GameEditor, inbox: Inbox, post: StoredPost) -> None:
        super().__init__(editor, inbox)
        self._post, view = post, editor.view_state.view
        asking = _("Who is “{author}”?") if post.author else _("Whose post is this?")
        title = basics.label(asking.format(author=post.author), wrap=True, bold=True)
        more, menu = self._more_button()
        self._add_editing_actions(menu, post)
        self._add(basics.row(highlighting.allow_shrinking(title), more))
        self._add_excerpt(post)
        self._remember = basics.check_box(_("Remember this name"), checked=True)
        if post.author:
            self._add(self._remember)
        names = [(view.side_title(each.name), each.name) for each in posters_of(view)]
        buttons = [
            self._button(text, partial(self._assign, name))
            for text, name in (*names, (_("No player"), ""))
        ]
        for first in range(0, len(buttons), 3):
            self._add(basics.row(*buttons[first : first + 3]))

    def _assign(self, player: str) -> None:
        self._inbox.assign(self._post, player, remember=self._remember.isChecked())


class HiddenPostCard(PostCard):
    """A card that asks whether a player's post starts within somebody else's."""

    def __init__(
        self, editor: GameEditor, inbox: Inbox, post: StoredPost, asked: TextQuestion
    ) -> None:
        super().__init__(editor, inbox)
        self._add_text(post.author or "?", bold=True)
        self._add_excerpt(post)
        self._add_text_question(post, asked)


class OldPostCard(PostCard):
    """A card for a post that has been read before, or that stood among those that have."""

    def __init__(self, editor: GameEditor, inbox: Inbox, post: StoredPost) -> None:
        super().__init__(editor, inbox)
        self._add_text(editor.view_state.view.side_title(post.player), bold=True)
        self._add_excerpt(post)
        now = self._button(_("Read it for this turn"), partial(inbox.use_this_turn, post))
        if post.stray and inbox.is_open(post):
            self._add_text(_("This is new or edited, but stands among an earlier turn's posts."))
            self._add(basics.row(now, self._button(_("Ignore it"), partial(inbox.ignore, post))))
            self._add_reopen_button(post)
        else:
            self._add_text(_("These very words were pasted in turn {turn}.").format(turn=post.turn))
            self._add(now)


class PlayerCard(PostCard):
    """A card with one player's posts, the orders read from them, and the open questions."""

    def __init__(self, editor: GameEditor, inbox: Inbox, review: Review, *, late: bool) -> None:
        """Build the card. `late` says that the last turn closed without this player's orders."""
        super().__init__(editor, inbox)
        self._review, self._line = review, OrderLine(editor.view_state)
        self._on_order_typed: Callable[..., object] = lambda *_orders: None
        self._add_heading()
        if review.unread_posts:
            self._add_unread_posts(review.unread_posts)
        for reviewed in review.reviewed_posts:
            self._add_post(reviewed)
        if not (review.reviewed_posts or review.unread_posts):
            self._add_text(_("The post is ignored. Accept to take its orders back."), quiet=True)
        for widget in (self._line, self._line.hint):
            self._add(widget)
            widget.hide()
        self._line.setPlaceholderText(_("The order, as a player would write it; then press Enter"))
        self._line.returnPressed.connect(self._enter)
        QShortcut(
            Qt.Key.Key_Escape,
            self._line,
            self._stop_typing,
            context=Qt.ShortcutContext.WidgetShortcut,
        )
        if review.awaited and any(each.questions for each in review.reviewed_posts):
            self._copy = basics.button(_("Copy a reply to the player"), self._copy_reply, "paste")
            self._copy.setFlat(True)
            self._add(basics.row(None, self._copy))
        waiting = [each.post for each in review.reviewed_posts if not each.post.given]
        if waiting and (late or not review.awaited) and editor.view_state.view.started:
            self._add_reopen_button(waiting[-1])

    def _add_heading(self) -> None:
        review = self._review
        name = theme.title(review.view.side_title(review.poster.name), 1.1)
        name.setWordWrap(True)
        end: QWidget
        if review.accepted and review.orders and not review.blocked:
            end = theme.with_role(basics.label(_("Accepted"), bold=True), "good")
        elif not review.awaited:
            end = basics.label(_("Kept until its orders are due"), quiet=True)
        elif review.accepted and not review.blocked:
            end = basics.label(_("No orders"), quiet=True)
        else:
            end = basics.button(_("Accept"), partial(self._editor.apply_change, review.accept))
            end.setEnabled(not review.blocked)
        more, menu = self._more_button()
        self._fill_menu(menu)
        self._add(basics.row(name, None, end, more))

    def _fill_menu(self, menu: QMenu) -> None:
        review = self._review
        for reviewed in review.reviewed_posts:
            if len(review.reviewed_posts) > 1:
                menu.addSection(basics.escape_mnemonic(" ".join(reviewed.post.text.split())[:30]))
            add = partial(self._start_typing, None, partial(review.correct, reviewed, None))
            menu.addAction(_("Add an order"), add).setEnabled(review.awaited)
            ignore = partial(self._inbox.ignore, reviewed.post)
            menu.addAction(_("Ignore the post"), partial(self._editor.apply_change, ignore))
            late = menu.addAction(
                _("It is late: reopen the turn…"), partial(self._reopen, reviewed.post)
            )
            late.setEnabled(self._editor.view_state.view.started and not reviewed.post.given)
            self._add_editing_actions(menu, reviewed.post)

    def _add_unread_posts(self, posts: list[StoredPost]) -> None:
        text = ngettext(
            "{count} earlier post has not been read. Is it for this turn?",
            "{count} earlier posts have not been read. Are they for this turn?",
            len(posts),
        )
        self._add_message(Message(text.format(count=len(posts)), tone="risky"))
        read = self._button(_("Read them"), partial(self._inbox.read, *posts))
        ignore = self._button(_("Ignore them"), partial(self._inbox.ignore, *posts))
        self._add(basics.row(read, ignore))

    def _add_post(self, reviewed: ReviewedPost) -> None:
        post, review = reviewed.post, self._review
        if reviewed is not review.reviewed_posts[0]:
            self._add(rule := QFrame())
            rule.setFrameShape(QFrame.Shape.HLine)
        if not review.awaited and not post.given:
            self._add_excerpt(post)
            return
        marks = [(each.spans, highlighting.READ_COLOUR) for each in reviewed.orders]
        marks += [(each.question.spans, highlighting.DOUBT_COLOUR) for each in reviewed.questions]
        doubts = [each.question(post.text) for each in reviewed.text_questions]
        marks += [(each.spans, highlighting.DOUBT_COLOUR) for each in doubts]
        words = highlighting.rich_label(highlighting.highlight_post(post.text, marks))
        self._add(theme.with_role(words, "quote"))
        if post.edits is not None:
            apart = partial(self._editor.apply_change, partial(self._inbox.mark_not_an_edit, post))
            edited = basics.label(_("Edited:"), quiet=True)
            self._add(basics.row(edited, None, basics.button(_("No, it is another post"), apart)))
            self._add(
                highlighting.rich_label(
                    highlighting.highlight_changes(self._inbox.posts[post.edits].text, post.text)
                )
            )
        for parsed in reviewed.orders:
            self._add_order(reviewed, parsed)
        if reviewed.text_questions:
            self._add_text_question(post, reviewed.text_questions[0])
            return
        if reviewed.undecided:
            self._add_message(Message(follow_up_question(), tone="risky"))
            decide = partial(self._inbox.set_follow_up, post)
            replaces = self._button(_("It replaces them"), partial(decide, adds=False))
            self._add(basics.row(replaces, self._button(_("It adds"), partial(decide, adds=True))))
            if reviewed.orders:  # Otherwise it may be all story, which one click should settle.
                return
        for open_question in reviewed.questions:
            self._add_question(reviewed, open_question)

    def _add_order(self, reviewed: ReviewedPost, parsed: ParsedOrder) -> None:
        review = self._review
        line = order_dispatch.format_order(parsed.order, review.view)
        label = highlighting.allow_shrinking(
            basics.label(order_label(parsed.order, review.view), wrap=True, bold=True)
        )
        font = label.font()
        refused = any(each.refused is parsed for each in reviewed.questions)
        font.setStrikeOut(refused or not review.is_in_force(parsed))
        label.setFont(font)
        correct = partial(self._start_typing, parsed, partial(review.correct, reviewed, parsed))
        tip = _("Correct “{order}”").format(order=line)
        pencil = basics.icon_button("edit", tip, correct)
        pencil.setToolTip(basics.plain_tooltip(tip))
        pencil.setEnabled(review.awaited)
        mark = highlighting.DOUBT_COLOUR if refused else highlighting.READ_COLOUR
        words = highlighting.highlight_excerpt(reviewed.post.text, parsed.spans, mark)
        source = (
            highlighting.rich_label(words) if words else basics.label(_("From the GM"), quiet=True)
        )
        self._add(basics.row(label, highlighting.allow_shrinking(source), pencil))
        if not refused and (risk := review.risk(parsed)):
            self._add_message(risk)

    def _add_question(self, reviewed: ReviewedPost, open_question: OpenQuestion) -> None:
        review, question = self._review, open_question.question
        text = validation.question_with_words(reviewed.post.text, question)
        if not question.blocks:
            text = _("Note: {text}").format(text=text)
        self._add_message(
            Message(text, question.rule, "fatal" if open_question.refused else "risky")
        )
        answer = partial(review.answer, reviewed, open_question)
        for order in question.answers:
            button = self._button(order_label(order, review.view), partial(answer, order))
            self._add(theme.with_role(button, "row"))
        if question.blocks:
            retype = partial(self._start_typing, open_question.refused, answer)
            other = basics.button(_("Type the order…"), retype)
            leave = _("It is story") if question.dismissable else _("Leave it as it is")
            drop = _("Drop the order") if open_question.refused else leave
            self._add(
                basics.row(
                    other,
                    basics.button(drop, partial(self._editor.apply_change, partial(answer, None))),
                    None,
                )
            )

    # Typing an order

    def _start_typing(self, old: ParsedOrder | None, typed: Callable[..., object]) -> None:
        self._on_order_typed = typed
        self._line.show()
        self._line.setText(self._review.line_to_edit(old.order) if old else "")
        self._line.setFocus()
        # Once it has been laid out, since the card may be taller than the panel.
        QTimer.singleShot(50, self, lambda: _scroll_to(self._line))

    def _stop_typing(self) -> None:
        self._line.clear()
        self._line.hide()

    def _enter(self) -> None:
        """Take the typed orders. An empty line removes the order."""
        line = self._line.text().strip()
        try:
            orders = self._review.typed_orders(line) if line else [None]
        except HexwrightError as error:
            self._line.hint.setText(str(error))
            self._line.hint.show()
        else:
            self._editor.apply_change(partial(self._on_order_typed, *orders))

    def _copy_reply(self) -> None:
        with language.report_language():
            reply = Review(self._inbox, self._review.poster, load_word_lists()).write_reply()
        QGuiApplication.clipboard().setText(reply)
        self._copy.setText(_("The reply is on the clipboard"))
