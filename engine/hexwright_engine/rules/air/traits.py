"""The traits of the shipped units, which are translated where they are shown."""

from collections.abc import Iterable

from hexwright_engine.text import N_, _

FIGHTER_ROLES = (
    N_("fighter"),
    N_("gunfighter"),
    N_("dogfighter"),
    N_("multirole"),
    N_("interceptor"),
)
STRIKE_ROLES = (
    N_("strike"),
    N_("SAM hunter"),
    N_("close support"),
    N_("naval strike"),
    N_("heavy bomber"),
    N_("helicopter"),
)
_OTHER_TRAITS = (
    N_("trainer"),
    N_("transport"),
    N_("early warning"),
    N_("drone"),
    N_("old"),
    N_("ace"),
    N_("high altitude"),
    N_("SAM"),
    N_("radar gun"),
    N_("shoulder-fired SAM"),
    N_("long-range SAM"),
    N_("stratospheric"),
    N_("gun and SAM"),
    N_("ship"),
    N_("fuel and stores"),
    N_("command post"),
    N_("radar station"),
)
SHIPPED_TRAITS = frozenset((*FIGHTER_ROLES, *STRIKE_ROLES, *_OTHER_TRAITS))


def traits_text(traits: Iterable[str]) -> str:
    """Return traits as a list to read. The GM's own stay as they were written."""
    return ", ".join(_(trait) if trait in SHIPPED_TRAITS else trait for trait in traits)
