"""Reads a player's post, with one order to a line."""

from collections.abc import Iterable, Iterator, Sequence

from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import State
from hexwright_engine.posts.name_matching import Name
from hexwright_engine.posts.reader import ParsedPost, Poster, PostReader
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.wargame.short_orders import ShortOrders, written
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.ruleset.notation import quoted
from hexwright_engine.session.rights import check_side
from hexwright_engine.text import _

_VERBS = frozenset(("move", "attack", "retreat", "lose", "advance", "enter", "exit", "done"))


def _lines(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Yield the tokens of each line or sentence, less its bullet and its end."""
    line: list[Token] = []
    for token in tokens:
        if token.means("stop"):
            yield line
            line = []
        elif line or token.text[0].isalnum():
            line.append(token)
    yield line


class WargamePostReader(PostReader):
    """Takes each line that is an order as it stands, and asks about any that nearly is."""

    def names(self, view: State) -> Iterable[Name]:
        return ()

    def read(
        self, view: State, poster: Poster, tokens: Sequence[Token], earlier: Sequence[Order]
    ) -> ParsedPost:
        parsed = ParsedPost()
        for line in filter(None, _lines(tokens)):
            text = written(line)
            words = text.casefold().split()
            # A player need not name their own side.
            if words == ["done"]:
                text = order_dispatch.format_order(HandIn(poster.name).to_order(), view)
            elif words[0] == "attack":
                text = f"{quoted(poster.side)} {text}"
            try:
                order = order_dispatch.parse_order(text, view)
                check_side(order, view)
            except HexwrightError as error:
                so_far = [*earlier, *(each.order for each in parsed.orders)]
                meant = ShortOrders(view, poster, so_far).read(line)
                if len(meant) == 1:
                    parsed.add(meant[0], line)
                elif meant:
                    parsed.ask(_("Which unit is meant?"), line, meant, dismissable=True)
                elif _VERBS.intersection(words[:2]):
                    parsed.ask(error.message, line, dismissable=True)
            else:
                parsed.add(order, line)
        return parsed

    def similar_orders(self, view: State, refused: Order) -> list[Order]:
        return []

    def order_key(self, order: Order) -> tuple[object, ...]:
        """Return a key by which orders keep their sequence, and only an attack is replaced."""
        return 0, order.cell("at") if order.verb == "attack" else id(order)

    def cancel_orders(self, view: State, orders: Sequence[Order]) -> list[Order]:
        return []

    def bot_orders(self, view: State, poster: Poster) -> list[Order]:
        """Return no order: an absent player's formations stand."""
        return []
