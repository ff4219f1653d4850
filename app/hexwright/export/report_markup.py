"""A turn report in a forum's or a chat's markup. It loads no Qt."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexwright_engine.model.reports import TurnReport
from hexwright_engine.text import N_

DISCORD_MAX_LENGTH = 2000
_ZERO_WIDTH_SPACE = "\u200b"
"""An invisible character that breaks up a tag or a mention. phpBB has no other escape."""
_MESSAGE_SEPARATOR = "\n\n" + "✂" * 20 + "\n\n"


def _neutralise(text: str) -> str:
    """Return the text on one line, with no working mention, link or :emoji: left in it."""
    return re.sub(r"(@|:(?=\S)|\bwww(?=\.))", rf"\1{_ZERO_WIDTH_SPACE}", " ".join(text.split()))


def _escape_bbcode(text: str) -> str:
    return re.sub(r"([\[<])", rf"\1{_ZERO_WIDTH_SPACE}", _neutralise(text))


def _escape_markdown(text: str) -> str:
    text = re.sub(r"([\\`*_~|\[\]<>#&$])", r"\\\1", _neutralise(text))
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)  # Or it would start a list.


class Markup(NamedTuple):
    """A markup language: its file suffix, its escaping, and templates for a report's parts."""

    name: str
    suffix: str
    escape: Callable[[str], str]
    title: str
    heading: str
    bold: str = "**{}**"
    italic: str = "*{}*"
    item: str = "- {}"
    items: str = "{}"
    max_length: int | None = None


MARKUPS = {
    "bbcode": Markup(
        N_("BBCode"),
        ".bbcode",
        _escape_bbcode,
        # No [size]: phpBB reads it as a percentage, and XenForo as one of seven steps.
        title="[b][u]{}[/u][/b]",
        heading="[b]{}[/b]",
        bold="[b]{}[/b]",
        italic="[i]{}[/i]",
        item="[*]{}",
        items="[list]\n{}\n[/list]",
    ),
    "markdown": Markup(N_("Markdown"), ".md", _escape_markdown, "## {}", "### {}\n"),
    "discord": Markup(
        N_("Discord"), ".txt", _escape_markdown, "## {}", "**{}**", max_length=DISCORD_MAX_LENGTH
    ),
}


def format_messages(report: TurnReport, markup: str, story: str = "") -> list[str]:
    """Return the report as one message, or as several if the markup limits their length.

    The story is the GM's own markup, and is kept as typed.
    """
    style = MARKUPS[markup]
    blocks = [style.title.format(style.escape(report.title))]
    if report.reader:
        blocks.append(style.italic.format(style.escape(report.reader)))
    if story.strip():
        blocks.append(story.strip())
    for section in report.sections:
        lines = []
        for item in section.items:
            lead = f"{style.bold.format(style.escape(item.lead))}: " if item.lead.strip() else ""
            lines.append(style.item.format(lead + style.escape(item.text)))
        heading = style.heading.format(style.escape(section.heading))
        blocks.append(heading + "\n" + style.items.format("\n".join(lines)))
    text = "\n\n".join(blocks)
    return list(_split(text, style.max_length)) if style.max_length else [text]


def join_messages(parts: list[str]) -> bytes:
    """Return the messages as the content of one file, with a line of scissors between them."""
    return (_MESSAGE_SEPARATOR.join(parts) + "\n").encode()


def _split(text: str, max_length: int) -> Iterator[str]:
    """Yield the text in parts no longer than `max_length`."""
    while text:
        # Counted in UTF-16, in which an emoji is two, as the strictest client counts.
        head = text.encode("utf-16-le")[: 2 * max_length].decode("utf-16-le", "ignore")
        if head != text:
            # Between sections if that wastes little, else between lines, else between words.
            cuts = (head.rfind(gap, len(head) // 2) for gap in ("\n\n", "\n", " "))
            hard_cut = len(head) - (len(head) - len(head.rstrip("\\"))) % 2  # Never mid-escape.
            head = head[: next((cut for cut in cuts if cut > 0), hard_cut)]
        yield head.rstrip()
        text = text[len(head) :].lstrip()
