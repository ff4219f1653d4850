"""The commands that make a game, or play it on."""

import os
from argparse import Namespace
from pathlib import Path

from hexwright import backups, language
from hexwright.commands import (
    Answer,
    Commands,
    add_command,
    add_language,
    part_asked_for,
    places,
    whole_number,
)
from hexwright_engine.board.grid import GRID_KINDS, MOST_CELLS_ACROSS, Grid
from hexwright_engine.errors import FileError, HexwrightError, InvalidValue
from hexwright_engine.files import disk, formats
from hexwright_engine.game import notation, registry
from hexwright_engine.game.assets import Asset
from hexwright_engine.game.edits import fitting, setup
from hexwright_engine.game.report import report
from hexwright_engine.game.session import Session
from hexwright_engine.game.state import GM
from hexwright_engine.text import _


def add_commands(commands: Commands) -> None:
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
        type=whole_number(1, MOST_CELLS_ACROSS),
        default=setup.DEFAULT_COLUMNS,
    )
    parser.add_argument("--title", default="")
    places.add_arguments(parser)

    parser = add_command(commands, "play", _("carry out a file of orders"), play)
    parser.add_argument("orders", metavar="ORDERS", type=Path)
    parser.add_argument("-o", "--out", metavar="OUT", type=Path, help=_("where to save the game"))
    add_language(parser)


def written(path: Path, **facts: object) -> Answer:
    return Answer({"file": str(path), **facts}, [_("Wrote {file}.").format(file=path)])


def save_as_known(session: Session, viewer: str, arguments: Namespace) -> list[str]:
    """Gives what the format has left out."""
    out = arguments.out
    is_over_file = os.path.realpath(out) == os.path.realpath(arguments.file)
    if viewer != GM and is_over_file:
        message = _("Saving one side's view over the game would lose the rest. Name another file.")
        raise FileError(message).at(out)
    if arguments.battle and is_over_file and not session.battles:  # So it is not the campaign.
        message = _("Saving one battle over the campaign would lose the rest. Name another file.")
        raise FileError(message).at(out)
    known = session.as_known_to(viewer)
    backups.save(known, out)
    return list(filter(None, [formats.left_out(known, out)]))


def _printed_grid(asset: Asset | None, path: Path) -> Grid:
    from hexwright.imagery.finder import find_grid  # Slow to import.

    if asset is None:
        raise InvalidValue(_("--grid auto needs an image to look at. Give one with --image."))
    found = find_grid(asset.data)
    if found is None or not found.sure:
        message = _("No grid was found on the image. Give --grid a kind, and --columns a number.")
        raise FileError(message).at(path)
    return found.grid


def new(arguments: Namespace) -> Answer:
    remarks: list[str] = []
    asset, image = places.read_image(arguments, remarks)
    printed = _printed_grid(asset, arguments.image) if arguments.grid == "auto" else None
    kind = printed.kind if printed else arguments.grid
    rules = arguments.rules or ("free" if kind == "square" else "air")
    state = setup.new_map(
        rules, title=arguments.title, image=image, kind=kind, columns=arguments.columns
    )
    if printed:
        state = fitting.fit_grid(state, printed).state
    state = places.furnished(state, arguments, remarks)
    backups.save(formats.new_game(state, asset), arguments.out)
    grid, said = state.board.grid, {"remarks": remarks} if remarks else {}
    answer = written(arguments.out, columns=grid.columns, rows=grid.rows, **said)
    return Answer(answer.data, [*remarks, *answer.lines])


def play(arguments: Namespace) -> Answer:
    whole = backups.open_or_name_one(arguments.file)[0]
    session, viewer = part_asked_for(whole, arguments)
    first = session.head
    for number, line in enumerate(disk.read_lines(arguments.orders), 1):
        if notation.split(line):
            try:
                session.order(line, by=viewer)
            except HexwrightError as error:
                raise error.at(arguments.orders, number) from None
    saved = whole if viewer == GM else session
    remarks = save_as_known(saved, viewer, arguments) if arguments.out else []
    view = session.view(viewer)
    with language.of_reports():
        result = session.rules.result(view)
        lines = [*report(session.done[first:], view), *(result.lines[1:] if result else ())]
    return Answer({"turn": session.state.turn, "report": lines}, [*lines, *remarks])
