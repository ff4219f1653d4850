/** The tab with the briefing, and how the goals stand. */

import { element, icon } from "../dom.js";
import { _ } from "../text.js";
import { reportSections } from "./report_text.js";

/** @import { Tab, TabContext } from "./tabs.js" */

/**
 * @param {TabContext} context
 * @returns {Tab}
 */
export function briefingTab({ game }) {
  return {
    id: "briefing",
    title: _("Briefing"),
    async content() {
      const { title, status, seat } = game.state;
      const own = status.goals.filter(({ side }) => side === seat.viewer);
      const briefing = await game.ask("briefing");
      // Its own list of the goals does not say how they stand.
      const sections = briefing.sections.filter(
        ({ items }) => !items.every((item) => own.some(({ text }) => text === item.text)),
      );
      const goals = own.map(({ text, state }) =>
        element("p", `goal ${state}`, icon(state === "failed" ? "close" : state), text),
      );
      return [
        element("h2", "", title),
        goals.length > 0 && element("section", "card", element("h3", "", _("Goals")), goals),
        reportSections({ ...briefing, sections }),
      ];
    },
  };
}
