"""The host: it serves one game to browsers, on a thread of its own."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable
from pathlib import Path

import uvicorn

from hexwright.host import limits
from hexwright.host.game_copy import Snapshot, hosted_seats
from hexwright.host.gate import Gate
from hexwright.host.hosted_game import HostedGame
from hexwright.host.owner import GameOwner
from hexwright.host.routes import build_app
from hexwright.host.store import HostStore
from hexwright_engine.errors import HexwrightError
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


class Host:
    """Serves an owner's game from the moment it is created until `stop`.

    Create it and call its methods on the owner's thread, with Qt started. None of them waits for
    the network, except `join`. To listen elsewhere, stop it, join it and create another: the
    tokens stay the same.
    """

    def __init__(self, owner: GameOwner, game_file: Path, address: str, port: int) -> None:
        """Listen, or raise HexwrightError. The tokens belong to `game_file`. Port 0 is any."""
        listener = _listen(address, port)
        try:
            self._store = HostStore(game_file)
        except HexwrightError:
            listener.close()
            raise
        self.address, self.port = address, int(listener.getsockname()[1])
        self._loop = asyncio.new_event_loop()
        self._game = HostedGame(owner, self._store, self._loop)
        self._gate = Gate(self._game)
        config = uvicorn.Config(
            build_app(self._gate),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=limits.MAX_CONNECTIONS,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, args=[listener], name="host", daemon=True)
        self._thread.start()

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([listener]))
            self._game.close()
        self._store.close()

    def stop(self) -> None:
        """Begin to stop. No request changes the game after this."""
        self._game.is_closing = True
        self._game.wake()
        self._server.should_exit = True

    def join(self, timeout: float | None = None) -> bool:
        """Wait until it has stopped and its port is free, and return whether it has."""
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def publish(self, session: Session) -> None:
        """Show the seats a change that the owner has made itself. It is cheap if there is none."""
        self._game.publish(session)

    def on_change(self, listener: Callable[[Snapshot], None]) -> None:
        """Have a function called on the owner's thread after each change, whoever made it."""
        self._game.listeners.append(listener)

    # Seats and their links

    def url(self, address: str = "") -> str:
        """Return the page's URL at one of this computer's addresses, or else where it listens."""
        is_everywhere = self.address in ("", "0.0.0.0", "::")
        name = address or (socket.gethostname() if is_everywhere else self.address)
        return f"http://[{name}]:{self.port}/" if ":" in name else f"http://{name}:{self.port}/"

    def seats(self) -> list[Seat]:
        """Return each player, each side that lists none, the public and the GM."""
        return hosted_seats(self._game.snapshot.state)

    def link(self, seat: Seat, url: str = "") -> str | None:
        """Return a seat's link, under `url` or else the host's own. None if it is revoked."""
        token = self._store.token(seat)
        return token and f"{url or self.url()}#{token}"

    def revoke(self, seat: Seat) -> None:
        """End a seat's link at once."""
        self._store.revoke(seat)
        self._game.wake()

    def reissue(self, seat: Seat) -> None:
        """Give a seat a new link, and end its old one."""
        self._store.reissue(seat)
        self._game.wake()

    def connected(self) -> set[Seat]:
        """Return the seats whose page is open."""
        return self._gate.connected()


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded.
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use by another program. Choose another port.")
        else:
            message = _("This computer cannot listen on {address}, port {port}. {cause}")
        raise HexwrightError(message.format(address=address, port=port, cause=error)) from None
    # Connections inherit it. Or a body would wait some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
