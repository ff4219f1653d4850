"""Reads the HTML that a browser puts on the clipboard.

A selection may start and end anywhere, so nothing relies on a post's outermost element. Authors,
bodies and signatures are taken in the order in which they stand.
"""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hexwright_engine.errors import HexwrightError
from hexwright_engine.posts.post_text import SIGNATURE_LINE, quoted_line
from hexwright_engine.text import _


class _Site(NamedTuple):
    """The CSS selectors for the parts of a post on one kind of site."""

    start: str
    """What comes first in a post, if all of it was copied."""
    author: str
    body: str
    is_chat: bool = False
    """Whether line breaks count, and a message with no author continues the one above."""


_SITES = (
    _Site(  # phpBB 3. In a narrow window, only the profile shows the name.
        ".post",
        ":is(.postprofile dt, p.author) :is(.username, .username-coloured, strong)",
        ".postbody .content, p.author ~ .content",
    ),
    _Site(  # XenForo 2 and 1
        ".message",
        ".message[data-author], .message-name",
        ".message-body, blockquote.messageText",
    ),
    _Site(  # Discord
        "[id^=message-username-]",
        "[id^=message-username-] [class*=username]",
        "[id^=message-content-]",
        is_chat=True,
    ),
)
_SIGNATURE = ".signature, .message-signature"
_QUOTATION = "blockquote:not(.messageText, .postcontent), .bbCodeBlock--quote, .bbCodeQuote"
_STRUCK_OUT = "s, strike, del, [style*=line-through]"
_NOT_WRITTEN = (
    "head, script, style, template, noscript, svg, select, textarea, "
    ".codebox > p, .inline-attachment, "
    ".bbCodeBlock-expandLink, .bbCodeBlock--code .bbCodeBlock-title, .bbCodeBlock--unfurl, "
    "[id^=message-reply-context-], [id^=message-content-] [class*=timestamp_]:has([class*=edited])"
)
"""What a site adds to a post, and what a browser does not show."""
_BLOCK = re.compile(
    r"div|p|li|[uod]l|d[dt]|tr|h[1-6r]|pre|cite|article|aside|section|header|footer"
)
_KEEPS_LINE_BREAKS = re.compile(r"white-space(?:-collapse)?: *(?:pre|break-spaces)")
_EDGE = "\0"
"""A block's edge, which breaks a line only where none is broken. HTML text never holds a NUL."""
_MAX_DEPTH = 200


class CopiedPage(NamedTuple):
    """What was found in copied HTML."""

    posts: list[tuple[str, str]]
    """The author and text of each post; empty if the site is of no known kind."""
    text: str = ""
    """Otherwise all its text, with quotations, signatures and struck-out words marked."""
    has_marks: bool = False


def read_page(html: str) -> CopiedPage:
    """Return the posts in copied HTML or, failing that, its text."""
    tree = LexborHTMLParser(html)
    for node in reversed(tree.css(_NOT_WRITTEN)):
        node.remove()
    writer = _TextWriter(tree)
    for site in _SITES:
        if posts := _posts(tree, site, writer):
            return CopiedPage(posts)
    return CopiedPage([], writer.text(tree.body) if tree.body else "", writer.has_marks)


def _select(tree: LexborHTMLParser, selector: str) -> set[int]:
    return {node.mem_id for node in tree.css(selector)}


def _posts(tree: LexborHTMLParser, site: _Site, writer: "_TextWriter") -> list[tuple[str, str]]:
    starts, authors, bodies = (_select(tree, each) for each in (site.start, site.author, site.body))
    if not (authors and bodies and tree.body):
        return []
    posts: list[tuple[str, str]] = []
    author: str | None = ""  # None once this author's post has been added.
    for node in tree.body.traverse():
        if node.mem_id in starts:
            author = ""
        if node.mem_id in authors:
            author = " ".join((node.attributes.get("data-author") or node.text()).split())
        elif node.mem_id in bodies:
            text = writer.text(node, keep_breaks=site.is_chat)
            if author is None and site.is_chat:
                author, above = posts.pop()
                text = f"{above}\n{text}".strip()
            posts.append((author or "", text))
            author = None
        elif node.mem_id in writer.signatures and author is None and posts[-1][1]:
            name, text = posts.pop()
            posts.append((name, f"{text}\n{SIGNATURE_LINE}\n{writer.text(node)}"))
    return [(name, text) for name, text in posts if text]


class _TextWriter:
    """Turns elements into text, with the marks that `markup` understands."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self.signatures = _select(tree, _SIGNATURE)
        self._quotations, self._struck_out = _select(tree, _QUOTATION), _select(tree, _STRUCK_OUT)
        self.has_marks = bool(self.signatures or self._quotations or self._struck_out)

    def text(self, node: LexborNode, *, keep_breaks: bool = False) -> str:
        """Return the text within an element."""
        return _tidied(self._children(node, keep_breaks, 0))

    def _children(self, node: LexborNode, keep_breaks: bool, depth: int) -> str:
        if depth > _MAX_DEPTH:
            message = _("The HTML has more than {limit} elements one inside another.")
            raise HexwrightError(message.format(limit=_MAX_DEPTH))
        style = node.attributes.get("style") or ""
        keep_breaks = keep_breaks or node.tag == "pre" or bool(_KEEPS_LINE_BREAKS.search(style))
        children = node.iter(include_text=True)
        return "".join([self._node(child, keep_breaks, depth + 1) for child in children])

    def _node(self, node: LexborNode, keep_breaks: bool, depth: int) -> str:
        if node.is_text_node:
            return re.sub(r"[^\S\n]+" if keep_breaks else r"\s+", " ", node.text_content or "")
        if not node.is_element_node:
            return ""
        if node.tag == "br":
            return "\n"
        if node.tag == "img":  # A forum turns the end of “(rolled 8)” into a smiley.
            is_smiley = re.search("smilie|emoji", node.attributes.get("class") or "")
            return (node.attributes.get("alt") or "") if is_smiley else ""
        text = self._children(node, keep_breaks, depth)
        if node.mem_id in self._quotations:
            return _EDGE + "\n".join(map(quoted_line, _tidied(text).split("\n"))) + _EDGE
        if node.mem_id in self.signatures:
            return _EDGE + _in_tag("sig", _tidied(text)) + _EDGE
        if node.mem_id in self._struck_out:
            text = _in_tag("s", text)
        if node.tag in ("td", "th"):
            return f"{text} "
        return _EDGE + text + _EDGE if _BLOCK.fullmatch(node.tag or "") else text


def _in_tag(tag: str, text: str) -> str:
    """Return the text in a BBCode tag, without any within it that would close that early."""
    inner = re.sub(rf"(?i)\[/?{tag}\]", "", text)
    return f"[{tag}]{inner}[/{tag}]" if inner.strip() else text


def _tidied(text: str) -> str:
    """Return the text with its blocks on lines of their own, and no spare white space."""
    text = re.sub(f"\n? *{_EDGE}[ {_EDGE}]*", "\n", re.sub(" +", " ", text))
    return re.sub(r"\n{3,}", "\n\n", re.sub(" ?\n ?", "\n", text)).strip()
