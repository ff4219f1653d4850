"""Reads a whole thread as the Posts panel would, without storing anything in the game."""

from typing import NamedTuple

from hexwright_engine.model.state import GM
from hexwright_engine.posts import validation
from hexwright_engine.posts.inbox import Inbox, StoredPost
from hexwright_engine.posts.parsing import WordLists, reader_of
from hexwright_engine.posts.reader import Poster, Question
from hexwright_engine.posts.review import Review, ReviewedPost, follow_up_question
from hexwright_engine.posts.text_questions import hidden_post_question
from hexwright_engine.posts.thread_splitter import split_paste
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


class PostReading(NamedTuple):
    """What was found in one post of a thread, in words."""

    author: str
    player: str | None
    """None if the author is no player."""
    orders: list[str]
    questions: list[str]
    superseded: list[str]
    """Those of its orders that a later post replaces or takes back."""


def read_thread(
    session: Session, viewer: str, text: str, html: str, word_lists: WordLists
) -> list[PostReading]:
    """Return each post's orders and questions. A side gets only those of its own players."""
    reader_of(session.state)  # It refuses rules that have none.
    inbox = Inbox(Session(session.state))
    posters = (Inbox(session) if viewer == GM else inbox).posters()
    posts = inbox.add_thread(split_paste(text, html, posters), posters, read_all=True).new
    readings: dict[int, PostReading] = {}
    for poster in (poster for poster in posters if viewer in (GM, poster.side)):
        review = Review(inbox, poster, word_lists)
        readings |= {each.post.number: _reading(review, each) for each in review.reviewed_posts}
    return [readings.get(post.number) or _unread(post, posters) for post in posts]


def _reading(review: Review, reviewed: ReviewedPost) -> PostReading:
    post, view = reviewed.post, review.view
    questions = [
        *(each.question(post.text) for each in reviewed.text_questions),
        *([Question(follow_up_question())] if reviewed.undecided else []),
        *(each.question for each in reviewed.questions),
    ]
    lines = [(order_dispatch.format_order(each.order, view), each) for each in reviewed.orders]
    return PostReading(
        post.author,
        post.player,
        [line for line, _parsed in lines],
        [validation.describe_question(view, post.text, question) for question in questions],
        [line for line, parsed in lines if not review.is_in_force(parsed)],
    )


def _unread(post: StoredPost, posters: list[Poster]) -> PostReading:
    if post.player:
        questions = [_("That is another side's order to give.")]
    else:
        questions = [] if post.author else [_("Whose post is this?")]
    if hidden := hidden_post_question(post, posters):
        asked = hidden.question(post.text)
        questions.append(validation.question_with_words(post.text, asked))
    return PostReading(post.author, post.player or None, [], questions, [])
