"""File size limits for pictures, as forums and chats set them. It loads no Qt."""

import re
from typing import NamedTuple

from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import LocalisedNumber, _

KIB, MIB = 1024, 1024**2
_UNITS = {"": 1, "b": 1, "k": KIB, "kib": KIB, "kb": 1000, "m": MIB, "mib": MIB, "mb": 1000**2}


class SizeLimit(NamedTuple):
    """The largest picture file that a site accepts, and the formats that it accepts."""

    max_bytes: int
    suffixes: tuple[str, ...] = (".png", ".jpg")


PRESETS = {
    "phpbb": SizeLimit(256 * KIB),
    "discord": SizeLimit(10 * MIB, (".png", ".webp")),
}


def parse_size(text: str) -> int:
    """Return the bytes meant by text like "256KiB", "1.5 MB" or a preset's name."""
    word = text.strip().lower()
    if word in PRESETS:
        return PRESETS[word].max_bytes
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) *([a-z]*)", word)
    if match and match[2] in _UNITS and (size := int(float(match[1]) * _UNITS[match[2]])):
        return size
    message = _("“{text}” is not a size. Write it like 256KiB or 10MiB.")
    raise InvalidValue(message.format(text=text))


def format_size(size: int) -> str:
    """Return a number of bytes as text, in KiB or MiB."""
    if size >= MIB:
        return _("{number:g} MiB").format(number=LocalisedNumber(round(size / MIB, 1)))
    return _("{number:g} KiB").format(number=LocalisedNumber(round(size / KIB, 1)))
