"""Sets the random user to work: python -m fuzz.window [--actions N] [SEED…], from tests/

The seed also chooses the map. It fails on any exception, if the game is not the same once saved
and opened, or if undoing everything does not give back the first state.
"""

import argparse
import faulthandler
import os
import shutil
import signal
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QLocale, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

import hexwright_maps
from hexwright.host import networks
from hexwright.ui.widgets import language_menu
from hexwright.ui.window.launch import configure_application
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.files import formats
from hexwright_engine.files.csv.units.writer import write_csv
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session.session import Session
from support.files import tiled_maps
from support.fuzzing.user import RandomUser
from support.paths import EXAMPLES

MAPS = [*hexwright_maps.scenarios(), None]
"""None stands for a white map with no rules."""
_SITTING, _PATIENCE_S = 100, 120
"""So many actions, taking more of the processor's time than this, have hung."""


def furnish(folder, game):
    """Files for the dialogs to find."""
    tiled_maps.write(folder, tiled_maps.layer([[1, 2, 3], [4, 0, 1]]))
    write_csv(game.state, "units", folder / "units.csv")
    for path in EXAMPLES.glob("*.toml"):
        shutil.copy(path, folder)


@patch.object(networks, "local_addresses", dict)  # So that it never hosts beyond loopback.
def run(seed, actions, minutes, folder):
    """Gives the faults."""
    path = MAPS[seed % len(MAPS)]
    game = formats.open_game(path) if path else Session(setup_edits.new_map("free"))
    game.drawn_seed, first = seed, game.state
    furnish(folder, game)
    language_menu.apply_saved_languages()
    window = MainWindow()
    window.showNormal()
    window.resize(1366, 768)
    window.document.load(game, None, modified=True)
    user = RandomUser(window, seed, folder)
    shown, end = 0, time.monotonic() + minutes * 60
    while (left := actions - user.done.total()) and time.monotonic() < end:
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE_S)
        user.act(min(_SITTING, left))
        print(*user.faults[shown:], sep="\n", end="", flush=True)
        shown = len(user.faults)
    signal.setitimer(signal.ITIMER_PROF, 0)
    user.document.editor.commit_pending_edit()
    last, steps = game.state, game.head
    formats.save_game(game, folder / "last.hexw")
    opened = formats.open_game(folder / "last.hexw")
    pressed = user.undo_everything()
    checks = {
        "The saved game differs.": opened.state == last and opened.state_at(0) == first,
        "Undoing everything gave another state.": game.state == first,
        "Redoing everything gave another state.": game.state_at(steps) == last,
        "Another map or a battle was not undone.": all(
            other.state_at(0) == state for other, state in user.first_states.items()
        ),
    }
    failed = [text for text, passed in checks.items() if not passed]
    print(
        f"seed {seed}, {first.rules}: {user.done.total()} actions, {user.changes} changed a game, "
        f"turn {last.turn}, {steps} steps undone ({pressed} by Ctrl+Z), {len(user.faults)} faults",
        *failed,
        dict(user.done.most_common()),
        sep="\n  ",
        flush=True,
    )
    user.document.close()
    user.window.close()
    return user.faults + failed


def _tell(_kind, _context, message):
    if not message.startswith("This plugin does not support"):  # Being off screen.
        print(message, file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=range(len(MAPS)))
    parser.add_argument("--actions", type=int, default=10_000, help="for each seed")
    parser.add_argument("--minutes", type=float, default=60, help="at most, for each seed")
    arguments = parser.parse_args()
    os.environ.update(QT_QPA_PLATFORM="offscreen", LANGUAGE="en")
    faulthandler.enable()
    faulthandler.register(signal.SIGPROF, chain=True)  # It says where, and ends the process.
    qInstallMessageHandler(_tell)
    QLocale.setDefault(QLocale("en_GB"))
    application = QApplication([])
    application.setQuitOnLastWindowClosed(False)
    configure_application(application)
    faults = []
    for seed in arguments.seeds:
        with tempfile.TemporaryDirectory() as name, chdir(name):
            os.environ.update(HOME=name, HEXWRIGHT_HOME=str(Path(name) / "home"))
            faults += run(seed, arguments.actions, arguments.minutes, Path(name))
    application.clipboard().clear()
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
