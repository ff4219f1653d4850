"""The orders that a deed can mean, on the map as the orders before it leave it."""

from collections.abc import Iterator

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.posts.name_matching import name_parts, transliterate
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.mentions import CellMention
from hexwright_engine.rules.campaign.posts.parsed_action import ONE_HEX_VERBS, ParsedAction

_STEM = 4
"""How much of a name its case endings leave as it is."""


class OrderCandidates:
    def __init__(self, deed: ParsedAction, plan: TurnPlan, before: Order | None = None) -> None:
        """`before` is the order of the deed that this one follows."""
        self._deed, self._world, self._side = deed, plan.context, plan.side
        self._armies = [army.at for army in plan.context.armies(plan.side)]
        self._carried: Cell | None = None
        if before:
            stays = "size" in before.args or before.verb != "move"
            self._carried = before.cell("at" if stays else "to")

    def orders(self) -> list[Order]:
        found = (each for verb in sorted(self._deed.verbs) for each in self._of(verb))
        unique: list[Order] = []
        for each in found:
            unique += [] if each in unique else [each]
        return unique

    def _of(self, verb: str) -> Iterator[Order]:
        hostile = any(self._is_hostile(cell) for cell in self._deed.cells)
        if verb == "spy":
            verb = "recon" if hostile else "eavesdrop"
        elif verb == "reinforce":
            verb = "move" if len(self._deed.cells) > 1 else "troops"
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
        return self._world.is_enemy_hex(cell, self._side)

    def _sites(self, verb: str) -> list[Cell]:
        places = [
            p for p in self._deed.mentions if verb != "eavesdrop" or not self._is_hostile(p[0])
        ]
        named = [p.cell for p in places if not p.is_indirect] or [p.cell for p in places]
        return named or ([self._carried] if self._carried else self._armies)

    def _victims(self) -> list[str]:
        state, deed = self._world.state, self._deed
        others = [side.id for side in state.sides if side.id != self._side]
        named = {name for token in deed.tokens for name in token.keys_of("side")}
        named |= {self._world.owners.get(cell, "") for cell in deed.cells}
        if named.isdisjoint(others):
            stems = {transliterate(token.text)[:_STEM] for token in deed.tokens if token.is_unknown}
            spellings = [(side.id, f"{side.id} {side.title}") for side in state.sides]
            spellings += [(p.side, " ".join((p.name, *p.aliases))) for p in state.players]
            named = {
                side
                for side, spelling in spellings
                if any(
                    len(part) >= _STEM and part[:_STEM] in stems for part in name_parts(spelling)
                )
            }
        return [side for side in others if side in named] or others

    def _places(self) -> list[CellMention]:
        """One for each hex. Described ones count only where the named ones leave a gap."""
        named = [place for place in self._deed.mentions if not place.is_indirect]
        if len(self._deed.cells) < 2:
            grid, cells = self._world.grid, self._deed.cells
            named += [
                place
                for place in self._deed.mentions
                if place.is_indirect
                and all(grid.distance(place.cell, cell) == 1 for cell in cells)
                and not any(_describes(place, other) for other in named if not other.is_indirect)
            ]
        by_cell: dict[Cell, CellMention] = {}
        for place in sorted(named, key=lambda each: each.token.start):
            known = by_cell.get(place.cell)
            if known is None or (place.role in ("to", "from") and known.role not in ("to", "from")):
                by_cell[place.cell] = place
        return list(by_cell.values())

    def _pairs(self, verb: str) -> list[tuple[Cell, Cell]]:
        places, near = self._places(), self._world.grid.neighbours
        if len(places) > 1:
            pairs = [(one, other) for one in places for other in places if one is not other]
            best = max(self._fit(verb, *pair) for pair in pairs)
            return [(at.cell, to.cell) for at, to in pairs if self._fit(verb, at, to) == best]
        if not places:
            starts = [self._carried] if self._carried else self._armies
            return [(at, to) for at in starts for to in self._aims(verb, at)]
        cell, role = places[0][:2]
        acts = cell in self._armies and (role != "to" or verb in (*ACTIVE, "attack", "road"))
        if self._carried not in (None, cell) and (not acts or verb == "road"):
            return [(self._carried or cell, cell)]
        if acts or (role == "from" and verb != "road"):
            return [(cell, to) for to in self._aims(verb, cell)]
        return [(at, cell) for at in self._armies if at in near(cell)]

    def _aims(self, verb: str, at: Cell) -> list[Cell]:
        cells = sorted(self._world.grid.neighbours(at))
        if self._deed.says("merge") and verb == "move":
            return [cell for cell in cells if cell in self._armies]
        return [c for c in cells if self._is_hostile(c)] if verb in (*ACTIVE, "attack") else cells

    def _fit(self, verb: str, at: CellMention, to: CellMention) -> tuple[int, ...]:
        """How well the words and the map agree that `at` acts on `to`."""
        deed = self._deed
        verbs = [t.start for t in deed.tokens if t.means("verb", "build", "road", "do")]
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
        between = [t for t in deed.tokens if at.token.start < t.start < to.token.start]
        listed = any(t.means("and") for t in between) and deed.says("merge")
        return marked, at.cell in self._armies, not listed and (at.token.start < to.token.start)


def _describes(loose: CellMention, named: CellMention) -> bool:
    """Whether "a patrol" is only what is sent from the hex named after it."""
    same_clause = loose.token.clause == named.token.clause
    return same_clause and named.role == "from" and loose.role != "to"
