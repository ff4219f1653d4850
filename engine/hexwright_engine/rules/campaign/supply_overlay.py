"""Shows one side's supply on the map."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import Area, Link, Path
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.overviews import SupplyOverlay
from hexwright_engine.model.preview import Preview
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.campaign import orders
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.move_preview import CUT_OFF_COLOUR, preview_action
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.supply import SupplyNetwork
from hexwright_engine.text import _, ngettext

_SUPPLIED_COLOUR, _CHOKE_COLOUR, _ROUTE_COLOUR = "#69db7c", "#ffa928", "#ffffff"
_MAX_CHOKE_POINTS = 3


class CampaignSupplyOverlay(SupplyOverlay):
    """A side's supplied and cut-off hexes, its supply roads and its worst choke points."""

    def __init__(self, view: State, side: str) -> None:
        self._view, self._side, self._context = view, side, CampaignContext(view)
        self._supply = supply = SupplyNetwork(self._context, side)
        self._choke_points = dict(supply.choke_points())
        chokes = list(self._choke_points.items())[:_MAX_CHOKE_POINTS]
        self.preview = Preview(
            areas=(
                Area(frozenset(supply.distance), _SUPPLIED_COLOUR, _("supplied"), filled=True),
                Area(frozenset(supply.cut_off_cells()), CUT_OFF_COLOUR, _("cut off"), filled=True),
            ),
            links=tuple(
                Link(c, c, _CHOKE_COLOUR, _("cuts {count}").format(count=n), planned=True)
                for c, n in chokes
            ),
            paths=tuple(Path(step, _SUPPLIED_COLOUR) for step in supply.roads()),
        )

    def at(self, cell: Cell) -> Preview:
        context, supply = self._context, self._supply
        messages = [
            Message(
                _("Troops are on their way, for turn {turn}.").format(
                    turn=max(troops.arrives, context.turn + 1)
                )
            )
            for troops in context.turn_state.troops
            if (troops.side, troops.at) == (self._side, cell)
        ]
        if cell not in supply.distance:
            return self._unsupplied(cell, messages)
        text = _("Supplied, at a distance of {distance}. Troops raised now arrive in turn {turn}.")
        text = text.format(
            distance=supply.distance[cell], turn=context.turn + supply.travel_turns(cell)
        )
        messages.insert(0, Message(text, "C16", "good"))
        if count := self._choke_points.get(cell):
            text = ngettext(
                "Its loss would cut off {count} hex.",
                "Its loss would cut off {count} hexes.",
                count,
            )
            messages.append(Message(text.format(count=count), tone="risky"))
        return Preview(
            messages=tuple(messages), paths=(Path(tuple(supply.route(cell)), _ROUTE_COLOUR),)
        )

    def _unsupplied(self, cell: Cell, messages: list[Message]) -> Preview:
        context, roads = self._context, self._supply.roads_to_connect(cell)
        if not context.has_hq(self._side):
            why = Message(_("With no headquarters there is no supply."), "C26", "fatal")
        elif cell in context.turn_state.cuts:
            why = Message(_("Its roads are cut."), "C22", "fatal")
        elif context.is_enemy_hex(cell, self._side):
            why = Message(_("An enemy holds it."), "C16")
        elif roads is None:
            why = Message(_("No supply line, and no way to build one."), "C16", "fatal")
        else:
            text = _(
                "No supply line. Connect this hex by {roads}: {ap} AP, with a base at each road."
            )
            names = ", ".join(f"{context.grid.name(a)}–{context.grid.name(b)}" for a, b in roads)
            why = Message(
                text.format(roads=names, ap=len(roads) * context.options.costs["road"]),
                "C17",
                "risky",
            )
        return Preview(
            messages=(why, *messages),
            paths=tuple(Path(step, _ROUTE_COLOUR, planned=True) for step in roads or ()),
        )

    def choices(self, cell: Cell) -> list[Choice]:
        """Return an order for each road that would connect the hex, from an end that can build."""
        view, grid = self._view, self._context.grid
        try:
            orders.check_can_order(view, self._context.turn_state, self._side)
        except IllegalOrder:
            return []
        if view.viewer not in (GM, self._side) or cell in self._supply.distance:
            return []
        plan, choices = TurnPlan(view, self._side), []
        for step in self._supply.roads_to_connect(cell) or ():
            label = _("Connect this hex: road {one}–{other}").format(
                one=grid.name(step[0]), other=grid.name(step[1])
            )
            previews = [
                preview_action(plan, make_order("road", side=self._side, at=a, to=b), label)
                for a, b in (step, step[::-1])
            ]
            # A legal order, or else the refusal from the end that has an army.
            best = max(
                previews,
                key=lambda preview: (
                    bool(preview.price),
                    bool(plan.context.army(preview.order.cell("at"))),
                ),
            )
            choices.append(best.to_choice())
        return choices
