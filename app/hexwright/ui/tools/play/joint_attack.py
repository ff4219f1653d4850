"""Putting an attack on a combat table together: its target, and then its attackers."""

import math
from collections.abc import Collection
from functools import reduce

from PySide6.QtCore import QRect

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.odds_card import OddsCard
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.preview import Odds
from hexwright_engine.model.selection import Selection
from hexwright_engine.text import _

_LINE_GAP = 0.4
"""How far short of each counter's centre an attacker's line stops, in cells."""


class JointAttack:
    """The best attack on the enemy that is pointed at, or the one whose target has been clicked."""

    def __init__(self, canvas: MapView) -> None:
        self._canvas, self._view_state = canvas, canvas.view_state
        self.card = OddsCard(canvas, canvas.view_state)
        self.card.attacker_toggled.connect(lambda unit: self._toggle([unit]))
        self.card.confirmed.connect(self.confirm)
        self.card.cancelled.connect(self.cancel)
        self.pinned: Odds | None = None
        """The attack whose attackers are being picked."""
        self._pointed: Odds | None = None
        self._targets: tuple[Odds, ...] = ()
        self._best: dict[Cell, Odds | None] = {}
        self._made_for: object = None
        canvas.moved.connect(self._show)

    def refresh(self) -> None:
        """Start anew if the game, the viewer or the mode has changed."""
        view_state = self._view_state
        if self._made_for is not (view := view_state.view if view_state.playing else None):
            self._made_for = view
            self._targets = view_state.client.best_attacks() if view else ()
            self._best = {odds.cell: odds for odds in self._targets}
            self.cancel()

    def _best_on(self, unit: str | None) -> Odds | None:
        view_state, units = self._view_state, self._view_state.view.units
        if not (unit and view_state.playing and view_state.client.features().has_odds):
            return None
        if (cell := units[unit].at) not in self._best:
            try:
                odds = view_state.client.odds(cell)
                is_enemy = units[odds.attackers[0]].side != units[unit].side
                self._best[cell] = odds if is_enemy else None
            except HexwrightError:  # Nobody reaches it.
                self._best[cell] = None
        return self._best[cell]

    def point_at(self, unit: str | None) -> bool:
        """Show the best attack on a unit, unless one is pinned. Return whether any is shown."""
        self._pointed = self._best_on(unit)
        self._show()
        return bool(self.pinned or self._pointed)

    def click(self, cell: Cell, unit: str | None) -> bool:
        """Pick a target, or put a hex's attackers in or out. Return whether the click did."""
        pinned, units = self.pinned, self._view_state.view.units
        if pinned and (here := [name for name in pinned.candidates if units[name].at == cell]):
            self._toggle(here)
        elif pinned and cell == pinned.cell:
            self._canvas.notice.show_message(_("Press Enter to attack, or Esc to cancel."))
        elif (best := self._best_on(unit)) and (best.order or not best.wait):
            self.pinned = best
            self._view_state.select(Selection())
            self._show()
        else:
            self.cancel()
            return False
        return True

    def _toggle(self, names: Collection[str]) -> None:
        if (pinned := self.pinned) is None:
            return
        chosen = set(pinned.attackers)
        chosen = chosen.difference(names) if chosen.issuperset(names) else chosen.union(names)
        self._canvas.setFocus()  # The card's buttons are about to be made anew.
        if chosen:
            attackers = [name for name in pinned.candidates if name in chosen]
            self.pinned = self._view_state.client.odds(pinned.cell, attackers)
            self._show()
        else:
            self.cancel()

    def confirm(self) -> None:
        """Order the pinned attack, if it can be made."""
        if self.pinned and self.pinned.order:
            self._canvas.setFocus()
            if self._view_state.give_order(self.pinned.order):
                self._canvas.notice.show_message(
                    "\n".join(self._view_state.client.latest_step().lines)
                )

    def cancel(self) -> bool:
        """Drop the attack, and return whether one was pinned."""
        was_pinned, self.pinned, self._pointed = self.pinned is not None, None, None
        self._show()
        return was_pinned

    def _show(self) -> None:
        if odds := self.pinned or self._pointed:
            canvas, view = self._canvas, self._view_state.view
            # The target's neighbours are where it would retreat to.
            cells = [*view.board.grid.within(odds.cell, 1)]
            cells += (view.units[name].at for name in odds.candidates)
            squares = (canvas.rect_around(view.board.grid.centre(cell), 0.5) for cell in cells)
            beside = reduce(QRect.united, squares)
            self.card.display(odds, beside, canvas.unit_positions(), pinned=self.pinned is not None)
        elif self.card.isHidden():
            return
        else:
            self.card.hide()
        self._canvas.map_scene.update()

    def paint(self, overlay: Overlay) -> None:
        """Mark the attack that is shown; or else each target, with the best column against it."""
        good, red = TONE_COLOURS["good"], TONE_COLOURS["fatal"]
        if (odds := self.pinned or self._pointed) is None:
            for each in self._targets:
                overlay.ring(each.cell, good)
            overlay.redraw_labels(each.cell for each in self._targets)
            for each in self._targets:
                overlay.badge_beside(overlay.grid.centre(each.cell), each.column or "?", good)
            return
        units, (x1, y1) = self._view_state.view.units, overlay.grid.centre(odds.cell)
        for cell in {units[name].at for name in odds.candidates}:
            overlay.ring(cell)
        attacking = {units[name].at for name in odds.attackers}
        for cell in attacking:
            overlay.ring(cell, good)
        overlay.ring(odds.cell, red)
        overlay.redraw_labels([odds.cell, *(units[name].at for name in odds.candidates)])
        for x, y in map(overlay.grid.centre, attacking):
            gap = _LINE_GAP / math.dist((x, y), (x1, y1))
            ends = [(x + (x1 - x) * t, y + (y1 - y) * t) for t in (gap, 1 - gap)]
            overlay.line(ends, red)
            overlay.dot(ends[1], red, 5)
