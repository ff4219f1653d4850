"""What a pilot's post is talking of, kept up word by word."""

from collections.abc import Iterator

from hexwright_engine.game.posts.tokens import Token, any_means
from hexwright_engine.rules.air.posts.meanings import (
    GAUGES,
    TESTS,
    is_figure,
    is_someone,
    is_weapon,
    sign_of,
)

UP_OR_DOWN = ("speed", "altitude")
DICE = ("roll", "need")
NOWHERE = " "
"""The text of what lies beyond either end of the post."""


class Talk:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at = tokens, 0
        self.topic = ""
        """A gauge; "roll", "need", "stat", "turn" or "shot"; or nothing."""
        self.sign = 0
        """Whether the words have said up or down."""
        self.words: list[Token] = []
        """Since the topic was named, or since its last number."""

    def onward(self) -> Iterator[Token]:
        """Each token in turn, with `near` counting from it."""
        for place, token in enumerate(self._tokens):
            self._at = place
            yield token

    def near(self, offset: int) -> Token:
        place = self._at + offset
        return self._tokens[place] if 0 <= place < len(self._tokens) else Token(NOWHERE, 0, 0)

    @property
    def before(self) -> Token:
        return self.near(-1)

    @property
    def after(self) -> Token:
        return self.near(1)

    def has(self, *tags: str) -> bool:
        return any_means(self.words, *tags)

    def hear(self, token: Token, *, after_a_need: bool) -> None:
        """Take in a word. `after_a_need` if the last number was one to roll against."""
        if gauge := self._gauge_named(token):
            self._take_up_gauge(gauge, token)
        elif sign_of(token):
            self._take_up_direction(token)
        elif token.means("stat") and self.topic == "roll" and self.after.text == ":":
            pass  # "Roll for damage: 7"
        elif token.means("roll", "need", "stat", "check", *TESTS) or is_figure(token):
            self._take_up(next((name for name in ("need", "stat") if token.means(name)), "roll"))
        elif token.means("turn") and self.topic != "facing":
            self._take_up("turn")
        elif token.means("attack") or is_weapon(token) or is_someone(token):
            if self.topic != "roll" or self._is_fresh():
                self._take_up("shot")
        elif token.cell:
            self.topic = "shot" if self.topic == "shot" else ""
        elif token.means("stop") and not self._owes_a_roll(after_a_need):
            self._take_up("")
            self.sign = 0
        self.words.append(token)

    def _take_up(self, topic: str) -> None:
        self.topic, self.words = topic, []

    def _is_fresh(self) -> bool:
        """Whether a number or a pause has closed the phrase that named the topic."""
        return not self.words or self.has("pause", "and")

    def _gauge_named(self, token: Token) -> str:
        if token.means("level") and self.topic in UP_OR_DOWN:
            return self.topic
        if token.means("level") and self.topic in DICE:
            return ""
        return next((name for name in GAUGES if token.means(name)), "")

    def _take_up_gauge(self, gauge: str, token: Token) -> None:
        # "Raise speed": the direction may come before the gauge.
        directed = self.has("up", "down") and self.words[-1].clause == token.clause
        self.sign = sign_of(token) or (self.sign if directed else 0)
        if gauge != self.topic or self._is_fresh():
            self._take_up(gauge)

    def _take_up_direction(self, token: Token) -> None:
        self.sign, of_height = sign_of(token), token.means("usual-altitude")
        if self.topic not in UP_OR_DOWN or (of_height and self.has("pause", "and")):
            self.topic = "altitude" if of_height else ""

    def _owes_a_roll(self, after_a_need: bool) -> bool:
        """Then the roll may stand in the next sentence, or on the next line."""
        just_needed = after_a_need and len(self.words) < 2
        return self.topic == "roll" and (just_needed or self.before.text == ":")
