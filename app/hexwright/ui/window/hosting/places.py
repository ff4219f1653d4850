"""Where games are hosted. A place is noted until hosting stops, so one left over means a crash."""

from pathlib import Path
from typing import NamedTuple

from hexwright import user_data
from hexwright.host import DEFAULT_PORT, LOOPBACK
from hexwright_engine.files import data_folder


class Place(NamedTuple):
    """Where a game is hosted."""

    address: str = LOOPBACK
    port: int = DEFAULT_PORT
    url: str = ""
    """The address that players use, if it is a tunnel's or a proxy's."""


def _setting(game_file: Path) -> str:
    return f"hosted/{data_folder.storage_key(game_file)}"


def remember(game_file: Path, place: Place) -> None:
    user_data.settings().setValue(_setting(game_file), list(map(str, place)))


def forget(game_file: Path) -> None:
    user_data.settings().remove(_setting(game_file))


def remembered(game_file: Path) -> Place | None:
    """Return where a game was last hosted, unless that hosting was stopped."""
    match user_data.settings().value(_setting(game_file)):
        case [str(address), str(port), str(url)] if port.isdecimal():
            return Place(address, int(port), url)
    return None
