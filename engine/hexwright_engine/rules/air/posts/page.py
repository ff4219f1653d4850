"""One aircraft's part of a post, as the readers of moves, shots and dice share it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.orders import Order
from hexwright_engine.game.posts.reading import Reading, spans_of
from hexwright_engine.game.posts.tokens import Token
from hexwright_engine.game.state import State
from hexwright_engine.rules.air.forces import Aircraft
from hexwright_engine.rules.air.posts.numbers import Number, numbers_in
from hexwright_engine.rules.air.weapons import Sky
from hexwright_engine.text import _

_TERSE = 2
"""The most words of story in a sentence that is plainly an order."""


class Part(NamedTuple):
    """An order before it has its dice."""

    order: Order
    words: list[Token]


class Page:
    def __init__(
        self, view: State, plane: Aircraft, tokens: Sequence[Token], reading: Reading
    ) -> None:
        self.view, self.plane, self.tokens, self.reading = view, plane, tokens, reading
        self.grid, self.sky = view.board.grid, Sky(view)
        self.numbers = numbers_in(tokens)
        self.move_unclear = self.shot_unclear = False
        self._taken = {unit.at for unit in view.units.values() if unit.id != plane.id}

    def meaning(self, *tags: str) -> list[Token]:
        return [token for token in self.tokens if token.means(*tags)]

    def about(self, *topics: str) -> list[Number]:
        return [number for number in self.numbers if number.about in topics]

    def sentence(self, token: Token) -> list[Token]:
        return [each for each in self.tokens if each.sentence == token.sentence]

    def is_taken(self, cell: Cell | None) -> bool:
        return cell in self._taken

    def is_terse(self, token: Token) -> bool:
        return sum(each.is_unknown for each in self.sentence(token)) <= _TERSE

    def is_among_orders(self, token: Token) -> bool:
        """Rather than in the story."""
        return self.is_terse(token) or any(each.cell for each in self.sentence(token))

    def is_rolled_for(self, token: Token) -> bool:
        return any(0 <= each.token.sentence - token.sentence <= 1 for each in self.about("roll"))

    def is_followed_by(self, token: Token, tag: str) -> bool:
        """As in "speed and heading unchanged"."""
        later = self.tokens[self.tokens.index(token) + 1 :]
        word = next((e for e in later if not e.means("and", "pause", "speed", "altitude")), None)
        return word is not None and word.means(tag)

    def ask(self, text: str, tokens: Iterable[Token], answers: Iterable[Order] = ()) -> None:
        self.reading.ask(text, tokens, answers)

    def settle(self, said: Sequence[Token], value: Callable[[Token], Hashable]) -> Token | None:
        """The one that counts: any if they agree, the last if it is a correction."""
        if not said:
            return None
        last = said[-1]
        others = [token for token in said if value(token) != value(last)]
        marks = self.meaning("correction")
        if others and not any(others[-1].start < mark.start < last.start for mark in marks):
            return None
        if others:
            self.reading.note(_("The post corrects itself: the later word is taken."), said)
        spans_of(said)
        return last
