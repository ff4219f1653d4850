"""Both sides' goals and briefings, made from the attacker's aim."""

from hexwright_engine.model.fields import Values
from hexwright_engine.rules.air.arena.aircraft_selection import AIRCRAFT_PER_SIZE
from hexwright_engine.ruleset.engagements import BattleSite, Engagement
from hexwright_engine.text import N_, _

LAST_TURN = 10
BASE_ID = "T1"
HELD_RADIUS, SCOUTED_RADIUS = 5, 1

_BRIEFINGS = {
    "scout": (
        N_("Scout {cell}, then bring all your aircraft home over any edge."),
        N_("Scouts are making for {cell}. Shoot one down before they are all away."),
    ),
    "demolish": (
        N_("Destroy the target in {cell}."),
        N_("A raid is coming. Keep the target in {cell} standing."),
    ),
    "hold": (
        N_("Be the stronger within {radius} of {cell} when the last turn ends."),
        N_("Be at least as strong within {radius} of {cell} when the last turn ends."),
    ),
    "destroy": (
        N_("Clear the sky, or be the stronger in it when the last turn ends."),
        N_("Clear the sky, or be at least as strong in it when the last turn ends."),
    ),
}


def briefings(engagement: Engagement, site: BattleSite) -> tuple[str, str]:
    """Return the attacker's briefing and the defender's."""
    attack, defence = _BRIEFINGS[engagement.aim]
    where = {"cell": site.board.grid.name(site.centre), "radius": HELD_RADIUS}
    return _(attack).format(**where), _(defence).format(**where)


def goals(engagement: Engagement, site: BattleSite) -> dict[str, Values]:
    """Return the mission's goals table."""
    centre, aircraft_count = list(site.centre), AIRCRAFT_PER_SIZE * engagement.attacker.size
    by_aim: dict[str, dict[str, Values]] = {
        "scout": {
            "scout": {"type": "reach", "at": centre, "radius": SCOUTED_RADIUS},
            "return": {"type": "leave", "count": aircraft_count},
        },
        "demolish": {"demolish": {"type": "destroy", "units": [BASE_ID]}},
        "hold": {"hold": {"type": "hold", "at": centre, "radius": HELD_RADIUS}},
        "destroy": {"destroy": {"type": "hold"}},
    }
    common = {"side": engagement.attacker.side.id, "turn": LAST_TURN}
    attack = {name: {**common, **goal} for name, goal in by_aim[engagement.aim].items()}
    # The defender does not see the attacker's goals, so its own repeats the area.
    area: Values = {
        key: goal[key] for goal in attack.values() for key in ("at", "radius") if key in goal
    }
    return {**attack, "defend": {"side": engagement.defender.side.id, "type": "deny", **area}}
