/** The sheet while a unit is selected: its card, or the move or the attack being planned. */

import { button, element, swatch } from "../dom.js";
import { _ } from "../text.js";
import { choiceButtons } from "../widgets/choices.js";
import { messageLine } from "../widgets/messages.js";
import { attackButtons, reasons, whyNot } from "./attack_list.js";
import { backButton, dialRow, facingRow, heading, unitChips } from "./controls.js";

/**
 * @import { Choice, MovePreview, Place, Unit } from "../types.js"
 * @import { SheetContent } from "../widgets/sheet.js"
 * @import { UnitDetails } from "./details.js"
 * @import { Planner } from "./planner.js"
 */

/**
 * @param {Planner} planner
 * @param {UnitDetails} selected
 * @returns {SheetContent}
 */
export function unitSheet(planner, selected) {
  const { place, choice } = planner.details.selection;
  if (choice) return choiceSheet(planner, selected, choice);
  if (selected.target) return targetSheet(planner, selected, selected.target);
  if (selected.move && place) return moveSheet(planner, selected, selected.move, place);
  return cardSheet(planner, selected);
}

/**
 * @param {Planner} planner
 * @param {UnitDetails} selected
 * @returns {SheetContent}
 */
function cardSheet(planner, selected) {
  const { game } = planner;
  const { selection } = planner.details;
  const { unit, card, armament, options } = selected;
  const obstacle = unit.own ? (card.blocked ?? options?.blocked ?? options?.wait) : null;
  const canOrder = unit.own && !card.blocked;
  const attacks = canOrder ? attackButtons(planner, armament.attacks) : [];
  const sharing = game.state.units.filter((each) => !unit.tray && each.at.label === unit.at.label);
  const stack = sharing.filter((each) => !each.fixed && !unit.fixed);
  const beneath = sharing.filter((each) => each !== unit && !stack.includes(each));
  const isTeammates = !unit.own && unit.side === game.state.seat.viewer;
  const choices = !isTeammates && unitChoices(planner, selected);
  const canMoveAgain = canOrder && card.moves_by_rule && card.orders.length > 0 && !options;
  const canMove = canOrder && !obstacle && Boolean(options?.destinations.length);
  const subtitle = [card.printed.subtitle, unit.tray ?? unit.at.label].filter(Boolean).join(" · ");
  return {
    key: `card ${unit.id}`,
    heading: heading(planner, card.printed.name, subtitle, swatch(unit.style.colour)),
    body: [
      stack.length > 1 && stackChips(planner, stack),
      messageLine(game, obstacle),

      card.alerts.map((alert) => messageLine(game, alert)),
      canMove &&
        attacks.length === 0 &&
        element("p", "message quiet", _("Tap a lit cell to move there.")),
      canOrder && dialRow(planner, options?.dials ?? []),
      attacks.length > 0 && element("div", "stack brief", attacks),
      card.orders.map((line) => element("p", "ordered", line)),
      !card.attacks_after_move && choices,
      printedCard(planner, selected),
      card.attacks_after_move && choices,
      unitChips(planner, _("Here:"), beneath),
      whyNot(game, unit, armament.attacks),
    ],
    actions: [
      Boolean(selection.via?.length) && button("", _("Remove the waypoint"), () => planner.back()),
      canMoveAgain && button("", _("Change the move"), () => planner.adjust({ movesAgain: true })),
      canMoveAgain && button("primary", _("Done"), () => planner.clear()),
    ],
  };
}

/**
 * Returns a stack's units. Where it can move as one, a tap takes a unit in or out of the move.
 * @param {Planner} planner
 * @param {Unit[]} stack
 */
function stackChips(planner, stack) {
  if (!planner.game.state.features.has_stacks || !stack.every((unit) => unit.own)) {
    return unitChips(planner, "", stack);
  }
  return unitChips(planner, _("Together:"), stack, (id) => planner.toggleInStack(id));
}

/**
 * @param {Planner} planner
 * @param {UnitDetails} selected
 */
function unitChoices(planner, { card }) {
  const legalFirst = [...card.choices].sort((a, b) => Number(a.disabled) - Number(b.disabled));
  return choiceButtons(planner.game, legalFirst, (choice) => planner.choose(choice));
}

/**
 * Returns a unit's card. A tap on a weapon lights its range on the map.
 * @param {Planner} planner
 * @param {UnitDetails} selected
 */
function printedCard(planner, { card, armament }) {
  const { stats, weapons, notes } = card.printed;
  if (stats.length + weapons.length + notes.length === 0) {
    return card.facts.map((fact) => messageLine(planner.game, fact));
  }
  const values = stats.map(({ label, value }) =>
    element("div", "", element("dt", "", label), element("dd", "", value)),
  );
  const lines = weapons.map(({ name, text, left }) => {
    const isLit = planner.details.selection.weapon === name;
    const title = element("b", "", left === null ? name : `${name} × ${left}`);
    const toggle = () => planner.adjust({ weapon: isLit ? undefined : name });
    return button("weapon", [title, element("small", "", text)], toggle, {
      ariaPressed: String(isLit),
      disabled: !armament.ranges.some((range) => range.name === name),
    });
  });
  return [
    values.length > 0 && element("dl", "stats", values),
    lines.length > 0 && element("div", "", lines),
    notes.map((note) => element("p", "message", note)),
  ];
}

/**
 * @param {Planner} planner
 * @param {UnitDetails} selected
 * @param {MovePreview} move
 * @param {Place} place
 * @returns {SheetContent}
 */
function moveSheet(planner, { unit, card, armament, options }, move, place) {
  const { game } = planner;
  const { plan, refusal, outlook, choices } = move;
  const [cell, facing] = [place.label, plan?.values.facing];
  let title = facing ? _("{cell}, facing {facing}", { cell, facing }) : cell;
  if (!plan) title = _("{cell}: out of reach", { cell });
  const obstacle = card.blocked ?? options?.wait;
  // Where there are choices, each carries its own message.
  const planned = plan && (choices.length === 0 || obstacle) ? plan.messages : [];
  const remarks = [obstacle, refusal, ...planned, ...(outlook?.messages ?? [])];
  const lines = remarks.map((each) => messageLine(game, each));
  /** @type {(line: HTMLElement | null) => boolean} */
  const isPlain = (line) => Boolean(plan && !obstacle && line?.classList.contains("plain"));
  const canOrder = Boolean(plan && !obstacle);
  // On a combat table, the attack follows the move only in a later phase.
  const attacksNow = canOrder && !game.state.features.has_odds;
  const attacks = attacksNow ? attackButtons(planner, armament.attacks) : [];
  const movers = planner.details.selection.units.flatMap((id) => game.unit(id)?.name ?? []);
  const via =
    options?.has_waypoints && button("", _("Go via here"), () => planner.addWaypoint(place));
  const others = game.state.units.filter((each) => each.at.label === cell && each.id !== unit.id);
  return {
    key: `move ${unit.id} ${cell}`,
    heading: heading(planner, title, movers.join(", "), backButton(planner)),
    body: [
      facingRow(planner, move),
      dialRow(planner, options?.dials ?? []),
      lines.filter((line) => !isPlain(line)),
      canOrder && choiceButtons(game, choices, (choice) => planner.choose(choice)),
      attacks.length > 0 && [
        element("h3", "", _("Move here and attack")),
        element("div", "stack brief", attacks),
      ],
      lines.filter(isPlain),
      canOrder && choices.length > 0 && via,
      unitChips(planner, _("Here:"), others),
      plan && whyNot(game, unit, armament.attacks),
    ],
    actions: canOrder &&
      choices.length === 0 && [via, button("primary order", _("Move here"), () => planner.move())],
  };
}

/**
 * @param {Planner} planner
 * @param {UnitDetails} selected
 * @param {Unit} target
 * @returns {SheetContent}
 */
function targetSheet(planner, { unit, card, armament, move, explanation }, target) {
  const { game } = planner;
  const attacks = armament.attacks.filter((attack) => attack.target === target.id);
  const title = _("{unit} against {target}", { unit: unit.name, target: target.name });
  const from = move?.plan?.path.at(-1);
  const said = new Set(attacks.map(({ message }) => message.text));
  const further = explanation?.messages.filter(({ text }) => !said.has(text)) ?? [];
  const subtitle = from ? _("After moving to {cell}", { cell: from.label }) : "";
  return {
    key: `target ${unit.id} ${target.id}`,
    heading: heading(planner, title, subtitle, backButton(planner)),
    body: [
      messageLine(game, card.blocked),
      unit.own &&
        !card.blocked &&
        !(from && game.state.features.has_odds) &&
        attackButtons(planner, attacks),
      reasons(game, attacks),
      further.map((each) => messageLine(game, each)),
      unitChips(
        planner,
        _("See the card:"),
        game.state.units.filter((each) => each.at.label === target.at.label),
      ),
    ],
  };
}

/**
 * @param {Planner} planner
 * @param {UnitDetails} selected
 * @param {Choice} choice
 * @returns {SheetContent}
 */
function choiceSheet(planner, { unit }, choice) {
  return {
    key: `choice ${choice.label}`,
    heading: heading(planner, choice.menu || choice.label, unit.name, backButton(planner)),
    body: messageLine(planner.game, choice.message),
    actions: button("primary order", choice.label, () => planner.choose(choice)),
  };
}
