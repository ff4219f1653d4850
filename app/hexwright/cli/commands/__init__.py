"""The commands that need no window, and what they share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwright import language
from hexwright.document import backups
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.views import find_viewer
from hexwright_engine.session import battles
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

if TYPE_CHECKING:
    Subparsers = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Subparsers = argparse._SubParsersAction


class CommandOutput(NamedTuple):
    data: Any
    """For programs: what `--json` prints."""
    lines: list[str]
    """For people."""


def add_command(
    commands: Subparsers,
    name: str,
    summary: str,
    run: Callable[[argparse.Namespace], CommandOutput],
    *,
    reads_game: bool = True,
) -> argparse.ArgumentParser:
    def naming_the_file(arguments: argparse.Namespace) -> CommandOutput:
        try:
            return run(arguments)
        except HexwrightError as error:
            raise error.at(arguments.file if reads_game else arguments.out) from None

    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=naming_the_file)
    parser.add_argument("--json", action="store_true", help=_("print only JSON"))
    if reads_game:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--as",
            dest="viewer",
            metavar="SIDE",
            default=GM,
            help=_("only what that side knows; “public” is what all the players' sides know"),
        )
        parser.add_argument(
            "--battle",
            metavar="HEX[:TURN]",
            help=_("one of a campaign's battles, in the place of the campaign"),
        )
    return parser


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=sorted(language.NAMES), help=_("of reports and pictures")
    )


def open_game(arguments: argparse.Namespace) -> tuple[Session, str]:
    return select_session(backups.open_or_suggest_backup(arguments.file)[0], arguments)


def select_session(root_session: Session, arguments: argparse.Namespace) -> tuple[Session, str]:
    """The game or one of its battles, and the viewer."""
    session = (
        battles.find_battle(root_session, arguments.battle) if arguments.battle else root_session
    )
    return session, find_viewer(session.state, arguments.viewer)


def whole_number(minimum: int, maximum: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        if not (word.isdecimal() and minimum <= int(word) <= maximum):
            message = _("“{word}” is not a whole number from {least} to {most}.")
            raise argparse.ArgumentTypeError(message.format(word=word, least=minimum, most=maximum))
        return int(word)

    return read
