"""The `export` command, which chooses what to write by the file's extension."""

from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexwright import language, qt_offscreen
from hexwright.cli.commands.common import (
    CommandOutput,
    Subparsers,
    add_command,
    add_language_option,
    open_game,
    whole_number,
)
from hexwright.cli.commands.output_files import file_written, save_for_viewer
from hexwright.export import page_tiling, picture_settings, report_markup, size_limits
from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files import disk, formats, images
from hexwright_engine.files.csv.units.writer import write_csv
from hexwright_engine.model.state import DISCLOSURES, State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.views import find_viewer_and_player
from hexwright_engine.session import timeline
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_opening, build_report
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright.render.image_cache import ImageCache

_REPORT_OPTIONS = ("turn", "language", "markup", "opening", "reveal", "rule_numbers")
_PICTURE_OPTIONS = ("width", "region", "turn", "language")
_STILL_OPTIONS = ("max_size", "reveal", "phone", "plan")
_OPTIONS = {
    **dict.fromkeys(picture_settings.SUFFIXES, (*_PICTURE_OPTIONS, *_STILL_OPTIONS)),
    ".webp": (*_PICTURE_OPTIONS, *_STILL_OPTIONS, "animate"),
    ".gif": (*_PICTURE_OPTIONS, "animate"),
    ".svg": (*_PICTURE_OPTIONS, "reveal"),
    ".pdf": ("turn", "language", "paper", "cell", "reveal"),
    **dict.fromkeys(report_markup.DEFAULT_MARKUPS, _REPORT_OPTIONS),
    ".csv": ("turn", "sheet"),
    **dict.fromkeys(formats.SUFFIXES, ()),
}
"""The options that each kind of file takes."""


def add_commands(commands: Subparsers) -> None:
    parser = add_command(commands, "export", _("write a picture, or another kind of file"), export)
    parser.add_argument("out", metavar="OUT", type=Path, help=", ".join(_OPTIONS))
    parser.add_argument("--width", metavar="PX", type=whole_number(1, 10**9))
    parser.add_argument("--region", metavar="CELL:CELL", help=_("two opposite corners"))
    parser.add_argument(
        "--turn", metavar="N", type=whole_number(1, 10**9), help=_("as that turn ended")
    )
    parser.add_argument("--max-size", metavar="SIZE", help=_("of a picture, like 256KiB"))
    parser.add_argument(
        "--phone", action="store_true", default=None, help=_("draw the action to read on a phone")
    )
    parser.add_argument(
        "--plan", action="store_true", default=None, help=_("draw where a player's units can go")
    )
    parser.add_argument("--paper", choices=list(page_tiling.PAPER_SIZES), help=_("of a PDF"))
    parser.add_argument("--cell", metavar="MM", type=float, help=_("a cell's width in a PDF"))
    parser.add_argument(
        "--animate", action="store_true", default=None, help=_("make a WebP move, as a GIF does")
    )
    parser.add_argument("--sheet", metavar="NAME", help=_("of a CSV file: units, types, stores…"))
    _add_report_options(parser)
    add_language_option(parser)


def _add_report_options(parser: ArgumentParser) -> None:
    parser.add_argument("--markup", choices=list(report_markup.MARKUPS), help=_("of a report"))
    parser.add_argument(
        "--opening", action="store_true", default=None, help=_("write the opening post")
    )
    parser.add_argument(
        "--reveal", choices=list(DISCLOSURES), help=_("how much to tell of the enemy's values")
    )
    parser.add_argument(
        "--rule-numbers", action="store_true", default=None, help=_("cite the rules in a report")
    )


def _check_options(arguments: Namespace, suffix: str) -> None:
    """Raise an error if the suffix is unknown, or an option does not apply to it."""
    if suffix not in _OPTIONS:
        message = _("The name must end in one of: {suffixes}.")
        raise FileError(message.format(suffixes=", ".join(_OPTIONS))).at(arguments.out)
    for option in sorted({each for taken in _OPTIONS.values() for each in taken}):
        if getattr(arguments, option) is not None and option not in _OPTIONS[suffix]:
            message = _("--{option} does not apply to a {suffix} file.")
            raise InvalidValue(message.format(option=option.replace("_", "-"), suffix=suffix))
    if arguments.opening and arguments.turn:
        raise InvalidValue(_("--turn does not apply to the opening post."))
    for option in _STILL_OPTIONS if arguments.animate else ():
        if getattr(arguments, option):
            message = _("--{option} does not apply to an animation.")
            raise InvalidValue(message.format(option=option.replace("_", "-")))
    if arguments.plan and arguments.region:
        raise InvalidValue(_("--region does not apply to a planning picture."))


def export(arguments: Namespace) -> CommandOutput:
    """Write the game as a picture, a report, a CSV table or another game file."""
    out, turn, suffix = arguments.out, arguments.turn, arguments.out.suffix.lower()
    _check_options(arguments, suffix)
    session, viewer = open_game(arguments)
    if suffix in formats.SUFFIXES:
        return file_written(out, save_for_viewer(session, viewer, arguments))
    if suffix == ".csv":
        view = _view_of(session, viewer, turn)
        return file_written(out, rows=write_csv(view, arguments.sheet or "units", out))
    if suffix in report_markup.DEFAULT_MARKUPS:
        _export_report(session, viewer, arguments, suffix)
        return file_written(out)
    return file_written(out, (), **_export_drawing(session, viewer, arguments, suffix))


def _view_of(session: Session, viewer: str, turn: int | None) -> State:
    """Return the viewer's view as a turn ended, or with no turn as the game stands."""
    return timeline.view_at_turn_end(session, viewer, turn) if turn else session.view(viewer)


def _export_report(session: Session, viewer: str, arguments: Namespace, suffix: str) -> None:
    """Write the report on a turn, or the opening post."""
    if arguments.turn:
        session.go_to(timeline.steps_to_end(session, arguments.turn))
    build = build_opening if arguments.opening else partial(build_report, since=arguments.turn)
    with language.report_language():
        report = build(
            session,
            viewer,
            player=find_viewer_and_player(session.state, arguments.viewer)[1],
            disclosure=arguments.reveal or "exact",
            rule_numbers=bool(arguments.rule_numbers),
        )
    markup = arguments.markup or report_markup.DEFAULT_MARKUPS[suffix]
    messages = report_markup.format_messages(report, markup)
    disk.write_bytes(arguments.out, report_markup.join_messages(messages))


def _export_drawing(
    session: Session, viewer: str, arguments: Namespace, suffix: str
) -> dict[str, int]:
    """Write any of the formats that need Qt, and return its size in pixels or pages."""
    out, turn = arguments.out, arguments.turn
    view = replace(_view_of(session, viewer, turn), disclosure=arguments.reveal or "exact")
    region = (
        picture_settings.parse_region(view.board.grid, arguments.region)
        if arguments.region
        else None
    )

    with ThreadPoolExecutor(1) as executor:
        if image := view.board.image:  # Decoded into the cache while Qt starts.
            executor.submit(images.thumbnail, session.assets[image.asset].data)
        qt_offscreen.start_offscreen()
        from hexwright.export import animation, fit_to_size, pdf, picture, svg
        from hexwright.render.image_cache import ImageCache

    image_cache = ImageCache(session.assets)
    if arguments.phone or arguments.plan:
        return _export_for_phone(view, image_cache, region, arguments)
    is_animated = arguments.animate or suffix == ".gif"
    default_width = animation.DEFAULT_WIDTH if is_animated else picture_settings.DEFAULT_WIDTH
    settings = picture_settings.PictureSettings(arguments.width or default_width, region)
    if suffix == ".svg":
        svg.save(view, image_cache, settings, out)
        return {}
    if suffix == ".pdf":
        cell = page_tiling.DEFAULT_CELL_MM if arguments.cell is None else arguments.cell
        print_settings = page_tiling.PrintSettings(arguments.paper or "a4", cell)
        return {"pages": pdf.save(view, image_cache, print_settings, out)}
    if is_animated:
        saved = animation.save(
            animation.timeline_stops(session, viewer, turn), image_cache, settings, out
        )
        return {"width": saved.width, "height": saved.height}
    if arguments.max_size:
        limit = size_limits.SizeLimit(size_limits.parse_size(arguments.max_size), (suffix,))
        encoded = fit_to_size.fit_picture(view, image_cache, settings, limit)
        disk.write_bytes(out, encoded.data)
        return {"width": encoded.width, "height": encoded.height}
    size = picture.render_to_file(view, image_cache, settings, out)
    return {"width": size.width(), "height": size.height()}


def _export_for_phone(
    view: State,
    image_cache: "ImageCache",
    region: picture_settings.Region | None,
    arguments: Namespace,
) -> dict[str, int]:
    """Write the phone picture or a planning picture, with all its parts in one file."""
    from hexwright.export import fit_to_size, phone_picture, picture

    player = find_viewer_and_player(view, arguments.viewer)[1]
    if not arguments.plan:
        shown = phone_picture.action_picture(view, image_cache, region=region)
    elif not view.side(view.viewer):
        raise InvalidValue(_("A planning picture is for one player or side: name it with --as."))
    elif registry.rules_of(view).result(view):
        raise InvalidValue(_("The game is over, so there is no turn to plan."))
    elif plan := phone_picture.planning_picture(view, image_cache, player):
        shown = plan
    else:
        message = _("{reader} has no move to plan just now.")
        raise InvalidValue(message.format(reader=player or view.side_title(view.viewer)))
    out, width = arguments.out, arguments.width or phone_picture.DEFAULT_WIDTH
    if arguments.max_size:
        max_bytes = size_limits.parse_size(arguments.max_size)
        limit = size_limits.SizeLimit(max_bytes, (out.suffix.lower(),))
        encoded = fit_to_size.fit_phone_picture(shown, limit, width)
        disk.write_bytes(out, encoded.data)
        return {"width": encoded.width, "height": encoded.height}
    image = phone_picture.render(shown, width)
    picture.save_image(image, out)
    return {"width": image.width(), "height": image.height()}
