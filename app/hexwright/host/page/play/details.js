/** Asks the host for all that there is to show about what the player has picked. */

/**
 * @import { Game } from "../game.js"
 * @import { Armament, Choice, MoveOptions, MovePreview, Place, Preview } from "../types.js"
 * @import { Odds, Unit, UnitCard } from "../types.js"
 *
 * @typedef {object} Selection What the player has picked.
 * @property {string[]} units The first is the one whose card is shown.
 * @property {Record<string, number>} [dials]
 * @property {Place[]} [via] The waypoints.
 * @property {Place} [place] The cell that was tapped.
 * @property {number} [facing]
 * @property {string} [target]
 * @property {string} [weapon] The weapon whose range is lit.
 * @property {boolean} [movesAgain] Whether a unit that has its move is being given another.
 * @property {Choice} [choice] The choice whose cells are shown, until it is confirmed.
 * @property {{on: Place, by: string[]}} [attack] The attack that is being put together.
 * @property {string} [supplyOf] The side whose supply is shown.
 *
 * @typedef {object} UnitDetails
 * @property {Unit} unit
 * @property {UnitCard} card
 * @property {Armament} armament From the end of the move that is shown, if there is one.
 * @property {MoveOptions | null} options Null unless a move by the rules is being planned.
 * @property {MovePreview | null} move
 * @property {Unit | undefined} target
 * @property {Preview | null} explanation Why the target may be attacked, or may not.
 *
 * @typedef {object} Details
 * @property {Selection} selection
 * @property {UnitDetails} [selected]
 * @property {{whole: Preview, line: Preview | undefined, choices: Choice[]}} [supply]
 * @property {Odds} [odds]
 * @property {string} [terrain]
 */

/**
 * Returns a selection as the host's questions about a move take it.
 * @param {Selection} selection
 */
export function draftOf({ units, dials, via }) {
  return { units, dials, via: via?.map((place) => place.cell) };
}

/**
 * @param {Game} game
 * @param {Selection} selection
 * @returns {Promise<Details>}
 */
export async function loadDetails(game, selection) {
  const { place, supplyOf: side, attack } = selection;
  if (attack) return loadAttack(game, attack);
  const unit = game.unit(selection.units[0]);
  if (unit) return { selection, selected: await loadUnit(game, selection, unit) };
  if (side) {
    const [whole, at] = await Promise.all([
      game.ask("supply", { side }),
      place && game.ask("supply", { side, cell: place.cell }),
    ]);
    const choices = [side, "gm"].includes(game.state.seat.viewer) && at ? at.choices : [];
    return { selection, supply: { whole: whole.preview, line: at?.preview, choices } };
  }
  if (!place || selection.units.length > 0) return { selection: { units: [] } };
  return { selection, terrain: (await game.ask("cell", { x: place.x, y: place.y })).terrain };
}

/**
 * Returns an attack's details, without the attackers that can no longer take part.
 * @param {Game} game
 * @param {{on: Place, by: string[]}} attack
 * @returns {Promise<Details>}
 */
async function loadAttack(game, { on, by }) {
  const best = game.state.targets.find(({ cell }) => cell.label === on.label);
  const units = best?.candidates.filter((id) => by.includes(id)) ?? [];
  if (units.length === 0) return { selection: { units: [] } };
  const odds = await game.ask("odds", { cell: on.cell, units });
  return { selection: { units: [], attack: { on, by: units } }, odds };
}

/**
 * @param {Game} game
 * @param {Selection} selection
 * @param {Unit} unit
 * @returns {Promise<UnitDetails>}
 */
async function loadUnit(game, selection, unit) {
  const { card, armament } = await game.ask("unit", { unit: unit.id });
  const hasMove = card.attacks_after_move && card.orders.length > 0 && !selection.movesAgain;
  const isPlanning = unit.own && card.moves_by_rule && !hasMove && !game.state.status.result;
  const target = game.unit(selection.target);
  const [options, move] = await Promise.all([
    isPlanning ? game.ask("moves", draftOf(selection)) : null,
    loadMove(game, selection, card),
  ]);
  // The explanation is from where the unit stands, and so would be wrong after a move.
  const explains = target && game.state.features.explains_attacks && !move?.plan;
  return {
    unit,
    card,
    armament: move?.armament ?? armament,
    options,
    move,
    target,
    explanation: explains ? await game.ask("explain", { unit: unit.id, target: target.id }) : null,
  };
}

/**
 * @param {Game} game
 * @param {Selection} selection
 * @param {UnitCard} card
 * @returns {Promise<MovePreview | null>}
 */
async function loadMove(game, selection, card) {
  const { place, facing } = selection;
  const unit = game.unit(selection.units[0]);
  if (!place || !unit) return null;
  const { cell } = place;
  if (card.moves_by_rule) return game.ask("preview", { ...draftOf(selection), cell, facing });
  const others = selection.units.slice(1);
  const order = await game.ask("free-move", { unit: unit.id, others, cell, facing });
  const path = unit.tray ? [place] : [unit.at, place];
  const values = { facing: facing ?? card.facing ?? undefined };
  return {
    plan: { order, path, values, risk: 0, messages: [] },
    facings: card.facing ? game.state.map.bearings.map((_bearing, index) => [index + 1, 0]) : [],
    choices: [],
    outlook: null,
    refusal: null,
    armament: null,
  };
}
