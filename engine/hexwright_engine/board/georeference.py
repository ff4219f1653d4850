"""An image's position on the Earth, and real lengths.

The position is stored as the longitudes and latitudes of a lattice over the image, not as a
projection. So a saved game needs no geographic library, and holds nothing that such a library would
act on.
"""

import math
import re
from typing import Any, Self

from msgspec import Struct

from hexwright_engine.board.grid import Point
from hexwright_engine.errors import InvalidValue
from hexwright_engine.lazy_numpy import np
from hexwright_engine.text import N_, _

MAX_LATTICE_SIDE = 65
METRES_PER_UNIT = {"km": 1000.0, "m": 1.0, "mi": 1609.344, "nmi": 1852.0, "ft": 0.3048}
UNIT_NAMES = {"km": N_("km"), "m": N_("m"), "mi": N_("mi"), "nmi": N_("nmi"), "ft": N_("ft")}


class Length(Struct, frozen=True):
    """A real distance with its unit, such as 5 km."""

    amount: float
    unit: str

    @property
    def metres(self) -> float:
        return self.amount * METRES_PER_UNIT[self.unit]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Parse a length like "5km". Raise InvalidValue if it is not one, or is zero."""
        match = re.fullmatch(r"(\d*\.?\d+|\d+,\d\d?) *([a-z]+)", text.strip().lower())
        if (
            not match
            or match[2] not in METRES_PER_UNIT
            or not (amount := float(match[1].replace(",", ".")))
        ):
            message = _("“{word}” is not a length like 5km. The units are: {units}.")
            raise InvalidValue(message.format(word=text, units=", ".join(METRES_PER_UNIT)))
        return cls(amount, match[2])


class Georeference(Struct, frozen=True):
    """An image's real size, and where it lies on the Earth."""

    width: float
    """The image's real width in metres, at the scale of its middle."""
    lattice: tuple[Point, ...] = ()
    """The longitude and latitude at n × n even steps from corner to corner, row by row.

    Longitudes run on past 180° without a jump. It is empty if only the scale is known.
    """

    def __post_init__(self) -> None:
        side = math.isqrt(len(self.lattice))
        square = side * side == len(self.lattice) and side != 1 and side <= MAX_LATTICE_SIDE
        on_earth = all(abs(east) <= 720 and abs(north) <= 91 for east, north in self.lattice)
        if not (square and on_earth and 0 < self.width < 1e9):
            raise ValueError("not a place on the Earth")

    def to_degrees(self, fractions: Any) -> Any:
        """Return the longitudes and latitudes of points given as fractions of the image's sides."""
        last = math.isqrt(len(self.lattice)) - 1
        knots = np.reshape(self.lattice, (last + 1, last + 1, 2))
        steps = np.asarray(fractions, float) * last
        corner = np.clip(np.floor(steps), 0, last - 1).astype(int)
        column, row = corner.T
        across, down = (steps - corner).T[..., None]
        upper = knots[row, column] * (1 - across) + knots[row, column + 1] * across
        lower = knots[row + 1, column] * (1 - across) + knots[row + 1, column + 1] * across
        return upper * (1 - down) + lower * down

    def to_fractions(self, degrees: Any) -> Any:
        """Invert `to_degrees` by Newton's method. The result is valid on and near the image."""
        delta, fractions = 1e-5, np.full(np.shape(degrees), 0.5)
        for _step in range(20):
            here = self.to_degrees(fractions)
            slopes = [self.to_degrees(fractions + axis) - here for axis in np.eye(2) * delta]
            (a, c), (b, d), (east, north) = slopes[0].T, slopes[1].T, (degrees - here).T
            with np.errstate(all="ignore"):
                move = np.stack([d * east - b * north, a * north - c * east]) / (a * d - b * c)
            move = np.clip(np.nan_to_num(move.T * delta), -1, 1)
            fractions += move
            if np.all(np.abs(move) < 1e-7):
                break
        return fractions


def format_position(longitude: float, latitude: float, metres: float) -> str:
    """Format a latitude and longitude, with enough decimals to separate places `metres` apart."""
    decimals = min(6, max(2, math.ceil(math.log10(3e6 / max(metres, 1e-3)))))
    longitude = (longitude + 180) % 360 - 180
    north = _("{degrees}° N") if latitude >= 0 else _("{degrees}° S")
    east = _("{degrees}° E") if longitude >= 0 else _("{degrees}° W")
    halves = (north, latitude), (east, longitude)
    return ", ".join(text.format(degrees=f"{abs(angle):.{decimals}f}") for text, angle in halves)
