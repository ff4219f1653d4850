"""Assigning a post's rolls to its orders, and checking the target numbers that it states."""

from contextlib import suppress

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import make_order
from hexwright_engine.rules.air import d20
from hexwright_engine.rules.air.move_rules import ordered_move
from hexwright_engine.rules.air.posts.attack_parser import attack_test
from hexwright_engine.rules.air.posts.number_classifier import ClassifiedNumber
from hexwright_engine.rules.air.posts.section import ParsedOrder, PostSection
from hexwright_engine.text import _


def assign_rolls(section: PostSection, parts: dict[str, ParsedOrder]) -> list[ParsedOrder]:
    """Return the orders with their rolls.

    `parts` is keyed by purpose: "move", "shot" or "eject". Evasion becomes an order only if it is
    rolled for.
    """
    rolls: dict[str, list[ClassifiedNumber]] = {}
    loose = []
    for number in section.numbers_about("roll"):
        if purpose := section.roll_purpose(number.token):
            rolls.setdefault(purpose, []).append(number)
        else:
            loose.append(number)
    _assign_loose_rolls(section, parts, rolls, loose)
    _assign_stray_numbers(section, parts, rolls)
    if "evade" in rolls:
        parts = {
            **parts,
            "evade": ParsedOrder(
                make_order("evade", unit=section.plane.id), section.tokens_meaning("evade")
            ),
        }
    done = []
    for purpose, (order, words) in parts.items():
        own = rolls.pop(purpose, [])
        tokens = [*words, *(number.token for number in own)]
        if 0 < len(own) < order.get("count", 1):
            message = _("There are fewer rolls than bombs. How many are dropped?")
            shot = order.with_args(roll=[number.value for number in own])
            section.ask(message, tokens, [shot.with_args(count=len(own)), shot])
        done.append(ParsedOrder(order.with_args(roll=[number.value for number in own]), tokens))
    _ask_about(section, [number for left in rolls.values() for number in left])
    unrolled = not section.numbers_about("roll") and not any(
        part.order.get("roll") for part in done
    )
    if unrolled and section.numbers_about("need") and section.tokens_meaning("roll"):
        section.ask(_("What was rolled?"), section.tokens_meaning("roll"))
    for need in section.numbers_about("need"):
        _check_target_number(section, parts, need)
    return done


def _dice_wanted(section: PostSection, parts: dict[str, ParsedOrder]) -> dict[str, int]:
    wanted = {purpose: part.order.get("count", 1) for purpose, part in parts.items()}
    if "move" in parts and (move := parts["move"].order).verb not in ("aerobatics", "recover"):
        wanted["move"] = 0
        with suppress(IllegalOrder):
            wanted["move"] = (
                ordered_move(section.view, section.plane, move).dice_count
                if move.verb == "fly"
                else 0
            )
    if section.tokens_meaning("evade"):
        wanted["evade"] = len(section.attack_rules.turn_state.missiles_at(section.plane.id))
    return wanted


def _assign_loose_rolls(
    section: PostSection,
    parts: dict[str, ParsedOrder],
    rolls: dict[str, list[ClassifiedNumber]],
    loose: list[ClassifiedNumber],
) -> None:
    """Give rolls in sentences of their own to the earlier orders that still lack dice."""
    wanted = _dice_wanted(section, parts)
    starts = {purpose: min(t.start for t in part.words) for purpose, part in parts.items()}
    starts["evade"] = min((token.start for token in section.tokens_meaning("evade")), default=0)
    for sentence in sorted({number.token.sentence for number in loose}):
        group = [number for number in loose if number.token.sentence == sentence]
        lacking = {
            p: n - len(rolls.get(p, ())) for p, n in wanted.items() if n > len(rolls.get(p, ()))
        }
        earlier = [purpose for purpose in lacking if starts[purpose] < group[0].token.start]
        takers = sorted(earlier or lacking, key=lambda purpose: starts[purpose])
        if len(takers) == 1:
            rolls.setdefault(takers[0], []).extend(group)
        elif takers and sum(lacking[purpose] for purpose in takers) == len(group):
            message = _("The rolls are taken in the order in which the post names the tests.")
            section.reading.add_note(message, [number.token for number in group])
            for purpose in takers:
                rolls.setdefault(purpose, []).extend(group[: lacking[purpose]])
                group = group[lacking[purpose] :]
        else:
            _ask_about(section, group)


def _assign_stray_numbers(
    section: PostSection, parts: dict[str, ParsedOrder], rolls: dict[str, list[ClassifiedNumber]]
) -> None:
    """Take numbers just after the one test with no dice as its rolls: "Fox two… it's a 15"."""
    lacking = [(p, n) for p, n in _dice_wanted(section, parts).items() if n and p not in rolls]
    strays = [token for token in section.stray_numbers() if not token.used]
    if len(lacking) != 1 or len(strays) != lacking[0][1]:
        return
    purpose = lacking[0][0]
    words = parts[purpose].words if purpose in parts else section.tokens_meaning("evade")
    last = max(words, key=lambda token: token.start)
    if all(token.start > last.start and token.sentence - last.sentence <= 2 for token in strays):
        section.reading.add_note(_("This number is taken as the roll."), strays)
        rolls[purpose] = [ClassifiedNumber(token, token.number or 0, "roll") for token in strays]


def _ask_about(section: PostSection, rolls: list[ClassifiedNumber]) -> None:
    if rolls and (section.move_unclear or section.attack_unclear):
        rolled = " ".join(str(number.value) for number in rolls)
        message = _("Add the post's rolls to the answer: {rolls}.").format(rolls=rolled)
        section.reading.add_note(message, [number.token for number in rolls])
    elif rolls:
        section.ask(_("What is this roll for?"), [number.token for number in rolls])


def _check_target_number(
    section: PostSection, parts: dict[str, ParsedOrder], need: ClassifiedNumber
) -> None:
    """Add a note if the post rolls against a number that the rules do not give."""
    need.token.used = True
    move = parts["move"].order if "move" in parts else None
    purpose = section.roll_purpose(need.token) or (
        "shot" if not section.tokens_meaning("evade", "test") else ""
    )
    tests = []
    if purpose == "shot" and "shot" in parts and parts["shot"].order.verb == "attack":
        tests = list(filter(None, [attack_test(section, move, parts["shot"].order)]))
    elif purpose == "evade" and not (move and move.verb == "aerobatics"):
        incoming = section.attack_rules.turn_state.missiles_at(section.plane.id)
        tests = [
            d20.evasion_test(section.plane, m.accuracy, section.attack_rules.options)
            for m in incoming
        ]
    elif purpose == "move" and move and move.verb == "recover":
        tests = [d20.stall_test(section.plane)]
    if tests and all(test.target_number != need.value for test in tests):
        message = _("The post rolls against {said}, but the rules make it {need}: {sum}.")
        facts = {
            "said": need.value,
            "need": tests[0].target_number,
            "sum": d20.format_terms(tests[0].terms),
        }
        section.reading.add_note(message.format(**facts), [need.token], tests[0].rule)
