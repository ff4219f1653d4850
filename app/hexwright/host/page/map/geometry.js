/** Cells as shapes. Every cell of a map has the same outline about its centre. */

/** @import { MapMeasures, Point } from "../types.js" */

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(point: Point) => L.LatLng} */
export const toLatLng = ({ x, y }) => L.latLng(-y, x);

/** @type {(position: L.LatLng) => Point} */
export const toPoint = ({ lat, lng }) => ({ x: lng, y: -lat });

/**
 * @param {MapMeasures} map
 * @param {Point} centre
 */
export function corners(map, centre, scale = 1) {
  return map.outline.map(([x, y]) => ({ x: centre.x + x * scale, y: centre.y + y * scale }));
}

/**
 * @param {MapMeasures} map
 * @param {Point} centre
 */
function edges(map, centre) {
  return corners(map, centre).map((corner, index, all) => [corner, all[(index + 1) % all.length]]);
}

/**
 * Returns whether a point is in the cell with this centre.
 * @param {MapMeasures} map
 * @param {Point} centre
 * @param {Point} point
 */
export function contains(map, centre, point) {
  if (distance(centre, point) > 1) return false;
  const sides = edges(map, centre).map(
    ([a, b]) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x),
  );
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/**
 * Returns the edges of a set of cells that no two of them share.
 * @param {MapMeasures} map
 * @param {Point[]} centres
 */
export function border(map, centres) {
  /** @type {(x: number, y: number) => string} */
  const key = (x, y) => `${Math.round(x * 4)} ${Math.round(y * 4)}`;
  // The host rounds coordinates, so a centre is listed under each key that it could round to.
  const slack = [-0.01, 0.01];
  const inside = new Set(
    centres.flatMap(({ x, y }) => slack.flatMap((dx) => slack.map((dy) => key(x + dx, y + dy)))),
  );
  return centres.flatMap((centre) =>
    edges(map, centre).filter(
      ([a, b]) => !inside.has(key(a.x + b.x - centre.x, a.y + b.y - centre.y)),
    ),
  );
}

/**
 * Returns an edge as lines. A hex's level edge has a label just under it, and so gets a gap.
 * @param {MapMeasures} map
 * @param {Point[]} edge
 */
export function clearOfLabel(map, [a, b]) {
  if (map.outline.length !== 6 || Math.abs(a.y - b.y) > 0.05) return [[a, b]];
  /** @type {(share: number) => Point} */
  const along = (share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
  return [
    [a, along(0.15)],
    [along(0.85), b],
  ];
}
