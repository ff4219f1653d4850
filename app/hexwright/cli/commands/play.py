"""The `play` command, which carries out a file of orders."""

from argparse import Namespace
from pathlib import Path

from hexwright import language
from hexwright.cli.commands.common import (
    CommandOutput,
    Subparsers,
    add_command,
    add_encoding_option,
    add_language_option,
    select_session,
    suggesting_encoding_option,
)
from hexwright.cli.commands.output_files import save_for_viewer
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import disk
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset import notation
from hexwright_engine.session.step_text import describe_steps
from hexwright_engine.text import _


def add_commands(commands: Subparsers) -> None:
    parser = add_command(commands, "play", _("carry out a file of orders"), play)
    parser.add_argument("orders", metavar="ORDERS", type=Path)
    parser.add_argument("-o", "--out", metavar="OUT", type=Path, help=_("where to save the game"))
    add_encoding_option(parser)
    add_language_option(parser)


def play(arguments: Namespace) -> CommandOutput:
    """Carry out a file of orders, report what happened, and save the game if asked to."""
    root_session = arguments.game_files.open(arguments.file)[0]
    session, viewer = select_session(root_session, arguments)
    first = session.head
    with suggesting_encoding_option():
        orders = disk.read_lines(arguments.orders, arguments.encoding)
    for number, line in enumerate(orders, 1):
        if notation.split(line):
            try:
                session.order(line, by=viewer)
            except HexwrightError as error:
                raise error.at(arguments.orders, number) from None
    saved = root_session if viewer == GM else session
    remarks = save_for_viewer(saved, viewer, arguments) if arguments.out else []
    view = session.view(viewer)
    with language.report_language():
        result = session.rules.result(view)
        lines = [
            *describe_steps(session.done_steps[first:], view),
            *(result.lines[1:] if result else ()),
        ]
    return CommandOutput({"turn": session.state.turn, "report": lines}, [*lines, *remarks])
