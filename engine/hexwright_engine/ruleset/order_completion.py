"""What can come next in a half-typed order. Names come from the typist's view alone."""

from collections import Counter
from collections.abc import Iterator

from hexwright_engine.board.labels import to_latin_upper
from hexwright_engine.model.state import GM, State
from hexwright_engine.ruleset import notation, order_dispatch
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import Form, Slot, Word


def _names(slot: Slot | None, view: State) -> dict[str, str]:
    """Return the display names of what can stand in a slot, by id."""
    shape, sides = slot.shape if slot else "", {side.id: side.title for side in view.sides}
    if shape == "who":
        return sides | {player.name: player.name for player in view.players} | {GM: GM}
    if shape in ("unit", "units") or (slot and slot.key == "target" and shape == "word"):
        return {unit.id: unit_name(view, unit) for unit in view.sorted_units()}
    return sides if shape in ("side", "sides") else {}


def _offered(slot: Slot | None, view: State) -> list[tuple[str, str]]:
    """Return each id with the word to write for it: its name, unless that could mean another."""
    names = _names(slot, view)
    uses = Counter(to_latin_upper(word) for pair in names.items() for word in {*pair})
    return [(key, name if uses[to_latin_upper(name)] == 1 else key) for key, name in names.items()]


def _fits(part: Slot | str, word: Word, view: State) -> bool:
    if isinstance(part, str):
        return word.keyword == part
    names = {} if part.shape == "word" else _names(part, view)  # A target may also be a cell.
    return not names or notation.find_name(word.text, [*names, *names.values()]) is not None


def _next_words(form: Form, words: list[Word], view: State) -> Iterator[tuple[str, str]]:
    """Yield each word that can come next, after another spelling that also finds it."""
    if form.head[0] == GM and view.viewer != GM:
        return
    if not all(_fits(part, word, view) for part, word in zip(form.head, words, strict=False)):
        return
    if len(words) < len(form.head):
        part = form.head[len(words)]
        yield from [(part, part)] if isinstance(part, str) else _offered(part, view)
    elif (clause := form.clauses.get(words[-1].keyword)) and clause.slot:
        yield from _offered(clause.slot, view)
    else:
        used = {word.keyword for word in words[len(form.head) :]}
        yield from ((keyword, keyword) for keyword in form.clauses if keyword not in used)


def completions(line: str, view: State) -> list[tuple[str, str]]:
    """Return each word that could finish the line's last one, with the line as it would be."""
    cut = line.rfind('"') if line.count('"') % 2 else line.rfind(" ") + 1
    words, begun = notation.split(line[:cut]), to_latin_upper(line[cut:].lstrip('"'))
    candidates = (
        word
        for form in order_dispatch.forms_of(view)
        for key, word in _next_words(form, words, view)
        if any(to_latin_upper(spelling).startswith(begun) for spelling in (key, word))
    )
    return [(word, f"{line[:cut]}{notation.quoted(word)} ") for word in dict.fromkeys(candidates)]
