"""A game of 10,000 steps in the window, with its History panel and working copy; and of 1,000.

The game is a campaign of random orders and dice, about 400 turns of 60 units, in a 1366 × 768
window. Opening lasts until the map is drawn. The jump is the slowest of ten, and with its redrawing
their median. The commit is the median of 40, without redrawing. The first change after opening also
makes the whole working copy; it is timed once, likewise until it is stored and the panels have it.

On a busy machine, `--processor` counts processor time.
"""

import os
import random
import statistics
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).parents[1]))

import hexwright_maps
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.files import formats
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import Unit
from hexwright_engine.session.session import Session
from support.timing import clock, print_verdict, wait_until_drawn

SHORT, LONG = 1000, 10_000
TARGETS_MS = {
    "open": 1000,
    "jump, worst": 100,
    "jump and redraw, median": 100,
    "commit, median": 20,
}
FIRST_CHANGE_MS = 50
MOST_UNITS = 60


def start():
    """Four banners, with a GM, more armies and no last turn."""
    scenario = formats.open_game(hexwright_maps.FOLDER / "5-four-banners.toml")
    state = scenario.state
    options = {"battles": "roll", "step_through": False, "ap": 30}
    sides = tuple(replace(side, control="human") for side in state.sides)
    taken = {unit.at for unit in state.units.values() if unit.kind == "army"}
    units = dict(state.units)
    for side in sides:
        held = sorted(at for at, owner in state.owners.items() if owner == side.id)
        for number, at in enumerate([at for at in held if at not in taken][:6]):
            units[f"{side.id}{number}"] = Unit(f"{side.id}{number}", "army", at, side.id)
    state = replace(state, seating="gm", seed=1, sides=sides, options=options, units=units)
    return Session(state, scenario.assets)


def orders(session, luck):
    """For ever: a random order, legal or not, and a roll for each army; then the hand-ins."""
    while True:
        state = session.state
        # The map stays about as full, so that only the history's length differs.
        building = ["base", "troops", "defence"] if len(state.units) < MOST_UNITS else []
        verbs = ["move", "move", "move", "road", *building]
        for side in state.sides:
            armies = [u for u in state.units.values() if u.kind == "army" and u.side == side.id]
            for army in armies:
                verb = luck.choice(verbs)
                to = luck.choice(state.board.grid.neighbours(army.at))
                yield make_order(
                    verb, side=side.id, at=army.at, to=to if verb in ("move", "road") else None
                )
                yield make_order("dice", who=side.id, dice="2d6")
            yield make_order("done", who=side.id)
        if session.state.turn == state.turn:
            yield make_order("done", who="gm")


def play(session, steps, luck):
    for given in orders(session, luck):
        with suppress(IllegalOrder):
            session.order(given)
        if session.head >= steps:
            return


def timed(window, action):
    """Until the document and its panels have the result; and until all of it is drawn."""
    start = clock()
    action()
    done = clock()
    wait_until_drawn(window)
    return (done - start) * 1000, (clock() - start) * 1000


def spread(name, times):
    for label, column in zip((name, f"{name} and redraw"), zip(*times, strict=True), strict=True):
        yield f"{label}, median", statistics.median(column)
        yield f"{label}, worst", max(column)


def measure(window, path):
    document, luck = window.document, random.Random(2)

    def open_game():
        window.files.open_path(path)
        window.map_ui.panels.show(window.map_ui.panels.history)

    times = {"open": timed(window, open_game)[1]}
    assert window.map_ui.panels.history.isVisible()
    # It is this that writes the whole game to the working copy.
    times["first change"] = timed(window, lambda: document.view_state.give_order("gm dice 2d6"))[0]
    last, box = document.editor.session.head, window.map_ui.panels.history.turn
    turns = [1, box.maximum(), *luck.sample(range(2, box.maximum()), min(8, box.maximum() - 2))]
    jumps = []
    for turn in turns:
        jumps.append(timed(window, partial(box.setValue, turn)))
        assert document.view_state.view.turn == turn
    document.editor.go_to_step(last)

    commits = []
    for given in orders(document.editor.session, luck):
        head, took = (
            document.editor.session.head,
            timed(window, partial(document.view_state.give_order, given)),
        )
        if document.editor.session.head > head:
            commits.append(took)
        if len(commits) == 40:
            break
    assert document.storage.has_working_copy
    document.close()
    return times | dict(spread("jump", jumps)) | dict(spread("commit", commits))


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        application = QApplication.instance() or QApplication([])
        session, luck, window = start(), random.Random(1), MainWindow()
        window.showNormal()
        window.resize(1366, 768)
        paths = {steps: Path(home, f"{steps}.hexw") for steps in (100, SHORT, LONG)}
        for steps, path in paths.items():
            play(session, steps, luck)
            formats.save_game(session, path)
        turns, size = session.state.turn, paths[LONG].stat().st_size
        del session
        # The first only loads the modules, so that the baseline does not pay for them.
        _first, short, long = (measure(window, path) for path in paths.values())
    print(f"A campaign of {turns} turns, {size / 1e6:.0f} MB, on {application.platformName()}")
    print(f"{'In ms':26}{LONG:8,} steps  baseline: {SHORT:,}  target")
    for name, took in long.items():
        print(f"{name:26}{took:14.1f}{short[name]:17.1f}{TARGETS_MS.get(name, ''):8}")
    linear = all(long[name] <= short[name] * LONG / SHORT for name in TARGETS_MS)
    own, baseline = (", ".join(f"{t[name]:.0f}" for name in TARGETS_MS) for t in (long, short))
    is_quick = print_verdict(
        "10,000 steps: open, jump to a turn, the same with its redrawing, commit a step",
        f"{own} ms",
        f"At 1,000 steps: {baseline} ms",
        ", ".join(map(str, TARGETS_MS.values())) + " ms, and linear",
        linear and all(long[name] < most for name, most in TARGETS_MS.items()),
    )
    is_first_quick = print_verdict(
        "The first change after opening a game of 10,000 steps",
        f"{long['first change']:.0f} ms",
        f"At 1,000 steps: {short['first change']:.0f} ms",
        f"{FIRST_CHANGE_MS} ms",
        long["first change"] < FIRST_CHANGE_MS,
    )
    return is_quick and is_first_quick


if __name__ == "__main__":
    sys.exit(not main())
