/** Sends changes to the host so that none is lost and none is carried out twice. */

import { NoAnswer, pause, RETRY_MS } from "./connection.js";
import { Stored } from "./storage.js";

/**
 * @import { Connection } from "./connection.js"
 * @typedef {{path: string, text?: string}} Change
 * @typedef {Change & {id: string, revision: number}} Queued
 */

/** Keeps each change under its id until it is answered. The host carries an id out only once. */
export class Outbox {
  #connection;
  #queue = new Stored("outbox", /** @type {Queued[]} */ ([]));

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  get isEmpty() {
    return this.#queue.value.length === 0;
  }

  /**
   * @param {Change[]} changes
   * @param {number} revision The revision that the player was looking at.
   */
  add(changes, revision) {
    // Not `randomUUID`, which a page on the local network lacks, as it has no HTTPS.
    const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#queue.value = changes.map((change) => ({ ...change, id: newId(), revision }));
  }

  /** Sends the changes in turn, for as long as it takes. A refusal is thrown, and drops the rest. */
  async send() {
    while (!this.isEmpty) {
      const [{ path, ...body }, ...rest] = this.#queue.value;
      try {
        const { revision } = await this.#connection.json(path, { body });
        this.#queue.value = rest.map((change) => ({ ...change, revision }));
      } catch (error) {
        if (!(error instanceof NoAnswer)) {
          this.#queue.value = [];
          throw error;
        }
        await pause(RETRY_MS);
      }
    }
  }
}
