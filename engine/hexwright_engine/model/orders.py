"""An order, however it was given: by mouse, console, command line or bot."""

from typing import Any

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.fields import Values
from hexwright_engine.text import _, ngettext


class Order(Struct, frozen=True, omit_defaults=True):
    """A verb and its arguments, as stored. A `Form` writes it as a line."""

    verb: str
    args: Values = {}

    def __getitem__(self, key: str) -> Any:
        return self.args[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self.args.get(key, default)

    def cell(self, key: str) -> Cell:
        """Return the argument under this key as a cell."""
        column, row = self.args[key]
        return column, row

    def cells(self, key: str) -> tuple[Cell, ...]:
        """Return the argument under this key as cells, or none if it is missing."""
        return tuple((column, row) for column, row in self.args.get(key, ()))

    def with_args(self, **args: Any) -> "Order":
        """Return a copy with these arguments. None removes one."""
        return make_order(self.verb, **{**self.args, **args})

    def typed_roll(self, index: int) -> int | None:
        """Return the die with this index that the order gives, or None to let the game roll."""
        rolls = self.args.get("roll", ())
        return rolls[index] if index < len(rolls) else None

    def check_rolls(self, dice: int, sides: int = 20) -> None:
        """Raise IllegalOrder if the order gives more dice than it rolls, or an impossible one."""
        rolls = self.args.get("roll", ())
        if len(rolls) > dice:
            message = ngettext(
                "This order rolls {dice} die, and gives {given}.",
                "This order rolls {dice} dice, and gives {given}.",
                dice,
            )
            raise IllegalOrder(message.format(dice=dice, given=len(rolls)))
        for roll in rolls:
            if not 1 <= roll <= sides:
                message = _("A d{sides} cannot show {roll}.")
                raise IllegalOrder(message.format(sides=sides, roll=roll))


def make_order(verb: str, /, **args: Any) -> Order:
    """Return an order in its stored form, leaving out arguments that are None or empty."""
    arguments = {key: value for key, value in args.items() if value not in (None, (), [], "")}
    return Order(verb, as_json_value(arguments))
