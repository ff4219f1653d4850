/** The map's picture, in tiles that the host paints. */

import { NoAnswer, pause, RETRY_MS } from "../connection.js";

/**
 * @import { Connection } from "../connection.js"
 * @import { MapMeasures } from "../types.js"
 */

/**
 * The map's coordinates. A cell doubles in two levels of zoom, not one, so that tiles are never
 * scaled by much, and their labels keep their size.
 * @type {L.CRS}
 */
export const CRS = L.extend({}, L.CRS.Simple, {
  scale: (/** @type {number} */ zoom) => 2 ** (zoom / 2),
  zoom: (/** @type {number} */ scale) => 2 * Math.log2(scale),
});

/** A layer that fetches one picture's tiles with the link's token. */
export class Tiles extends L.GridLayer {
  #connection;
  #query;
  /** @type {WeakMap<HTMLElement, AbortController>} */
  #requests = new WeakMap();

  /**
   * @param {Connection} connection
   * @param {MapMeasures} map
   * @param {number} [turn] A past turn to show the end of.
   */
  constructor(connection, map, turn) {
    super({
      tileSize: map.tile_size,
      bounds: L.latLngBounds([-map.height, 0], [0, map.width]),
      maxNativeZoom: CRS.zoom(2 ** map.max_zoom),
      updateWhenZooming: false,
      updateWhenIdle: false,
      keepBuffer: 1,
    });
    this.#connection = connection;
    // Never 1, since between two zooms a tile is enlarged a little.
    this.#query = `ratio=${devicePixelRatio > 2 ? 3 : 2}${turn === undefined ? "" : `&turn=${turn}`}`;
    this.on("tileunload", ({ tile }) => this.#requests.get(tile)?.abort());
  }

  /**
   * @override
   * @param {L.Coords} coords
   * @param {L.DoneCallback} done
   */
  createTile({ x, y, z }, done) {
    const image = Object.assign(new Image(), { alt: "" });
    const request = new AbortController();
    this.#requests.set(image, request);
    this.#load(image, `api/page/tile/${z / 2}/${x}/${y}?${this.#query}`, request.signal).then(
      () => request.signal.aborted || done(undefined, image),
      (error) => request.signal.aborted || done(error, image),
    );
    return image;
  }

  /**
   * Fetches a tile until it comes or is no longer wanted. An address alone could carry no token.
   * @param {HTMLImageElement} image
   * @param {string} path
   * @param {AbortSignal} signal
   */
  async #load(image, path, signal) {
    while (!signal.aborted) {
      try {
        const address = URL.createObjectURL(await this.#connection.fetch(path, { signal }));
        image.src = address;
        return await image.decode().finally(() => URL.revokeObjectURL(address));
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
        await pause(RETRY_MS);
      }
    }
  }
}
