"""Cell labels, such as C4, 0304 and 1.35: formatting and parsing them."""

import math
import re
import unicodedata
from functools import cache, lru_cache, reduce
from itertools import product
from string import ascii_uppercase
from typing import Literal, NamedTuple

Cell = tuple[int, int]
"""A column and a row. They never change, so a grid grown up or left has some below 0."""

LabelStyle = Literal["A1", "0101", "1A", "AA"]
"""Which halves of a label are letters."""
LabelOrder = Literal["column-row", "row-column"]
LabelSeparator = Literal["", ".", "-", "/"]
"""Spaces, commas and colons cannot be, since they separate the cells in an order or a region."""
LabelLetters = Literal["AB", "BB", "AB-no-I", "BB-no-I", "AB-no-IO", "BB-no-IO"]
"""What follows AA, and which letters are skipped because they look like digits."""
LabelPattern = Literal["plain", "offset", "slant-down", "slant-up", "doubled"]
"""How the rows of flat hexes are counted, or the columns of pointy ones. See `Counting`."""

MAX_LABEL_NUMBER = 9999
"""The furthest from 0 that the numbering of columns or rows may start."""

_LOOKALIKES = str.maketrans("АВЕКМНОРСТУХІЈЅ", "ABEKMHOPCTYXIJS")


def strip_invisible(word: str) -> str:
    """Remove the zero-width characters that come with text copied from a web page."""
    return "".join(letter for letter in word if unicodedata.category(letter) != "Cf")


def to_latin_upper(word: str) -> str:
    """Return the word in upper case, with Cyrillic look-alikes replaced by Latin letters."""
    return (
        unicodedata.normalize("NFKC", strip_invisible(word)).strip().upper().translate(_LOOKALIKES)
    )


@cache
def _alphabet(letters: LabelLetters) -> str:
    skipped = letters.partition("-no-")[2]
    return "".join(letter for letter in ascii_uppercase if letter not in skipped)


def column_letters(number: int, letters: LabelLetters = "AB") -> str:
    """Return a number as letters. As spreadsheets name columns, 1 is A and 27 is AA."""
    alphabet, text = _alphabet(letters), ""
    if letters.startswith("BB"):
        repeats, letter = divmod(number - 1, len(alphabet))
        return alphabet[letter] * (repeats + 1)
    while number:
        number, letter = divmod(number - 1, len(alphabet))
        text = alphabet[letter] + text
    return text


def letters_number(text: str, letters: LabelLetters) -> int | None:
    """Return the number that capitals stand for, where A is 1, or None if they stand for none."""
    alphabet = _alphabet(letters)
    base, values = len(alphabet), [alphabet.find(letter) + 1 for letter in text]
    if not all(values):
        return None
    if letters.startswith("BB"):
        return base * (len(text) - 1) + values[0] if len(set(text)) == 1 else None
    return reduce(lambda number, value: base * number + value, values) if len(text) <= 4 else None


class Axis(NamedTuple):
    """The numbering of the columns, or of the rows. A is 1.

    Counting back past the start wraps round, so that a label needs no sign: before A come ZZ and
    ZY, and before 0 come 99 and 98. On a signed axis they are -B and -C, and -1 and -2.
    """

    lettered: bool
    """Whether it counts in letters. As a number, it is also the first label's: A is 1."""
    start: int
    """The number of column or row 0."""
    step: int
    lowest: int
    """The lowest number on the grid."""
    highest: int
    letters: LabelLetters
    signed: bool
    period: int = 100
    """The number of labels after which the numbering wraps round."""
    width: int = 1
    """The least number of characters."""

    def number(self, index: int) -> int:
        return self.start + self.step * index

    @property
    def wraps(self) -> bool:
        """Whether some of the grid's numbers lie before the first label, and so wrap round."""
        return self.lowest < self.lettered and not self.signed

    @property
    def longest(self) -> int:
        """The most characters that a number on the grid has, less any sign."""
        ends = self.lowest, self.highest, max(self.lowest, min(self.lettered - 1, self.highest))
        return max(len(self._text(number).lstrip("-")) for number in ends)

    def name(self, index: int) -> str:
        """Return the letters or digits of a column or row."""
        return self._text(self.number(index))

    def _text(self, number: int) -> str:
        if number < self.lettered:
            if self.signed:
                return "-" + self._text(2 * self.lettered - number)
            number = (number - self.lettered) % self.period + self.lettered
        if not self.lettered:
            return str(number).zfill(self.width)
        return column_letters(number, self.letters)

    def read(self, text: str) -> int | None:
        """Return the number that one half of a label stands for, or None if there is none."""
        unsigned = text.removeprefix("-")
        number = letters_number(unsigned, self.letters) if self.lettered else int(unsigned)
        return number if number is None or unsigned == text else 2 * self.lettered - number

    def index_of(self, number: int) -> int:
        """Return the column or row that has this number."""
        if self.wraps and self.lowest + self.period <= number < self.period + self.lettered:
            number -= self.period
        return (number - self.start) * self.step


class Counting(NamedTuple):
    """How the cells along a line of hexes are counted, given that every other line is staggered.

    On flat hexes, whose lines are the columns:

    - plain: a row zigzags as the grid's own does.
    - offset: it zigzags the other way, so that the staggered columns are one out.
    - slant-down, slant-up: it runs straight, down or up to the right.
    - doubled: every half hex counts, so a column has only odd rows or only even ones.
    """

    pattern: LabelPattern = "plain"
    along: int = 1
    """The axis along the lines: 1 on flat hexes, and 0 on pointy ones."""
    stagger: int = 1
    """How many half hexes further on the lines with odd indices lie: 1 or -1."""

    def _shift(self, line: int) -> int:
        stagger = self.stagger * (line & 1)
        slant = {"slant-down": -line, "slant-up": line}.get(self.pattern)
        return stagger if slant is None else (stagger + slant) // 2

    def indices(self, cell: Cell) -> Cell:
        """Return how far a cell's column and row are counted from those of cell (0, 0)."""
        if self.pattern == "plain":
            return cell
        line, place = cell[1 - self.along], cell[self.along]
        place = place * (1 + (self.pattern == "doubled")) + self._shift(line)
        return (line, place) if self.along else (place, line)

    def cell(self, indices: Cell) -> Cell | None:
        """Return the cell with these indices, or None if the counting skips them."""
        if self.pattern == "plain":
            return indices
        line, place = indices[1 - self.along], indices[self.along]
        place, skipped = divmod(place - self._shift(line), 1 + (self.pattern == "doubled"))
        return None if skipped else (line, place) if self.along else (place, line)


class Labels(NamedTuple):
    """A grid's scheme of labels."""

    columns: Axis
    rows: Axis
    counting: Counting
    row_first: bool
    separator: str
    digits: int
    """The number of digits needed to keep all the numbers distinct."""
    syntax: re.Pattern[str]
    """Matches a label, with a group for each half."""

    def name(self, cell: Cell) -> str:
        indices = self.counting.indices(cell)
        column, row = self.columns.name(indices[0]), self.rows.name(indices[1])
        return row + self.separator + column if self.row_first else column + self.separator + row

    def parse(self, label: str) -> Cell | None:
        """Return the cell with this label, on the map or not, or None if it is not a label."""
        match = self.syntax.fullmatch(to_latin_upper(label))
        if match is None:
            return None
        halves = [half for half in match.groups() if half][:: -1 if self.row_first else 1]
        column, row = self.columns.read(halves[0]), self.rows.read(halves[1])
        if column is None or row is None:
            return None
        return self.counting.cell((self.columns.index_of(column), self.rows.index_of(row)))

    def spans(self, cell: Cell) -> bool:
        """Return whether both of a cell's numbers are among those that the grid uses."""
        pairs = zip((self.columns, self.rows), self.counting.indices(cell), strict=True)
        return all(axis.lowest <= axis.number(index) <= axis.highest for axis, index in pairs)


class Writing(NamedTuple):
    """How a label's two numbers are written. These are the `Grid`'s `label_` fields."""

    style: LabelStyle
    order: LabelOrder
    separator: LabelSeparator
    letters: LabelLetters
    digits: int
    widths: tuple[int, int]
    signed: bool


def _syntax(first: Axis, second: Axis, separator: str, equal_halves: int) -> re.Pattern[str]:
    """Return the pattern of a label. `equal_halves` is the most digits in each half of 0101."""

    def half(axis: Axis, length: object) -> str:
        return f"({'-?' * axis.signed}[{'A-Z' if axis.lettered else '0-9'}]{{{length}}})"

    lead, tail = (half(axis, "1,400" if axis.lettered else "1,6") for axis in (first, second))
    if first.lettered != second.lettered:
        return re.compile(f"{lead}(?:{re.escape(separator)})?{tail}")
    if separator:  # With all its digits, since a spreadsheet turns 1.10 into 1.1.
        tail = tail if second.lettered else half(second, f"{second.width},6")
        return re.compile(lead + re.escape(separator) + tail)
    if equal_halves:  # 0101 is still read once the map has grown so that it is written 001001.
        lengths = range(2, equal_halves + 1)
        return re.compile("|".join(half(first, n) + half(second, n) for n in lengths))
    if second.longest == second.width:
        return re.compile(lead + half(second, second.width))
    return re.compile(half(first, first.width) + tail)


def _letters_period(needed: int, letters: LabelLetters) -> int:
    """Return how many labels there are up to the first of ZZ, ZZZ and so on that gives enough.

    Repeated letters go up to ZZZ at least.
    """
    base = len(_alphabet(letters))
    if letters.startswith("BB"):
        return base * max(3, math.ceil(needed / base))
    period = base + base**2
    while period < needed:
        period = base * (period + 1)
    return period


@lru_cache(maxsize=256)
def labels_for(writing: Writing, counting: Counting, *counts: tuple[int, int, range]) -> Labels:
    """Return a grid's scheme of labels.

    `counts` are the start, the step and the indices of the columns, and then of the rows.
    """
    way = -1 if writing.order == "row-column" else 1
    letters = (writing.style[0] == "A", writing.style[-1] == "A")[::way]
    ends = product(*({*indices[:2], *indices[-2:]} for _start, _step, indices in counts))
    counted = zip(*map(counting.indices, ends), strict=True)
    axes, digits = [], writing.digits
    for lettered, (start, step, _cells), indices in zip(letters, counts, counted, strict=True):
        lowest, highest = sorted((start + step * min(indices), start + step * max(indices)))
        # The labels from the first (0 or A) to the highest, and those that wrap round before it.
        needed = max(highest, lettered - 1) - min(lowest, lettered) + 1
        if not lettered:
            digits = max(digits, len(str(needed - 1)))
        period = _letters_period(needed, writing.letters)  # Digits get their own below.
        axis = Axis(lettered, start, step, lowest, highest, writing.letters, writing.signed, period)
        axes.append(axis)
    equal_halves = writing.style == "0101" and not writing.separator and not any(writing.widths)
    first, second = [
        axis
        if axis.lettered
        else axis._replace(period=10**digits, width=digits if equal_halves else max(width, 1))
        for axis, width in zip(axes[::way], writing.widths, strict=True)
    ]
    separator = writing.separator
    overflow = first.longest > first.width and second.longest > second.width
    if overflow and not separator and first.lettered == second.lettered:
        # Nothing would tell where one half ends.
        if second.lettered:
            separator = "-"
        else:
            second = second._replace(width=second.longest)
    syntax = _syntax(first, second, separator, digits if equal_halves else 0)
    columns, rows = (first, second)[::way]
    return Labels(columns, rows, counting, way == -1, separator, digits, syntax)
