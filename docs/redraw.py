"""Makes the manual's pictures again from the shipped scenarios: `python docs/redraw.py`."""

from pathlib import Path

import hexwright_maps
from hexwright import qt
from hexwright.imagery.gallery import Gallery
from hexwright.publish import picture
from hexwright.publish.plan import Plan
from hexwright_engine.files.formats import open_game

PICTURES = Path(__file__).with_name("pictures")
FIRST_TURN = (
    "P1 fly L5 facing 3 via H4",
    "P2 fly H8 facing 3 altitude 2",
    "done blue",
)


def posted_turn() -> None:
    session = open_game(hexwright_maps.FOLDER / "2-harbour-strike.toml")
    session.drawn_seed = 1
    for line in FIRST_TURN:
        session.order(line)
    drawn = picture.draw(session.view("public"), Gallery(session.assets), Plan(1600))
    picture.save(drawn, PICTURES / "posted-turn.jpg")


if __name__ == "__main__":
    qt.start_for_drawing()
    posted_turn()
