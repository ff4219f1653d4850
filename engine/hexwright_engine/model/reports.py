"""A turn's report, before it is put into a forum's markup. All of its text is plain."""

from typing import NamedTuple

from hexwright_engine.model.events import Event
from hexwright_engine.model.state import State


class ReportItem(NamedTuple):
    """One entry of a report."""

    text: str
    lead: str = ""
    """Whom it is about, to be set in bold."""
    more: tuple[str, ...] = ()
    """Further lines of the same entry."""
    rule: str = ""
    """The number of the rule behind it, which is printed only if the GM wants it."""
    bold: tuple[str, ...] = ()
    """Names to set in bold wherever they stand in `text` and `more`."""


class ReportSection(NamedTuple):
    """A heading and its entries. With no heading, they are lines and not a list."""

    heading: str
    items: list[ReportItem]
    folded: bool = False
    """Whether it is detail, such as sums and dice, for a spoiler or else for the end."""


class TurnReport(NamedTuple):
    """The report on one or more turns, for one reader."""

    title: str
    reader: str
    """The line that says whom it is for. It is empty if that is everyone."""
    sections: list[ReportSection]
    credit: str = ""
    """The line that says who made the map, if anyone is named."""


class ReportSource(NamedTuple):
    """All that a rule set may write a report from. Nothing in it is secret from the reader."""

    view: State
    events: list[tuple[int, Event]]
    """What the reader knows to have happened in the reported turns, each with its turn."""
    player: str = ""
    """The player whom it is for, if it is not for a whole side."""
