"""The cards of aircraft, ground targets and AA."""

from collections.abc import Iterator

from hexwright_engine.model.cards import Card, Stat, WeaponLine
from hexwright_engine.model.disclosure import condition_word
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import ground_routes
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, combatant_of
from hexwright_engine.rules.air.disclosure import disclosure_of_unit
from hexwright_engine.rules.air.tables import GUIDANCE
from hexwright_engine.rules.air.traits import traits_text
from hexwright_engine.rules.air.unit_kinds import KINDS, pilot_of
from hexwright_engine.rules.air.weapons import Weapon, range_text, weapon_name, weapons_of
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, ngettext


def full_health(view: State, unit: Unit) -> int:
    """Return a unit's durability when undamaged."""
    kind = KINDS[unit.kind]
    return kind.full_health(view, unit, kind.values(view, unit))


def card(view: State, unit: Unit) -> Card | None:
    """Return a unit's card, with no more of an enemy's values than may be told."""
    if unit.kind not in KINDS:
        return None
    combatant, name = combatant_of(view, unit), unit_name(view, unit)
    subtitle = KINDS[unit.kind].type_name(unit.type) or _(KINDS[unit.kind].name)
    if combatant.destroyed:
        return Card(name, subtitle, notes=(_("Destroyed."),))
    disclosure, full = disclosure_of_unit(view, unit.id), full_health(view, unit)
    stats = list(_flight_stats(combatant))
    if disclosure == "exact":
        left = _("{left} of {full}").format(left=combatant.health, full=full)
        stats += [Stat(_("Durability"), left), *_other_stats(combatant)]
    elif disclosure == "words":
        stats.append(Stat(_("Condition"), condition_word(combatant.health, full)))
    weapons = tuple(
        WeaponLine(weapon_name(w.name), weapon_text(w) if disclosure == "exact" else "", w.left)
        for w in weapons_of(view, combatant)
        if w.type != "dogfight"
    )
    notes = tuple(_notes(view, combatant, exact=disclosure == "exact"))
    return Card(name, subtitle, tuple(stats), weapons, notes)


def _flight_stats(combatant: Aircraft | GroundUnit) -> Iterator[Stat]:
    if isinstance(combatant, Aircraft) and combatant.is_active:
        yield Stat(_("Altitude"), str(combatant.altitude))
        yield Stat(_("Speed"), str(combatant.speed))


def _other_stats(combatant: Aircraft | GroundUnit) -> list[Stat]:
    values: dict[str, int | str]
    if isinstance(combatant, Aircraft):
        values = {
            _("Speeds"): "{}–{}".format(*combatant.speeds),
            _("Acceleration"): str(combatant.acceleration),
            _("Manoeuvre"): str(combatant.manoeuvre),
            _("Ceiling"): combatant.ceiling,
            _("Radar"): combatant.radar,
            _("EW"): combatant.ew,
            _("Piloting"): str(combatant.piloting),
            _("Luck"): str(combatant.luck),
        }
    else:
        values = {_("Radar"): combatant.radar, _("Countermeasure"): combatant.countermeasure}
    # Equipment of 0 is none at all. What is always worth telling is text already.
    return [Stat(label, str(value)) for label, value in values.items() if value]


def weapon_text(weapon: Weapon) -> str:
    """Return what a weapon does, as in "infrared, range 4, accuracy 3, damage 4"."""
    reach = _("range {reach}").format(reach=range_text(weapon))
    parts = (
        _(GUIDANCE[weapon.guidance]).lower() if weapon.guidance else "",
        reach if weapon.farthest else _("from the target's hex"),
        _("ceiling {ceiling}").format(ceiling=weapon.ceiling) if weapon.ceiling else "",
        _("accuracy {accuracy}").format(accuracy=weapon.accuracy) if weapon.accuracy else "",
        _("damage {damage}").format(damage=weapon.damage),
    )
    return ", ".join(filter(None, parts))


def counted_weapons(counts: dict[str, int]) -> str:
    """Return a list such as "bomb × 2, heat-seeker × 1"."""
    return ", ".join(f"{weapon_name(name)} × {count}" for name, count in sorted(counts.items()))


def route_text(view: State, unit: GroundUnit) -> str:
    """Return where a ground unit is going and how soon it is there; nothing if it stands still."""
    moves = list(ground_routes.moves_ahead(view.board.grid, unit))
    if not moves:
        return ""
    text = ngettext(
        "On its way to {cell}, {count} turn from here.",
        "On its way to {cell}, {count} turns from here.",
        len(moves),
    )
    return text.format(cell=view.board.grid.name(moves[-1][-1]), count=len(moves))


def _notes(view: State, combatant: Aircraft | GroundUnit, *, exact: bool) -> Iterator[str]:
    if pilot := pilot_of(view, combatant.id):
        yield _("Pilot: {pilot}").format(pilot=pilot)
    if isinstance(combatant, Aircraft) and combatant.used and not combatant.stores:
        yield _("Has used: {stores}").format(stores=counted_weapons(combatant.used))
    if isinstance(combatant, GroundUnit) and combatant.armoured and exact:
        yield _("Armoured")
    if isinstance(combatant, GroundUnit) and (route := route_text(view, combatant)):
        yield route
    if combatant.traits and view.viewer == GM:
        yield traits_text(combatant.traits)
