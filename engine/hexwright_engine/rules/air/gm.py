"""The GM's orders, and the answers to what the game has asked (A5, A33, A34)."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.notation import BECAUSE, ROLL, Form, find_name
from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import GM
from hexwright_engine.rules.air import damage, turn
from hexwright_engine.rules.air.battle import AS_IT_FALLS, Battle
from hexwright_engine.rules.air.detection import can_be_hidden, reveal, witnesses
from hexwright_engine.rules.air.forces import Aircraft, force_of, forces_of, precedence
from hexwright_engine.rules.air.orders import fighting
from hexwright_engine.rules.air.pieces import KINDS
from hexwright_engine.rules.air.play import Modifier, Question
from hexwright_engine.rules.air.sums import PURPOSES
from hexwright_engine.rules.air.weapons import store_of
from hexwright_engine.text import _

FORMS = (
    Form("throw", "{side} throw", ROLL),
    Form("gm-confirm", "gm confirm", BECAUSE),
    Form("gm-rule", "gm rule {answer:word}", BECAUSE),
    Form(
        "gm-modifier",
        "gm modifier {unit} {amount:number}",
        "[on {purpose:word}]",
        "[hidden]",
        BECAUSE,
    ),
    Form("gm-emp", "gm emp {at:cell}", "radius {radius:number}", BECAUSE),
    Form("gm-reveal", "gm reveal {unit}", BECAUSE),
    Form("gm-hide", "gm hide {unit}", BECAUSE),
    Form("gm-reinforce", "gm reinforce {unit}", "[at {at:cell}]", BECAUSE),
)
ANSWERS = ("throw", "gm-confirm", "gm-rule")
MOST_DAMAGE = 999


def carry_out(battle: Battle, given: Order) -> None:
    if given.verb in ANSWERS:
        _answer(battle, given)
    elif given.verb == "gm-emp":
        _emp(battle, given)
    elif given.verb == "gm-reinforce":
        _reinforce(battle, given)
    elif given.verb == "gm-modifier":
        _modifier(battle, given)
    else:
        _show_or_hide(battle, given)


def _answer(battle: Battle, given: Order) -> None:
    question = battle.play.question
    # The GM can let the game roll for a player who has wandered off.
    wanted = question and (given.verb == "gm-confirm" or question.who == given.get("side", GM))
    if question is None or question.kind == "hidden" or not wanted:
        raise IllegalOrder(_("The game has not asked for that."), rule="A5")
    answer: str | int = AS_IT_FALLS
    if given.verb == "throw":
        given.check_rolls(1)
        answer = given.typed_roll(0) or AS_IT_FALLS
    elif given.verb == "gm-rule":
        answer = _ruling(question, given["answer"])
    if "because" in given.args:
        name = question.facts["unit"]
        audience = witnesses(battle.state, name) if name in battle.state.units else ()
        battle.tell_to(audience, "ruling", unit=name)
    battle.play.answers[question.key] = answer
    turn.run(battle)


def _ruling(question: Question, word: str) -> str | int:
    choices = ("success", "failure") if question.kind == "test" else question.facts["choices"]
    if not choices:
        if word.isdecimal() and int(word) <= MOST_DAMAGE:
            return int(word)
        raise IllegalOrder(_("The answer is a number from 0 to {most}.").format(most=MOST_DAMAGE))
    if (found := find_name(word, choices)) is None:
        raise IllegalOrder(_("The answer is one of: {choices}.").format(choices=", ".join(choices)))
    return found


def _modifier(battle: Battle, given: Order) -> None:
    name, purpose = fighting(battle.state, given["unit"]).id, given.get("purpose", "").casefold()
    if purpose and purpose not in PURPOSES:
        message = _("A modifier goes on one of: {purposes}.")
        raise IllegalOrder(message.format(purposes=", ".join(PURPOSES)), rule="A5")
    modifier = Modifier(name, given["amount"], purpose, bool(given.get("hidden")))
    audience = () if modifier.hidden else witnesses(battle.state, name)
    question = battle.play.question
    if question and _goes_on(modifier, question):
        modifier.test = question.key
    battle.play.modifiers.append(modifier)
    battle.tell_to(
        audience,
        "modifier",
        unit=name,
        amount=modifier.amount,
        purpose=purpose,
        hidden=modifier.hidden,
    )
    if modifier.test:
        battle.present |= {GM}
        turn.run(battle)  # To ask again, with the result as it now stands.


def _goes_on(modifier: Modifier, question: Question) -> bool:
    facts = question.facts
    return (
        question.kind == "test"
        and not facts["fixed"]
        and modifier.unit == facts["unit"]
        and modifier.purpose in ("", facts["purpose"])
    )


def _emp(battle: Battle, given: Order) -> None:
    state, centre, radius = battle.state, given.cell("at"), given["radius"]
    if radius < 0:
        raise IllegalOrder(_("A radius is 0 or more."), rule="A33")
    battle.tell_to(state.everyone(), "emp", at=centre, radius=radius)
    for plane in sorted(forces_of(state), key=precedence):
        if isinstance(plane, Aircraft) and state.board.grid.distance(centre, plane.at) <= radius:
            if not plane.electronics:
                continue
            values = {
                "manoeuvre": damage.weakened(plane.manoeuvre, plane.electronics),
                "acceleration": damage.weakened(plane.acceleration, plane.electronics),
            }
            stores = {
                n: 0 if store_of(state, plane, n).guidance else c for n, c in plane.stores.items()
            }
            battle.change(plane.id, None, radar=0, ew=0, stores=stores, **values)
            battle.tell("emp-hit", plane.id, **values)


def _show_or_hide(battle: Battle, given: Order) -> None:
    name, shown = given["unit"], given.verb == "gm-reveal"
    if battle.state.units[name].kind not in KINDS:
        raise IllegalOrder(_("{unit} is only a counter, and is never hidden.").format(unit=name))
    if not shown and not can_be_hidden(battle.state, name):
        message = _("{unit} is in a dogfight or named in a goal, so it cannot be hidden.")
        raise IllegalOrder(message.format(unit=name), rule="A34")
    before = witnesses(battle.state, name)
    battle.state = reveal(battle.state, name, known=shown)
    if not shown:
        battle.change(name, detected=False)
    after = witnesses(battle.state, name)
    if before == after:
        message = _("{unit} is already known.") if shown else _("{unit} is already unseen.")
        raise IllegalOrder(message.format(unit=name), rule="A34")
    # Its own team is not told, since it cannot know what the other has found.
    audience = tuple(sorted(set(before) ^ set(after)))
    code = "detected" if shown else "lost"
    battle.tell_to(audience, code, unit=name, at=battle.state.units[name].at, sides=audience)


def _reinforce(battle: Battle, given: Order) -> None:
    state, unit = battle.state, battle.state.units[given["unit"]]
    if unit.kind not in KINDS or (force := force_of(state, unit)).destroyed or not force.absent:
        raise IllegalOrder(_("{unit} is not waiting off the map.").format(unit=unit.id), rule="A6")
    at = given.cell("at") if "at" in given.args else unit.at
    back = {"withdrawn": None} if isinstance(force, Aircraft) else {}
    battle.change(unit.id, at, arrives=0, **back)
    battle.tell("arrived", unit.id, at=at)
