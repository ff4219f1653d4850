"""The program's entry point. `hexwright [FILE]` opens the window; the commands need no display."""

import argparse
import errno
import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexwright import language
from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _, suggest_nearest

if TYPE_CHECKING:
    from hexwright.cli.commands.common import CommandOutput

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Parser(argparse.ArgumentParser):
    """A parser in which a shortened flag keeps the meaning that it had in the first release."""

    _LATER_FLAGS = frozenset(
        f"--{name}"
        for name in (
            *("across", "board", "credit", "crop", "encoding", "lines", "markup", "module"),
            *("opening", "overlap", "page", "phone", "plan", "reveal", "rule-numbers", "setup"),
        )
    )

    def _get_option_tuples(self, option_string: str) -> list[Any]:
        matches = super()._get_option_tuples(option_string)
        return [match for match in matches if match[1] not in self._LATER_FLAGS] or matches


class _VersionAction(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_args: object, **_more: object) -> None:
        from importlib.metadata import version  # Slow to import.

        print("Hexwright", version("hexwright"))
        parser.exit()


def _build_parser(first_word: str = "") -> tuple[argparse.ArgumentParser, list[str]]:
    """Return the argument parser and its commands' names. For a query, it has only the queries."""
    parser: argparse.ArgumentParser = _Parser(
        prog="hexwright",
        usage="hexwright [FILE]\n       hexwright COMMAND …",
        description=_("With no command, opens the window, and in it any map or image given."),
    )
    parser.add_argument("--version", action=_VersionAction, nargs=0, help=_("print the version"))
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", prog="hexwright")
    from hexwright.cli.commands import queries

    if first_word in queries.COMMANDS:  # Scripts ask many, so each should start quickly.
        queries.add_commands(commands)
    else:
        from hexwright.cli.commands import export, new, play, read_post, serve, simulate

        for module in (new, play, export, queries, read_post, simulate, serve):
            module.add_commands(commands)
    return parser, list(commands.choices)


def _parse(words: list[str]) -> argparse.Namespace | None:
    """Return the parsed arguments, or None if they only name a file to open in the window."""
    if len(words) == 1 and words[0][:1] != "-" and Path(words[0]).suffix:
        return None  # No command has a suffix, so none need be imported.
    parser, commands = _build_parser(words[0])
    if len(words) == 1 and words[0] not in commands and words[0][:1] != "-":
        if words[0].isalpha() and not Path(words[0]).exists():
            message = _("“{word}” is neither a command nor a file.").format(word=words[0])
            parser.error(f"{message} {suggest_nearest(words[0], commands)}")
        return None
    arguments = parser.parse_args(words)
    if "run" not in arguments:
        parser.error(_("Name a command."))
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command or open the window, and return the exit status."""
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # In a bundle, a simulation's processes are this same program.
    if sys.stderr is None:
        from hexwright.cli import no_console

        return no_console.run_showing_errors(lambda: _run(argv))
    return _run(argv)


def _run(argv: Sequence[str] | None) -> int:
    # Our matrices are small, and the threads that numpy would start for them only slow its import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get a code page that lacks most scripts.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    language.use_system_language()
    if argv is None:  # Run as a program. Collecting garbage during imports finds none.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    arguments = _parse(words) if words else None
    if argv is None:
        gc.freeze()  # The modules so far would bring on a collection in the middle of the command.
    as_json = bool(arguments and arguments.json)
    try:
        if arguments is None:
            return _open_window(Path(words[0]) if words else None)
        language.set_report_language(getattr(arguments, "language", None) or "")
        _print_output(arguments.run(arguments), as_json)
        if argv is None:
            gc.freeze()  # Or Python would search it all for garbage on its way out.
    except HexwrightError as error:
        return _print_error(error, as_json)
    except BrokenPipeError:
        # The reader closed the pipe, as `head` does. Keep Python from complaining at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        return _print_error(_report_crash(error), as_json)
    return 0


def _report_crash(error: Exception) -> HexwrightError:
    """Save a crash report, and return the error to show. A full disk gets no report."""
    from hexwright import crash_report

    if isinstance(error, OSError) and error.errno == errno.ENOSPC:  # As under `> FILE`.
        return HexwrightError(_("The disk is full."))
    if path := crash_report.save_report(crash_report.format_report(error)):
        message = _("Hexwright ran into an error of its own. The report is in {file}")
        return HexwrightError(message.format(file=path))
    message = _("Hexwright ran into an error of its own: {cause}")
    return HexwrightError(message.format(cause=repr(error)))


def _print_error(error: HexwrightError, as_json: bool) -> int:
    """Print the error, and return the exit status."""
    if as_json:
        details = {key: getattr(error, key) for key in ("file", "line", "rule", "message")}
        print(json.dumps({"error": details}, ensure_ascii=False))
    print(error, file=sys.stderr)
    return 1


def _print_output(output: "CommandOutput", as_json: bool) -> None:
    if as_json:
        print(json.dumps(output.data, ensure_ascii=False))
    elif output.lines:
        print(*output.lines, sep="\n")
    sys.stdout.flush()


def _open_window(path: Path | None) -> int:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, displays)):
        message = _("There is no display to open the window on. These commands need none: {names}.")
        raise HexwrightError(message.format(names=", ".join(_build_parser()[1])))
    from hexwright.qt_offscreen import load_qt, reporting_missing_libraries

    with reporting_missing_libraries():
        load_qt()
        from hexwright.ui.window.launch import run
    gc.freeze()  # The modules so far would bring on a collection while the game is opened.
    return run(path)
