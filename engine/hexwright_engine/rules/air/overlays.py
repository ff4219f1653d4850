"""What the map shows besides the counters, and what is said of a unit at a glance."""

from msgspec.structs import asdict, replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, Link, Motion, Path
from hexwright_engine.model.events import Event
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import aerobatics, attack_preview, d20, deployment, event_text
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft, aircraft_of, combatant_of
from hexwright_engine.rules.air.goals import goals_of
from hexwright_engine.rules.air.move_rules import PossibleMoves, ordered_move
from hexwright_engine.rules.air.orders import ordered_attack_position
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, pilot_of
from hexwright_engine.rules.air.weapons import Weapon, weapon_name, weapons_of
from hexwright_engine.text import N_, _

_MISSILE, _DOGFIGHT, _GOAL = "#ff922b", "#f06595", "#ffd43b"
_PLACES = {"hold": N_("Area to hold"), "reach": N_("Hex to reach"), "deny": N_("Area to defend")}


def paths(view: State) -> list[Path]:
    play, found = TurnState.of(view), []
    for name, order in sorted(play.moves.items()) if not play.queue else ():
        plane = aircraft_of(view, name)
        look = KINDS["aircraft"].counter(view, view.units[name]).style
        if order.verb == "fly":
            cells, facing = ordered_move(view, plane, order).cells(), order["facing"]
        elif order.verb == "aerobatics" and (key := aerobatics.find_preset(view, order["figure"])):
            after = aerobatics.after_figure(view, plane, key)
            cells, facing = tuple(view.board.grid.line(plane.at, after.at)), after.facing
        elif order.verb == "withdraw" and (
            way := PossibleMoves(view, plane, plane.speed).exit_move()
        ):
            cells, facing = way.cells(), way.legs[-1].facing
        else:
            continue
        found.append(
            Path(cells, look.colour, True, replace(look, facing=facing), _("Ordered move"))
        )
    return found


def _places(view: State) -> dict[tuple[Cell, int], str]:
    """The hex and the radius of each open goal that has them, with its name in the legend."""
    settled = TurnState.of(view).goals
    # Where both teams' goals are known, a place is named for the one that is after it.
    goals = sorted(goals_of(view), key=lambda goal: goal.type != "deny")
    return {
        (goal.at, goal.radius): _(_PLACES[goal.type])
        for goal in goals
        if goal.at and goal.type in _PLACES and goal.name not in settled
    }


def links(view: State) -> list[Link]:
    play, units = TurnState.of(view), view.units
    found = [Link(at, at, _GOAL, _("goal"), True, name) for (at, _r), name in _places(view).items()]
    for fight in play.dogfights:
        at = units[fight[0]].at
        found.append(Link(at, at, _DOGFIGHT, _("dogfight"), legend=_("Dogfight")))
    for each in play.missiles:
        text, legend = weapon_name(each.weapon), _("Missile on its way")
        found.append(Link(each.origin, units[each.target].at, _MISSILE, text, legend=legend))
    for name, attacks in sorted(play.attacks.items()) if not play.queue else ():
        for order in (each for each in attacks if each.get("target") in units):
            start = ordered_attack_position(view, play, name).combatant.at
            end, text = units[order["target"]].at, weapon_name(order["weapon"])
            found.append(
                Link(start, end, attack_preview.AIM_COLOUR, text, True, _("Ordered attack"))
            )
    return found


def areas(view: State) -> list[Area]:
    return [
        Area(frozenset(view.board.grid.within(at, radius)), _GOAL, name)
        for (at, radius), name in _places(view).items()
        if radius
    ]


def motion(event: Event) -> Motion | None:
    match event.code.removeprefix("air."):
        case "flew":
            return Motion(tuple((c, r) for c, r in event["path"]), event["unit"])
        case "attacks" | "returns-fire" | "missile-hit":
            return Motion((event.cell("start"), event.cell("at")))
        case "damage" | "destroyed":
            return Motion((event.cell("at"),), hit=True)
    return None


def unit_facts(view: State, unit: Unit) -> list[Message]:
    if unit.kind not in KINDS:
        return []
    force, kind, sky = combatant_of(view, unit), KINDS[unit.kind], AttackRules(view)
    if not force.is_active:
        return [Message(_("Destroyed.") if force.destroyed else _("Not in the battle."))]
    full = kind.full_health(view, unit, kind.values(view, unit))
    text = _("Durability {health} of {full}").format(health=force.health, full=full)
    found = [Message(text, tone="risky" if force.health < full else "plain")]
    if pilot := pilot_of(view, unit.id):
        found.append(Message(_("Pilot: {pilot}").format(pilot=pilot)))
    if deployment.is_placeable(unit):
        found.append(Message(_("To place it, click a lit hex."), "A37"))
    if isinstance(force, Aircraft):
        text = _("Altitude {altitude}, speed {speed}, facing {facing}")
        found.append(
            Message(text.format(altitude=force.altitude, speed=force.speed, facing=force.facing))
        )
        if force.stalled:
            odds = d20.stall_test(force).describe_odds(sky.options)
            found.append(
                Message(_("Stalled. To recover: {odds}").format(odds=odds), "A15", "fatal")
            )
        if used := ", ".join(f"{name} × {count}" for name, count in sorted(force.used.items())):
            found.append(Message(_("Has used: {stores}").format(stores=used)))
    found += [
        Message(_weapon(w)) for w in weapons_of(view, force) if w.type not in ("gun", "dogfight")
    ]
    if fight := sky.play.dogfight_of(unit.id):
        others = ", ".join(name for name in fight if name != unit.id)
        found.append(Message(_("In a dogfight with {units}").format(units=others), "A21", "risky"))
    found += [
        attack_preview.missile_message(sky, each, force) for each in sky.play.missiles_at(unit.id)
    ]
    for each in (each for each in sky.play.modifiers if each.unit == unit.id):
        found.append(Message(event_text.modifier_text(asdict(each)), "A5"))
    if force.traits and view.viewer == GM:
        found.append(Message(", ".join(force.traits)))
    return found


def _weapon(weapon: Weapon) -> str:
    reach = f"{weapon.nearest}–{weapon.farthest}" if weapon.nearest else weapon.farthest
    name = weapon_name(weapon.name) + ("" if weapon.left is None else f" × {weapon.left}")
    if weapon.ceiling:
        text = _("{name}: range {reach}, ceiling {ceiling}, damage {damage}")
    else:
        text = (
            _("{name}: range {reach}, damage {damage}") if reach else _("{name}: damage {damage}")
        )
    return text.format(name=name, reach=reach, ceiling=weapon.ceiling, damage=weapon.damage)
