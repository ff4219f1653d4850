"""Refuses TOML on which the parser would spend minutes, or fail with no word of the cause."""

import re
from pathlib import Path

from hexwright_engine.errors import FileError
from hexwright_engine.files.limits import MAX_DIGITS, MAX_NESTING
from hexwright_engine.text import _

# A closing quote is optional, so that a string with none is gone through only once.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")
_LONG_NUMBER = re.compile(rf"(?<![\w.])(?:0[xob])?[0-9a-fA-F_]{{{MAX_DIGITS + 1}}}")
_BRACKET = re.compile(r"[][{}]")


def check(text: str, path: Path) -> None:
    """Raise FileError if the text is nested too deeply, or has too long a key or number."""
    bare = _STRING_OR_COMMENT.sub(lambda match: "s" + "\n" * match[0].count("\n"), text)
    for match, limit, message in (
        (_LONG_KEY.search(bare), MAX_NESTING, _("A dotted key can have at most {most} parts.")),
        (_LONG_NUMBER.search(bare), MAX_DIGITS, _("A number can have at most {most} digits.")),
        (_too_deep(bare), MAX_NESTING, _("Lists and tables can be nested at most {most} deep.")),
    ):
        if match:
            line = bare.count("\n", 0, match.start()) + 1
            raise FileError(message.format(most=limit)).at(path, line)


def _too_deep(bare: str) -> re.Match[str] | None:
    """Return the first bracket that opens beyond the limit, if any does."""
    depth = 0
    for bracket in _BRACKET.finditer(bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            return bracket
    return None
