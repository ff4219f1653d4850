"""Writes a game of each rule set in the present format: python -m release.write_games, from tests/

Each is in mid-game, with a step taken back, steps to redo, and posts and battles where the rules
have them. A game that is there already is left alone, since a released file must never change.
"""

import json
from functools import partial
from random import Random

from msgspec.structs import replace

import hexwright_engine
import hexwright_maps
from hexwright_engine.files import formats, versions
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.session import autoplay
from hexwright_engine.session.session import Session
from release import record
from support.games.campaigns import campaign, turn
from support.games.cardboard import cardboard_game
from support.games.nested_battles import stage_battle
from support.games.random_play import offered_orders
from support.games.wargames import random_order
from support.paths import SAVED

FOLDER = SAVED / f"format-{versions.GAME_FORMAT}"
_SEED = 7_395_194_397


def shown(path):
    """Return the digests of all that `show` tells the GM of a file."""
    return record.digests(hexwright_engine.open_game(path).gm().data())


def play(session, rng, steps):
    """Give random orders that the rules offer to the sides."""
    for _step in range(steps):
        offers = [each for each in offered_orders(session, rng) if session.state.side(each[0])]
        if not offers:
            session.order(session.rules.decisions(session.state)[0].choices[-1].order)
            continue
        offers[0] = (*offers[0][:2], 0.5)  # Handing in, which would make for empty turns.
        [(who, orders, _weight)] = rng.choices(offers, [each[2] for each in offers])
        if (order := rng.choice(orders)).verb not in ("eject", "withdraw"):  # Or it soon ends.
            session.order(order, by=who)


def start(state):
    return Session(replace(state, seed=_SEED, seating="gm").with_board(image=None))


def shipped(name):
    return start(formats.open_game(hexwright_maps.FOLDER / f"{name}.toml").state)


def after_three_turns(name, rng):
    """Bots play those, since random orders seldom lead to a fight."""
    session = shipped(name)
    list(autoplay.play_out(session, max_turns=3))
    for side in session.state.sides:
        session.order(f"gm control {side.id} human")
    play(session, rng, 4)
    return session


def campaign_with_battles(rng):
    session = campaign({"blue": "E3:2", "red": "E5:1 H8:1", "green": "H7:1"}, seed=_SEED)
    turn(session, "blue E3 move E4")
    turn(session, "blue E4 conquer E5", "green H7 recon H8")
    for place, arena in enumerate(["air", "skirmish"]):
        _key, battle = stage_battle(session, place, arena)
        play(battle, rng, 5)
        battle.undo()
    return session


def wargame_in_mid_combat(rng):
    session = shipped("10-the-crossing-of-the-len")
    while not (decision := session.rules.decisions(session.state)[0]).question:
        session.order(random_order(session, decision.who, rng), by=decision.who)
    return session


def free_play(_rng):
    session = start(cardboard_game(FOLDER).state)
    for line in ("c move E4", "d move B2", "a flip", "done gm", "t tray Reserve", "r move G4"):
        session.order(line)
    return session


_GAMES = {
    "air": partial(after_three_turns, "3-last-flight-out"),
    "campaign": campaign_with_battles,
    "skirmish": partial(after_three_turns, "8-the-tide-hall"),
    "wargame": wargame_in_mid_combat,
    "free": free_play,
}


def mid_game(rules):
    session = _GAMES[rules](Random(2))
    session.order("gm dice 2d6 for weather")
    session.take_back(session.head - 1, "Не тот бросок")
    if hasattr(session.rules, "post_reader"):
        name = posters_of(session.state)[0].name
        Inbox(session).paste(f"{name} — Today at 7:02 PM\nWe hold. Стоим <b>насмерть</b>.")
    session.edit(
        board_edits.paint_terrain(session.state, [session.state.board.grid.corner], "forest")
    )
    session.order("gm dice d20")
    session.undo()
    session.undo()
    return session


def main():
    FOLDER.mkdir(exist_ok=True)
    for rules in registry.rule_sets():
        paths = [FOLDER / f"{rules}{suffix}" for suffix in (".hexw", ".toml")]
        if not any(path.exists() for path in paths):
            session = mid_game(rules)
            for path in paths:
                formats.save_game(session, path)
            text = json.dumps(shown(paths[0]), separators=(",", ":"))
            (FOLDER / f"{rules}.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main()
