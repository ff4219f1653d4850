"""Army lists: how they are kept, and what a rule set that has them must say about them.

Each side has an entry in a table, with its faction and a line for each choice of each list:
"HQ: Captain (120)". So a scenario needs nothing but texts, and a person can write it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Field, Values, quote_value
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.text import N_, _, join_sentences, suggest_nearest

MAX_POINTS = 99999
_LINE = re.compile(r"(?P<slot>[^:]+):(?P<name>.*)\(\s*(?P<points>[0-9]{1,5})\s*\)\s*", re.DOTALL)


class Term(NamedTuple):
    """A word of a game's, with the other ways in which people write it."""

    label: str
    also: tuple[str, ...] = ()


def find_term(word: str, terms: Mapping[str, Term]) -> str | None:
    """Return the key of the term that is meant, in any case and with any spaces or punctuation."""

    def bare(text: str) -> str:
        return re.sub(r"[\W_]+", "", text.casefold())

    for key, term in terms.items():
        if bare(word) in map(bare, (key, term.label, _(term.label), *term.also)):
            return key
    return None


class Pick(Struct, frozen=True):
    """One choice in a list."""

    name: str
    slot: str
    points: int


class Roster(Struct, frozen=True):
    """One side's faction and army lists."""

    faction: str = ""
    lists: Mapping[str, tuple[Pick, ...]] = {}

    def updated(self, newer: "Roster") -> "Roster":
        """Return this roster with what the newer one names replaced."""
        return Roster(newer.faction or self.faction, {**self.lists, **newer.lists})


class Total(NamedTuple):
    """Something that a list adds up to, and its limit."""

    label: str
    amount: int
    limit: int

    @property
    def is_over(self) -> bool:
        return self.amount > self.limit


class RosterRules(ABC):
    """The capability of having army lists: their sizes, slots and limits."""

    lists: Mapping[str, Term]
    slots: Mapping[str, Term]
    default_slot: str
    rule: str

    @abstractmethod
    def totals(self, state: State, key: str, picks: Sequence[Pick]) -> list[Total]:
        """Return what these picks add up to, in the list that has this key in `lists`."""

    @property
    def table(self) -> Table:
        """The table that stores the lists, for the rule set's `tables`."""
        lists = (Field(key, term.label, "words", []) for key, term in self.lists.items())
        return Table(
            "lists", N_("Army lists"), (Field("faction", N_("Faction"), "text", ""), *lists)
        )

    # Reading and writing

    def _entries(self, state: State) -> Mapping[str, Values]:
        return state.tables.get(self.table.key, {})

    def _with_entries(self, state: State, entries: Mapping[str, Values]) -> State:
        filled_in = {side: entry for side, entry in entries.items() if entry}
        return state.with_table(self.table.key, filled_in)

    def roster_of(self, state: State, side: str) -> Roster:
        """Return a side's roster, which is empty if it has written none."""
        entry = self._entries(state).get(side, {})
        lists = {key: tuple(map(self._pick, entry.get(key, ()))) for key in self.lists}
        return Roster(entry.get("faction", ""), lists)

    def set_rosters(self, state: State, rosters: Mapping[str, Roster]) -> Edit:
        """Replace the rosters of these sides."""
        entries = {side: self._entry(roster) for side, roster in rosters.items()}
        state = self._with_entries(state, {**self._entries(state), **entries})
        return make_edit(state, "table", name=_(self.table.label))

    def _entry(self, roster: Roster) -> Values:
        lines = {key: list(map(self._line, roster.lists.get(key, ()))) for key in self.lists}
        return {key: each for key, each in {"faction": roster.faction, **lines}.items() if each}

    def _line(self, pick: Pick) -> str:
        return f"{self.slots[pick.slot].label}: {pick.name} ({pick.points})"

    def _pick(self, line: str) -> Pick:
        if not (match := _LINE.fullmatch(line)):
            message = _("{line} is not a choice. Write its slot, name and points like {example}.")
            example = self._line(Pick(_("Riflemen"), self.default_slot, 120))
            raise InvalidValue(message.format(line=quote_value(line), example=f'"{example}"'))
        return Pick(match["name"].strip(), self.slot_named(match["slot"]), int(match["points"]))

    def slot_named(self, word: str) -> str:
        """Return the key of the slot that a word means, or raise InvalidValue."""
        if (slot := find_term(word, self.slots)) is None:
            message = _("{word} is not a slot. Choose one of: {names}.")
            names = ", ".join(_(term.label) for term in self.slots.values())
            raise InvalidValue(message.format(word=quote_value(word), names=names))
        return slot

    # Checking

    def breaches(self, state: State, key: str, picks: Sequence[Pick]) -> list[str]:
        """Return a sentence for each limit that a list breaks."""
        message, name = _("{list}: {amount} {what}, at most {most}"), _(self.lists[key].label)
        return [
            message.format(list=name, amount=total.amount, what=total.label, most=total.limit)
            for total in self.totals(state, key, picks)
            if total.is_over
        ]

    def errors(self, state: State) -> Iterator[InvalidValue]:
        """Yield an error for each line of a list that cannot be read."""
        for side, entry in self._entries(state).items():
            for key in self.lists:
                for index, line in enumerate(entry.get(key, ())):
                    try:
                        self._pick(line)
                    except InvalidValue as error:
                        yield InvalidValue(error.message, self.table.key, side, key, index)

    def warnings(self, state: State) -> Iterator[InvalidValue]:
        """Yield a warning for each broken limit. The GM says whether such a list is played."""
        for side in self._entries(state):
            path = (self.table.key, side)
            if state.side(side) is None:
                message = _("There are army lists for “{word}”, which is not a side.")
                nearest = suggest_nearest(side, (each.id for each in state.sides))
                yield InvalidValue(join_sentences(message.format(word=side), nearest), *path)
            for key, picks in self.roster_of(state, side).lists.items():
                for breach in self.breaches(state, key, picks):
                    message = f"{state.side_title(side)}, {breach}"
                    yield InvalidValue(message, *path, key, rule=self.rule)

    # Who has which

    def make_view(self, state: State, view: State) -> State:
        """Add to a view every side's faction, and the viewer's own lists."""
        entries = {
            side: entry if side == view.viewer else self._entry(Roster(entry.get("faction", "")))
            for side, entry in self._entries(state).items()
        }
        return self._with_entries(view, entries)

    def reconciled(self, before: State, after: State) -> State:
        """Return `after` less the lists of removed sides, which a namesake would inherit."""
        gone = {side.id for side in before.sides} - {side.id for side in after.sides}
        kept = {side: each for side, each in self._entries(after).items() if side not in gone}
        return self._with_entries(after, kept) if gone else after
