"""Gives each die in a post to its order, and checks the chances that the post states."""

from collections.abc import Sequence

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.reader import ParsedPost, consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.actions import ACTIVE, attack_odds
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.posts.amounts import Amount, amounts_in
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction, cells_of
from hexwright_engine.rules.campaign.posts.verbs import MISSION_VERBS
from hexwright_engine.text import _

_BARE_DICE = range(11, 101)


def take_out_dice(tokens: Sequence[Token]) -> list[Amount]:
    """Return the rolls and chances, and mark them so that no order takes one for its own number.

    A roll is a bare number after a word for dice, or at the end of a line under such a heading.
    """
    dice, is_listed = [], False
    for sentence in group_tokens(tokens, "sentence"):
        amounts = [each for each in amounts_in(sentence) if not each.token.means("spelled")]
        cues = [token.start for token in sentence if token.means("roll")]
        if is_listed and any(each.kind in ("", "label") for each in amounts[-1:]):
            cues.append(amounts[-1].token.start)
        for amount in amounts:
            is_cued = bool(cues) and amount.token.start >= min(cues)
            after = [t for t in sentence if t.start > amount.token.start and not t.means("filler")]
            is_cued |= any_means(after[:1], "at") and any_means(after[1:2], "roll")
            is_target = any_means(_word_before(sentence, amount.token), "against")
            if amount.kind == "chance" or (is_cued and is_target):
                dice.append(amount._replace(kind="chance"))
            elif is_cued and amount.kind in ("", "roll"):
                dice.append(amount._replace(kind="roll"))
            elif not amount.kind and (
                _is_bare_die(sentence, amount) or _is_lone_die(tokens, sentence, amount)
            ):
                dice.append(amount)
        words = [token for token in sentence if not token.means("stop", "filler", "own")]
        if words:
            is_heading = words[0].means("roll") and len(words) <= 2 and not amounts
            is_listed = is_heading or (is_listed and bool(cues))
    for die in dice:
        die.token.number = None
    return dice


def _is_bare_die(sentence: list[Token], amount: Amount) -> bool:
    """Return whether a number stands alone after an order, and is too large for a size or AP."""
    index = sentence.index(amount.token)
    beside = [*sentence[:index][-1:], *sentence[index + 1 :][:1]]
    is_apart = all(t.text in "():[]" or t.means("stop", "pause") for t in beside)
    return is_apart and amount.value in _BARE_DICE and any(t.cell for t in sentence[:index])


def _is_lone_die(tokens: Sequence[Token], sentence: list[Token], amount: Amount) -> bool:
    """Return whether a number is a sentence by itself, and no part of a date or an ordinal."""
    if amount.value not in _BARE_DICE or not _is_alone(amount.token, sentence):
        return False
    index = tokens.index(amount.token)
    beside = [*tokens[max(0, index - 2) : index], *tokens[index + 1 : index + 3]]
    is_ordinal = not tokens[0].written.islower() and beside[-1].written.islower()
    return not (is_ordinal or any(t.number is not None or t.means("month") for t in beside))


def _is_alone(die: Token, sentence: list[Token]) -> bool:
    return all(token is die or token.means("stop") for token in sentence)


def _word_before(sentence: list[Token], token: Token) -> list[Token]:
    return sentence[: sentence.index(token)][-1:]


def apply_dice(
    dice: list[Amount],
    tokens: Sequence[Token],
    taken: dict[ParsedAction, Order],
    context: CampaignContext,
    parsed: ParsedPost,
) -> None:
    """Add each roll to the one order that it can be for. Any other is left unused."""
    for die in dice:
        die.token.number = die.value
        sentence = [token for token in tokens if token.sentence == die.token.sentence]
        action = _action_of(die.token, sentence, taken)
        if action is None:
            continue
        order = taken[action]
        if _is_another_roll(die.token, sentence, order):
            continue
        if die.kind != "roll" and order.cell("at") not in context.owners:
            continue  # With no army there, the rules give no chance to compare it with.
        if not die.kind:  # With no caption it may be the chance, or be about another order.
            cells = [
                token.cell for token in sentence if token.cell and token.start < die.token.start
            ]
            if die.value == _chance(order, context) or not set(cells[-1:]) <= cells_of(order):
                continue
            die = die._replace(kind="roll")
        if die.kind == "chance" and die.value != (chance := _chance(order, context)):
            text = _("The post gives the chance as {said}%, but the rules make it {chance}%.")
            parsed.ask(text.format(said=die.value, chance=chance), [die.token], [order])
        elif die.kind == "roll" and order.get("roll", [die.value]) != [die.value]:
            answers = [order, order.with_args(roll=[die.value])]
            parsed.ask(_("This order has two rolls. Which stands?"), [die.token], answers)
        else:
            taken[action] = order.with_args(roll=[die.value]) if die.kind == "roll" else order
            action.tokens = [*action.tokens, die.token]
            consume_tokens([die.token])
            consume_tokens(t for t in sentence if t.cell in cells_of(order) or t.means("roll"))


def _is_another_roll(die: Token, sentence: list[Token], order: Order) -> bool:
    """Return whether a die is another turn's or another side's: "Red rolled 3"."""
    clause = [token for token in sentence if token.clause == die.clause]
    is_theirs = any(t.means("enemy") or t.keys_of("side") - {order["side"]} for t in clause[:1])
    return is_theirs or any_means(clause, "elsewhen")


def _action_of(
    die: Token, sentence: list[Token], taken: dict[ParsedAction, Order]
) -> ParsedAction | None:
    """Return the action in the die's sentence, or the only one that fits its caption."""
    rolling = [action for action, order in taken.items() if order.verb in (*ACTIVE, "eavesdrop")]
    if _is_alone(die, sentence):
        before = [each for each in rolling if each.tokens[-1].sentence == die.sentence - 1]
        return before[0] if len(before) == 1 else None
    starts = {
        min(starts): action
        for action in rolling
        if (starts := [token.start for token in action.tokens if token in sentence])
    }
    if len(starts) > 1:  # Each die follows its order, or it is not known which comes first.
        return starts[max(n for n in starts if n < die.start)] if _leads(sentence, starts) else None
    cells = {token.cell for token in sentence if token.cell}
    verbs = {verb for verb in MISSION_VERBS if any_means(sentence, verb)} or set(MISSION_VERBS)
    fitting = list(starts.values()) or [
        each for each in rolling if cells <= cells_of(taken[each]) and taken[each].verb in verbs
    ]
    return fitting[0] if len(fitting) == 1 else None


def _leads(sentence: list[Token], starts: dict[int, ParsedAction]) -> bool:
    """Return whether the sentence's first word for dice lies between its first two orders."""
    first, second = sorted(starts)[:2]
    return first < next((t.start for t in sentence if t.means("roll")), 0) < second


def _chance(order: Order, context: CampaignContext) -> int:
    if order.verb == "eavesdrop":
        return context.options.chances["eavesdrop"]
    return attack_odds(context, order.verb, order.cell("at"), order.cell("to")).chance
