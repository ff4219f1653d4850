"""Closing a turn on the posts that have come, and opening it again for one that is late."""

from collections.abc import Collection

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.events import make_event
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.shared_events import Edited
from hexwright_engine.model.state import GM
from hexwright_engine.posts import validation
from hexwright_engine.posts.inbox import Inbox, StoredPost, awaited_posters, is_resolving_step
from hexwright_engine.posts.parsing import WordLists, reader_of
from hexwright_engine.posts.reader import Poster, posters_of
from hexwright_engine.posts.review import Review, build_reviews
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _


def posters_without_orders(session: Session, read: list[Review]) -> list[Poster]:
    """Those awaited who have posted none, and been given none on the map."""
    state = session.state
    heard = {each.poster.name for each in read if each.orders or each.blocked}
    cancelled = {each.poster.name for each in read if not each.accepted}
    return [
        poster
        for poster in awaited_posters(state)
        if poster.name not in heard
        if poster.name in cancelled
        or not any(
            session.rules.unit_actions.pending_orders(state, state.units[name])
            for name in poster.units
        )
    ]


def close_turn(session: Session, word_lists: WordLists, bots: Collection[str] = ()) -> Step:
    """Accept every post, let a bot stand in for the players named, and hand in for everyone."""
    if not awaited_posters(session.state):
        raise IllegalOrder(_("The game is not waiting for any player's orders."))
    with session.all_or_nothing():
        for poster in awaited_posters(session.state):
            review = Review(Inbox(session), poster, word_lists)
            if review.blocked or not review.accepted:
                review.accept()
        absent = posters_without_orders(session, build_reviews(Inbox(session), word_lists))
        session.add_note(
            make_event(Edited.code, what="closing", absent=[each.name for each in absent])
        )
        for poster in (each for each in absent if each.name in bots):
            for order in reader_of(session.state).bot_orders(session.view(poster.side), poster):
                if validation.is_legal(session.state, poster.side, order):
                    session.order(order)
        return session.order(make_order("done", who=GM))


def _is_closing(step: Step) -> bool:
    return step.is_note and step.events[0]["what"] == "closing"


def last_closed_turn(session: Session) -> tuple[int, list[str]]:
    """The turn that was last closed on posts, or 0, and who had no orders in it."""
    steps = (session.steps[place] for place in reversed(session.effective_steps()))
    step = next(filter(_is_closing, steps), None)
    return (step.turn, step.events[0]["absent"]) if step else (0, [])


def reopening_point(session: Session, player: str) -> int | None:
    """The steps that were done just before this player's side last had its orders closed."""
    side = next((each.side for each in posters_of(session.state) if each.name == player), None)
    places = session.effective_steps()
    steps = [session.steps[place] for place in places]
    for at in reversed(range(len(steps))):
        if not is_resolving_step(steps[at]):
            continue
        if all(each.side != side for each in awaited_posters(session.state_at(places[at]))):
            continue
        # The bots' orders for the absent go too; after closing by hand, the handing in.
        first = at
        while first and steps[first - 1].order and not is_resolving_step(steps[first - 1]):
            first -= 1
        if first and _is_closing(steps[first - 1]):
            return places[first - 1]
        while at > first and (order := steps[at - 1].order) and order.verb == "done":
            at -= 1
        return places[at]
    return None


def reopen_turn(session: Session, late: StoredPost) -> Step:
    """The others' posts since then are kept for when their turn comes again."""
    if (head := reopening_point(session, late.player)) is None:
        raise IllegalOrder(_("No turn has been closed that this post could be for."))
    later = Inbox(session).posts
    session.take_back(head)
    inbox = Inbox(session)
    carried = [replace(post, given=()) for n, post in later.items() if n not in inbox.posts]
    inbox.posts |= {post.number: post for post in carried}
    fresh = StoredPost(late.number, session.state.turn, late.author, late.text, late.player)
    return inbox.store("posts", [*carried, *inbox.add(fresh)])
