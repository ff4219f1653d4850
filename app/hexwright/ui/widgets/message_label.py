"""Showing the rules' messages as text, with each rule's number a link."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from hexwright_engine.model.messages import Message

# On a light background, and on a dark one.
_COLOURS = {
    "good": ("#1f7a33", "#8ce99a"),
    "risky": ("#a35200", "#ffc078"),
    "fatal": ("#c01f1f", "#ff8787"),
}


def text_with_rule(message: Message) -> str:
    """Return a message as plain text, with its rule's number in brackets."""
    return f"{message.text} ({message.rule})" if message.rule else message.text


def _line(message: Message) -> str:
    text = html.escape(message.text).replace("\n", "<br>")
    if message.tone in _COLOURS:
        dark = QGuiApplication.palette().window().color().lightness() < 128
        text = f'<span style="color: {_COLOURS[message.tone][dark]}">{text}</span>'
    link = f' <a href="{message.rule}">{message.rule}</a>' if message.rule else ""
    return f'<p style="margin: 1px 0">{text}{link}</p>'


def messages_label(
    messages: Iterable[Message], on_rule_clicked: Callable[[str], object] | None = None
) -> QLabel:
    """Return a label of messages, coloured by their tones, with their rules as links."""
    label = QLabel("".join(map(_line, messages)), textFormat=Qt.TextFormat.RichText, wordWrap=True)
    flags = Qt.TextInteractionFlag
    label.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
    if on_rule_clicked:
        label.linkActivated.connect(on_rule_clicked)
    return label
