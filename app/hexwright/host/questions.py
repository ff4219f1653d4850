"""The page's private routes, and what each answers.

All addresses are relative to the page. All but `strings.json` and the page's own files need
`Authorization: Bearer TOKEN`, and answer in the language of `Accept-Language`. An error is
`{error: {rule, message}}`: 400 malformed, 401 bad link, 404 unknown, 408 send it again, 409 stale,
413 too large, 422 refused by the game, 429 too fast, 503 not saved.

    GET  strings.json                        {language, strings: {English: translation}}
    GET  api/page/state[?after=REVISION]     `page_state.py`; with `after`, a long poll of 25 s
    GET  api/page/tile/Z/X/Y[?ratio=1..3][&turn=N]   WebP of 256 CSS pixels; `turn` is a past one
    GET  api/page/chart/KEY                  WebP of one of the state's `charts`
    POST api/page/ask/NAME                   one of `QUESTIONS`; its fields are the JSON body
    POST api/order       {text, revision, id}   -> {revision, told}
    POST api/page/undo   {revision, id}         -> {revision, told}
    POST api/page/story  {text, id}             -> {revision, told}

A text is translated if a script has it as `_("One literal in double quotes")`.

**Map coordinates** have 0, 0 at the map's top left, y down, and neighbouring cells 1 apart. At zoom
Z, a whole or a half number, one unit is 2 ** Z CSS pixels.

Answers are the `SeatClient`'s structs as JSON objects, except:

- A cell is a *place*: `{cell: [column, row], label, x, y}`. Requests name it by `[column, row]`.
- A stroke's points are `[x, y]`.
- An order is `{verb, args, text}`. Send `text`; if its choice `asks`, get the text from `write`.
- A field is `{key, label, shape, default, low, high, empty, choices: [[value, title]]}`.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hexwright.host.game_copy import SeatReader
from hexwright.host.page_state import map_and_units
from hexwright.rule_book import read_rules
from hexwright_engine.board.board import terrain_name
from hexwright_engine.errors import InvalidValue, MalformedOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.orders import Order
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.reporting import cited_item
from hexwright_engine.session import step_text, stories
from hexwright_engine.session.session import Step
from hexwright_engine.session.turn_report import build_opening
from hexwright_engine.text import _

Number = Annotated[int, Meta(ge=-100_000, le=100_000)]
Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Cell = tuple[Number, Number]
Units = Annotated[tuple[str, ...], Meta(min_length=1, max_length=50)]
_HISTORY_ROWS = 50


class Question(Struct, frozen=True):
    """The body of a request that changes nothing."""

    def answer(self, reader: SeatReader) -> Any:
        """Return the answer, which `MapSpace.to_json` then converts; or raise HexwrightError."""
        raise NotImplementedError


class CellAt(Question, frozen=True):
    """`cell`: the place at a point, or null off the map; and its terrain's name."""

    x: Coordinate
    y: Coordinate

    def answer(self, reader: SeatReader) -> Any:
        board, cell = reader.client.view.board, reader.space.cell_at(self.x, self.y)
        return {
            "place": reader.space.place(cell) if cell in board.grid else None,
            "terrain": terrain_name(board.terrain[cell]) if cell in board.terrain else "",
        }


class Card(Question, frozen=True):
    """`unit`: a unit's `card`, and its `armament`: attacks, and ranges (an enemy's threat)."""

    unit: str

    def answer(self, reader: SeatReader) -> Any:
        client = reader.client
        return {"card": client.unit_card(self.unit), "armament": client.armament(self.unit)}


class _AboutDraft(Question, frozen=True, kw_only=True):
    units: Units
    dials: dict[str, Number] = {}
    via: Annotated[tuple[Cell, ...], Meta(max_length=50)] = ()

    @property
    def draft(self) -> Draft:
        return Draft(self.units, self.dials, self.via)


class Moves(_AboutDraft, frozen=True):
    """`moves`: the `MoveOptions`. Each destination is a place with a `Destination`'s keys."""

    def answer(self, reader: SeatReader) -> Any:
        options = reader.client.move_options(self.draft)
        ends = [{**reader.space.place(cell), **asdict(end)} for cell, end in options.destinations]
        return {**asdict(options), "destinations": ends}


class Preview(_AboutDraft, frozen=True):
    """`preview`: the `MovePreview` of a move to a cell, and the `armament` from its end."""

    cell: Cell
    facing: Number | None = None

    def answer(self, reader: SeatReader) -> Any:
        client, move = reader.client, (self.draft, self.cell, self.facing)
        preview = client.preview_move(*move)
        armament = client.armament_after(*move) if preview.plan else None
        return {**asdict(preview), "armament": armament}


class FreeMove(Question, frozen=True):
    """`free-move`: the order that moves a unit whose card says it has no `moves_by_rule`."""

    unit: str
    cell: Cell
    facing: Number | None = None
    others: Annotated[tuple[str, ...], Meta(max_length=50)] = ()
    """The rest of a stack that moves with it."""

    def answer(self, reader: SeatReader) -> Any:
        if self.others:
            return reader.client.stack_move((self.unit, *self.others), self.cell)
        return reader.client.free_move(self.unit, self.cell, self.facing)


class Odds(Question, frozen=True):
    """`odds`: the `Odds` of these units' joint attack on a cell."""

    cell: Cell
    units: Units

    def answer(self, reader: SeatReader) -> Any:
        return reader.client.odds(self.cell, self.units)


class Explain(Question, frozen=True):
    """`explain`: a `Preview` of why a unit may attack a target, or may not."""

    unit: str
    target: str

    def answer(self, reader: SeatReader) -> Any:
        return reader.client.explain_attack(self.unit, self.target)


class Supply(Question, frozen=True):
    """`supply`: a side's supply as a `preview`; with a cell, the line to it and its `choices`."""

    side: str
    cell: Cell | None = None

    def answer(self, reader: SeatReader) -> Any:
        client, side, cell = reader.client, self.side, self.cell
        if cell is None:
            return {"preview": client.supply_overlay(side), "choices": ()}
        choices = client.supply_choices(side, cell)
        return {"preview": client.supply_line(side, cell), "choices": choices}


class Overview(Question, frozen=True):
    """`overview`: one of the `Overview`s that the features name."""

    key: str

    def answer(self, reader: SeatReader) -> Any:
        return reader.client.overview(self.key)


class Write(Question, frozen=True):
    """`write`: the `text` of an order with answers to its choice's `asks`, or with a `count`."""

    order: Order
    answers: dict[str, Any] = {}

    def answer(self, reader: SeatReader) -> Any:
        try:
            order = Choice("", self.order).with_answers(self.answers)
            return {"text": reader.client.format_order(order, side_names=True)}
        except (LookupError, TypeError, ValueError, AttributeError, StopIteration):
            raise MalformedOrder(_("These answers do not make an order.")) from None


class TurnOrders(Question, frozen=True):
    """`given`: this turn's `orders` of the side, to copy; their `sentences`; its `story`."""

    def answer(self, reader: SeatReader) -> Any:
        session, seat = reader.session, reader.seat
        steps = (session.steps[index] for index in session.effective_steps())
        turn = reader.client.view.turn
        own = [
            step for step in steps if step.order and (step.turn, step.side) == (turn, seat.viewer)
        ]
        told = (story.text for story in stories.stories(session, turn) if story.seat == seat)
        return {
            "orders": [
                reader.client.format_order(step.order, side_names=True)
                for step in own
                if step.order
            ],
            "sentences": [_order_sentence(step, reader.client.view) for step in own],
            "story": next(told, ""),
        }


def _order_sentence(step: Step, view: State) -> str:
    """Return what a step's order was, or else the first thing that came of it."""
    text = step_text.describe_step(step, view)
    return _uncited(text.title or text.lines[0])


class Report(Question, frozen=True):
    """`report`: the `TurnReport` on the latest turn."""

    def answer(self, reader: SeatReader) -> Any:
        return reader.client.report()


class Briefing(Question, frozen=True):
    """`briefing`: the opening post as a `TurnReport`: briefing, goals and known units."""

    def answer(self, reader: SeatReader) -> Any:
        return build_opening(reader.session, reader.seat.viewer, player=reader.seat.player)


class PastTurn(Question, frozen=True):
    """`turn`: a past turn's `report`, and the `map` and `units` as it ended."""

    turn: Number

    def answer(self, reader: SeatReader) -> Any:
        report = reader.report_on(self.turn)
        return {"report": report, **map_and_units(reader, reader.scene(self.turn))}


class History(Question, frozen=True):
    """`history`: the `rows` of the latest steps that the seat knows of."""

    def answer(self, reader: SeatReader) -> Any:
        rows = reader.client.history(_HISTORY_ROWS).rows
        return {"rows": [replace(row, lines=tuple(map(_uncited, row.lines))) for row in rows]}


def _uncited(sentence: str) -> str:
    """Return a sentence without its rule's number, which would read as a cell's name."""
    return cited_item(sentence).text


class Rule(Question, frozen=True):
    """`rule`: a rule's `number`, `title`, `paragraphs` and `rulings`."""

    number: str

    def answer(self, reader: SeatReader) -> Any:
        if (rule := read_rules().get(self.number)) is None:
            raise InvalidValue(_("There is no rule {number}.").format(number=self.number))
        return {key: getattr(rule, key) for key in ("number", "title", "paragraphs", "rulings")}


QUESTIONS: dict[str, type[Question]] = {
    "cell": CellAt,
    "unit": Card,
    "moves": Moves,
    "preview": Preview,
    "free-move": FreeMove,
    "odds": Odds,
    "explain": Explain,
    "supply": Supply,
    "overview": Overview,
    "write": Write,
    "given": TurnOrders,
    "report": Report,
    "briefing": Briefing,
    "turn": PastTurn,
    "history": History,
    "rule": Rule,
}
