/** The map on screen: its tiles, pinch and pan, and keeping things in sight. */

import { element } from "../dom.js";
import { toLatLng, toPoint } from "./geometry.js";
import { CRS, Tiles } from "./tiles.js";

/**
 * @import { Connection } from "../connection.js"
 * @import { MapMeasures, Point } from "../types.js"
 */

/** The least and the most pixels across a cell to which the page zooms by itself. */
const MIN_CELL = 32;
const MAX_CELL = 110;
const MIN_CELL_WITH_TEXT = 60;
const MARGIN = 12;

/** The Leaflet map, in the host's map coordinates. */
export class MapView {
  #connection;
  #coveredHeight;
  #credit = element("small", "credit");
  #picture = "";
  /** @type {Tiles[]} The newest is last. The others show until it has loaded. */
  #layers = [];

  /**
   * @param {HTMLElement} container
   * @param {Connection} connection
   * @param {MapMeasures} measures
   * @param {() => number} coveredHeight Returns how many pixels at the map's foot are covered.
   */
  constructor(container, connection, measures, coveredHeight) {
    this.#connection = connection;
    this.#coveredHeight = coveredHeight;
    this.measures = measures;
    this.leaflet = L.map(container, {
      crs: CRS,
      renderer: L.svg({ padding: 1 }),
      attributionControl: false,
      zoomControl: false,
      doubleClickZoom: false,
      boxZoom: false,
      bounceAtZoomLimits: false,
      fadeAnimation: false,
      trackResize: false,
      zoomSnap: 0,
      wheelPxPerZoomLevel: 40,
      zoomAnimationThreshold: 8,
      maxZoom: CRS.zoom(2 ** measures.max_zoom),
    });
    container.append(this.#credit);
    new ResizeObserver(() => this.leaflet.invalidateSize({ pan: false })).observe(container);
    this.leaflet.on("zoomend", () => container.classList.toggle("far", this.cellSize < 26));
    this.leaflet.on("dragend", () => this.leaflet.once("moveend", () => this.#stayOnMap()));
  }

  /** How many pixels a cell is across. */
  get cellSize() {
    return CRS.scale(this.leaflet.getZoom());
  }

  /**
   * @param {"click" | "mousemove"} type
   * @param {(point: Point) => void} listener
   */
  onPointer(type, listener) {
    this.leaflet.on(type, (event) => listener(toPoint(event.latlng)));
  }

  /**
   * Shows a picture of the map, in place of the last once it has loaded.
   * @param {MapMeasures} measures
   * @param {number} [turn] The past turn that it is of.
   */
  showPicture(measures, turn) {
    this.#credit.textContent = measures.credit;
    const picture = `${measures.picture} ${turn}`;
    if (picture === this.#picture) return;
    this.#picture = picture;
    this.measures = measures;
    this.leaflet.setMinZoom(Math.max(0, CRS.zoom(200 / Math.max(measures.width, measures.height))));
    for (const unfinished of this.#layers.splice(1)) unfinished.remove();
    const tiles = new Tiles(this.#connection, measures, turn);
    this.#layers.push(tiles);
    tiles.once("load", () => {
      for (const old of this.#layers.splice(0, this.#layers.indexOf(tiles))) old.remove();
    });
    tiles.addTo(this.leaflet);
  }

  /** Returns the part of the container that nothing covers, less a margin. */
  #clearArea() {
    const { x, y } = this.leaflet.getSize();
    return L.bounds(
      [MARGIN, MARGIN],
      [x - MARGIN, Math.max(120, y - this.#coveredHeight()) - MARGIN],
    );
  }

  /**
   * Centres a box in the clear area, as large as fits between two sizes of cell.
   * @param {L.Bounds} box
   * @param {number} minCell
   * @param {number} maxCell
   */
  #frame(box, minCell, maxCell) {
    const [area, size] = [this.#clearArea(), box.getSize()];
    const fitting = Math.min(area.getSize().x / size.x, area.getSize().y / size.y);
    const cell = Math.max(minCell, Math.min(maxCell, fitting));
    /** @type {(axis: "x" | "y", length: number) => number} Keeps the map's edge from coming in. */
    const middle = (axis, length) => {
      const half = area.getSize()[axis] / cell / 2;
      if (length < 2 * half) return length / 2;
      return Math.max(half, Math.min(length - half, box.getCenter()[axis]));
    };
    const centre = L.point(middle("x", this.measures.width), middle("y", this.measures.height));
    const shift = this.leaflet.getSize().divideBy(2).subtract(area.getCenter()).divideBy(cell);
    this.leaflet.setView(toLatLng(centre.add(shift)), CRS.zoom(cell));
  }

  get #wholeMap() {
    return L.bounds([0, 0], [this.measures.width, this.measures.height]);
  }

  showWholeMap() {
    this.#frame(this.#wholeMap, 1, MAX_CELL);
  }

  /**
   * Shows the whole map if its cells would be big enough, and else the part with the points.
   * @param {Point[]} points
   */
  open(points) {
    const { x, y } = this.#clearArea().getSize();
    const cell = Math.min(x / this.measures.width, y / this.measures.height);
    if (cell >= MIN_CELL || points.length === 0) this.showWholeMap();
    else this.#frame(boxAround(points, 3), MIN_CELL, 48);
  }

  /**
   * Brings the points into sight at a size for a finger, unless they already are.
   * @param {Point[]} points
   * @param {boolean} hasText Whether the cells need room for a text.
   */
  reveal(points, hasText = false) {
    const minCell = hasText ? MIN_CELL_WITH_TEXT : MIN_CELL;
    const box = boxAround(points, 0.5);
    const onScreen = [box.getTopLeft(), box.getBottomRight()].map((corner) =>
      this.leaflet.latLngToContainerPoint(toLatLng(corner)),
    );
    const isInSight = this.#clearArea().pad(0.03).contains(L.bounds(onScreen));
    if (!isInSight || this.cellSize < minCell - 1) this.#frame(box, minCell, this.cellSize);
  }

  /**
   * Returns whether a point is on the screen, and not covered.
   * @param {Point} point
   */
  isInSight(point) {
    return this.#clearArea().contains(this.leaflet.latLngToContainerPoint(toLatLng(point)));
  }

  /**
   * Centres the points, and zooms out as far as it takes to show them all.
   * @param {Point[]} points
   */
  follow(points) {
    this.#frame(boxAround(points, 1.5), 1, this.cellSize);
  }

  /**
   * Pans no more than it takes for a cell and a little around it to be in sight.
   * @param {Point} point
   */
  panTo(point) {
    const room = Math.min(56, this.cellSize);
    this.leaflet.panInside(toLatLng(point), {
      paddingTopLeft: [room, room],
      paddingBottomRight: [room, room + this.#coveredHeight()],
    });
  }

  /** Pans back if the map has been flung out of sight. */
  #stayOnMap() {
    const { x, y } = toPoint(this.leaflet.containerPointToLatLng(this.#clearArea().getCenter()));
    const { width, height } = this.measures;
    this.panTo({ x: Math.max(0, Math.min(width, x)), y: Math.max(0, Math.min(height, y)) });
  }
}

/**
 * @param {Point[]} points
 * @param {number} room
 */
function boxAround(points, room) {
  return L.bounds(
    points.flatMap(({ x, y }) => [L.point(x - room, y - room), L.point(x + room, y + room)]),
  );
}
