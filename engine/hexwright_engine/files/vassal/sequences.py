"""Splits VASSAL's nested lists, and reads the values in them."""

import math
import re

from hexwright_engine.text import valid_unicode

Colour = tuple[int, int, int]


def split(text: str, delimiter: str) -> list[str]:
    """Split one level of a list. A delimiter after a backslash belongs to its token."""
    if "\\" not in text and "'" not in text:
        return text.split(delimiter)
    tokens, escaped = [], []
    *parts, last = text.split(delimiter)
    for part in parts:
        if part.endswith("\\"):
            escaped.append(part[:-1])
        else:
            tokens.append(delimiter.join([*escaped, part]))
            escaped = []
    return [_unquoted(token) for token in (*tokens, delimiter.join([*escaped, last]))]


def split_first(text: str, delimiter: str) -> tuple[str, str]:
    """Split a list of two tokens. It is far quicker than `split` if the second is a long list."""
    at = text.find(delimiter)
    while at > 0 and text[at - 1] == "\\":
        at = text.find(delimiter, at + 1)
    first, rest = (text, "") if at < 0 else (text[:at], text[at + 1 :])
    escaped = "\\" + delimiter
    return _unquoted(first.replace(escaped, delimiter)), _unquoted(rest.replace(escaped, delimiter))


def _unquoted(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] == "'" else token


def item(tokens: list[str], index: int, default: str = "") -> str:
    """Return a token, or the default if it is empty or an older file's list ends before it."""
    return (tokens[index] if index < len(tokens) else "") or default


def number(text: str | None, default: float = 0) -> float:
    """Return a number of at most a million, or the default if the text is none."""
    try:
        value = float(text or "")
    except ValueError:
        return default
    return value if math.isfinite(value) and abs(value) <= 1e6 else default


def integer(text: str | None, default: int = 0) -> int:
    """Return `number` without its fraction."""
    return int(number(text, default))


def colour(text: str | None) -> Colour | None:
    """Return the colour that is written as red,green,blue, or None if the text is none."""
    match = re.match(r"(\d{1,3}),(\d{1,3}),(\d{1,3})", text or "")
    if match is None:
        return None
    red, green, blue = (min(255, int(part)) for part in match.groups())
    return red, green, blue


def one_line(text: str | None) -> str:
    """Return a module's text as a name: one short line, without HTML."""
    text = valid_unicode(text or "")[:2000]
    if text.lstrip().lower().startswith("<html>"):
        text = re.sub(r"<[^<>]*>", " ", text)
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())[:120].strip()
