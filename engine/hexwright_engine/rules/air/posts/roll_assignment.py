"""Gives a post's dice to its orders, and checks the target numbers that it states."""

from contextlib import suppress

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.air import d20
from hexwright_engine.rules.air.move_rules import ordered_move
from hexwright_engine.rules.air.posts.attack_parser import AttackParser
from hexwright_engine.rules.air.posts.section import OrderDraft, Section
from hexwright_engine.text import _, ngettext


def add_orders(
    section: Section, drafts: dict[str, OrderDraft], attacks: AttackParser, *, is_unclear: bool
) -> None:
    """Add the drafts to the reading with their dice. They are keyed by purpose.

    Evasion becomes an order only if it is rolled for. If an order `is_unclear`, the dice that are
    left over may be for that one.
    """
    said = section.meaning("evade", "incoming")
    if said and (section.incoming or "evade" in section.purposes.values()):
        drafts = {**drafts, "evade": OrderDraft(make_order("evade", unit=section.plane.id), said)}
    if "shot" in drafts and not section.meaning("dice"):
        _tag_bracketed_die(section, drafts["shot"], attacks)
    dice = section.meaning("dice")
    wanted = {key: _dice_wanted(section, draft.order) for key, draft in drafts.items() if dice}
    rolls = {key: [t for t in dice if section.purposes.get(t) == key] for key in drafts}
    lacking = [key for key, count in wanted.items() if len(rolls[key]) < count]
    loose = [token for token in dice if token not in section.purposes]
    if len(lacking) > 1:  # Dice can only be for a test that the post has named by then.
        end = max((token.start for token in loose), default=0)
        lacking = [key for key in lacking if any(t.start < end for t in drafts[key].words)]
    if len(lacking) == 1 and not is_unclear:
        rolls[lacking[0]] = sorted([*rolls[lacking[0]], *loose], key=lambda token: token.start)
    orders = {}
    for key, (order, words) in drafts.items():
        values = [token.number for token in rolls[key]]
        if values or key != "evade":
            orders[key] = order = order.with_args(roll=values) if values else order
            section.parsed.add(order, [*words, *rolls[key]])
        if values and key == "shot" and len(values) != wanted[key]:
            message = ngettext(
                "The post has {given} die for this attack, which takes {wanted}.",
                "The post has {given} dice for this attack, which takes {wanted}.",
                len(values),
            )
            message = message.format(given=len(values), wanted=wanted[key])
            section.parsed.ask(message, rolls[key], [order])
    _ask_about_spare_dice(section, [token for token in dice if not token.in_order], is_unclear)
    for need in section.meaning("needed"):
        same_line = (key for key in rolls for t in rolls[key] if t.sentence == need.sentence)
        only = next(iter(orders.keys() - {"move"} or orders), "") if len(drafts) < 3 else ""
        key = section.purposes.get(need) or next(same_line, only)
        if key in drafts:
            _check_target_number(section, need, orders.get(key, drafts[key].order), attacks)
        elif not is_unclear:
            section.parsed.ask(_("What is this roll for?"), [need], dismissable=True)


def _tag_bracketed_die(section: Section, shot: OrderDraft, attacks: AttackParser) -> None:
    """Tag the die in "guns on the convoy (7)", unless the number could mean something else."""
    last = max(shot.words, key=lambda token: token.start)
    after = section.all_tokens[section.all_tokens.index(last) + 1 :][:3]
    if not last.means("unit") or [token.text for token in after[::2]] not in (
        ["(", ")"],
        ["[", "]"],
    ):
        return
    die, test = after[1], attacks.test(shot.order)
    if die.used or not die.means("digits") or not test or section.meaning("bomb"):
        return
    names = last.keys_of("id") or section.view.units
    is_unit = any(name.endswith(die.text) for name in names)
    if not is_unit and die.number != test.target_number:
        die.tags |= {"dice"}
        section.purposes[die] = "shot"


def _dice_wanted(section: Section, order: Order) -> int:
    """Return how many dice an order takes."""
    plane = section.plane
    if order.verb == "fly":
        if 1 in (plane.altitude, order.get("altitude")):
            with suppress(IllegalOrder):
                return ordered_move(section.view, plane, order).dice_count
        return int(abs(order.get("speed", plane.speed) - plane.speed) > plane.acceleration)
    if order.verb == "evade":
        return len(section.incoming)
    return 0 if order.verb in ("withdraw", "disengage") else int(order.get("count", 1))


def _ask_about_spare_dice(section: Section, dice: list[Token], is_unclear: bool) -> None:
    rolled = [token.number for token in dice]
    if dice and is_unclear:
        message = _("Add the post's rolls to the answer: {rolls}.")
        section.parsed.add_note(message.format(rolls=" ".join(map(str, rolled))), dice)
    elif dice:
        attack = section.earlier.get("attack")
        answers = [attack.with_args(roll=rolled)] if attack else []
        section.parsed.ask(_("What is this roll for?"), dice, answers, dismissable=True)


def _check_target_number(
    section: Section, need: Token, order: Order, attacks: AttackParser
) -> None:
    """Ask if the post rolls against a number that the rules do not give."""
    plane, options = section.plane, section.attack_rules.options
    tests = {
        "fly": [d20.speed_test(plane), d20.terrain_test(plane)],
        "aerobatics": [d20.aerobatics_test(plane)],
        "recover": [d20.stall_test(plane)],
        "evade": [d20.evasion_test(plane, each.accuracy, options) for each in section.incoming],
    }.get(order.verb, [])
    if order.verb == "attack" and (test := attacks.test(order)):
        tests = [test]
    if tests and all(test.target_number != need.number for test in tests):
        message = _("The post rolls against {said}, but the rules make it {need}: {sum}.").format(
            said=need.number, need=tests[0].target_number, sum=d20.format_terms(tests[0].terms)
        )
        section.parsed.ask(message, [need], [order], rule=tests[0].rule)
    elif not order.get("roll") and section.meaning("roll") and not section.meaning("dice"):
        section.parsed.ask(_("What was rolled?"), section.meaning("roll"), dismissable=True)
