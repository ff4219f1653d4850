"""`show`, `moves` and `targets` as whole processes, beside a Python that does nothing.

Each is the median of three, on each rule set's shipped scenario with the most units, as a `.toml`
and as a `.hexw`. The row gives the quickest and the slowest.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import hexwright_maps
from hexwright_engine.files import formats
from support.timing import HEXWRIGHT, medians, print_verdict, time_process

MOST_SECONDS = 0.3


def questions(folder):
    """For each rule set, of its shipped scenario with the most units, as text and as a game."""
    games = [(formats.open_game(path), path) for path in hexwright_maps.scenarios()]
    games.sort(key=lambda game: len(game[0].state.units))
    for rules, (session, path) in {game[0].state.rules: game for game in games}.items():
        formats.save_game(session, saved := folder / f"{rules}.hexw")
        unit = next(iter(session.state.units))
        for file in (path, saved):
            moves = [] if rules == "free" else [["moves", file, unit]]  # Those rules judge none.
            for words in (["show", file], *moves, ["targets", file, unit]):
                yield f"{words[0]}, {rules}, {file.suffix}", [*HEXWRIGHT, *words]


if __name__ == "__main__":
    print(__doc__)
    with tempfile.TemporaryDirectory() as name:
        asked = dict(questions(Path(name)))
        time_process(next(iter(asked.values())))
        idle, *costs = medians([[sys.executable, "-c", ""], *asked.values()], 3)
    for question, cost in zip(asked, costs, strict=True):
        print(f"{question:26}{cost.seconds:.2f} s ({cost.processor:.2f} of processor)")
    least, most = min(costs).seconds, max(costs).seconds
    figures = f"{least:.2f} to {most:.2f} s", f"Python alone: {idle.seconds:.2f} s"
    met = print_verdict(
        "`moves`, `targets`, `show`", *figures, f"{MOST_SECONDS} s", most < MOST_SECONDS
    )
    sys.exit(not met)
