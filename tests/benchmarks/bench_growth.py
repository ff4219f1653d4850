"""How a campaign's file grows with its turns: at 200, beside 20.

The game is `tests/examples/campaign-supply.toml`, with each turn ended by `done gm`.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from hexwright_engine.files.formats import open_game, save_game
from support.paths import EXAMPLES
from support.timing import print_verdict

SHORT, LONG = 20, 200


def kilobytes(turns):
    session = open_game(EXAMPLES / "campaign-supply.toml")
    while session.state.turn <= turns:
        session.order("done gm")
    with tempfile.TemporaryDirectory() as folder:
        save_game(session, path := Path(folder, "game.hexw"))
        return path.stat().st_size / 1000


if __name__ == "__main__":
    short, long = kilobytes(SHORT), kilobytes(LONG)
    met = print_verdict(
        f"A campaign's file after {LONG} turns",
        f"{long:.0f} KB, {long / short:.1f} times",
        f"After {SHORT}: {short:.0f} KB",
        f"{LONG // SHORT} times",
        long <= short * LONG / SHORT,
    )
    sys.exit(not met)
