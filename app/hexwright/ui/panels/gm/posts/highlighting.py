"""Highlighting words of a post in rich text. The post's own text is always escaped."""

import html
from collections.abc import Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from hexwright_engine.posts.markup import author_text
from hexwright_engine.posts.post_text import word_diff
from hexwright_engine.posts.reader import Span

READ_COLOUR, DOUBT_COLOUR, REMOVED_COLOUR = "#b2f2bb", "#ffd8a8", "#ffc9c9"
_UNREAD_COLOUR = "#868e96"
_STRUCK_OUT = "text-decoration: line-through"
_CONTEXT_LENGTH = 18
"""How many letters are shown beside highlighted words."""


def _coloured(text: str, colour: str, more: str = "") -> str:
    if not colour:
        return html.escape(text)
    # With its own ink, so that it reads on a dark theme too.
    style = (
        f"color: {colour}"
        if colour == _UNREAD_COLOUR
        else f"background: {colour}; color: #111; {more}"
    )
    return f'<span style="{style}">{html.escape(text)}</span>' if text else ""


def _colours(text: str, marks: Iterable[tuple[Sequence[Span], str]]) -> list[str]:
    colours = [""] * len(text)
    for spans, colour in marks:
        last = None
        for start, end in sorted(spans):
            first = last if last is not None and not text[last:start].strip() else start
            colours[first:end], last = [colour] * len(text[first:end]), end
    return colours


def _runs(text: str, colours: list[str]) -> list[tuple[str, str]]:
    letters = groupby(zip(text, colours, strict=True), key=lambda pair: pair[1])
    return [("".join(letter for letter, _colour in run), colour) for colour, run in letters]


def highlight_post(text: str, marks: Iterable[tuple[Sequence[Span], str]]) -> str:
    """Return a whole post with its spans coloured. Unread text, such as a quotation, is grey."""
    pairs = enumerate(zip(text, author_text(text), strict=True))
    unread = [(at, at + 1) for at, (letter, own) in pairs if letter != own]
    runs = _runs(text, _colours(text, [(unread, _UNREAD_COLOUR), *marks]))
    return "".join(_coloured(*run) for run in runs).replace("\n", "<br>")


def _shortened(text: str, *, head: bool, tail: bool) -> str:
    """Return only the head and the tail of a long text, cut between words."""
    if len(text) <= _CONTEXT_LENGTH * (head + tail) + 3:
        return text
    start = text[:_CONTEXT_LENGTH].rpartition(" ")[0] if head else ""
    return f"{start} … {text[-_CONTEXT_LENGTH:].partition(' ')[2] if tail else ''}"


def highlight_excerpt(text: str, spans: Sequence[Span], mark: str) -> str:
    """Return the part of a post from the first span to the last, with the spans coloured."""
    runs = _runs(text.replace("\n", " "), _colours(text, [(spans, mark)]))
    return "".join(
        _coloured(run if colour or len(run) <= _CONTEXT_LENGTH else " … ", colour)
        for at, (run, colour) in enumerate(runs)
        if colour or 0 < at < len(runs) - 1
    )


def highlight_changes(old: str, new: str) -> str:
    """Return the difference between two versions of a post."""
    parts = word_diff(old, new)
    return " ".join(
        html.escape(_shortened(same, head=at > 0, tail=at < len(parts) - 1))
        or f"{_coloured(removed, REMOVED_COLOUR, _STRUCK_OUT)} {_coloured(added, READ_COLOUR)}"
        for at, (same, removed, added) in enumerate(parts)
    )


def rich_label(marked: str) -> QLabel:
    """Return a label of rich text that can be selected."""
    label = QLabel(marked, textFormat=Qt.TextFormat.RichText, wordWrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return allow_shrinking(label)


def allow_shrinking(label: QLabel) -> QLabel:
    """Keep one long word, such as a link, from widening the panel, and return the label."""
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label
