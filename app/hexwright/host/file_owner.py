"""The owner of a game that is hosted with no window. It saves the file after every change."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hexwright.host import defaults
from hexwright.host.owner import GameOwner
from hexwright_engine.errors import FileError
from hexwright_engine.files import locks
from hexwright_engine.files.gamefile import hexw_file
from hexwright_engine.files.saving import GameFiles
from hexwright_engine.model.state import GM
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


class FileOwner(GameOwner):
    """Opens and locks a `.hexw`, and changes it on a thread of its own."""

    def __init__(self, path: Path, *, ask_gm: bool = False) -> None:
        """Without `ask_gm`, the GM's judgement calls take their defaults."""
        self._path, self._ask_gm, self._files = path, ask_gm, GameFiles()
        self._session = self._files.open(path)[0]
        if path.suffix.lower() != ".hexw" or not hexw_file.is_game_file(path):
            message = _(
                "Only a .hexw can be hosted, since every order is saved in it. "
                "Make one with: hexwright export FILE GAME.hexw"
            )
            raise FileError(message).at(path)
        self._lock = locks.lock_file(path)
        if self._lock.is_held_elsewhere:
            self._lock.release()
            raise FileError(_("It is open in a window, or is being hosted already.")).at(path)
        self._thread = ThreadPoolExecutor(1, "game")
        if not ask_gm and defaults.default_order(self._session):
            self.take_defaults()
            self.store()

    def close(self) -> None:
        """Finish the change that is under way, and unlock the file."""
        self._thread.shutdown()
        self._lock.release()

    def submit(self, work: Callable[[], None]) -> None:
        self._thread.submit(work)

    def session(self) -> Session:
        sides = (side.id for side in self._session.state.sides)
        self._session.present = frozenset([*sides, *([GM] if self._ask_gm else [])])
        return self._session

    def store(self) -> None:
        try:
            warning = self._files.save(self._session, self._path).warning(self._path)
        except FileError as error:
            print(error, file=sys.stderr)
            raise
        if warning:
            print(_("Warning: {warning}").format(warning=warning), file=sys.stderr)

    def take_defaults(self) -> None:
        if not self._ask_gm:
            defaults.take_defaults(self.session())
