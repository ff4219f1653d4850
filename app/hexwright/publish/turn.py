"""A turn's picture and report for each of its readers, and the files that they go into."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright import language
from hexwright.imagery.gallery import Gallery
from hexwright.publish import budget, markup
from hexwright.publish.budget import Fitted
from hexwright.publish.limits import Budget
from hexwright.publish.plan import Plan, action_region
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk
from hexwright_engine.game.post import latest_turn, post_of
from hexwright_engine.game.session import Session
from hexwright_engine.game.state import GM, PUBLIC, State
from hexwright_engine.text import _


class Framing(NamedTuple):
    budget: Budget
    width: int
    crop: bool = False
    """To the action, as each reader knows it."""


class Wording(NamedTuple):
    markup: str
    story: str = ""
    since: int | None = None


class Edition(NamedTuple):
    picture: Fitted
    messages: list[str]
    suffix: str
    """The report's."""


def readers(view: State) -> list[str]:
    """Those for whom this viewer may publish."""
    if view.viewer == GM:
        return [PUBLIC, *(side.id for side in view.sides), GM]
    # The public knows what the players' sides know, which any other side may not.
    return [PUBLIC, view.viewer] if view.viewer in view.player_sides() else [view.viewer]


def picture_for(
    session: Session,
    reader: str,
    gallery: Gallery,
    framing: Framing,
    progress: Callable[[float], None] | None = None,
) -> Fitted:
    view = session.view(reader)
    ended = latest_turn(session, view)
    region = action_region(view) if framing.crop else None
    plan = Plan(framing.width, region, after=ended if ended < view.turn else 0)
    return budget.fit(view, gallery, plan, framing.budget, progress)


@language.of_reports()
def report_for(session: Session, reader: str, wording: Wording) -> list[str]:
    return markup.messages(post_of(session, reader, wording.since), wording.markup, wording.story)


def edition(session: Session, reader: str, picture: Fitted, wording: Wording) -> Edition:
    suffix = markup.MARKUPS[wording.markup].suffix
    return Edition(picture, report_for(session, reader, wording), suffix)


@language.of_reports()
def file_stem(session: Session, reader: str, name: str) -> str:
    """After the turn that the report tells, so that the next one's news does not replace it."""
    told = latest_turn(session, session.view(reader))
    return _("{name} turn {turn}").format(name=name, turn=told)


def files_of(editions: Mapping[str, Edition], stem: str) -> dict[str, bytes]:
    """By name."""
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    for reader, each in editions.items():
        name = re.sub(r"[^\w-]", "_", reader)
        while name.casefold() in taken:  # Or one side would get another's file.
            name += "_"
        taken.add(name.casefold())
        files[f"{stem} {name}{each.picture.suffix}"] = each.picture.data
        files[f"{stem} {name}{each.suffix}"] = markup.as_file(each.messages)
    return files


def would_change(files: Mapping[str, bytes], folder: Path) -> list[str]:
    """The names of those that are there already, with something else in them."""

    def differs(name: str) -> bool:
        try:
            return (folder / name).read_bytes() != files[name]
        except (OSError, ValueError):  # If it is there, writing will say what is wrong.
            return False

    return list(filter(differs, files))


def write(files: Mapping[str, bytes], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError):
        raise FileError(_("The folder cannot be made.")).at(folder) from None
    for name, data in files.items():
        disk.write_bytes(folder / name, data)
