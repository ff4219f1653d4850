"""Tries a post's orders on a copy of the game, and says what is wrong with those that fail."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.parsing import WordLists, parse_post, reader_of
from hexwright_engine.posts.reader import ParsedOrder, ParsedPost, Poster, Question, Span
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _, join_sentences

MAX_ANSWERS = 3
_MAX_TRIED = 40
_MAX_EXCERPT_LENGTH = 120


class TrialResult(NamedTuple):
    state: State
    """With the legal orders given."""
    refused: dict[int, Question]
    """By each illegal order's place."""


def state_after(state: State, side: str, order: Order) -> State:
    """The game with this order given. Raises the refusal that the side itself would get."""
    view = view_of(state, side)
    order = order_dispatch.parse_order(order_dispatch.format_order(order, view), view)
    # Not the game's seed, so that no trial can foretell a roll.
    return order_dispatch.apply_order(state, order, Dice(0), frozenset()).state


def is_legal(state: State, side: str, order: Order) -> bool:
    try:
        state_after(state, side, order)
    except HexwrightError:
        return False
    return True


def try_orders(state: State, side: str, orders: Sequence[ParsedOrder]) -> TrialResult:
    refused: dict[int, Question] = {}
    corrected: State | None = None
    for index, parsed in enumerate(orders):
        try:
            state = state_after(state, side, parsed.order)
        except HexwrightError as error:
            # An attack that fails only for want of the move before it is no second mistake.
            if corrected and is_legal(corrected, side, parsed.order):
                corrected = state_after(corrected, side, parsed.order)
                continue
            answers = _legal_alternatives(corrected or state, side, parsed.order)
            refused[index] = Question(error.message, parsed.spans, answers, error.rule or "")
            if answers:
                corrected = state_after(corrected or state, side, answers[0])
    return TrialResult(state, refused)


def _legal_alternatives(state: State, side: str, refused: Order) -> tuple[Order, ...]:
    similar = reader_of(state).similar_orders(view_of(state, side), refused)[:_MAX_TRIED]
    return tuple(islice((order for order in similar if is_legal(state, side, order)), MAX_ANSWERS))


def read_post(state: State, poster: Poster, text: str, word_lists: WordLists) -> ParsedPost:
    """An illegal order stays among those found, and brings a question."""
    parsed = parse_post(view_of(state, poster.side), poster, text, word_lists)
    refused = try_orders(state, poster.side, parsed.orders).refused
    return replace(parsed, questions=[*parsed.questions, *refused.values()])


def excerpt(text: str, spans: Sequence[Span]) -> str:
    """From the first of them to the last, on one line."""
    if not spans:
        return ""
    words = " ".join(text[min(spans)[0] : max(end for _start, end in spans)].split())
    half = _MAX_EXCERPT_LENGTH // 2
    return words if len(words) <= _MAX_EXCERPT_LENGTH else f"{words[:half]} … {words[-half:]}"


def describe_question(view: State, text: str, question: Question) -> str:
    """With the words that it is about, its rule and its answers."""
    words = excerpt(text, question.spans)
    answers = "; ".join(order_dispatch.format_order(answer, view) for answer in question.answers)
    return join_sentences(
        _("“{words}”:").format(words=words) if words else "",
        question.text,
        f"({question.rule})" if question.rule else "",
        _("Possible orders: {orders}.").format(orders=answers) if answers else "",
    )


def write_reply(view: State, poster: Poster, questions: Iterable[tuple[str, Question]]) -> str:
    """For the GM to post, from questions with their posts. `view` is that of the poster's side."""
    lines = [f"• {describe_question(view, text, question)}" for text, question in questions]
    opening = _("{player}, about your orders for turn {turn}:")
    name = view.side_title(poster.name)
    return "\n".join([opening.format(player=name, turn=view.turn), *lines]) if lines else ""
