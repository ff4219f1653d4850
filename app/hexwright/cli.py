"""The command line. `hexwright [FILE]` opens the window; the commands need no display."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from hexwright import language
from hexwright.commands import Answer, ask, export, make, read, simulate
from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _, suggestion


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_args: object, **_more: object) -> None:
        from importlib.metadata import version  # Slow to import.

        print("Hexwright", version("hexwright"))
        parser.exit()


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="hexwright",
        usage="hexwright [FILE]\n       hexwright COMMAND …",
        description=_("With no command, opens the window, and in it any map or image given."),
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=_("print the version"))
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", prog="hexwright")
    make.add_commands(commands)
    export.add_commands(commands)
    ask.add_commands(commands)
    read.add_commands(commands)
    simulate.add_commands(commands)
    return parser, list(commands.choices)


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # In a bundle, a simulation's processes are this same program.
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get a code page that lacks most scripts.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    language.follow_system()
    parser, commands = _parser()
    opens_window = not words or (
        len(words) == 1 and words[0] not in commands and words[0][:1] != "-"
    )
    if opens_window and words and words[0].isalpha() and not Path(words[0]).exists():
        message = _("“{word}” is neither a command nor a file.").format(word=words[0])
        parser.error(f"{message} {suggestion(words[0], commands)}")
    arguments = argparse.Namespace(json=False) if opens_window else parser.parse_args(words)
    try:
        if opens_window:
            return _open_window(Path(words[0]) if words else None, commands)
        if "run" not in arguments:
            parser.error(_("Name a command."))
        language.use_for_reports(getattr(arguments, "language", None) or "")
        _print(arguments.run(arguments), arguments.json)
    except HexwrightError as error:
        if arguments.json:
            facts = {key: getattr(error, key) for key in ("file", "line", "rule", "message")}
            print(json.dumps({"error": facts}, ensure_ascii=False))
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Keep Python from complaining at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _print(answer: Answer, as_json: bool) -> None:
    if as_json:
        print(json.dumps(answer.data, ensure_ascii=False))
    elif answer.lines:
        print(*answer.lines, sep="\n")
    sys.stdout.flush()


def _open_window(path: Path | None, commands: list[str]) -> int:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, displays)):
        message = _("There is no display to open the window on. These commands need none: {names}.")
        raise HexwrightError(message.format(names=", ".join(commands)))
    from hexwright.qt import missing_library

    with missing_library():
        from hexwright.window.launch import run
    return run(path)
