"""The limits on a file's size and contents. Each is far above real use.

A reader calls a check with the size that the file declares, before it allocates anything. The check
raises a FileError that names no file: the caller adds that with `at`.
"""

from hexwright_engine.errors import FileError
from hexwright_engine.text import _

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 900 * MEGABYTE
"""The limit for an image or any other file. SQLite stores no value over 1,000 MB."""
MAX_GAME_BYTES = 4000 * MEGABYTE
MAX_TEXT_BYTES = 64 * MEGABYTE
"""The limit for a text file, since parsing one takes many times its size in memory."""
MAX_UNPACKED_BYTES = 512 * MEGABYTE
"""The limit for all that is unpacked into memory from one file."""
MAX_PIXELS = 1_100_000_000
"""The limit for an image: 32,768 on each side."""
MAX_IMAGE_SIDE = 65_535
MAX_UNSTREAMED_PIXELS = 270_000_000
"""The limit for an image that cannot be decoded a few rows at a time: 16,384 on each side."""
MAX_CELLS = 4_000_000
MAX_WALLS = 100_000
MAX_WALL_POINTS = 1_000_000
"""The limit for all the walls together."""
MAX_NESTING = 32
"""The limit for lists and tables within each other, and for the parts of a dotted key."""
MAX_DIGITS = 1000


def check_file(size: int, max_bytes: int = MAX_FILE_BYTES) -> None:
    """Raise FileError if a file of this many bytes is too large."""
    if size > max_bytes:
        message = _("At {size} MB it is over the limit of {most} MB.")
        raise FileError(message.format(size=_megabytes(size), most=_megabytes(max_bytes)))


def check_unpacked(size: int) -> None:
    """Raise FileError if this many bytes are too many to unpack into memory."""
    if size > MAX_UNPACKED_BYTES:
        message = _("Unpacked, it would be over the limit of {most} MB.")
        raise FileError(message.format(most=_megabytes(MAX_UNPACKED_BYTES)))


def check_pixels(width: int, height: int) -> None:
    """Raise FileError if an image of this size is too large."""
    if width * height > MAX_PIXELS:
        message = _("At {width} × {height} pixels it is over the limit of {most} megapixels.")
        raise FileError(message.format(width=width, height=height, most=MAX_PIXELS // 1_000_000))
    if max(width, height) > MAX_IMAGE_SIDE:
        message = _("At {width} × {height} pixels it is over the limit of {most} on a side.")
        raise FileError(message.format(width=width, height=height, most=MAX_IMAGE_SIDE))


def check_unstreamed_pixels(width: int, height: int) -> None:
    """Raise FileError if an image of this size is too large to decode all at once."""
    if width * height > MAX_UNSTREAMED_PIXELS:
        message = _(
            "An image of over {most} megapixels must be a JPEG that is not progressive, a PNG "
            "that is not interlaced, or a TIFF."
        )
        raise FileError(message.format(most=MAX_UNSTREAMED_PIXELS // 1_000_000))


def check_cells(columns: int, rows: int) -> None:
    """Raise FileError if a grid of this size has too many cells."""
    if columns * rows > MAX_CELLS:
        message = _("At {columns} × {rows} cells it is over the limit of {most} cells.")
        raise FileError(message.format(columns=columns, rows=rows, most=MAX_CELLS))


def check_walls(walls: int, points: int) -> None:
    """Raise FileError if there are too many walls, or too many points in all of them."""
    if walls > MAX_WALLS:
        message = _("It has too many walls: {count}, where the limit is {most}.")
        raise FileError(message.format(count=walls, most=MAX_WALLS))
    if points > MAX_WALL_POINTS:
        message = _("Its walls have too many points: {count}, where the limit is {most}.")
        raise FileError(message.format(count=points, most=MAX_WALL_POINTS))


def _megabytes(size: int) -> int:
    return -(-size // MEGABYTE)
