"""Stores the posts that are pasted into a game, as notes in its history for the GM alone."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.model.events import make_event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import Edited, OrdersResolved
from hexwright_engine.model.state import State
from hexwright_engine.posts.post_text import (
    normalize_post,
    own_words,
    similarity,
    with_signature_marked,
)
from hexwright_engine.posts.reader import ParsedOrder, Poster, posters_of
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session, Step

if TYPE_CHECKING:
    from hexwright_engine.posts.thread_splitter import Thread

_MIN_EDIT_SIMILARITY = 0.6
"""The share of its words that a post must have in common with another to count as its edit."""
_MAX_EDIT_CANDIDATES = 10
"""How many of a player's latest posts a new one may be an edit of."""
_MAX_READ_POSTS = 10
"""How many of one player's new posts in a paste are read without asking the GM."""


class StoredPost(Struct, frozen=True, omit_defaults=True):
    """A pasted post, with the GM's decisions about it. The field names are stored in games."""

    number: int
    turn: int
    author: str
    text: str
    player: str = ""
    """The player who wrote it; empty until the GM says who the author is."""
    remembered: bool = False
    """Whether the GM's choice of player also applies to the author's later posts."""
    standing: Literal["counts", "replaced", "ignored"] = "counts"
    early: bool = False
    """Whether it came while the game was not waiting for its side."""
    stray: bool = False
    """Whether it was among an earlier turn's posts, so that the GM must say where it belongs."""
    unread: bool = False
    """Whether it came among so many that it may be old, and is read only if the GM says so."""
    adds: bool = False
    """Whether it adds to its player's earlier posts."""
    edits: int | None = None
    replaces: tuple[int, ...] = ()
    orders: tuple[ParsedOrder, ...] | None = None
    """The orders as the GM corrected or accepted them; None while they are as parsed."""
    settled: tuple[str, ...] = ()
    """The keys of the questions that the GM has answered or dropped."""
    given: tuple[Order, ...] = ()
    """The orders from it that have been given in the game."""
    exact: bool = False
    """Whether a forum's own HTML gave its bounds, its quotations and its signature."""
    marked: bool = False
    """Whether the HTML of some other site gave its quotations."""
    pasted: str = ""
    """The text as it was pasted, if the GM has since cut, joined or marked it."""
    cut_at: tuple[int, int] | None = None
    """The number of the pasted post that it was cut from, and the line there."""
    signature: str = ""
    """The lines that the GM marked as a signature, which later posts may end in too."""
    confirmed: tuple[str, ...] = ()
    """The keys of the text questions to which the GM has said that the text is right."""

    @property
    def place(self) -> tuple[int, int]:
        """A key that sorts posts as they stood in the thread."""
        return self.cut_at or (self.number, 0)

    def renewed(self, number: int, turn: int) -> "StoredPost":
        """Return it as a new post of this turn, without the GM's decisions about its orders."""
        post = StoredPost(number, turn, self.author, self.text, self.player)
        post = replace(post, exact=self.exact, marked=self.marked)
        return replace(post, pasted=self.pasted, signature=self.signature, confirmed=self.confirmed)


class PasteResult(NamedTuple):
    """The posts in a paste: the new ones, and those that were stored already."""

    new: list[StoredPost]
    known: list[StoredPost]


def awaited_posters(state: State) -> list[Poster]:
    """Return the posters whose orders the game is waiting for."""
    decisions = registry.rules_of(state).decisions(state)
    wanted = {decision.who: decision.players for decision in decisions if not decision.question}
    return [
        poster
        for poster in posters_of(state)
        if poster.side in wanted and poster.name in (wanted[poster.side] or [poster.name])
    ]


def is_resolving_step(step: Step) -> bool:
    """Return whether the step carried out orders that had been handed in."""
    return any(map(OrdersResolved.matches, step.events))


class _CacheEntry(NamedTuple):
    """The posts in a session's first `steps` effective steps."""

    steps: int
    last: Step
    posts: dict[int, StoredPost]
    played: set[int]


_cache: WeakKeyDictionary[Session, _CacheEntry] = WeakKeyDictionary()
"""Each session's last scan, so that making an inbox at every step stays fast in a long game."""


class Inbox:
    """The posts in a game's history. It is a snapshot: make another after any step."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.posts: dict[int, StoredPost] = {}
        self._played: set[int] = set()
        indices, cached = session.effective_steps(), _cache.get(session)
        count = 0
        if (
            cached
            and cached.steps <= len(indices)
            and session.steps[indices[cached.steps - 1]] is cached.last
        ):
            count, self.posts, self._played = cached.steps, dict(cached.posts), set(cached.played)
        for step in map(session.steps.__getitem__, indices[count:]):
            if step.order is None and step.is_note:
                noted = msgspec.convert(step.events[0].values.get("posts", []), list[StoredPost])
                self.posts |= {post.number: post for post in noted}
            elif self.posts and is_resolving_step(step):
                self._played |= {
                    post.number
                    for post in self.posts.values()
                    if post.given or (post.player and not post.early and post.turn <= step.turn)
                }
        if indices:
            last = session.steps[indices[-1]]
            _cache[session] = _CacheEntry(len(indices), last, dict(self.posts), self._played)

    def is_open(self, post: StoredPost) -> bool:
        """Return whether the post is for the orders that are now being gathered."""
        turns = range(post.turn, post.turn + 1 + post.early)
        return post.number not in self._played and self.session.state.turn in turns

    def open_posts(self, player: str) -> list[StoredPost]:
        """Return a player's open posts, as they stood in the thread.

        Ignored and replaced ones are included, since their orders may have to be taken back.
        """
        own = (post for post in self.posts.values() if post.player == player)
        return sorted(filter(self.is_open, own), key=lambda post: post.place)

    def unassigned_posts(self) -> list[StoredPost]:
        """Return the open posts whose player or turn the GM has yet to choose."""
        names = {poster.name for poster in posters_of(self.session.state)}
        return [
            post
            for post in self.posts.values()
            if post.standing == "counts" and self.is_open(post)
            if post.stray or post.player not in names
        ]

    def has_unaccepted_posts(self, side: str) -> bool:
        """Return whether handing in for this side would skip a player's latest post."""
        if not self.posts:
            return False
        players = (each.name for each in posters_of(self.session.state) if each.side == side)
        latest = (post for name in players for post in self.open_posts(name)[-1:])
        return any(post.standing == "counts" and not post.given for post in latest)

    def store(self, what: str, posts: Iterable[StoredPost]) -> Step:
        """Write the posts to the history as a note of the kind `what`."""
        posts = list(posts)
        self.posts |= {post.number: post for post in posts}
        names = (self.session.state.side_title(post.player) or post.author for post in posts)
        name = ", ".join(dict.fromkeys(name or "?" for name in names))
        return self.session.add_note(make_event(Edited.code, what=what, name=name, posts=posts))

    # Pasting

    def posters(self) -> list[Poster]:
        """Return the posters, with the names that the GM has had remembered as aliases."""
        remembered = [post for post in self.posts.values() if post.remembered]
        return [
            poster._replace(
                aliases=(
                    *poster.aliases,
                    *(post.author for post in remembered if post.player == poster.name),
                )
            )
            for poster in posters_of(self.session.state)
        ]

    def paste(self, text: str, html: str = "") -> PasteResult:
        """Split a clipboard's text or HTML into posts, and store those that are new."""
        from hexwright_engine.posts import thread_splitter  # Its patterns are slow to compile.

        earlier = [post.text for post in self.posts.values()]
        thread = thread_splitter.split_paste(text, html, self.posters(), earlier)
        return self.add_thread(thread, self.posters(), read_all=False)

    def add_thread(self, thread: "Thread", posters: list[Poster], *, read_all: bool) -> PasteResult:
        """Store those of a thread's posts that are new."""
        incoming = self._as_stored_posts(thread, posters)
        duplicates = self._duplicates(incoming)
        known = [duplicate for duplicate in duplicates if duplicate]
        last_past = max(
            (at for at, each in enumerate(duplicates) if each and not self.is_open(each)), default=0
        )
        present = {post.number for post in known}
        absent = [post for post in self.posts.values() if post.place[0] not in present]
        editable = [post.number for post in absent if self.is_open(post)]
        waiting = self._awaited_names()
        fresh = [(at, post) for at, post in enumerate(incoming) if duplicates[at] is None]
        remaining = Counter(post.player or post.author for _at, post in fresh)
        changed, new = [], []
        for index, post in fresh:
            unread = not read_all and remaining[post.player or post.author] > _MAX_READ_POSTS
            remaining[post.player or post.author] -= 1
            number, stray = len(self.posts) + 1, index < last_past
            stored = replace(post, number=number, stray=stray, unread=unread)
            changed += self._add(stored, editable, waiting)
            new.append(self.posts[number])
        if changed:
            self.store("posts", changed)
        return PasteResult(new, known)

    def _as_stored_posts(self, thread: "Thread", posters: list[Poster]) -> list[StoredPost]:
        """Return a thread's posts with their players and known signatures, but no numbers yet."""
        from hexwright_engine.posts.headers import find_poster

        stored, posts = self.posts.values(), []
        onlookers = {post.author for post in stored if post.remembered and not post.player}
        signatures = {(post.player, post.signature) for post in stored if post.signature}
        for author, text in thread.posts:
            poster = find_poster(author, posters)
            if not author and len(thread.posts) == len(posters) == 1:
                poster = posters[0]
            player = poster.name if poster else ""
            for owner, signature in sorted(signatures):
                text = with_signature_marked(text, signature) if owner == player else text
            post = StoredPost(0, self.session.state.turn, author, text, player, exact=thread.exact)
            post = replace(post, marked=thread.marked)
            is_onlooker = not poster and author in onlookers
            posts.append(replace(post, standing="ignored") if is_onlooker else post)
        return posts

    def _duplicates(self, incoming: list[StoredPost]) -> list[StoredPost | None]:
        """Return the stored post that each incoming one repeats, or None.

        A stored post matches once in a paste, so a thread can say “straight on” in two turns.
        """
        by_words: dict[str, list[StoredPost]] = {}
        for post in reversed(self.posts.values()):
            for words in _forms(post.pasted or post.text):
                by_words.setdefault(words, []).append(post)
        matched: set[int] = set()
        duplicates: list[StoredPost | None] = []
        for post in incoming:
            alike = (other for words in _forms(post.text) for other in by_words.get(words, ()))
            unmatched = (other for other in alike if other.number not in matched)
            duplicates.append(next((each for each in unmatched if self._repeats(post, each)), None))
            matched.update(each.number for each in duplicates[-1:] if each)
        return duplicates

    def _repeats(self, post: StoredPost, stored: StoredPost) -> bool:
        """Return whether a post is the stored one with the same words, pasted again."""
        if post.author not in ("", stored.author) and (post.player or None) != stored.player:
            return False
        # HTML may show that a part of an open post was a quotation or a signature.
        adds_marks = post.exact and not (stored.exact or stored.pasted) and self.is_open(stored)
        return not adds_marks or own_words(post.text) == own_words(stored.text)

    def _awaited_names(self) -> set[str]:
        return {poster.name for poster in awaited_posters(self.session.state)}

    def add(self, post: StoredPost, present: Collection[int] = ()) -> list[StoredPost]:
        """Add a post, replacing one that it is an edit of. Return the changed posts, for `store`.

        The posts in `present` came in the same paste, so they are still on the forum unedited.
        """
        editable = [each.number for each in self.open_posts(post.player)]
        absent = [number for number in editable if number not in present and number != post.number]
        return self._add(post, absent, self._awaited_names())

    def _add(self, post: StoredPost, editable: list[int], waiting: set[str]) -> list[StoredPost]:
        post = replace(post, early=bool(post.player) and post.player not in waiting)
        candidates = (
            other
            for other in map(self.posts.__getitem__, reversed(editable))
            if other.player == post.player and other.standing == "counts"
        )
        limit = _MAX_EDIT_CANDIDATES if post.player and not post.stray else 0
        scores = (
            (similarity(old.text, post.text), old.number) for old in islice(candidates, limit)
        )
        score, number = max(scores, default=(0, 0))
        changed = [post]
        if score >= _MIN_EDIT_SIMILARITY:
            original = self.posts[number]
            edited = replace(post, edits=number, replaces=(number,), adds=original.adds)
            changed = [replace(original, standing="replaced"), edited]
        self.posts |= {other.number: other for other in changed}
        return changed

    # The GM's decisions about a post

    def assign(self, post: StoredPost, player: str, *, remember: bool = False) -> Step:
        """Set whose post it is. An empty name means nobody's: an onlooker's, or the GM's own."""
        state, remember = self.session.state, remember and bool(post.author)
        listed = next((other for other in state.players if other.name == player), None)
        if remember and listed:
            aliases = (*listed.aliases, post.author)
            self.session.edit(
                setup_edits.set_player(state, player, replace(listed, aliases=aliases))
            )
        same = [
            other
            for other in self.unassigned_posts()
            if post.author and other.author == post.author
        ]
        standing = post.standing if player else "ignored"
        changed, present = [], {other.number for other in same}
        for other in same or [post]:
            assigned = replace(
                other, player=player, standing=standing, remembered=remember and not listed
            )
            changed += self.add(assigned, present)
        return self.store("post-checked", changed)

    def ignore(self, *posts: StoredPost) -> Step:
        """Have these posts left unread."""
        return self.store("post-checked", [replace(post, standing="ignored") for post in posts])

    def read(self, *posts: StoredPost) -> Step:
        """Have posts read that a long paste left unread."""
        return self.store("post-checked", [replace(post, unread=False) for post in posts])

    def use_this_turn(self, post: StoredPost) -> Step:
        """Count a stray post, or a repeat of an earlier one, as orders for this turn."""
        number = post.number if post.stray and self.is_open(post) else len(self.posts) + 1
        return self.store("post-checked", self.add(post.renewed(number, self.session.state.turn)))

    def mark_not_an_edit(self, post: StoredPost) -> Step:
        """Treat a post that looked like an edit as a new one, and restore the one it replaced."""
        first = replace(self.posts[post.replaces[0]], standing="counts")
        return self.store(
            "post-checked", [first, replace(post, edits=None, replaces=(), adds=False)]
        )

    def set_follow_up(self, post: StoredPost, *, adds: bool) -> Step:
        """Make the post add to its player's earlier posts, or replace them."""
        if adds:
            return self.store("post-checked", [replace(post, adds=True)])
        earlier = [
            replace(other, standing="replaced")
            for other in self.open_posts(post.player)
            if other.standing == "counts" and other.place < post.place
        ]
        replaced = (*post.replaces, *(other.number for other in earlier))
        return self.store("post-checked", [*earlier, replace(post, replaces=replaced)])


def _forms(text: str) -> list[str]:
    """Return what a post is recognised by: all its words and, failing that, its author's own.

    A signature may have changed since, and HTML shows a quotation otherwise than plain text does.
    """
    return list(dict.fromkeys(filter(None, [normalize_post(text), own_words(text)]))) or [""]
