"""The Move tool, which turns clicks and drags on the map into moves and attacks."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from hexwright.ui.canvas.keyboard_cursor import ARROW_KEYS, ENTER_KEYS
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.move_focus import AimedMove
from hexwright.ui.canvas.overlay import ACCENT, Overlay
from hexwright.ui.tools import hit_testing
from hexwright.ui.tools.base import Tool
from hexwright.ui.tools.play import move_feedback
from hexwright.ui.tools.play.attack_picker import AttackPicker
from hexwright.ui.tools.play.attack_verdicts import AttackVerdicts
from hexwright.ui.tools.play.destinations import paint_costs, paint_destinations
from hexwright.ui.tools.play.joint_attack import JointAttack
from hexwright.ui.tools.play.map_answers import MapAnswers
from hexwright.ui.tools.play.move_planner import MovePlanner
from hexwright.ui.tools.play.move_usage import WITH_FACING, move_usage
from hexwright.ui.tools.play.stack_picking import pick_from_stack
from hexwright.ui.tools.stack_spread import StackSpread
from hexwright.ui.widgets.message_label import text_with_rule
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.preview import Draft, MovePlan, Preview
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.shared_orders import Restack
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.session.answers import MovePreview, StepSummary
from hexwright_engine.text import N_, _


class MoveTool(Tool):
    """Selects a unit, and gives its orders to move and to attack."""

    id, name, shortcut = "fly", N_("Move by the rules"), "F"
    usage = WITH_FACING
    in_play = True
    cursor = Qt.CursorShape.ArrowCursor

    def build(self) -> None:
        self._planner = MovePlanner(self.view_state)
        self._attacks = AttackPicker(self.canvas)
        self.verdicts = AttackVerdicts(self.canvas)
        self.joint_attack, self._answers = JointAttack(self.canvas), MapAnswers(self.canvas)
        self.spread = StackSpread(self.canvas, self.drop, self.restack)
        self._is_dragging = False
        self._is_aiming = False
        """Whether the selected unit has its move, so that a click aims its attack."""
        self._aiming_depends_on: object = None
        self.verdicts.firing_positions_ready.connect(self._show_card)
        self.canvas.card.dial_changed.connect(self.change_dial)
        self.view_state.stepped.connect(self._deselect_after_hand_in)

    def _deselect_after_hand_in(self, step: StepSummary) -> None:
        if step.handed_in:  # The map is left clear, to show what came of the orders.
            self.view_state.select(Selection())

    # The selected unit

    @property
    def _unit(self) -> Unit | None:
        return hit_testing.selected_unit(self.view_state)

    @property
    def _stack(self) -> tuple[str, ...]:
        """The selected units, which move together."""
        return tuple(unit.id for unit in hit_testing.selected_stack(self.view_state))

    def _attacks_after_move(self, unit: str) -> bool:
        return self.client.unit_card(unit).attacks_after_move

    def refresh(self) -> None:
        name = unit.id if (unit := self._unit) else None
        self.joint_attack.refresh()
        self._answers.refresh()
        self._planner.set_units(self._stack)
        card = self.client.unit_card(name) if name and self.view_state.playing else None
        has_move = bool(card and card.attacks_after_move and card.orders)
        if (depends_on := (name, self.view.turn, has_move)) != self._aiming_depends_on:
            self._aiming_depends_on, self._is_aiming = depends_on, has_move
        self._update_options()
        self.usage = move_usage(
            self.client, name, is_aiming=self._is_aiming, has_dials=bool(self._planner.dials)
        )

    def _update_options(self) -> None:
        """Ask the client where the selected unit can move, and whom it can attack."""
        unit, planner = self._unit, self._planner
        planner.update(
            is_moving=unit is not None
            and self.view.viewer in (GM, unit.side)
            and not self._is_aiming
            and self.client.moves_by_rule(unit.id)
        )
        must_move_first = unit and planner.options and self._attacks_after_move(unit.id)
        attacks_alone = not (must_move_first or self.client.features().has_odds)
        self._attacks = AttackPicker(self.canvas, unit if attacks_alone else None)
        self.verdicts.set_attacker(unit.id if unit else None)
        self._show_card()

    def _set_draft(self, draft: Draft) -> None:
        self._planner.draft = draft
        self._update_options()
        self.canvas.map_scene.update()

    def _aimed_move(self) -> MovePreview | None:
        return self._planner.aimed_at(self.pointer.cell if self.pointer else None)

    def _unit_at(self, pointer: Pointer | None) -> str | None:
        model = self.view_state.render_model
        return hit_testing.unit_at(model, pointer.point, movers_first=True) if pointer else None

    # Orders

    def make_move(self, unit: Unit, plan: MovePlan) -> bool:
        """Order a move that the rules have judged, and return whether it was taken."""
        return self.view_state.give_order(plan.order)

    def make_free_move(self, unit: Unit, cell: Cell) -> None:
        """Put in a cell a unit whose moves the rules do not judge."""
        self.view_state.give_order(self.client.stack_move(self._stack, cell))

    def restack(self, order: Restack) -> None:
        """Give a unit another place in its stack."""
        self.view_state.give_order(order.to_order())

    def context_menu(self, pointer: Pointer, unit: str | None) -> QMenu:
        """Return the menu of a right click in play, with the choices of the unit there."""
        return self.canvas.choices.popup_menu(self.client.unit_card(unit).choices if unit else ())

    def _commit_move(self) -> bool:
        """Order the move that is aimed at, and return whether it was taken."""
        unit, move = self._unit, self._aimed_move()
        if not (unit and move and move.plan):
            return False
        aims_next = self.view_state.playing and self._attacks_after_move(unit.id)
        if is_taken := self.make_move(unit, move.plan):
            self._planner.cell, self._is_aiming = None, aims_next
            self._set_draft(Draft(self._stack or (unit.id,)))
        return is_taken

    # The pointer

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        is_busy = self._is_dragging or self.joint_attack.pinned or self._answers.choices
        self.spread.point_at(None if is_busy else pointer)
        if pointer:
            self._planner.pick_facing_at(pointer.point)
        self._show_card()

    def press(self, pointer: Pointer) -> None:
        planner, pointed_unit = self._planner, self._unit_at(pointer)
        self.spread.dismiss()
        unit = self._unit
        if planner.is_near_cell(pointer.point):
            if pointer.right:
                self.cancel()
            else:
                self._commit_move()
        elif pointer.right:
            self._show_context_menu(pointer, pointed_unit)
            return
        elif self._answers.click(pointer.cell) or self.joint_attack.click(
            pointer.cell, pointed_unit
        ):
            return
        elif pointed_unit and pointer.shift and self.verdicts.has_target(pointed_unit):
            self.verdicts.pick_target(pointed_unit)
        elif planner.options and planner.draft and pointer.on_map and pointer.shift:
            if planner.options.has_waypoints:
                self._toggle_waypoint(planner.draft, pointer.cell)
        elif pointed_unit and self.view_state.playing and self._attack(pointed_unit):
            return
        elif pointer.cell in planner.destinations and not (planner.blocked and pointed_unit):
            self._choose_destination(pointer)
        elif unit and unit.tray and pointer.on_map and not pointed_unit:
            self.drop(pointer.cell)
        elif pointed_unit and self.view_state.filter_selectable(Selection.of(pointed_unit)):
            self._select(pointed_unit)
        elif planner.options is None:
            self.view_state.select(Selection())
        elif pointer.on_map and self._offer_illegal_move(pointer.cell):
            return
        else:
            planner.cell = None
        self._show_card()

    def _select(self, unit: str) -> None:
        """Select a unit. A second click on one that has its move starts that move anew."""
        was_selected = unit in self.view_state.selection.units
        self._planner.cell = None
        self.view_state.select(Selection.of(*(pick_from_stack(self.view_state, unit))))
        self._is_aiming &= not was_selected
        self._is_dragging = not (self.client.moves_by_rule(unit) and self._attacks_after_move(unit))
        self._update_options()

    def _show_context_menu(self, pointer: Pointer, unit: str | None) -> None:
        if not self.view_state.playing:
            return
        menu = self.context_menu(pointer, unit)
        if menu.actions():
            self.canvas.card.hide()
            menu.popup(self.canvas.screen_position(pointer.point))
        else:
            menu.deleteLater()

    def _attack(self, target: str) -> bool:
        """Attack a target, or else light where it could be attacked from.

        Return False if there is neither to do, so that the click can select the target.
        """
        planner = self._planner
        if (planner.blocked or not planner.options) and self.verdicts.has_target(target):
            return False
        return self._attacks.attack(target) or self.verdicts.pick_target(target)

    def _choose_destination(self, pointer: Pointer) -> None:
        """Move there at once, unless there are facings or other choices to pick from first."""
        planner = self._planner
        move = planner.preview(pointer.cell)
        if move.choices:
            if self.view_state.playing:
                self.canvas.show_choices(pointer.point, move.choices)
            return
        planner.cell, planner.facing = pointer.cell, None
        if not move.facings:
            self._commit_move()
            planner.cell = None

    def _offer_illegal_move(self, cell: Cell) -> bool:
        """Offer to move out of reach all the same, and return whether the rules allow that."""
        planner = self._planner
        choices = (
            planner.preview(cell).choices if planner.options and self.view_state.playing else ()
        )
        if choices:
            self.canvas.show_choices(self.grid.centre(cell), choices)
        return bool(choices)

    def _toggle_waypoint(self, draft: Draft, cell: Cell) -> None:
        via = draft.via
        self._planner.cell = None
        self._set_draft(replace(draft, via=via[:-1] if via[-1:] == (cell,) else (*via, cell)))
        if not self._planner.destinations:
            self._set_draft(draft)
            message = _("No legal path goes on through {cell}.")
            self.canvas.notice.show_message(message.format(cell=self.grid.name(cell)))

    def release(self, pointer: Pointer) -> None:
        was_dragging, self._is_dragging = self._is_dragging, False
        if was_dragging and pointer.on_map:
            self.drop(pointer.cell)
            if self._planner.blocked:
                self._show_card()  # The reason was hidden while the button was down.

    def drop(self, cell: Cell) -> None:
        """Move the selected units to the cell to which they have been dragged."""
        unit, planner = self._unit, self._planner
        if unit is None or (cell == unit.at and not unit.tray):
            return
        if cell in planner.destinations:
            self._choose_destination(Pointer(self.grid.centre(cell), cell, True))
        elif self._offer_illegal_move(cell):
            return
        elif self.client.moves_by_rule(unit.id):
            refusal = planner.preview(cell).refusal if planner.options else planner.blocked
            self.canvas.notice.show_message(
                text_with_rule(refusal) if refusal else _("That is another side's unit.")
            )
        else:
            self.make_free_move(unit, cell)

    # Keys and dials

    def cancel(self) -> bool:
        planner = self._planner
        if self._is_dragging or planner.cell:
            self._is_dragging, planner.cell = False, None
            self._show_card()
        elif planner.draft and planner.draft != Draft(planner.draft.units):
            self._set_draft(Draft(planner.draft.units))
        else:
            return self.joint_attack.cancel() or self.verdicts.clear_target()
        return True

    def deactivate(self) -> None:
        super().deactivate()
        self.spread.dismiss()
        self._planner.set_units(())
        self._planner.update(is_moving=False)
        self._share_move()

    def turn(self, sides: int) -> bool:
        if self._planner.turn_facing(sides):
            self._show_card()
        elif (unit := self._unit) and self.view_state.playing:
            card = self.client.unit_card(unit.id)
            if card.facing and not card.moves_by_rule:
                facing = self.grid.turned(card.facing, sides)
                self.view_state.give_order(self.client.free_move(unit.id, unit.at, facing))
        else:
            return False
        return True

    def key(self, event: QKeyEvent) -> bool:
        key, planner = event.key(), self._planner
        if key == Qt.Key.Key_Escape and self.view_state.selection:
            if not self.cancel():
                self.view_state.select(Selection())
        elif key in ENTER_KEYS and self.joint_attack.pinned:
            self.joint_attack.confirm()
        elif planner.options is None or planner.draft is None:
            return super().key(event)
        elif key in ARROW_KEYS:
            across, down = ARROW_KEYS[key]
            self._change_dial_at(1 if across else 0, across or -down)
        elif key == Qt.Key.Key_Backspace:
            self._set_draft(replace(planner.draft, via=planner.draft.via[:-1]))
        elif key in ENTER_KEYS:
            self._commit_move()
        elif key - Qt.Key.Key_0 in planner.facings():
            planner.facing = key - Qt.Key.Key_0
            self._commit_move()
        else:
            return False
        return True

    def wheel(self, notches: int, modifiers: Qt.KeyboardModifier) -> bool:
        dial_keys = (Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier)
        return modifiers in dial_keys and self._change_dial_at(dial_keys.index(modifiers), notches)

    def change_dial(self, key: str, by: int) -> None:
        if self._planner.options:
            self._set_draft(self._planner.with_dial_changed(key, by))

    def _change_dial_at(self, index: int, by: int) -> bool:
        if index >= len(dials := self._planner.dials):
            return False
        self.change_dial(dials[index].key, by)
        return True

    # Feedback

    def _shown_move(self) -> MovePreview | None:
        """Return the move that the map shows: none while a click would attack."""
        target = self._unit_at(self.pointer)
        is_attacking = target and not self.verdicts.is_active and self._attacks.can_attack(target)
        return None if is_attacking else self._aimed_move()

    def _share_move(self) -> None:
        """Tell the Orders panel which move the map shows."""
        draft, move, aimed = self._planner.draft, self._shown_move(), None
        if draft and move and move.plan:
            aimed = AimedMove(draft, move.plan, move.outlook, self._commit_move)
        is_planning = self._planner.options is not None
        self.canvas.map_scene.move_focus.set_move(aimed, is_planning=is_planning)

    def _show_card(self) -> None:
        self._share_move()
        pointer, planner, unit = self.pointer, self._planner, self._unit
        cell = planner.cell or (pointer.cell if pointer and pointer.on_map else None)
        pointed_unit = self._unit_at(pointer)
        warnings = [planner.blocked] if planner.blocked else []
        # Among verdicts, a unit that is no target shows its facts, and not "out of reach".
        shows_facts = pointed_unit and self.verdicts.is_active and cell not in planner.destinations
        if self._answers.show_card(cell):
            return
        if self.joint_attack.point_at(None if self._answers.choices else pointed_unit):
            self.canvas.card.hide()
        elif pointed_unit and self.verdicts.has_target(pointed_unit):
            self.verdicts.show_card(pointed_unit, warnings or self._attacks.obstacles(pointed_unit))
        elif unit and pointed_unit and (attacks := self._attacks.messages(pointed_unit)):
            title = _("{unit} against {target}").format(
                unit=unit_name(self.view, unit), target=unit_name(self.view, pointed_unit)
            )
            move_feedback.show_unit_card(self.canvas, pointed_unit, attacks, title)
        elif unit and cell and planner.options and not shows_facts:
            if move := self._aimed_move():
                move_feedback.show_move_card(self.canvas, planner, move)
            else:
                move_feedback.show_unreachable_card(self.canvas, planner, unit, cell)
        elif pointed_unit and not self._is_dragging:
            is_selected = unit is not None and unit.id == pointed_unit
            move_feedback.show_facts(self.canvas, pointed_unit, warnings if is_selected else [])
        else:
            self.canvas.card.hide()

    def paint(self, overlay: Overlay) -> None:
        self._paint_selected(overlay)
        self._answers.paint(overlay)
        self.joint_attack.paint(overlay)

    def _paint_selected(self, overlay: Overlay) -> None:
        unit, pointer, planner, verdicts = self._unit, self.pointer, self._planner, self.verdicts
        if unit is None:
            return
        style = overlay.model.style_of(unit.id)
        pointed_unit = self._unit_at(pointer)
        is_aside = planner.cell or planner.blocked or verdicts.firing_positions
        faint = bool(is_aside) or verdicts.has_target(pointed_unit)
        if planner.options:
            paint_destinations(overlay, planner.destinations, faint=faint)
            overlay.preview(Preview(planner.options.areas))
        elif self._is_dragging and pointer and pointer.on_map and pointer.cell != unit.at:
            overlay.path([unit.at, pointer.cell], ACCENT, dashed=True)
            overlay.ghost(style, self.grid.centre(pointer.cell))
        if verdicts.is_active:
            verdicts.paint_firing_positions(overlay)
        else:
            self._attacks.paint(overlay)
        if move := self._shown_move():
            move_feedback.paint_move(overlay, planner, move, style)
        else:
            verdicts.paint(overlay, pointed_unit)
        if not faint:
            paint_costs(overlay, planner.destinations)
        for number, cell in enumerate(planner.draft.via if planner.draft else (), 1):
            overlay.badge(self.grid.centre(cell), str(number), ACCENT)
