"""What each number in a pilot's post is about, judged by the words around it."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright_engine.game.posts.tokens import Token

WEAPONS = ("gun", "dogfight", "bomb", "rockets", "missile", "air-missile", "ground-missile")
TESTS = ("hit", "evade", "test", "recover", "eject", "aerobatics")
_GAUGES = ("speed", "altitude", "facing")
_FORGOTTEN_AFTER = 4
"""So many words of story, and a number no longer belongs to the last keyword."""


class Number(NamedTuple):
    token: Token
    value: int
    about: str
    """A gauge; "roll", "need", "count", "unit", "sides" or "hexes"; or "aside"."""
    role: str = "to"
    """Of a gauge: "from", "to" or "by"; or "either", as the Russian на is both."""
    sign: int = 0
    """Whether the words say up or down."""
    words: tuple[Token, ...] = ()


def is_weapon(token: Token) -> bool:
    return token.means(*WEAPONS) or bool(token.named("store") or token.values("guidance"))


def is_figure(token: Token) -> bool:
    return bool(token.values("figure") or token.named("figure"))


def is_someone(token: Token) -> bool:
    return bool(token.named("type") or token.named("id") or token.values("kind"))


def numbers_in(tokens: Sequence[Token]) -> list[Number]:
    walk = _Walk([token for token in tokens if token.text not in ("(", ")", "[", "]", "'", '"')])
    return walk.numbers()


class _Walk:
    """Goes through the post once, remembering what is being talked of."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at = tokens, 0
        self._found: list[Number] = []
        self._topic, self._sign = "", 0
        self._words: list[Token] = []
        """Since the topic was named, or since its last number."""

    def numbers(self) -> list[Number]:
        for place, token in enumerate(self._tokens):
            self._at = place
            if token.number is None:
                self._hear(token)
            elif number := self._number(token, token.number):
                self._found.append(number)
                if number.about != "aside":
                    self._words = []
        return self._found

    def _near(self, offset: int) -> Token:
        place = self._at + offset
        return self._tokens[place] if 0 <= place < len(self._tokens) else Token(" ", 0, 0)

    def _hear(self, token: Token) -> None:
        gauge = next((name for name in _GAUGES if token.means(name)), "")
        sign = token.means("up") - token.means("down")
        fresh = not self._words or any(word.means("pause", "and") for word in self._words)
        if token.means("level") and self._topic in ("speed", "altitude"):
            gauge = self._topic
        if gauge and not (self._topic in ("roll", "need") and token.means("level")):
            # "Raise speed": the direction may come before the gauge.
            same_clause = bool(self._words) and self._words[-1].clause == token.clause
            self._sign = sign or (self._sign if same_clause and self._has("up", "down") else 0)
            self._words = self._words if gauge == self._topic and not fresh else []
            self._topic = gauge
        elif sign:
            self._sign = sign
            if self._topic not in ("speed", "altitude") or (
                fresh and self._words and token.means("usual-altitude")
            ):
                self._topic = "altitude" if token.means("usual-altitude") else ""
        elif token.means("stat") and self._topic == "roll" and self._near(1).text == ":":
            pass  # "Roll for damage: 7"
        elif token.means("roll", "need", "stat", "check", *TESTS) or is_figure(token):
            self._topic = next((name for name in ("need", "stat") if token.means(name)), "roll")
            self._words = []
        elif token.means("turn") and self._topic != "facing":
            self._topic, self._words = "turn", []
        elif token.means("attack") or is_weapon(token) or is_someone(token):
            if self._topic != "roll" or fresh:
                self._topic, self._words = "shot", []
        elif token.cell:
            self._topic = "shot" if self._topic == "shot" else ""
        elif token.means("stop") and not self._owes_a_roll():
            self._topic, self._sign, self._words = "", 0, []
        self._words.append(token)

    def _owes_a_roll(self) -> bool:
        needed = bool(self._found) and self._found[-1].about == "need" and len(self._words) < 2
        return self._topic == "roll" and (needed or self._near(-1).text == ":")

    def _has(self, *tags: str) -> bool:
        return any(word.means(*tags) for word in self._words)

    def _number(self, token: Token, value: int) -> Number | None:
        if value > 99:
            return None
        if short := token.values("short"):
            return Number(token, value, short[0])
        if about := self._by_neighbours(token):
            if about in ("speed", "altitude"):
                self._sign = self._sign if self._has("up", "down") else 0
                self._topic = about
                return self._gauge(token, value, led=False)
            if about in ("need", "roll"):
                self._topic = "roll"
            return Number(token, value, about)
        before = self._near(-1)
        if token.means("ordinal") and self._topic not in _GAUGES:
            return None
        story = sum(word.is_unknown for word in self._words)
        if story >= _FORGOTTEN_AFTER + (self._topic == "roll") and before.text != ":":
            return None
        if token.means("spelled") and before.is_unknown and self._near(1).is_unknown:
            return None
        if self._topic in ("speed", "altitude"):
            return self._gauge(token, value, led=True) if self._still_the_gauge() else None
        if self._topic in ("facing", "turn"):
            return self._facing(token, value)
        if self._topic in ("", "shot"):
            if not self._stands_alone(token):
                return None
            self._topic = "roll"
        if self._topic == "roll" and self._roll_follows():
            self._topic = "need"
        about = "aside" if self._topic == "stat" else self._topic
        # What follows a target number or a sum is the roll against it.
        self._topic = "stat" if self._topic == "stat" and self._in_sum() else "roll"
        if about == "aside" and self._topic == "roll":
            self._topic = ""
        return Number(token, value, about, words=tuple(self._words))

    def _stands_alone(self, token: Token) -> bool:
        """Bare numbers after an attack, or as a sentence of their own, are its dice."""
        before, after = self._near(-1), self._near(1)
        ends = after.means("stop", "pause", "and") or after.text in (" ", "/") or after.number
        led = before.text in (":", "=") or before.means("pause") or not before.is_unknown
        led = led if self._topic == "shot" else before.means("stop")
        return bool(led and ends) and not token.means("spelled")

    def _roll_follows(self) -> bool:
        """As in "to hit (14): 6" and "to hit 14, rolled 6"."""
        later = [self._near(offset) for offset in (1, 2, 3, 4)]
        if later[0].text == ":" and later[1].number is not None:
            return True
        later = [token for token in later if not token.means("pause", "and") and token.text != ":"]
        first = not self._has("roll") and self._has(*TESTS, "check")
        return first and len(later) > 1 and later[0].means("roll") and bool(later[1].number)

    def _in_sum(self) -> bool:
        return any(self._near(side).text in ("+", "=") for side in (-1, 1))

    def _still_the_gauge(self) -> bool:
        """In "speed 5, 12" the 12 is something else; in "speed +1, to 6" the 6 is not."""
        return not self._has("pause", "and") or self._has(
            "to", "from", "by", self._topic, "up", "down"
        )

    def _by_neighbours(self, token: Token) -> str:
        before, after = self._near(-1), self._near(1)
        bare = not (self._topic in _GAUGES and self._has(self._topic) and before.means(self._topic))
        if token.means("counted"):
            return "count"
        if self._names_a_unit(token):
            return "unit"
        if before.means("round") and self._near(-2).text in (" ", "\n", ".", ",", "-", "—"):
            return "aside"
        if before.text == "=" and self._found and self._found[-1].about == "aside":
            return "need"
        summed = before.text in ("+", "-") or after.text in ("+", "=") or after.means("dash")
        if summed and self._topic in ("roll", "need", "stat", "shot") and self._sum_ahead():
            return "aside"
        if before.means("dash") and self._near(-2).text.isalpha() and self._topic not in _GAUGES:
            return "aside"  # Part of a name, as in AGM-65.
        several = any(each.about == "count" and each.value > 1 for each in self._found)
        several |= "/" in (after.text, self._near(-3).text)
        if is_weapon(after) and self._near(-1 - before.means("the")).means("of"):
            return "aside"  # "Of my four bombs…"
        if before.text == "/" and self._topic == "roll" and not several:
            return "need"
        if self._topic in ("", "shot") and after.means("out-of") and self._near(2).number:
            return "roll"
        if after.means("or-less") or (before.means("out-of") and self._near(-2).number):
            return "need"
        if not bare:
            return ""
        if self._counts(token):
            return "count"
        if after.means("hex") and not self._near(2).cell:
            return "sides" if self._near(2).means("sides") else "hexes"
        if after.means("sides") and not token.means("ordinal") and not self._has("facing"):
            return "sides"
        if after.means("measure", "round", "stat") and self._topic not in ("roll", "need"):
            return "aside"
        if after.means("need") and self._near(2).number is not None:
            return "roll"
        return self._by_what_follows()

    def _sum_ahead(self) -> bool:
        for offset in range(1, 16):
            if (token := self._near(offset)).text == "=" or token.means("stop"):
                return token.text == "="
        return False

    def _names_a_unit(self, token: Token) -> bool:
        before, after = self._near(-1), self._near(1)
        if before.means("number") or (before.means("dash") and is_someone(self._near(-2))):
            return self._topic not in (*_GAUGES, "roll")
        if token.means("ordinal"):
            return is_someone(after)
        typed = before.named("type") or before.values("kind")
        return bool(typed) and not is_weapon(after) and self._topic != "roll"

    def _counts(self, token: Token) -> bool:
        after = self._near(1)
        if token.means("ordinal") or (self._topic in ("roll", "need") and self._near(2).number):
            return False
        if after.means("times", "pieces") or self._near(-1).means("times"):
            return True
        if is_weapon(after):
            return True
        described = after.is_unknown or after.means("of", "with")
        loose = self._topic not in (*_GAUGES, "roll", "need") or self._has("usual-altitude")
        return loose and described and any(is_weapon(self._near(n)) for n in (2, 3))

    def _by_what_follows(self) -> str:
        """As in "2 levels", "+1 to speed" and "9 to hit": a keyword with no number of its own."""
        offset = 2 if self._near(1).means("to", "at", "by", "of") else 1
        offset += self._near(offset).means("the")
        changed = offset > 1 and self._near(-1).means("up", "down")
        word, later = self._near(offset), (self._near(offset + n) for n in (1, 2, 3))
        for token in later:
            if token.means("stop", "pause", "and") or token.cell:
                break
            if token.number is not None and not (changed or word.means("level")):
                return ""
        if word.means("up", "down") and self._near(offset + 1).means("speed", "altitude"):
            word = self._near(offset + 1)  # "4 more speed"
        if word.means("level"):
            return "speed" if self._topic == "speed" else "altitude"
        if word.means("roll", *TESTS) and self._topic not in (*_GAUGES, "need"):
            return "roll"
        if self._topic in _GAUGES and self._has(self._topic) and not self._has("up", "down"):
            return ""
        return next((name for name in _GAUGES if word.means(name)), "")

    def _facing(self, token: Token, value: int) -> Number | None:
        if self._near(1).means("left", "right") or self._near(-1).means("left", "right"):
            return Number(token, value, "sides")
        if self._near(-1).means("from") or (self._near(1).means("to") and self._near(2).number):
            return Number(token, value, "facing", "from")
        if not self._has("facing", "to", "at", "by"):
            return None
        self._topic = ""
        return Number(token, value, "facing", words=tuple(self._words))

    def _gauge(self, token: Token, value: int, *, led: bool) -> Number:
        before, after = self._near(-1), self._near(1)
        sign = self._sign or after.means("up") - after.means("down")
        sign = sign or (self._near(2).means("up") - self._near(2).means("down") if not led else 0)
        written = {"+": 1, "-": -1}.get(before.text, 0) if before.end == token.start else 0
        result = before.means("to") and not before.means("by")
        result |= before.means(self._topic, "level") and not before.means("up", "down")
        if after.means("up", "down") and self._near(2).means("to") and self._near(3).number:
            role = "from"
        elif (before.means("by") and not before.means("to")) or (
            after.means("level")
            and not (sign or token.means("ordinal") or before.means("to", "at"))
        ):
            role = "by"
        elif written and not (before.means("dash") and self._near(-2).number is None):
            role, sign = "by", written
        elif before.means("from") or (after.means("to") and self._near(2).number is not None):
            role = (
                "by" if sign and not before.means("from") and not after.means("arrow") else "from"
            )
            role = "from" if before.means(self._topic) and not before.means("up", "down") else role
        elif token.means("ordinal") or result:
            role = "to"
        else:
            told = before.means("by", "up", "down") or after.means("level", "up", "down") or not led
            role = "by" if sign and told else "to"
            if role == "by" and before.means("to") and not after.means("level"):
                role = "either"
        words = tuple(word for word in self._words if word.means(*_GAUGES, "up", "down"))
        return Number(token, value, self._topic, role, sign, words)
