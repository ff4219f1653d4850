"""One player's posts as the GM checks them: their orders, what is open, and the corrections."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.posts import validation
from hexwright_engine.posts.inbox import Inbox, StoredPost, awaited_posters
from hexwright_engine.posts.parsing import ParseCache, WordLists, reader_of
from hexwright_engine.posts.reader import ParsedOrder, ParsedPost, Poster, Question, posters_of
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.session.session import Step
from hexwright_engine.text import _


class OpenQuestion(NamedTuple):
    question: Question
    key: str = ""
    """The same in any language."""
    refused: ParsedOrder | None = None
    """The illegal order that it is about, if so."""


class ReviewedPost(NamedTuple):
    post: StoredPost
    orders: list[ParsedOrder]
    questions: list[OpenQuestion]
    undecided: bool
    """Whether it adds to the earlier posts or replaces them."""


class Review:
    """Like the inbox, it holds until the next step.

    The readings of an `earlier` one, made in the same language, are used if they still hold.
    """

    def __init__(
        self, inbox: Inbox, poster: Poster, word_lists: WordLists, earlier: "Review | None" = None
    ) -> None:
        self._inbox, self.poster = inbox, poster
        state = inbox.session.state
        self._reader = reader_of(state)
        self._posts = [post for post in inbox.open_posts(poster.name) if not post.stray]
        self._given = [order for post in self._posts for order in post.given]
        self.awaited = poster in awaited_posters(state)
        self._cancels = self._reader.cancel_orders(view_of(state, poster.side), self._given)
        # Posts are read and tried as though none of them had been accepted yet.
        for cancel in self._cancels:
            with suppress(HexwrightError):  # After handing in.
                state = validation.state_after(state, poster.side, cancel)
        self._start, self.view = state, view_of(state, poster.side)
        self._readings: ParseCache = ParseCache(self.view, poster, word_lists)
        if earlier and earlier._readings.inputs == self._readings.inputs:
            self._readings = earlier._readings
        self.reviewed_posts: list[ReviewedPost] = []
        for post in (post for post in self._posts if post.standing == "counts"):
            self.reviewed_posts.append(self._check(post))
        self.orders = self._together(each.orders for each in self.reviewed_posts)
        self.accepted = len(self.orders) == len(self._given) and all(
            each.order in self._given for each in self.orders
        )
        self.trial_state = inbox.session.state
        """The game as it would be with its legal orders given."""
        if self.awaited and not self.accepted:
            self._try()

    # Reading

    def _read(self, post: StoredPost) -> ParsedPost:
        reading = self._readings.parse(post.number, post.text)
        return reading if post.orders is None else replace(reading, orders=list(post.orders))

    def _check(self, post: StoredPost) -> ReviewedPost:
        reading = self._read(post)
        questions = [*reading.questions, *self._changed_dice(post, reading.orders)]
        asked = [each for each in _keyed(questions) if each.key not in post.settled]
        follows = any(each.orders or each.questions for each in self.reviewed_posts)
        undecided = follows and bool(reading.orders or asked) and not post.adds
        return ReviewedPost(post, reading.orders, asked, undecided)

    def _forerunners(self, post: StoredPost) -> Iterator[StoredPost]:
        for earlier in (self._inbox.posts[number] for number in post.replaces):
            yield from self._forerunners(earlier)
            yield earlier

    def _changed_dice(self, post: StoredPost, found: list[ParsedOrder]) -> Iterator[Question]:
        """Against the first that were posted, however many edits ago."""
        earlier = [*self._forerunners(post), *(each.post for each in self.reviewed_posts)]
        first: dict[tuple[object, ...], list[int]] = {}
        for each in (each for old in earlier for each in self._read(old).orders):
            if each.order.get("roll"):
                first.setdefault(self._reader.order_key(each.order), each.order["roll"])
        for each in found:
            old, new = first.get(self._reader.order_key(each.order)), each.order.get("roll", [])
            if old and new[: len(old)] != old:
                text = _("The dice have changed: first {old}, now {new}.").format(
                    old=" ".join(map(str, old)), new=" ".join(map(str, new)) or _("none")
                )
                kept = each.order.with_args(roll=old[: len(new) or None])
                yield Question(text, each.spans, (kept,))

    def _together(self, lists: Iterable[list[ParsedOrder]]) -> list[ParsedOrder]:
        """An order takes the place of one of its kind in an earlier list."""
        slot, whole = self._reader.order_key, list[ParsedOrder]()
        for found in lists:
            places = {slot(each.order): at for at, each in enumerate(whole)}
            for each in found:
                at = places.pop(slot(each.order), len(whole))
                whole[at : at + 1] = [each]
        # By the slot's first part alone: a campaign's orders keep their sequence.
        return sorted(whole, key=lambda each: slot(each.order)[:1])

    def _try(self) -> None:
        self.trial_state, refused = validation.try_orders(
            self._start, self.poster.side, self.orders
        )
        for place, question in refused.items():
            found = self.orders[place]
            holder = next(c for c in self.reviewed_posts if any(each is found for each in c.orders))
            holder.questions.append(OpenQuestion(question, refused=found))

    def is_in_force(self, found: ParsedOrder) -> bool:
        """False if a later post has an order of its kind."""
        return any(each is found for each in self.orders)

    @property
    def blocked(self) -> bool:
        return any(
            each.undecided or any(asked.question.blocks for asked in each.questions)
            for each in self.reviewed_posts
        )

    def write_reply(self) -> str:
        """In the language that the review was made in."""
        asked = [(c.post.text, each.question) for c in self.reviewed_posts for each in c.questions]
        return validation.write_reply(self.view, self.poster, asked)

    # The GM's corrections

    def _keep(self, checked: ReviewedPost, found: list[ParsedOrder], settled: str = "") -> Step:
        post = checked.post
        keys = (*post.settled, settled) if settled else post.settled
        return self._inbox.store("post-checked", [replace(post, orders=tuple(found), settled=keys)])

    def _with(
        self, found: list[ParsedOrder], old: ParsedOrder | None, new: ParsedOrder | None
    ) -> list[ParsedOrder]:
        if old is not None:
            return [kept for each in found if (kept := new if each is old else each)]
        if new is None:
            return found
        slot = self._reader.order_key(new.order)
        if alike := [each for each in found if self._reader.order_key(each.order) == slot]:
            return self._with(found, alike[-1], replace(new, spans=new.spans or alike[-1].spans))
        return self._together([found, [new]])

    def answer(self, checked: ReviewedPost, asked: OpenQuestion, order: Order | None) -> Step:
        """With no order, the question is dropped, and so is an illegal order."""
        new = ParsedOrder(order, asked.question.spans) if order else None
        return self._keep(checked, self._with(checked.orders, asked.refused, new), asked.key)

    def parse_order(self, line: str) -> Order:
        """As the GM has typed it."""
        order = order_dispatch.parse_order(line, self.view)
        if order.verb == "done" or order_dispatch.side_of(order, self.view) != self.poster.side:
            message = _("That is no order for {player}'s post.")
            raise IllegalOrder(message.format(player=self.view.side_title(self.poster.name)))
        return order

    def correct(self, checked: ReviewedPost, old: ParsedOrder | None, order: Order | None) -> Step:
        """Change an order, add one or remove one."""
        new = ParsedOrder(order, old.spans if old else ()) if order else None
        return self._keep(checked, self._with(checked.orders, old, new))

    def accept(self) -> Step:
        """Give the orders, in the place of any that this player's posts gave before."""
        session, name = self._inbox.session, self.view.side_title(self.poster.name)
        if self.blocked:
            raise IllegalOrder(_("{player}'s post has a question open.").format(player=name))
        found = {each.post.number: each.orders for each in self.reviewed_posts}
        posts = []
        for post in self._posts:
            own = found.get(post.number)
            given = tuple(each.order for each in own or () if self.is_in_force(each))
            posts.append(replace(post, given=given, orders=tuple(own) if own else post.orders))
        with session.all_or_nothing():
            for each in (*self._cancels, *(each.order for each in self.orders)):
                session.order(each)
            return self._inbox.store("post-accepted", posts)


def _keyed(questions: list[Question]) -> Iterator[OpenQuestion]:
    seen: Counter[object] = Counter()
    for question in questions:
        seen[about := (question.spans, question.blocks)] += 1
        yield OpenQuestion(question, f"{about} {seen[about]}")


def build_reviews(
    inbox: Inbox, word_lists: WordLists, earlier: Iterable[Review] = ()
) -> list[Review]:
    """For each player who has a post that counts, or orders to be taken back."""
    posters = [each for each in posters_of(inbox.session.state) if inbox.open_posts(each.name)]
    last = {each.poster.name: each for each in earlier}
    made = (Review(inbox, poster, word_lists, last.get(poster.name)) for poster in posters)
    return [review for review in made if review.reviewed_posts or not review.accepted]
