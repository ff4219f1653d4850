"""Asks about rolls that a post may give, although no order has taken them."""

from collections.abc import Sequence

from hexwright_engine.posts.layout import TIME
from hexwright_engine.posts.markup import LIST_MARK
from hexwright_engine.posts.reader import ParsedPost, Question, Span
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.text import _


def ask_about_missed_rolls(text: str, tokens: Sequence[Token], parsed: ParsedPost) -> None:
    """Ask about dice that look like a time or a list's number, and a roll with no number.

    `text` is the author's own, with its times and list numbers still in it.
    """
    if not parsed.orders:
        return
    spans = [time.span() for time in TIME.finditer(text) if _may_be_dice(time.span(), tokens)]
    spans += _idle_list_numbers(text, tokens)
    parsed.questions += [
        Question(_("Is this a roll?"), (span,), dismissable=True) for span in spans
    ]
    if parsed.blocked or any(each.order.get("roll") for each in parsed.orders):
        return
    first = min((token.start for token in tokens if token.in_order), default=0)
    for clause in group_tokens(tokens, "clause"):
        opening = next((t for t in clause if not t.means("self", "own") and t.text != "("), None)
        if opening and opening.means("rolled") and opening.start > first:
            parsed.ask(_("What was rolled?"), clause, dismissable=True)


def _may_be_dice(time: Span, tokens: Sequence[Token]) -> bool:
    """Return whether a time such as 12:07 follows an order or a word for dice, and not "at"."""
    before = [token for token in tokens if token.end <= time[0]]
    if any_means(before[-1:], "at", "by", "to", "label"):
        return False
    return any(token.in_order or token.means("roll") for token in before)


def _idle_list_numbers(text: str, tokens: Sequence[Token]) -> list[Span]:
    """Return the list numbers just below an order that start no list, or head no game words."""
    marks = [mark for mark in LIST_MARK.finditer(text) if mark[1]]
    spans = []
    for mark in marks:
        after = [token for token in tokens if token.start >= mark.start()]
        if not after or after[0].start < mark.end():
            continue  # It was read as a number.
        before = [t for t in tokens if t.end <= mark.start() and not t.means("stop")]
        line = [token for token in after if token.sentence == after[0].sentence]
        is_item = any(t.in_order or t.cell for t in line) or (
            len(marks) > 1 and any(t.used for t in line)
        )
        if not is_item and any(token.in_order for token in before):
            spans.append(mark.span(1))
    return spans
