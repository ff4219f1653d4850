"""What the commands share: their output, their common options, and opening the game."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hexwright import language
from hexwright_engine.errors import HexwrightError, WrongEncoding
from hexwright_engine.files import vassal
from hexwright_engine.files.saving import GameFiles
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.views import find_viewer
from hexwright_engine.session import battles
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, join_sentences, parse_digits, valid_unicode

if TYPE_CHECKING:
    Subparsers = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Subparsers = argparse._SubParsersAction

_Value = TypeVar("_Value")


class CommandOutput(NamedTuple):
    """A command's result, in the two forms in which it can be printed."""

    data: Any
    """What `--json` prints, for programs."""
    lines: list[str]
    """What is printed otherwise, for people."""


def print_warning(warning: object) -> None:
    """Print a warning on standard error, at once."""
    print(_("Warning: {warning}").format(warning=warning), file=sys.stderr, flush=True)


def add_command(
    commands: Subparsers,
    name: str,
    summary: str,
    run: Callable[[argparse.Namespace], CommandOutput],
    *,
    reads_game: bool = True,
) -> argparse.ArgumentParser:
    """Add a command with the common options, and return its parser.

    An error that the command raises is given the name of the file. The command opens and saves
    through `arguments.game_files`, and can write over no file that it has read.
    """

    def naming_the_file(arguments: argparse.Namespace) -> CommandOutput:
        arguments.game_files = GameFiles(_module_choice(arguments) if reads_game else None)
        _check_arguments_are_text(arguments)
        try:
            with arguments.game_files.inputs.guarding():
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
            metavar="WHO",
            default=GM,
            help=_(
                "only what this side or player knows; “public” is what all the players' sides know"
            ),
        )
        parser.add_argument(
            "--battle",
            metavar="HEX[:TURN]",
            help=_("one of a campaign's battles, in the place of the campaign"),
        )
        _add_module_options(parser)
    return parser


def _add_module_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(_("for VASSAL's files"))
    group.add_argument("--board", metavar="NAME", help=_("the board, if not the main one"))
    group.add_argument("--setup", metavar="NAME", help=_("one of the module's set-ups"))
    group.add_argument("--module", metavar="FILE", type=Path, help=_("a saved game's module"))


def _module_choice(arguments: argparse.Namespace) -> vassal.Choice:
    return vassal.Choice(arguments.board or "", arguments.setup or "", arguments.module)


def _check_arguments_are_text(arguments: argparse.Namespace) -> None:
    """Raise HexwrightError for bytes that the locale cannot decode, except in a file's name."""
    for name, value in vars(arguments).items():
        if isinstance(value, str) and value != valid_unicode(value):
            if name == "post" and os.path.lexists(value):
                continue
            message = _("“{word}” holds bytes that are not text in this system's encoding.")
            raise HexwrightError(message.format(word=valid_unicode(value)))


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    """Add `--encoding`, for a command that reads a file of plain text."""
    summary = _("of the orders or the post, like windows-1251; UTF-8 if not given")
    parser.add_argument("--encoding", metavar="NAME", type=_encoding_name, help=summary)


def _encoding_name(word: str) -> str:
    try:
        b"text".decode(word, "ignore")
    except (LookupError, ValueError):
        message = _("“{word}” is not a known encoding.").format(word=word)
        raise argparse.ArgumentTypeError(message) from None
    return word


@contextmanager
def suggesting_encoding_option() -> Iterator[None]:
    """Name `--encoding` in any WrongEncoding that is raised within the block."""
    try:
        yield
    except WrongEncoding as error:
        advice = _("You can name its encoding, like --encoding windows-1251.")
        error.message = join_sentences(error.message, advice)
        raise


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=sorted(language.NAMES), help=_("of reports and pictures")
    )


def open_game(arguments: argparse.Namespace) -> tuple[Session, str]:
    """Open the file, and return the session and the viewer that the arguments ask for."""
    return select_session(arguments.game_files.open(arguments.file)[0], arguments)


def select_session(root_session: Session, arguments: argparse.Namespace) -> tuple[Session, str]:
    """Return the game, or the battle that `--battle` names, and the viewer that `--as` names."""
    session = (
        battles.find_battle(root_session, arguments.battle) if arguments.battle else root_session
    )
    return session, find_viewer(session.state, arguments.viewer)


def argument_type(parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Return an argparse type that parses a word, and reports a HexwrightError as wrong usage."""

    def read(word: str) -> _Value:
        try:
            return parse(word)
        except HexwrightError as error:
            raise argparse.ArgumentTypeError(error.message) from None

    return read


def whole_number(minimum: int, maximum: int) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number within these limits."""

    def read(word: str) -> int:
        if (number := parse_digits(word)) is None or not minimum <= number <= maximum:
            message = _("“{word}” is not a whole number from {least} to {most}.")
            raise argparse.ArgumentTypeError(message.format(word=word, least=minimum, most=maximum))
        return number

    return read
