/** Turns taps on the map into a selection, and a selection into orders. */

import { contains, distance } from "../map/geometry.js";
import { _, percent } from "../text.js";
import { choose } from "../widgets/choices.js";
import { confirmAction } from "../widgets/dialogs.js";
import { messageLine } from "../widgets/messages.js";
import { draftOf } from "./details.js";
import { SelectionLoader } from "./selection_loader.js";

/**
 * @import { Game } from "../game.js"
 * @import { Attack, Choice, GameState, MovePlan, Place, Point, Unit } from "../types.js"
 * @import { Selection, UnitDetails } from "./details.js"
 */

/**
 * Changes the selection for each tap, and gives its orders. A player can be quicker than the host,
 * so taps and orders wait for the details of earlier picks.
 */
export class Planner extends SelectionLoader {
  /** The pick that the latest order was given from. */
  #orderedPick = -1;
  /** @type {Promise<unknown>} Ends when every tap so far is dealt with. */
  #taps = Promise.resolve();

  /** @param {Game} game */
  constructor(game) {
    super(game);
    let { turn } = game.state.status;
    game.addEventListener("state", () => {
      const isNewTurn = turn !== game.state.status.turn;
      turn = game.state.status.turn;
      if (game.question || game.state.status.result || isNewTurn) this.clear();
      else if (game.isSending && this.#isAsOrdered) this.load({ units: this.selection.units });
      else this.load({ ...this.selection });
    });
  }

  /** Whether nothing has been picked since the latest order was given. */
  get #isAsOrdered() {
    return this.pickCount === this.#orderedPick;
  }

  /** Returns the details of all that is picked so far; or nothing, if more is picked meanwhile. */
  async #detailsToOrder() {
    await this.#taps;
    const pick = this.pickCount;
    return (await this.settled()) && pick === this.pickCount ? this.details : undefined;
  }

  /** @param {Partial<Selection>} changes */
  adjust(changes) {
    return this.select({ ...this.selection, ...changes });
  }

  clear() {
    return this.select({ units: [] });
  }

  /** Undoes the last thing that was picked. */
  back() {
    const { units, choice, target, place, via } = this.selection;
    if (choice) return this.adjust({ choice: undefined });
    if (target) return this.adjust({ target: undefined });
    if (place && units.length > 0) return this.adjust({ place: undefined, facing: undefined });
    return via?.length ? this.adjust({ via: via.slice(0, -1) }) : this.clear();
  }

  /**
   * @param {string} key
   * @param {number} by
   */
  turnDial(key, by) {
    const dial = this.details.selected?.options?.dials.find((each) => each.key === key);
    if (!dial) return;
    const { dials } = this.selection;
    const value = Math.max(dial.low, Math.min(dial.high, (dials?.[key] ?? dial.value) + by));
    return this.adjust({ dials: { ...dials, [key]: value } });
  }

  /** @param {Place} place */
  async addWaypoint(place) {
    const changes = { via: [...(this.selection.via ?? []), place], place: undefined };
    const pick = this.pickCount;
    const onward = await this.game.ask("moves", draftOf({ ...this.selection, ...changes }));
    if (pick !== this.pickCount) return;
    if (onward.destinations.length === 0) {
      throw new Error(_("No legal path goes on through {cell}.", { cell: place.label }));
    }
    await this.adjust({ ...changes, facing: undefined });
  }

  /**
   * @param {Point} point
   * @param {number} slack How far from a unit a tap still counts, if it hits nothing else.
   */
  tap(point, slack) {
    const tap = this.#taps.then(() => this.settled()).then(() => this.#pickAt(point, slack));
    this.#taps = tap.catch(() => {});
    return tap.then(); // A promise of its own, whose failure is still unhandled and so is shown.
  }

  /**
   * @param {Point} point
   * @param {number} slack
   */
  async #pickAt(point, slack) {
    const { game, details } = this;
    const pick = this.pickCount;
    if (details.selection.choice) return this.back();
    const { map, units } = game.state;
    /** @type {(place: Place) => boolean} */
    const isHit = (place) => contains(map, place, point);
    const attackers = units.filter(
      ({ id, at }) => details.odds?.candidates.includes(id) && isHit(at),
    );
    if (attackers.length > 0) return this.toggleAttackers(attackers.map(({ id }) => id));
    const best = details.supply ? undefined : game.state.targets.find(({ cell }) => isHit(cell));
    if (best) return this.select({ units: [], attack: { on: best.cell, by: best.attackers } });
    const lit = details.selected?.options?.destinations ?? choiceCells(game);
    const destination = lit.find(isHit);
    const unit = unitAt(game.state, point, destination ? 0 : slack);
    if (unit && !details.supply && (!destination || this.#prefersUnit(unit))) {
      return this.#tapUnit(unit);
    }
    const place = destination ?? (await game.ask("cell", point)).place;
    if (pick !== this.pickCount) return;
    if (!place) return details.supply ? this.adjust({ place: undefined }) : this.clear();
    const { selected, supply } = details;
    if (supply || (selected && canMove(selected))) {
      return this.adjust({ place, facing: undefined, target: undefined });
    }
    return selected ? this.clear() : this.select({ units: [], place });
  }

  /**
   * Returns whether a tap means a unit, though its cell is one that the move can end in.
   * @param {Unit} unit
   */
  #prefersUnit(unit) {
    const { selected } = this.details;
    if (!selected) return false;
    if (selected.options?.wait) return true;
    const mustMoveFirst = selected.card.attacks_after_move && !selected.move?.plan;
    return !mustMoveFirst && selected.armament.attacks.some((a) => a.order && a.target === unit.id);
  }

  /** @param {Unit} unit */
  #tapUnit(unit) {
    const { selected, selection } = this.details;

    if (unit.id === selected?.unit.id) return this.back();
    // A stack is attacked through whichever of its units the attack names.
    const targets =
      selected?.armament.attacks.flatMap(({ target }) => this.game.unit(target) ?? []) ?? [];
    const target =
      targets.find((each) => each === unit) ??
      targets.find((each) => !unit.own && each.at.label === unit.at.label);
    if (!target) return this.select({ units: this.#movingWith(unit) });

    const place = selected?.move?.plan ? selection.place : undefined;
    return this.adjust({ target: target.id, place });
  }

  /**
   * Returns a unit, and after it the rest of its stack that can move with it.
   * @param {Unit} unit
   */
  #movingWith(unit) {
    const { state, unorderedUnits } = this.game;
    if (!state.features.has_stacks || !unit.own) return [unit.id];
    const stack = state.units
      .filter((each) => each.own && each.at.label === unit.at.label)
      .reverse();
    const ready = state.features.has_odds
      ? stack.filter((each) => unorderedUnits.includes(each))
      : stack;
    return ready.length > 0 ? ready.map(({ id }) => id) : [unit.id];
  }

  /**
   * Takes a unit of the selected stack out of the move, or puts it back. One always stays.
   * @param {string} id
   */
  toggleInStack(id) {
    const units = toggled(this.selection.units, [id]);
    return this.select({ units: units.length > 0 ? units : [id] });
  }

  /** @param {string[]} ids */
  toggleAttackers(ids) {
    const { attack } = this.selection;
    return this.adjust({ attack: attack && { ...attack, by: toggled(attack.by, ids) } });
  }

  /** Orders the attack that has been put together. */
  async attackTogether() {
    const order = (await this.#detailsToOrder())?.odds?.order;
    if (order) await this.#order([await this.game.lineOf(order)]);
  }

  /** Orders the move that is shown. */
  async move() {
    const plan = (await this.#detailsToOrder())?.selected?.move?.plan;
    const lines = plan && (await this.#confirmedMove(plan));
    if (lines) await this.#order(lines);
  }

  /**
   * Orders an attack, and before it the move from whose end it was offered.
   * @param {Attack} attack
   * @param {number} count
   */
  async attack({ order }, count) {
    const { armament, move } = (await this.#detailsToOrder())?.selected ?? {};
    const isOffered = armament?.attacks.some((each) => order && each.order?.text === order.text);
    if (!order || !isOffered || move?.plan === null) return;
    const lines = move ? await this.#confirmedMove(move.plan) : [];
    if (!lines) return;
    await this.#order([...lines, await this.game.lineOf(order, count > 1 ? { count } : undefined)]);
  }

  /**
   * Gives a choice's order. One that hits cells is shown on the map first.
   * @param {Choice} choice
   */
  async choose(choice) {
    if (choice.cells.length > 0 && choice !== this.selection.choice) return this.adjust({ choice });
    this.#orderedPick = this.pickCount;
    if (await choose(this.game, choice)) await this.#afterOrder();
  }

  /**
   * Returns a move's line in a list, or null if its risk is declined.
   * @param {MovePlan} plan
   */
  async #confirmedMove(plan) {
    if (plan.risk >= 1) {
      const text = _("The chance of losing the unit is {chance}.", { chance: percent(plan.risk) });
      const lines = [{ text }, ...plan.messages].map((each) => messageLine(this.game, each));
      if (!(await confirmAction(_("Move here"), lines))) return null;
    }
    return [await this.game.lineOf(plan.order)];
  }

  /** @param {string[]} lines */
  async #order(lines) {
    const planned = this.selection;
    this.#orderedPick = this.pickCount;
    try {
      await this.game.order(...lines);
    } catch (error) {
      // The plan comes back, to be changed or given again, unless its move may have been made.
      if (lines.length === 1 && this.#isAsOrdered) this.select(planned);
      throw error;
    }
    await this.#afterOrder();
  }

  /** Lets go of the selected unit, unless it still has an attack to make. */
  async #afterOrder() {
    const { game } = this;
    const [id] = this.selection.units;
    if (!this.#isAsOrdered) return;
    if (!game.unit(id) || game.writtenOrders) return this.clear();
    const { card, armament } = await game.ask("unit", { unit: id });
    const legal = armament.attacks.filter((attack) => attack.order);
    const canAttack = !card.blocked && legal.length > 0 && !legal.some((each) => each.ordered);
    if (!canAttack && this.#isAsOrdered) await this.clear();
  }
}

/**
 * Returns the unit that a tap means: the topmost under it, else the nearest in its cell, else the
 * nearest within the slack. Fixed units come last.
 * @param {GameState} state
 * @param {Point} point
 * @param {number} slack
 */
function unitAt({ map, units }, point, slack) {
  /** @type {(unit: Unit) => boolean} */
  const isInCell = (unit) => contains(map, unit.at, point);
  const topmost = [...units]
    .reverse()
    .find((each) => !each.fixed && isInCell(each) && distance(each, point) < each.radius);
  const nearest = [...units].sort(
    (a, b) => Number(a.fixed) - Number(b.fixed) || distance(a, point) - distance(b, point),
  );
  return topmost ?? nearest.find(isInCell) ?? nearest.find((each) => distance(each, point) < slack);
}

/**
 * Returns whether the selected unit has anywhere to go, by the rules or freely.
 * @param {UnitDetails} selected
 */
function canMove({ unit, card, options }) {
  if (options) return options.destinations.length > 0;
  return unit.own && !unit.fixed && !card.moves_by_rule && !card.blocked;
}

/**
 * Returns a list without some ids if it has them all, and otherwise with them.
 * @param {string[]} list
 * @param {string[]} ids
 */
function toggled(list, ids) {
  const rest = list.filter((id) => !ids.includes(id));
  return rest.length + ids.length === list.length ? rest : [...rest, ...ids];
}

/**
 * Returns the cell of the unit that the game's question is about, and those of its answers.
 * @param {Game} game
 */
export function questionCells(game) {
  const unit = game.unit(game.question?.unit);
  return [...(unit ? [unit.at] : []), ...choiceCells(game)];
}

/**
 * Returns the cells that the answers to the game's question are about, such as a retreat's.
 * @param {Game} game
 */
function choiceCells(game) {
  return game.question?.choices.flatMap((choice) => choice.cells) ?? [];
}
