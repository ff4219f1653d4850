"""Turns an army list into a squad: which characters, and how many of each."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from hexwright_engine.model.state import State, Unit, UnitType
from hexwright_engine.rules.skirmish.bots.damage_score import firepower
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character, character_of
from hexwright_engine.ruleset.engagements import Party, name_words
from hexwright_engine.ruleset.rosters import Pick

_STRENGTH_PER_SIZE, _POINTS_PER_SIZE = 120, 500
"""The strength of a force of size 1, which is some eight plain troopers', and its list's points."""
_TROOPER = UnitType(CHARACTER.id, {"hit_points": 30, "defence": 14, "attack": 6, "damage": 10})
_DEFAULT_PICKS = (
    Pick("", "hq", 130),
    Pick("", "troops", 170),
    Pick("", "fast", 90),
    Pick("", "heavy", 110),
)
_SLOTS = (
    ("hq", {"double-attack"}),
    ("heavy", {"accurate-shot", "kohun-infestation", "draw-fire"}),
    ("fast", {"stealth", "invisible"}),
)
"""The abilities that put a card in a slot. Others are elite, or troops if they have none."""
_ABILITY_FACTORS = {
    "accurate-shot": 1.1,
    "evade": 1.25,
    "melee": 0.7,
    "super-stealth": 1.2,
    "cloaked": 1.2,
}


class Recruit(NamedTuple):
    """One character of a squad: its card and its name."""

    type: str
    name: str
    """The name from the army list, or empty if that is only the card's name."""


def strength(character: Character) -> float:
    """Return a character's strength by Lanchester's square law, so that a squad's can be summed."""
    hit = min(0.95, max(0.05, (26 - character.defence) / 20))  # By an attack of +5.
    factor = math.prod(_ABILITY_FACTORS.get(ability, 1) for ability in sorted(character.abilities))
    return max(1.0, factor * math.sqrt(firepower(character) * character.hit_points / hit) * 0.9)


def cards_of(library: State) -> Mapping[str, UnitType]:
    """Return a library's character types, or a plain trooper if it has none."""
    cards = {
        name: card for name, card in sorted(library.types.items()) if card.kind == CHARACTER.id
    }
    return cards or {"trooper": _TROOPER}


def _faction_of(card: str) -> str:
    return "".join(name_words(card)[:1])


def choose_factions(cards: Mapping[str, UnitType], parties: tuple[Party, Party]) -> list[str]:
    """Return each party's faction: the one that it names, or else an unused one.

    Cards whose names start with the same word are a faction.
    """
    factions = list(dict.fromkeys(map(_faction_of, cards)))
    chosen = [next((f for f in factions if f in name_words(each.faction)), "") for each in parties]
    for index, faction in enumerate(chosen):
        chosen[index] = faction or next((f for f in factions if f not in chosen), factions[0])
    return chosen


def _slot(character: Character) -> str:
    default = "elite" if character.abilities else "troops"
    return next((slot for slot, abilities in _SLOTS if abilities & character.abilities), default)


def _recruit_for(pick: Pick, samples: Mapping[str, Character], faction: str) -> Recruit:
    """Return the card that a pick names, or else the one nearest to its slot and points."""
    own = [card for card in samples if _faction_of(card) == faction]
    if words := name_words(pick.name):
        for card in (*own, *samples):
            if words in (name_words(card), name_words(card)[1:]):
                return Recruit(card, "")
    slot = pick.slot if pick.slot in ("hq", "elite", "fast", "heavy") else "troops"
    fitting = (
        [card for card in own if _slot(samples[card]) == slot]
        or [card for card in samples if _slot(samples[card]) == slot]
        or own
    )
    wanted_strength = pick.points * _STRENGTH_PER_SIZE / _POINTS_PER_SIZE
    return Recruit(
        min(fitting, key=lambda card: abs(strength(samples[card]) - wanted_strength)), pick.name
    )


def build_squad(party: Party, cards: Mapping[str, UnitType], faction: str) -> list[Recruit]:
    """Return a squad as strong as the party's size, shared among its picks by their points."""
    state = State("skirmish", types=cards)
    samples = {
        card: character_of(state, Unit(card, CHARACTER.id, (0, 0), type=card)) for card in cards
    }
    picks = sorted(
        party.picks or _DEFAULT_PICKS, key=lambda pick: (pick.slot != "hq", -pick.points)
    )
    recruits = [_recruit_for(pick, samples, faction) for pick in picks]
    costs = [strength(samples[recruit.type]) for recruit in recruits]
    counts, left = [0] * len(picks), float(_STRENGTH_PER_SIZE * party.size)

    def share(index: int) -> tuple[bool, float]:
        # Every pick has one character before any has two, and a leader is one of a kind.
        again = counts[index] > 0 and picks[index].slot == "hq"
        return again, counts[index] * costs[index] / max(1, picks[index].points)

    while left > 0:
        fitting = [index for index, cost in enumerate(costs) if cost <= left + min(costs) / 2]
        if not fitting and any(counts):
            break
        index = min(fitting or [0], key=share)
        counts[index] += 1
        left -= costs[index]
    return [
        recruit for recruit, count in zip(recruits, counts, strict=True) for _one in range(count)
    ]
