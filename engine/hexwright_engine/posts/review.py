"""The GM's review of one player's posts: their orders, open questions and corrections."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts import typed_orders, validation
from hexwright_engine.posts.inbox import Inbox, StoredPost, awaited_posters
from hexwright_engine.posts.parsing import ParseCache, WordLists, reader_of
from hexwright_engine.posts.post_text import unquoted
from hexwright_engine.posts.reader import (
    ParsedOrder,
    ParsedPost,
    Poster,
    Question,
    Span,
    posters_of,
)
from hexwright_engine.posts.text_questions import TextChecker, TextQuestion, without_unread
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.session.session import Step
from hexwright_engine.text import _


class OpenQuestion(NamedTuple):
    """A question about a post that the GM has not yet answered."""

    question: Question
    key: str = ""
    """An identifier that is the same in every language."""
    refused: ParsedOrder | None = None
    """The illegal order that it is about, if any."""


class ReviewedPost(NamedTuple):
    """A post with its orders and open questions."""

    post: StoredPost
    orders: list[ParsedOrder]
    questions: list[OpenQuestion]
    undecided: bool
    """Whether the GM has yet to say if it adds to the earlier posts or replaces them."""
    text_questions: list[TextQuestion]
    """The doubts about which of its lines are the author's own."""


def follow_up_question() -> str:
    """Return what the GM is asked about an undecided post."""
    return _("Does this replace the earlier orders, or add to them?")


def has_pending_orders(state: State, poster: Poster) -> bool:
    """Return whether any of the poster's units has been given an order that is still to be run."""
    actions = registry.rules_of(state).unit_actions
    return any(actions.pending_orders(state, state.units[name]) for name in poster.units)


class Review:
    """One player's open posts, parsed and tried. Like the inbox, it is valid until the next step.

    The parsed posts of an `earlier` review in the same language are reused if still valid.
    """

    def __init__(
        self, inbox: Inbox, poster: Poster, word_lists: WordLists, earlier: "Review | None" = None
    ) -> None:
        self._inbox, self.poster = inbox, poster
        state = inbox.session.state
        self._reader = reader_of(state)
        self._posts = [post for post in inbox.open_posts(poster.name) if not post.stray]
        self._accepted_orders = [order for post in self._posts for order in post.given]
        self.awaited = poster in awaited_posters(state)
        self._cancels = self._reader.cancel_orders(
            view_of(state, poster.side), self._accepted_orders
        )
        # Posts are read and tried as though none of them had been accepted yet.
        for cancel in self._cancels:
            with suppress(HexwrightError):  # Cancelling is refused after handing in.
                state = validation.state_after(state, poster.side, cancel)
        self._start, self.view = state, view_of(state, poster.side)
        self._parse_cache: ParseCache = ParseCache(self.view, poster, word_lists)
        if earlier and earlier._parse_cache.inputs == self._parse_cache.inputs:
            self._parse_cache = earlier._parse_cache
        self._checker = TextChecker(inbox.posts, poster, inbox.posters())
        self._first_rolls: dict[tuple[object, ...], list[int]] = {}
        self.reviewed_posts: list[ReviewedPost] = []
        self.orders: list[ParsedOrder] = []
        counting = [post for post in self._posts if post.standing == "counts"]
        self.unread_posts = [post for post in counting if post.unread]
        for post in (post for post in counting if not post.unread):
            self._review_post(post)
        if self.awaited and not has_pending_orders(state, poster):
            self._ask_if_no_orders()
        self.accepted = len(self.orders) == len(self._accepted_orders) and all(
            each.order in self._accepted_orders for each in self.orders
        )
        self.trial_state = inbox.session.state
        """The game as it would be after the legal orders."""
        if self.awaited and not self.accepted:
            self._try_orders()

    # Parsing

    def _parse(self, post: StoredPost, earlier: Sequence[Order] = ()) -> ParsedPost:
        parsed = self._parse_cache.parse(post.number, post.text, earlier)
        return parsed if post.orders is None else replace(parsed, orders=list(post.orders))

    def _parse_certain_lines(
        self, post: StoredPost, earlier: Sequence[Order]
    ) -> tuple[ParsedPost, list[TextQuestion]]:
        """Parse a post without its doubtful lines. Return too the doubts that make a difference."""
        whole, doubts = self._parse(post, earlier), self._checker.questions(post)
        if not doubts and whole.possible_signature is not None:
            doubts = self._checker.new_signature(post, whole.possible_signature)
        if not doubts:
            return whole, self._quoted_orders(post, whole, earlier)
        certain = self._parse(replace(post, text=without_unread(post.text, doubts)), earlier)
        if (whole.orders, whole.questions) == (certain.orders, certain.questions):
            doubts = [each for each in doubts if each.kind in ("header", "quotation-end")]
        return certain, doubts

    def _quoted_orders(
        self, post: StoredPost, parsed: ParsedPost, earlier: Sequence[Order]
    ) -> list[TextQuestion]:
        """Return the doubts about quoted lines that would give orders if they were the author's."""
        return [
            doubt
            for doubt in self._checker.unsourced_quotations(post)
            if self._parse(replace(post, text=unquoted(post.text, doubt.lines)), earlier).orders
            != parsed.orders
        ]

    def _review_post(self, post: StoredPost) -> None:
        """Read the next post, and add its orders to those in force."""
        parsed, doubts = self._parse_certain_lines(post, [each.order for each in self.orders])
        questions = [*parsed.questions, *self._changed_dice(post, parsed.orders)]
        unanswered = [each for each in _with_keys(questions) if each.key not in post.settled]
        follows = any(each.orders or each.questions for each in reversed(self.reviewed_posts))
        amends = post.adds or parsed.corrects
        undecided = follows and bool(parsed.orders or unanswered) and not amends
        self.reviewed_posts.append(ReviewedPost(post, parsed.orders, unanswered, undecided, doubts))
        kept = [each for each in self.orders if each.order not in parsed.cancels]
        self.orders = self._merge_orders([kept, parsed.orders])

    def _ask_if_no_orders(self) -> None:
        """Add a question to the latest post, if none of the player's has an order."""
        if not self.reviewed_posts or any(each.orders for each in self.reviewed_posts):
            return
        if not self.blocked:
            last = self.reviewed_posts[-1]
            parsed = self._parse_cache.parse(last.post.number, last.post.text, owes_orders=True)
            asked = _with_keys(parsed.questions)
            last.questions[:] = [each for each in asked if each.key not in last.post.settled]

    def _replaced_posts(self, post: StoredPost) -> Iterator[StoredPost]:
        for earlier in (self._inbox.posts[number] for number in post.replaces):
            yield from self._replaced_posts(earlier)
            yield earlier

    def _changed_dice(self, post: StoredPost, orders: list[ParsedOrder]) -> Iterator[Question]:
        """Yield a question for each roll that differs from the one first posted, in any edit."""
        first = self._first_rolls
        for old_post in self._replaced_posts(post):
            self._record_rolls(self._parse(old_post).orders)
        for parsed in orders:
            old, new = first.get(self._reader.order_key(parsed.order)), parsed.order.get("roll", [])
            if old and new[: len(old)] != old:
                text = _("The dice have changed: first {old}, now {new}.").format(
                    old=" ".join(map(str, old)), new=" ".join(map(str, new)) or _("none")
                )
                kept = parsed.order.with_args(roll=old[: len(new) or None])
                yield Question(text, parsed.spans, (kept,))
        self._record_rolls(orders)

    def _record_rolls(self, orders: list[ParsedOrder]) -> None:
        for order in (parsed.order for parsed in orders if parsed.order.get("roll")):
            self._first_rolls.setdefault(self._reader.order_key(order), order["roll"])

    def _merge_orders(self, lists: Iterable[list[ParsedOrder]]) -> list[ParsedOrder]:
        """Merge lists of orders. An order replaces one with the same key in an earlier list."""
        order_key, merged = self._reader.order_key, list[ParsedOrder]()
        for orders in lists:
            indices = {order_key(parsed.order): index for index, parsed in enumerate(merged)}
            for parsed in orders:
                index = indices.pop(order_key(parsed.order), len(merged))
                merged[index : index + 1] = [parsed]
        # Sort by the key's first item alone, so that a campaign's orders keep their sequence.
        return sorted(merged, key=lambda parsed: order_key(parsed.order)[:1])

    def _try_orders(self) -> None:
        self.trial_state, refused = validation.try_orders(
            self._start, self.poster.side, self.orders
        )
        for index, question in refused.items():
            parsed = self.orders[index]
            holder = next(
                reviewed
                for reviewed in self.reviewed_posts
                if any(each is parsed for each in reviewed.orders)
            )
            holder.questions.append(OpenQuestion(question, refused=parsed))

    def is_in_force(self, parsed: ParsedOrder) -> bool:
        """Return whether the order counts: False if a later post replaces or cancels it."""
        return any(each is parsed for each in self.orders)

    def risk(self, parsed: ParsedOrder) -> Message | None:
        """Return a risk that the order runs, if it counts and has yet to be carried out."""
        is_due = self.awaited and self.is_in_force(parsed)
        return self._reader.risk(self.view, parsed.order) if is_due else None

    @property
    def blocked(self) -> bool:
        """Whether an open question keeps the posts from being accepted."""
        return bool(self.unread_posts) or any(
            reviewed.undecided
            or reviewed.text_questions
            or any(open_question.question.blocks for open_question in reviewed.questions)
            for reviewed in self.reviewed_posts
        )

    def write_reply(self) -> str:
        """Return the questions as a reply to post, in the language that the review was made in."""
        questions = [
            (reviewed.post.text, each.question)
            for reviewed in self.reviewed_posts
            for each in reviewed.questions
        ]
        return validation.write_reply(self.view, self.poster, questions)

    # The GM's corrections

    def _store_orders(
        self, reviewed: ReviewedPost, orders: list[ParsedOrder], answered_key: str = ""
    ) -> Step:
        post = reviewed.post
        keys = (*post.settled, answered_key) if answered_key else post.settled
        return self._inbox.store(
            "post-checked", [replace(post, orders=tuple(orders), settled=keys)]
        )

    def _replace_order(
        self, orders: list[ParsedOrder], old: ParsedOrder | None, new: ParsedOrder | None
    ) -> list[ParsedOrder]:
        if old is not None:
            return [kept for each in orders if (kept := new if each is old else each)]
        if new is None:
            return orders
        key = self._reader.order_key(new.order)
        if same_key := [each for each in orders if self._reader.order_key(each.order) == key]:
            return self._replace_order(
                orders, same_key[-1], replace(new, spans=new.spans or same_key[-1].spans)
            )
        return self._merge_orders([orders, [new]])

    def _with_orders(
        self,
        orders: list[ParsedOrder],
        old: ParsedOrder | None,
        new: Sequence[Order | None],
        spans: tuple[Span, ...],
    ) -> list[ParsedOrder]:
        """Return the orders with the first of `new` in the place of `old`, and the rest added."""
        for order in new:
            parsed = ParsedOrder(order, spans) if order else None
            orders, old = self._replace_order(orders, old, parsed), None
        return orders

    def answer(
        self, reviewed: ReviewedPost, open_question: OpenQuestion, *new: Order | None
    ) -> Step:
        """Answer a question with orders. With None, drop the question and its illegal order."""
        spans = open_question.question.spans
        orders = self._with_orders(reviewed.orders, open_question.refused, new, spans)
        return self._store_orders(reviewed, orders, open_question.key)

    def correct(self, reviewed: ReviewedPost, old: ParsedOrder | None, *new: Order | None) -> Step:
        """Change an order, add some or remove one."""
        spans = old.spans if old else ()
        return self._store_orders(reviewed, self._with_orders(reviewed.orders, old, new, spans))

    def typed_orders(self, line: str) -> list[Order]:
        """Return the orders that the GM has typed for this post, or raise why they are unclear."""
        return typed_orders.read(line, *self._parse_cache.inputs)

    def line_to_edit(self, order: Order) -> str:
        """Return the line from which the GM starts to correct an order."""
        return typed_orders.line_for(order, *self._parse_cache.inputs)

    def accept(self) -> Step:
        """Give the orders, replacing any that this player's posts gave before."""
        session, name = self._inbox.session, self.view.side_title(self.poster.name)
        if self.blocked:
            raise IllegalOrder(_("{player}'s post has a question open.").format(player=name))
        orders_by_post = {parsed.post.number: parsed.orders for parsed in self.reviewed_posts}
        posts = []
        for post in self._posts:
            own = orders_by_post.get(post.number)
            in_force = tuple(parsed.order for parsed in own or () if self.is_in_force(parsed))
            posts.append(replace(post, given=in_force, orders=tuple(own) if own else post.orders))
        with session.all_or_nothing():
            for order in (*self._cancels, *(parsed.order for parsed in self.orders)):
                session.order(order)
            return self._inbox.store("post-accepted", posts)


def _with_keys(questions: list[Question]) -> Iterator[OpenQuestion]:
    seen: Counter[object] = Counter()
    for question in questions:
        seen[about := (question.spans, question.blocks)] += 1
        yield OpenQuestion(question, f"{about} {seen[about]}")


def build_reviews(
    inbox: Inbox, word_lists: WordLists, earlier: Iterable[Review] = ()
) -> list[Review]:
    """Return a review for each player who has a post that counts, or orders to take back."""
    posters = [each for each in posters_of(inbox.session.state) if inbox.open_posts(each.name)]
    last = {each.poster.name: each for each in earlier}
    made = (Review(inbox, poster, word_lists, last.get(poster.name)) for poster in posters)
    return [
        review for review in made if review.reviewed_posts or review.blocked or not review.accepted
    ]
