"""One aircraft's section of a post, which the parsers of moves, attacks and rolls share."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.reader import ParsedPost
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.posts.number_classifier import ClassifiedNumber, classify_numbers
from hexwright_engine.rules.air.posts.word_groups import FLIGHT_VALUES, is_figure, is_weapon
from hexwright_engine.text import _

_MAX_NUMBER = 30
"""The highest speed, altitude or roll. A greater number is narrative."""
_MAX_NARRATIVE_WORDS = 2
"""The most words of narrative in a sentence that is plainly an order."""
MAX_NARRATIVE_WORDS_WITH_ROLL = 4
"""The same limit, where a figure or a roll already suggests an order."""


class UnclearMove(Exception):
    """Raised after asking a question about the move, since there is then no move to give."""


class ParsedOrder(NamedTuple):
    """An order, with the tokens that it was read from."""

    order: Order
    words: list[Token]


class PostSection:
    """The tokens of a post that are about one aircraft, and the reading made of them so far."""

    def __init__(
        self, view: State, plane: Aircraft, tokens: Sequence[Token], reading: ParsedPost
    ) -> None:
        self.view, self.plane, self.tokens, self.reading = view, plane, tokens, reading
        self.grid, self.attack_rules = view.board.grid, AttackRules(view)
        self.numbers = classify_numbers(tokens)
        self.move_unclear = self.attack_unclear = False
        self._occupied = {unit.at for unit in view.units.values() if unit.id != plane.id}

    def tokens_meaning(self, *tags: str) -> list[Token]:
        """Return the tokens that have any of these meanings."""
        return [token for token in self.tokens if token.means(*tags)]

    def numbers_about(self, *topics: str) -> list[ClassifiedNumber]:
        return [number for number in self.numbers if number.topic in topics]

    def sentence(self, token: Token) -> list[Token]:
        """Return the tokens of this token's sentence."""
        return [each for each in self.tokens if each.sentence == token.sentence]

    def clause(self, token: Token) -> list[Token]:
        """Return the tokens of this token's clause."""
        return [each for each in self.tokens if each.clause == token.clause]

    def is_occupied(self, cell: Cell | None) -> bool:
        """Return whether another unit is in this hex."""
        return cell in self._occupied

    def is_terse(self, token: Token, limit: int = _MAX_NARRATIVE_WORDS) -> bool:
        """Return whether a token's sentence has few enough unknown words to be an order."""
        return sum(each.is_unknown for each in self.sentence(token)) <= limit

    def is_followed_by_roll(self, token: Token) -> bool:
        """Return whether a roll comes after a token, in a sentence that is not narrative."""
        rolls = (each.token for each in self.numbers_about("roll"))
        return any(
            roll.start > token.start and self.is_terse(roll, MAX_NARRATIVE_WORDS_WITH_ROLL)
            for roll in rolls
        )

    def is_among_orders(self, token: Token) -> bool:
        """Return whether a token's sentence looks like orders rather than narrative."""
        return self.is_terse(token) or any(each.cell for each in self.sentence(token))

    def is_rolled_for(self, token: Token, purpose: str) -> bool:
        """Return whether this sentence or the next has a roll that could be for this purpose."""
        near = (
            n.token
            for n in self.numbers_about("roll")
            if 0 <= n.token.sentence - token.sentence <= 1
        )
        return any(self.roll_purpose(roll) in ("", purpose) for roll in near)

    def roll_purpose(self, roll: Token) -> str:
        """Return "move", "shot", "evade", "eject" or "", by the roll's clause or earlier ones."""
        sentence = self.sentence(roll)
        for clause in range(roll.clause, sentence[0].clause - 1, -1):
            keywords = [
                token for token in sentence if token.clause == clause and _purpose_of_word(token)
            ]
            rolls = sum(number.token.clause == clause for number in self.numbers_about("roll"))
            both = rolls > 1 and any_means(keywords, "hit", "attack", "test")
            if any_means(keywords, "evade", "incoming") and not both:
                return "evade"  # Whose missile it is may be named too.
            if keywords:
                before = [token for token in keywords if token.start < roll.start]
                return _purpose_of_word(before[-1] if before else keywords[0])
        return ""

    def is_followed_by(self, token: Token, tag: str) -> bool:
        """Return whether the next keyword has this meaning, as in "speed and heading unchanged"."""
        later = self.tokens[self.tokens.index(token) + 1 :]
        word = next((e for e in later if not e.means("and", "pause", "speed", "altitude")), None)
        return word is not None and word.means(tag)

    def stray_numbers(self) -> list[Token]:
        """Return the unclassified numbers that might be part of an order."""
        classified = {number.token for number in self.numbers}
        own = re.sub(r"\D", "", self.plane.id)

        def is_narrative(before: Token | None, token: Token, after: Token | None) -> bool:
            if not token.means("spelled"):
                return token.text == own and bool(before and before.is_unknown)  # A call sign.
            led = before is not None and before.means("by", "to")
            return not led and (token.number == 1 or bool(after and after.is_unknown))

        return [
            token
            for before, token, after in zip(
                [None, *self.tokens], self.tokens, [*self.tokens[1:], None], strict=False
            )
            if token not in classified
            and 0 < (token.number or 0) <= _MAX_NUMBER
            and not token.means("ordinal")
            and not is_narrative(before, token, after)
        ]

    def leftover_tokens(self) -> list[Token]:
        """Return the tokens that look like part of an order, but are in none."""
        hexes = [token for token in self.tokens if token.cell and not self.is_occupied(token.cell)]
        left = []
        if self.reading.orders or self.reading.questions or hexes:
            strays = self.stray_numbers()
            left += [t for t in strays if t.text.isdecimal() or self.is_among_orders(t)]
            left += self._named_in_corrections()
        if any(entry.order.verb == "fly" for entry in self.reading.orders):
            left += [each.token for each in self.numbers_about(*FLIGHT_VALUES)]
            left += self._changes_with_no_number()
        if not self.move_unclear:
            left += hexes
        return [token for token in left if not token.used]

    def _changes_with_no_number(self) -> list[Token]:
        numbered = {each.token.clause for each in self.numbers}
        bare = [
            token for token in self.tokens_meaning("up", "down") if token.tags <= {"up", "down"}
        ]
        return [t for t in bare if t.clause not in numbered and self.is_among_orders(t)]

    def _named_in_corrections(self) -> list[Token]:
        return [
            token
            for mark in self.tokens_meaning("correction")
            for token in self.sentence(mark)
            if token.start > mark.start and (token.names or token.tag_values("figure"))
        ]

    def ask(self, text: str, tokens: Iterable[Token], answers: Iterable[Order] = ()) -> None:
        """Add a question for the GM about these tokens, with the orders that might answer it."""
        self.reading.ask(text, tokens, answers)

    def choose_mention(
        self, said: Sequence[Token], value: Callable[[Token], Hashable]
    ) -> Token | None:
        """Return the last mention if all agree or it corrects the others, and otherwise None."""
        if not said:
            return None
        last = said[-1]
        others = [token for token in said if value(token) != value(last)]
        marks = self.tokens_meaning("correction")
        if others and not any(others[-1].start < mark.start < last.start for mark in marks):
            return None
        if others:
            self.reading.add_note(_("The post corrects itself: the later word is taken."), said)
        for token in said:
            token.used = True
        return last


def _purpose_of_word(token: Token) -> str:
    if token.means("evade", "incoming"):
        return "evade"
    if token.means("eject"):
        return "eject"
    if token.means("test", "recover", "aerobatics") or is_figure(token):
        return "move"
    return "shot" if token.means("attack", "hit") or is_weapon(token) else ""
