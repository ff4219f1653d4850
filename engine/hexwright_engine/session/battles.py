"""A game's battles that are fought under other rules, each a game with a history of its own.

They stand outside the campaign's undo. A battle is kept under its engagement's key, so it is out
of sight while the campaign does not offer that engagement, and is back as soon as it does.
"""

import copy
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.assets import Asset, assets_used
from hexwright_engine.model.edit import make_edit
from hexwright_engine.model.reports import TurnReport
from hexwright_engine.model.shared_events import BattleFought
from hexwright_engine.model.state import GM, PUBLIC, Player, State
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.core import LAST_TURN_OPTION, RuleSet, option_values
from hexwright_engine.ruleset.engagements import (
    BattleResult,
    BattleSite,
    Engagement,
    HasArena,
    arena_of,
)
from hexwright_engine.session import autoplay
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _

_TYPICAL_TURNS = 20
"""The length that the progress bar assumes for a battle with no last turn."""


class BattleEntry(NamedTuple):
    """One of a campaign's battles: its key, its turn and its cell."""

    key: str
    turn: int
    at: Cell


def arenas() -> list[RuleSet]:
    """Return the rule sets that can fight another game's battles."""
    return [rules for rules in registry.rule_sets().values() if isinstance(rules, HasArena)]


def engagements(campaign: Session) -> list[Engagement]:
    """Return the campaign's battles that wait to be fought."""
    battles = campaign.rules.battles
    return battles.engagements(campaign.state) if battles else []


def waiting_engagement(campaign: Session, key: str) -> Engagement | None:
    """Return the waiting battle with this key, or None if it no longer waits."""
    offered = engagements(campaign)
    return next((each for each in offered if each.key == key), None)


def battle_sheet(campaign: Session, key: str) -> TurnReport:
    """Return the sheet of a waiting battle. It holds only what is public."""
    assert campaign.rules.battles
    return campaign.rules.battles.sheet(campaign.view(PUBLIC), key)


def stage_battle(
    campaign: Session,
    engagement: Engagement,
    rules: RuleSet,
    site_and_assets: tuple[BattleSite, Mapping[str, Asset]],
    library: State,
) -> Session:
    """Return a battle that has not begun. It is no part of the campaign until it is added."""
    arena, (site, assets) = arena_of(rules), site_and_assets
    assert arena
    others = [
        campaign.battles[e.key].state for e in list_battles(campaign) if e.key != engagement.key
    ]
    earlier = [other for other in others if other.rules == rules.id]
    state = arena.with_veterans(arena.stage(engagement, site, library), earlier)
    state = replace(
        state, title=engagement.title, seed=engagement.seed, seating=campaign.state.seating
    )
    validation.check_state(state)
    return Session(state, {**campaign.assets, **assets})


def discard(campaign: Session, key: str) -> None:
    """Delete a battle for good, with the pictures that it alone has."""
    own = _pictures_used(campaign.battles.pop(key), set(campaign.assets))
    for game in (campaign, *campaign.battles.values()):
        own -= _pictures_used(game, own)
    for picture in own:
        del campaign.assets[picture]


def _pictures_used(game: Session, among: set[str]) -> set[str]:
    """Return those pictures that the game shows, or that undo or redo could bring back."""
    history = msgspec.json.encode([step.change for step in game.steps])
    shown = set(assets_used(game.state))
    return {key for key in among if key in shown or key.encode() in history}


def battle_result(battle: Session) -> BattleResult | None:
    """Return how a battle ended; None while it goes on, or under rules that cannot say."""
    arena = arena_of(battle.rules)
    return arena.result(battle.state) if arena and battle.state.started else None


def played_by_bots(battle: Session, progress: Callable[[float], None]) -> Session:
    """Return a copy that bots have played to its end, so that cancelling changes nothing."""
    trial = copy.copy(battle)
    trial.steps, trial.assets = battle.done_steps, dict(battle.assets)
    if not trial.state.players:
        # Or, with nobody left to be a player, "all players" would see nothing of it.
        sides = trial.state.player_sides() or [side.id for side in trial.state.sides]
        players = tuple(Player(side, side) for side in sides)
        trial.edit(make_edit(replace(trial.state, players=players), "people"))
    last = option_values(trial.rules, trial.state).get(LAST_TURN_OPTION) or _TYPICAL_TURNS
    for _step in autoplay.play_out(trial):
        progress(min(1, trial.state.turn / last))
    return trial


def resolved_battle_key(step: Step) -> str:
    """Return the key of the battle whose result this step entered, if any."""
    return next((fought.key for fought in map(BattleFought.of, step.events) if fought), "")


def resolved_battles(campaign: Session) -> Iterator[BattleEntry]:
    """Yield the battles whose results are in and were not taken back, oldest first."""
    for step in (campaign.steps[index] for index in campaign.effective_steps()):
        for fought in map(BattleFought.of, step.events):
            if fought and fought.key in campaign.battles:
                yield BattleEntry(fought.key, step.turn, fought.at)


def list_battles(campaign: Session) -> Iterator[BattleEntry]:
    """Yield the resolved battles, then those under way."""
    yield from resolved_battles(campaign)
    for engagement in engagements(campaign):
        if engagement.key in campaign.battles:
            yield BattleEntry(engagement.key, campaign.state.turn, engagement.at)


def find_battle(campaign: Session, word: str) -> Session:
    """Return a battle by its cell and turn, like "E5:3". With no turn, the latest in that cell."""
    name = campaign.state.board.grid.name
    names = {f"{name(each.at)}:{each.turn}": each.key for each in list_battles(campaign)}
    for label, key in reversed(names.items()):
        if word.casefold() in (label.casefold(), label.casefold().partition(":")[0]):
            return campaign.battles[key]
    if not names:
        raise InvalidValue(_("This game holds no battle."))
    message = _("There is no battle “{word}”. Choose one of: {names}.")
    raise InvalidValue(message.format(word=word, names=", ".join(names)))


def battle_visible_to(campaign: Session, key: str, viewer: str) -> Session | None:
    """Return a battle if the viewer may see it: the GM, or its own sides once it has begun."""
    battle = campaign.battles.get(key)
    if battle and (viewer == GM or (battle.state.started and battle.state.side(viewer))):
        return battle
    return None
