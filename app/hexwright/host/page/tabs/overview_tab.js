/** The tab with the game's own lists, tables and charts, such as battles and standings. */

import { button, element, iconButton, svg, swatch } from "../dom.js";
import { _ } from "../text.js";
import { choiceButtons } from "../widgets/choices.js";
import { messageLine } from "../widgets/messages.js";

/**
 * @import { Chart, OverviewRow } from "../types.js"
 * @import { Tab, TabContext } from "./tabs.js"
 */

/**
 * @param {TabContext} context
 * @returns {Tab}
 */
export function overviewTab(context) {
  const { game, refresh } = context;
  const { overviews } = game.state.features;
  let shown = overviews[0][0];

  return {
    id: "overview",
    title: overviews.length === 1 ? overviews[0][1] : _("Overview"),
    hasNews: () => game.state.urgent_overviews.length > 0,
    open(key) {
      shown = key ?? game.state.urgent_overviews[0] ?? shown;
    },
    async content() {
      const { rows, table, charts } = await game.ask("overview", { key: shown });
      const switches = overviews.map(([key, title]) => {
        const show = () => {
          shown = key;
          return refresh();
        };
        return button("", title, show, { ariaPressed: String(key === shown) });
      });
      return [
        overviews.length > 1 && element("div", "segments", switches),
        table.length > 0 && tableCard(table),
        rows.map((row) => rowCard(context, row)),
        charts
          .filter(({ series }) => series.some(({ points }) => points.length > 1))
          .map(chartCard),
      ];
    },
  };
}

/**
 * @param {TabContext} context
 * @param {OverviewRow} row
 */
function rowCard({ game, showPlace }, { heading, colour, cell, messages, choices }) {
  if (!heading && messages.length + choices.length === 0) return null;
  return element(
    "section",
    "card",
    heading &&
      element(
        "div",
        "heading",
        colour && swatch(colour),
        element("h3", "", heading),
        cell && iconButton("map", _("Show it on the map"), () => showPlace(cell)),
      ),
    messages.map((message) => messageLine(game, message)),
    choiceButtons(game, choices),
  );
}

/** @param {string[][]} rows */
function tableCard(rows) {
  const lines = rows.map((cells, index) =>
    element(
      "tr",
      "",
      cells.map((text) => element(index ? "td" : "th", "", text)),
    ),
  );
  return element("section", "card wide", element("table", "", lines));
}

/** @param {Chart} chart */
function chartCard({ title, series }) {
  const points = series.flatMap((each) => each.points);
  const turns = points.map(([turn]) => turn);
  const [first, last] = [Math.min(...turns), Math.max(...turns)];
  const most = Math.max(1, ...points.map(([, value]) => value));
  const lines = series.map(({ colour, points }) => {
    const placed = points.map(([turn, value]) => [
      30 + (280 * (turn - first)) / (last - first),
      100 - (90 * value) / most,
    ]);
    return svg("polyline", { points: placed.join(" "), stroke: colour });
  });
  /** @type {(x: number, y: number, text: string | number) => SVGElement} */
  const label = (x, y, text) => svg("text", { x, y }, String(text));
  const chart = svg(
    "svg",
    { class: "chart", viewBox: "0 0 320 120", role: "img", "aria-label": title },
    svg("path", { d: "M30 10V100H310" }),
    [label(24, 14, most), label(24, 103, 0), label(310, 116, _("Turn {turn}", { turn: last }))],
    lines,
  );
  const legend = series.map(({ colour, name }) => element("span", "", swatch(colour), name));
  return element(
    "section",
    "card",
    element("h3", "", title),
    chart,
    element("div", "legend", legend),
  );
}
