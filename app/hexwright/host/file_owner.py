"""The owner of a game that is hosted with no window. It saves the file after every change."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hexwright.host.owner import GameOwner
from hexwright_engine.errors import FileError
from hexwright_engine.files import locks
from hexwright_engine.files.gamefile import hexw_file
from hexwright_engine.files.saving import GameFiles
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

_MAX_DEFAULTS = 200
"""How many defaults are taken in a row, since a game that awaits no player may never end."""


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
        if self._default_order():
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
        for _step in range(_MAX_DEFAULTS):
            if not ((order := self._default_order()) and self.session().order(order).change):
                return

    def _default_order(self) -> Order | None:
        """Return the default of a judgement call, or the word to go on if that is all it takes.

        A battle's result and the like have no default, and wait for the GM's link.
        """
        state, rules = self._session.state, self._session.rules
        if self._ask_gm or rules.result(state):
            return None
        has_players = any(side.control == "human" for side in state.sides)
        go_on = HandIn(GM).to_order()
        for decision in (each for each in rules.decisions(state) if each.who == GM):
            if decision.pause:
                return decision.pause.default_order
            if has_players and [choice.order for choice in decision.choices] == [go_on]:
                return go_on
        return None
