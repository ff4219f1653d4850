"""The interface that a rule set implements to read posts, and the data that it returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec import Struct

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.name_matching import Name
from hexwright_engine.posts.tokenizer import Token

Span = tuple[int, int]


class Poster(NamedTuple):
    """Somebody who posts orders: a player, or a side that lists no players."""

    name: str
    side: str
    aliases: tuple[str, ...]
    units: tuple[str, ...]


class ParsedOrder(Struct, frozen=True):
    """An order that was read from a post. The field names are stored in games."""

    order: Order
    spans: tuple[Span, ...] = ()
    """The positions of the words that it came from."""


class Question(Struct, frozen=True):
    """Something in a post that the GM must decide, or should know of."""

    text: str
    spans: tuple[Span, ...] = ()
    answers: tuple[Order, ...] = ()
    """The orders that may have been meant."""
    rule: str = ""
    blocks: bool = True
    """Whether it must be answered before the post is accepted. False for a mere note."""


class ParsedPost(Struct):
    """The orders and questions that were read from one post."""

    orders: list[ParsedOrder] = []
    questions: list[Question] = []

    def add(self, order: Order, tokens: Iterable[Token]) -> None:
        """Add an order, and mark the tokens that it came from as used."""
        self.orders.append(ParsedOrder(order, consume_tokens(tokens)))

    def ask(self, text: str, tokens: Iterable[Token], answers: Iterable[Order] = ()) -> None:
        """Add a question that must be answered, and mark its tokens as used."""
        self.questions.append(Question(text, consume_tokens(tokens), tuple(answers)))

    def add_note(self, text: str, tokens: Iterable[Token], rule: str = "") -> None:
        """Add a note that needs no answer, and mark its tokens as used."""
        self.questions.append(Question(text, consume_tokens(tokens), rule=rule, blocks=False))


def consume_tokens(tokens: Iterable[Token]) -> tuple[Span, ...]:
    """Mark the tokens as used, and return their spans in order."""
    spans = set()
    for token in tokens:
        token.used = True
        spans.add((token.start, token.end))
    return tuple(sorted(spans))


class PostReader(ABC):
    """A rule set's reader of posts.

    Its methods get the view of the poster's side, so that no answer reveals a secret.
    """

    @abstractmethod
    def names(self, view: State) -> Iterable[Name]:
        """Return the names that a post may mention."""

    @abstractmethod
    def read(self, view: State, poster: Poster, tokens: Sequence[Token]) -> ParsedPost:
        """Return the orders and questions in a post's tokens."""

    @abstractmethod
    def similar_orders(self, view: State, refused: Order) -> list[Order]:
        """Return orders like a refused one, likeliest first. The caller drops illegal ones."""

    @abstractmethod
    def order_key(self, order: Order) -> tuple[object, ...]:
        """Return a key such that an order replaces an earlier one with the same key.

        Orders are sorted by its first item.
        """

    @abstractmethod
    def cancel_orders(self, view: State, orders: Sequence[Order]) -> list[Order]:
        """Return the orders that cancel those of `orders` that are not yet carried out."""

    @abstractmethod
    def bot_orders(self, view: State, poster: Poster) -> list[Order]:
        """Return a bot's orders for an absent player."""


@runtime_checkable
class HasPostReader(Protocol):
    """A rule set whose orders can be read from players' posts."""

    def post_reader(self) -> PostReader:
        """Return its reader, which is imported only now."""


def posters_of(state: State) -> list[Poster]:
    """Return the posters of every side that humans control."""
    posters = []
    for side in (side for side in state.sides if side.control == "human"):
        players = [player for player in state.players if player.side == side.id]
        taken = {name for player in players for name in player.units}
        unassigned = tuple(
            u.id for u in state.sorted_units() if u.side == side.id and u.id not in taken
        )
        side_names = (side.id, side.title) if len(players) < 2 else ()
        posters += [
            Poster(player.name, side.id, (*player.aliases, *side_names), player.units or unassigned)
            for player in players
        ] or [Poster(side.id, side.id, side_names, unassigned)]
    return posters
