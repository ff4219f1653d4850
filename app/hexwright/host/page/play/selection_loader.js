/** Holds what the player has picked, and its details once the host has given them. */

import { loadDetails } from "./details.js";

/**
 * @import { Game } from "../game.js"
 * @import { Details, Selection } from "./details.js"
 */

/** Its events are "loading" when something is picked, and "change" when its `details` have come. */
export class SelectionLoader extends EventTarget {
  /** @type {Selection} The latest, whose details may still be on their way. */
  selection = { units: [] };
  /** @type {Details} */
  details = { selection: this.selection };
  /** Counts the player's picks, so that what ends late can tell that they have gone on. */
  pickCount = 0;
  /** The latest load of details, and whether it succeeded. */
  #loaded = Promise.resolve(true);

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
  }

  /** @param {Selection} selection */
  select(selection) {
    this.pickCount += 1;
    return this.load(selection);
  }

  /**
   * Loads a selection that the player has not picked anew, as when the game has changed.
   * @param {Selection} selection
   */
  load(selection) {
    const loading = this.#showDetails(selection);
    this.#loaded = loading.then(
      () => true,
      () => false,
    );
    return loading.then(); // A promise of its own, whose failure is still unhandled and so is shown.
  }

  /** Waits for the latest selection's details, and returns whether they have come. */
  async settled() {
    for (;;) {
      const loaded = this.#loaded;
      const hasCome = await loaded;
      if (loaded === this.#loaded) return hasCome;
    }
  }

  /** @param {Selection} selection */
  async #showDetails(selection) {
    this.selection = selection;
    this.dispatchEvent(new Event("loading"));
    try {
      const details = await loadDetails(this.game, selection);
      if (this.selection !== selection) return;
      this.details = details;
      this.selection = details.selection;
      this.dispatchEvent(new Event("change"));
    } catch (error) {
      if (this.selection !== selection) return;
      this.selection = this.details.selection;
      this.dispatchEvent(new Event("change"));
      throw error;
    }
  }
}
