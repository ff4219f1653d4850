"""Collects what an import leaves out, and says it in a few sentences."""

from hexwright_engine.text import N_, _

MISSING_IMAGE = N_("These images are missing from the module: {names}.")
BAD_IMAGE = N_("These images are damaged, too large or in an unknown format: {names}.")
MISSING_PROTOTYPE = N_("These prototypes are used, but are not in the module: {names}.")
PROTOTYPE_LOOP = N_("These prototypes include themselves in a loop, which was cut: {names}.")
BAD_PIECE = N_("These pieces are damaged, and were left out: {names}.")
EXPRESSION = N_("Expressions are not run, so these pieces may lack a text or a layer: {names}.")
ROTATION = N_("These pieces were turned at an angle, and now lie straight: {names}.")
UNKNOWN_PLACE = N_("These starting places were not found, so their pieces are in a tray: {names}.")
OTHER_BOARD = N_("These boards were left out, and any pieces on them are in trays: {names}.")
UNUSED_STACK = N_("The pieces that start on these other boards were left out: {names}.")
CUT_HEX = N_("The map's border cuts through these hexes, so they are off the map: {names}.")
TEXT_CHART = N_("These charts are not pictures, and were left out: {names}.")
CUSTOM_CODE = N_("The module's own program code was not run: {names}.")

_MOST_NAMES = 6


class Omissions:
    """The names of what was left out, by the sentence that lists them."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}
        self._remarks: list[str] = []

    def add(self, sentence: str, name: str) -> None:
        """Add a name to those that one of the sentences above lists."""
        self._names.setdefault(sentence, {})[name] = None

    def remark(self, text: str) -> None:
        """Add a finished sentence."""
        self._remarks.append(text)

    def sentences(self) -> list[str]:
        listed = [_(text).format(names=listing(list(names))) for text, names in self._names.items()]
        return [*self._remarks, *listed]


def listing(names: list[str], most: int = _MOST_NAMES) -> str:
    """Return the first few names in quotes, and how many more there are."""
    text = ", ".join(_("“{name}”").format(name=name) for name in names[:most])
    if more := len(names[most:]):
        return _("{names} and {count} more").format(names=text, count=more)
    return text
