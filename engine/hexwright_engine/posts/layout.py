"""Evens out how a post is laid out. Every character keeps its position."""

import re
from collections import Counter

_SMILEY = re.compile(r"(?<!\S)[:;]-?[()DP]+(?!\w)")
_DATE = re.compile(r"\b\d{1,2}([./])\d{1,2}\1\d{4}\b|\b\d{4}-\d\d-\d\d\b")
TIME = re.compile(r"(?<![\w:])(0\d:[0-5]\d|[12]\d:(2[1-9]|[345]\d|0\d))(?![\w:])")
"""Matches a time of day. Two dice with a leading zero, as in 12:07, look the same."""
_FIELD = re.compile(
    r"^(?P<label>[-•* \t]{0,8}[^\W\d_]+(?: [^\W\d_]+){0,2})"
    r"(?P<filler> {0,40}(?:[.…_·]{2,80}|…|\t|[-–—|]{1,40} ))(?=[ \t]*\S)",
    re.MULTILINE,
)


def plain_layout(text: str) -> str:
    """Return a post without smileys, dates and times, and with a colon after each label of a form.

    A form is two or more lines with the same filler, as in "Speed ... 5" and "Facing ... 2".
    """
    for pattern in (_SMILEY, _DATE, TIME):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    fillers = Counter(map(_filler, _FIELD.finditer(text)))

    def with_colon(field: re.Match[str]) -> str:
        is_form = fillers[_filler(field)] > 1
        return f"{field['label']}:".ljust(len(field[0])) if is_form else field[0]

    return _FIELD.sub(with_colon, text)


def _filler(field: re.Match[str]) -> str:
    return field["filler"].strip(" ")[0]
