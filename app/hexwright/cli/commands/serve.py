"""The `serve` command, which hosts a game for players' browsers with no window."""

import ipaddress
import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright import qt_offscreen
from hexwright.cli.commands.common import (
    CommandOutput,
    Subparsers,
    add_command,
    add_language_option,
    print_warning,
    whole_number,
)
from hexwright.host import DEFAULT_PORT, LOOPBACK
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset.views import find_viewer_and_player
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright.host.server import Host


def add_commands(commands: Subparsers) -> None:
    summary = _("host a game for players' browsers")
    parser = add_command(commands, "serve", summary, serve, reads_game=False)
    # Under the name that errors are given, since the file is also what the command writes.
    parser.add_argument("out", metavar="FILE", type=Path, help=_("a .hexw file"))
    parser.add_argument(
        "--host",
        metavar="ADDRESS",
        default=LOOPBACK,
        help=_("where to listen; only this computer if not given"),
    )
    parser.add_argument(
        "--port",
        metavar="N",
        type=whole_number(0, 65535),
        default=DEFAULT_PORT,
        help=_("0 takes a free one"),
    )
    parser.add_argument("--url", default="", help=_("the address that players use, for the links"))
    parser.add_argument(
        "--ask-gm", action="store_true", help=_("wait for the GM's judgement calls")
    )
    parser.add_argument(
        "--reissue",
        metavar="WHO",
        action="append",
        default=[],
        help=_("end this seat's link, and make a new one"),
    )
    parser.add_argument(
        "--discord",
        metavar="WEBHOOK",
        help=_("post each public turn to this Discord webhook from now on; “off” ends that"),
    )
    add_language_option(parser)


def serve(arguments: Namespace) -> CommandOutput:
    """Host the game, print its links, and go on until the process is told to stop."""
    qt_offscreen.start_offscreen()
    from hexwright.host.file_owner import FileOwner
    from hexwright.host.server import Host

    with closing(FileOwner(arguments.out, ask_gm=arguments.ask_gm)) as owner:
        state = owner.session().state
        renewed = [Seat(*find_viewer_and_player(state, word)) for word in arguments.reissue]
        host = Host(owner, arguments.out, arguments.host, arguments.port)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with suppress(KeyboardInterrupt), _announcing(host, owner.session(), arguments):
                for seat in host.seats():
                    if seat in renewed or Seat(seat.viewer) in renewed:
                        host.reissue(seat)
                _print_links(host, state, arguments)
                while not host.join(1):  # On Windows, Ctrl+C cannot end an endless wait.
                    pass
        finally:
            host.stop()
            host.join()
    raise SystemExit(0)  # Its one line of output has been printed.


@contextmanager
def _announcing(host: "Host", session: Session, arguments: Namespace) -> Iterator[None]:
    """Post to the game's Discord webhook meanwhile, if it has one."""
    from hexwright.host import announcer

    def report_error(message: str) -> None:
        if message:
            print_warning(message)

    if (address := arguments.discord) is not None:
        announcer.set_webhook(arguments.out, "" if address == "off" else address)
    if not (channel := announcer.read_channel(arguments.out)).address:
        yield
        return
    with closing(announcer.Announcer(arguments.out, channel, report_error)) as discord:
        host.on_change(lambda _snapshot: discord.follow(session))
        discord.follow(session)
        yield


def _print_links(host: "Host", state: State, arguments: Namespace) -> None:
    url = arguments.url.rstrip("/") + "/" if arguments.url else host.url()
    if arguments.json:
        seats = [
            {
                "name": seat.player or seat.viewer,
                "side": None if seat.viewer in (GM, PUBLIC) else seat.viewer,
                "link": host.link(seat, url),
            }
            for seat in host.seats()
        ]
        print(json.dumps({"url": url, "seats": seats}, ensure_ascii=False), flush=True)
    else:
        for seat in host.seats():
            print(f"{seat.title(state)}: {host.link(seat, url) or _('no link')}")
        print(_("Give each player their own link alone. Press Ctrl+C to stop."), flush=True)
    print(_who_can_reach(arguments.host), file=sys.stderr)


def _who_can_reach(address: str) -> str:
    try:
        is_local = ipaddress.ip_address(address).is_loopback
    except ValueError:
        is_local = address == "localhost"
    if is_local:
        return _("Only programs on this computer can reach the game.")
    return _(
        "Anyone who can reach this computer over the network can open the page, and with a link "
        "can play. Nothing is encrypted, so others on that network may be able to read the links."
    )
