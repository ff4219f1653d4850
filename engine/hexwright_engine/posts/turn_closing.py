"""Closes a turn on the posts that have come, and reopens it for a late one."""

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
from hexwright_engine.posts.review import Review, build_reviews, has_pending_orders
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _


def posters_without_orders(session: Session, reviews: list[Review]) -> list[Poster]:
    """Return the awaited posters who have posted no orders and been given none on the map."""
    state = session.state
    posted = {review.poster.name for review in reviews if review.orders or review.blocked}
    cancelled = {review.poster.name for review in reviews if not review.accepted}
    return [
        poster
        for poster in awaited_posters(state)
        if poster.name not in posted
        if poster.name in cancelled or not has_pending_orders(state, poster)
    ]


def close_turn(session: Session, word_lists: WordLists, bots: Collection[str] = ()) -> Step:
    """Accept every post, let a bot order for the absent players in `bots`, and hand in for all."""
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
    """Return the last turn that was closed on posts, or 0, and who had no orders in it."""
    steps = (session.steps[index] for index in reversed(session.effective_steps()))
    step = next(filter(_is_closing, steps), None)
    return (step.turn, step.events[0]["absent"]) if step else (0, [])


def reopening_point(session: Session, player: str) -> int | None:
    """Return the number of steps done before this player's side last had its orders closed.

    Return None if they never were.
    """
    side = next(
        (poster.side for poster in posters_of(session.state) if poster.name == player), None
    )
    indices = session.effective_steps()
    steps = [session.steps[index] for index in indices]
    for position in reversed(range(len(steps))):
        if not is_resolving_step(steps[position]):
            continue
        if all(
            poster.side != side for poster in awaited_posters(session.state_at(indices[position]))
        ):
            continue
        # Also take back the bots' orders for the absent or, if closed by hand, the handing in.
        first = position
        while first and steps[first - 1].order and not is_resolving_step(steps[first - 1]):
            first -= 1
        if first and _is_closing(steps[first - 1]):
            return indices[first - 1]
        while position > first and (order := steps[position - 1].order) and order.verb == "done":
            position -= 1
        return indices[position]
    return None


def reopen_turn(session: Session, late: StoredPost) -> Step:
    """Take the game back to before the turn was closed, and add a late post.

    The posts that have come since are kept for when their turn comes again.
    """
    if (head := reopening_point(session, late.player)) is None:
        raise IllegalOrder(_("No turn has been closed that this post could be for."))
    later = Inbox(session).posts
    session.take_back(head)
    inbox = Inbox(session)
    carried = [
        replace(post, given=()) for number, post in later.items() if number not in inbox.posts
    ]
    inbox.posts |= {post.number: post for post in carried}
    fresh = late.renewed(late.number, session.state.turn)
    return inbox.store("posts", [*carried, *inbox.add(fresh)])
