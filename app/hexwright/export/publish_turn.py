"""A turn's picture and report for each of its readers, and the files that they go into."""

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
from hexwright_engine.files import disk
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_report, latest_turn
from hexwright_engine.text import _


class PictureOptions(NamedTuple):
    limit: SizeLimit
    width: int
    crop: bool = False
    """To the action, as each reader knows it."""


class ReportOptions(NamedTuple):
    markup: str
    story: str = ""
    since: int | None = None


class Publication(NamedTuple):
    picture: EncodedPicture
    messages: list[str]
    report_suffix: str
    """The report's."""


def allowed_readers(view: State) -> list[str]:
    """Those for whom this viewer may publish."""
    if view.viewer == GM:
        return [PUBLIC, *(side.id for side in view.sides), GM]
    # The public knows what the players' sides know, which any other side may not.
    return [PUBLIC, view.viewer] if view.viewer in view.player_sides() else [view.viewer]


def picture_for(
    session: Session,
    reader: str,
    gallery: ImageCache,
    framing: PictureOptions,
    progress: Callable[[float], None] | None = None,
) -> EncodedPicture:
    view = session.view(reader)
    ended = latest_turn(session, view)
    region = action_region(view) if framing.crop else None
    plan = PictureSettings(framing.width, region, after_turn=ended if ended < view.turn else 0)
    return fit_to_size.fit_picture(view, gallery, plan, framing.limit, progress)


@language.report_language()
def report_for(session: Session, reader: str, wording: ReportOptions) -> list[str]:
    return report_markup.format_messages(
        build_report(session, reader, wording.since), wording.markup, wording.story
    )


def publication_for(
    session: Session, reader: str, picture: EncodedPicture, wording: ReportOptions
) -> Publication:
    suffix = report_markup.MARKUPS[wording.markup].suffix
    return Publication(picture, report_for(session, reader, wording), suffix)


@language.report_language()
def file_stem(session: Session, reader: str, name: str) -> str:
    """After the turn that the report tells, so that the next one's news does not replace it."""
    told = latest_turn(session, session.view(reader))
    return _("{name} turn {turn}").format(name=name, turn=told)


def files_by_name(editions: Mapping[str, Publication], stem: str) -> dict[str, bytes]:
    """By name."""
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    for reader, each in editions.items():
        name = re.sub(r"[^\w-]", "_", reader)
        while name.casefold() in taken:  # Or one side would get another's file.
            name += "_"
        taken.add(name.casefold())
        files[f"{stem} {name}{each.picture.suffix}"] = each.picture.data
        files[f"{stem} {name}{each.report_suffix}"] = report_markup.join_messages(each.messages)
    return files


def conflicting_files(files: Mapping[str, bytes], folder: Path) -> list[str]:
    """The names of those that are there already, with something else in them."""

    def differs(name: str) -> bool:
        try:
            return (folder / name).read_bytes() != files[name]
        except (OSError, ValueError):  # If it is there, writing will say what is wrong.
            return False

    return list(filter(differs, files))


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError):
        raise FileError(_("The folder cannot be made.")).at(folder) from None
    for name, data in files.items():
        disk.write_bytes(folder / name, data)
