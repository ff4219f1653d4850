"""Tries a post's orders on a copy of the game, and describes those that fail."""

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
from hexwright_engine.ruleset.order_text import order_label
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _, join_sentences

MAX_ANSWERS = 3
_MAX_TRIED = 40
_MAX_EXCERPT_LENGTH = 120


class TrialResult(NamedTuple):
    """The result of trying a list of orders on a copy of the game."""

    state: State
    """The game after the legal orders."""
    refused: dict[int, Question]
    """A question for each illegal order, by its index in the list."""


def state_after(state: State, side: str, order: Order) -> State:
    """Return the game after this order. Raise the refusal that the side itself would get."""
    view = view_of(state, side)
    order = order_dispatch.parse_order(order_dispatch.format_order(order, view), view)
    # Not the game's seed, so that no trial can foretell a roll.
    return order_dispatch.apply_order(state, order, Dice(0), frozenset()).state


def is_legal(state: State, side: str, order: Order) -> bool:
    """Return whether the rules accept the order from this side."""
    try:
        state_after(state, side, order)
    except HexwrightError:
        return False
    return True


def try_orders(state: State, side: str, orders: Sequence[ParsedOrder]) -> TrialResult:
    """Try the orders in sequence, and make a question of each illegal one."""
    refused: dict[int, Question] = {}
    corrected: State | None = None
    for index, parsed in enumerate(orders):
        try:
            state = state_after(state, side, parsed.order)
        except HexwrightError as error:
            # An order that fails only because an earlier one did gets no question of its own.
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
    unique = (order for index, order in enumerate(similar) if order not in similar[:index])
    return tuple(islice((order for order in unique if is_legal(state, side, order)), MAX_ANSWERS))


def read_post(
    state: State,
    poster: Poster,
    text: str,
    word_lists: WordLists,
    earlier: Sequence[Order] = (),
    owes_orders: bool = True,
) -> ParsedPost:
    """Parse a post and try its orders. An illegal order stays in the list, and adds a question."""
    view, key = view_of(state, poster.side), reader_of(state).order_key
    parsed = parse_post(view, poster, text, word_lists, earlier, owes_orders and not earlier)
    replaced = [key(each.order) for each in parsed.orders]
    kept = [each for each in earlier if each not in parsed.cancels and key(each) not in replaced]
    orders = [*map(ParsedOrder, kept), *parsed.orders]
    if kept:
        orders.sort(key=lambda each: key(each.order)[:1])
    refused = try_orders(state, poster.side, orders).refused
    return replace(parsed, questions=[*parsed.questions, *refused.values()])


def excerpt(text: str, spans: Sequence[Span]) -> str:
    """Return the text from the first span to the last, on one line and shortened if long."""
    if not spans:
        return ""
    words = " ".join(text[min(spans)[0] : max(end for _start, end in spans)].split())
    half = _MAX_EXCERPT_LENGTH // 2
    return words if len(words) <= _MAX_EXCERPT_LENGTH else f"{words[:half]} … {words[-half:]}"


def question_with_words(text: str, question: Question) -> str:
    """Return a question's text, after the words of the post that it is about."""
    words = excerpt(text, question.spans)
    return join_sentences(_("“{words}”:").format(words=words) if words else "", question.text)


def describe_question(view: State, text: str, question: Question) -> str:
    """Return a question as text, with the words that it is about, its rule and its answers."""
    answers = "; ".join(order_label(each, view).removesuffix(".") for each in question.answers)
    return join_sentences(
        question_with_words(text, question),
        f"({question.rule})" if question.rule else "",
        _("Possible orders: {orders}.").format(orders=answers) if answers else "",
    )


def write_reply(view: State, poster: Poster, questions: Iterable[tuple[str, Question]]) -> str:
    """Return a reply for the GM to post, from pairs of a post's text and a question about it.

    `view` is that of the poster's side.
    """
    lines = [f"• {describe_question(view, text, question)}" for text, question in questions]
    opening = _("{player}, about your orders for turn {turn}:")
    name = view.side_title(poster.name)
    return "\n".join([opening.format(player=name, turn=view.turn), *lines]) if lines else ""
