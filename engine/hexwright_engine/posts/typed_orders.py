"""The orders that the GM types for a post: in a player's words, or in the one-line notation."""

from contextlib import suppress

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.parsing import WordLists, parse_post
from hexwright_engine.posts.reader import Poster
from hexwright_engine.posts.validation import question_with_words
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.ruleset.order_text import describe_order
from hexwright_engine.text import _


def read(line: str, view: State, poster: Poster, word_lists: WordLists) -> list[Order]:
    """Return a line's orders, legal or not. Raise a HexwrightError that says what is unclear."""
    try:
        orders = [order_dispatch.parse_order(line, view)]
    except HexwrightError as error:
        parsed = parse_post(view, poster, line, word_lists, owes_orders=True)
        orders = [each.order for each in parsed.orders]
        if not (parsed.blocked or orders) or (parsed.blocked and _is_notation(line, view)):
            raise
        if question := next((each for each in parsed.questions if each.blocks), None):
            raise IllegalOrder(question_with_words(line, question)) from error
    for order in orders:
        if order.verb == "done" or order_dispatch.ordering_side(order, view) != poster.side:
            message = _("That is no order for {player}'s post.")
            raise IllegalOrder(message.format(player=view.side_title(poster.name)))
    return orders


def _is_notation(line: str, view: State) -> bool:
    """Return whether a line has a verb of the notation after its subject, as in "P1 fly"."""
    verbs = {form.verb for form in order_dispatch.forms_of(view)}
    return not verbs.isdisjoint(line.casefold().split()[1:3])


def line_for(order: Order, view: State, poster: Poster, word_lists: WordLists) -> str:
    """Return an order's sentence if that reads back as the same order, and else its notation."""
    sentence = describe_order(order, view).removesuffix(".")
    with suppress(HexwrightError):
        if sentence and read(sentence, view, poster, word_lists) == [order]:
            return sentence
    return order_dispatch.format_order(order, view)
