"""Which pages of a PDF make a map, and how they are cropped and joined. All is in millimetres."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import _

MAX_JOINED_PAGES = 100
Size = tuple[float, float]


class Margins(NamedTuple):
    """What is cut from each edge of a page."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    def remaining(self, page: Size) -> Size:
        """Return the size that is left of a page."""
        return page[0] - self.left - self.right, page[1] - self.top - self.bottom


class PageLayout(NamedTuple):
    """Pages to be joined in rows, from the top left."""

    pages: tuple[int, ...] = (1,)
    across: int = 1
    crop: Margins = Margins()
    overlap: Size = (0, 0)
    """The strip that a page shares with the one beside it, and with the one below."""

    def positions(self, sizes: Sequence[Size]) -> tuple[list[Size], Size]:
        """Return where each page's corner goes, and the size of the whole."""
        across = min(self.across, len(self.pages))
        cropped = [self.crop.remaining(sizes[page - 1]) for page in self.pages]
        widths = [max(size[0] for size in cropped[column::across]) for column in range(across)]
        rows = (cropped[first : first + across] for first in range(0, len(cropped), across))
        heights = [max(size[1] for size in row) for row in rows]
        xs = [0.0, *accumulate(width - self.overlap[0] for width in widths)]
        ys = [0.0, *accumulate(height - self.overlap[1] for height in heights)]
        corners = [(xs[index % across], ys[index // across]) for index in range(len(cropped))]
        return corners, (xs[-1] + self.overlap[0], ys[-1] + self.overlap[1])


def parse_pages(text: str) -> tuple[int, ...]:
    """Parse page numbers and ranges, like "2-5, 7". Raise InvalidValue if they are not such."""
    pages: list[int] = []
    for word in re.split(r"[,;\s]+", re.sub(r" ?[-–] ?", "-", text.strip(",; "))):
        if not (match := re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", word)):
            raise InvalidValue(_("Give a page's number, or several, like 2-5 or 2,4,3,5."))
        first, last = int(match[1]), int(match[2] or match[1])
        pages += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        if len(pages) > MAX_JOINED_PAGES:
            message = _("At most {most} pages can be joined.")
            raise InvalidValue(message.format(most=MAX_JOINED_PAGES))
    return tuple(pages)
