"""What is read out of a post, and what a rule set must have in order to read one."""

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
    """A player; or a side that lists none."""

    name: str
    side: str
    aliases: tuple[str, ...]
    units: tuple[str, ...]


class ParsedOrder(Struct, frozen=True):
    order: Order
    spans: tuple[Span, ...] = ()
    """The words that it came from."""


class Question(Struct, frozen=True):
    text: str
    spans: tuple[Span, ...] = ()
    answers: tuple[Order, ...] = ()
    """Orders that may be what was meant."""
    rule: str = ""
    blocks: bool = True
    """False for something that is only pointed out."""


class ParsedPost(Struct):
    orders: list[ParsedOrder] = []
    questions: list[Question] = []

    def add(self, order: Order, tokens: Iterable[Token]) -> None:
        self.orders.append(ParsedOrder(order, consume_tokens(tokens)))

    def ask(self, text: str, tokens: Iterable[Token], answers: Iterable[Order] = ()) -> None:
        self.questions.append(Question(text, consume_tokens(tokens), tuple(answers)))

    def add_note(self, text: str, tokens: Iterable[Token], rule: str = "") -> None:
        self.questions.append(Question(text, consume_tokens(tokens), rule=rule, blocks=False))


def consume_tokens(tokens: Iterable[Token]) -> tuple[Span, ...]:
    """Whatever is pointed to has been accounted for."""
    spans = set()
    for token in tokens:
        token.used = True
        spans.add((token.start, token.end))
    return tuple(sorted(spans))


class PostReader(ABC):
    """Each method gets the view of the poster's side, so that no answer betrays a secret."""

    @abstractmethod
    def names(self, view: State) -> Iterable[Name]: ...

    @abstractmethod
    def read(self, view: State, poster: Poster, tokens: Sequence[Token]) -> ParsedPost: ...

    @abstractmethod
    def similar_orders(self, view: State, refused: Order) -> list[Order]:
        """Orders much like it, the likeliest first. The caller keeps those that are legal."""

    @abstractmethod
    def order_key(self, order: Order) -> tuple[object, ...]:
        """Of two orders with the same, the later replaces the earlier. Its first item sorts."""

    @abstractmethod
    def cancel_orders(self, view: State, orders: Sequence[Order]) -> list[Order]:
        """What takes back those of these orders that still wait."""

    @abstractmethod
    def bot_orders(self, view: State, poster: Poster) -> list[Order]:
        """A bot's orders in a player's stead."""


@runtime_checkable
class HasPostReader(Protocol):
    """A rule set whose orders can be read from players' posts."""

    def post_reader(self) -> PostReader:
        """Return its reader, which is imported only now."""


def posters_of(state: State) -> list[Poster]:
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
