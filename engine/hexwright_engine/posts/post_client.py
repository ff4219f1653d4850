"""A seat's client that also reads the seat's own posts."""

from typing import Self

from msgspec import Struct

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.posts import validation
from hexwright_engine.posts.parsing import WordLists
from hexwright_engine.posts.reader import Poster, Question, posters_of
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.text import _


class PostAnswer(Struct, frozen=True):
    """What was found in a post, in words."""

    orders: tuple[str, ...]
    questions: tuple[str, ...]
    """What blocks the turn."""
    notes: tuple[str, ...]


class PostClient(SeatClient):
    """A `SeatClient` that reads posts. It is apart because the readers are slow to import."""

    @classmethod
    def of(cls, client: SeatClient) -> Self:
        """Return a client for the same seat, with the same rights."""
        return cls(client._session, client.seat, client._rights)

    def read_post(self, text: str, word_lists: WordLists) -> PostAnswer:
        """Find the orders in a post, and try them on a copy of the game. None is given."""
        view, side = self.view, self.seat.viewer
        if not view.side(side):
            raise IllegalOrder(_("A post is read for a player or a side."))
        units = tuple(unit.id for unit in view.sorted_units() if unit.side == side)
        posters = (poster for poster in posters_of(view) if poster.name == self.seat.player)
        poster = next(posters, Poster(side, side, (), units))
        post = validation.read_post(self._session.state, poster, text, word_lists)
        orders, questions = [], list(post.questions)
        for parsed in post.orders:
            if refusal := self.refusal(parsed.order):
                questions.append(Question(refusal, parsed.spans))
            else:
                orders.append(self.format_order(parsed.order))
        lines = [(q.blocks, validation.describe_question(view, text, q)) for q in questions]
        return PostAnswer(
            tuple(orders),
            tuple(line for blocks, line in lines if blocks),
            tuple(line for blocks, line in lines if not blocks),
        )
