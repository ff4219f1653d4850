"""Deciding what each number in a post is about, from the words around it."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.air.posts.topic_tracker import (
    DICE_TOPICS,
    PADDING,
    SPEED_AND_ALTITUDE,
    TopicTracker,
)
from hexwright_engine.rules.air.posts.word_groups import (
    FLIGHT_VALUES,
    TESTS,
    is_phrase_end,
    is_weapon,
    names_a_unit,
    sign_of,
)

_MAX_NUMBER = 99
_TOPIC_TIMEOUT = 4
"""The words of narrative after which a number no longer belongs to the last keyword."""
_MAX_SUM_TOKENS = 15


class ClassifiedNumber(NamedTuple):
    """A number in a post, with what it is about."""

    token: Token
    value: int
    topic: str
    """One of FLIGHT_VALUES, "roll", "need", "count", "unit", "sides", "hexes" or "aside"."""
    role: str = "to"
    """How it sets a flight value: "from", "to", "by", or "either", as the Russian на is both."""
    sign: int = 0
    """The direction that the words give: 1 for up, −1 for down, or 0."""
    words: tuple[Token, ...] = ()


def classify_numbers(tokens: Sequence[Token]) -> list[ClassifiedNumber]:
    """Return the numbers whose meaning can be worked out, in order."""
    walk = _Classifier(
        [token for token in tokens if token.text not in ("(", ")", "[", "]", "'", '"')]
    )
    return walk.numbers()


class _Classifier(TopicTracker):
    """Goes through a post once, and classifies each number as it comes."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self._numbers: list[ClassifiedNumber] = []

    def numbers(self) -> list[ClassifiedNumber]:
        for token in self.walk():
            if token.number is None:
                self.read_word(token, after_a_need=self._last_was("need"))
            elif number := self._number(token, token.number):
                self._numbers.append(number)
                if number.topic != "aside":
                    self.words = []
        return self._numbers

    def _last_was(self, topic: str) -> bool:
        return bool(self._numbers) and self._numbers[-1].topic == topic

    def _number(self, token: Token, value: int) -> ClassifiedNumber | None:
        if value > _MAX_NUMBER:
            return None
        if short := token.tag_values("short"):
            return ClassifiedNumber(token, value, short[0])
        topic = self._by_neighbours(token)
        if topic in SPEED_AND_ALTITUDE:
            self.sign = self.sign if self.has_word("up", "down") else 0
            self.topic = topic
            return self._speed_or_altitude(token, value, led=False)
        if topic in DICE_TOPICS:
            self.topic = "roll"
        if topic:
            return ClassifiedNumber(token, value, topic)
        return None if self._is_narrative(token) else self._by_topic(token, value)

    # By the words next to it

    def _by_neighbours(self, token: Token) -> str:
        if token.means("counted"):
            return "count"
        if self._names_a_unit(token):
            return "unit"
        if self._is_turn_number():
            return "aside"
        if self.before.text == "=" and self._last_was("aside"):
            return "need"
        if self._is_a_term() or self._is_in_a_name() or self._is_the_whole_load():
            return "aside"
        if topic := self._as_dice():
            return topic
        if (
            self.topic in FLIGHT_VALUES
            and self.has_word(self.topic)
            and self.before.means(self.topic)
        ):
            return ""  # "Speed 5 missiles away": it belongs to the word before it.
        return self._by_next_word(token) or self._by_what_follows()

    def _names_a_unit(self, token: Token) -> bool:
        before, after = self.before, self.after
        if before.means("number") or (before.means("dash") and names_a_unit(self.token_at(-2))):
            return self.topic not in (*FLIGHT_VALUES, "roll")
        if token.means("ordinal"):
            return names_a_unit(after)
        typed = before.keys_of("type") or before.tag_values("kind")
        return bool(typed) and not is_weapon(after) and self.topic != "roll"

    def _is_turn_number(self) -> bool:
        """Return whether the number is the turn's, as in the heading "Turn 3"."""
        opens = self.token_at(-2).text in (PADDING, "\n", ".", ",", "-", "—")
        return opens and self.before.means("round")

    def _is_a_term(self) -> bool:
        """Return whether the number is a term of a sum, as in "8 + 3 − 1 = 10"."""
        before, after = self.before, self.after
        signed = before.text in ("+", "-") or after.text in ("+", "=") or after.means("dash")
        if not signed or self.topic not in (*DICE_TOPICS, "stat", "shot"):
            return False
        for token in map(self.token_at, range(1, _MAX_SUM_TOKENS + 1)):
            if token.text == "=" or token.means("stop"):
                return token.text == "="
        return False

    def _is_in_a_name(self) -> bool:
        """Return whether the number is part of a name, as in AGM-65."""
        hyphenated = self.before.means("dash") and self.token_at(-2).text.isalpha()
        return hyphenated and self.topic not in FLIGHT_VALUES

    def _is_the_whole_load(self) -> bool:
        """Return whether the number counts all the stores, as in "of my four bombs"."""
        lead = self.token_at(-2) if self.before.means("the") else self.before
        return is_weapon(self.after) and lead.means("of")

    def _as_dice(self) -> str:
        """Return "roll", "need" or "", for "rolled 6/14", "6 out of 14" and "14 or less"."""
        before, after = self.before, self.after
        if before.text == "/" and self.topic == "roll" and not self._lists_rolls():
            return "need"
        if self.topic in ("", "shot") and after.means("out-of") and self.token_at(2).number:
            return "roll"
        if after.means("or-less") or (before.means("out-of") and self.token_at(-2).number):
            return "need"
        return ""

    def _lists_rolls(self) -> bool:
        """Return whether slashes separate the rolls of several bombs, as in "4/17/9"."""
        several = any(each.topic == "count" and each.value > 1 for each in self._numbers)
        return several or "/" in (self.after.text, self.token_at(-3).text)

    def _by_next_word(self, token: Token) -> str:
        after = self.after
        if self._counts(token):
            return "count"
        if after.means("hex") and not self.token_at(2).cell:
            return "sides" if self.token_at(2).means("sides") else "hexes"
        if after.means("sides") and not token.means("ordinal") and not self.has_word("facing"):
            return "sides"
        if after.means("measure", "round", "stat") and self.topic not in DICE_TOPICS:
            return "aside"
        if after.means("need") and self.token_at(2).number is not None:
            return "roll"
        return ""

    def _counts(self, token: Token) -> bool:
        after = self.after
        if token.means("ordinal") or (self.topic in DICE_TOPICS and self.token_at(2).number):
            return False
        if after.means("times", "pieces") or self.before.means("times") or is_weapon(after):
            return True
        described = after.is_unknown or after.means("of", "with")
        loose = self.topic not in (*FLIGHT_VALUES, *DICE_TOPICS) or self.has_word("usual-altitude")
        return loose and described and any(is_weapon(self.token_at(n)) for n in (2, 3))

    def _by_what_follows(self) -> str:
        """Return the topic of a later keyword that has no number of its own.

        Examples are "2 levels", "+1 to speed" and "9 to hit".
        """
        offset = 2 if self.after.means("to", "at", "by", "of") else 1
        offset += self.token_at(offset).means("the")
        changed = offset > 1 and self.before.means("up", "down")
        word = self.token_at(offset)
        if self._has_own_number(offset) and not (changed or word.means("level")):
            return ""
        if word.means("up", "down") and self.token_at(offset + 1).means(*SPEED_AND_ALTITUDE):
            word = self.token_at(offset + 1)  # "4 more speed"
        if word.means("level"):
            return "speed" if self.topic == "speed" else "altitude"
        if word.means("roll", *TESTS) and self.topic not in (*FLIGHT_VALUES, "need"):
            return "roll"
        if (
            self.topic in FLIGHT_VALUES
            and self.has_word(self.topic)
            and not self.has_word("up", "down")
        ):
            return ""
        return next((name for name in FLIGHT_VALUES if word.means(name)), "")

    def _has_own_number(self, offset: int) -> bool:
        for token in (self.token_at(offset + n) for n in (1, 2, 3)):
            if is_phrase_end(token) or token.cell:
                return False
            if token.number is not None:
                return True
        return False

    # By the current topic

    def _is_narrative(self, token: Token) -> bool:
        if token.means("ordinal") and self.topic not in FLIGHT_VALUES:
            return True
        story = sum(word.is_unknown for word in self.words)
        if story >= _TOPIC_TIMEOUT + (self.topic == "roll") and self.before.text != ":":
            return True
        return token.means("spelled") and self.before.is_unknown and self.after.is_unknown

    def _by_topic(self, token: Token, value: int) -> ClassifiedNumber | None:
        if self.topic in SPEED_AND_ALTITUDE:
            return (
                self._speed_or_altitude(token, value, led=True) if self._continues_topic() else None
            )
        if self.topic in ("facing", "turn"):
            return self._facing(token, value)
        if self.topic == "stat":
            in_sum = any(each.text in ("+", "=") for each in (self.before, self.after))
            self.topic = "stat" if in_sum else ""
            return ClassifiedNumber(token, value, "aside", words=tuple(self.words))
        if self.topic in ("", "shot") and not self._stands_alone(token):
            return None
        topic = "need" if self.topic == "need" or self._roll_follows() else "roll"
        self.topic = "roll"  # What follows a target number is the roll against it.
        return ClassifiedNumber(token, value, topic, words=tuple(self.words))

    def _stands_alone(self, token: Token) -> bool:
        """Return whether this is a bare roll, after an attack or in a sentence of its own."""
        before, after = self.before, self.after
        ends = is_phrase_end(after) or after.text in (PADDING, "/") or bool(after.number)
        if self.topic == "shot":
            starts = before.text in (":", "=") or before.means("pause") or not before.is_unknown
        else:
            starts = before.means("stop")
        return starts and ends and not token.means("spelled")

    def _roll_follows(self) -> bool:
        """Return whether the roll comes next, as in "to hit (14): 6" and "to hit 14, rolled 6"."""
        later = [self.token_at(offset) for offset in (1, 2, 3, 4)]
        if later[0].text == ":" and later[1].number is not None:
            return True
        later = [token for token in later if not token.means("pause", "and") and token.text != ":"]
        first = not self.has_word("roll") and self.has_word(*TESTS, "check")
        return first and len(later) > 1 and later[0].means("roll") and bool(later[1].number)

    def _continues_topic(self) -> bool:
        """Return whether the number is still about the speed or altitude.

        The 6 in "speed +1, to 6" is, and the 12 in "speed 5, 12" is not.
        """
        taken_up = self.has_word("to", "from", "by", self.topic, "up", "down")
        return taken_up or not self.has_word("pause", "and")

    # Speed, altitude and facing

    def _facing(self, token: Token, value: int) -> ClassifiedNumber | None:
        before, after = self.before, self.after
        if after.means("left", "right") or before.means("left", "right"):
            return ClassifiedNumber(token, value, "sides")
        if before.means("from") or (after.means("to") and self.token_at(2).number):
            return ClassifiedNumber(token, value, "facing", "from")
        if not self.has_word("facing", "to", "at", "by"):
            return None
        self.topic = ""
        return ClassifiedNumber(token, value, "facing", words=tuple(self.words))

    def _speed_or_altitude(self, token: Token, value: int, *, led: bool) -> ClassifiedNumber:
        """Classify a speed or altitude. `led` is whether its keyword came before it."""
        before, after = self.before, self.after
        sign = self.sign or sign_of(after) or (0 if led else sign_of(self.token_at(2)))
        if after.means("up", "down") and self.token_at(2).means("to") and self.token_at(3).number:
            role = "from"  # "5 up to 6"
        elif self._is_plainly_a_change(token, sign):
            role = "by"
        elif written := self._written_sign(token):
            role, sign = "by", written
        elif before.means("from"):
            role = "from"
        elif after.means("to") and self.token_at(2).number is not None:
            # "Up 1 to 6" gives the change first; "speed 5 to 6" and "5 → 6" the start.
            start = not sign or after.means("arrow") or self._comes_just_after(self.topic)
            role = "from" if start else "by"
        else:
            role = self._role_alone(token, sign, led=led)
        words = tuple(word for word in self.words if word.means(*FLIGHT_VALUES, "up", "down"))
        return ClassifiedNumber(token, value, self.topic, role, sign, words)

    def _is_plainly_a_change(self, token: Token, sign: int) -> bool:
        """Return whether the number is a change up or down, as in "by 2" and "2 levels"."""
        before = self.before
        if before.means("by") and not before.means("to"):
            return True
        is_absolute = token.means("ordinal") or before.means("to", "at")
        return self.after.means("level") and not sign and not is_absolute

    def _written_sign(self, token: Token) -> int:
        """Return the sign of "+1" or "-1", or else 0, as for "speed-5"."""
        before = self.before
        hyphen = before.means("dash") and self.token_at(-2).number is None
        if hyphen or before.end != token.start:
            return 0
        return {"+": 1, "-": -1}.get(before.text, 0)

    def _comes_just_after(self, *keywords: str) -> bool:
        """Return whether it follows a keyword with no direction: "speed", but not "accelerate"."""
        return self.before.means(*keywords) and not self.before.means("up", "down")

    def _role_alone(self, token: Token, sign: int, *, led: bool) -> str:
        before, after = self.before, self.after
        reached = before.means("to") and not before.means("by")
        if token.means("ordinal") or reached or self._comes_just_after(self.topic, "level"):
            return "to"
        amount = before.means("by", "up", "down") or after.means("level", "up", "down") or not led
        if not (sign and amount):
            return "to"
        return "either" if before.means("to") and not after.means("level") else "by"
