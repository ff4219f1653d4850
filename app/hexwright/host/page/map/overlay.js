/** Draws previews over the map's picture. */

import { element } from "../dom.js";
import { border, clearOfLabel, corners, toLatLng } from "./geometry.js";

/**
 * @import { Area, Point, Preview } from "../types.js"
 * @import { MapView } from "./map_view.js"
 */

export const COLOURS = {
  ink: "#16181b",
  paper: "#ffffff",
  lit: "#5cd3ff",
  good: "#40c057",
  risky: "#ffa928",
  fatal: "#ff4d4d",
};

/** A layer of shapes over the map, which are cleared together. */
export class Overlay {
  #view;
  #shapes = L.layerGroup();

  /** @param {MapView} view */
  constructor(view) {
    this.#view = view;
    this.#shapes.addTo(view.leaflet);
  }

  clear() {
    this.#shapes.clearLayers();
  }

  /**
   * @param {Point[]} centres
   * @param {string} colour
   * @param {number} opacity
   */
  tint(centres, colour, opacity, scale = 1) {
    const rings = centres.map((at) => [corners(this.#view.measures, at, scale).map(toLatLng)]);
    const style = { stroke: false, fillColor: colour, fillOpacity: opacity, smoothFactor: 0 };
    L.polygon(rings, { ...style, interactive: false }).addTo(this.#shapes);
  }

  /**
   * Draws lines with a dark edge, so that they show on any picture.
   * @param {Point[][]} lines
   * @param {string} colour
   */
  lines(lines, colour, weight = 3, dashArray = "") {
    const points = lines.map((line) => line.map(toLatLng));
    const edge = {
      color: COLOURS.ink,
      weight: weight + (dashArray ? 1.5 : 3),
      opacity: dashArray ? 0.5 : 0.75,
    };
    for (const style of [edge, { color: colour, weight }]) {
      L.polyline(points, { ...style, dashArray, interactive: false }).addTo(this.#shapes);
    }
  }

  /**
   * Draws a line around a set of cells.
   * @param {Point[]} centres
   * @param {string} colour
   */
  outline(centres, colour, weight = 2, dashArray = "") {
    const { measures } = this.#view;
    const edges = border(measures, centres);
    const lines = dashArray ? edges : edges.flatMap((edge) => clearOfLabel(measures, edge));
    this.lines(lines, colour, weight, dashArray);
  }

  /**
   * Writes a few letters on a coloured patch.
   * @param {Point} at
   * @param {string} text
   * @param {string} colour
   * @param {string} className "minor" hides it when the map is zoomed far out.
   */
  badge(at, text, colour, className = "") {
    const html = element("span", colour === COLOURS.ink ? "dark" : "", text);
    html.style.background = colour;
    const icon = L.divIcon({ html, className: `badge ${className}`, iconSize: [0, 0] });
    L.marker(toLatLng(at), { icon, interactive: false, keyboard: false }).addTo(this.#shapes);
  }

  /**
   * Marks where a unit would stand: with an arrowhead if it has a bearing, and else a disc.
   * @param {Point} at
   * @param {string} colour
   * @param {number} [bearing]
   */
  ghost(at, colour, bearing) {
    const style = { color: COLOURS.paper, weight: 2, fillColor: colour, fillOpacity: 0.9 };
    const options = { ...style, interactive: false };
    if (bearing === undefined) {
      L.circle(toLatLng(at), { ...options, radius: 0.26 }).addTo(this.#shapes);
      return;
    }
    const arrowhead = [0, 140, 180, 220].map((turn) => {
      const [angle, reach] = [((bearing + turn) * Math.PI) / 180, turn === 180 ? 0.14 : 0.42];
      return toLatLng({ x: at.x + reach * Math.sin(angle), y: at.y - reach * Math.cos(angle) });
    });
    L.polygon(arrowhead, options).addTo(this.#shapes);
  }

  /** @param {Area} area */
  area({ cells, colour, filled, quiet }) {
    if (filled) this.tint(cells, colour, quiet ? 0.14 : 0.35);
    this.outline(cells, colour, 1.5, quiet || !filled ? "4 5" : "");
  }

  /** @param {Preview} preview */
  preview({ areas, paths, strokes, links }) {
    for (const area of areas) this.area(area);
    for (const path of paths) this.lines([path.cells], path.colour, 3, path.planned ? "6 7" : "");
    for (const { points, colour, thin, dashed } of strokes) {
      const line = points.map(([x, y]) => ({ x, y }));
      if (line.length === 1) {
        const style = { radius: 5, color: COLOURS.ink, weight: 1, fillColor: colour };
        const options = { ...style, fillOpacity: 1, interactive: false };
        L.circleMarker(toLatLng(line[0]), options).addTo(this.#shapes);
      } else this.lines([line], colour, thin ? 1.5 : 3, thin || dashed ? "4 6" : "");
    }
    for (const { start, end, colour, planned, text } of links) {
      if (start.label === end.label) this.outline([end], colour, 3);
      else this.lines([[start, end]], colour, planned ? 2 : 3, planned ? "2 6" : "");
      if (text) this.badge({ x: end.x, y: end.y + 0.55 }, text, COLOURS.ink, "minor");
    }
  }
}
