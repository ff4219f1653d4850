"""What a host needs from whoever holds the game: the window, or the `serve` command."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from hexwright_engine.session.session import Session


class GameOwner(ABC):
    """Holds the session, and the one thread that may touch it.

    The host calls `submit` from its own thread, and all the rest on the owner's. It uses that
    thread only to change the game: it reads and paints from a copy, on threads of its own.
    """

    @abstractmethod
    def submit(self, work: Callable[[], None]) -> None:
        """Have the work run soon on the owner's thread, and return at once. It raises nothing."""

    @abstractmethod
    def session(self) -> Session:
        """Return the game, ready to take a step. A window commits its pending edit first."""

    @abstractmethod
    def store(self) -> None:
        """Put the session where it outlives a kill, or raise FileError.

        After an error, the host puts the session back as it was.
        """

    def take_defaults(self) -> None:  # noqa: B027
        """Take the decisions that nobody is there to take. It is called before `store`."""

    def show_change(self) -> None:  # noqa: B027
        """Show what a seat has just changed. It is called after `store`."""
