"""Finds the headers that start the posts in a thread's plain text.

A dated header has a date or a time, and may name a stranger. Only if there is none do name headers
count: a known name before a colon, or alone on its line.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexwright_engine.board.labels import strip_invisible, to_latin_upper
from hexwright_engine.posts import header_patterns as patterns
from hexwright_engine.posts.reader import Poster

_MAX_PROFILE_LINES = 12
_MAX_NAME_LENGTH, _MAX_LINE_LENGTH = 40, 200
_MAX_HEADER_WORDS = 8


class Header(NamedTuple):
    """The first and last lines of a post's header, and the author that it names."""

    first: int
    last: int
    author: str
    inline: bool = False
    """Whether the post starts on the same line, after the name."""
    phpbb: bool = False


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    return to_latin_upper(" ".join(strip_invisible(name).split()).lstrip("@~ "))


def find_poster(name: str, posters: Sequence[Poster]) -> Poster | None:
    """Return the poster with this name or alias, or None if there is not exactly one."""
    wanted = _folded(name)
    named = [poster for poster in posters if _folded(poster.name) == wanted]
    matches = named or [poster for poster in posters if wanted in map(_folded, poster.aliases)]
    return matches[0] if wanted and len(matches) == 1 else None


def find_headers(lines: Sequence[str], posters: Sequence[Poster]) -> list[Header]:
    """Return the headers among lines whose markup and quotations have been blanked."""
    plain = [_tidied(line) for line in lines]
    return _dated_headers(plain, posters) or _name_headers(plain, posters)


def _tidied(line: str) -> str:
    line = " ".join(line.split())[:_MAX_LINE_LENGTH]
    return patterns.NAME_DECORATION.sub("", line) if "," in line else line


def is_boilerplate(line: str) -> bool:
    """Return whether a line is a forum's button, or a part of an author's profile."""
    return bool(patterns.BUTTON_LINE.fullmatch(line) or patterns.PROFILE_LINE.fullmatch(line))


# Lines that may be headers of an unknown form


def named_posters(line: str, posters: Sequence[Poster]) -> list[Poster]:
    """Return the posters whose name or alias stands in the line as whole words."""
    folded = _folded(line)
    return [
        poster
        for poster in posters
        if any(
            name and name in folded and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", folded)
            for name in map(_folded, (poster.name, *poster.aliases))
        )
    ]


def looks_like_header(line: str, posters: Sequence[Poster]) -> bool:
    """Return whether a line that was not understood as a header may yet be one."""
    line = _tidied(line)
    if not line or is_boilerplate(line) or patterns.QUOTE_HEADING.fullmatch(line):
        return False
    if find_poster(line, posters) or re.match(r"\[[^\]]*\d[:.]\d\d[^\]]*\] ?[^:]{1,40}:", line):
        return True
    if len(re.findall(r"[^\W\d]+", line)) > _MAX_HEADER_WORDS or re.search(r"[^m][.!?…]$", line):
        return False
    if " » " in line and "«" not in line:
        return True
    if not patterns.ANY_TIME.search(line):
        return False
    return bool(re.search(r"(?:^| )[—–·•|] |\w,? [\[(].*[\])]:?$", line)) or bool(
        named_posters(line, posters)
    )


# Dated headers


def _dated_headers(lines: list[str], posters: Sequence[Poster]) -> list[Header]:
    headers: list[Header] = []
    forms = patterns.HEADERS + [
        form
        for form in patterns.AMBIGUOUS_HEADERS
        if any(_match_known_poster(form, line, posters) for line in lines)
    ]
    for index, line in enumerate(lines):
        floor = headers[-1].last + 1 if headers else 0
        if index < floor or is_boilerplate(line) or patterns.QUOTE_HEADING.fullmatch(line):
            continue
        after_dash = index > 0 and lines[index - 1] == "—" and patterns.CLOCK_LINE.fullmatch(line)
        if after_dash or patterns.DATE_LINE.fullmatch(line):
            headers += filter(None, [_header_around_date(lines, floor, index, posters)])
        elif header := _one_line_header(index, line, forms, posters):
            profile = _profile_lines(lines, floor, index) if header.phpbb else []
            named = (at for at in profile if lines[at] == header.author)
            headers.append(header._replace(first=min(named, default=index)))
    return headers


def _match_known_poster(
    form: patterns.LazyPattern, line: str, posters: Sequence[Poster]
) -> re.Match[str] | None:
    match = form.fullmatch(line)
    return match if match and find_poster(match["name"], posters) else None


def _one_line_header(
    index: int, line: str, forms: list[patterns.LazyPattern], posters: Sequence[Poster]
) -> Header | None:
    if match := _match_known_poster(patterns.PLAYER_HEADER, line, posters):
        return Header(index, index, match["name"], False, False)
    for form in forms:
        phpbb = form is patterns.PHPBB_HEADER
        # Russian prose has » too, but only after «.
        if not (phpbb and "«" in line) and (match := form.fullmatch(line)):
            return Header(index, index, match["name"], "rest" in match.groupdict(), phpbb)
    return None


def _profile_lines(lines: list[str], floor: int, index: int) -> list[int]:
    """Return the lines just above that may be a name, a rank or a subject, the nearest first."""
    indices: list[int] = []
    for at in reversed(range(max(floor, index - _MAX_PROFILE_LINES), index)):
        line = lines[at]
        if patterns.TOP_LINK.fullmatch(line):
            break
        if (
            is_boilerplate(line)
            or patterns.BADGE.fullmatch(line)
            or patterns.DATE_LINE.fullmatch(line)
            or not re.search(r"[^\W\d]", line)
        ):
            continue
        if len(line) > _MAX_NAME_LENGTH or len(indices) == 3:
            break
        indices.append(at)
    return indices


def _last_boilerplate(lines: list[str], index: int) -> int:
    while index + 1 < len(lines) and is_boilerplate(lines[index + 1]):
        index += 1
    return index


def _header_around_date(
    lines: list[str], floor: int, index: int, posters: Sequence[Poster]
) -> Header | None:
    """Return the header made of a date on its own line and a name above or below it, if any."""
    before = lines[index - 1] if index else ""
    if before.casefold() == "joined" or patterns.QUOTE_HEADING.fullmatch(before):
        return None
    above = _profile_lines(lines, floor, index)
    if before == "—" or lines[index][0] in "—–":  # Discord has no profile: the name is next to it.
        return Header(above[0], index, lines[above[0]]) if above else Header(index, index, "")
    last = _last_boilerplate(lines, index)
    below = patterns.BY.sub("", "".join(lines[last + 1 : last + 2]))
    known = [at for at in above if find_poster(lines[at], posters)]
    if find_poster(below, posters) and not known:
        return Header(index, _last_boilerplate(lines, last + 1), below)
    # A story can have a date on a line of its own too, but not a post's number.
    if not known and not re.search(r"#\d", " ".join([before, *lines[index : last + 1]])):
        return None
    name = next(iter(known or above), None)
    if name is None:
        return Header(index, last, "")
    return Header(min(at for at in above if lines[at] == lines[name]), last, lines[name])


def _name_headers(lines: list[str], posters: Sequence[Poster]) -> list[Header]:
    headers = [
        Header(index, index, match["name"], inline=":" in line)
        for index, line in enumerate(lines)
        if (match := _match_known_poster(patterns.NAME_LABEL, line, posters))
    ]
    # A name further down in an unsigned post addresses that player, and is no header.
    return headers if headers and not any(lines[: headers[0].first]) else []
