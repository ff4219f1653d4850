"""Tracking the current topic of a post, word by word."""

from collections.abc import Iterator

from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.posts.word_groups import (
    FLIGHT_VALUES,
    TESTS,
    is_figure,
    is_weapon,
    names_a_unit,
    sign_of,
)

SPEED_AND_ALTITUDE = ("speed", "altitude")
DICE_TOPICS = ("roll", "need")
PADDING = " "
"""The text of the dummy token beyond either end of the post."""


class TopicTracker:
    """A cursor over a post's tokens that knows what is being talked about."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._cursor = tokens, 0
        self.topic = ""
        """One of FLIGHT_VALUES, "roll", "need", "stat", "turn" or "shot"; or "" for none."""
        self.sign = 0
        """The direction that the words have given: 1 for up, −1 for down, or 0."""
        self.words: list[Token] = []
        """The words since the topic was named, or since its last number."""

    def walk(self) -> Iterator[Token]:
        """Yield each token in turn, moving the cursor to it."""
        for index, token in enumerate(self._tokens):
            self._cursor = index
            yield token

    def token_at(self, offset: int) -> Token:
        """Return the token at an offset from the cursor, or a dummy beyond either end."""
        index = self._cursor + offset
        return self._tokens[index] if 0 <= index < len(self._tokens) else Token(PADDING, 0, 0)

    @property
    def before(self) -> Token:
        return self.token_at(-1)

    @property
    def after(self) -> Token:
        return self.token_at(1)

    def has_word(self, *tags: str) -> bool:
        """Return whether any of `words` has one of these meanings."""
        return any_means(self.words, *tags)

    def read_word(self, token: Token, *, after_a_need: bool) -> None:
        """Update the topic for a word.

        `after_a_need` is whether the last number was a target number.
        """
        if flight_value := self._flight_value_named(token):
            self._start_flight_value(flight_value, token)
        elif sign_of(token):
            self._read_direction(token)
        elif token.means("stat") and self.topic == "roll" and self.after.text == ":":
            pass  # "Roll for damage: 7"
        elif token.means("roll", "need", "stat", "check", *TESTS) or is_figure(token):
            self._start_topic(
                next((name for name in ("need", "stat") if token.means(name)), "roll")
            )
        elif token.means("turn") and self.topic != "facing":
            self._start_topic("turn")
        elif token.means("attack") or is_weapon(token) or names_a_unit(token):
            if self.topic != "roll" or self._is_phrase_closed():
                self._start_topic("shot")
        elif token.cell:
            self.topic = "shot" if self.topic == "shot" else ""
        elif token.means("stop") and not self._expects_roll(after_a_need):
            self._start_topic("")
            self.sign = 0
        self.words.append(token)

    def _start_topic(self, topic: str) -> None:
        self.topic, self.words = topic, []

    def _is_phrase_closed(self) -> bool:
        """Return whether a number or a pause has closed the phrase that named the topic."""
        return not self.words or self.has_word("pause", "and")

    def _flight_value_named(self, token: Token) -> str:
        if token.means("level") and self.topic in SPEED_AND_ALTITUDE:
            return self.topic
        if token.means("level") and self.topic in DICE_TOPICS:
            return ""
        return next((name for name in FLIGHT_VALUES if token.means(name)), "")

    def _start_flight_value(self, flight_value: str, token: Token) -> None:
        # "Raise speed": the direction may come before the keyword.
        directed = self.has_word("up", "down") and self.words[-1].clause == token.clause
        self.sign = sign_of(token) or (self.sign if directed else 0)
        if flight_value != self.topic or self._is_phrase_closed():
            self._start_topic(flight_value)

    def _read_direction(self, token: Token) -> None:
        self.sign, of_height = sign_of(token), token.means("usual-altitude")
        if self.topic not in SPEED_AND_ALTITUDE or (of_height and self.has_word("pause", "and")):
            self.topic = "altitude" if of_height else ""

    def _expects_roll(self, after_a_need: bool) -> bool:
        """Return whether a roll is still due, so that it may be in the next sentence or line."""
        just_needed = after_a_need and len(self.words) < 2
        return self.topic == "roll" and (just_needed or self.before.text == ":")
