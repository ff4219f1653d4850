"""Reads a whole post: which aircraft each part is for, and its orders."""

from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.posts.denials import drop_denied_and_deferred
from hexwright_engine.posts.patterns import Match, find
from hexwright_engine.posts.reader import ParsedPost, Poster, consume_tokens
from hexwright_engine.posts.tokenizer import TERSE, Token, any_means, count_unknown, group_tokens
from hexwright_engine.posts.vocabulary import fold
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant
from hexwright_engine.rules.air.posts.attack_parser import AttackParser
from hexwright_engine.rules.air.posts.dice_parser import tag_dice
from hexwright_engine.rules.air.posts.move_parser import read_move
from hexwright_engine.rules.air.posts.restatements import use_radio_calls, use_restatements
from hexwright_engine.rules.air.posts.roll_assignment import add_orders
from hexwright_engine.rules.air.posts.section import OrderDraft, Section, Unclear
from hexwright_engine.rules.air.posts.tagging import tag_tokens
from hexwright_engine.text import _

_ACTIONS = (
    *("weapon", "attack", "fly", "up", "down", "left", "right", "turn", "stunt", "aerobatics"),
    *("withdraw", "leave", "eject", "disengage"),
)
_CANCEL = "cancel that? what=attack|weapon|fly|stunt+ at|to? unit?"


def read_post(
    view: State, poster: Poster, tokens: Sequence[Token], earlier: Sequence[Order]
) -> ParsedPost:
    """Return the orders and questions that come of a post."""
    parsed = ParsedPost()
    combatants = (active_combatant(view, name) for name in poster.units)
    planes = {each.id: each for each in combatants if isinstance(each, Aircraft)}
    tag_tokens(view, tokens)
    for match in find(tokens, "cell|unit slip"):  # "D9 was a slip."
        match.use()[0].tags |= {"denied"}
    meant = drop_denied_and_deferred(_without_speech(_without_questions(tokens, parsed)), *_ACTIONS)
    denied = [token for token in tokens if token.means("denied")]
    consume_tokens(denied)
    spoken = [token for token in tokens if token.in_speech and token not in meant]
    for name, words in _by_aircraft([t for t in meant if t not in denied], list(planes)).items():
        if name:
            _read_section(Section(view, planes[name], words, parsed, earlier), denied, spoken)
        elif order_words := [token for token in words if token.means("cell", "attack", "roll")]:
            parsed.ask(_("Which aircraft is this for?"), order_words, dismissable=True)
    _check_subjects(view, poster, tokens, parsed)
    return parsed


def _check_subjects(
    view: State, poster: Poster, tokens: Sequence[Token], parsed: ParsedPost
) -> None:
    """Ask about an order that may be another's: "Juno, fire at M4", "He fires at M4"."""
    players = {fold(each.name): each.name == poster.name for each in view.players}
    is_own: bool | None = None  # Whether the pilot last named is the poster.
    for sentence in group_tokens(tokens, "sentence"):
        lead = list(takewhile(lambda token: not token.in_order, sentence))
        is_told = not players.get(sentence[0].text, True) and not any_means(lead, "subject")
        is_theirs = is_told and bool(lead) and lead != sentence
        for index, token in enumerate(sentence):
            before = [t for t in sentence[:index] if t.clause == token.clause][-2:]
            if token.text in players and not token.in_speech:
                is_own = players[token.text]
            elif token.in_order and token.cell and _is_narrated(sentence[:index]):
                is_own = is_own is not False  # Whoever flies the move is the poster.
            elif token.in_order and token.means("attack") and not token.means("receives"):
                is_named = any(t.means("third") or t.text in players for t in before)
                is_theirs |= is_named and not is_own and not any_means(before[-1:], "self")
        if is_theirs:
            parsed.ask(_("Which aircraft is this for?"), sentence, dismissable=True)


def _is_narrated(lead: list[Token]) -> bool:
    """Return whether the words before a hex tell of the pilot in the third person."""
    has_subject = any(a.clause == b.clause and b.means("fly") for a, b in pairwise(lead))
    return any_means(lead, "third") or (has_subject and not any_means(lead, "self", "plain"))


def _without_questions(tokens: Sequence[Token], parsed: ParsedPost) -> list[Token]:
    """Drop what is put as a question, and ask about any that names a hex."""
    kept = []
    for sentence in group_tokens(tokens, "sentence"):
        last = [token for token in sentence if token.clause == sentence[-1].clause]
        if sentence[-1].text != "?":
            kept += sentence
        elif not any_means(sentence, "query", "if") and not any_means(last, "cell", "num", "unit"):
            kept += [*sentence[: -len(last)], sentence[-1]]  # "Rolled 4, is that good?"
        elif any_means(sentence, "cell"):
            parsed.ask(_("This is put as a question. Is it an order?"), sentence, dismissable=True)
    return kept


def _without_speech(tokens: list[Token]) -> list[Token]:
    """Drop radio calls, unless only they give a move."""
    plain = [token for token in tokens if not token.in_speech or token.means("stop")]
    spoken = [token for token in tokens if token.in_speech]
    gives_move = any_means(spoken, "cell") and any_means(spoken, "facing")
    return tokens if gives_move and not any_means(plain, "cell", "stunt", "straight") else plain


def _by_aircraft(tokens: list[Token], names: list[str]) -> dict[str, list[Token]]:
    """Split the tokens by aircraft. A player with several names each before its orders."""
    sections: dict[str, list[Token]] = {}
    current = names[0] if len(names) == 1 else ""
    for clause in group_tokens(tokens, "clause"):
        named = [name for token in clause[:2] for name in token.keys_of("id") if name in names]
        current = named[0] if named else current
        sections.setdefault(current, []).extend(clause)
    return sections


def _read_section(section: Section, denied: list[Token], spoken: list[Token]) -> None:
    """Add one aircraft's orders and questions to the reading."""
    drafts: dict[str, OrderDraft] = {}
    unclear_words: list[Token] = []

    def attempt(purpose: str, read: Callable[[], OrderDraft | None]) -> None:
        try:
            if draft := read():
                consume_tokens(draft.words)
                drafts[purpose] = draft
        except Unclear as unclear:
            section.parsed.ask(unclear.text, unclear.words, unclear.answers, dismissable=True)
            unclear_words.extend(unclear.words)

    scratches = _read_cancellations(section)
    tag_dice(section)
    attempt("move", lambda: read_move(section))
    earlier_move = section.earlier.get("fly") or section.earlier.get("aerobatics")
    attacks = AttackParser(section, drafts["move"].order if "move" in drafts else earlier_move)
    attempt("shot", attacks.read)
    for scratch in scratches:
        _scratch_attack(section, scratch, drafts, attacks)
    attempt("eject", lambda: _read_ejection(section))
    first = len(section.parsed.orders)
    add_orders(section, drafts, attacks, is_unclear=bool(unclear_words))
    orders = {each.order.verb: each.order for each in section.parsed.orders[first:]}
    for word in unclear_words:  # These would only raise the same question again.
        consume_tokens(t for t in section.clause(word) if t.means("fly", "facing", "turn", "roll"))
    _check_denials(section, denied, drafts, attacks)
    if "fly" in orders and not (unclear_words or denied or scratches):
        _check_unknown_attack(section, orders, attacks)
    use_restatements(section, orders, attacks, denied)
    use_radio_calls(section, spoken, orders, attacks)


def _read_cancellations(section: Section) -> list[Match]:
    """Take back the earlier posts' moves that the post cancels. Return what cancels an attack."""
    scratches = []
    for match in section.find(_CANCEL, "what=attack|weapon cancel"):
        what = match.named("what")
        if not any_means(what, "fly", "stunt"):
            scratches.append(match)
        elif order := section.earlier.pop("fly" if any_means(what, "fly") else "aerobatics", None):
            section.parsed.cancels.append(order)
        else:
            continue
        first = match.use()[0]
        lead = (t for t in section.sentence(first) if t.start < first.start)
        consume_tokens(t for t in lead if t.means("correction"))
    return scratches


def _scratch_attack(
    section: Section, scratch: Match, drafts: dict[str, OrderDraft], attacks: AttackParser
) -> None:
    """Take back the attack that "scratch the bombs" describes, in this post or an earlier one."""
    words, shot = scratch.tokens, drafts.get("shot")
    before = [t.start < words[0].start for t in shot.words] if shot else []
    order = shot.order if shot and all(before) else section.earlier.get("attack")
    if (
        order is None
        or len(set(before)) > 1
        or any(order["weapon"] not in attacks.weapons_meant(t) for t in words if t.means("weapon"))
        or any(order["target"] not in attacks.targets_meant(t) for t in words if t.means("unit"))
    ):
        section.parsed.ask(_("Which order does this correct?"), words, dismissable=True)
        return
    if any(before):
        section.parsed.add_note(_("A correction replaces this order."), drafts.pop("shot").words)
    if earlier := section.earlier.pop("attack", None):
        section.parsed.cancels.append(earlier)


def _check_unknown_attack(
    section: Section, orders: dict[str, Order], attacks: AttackParser
) -> None:
    """Ask if an aircraft that could attack does something unknown to an enemy: "light him up"."""
    if "attack" in orders or "attack" in section.earlier:
        return
    for token in section.unused("kind:any", "foe"):
        clause = section.clause(token)
        lead = clause[: clause.index(token)]
        is_object = count_unknown(lead[-2:]) and not any_means(lead[-1:], "to", "from", "via")
        if is_object and not any(each.in_order for each in clause) and attacks.can_attack():
            text = _("No order was found in this. Is there one?")
            section.parsed.ask(text, clause, dismissable=True)


def _read_ejection(section: Section) -> OrderDraft | None:
    """Return an ejection. It cannot be taken back, so any story beside it leaves it unread."""
    is_rolled = "eject" in section.purposes.values() or bool(section.meaning("dice"))
    said = [t for t in section.unused("eject") if section.is_terse(t, 2 if is_rolled else 0)]
    if not said or section.meaning("cell"):
        return None
    return OrderDraft(make_order("eject", unit=section.plane.id), said)


def _check_denials(
    section: Section, denied: list[Token], drafts: dict[str, OrderDraft], attacks: AttackParser
) -> None:
    """Ask if the post, after giving an order, denies it. That includes earlier posts' orders."""
    move = drafts["move"].order if "move" in drafts else section.earlier.get("fly")
    shot = drafts["shot"].order if "shot" in drafts else section.earlier.get("attack")
    for clause in group_tokens(denied, "clause"):
        is_story = count_unknown([*section.sentence(clause[0]), *clause]) >= TERSE
        if is_story and "shot" in drafts and clause[0].start < drafts["shot"].words[0].start:
            continue
        targets = [attacks.targets_meant(token) for token in clause if token.means("unit")]
        weapons = [attacks.weapons_meant(token) for token in clause if token.means("weapon")]
        denies_shot = (
            shot is not None
            and bool(
                weapons
                or targets
                or any(t.means("attack") and not t.means("loose") for t in clause)
            )
            and all(shot.get("target") in each for each in targets)
            and all(shot.get("weapon") in each for each in weapons)
        )
        denies_move = (
            move is not None
            and "to" in move.args
            and any(t.cell == move.cell("to") for t in clause)
        )
        if denies_shot or denies_move:
            section.parsed.ask(_("Which order does this correct?"), clause, dismissable=True)
