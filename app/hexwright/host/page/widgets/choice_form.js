/** The form for the arguments that a choice asks for. */

import { element, fill } from "../dom.js";
import { openDialog } from "./dialogs.js";
import { errorMessage, messageLine } from "./messages.js";

/**
 * @import { Game } from "../game.js"
 * @import { Choice, Field } from "../types.js"
 */

/**
 * Returns a field's control, and a function that reads its value.
 * @param {Game} game
 * @param {Field} field
 * @returns {[HTMLElement, () => unknown]}
 */
function control(game, field) {
  if (field.shape === "choice" || field.shape === "side") {
    const sides = game.state.sides.map(({ id, name }) => [id, name]);
    const options = (field.shape === "side" ? sides : field.choices).map(
      ([value, title]) => new Option(title, value, false, value === field.default),
    );
    const select = element("select", "", options);
    return [select, () => select.value];
  }
  const input = element("input", "");
  if (field.shape === "bool") {
    Object.assign(input, { type: "checkbox", checked: Boolean(field.default) });
    return [input, () => input.checked];
  }
  Object.assign(input, { value: field.default ?? "", placeholder: field.empty });
  if (field.shape !== "int" && field.shape !== "number") return [input, () => input.value];
  const step = field.shape === "int" ? "1" : "any";
  Object.assign(input, { type: "number", min: field.low, max: field.high, step, required: true });
  return [input, () => input.valueAsNumber];
}

/**
 * Asks for a choice's arguments and gives its order. A refusal leaves the form open, and says why.
 * @param {Game} game
 * @param {Choice} choice
 * @returns {Promise<boolean>} Whether the order was given.
 */
export function askAndOrder(game, choice) {
  const title = choice.label.replace(/…$/, "");
  const controls = choice.asks.map((field) => control(game, field));
  const problem = element("div", "");
  const form = element(
    "form",
    "stack",
    messageLine(game, choice.message),
    choice.asks.map(({ label }, index) => element("label", "field", label, controls[index][0])),
    problem,
    element("button", "primary", title),
  );
  const dialog = openDialog(title, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = choice.asks.map(({ key }, index) => [key, controls[index][1]()]);
    try {
      await game.order(await game.lineOf(choice.order, Object.fromEntries(answers)));
      dialog.close("given");
    } catch (error) {
      fill(problem, messageLine(game, errorMessage(error)));
    }
  };
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "given"));
  });
}
