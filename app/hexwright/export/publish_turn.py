"""Publishing a turn: a picture and a report for each reader, and the files that they go into."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright import language
from hexwright.export import fit_to_size, report_markup
from hexwright.export.fit_to_size import EncodedPicture
from hexwright.export.picture_settings import PictureSettings, action_region
from hexwright.export.size_limits import SizeLimit
from hexwright.render.image_cache import ImageCache
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, input_files
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_report, latest_turn
from hexwright_engine.text import _


class PictureOptions(NamedTuple):
    """The choices for a published picture."""

    limit: SizeLimit
    width: int
    crop: bool = False
    """Whether to crop to the action, as each reader knows it."""


class ReportOptions(NamedTuple):
    """The choices for a published report: its markup, the GM's story, and its first turn."""

    markup: str
    story: str = ""
    since: int | None = None


class Publication(NamedTuple):
    """The picture and the report that one reader gets."""

    picture: EncodedPicture
    messages: list[str]
    report_suffix: str


def allowed_readers(view: State) -> list[str]:
    """Return the readers for whom this view's viewer may publish."""
    if view.viewer == GM:
        return [PUBLIC, *(side.id for side in view.sides), GM]
    # The public knows what the players' sides know, which any other side may not.
    return [PUBLIC, view.viewer] if view.viewer in view.player_sides() else [view.viewer]


def picture_for(
    session: Session,
    reader: str,
    image_cache: ImageCache,
    options: PictureOptions,
    progress: Callable[[float], None] | None = None,
) -> EncodedPicture:
    """Return the picture of the game as the reader knows it, within the size limit."""
    view = session.view(reader)
    ended = latest_turn(session, view)
    region = action_region(view) if options.crop else None
    settings = PictureSettings(options.width, region, after_turn=ended if ended < view.turn else 0)
    return fit_to_size.fit_picture(view, image_cache, settings, options.limit, progress)


@language.report_language()
def report_for(session: Session, reader: str, options: ReportOptions) -> list[str]:
    """Return the reader's turn report, as one or more messages."""
    return report_markup.format_messages(
        build_report(session, reader, options.since), options.markup, options.story
    )


def publication_for(
    session: Session, reader: str, picture: EncodedPicture, options: ReportOptions
) -> Publication:
    """Return the reader's report together with their finished picture."""
    suffix = report_markup.MARKUPS[options.markup].suffix
    return Publication(picture, report_for(session, reader, options), suffix)


@language.report_language()
def file_stem(session: Session, reader: str, name: str) -> str:
    """Return the start of the files' names.

    It names the turn that is reported, so that the next turn's files do not replace these.
    """
    turn = latest_turn(session, session.view(reader))
    return _("{name} turn {turn}").format(name=name, turn=turn)


def files_by_name(publications: Mapping[str, Publication], stem: str) -> dict[str, bytes]:
    """Return the content of every reader's picture and report, by file name."""
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    for reader, publication in publications.items():
        name = re.sub(r"[^\w-]", "_", reader)
        while name.casefold() in taken:  # Or one side would get another's file.
            name += "_"
        taken.add(name.casefold())
        files[f"{stem} {name}{publication.picture.suffix}"] = publication.picture.data
        files[f"{stem} {name}{publication.report_suffix}"] = report_markup.join_messages(
            publication.messages
        )
    return files


def conflicting_files(files: Mapping[str, bytes], folder: Path) -> list[str]:
    """Return the names of the files that are in the folder already, with other content."""

    def differs(name: str) -> bool:
        try:
            return (folder / name).read_bytes() != files[name]
        except (OSError, ValueError):  # If it is there, writing will say what is wrong.
            return False

    return list(filter(differs, files))


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Write the files into the folder, which is made if need be."""
    for name in files:  # So that a refusal leaves no turn half published.
        input_files.check_output(folder / name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError):
        raise FileError(_("The folder cannot be made.")).at(folder) from None
    for name, data in files.items():
        disk.write_bytes(folder / name, data)
