"""Finds a post's dice and target numbers, and the test that each is for."""

from hexwright_engine.posts.patterns import Match
from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import TERSE, Token, any_means, count_unknown
from hexwright_engine.rules.air.posts.section import Section

_LINK = "colon|equals|dash|minus|arrow|is|article|of|to|at"
_TEST = "hit|evade|test|check|eject|recover|aerobatics|stunt"
_ALONE = "!measure|level|hex|sides|left|right|straight|times|pieces|weapon|speed|altitude"
_ASIDES = (
    "num dash? measure",
    "measure spelled >stop|pause",
    "<of num >weapon",
    "num by? harm !num|colon|equals",
    "<stop|pause|and spelled >hit|outcome",
)
_STOCKS = (
    "<stop|pause num weapon+ left|stock >stop|pause",
    "stock num weapon+ >stop|pause",
    "stock num weapon+ and|pause num weapon+ >stop|pause",
    "weapon+ left|stock colon|dash|pause? num >stop|pause",
    "stock weapon+ colon|dash|pause? num >stop|pause",
)
"""What is left on the racks, as in "one missile left"."""
_TERMS = "num|stat|plus|minus|altitude|dash"
_SUMS = (
    f"stat? num stat? plus {_TERMS}+ equals|is need=num",
    "stat plus stat|plus+ equals|is|colon? need=num",
    "stat|aerobatics plus stat|word|plus+ equals need=num",
)
_NEEDS = (
    f"need {_LINK}|need* need=num or-less?",
    "need=num or-less",
    f"<{_TEST}|attack|roll|weapon|unit|word need=digits >colon",
    f"<{_TEST} need=digits pause? >roll",
)
_CAPTIONS = (
    "weapon|roll number? n=digits >colon|equals",
    "<digits weapon number? n=digits >stop|pause|and",
    "<stop number n=digits >colon|equals|roll",
)
_ROLLS = (
    f"roll {_LINK}|roll|pause|stop* n=num {_ALONE}",
    f"roll word|attack {_LINK}* n=digits {_ALONE}",
    f"roll to|at weapon {_LINK}* n=digits {_ALONE}",
    f"roll {_LINK}|attack|weapon|unit|{_TEST}|need* colon stop? n=num {_ALONE}",
    f"<{_TEST} {_LINK}* n=num {_ALONE}",
    f"<test|evade word|speed+ colon n=digits {_ALONE}",
    f"<needed|or-less|caption {_LINK}|pause|stop* n=num {_ALONE}",
    f"ordinal spelled|weapon? {_LINK}* n=digits >stop|pause|and",
    "<stop announce n=digits >stop",
    "n=num at|to? >roll|need|hit",
    "<roll word|article|is|attack|story+ colon? n=digits >stop|pause",
    "<weapon|unit|stunt colon|equals n=num >stop|pause|and|slash|digits",
)
_BARE_ROLL = "<stop|pause n=digits >stop|pause|and|slash|digits"
_NEXT_ROLL = f"pause|and|slash|plus|article* n=num {_ALONE} !need|colon"


def tag_dice(section: Section) -> None:
    """Tag the dice as "dice" and the target numbers as "needed", and note each one's purpose."""
    for match in section.find(*_STOCKS):
        match.use()
    for match in section.find(*_ASIDES, *_SUMS):
        _use_numbers(match)
    for match in section.find("stat colon? num !colon"):
        # Any other number than the pilot's own may be a roll: "Piloting: 9".
        stats, number = match.tokens[0].tag_values("stat"), match.tokens[-1].number
        if all(getattr(section.plane, stat) == number for stat in stats):
            _use_numbers(match)
    _use_captions(section)
    for match in section.find(*_NEEDS):
        (need,) = match.named("need")
        if not _numbers_a_unit(section, match) and not _is_story(section, need):
            _use_numbers(match)
    for match in section.find(*_ROLLS):
        (first,) = match.named("n")
        if count_unknown(section.clause(first)) <= 2 * TERSE and not _is_story(section, first):
            _tag_rolls(section, first)
            for token in (t for t in match.tokens if t.means("speed")):
                token.tags = frozenset({"test"})  # It captions the die, and asks for no speed.
    for match in section.find(_BARE_ROLL):
        (first,) = match.named("n")
        before = [t for t in section.tokens if t.start < first.start and not t.means("stop")]
        if (before and any(map(_purpose_of_word, section.clause(before[-1])))) or any_means(
            before[-2:], "unit"
        ):
            _tag_rolls(section, first)
    for token in section.meaning("dice", "needed"):
        if purpose := _purpose(section, token):
            section.purposes[token] = purpose


def _is_story(section: Section, number: Token) -> bool:
    """Return whether a spelt number has no word of dice or tests with it: "two against two"."""
    sentence = section.sentence(number)
    is_about_dice = any_means(sentence, "roll", "cell") or any(map(_purpose_of_word, sentence))
    return number.means("spelled") and not is_about_dice


def _numbers_a_unit(section: Section, match: Match) -> bool:
    """Return whether a number before a colon is a unit's, as in "at MiG 2: 9"."""
    index = section.tokens.index(match.tokens[0])
    return match.tokens[0].means("digits") and any_means(section.tokens[index - 1 : index], "type")


def _use_numbers(match: Match) -> None:
    consume_tokens(t for t in match.tokens if t.means("num", "altitude", "round"))
    for token in match.named("need"):
        token.tags |= {"needed"}


def _use_captions(section: Section) -> None:
    """Use the numbers that label dice, as in "bomb 1" and "bomb 2", if they count from 1."""
    found = {match.named("n")[0]: match for match in section.find(*_CAPTIONS)}
    numbers = sorted(found, key=lambda token: token.start)
    if [token.number for token in numbers] == list(range(1, len(numbers) + 1)):
        for number in numbers:
            consume_tokens(t for t in found[number].tokens if not t.means("roll"))
            number.tags = frozenset({"caption"})
            for token in found[number].tokens:
                token.tags = (
                    token.tags - {"weapon"} | {"hit"} if token.means("weapon") else token.tags
                )


def _tag_rolls(section: Section, first: Token) -> None:
    """Tag a roll and those listed after it."""
    rolls = [first]
    while more := section.match_after(rolls[-1], _NEXT_ROLL):
        if any_means(more.tokens, "spelled") and not first.means("spelled"):
            break
        rolls += more.named("n")
    consume_tokens(rolls)
    for token in rolls:
        token.tags |= {"dice"}


def _purpose(section: Section, number: Token) -> str:
    """Return "move", "shot", "evade" or "eject", by the nearest words before a number, or ""."""
    sentence = section.sentence(number)
    for clause in range(number.clause, sentence[0].clause - 1, -1):
        words = [t for t in sentence if t.clause == clause and _purpose_of_word(t)]
        if any_means(words, "evade", "incoming") and not any_means(words, "hit", "attack", "test"):
            return "evade"  # Whose missile it is may be named too.
        if words:
            before = [token for token in words if token.start < number.start]
            return _purpose_of_word(before[-1] if before else words[0])
    return ""


def _purpose_of_word(token: Token) -> str:
    if token.means("evade", "incoming"):
        return "evade"
    if token.means("eject"):
        return "eject"
    if token.means("test", "recover", "aerobatics", "stunt"):
        return "move"
    return "shot" if token.means("attack", "hit", "weapon") else ""
