"""Asks about orders that were read, but that the words around them put in doubt.

These checks are the same in every game, and do not depend on which tokens its reader has used.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from hexwright_engine.posts.reader import ParsedPost
from hexwright_engine.posts.tokenizer import TERSE, Token, any_means, count_unknown, group_tokens
from hexwright_engine.text import _

_HEDGE_RANGE = 3
"""The number of words after a hedge to which it still applies."""
_FINNISH_QUESTION = re.compile(r"\w{2,}[aeiouyäönt]k[oö](h[aä]n|s)?")
_PUNCTUATION = ("stop", "pause")


def ask_about_doubts(tokens: Sequence[Token], turn: int, parsed: ParsedPost) -> None:
    """Add a question wherever an order may be withheld, taken back, or meant for another turn."""
    sentences = [each for each in group_tokens(tokens, "sentence") if not _is_blank(each)]
    for caption, number in _other_turn_numbers(tokens, turn):
        text = _("The post is for turn {said}, but this is turn {turn}.")
        parsed.ask(text.format(said=number.number, turn=turn), [caption, number], dismissable=True)
    for sentence, following in pairwise(sentences):
        if _has_order(sentence) and _takes_back(following):
            parsed.ask(_("Which order does this correct?"), following, dismissable=True)
        elif _has_order(following) and _heads_other_turn(sentence):
            parsed.ask(_("Is this an order for this turn?"), following, dismissable=True)
    for sentence in sentences:
        if _is_question(sentence):
            parsed.ask(_("This is put as a question. Is it an order?"), sentence, dismissable=True)
        elif parsed.orders and (_is_hedged(sentence) or _is_withheld(sentence)):
            text = _("This is not a plain order. Is it meant to be carried out?")
            parsed.ask(text, sentence, dismissable=True)


def _is_blank(sentence: list[Token]) -> bool:
    return all(token.means("stop") or token.text == ":" for token in sentence)


def _has_order(tokens: Sequence[Token]) -> bool:
    return any(token.in_order for token in tokens)


def _other_turn_numbers(tokens: Sequence[Token], turn: int) -> Iterator[tuple[Token, Token]]:
    """Yield the caption and number of each other turn that heads orders, or stands among them."""
    for index, (caption, number) in enumerate(pairwise(tokens)):
        is_facing = caption.in_order and caption.means("turn")  # "Turn 2" in the air
        if is_facing or not (caption.means("round") and number.text.isdecimal()):
            continue
        rest = tokens[index + 2 :]
        is_heading = any_means(rest[:1], *_PUNCTUATION) or any(t.text == ":" for t in rest[:1])
        is_heading = is_heading and (_has_order(rest) or not _has_order(tokens))
        if number.number not in (None, turn) and (is_heading or number.in_order):
            yield caption, number


def _heads_other_turn(sentence: list[Token]) -> bool:
    """Return whether a line is only a heading for another turn: "Plan for next turn:"."""
    words = [token for token in sentence if not token.means("stop")]
    if sentence[-1].text != "\n" or any(token.cell for token in words):
        return False
    is_heading = words[-1].text == ":" or count_unknown(words) <= 1
    is_other = any_means(words, "elsewhen", "for-next") and not any_means(words, "now", "like")
    return is_heading and is_other and not _has_order(words)


def _takes_back(sentence: list[Token]) -> bool:
    """Return whether a sentence has a bare denial and no order: "No, too risky", "Better not"."""
    if _has_order(sentence):
        return False
    if sentence[0].means("number"):  # "No." is also short for "number".
        return not sentence[0].used and all(token.number is None for token in sentence[1:2])
    lead: list[Token] = []
    for clause in group_tokens(sentence, "clause"):
        words = [token for token in clause if not token.means(*_PUNCTUATION)]
        lead += words
        denials = ("not", "not-after") if len(lead) == 1 else ("not",)
        if any(t.means(*denials) and not (t.used or t.means("spare")) for t in words[-1:]):
            # After a colon it only leaves a form's field empty.
            return count_unknown(lead) <= TERSE and not any(t.text == ":" for t in lead)
    return False


def _is_withheld(sentence: list[Token]) -> bool:
    """Return whether a sentence says that the orders are not final: "Draft", "Option B"."""
    return any(t.means("not-final") and not (t.in_order and t.means("verb")) for t in sentence)


def _is_hedged(sentence: list[Token]) -> bool:
    """Return whether an order is only wished for, or objected to: "hope I roll 3", "too far"."""
    for index, token in enumerate(sentence):
        rest = list(takewhile(lambda t: not t.means(*_PUNCTUATION, "and"), sentence[index + 1 :]))
        if token.means("aim"):
            continue
        if token.means("hedge") and _has_order(rest[:_HEDGE_RANGE]):
            return True
        objects = token.means("objection") or (token.means("too") and count_unknown(rest[:1]))
        named = [t for t in sentence if t.clause == token.clause and (t.cell or t.names)]
        if objects and _has_order(named):
            return True
    return False


def _is_question(sentence: list[Token]) -> bool:
    """Return whether an order comes from words that ask, with or without a question mark."""
    is_asking = False
    for clause in group_tokens(sentence, "clause"):
        first, second = clause[0], clause[1:2]
        has_subject = any(t.cell or t.names or t.means("subject") for t in second)
        is_asking = (
            is_asking
            or any_means(clause[:2], "query")
            or (first.means("auxiliary") and has_subject)
            or bool(not first.names and _FINNISH_QUESTION.fullmatch(first.text))
        )
        if is_asking and _has_order(clause):
            return True
        is_asking = is_asking and clause[-1].means("and")
    return False
