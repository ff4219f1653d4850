/** Tells the player what has just happened in the game. */

import { button, element } from "./dom.js";
import { _ } from "./text.js";
import { showNotice } from "./widgets/notices.js";

/**
 * @import { Game } from "./game.js"
 * @import { HistoryRow } from "./types.js"
 */

const MAX_LINES = 3;

/**
 * Returns the rows that were not there before. A row has no id, as that would show hidden steps.
 * @param {HistoryRow[]} rows
 * @param {HistoryRow[]} before
 */
function newRows(rows, before) {
  const known = before.map((row) => JSON.stringify(row));
  return rows.filter((row) => {
    const index = known.indexOf(JSON.stringify(row));
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
}

/**
 * Shows a notice of each change from now on.
 * @param {Game} game
 * @param {(tab: "report" | "orders") => unknown} openTab
 */
export function announceNews(game, openTab) {
  const history = () =>
    game.ask("history").then(
      ({ rows }) => rows,
      () => null,
    );
  let known = history();
  let { turn } = game.state.status;

  game.addEventListener("state", async () => {
    const isNewTurn = game.state.status.turn > turn;
    turn = game.state.status.turn;
    const earlier = known;
    known = history();
    const [before, rows] = await Promise.all([earlier, known]);
    if (!before || !rows) return;
    const lines = newRows(rows, before).flatMap(({ title, lines, taken_back }) => {
      const order = title || (lines.length > 1 ? `${lines[0]} …` : lines[0]);
      if (taken_back) return _("Taken back: {order}", { order });
      return lines.length > 0 ? lines : title;
    });
    if (lines.length === 0) return;
    // A whole turn is too long for a notice, and a part of it would mislead.
    const shown = isNewTurn && lines.length > MAX_LINES ? [] : lines.slice(-MAX_LINES);
    showNotice([
      isNewTurn && element("b", "", _("Turn {turn} has begun.", { turn })),
      shown.map((line) => element("p", "", line)),
      isNewTurn && button("link", _("Read the report"), () => openTab("report")),
      !isNewTurn &&
        lines.length > MAX_LINES &&
        button("link", _("History"), () => openTab("orders")),
    ]);
  });

  let writtenCount = game.writtenOrders?.length ?? 0;
  game.addEventListener("written", () => {
    const added = game.writtenOrders?.slice(writtenCount) ?? [];
    writtenCount = game.writtenOrders?.length ?? 0;
    if (added.length > 0) showNotice(_("Written down: {order}", { order: added.join("; ") }));
  });
}
