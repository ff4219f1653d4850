"""What a game waits for, and the ready-made orders that a player can choose from."""

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order


class Choice(Struct, frozen=True):
    """A ready-made order, for a button or a menu item."""

    label: str
    order: Order
    message: Message | None = None
    asks: tuple[Field, ...] = ()
    """The arguments for the user to fill in first."""
    menu: str = ""
    """The name of a submenu. Choices that name the same one are offered together."""
    disabled: bool = False
    """Whether it is illegal, and listed only so that its message can say why."""
    cells: frozenset[Cell] = frozenset()
    """The cells that it would hit, to show while it is pointed at."""
    effect: str = ""
    """What it does if it succeeds, where its label does not say."""
    title: str = ""
    """The title of the form for `asks`, where its label would not say enough."""

    def with_answers(self, answers: Values) -> Order:
        """Return the order with the arguments that `asks` asked for."""
        arguments = {key: value for key, value in answers.items() if value is not False}
        if "roll" in arguments:
            arguments["roll"] = [arguments["roll"]]
        for key in [key for key in arguments if "." in key]:
            # Fields such as "losses.0" and "losses.1" make one list.
            arguments.setdefault(key.partition(".")[0], []).append(arguments.pop(key))
        if "answer" in arguments:
            arguments["answer"] = str(arguments["answer"])
        return self.order.with_args(**arguments)


class Pause(Struct, frozen=True):
    """A stop for a question. Its key lets a corrected game give each old answer to its own."""

    key: str
    """A name that is the same whenever the game stops for the same thing, and only then."""
    default_order: Order
    """The order that goes on as if nobody had been there to ask."""


class Decision(Struct, frozen=True):
    """Something that the game is waiting for, and the orders that would move it on."""

    who: str
    """The side that decides, or the GM."""
    prompt: str
    choices: tuple[Choice, ...]
    """The orders to choose from. The last is the default."""
    unordered_units: tuple[str, ...] = ()
    """The units that have no order yet."""
    players: tuple[str, ...] = ()
    """The players who have not handed in, if the side has several."""
    question: bool = False
    """Whether the game has stopped half way through something until this is answered."""
    pause: Pause | None = None
    """The stop, if the game has stopped here only because `who` was present."""
    unit: str = ""
    """The unit that a question is about, if any."""
    on_map: bool = False
    """Whether a click on one of a choice's cells makes that choice."""
    notice: str = ""
    """What to tell a viewer who waits for it, in place of who is awaited."""
