"""Lets two sides each have a pilot of one name, since refusing it would give the first away.

The later pilot is stored as "Name (side)". A viewer who knows no namesake sees the plain name.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from hexwright_engine.model.fields import Values


def plain_name(name: str, side: str) -> str:
    """Return a pilot's name without the side that `unused_name` adds."""
    while name.casefold().endswith(suffix := f" ({side})".casefold()):
        name = name[: -len(suffix)]
    return name


def unused_name(name: str, side: str, taken: Iterable[str]) -> str:
    """Return the name under which to store a side's new pilot."""
    folded = {other.casefold() for other in taken}
    while name.casefold() in folded:
        name = f"{name} ({side})"
    return name


def with_plain_names(pilots: Mapping[str, Values]) -> dict[str, Values]:
    """Return the pilots, each under the plain name unless another of them shares it."""
    plain = {name: plain_name(name, pilot.get("side", "")) for name, pilot in pilots.items()}
    uses = Counter(name.casefold() for name in plain.values())
    return {
        plain[name] if uses[plain[name].casefold()] == 1 else name: pilot
        for name, pilot in pilots.items()
    }
