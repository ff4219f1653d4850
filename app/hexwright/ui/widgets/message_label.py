"""Showing the rules' messages as text, with each rule's number a link."""

import html
import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from hexwright.ui.widgets import theme
from hexwright_engine.model.messages import Message, rule_name, rule_name_pattern, with_rule_names

_COLOURED_TONES = ("good", "risky", "fatal")


def text_with_rule(message: Message) -> str:
    """Return a message as plain text, with its rule named in brackets."""
    return f"{message.text} ({rule_name(message.rule)})" if message.rule else message.text


def rule_link(rule: str, colour: str = "") -> str:
    """Return a rule's number as a small link, in rich text."""
    style = f"text-decoration: none; color: {colour or theme.colours().link}"
    text = html.escape(rule_name(rule)).replace(" ", "&nbsp;")
    return f'<a href="{rule}" style="{style}"><small>{text}</small></a>'


def _line(message: Message) -> str:
    text = html.escape(message.text).replace("\n", "<br>")
    if message.tone in _COLOURED_TONES:
        text = f'<span style="color: {getattr(theme.colours(), message.tone)}">{text}</span>'
    link = f" {rule_link(message.rule)}" if message.rule else ""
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


class RuleLinkLabel(QLabel):
    """A label for a sentence, in which each rule that it cites becomes a small link."""

    def __init__(self, parent: QWidget | None = None, link_colour: str = "") -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._link_colour = link_colour
        self.sentence, self.has_links = "", False

    def set_sentence(self, text: str) -> None:
        """Show plain text."""
        marked = html.escape(with_rule_names(text), quote=False).replace("\n", "<br>")
        named = re.compile(rf"\({rule_name_pattern()}\)")
        marked, count = named.subn(lambda rule: rule_link(rule[1], self._link_colour), marked)
        self.sentence, self.has_links = text, count > 0
        self.setTextFormat(Qt.TextFormat.RichText if count else Qt.TextFormat.PlainText)
        self.setText(marked if count else text)
