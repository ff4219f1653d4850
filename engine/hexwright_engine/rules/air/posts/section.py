"""One aircraft's section of a post, which the readers of moves, attacks and dice share."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts import patterns
from hexwright_engine.posts.reader import ParsedPost, consume_tokens
from hexwright_engine.posts.tokenizer import TERSE, Token, any_means, count_unknown
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.ruleset.names import unit_name

T = TypeVar("T", bound=Hashable)

_BRACKETS = frozenset("()[]{}\"'«»“”„")


class Unclear(Exception):
    """A question that must be answered before an order can be made."""

    def __init__(self, text: str, words: Sequence[Token], answers: Sequence[Order] = ()) -> None:
        super().__init__(text)
        self.text, self.words, self.answers = text, words, answers


class OrderDraft(NamedTuple):
    """An order that has no dice yet, with the tokens that it was read from."""

    order: Order
    words: list[Token]


class Mention(NamedTuple, Generic[T]):
    """A value that the post gives for one part of an order, with the tokens that give it."""

    value: T
    words: list[Token]


class Section:
    """The tokens of a post that are about one aircraft, and the reading made of them so far."""

    def __init__(
        self,
        view: State,
        plane: Aircraft,
        tokens: Sequence[Token],
        parsed: ParsedPost,
        earlier: Sequence[Order],
    ) -> None:
        self.view, self.plane, self.parsed = view, plane, parsed
        self.grid, self.attack_rules = view.board.grid, AttackRules(view)
        self.all_tokens = list(tokens)
        self.tokens = [t for t in tokens if t.text not in _BRACKETS and t.tags != {"the"}]
        """The tokens that patterns are matched against: no brackets and no articles."""
        self._sentences: dict[int, list[Token]] = {}
        self._clauses: dict[int, list[Token]] = {}
        for token in self.tokens:
            self._sentences.setdefault(token.sentence, []).append(token)
            self._clauses.setdefault(token.clause, []).append(token)
        self.plane_name = unit_name(view, plane.id)
        self.earlier = {order.verb: order for order in earlier if order.get("unit") == plane.id}
        """The aircraft's orders from earlier posts, by verb."""
        self.purposes: dict[Token, str] = {}
        """The test that the words give for a die or a target number."""
        self.incoming = self.attack_rules.turn_state.missiles_at(plane.id)

    def find(self, *wanted: str) -> Iterator[patterns.Match]:
        """Yield the matches of these patterns among the unused tokens."""
        return patterns.find(self.tokens, *wanted)

    def match_after(self, token: Token, *wanted: str) -> patterns.Match | None:
        """Return the match of the first of these patterns that fits just after a token."""
        return patterns.match_at(self.tokens, self.tokens.index(token) + 1, *wanted)

    def meaning(self, *tags: str) -> list[Token]:
        """Return the tokens, used or not, that have any of these tags."""
        return [token for token in self.tokens if token.means(*tags)]

    def unused(self, *tags: str) -> list[Token]:
        """Return the unused tokens that have any of these tags."""
        return [token for token in self.meaning(*tags) if not token.used]

    def sentence(self, token: Token) -> list[Token]:
        return list(self._sentences.get(token.sentence, ()))

    def clause(self, token: Token) -> list[Token]:
        return list(self._clauses.get(token.clause, ()))

    def is_terse(self, token: Token, limit: int = TERSE) -> bool:
        """Return whether a token's sentence has few enough unknown words to be an order."""
        return count_unknown(self.sentence(token)) <= limit

    def is_plain(self, token: Token) -> bool:
        """Return whether a token is among orders: beside a hex, or with little story around it."""
        return any_means(self.sentence(token), "cell", "route") or (
            count_unknown(self.clause(token)) < TERSE
        )

    def amended(self, verb: str) -> Order | None:
        """Return the order from an earlier post that this post corrects, if it corrects any."""
        return self.earlier.get(verb) if self.meaning("correction", "cancel") else None

    def after_correction(self, mentions: Sequence[Mention[T]]) -> list[Mention[T]]:
        """Return the mentions that stand, in order: a correction overrides those before it."""
        mentions = sorted(mentions, key=lambda mention: mention.words[0].start)
        for mark in reversed(self.meaning("correction", "cancel")):
            later = [each for each in mentions if each.words[0].start > mark.start]
            if later and len(later) < len(mentions):
                first = later[0].words[0]
                between = [t for t in self.tokens if mark.start < t.start < first.start]
                if count_unknown(between) <= TERSE:
                    consume_tokens([mark])
                    return later
        return mentions

    def choose(self, mentions: Sequence[Mention[T]], question: str) -> T | None:
        """Return the one value that the mentions give, or None. Raise Unclear if they disagree."""
        standing = self.after_correction(mentions)
        if len({each.value for each in standing}) > 1:
            raise Unclear(question, [word for each in mentions for word in each.words])
        return standing[0].value if standing else None

    def is_at_start(self, token: Token) -> bool:
        """Return whether a token is under a word like "Start:", and so tells how the turn began."""
        for word in reversed([each for each in self.sentence(token) if each.start <= token.start]):
            if word.means("start", "final", "fly", "arrow"):
                return word.means("start")
        return False
