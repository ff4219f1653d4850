"""A small air mission for several people at one computer."""

from support.games.builders import bandit, flak, game, jet, play

PLAYERS = [
    {"name": "Ann", "side": "blue", "units": ["P1"]},
    {"name": "Bo", "side": "blue", "units": ["P2"]},
]


def mission(seating, **keys):
    """Return an air game with two blue players, who have not detected Z9."""
    units = jet(at="C18"), jet(id="P2", at="E18"), bandit(at="R4", facing=4), flak("U1", id="Z9")
    return game(*units, seating=seating, **{"players": PLAYERS, **keys})


def begun_mission(seating, **keys):
    """Return the mission after its first order."""
    session = mission(seating, **keys)
    play(session, "P1 fly C14 facing 1")
    return session
