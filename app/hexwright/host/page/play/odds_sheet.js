/** The sheet while an attack on a combat table is put together. */

import { button, element, swatch } from "../dom.js";
import { _, percent } from "../text.js";
import { messageLine } from "../widgets/messages.js";
import { heading } from "./controls.js";

/**
 * @import { Odds } from "../types.js"
 * @import { SheetContent } from "../widgets/sheet.js"
 * @import { Planner } from "./planner.js"
 */

/**
 * @param {Planner} planner
 * @param {Odds} odds
 * @returns {SheetContent}
 */
export function oddsSheet(planner, odds) {
  const { game } = planner;
  const chips = odds.candidates
    .flatMap((id) => game.unit(id) ?? [])
    .map(({ id, name, style }) =>
      button("chip", [swatch(style.colour), name], () => planner.toggleAttackers([id]), {
        ariaPressed: String(odds.attackers.includes(id)),
      }),
    );
  const results = odds.results.map(({ code, chance, meaning, hurts_defender }) => [
    element("b", hurts_defender ? "good" : "", code),
    element("span", "", percent(chance)),
    element("small", "", meaning),
  ]);
  const title = _("Attack on {cell}", { cell: odds.cell.label });
  const defenders = game.state.units.filter(({ at }) => at.label === odds.cell.label);
  const names = defenders.map(({ name }) => name).join(", ");
  return {
    key: `odds ${odds.cell.label}`,
    heading: heading(planner, title, names, element("strong", "chance", odds.column || "?")),
    body: [
      element("div", "chips", element("small", "", _("Attackers:")), chips),
      element("p", "", element("b", "", odds.summary)),
      messageLine(game, odds.refusal ?? odds.wait),
      element("div", "results", results),
    ],
    actions: button("primary order", _("Attack!"), () => planner.attackTogether(), {
      disabled: !odds.order,
    }),
  };
}
