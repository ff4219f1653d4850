"""Assesses a bot's position as the turn opens: what is worth having, and what is in danger.

Worth is counted in hexes: taking an empty one that nobody holds is worth 1.
"""

import math
from functools import cached_property

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.supply import SupplyNetwork

_DECISIVE_WORTH = 24.0
"""The worth of a hex that the campaign is won or lost by."""
_USEFUL_WORTH = 8.0
"""The worth of a headquarters or a special hex, when victory depends on something else."""
GOOD_ODDS, _ODDS_FOR_A_PRIZE = 60, 40
"""The lowest chances, in percent, at which the bot attacks any hex, and a prize."""
_HQ_THREAT_RANGE, _SPECIAL_THREAT_RANGE = 3, 2
"""The distances within which an enemy army counts as a threat."""


class Assessment:
    """One side's armies, rivals, prizes and threats at the start of a turn."""

    def __init__(self, context: CampaignContext, side: str) -> None:
        self.context, self.side = context, side
        self.armies = [army.at for army in context.armies(side)]
        self.hq = next((each.hq for each in context.state.sides if each.id == side), None)
        self.rivals = [
            each
            for each in context.state.sides
            if each.id not in (side, *context.turn_state.neutral)
        ]
        rival_ids = {rival.id for rival in self.rivals}
        self._foes = [army.at for army in context.armies() if army.side in rival_ids]
        limit = context.options.turn_limit
        self.turns_left = limit - context.turn + 1 if limit else math.inf
        """The number of turns left, counting this one."""
        self.prizes = self._prizes()
        self.specials_with_effects = {
            special.at
            for special in context.specials()
            if any((context.value(special, "effects") or {}).values())
        }

    def _prizes(self) -> dict[Cell, float]:
        """Return the hexes that are worth a march or a garrison, with their worth."""
        context, victory = self.context, self.context.options.victory
        special_worth = _DECISIVE_WORTH if victory == "specials" else _USEFUL_WORTH
        prizes = {special.at: special_worth for special in context.specials()}
        for rival in self.rivals:
            # One that a third side has taken is already out of the running.
            if rival.hq and context.owners.get(rival.hq) in (rival.id, self.side):
                worth = _DECISIVE_WORTH if victory == "hq" else _USEFUL_WORTH / 2
                prizes[rival.hq] = max(worth, prizes.get(rival.hq, 0))
        if self.hq:
            prizes[self.hq] = 2 * _DECISIVE_WORTH
        return prizes

    def gain(self, cell: Cell) -> float:
        """Return the worth of taking a hex. An enemy's loss counts less if there are several."""
        loss = 1 / max(1, len(self.rivals)) if cell in self.context.owners else 0
        return 1 + loss + self.prizes.get(cell, 0)

    def min_odds(self, cell: Cell) -> int:
        """Return the lowest chance, in percent, at which the bot attacks a hex."""
        return _ODDS_FOR_A_PRIZE if cell in self.prizes else GOOD_ODDS

    def conquest_chance(self, size: int, cell: Cell) -> int:
        """Return the chance of conquering a hex with an army that is not there yet."""
        context = self.context
        if not context.is_enemy_hex(cell, self.side) or not (defender := context.size(cell)):
            return 100
        plain = context.options.odds[defender - 1][size - 1] + self._odds_bonus
        return plain - context.defences(cell) * context.options.defence_bonus

    @cached_property
    def _odds_bonus(self) -> int:
        return self.context.special_effect(self.side, "odds")

    @cached_property
    def threats(self) -> dict[Cell, int]:
        """The side's own prizes in danger, with the size of the largest enemy near each."""
        context, threats = self.context, {}
        for cell in (cell for cell in self.prizes if context.owners.get(cell) == self.side):
            threat_range = _HQ_THREAT_RANGE if cell == self.hq else _SPECIAL_THREAT_RANGE
            if near := [
                foe for foe in self._foes if context.grid.distance(foe, cell) <= threat_range
            ]:
                threats[cell] = max(map(context.size, near))
        return threats

    def garrison(self, cell: Cell) -> int:
        """Return the size that should stay in a hex. The headquarters keeps 1, to raise troops."""
        return self.threats.get(cell, int(cell == self.hq))

    @cached_property
    def supply(self) -> SupplyNetwork:
        return SupplyNetwork(self.context, self.side)
