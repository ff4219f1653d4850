"""Asks about every token that could matter and that the game's reader has not used.

This is what makes reading fail closed: what a reader leaves is asked about, unless `story` shows
that it cannot be an order.
"""

from collections.abc import Sequence
from itertools import takewhile

from hexwright_engine.posts.reader import ParsedPost, PostReader, Weight, consume_tokens
from hexwright_engine.posts.story import is_foretold, is_story, matters_in_story
from hexwright_engine.posts.tokenizer import TERSE, Token, any_means, count_unknown, group_tokens
from hexwright_engine.text import _

_TERSE_CONDITION = 4
"""The most unknown words in a condition or a correction that is about the sentence before it."""


def use_headings(reader: PostReader, tokens: Sequence[Token], turn: int) -> None:
    """Use the numbers that only head a post: a date, the turn's number, "Just one thing:".

    They stand before every order, with no word of the game beside them.
    """
    for first, sign, last in zip(tokens, tokens[1:], tokens[2:], strict=False):
        caption, number = (first, last) if sign.text == ":" else (last, first)
        is_turn = caption.means("round") and number.number == turn and not number.used
        if is_turn and sign.text in (":", "."):
            consume_tokens([caption, number])  # "Turn: 1", "1. vuoro"
    opening = takewhile(lambda token: not token.in_order, tokens)
    for sentence in group_tokens(opening, "sentence"):
        heading = list(takewhile(lambda token: token.text != ":", sentence))
        is_closed = heading != sentence or sentence[-1].means("stop")
        captions = [t for t in heading if t.means("round") or _is_month(t)]
        words = [token for token in heading if not token.used and token not in captions]
        if not is_closed or any(map(reader.weight, words)):
            continue
        numbers = [token for token in heading if token.number is not None]
        if not (any(map(_is_month, captions)) or any_means(heading, "serial")):
            numbers = [t for t in numbers if t.number == (1 if t.means("spelled") else turn)]
        if numbers and (captions or count_unknown(heading)):
            consume_tokens([*numbers, *captions])


def _is_month(token: Token) -> bool:
    return token.means("month") and (token.written.istitle() or token.tags == {"month"})


def ask_about_unused(
    reader: PostReader, tokens: Sequence[Token], parsed: ParsedPost, *, has_earlier: bool
) -> None:
    """Add a question for each sentence with unused tokens that could matter."""
    weights = {token: reader.weight(token) for token in tokens}
    first_order = next((token.start for token in tokens if token.in_order), 0)
    for sentence in group_tokens(tokens, "sentence"):
        left = [t for t in sentence if not t.used and _could_matter(t, sentence, weights)]
        left = [token for token in left if not is_foretold(token, sentence, tokens)]
        after_order = has_earlier or sentence[0].start > first_order or not parsed.orders
        if left and is_story(sentence, weights, after_order=after_order):
            left = [token for token in left if matters_in_story(token, weights[token])]
        is_preamble = sentence[-1].start < first_order and sentence[-1].text in ".!"
        if is_preamble and not any(weights[token] for token in sentence):
            # There is no order yet to doubt, unless the whole post is said to be unsettled.
            left = [t for t in left if not t.means("maybe") or t.means("unsettled")]
        if any_means(left, "if", "when", "maybe", "or"):
            text = _("This is said with a condition or a doubt. What is the order?")
        elif any_means(left, "correction", "cancel"):
            text = _("Which order does this correct?")
        else:
            text = _("No order uses this. Does it matter?")
        if left:
            parsed.ask(text, left, dismissable=True)


def _could_matter(token: Token, sentence: list[Token], weights: dict[Token, Weight]) -> bool:
    """Return whether an unused token may be part of an order, by its weight and its neighbours."""
    if weights[token] is Weight.STRONG:
        return True
    others = [t for t in sentence if t is not token and (weights[t] or t.in_order)]
    in_clause = [t for t in others if t.clause == token.clause]
    is_near_order = any(t.in_order or weights[t] is Weight.STRONG for t in others)
    unknown = count_unknown(sentence)
    if token.means("if", "correction", "cancel"):
        is_about_game = is_near_order or any(t.names or not t.used for t in others)
        return is_about_game or unknown <= _TERSE_CONDITION
    if token.means("when"):
        return any(t.in_order and t.start < token.start for t in sentence)
    if token.means("maybe") or (token.means("or") and token is sentence[0]):
        return is_near_order or unknown <= TERSE
    if token.means("or", "not", "not-after") and not weights[token]:
        return any(t.in_order for t in in_clause)
    if token.number is not None:
        if not token.means("spelled", "ordinal"):
            return bool(in_clause) or is_near_order or unknown <= TERSE
        index = sentence.index(token)
        beside = sentence[max(0, index - 2) : index + 2]
        is_bare = not unknown and not token.in_speech  # On the radio it is a call sign.
        is_beside = any(t in in_clause for t in beside) and (is_near_order or unknown <= 2 * TERSE)
        return is_bare or is_beside or _ends_order(token, sentence)
    if weights[token] is Weight.WEAK:
        return bool(in_clause) or unknown <= TERSE or any(t.in_order for t in others)
    return False


def _ends_order(number: Token, sentence: list[Token]) -> bool:
    """Return whether a spelt number stands in a short clause of a sentence that gives an order."""
    clause = [token for token in sentence if token.clause == number.clause]
    return count_unknown(clause) <= TERSE and any(token.in_order for token in sentence)
