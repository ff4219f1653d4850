"""Blanks a post's markup, quotations and signature, keeping every character's position."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

_STYLES = (
    "b|i|u|url|color|colour|font|center|centre|align|list|code|indent|sub|sup|table|tr|td|th|hr|br|"
    "li|ul|ol"
)
_TAG = re.compile(
    rf"\[/?(?:{_STYLES}|(?P<word>left|right|size|h[1-6]|(?P<box>spoiler|hide|ooc|off|offtop|dice|roll)))"
    r"(?:=(?P<value>[^\]\n]{0,200})| \w+=[^\]\n]{0,200})?\]|\*\*|__|`|\|\|",
    re.IGNORECASE,
)
"""Matches a formatting tag. A `word` may be part of an order too, and a `box` may have a title."""
_LIST_ITEM = re.compile(r"\[\*\]")
_QUOTE = re.compile(r"\[(/?)quote(?:[= ]([^\]\n]{0,300}))?\]", re.IGNORECASE)
_STRIKE = re.compile(r"\[(/?)(?:s|strike|del)\]", re.IGNORECASE)
_IGNORED = re.compile(
    r"\[img\].{0,2000}?\[/img\]|https?://[^\s\]]+|\[sig\].*?(?:\[/sig\]|\Z)"
    r"|~~[^~]{1,2000}~~|(?<![\w~])~(?=[^\s~])[^~\n]{1,500}(?<=\S)~(?![\w~])"
    r"|^[ \t]*>>>.*|^[ \t]*>[^\n]*|^(?:-- |_{17,18})\n.*"
    r"|^(?:Sent from my|Отправлено с|Lähetetty) [^\n]{1,60}Tapatalk[^\n]{0,9}",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
LIST_MARK = re.compile(r"^[ \t]*(?:([0-9]{1,2})[.)]|[*•])(?= )", re.MULTILINE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff\r]")


class Quote(NamedTuple):
    """A BBCode quotation, with its position in the post."""

    start: int
    end: int
    author: str
    body: str


def blank_out(text: str, start: int, end: int) -> str:
    """Return the text with a range replaced by spaces, except for its line breaks."""
    return text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]


def _spaces(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def find_quotes(text: str) -> Iterator[Quote]:
    """Yield the outermost BBCode quotations. One that is never closed runs to the end."""
    depth, opening = 0, None
    for tag in _QUOTE.finditer(text):
        if not tag[1]:
            opening, depth = opening if depth else tag, depth + 1
        elif depth and opening:
            depth -= 1
            if not depth:
                body = text[opening.end() : tag.start()]
                yield Quote(opening.start(), tag.end(), _author(opening[2] or ""), body)
    if depth and opening:
        yield Quote(opening.start(), len(text), _author(opening[2] or ""), text[opening.end() :])


def _author(attributes: str) -> str:
    """Return the name in `"Name, post: 5"`, `Name post_id=5`, `Name;5` or `author=Name …`."""
    name = attributes.strip().removeprefix("author=").removeprefix("name=")
    return re.split(r'["\',;]| \w+=', name.lstrip("\"'"))[0].strip()


def blank_tags(text: str) -> str:
    """Return the text with formatting tags and invisible characters replaced by spaces."""
    return _TAG.sub(_spaces, _INVISIBLE.sub(" ", text))


def _blank_struck_out(text: str) -> str:
    """Blank what is struck out. A tag that is never closed strikes nothing."""
    openings = []
    for tag in list(_STRIKE.finditer(text)):
        if not tag[1]:
            openings.append(tag.start())
        elif openings:
            text = blank_out(text, openings.pop(), tag.end())
    return text


def _blank_formatting(text: str) -> str:
    """Blank the tags, except for a box's title and for words that only stand in brackets."""
    lower = text.lower()

    def blank(tag: re.Match[str]) -> str:
        if tag["word"] and f"[/{tag['word'].lower()}]" not in lower:
            return tag[0]  # "[right]", "[roll=14]"
        title = tag["value"].replace('"', " ") + ":" if tag["box"] and tag["value"] else ""
        return title.rjust(len(tag[0]))

    return _TAG.sub(blank, _INVISIBLE.sub(" ", text))


def blank_list_marks(text: str) -> str:
    """Blank bullets, and the numbers of lines that count up from 1. Any other may be a die."""
    numbers = {int(mark[1]) for mark in LIST_MARK.finditer(text) if mark[1]}
    end = next(number for number in count(1) if number not in numbers)
    return LIST_MARK.sub(lambda mark: _spaces(mark) if int(mark[1] or 0) < end else mark[0], text)


def author_text(text: str) -> str:
    """Return the post with quotations, struck-out text, links, signature and markup blanked."""
    for quote in list(find_quotes(text)):
        text = blank_out(text, quote.start, quote.end)
    text = _blank_formatting(_IGNORED.sub(_spaces, _blank_struck_out(text)))
    return _LIST_ITEM.sub("  \n", text)
