"""The options of the `new` command for a map in a PDF."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial

from hexwright.cli.commands.common import argument_type, whole_number
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files.conversion import page_layout
from hexwright_engine.text import _


def _parse_lengths(count: int, word: str) -> list[float]:
    """Parse this many lengths, or one that stands for them all."""
    words = word.replace(",", " ").split()
    if len(words) not in (1, count) or not all(
        re.fullmatch(r"[0-9]{1,5}(\.[0-9]+)?", w) for w in words
    ):
        message = _("Give one number of millimetres, or {count} with commas between.")
        raise ArgumentTypeError(message.format(count=count))
    return [float(each) for each in words] * (count // len(words))


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("PDF")
    group.add_argument(
        "--page",
        metavar="N",
        type=argument_type(page_layout.parse_pages),
        help=_("or several to join, like 2-5"),
    )
    group.add_argument(
        "--across",
        metavar="N",
        type=whole_number(1, page_layout.MAX_JOINED_PAGES),
        help=_("how many of them lie side by side"),
    )
    group.add_argument(
        "--crop",
        metavar="L,T,R,B",
        type=partial(_parse_lengths, 4),
        help=_("millimetres to cut from each page's edges"),
    )
    group.add_argument(
        "--overlap",
        metavar="X,Y",
        type=partial(_parse_lengths, 2),
        help=_("millimetres that neighbouring pages share"),
    )


def layout_of(arguments: Namespace) -> page_layout.PageLayout | None:
    """Return the pages that the options ask for, or None if no such option is given."""
    if not (arguments.page or arguments.across or arguments.crop or arguments.overlap):
        return None
    pages = arguments.page or (1,)
    if len(pages) > 1 and not arguments.across:
        raise InvalidValue(_("Say with --across how many of the pages lie side by side."))
    crop, (x, y) = page_layout.Margins(*arguments.crop or ()), arguments.overlap or (0, 0)
    return page_layout.PageLayout(pages, arguments.across or 1, crop, (x, y))
