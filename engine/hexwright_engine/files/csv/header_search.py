"""Finds the header of a CSV file, which may come after a title, and with it the separator."""

import csv
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from hexwright_engine.files.csv.csv_file import SEPARATORS

_MAX_LINE_LENGTH = 4000

Header = TypeVar("Header")


class SplitLine(NamedTuple):
    """A line of a file, split into titles by one separator."""

    number: int
    separator: str
    titles: list[str]


def split_by_commonest_separator(number: int, line: str) -> Iterator[SplitLine]:
    """Yield the line split by the separator that it has most of, respecting quotation marks."""
    separator = max(SEPARATORS, key=line.count)
    cells = next(csv.reader([line[:_MAX_LINE_LENGTH]], delimiter=separator, skipinitialspace=True))
    yield SplitLine(number, separator, [cell.strip() for cell in cells])


def split_by_every_separator(number: int, line: str) -> Iterator[SplitLine]:
    """Yield the line split by each separator in turn, ignoring quotation marks."""
    for separator in SEPARATORS:
        yield SplitLine(number, separator, line.split(separator))


def find_best_header(
    text: str,
    split: Callable[[int, str], Iterable[SplitLine]],
    rate: Callable[[SplitLine], tuple[float, Header]],
    enough: float,
    max_lines: int | None = None,
) -> Header | None:
    """Return the header with the best score, the first of equals, or None if none is above 0.

    `rate` reads a line as a header, and returns its score with it. The search stops at a score of
    `enough`, or after `max_lines` lines that are not blank.
    """
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    best, best_score = None, 0.0
    for number, line in islice(lines, max_lines):
        for score, header in map(rate, split(number, line)):
            if score >= enough:
                return header
            if score > best_score:
                best, best_score = header, score
    return best
