/** The sheet while no unit is selected: what the game waits for, a cell, or supply. */

import { button, element, fold, swatch } from "../dom.js";
import { _ } from "../text.js";
import { choiceButton, choiceButtons, choose } from "../widgets/choices.js";
import { messageLine } from "../widgets/messages.js";
import { heading, unitChips } from "./controls.js";

/**
 * @import { Game } from "../game.js"
 * @import { Decision, GameState } from "../types.js"
 * @import { SheetContent } from "../widgets/sheet.js"
 * @import { Details } from "./details.js"
 * @import { Planner } from "./planner.js"
 */

/**
 * Returns the sentence that says who is awaited.
 * @param {GameState} state
 */
function waitingText({ waiting }) {
  const notice = waiting.find((each) => each.notice)?.notice;
  if (notice) return notice;
  const names = waiting.flatMap(({ who, name, players }) => {
    if (who === "gm") return _("the GM");
    return players.length > 0 ? players : name;
  });
  return _("Waiting for {sides}.", { sides: [...new Set(names)].join(", ") });
}

/**
 * @param {Planner} planner
 * @param {(key: string) => void} openOverview
 * @returns {SheetContent}
 */
export function turnSheet(planner, openOverview) {
  const { game } = planner;
  const { state, question } = game;
  if (state.status.result) {
    const [first, ...rest] = state.status.result.lines;
    const body = rest.map((line) => element("p", "", line));
    return { key: "result", heading: element("h2", "", first), body };
  }
  if (question) return questionSheet(planner, question);
  const { place } = planner.details.selection;
  const urgent = state.features.overviews.filter(([key]) => state.urgent_overviews.includes(key));
  const only = state.decisions.length === 1 ? state.decisions[0] : null;
  /** @type {(who: string) => string} */
  const nameOf = (who) => state.sides.find(({ id }) => id === who)?.name ?? state.seat.name;
  const own = state.units.filter((unit) => unit.own && !unit.fixed && !unit.style.destroyed);
  return {
    key: "turn",
    body: [
      place && element("p", "", element("b", "", place.label), ` ${planner.details.terrain}`),
      !state.your_turn && element("p", "waiting", waitingText(state)),
      state.decisions.map((decision) => [
        element("p", "", !only && element("b", "", `${nameOf(decision.who)}: `), decision.prompt),
        choiceButtons(game, decision === only ? decision.choices.slice(0, -1) : decision.choices),
      ]),
      game.unorderedUnits.length > 0
        ? unitChips(planner, _("No order yet:"), game.unorderedUnits)
        : state.your_turn && unitChips(planner, "", own),
      trays(planner),
      turnTrack(state),
    ],
    actions: [
      urgent.map(([key, title]) => button("", title, () => openOverview(key))),
      only && mainButton(game, only),
    ],
  };
}

/**
 * Returns each tray that holds anything, folded away.
 * @param {Planner} planner
 */
function trays(planner) {
  const units = planner.game.state.tray_units;
  return [...new Set(units.map(({ tray }) => tray))].map((name) => {
    const inside = units.filter(({ tray }) => tray === name);
    return fold(`${name} (${inside.length})`, unitChips(planner, "", inside));
  });
}

/**
 * Returns what is special about this turn and those to come, folded away.
 * @param {GameState} state
 */
function turnTrack({ turn_track, status }) {
  const lines = turn_track
    .map(({ turn, name, notes }) => ({ turn, notes: [name, ...notes].filter(Boolean).join("; ") }))
    .filter(({ turn, notes }) => notes && turn >= status.turn)
    .map((box) => element("p", "", _("Turn {turn}: {notes}", box)));
  return lines.length > 0 && fold(_("Turn track"), lines);
}

/**
 * Returns the button for a decision's last choice, which asks first if units have no order.
 * @param {Game} game
 * @param {Decision} decision
 */
export function mainButton(game, decision) {
  const choice = decision.choices.at(-1);
  if (!choice) return null;
  const names = game.unorderedUnits.map((unit) => unit.name).join(", ");
  const reminder = element("p", "", element("b", "", _("No order yet:")), ` ${names}`);
  const give = () => choose(game, choice, names ? reminder : null);
  return button(names ? "order" : "primary order", choice.label, give);
}

/**
 * Returns the game's question. A tap on a lit cell narrows its answers to those about that cell.
 * @param {Planner} planner
 * @param {Decision} question
 * @returns {SheetContent}
 */
function questionSheet(planner, { prompt, choices }) {
  const { game } = planner;
  const { place } = planner.details.selection;
  const there = choices.filter(({ cells }) => cells.some(({ label }) => label === place?.label));
  return {
    key: `question ${prompt}`,
    heading: element("h2", "question", prompt),
    body:
      there.length > 0
        ? [
            there.map((each) => choiceButton(game, each, (choice) => choose(game, choice))),
            button("", _("Back"), () => planner.clear()),
          ]
        : choiceButtons(game, choices),
  };
}

/**
 * @param {Planner} planner
 * @param {NonNullable<Details["supply"]>} supply
 * @returns {SheetContent}
 */
export function supplySheet(planner, { whole, line, choices }) {
  const { game } = planner;
  const { place, supplyOf } = planner.details.selection;
  const sides = game.state.sides.map(({ id, name, colour }) =>
    button("chip", [swatch(colour), name], () => planner.adjust({ supplyOf: id }), {
      ariaPressed: String(id === supplyOf),
    }),
  );
  const legend = whole.areas.map(({ colour, name }) => element("span", "", swatch(colour), name));
  return {
    key: `supply ${place?.label}`,
    heading: heading(planner, _("Supply"), place?.label ?? _("Tap a cell to see its supply line.")),
    body: [
      (line ?? whole).messages.map((each) => messageLine(game, each)),
      choiceButtons(game, choices),
      element("div", "legend", legend),
      element("div", "chips", sides),
    ],
  };
}
