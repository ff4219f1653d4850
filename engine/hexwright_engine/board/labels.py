"""What cells are called."""

import re
import unicodedata
from typing import Literal, NamedTuple

Cell = tuple[int, int]
"""Column and row, from 0. Only people see labels."""

LabelStyle = Literal["A1", "0101"]

_LOOKALIKES = str.maketrans("АВЕКМНОРСТУХІЈЅ", "ABEKMHOPCTYXIJS")


def visible(word: str) -> str:
    """Less the marks of no width that come with text copied from a web page."""
    return "".join(letter for letter in word if unicodedata.category(letter) != "Cf")


def latin(word: str) -> str:
    """Upper case, with Cyrillic letters that look like Latin ones replaced by them."""
    return unicodedata.normalize("NFKC", visible(word)).strip().upper().translate(_LOOKALIKES)


class Labels(NamedTuple):
    style: LabelStyle = "A1"
    digits: int = 2
    """How wide each half of a label like 0101 is."""

    def column(self, column: int) -> str:
        if self.style == "0101":
            return str(column + 1).zfill(self.digits)
        letters = ""
        while column >= 0:
            column, letter = divmod(column, 26)
            letters = chr(ord("A") + letter) + letters
            column -= 1
        return letters

    def row(self, row: int) -> str:
        return str(row + 1).zfill(self.digits if self.style == "0101" else 1)

    def name(self, cell: Cell) -> str:
        return self.column(cell[0]) + self.row(cell[1])

    def parse(self, label: str) -> Cell | None:
        """The cell, on the map or not; None if this is not a label."""
        label = latin(label)
        if self.style == "0101":
            if not re.fullmatch(f"[0-9]{{{2 * self.digits}}}", label):
                return None
            return int(label[: self.digits]) - 1, int(label[self.digits :]) - 1
        match = re.fullmatch(r"([A-Z]{1,4})([0-9]{1,6})", label)
        if not match:
            return None
        column = 0
        for letter in match[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return column - 1, int(match[2]) - 1
