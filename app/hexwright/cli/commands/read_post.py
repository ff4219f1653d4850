"""The `read` command, which finds the orders in a player's post or in a whole thread."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright import language
from hexwright.cli.commands.common import (
    CommandOutput,
    Subparsers,
    add_command,
    add_encoding_option,
    add_language_option,
    open_game,
    suggesting_encoding_option,
)
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import disk
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.ruleset.names import find_unit_argument, unit_name
from hexwright_engine.ruleset.notation import find_side
from hexwright_engine.ruleset.validation import unknown_name_error
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright_engine.posts.reader import Poster

_FILE_NAME = re.compile(r"\S+\.[A-Za-z]{2,6}")
_HTML_START = re.compile(
    r"\s*<(?:!doctype|!--|(?:html|meta|body|div|article|section|blockquote|h[1-6]|p|span|[dou]l|li)"
    r"[\s>])",
    re.IGNORECASE,
)


def add_commands(commands: Subparsers) -> None:
    parser = add_command(commands, "read", _("find the orders in a post or a thread"), read)
    parser.add_argument("post", metavar="POST", help=_("a file, - for standard input, or the text"))
    author = parser.add_mutually_exclusive_group()
    author.add_argument("--unit", help=_("the unit that the post gives orders to"))
    author.add_argument("--player", help=_("who wrote it: a player, an alias or a side"))
    add_encoding_option(parser)
    add_language_option(parser)


@suggesting_encoding_option()
def _post_text(word: str, encoding: str | None) -> str:
    """Return the post from standard input, from the file that `word` names, or `word` itself."""
    if word == "-":
        return disk.decode_text(sys.stdin.buffer.read(), Path(word), encoding)
    # A mistyped file name must not pass for a post with no orders.
    if os.path.lexists(word) or _FILE_NAME.fullmatch(word):
        return disk.decode_text(
            disk.read_bytes(Path(word), may_be_empty=True), Path(word), encoding
        )
    return word


def _find_poster(session: Session, view: State, arguments: Namespace) -> "Poster":
    """Return the post's author, from `--unit` or `--player`."""
    from hexwright_engine.posts.headers import find_poster
    from hexwright_engine.posts.reader import Poster, posters_of

    posters = posters_of(view)
    if arguments.unit is not None:
        unit = view.units[find_unit_argument(view, arguments.unit)]
        if not view.side(unit.side):
            raise HexwrightError(_("{unit} belongs to no side.").format(unit=unit_name(view, unit)))
        owner = next((each for each in posters if unit.id in each.units), None)
        return (owner or Poster(unit.side, unit.side, (), ()))._replace(units=(unit.id,))
    if poster := find_poster(arguments.player, posters):
        return poster
    sides = [side.title for side in view.sides]
    if side := find_side(view, arguments.player):
        return Poster(side, side, (), tuple(u.id for u in view.sorted_units() if u.side == side))
    names = [*(each.name for each in posters), *sides]
    raise unknown_name_error(_("There is no player “{word}”."), arguments.player, names)


def _read_thread(session: Session, viewer: str, word: str, encoding: str | None) -> CommandOutput:
    """List each post in a thread, with its orders and questions."""
    from hexwright.wordlists import load_word_lists
    from hexwright_engine.posts.thread_reading import read_thread

    content = _post_text(word, encoding)
    is_html = _HTML_START.match(content) or Path(word).suffix.lower() in (".html", ".htm")
    text, html = ("", content) if is_html else (content, "")
    with language.report_language():
        posts = read_thread(session, viewer, text, html, load_word_lists())
    lines = []
    for post in posts:
        stranger = _("{author} (no player)").format(author=post.author or "?")
        lines.append(f"# {post.player or stranger}")
        changed = "# " + _("Changed by a later post: {order}")
        lines += [
            changed.format(order=order) if order in post.superseded else order
            for order in post.orders
        ]
        lines += [f"# {question}" for question in post.questions]
    data = {"posts": [post._asdict() for post in posts]}
    return CommandOutput(data, lines or ["# " + _("There are no posts in this thread.")])


def read(arguments: Namespace) -> CommandOutput:
    """List the orders in a post, and the questions that it leaves open."""
    # Slow to import.
    from hexwright.wordlists import load_word_lists
    from hexwright_engine.posts import validation

    session, viewer = open_game(arguments)
    if arguments.unit is None and arguments.player is None:
        return _read_thread(session, viewer, arguments.post, arguments.encoding)
    poster = _find_poster(session, session.view(viewer), arguments)
    if viewer not in (GM, poster.side):
        raise HexwrightError(_("That is another side's order to give."))
    text = _post_text(arguments.post, arguments.encoding)
    lists, view = load_word_lists(), session.view(poster.side)
    with language.report_language():
        reading = validation.read_post(session.state, poster, text, lists)
        questions = [validation.describe_question(view, text, each) for each in reading.questions]
        reply = validation.write_reply(view, poster, ((text, each) for each in reading.questions))
    orders = [order_dispatch.format_order(each.order, view) for each in reading.orders]
    details = [
        {
            "text": question.text,
            "words": validation.excerpt(text, question.spans),
            "rule": question.rule or None,
            "answers": [order_dispatch.format_order(answer, view) for answer in question.answers],
            "blocks": question.blocks,
        }
        for question in reading.questions
    ]
    # As comments, so that what is printed is a file of orders.
    comments = questions if orders or questions else [_("There are no orders in this post.")]
    data = {"orders": orders, "questions": questions, "details": details, "reply": reply}
    return CommandOutput(data, [*orders, *(f"# {line}" for line in comments)])
