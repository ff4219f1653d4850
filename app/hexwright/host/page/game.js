/** The game as this seat knows it: its state, the questions about it, and the orders given. */

import { Outbox } from "./outbox.js";
import { Stored } from "./storage.js";
import { _ } from "./text.js";

/**
 * @import { Connection } from "./connection.js"
 * @import { Change } from "./outbox.js"
 * @import { AllAnswers, GameState, Order } from "./types.js"
 */

const MAX_KEPT_ANSWERS = 200;
/** How long an order may take before the player is told that it waits. */
const DELAY_MS = 2500;

/**
 * Its events are "state" for a new state, "connection" when `isOnline`, `isSending` or `isDelayed`
 * changes, and "written" when `writtenOrders` does.
 */
export class Game extends EventTarget {
  #outbox;
  /** @type {Map<string, Promise<unknown>>} */
  #answers = new Map();
  #written = new Stored("written", /** @type {string[] | null} */ (null));
  isOnline = true;
  isSending = false;
  /** Whether what is being sent has had to wait, as it does while the GM has a dialog open. */
  isDelayed = false;

  /**
   * @param {Connection} connection
   * @param {GameState} state
   */
  constructor(connection, state) {
    super();
    this.connection = connection;
    this.state = state;
    this.#outbox = new Outbox(connection);
  }

  /** @param {GameState | null} state Null if the host did not answer. */
  update(state) {
    const wasOnline = this.isOnline;
    this.isOnline = state !== null;
    if (wasOnline !== this.isOnline) this.dispatchEvent(new Event("connection"));
    if (state && (state.revision !== this.state.revision || !wasOnline)) {
      this.state = state;
      this.#answers.clear();
      this.dispatchEvent(new Event("state"));
    }
  }

  /** @param {string | undefined} id */
  unit(id) {
    const { units, tray_units } = this.state;
    return units.find((unit) => unit.id === id) ?? tray_units.find((unit) => unit.id === id);
  }

  /** The units that the game still wants an order for. */
  get unorderedUnits() {
    const ids = this.state.decisions.flatMap((decision) => decision.unordered_units);
    return ids.flatMap((id) => this.unit(id) ?? []);
  }

  /** The decision that the game has stopped for, if it is this seat's. */
  get question() {
    return this.state.decisions.find((decision) => decision.question);
  }

  /**
   * Asks the host a question. The answer is kept until the game changes.
   * @template {keyof AllAnswers} Name
   * @param {Name} name
   * @param {object} body
   */
  ask(name, body = {}) {
    const key = name + JSON.stringify(body);
    if (!this.#answers.has(key)) {
      if (this.#answers.size >= MAX_KEPT_ANSWERS) this.#answers.clear();
      const answer = this.connection.json(`api/page/ask/${name}`, { body });
      answer.catch(() => this.#answers.delete(key));
      this.#answers.set(key, answer);
    }
    return /** @type {Promise<AllAnswers[Name]>} */ (this.#answers.get(key));
  }

  /**
   * Returns an order's line, with further arguments if there are any.
   * @param {Order} order
   * @param {Record<string, unknown>} [answers]
   */
  async lineOf({ verb, args, text }, answers) {
    if (text && !answers) return text;
    return (await this.ask("write", { order: { verb, args }, answers })).text;
  }

  /** The orders that are written down for a forum post; null while orders are sent instead. */
  get writtenOrders() {
    return this.#written.value;
  }

  set writtenOrders(lines) {
    this.#written.value = lines;
    this.dispatchEvent(new Event("written"));
  }

  /**
   * Gives orders one after another, or writes them down. Throws the refusal of any.
   * @param {string[]} lines
   */
  async order(...lines) {
    if (this.writtenOrders) this.writtenOrders = [...this.writtenOrders, ...lines];
    else await this.#send(lines.map((text) => ({ path: "api/order", text })));
  }

  /** Takes back the latest order. */
  async undo() {
    if (this.writtenOrders) this.writtenOrders = this.writtenOrders.slice(0, -1);
    else await this.#send([{ path: "api/page/undo" }]);
  }

  /** @param {string} text */
  async sendStory(text) {
    await this.#send([{ path: "api/page/story", text }]);
    this.#answers.clear();
  }

  /** @param {Change[]} changes */
  async #send(changes) {
    if (this.isSending) throw new Error(_("Your last order is still on its way."));
    this.#outbox.add(changes, this.state.revision);
    await this.sendOutbox();
  }

  /** Sends what is unanswered, even from before a reload, and waits for the state after it. */
  async sendOutbox() {
    if (this.#outbox.isEmpty) return;
    this.#setSending(true);
    const timer = setTimeout(() => this.#setSending(true, true), DELAY_MS);
    try {
      await this.#outbox.send();
    } finally {
      clearTimeout(timer);
      await this.connection.refresh();
      this.#setSending(false);
    }
  }

  /** @param {boolean} isSending */
  #setSending(isSending, isDelayed = false) {
    this.isDelayed = isDelayed;
    this.isSending = isSending;
    this.dispatchEvent(new Event("connection"));
  }
}
