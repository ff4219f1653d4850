"""Reading a whole post: which aircraft it is for, its orders, and what is left unexplained."""

from collections.abc import Sequence

from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import State
from hexwright_engine.posts.denials import drop_denied_and_deferred
from hexwright_engine.posts.reader import ParsedPost, Poster
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant
from hexwright_engine.rules.air.posts.attack_parser import read_attack
from hexwright_engine.rules.air.posts.move_parser import read_move
from hexwright_engine.rules.air.posts.roll_assignment import assign_rolls
from hexwright_engine.rules.air.posts.section import ParsedOrder, PostSection
from hexwright_engine.rules.air.posts.word_groups import WEAPONS, is_figure, is_weapon
from hexwright_engine.text import _

_MOVES = ("fly", "up", "down", "left", "right", "withdraw", "leave", "aerobatics")
_ACTIONS = (*WEAPONS, *_MOVES, "attack", "eject", "disengage")


def read_post(view: State, poster: Poster, tokens: Sequence[Token]) -> ParsedPost:
    """Return the orders, notes and questions that come of a post."""
    reading = ParsedPost()
    combatants = (active_combatant(view, name) for name in poster.units)
    planes = {
        combatant.id: combatant for combatant in combatants if isinstance(combatant, Aircraft)
    }
    _disambiguate_cells(view, tokens)
    meant = drop_denied_and_deferred(
        _without_speech(_without_questions(view, tokens, reading)), *_ACTIONS
    )
    for name, words in _by_aircraft(meant, list(planes)).items():
        if name:
            _read_section(PostSection(view, planes[name], words, reading))
        elif order_words := [
            token for token in words if token.cell or token.means("attack", "roll")
        ]:
            reading.ask(_("Which aircraft is this for?"), order_words)
    return reading


def _disambiguate_cells(view: State, tokens: Sequence[Token]) -> None:
    """Decide which tokens are hexes: M2 may be a unit or a hex, d20 a die, and x2 a count."""
    elsewhere = any(token.cell and not token.names for token in tokens)
    may_move = not elsewhere and not any_means(tokens, "dogfight")
    for index, token in enumerate(tokens):
        if token.cell is None:
            continue
        before, after = tokens[max(0, index - 2) : index], tokens[index + 1 : index + 3]
        is_hex = _is_used_as_hex(before, after, only_hex=not elsewhere, may_move=may_move)
        if (
            token.tag_values("short")
            and not token.names
            and _is_flight_shorthand(view, token, tokens[:index])
        ):
            token.number, token.cell = token.cell[1] + 1, None
        elif token.text[0] in "xх" and not is_hex and any(map(is_weapon, [*before, *after])):
            token.number, token.cell, token.tags = token.cell[1] + 1, None, frozenset({"counted"})
        elif is_hex and token.cell in view.board.grid:
            token.names, token.tags = frozenset(), frozenset()
        elif token.names or token.means("roll") or not (is_hex or token.cell in view.board.grid):
            token.cell = token.cell if any_means(before[-1:], "to") and not token.names else None


def _is_used_as_hex(
    before: Sequence[Token], after: Sequence[Token], *, only_hex: bool, may_move: bool
) -> bool:
    """Return whether a token is used as in "hex M2", "to M2 facing 3" or "fly to M2".

    `only_hex` is whether no other token is plainly a hex.
    """
    if any_means(before[-1:], "hex") or (may_move and any_means(before, "fly")):
        return True
    return any_means(after, "facing") and (only_hex or any_means(before, "fly", "via", "to"))


def _is_flight_shorthand(view: State, token: Token, before: Sequence[Token]) -> bool:
    """Return whether a token is like F3 or A5 in "G8 F3 A5".

    The next hex of a path would be a neighbour instead.
    """
    words = [each for each in before if each.sentence == token.sentence and not each.means("pause")]
    cells = [each.cell for each in words if each.cell]
    if not (cells and token.cell and (words[-1].cell or words[-1].number)):
        return False
    return view.board.grid.distance(cells[-1], token.cell) > 1


def _without_questions(view: State, tokens: Sequence[Token], reading: ParsedPost) -> list[Token]:
    """Drop the sentences that are questions, and ask about any that might be orders."""
    kept = []
    for sentence in group_tokens(tokens, "sentence"):
        last = [token for token in sentence if token.clause == sentence[-1].clause]
        order_words = [token for token in sentence if token.cell or token.text.isdecimal()]
        if sentence[-1].text != "?":
            kept += sentence
        elif sentence[0].means("or"):
            kept += [sentence[0], sentence[-1]]  # It puts the order before it in doubt.
        elif (
            any_means(sentence, "if")
            or sentence[0].in_speech
            or (_asks_about_units(view, order_words) and not any_means(sentence, "facing"))
        ):
            continue
        elif not any_means(sentence, "query") and not set(order_words) & set(last):
            kept += [*sentence[: -len(last)], sentence[-1]]  # "Rolled 4, is that good?"
        elif any(token.cell for token in order_words) or (
            order_words and any_means(sentence, "roll", "attack")
        ):
            reading.ask(_("This is put as a question. Is it an order?"), order_words)
    return kept


def _asks_about_units(view: State, order_words: list[Token]) -> bool:
    """Return whether every hex in a question holds a unit."""
    cells = {token.cell for token in order_words if token.cell}
    return bool(cells) and cells <= {unit.at for unit in view.units.values()}


def _without_speech(tokens: list[Token]) -> list[Token]:
    """Drop radio calls, unless only they contain orders."""
    plain = [token for token in tokens if not token.in_speech or token.means("stop")]
    if any(token.cell or is_figure(token) for token in plain):
        return plain
    spoken = [token for token in tokens if token.in_speech]
    has_move_words = any(t.cell or t.means("facing", "speed", "altitude") for t in spoken)
    return tokens if has_move_words and any(token.number for token in spoken) else plain


def _by_aircraft(tokens: list[Token], names: list[str]) -> dict[str, list[Token]]:
    """Split the tokens by aircraft. A player with several names each before its orders."""
    sections: dict[str, list[Token]] = {}
    current = names[0] if len(names) == 1 else ""
    for clause in group_tokens(tokens, "clause"):
        named = [name for token in clause[:2] for name in token.keys_of("id") if name in names]
        current = named[0] if named else current
        sections.setdefault(current, []).extend(clause)
    return sections


def _read_section(section: PostSection) -> None:
    parts: dict[str, ParsedOrder] = {}
    if move := read_move(section):
        parts["move"] = move
        for token in move.words:
            token.used = True
    if attack := read_attack(section, move.order if move else None):
        parts["shot"] = attack
    if said := [token for token in section.tokens_meaning("eject") if _is_meant(section, token)]:
        parts["eject"] = ParsedOrder(make_order("eject", unit=section.plane.id), said)
    for order, words in assign_rolls(section, parts):
        section.reading.add(order, words)
        if doubts := [doubt for word in words for doubt in _doubts(section, word)]:
            message = _("This is said with a condition or a doubt. Does the order stand?")
            section.ask(message, doubts, [order])
    if parts and (undecided := _undecided(section, parts)):
        section.ask(_("The post has not decided on this. What is the order?"), undecided)
    if left := section.leftover_tokens():
        section.ask(_("What is meant by this?"), left)


def _is_meant(section: PostSection, token: Token) -> bool:
    return section.is_rolled_for(token, "eject") or section.is_terse(token)


def _doubts(section: PostSection, word: Token) -> list[Token]:
    rider = next((token for token in section.tokens if token.sentence > word.sentence), word)
    if rider.means("or"):  # "Or perhaps not."
        return [rider]
    return [
        token
        for token in section.sentence(word)
        if token.means("if", "maybe") or (token.means("or") and token.clause == word.clause)
    ]


def _undecided(section: PostSection, parts: dict[str, ParsedOrder]) -> list[Token]:
    """Return the words of doubt about a move or an attack for which there is no order."""

    def is_open(words: list[Token]) -> bool:
        move = any_means(words, "fly") and "move" not in parts and not section.move_unclear
        attack = any(map(is_weapon, words)) and "shot" not in parts and not section.attack_unclear
        return move or attack

    return [
        doubt for doubt in section.tokens_meaning("maybe", "or") if is_open(section.sentence(doubt))
    ]
