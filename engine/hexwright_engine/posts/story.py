"""Tells the sentences that are story, and the words that only repeat an order."""

from collections.abc import Mapping, Sequence

from hexwright_engine.posts.reader import Weight
from hexwright_engine.posts.tokenizer import Token, any_means, count_unknown, group_tokens

_MIN_IDLE_WORDS = 5
_ACTING = ("verb", "attack", "fly", "build", "raise", "wreck")
_CONDITIONS = ("if", "maybe", "or")
_CORRECTIONS = ("correction", "cancel", "instead")


def is_story(sentence: list[Token], weights: Mapping[Token, Weight], *, after_order: bool) -> bool:
    """Return whether a sentence is mostly idle words, and its others cannot add up to an order."""
    if any(t.in_order or (t.cell and not t.keys_of("place")) for t in sentence):
        return False
    game_words = [token for token in sentence if weights[token]]
    idle = [token for token in sentence if token.written[0].isalpha() and not weights[token]]
    if len(idle) < max(_MIN_IDLE_WORDS, 2 * len(game_words)) or not count_unknown(sentence):
        return False
    if any_means(sentence, "unsettled") or any(token.text == ":" for token in sentence[-2:]):
        return False
    if any_means(sentence, *_CONDITIONS, *_CORRECTIONS) and (
        after_order or _opens_with_doubt(sentence, has_game_words=bool(game_words))
    ):
        return False
    return not any(_may_order(clause, weights) for clause in group_tokens(sentence, "clause"))


def _opens_with_doubt(sentence: list[Token], *, has_game_words: bool) -> bool:
    """Return whether a condition or correction that precedes every order may still be about one."""
    if any_means(sentence[:2], *_CONDITIONS, *_CORRECTIONS):
        return True
    return has_game_words and any_means(sentence, "if", "cancel", "instead")


def _may_order(clause: list[Token], weights: Mapping[Token, Weight]) -> bool:
    """Return whether a clause pairs a game word with an act, a change, an army or a number."""
    game_words = [token for token in clause if weights[token]]
    partners = [
        token
        for token in clause
        if token.means(*_ACTING, "up", "down")
        or (token.number is not None and not token.means("army"))
    ]
    if any(word is not partner for word in game_words for partner in partners):
        return True
    # The verb may be one that the reader does not know: "the lads overrun the refinery".
    return any(token.cell for token in clause) and any_means(clause, "army", "own")


def matters_in_story(token: Token, weight: Weight) -> bool:
    """Return whether a word could be an order by itself, as "eject" or a weapon's name could."""
    return weight is Weight.STRONG and not token.keys_of("place")


def is_foretold(token: Token, sentence: list[Token], tokens: Sequence[Token]) -> bool:
    """Return whether story only names a weapon or unit that a later sentence's order names too."""
    if token.cell or not token.means("weapon", "unit") or not count_unknown(sentence):
        return False
    if any_means(sentence, *_CONDITIONS, *_CORRECTIONS, "attack"):
        return False
    later = (each for each in tokens if each.in_order and each.start > sentence[-1].start)
    return any(each.text == token.text for each in later)
