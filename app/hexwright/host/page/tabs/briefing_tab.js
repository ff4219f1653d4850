/** The tab with the briefing, how the goals stand, and the charts. */

import { button, element, icon } from "../dom.js";
import { _ } from "../text.js";
import { reportSections } from "./report_text.js";

/** @import { Tab, TabContext } from "./tabs.js" */

/**
 * @param {TabContext} context
 * @returns {Tab}
 */
export function briefingTab({ game, refresh }) {
  /** @type {Map<string, string>} The addresses of the open charts' pictures, by their keys. */
  const opened = new Map();

  /** @param {[string, string]} chart */
  function chartCard([name, key]) {
    const src = opened.get(key);
    const toggle = async () => {
      if (src) {
        opened.delete(key);
        URL.revokeObjectURL(src);
      } else {
        const picture = await game.connection.fetch(`api/page/chart/${encodeURIComponent(key)}`);
        opened.set(key, URL.createObjectURL(picture));
      }
      return refresh();
    };
    return [
      button("", name, toggle, { ariaExpanded: String(Boolean(src)) }),
      src && element("div", "chart-picture", Object.assign(new Image(), { src, alt: name })),
    ];
  }

  return {
    id: "briefing",
    title: _("Briefing"),
    async content() {
      const { title, status, seat, charts } = game.state;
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
        charts.length > 0 &&
          element("section", "card", element("h3", "", _("Charts")), charts.map(chartCard)),
      ];
    },
  };
}
