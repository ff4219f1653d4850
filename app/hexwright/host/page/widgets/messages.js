/** The rules' sentences, each with a link to the rule behind it. */

import { Refusal } from "../connection.js";
import { button, element } from "../dom.js";
import { _ } from "../text.js";
import { openDialog } from "./dialogs.js";

/**
 * @import { Game } from "../game.js"
 * @import { Message } from "../types.js"
 */

/**
 * @param {Game} game
 * @param {Message | null | undefined} message
 * @param {string} lead What it is about, to be set in bold before it.
 */
export function messageLine(game, message, lead = "") {
  if (!message) return null;
  const { text, rule, tone = "plain" } = message;
  // A bare number would read as a cell's name.
  const label = _("Rule {number}", { number: rule ?? "" });
  return element(
    "p",
    `message ${tone}`,
    lead && element("b", "", `${lead}: `),
    text,
    rule && button("rule", label, () => showRule(game, rule)),
  );
}

/**
 * @param {unknown} error
 * @returns {Message}
 */
export function errorMessage(error) {
  const text = error instanceof Error ? error.message : String(error);
  return { text, rule: error instanceof Refusal ? error.rule : "", tone: "fatal" };
}

/**
 * @param {Game} game
 * @param {string} number
 */
async function showRule(game, number) {
  const { title, paragraphs, rulings } = await game.ask("rule", { number });
  openDialog(
    `${number} · ${title}`,
    paragraphs.map((text) => element("p", "", text)),
    rulings.map((text) => element("p", "ruling", text)),
  );
}
