/** The small parts of the sheet: its heading, dials, facings and the chips of units. */

import { button, element, icon, iconButton, swatch } from "../dom.js";
import { _, riskText } from "../text.js";
import { messageLine } from "../widgets/messages.js";

/**
 * @import { Child } from "../dom.js"
 * @import { Dial, MovePreview, Unit } from "../types.js"
 * @import { Planner } from "./planner.js"
 */

/**
 * @param {Planner} planner
 * @param {string} title
 * @param {string} subtitle
 * @param {Child} lead What stands before the title.
 */
export function heading(planner, title, subtitle, lead = null) {
  return [
    lead,
    element("div", "", element("h2", "", title), subtitle && element("small", "", subtitle)),
    iconButton("close", _("Close"), () => planner.clear()),
  ];
}

/** @param {Planner} planner */
export function backButton(planner) {
  return iconButton("left", _("Back"), () => planner.back());
}

/**
 * @param {Planner} planner
 * @param {Dial[]} dials
 */
export function dialRow(planner, dials) {
  const steppers = dials.map(({ key, label, value, low, high }) =>
    element(
      "div",
      "stepper",
      iconButton("minus", `${label} −1`, () => planner.turnDial(key, -1), {
        disabled: value <= low,
      }),
      element("span", "", element("small", "", label), element("b", "", String(value))),
      iconButton("plus", `${label} +1`, () => planner.turnDial(key, 1), {
        disabled: value >= high,
      }),
    ),
  );
  const messages = dials.map((dial) => messageLine(planner.game, dial.message));
  const canTurn = dials.some(({ low, high }) => low < high);
  return [canTurn && element("div", "dials", steppers), messages];
}

/**
 * Returns a button for every facing. Those that are impossible keep their places, disabled.
 * @param {Planner} planner
 * @param {MovePreview} move
 */
export function facingRow(planner, move) {
  const risks = new Map(move.facings);
  const buttons = planner.game.state.map.bearings.map((bearing, index) => {
    const facing = index + 1;
    const [arrow, risk] = [icon("arrow"), risks.get(facing)];
    arrow.style.rotate = `${bearing}deg`;
    const note = risk ? element("small", risk >= 1 ? "fatal" : "risky", riskText(risk)) : null;
    return button("", [arrow, String(facing), note], () => planner.adjust({ facing }), {
      ariaLabel: _("Facing {facing}", { facing }),
      ariaPressed: String(facing === move.plan?.values.facing),
      disabled: risk === undefined,
    });
  });
  return risks.size > 0 && element("div", "facings", buttons);
}

/**
 * Returns a row of units, each of which a tap selects.
 * @param {Planner} planner
 * @param {string} label
 * @param {Unit[]} units
 * @param {(id: string) => unknown} onTap
 */
export function unitChips(planner, label, units, onTap = (id) => planner.select({ units: [id] })) {
  const { selection } = planner.details;
  // Names that only tell units apart by their cells would not fit side by side.
  const cells = new Set(units.map(({ at }) => at.label));
  const byCell =
    cells.size === units.length && units.every(({ name, at }) => name.includes(at.label));
  const chips = units.map(({ id, name, at, style, has_order }) => {
    const ariaLabel = has_order ? _("{unit}: has its order", { unit: name }) : name;
    const state = { ariaPressed: String(selection.units.includes(id)), ariaLabel };
    const text = byCell && cells.size > 1 ? at.label : name;
    return button(
      "chip",
      [swatch(style.colour), text, has_order && icon("met")],
      () => onTap(id),
      state,
    );
  });
  return units.length > 0 && element("div", "chips", element("small", "", label), chips);
}
