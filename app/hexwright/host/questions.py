"""The page's private routes, and what each answers.

All addresses are relative to the page. All but `strings.json` and the page's own files need
`Authorization: Bearer TOKEN`, and answer in the language of `Accept-Language`. An error is
`{error: {rule, message}}`: 400 malformed, 401 bad link, 409 stale, 413 too large, 422 refused by
the game, 429 too fast, 503 not saved.

    GET  strings.json                        {language, strings: {English: translation}}
    GET  api/page/state[?after=REVISION]     `game_state`; with `after`, a long poll of 25 s
    GET  api/page/tile/Z/X/Y[?ratio=1..3][&turn=N]   WebP of 256 CSS pixels; `turn` is a past one
    POST api/page/ask/NAME                   one of `QUESTIONS`; its fields are the JSON body
    POST api/order       {text, revision, id}   -> {revision, told}
    POST api/page/undo   {revision, id}         -> {revision, told}
    POST api/page/story  {text, id}             -> {revision, told}

A text is translated if a script has it as `_("One literal in double quotes")`, or with `N_`.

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

from hexwright.host import pictures
from hexwright.host.game_copy import Scene, SeatReader
from hexwright.host.map_space import MapSpace
from hexwright.render import counter_layout
from hexwright.rule_book import read_rules
from hexwright_engine.board.board import credit_text, terrain_name
from hexwright_engine.errors import InvalidValue, MalformedOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.orders import Order
from hexwright_engine.model.play_aids import charts_of, trays_of
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import GM, PUBLIC, State, Unit, tray_name
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.names import turn_title, unit_name, who_name
from hexwright_engine.ruleset.reporting import cited_item
from hexwright_engine.ruleset.views import counter_of
from hexwright_engine.session import step_text, stories
from hexwright_engine.session.session import Step
from hexwright_engine.session.turn_report import build_opening
from hexwright_engine.text import _

Number = Annotated[int, Meta(ge=-100_000, le=100_000)]
Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Cell = tuple[Number, Number]
Units = Annotated[tuple[str, ...], Meta(min_length=1, max_length=50)]


def game_state(reader: SeatReader) -> dict[str, Any]:
    """Return all that the page shows before anything is tapped.

    `waiting` is what the game waits for from anyone, and `decisions` this seat's part of that,
    with the choices that it may make. `targets` are the best `Odds` on each cell it can attack.
    """
    client, seat, view = reader.client, reader.seat, reader.client.view
    status, side = client.status(), view.side(seat.viewer)
    own = [
        replace(decision, choices=tuple(c for c in decision.choices if _may_choose(reader, c)))
        for decision in client.own_decisions()
    ]
    awaited = () if status.result else client.decisions()
    waiting = [
        {
            "who": each.who,
            "name": who_name(view, each.who),
            "players": each.players,
            "notice": each.notice,
        }
        for each in awaited
    ]
    return {
        "revision": reader.revision,
        "title": view.title,
        "seat": {
            "name": seat.title(view),
            "viewer": seat.viewer,
            "colour": seat.colour(view),
            "can_order": seat.viewer != PUBLIC,
        },
        "sides": [
            {"id": each.id, "name": each.title, "colour": view.side_colour(each.id)}
            for each in view.sides
        ],
        "briefing": side.briefing if side else "",
        "hints": side.hints if side else (),
        "features": client.features(),
        "status": reader.space.to_json(status),
        "your_turn": any(each.who == seat.viewer and seat.is_asked(each) for each in awaited),
        "waiting": waiting,
        "decisions": reader.space.to_json(own),
        "urgent_overviews": [
            key for key, _title in client.features().overviews if client.is_overview_urgent(key)
        ],
        "targets": reader.space.to_json(client.best_attacks()),
        "turn_title": turn_title(view, view.turn),
        "charts": charts_of(view),
        "turn_track": client.turn_track(),
        "tray_units": _tray_units(reader),
        **_map_and_units(reader, reader.scene()),
    }


def _may_choose(reader: SeatReader, choice: Choice) -> bool:
    """Return whether a choice is the seat's to make. Only the GM may type in a die."""
    asks_for_die = any(field.key == "roll" for field in choice.asks)
    return reader.seat.viewer == GM or not (asks_for_die or reader.client.refusal(choice.order))


def _unit_identity(reader: SeatReader, view: State, unit: Unit) -> dict[str, Any]:
    seat, player = reader.seat, view.player_of(unit)
    is_teammates = bool(seat.player and player and player.name != seat.player)
    is_own = seat.viewer in (GM, unit.side) and not is_teammates
    actions = registry.rules_of(view).unit_actions
    return {
        "id": unit.id,
        "name": unit_name(view, unit),
        "side": unit.side,
        "own": is_own,
        "has_order": is_own and bool(actions.pending_orders(view, unit)),
    }


def _tray_units(reader: SeatReader) -> list[dict[str, Any]]:
    """Return the units that are off the map, shaped like the others, each with its `tray`."""
    view = reader.client.view
    place = reader.space.place(view.board.grid.corner)
    return [
        {
            **_unit_identity(reader, view, unit),
            "tray": tray_name(tray),
            "at": place,
            "x": place["x"],
            "y": place["y"],
            "radius": 0,
            "fixed": False,
            "style": counter_of(view, unit).style,
        }
        for tray, units in trays_of(view).items()
        for unit in units
    ]


def _map_and_units(reader: SeatReader, scene: Scene) -> dict[str, Any]:
    """Return the map's measures, and where each counter is drawn, the topmost last.

    `picture` changes when the tiles do. `outline` is a cell's corners about its centre, and
    `bearings` the direction of facing 1, 2 and so on, in degrees clockwise from up.
    """
    view, space = scene.view, MapSpace(scene.view)
    frame, grid = space.frame, space.grid
    units = []
    for placed in counter_layout.place_counters(grid, scene.display):
        counter = placed.counter
        unit, (x, y) = view.units[counter.unit], space.point(placed.at)
        units.append(
            {
                **_unit_identity(reader, view, unit),
                "at": space.place(counter.at),
                "x": x,
                "y": y,
                "radius": round(placed.radius, 3),
                "fixed": counter.fixed,
                "style": counter.style,
            }
        )
    measures = {
        "picture": scene.key,
        "credit": credit_text(view.board),
        "width": round(frame.bounds().width(), 3),
        "height": round(frame.bounds().height(), 3),
        "tile_size": pictures.TILE_SIZE,
        "max_zoom": pictures.MAX_ZOOM,
        "outline": [(round(p.x(), 3), round(p.y(), 3)) for p in frame.outline.toList()],
        "bearings": [frame.bearing(facing + 1) for facing in range(len(grid.directions))],
    }
    return {"map": measures, "units": units}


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


class Attacks(Question, frozen=True):
    """`attacks`: each `Attack` of one or several units together, legal or not."""

    units: Units

    def answer(self, reader: SeatReader) -> Any:
        return reader.client.attacks(self.units)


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


class Given(Question, frozen=True):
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
        return {"report": report, **_map_and_units(reader, reader.scene(self.turn))}


class History(Question, frozen=True):
    """`history`: the `rows` of the latest steps that the seat knows of."""

    count: Annotated[int, Meta(ge=1, le=500)] = 50

    def answer(self, reader: SeatReader) -> Any:
        rows = reader.client.history(self.count).rows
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
    "attacks": Attacks,
    "odds": Odds,
    "explain": Explain,
    "supply": Supply,
    "overview": Overview,
    "write": Write,
    "given": Given,
    "report": Report,
    "briefing": Briefing,
    "turn": PastTurn,
    "history": History,
    "rule": Rule,
}
