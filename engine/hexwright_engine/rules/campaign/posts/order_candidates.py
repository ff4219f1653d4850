"""Lists the orders that a parsed action can mean, on the map as the earlier orders leave it."""

from collections.abc import Iterator

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.mentions import CellMention
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.posts.verbs import ONE_HEX_VERBS


class OrderCandidates:
    """The orders that one parsed action can mean."""

    def __init__(self, action: ParsedAction, plan: TurnPlan, before: Order | None = None) -> None:
        """Prepare for one action. `before` is the order of the action that it follows."""
        self._action, self._context, self._side = action, plan.context, plan.side
        self._armies = [army.at for army in plan.context.armies(plan.side)]
        self._previous_cell: Cell | None = None
        if before:
            stays = "size" in before.args or before.verb != "move"
            self._previous_cell = before.cell("at" if stays else "to")

    def orders(self) -> list[Order]:
        """Return the orders, legal or not, without repeats."""
        candidates = (
            order for verb in sorted(self._action.verbs) for order in self._orders_for(verb)
        )
        unique: list[Order] = []
        for order in candidates:
            unique += [] if order in unique else [order]
        return unique

    def _orders_for(self, verb: str) -> Iterator[Order]:
        hostile = any(self._is_hostile(cell) for cell in self._action.cells)
        if verb == "spy":
            verb = "recon" if hostile else "eavesdrop"
        elif verb == "reinforce":
            verb = "move" if len(self._action.cells) > 1 else "troops"
        if verb == "eavesdrop":
            for at in self._sites(verb):
                for victim in self._victims():
                    yield make_order(verb, side=self._side, at=at, victim=victim)
        elif verb in ONE_HEX_VERBS:
            yield from (make_order(verb, side=self._side, at=at) for at in self._sites(verb))
        else:
            for at, to in self._pairs(verb):
                storms = verb == "attack" or (verb == "take" and self._is_hostile(to))
                exact = "conquer" if storms else "move" if verb == "take" else verb
                yield make_order(exact, side=self._side, at=at, to=to)

    def _is_hostile(self, cell: Cell) -> bool:
        return self._context.is_enemy_hex(cell, self._side)

    def _sites(self, verb: str) -> list[Cell]:
        mentions = [
            p for p in self._action.mentions if verb != "eavesdrop" or not self._is_hostile(p[0])
        ]
        named = [p.cell for p in mentions if not p.is_indirect] or [p.cell for p in mentions]
        return named or ([self._previous_cell] if self._previous_cell else self._armies)

    def _victims(self) -> list[str]:
        state, action = self._context.state, self._action
        others = [side.id for side in state.sides if side.id != self._side]
        named = {name for token in action.tokens for name in token.keys_of("side")}
        named |= {self._context.owners.get(cell, "") for cell in action.cells}
        return [side for side in others if side in named] or others

    def _mentions(self) -> list[CellMention]:
        """Return one mention for each hex. Indirect ones count only where too few are named."""
        named = [mention for mention in self._action.mentions if not mention.is_indirect]
        if len(self._action.cells) < 2:
            grid, cells = self._context.grid, self._action.cells
            named += [
                mention
                for mention in self._action.mentions
                if mention.is_indirect
                and all(grid.distance(mention.cell, cell) == 1 for cell in cells)
                and not any(_describes(mention, other) for other in named if not other.is_indirect)
            ]
        by_cell: dict[Cell, CellMention] = {}
        for mention in sorted(named, key=lambda each: each.token.start):
            known = by_cell.get(mention.cell)
            if known is None or (
                mention.role in ("to", "from") and known.role not in ("to", "from")
            ):
                by_cell[mention.cell] = mention
        return list(by_cell.values())

    def _pairs(self, verb: str) -> list[tuple[Cell, Cell]]:
        """Return the likeliest pairs of an acting hex and its target."""
        mentions, near = self._mentions(), self._context.grid.neighbours
        if len(mentions) > 1:
            pairs = [(one, other) for one in mentions for other in mentions if one is not other]
            best = max(self._pair_score(verb, *pair) for pair in pairs)
            return [
                (at.cell, to.cell) for at, to in pairs if self._pair_score(verb, at, to) == best
            ]
        if not mentions:
            starts = [self._previous_cell] if self._previous_cell else self._armies
            return [(at, to) for at in starts for to in self._targets(verb, at)]
        cell, role = mentions[0][:2]
        acts = cell in self._armies and (role != "to" or verb in (*ACTIVE, "attack", "road"))
        if self._previous_cell not in (None, cell) and (not acts or verb == "road"):
            return [(self._previous_cell or cell, cell)]
        if acts or (role == "from" and verb != "road"):
            return [(cell, to) for to in self._targets(verb, cell)]
        return [(at, cell) for at in self._armies if at in near(cell)]

    def _targets(self, verb: str, at: Cell) -> list[Cell]:
        cells = sorted(self._context.grid.neighbours(at))
        if self._action.says("merge") and verb == "move":
            return [cell for cell in cells if cell in self._armies]
        return [c for c in cells if self._is_hostile(c)] if verb in (*ACTIVE, "attack") else cells

    def _pair_score(self, verb: str, at: CellMention, to: CellMention) -> tuple[int, ...]:
        """Return how well the words and the map agree that `at` acts on `to`."""
        action = self._action
        verbs = [t.start for t in action.tokens if t.means("verb", "build", "road", "do")]
        is_subject = at.token.start < min(verbs, default=0) < to.token.start
        if verb == "road":
            # Either end may build it, whichever way it is said to run.
            has_army = at.cell in self._armies
            return has_army, is_subject or at.role in ("with", "by"), at.role == "at"
        marked = (at.role == "from") + (to.role == "to") - (at.role == "to") - (to.role == "from")
        if verb != "move":
            hostile = self._is_hostile(to.cell) - self._is_hostile(at.cell)
            return hostile, at.cell in self._armies, marked, at.token.start < to.token.start
        marked += (at.role == "by") - (to.role == "by")
        between = [t for t in action.tokens if at.token.start < t.start < to.token.start]
        listed = any(t.means("and") for t in between) and action.says("merge")
        listed = listed and not any(t.means("verb") for t in between)
        return marked, at.cell in self._armies, not listed and (at.token.start < to.token.start)


def _describes(indirect: CellMention, named: CellMention) -> bool:
    """Return whether "a patrol" is only what is sent from the hex named after it."""
    same_clause = indirect.token.clause == named.token.clause
    return same_clause and named.role == "from" and indirect.role != "to"
