"""Opening and saving a game in whichever format a file is."""

from pathlib import Path

from msgspec.structs import replace

from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import disk, gamefile, images
from hexwright_engine.files.scenario import reader, writer
from hexwright_engine.game import checks
from hexwright_engine.game.assets import Asset
from hexwright_engine.game.session import Session
from hexwright_engine.game.state import State
from hexwright_engine.text import _

SUFFIXES = (".hexw", ".toml")


def open_game(path: Path) -> Session:
    return open_with_warnings(path)[0]


def open_with_warnings(path: Path) -> tuple[Session, list[HexwrightError]]:
    data = disk.read_bytes(path)
    if data.startswith(gamefile.MAGIC):
        session = gamefile.read(data, path)
        return session, [warning.at(path) for warning in checks.warnings(session.state)]
    if images.kind_of(data):
        raise FileError(_("This is an image, not a map. Make a new map from it.")).at(path)
    if gamefile.MAGIC.startswith(data):
        raise FileError(_("The game file is cut off or damaged.")).at(path)
    if path.suffix.lower() != ".toml":
        message = _("This is neither a Hexwright game (.hexw) nor a scenario (.toml).")
        raise FileError(message).at(path)
    return reader.read(data, path)


def save_game(session: Session, path: Path) -> None:
    match path.suffix.lower():
        case ".hexw":
            gamefile.write(session, path)
        case ".toml":
            writer.write(session.state, session.assets, path)
        case _:
            raise FileError(_("A game is saved as .hexw, or as .toml without its history.")).at(
                path
            )


def new_game(state: State, asset: Asset | None = None) -> Session:
    """A session for a new map, with a grid that shows on its image."""
    if asset is None:
        return Session(state)
    grid = replace(state.board.grid, colour=images.grid_colour(asset.data))
    return Session(state.with_board(grid=grid), {asset.key(): asset})
