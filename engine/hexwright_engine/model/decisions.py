"""What a game waits for, and the ready-made orders that a player can choose from."""

from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.fields import Field, Values
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order


class Choice(Struct, frozen=True):
    """An order that needs no gesture on the map."""

    label: str
    order: Order
    message: Message | None = None
    asks: tuple[Field, ...] = ()
    """Arguments for the user to fill in first."""
    menu: str = ""
    """Choices that name the same menu are offered together."""
    disabled: bool = False
    """It is not legal, and is listed so that its remark can say why."""
    cells: frozenset[Cell] = frozenset()
    """Whom it would hit, to be shown while it is pointed at."""

    def with_answers(self, answers: Values) -> Order:
        """The order, with what `asks` asked for."""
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
    """What lets a mended game give each old answer to its own question."""

    key: str
    """The same whenever the game stops for the same thing, and for nothing else."""
    default_order: Order
    """Goes on as if nobody had been there to ask."""


class Decision(Struct, frozen=True):
    """Something that the game is waiting for."""

    who: str
    """A side, or the GM."""
    prompt: str
    choices: tuple[Choice, ...]
    unordered_units: tuple[str, ...] = ()
    """Units that have no order yet."""
    players: tuple[str, ...] = ()
    """If the side has several, who each hand in: those who have not."""
    question: bool = False
    """The game has stopped half way through something, until this is answered."""
    pause: Pause | None = None
    """Set if the game has stopped here only because `who` was present."""
