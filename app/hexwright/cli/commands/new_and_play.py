"""The `new` command, which makes a map, and `play`, which carries out a file of orders."""

import math
import sys
from argparse import Namespace
from pathlib import Path

from hexwright import language
from hexwright.cli.commands import geo_options, page_options
from hexwright.cli.commands.common import (
    CommandOutput,
    Subparsers,
    add_command,
    add_encoding_option,
    add_language_option,
    select_session,
    suggesting_encoding_option,
    whole_number,
)
from hexwright_engine.board.grid import GRID_KINDS, MAX_CELLS_ACROSS, Grid
from hexwright_engine.errors import FileError, HexwrightError, InvalidValue
from hexwright_engine.files import disk, formats, input_files
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset import notation, registry
from hexwright_engine.ruleset.edits import board_edits, grid_fit, setup_edits
from hexwright_engine.session.session import Session
from hexwright_engine.session.step_text import describe_steps
from hexwright_engine.text import _


def add_commands(commands: Subparsers) -> None:
    parser = add_command(commands, "new", _("make a map from an image"), new, reads_game=False)
    parser.add_argument("out", metavar="OUT", type=Path, help=_("a .hexw or .toml file"))
    parser.add_argument("--image", metavar="IMG", type=Path, help=_("plain white if not given"))
    parser.add_argument(
        "--rules", choices=list(registry.rule_sets()), help=_("air on hexes, free on squares")
    )
    parser.add_argument(
        "--grid", choices=[*GRID_KINDS, "auto"], help=_("auto finds the one printed on the image")
    )
    parser.add_argument(
        "--columns",
        metavar="N",
        type=whole_number(1, MAX_CELLS_ACROSS),
        default=setup_edits.DEFAULT_COLUMNS,
    )
    parser.add_argument("--title", default="")
    parser.add_argument("--credit", metavar="TEXT", help=_("who made the image"))
    page_options.add_arguments(parser)
    geo_options.add_arguments(parser)

    parser = add_command(commands, "play", _("carry out a file of orders"), play)
    parser.add_argument("orders", metavar="ORDERS", type=Path)
    parser.add_argument("-o", "--out", metavar="OUT", type=Path, help=_("where to save the game"))
    add_encoding_option(parser)
    add_language_option(parser)


def file_written(path: Path, **facts: object) -> CommandOutput:
    """Return the output of a command that has written a file."""
    return CommandOutput({"file": str(path), **facts}, [_("Wrote {file}.").format(file=path)])


def _save(session: Session, arguments: Namespace) -> None:
    """Save the game to the command's output, with any warning on standard error."""
    if warning := arguments.game_files.save(session, arguments.out).warning(arguments.out):
        print(_("Warning: {warning}").format(warning=warning), file=sys.stderr)


def save_for_viewer(session: Session, viewer: str, arguments: Namespace) -> list[str]:
    """Save the game as the viewer knows it, and return remarks on what the format left out.

    Raise FileError rather than overwrite a whole game with a part of it.
    """
    out = arguments.out
    is_over_file = input_files.is_same_file(out, arguments.file)
    if viewer != GM and is_over_file:
        message = _("Saving one side's view over the game would lose the rest. Name another file.")
        raise FileError(message).at(out)
    if arguments.battle and is_over_file and not session.battles:  # So it is not the campaign.
        message = _("Saving one battle over the campaign would lose the rest. Name another file.")
        raise FileError(message).at(out)
    known = session.as_known_to(viewer)
    _save(known, arguments)
    return list(filter(None, [formats.describe_save_losses(known, out)]))


def _printed_grid(asset: Asset | None, path: Path, remarks: list[str]) -> Grid:
    """Return the grid that is printed on the image. Raise an error unless its lines are sure."""
    from hexwright.imagery.grid_finder import find_grid  # Slow to import.

    if asset is None:
        raise InvalidValue(_("--grid auto needs an image to look at. Give one with --image."))
    match = find_grid(asset.data)
    if match is None or not match.is_on_lines:
        message = _("No grid was found on the image. Give --grid a kind, and --columns a number.")
        raise FileError(message).at(path)
    if match.doubtful_ends:
        remarks += match.describe_doubts()
        remarks.append(_("In the window, Find grid shows the cells that are in doubt."))
    if match.misfit:
        message = _("Folds or joins have shifted the printed lines up to {pixels} px off the grid.")
        remarks.append(message.format(pixels=math.ceil(match.misfit.worst)))
        remarks.append(_("In the window, Find grid can straighten the image."))
    return match.grid


def new(arguments: Namespace) -> CommandOutput:
    """Make a map from an image or on plain white, and save it."""
    remarks: list[str] = []
    asset, image = geo_options.read_image(arguments, remarks)
    printed = _printed_grid(asset, arguments.image, remarks) if arguments.grid == "auto" else None
    kind = printed.kind if printed else arguments.grid
    rules = arguments.rules or ("free" if kind == "square" else "air")
    state = setup_edits.new_map(
        rules, title=arguments.title, image=image, kind=kind, columns=arguments.columns
    )
    if printed:
        state = grid_fit.fit_grid(state, printed).state
    if arguments.credit is not None:
        state = board_edits.set_image_credit(state, arguments.credit).state
    state = geo_options.apply_options(state, arguments, remarks)
    _save(formats.new_game(state, asset), arguments)
    grid, extra = state.board.grid, {"remarks": remarks} if remarks else {}
    output = file_written(arguments.out, columns=grid.columns, rows=grid.rows, **extra)
    return CommandOutput(output.data, [*remarks, *output.lines])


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
