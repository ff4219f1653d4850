"""Publishing a turn: each reader's pictures and report, and the files that they go into."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from hexwright import language
from hexwright.export import fit_to_size, phone_picture, report_markup
from hexwright.export.fit_to_size import EncodedPicture
from hexwright.export.picture import Progress
from hexwright.export.picture_settings import PictureSettings, action_region
from hexwright.export.size_limits import SizeLimit
from hexwright.render.image_cache import ImageCache
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import disk, input_files
from hexwright_engine.model.state import GM, PUBLIC, Disclosure, State
from hexwright_engine.ruleset.names import turn_or_round
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT, Seat
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_opening, build_report, latest_turn
from hexwright_engine.text import N_, _

PICTURE_KINDS = {
    "map": N_("The whole map"),
    "phone": N_("Phone picture"),
    "plan": N_("Planning picture"),
}
READER_GROUPS = {
    "public": N_("The public"),
    "players": N_("Each player"),
    "secret": N_("The GM, in a folder of its own"),
}
_MAX_NAME_LENGTH = 40

Pictures = dict[str, list[EncodedPicture] | str]
"""A reader's pictures by kind: the parts of each, or the reason why there are none."""


class PictureOptions(NamedTuple):
    """The choices for the published pictures. `width` and `crop` are the whole map's."""

    limit: SizeLimit
    width: int
    crop: bool = False
    """Whether to crop to the action, as each reader knows it."""
    disclosure: Disclosure = "exact"


class ReportOptions(NamedTuple):
    """The choices for a published report."""

    markup: str
    story: str = ""
    since: int | None = None
    """Its first turn."""
    disclosure: Disclosure = "exact"
    rule_numbers: bool = False
    opening: bool = False
    """Whether it is the opening post."""


class Publication(NamedTuple):
    """The pictures, by kind, and the report that one reader gets."""

    pictures: Mapping[str, list[EncodedPicture]]
    messages: list[str]
    report_suffix: str


def allowed_readers(view: State) -> dict[Seat, str]:
    """Return the readers for whom this view's viewer may publish, each with its group."""
    playing = view.player_sides()
    if view.viewer not in (GM, *playing):  # The public knows what this side may not.
        return {Seat(view.viewer): "public" if view.viewer == PUBLIC else "players"}
    readers = {PUBLIC_SEAT: "public"}
    for side in (side for side in playing if view.viewer in (GM, side)):
        seats = [Seat(side, player.name) for player in view.players if player.side == side]
        readers |= dict.fromkeys(seats or [Seat(side)], "players")
    if view.viewer == GM:
        others = (Seat(side.id) for side in view.sides if side.id not in playing)
        readers |= dict.fromkeys([*others, GM_SEAT], "secret")
    return readers


class PictureStore:
    """The pictures of one moment of a game, each drawn once however many readers get it."""

    def __init__(self, session: Session, image_cache: ImageCache) -> None:
        self._session, self._image_cache = session, image_cache
        self._drawn: dict[tuple[str, Seat, PictureOptions], list[EncodedPicture] | str] = {}

    def pictures_for(
        self,
        reader: Seat,
        kinds: list[str],
        options: PictureOptions,
        progress: Progress | None = None,
    ) -> Pictures:
        """Return these kinds of picture as the reader knows the game, within the size limit."""
        pictures: Pictures = {}
        for kind in kinds:
            seat = reader if kind == "plan" else Seat(reader.viewer)
            key = kind, seat, options if kind == "map" else options._replace(width=0, crop=False)
            if key not in self._drawn:
                try:
                    self._drawn[key] = self._draw(*key, progress)
                except HexwrightError as error:
                    self._drawn[key] = str(error)
            pictures[kind] = self._drawn[key]
        return pictures

    def _draw(
        self, kind: str, reader: Seat, options: PictureOptions, progress: Progress | None
    ) -> list[EncodedPicture]:
        session, image_cache = self._session, self._image_cache
        view = replace(session.view(reader.viewer), disclosure=options.disclosure)
        ended = latest_turn(session, view)
        after_turn = ended if ended < view.turn else 0
        if kind == "map":
            region = action_region(view) if options.crop else None
            settings = PictureSettings(options.width, region, after_turn=after_turn)
            return [fit_to_size.fit_picture(view, image_cache, settings, options.limit, progress)]
        if kind == "phone":
            whole = phone_picture.action_picture(view, image_cache, after_turn)
        elif reader.viewer != PUBLIC and (
            plan := phone_picture.planning_picture(view, image_cache, reader.player)
        ):
            whole = plan
        else:
            return []
        return [
            fit_to_size.fit_phone_picture(part, options.limit, progress=progress)
            for part in whole.split()
        ]


@language.report_language()
def report_for(session: Session, reader: Seat, options: ReportOptions) -> list[str]:
    """Return the reader's turn report or opening post, as one or more messages."""
    viewer, player = reader
    told, cited = options.disclosure, options.rule_numbers
    if options.opening:
        report = build_opening(session, viewer, player=player, disclosure=told, rule_numbers=cited)
    else:
        report = build_report(
            session, viewer, options.since, player=player, disclosure=told, rule_numbers=cited
        )
    return report_markup.format_messages(report, options.markup, options.story)


def publication_for(
    session: Session, reader: Seat, pictures: Pictures, options: ReportOptions
) -> Publication:
    """Return the reader's report together with those of their pictures that could be drawn."""
    drawn = {kind: parts for kind, parts in pictures.items() if not isinstance(parts, str)}
    suffix = report_markup.MARKUPS[options.markup].suffix
    return Publication(drawn, report_for(session, reader, options), suffix)


@language.report_language()
def file_stem(session: Session, viewer: str, name: str, options: ReportOptions) -> str:
    """Return the start of the files' names.

    It names the turns that are reported, so that no other post's files replace these.
    """
    if options.opening:
        return _("{name} opening").format(name=name)
    view = session.view(viewer)
    last = latest_turn(session, view)
    first = min(options.since or last, view.turn)
    if first < last:
        return turn_or_round(
            view, _("{name} turns {first}-{last}"), _("{name} rounds {first}-{last}")
        ).format(name=name, first=first, last=last)
    return turn_or_round(view, _("{name} turn {turn}"), _("{name} round {turn}")).format(
        name=name, turn=first
    )


@language.report_language()
def files_by_name(
    view: State, publications: Mapping[Seat, Publication], stem: str
) -> dict[str, bytes]:
    """Return the content of every reader's files, by their paths within the folder."""
    files: dict[str, bytes] = {}
    readers, tags = allowed_readers(view), {"phone": _("phone"), "plan": _("plan")}
    for reader, name in _reader_names(view).items():
        if (publication := publications.get(reader)) is None:
            continue
        start = f"{stem} {name}"
        if readers[reader] == "secret":
            start = f"{_('GM only')}/{start}"
        files[start + publication.report_suffix] = report_markup.join_messages(publication.messages)
        for kind, parts in publication.pictures.items():
            for number, part in enumerate(parts, 1):
                tag = f"{tags[kind]} {number}" if len(parts) > 1 else tags.get(kind)
                files[f"{start} ({tag}){part.suffix}" if tag else start + part.suffix] = part.data
    return files


def _reader_names(view: State) -> dict[Seat, str]:
    """Return a name for each reader that is safe in a file's name, and is no other's."""
    names: dict[Seat, str] = {}
    for reader in allowed_readers(view):
        title = {PUBLIC: _("public"), GM: _("GM")}.get(reader.viewer) or reader.title(view)
        name = re.sub(r"[^\w -]", "_", title)[:_MAX_NAME_LENGTH].strip() or "_"
        while name.casefold() in map(str.casefold, names.values()):
            name += "_"
        names[reader] = name
    return names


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
    for parent in sorted({(folder / name).parent for name in files}):
        try:
            parent.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError):
            raise FileError(_("The folder cannot be made.")).at(parent) from None
    for name, data in files.items():
        disk.write_bytes(folder / name, data)
