"""The data of a mosaic, and its stored form."""

import math
from typing import Annotated, Self

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from hexwright_engine.errors import FileError
from hexwright_engine.files import limits
from hexwright_engine.files.mosaic import MAGIC
from hexwright_engine.text import _

SUFFIX = ".mosaic"
PNG_CHUNK = b"hwMS"
"""The PNG chunk that holds the mosaic it was painted from. Editing the pixels drops it."""
_MAX_OVERDRAW = 8
"""The number of times that stamps may cover the largest image. It bounds the time to paint."""

_Count = Annotated[int, Meta(ge=0)]
_Size = Annotated[int, Meta(ge=1, le=10**7)]
_Byte = Annotated[int, Meta(ge=0, le=255)]
_Fraction = Annotated[float, Meta(ge=0, le=1)]
_Factor = Annotated[float, Meta(ge=-1e7, le=1e7)]
Matrix = tuple[_Factor, _Factor, _Factor, _Factor]
"""A linear transform: x' = a·x + b·y, and y' = c·x + d·y."""
Tint = tuple[_Fraction, _Fraction, _Fraction, _Fraction]
"""The factors for red, green, blue and alpha."""
IDENTITY: Matrix = (1, 0, 0, 1)
NO_TINT: Tint = (1, 1, 1, 1)


class Region(Struct, frozen=True, array_like=True):
    """A rectangle of a source image. The image repeats if the rectangle runs over its edge."""

    source: _Count
    left: _Count
    top: _Count
    width: _Size
    height: _Size
    clear: tuple[_Byte, _Byte, _Byte] | None = None
    """A colour that stands for transparency."""


class Tile(Struct, frozen=True, array_like=True):
    """A tile of a tileset: its name, its pixels and what is known of its terrain."""

    name: str
    region: Region
    hints: tuple[str, ...] = ()
    """Words that may indicate its terrain, the likeliest first."""
    terrain: str = ""
    """The terrain that its author has stated, if any."""


class Sprite(Struct, frozen=True, array_like=True):
    """A region with the transform and tint that it is drawn with."""

    region: Region
    matrix: Matrix = IDENTITY
    tint: Tint = NO_TINT
    nudge: tuple[_Fraction, _Fraction] = (0, 0)
    """The fraction of a pixel by which it lies beyond its stamp's corner."""
    tile: _Count | None = None

    @property
    def is_axis_aligned(self) -> bool:
        """Whether it is at most flipped and turned by right angles, so its pixels stay whole."""
        return sorted(map(abs, self.matrix)) == [0, 0, 1, 1]

    @property
    def half_size(self) -> tuple[float, float]:
        """The distance from its centre to its sides."""
        (a, b, c, d), width, height = map(abs, self.matrix), self.region.width, self.region.height
        return (a * width + b * height) / 2, (c * width + d * height) / 2

    @property
    def size(self) -> tuple[int, int]:
        (x, y), (dx, dy) = self.half_size, self.nudge
        return max(1, math.ceil(2 * x + dx)), max(1, math.ceil(2 * y + dy))

    def centred(self, x: float, y: float) -> tuple[Self, int, int]:
        """Return the sprite and its stamp's corner, such that its centre is at this point."""
        x, y = x - self.half_size[0], y - self.half_size[1]
        if self.is_axis_aligned:
            return self, math.floor(x + 0.5), math.floor(y + 0.5)
        return replace(self, nudge=(x % 1, y % 1)), math.floor(x), math.floor(y)


class Mosaic(Struct, frozen=True, array_like=True):
    """A picture made of stamps, each of which is one sprite drawn at one position."""

    width: _Size
    height: _Size
    sources: tuple[bytes, ...]
    """The source image files, unchanged."""
    tiles: tuple[Tile, ...]
    sprites: tuple[Sprite, ...]
    stamps: bytes
    """The bytes of `stamp_table`."""
    background: tuple[_Byte, _Byte, _Byte, _Byte] = (0, 0, 0, 0)

    @property
    def stamp_table(self) -> NDArray[np.int32]:
        """The stamps in drawing order: sprite, left, top, and x and y of a tile's cell's centre."""
        return np.frombuffer(self.stamps, "<i4").reshape(-1, 5)

    @property
    def stamp_sizes(self) -> NDArray[np.int64]:
        """Each stamp's width and height."""
        sizes = np.array([sprite.size for sprite in self.sprites], np.int64).reshape(-1, 2)
        return sizes[self.stamp_table[:, 0]]

    @property
    def regions(self) -> list[Region]:
        return [each.region for each in self.sprites] + [each.region for each in self.tiles]

    def check(self) -> None:
        """Raise FileError if it is too large to draw."""
        limits.check_pixels(self.width, self.height)
        for region in self.regions:
            limits.check_pixels(region.width, region.height)
        if self.stamp_sizes.prod(axis=1, dtype=float).sum() > _MAX_OVERDRAW * limits.MAX_PIXELS:
            raise FileError(_("Its tiles and images are too many and too large to draw."))

    def encode(self) -> bytes:
        return MAGIC + msgspec.msgpack.encode(self)


def decode(data: bytes) -> Mosaic:
    """Decode a stored mosaic. Raise FileError if it is damaged or over the limits."""
    try:
        mosaic = msgspec.msgpack.decode(memoryview(data)[len(MAGIC) :], type=Mosaic)
        mosaic.check()
        corners = mosaic.stamp_table[:, 1:3]
        inside = (corners >= 0) & (corners + mosaic.stamp_sizes <= [mosaic.width, mosaic.height])
        named = all(each.tile is None or each.tile < len(mosaic.tiles) for each in mosaic.sprites)
        if (
            inside.all()
            and named
            and all(mosaic.sources[region.source] for region in mosaic.regions)
        ):
            return mosaic
    except (msgspec.DecodeError, ValueError, IndexError):
        pass
    raise FileError(_("The image is cut off or damaged."))


def find_mosaic(data: bytes) -> Mosaic | None:
    """Return the mosaic that an asset is or was painted from, or None."""
    if data.startswith(MAGIC):
        return decode(data)
    start = data.find(PNG_CHUNK + MAGIC)
    if start < 4:
        return None
    return decode(data[start + 4 : start + 4 + int.from_bytes(data[start - 4 : start])])
