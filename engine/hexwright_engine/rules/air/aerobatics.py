"""The effects of aerobatic figures (A14)."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.tables import FIGURES, LEAST_SPEED, figure_name
from hexwright_engine.rules.air.unit_kinds import MAX_SUBSONIC_ALTITUDE, MAX_SUBSONIC_SPEED
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import _


def find_preset(state: State, word: str) -> str | None:
    """Return the key of the preset figure with this name.

    Return None for a figure of the player's own, whose effect the GM sets.
    """
    keys = FIGURES.names(state)
    return find_name("-".join(word.split()), keys) or find_name(word, keys)


def after_figure(state: State, plane: Aircraft, key: str) -> Aircraft:
    """Return the aircraft after flying a figure. Raise IllegalOrder if it has no room."""
    figure, grid, (slowest, fastest) = FIGURES.entry(state, key), state.board.grid, plane.speeds
    after = replace(
        plane,
        at=grid.ahead(plane.at, plane.facing, figure["hexes"]),
        facing=grid.turned(plane.facing, figure["turn"]),
        altitude=plane.altitude + figure["climb"],
        speed=min(fastest, max(slowest, plane.speed + figure["speed"])),
    )
    facts = {"figure": figure_name(key), "altitude": after.altitude, "ceiling": plane.ceiling}
    if any(grid.ahead(plane.at, plane.facing, n + 1) not in grid for n in range(figure["hexes"])):
        raise IllegalOrder(_("{figure} would end off the map.").format(**facts), rule="A16")
    if not 1 <= after.altitude <= plane.ceiling:
        message = _("{figure} would end at altitude {altitude}, outside 1 to {ceiling}.")
        raise IllegalOrder(message.format(**facts), rule="A9")
    if after.altitude > MAX_SUBSONIC_ALTITUDE and after.speed <= MAX_SUBSONIC_SPEED:
        raise IllegalOrder(_("Only a supersonic aircraft can be above altitude 20."), rule="A13")
    return after


def describe_effect(state: State, key: str) -> str:
    """Return what a figure does, as text for the player."""
    figure, parts = FIGURES.entry(state, key), []
    if figure["hexes"]:
        parts.append(_("hexes ahead: {count}").format(count=figure["hexes"]))
    if figure["turn"]:
        turn = _("turns about") if abs(figure["turn"]) == 3 else _("turns {sides:+}")
        parts.append(turn.format(sides=figure["turn"]))
    if figure["climb"]:
        parts.append(_("altitude {levels:+}").format(levels=figure["climb"]))
    if figure["speed"]:
        change = _("least speed") if figure["speed"] <= LEAST_SPEED else _("speed {change:+}")
        parts.append(change.format(change=figure["speed"]))
    if figure["evasion"]:
        parts.append(_("evades {amount} better").format(amount=figure["evasion"]))
    if figure["all_round"]:
        parts.append(_("fires in any direction"))
    return ", ".join(parts) or _("no effect")
