/** Buttons for the orders that the game offers ready-made. */

import { button, element, icon } from "../dom.js";
import { askAndOrder } from "./choice_form.js";
import { confirmAction, openDialog } from "./dialogs.js";
import { messageLine } from "./messages.js";

/**
 * @import { Game } from "../game.js"
 * @import { Choice } from "../types.js"
 */

/** The most letters of a choice that shares a row with another. */
const MAX_SHORT_CHOICE = 50;

/**
 * Gives a choice's order, after asking for its arguments, or for a yes if it is fatal.
 * @param {Game} game
 * @param {Choice} choice
 * @param {HTMLElement | null} reminder Something else that needs a yes first.
 * @returns {Promise<boolean>} Whether it was given.
 */
export async function choose(game, choice, reminder = null) {
  if (choice.asks.length > 0) return askAndOrder(game, choice);
  if (reminder || choice.message?.tone === "fatal") {
    const warning = messageLine(game, choice.message);
    if (!(await confirmAction(choice.label, reminder, warning))) return false;
  }
  await game.order(await game.lineOf(choice.order));
  return true;
}

/**
 * Returns a button with a choice's label, and its message below. An illegal one tells why.
 * @param {Game} game
 * @param {Choice} choice
 * @param {(choice: Choice) => unknown} onChosen
 */
export function choiceButton(game, choice, onChosen) {
  const { label, message, disabled, effect } = choice;
  const detail = message && element("small", message.tone ?? "", message.text);
  const content = element(
    "span",
    "",
    element("b", "", label),
    effect && element("small", "", effect),
    detail,
  );
  const kind =
    label.length + (message?.text.length ?? 0) > MAX_SHORT_CHOICE ? "choice long" : "choice";
  if (!disabled) return button(`${kind} order`, content, () => onChosen(choice));
  return button(`${kind} illegal`, content, () => openDialog(label, messageLine(game, message)));
}

/**
 * @param {Choice} one
 * @param {Choice} other
 */
function haveSameObstacle(one, other) {
  const areIllegal = [one, other].every(({ disabled, menu }) => disabled && !menu);
  return areIllegal && one.message?.text === other.message?.text;
}

/**
 * Returns a button for each choice, but only one for all that name the same menu, and one for all
 * that are illegal for the same reason.
 * @param {Game} game
 * @param {Choice[]} choices
 * @param {(choice: Choice) => unknown} onChosen
 */
export function choiceButtons(game, choices, onChosen = (choice) => choose(game, choice)) {
  /** @param {string} menu */
  const openMenu = (menu) => {
    /** @param {Choice} choice */
    const pick = (choice) => {
      dialog.close();
      return onChosen(choice);
    };
    const items = choices.filter((choice) => choice.menu === menu);
    const dialog = openDialog(
      menu,
      items.map((choice) => choiceButton(game, choice, pick)),
    );
  };
  const buttons = choices.map((choice) => {
    const { menu } = choice;
    if (!menu) {
      const alike = choices.filter((other) => other === choice || haveSameObstacle(other, choice));
      const label = alike.map((each) => each.label).join(", ");
      const shown = alike.length > 1 ? { ...choice, label, effect: "" } : choice;
      return alike[0] === choice && choiceButton(game, shown, onChosen);
    }
    const isFirst = choices.find((other) => other.menu === menu) === choice;
    return (
      isFirst && button("choice", [element("b", "", menu), icon("right")], () => openMenu(menu))
    );
  });
  return choices.length > 0 && element("div", "choices", buttons);
}
