"""Set Hexwright up in a virtual environment, then run it.

    python3 installer/run.py                 open the window
    python3 installer/run.py test [ARGS]     run pytest; with no ARGS, in two processes
    python3 installer/run.py ARGS            run `hexwright ARGS`

This file keeps to Python 3.6's syntax, so that an old Python reaches the version check.
"""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from gettext import gettext as _
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        _("Hexwright needs Python 3.11 or newer, but {path} is Python {version}.").format(
            path=sys.executable, version=sys.version.split()[0]
        )
    )

import system
from environment import Environment

CHECKOUT = Path(__file__).resolve().parent.parent
WHOLE_SUITE = ["--numprocesses=2", "--dist=worksteal"]
COMMANDS_THAT_DRAW = {"export"}
OPTIONS_THAT_ONLY_PRINT = {"-h", "--help", "--version"}


def display_platform(environ: Mapping[str, str]) -> str | None:
    """Return the Qt platform of the user's display, or None if there is no display."""
    if environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    return "xcb" if environ.get("DISPLAY") else None


def qt_platforms(args: Sequence[str], environ: Mapping[str, str]) -> set[str]:
    """Return the platform plug-ins that these arguments load on Linux; none if Qt is unused."""
    if OPTIONS_THAT_ONLY_PRINT.intersection(args):
        return set()
    first = next((arg for arg in args if not arg.startswith("-")), "")
    if first == "test":
        return {"offscreen", display_platform(environ) or "xcb"}
    if first in COMMANDS_THAT_DRAW:
        return {"offscreen"}
    # A bare word is a command, not a file to open. That way new commands need no listing here.
    if re.fullmatch(r"[a-z][a-z-]*", first):
        return set()
    # The variable reads "name:options;fallback".
    chosen = re.split(r"[:;]", environ.get("QT_QPA_PLATFORM", ""))[0]
    platform = chosen or display_platform(environ)
    return {"offscreen", platform} if platform else set()


def exec_command(command: list[str]) -> int:
    """Run the command instead of the launcher, with the same streams and exit status."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    # On Windows exec neither waits nor quotes. Ctrl+C reaches the child too, which decides.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)


def launch(args: list[str]) -> int:
    """Prepare the environment, then run Hexwright or its tests in it."""
    testing = args[:1] == ["test"]
    venv = Environment.for_checkout(CHECKOUT)
    venv.prepare(dev=testing)

    if sys.platform == "linux":
        try:
            system.provide_qt_libraries(venv.qt_folder, qt_platforms(args, os.environ))
        except system.SetupError as error:
            if not testing:
                raise
            # The tests draw offscreen, so they may well pass without what is missing.
            system.say(str(error))

    if testing:
        try:
            system.provide_chromium()
        except system.SetupError as error:  # The page's tests are then skipped, except in CI.
            system.say(str(error))
        os.chdir(CHECKOUT)
    module = ["pytest", *(args[1:] or WHOLE_SUITE)] if testing else ["hexwright", *args]
    # -P keeps a stray numpy.py in the working directory from being imported.
    return exec_command([str(venv.python), "-P", "-m", *module])


def main(args: list[str]) -> int:
    try:
        return launch(args)
    except system.SetupError as error:
        system.say(str(error))
    except OSError as error:
        system.say(_("Hexwright could not be set up: {cause}").format(cause=error))
    except KeyboardInterrupt:
        system.say(_("Set-up was interrupted. Run the same command to start it again."))
        return 128 + signal.SIGINT
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
