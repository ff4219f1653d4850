"""Opens and saves a game, choosing the format from the file."""

from pathlib import Path

from msgspec.structs import replace

from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import disk, images, limits, map_import, unread_formats, vassal
from hexwright_engine.files.conversion import detection
from hexwright_engine.files.gamefile import hexw_file
from hexwright_engine.files.scenario import reader, writer
from hexwright_engine.files.scenario.line_numbers import line_of
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session import battles
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, ngettext

SUFFIXES = (".hexw", ".toml")
TILED_SUFFIXES = (".tmx", ".tmj", ".json")
UVTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")


def is_imported_format(path: Path) -> bool:
    """Return whether the file is another program's map, which is read and never written."""
    return path.suffix.lower() in (*TILED_SUFFIXES, *UVTT_SUFFIXES, *vassal.SUFFIXES)


def open_game(path: Path) -> Session:
    """Open a game, a scenario or another program's map, ignoring any warnings."""
    return open_with_warnings(path)[0]


def open_with_warnings(
    path: Path, encoding: str | None = None, choice: vassal.Choice | None = None
) -> tuple[Session, list[HexwrightError]]:
    """Open a game, a scenario or another program's map, and return it with its warnings.

    `encoding` is for a scenario that is not in UTF-8, and `choice` for VASSAL's files.
    """
    if path.suffix.lower() in vassal.SUFFIXES:
        return _import_vassal(path, choice or vassal.Choice())
    if choice and any(choice):
        raise FileError(_("Only VASSAL's files have boards and set-ups to choose from.")).at(path)
    if hexw_file.is_game_file(path):
        session = hexw_file.read(path)
        return session, [warning.at(path) for warning in validation.warnings(session.state)]
    max_bytes = limits.MAX_TEXT_BYTES if path.suffix.lower() == ".toml" else limits.MAX_FILE_BYTES
    data = disk.read_bytes(path, max_bytes=max_bytes)
    unread_formats.refuse_if_known(data, path)
    if images.detect_format(data) or path.suffix.lower() in detection.SUFFIXES:
        raise FileError(_("This is an image, not a map. Make a new map from it.")).at(path)
    if hexw_file.MAGIC.startswith(data) or (path.suffix.lower() == ".hexw" and b"\0" in data):
        raise FileError(_("The game file is cut off or damaged.")).at(path)
    if is_imported_format(path):
        try:
            return _import(data, path)
        except HexwrightError as error:
            raise error.at(path) from None
    if path.suffix.lower() != ".toml":
        message = _(
            "This is neither a Hexwright game (.hexw) nor a scenario (.toml), "
            "nor a map from Tiled (.tmx, .tmj) or in Universal VTT (.dd2vtt, .uvtt, .df2vtt)."
        )
        raise FileError(message).at(path)
    return reader.read(data, path, encoding)


def line_of_key(path: Path, key: str) -> int | None:
    """Return the line of a scenario's top-level key, or None for any other kind of file."""
    if path.suffix.lower() != ".toml" or hexw_file.is_game_file(path):
        return None
    return line_of("\n".join(disk.read_lines(path)), [key])


def open_copy(copy: Path, original: Path) -> Session:
    """Open a copy of a file. A scenario's images are looked for beside the original."""
    if hexw_file.is_game_file(copy):
        return hexw_file.read(copy)
    return reader.read(disk.read_bytes(copy, max_bytes=limits.MAX_TEXT_BYTES), original)[0]


def _import(data: bytes, path: Path) -> tuple[Session, list[HexwrightError]]:
    """Import another program's map. The warnings say what was left out."""
    suffix = path.suffix.lower()
    if suffix in UVTT_SUFFIXES or (suffix == ".json" and b'"map_size"' in data):
        from hexwright_engine.files import uvtt

        imported = uvtt.read(data, path)
    else:
        from hexwright_engine.files.tiled import reader as tiled  # It loads numpy.

        imported = tiled.read(data, path)
    state = replace(
        setup_edits.new_map(imported.rules, title=map_import.title_of(path)), board=imported.board
    )
    validation.check_state(state)
    return Session(state, imported.assets), [FileError(text).at(path) for text in imported.left_out]


def _import_vassal(path: Path, choice: vassal.Choice) -> tuple[Session, list[HexwrightError]]:
    from hexwright_engine.files.vassal import reader as vassal_reader  # It loads numpy.

    try:
        session, left_out = vassal_reader.read(path, choice)
    except HexwrightError as error:
        raise error.at(path) from None
    return session, [FileError(text).at(path) for text in left_out]


def describe_save_losses(session: Session, path: Path) -> str:
    """Return a warning that saving to this path leaves out the battles, or "" if it does not."""
    count = len(list(battles.list_battles(session)))
    if path.suffix.lower() != ".toml" or not count:
        return ""
    return ngettext(
        "A .toml holds the campaign as it stands. It leaves out the history, and {count} battle "
        "on a map of its own. Only a .hexw keeps those.",
        "A .toml holds the campaign as it stands. It leaves out the history, and {count} battles "
        "on maps of their own. Only a .hexw keeps those.",
        count,
    ).format(count=count)


def check_save_suffix(path: Path) -> None:
    """Raise FileError unless a game can be saved under this name."""
    if path.suffix.lower() not in SUFFIXES:
        raise FileError(_("A game is saved as .hexw, or as .toml without its history.")).at(path)


def save_game(session: Session, path: Path) -> None:
    """Write a game (.hexw) or a scenario (.toml). A user's file is saved through `saving`."""
    check_save_suffix(path)
    if path.suffix.lower() == ".hexw":
        hexw_file.write(session, path)
    else:
        writer.write(session.state, session.assets, path)


def new_game(state: State, asset: Asset | None = None) -> Session:
    """Return a session for a new map, with a grid colour that shows on its image."""
    if asset is None:
        return Session(state)
    grid = replace(state.board.grid, colour=images.grid_colour(asset.data))
    return Session(state.with_board(grid=grid), {asset.key(): asset})
