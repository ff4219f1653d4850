"""Cell labels, such as C4 and 0304: formatting and parsing them."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

Cell = tuple[int, int]
"""A column and a row. They never change, so a grid grown up or left has some below 0."""

LabelStyle = Literal["A1", "0101"]
LabelOrder = Literal["column-row", "row-column"]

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


def column_letters(number: int) -> str:
    """Return a number as letters, as spreadsheets name columns: 1 is A, and 27 is AA."""
    letters = ""
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


class Axis(NamedTuple):
    """The numbering of the columns, or of the rows. A is 1.

    Counting back past the start wraps round, so that a label never needs a sign: before A come ZZ
    and ZY, and before 0 come 99 and 98.
    """

    lettered: bool = False
    start: int = 1
    """The number of column or row 0."""
    step: int = 1
    lowest: int = 1
    """The lowest number on the grid."""
    period: int = 100
    """The number of labels after which the numbering wraps round."""
    width: int = 1

    def number(self, index: int) -> int:
        return self.start + self.step * index

    @property
    def wraps(self) -> bool:
        """Whether some of the grid's numbers lie before the first label, and so wrap round."""
        return self.lowest < self.lettered

    def name(self, index: int) -> str:
        """Return the letters or digits of a column or row."""
        number = self.number(index)
        if number < self.lettered:
            number = (number - self.lettered) % self.period + self.lettered
        return column_letters(number) if self.lettered else str(number).zfill(self.width)

    def index_of(self, number: int) -> int:
        """Return the column or row that has this number."""
        if self.wraps and self.lowest + self.period <= number < self.period + self.lettered:
            number -= self.period
        return (number - self.start) * self.step


class LabelParts(NamedTuple):
    """A label's two numbers, before it is known which is the column."""

    style: LabelStyle
    numbers: tuple[int, int]
    digits: int
    """The number of digits in each half of a label like 0101."""


def split_label(label: str) -> LabelParts | None:
    """Return the parts of a label, or None if the text is not one."""
    label = to_latin_upper(label)
    if re.fullmatch("([0-9]{2}){2,5}", label):
        half = len(label) // 2
        return LabelParts("0101", (int(label[:half]), int(label[half:])), half)
    if match := re.fullmatch(r"([A-Z]{1,4})([0-9]{1,6})", label):
        number = 0
        for letter in match[1]:
            number = number * 26 + ord(letter) - ord("A") + 1
        return LabelParts("A1", (number, int(match[2])), 0)
    return None


class Labels(NamedTuple):
    """A grid's scheme of labels."""

    columns: Axis = Axis(lettered=True, period=702)
    rows: Axis = Axis()
    row_first: bool = False
    digits: int = 2
    """The number of digits needed to keep all the numbers distinct."""

    @property
    def style(self) -> LabelStyle:
        return "A1" if self.columns.lettered or self.rows.lettered else "0101"

    def name(self, cell: Cell) -> str:
        column, row = self.columns.name(cell[0]), self.rows.name(cell[1])
        return row + column if self.row_first else column + row

    def parse(self, label: str) -> Cell | None:
        """Return the cell with this label, on the map or not, or None if it is not a label.

        0101 is still read once the map has grown so large that it is written 001001.
        """
        parts = split_label(label)
        if parts is None or parts.style != self.style or parts.digits > self.digits:
            return None
        column, row = parts.numbers[:: -1 if self.row_first else 1]
        return self.columns.index_of(column), self.rows.index_of(row)


@lru_cache(maxsize=64)
def labels_for(
    style: LabelStyle, order: LabelOrder, digits: int, *counts: tuple[int, int, range]
) -> Labels:
    """Return a grid's scheme of labels.

    `counts` are the start, the step and the indices of the columns, and then of the rows.
    """
    row_first = order == "row-column"
    axes = []
    for leads, (start, step, indices) in zip((not row_first, row_first), counts, strict=True):
        lettered = leads and style == "A1"
        lowest, highest = sorted((start + step * indices[0], start + step * indices[-1]))
        needed = max(highest, lettered - 1) - min(lowest, lettered) + 1
        period = 26 + 26**2
        while lettered and period < needed:
            period = 26 * (period + 1)
        if not lettered:
            digits = max(digits, len(str(needed - 1)))
        axes.append(Axis(lettered, start, step, lowest, period))
    width = digits if style == "0101" else 1
    columns, rows = (a if a.lettered else a._replace(period=10**digits, width=width) for a in axes)
    return Labels(columns, rows, row_first, digits)
