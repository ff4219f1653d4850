/** What the map shows of the selection. */

import { COLOURS } from "../map/overlay.js";
import { percent, riskText } from "../text.js";
import { questionCells } from "./planner.js";

/**
 * @import { Game } from "../game.js"
 * @import { Overlay } from "../map/overlay.js"
 * @import { Destination, MovePlan, Odds, Unit } from "../types.js"
 * @import { Details, Selection, UnitDetails } from "./details.js"
 */

/** @type {(risk: number, safe: string) => string} */
const riskColour = (risk, safe) => (risk >= 1 ? COLOURS.fatal : risk ? COLOURS.risky : safe);

/**
 * @param {Overlay} overlay
 * @param {Game} game
 * @param {Details} details
 */
export function drawDetails(overlay, game, { selection, selected, supply, odds }) {
  overlay.clear();
  if (selection.choice) {
    overlay.tint(selection.choice.cells, COLOURS.fatal, 0.3);
    overlay.outline(selection.choice.cells, COLOURS.fatal);
  } else if (selected) drawUnit(overlay, game, selection, selected);
  else if (odds) drawOdds(overlay, game, odds);
  else if (supply) {
    overlay.preview(supply.whole);
    if (supply.line) overlay.preview(supply.line);
  } else {
    for (const cell of questionCells(game)) overlay.outline([cell], COLOURS.risky, 3);
    for (const unit of game.unorderedUnits) {
      if (!unit.tray) overlay.outline([unit.at], COLOURS.lit, 2.5);
    }
    for (const { cell, column } of game.state.targets) {
      overlay.outline([cell], COLOURS.good, 2.5);
      overlay.badge({ x: cell.x, y: cell.y - 0.45 }, column || "?", COLOURS.good);
    }
  }
  if (selection.place) {
    overlay.outline([selection.place], selected?.move?.refusal ? COLOURS.fatal : COLOURS.paper, 3);
  }
}

/**
 * Rings an attack's target and all who could take part, those who do in green.
 * @param {Overlay} overlay
 * @param {Game} game
 * @param {Odds} odds
 */
function drawOdds(overlay, game, { cell, candidates, attackers }) {
  /** @type {(ids: string[]) => Unit[]} */
  const unitsOf = (ids) => ids.flatMap((id) => game.unit(id) ?? []);
  for (const { at } of unitsOf(candidates)) overlay.outline([at], COLOURS.paper, 2.5);
  for (const { at } of unitsOf(attackers)) overlay.outline([at], COLOURS.good, 4);
  overlay.outline([cell], COLOURS.fatal, 4);
}

/**
 * @param {Overlay} overlay
 * @param {Game} game
 * @param {Selection} selection
 * @param {UnitDetails} selected
 */
function drawUnit(overlay, game, selection, selected) {
  const { unit, armament, options, move, target, explanation } = selected;
  if (options) {
    const isFaint = Boolean(move?.plan || target || options.wait || selection.weapon);
    drawDestinations(overlay, game, options.destinations, isFaint);
    for (const area of options.areas) overlay.area(area);
  }
  const isEnemy = !unit.own && unit.side !== game.state.seat.viewer;
  for (const range of armament.ranges) {
    if (range.name === selection.weapon) overlay.area({ ...range, filled: true, quiet: false });
    else if (isEnemy && !selection.weapon)
      overlay.area({ ...range, colour: COLOURS.fatal, filled: true, quiet: true });
  }
  if (move?.outlook) overlay.preview(move.outlook);
  if (explanation) overlay.preview(explanation);
  for (const each of selection.units.flatMap((id) => game.unit(id) ?? [])) {
    if (!each.tray) overlay.outline([each.at], COLOURS.paper, 3);
  }
  if (move?.plan) drawPlan(overlay, game, selected, move.plan);
  selection.via?.forEach((place, index) => {
    overlay.badge(place, String(index + 1), COLOURS.lit);
  });
  drawTargets(overlay, game, selected);
}

/**
 * @param {Overlay} overlay
 * @param {Game} game
 * @param {UnitDetails} selected
 * @param {MovePlan} plan
 */
export function drawPlan(overlay, game, { unit }, { path, risk, values }) {
  const bearing = values.facing ? game.state.map.bearings[values.facing - 1] : undefined;
  overlay.lines([path], riskColour(risk, COLOURS.paper));
  const end = path[path.length - 1];
  const wouldHide =
    bearing === undefined && game.state.units.some(({ at }) => at.label === end.label);
  if (!wouldHide) overlay.ghost(end, unit.style.colour, bearing);
}

/**
 * Lights the destinations. One that needs other dials is lit smaller.
 * @param {Overlay} overlay
 * @param {Game} game
 * @param {Destination[]} destinations
 * @param {boolean} isFaint Whether something else leads, so that they have no costs or risks.
 */
function drawDestinations(overlay, game, destinations, isFaint) {
  /** @type {(each: Destination) => string} */
  const colourOf = (each) => (each.hostile ? COLOURS.risky : riskColour(each.risk, COLOURS.lit));
  const occupied = new Set(game.state.units.map((unit) => unit.at.label));
  const opacity = isFaint ? 0.16 : 0.36;
  for (const colour of new Set(destinations.map(colourOf))) {
    const cells = destinations.filter((each) => colourOf(each) === colour);
    const empty = cells.filter((each) => !occupied.has(each.label));
    const large = empty.filter((each) => each.as_dialled);
    const small = empty.filter((each) => !each.as_dialled);
    overlay.tint(large, colour, opacity, 0.94);
    overlay.tint(small, colour, opacity, 0.6);
    // A tint would fade the counter.
    for (const each of cells) if (occupied.has(each.label)) overlay.outline([each], colour);
  }
  if (isFaint) return;
  const asDialled = destinations.filter((each) => each.as_dialled);
  overlay.outline(asDialled, COLOURS.lit);
  for (const each of destinations) {
    const colour = each.hostile ? COLOURS.risky : COLOURS.ink;
    if (each.badge) overlay.badge({ x: each.x, y: each.y + 0.3 }, each.badge, colour, "minor");
    else if (each.risk) overlay.badge(each, riskText(each.risk), colourOf(each), "minor");
  }
}

/**
 * Rings each legal target, and writes the best odds above it.
 * @param {Overlay} overlay
 * @param {Game} game
 * @param {UnitDetails} selected
 */
function drawTargets(overlay, game, { armament, target, move }) {
  const legal = armament.attacks.filter((each) => each.order).sort((a, b) => b.chance - a.chance);
  for (const unit of game.state.units) {
    const best = legal.find((attack) => attack.target === unit.id);
    const isPicked = unit.id === target?.id;
    if (best || isPicked) {
      overlay.outline([unit.at], best ? COLOURS.good : COLOURS.fatal, isPicked ? 4 : 2.5);
    }
    const hasText = move?.outlook?.links.some(
      ({ end, text }) => text && end.label === unit.at.label,
    );
    if (best && !hasText) {
      const text = best.badge || percent(best.chance);
      overlay.badge({ x: unit.x, y: unit.at.y - 0.45 }, text, COLOURS.good);
    }
  }
}
