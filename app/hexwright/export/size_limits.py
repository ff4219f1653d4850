"""How large a picture a site takes. No Qt here, so the command line can read a size cheaply."""

import re
from typing import NamedTuple

from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import LocalisedNumber, _

KIB, MIB = 1024, 1024**2
_UNITS = {"": 1, "b": 1, "k": KIB, "kib": KIB, "kb": 1000, "m": MIB, "mib": MIB, "mb": 1000**2}


class SizeLimit(NamedTuple):
    max_bytes: int
    """In bytes."""
    suffixes: tuple[str, ...] = (".png", ".jpg")
    """The formats to choose from."""


PRESETS = {
    "phpbb": SizeLimit(256 * KIB),
    "discord": SizeLimit(10 * MIB, (".png", ".webp")),
}


def parse_size(text: str) -> int:
    """Bytes, from the like of "256KiB", "1.5 MB" or a preset's name."""
    word = text.strip().lower()
    if word in PRESETS:
        return PRESETS[word].max_bytes
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) *([a-z]*)", word)
    if match and match[2] in _UNITS and (size := int(float(match[1]) * _UNITS[match[2]])):
        return size
    message = _("“{text}” is not a size. Write it like 256KiB or 10MiB.")
    raise InvalidValue(message.format(text=text))


def format_size(size: int) -> str:
    if size >= MIB:
        return _("{number:g} MiB").format(number=LocalisedNumber(round(size / MIB, 1)))
    return _("{number:g} KiB").format(number=LocalisedNumber(round(size / KIB, 1)))
