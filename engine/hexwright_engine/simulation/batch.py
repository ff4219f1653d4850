"""Plays games in other processes, and hands them back in order.

The processes are spawned, not forked: that is safe beside Qt's threads, and alike on every system
and in a frozen program. A standard pool would neither stop in the middle of a game nor end when
its parent is killed; here each process has a pipe of its own, and ends when that closes.
"""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Self

from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.state import State
from hexwright_engine.simulation import games
from hexwright_engine.simulation.games import SimulatedGame
from hexwright_engine.text import _

Pipe = Any
"""A connection to a worker. It has no exact type, since its class differs on Windows."""
MAX_JOBS = 60
"""The most workers at once. Windows cannot wait on many more pipes."""


def core_count() -> int:
    """Return how many cores this process may use."""
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return usable or 1


def _serve(pipe: Pipe) -> None:
    """Play the games that the parent asks for, until its pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to act on.
    with suppress(EOFError, ConnectionError):
        # It speaks first, so that the parent never waits on a process that is still starting.
        pipe.send(None)
        position, seed = pipe.recv()
        while True:
            number = pipe.recv()
            try:
                pipe.send(games.play(position, seed, number))
            except HexwrightError as error:
                pipe.send((number, str(error)))


class Batch:
    """Many games, played by worker processes. `collect` until it `is_done`; always `close` it."""

    def __init__(self, position: State, count: int, seed: int, jobs: int | None = None) -> None:
        games.check_playable(position)
        self.position, self.count, self.seed = position, count, seed
        self.games: list[SimulatedGame] = []
        """The finished games, with no gaps from the first, or quick ones would count for more."""
        self._early: dict[int, SimulatedGame] = {}
        """The games that have finished before an earlier one, by number."""
        self._numbers = iter(range(1, count + 1))
        self._to_start = min(jobs or core_count(), count, MAX_JOBS)
        self._workers: dict[Pipe, BaseProcess] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def is_done(self) -> bool:
        return len(self.games) == self.count

    def collect(self, timeout: float = 0) -> None:
        """Take in the games that have ended, waiting at most so many seconds for one."""
        try:
            if self._to_start:
                self._start_worker()
            for pipe in wait(list(self._workers), 0 if self._to_start else timeout):
                self._receive(pipe)
        except (EOFError, OSError):
            message = _("A process that plays the games has stopped. Memory may have run out.")
            raise HexwrightError(message) from None
        while game := self._early.pop(len(self.games) + 1, None):
            self.games.append(game)

    def _start_worker(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._workers[ours] = process
        self._to_start -= 1

    def _receive(self, pipe: Pipe) -> None:
        """Take a worker's message (that it is ready, a game, or an error), and give it more."""
        match pipe.recv():
            case None:
                pipe.send((self.position, self.seed))
            case SimulatedGame() as game:
                self._early[game.number] = game
            case number, why:
                message = _("The bots could not play game {number}: {why}")
                raise HexwrightError(message.format(number=number, why=why))
        if number := next(self._numbers, None):
            pipe.send(number)

    def close(self) -> None:
        """Stop at once. The games that were collected stay."""
        for process in self._workers.values():
            process.terminate()
        for pipe, process in self._workers.items():
            process.join()
            pipe.close()
        self._workers, self._to_start = {}, 0
