"""Splits text copied from a forum or a chat into posts, and finds who wrote each.

A post starts at a header. A dated header has a date or a time, and may name a stranger. Only if
there is none do name headers count: a known name before a colon, or alone on its line.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from hexwright_engine.board.labels import strip_invisible, to_latin_upper
from hexwright_engine.posts import markup
from hexwright_engine.posts.reader import Poster

_CLOCK = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|"
    r"окт|ноя|дек|tammi|helmi|maalis|huhti|touko|kesä|heinä|elo|syys|loka|marras|joulu)\w{0,7}\.?"
)
_WEEKDAY = (
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|пн|вт|ср|чт|пт|сб|вс|"
    r"понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье|ma|ti|ke|to|pe|la|su|"
    r"(?:maanantai|tiistai|keskiviikko|torstai|perjantai|lauantai|sunnuntai)(?:na)?)\.?"
)
_NEAR_DAY = r"today|yesterday|сегодня|вчера|tänään|eilen"
_DAY = (
    rf"(?:{_WEEKDAY},? )?(?:\d{{1,2}}[./-]\d{{1,2}}[./-]\d{{2,4}}|\d{{4}}-\d\d-\d\d|"
    rf"{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?,? \d{{4}}|\d{{1,2}}\.? {_MONTH},? \d{{4}}(?: г\.)?)"
)
_AT = r",? (?:(?:at|в|klo|-) )?"
_AGO = r"(?:\d+|an?) \w+ (?:ago|назад|sitten)|just now|только что"
_DATED = rf"{_DAY}(?:{_AT}{_CLOCK})?|(?:{_NEAR_DAY}|{_WEEKDAY}){_AT}{_CLOCK}|{_AGO}"
_WHEN = rf"(?:{_DATED}|{_CLOCK})"
_NAME = r"(?P<name>[^\s>].{0,39}?)"
_BY = (
    r"(?:(?:(?:unread )?post(?:ed)? ?)?by|(?:viesti ?)?kirjoittaja|lähettäjä|автор|"
    r"(?:непрочитанное )?сообщение):? ?"
)


def _compile_all(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


_HEADERS = _compile_all(
    rf"(?:{_BY})?{_NAME} ?» ?{_WHEN}.{{0,12}}",  # phpBB
    rf"{_NAME} ?[—–·] ?(?:{_DATED}|\d{{1,2}}:\d\d ?[ap]m)",  # Discord
    rf"{_NAME},? \[{_WHEN}\]:?",  # Telegram
)
_CHAT_HEADERS = _compile_all(rf"{_NAME} — {_CLOCK}", rf"\[{_WHEN}\] ?<?{_NAME}[:>] (?P<rest>.+)")
"""Headers that a story could contain too. A stranger's counts only if a player has one like it."""
_HEADERS_IF_KNOWN = _compile_all(
    rf"(?:{_BY})?{_NAME},? ?(?:on |[—–·|(-] ?)?{_WHEN}\)?:?(?: #\d+)?",
)
_DATE_LINE = re.compile(
    rf"(?:[—–] )?(?:(?:поделиться|#)\d+ ?)?(?:(?:posted|добавлено|отправлено|lähetetty):? )?"
    rf"(?:{_DATED})(?: ?#\d+)?",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(
    r"user avatar|аватара пользователя|avatar|"
    r"top|quote|reply|like|report|share|new|online|offline|post|#\d+|\+1|"
    r"вернуться к началу|цитата|цитировать|ответить|сообщение|не в сети|в сети|"
    r"ylös|lainaa|vastaa|viesti|ilmianna|(?:like|quote|reply|report)(?: (?:like|quote|reply))+|"
    r"(?:well-known |active |new |senior )?member|site admin|moderator|administrator|"
    r"участник|пользователь|новичок|модератор|администратор|jäsen|ylläpitäjä|"
    r"(?:re|posts|joined|location|contact|messages|reaction score|reactions|сообщения|сообщений|"
    r"зарегистрирован|откуда|репутация|уважение|viestit|viestejä|liittynyt|paikkakunta):.*|"
    r"(?:joined|messages|reaction score) .{0,12}\d|joined|messages|reaction score|"
    r"(?:last edited|последний раз редактировалось|отредактировано|viimeksi muokannut)\b.*",
    re.IGNORECASE,
)
_END = re.compile(r"top|вернуться к началу|ylös", re.IGNORECASE)
_EDITED = re.compile(r" ?\((?:edited|изменено|muokattu)\)", re.IGNORECASE)
_QUOTE_HEADING = re.compile(
    r"\S.{0,39}? (?:wrote|said|писал\(а\)|написал\(а\)|сказал\(а\)|kirjoitti|sanoi):(?: ?↑.*)?",
    re.IGNORECASE,
)
_EXPAND = re.compile(
    r"(?:click to expand|нажмите,? (?:для раскрытия|чтобы раскрыть)|klikkaa laajentaaksesi)[.…]*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"@?(?P<name>[^:]{1,40}?) ?(?:\([^)]{1,30}\))?(?::.*)?")
_MAX_PROFILE_LINES = 12
_MAX_NAME_LENGTH, _MAX_HEADER_LENGTH = 40, 200


class Post(NamedTuple):
    """One post, as it was pasted."""

    author: str
    """The author's name as written; empty if the paste does not give it."""
    text: str


class _Header(NamedTuple):
    """The first and last lines of a post's header, and the author that it names."""

    first: int
    last: int
    author: str
    inline: bool = False
    """Whether the post starts on the same line, after the name."""


def _folded(name: str) -> str:
    return to_latin_upper(" ".join(strip_invisible(name).split()).lstrip("@"))


def find_poster(name: str, posters: Sequence[Poster]) -> Poster | None:
    """Return the poster with this name or alias, or None if there is not exactly one."""
    wanted = _folded(name)
    named = [poster for poster in posters if _folded(poster.name) == wanted]
    matches = named or [poster for poster in posters if wanted in map(_folded, poster.aliases)]
    return matches[0] if wanted and len(matches) == 1 else None


def split_thread(paste: str, posters: Sequence[Poster], earlier: Iterable[str] = ()) -> list[Post]:
    """Return the posts in a paste. `earlier` holds the texts of posts that they may quote."""
    text = "\n".join(paste.splitlines())
    quotes, bare = list(markup.find_quotes(text)), text
    for quote in quotes:
        bare = markup.blank_out(bare, quote.start, quote.end)
    if quotes and not markup.blank_tags(bare).strip():
        posts = [Post(quote.author, quote.body.strip()) for quote in quotes]
    else:
        # Look for headers outside quotations, since a quoted name starts no post.
        lines = markup.blank_tags(bare).split("\n")
        plain = [" ".join(line.split())[:_MAX_HEADER_LENGTH] for line in lines]
        headers = _dated_headers(plain, posters) or _name_headers(plain, posters)
        posts = list(_split_at_headers(text.split("\n"), headers))
    earlier_texts, marked = [normalize_post(each) for each in earlier], []
    for post in (post for post in posts if post.text):
        marked.append(post._replace(text=_with_quotations_marked(post.text, earlier_texts)))
        earlier_texts.append(normalize_post(post.text))
    return marked


def normalize_post(text: str) -> str:
    """Return a form of a post's text that is the same however it was copied."""
    return " ".join(markup.blank_tags(text).replace(">", " ").split()).casefold()


# Headers


def _dated_headers(lines: list[str], posters: Sequence[Poster]) -> list[_Header]:
    headers: list[_Header] = []
    forms = [
        *_HEADERS,
        *(f for f in _CHAT_HEADERS if any(_match_known_poster(f, x, posters) for x in lines)),
    ]
    for index, line in enumerate(lines):
        floor = headers[-1].last + 1 if headers else 0
        if index < floor or _BOILERPLATE.fullmatch(line) or _QUOTE_HEADING.fullmatch(line):
            continue
        if _DATE_LINE.fullmatch(line):
            headers += filter(None, [_header_around_date(lines, floor, index, posters)])
        elif header := _one_line_header(index, line, forms, posters):
            profile = (
                at for at in _profile_lines(lines, floor, index) if lines[at] == header.author
            )
            headers.append(header._replace(first=min(profile, default=index)))
    return headers


def _match_known_poster(
    form: re.Pattern[str], line: str, posters: Sequence[Poster]
) -> re.Match[str] | None:
    match = form.fullmatch(line)
    return match if match and find_poster(match["name"], posters) else None


def _one_line_header(
    index: int, line: str, forms: list[re.Pattern[str]], posters: Sequence[Poster]
) -> _Header | None:
    matches = [_match_known_poster(form, line, posters) for form in _HEADERS_IF_KNOWN]
    if "«" not in line:  # Russian prose has » too, but only after «.
        matches += [form.fullmatch(line) for form in forms]
    match = next(filter(None, matches), None)
    return _Header(index, index, match["name"], "rest" in match.groupdict()) if match else None


def _profile_lines(lines: list[str], floor: int, index: int) -> list[int]:
    """Return the lines just above that may be a name, a rank or a subject, the nearest first."""
    indices: list[int] = []
    for at in reversed(range(max(floor, index - _MAX_PROFILE_LINES), index)):
        line = lines[at]
        if _END.fullmatch(line):
            break
        if (
            _BOILERPLATE.fullmatch(line)
            or _DATE_LINE.fullmatch(line)
            or not re.search(r"[^\W\d]", line)
        ):
            continue
        if len(line) > _MAX_NAME_LENGTH or len(indices) == 3:
            break
        indices.append(at)
    return indices


def _header_around_date(
    lines: list[str], floor: int, index: int, posters: Sequence[Poster]
) -> _Header | None:
    """Return the header made of a date on its own line and a name above or below it, if any."""
    before = lines[index - 1] if index else ""
    if before.casefold() == "joined":
        return None
    above, last = _profile_lines(lines, floor, index), index
    while last + 1 < len(lines) and _BOILERPLATE.fullmatch(lines[last + 1]):
        last += 1
    below = re.sub(f"^{_BY}", "", "".join(lines[last + 1 : last + 2]), flags=re.IGNORECASE)
    known = [at for at in above if find_poster(lines[at], posters)]
    if find_poster(below, posters) and not known:
        last += 1
        while last + 1 < len(lines) and _BOILERPLATE.fullmatch(lines[last + 1]):
            last += 1
        return _Header(index, last, below)
    # A story can have a date on a line of its own too, but not a post's number or a chat's dash.
    around = " ".join([before, *lines[index : last + 1]])
    if not known and not re.search(r"#\d|^ ?—|— " + re.escape(lines[index]), around):
        return None
    name = next(iter(known or above), None)
    if name is None:
        return _Header(index, last, "")
    return _Header(min(at for at in above if lines[at] == lines[name]), last, lines[name])


def _name_headers(lines: list[str], posters: Sequence[Poster]) -> list[_Header]:
    headers = []
    for index, line in enumerate(lines):
        if (match := _LABEL.fullmatch(line)) and find_poster(match["name"], posters):
            headers.append(_Header(index, index, match["name"], inline=":" in line))
    # A name further down in an unsigned post addresses that player, and is no header.
    return headers if headers and not any(lines[: headers[0].first]) else []


# The posts' bodies


def _split_at_headers(lines: list[str], headers: list[_Header]) -> Iterator[Post]:
    ends = [*(header.first for header in headers), len(lines)]
    yield Post("", _trimmed(lines[: ends[0]]))
    for header, end in zip(headers, ends[1:], strict=True):
        body = lines[header.last + 1 : end]
        if header.inline:
            name = re.escape(header.author.split()[-1])
            body.insert(
                0, re.sub(rf"^.*?{name}[^:>]*[:>](?:\[/\w+\]|\*\*)*", "", lines[header.last])
            )
        yield Post(header.author, _trimmed(body))


def _trimmed(lines: list[str]) -> str:
    while lines and (not lines[-1].strip() or _BOILERPLATE.fullmatch(lines[-1].strip())):
        lines = lines[:-1]
    return _EDITED.sub("", "\n".join(lines)).strip()


def _with_quotations_marked(text: str, earlier_texts: list[str]) -> str:
    """Return the text with "> " before each quoted line.

    Copied as plain text, a quotation has a heading, and often nothing to show where it ends.
    """
    lines = text.split("\n")
    for start in [at for at, line in enumerate(lines) if _QUOTE_HEADING.fullmatch(line.strip())]:
        end = (
            start
            + 1
            + _length_of_quotation([each.strip() for each in lines[start + 1 :]], earlier_texts)
        )
        lines[start:end] = [f"> {line}" if line.strip() else "" for line in lines[start:end]]
    return "\n".join(lines)


def _length_of_quotation(lines: list[str], earlier_texts: list[str]) -> int:
    own = list(takewhile(lambda line: not _QUOTE_HEADING.fullmatch(line), lines))
    if closed := [at for at, line in enumerate(own) if _EXPAND.fullmatch(line)]:
        return closed[0] + 1
    first = next((at for at, line in enumerate(own) if line and not _DATE_LINE.fullmatch(line)), 0)
    words = [normalize_post(line) for line in own[first:]]
    repeated = (len(list(takewhile(source.__contains__, words))) for source in earlier_texts)
    if length := max(repeated, default=0):
        return first + length
    paragraph = len(list(takewhile(bool, words)))
    return first + (paragraph if paragraph < len(words) else 1)
