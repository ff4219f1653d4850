"""Move a unit by the rules: as an order in play, or at once while editing, to try a set-up."""

import math
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexwright.render.strokes import INK, PAPER
from hexwright.ui.canvas.keyboard_cursor import ARROW_KEYS, ENTER_KEYS
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import ACCENT, Overlay
from hexwright.ui.tools import hit_testing
from hexwright.ui.tools.base import Tool
from hexwright.ui.tools.gm.context_menu import show_context_menu
from hexwright.ui.tools.play import move_cards
from hexwright.ui.tools.play.attack_picker import AttackPicker
from hexwright.ui.tools.play.attack_verdicts import AttackVerdicts
from hexwright.ui.tools.play.destinations import paint_destinations, risk_colour, risk_text
from hexwright.ui.widgets.message_label import text_with_rule
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Draft, MovePlan, MoveRange, Preview
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.edits.selection_edits import Selection
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.session.answers import StepSummary
from hexwright_engine.text import N_, _

_FACING_RING = 0.8
_FACING_GRIP = 1.35
"""In cells from the chosen hex: where its facings are drawn, and how far out they can be picked."""
_BY_RULE = N_(
    "Click a unit, a lit cell, then a facing. Shift-click adds a waypoint, Backspace undoes it."
)
_AIM = N_("Click a marked target to attack it. Click the unit again to change its move.")
_BY_CELL = N_("Click a unit and then a lit cell, or drag it there.")
_BY_DIAL = N_("Click a unit and then a lit cell, or drag it there. Up and Down set the dial.")
_BY_VERDICT = N_(
    "Click a character, then a lit square or an enemy. Shift-click an enemy: where to shoot from."
)
_BY_HAND = N_("Drag a counter to move it. Q and E turn one that has a facing.")


class MoveTool(Tool):
    id, name, shortcut = "fly", N_("Move by the rules"), "F"
    usage = _BY_RULE
    in_play = True
    cursor = Qt.CursorShape.ArrowCursor

    def build(self) -> None:
        self._draft: Draft | None = None
        self._reach: MoveRange | None = None
        self._barred: Message | None = None
        """Why the selected unit cannot move, or cannot be ordered to just now."""
        self._chosen: Cell | None = None
        self._facing: int | None = None
        self._dragging = False
        self._in_hand: object = None
        self._resting = False
        """The selected unit has its move, so a click aims its attack and does not move it again."""
        self._aiming = AttackPicker(self.canvas)
        self.verdicts = AttackVerdicts(self.canvas)
        self.verdicts.vantage_ready.connect(self._show_card)
        self.canvas.card.dial_changed.connect(self.change_dial)
        self.document.stepped.connect(self._let_go)

    def _let_go(self, step: StepSummary) -> None:
        """Once orders are handed in, the map is left clear to show what came of them."""
        if step.handed_in:
            self.document.select(Selection())

    # What is being moved

    @property
    def _unit(self) -> Unit | None:
        return hit_testing.selected_unit(self.document)

    def refresh(self) -> None:
        unit = self._unit
        if unit is None or self._draft is None or self._draft.unit != unit.id:
            self._draft = Draft.of(unit.id) if unit else None
            self._chosen = None
        rules = self.document.session.rules
        ordered = bool(
            unit and self.document.playing and rules.aims and rules.orders(self.view, unit)
        )
        if (unit and unit.id, self.view.turn, ordered) != self._in_hand:
            self._in_hand, self._resting = (unit and unit.id, self.view.turn, ordered), ordered
        units = [unit] if unit and self.view.viewer == GM else self.view.units.values()
        if not any(map(rules.moves_by_rule, units)):
            self.usage = _BY_HAND
        elif rules.explains:
            self.usage = _BY_VERDICT
        else:
            self.usage = _AIM if self._resting else _BY_RULE if rules.aims else _BY_CELL
        self._judge()
        if self.usage == _BY_CELL and self._reach and self._reach.dials:
            self.usage = _BY_DIAL

    def _judge(self) -> None:
        unit, rules = self._unit, self.document.session.rules
        self._reach = self._barred = None
        own = unit and self.view.viewer in (GM, unit.side)
        if unit and own and self._draft and not self._resting and rules.moves_by_rule(unit):
            try:
                self._reach = reach = rules.reach(self.view, self._draft)
                self._ending = lru_cache(maxsize=64)(reach.plan)
                self._outlook: tuple[MovePlan, Preview] | None = None
                if self.document.playing:
                    rules.check_turn(self.view, unit)
            except IllegalOrder as error:
                self._barred = Message(error.message, error.rule or "", "risky")
        self._aiming = AttackPicker(self.canvas, None if rules.aims and self._reach else unit)
        self.verdicts.set_attacker(unit)
        if self._reach is None or self._chosen not in self._reach.destinations:
            self._chosen = None
        self._show_card()

    def _redraft(self, draft: Draft) -> None:
        self._draft = draft
        self._judge()
        self.canvas.map_scene.update()

    def change_dial(self, key: str, by: int) -> None:
        if self._reach and self._draft:
            dial = next(dial for dial in self._reach.dials if dial.key == key)
            value = min(dial.high, max(dial.low, dial.value + by))
            self._redraft(replace(self._draft, dials={**self._draft.dials, key: value}))

    def _aim(self) -> MovePlan | None:
        """The move that a click would lead to."""
        cell = self._chosen or (self.pointer and self.pointer.cell)
        if self._reach is None or cell is None or cell not in self._reach.destinations:
            return None
        possible = self._chosen and self._facing in self._reach.facings(cell)
        return self._ending(cell, self._facing if possible else None)

    def _outlook_of(self, ending: MovePlan) -> Preview:
        assert self._reach is not None
        if self._outlook is None or self._outlook[0] is not ending:
            self._outlook = ending, self._reach.preview(ending)
        return self._outlook[1]

    # Gestures

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if pointer and self._chosen and self._reach:
            centre = self.grid.centre(self._chosen)
            if 0.25 < math.dist(centre, pointer.point) < _FACING_GRIP:
                facings = self._reach.facings(self._chosen)
                self._facing = min(facings, key=lambda f: math.dist(self._marker(f), pointer.point))
        self._show_card()

    def _under(self, pointer: Pointer) -> str | None:
        return hit_testing.unit_at(self.document.render_model, pointer.point, movers_first=True)

    def _marker(self, facing: int) -> Point:
        assert self._chosen is not None
        (x, y), angle = self.grid.centre(self._chosen), math.radians(self.grid.bearing(facing))
        return x + _FACING_RING * math.sin(angle), y - _FACING_RING * math.cos(angle)

    def press(self, pointer: Pointer) -> None:
        reach, under = self._reach, self._under(pointer)
        if self._chosen and math.dist(self.grid.centre(self._chosen), pointer.point) < _FACING_GRIP:
            if pointer.right:
                self.cancel()
            else:
                self._commit()
        elif pointer.right:
            show_context_menu(self.canvas, pointer, under)
            return
        elif under and pointer.shift and self.verdicts.has_target(under):
            self.verdicts.pick_target(under)
        elif reach and self._draft and pointer.on_map and pointer.shift:
            if not self.document.session.rules.explains:
                self._add_waypoint(self._draft, pointer.cell)
        elif under and self.document.playing and self._attack(under):
            return
        elif reach and pointer.cell in reach.destinations and not (self._barred and under):
            self._go_to(reach, pointer)
        elif under and self.document.filter_selectable(Selection.of(under)):
            again, unit = under in self.document.selection.units, self.view.units[under]
            self._chosen = None
            self.document.select(Selection.of(under))
            self._resting &= not again
            rules = self.document.session.rules
            self._dragging = not (rules.moves_by_rule(unit) and rules.aims)
            self._judge()
        elif reach is None:
            self.document.select(Selection())
        else:
            self._chosen = None
        self._show_card()

    def _attack(self, target: str) -> bool:
        """Or else show where it could be attacked from. False if the click is free to select it."""
        if (self._barred or not self._reach) and self.verdicts.has_target(target):
            return False
        return self._aiming.show_menu(target) or self.verdicts.pick_target(target)

    def _go_to(self, reach: MoveRange, pointer: Pointer) -> None:
        if offers := reach.choices(pointer.cell):
            if self.document.playing:
                self.canvas.show_choices(pointer.point, offers)
            return
        self._chosen, self._facing = pointer.cell, None
        if not reach.facings(pointer.cell):
            self._commit()
            self._chosen = None

    def _add_waypoint(self, draft: Draft, cell: Cell) -> None:
        via = draft.via
        self._chosen = None
        self._redraft(replace(draft, via=via[:-1] if via[-1:] == (cell,) else (*via, cell)))
        if not (self._reach and self._reach.destinations):
            self._redraft(draft)
            message = _("No legal path goes on through {cell}.")
            self.document.refused.emit(message.format(cell=self.grid.name(cell)))

    def release(self, pointer: Pointer) -> None:
        dragging, self._dragging, unit = self._dragging, False, self._unit
        if not (dragging and unit and pointer.on_map and pointer.cell != unit.at):
            return
        if self._reach and pointer.cell in self._reach.destinations:
            self._go_to(self._reach, pointer)
        elif self.document.session.rules.moves_by_rule(unit):
            why = self._reach.why_not(pointer.cell) if self._reach else self._barred
            self.document.refused.emit(
                text_with_rule(why) if why else _("That is another side's unit.")
            )
        elif self.document.playing:
            self.document.give_order(self.document.session.rules.put(unit, pointer.cell))
        else:
            self.document.edit(selection_edits.move, self.document.selection, unit.at, pointer.cell)

    def _commit(self) -> None:
        ending, unit = self._aim(), self._unit
        if ending is None or unit is None:
            return
        if self.document.playing:
            done = self.document.give_order(ending.order)
        else:
            done = self.document.edit(selection_edits.try_move, unit.id, ending)
        if done:
            self._chosen = None
            self._resting = self.document.playing and self.document.session.rules.aims
            self._redraft(Draft.of(unit.id))

    def cancel(self) -> bool:
        if self._dragging or self._chosen:
            self._dragging, self._chosen = False, None
            self._show_card()
        elif self._draft and self._draft != Draft.of(self._draft.unit):
            self._redraft(Draft.of(self._draft.unit))
        else:
            return self.verdicts.clear_target()
        return True

    def deactivate(self) -> None:
        super().deactivate()
        self._draft = None

    def turn(self, sides: int) -> bool:
        unit, ending = self._unit, self._aim()
        if self._chosen and self._reach and ending:
            onward = (self.grid.turned(ending.values["facing"], sides * n) for n in range(1, 9))
            self._facing = next(f for f in onward if f in self._reach.facings(self._chosen))
            self._show_card()
        elif unit and self.document.playing:
            rules, facing = self.document.session.rules, values_of(self.view, unit).get("facing")
            if facing and not rules.moves_by_rule(unit):
                self.document.give_order(rules.put(unit, unit.at, self.grid.turned(facing, sides)))
        else:
            return False
        return True

    def key(self, event: QKeyEvent) -> bool:
        key, reach, draft = event.key(), self._reach, self._draft
        if key == Qt.Key.Key_Escape and self.document.selection:
            if not self.cancel():
                self.document.select(Selection())
        elif reach is None or draft is None:
            return super().key(event)
        elif key in ARROW_KEYS:
            across, down = ARROW_KEYS[key]
            self._dial_at(1 if across else 0, across or -down)
        elif key == Qt.Key.Key_Backspace:
            self._redraft(replace(draft, via=draft.via[:-1]))
        elif key in ENTER_KEYS:
            self._commit()
        elif self._chosen and key - Qt.Key.Key_0 in reach.facings(self._chosen):
            self._facing = key - Qt.Key.Key_0
            self._commit()
        else:
            return False
        return True

    def wheel(self, notches: int, modifiers: Qt.KeyboardModifier) -> bool:
        keys = (Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier)
        return modifiers in keys and self._dial_at(keys.index(modifiers), notches)

    def _dial_at(self, place: int, by: int) -> bool:
        if self._reach is None or place >= len(self._reach.dials):
            return False
        self.change_dial(self._reach.dials[place].key, by)
        return True

    # Feedback

    def _show_card(self) -> None:
        pointer, reach, unit = self.pointer, self._reach, self._unit
        cell = self._chosen or (pointer.cell if pointer and pointer.on_map else None)
        under = pointer and self._under(pointer)
        warnings = [self._barred] if self._barred else []
        explains = self.document.session.rules.explains
        if under and self.verdicts.has_target(under):
            self.verdicts.show_card(under, warnings or self._aiming.obstacles(under))
        elif under and unit and not explains and (attacks := self._aiming.messages(under)):
            title = _("{unit} against {target}").format(unit=unit.id, target=under)
            move_cards.show_unit(self.canvas, under, attacks, title)
        elif reach and unit and cell and (cell in reach.destinations or not (under and explains)):
            if ending := self._aim():
                clearance = _FACING_GRIP if self._chosen else None
                move_cards.show_move(
                    self.canvas, reach, ending, self._outlook_of(ending), warnings, clearance
                )
            else:
                move_cards.show_unreachable(self.canvas, reach, unit, cell, warnings)
        elif under and not self._dragging:
            facts = self.document.session.rules.unit_facts(self.view, self.view.units[under])
            move_cards.show_unit(
                self.canvas, under, facts + (warnings if unit and unit.id == under else [])
            )
        else:
            self.canvas.card.hide()

    def paint(self, overlay: Overlay) -> None:
        unit, pointer, reach = self._unit, self.pointer, self._reach
        if unit is None:
            return
        look = overlay.sheet.counters_by_unit[unit.id].counter.style
        if self._dragging and not reach and pointer and pointer.on_map and pointer.cell != unit.at:
            overlay.path([unit.at, pointer.cell], ACCENT, dashed=True)
            overlay.ghost(look, self.grid.centre(pointer.cell))
        under = self._under(pointer) if pointer else None
        if reach is None or self._draft is None:
            if self.document.session.rules.explains:
                self.verdicts.paint_vantage(overlay)
                self.verdicts.paint(overlay, under)
            else:
                self._aiming.paint(overlay)
            return
        aside = (
            self._chosen or self._barred or self.verdicts.vantage or self.verdicts.has_target(under)
        )
        paint_destinations(overlay, reach, faint=bool(aside))
        self.verdicts.paint_vantage(overlay)
        if not self.document.session.rules.explains:
            self._aiming.paint(overlay)
            if under and self._aiming.messages(under) and not self._aiming.obstacles(under):
                return  # A click here attacks, so no move is shown.
        if not (ending := self._aim()):
            self.verdicts.paint(overlay, under)
        else:
            overlay.preview(self._outlook_of(ending))
            overlay.ring(ending.path[-1])
            overlay.path(ending.path, risk_colour(ending.risk) if ending.risk else PAPER)
            facing = ending.values.get("facing", look.facing)
            overlay.ghost(replace(look, facing=facing), self.grid.centre(ending.path[-1]))
            for each, risk in reach.facings(self._chosen).items() if self._chosen else ():
                text = f"{each} · {risk_text(risk)}" if risk else str(each)
                colour = PAPER if each == facing else risk_colour(risk) if risk else INK
                overlay.badge(self._marker(each), text, colour)
        for number, cell in enumerate(self._draft.via, 1):
            overlay.badge(self.grid.centre(cell), str(number), ACCENT)
