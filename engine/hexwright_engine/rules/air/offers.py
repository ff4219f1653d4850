"""What the game waits for, and the orders that can be given with a click."""

from contextlib import suppress

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.fields import Field
from hexwright_engine.game.gm import REASON
from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.preview import Choice, Decision, Pause, Remark
from hexwright_engine.game.ruleset import orders_wanted
from hexwright_engine.game.state import GM, ROLES, Side, State, Unit
from hexwright_engine.rules.air import aerobatics, deployment, orders, report, sums
from hexwright_engine.rules.air.detection import can_be_hidden, known_units
from hexwright_engine.rules.air.forces import Aircraft, Ground, force_of, forces_of, in_battle
from hexwright_engine.rules.air.gm import MOST_DAMAGE
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.pieces import KINDS, is_enemy
from hexwright_engine.rules.air.play import (
    Play,
    Question,
    acting_group,
    awaited,
    not_awaited,
    starts_a_turn_of_bots,
)
from hexwright_engine.rules.air.tables import FIGURES, figure_name
from hexwright_engine.text import N_, _, natural

_PHASES = {
    "movement": N_("{group}: movement"),
    "detection": N_("{group}: movement"),
    "attack": N_("{group}: attack"),
    "evasion": N_("{group}: evasion"),
    "end": N_("{group}: evasion"),
}
_CALLS = {
    "strain": N_("{unit} has failed to force its speed (A10). What follows?"),
    "failed-figure": N_("{unit}'s figure has failed (A14). What follows?"),
    "figure": N_(
        "{unit}'s figure, {figure}, has come off (A14). Pick its effect, or edit the unit."
    ),
    "near-miss": N_("{unit}'s bomb narrowly misses {target} (A24). How much damage?"),
    "rockets": N_("{unit}'s rockets hit {target} (A25). How much damage?"),
    "strafing": N_("{unit}'s gun hits {target} (A23). How much damage?"),
}
_ANSWERS = {
    "stall": N_("A stall"),
    "damage": N_("Airframe damage"),
    "straight": N_("It flies straight on"),
    "nothing": N_("Nothing more"),
}
_AMOUNT = Field("amount", N_("Added to the roll; more is harder"), default=2, low=-20, high=20)
_HIDDEN = Field("hidden", N_("Hidden from the players"), "bool", False)


def phase(view: State) -> str:
    play = Play.of(view)
    if play.winners is not None:
        return _("The battle is over")
    if deployment.waiting(view):
        return _("Setting up")
    text = _(_PHASES[play.queue[0].phase]) if play.queue else _("{group}: orders")
    group = acting_group(view, play)
    sides = ", ".join(side.title for side in view.sides if side.role == group)
    return text.format(group=sides if options_of(view).rivals else _(ROLES[group]))


def decisions(view: State) -> list[Decision]:
    play = Play.of(view)
    if play.winners is not None:
        return []
    if play.question:
        return [_asked(view, play.question)]
    if setting_up := deployment.decisions(view):
        return setting_up
    planes = [force for force in forces_of(view) if isinstance(force, Aircraft)]
    run = Choice(_("Play on"), order("done", who=GM))
    key = f"{view.turn} {acting_group(view, play)}"
    pause = None if starts_a_turn_of_bots(view, play) else Pause(key, run.order)
    prompt = _("The game runs this group. You can change its orders first.")
    review = Decision(GM, prompt, (run,), pause=pause)
    return [_orders_wanted(view, play, side, planes) for side in awaited(view, play)] or [review]


def _orders_wanted(view: State, play: Play, side: Side, planes: list[Aircraft]) -> Decision:
    def is_owed(plane: Aircraft) -> bool:
        player = view.player_of(view.units[plane.id])
        if plane.side != side.id or plane.stalled or (player and player.name in play.done):
            return False
        return plane.id not in (play.attacks if play.dogfight_of(plane.id) else play.moves)

    owed = tuple(sorted((plane.id for plane in planes if is_owed(plane)), key=natural))
    prompt = _("Click an aircraft to fly it.") if owed else _("Choose attacks, then hand in.")
    remark = Remark(_("An aircraft with no order flies straight on."), "A6")
    return orders_wanted(view, side.id, prompt, not_awaited(view, play), owed, remark)


def _asked(view: State, question: Question) -> Decision:
    facts = question.facts
    choices: list[Choice] = []
    prompt = ""
    if question.kind == "roll":
        prompt = _("Roll a d20. {attempt}").format(attempt=report.attempt_text(facts, view))
        die = Field("roll", N_("The die shows"), default=10, low=1, high=20)
        thrown = order("throw", side=question.who)
        choices = [
            Choice(_("Let the game roll"), thrown),
            Choice(_("Enter the roll…"), thrown, asks=(die,)),
        ]
    elif question.kind == "test":
        prompt = report.test_text(facts, view)
        other = "failure" if facts["passed"] else "success"
        label = _("Rule it a failure…") if facts["passed"] else _("Rule it a success…")
        modifier = order("gm-modifier", unit=facts["unit"], purpose=facts["purpose"])
        if not facts["fixed"] and in_battle(view, facts["unit"]):
            choices.append(Choice(_("Modifier…"), modifier, asks=(_AMOUNT, _HIDDEN, REASON)))
        choices.append(Choice(label, order("gm-rule", answer=other), asks=(REASON,)))
        choices.append(Choice(_("Confirm"), order("gm-confirm")))
    elif question.kind == "call":
        prompt = _(_CALLS[facts["matter"]]).format(**report.worded(facts, view))
        choices = _call_answers(facts["usual"], facts["choices"])
    pause = Pause(f"{view.turn} {question.key}", order("gm-confirm"))
    return Decision(question.who, prompt, tuple(choices), question=True, pause=pause)


def _call_answers(usual: str | int, words: list[str]) -> list[Choice]:
    def label(word: str) -> str:
        return _(_ANSWERS[word]) if word in _ANSWERS else figure_name(word)

    if isinstance(usual, int):
        amount = Field("answer", N_("Damage"), default=usual, high=MOST_DAMAGE)
        other = Choice(_("Another amount…"), order("gm-rule"), asks=(amount, REASON))
        return [other, Choice(_("{amount} damage").format(amount=usual), order("gm-confirm"))]
    menu = _("As a figure") if len(words) > 2 else ""
    others = [Choice(label(w), order("gm-rule", answer=w), menu=menu) for w in words if w != usual]
    return [*others, Choice(label(usual), order("gm-confirm"))]


def _is_legal(view: State, play: Play, given: Order) -> bool:
    try:
        orders.check_move(view, play, given)
    except IllegalOrder:
        return False
    return True


def choices(view: State, unit: Unit) -> list[Choice]:
    force, play, name = in_battle(view, unit.id), Play.of(view), unit.id
    if (
        force is None
        or view.viewer not in (GM, unit.side)
        or play.winners is not None
        or play.question
    ):
        return []
    found: list[Choice] = []
    with suppress(IllegalOrder):  # Out of turn, it can only eject.
        orders.check_turn(view, play, unit)
        found = _flying(view, play, force) if isinstance(force, Aircraft) else _on_the_ground(force)
        if name in play.attacks and name in play.moves:
            found.append(Choice(_("Cancel the attack"), order("cancel", unit=name, attack=True)))
        if play.orders_of(name):
            found.append(Choice(_("Cancel its orders"), order("cancel", unit=name)))
    if isinstance(force, Aircraft):
        warning = Remark(_("The aircraft is lost."), "A32", "fatal")
        found.append(Choice(_("Eject…"), order("eject", unit=name), warning))
    return found


def _on_the_ground(force: Ground) -> list[Choice]:
    remark = Remark(_("With no order, AA picks its own target."), "A27")
    return [Choice(_("Hold fire"), order("hold", unit=force.id), remark)] if force.batteries else []


def _flying(view: State, play: Play, plane: Aircraft) -> list[Choice]:
    name, options = plane.id, options_of(view)
    if plane.stalled:
        return []
    if play.dogfight_of(name):
        remark = Remark(
            _("It comes out in a neighbouring hex, with a random facing and speed."), "A22"
        )
        return [Choice(_("Leave the dogfight"), order("disengage", unit=name), remark)]
    found = []
    test, modifier = sums.aerobatics_test(plane), play.open_modifier(name, "aerobatics")
    allowed = plane.altitude == 1 and view.viewer == GM
    for key in FIGURES.names(view):
        given = order("aerobatics", unit=name, figure=key, allowed=allowed or None)
        odds = test.odds(options, modifier + FIGURES.entry(view, key)["difficulty"])
        if _is_legal(view, play, given):
            remark = Remark(f"{aerobatics.effect(view, key)}; {odds}", "A14")
            after = aerobatics.after_figure(view, plane, key)
            if after.altitude == 1 and (plane.supersonic or after.supersonic):
                text = _("Fatal: supersonic at altitude 1 destroys the aircraft.")
                remark = Remark(text, "A11", "fatal")
            found.append(Choice(figure_name(key), given, remark, menu=_("Aerobatics")))
    if plane.altitude > 1 or allowed:
        asks = (
            Field("figure", N_("Figure"), "text", _("Loop")),
            Field("aim", N_("Its aim"), "text", ""),
        )
        remark = Remark(
            _("the GM sets its effect; {odds}").format(odds=test.odds(options, modifier)), "A14"
        )
        given = order("aerobatics", unit=name, allowed=allowed or None)
        found.append(Choice(_("Another figure…"), given, remark, asks, _("Aerobatics")))
    if _is_legal(view, play, given := order("leave", unit=name)):
        found.append(
            Choice(_("Leave and turn back"), given, Remark(_("It cannot avoid the edge."), "A16"))
        )
    if _is_legal(view, play, given := order("withdraw", unit=name)):
        found.append(
            Choice(_("Withdraw"), given, Remark(_("It leaves the battle for good."), "A16"))
        )
    return found


def _show_or_hide(view: State, unit: Unit) -> list[Choice]:
    others = [side.id for side in view.sides if (side.role == "enemy") != is_enemy(view, unit)]
    if not others:
        return []
    if unit.id not in known_units(view, others[0]):
        label, verb = _("Reveal {unit}…"), "gm-reveal"
    elif can_be_hidden(view, unit.id):
        label, verb = _("Hide {unit}…"), "gm-hide"
    else:
        return []
    return [Choice(label.format(unit=unit.id), order(verb, unit=unit.id), asks=(REASON,))]


def gm_choices(view: State, unit: Unit | None, cell: Cell | None) -> list[Choice]:
    found = []
    if unit and unit.kind in KINDS:
        name = unit.id
        if in_battle(view, name):
            purposes = {"": N_("Its next test"), **sums.PURPOSES}
            asks = (
                _AMOUNT,
                Field("purpose", N_("Applies to"), "choice", "", choices=purposes),
                _HIDDEN,
                REASON,
            )
            label = _("Add a modifier for {unit}…").format(unit=name)
            found.append(Choice(label, order("gm-modifier", unit=name), asks=asks))
        found += _show_or_hide(view, unit)
    for each in (each for each in view.sorted_units() if each.kind in KINDS):
        force = force_of(view, each)
        if force.absent and not force.destroyed:
            where = Field("at", N_("Hex"), "cell", list(cell or each.at))
            given = order("gm-reinforce", unit=each.id)
            found.append(Choice(f"{each.id}…", given, asks=(where, REASON), menu=_("Bring in")))
    grid = view.board.grid
    at = cell or (unit.at if unit else grid.nearest(grid.corner))
    centre = Field("at", N_("Centre"), "cell", list(at))
    radius = Field("radius", N_("Radius"), default=4)
    return [*found, Choice(_("Set off an EMP…"), order("gm-emp"), asks=(centre, radius, REASON))]
