"""The units of a staged battle, and where they start."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air.arena import aircraft_selection, objectives
from hexwright_engine.rules.air.deployment import formation
from hexwright_engine.ruleset.engagements import BattleAim, BattleSite, Engagement, Party
from hexwright_engine.text import N_, _

ATTACKER_DISTANCE = 11
"""The hexes from the attackers to the middle, which is beyond the default AA's radar."""
BASE_DURABILITY = 42
_DIRECTIONS = (
    N_("North"),
    N_("North-east"),
    N_("South-east"),
    N_("South"),
    N_("South-west"),
    N_("North-west"),
)
DEFENDER_DISTANCE = 2
"""The hexes from the middle back to the defenders."""
_AA_DISTANCE = 3
"""The hexes from the middle to the AA. Any nearer, the middle would be inside its least range."""
_AA_TYPE = "Thistle"
"""The default AA. It is a SAM, since aircraft simply climb above guns."""


def units(engagement: Engagement, site: BattleSite, library: State) -> list[Unit]:
    """Return both sides' aircraft, and the defender's base and AA, at their starting hexes."""
    grid, centre = site.board.grid, site.centre
    direction = grid.facing_towards(grid.centre(centre), grid.centre(site.approach))
    back = grid.turned(direction, 3)
    attackers = formation(grid, grid.ahead(centre, direction, ATTACKER_DISTANCE), back)
    defenders = formation(grid, grid.ahead(centre, back, DEFENDER_DISTANCE), direction)
    task = {"task_at": list(centre)}
    # Seen from the start, or the defenders, who move second, would nearly always fire first.
    seen = {"facing": direction, "detected": True, **task}
    attack = _aircraft(engagement.attacker, library, engagement.aim, {"facing": back, **task})
    defence = _aircraft(engagement.defender, library, "destroy", seen)
    flying = [*zip(attack, attackers, strict=False), *zip(defence, defenders, strict=False)]
    return [
        *(replace(unit, id=f"P{n}", at=at) for n, (unit, at) in enumerate(flying, 1)),
        *_base(engagement, centre),
        *_defences(engagement, site, library, direction),
    ]


def approaches(engagement: Engagement, site: BattleSite) -> dict[str, Values]:
    """Return the approaches table, which is empty unless the attacker has scouted the hex."""
    grid, side = site.board.grid, engagement.attacker.side.id
    return {
        _(name): {
            "side": side,
            "at": list(grid.nearest(grid.ahead(site.centre, direction, ATTACKER_DISTANCE))),
            "facing": grid.turned(direction, 3),
        }
        for direction, name in enumerate(_DIRECTIONS if engagement.picks_corner else (), 1)
    }


def _aircraft(party: Party, library: State, aim: BattleAim, values: Values) -> Iterator[Unit]:
    """Yield a party's aircraft, armed for its aim but with no ids or positions yet."""
    for number, name in enumerate(aircraft_selection.types_for(party, library), 1):
        strikes = aim == "demolish" and (number <= 2 or number % 2 == 1)
        plane = Unit("", "aircraft", (0, 0), party.side.id, name, values)
        yield plane.with_values(
            stores=aircraft_selection.stores_for(library, name, strikes=strikes),
            task="strike" if strikes else "intercept",
            ew=aircraft_selection.scout_ew(library, name) if aim == "scout" else None,
        )


def _base(engagement: Engagement, centre: Cell) -> Iterator[Unit]:
    """Yield the defender's base, or a camp if there is none and a raid needs a target."""
    if engagement.has_base or engagement.aim == "demolish":
        name = _("Base") if engagement.has_base else _("Camp")
        values = {"name": name, "durability": BASE_DURABILITY, "detected": True}
        yield Unit(objectives.BASE_ID, "ground", centre, engagement.defender.side.id, values=values)


def _defences(
    engagement: Engagement, site: BattleSite, library: State, direction: int
) -> Iterator[Unit]:
    grid, side = site.board.grid, engagement.defender.side.id
    for index in range(engagement.defences):
        at = grid.nearest(grid.ahead(site.centre, grid.turned(direction, 2 * index), _AA_DISTANCE))
        placeable = {"place_near": list(site.centre)}
        if _AA_TYPE in library.types:
            yield Unit(f"F{index + 1}", "aa", at, side, _AA_TYPE, placeable)
        else:
            sam = {"ceiling": 12, "range": 6, "accuracy": 4, "damage": 5}
            yield Unit(
                f"F{index + 1}", "aa", at, side, values={"sam": sam, "radar": 6, **placeable}
            )
