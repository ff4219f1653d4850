"""Stores the posts that are pasted into a game, as notes in its history for the GM alone."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.model.events import make_event
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import Edited, OrdersResolved
from hexwright_engine.model.state import State
from hexwright_engine.posts.markup import author_text
from hexwright_engine.posts.reader import ParsedOrder, Poster, posters_of
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session, Step

if TYPE_CHECKING:
    from hexwright_engine.posts.thread_splitter import Post

_MIN_EDIT_SIMILARITY = 0.6
"""The share of its words that a post must have in common with another to count as its edit."""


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
        """Return a player's open posts.

        Ignored and replaced ones are included, since their orders may have to be taken back.
        """
        return [
            post for post in self.posts.values() if post.player == player and self.is_open(post)
        ]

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

    def _posters(self) -> list[Poster]:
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

    def paste(self, text: str) -> PasteResult:
        """Split a pasted thread into posts, and store those that are new."""
        from hexwright_engine.posts import thread_splitter  # Its patterns are slow to compile.

        posters, earlier = self._posters(), list(self.posts.values())
        incoming = thread_splitter.split_thread(text, posters, (post.text for post in earlier))
        unmatched = [
            (thread_splitter.normalize_post(post.text), post) for post in reversed(earlier)
        ]
        duplicates = [self._pop_duplicate(copied, posters, unmatched) for copied in incoming]
        known = [duplicate for duplicate in duplicates if duplicate]
        past = [
            index
            for index, duplicate in enumerate(duplicates)
            if duplicate and not self.is_open(duplicate)
        ]
        present, changed, new = {post.number for post in known}, [], []
        for index, (copied, duplicate) in enumerate(zip(incoming, duplicates, strict=True)):
            if duplicate is None:
                post = self._new_stored_post(copied, posters, alone=len(incoming) == 1)
                present.add(post.number)
                changed += self.add(replace(post, stray=index < max(past, default=0)), present)
                new.append(self.posts[post.number])
        if changed:
            self.store("posts", changed)
        return PasteResult(new, known)

    def _pop_duplicate(
        self, copied: "Post", posters: list[Poster], unmatched: list[tuple[str, StoredPost]]
    ) -> StoredPost | None:
        """Remove from `unmatched` and return the stored post that this one repeats, if any.

        A stored post matches once in a paste, so a thread can say “straight on” in two turns.
        """
        from hexwright_engine.posts import thread_splitter

        poster, words = (
            thread_splitter.find_poster(copied.author, posters),
            thread_splitter.normalize_post(copied.text),
        )
        for index, (stored_words, post) in enumerate(unmatched):
            same_player = poster is not None and poster.name == post.player
            if stored_words == words and (same_player or copied.author in ("", post.author)):
                return unmatched.pop(index)[1]
        return None

    def _new_stored_post(self, copied: "Post", posters: list[Poster], *, alone: bool) -> StoredPost:
        from hexwright_engine.posts import thread_splitter

        state = self.session.state
        poster = thread_splitter.find_poster(copied.author, posters)
        if alone and not copied.author and len(posters) == 1:
            poster = posters[0]
        post = StoredPost(len(self.posts) + 1, state.turn, *copied, poster.name if poster else "")
        onlooker = not poster and any(
            earlier.remembered and not earlier.player and earlier.author == copied.author
            for earlier in self.posts.values()
        )
        return replace(post, standing="ignored") if onlooker else post

    def add(self, post: StoredPost, present: Iterable[int] = ()) -> list[StoredPost]:
        """Add a post, replacing one that it is an edit of. Return the changed posts, for `store`.

        The posts in `present` came in the same paste, so they are still on the forum unedited.
        """
        waiting = {poster.name for poster in awaited_posters(self.session.state)}
        post = replace(post, early=bool(post.player) and post.player not in waiting)
        candidates = [
            other
            for other in (self.open_posts(post.player) if post.player and not post.stray else ())
            if other.standing == "counts" and other.number not in (*present, post.number)
        ]
        original = max(
            candidates, key=lambda other: _similarity(other.text, post.text), default=None
        )
        changed = [post]
        if original and _similarity(original.text, post.text) >= _MIN_EDIT_SIMILARITY:
            edited = replace(
                post, edits=original.number, replaces=(original.number,), adds=original.adds
            )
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
        changed, present = [], [other.number for other in same]
        for other in same or [post]:
            assigned = replace(
                other, player=player, standing=standing, remembered=remember and not listed
            )
            changed += self.add(assigned, present)
        return self.store("post-checked", changed)

    def ignore(self, post: StoredPost) -> Step:
        return self.store("post-checked", [replace(post, standing="ignored")])

    def use_this_turn(self, post: StoredPost) -> Step:
        """Count a stray post, or a repeat of an earlier one, as orders for this turn."""
        number = post.number if post.stray and self.is_open(post) else len(self.posts) + 1
        fresh = StoredPost(number, self.session.state.turn, post.author, post.text, post.player)
        return self.store("post-checked", self.add(fresh))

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
            if other.standing == "counts" and other.number < post.number
        ]
        replaced = (*post.replaces, *(other.number for other in earlier))
        return self.store("post-checked", [*earlier, replace(post, replaces=replaced)])


def _similarity(one: str, other: str) -> float:
    """Return how alike two posts are, from 0 to 1. One that only grew or only shrank gives 1."""
    old, new = (re.findall(r"\w+", author_text(text).casefold()) for text in (one, other))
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
