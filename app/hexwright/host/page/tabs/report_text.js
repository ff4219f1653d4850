/** A report or a briefing as elements. */

import { element, fold } from "../dom.js";

/** @import { Report, ReportItem } from "../types.js" */

/**
 * Returns a text with these names in bold.
 * @param {string} text
 * @param {string[]} names
 */
function withBold(text, names) {
  if (names.length === 0) return text;
  const escaped = [...names]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = text.split(new RegExp(`(${escaped.join("|")})`));
  return parts.map((part, index) => (index % 2 ? element("b", "", part) : part));
}

/** @param {ReportItem} item */
function entry({ lead, text, more, bold }) {
  return element(
    "div",
    "entry",
    element("p", "", lead && element("b", "", text ? `${lead}: ` : lead), withBold(text, bold)),
    more.map((line) => element("p", "more", withBold(line, bold))),
  );
}

/** @param {Report} report */
export function reportSections({ sections }) {
  return sections.map(({ heading, items, folded }) =>
    element(
      "section",
      "card",
      folded
        ? fold(heading, items.map(entry))
        : [heading && element("h3", "", heading), items.map(entry)],
    ),
  );
}
