"""What the map shows besides counters, and the summary of a unit."""

from msgspec.structs import asdict, replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.disclosure import condition_word
from hexwright_engine.model.display import Area, Link, Motion, Path
from hexwright_engine.model.events import Event
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import (
    aerobatics,
    attack_preview,
    cards,
    d20,
    deployment,
    event_text,
    ground_routes,
)
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    aircraft_of,
    combatant_of,
)
from hexwright_engine.rules.air.disclosure import disclosure_of_unit, is_disclosed
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.move_rules import PossibleMoves, ordered_move
from hexwright_engine.rules.air.orders import ordered_attack_position
from hexwright_engine.rules.air.traits import traits_text
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, pilot_of
from hexwright_engine.rules.air.weapons import Weapon, weapon_name, weapons_of
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import N_, _

_MISSILE_COLOUR, _DOGFIGHT_COLOUR, _GOAL_COLOUR = "#ff922b", "#f06595", "#ffd43b"
_GOAL_LEGENDS = {
    "hold": N_("Area to hold"),
    "reach": N_("Hex to reach"),
    "deny": N_("Area to defend"),
}


def paths(view: State) -> list[Path]:
    """Return the paths of the moves that have been ordered."""
    turn_state, result = TurnState.of(view), []
    for name, order in sorted(turn_state.moves.items()) if not turn_state.queue else ():
        plane = aircraft_of(view, name)
        look = KINDS["aircraft"].counter(view, view.units[name]).style
        if order.verb == "fly":
            cells, facing = ordered_move(view, plane, order).cells(), order["facing"]
        elif order.verb == "aerobatics" and (key := aerobatics.find_preset(view, order["figure"])):
            after = aerobatics.after_figure(view, plane, key)
            cells, facing = tuple(view.board.grid.line(plane.at, after.at)), after.facing
        elif order.verb == "withdraw" and (
            exit_move := PossibleMoves(view, plane, plane.speed).exit_move()
        ):
            cells, facing = exit_move.cells(), exit_move.legs[-1].facing
        else:
            continue
        result.append(
            Path(cells, look.colour, True, replace(look, facing=facing), _("Ordered move"))
        )
    return result


def routes(view: State) -> list[Path]:
    """Return the way ahead of each ground unit whose route the viewer knows."""
    result = []
    for unit in (unit for unit in view.sorted_units() if unit.kind in ("ground", "aa")):
        mover = combatant_of(view, unit)
        assert isinstance(mover, GroundUnit)
        moves = () if mover.destroyed else ground_routes.moves_ahead(view.board.grid, mover)
        if cells := [cell for move in moves for cell in move[1:]]:
            colour = KINDS[unit.kind].counter(view, unit).style.colour
            result.append(Path((unit.at, *cells), colour, True, legend=_("Route"), arrow=True))
    return result


def _goal_areas(view: State) -> dict[tuple[Cell, int], str]:
    """Return the legend text of each open goal that has a hex, by its hex and radius."""
    decided = TurnState.of(view).goals
    # Where both teams' goals are known, a hex is labelled for the attacker.
    goals = sorted(goals_of(view), key=lambda goal: goal.type != "deny")
    return {
        (goal.at, goal.radius): _(_GOAL_LEGENDS[goal.type])
        for goal in goals
        if goal.at and goal.type in _GOAL_LEGENDS and goal.name not in decided
    }


def links(view: State) -> list[Link]:
    """Return the markers and lines for goals, dogfights, missiles and ordered attacks."""
    turn_state, units = TurnState.of(view), view.units
    result = [
        Link(at, at, _GOAL_COLOUR, _("goal"), True, name)
        for (at, _r), name in _goal_areas(view).items()
    ]
    for fight in turn_state.dogfights:
        at = units[fight[0]].at
        result.append(Link(at, at, _DOGFIGHT_COLOUR, _("dogfight"), legend=_("Dogfight")))
    for entry in turn_state.missiles:
        text, legend = weapon_name(entry.weapon), _("Missile on its way")
        result.append(
            Link(entry.origin, units[entry.target].at, _MISSILE_COLOUR, text, legend=legend)
        )
    for name, attacks in sorted(turn_state.attacks.items()) if not turn_state.queue else ():
        for order in (entry for entry in attacks if entry.get("target") in units):
            start = ordered_attack_position(view, turn_state, name).combatant.at
            end, text = units[order["target"]].at, weapon_name(order["weapon"])
            result.append(
                Link(start, end, attack_preview.AIM_COLOUR, text, True, _("Ordered attack"))
            )
    return result


def areas(view: State) -> list[Area]:
    """Return the areas of the open goals that have a radius."""
    return [
        Area(frozenset(view.board.grid.within(at, radius)), _GOAL_COLOUR, name)
        for (at, radius), name in _goal_areas(view).items()
        if radius
    ]


def motion(event: Event) -> Motion | None:
    """Return how to animate an event, or None if it has no animation."""
    match event.code.removeprefix("air."):
        case "flew" | "travelled":
            return Motion(tuple((c, r) for c, r in event["path"]), event["unit"])
        case "attacks" | "returns-fire" | "missile-hit":
            return Motion((event.cell("start"), event.cell("at")))
        case "damage" | "destroyed":
            return Motion((event.cell("at"),), hit=True)
    return None


def unit_condition(view: State, unit: Unit) -> list[Message]:
    """Return a combatant's durability, and an aircraft's flight and pilot."""
    combatant, kind = combatant_of(view, unit), KINDS[unit.kind]
    if not combatant.is_active:
        return [Message(_("Destroyed.") if combatant.destroyed else _("Not in the battle."))]
    full = kind.full_health(view, unit, kind.values(view, unit))
    disclosure, facts = disclosure_of_unit(view, unit.id), []
    if disclosure == "exact":
        text = _("Durability {health} of {full}").format(health=combatant.health, full=full)
        facts.append(Message(text, tone="risky" if combatant.health < full else "plain"))
    elif disclosure == "words":
        facts.append(Message(condition_word(combatant.health, full).capitalize()))
    if pilot := pilot_of(view, unit.id):
        facts.append(Message(_("Pilot: {pilot}").format(pilot=pilot)))
    if isinstance(combatant, Aircraft):
        text = _("Altitude {altitude}, speed {speed}, facing {facing}").format(
            altitude=combatant.altitude, speed=combatant.speed, facing=combatant.facing
        )
        facts.append(Message(text))
    return facts


def unit_facts(view: State, unit: Unit) -> list[Message]:
    """Return the lines that summarise a unit's condition and weapons."""
    if unit.kind not in KINDS:
        return []
    combatant, facts = combatant_of(view, unit), unit_condition(view, unit)
    if not combatant.is_active:
        return facts
    if isinstance(combatant, GroundUnit) and (route := cards.route_text(view, combatant)):
        facts.append(Message(route, "A39"))
    if isinstance(combatant, Aircraft) and combatant.used and not combatant.stores:
        used = cards.counted_weapons(combatant.used)
        facts.append(Message(_("Has used: {stores}").format(stores=used)))
    if is_disclosed(view, unit.id):
        weapons = (w for w in weapons_of(view, combatant) if w.type not in ("gun", "dogfight"))
        facts += [Message(_weapon_text(weapon)) for weapon in weapons]
    facts += unit_alerts(view, unit)
    if combatant.traits and view.viewer == GM:
        facts.append(Message(traits_text(combatant.traits)))
    return facts


def unit_alerts(view: State, unit: Unit) -> list[Message]:
    """Return what needs attention just now: a stall, a dogfight, missiles and modifiers."""
    if (combatant := active_combatant(view, unit.id)) is None:
        return []
    attack_rules, alerts = AttackRules(view), []
    if deployment.is_placeable(unit):
        alerts.append(Message(_("To place it, choose a lit hex."), "A37"))
    if fight := attack_rules.turn_state.dogfight_of(unit.id):
        others = unit_names(view, (name for name in fight if name != unit.id))
        text = _("In a dogfight with {units}").format(units=others)
        alerts.append(Message(text, "A21", "risky"))
    if not is_disclosed(view, unit.id):  # The sums below would give its values away.
        return alerts
    if isinstance(combatant, Aircraft) and combatant.stalled:
        odds = d20.stall_test(combatant).describe_odds(attack_rules.options)
        alerts.append(Message(_("Stalled. To recover: {odds}").format(odds=odds), "A15", "fatal"))
    alerts += [
        attack_preview.missile_message(attack_rules, entry, combatant)
        for entry in attack_rules.turn_state.missiles_at(unit.id)
        if is_disclosed(view, entry.launcher)
    ]
    for entry in (entry for entry in attack_rules.turn_state.modifiers if entry.unit == unit.id):
        alerts.append(Message(event_text.modifier_text(asdict(entry), view), "A5"))
    return alerts


def _weapon_text(weapon: Weapon) -> str:
    reach = f"{weapon.nearest}–{weapon.farthest}" if weapon.nearest else weapon.farthest
    name = weapon_name(weapon.name) + ("" if weapon.left is None else f" × {weapon.left}")
    if weapon.ceiling:
        text = _("{name}: range {reach}, ceiling {ceiling}, damage {damage}")
    else:
        text = (
            _("{name}: range {reach}, damage {damage}") if reach else _("{name}: damage {damage}")
        )
    return text.format(name=name, reach=reach, ceiling=weapon.ceiling, damage=weapon.damage)
