/** A unit's attacks: a button for each that is legal, and the reasons against the rest. */

import { button, element, fold } from "../dom.js";
import { distance } from "../map/geometry.js";
import { _, percent } from "../text.js";
import { openDialog } from "../widgets/dialogs.js";
import { messageLine } from "../widgets/messages.js";

/**
 * @import { Game } from "../game.js"
 * @import { Attack, Unit } from "../types.js"
 * @import { Planner } from "./planner.js"
 */

/** The most targets whose forbidden attacks are explained. */
const MAX_TARGETS = 12;

/**
 * Returns the legal attacks as buttons, the best first.
 * @param {Planner} planner
 * @param {Attack[]} attacks
 */
export function attackButtons(planner, attacks) {
  const legal = attacks.filter((attack) => attack.order).sort((a, b) => b.chance - a.chance);
  return legal.map((attack) => {
    const target = planner.game.unit(attack.target)?.name ?? attack.target;
    const title = attack.label
      ? _("Attack {target} with {weapon}", { target, weapon: attack.label })
      : _("Attack {target}", { target });
    const content = [
      element("span", "", element("b", "", title), element("small", "", attack.message.text)),
      element("strong", "chance", attack.badge || percent(attack.chance)),
    ];
    const give = () =>
      attack.max_count > 1 ? askCount(planner, attack, title) : planner.attack(attack, 1);
    return button("choice order attack", content, give, { ariaPressed: String(attack.ordered) });
  });
}

/**
 * Asks how many of a weapon to use at once.
 * @param {Planner} planner
 * @param {Attack} attack
 * @param {string} title
 */
function askCount(planner, attack, title) {
  const buttons = Array.from({ length: attack.max_count }, (_each, index) => {
    const count = index + 1;
    const chance = percent(1 - (1 - attack.chance) ** count);
    const detail = count > 1 ? _("at least one hits: {chance}", { chance }) : chance;
    const content = [element("b", "", `${attack.label} × ${count}`), element("small", "", detail)];
    return button("choice order", element("span", "", content), () => {
      dialog.close();
      return planner.attack(attack, count);
    });
  });
  const dialog = openDialog(title, messageLine(planner.game, attack.message), buttons);
}

/**
 * Returns why attacks on one target are forbidden. Weapons with the same reason share a line.
 * @param {Game} game
 * @param {Attack[]} attacks
 */
export function reasons(game, attacks) {
  const forbidden = attacks.filter((attack) => !attack.order);
  return [...new Set(forbidden.map(({ message }) => message.text))].map((text) => {
    const same = forbidden.filter(({ message }) => message.text === text);
    const weapons = same.flatMap(({ label }) => label || []);
    return messageLine(game, same[0].message, weapons.join(", "));
  });
}

/**
 * Returns the reasons against each forbidden attack, folded away, the nearest target first.
 * @param {Game} game
 * @param {Unit} attacker
 * @param {Attack[]} attacks
 */
export function whyNot(game, attacker, attacks) {
  const ids = new Set(attacks.filter((attack) => !attack.order).map(({ target }) => target));
  const targets = game.state.units
    .filter((unit) => ids.has(unit.id))
    .sort((a, b) => distance(a, attacker) - distance(b, attacker))
    .slice(0, MAX_TARGETS);
  const parts = targets.map((unit) => [
    element("h3", "", _("Against {unit}", { unit: unit.name })),
    reasons(
      game,
      attacks.filter(({ target }) => target === unit.id),
    ),
  ]);
  return targets.length > 0 && fold(_("Attacks that it cannot make"), parts);
}
