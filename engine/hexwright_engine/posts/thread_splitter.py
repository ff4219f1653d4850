"""Splits what was copied from a forum or a chat into posts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from hexwright_engine.posts import header_patterns as patterns
from hexwright_engine.posts import markup
from hexwright_engine.posts.headers import Header, find_headers, is_boilerplate, looks_like_header
from hexwright_engine.posts.post_text import SIGNATURE_LINE, normalize_post, quoted_line
from hexwright_engine.posts.reader import Poster


class Post(NamedTuple):
    """One post, as it was pasted."""

    author: str
    """The author's name as written; empty if the paste does not give it."""
    text: str


class Thread(NamedTuple):
    """The posts in a paste."""

    posts: list[Post]
    exact: bool
    """Whether a forum's own HTML gave the posts' bounds, quotations and signatures."""
    marked: bool = False
    """Whether the HTML of some other site gave the quotations."""


def split_paste(
    text: str, html: str, posters: Sequence[Poster], earlier: Iterable[str] = ()
) -> Thread:
    """Return the posts on a clipboard, from its HTML if that says more than its plain text."""
    if html:
        from hexwright_engine.posts import thread_html  # It loads the HTML parser.

        page = thread_html.read_page(html)
        if page.posts:
            return Thread([Post(*post) for post in page.posts], exact=True)
        if page.has_marks or not text.strip():
            return Thread(split_thread(page.text, posters, earlier), False, page.has_marks)
    return Thread(split_thread(text, posters, earlier), exact=False)


def split_thread(paste: str, posters: Sequence[Poster], earlier: Iterable[str] = ()) -> list[Post]:
    """Return the posts in plain text. `earlier` holds the texts of posts that they may quote."""
    text = "\n".join(paste.splitlines())
    quotes, pieces, end = list(markup.find_quotes(text)), [], 0
    for quote in quotes:
        pieces += [text[end : quote.start], re.sub(r"[^\n]", " ", text[quote.start : quote.end])]
        end = quote.end
    bare = markup.blank_tags("".join([*pieces, text[end:]]))
    if quotes and not bare.strip():
        posts = [Post(quote.author, quote.body.strip()) for quote in quotes]
    else:
        # Look for headers outside quotations, since a quoted name starts no post.
        headers = find_headers(bare.split("\n"), posters)
        posts = list(_split_at_headers(text.split("\n"), headers, posters))
    sources, marked = [normalize_post(each) for each in earlier], []
    for post in (post for post in posts if post.text):
        marked.append(post._replace(text=_with_quotations_marked(post.text, sources)))
        sources.append(normalize_post(post.text))
    return marked


def _split_at_headers(
    lines: list[str], headers: list[Header], posters: Sequence[Poster]
) -> Iterator[Post]:
    ends = [*(header.first for header in headers), len(lines)]
    opening = lines[: ends[0]]
    if not headers or not all(is_boilerplate(line.strip()) for line in opening if line.strip()):
        yield Post("", trim_post(opening))
    for header, end in zip(headers, ends[1:], strict=True):
        body = lines[header.last + 1 : end]
        if header.inline:
            body.insert(0, _after_name(lines[header.last], header.author))
        text = trim_post(_above_top_link(body, posters) if header.phpbb else body)
        yield Post(header.author, _with_notice_as_signature_line(text, posters))


def _with_notice_as_signature_line(text: str, posters: Sequence[Poster]) -> str:
    """Mark what stands below a forum's notice of an edit as the signature."""
    lines = text.split("\n")
    notices = [at for at, line in enumerate(lines) if patterns.EDIT_NOTICE.fullmatch(line.strip())]
    if notices and not any(looks_like_header(line, posters) for line in lines[notices[-1] :]):
        lines[notices[-1]] = SIGNATURE_LINE
    return "\n".join(lines)


def _after_name(line: str, author: str) -> str:
    name = r"\s+".join(map(re.escape, author.split()))
    label = re.search(rf"{name}[^:>]*[:>](?!\d\d)", markup.blank_tags(line))
    return re.sub(r"^(?:\[/\w+\]|\*\*)*", "", line[label.end() :]) if label else line


def _above_top_link(lines: list[str], posters: Sequence[Poster]) -> list[str]:
    """Return a phpBB post without the next author's profile, or the page's foot, below it."""
    links = [at for at, line in enumerate(lines) if patterns.TOP_LINK.fullmatch(line.strip())]
    if not links or any(looks_like_header(line, posters) for line in lines[links[-1] :]):
        return lines
    return lines[: links[-1]]


def trim_post(lines: list[str]) -> str:
    """Return a post's lines as one text, without the buttons below it or a chat's marks."""
    end = len(lines)
    while end and (not (line := lines[end - 1].strip()) or patterns.BUTTON_LINE.fullmatch(line)):
        end -= 1
    return patterns.CHAT_MARK.sub("", "\n".join(lines[:end])).strip()


def _with_quotations_marked(text: str, sources: list[str]) -> str:
    """Return the text with "> " before each quoted line.

    Copied as plain text, a quotation has a heading, and often nothing to show where it ends.
    """
    lines = text.split("\n")
    for start, line in enumerate(tuple(lines)):
        if patterns.QUOTE_HEADING.fullmatch(line.strip()):
            below = [each.strip() for each in lines[start + 1 :]]
            end = start + 1 + _length_of_quotation(below, sources)
            lines[start:end] = map(quoted_line, lines[start:end])
    return "\n".join(lines)


def _length_of_quotation(lines: list[str], sources: list[str]) -> int:
    own = list(takewhile(lambda line: not patterns.QUOTE_HEADING.fullmatch(line), lines))
    if closed := [at for at, line in enumerate(own) if patterns.EXPAND_LINK.fullmatch(line)]:
        return closed[0] + 1
    first = next(
        (at for at, line in enumerate(own) if line and not patterns.DATE_LINE.fullmatch(line)), 0
    )
    words = [normalize_post(line) for line in own[first:]]
    repeated = (
        _repeated_lines(words, source) for source in sources if words and words[0] in source
    )
    if length := max(repeated, default=0):
        return first + length
    paragraph = len(list(takewhile(bool, words)))
    return first + (paragraph if paragraph < len(words) else 1)


def _repeated_lines(lines: list[str], source: str) -> int:
    """Return how many of the first lines stand in the source, in the same sequence."""
    position = 0
    for count, line in enumerate(lines):
        if (position := source.find(line, position)) < 0:
            return count
        position += len(line)
    return len(lines)
