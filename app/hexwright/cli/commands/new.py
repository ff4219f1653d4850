"""The `new` command, which makes a map."""

import math
from argparse import Namespace
from pathlib import Path

from hexwright.cli.commands import geo_options, page_options
from hexwright.cli.commands.common import (
    CommandOutput,
    Subparsers,
    add_command,
    whole_number,
)
from hexwright.cli.commands.output_files import file_written, save_game
from hexwright_engine.board.grid import GRID_KINDS, MAX_CELLS_ACROSS, Grid
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import formats
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import board_edits, grid_fit, setup_edits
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
    save_game(formats.new_game(state, asset), arguments)
    grid = state.board.grid
    return file_written(arguments.out, remarks, columns=grid.columns, rows=grid.rows)
