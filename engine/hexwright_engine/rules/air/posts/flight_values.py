"""Reads the speed, altitude and facing that a post asks for."""

from collections.abc import Iterator
from itertools import takewhile

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.patterns import Match
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.rules.air.posts.section import Mention, Section, Unclear
from hexwright_engine.rules.air.posts.tagging import weight_of
from hexwright_engine.text import _

_LINK = "to|at|by|of|from|colon|equals|dash|keep|is|start|final|arrow"
_CHANGE = f"{_LINK}|up|down|plus|minus"
_NOT_A_COUNT = "!weapon|times|pieces|measure|hex"
_MORE = f"pause? to|by|from|equals|final|plus|minus|so {_CHANGE}* num|ordinal {_NOT_A_COUNT}"
"""A further number about the same value, as in "speed +1, to 6" and "altitude 5 (was 6)"."""
_ENDS_VALUE = ("to", "purpose", "via", "from", "with", "manner", "stop", "pause", "and", "but")
"""The words that open an aim, a place or a manner, which leave the value before them an order."""

_VALUE_PATTERNS = (
    ("altitude", "up|down by? num level"),
    *(
        (topic, pattern.replace("TOPIC", topic))
        for pattern in (
            "TOPIC-value",
            f"up|down? to|at? TOPIC {_CHANGE}|TOPIC* num|ordinal !measure level? up|down?",
            "TOPIC story|manner|now+ colon|to? num >stop|pause|and",
            "TOPIC+ pause to num >stop|pause|and",
            "TOPIC fly|word up|down? !by to num !measure|hex",
        )
        for topic in ("speed", "altitude")
    ),
    *(
        (topic, f"up|down|plus|minus|to|at|by* num|ordinal {_CHANGE}|level* {topic} up|down?")
        for topic in ("speed", "altitude")
    ),
    ("altitude", f"usual-altitude to|by|from* num {_NOT_A_COUNT} !at"),
    ("altitude", "by? num usual-altitude"),
)
_FACING_PATTERNS = (
    "n=facing-value",
    f"facing {_LINK}|facing|sides* from=num pause? to|final {_LINK}* n=num",
    f"facing {_LINK}|facing|sides* n=num|ordinal !left|right|measure",
    "facing word|round|left|right|particle to n=num !left|right|measure|sides|hex|weapon",
    "facing keep pause n=num >stop|pause",
    "turn left|right? to|at sides? n=num !left|right|measure|sides",
    "n=ordinal facing",
    f"facing|turn {_LINK}|left|right* n=compass",
)


class FlightValues:
    """What a section says of the aircraft's speed, altitude and facing."""

    def __init__(self, section: Section, end: Cell | None) -> None:
        """Prepare for a move that ends in the hex `end`, if that is known."""
        self._section, self._end = section, end
        self.mentions: dict[str, list[Mention[int]]] = {"speed": [], "altitude": [], "facing": []}
        self.words: list[Token] = []

    def read(self) -> None:
        """Collect the mentions. Raise Unclear if one does not fit the aircraft as it is now."""
        self._read_facings()
        for topic, pattern in _VALUE_PATTERNS:
            for match in self._plain_matches(pattern):
                self._read_value(topic, match)
        plane = self._section.plane
        for topic, limits in (("speed", plane.speeds), ("altitude", (1, plane.ceiling))):
            for tag, limit in zip(("least", "most"), limits, strict=True):
                for match in self._plain_matches(
                    f"{topic} {_CHANGE}* {tag} num?", f"{tag} {topic}", f">{tag} {topic}"
                ):
                    if all(token.number in (None, limit) for token in match.tokens):
                        self._add(topic, limit, match.use())

    def value(self, topic: str) -> int | None:
        """Return the new value, or None if the post gives none."""
        return self._section.choose(self.mentions[topic], self._disagreement(topic))

    def _now(self, topic: str) -> int:
        return int(getattr(self._section.plane, topic))

    def _disagreement(self, topic: str) -> str:
        messages = {
            "speed": _("The speeds do not agree: {unit}'s is now {now}. Which is meant?"),
            "altitude": _("The altitudes do not agree: {unit}'s is now {now}. Which is meant?"),
            "facing": _("The facings do not agree: {unit}'s is now {now}. Which is meant?"),
        }
        return messages[topic].format(unit=self._section.plane_name, now=self._now(topic))

    def _plain_matches(self, *patterns: str) -> Iterator[Match]:
        section = self._section
        for match in section.find(*patterns):
            clause = section.clause(match.tokens[0])
            lead = clause[: clause.index(match.tokens[0])]
            # "His speed is 7" and "my max speed is 8" order nothing.
            is_theirs = len(lead) == 1 and lead[0].means("theirs")
            is_limit = any_means(lead[-1:], "least", "most") and any_means(match.tokens, "is")
            if section.is_plain(match.tokens[0]) and not (is_theirs or is_limit):
                yield match

    def _add(self, topic: str, value: int, words: list[Token]) -> None:
        self.words += words
        numbers = [word for word in words if word.number is not None]
        if not self._section.is_at_start((numbers or words)[-1]):
            self.mentions[topic].append(Mention(value, words))
        elif value != self._now(topic):
            raise Unclear(self._disagreement(topic), words)

    def _read_facings(self) -> None:
        section = self._section
        for match in self._plain_matches(*_FACING_PATTERNS):
            (last,) = match.named("n")
            if last.number is None and section.grid.kind != "hex-flat":
                continue
            if any(token.number != section.plane.facing for token in match.named("from")):
                raise Unclear(self._disagreement("facing"), match.tokens)
            facing = int(last.tag_values("compass")[0]) if last.number is None else last.number
            self._add("facing", facing, match.use())

    def _read_value(self, topic: str, match: Match) -> None:
        """Read a phrase with a number, and any that follow it with more about the same value."""
        section, now = self._section, self._now(topic)
        phrases = [match.tokens]
        if match.tokens[0].means("attack") and not any_means(match.tokens, topic, "to"):
            return  # "Drop 2" may be bombs.
        match.use()
        while more := section.match_after(phrases[-1][-1], _MORE):
            more.use()
            phrases.append(more.tokens)
        words = [t for phrase in phrases for t in phrase if not t.means("pause")]
        sign = any_means(words, "up") - any_means(words, "down")
        starts = [each for each in phrases if any_means(each, "from", "start")]
        phrases = [each for each in phrases if each not in starts]
        self.words += words
        agrees = all(_number(each) == now for each in starts)
        if phrases:
            result = self._result(topic, phrases[-1], sign, is_alone=len(phrases) == 1)
            if result is None or (result - now) * sign < 0:
                raise Unclear(self._disagreement(topic), words)
            agrees &= all(_number(each) in (now, abs(result - now), result) for each in phrases)
            if any_means(phrases[-1][:1], "arrow") and not any_means(words, "plus", "minus"):
                agrees &= bool(sign) or _number(phrases[0]) == now  # "5 -> 4"
            self._add(topic, result, words)
            if result != now:
                self._check_ending(words)
        if not agrees:
            raise Unclear(self._disagreement(topic), words)

    def _check_ending(self, words: list[Token]) -> None:
        """Ask if the words after a value may make it a remark, or put it off: "speed 8 kills"."""
        rest = (t for t in self._section.clause(words[-1]) if t.start > words[-1].start)
        ending = list(takewhile(lambda t: not (weight_of(t) or t.means(*_ENDS_VALUE)), rest))
        if any(t.means("outcome", "is", "query") or t.is_unknown for t in ending):
            text = _("This is not a plain order. Is it meant to be carried out?")
            self._section.parsed.ask(text, [*words, *ending], dismissable=True)

    def _result(self, topic: str, phrase: list[Token], sign: int, *, is_alone: bool) -> int | None:
        """Return the value that a phrase leads to, or None if it could be either of two."""
        now, number = self._now(topic), _number(phrase)
        index = next(n for n, token in enumerate(phrase) if token.number is not None)
        lead, tail = phrase[:index][-1:], phrase[index + 1 :]
        if any_means(lead, "plus", "minus") and not any_means(lead, "dash"):
            is_sign = lead[0].end == phrase[index].start or lead[0].means("plus")
            return now + (number if lead[0].means("plus") else -number) if is_sign else number
        if phrase[index].means("ordinal", "value"):
            return number
        changed = now + sign * number if sign else None
        if any_means(lead, "to") and any_means(lead, "by"):  # The Russian на is both.
            if changed is None or not is_alone:
                return number
            could_be_new = (number - now) * sign > 0 and not any_means(tail, "level")
            if could_be_new and (number > self._section.plane.acceleration or changed < 1):
                return number
            if could_be_new and topic == "altitude" and number > 1:
                return self._only_possible_altitude({number, changed})
            return changed
        if any_means(lead, "to", "at") or (not is_alone and not any_means(lead, "by")):
            return number
        reach = self._section.plane.acceleration
        if any_means(lead, "up", "down") and not tail and 0 < (number - now) * sign <= reach:
            return number if number > reach else changed  # "Climb 8" cannot be by 8.
        if any_means(lead, "by", "up", "down") or any_means(tail, "up", "down", "level"):
            return changed
        return changed if sign and any_means(tail, topic) else number

    def _only_possible_altitude(self, altitudes: set[int]) -> int | None:
        """Return the one of these altitudes at which the move can end, if there is just one."""
        section = self._section
        if self._end and len(altitudes) > 1:
            moves = PossibleMoves(section.view, section.plane, section.plane.speed)
            altitudes &= set(moves.altitudes(self._end))
        return min(altitudes) if len(altitudes) == 1 else None


def _number(phrase: list[Token]) -> int:
    return next(token.number for token in phrase if token.number is not None)
