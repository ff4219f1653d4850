/** What the browser keeps for a link, so that it outlives a reload or a closed tab. */

/** @template T */
export class Stored {
  #key;
  #value;

  /**
   * @param {string} name
   * @param {T} initial
   */
  constructor(name, initial) {
    this.#key = `hexwright ${name} ${location.hash}`;
    this.#value = initial;
    try {
      this.#value = JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? initial;
    } catch {
      // The browser may forbid storage. The value then lasts while the page is open.
    }
  }

  /** @returns {T} */
  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      // As above.
    }
  }
}
