"""Sets the random user to work: python -m fuzz.window [--actions N] [SEED…], from tests/

The seed also chooses the map. It fails on any exception, if the game is not the same once saved
and opened, if undoing everything does not give back the first state, or if less than a third of
the actions made a new step in the history.
"""

import argparse
import atexit
import faulthandler
import os
import shutil
import signal
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from random import Random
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
from support.files import tiled_maps
from support.fuzzing.user import RandomUser, Tally
from support.games.cardboard import cardboard_game
from support.paths import EXAMPLES

MAPS = [*hexwright_maps.scenarios(), None]
"""None stands for a game of free play with stacks, a tray and secrets."""
_SITTING, _PATIENCE_S = 100, 120
"""So many actions, taking more of the processor's time than this, have hung."""


def furnish(folder, game):
    """Files for the dialogs to find."""
    tiled_maps.write(folder, tiled_maps.layer([[1, 2, 3], [4, 0, 1]]))
    write_csv(game.state, "units", folder / "units.csv")
    for path in EXAMPLES.glob("*.toml"):
        shutil.copy(path, folder)


def new_game(number, folder):
    path = MAPS[number % len(MAPS)]
    return formats.open_game(path) if path else cardboard_game(folder)


def work_on(user, actions, end):
    """Have the user act until the actions, the time or the game is at an end."""
    shown = 0
    while (left := actions - user.done.total()) and time.monotonic() < end:
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE_S)
        user.act(min(_SITTING, left))
        print(*user.faults[shown:], sep="\n", end="", flush=True)
        shown = len(user.faults)
        if user.is_finished:
            break
    signal.setitimer(signal.ITIMER_PROF, 0)


def check_history(user, first):
    """Save the game, open it, and undo it all. Return what went wrong."""
    game, path = user.game, user.folder / "last.hexw"
    user.document.editor.commit_pending_edit()
    last, steps = game.state, game.head
    formats.save_game(game, path)
    opened = formats.open_game(path)
    user.undo_everything()
    checks = {
        "The saved game differs.": opened.state == last and opened.state_at(0) == first,
        "Undoing everything gave another state.": game.state == first,
        "Redoing everything gave another state.": game.state_at(steps) == last,
        "Another map or a battle was not undone.": all(
            other.state_at(0) == state for other, state in user.first_states.items()
        ),
    }
    return [text for text, passed in checks.items() if not passed]


@patch.object(networks, "local_addresses", dict)  # So that it never hosts beyond loopback.
def run(seed, actions, minutes, folder, *, verbose):
    """Play one map, from its start again whenever a game ends, and return the faults."""
    random, tally, end = Random(seed), Tally(), time.monotonic() + minutes * 60
    faults, failed, turns, log = [], [], [], []
    while tally.done.total() < actions and time.monotonic() < end:
        game = new_game(seed, folder)
        game.drawn_seed, first = seed + len(turns), game.state
        (own := folder / f"game {len(turns)}").mkdir()
        furnish(own, game)
        language_menu.apply_saved_languages()
        window = MainWindow()
        window.showNormal()
        window.resize(1366, 768)
        window.document.load(game, None, modified=True)
        user = RandomUser(window, random, own, tally)
        work_on(user, actions, end)
        failed += check_history(user, first)
        faults += user.faults
        log += user.log
        turns.append(user.furthest_turn)
        user.document.close()
        user.window.close()
    if verbose:
        print(*log, sep="\n")
    if tally.share < 1 / 3:
        failed.append("Less than a third of the actions changed the game.")
    if tally.verbs.total() < tally.changes / 2:
        failed.append("Less than half of the changes were orders of play.")
    print(
        f"seed {seed}, {first.rules}: {tally.done.total()} actions, "
        f"{tally.changes} changed the game ({tally.share:.0%}), "
        f"{tally.verbs.total()} by orders of play; turns reached {turns}; {len(faults)} faults",
        *failed,
        dict(tally.done.most_common()),
        dict(tally.verbs.most_common()),
        sep="\n  ",
        flush=True,
    )
    return faults + failed


def _tell(_kind, _context, message):
    if not message.startswith("This plugin does not support"):  # Being off screen.
        print(message, file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=range(len(MAPS)))
    parser.add_argument("--actions", type=int, default=10_000, help="for each seed")
    parser.add_argument("--minutes", type=float, default=60, help="at most, for each seed")
    parser.add_argument("--verbose", action="store_true", help="list every action")
    arguments = parser.parse_args()
    os.environ.update(QT_QPA_PLATFORM="offscreen", LANGUAGE="en")
    faulthandler.enable()
    faulthandler.register(signal.SIGPROF, chain=True)  # It says where, and ends the process.
    qInstallMessageHandler(_tell)
    QLocale.setDefault(QLocale("en_GB"))
    application = QApplication([])
    application.setQuitOnLastWindowClosed(False)
    configure_application(application)
    atexit.register(application.clipboard().clear)  # Or Qt crashes as it shuts down.
    faults = []
    for seed in arguments.seeds:
        with tempfile.TemporaryDirectory() as name, chdir(name):
            os.environ.update(HOME=name, HEXWRIGHT_HOME=str(Path(name) / "home"))
            faults += run(
                seed, arguments.actions, arguments.minutes, Path(name), verbose=arguments.verbose
            )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
