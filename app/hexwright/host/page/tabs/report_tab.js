/** The tab with the latest report, and those of past turns. */

import { button, element, iconButton } from "../dom.js";
import { _ } from "../text.js";
import { reportSections } from "./report_text.js";

/** @import { Tab, TabContext } from "./tabs.js" */

/**
 * @param {TabContext} context
 * @returns {Tab}
 */
export function reportTab({ game, refresh, showPast }) {
  /** @type {number | null} The past turn that is shown, or null for the latest report. */
  let turn = null;
  let readTurn = game.state.status.turn;

  /** @param {number} to */
  const go = (to) => {
    turn = to < game.state.status.turn ? to : null;
    return refresh();
  };

  return {
    id: "report",
    title: _("Report"),
    hasNews: () => game.state.status.turn > readTurn,
    open() {
      turn = null;
    },
    async content() {
      readTurn = game.state.status.turn;
      const shown = Math.min(turn ?? readTurn, readTurn);
      const past = shown < readTurn ? await game.ask("turn", { turn: shown }) : null;
      const report = past?.report ?? (await game.ask("report"));
      return [
        element(
          "div",
          "heading pager",
          iconButton("left", _("Earlier turn"), () => go(shown - 1), { disabled: shown <= 1 }),
          element("h2", "", past ? _("Turn {turn}", { turn: shown }) : _("Latest report")),
          iconButton("right", _("Later turn"), () => go(shown + 1), { disabled: !past }),
        ),
        past && button("", _("Show it on the map"), () => showPast({ turn: shown, map: past.map })),
        reportSections(report),
      ];
    },
  };
}
