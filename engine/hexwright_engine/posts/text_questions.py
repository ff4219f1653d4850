"""Asks which lines of a post are its author's own, where plain text leaves that in doubt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from hexwright_engine.posts import header_patterns as patterns
from hexwright_engine.posts import headers
from hexwright_engine.posts.inbox import StoredPost
from hexwright_engine.posts.post_text import normalize_post, own_lines, own_words
from hexwright_engine.posts.reader import Poster, Question, Span
from hexwright_engine.text import N_, _

Kind = Literal["header", "signature", "new-signature", "quotation", "quotation-end", "own-words"]

_TEXTS: dict[Kind, str] = {
    "header": N_("This line looks like a header. Does another post start here?"),
    "signature": N_("Another post by this player ends in the same words. Are they a signature?"),
    "new-signature": N_("These last words would change an order. Are they a signature?"),
    "own-words": N_("This looks like a quotation, but no post has these words. Are they orders?"),
    "quotation": N_("These words stand in somebody else's post too. Are they a quotation?"),
    "quotation-end": N_("Plain text does not show where a quotation ends. Is this its last line?"),
}
_MAX_QUOTED_DISTANCE = 30
"""How many posts back a quotation with no heading is looked for."""
_MIN_QUOTED_WORDS = 4
"""Shorter lines, such as “Speed: 5”, are the same in two posts by chance."""


class TextQuestion(NamedTuple):
    """A question about whose words some lines of a post are."""

    kind: Kind
    lines: range
    """The lines that it is about."""
    unread: range
    """The lines that are not read until it is answered."""
    key: str
    """An identifier that is the same wherever these words are asked about."""

    def question(self, text: str) -> Question:
        """Return it as an ordinary question, given the post's text."""
        return Question(_(_TEXTS[self.kind]), (_span(text, self.lines),))


def _span(text: str, lines: range) -> Span:
    lengths = [len(line) + 1 for line in text.split("\n")]
    return sum(lengths[: lines.start]), sum(lengths[: lines.stop]) - 1


def without_unread(text: str, questions: Sequence[TextQuestion]) -> str:
    """Return a post with the lines that these questions hold back replaced by spaces."""
    return "\n".join(
        " " * len(line) if any(at in each.unread for each in questions) else line
        for at, line in enumerate(text.split("\n"))
    )


def hidden_post_question(post: StoredPost, posters: Sequence[Poster]) -> TextQuestion | None:
    """Return a question if a player's post may start within this one, which is no player's."""
    if post.exact or post.player or post.standing == "replaced":
        return None
    lines = own_lines(post.text)
    for at, line in enumerate(lines[1:], 1):
        # A name alone is more likely a heading in the GM's report.
        names_player = headers.named_posters(line, posters) and not headers.find_poster(
            line, posters
        )
        if names_player and headers.looks_like_header(line, posters):
            asked = _question("header", post, range(at, at + 1), range(0))
            if asked.key not in post.confirmed:
                return asked
    return None


class TextChecker:
    """Finds the text questions in one poster's posts, by comparing them with all the others."""

    def __init__(self, posts: dict[int, StoredPost], poster: Poster, posters: list[Poster]) -> None:
        self._posts, self._poster, self._posters = posts, poster, posters
        own = [post for post in posts.values() if post.player == poster.name]
        self._confirmed = {key for post in own for key in post.confirmed}
        self._by_last_line: dict[str, list[StoredPost]] = defaultdict(list)
        edited = {post.edits for post in own}
        for post in (post for post in own if post.number not in edited):
            self._by_last_line[normalize_post(post.text.rpartition("\n")[2])].append(post)

    def questions(self, post: StoredPost) -> list[TextQuestion]:
        """Return the post's unanswered text questions. A header's comes alone."""
        header = self._unanswered(post, self._headers(post))[:1]
        return header or self._unanswered(post, self._quotations_and_signature(post))

    def new_signature(self, post: StoredPost, line: int) -> list[TextQuestion]:
        """Return a question about a post's lines from `line` on, unless they cannot be a signature.

        They cannot if the player has another post, which would end in them too.
        """
        others = (other for posts in self._by_last_line.values() for other in posts)
        if any(other.number != post.number for other in others):
            return []
        ending = range(line, post.text.count("\n") + 1)
        return self._unanswered(post, [_question("new-signature", post, ending, ending)])

    def unsourced_quotations(self, post: StoredPost) -> list[TextQuestion]:
        """Return a question for each run of lines that start with ">", as bullets may too.

        A run is surely a quotation if HTML or the GM marked it, if it has a heading, or if its
        words stand in another post.
        """
        if post.marked or post.pasted:
            return []
        lines, found = post.text.split("\n"), []
        for is_quoted, group in groupby(range(len(lines)), lambda at: lines[at].startswith(">")):
            run = list(group)
            first = lines[run[0]].lstrip("> ").strip()
            if not is_quoted or patterns.QUOTE_HEADING.fullmatch(first):
                continue
            others = (other for other in self._posts.values() if other.number != post.number)
            if not any(normalize_post(first) in own_words(other.text) for other in others):
                found.append(_question("own-words", post, range(run[0], run[-1] + 1), range(0)))
        return self._unanswered(post, found)

    def _unanswered(self, post: StoredPost, found: Iterable[TextQuestion]) -> list[TextQuestion]:
        if post.exact or post.given:
            return []
        return [each for each in found if each.key not in self._confirmed]

    def _headers(self, post: StoredPost) -> Iterator[TextQuestion]:
        lines = own_lines(post.text)
        for at, line in enumerate(lines[1:], 1):
            # A player's own name at the end signs the post.
            signs = headers.find_poster(line, [self._poster]) and not any(lines[at + 1 :])
            if not signs and headers.looks_like_header(line, self._posters):
                yield _question("header", post, range(at, at + 1), range(at, len(lines)))

    def _quotations_and_signature(self, post: StoredPost) -> Iterator[TextQuestion]:
        yield from self._quotation_ends(post)
        yield from self._quotations(post)
        yield from self._signature(post)

    def _quotation_ends(self, post: StoredPost) -> Iterator[TextQuestion]:
        """Yield a question for each quotation whose end the splitter had to guess."""
        lines = post.text.split("\n")
        for start, line in enumerate(lines):
            if not (line.startswith("> ") and patterns.QUOTE_HEADING.fullmatch(line[2:].strip())):
                continue
            below = [at for at in range(start + 1, len(lines)) if lines[at].strip()]
            quoted = list(takewhile(lambda at: lines[at].startswith(">"), below))
            # With one line of each, there is no other place for the end.
            if not quoted or (len(quoted), len(below)) == (1, 2):
                continue
            last = normalize_post(lines[quoted[-1]])
            earlier = (other for other in self._posts.values() if other.place < post.place)
            if not patterns.EXPAND_LINK.fullmatch(last) and not any(
                last in normalize_post(other.text) for other in earlier
            ):
                yield _question("quotation-end", post, range(quoted[-1], quoted[-1] + 1), range(0))

    def _quotations(self, post: StoredPost) -> Iterator[TextQuestion]:
        """Yield a question for each run of lines that repeats somebody else's recent post."""
        numbers = range(post.place[0] - _MAX_QUOTED_DISTANCE, post.place[0])
        recent = filter(None, map(self._posts.get, numbers))
        sources = "\n".join(
            own_words(other.text) for other in recent if other.player != post.player
        )
        lines = [line.casefold() for line in own_lines(post.text)]
        written = (at for at, line in enumerate(lines) if line)
        for repeats, group in groupby(written, lambda at: lines[at] in sources):
            run = list(group)
            if repeats and any(len(lines[at].split()) >= _MIN_QUOTED_WORDS for at in run):
                quoted = range(run[0], run[-1] + 1)
                yield _question("quotation", post, quoted, quoted)

    def _signature(self, post: StoredPost) -> Iterator[TextQuestion]:
        """Yield a question if the post's last lines end another of the player's posts too."""
        lines = [normalize_post(line) for line in post.text.split("\n")]
        if not own_lines(post.text)[-1]:
            return
        alike = (other for other in self._by_last_line[lines[-1]] if other.number != post.number)
        if not (other := next(alike, None)):
            return
        others = [normalize_post(line) for line in other.text.split("\n")]
        pairs = zip(reversed(lines), reversed(others), strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1] != "", pairs)))
        if (start := len(lines) - shared or len(lines) - 1) > 0:
            ending = range(start, len(lines))
            yield _question("signature", post, ending, ending)


def _question(kind: Kind, post: StoredPost, lines: range, unread: range) -> TextQuestion:
    words = normalize_post("\n".join(post.text.split("\n")[lines.start : lines.stop]))
    return TextQuestion(kind, lines, unread, f"{kind}: {words}")
