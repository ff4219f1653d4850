"""Finds and quotes the words with which a player ordered a unit, for the GM to rule on."""

from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import CommonArguments
from hexwright_engine.posts.inbox import Inbox, StoredPost

_MAX_LENGTH = 240


def _is_for(order: Order, unit: str) -> bool:
    return unit in CommonArguments.of(order).ordered_units


def latest_post_about(inbox: Inbox, unit: str) -> StoredPost | None:
    """Return the latest post of this turn from which an order for the unit was accepted."""
    turn = inbox.session.state.turn
    posts = (post for post in inbox.posts.values() if post.turn <= turn <= post.turn + post.early)
    about = (post for post in posts if any(_is_for(order, unit) for order in post.given))
    return max(about, key=lambda post: post.number, default=None)


def quote(post: StoredPost, unit: str) -> str:
    """Return the post on one line. Of a long one, return the part around the unit's orders."""
    spans = [span for each in post.orders or () if _is_for(each.order, unit) for span in each.spans]
    first = min(spans, default=(0, 0))[0]
    start = max(0, min(first - _MAX_LENGTH // 4, len(post.text) - _MAX_LENGTH))
    words = post.text[start : start + _MAX_LENGTH].split()
    if start:
        words[:1] = ["…"]
    if start + _MAX_LENGTH < len(post.text):
        words[-1:] = ["…"]
    return " ".join(words)
