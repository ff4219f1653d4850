"""The orders that are offered in menus, for a unit and for the GM."""

from contextlib import suppress

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.rules.air import aerobatics, d20, orders
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    combatant_of,
)
from hexwright_engine.rules.air.decisions import AMOUNT_FIELD, HIDDEN_FIELD
from hexwright_engine.rules.air.detection import can_be_hidden, known_units
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.tables import FIGURES, figure_name
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, is_enemy, team_sides
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _


def _is_legal(view: State, turn_state: TurnState, order: Order) -> bool:
    try:
        orders.check_move(view, turn_state, order)
    except IllegalOrder:
        return False
    return True


def unit_choices(view: State, unit: Unit) -> list[Choice]:
    """Return the orders offered for a unit, other than moves and attacks on the map."""
    combatant, turn_state, name = active_combatant(view, unit.id), TurnState.of(view), unit.id
    if (
        combatant is None
        or view.viewer not in (GM, unit.side)
        or turn_state.winners is not None
        or turn_state.question
    ):
        return []
    choices: list[Choice] = []
    with suppress(IllegalOrder):  # Out of turn, it can only eject.
        orders.check_turn(view, turn_state, unit)
        choices = (
            _aircraft_choices(view, turn_state, combatant)
            if isinstance(combatant, Aircraft)
            else _ground_choices(combatant)
        )
        if name in turn_state.attacks and name in turn_state.moves:
            choices.append(
                Choice(_("Cancel the attack"), make_order("cancel", unit=name, attack=True))
            )
        if turn_state.orders_of(name):
            choices.append(Choice(_("Cancel its orders"), make_order("cancel", unit=name)))
    if isinstance(combatant, Aircraft):
        warning = Message(_("The aircraft is lost."), "A32", "fatal")
        choices.append(Choice(_("Eject…"), make_order("eject", unit=name), warning))
    return choices


def _ground_choices(combatant: GroundUnit) -> list[Choice]:
    message = Message(_("With no order, AA picks its own target."), "A27")
    return (
        [Choice(_("Hold fire"), make_order("hold", unit=combatant.id), message)]
        if combatant.batteries
        else []
    )


def _aircraft_choices(view: State, turn_state: TurnState, plane: Aircraft) -> list[Choice]:
    name, options = plane.id, options_of(view)
    if plane.stalled:
        return []
    if turn_state.dogfight_of(name):
        message = Message(
            _("It comes out in a neighbouring hex, with a random facing and speed."), "A22"
        )
        return [Choice(_("Leave the dogfight"), make_order("disengage", unit=name), message)]
    choices = []
    test, modifier = d20.aerobatics_test(plane), turn_state.visible_modifier(name, "aerobatics")
    allowed = plane.altitude == 1 and view.viewer == GM
    for key in FIGURES.names(view):
        order = make_order("aerobatics", unit=name, figure=key, allowed=allowed or None)
        odds = test.describe_odds(options, modifier + FIGURES.entry(view, key)["difficulty"])
        if _is_legal(view, turn_state, order):
            message = Message(f"{aerobatics.describe_effect(view, key)}; {odds}", "A14")
            after = aerobatics.after_figure(view, plane, key)
            if after.altitude == 1 and (plane.supersonic or after.supersonic):
                text = _("Fatal: supersonic at altitude 1 destroys the aircraft.")
                message = Message(text, "A11", "fatal")
            choices.append(Choice(figure_name(key), order, message, menu=_("Aerobatics")))
    if plane.altitude > 1 or allowed:
        asks = (
            Field("figure", N_("Figure"), "text", _("Loop")),
            Field("aim", N_("Its aim"), "text", ""),
        )
        message = Message(
            _("the GM sets its effect; {odds}").format(odds=test.describe_odds(options, modifier)),
            "A14",
        )
        order = make_order("aerobatics", unit=name, allowed=allowed or None)
        choices.append(Choice(_("Another figure…"), order, message, asks, _("Aerobatics")))
    if _is_legal(view, turn_state, order := make_order("leave", unit=name)):
        choices.append(
            Choice(_("Leave and turn back"), order, Message(_("It cannot avoid the edge."), "A16"))
        )
    if _is_legal(view, turn_state, order := make_order("withdraw", unit=name)):
        choices.append(
            Choice(_("Withdraw"), order, Message(_("It leaves the battle for good."), "A16"))
        )
    return choices


def _visibility_choices(view: State, unit: Unit) -> list[Choice]:
    others = team_sides(view, enemy=not is_enemy(view, unit))
    if not others:
        return []
    if unit.id not in known_units(view, others[0]):
        label, verb = _("Reveal {unit}…"), "gm-reveal"
    elif can_be_hidden(view, unit.id):
        label, verb = _("Hide {unit}…"), "gm-hide"
    else:
        return []
    return [
        Choice(
            label.format(unit=unit_name(view, unit)), make_order(verb, unit=unit.id), asks=(REASON,)
        )
    ]


def gm_choices(view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
    """Return the GM's orders for the selected unit and hex."""
    choices = []
    if unit and unit.kind in KINDS:
        name = unit.id
        if active_combatant(view, name):
            purposes = {"": N_("Its next test"), **d20.PURPOSES}
            asks = (
                AMOUNT_FIELD,
                Field("purpose", N_("Applies to"), "choice", "", choices=purposes),
                HIDDEN_FIELD,
                REASON,
            )
            label = _("Add a modifier for {unit}…").format(unit=unit_name(view, name))
            choices.append(Choice(label, make_order("gm-modifier", unit=name), asks=asks))
        choices += _visibility_choices(view, unit)
    for candidate in (candidate for candidate in view.sorted_units() if candidate.kind in KINDS):
        combatant = combatant_of(view, candidate)
        if combatant.absent and not combatant.destroyed:
            where = Field("at", N_("Hex"), "cell", list(cell or candidate.at))
            order = make_order("gm-reinforce", unit=candidate.id)
            choices.append(
                Choice(
                    f"{unit_name(view, candidate)}…",
                    order,
                    asks=(where, REASON),
                    menu=_("Bring in"),
                )
            )
    grid = view.board.grid
    at = cell or (unit.at if unit else grid.nearest(grid.corner))
    centre = Field("at", N_("Centre"), "cell", list(at))
    radius = Field("radius", N_("Radius"), default=4)
    return [
        *choices,
        Choice(_("Set off an EMP…"), make_order("gm-emp"), asks=(centre, radius, REASON)),
    ]
