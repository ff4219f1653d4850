"""The options of the `new` command for maps of real places."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from hexwright.cli.commands import page_options
from hexwright.cli.commands.common import argument_type
from hexwright_engine.board.board import Image
from hexwright_engine.board.georeference import Length
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files.geo.band_selection import BandSelection
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits import geo_edits
from hexwright_engine.text import _, parse_digits


def _parse_bands(word: str) -> tuple[int, ...]:
    numbers = word.replace(",", " ").split()
    if len(numbers) not in (1, 3) or None in map(parse_digits, numbers):
        raise ArgumentTypeError(_("Name one band, or three, like 4,3,2."))
    return tuple(map(int, numbers))


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(_("real places"))
    group.add_argument(
        "--cell-size",
        metavar="LENGTH",
        type=argument_type(Length.parse),
        help=_("like 5km, in place of --columns"),
    )
    group.add_argument(
        "--bands", metavar="R,G,B", type=_parse_bands, help=_("or one band, for grey")
    )
    group.add_argument(
        "--stretch", choices=("yes", "no"), help=_("whether to stretch the contrast")
    )
    for name, summary in (
        ("--elevation", _("heights for the cells")),
        ("--features", "GeoJSON, KML, KMZ"),
    ):
        group.add_argument(name, metavar="FILE", type=Path, action="append", help=summary)
    group.add_argument(
        "--lines",
        choices=("road", "river", "stream", "none"),
        default="road",
        help=_("what the features' lines are, where they do not say"),
    )


def read_image(arguments: Namespace, remarks: list[str]) -> tuple[Asset | None, Image | None]:
    """Read `--image`, with its georeference if it has one, and append any remarks to `remarks`."""
    options = ("cell_size", "bands", "stretch", "elevation", "features")
    needed = any(getattr(arguments, option) for option in options)
    pages = page_options.layout_of(arguments)
    if arguments.image is None:
        if needed:
            raise HexwrightError(_("A real place needs --image."))
        if pages:
            raise HexwrightError(_("Only a PDF has pages to choose, crop and join."))
        return None, None
    from hexwright.imagery import map_files  # It loads Qt.

    def bands(default: BandSelection) -> BandSelection:
        stretched = arguments.stretch == "yes" if arguments.stretch else default.stretched
        return BandSelection(arguments.bands or default.bands, stretched)

    picture = map_files.read(arguments.image, pages, needs_place=needed, bands=bands)
    remarks += picture.remarks
    return picture.asset, picture.image


def apply_options(state: State, arguments: Namespace, remarks: list[str]) -> State:
    """Return the state with the cell size, elevation and features that the options ask for."""
    if arguments.cell_size:
        state = state.with_board(
            grid=geo_edits.grid_with_cell_size(state.board, arguments.cell_size)
        )
    for path in arguments.elevation or ():
        from hexwright_engine.files.geo import elevation  # Slow to import.

        heights, new_remarks = elevation.read(path, state.board)
        state = geo_edits.set_heights(state, heights).state
        remarks += new_remarks
    for path in arguments.features or ():
        from hexwright_engine.files.geo import feature_files, feature_import  # Slow to import.

        uses = {"road": feature_import.ROAD, "none": feature_import.LEAVE_OUT}
        lines = uses.get(arguments.lines, feature_import.HEXSIDE + arguments.lines)
        try:
            board, new_remarks = feature_import.FeatureImporter(
                feature_files.read(path), state.board, lines
            ).apply()
        except HexwrightError as error:
            raise error.at(path) from None
        state = geo_edits.add_features(state, board).state
        remarks += new_remarks
    return state
