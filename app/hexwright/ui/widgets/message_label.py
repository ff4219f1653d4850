"""Showing the rules' messages as text, with each rule's number a link."""

import html
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from hexwright.document.document import Document
from hexwright_engine.model.messages import Message

# On a light background, and on a dark one.
_COLOURS = {
    "good": ("#1f7a33", "#8ce99a"),
    "risky": ("#a35200", "#ffc078"),
    "fatal": ("#c01f1f", "#ff8787"),
}


def text_with_rule(remark: Message) -> str:
    """Return a message as plain text, with its rule's number in brackets."""
    return f"{remark.text} ({remark.rule})" if remark.rule else remark.text


def _line(remark: Message) -> str:
    text = html.escape(remark.text).replace("\n", "<br>")
    if remark.tone in _COLOURS:
        dark = QGuiApplication.palette().window().color().lightness() < 128
        text = f'<span style="color: {_COLOURS[remark.tone][dark]}">{text}</span>'
    link = f' <a href="{remark.rule}">{remark.rule}</a>' if remark.rule else ""
    return f'<p style="margin: 1px 0">{text}{link}</p>'


def messages_label(document: Document, remarks: Iterable[Message]) -> QLabel:
    """Return a label of messages, coloured by their tones, with their rules as links."""
    label = QLabel("".join(map(_line, remarks)), textFormat=Qt.TextFormat.RichText, wordWrap=True)
    flags = Qt.TextInteractionFlag
    label.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
    label.linkActivated.connect(document.rule_wanted)
    return label
