"""From an order to the redrawn map, in each game, at its usual size and with ten times the units.

The games are the largest shipped scenarios, which bots have played into their third turn. The
larger size repeats the map and its units five times across and twice down, and is shown at the same
zoom, about the unit that is ordered. The window is 1366 × 768, with its style sheet and its working
copy, in the GM's view. A unit is selected and given a random move or attack, 20 times. The time
lasts until the order is stored, the panels are refreshed and the map is whole again; a move's
animation is skipped. The figures are the median and the 90th percentile. Handing in is not timed,
since that lets the bots play or carries out a whole turn.

What grows with the units is the work on the whole game: describing every counter, placing every
label, and judging the attacks on every enemy. Only what has changed is painted.

On a busy machine, `--processor` counts processor time, but the map then takes more frames.
"""

import itertools
import os
import random
import statistics
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).parents[1]))

import hexwright_maps
from hexwright.ui.window.launch import configure_application
from hexwright.ui.window.main_window import MainWindow
from hexwright_engine.files import formats
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.shared_orders import SetControl
from hexwright_engine.model.state import GM
from hexwright_engine.session import autoplay
from hexwright_engine.session.session import Session
from support.games.random_play import filled_order, unit_orders
from support.timing import clock, print_verdict, wait_until_drawn

GAMES = {
    "air combat": "3-last-flight-out",
    "campaign": "5-four-banners",
    "skirmish": "8-the-tide-hall",
    "wargame": "10-the-crossing-of-the-len",
}
ACROSS, DOWN, ORDERS, TARGET_MS = 5, 2, 20, 50


def repeated(state):
    """Return the game with its map and its units ten times over, on the same picture."""
    board, grid = state.board, state.board.grid
    columns, rows = (size + size % 2 for size in (grid.columns, grid.rows))  # Hexes stagger.
    shifts = list(
        itertools.product(range(0, ACROSS * columns, columns), range(0, DOWN * rows, rows))
    )

    def moved(cell, by):
        return cell[0] + by[0], cell[1] + by[1]

    def by_cell(values):
        return {moved(cell, by): value for by in shifts for cell, value in values.items()}

    def by_pair(values):
        return {
            (moved(one, by), moved(other, by)): value
            for by in shifts
            for (one, other), value in values.items()
        }

    walls = [  # Only the squares have any.
        replace(wall, points=tuple(moved(point, by) for point in wall.points))
        for by in shifts
        for wall in board.walls.values()
    ]
    units, trails = [], {}
    for copy, by in enumerate(shifts):
        for unit in state.units.values():
            name = f"{unit.id}x{copy}" if copy else unit.id
            units.append(replace(unit, id=name, at=moved(unit.at, by)))
            if trail := state.trails.get(unit.id):
                trails[name] = replace(trail, cells=tuple(moved(at, by) for at in trail.cells))
    larger = replace(grid, columns=ACROSS * columns, rows=DOWN * rows)
    board = replace(
        board,
        grid=larger.stretched_to_fill(board.image.width, board.image.height),
        image=replace(board.image, stretch=board.image.stretch * DOWN / ACROSS),
        terrain=by_cell(board.terrain),
        heights=by_cell(board.heights),
        roads=by_pair(board.roads),
        hexsides=by_pair(board.hexsides),
        walls=dict(enumerate(walls, 1)),
    )
    return replace(
        state.with_units(*units), board=board, owners=by_cell(state.owners), trails=trails
    )


def mid_game(name, *, tenfold):
    scenario = formats.open_game(hexwright_maps.FOLDER / f"{name}.toml")
    state = scenario.state
    # With no other way to win, ten times the special hexes cannot end a campaign early.
    options = {key: value for key, value in state.options.items() if "victory" not in key}
    session = Session(replace(state, seating="gm", seed=1, options=options), scenario.assets)
    list(autoplay.play_out(session, 2))
    if tenfold:
        session = Session(repeated(session.state), session.assets)
    for side in session.state.sides:
        session.order(SetControl(side.id, "human").to_order())
    return session


def random_orders(session, luck):
    """Yield units with an attack or a move for each, and None with each answer and hand-in."""
    rules = session.rules
    while not rules.result(session.state):
        waiting = rules.decisions(session.state)[0]
        own = [unit.id for unit in session.state.sorted_units() if unit.side == waiting.who]
        for name in luck.sample(own, len(own)):
            view = session.view(GM)
            if name in view.units and not rules.decisions(view)[0].question:
                moves, attacks, _others = unit_orders(rules, view, view.units[name], luck)
                if orders := moves + attacks:
                    yield name, luck.choice(orders)
        yield None, filled_order(rules.decisions(session.state)[0].choices[-1], luck)


def order_times(window, session, cell_size):
    """Return the milliseconds that each order took, and the cells' size on the screen."""
    window.document.load(session, None)
    view_state, canvas, times = window.document.view_state, window.map_ui.canvas, []
    wait_until_drawn(window)
    cell_size = cell_size or canvas.frame.cell_size
    canvas.zoom_by(cell_size / canvas.frame.cell_size)
    for unit, order in random_orders(session, random.Random(1)):
        if unit:
            view_state.select(Selection.of(unit))
            canvas.reveal(view_state.view.units[unit].at)
        wait_until_drawn(window)
        started = clock()
        is_taken = view_state.give_order(order)
        wait_until_drawn(window)
        if unit and is_taken:
            times.append((clock() - started) * 1000)
        if len(times) == ORDERS:
            break
    assert len(times) == ORDERS
    assert window.document.storage.has_working_copy
    assert window.map_ui.panels.orders.isVisible()
    window.document.close()
    return times, cell_size


def measure(window, game):
    figures, cell_size = [], None
    for tenfold in (False, True):
        session = mid_game(GAMES[game], tenfold=tenfold)
        units = len(session.state.units)
        times, cell_size = order_times(window, session, cell_size)
        figures.append((units, statistics.median(times), statistics.quantiles(times, n=10)[-1]))
    usual, large = figures
    own, baseline = (
        f"{n} units: {half:.0f} ms, 90% under {most:.0f}" for n, half, most in (large, usual)
    )
    return print_verdict(
        f"From an order to the redrawn map, {game}",
        own,
        baseline,
        f"{TARGET_MS} ms at both sizes, and linear",
        max(usual[2], large[2]) < TARGET_MS and large[1] <= usual[1] * ACROSS * DOWN,
    )


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        application = QApplication([])
        configure_application(application)
        window = MainWindow()
        window.showNormal()
        window.resize(1366, 768)
        return all([measure(window, game) for game in GAMES])  # noqa: C419


if __name__ == "__main__":
    sys.exit(not main())
