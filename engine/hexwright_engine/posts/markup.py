"""Blanks out of a post what is not its author's own word. Every letter keeps its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TAGS = (
    "b|i|u|url|color|colour|size|font|center|centre|left|right|align|list|code|spoiler|hide|"
    "indent|sub|sup|table|tr|td|th|hr|br|h[1-6]|ooc|off|offtop|dice|roll|li|ul|ol"
)
_TAG = re.compile(rf"\[/?(?:{_TAGS})(?:[=: ][^\]\n]{{0,200}})?\]|\*\*|__|`|\|\|", re.IGNORECASE)
_LIST_ITEM = re.compile(r"\[\*\]")
_QUOTE = re.compile(r"\[(/?)quote(?:[= ]([^\]\n]{0,300}))?\]", re.IGNORECASE)
_IGNORED = re.compile(
    r"\[(s|strike|del|img)\].{0,2000}?\[/\1\]|~~[^~]{1,2000}~~|https?://[^\s\]]+"
    r"|^[ \t]*>>>.*|^[ \t]*>[^\n]*|^(?:-- |_{8,})\n.*"
    r"|^(?:Sent from my|Отправлено с|Lähetetty) [^\n]{1,60}Tapatalk[^\n]{0,9}",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_LIST_MARK = re.compile(r"^[ \t]*(?:[0-9]{1,2}[.)](?= )|[*•](?= ))", re.MULTILINE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff\r]")


class Quote(NamedTuple):
    start: int
    end: int
    author: str
    body: str


def blank_out(text: str, start: int, end: int) -> str:
    return text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]


def _spaces(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def find_quotes(text: str) -> Iterator[Quote]:
    """The outermost of BBCode's. One that is never closed runs to the end."""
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
    """From `"Name, post: 5"`, `Name post_id=5`, `Name;5` or `author=Name link=…`."""
    name = attributes.strip().removeprefix("author=").removeprefix("name=")
    return re.split(r'["\',;]| \w+=', name.lstrip("\"'"))[0].strip()


def blank_tags(text: str) -> str:
    return _TAG.sub(_spaces, _INVISIBLE.sub(" ", text))


def author_text(text: str) -> str:
    """Less quotations, what is struck out, links, the signature, and the markup itself."""
    for quote in list(find_quotes(text)):
        text = blank_out(text, quote.start, quote.end)
    text = _LIST_ITEM.sub("  \n", blank_tags(_IGNORED.sub(_spaces, text)))
    return _LIST_MARK.sub(_spaces, text)
