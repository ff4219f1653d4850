"""A campaign with two battles that wait to be fought under other rules."""

from functools import cache

import hexwright_resources
from hexwright_engine.files.battle_site_image import make_site
from hexwright_engine.files.formats import open_game
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import selection_edits, setup_edits
from hexwright_engine.ruleset.engagements import arena_of
from hexwright_engine.session import battles
from support.games.campaigns import campaign, turn


@cache
def library():
    whole = setup_edits.new_map("free")
    for path in sorted((hexwright_resources.FOLDER / "libraries").glob("*.toml")):
        state = open_game(path).state
        whole = selection_edits.import_types(
            whole, selection_edits.Clip(types=state.types, tables=state.tables)
        )
    return whole


def two_fronts(**keys):
    """Return a campaign in which blue's conquest of E5 and green's recon of H8 both wait."""
    forces = {"blue": "E4:2", "red": "E5:1 H8:1", "green": "H7:1"}
    session = campaign(forces, holds={"red": "E6"}, bases={"red": "E5:1"}, **keys)
    turn(session, "blue E4 conquer E5", "green H7 recon H8")
    return session


def stage_battle(session, place=0, rules="air"):
    """Stage one of the waiting battles under other rules. Return its key and its session."""
    engagement, rules = (
        session.rules.battles.engagements(session.state)[place],
        registry.rule_sets()[rules],
    )
    site = make_site(session, engagement, arena_of(rules).grid(engagement))
    session.add_battle(
        engagement.key, battles.stage_battle(session, engagement, rules, site, library())
    )
    return engagement.key, session.battles[engagement.key]
