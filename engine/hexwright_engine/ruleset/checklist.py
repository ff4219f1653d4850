"""What a scenario has, and what it still lacks, in each part of setting it up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from hexwright_engine.model.state import REINFORCEMENTS, State, Unit
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.edits import player_edits
from hexwright_engine.text import _

_MAX_NAMED_DESIGNS = 6

Part = Literal["map", "rules", "players", "forces", "goals", "briefing"]


class Progress(NamedTuple):
    """How one part stands."""

    problems: tuple[str, ...] = ()
    """What keeps the game from being played as it is probably meant."""
    is_filled_in: bool = True
    """False for a part that the GM has left empty, which a game can do without."""


def checklist(state: State) -> dict[Part, Progress]:
    """Return how each part stands, in the order in which a GM works."""
    setup = registry.rules_of(state).setup
    warned: dict[Part, list[str]] = {"rules": [], "players": [], "forces": [], "goals": []}
    part_of_key: dict[object, Part] = {"sides": "players", "options": "goals"}
    part_of_key.update(dict.fromkeys(setup.portable_tables, "rules"))
    for warning in validation.warnings(state):
        key = warning.path[0] if warning.path else ""
        warned[part_of_key.get(key, "forces")].append(warning.message)
    return {
        "map": Progress(),
        "rules": Progress(
            tuple(warned["rules"]), not setup.rule_tables or bool(setup.rules_summary(state))
        ),
        "players": Progress(
            (*_player_problems(state), *warned["players"]),
            not player_edits.has_only_placeholders(state),
        ),
        "forces": Progress((*_force_problems(state), *warned["forces"])),
        "goals": Progress(
            (*setup.goal_problems(state), *warned["goals"]),
            setup.goals is None or bool(setup.goals.table.names(state)),
        ),
        "briefing": Progress((), any(side.briefing for side in state.sides)),
    }


def _player_problems(state: State) -> Iterator[str]:
    rules = registry.rules_of(state)
    if rules.combat and len(state.sides) < 2:
        yield _("The game needs at least two sides.")
    if not rules.setup.player_kind or state.started:
        return
    # A player who is alone on a side leads all of it.
    team_sizes = Counter(player.side for player in state.players)
    if names := [p.name for p in state.players if team_sizes[p.side] > 1 and not p.units]:
        yield _("Still without a unit: {names}.").format(names=", ".join(names))


def _force_problems(state: State) -> Iterator[str]:
    placed = {unit.side for unit in state.units.values()}
    names = [side.title for side in state.sides if side.id not in placed]
    if names and registry.rules_of(state).combat and not state.started:
        yield _("Still without a unit: {names}.").format(names=", ".join(names))


def forces_of(state: State, side: str) -> list[Unit]:
    """Return a side's units that are on the map or due to enter it. Markers are no forces."""
    kinds = registry.kinds()
    return [
        unit
        for unit in state.sorted_units()
        if unit.side == side and unit.tray in ("", REINFORCEMENTS)
        if not kinds[unit.kind].lies_on_top
    ]


def force_summary(units: Iterable[Unit]) -> str:
    """Return how many of the units are of each type, such as "4 × MiG-21, Convoy".

    Units of their own design go by their names, if they are few.
    """
    kinds, units = registry.kinds(), list(units)
    are_few = sum(not unit.type for unit in units) <= _MAX_NAMED_DESIGNS
    counts = Counter(
        kinds[unit.kind].type_name(unit.type)
        or (unit.values.get("name") if are_few else "")
        or _(kinds[unit.kind].name)
        for unit in units
    )
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())
