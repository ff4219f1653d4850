"""Small skirmishes for tests. Squares and abilities are written in one string, like "E6 B9"."""

from hexwright_engine.model.state import GM
from hexwright_engine.rules.skirmish.turn_state import TurnState
from support.games.builders import facts, game

CARD = {"hit_points": 100, "defence": 15, "attack": 5, "damage": 10, "force": 5}
"""A character's default values: a roll of 10 just hits, and one of 14 in cover."""
SIDES = ("blue", "red", "green")


def _character(side):
    def character(name, at, abilities="", **values):
        return {
            **CARD,
            "id": name,
            "side": side,
            "at": at,
            "abilities": abilities.split(),
            **values,
        }

    return character


blue, red, green = map(_character, SIDES)


def wall(*points, **keys):
    return {"points": [list(point) for point in points], **keys}


def skirmish(*units, low="", solid="", difficult="", grid=None, **keys):
    """Return a skirmish on 16 × 16 squares. Every side is a human who is present to answer."""
    terrain = {"low": low, "solid": solid, "difficult": difficult}
    fielded = {"blue", "red", *(unit["side"] for unit in units)}
    session = game(
        *units,
        rules="skirmish",
        grid={"kind": "square", "columns": 16, "rows": 16, **(grid or {})},
        sides=[{"id": side, "control": "human"} for side in SIDES if side in fielded],
        terrain={key: cells.split() for key, cells in terrain.items() if cells},
        **keys,
    )
    session.present = frozenset(fielded)
    return session


def verdicts(session, name="hero", weapon="attack"):
    """Return a character's attacks with one weapon, legal or not, by target."""
    attacks = session.rules.combat.attacks(session.state, [session.state.units[name]])
    return {each.target: each for each in attacks if each.weapon == weapon}


def legal(session, name="hero", weapon="attack"):
    """Return a character's legal targets, with "+4" after those in cover."""
    attacks = verdicts(session, name, weapon).values()
    return " ".join(each.target + "+4" * each.cover for each in attacks if each.order)


def costs(session, name="hero"):
    """Return the cost of each square that a character can move to."""
    return {
        each["to"]: each["cost"] for each in session.rules.movement.list_moves(session.state, name)
    }


def wounds(session):
    """Return the hit points lost by each character who has lost any."""
    left = {name: facts(session, name, "hit_points", "health") for name in session.state.units}
    return {name: full - health for name, (full, health) in left.items() if health < full}


def turn_state_of(session):
    return TurnState.of(session.state)


def reacting_side(session):
    """Return the side that has to say whether it reacts, or None."""
    return next(
        (each.who for each in session.rules.decisions(session.view(GM)) if each.question), None
    )
