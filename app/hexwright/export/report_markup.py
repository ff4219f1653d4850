"""A turn report in a forum's or a chat's markup. It loads no Qt."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexwright_engine.model.reports import ReportItem, ReportSection, TurnReport
from hexwright_engine.text import N_

DISCORD_MAX_LENGTH = 2000
_ZERO_WIDTH_SPACE = "\u200b"
"""An invisible character that breaks up a tag or a mention. phpBB has no other escape."""
_WHATSAPP_LOOK_ALIKES = str.maketrans("*_~`", "\u2217\u02cd\u223c\u02cb")
_MESSAGE_SEPARATOR = "\n\n" + "✂" * 20 + "\n\n"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _neutralise(text: str) -> str:
    """Return the text on one line, with no working mention, link or :emoji: left in it."""
    return re.sub(r"(@|:(?=\S)|\bwww(?=\.))", rf"\1{_ZERO_WIDTH_SPACE}", _one_line(text))


def _escape_bbcode(text: str) -> str:
    return re.sub(r"([\[<])", rf"\1{_ZERO_WIDTH_SPACE}", _neutralise(text))


def _escape_markdown(text: str) -> str:
    text = re.sub(r"([\\`*_~|\[\]<>#&$])", r"\\\1", _neutralise(text))
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)  # Or it would start a list.


def _escape_whatsapp(text: str) -> str:
    """Return the text with look-alikes for WhatsApp's marks, since it has no escape."""
    text = _neutralise(text).translate(_WHATSAPP_LOOK_ALIKES)
    return re.sub(r"^(?=[->]|\d+\. )", _ZERO_WIDTH_SPACE, text)  # Or a list or a quote starts.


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
    line_break: str = "\n"
    indent: str = "  "
    """What starts the further lines of an item."""
    folded: str = "{heading}\n{items}"
    """A section of detail. `heading` is set as any other is, and `title` is its text as HTML."""
    folded_item: str = "{}"
    """The text of each item in such a section."""
    max_length: int | None = None


MARKUPS = {
    "bbcode": Markup(
        N_("BBCode"),
        ".bbcode",
        _escape_bbcode,
        title="[size=150][b]{}[/b][/size]",
        heading="[b]{}[/b]",
        bold="[b]{}[/b]",
        italic="[i]{}[/i]",
        item="[*]{}",
        items="[list]\n{}\n[/list]",
        indent="",
        folded="{heading}\n[spoiler]{items}[/spoiler]",
    ),
    "markdown": Markup(
        N_("Markdown"),
        ".md",
        _escape_markdown,
        "## {}",
        "### {}\n",
        line_break="  \n",
        folded="<details>\n<summary>{title}</summary>\n\n{items}\n\n</details>",
    ),
    "discord": Markup(
        N_("Discord"),
        ".txt",
        _escape_markdown,
        "## {}",
        "**{}**",
        folded_item="||{}||",  # Line by line, so that none is left open where a message ends.
        max_length=DISCORD_MAX_LENGTH,
    ),
    "whatsapp": Markup(N_("WhatsApp"), ".txt", _escape_whatsapp, "*{}*", "*{}*", "*{}*", "_{}_"),
    "plain": Markup(N_("Plain text"), ".txt", _one_line, "{}", "{}", "{}", "{}", item="• {}"),
}
DEFAULT_MARKUPS = {".bbcode": "bbcode", ".md": "markdown", ".txt": "discord"}
"""The markup that each suffix stands for, unless another is asked for."""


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
    blocks += [_format_section(section, style) for section in report.sections]
    if report.credit:
        blocks.append(style.italic.format(style.escape(report.credit)))
    return _as_messages("\n\n".join(blocks), style)


def format_line(text: str, markup: str) -> list[str]:
    """Return plain text as one message, or as several if the markup limits their length."""
    style = MARKUPS[markup]
    return _as_messages(style.escape(text), style)


def _as_messages(text: str, style: Markup) -> list[str]:
    return list(_split(text, style.max_length)) if style.max_length else [text]


def _format_section(section: ReportSection, style: Markup) -> str:
    texts = [_format_item(item, style) for item in section.items]
    if not section.heading:
        return style.line_break.join(texts)
    if section.folded:
        texts = [style.folded_item.format(text) for text in texts]
    items = style.items.format("\n".join(map(style.item.format, texts)))
    heading = style.heading.format(style.escape(section.heading))
    if section.folded:
        title = html.escape(_neutralise(section.heading))
        return style.folded.format(heading=heading, title=title, items=items)
    return f"{heading}\n{items}"


def _format_item(item: ReportItem, style: Markup) -> str:
    lead = style.bold.format(style.escape(item.lead)) if item.lead.strip() else ""
    first, *more = (_escape_with_bold(line, item.bold, style) for line in (item.text, *item.more))
    lines = [": ".join(filter(None, (lead, first))), *more]
    return (style.line_break + style.indent).join(filter(None, lines))


def _escape_with_bold(line: str, bold: tuple[str, ...], style: Markup) -> str:
    """Return the line escaped, with these names in bold where they stand as whole words."""
    line = style.escape(line)
    if not (names := sorted(filter(None, map(style.escape, bold)), key=len, reverse=True)):
        return line
    pattern = rf"(?<![^ ])(?:{'|'.join(map(re.escape, names))})(?=$|[ ,.;:])"
    return re.sub(pattern, lambda name: style.bold.format(name[0]), line)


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
