"""The GM's changes to a pasted post's text: cutting, joining, and marking whose words are whose.

Lines are counted from 0. A changed post is read afresh, without the GM's earlier corrections.
"""

from collections.abc import Collection

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.posts import headers
from hexwright_engine.posts.inbox import Inbox, StoredPost
from hexwright_engine.posts.post_text import SIGNATURE_LINE, quoted_line, with_signature_marked
from hexwright_engine.posts.text_questions import TextQuestion
from hexwright_engine.posts.thread_splitter import trim_post
from hexwright_engine.session.session import Step
from hexwright_engine.text import _


def _with_text(post: StoredPost, text: str) -> StoredPost:
    return replace(post, text=text, pasted=post.pasted or post.text, orders=None, settled=())


def cut_post(inbox: Inbox, post: StoredPost, line: int) -> Step:
    """Start a new post at this line. It is nobody's yet, unless the line names one player."""
    lines, posters = post.text.split("\n"), inbox.posters()
    is_header = headers.looks_like_header(lines[line], posters)
    named = headers.named_posters(lines[line], posters) if is_header else []
    # A chat's header may have the message on the same line.
    first_line = lines[line].partition(": ")[2] if is_header else lines[line]
    above, below = trim_post(lines[:line]), trim_post([first_line, *lines[line + 1 :]])
    if not above:
        raise IllegalOrder(_("A post cannot be cut at its first line."))
    changed = [_with_text(post, above)]
    if below:
        player = named[0].name if len(named) == 1 else ""
        number, place = len(inbox.posts) + 1, (post.place[0], post.place[1] + line)
        part = StoredPost(number, post.turn, player, below, player, stray=post.stray, cut_at=place)
        changed += inbox.add(replace(part, exact=post.exact), present=inbox.posts.keys())
    return inbox.store("post-checked", changed)


def post_above(inbox: Inbox, post: StoredPost) -> StoredPost | None:
    """Return the open post that this one could be joined to, if there is one."""
    earlier = (
        other
        for other in inbox.posts.values()
        if other.place < post.place and other.standing != "replaced"
    )
    above = max(earlier, key=lambda other: other.place, default=None)
    return above if above and inbox.is_open(above) else None


def join_to_post_above(inbox: Inbox, post: StoredPost) -> Step:
    """Make the post a part of the one above it, before any signature there."""
    if not (above := post_above(inbox, post)):
        raise IllegalOrder(_("There is no post of this turn above it."))
    body, line, signature = above.text.partition(f"\n{SIGNATURE_LINE}\n")
    joined = _with_text(above, f"{body}\n{post.text}{line}{signature}")
    return inbox.store("post-checked", [joined, replace(post, standing="replaced")])


def mark_signature(inbox: Inbox, post: StoredPost, line: int) -> Step:
    """Make the lines from this one on the player's signature, here and in their other posts."""
    lines = post.text.split("\n")
    above, below = (
        [each for each in part if each != SIGNATURE_LINE] for part in (lines[:line], lines[line:])
    )
    signature = "\n".join(below)
    text = "\n".join([*above, SIGNATURE_LINE, *below])
    changed = [replace(_with_text(post, text), signature=signature)]
    for other in inbox.open_posts(post.player) if post.player else ():
        marked = with_signature_marked(other.text, signature)
        if other.number != post.number and not other.given and marked != other.text:
            changed.append(_with_text(other, marked))
    return inbox.store("post-checked", changed)


def mark_quotation(inbox: Inbox, post: StoredPost, lines: Collection[int]) -> Step:
    """Make these lines a quotation, which is not read."""
    marked = (
        quoted_line(line) if at in lines and not line.startswith(">") else line
        for at, line in enumerate(post.text.split("\n"))
    )
    return inbox.store("post-checked", [_with_text(post, "\n".join(marked))])


def mark_own_words(inbox: Inbox, post: StoredPost, lines: Collection[int]) -> Step:
    """Have these lines read, although they were marked as a quotation or a signature."""
    unmarked = [
        line.lstrip("> ") if at in lines else line
        for at, line in enumerate(post.text.split("\n"))
        if line != SIGNATURE_LINE or at > max(lines)
    ]
    signature = post.signature if SIGNATURE_LINE in unmarked else ""
    changed = replace(_with_text(post, "\n".join(unmarked)), signature=signature)
    return inbox.store("post-checked", [changed])


def answer_text_question(inbox: Inbox, post: StoredPost, asked: TextQuestion, *, yes: bool) -> Step:
    """Cut or mark the post as the question suggests, or record that it is right as it stands."""
    if yes and asked.kind == "header":
        return cut_post(inbox, post, asked.lines.start)
    if yes and asked.kind == "own-words":
        return mark_own_words(inbox, post, asked.lines)
    if yes and asked.kind in ("signature", "new-signature"):
        return mark_signature(inbox, post, asked.lines.start)
    if yes and asked.kind == "quotation":
        return mark_quotation(inbox, post, asked.lines)
    return inbox.store("post-checked", [replace(post, confirmed=(*post.confirmed, asked.key))])
