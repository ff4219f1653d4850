"""Compares the texts of posts, and marks quotations and signatures in them."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache

from hexwright_engine.posts.markup import author_text, blank_list_marks, blank_tags

SIGNATURE_LINE = "-- "
"""The line that stands between a post and its signature."""


@lru_cache(maxsize=8192)
def normalize_post(text: str) -> str:
    """Return a form of a text that is the same however it was copied, or its parts marked."""
    words = blank_tags(text).replace(">", " ").casefold().split()
    return " ".join(word for word in words if word != SIGNATURE_LINE.strip())


@lru_cache(maxsize=4096)
def own_lines(text: str) -> tuple[str, ...]:
    """Return each line of a post with only its author's own words, singly spaced."""
    own = blank_list_marks(author_text(text))
    # Blanking keeps positions, but may add line breaks.
    lines = (own[line.start() : line.end()] for line in re.finditer(r"(?m)^.*$", text))
    return tuple(" ".join(line.split()) for line in lines)


def own_words(text: str) -> str:
    """Return the author's own words in a post, on one line and in lower case."""
    return " ".join(filter(None, own_lines(text))).casefold()


def quoted_line(line: str) -> str:
    """Return a line marked as a quotation."""
    return f"> {line}" if line.strip() else ""


def unquoted(text: str, lines: Collection[int]) -> str:
    """Return a post with spaces for the quotation marks that start these lines."""
    return "\n".join(
        line.lstrip("> ").rjust(len(line)) if at in lines else line
        for at, line in enumerate(text.split("\n"))
    )


def with_signature_marked(text: str, signature: str) -> str:
    """Return a post with its last lines marked, if they are this signature and not all of it."""
    lines, wanted = text.split("\n"), normalize_post(signature)
    if wanted and SIGNATURE_LINE not in lines and normalize_post(text).endswith(wanted):
        for start in reversed(range(1, len(lines))):
            if normalize_post("\n".join(lines[start:])) == wanted:
                return "\n".join([*lines[:start], SIGNATURE_LINE, *lines[start:]])
    return text


def similarity(one: str, other: str) -> float:
    """Return how alike two posts are, from 0 to 1. One that only grew or only shrank gives 1."""
    old, new = (re.findall(r"\w+", own_words(text)) for text in (one, other))
    matcher = SequenceMatcher(None, old, new)
    shared = sum(block.size for block in matcher.get_matching_blocks())
    return 1 if shared == min(len(old), len(new)) > 2 else matcher.ratio()


def word_diff(old: str, new: str) -> list[tuple[str, str, str]]:
    """Return the differences between two texts, as runs of (kept, removed, added) words."""
    one, other = old.split(), new.split()
    return [
        (" ".join(one[a:b]), "", "")
        if tag == "equal"
        else ("", " ".join(one[a:b]), " ".join(other[c:d]))
        for tag, a, b, c, d in SequenceMatcher(None, one, other).get_opcodes()
    ]
