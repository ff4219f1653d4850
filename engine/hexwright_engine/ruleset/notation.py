"""The one-line form of orders. Each verb describes its form as data; this reads and writes it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from hexwright_engine.board.labels import strip_invisible, to_latin_upper
from hexwright_engine.errors import InvalidValue, MalformedOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import GM, State
from hexwright_engine.text import N_, _, join_sentences, suggest_nearest, valid_unicode

_WORD = re.compile(r'"((?:[^"]|"")*)"|(#.*)|([^\s#]+)')
_NUMBER = re.compile(r"[+-]?([0-9]+)")
_MAX_DIGITS = 9
_WANTED = {
    "unit": N_("a unit"),
    "units": N_("one or more units"),
    "side": N_("a side"),
    "sides": N_("one or more sides"),
    "who": N_("a side or a player"),
    "cell": N_("a cell"),
    "cells": N_("one or more cells"),
    "number": N_("a number"),
    "numbers": N_("one or more numbers"),
    "word": N_("a name"),
    "text": N_("some text"),
}


class Word(NamedTuple):
    """One word of a line. In quotes, it is never a keyword."""

    text: str
    quoted: bool = False

    @property
    def keyword(self) -> str:
        return "" if self.quoted else strip_invisible(self.text).casefold()


class Slot(NamedTuple):
    """The position of one argument in a form."""

    key: str
    shape: str


class Clause(NamedTuple):
    """A keyword, and the argument that follows it."""

    keyword: str
    slot: Slot | None
    """Its argument, or None for a keyword that stands alone."""
    required: bool


class Form:
    """The written form of an order: a head whose words come in order, then clauses in any order.

    `Form("fly", "{unit} fly {to:cell}", "facing {facing:number}", "[via {via:cells}]")`.
    A slot is `{key:shape}`, or `{shape}` where the key is the same. Brackets make a clause
    optional.
    """

    def __init__(self, verb: str, head: str, *clauses: str) -> None:
        self.verb = verb
        self.head = [_slot(part) if part[0] == "{" else part for part in head.split()]
        self.clauses: dict[str, Clause] = {}
        for clause in clauses:
            keyword, *rest = clause.strip("[]").split()
            self.clauses[keyword] = Clause(
                keyword, _slot(rest[0]) if rest else None, clause[0] != "["
            )
        pattern = " ".join([head, *clauses])
        self.usage = re.sub(r"\{(\w+)(?::(\w+))?\}", _placeholder, pattern)

    def keywords(self) -> list[tuple[int, str]]:
        """Return the fixed words of its head, each with its index."""
        return [(index, part) for index, part in enumerate(self.head) if isinstance(part, str)]

    def slots(self) -> list[Slot]:
        """Return the places of all its arguments."""
        parts = [*self.head, *(clause.slot for clause in self.clauses.values())]
        return [part for part in parts if isinstance(part, Slot)]


ROLL = "[roll {roll:numbers}]"
BECAUSE = "[because {because:text}]"


def _slot(text: str) -> Slot:
    key, _colon, shape = text.strip("{}").partition(":")
    return Slot(key, shape or key)


def _placeholder(match: re.Match[str]) -> str:
    by_shape = {
        "cell": "CELL",
        "cells": "CELL…",
        "number": "N",
        "numbers": "N…",
        "sides": "SIDE…",
        "units": "UNIT…",
    }
    return by_shape.get(match[2] or match[1], match[1].upper())


def split(line: str) -> list[Word]:
    """Return the words of a line, less any comment."""
    return [
        Word(match[3]) if match[3] else Word(match[1].replace('""', '"'), quoted=True)
        for match in _WORD.finditer(line)
        if not match[2]
    ]


def find_name(word: str, names: Iterable[str]) -> str | None:
    """Return the name that is meant, whatever the letter case or the keyboard layout."""
    names = list(names)
    for same in (str, str.casefold, to_latin_upper):
        for name in names:
            if same(name) == same(word):
                return name
    return None


def find_side(view: State, word: str) -> str | None:
    """Return the id of the side that has this id, or else is alone in having this name."""
    if side_id := find_name(word, (side.id for side in view.sides)):
        return side_id
    name = find_name(word, (side.title for side in view.sides))
    named = [side.id for side in view.sides if side.title == name]
    return named[0] if len(named) == 1 else None


class UnitFinder(Protocol):
    """Knows what a view's units are called, which takes the rules of their kinds."""

    def find(self, word: str) -> str:
        """Return the id of the unit that is meant, or raise MalformedOrder."""

    def all(self) -> list[str]:
        """Return every name that `find` knows, other than the ids."""


def parse(line: str, forms: Sequence[Form], view: State, units: UnitFinder) -> Order:
    """Return the order that a line says in one of these forms, or raise MalformedOrder.

    The name of a unit, a side or a player needs no quotes, even if it has several words.
    """
    if line != valid_unicode(line):
        raise MalformedOrder(_("The order holds bytes that are not text."))
    words = split(line)
    try:
        return _parse_words(words, forms, view, units)
    except MalformedOrder:
        people = [*(side.name for side in view.sides), *(each.name for each in view.players)]
        if (joined := _join_names(words, [*units.all(), *people])) == words:
            raise
    return _parse_words(joined, forms, view, units)


def _parse_words(words: list[Word], forms: Sequence[Form], view: State, units: UnitFinder) -> Order:
    form = _form_of(words, forms)
    try:
        return make_order(form.verb, **_Reader(form, words, view, units).arguments())
    except InvalidValue as error:
        raise MalformedOrder(error.message) from None


def _join_names(words: list[Word], names: Iterable[str]) -> list[Word]:
    """Return the words with each run that spells a name as one word. The longest name wins."""
    spelled = {tuple(map(to_latin_upper, name.split())) for name in names}
    lengths = sorted({len(name) for name in spelled if len(name) > 1}, reverse=True)
    keys = [to_latin_upper(word.text).removesuffix(",") for word in words]
    joined, start = [], 0
    while start < len(words):
        length = next((n for n in lengths if tuple(keys[start : start + n]) in spelled), 1)
        run = words[start : start + length]
        joined.append(Word(" ".join(word.text for word in run), True) if run[1:] else run[0])
        start += length
    return joined


def _form_of(words: list[Word], forms: Sequence[Form]) -> Form:
    """Return the form that has the most of these keywords, or raise MalformedOrder."""

    def fits(form: Form) -> bool:
        return all(at < len(words) and words[at].keyword == key for at, key in form.keywords())

    fitting = [form for form in forms if fits(form)]
    if fitting:
        return max(fitting, key=lambda form: len(form.keywords()))
    if not words:
        raise MalformedOrder(_("The order is empty."))
    by_gm = words[0].keyword == GM
    verbs = [form.keywords()[-1][1] for form in forms if (form.head[0] == GM) == by_gm]
    message = _("“{line}” is not an order.").format(line=" ".join(word.text for word in words))
    # A line that starts with its verb lacks only who does it.
    for form in forms:
        if form.head[0] != GM and form.keywords()[-1][1] == words[0].keyword:
            usage = _("Write: {usage}").format(usage=form.usage)
            raise MalformedOrder(join_sentences(message, usage))
    listed = _("These rules know: {verbs}.").format(verbs=", ".join(sorted(set(verbs))))
    raise MalformedOrder(join_sentences(message, listed))


class _Reader:
    """Reads the arguments of one form from a line's words."""

    def __init__(self, form: Form, words: list[Word], view: State, units: UnitFinder) -> None:
        self._form, self._words, self._view, self._units = form, list(words), view, units

    def arguments(self) -> dict[str, Any]:
        args: dict[str, Any] = {}
        for part in self._form.head:
            if isinstance(part, Slot):
                args[part.key] = self._required_value(part)
            else:
                self._words.pop(0)
        seen: set[str] = set()
        while self._words:
            word = self._words.pop(0)
            clause = self._form.clauses.get(word.keyword)
            if clause is None:
                raise self._error(_("“{word}” does not belong here.").format(word=word.text))
            if clause.keyword in seen:
                raise self._error(_("“{word}” is given twice.").format(word=word.text))
            seen.add(clause.keyword)
            if clause.slot:
                read = self._required_value if clause.required else self._value
                args[clause.slot.key] = read(clause.slot)
            else:
                args[clause.keyword] = True
        for clause in self._form.clauses.values():
            if clause.required and clause.keyword not in seen:
                raise self._error(_("“{word}” is missing.").format(word=clause.keyword))
        return args

    def _error(self, message: str) -> MalformedOrder:
        return MalformedOrder(
            join_sentences(message, _("Write: {usage}").format(usage=self._form.usage))
        )

    def _missing(self, slot: Slot) -> MalformedOrder:
        return self._error(_("It needs {wanted}.").format(wanted=_(_WANTED[slot.shape])))

    def _required_value(self, slot: Slot) -> Any:
        """Read a value that cannot be empty, since an order stores no empty argument."""
        if (value := self._value(slot)) in ("", []):
            raise self._missing(slot)
        return value

    def _value(self, slot: Slot) -> Any:
        several = slot.shape in ("cells", "numbers", "sides", "units", "text")
        taken: list[str] = []
        while self._words and (several or not taken):
            if several and self._words[0].keyword in self._form.clauses:
                break
            taken.append(self._words.pop(0).text)
        if not taken:
            raise self._missing(slot)
        if slot.shape == "text":
            return " ".join(taken)
        if several:
            items = [item for word in taken for item in word.split(",") if item]
            return [self._one(slot.shape.removesuffix("s"), item) for item in items]
        return self._one(slot.shape, taken[0])

    def _one(self, shape: str, word: str) -> Any:
        view = self._view
        if shape == "cell":
            return view.board.grid.cell(word)
        if shape == "unit":
            return self._units.find(word)
        if shape == "number":
            number = strip_invisible(word).replace("−", "-")
            if not (match := _NUMBER.fullmatch(number)):
                raise self._error(_("“{word}” is not a whole number.").format(word=word))
            if len(match[1]) > _MAX_DIGITS:
                message = _("A number can have at most {most} digits.")
                raise self._error(message.format(most=_MAX_DIGITS))
            return int(number)
        if shape in ("side", "who"):
            names = [side.id for side in view.sides]
            if shape == "who":
                names += [*(player.name for player in view.players), GM]
            if (name := find_name(word, names) or find_side(view, word)) is None:
                names = [view.side_title(name) for name in names]
                message = _("“{word}” is not {wanted}.").format(word=word, wanted=_(_WANTED[shape]))
                raise MalformedOrder(join_sentences(message, suggest_nearest(word, names)))
            return name
        return word


def quoted(text: str, *, quote: bool = False) -> str:
    """Return the text as one word of a line, in quotes if it needs them."""
    if quote or re.search(r'[\s#"]', text):
        return '"' + " ".join(text.splitlines()).replace('"', '""') + '"'
    return text


def _side_word(view: State, side: str) -> str:
    """Return a side's name if that would be read as this side and nothing else, or else its id."""
    title, players = view.side_title(side), [GM, *(player.name for player in view.players)]
    is_clear = find_side(view, title) == side and not find_name(title, players)
    return title if is_clear and (named := view.side(side)) and named.name else side


def write(order: Order, forms: Sequence[Form], view: State, *, side_names: bool = False) -> str:
    """Return the line that `parse` reads back as this order. `side_names` is for people to read."""
    form = next(form for form in forms if form.verb == order.verb)
    keywords = {word for each in forms for word in (*each.head, *each.clauses)}

    def text(slot: Slot) -> str:
        if (value := order.get(slot.key)) is None:
            raise MalformedOrder(_("It needs {wanted}.").format(wanted=_(_WANTED[slot.shape])))
        if slot.shape in ("cell", "cells"):
            cells = [order.cell(slot.key)] if slot.shape == "cell" else order.cells(slot.key)
            return " ".join(map(view.board.grid.name, cells))
        if slot.shape in ("number", "numbers"):
            return " ".join(map(str, value if slot.shape == "numbers" else [value]))
        if (
            side_names
            and slot.shape in ("side", "who")
            and (name := _side_word(view, value)) != value
        ):
            return quoted(name, quote=name.casefold() in keywords)
        if slot.shape in ("sides", "units"):
            return " ".join(map(quoted, value))
        return quoted(value, quote=slot.shape == "text")

    words = [text(part) if isinstance(part, Slot) else part for part in form.head]
    for clause in form.clauses.values():
        if clause.slot is None:
            words += [clause.keyword] if order.get(clause.keyword) else []
        elif clause.slot.key in order.args:
            words += [clause.keyword, text(clause.slot)]
    return " ".join(words)
