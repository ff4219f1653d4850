"""The interface that a rule set implements to read posts, and the data that it returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec import Struct

from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.name_matching import Name
from hexwright_engine.posts.tokenizer import Token

Span = tuple[int, int]


class Weight(IntEnum):
    """How surely a token is part of an order, and so must be asked about if none uses it."""

    NONE = 0
    WEAK = 1
    """A word that story uses too. It matters beside another, or in a terse sentence."""
    STRONG = 2
    """A word that matters wherever it stands."""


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
    dismissable: bool = False
    """Whether "It is story" answers it."""


class ParsedPost(Struct):
    """The orders and questions that were read from one post."""

    orders: list[ParsedOrder] = []
    questions: list[Question] = []
    cancels: list[Order] = []
    """The orders of the player's earlier posts that this one takes back."""
    corrects: bool = False
    """Whether the post says that it amends the player's earlier posts."""
    possible_signature: int | None = None
    """The line, counted from 0, from which the post may be a signature that shapes an order."""

    def add(self, order: Order, tokens: Iterable[Token]) -> None:
        """Add an order, and mark the tokens that it came from as used."""
        tokens = list(tokens)
        for token in tokens:
            token.in_order = True
        self.orders.append(ParsedOrder(order, consume_tokens(tokens)))

    def ask(
        self,
        text: str,
        tokens: Iterable[Token],
        answers: Iterable[Order] = (),
        *,
        rule: str = "",
        dismissable: bool = False,
    ) -> None:
        """Add a question that must be answered, and mark its tokens as used."""
        spans = consume_tokens(tokens)
        self.questions.append(Question(text, spans, tuple(answers), rule, dismissable=dismissable))

    @property
    def blocked(self) -> bool:
        """Whether any question must be answered."""
        return any(question.blocks for question in self.questions)

    def add_note(self, text: str, tokens: Iterable[Token], rule: str = "") -> None:
        """Add a note that changes no order, and mark its tokens as used."""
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

    def risk(self, view: State, order: Order) -> Message | None:
        """Return a risk that a legal order runs, and that its author may have overlooked."""
        return None

    @abstractmethod
    def names(self, view: State) -> Iterable[Name]:
        """Return the names that a post may mention."""

    def weight(self, token: Token) -> Weight:
        """Return how surely a token is part of an order."""
        return Weight.STRONG if token.cell else Weight.WEAK if token.names else Weight.NONE

    @abstractmethod
    def read(
        self, view: State, poster: Poster, tokens: Sequence[Token], earlier: Sequence[Order]
    ) -> ParsedPost:
        """Return the orders and questions in a post's tokens, marking the tokens that it uses.

        `earlier` holds the orders in force from the player's earlier posts of the turn.
        """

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
