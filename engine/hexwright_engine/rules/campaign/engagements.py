"""Describes the waiting battles as engagements, for another rule set to play out."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import ACTION_LABELS
from hexwright_engine.rules.campaign.turn_state import Battle
from hexwright_engine.ruleset.engagements import BattleAim, Engagement, Party
from hexwright_engine.text import _

_AIMS: dict[str, BattleAim] = {
    "recon": "scout",
    "sabotage": "demolish",
    "cut": "hold",
    "conquer": "destroy",
}
_SEEDS = 2**52
"""The number of seeds that a battle can have. JSON holds any of them exactly."""


def battle_key(turn: int, battle: Battle) -> str:
    """Return the key under which a battle is stored in games.

    It holds all the battle's terms, so that other terms make another battle.
    """
    cells = (f"{column},{row}" for column, row in (battle.start, battle.at))
    sides = battle.attacker, battle.defender
    terms = (*battle.forces, battle.defences, int(battle.corner))
    return " ".join(map(str, (turn, battle.verb, *sides, *cells, *terms)))


def battle_with_key(context: CampaignContext, key: str) -> Battle:
    """Return the waiting battle that has this key."""
    return next(b for b in context.turn_state.battles if battle_key(context.turn, b) == key)


def battle_title(context: CampaignContext, battle: Battle) -> str:
    """Return a battle's title, such as "Conquest of F2"."""
    return attack_title(context.state, battle.verb, battle.at)


def attack_title(view: State, verb: str, at: Cell) -> str:
    """Return a title such as "Conquest of F2"."""
    name = view.board.grid.name(at)
    return _("{action} of {cell}").format(action=_(ACTION_LABELS[verb]), cell=name)


def pending_engagements(context: CampaignContext) -> list[Engagement]:
    """Return an engagement for each waiting battle."""
    return [_engagement(context, battle) for battle in context.turn_state.battles]


def _engagement(context: CampaignContext, battle: Battle) -> Engagement:
    view, key, base = context.state, battle_key(context.turn, battle), context.base(battle.at)
    return Engagement(
        key=key,
        title=battle_title(context, battle),
        aim=_AIMS[battle.verb],
        attacker=_party(view, battle.attacker, battle.forces[0]),
        defender=_party(view, battle.defender, battle.forces[1]),
        start=battle.start,
        at=battle.at,
        has_base=base is not None and not base.values.get("bare"),
        defences=battle.defences,
        picks_corner=battle.corner,
        # Derived from the campaign's seed, so that setting the battle up again gains nothing.
        seed=Dice(view.seed or 0).roll(context.turn, "", key, sides=_SEEDS).value,
    )


def _party(view: State, side_id: str, size: int) -> Party:
    side, roster = view.side(side_id), ARMY_LISTS.roster_of(view, side_id)
    assert side
    players = tuple(player for player in view.players if player.side == side_id)
    picks = roster.lists[list(ARMY_LISTS.lists)[size - 1]]
    return Party(side, players, size, roster.faction, picks)
