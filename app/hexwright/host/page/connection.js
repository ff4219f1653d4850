/** Requests to the host, and the long poll that keeps the page up to date. */

import { _ } from "./text.js";

/** @import { GameState } from "./types.js" */

const ANSWER_MS = 15_000;
const POLL_MS = 35_000;
export const RETRY_MS = 1000;
/** The statuses which say that the same request may succeed later. */
const TRY_AGAIN = [408, 429];

/** The host has refused a request, and would refuse it again. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} rule
   */
  constructor(message, rule = "") {
    super(message);
    this.rule = rule;
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class NoAnswer extends Error {
  constructor() {
    super(_("The host does not answer."));
  }
}

/** One link's way to the host. Every request carries its token. */
export class Connection {
  #token;
  #poll = new AbortController();
  /** @type {(() => void)[]} */
  #awaitingState = [];

  /** @param {string} token */
  constructor(token) {
    this.#token = token;
    this.isRevoked = !/^[\w-]+$/.test(token);
    // A sleeping phone's poll is dead, but would take its whole time to fail.
    addEventListener("online", () => this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  /**
   * Returns the body of a good answer, or throws Refusal or NoAnswer. With a body it is a POST.
   * @param {string} path
   * @param {{body?: object, signal?: AbortSignal, timeout?: number}} options
   * @returns {Promise<Blob>}
   */
  async fetch(path, { body, signal, timeout = ANSWER_MS } = {}) {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), timeout);
    signal?.addEventListener("abort", () => request.abort(), { signal: request.signal });
    try {
      const response = await fetch(path, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${this.#token}` },
        body: JSON.stringify(body),
        signal: request.signal,
      });
      if (response.ok) return await response.blob();
      if (response.status === 401) {
        this.isRevoked = true;
        throw new Refusal(_("This link does not work. Ask the GM for a new one."));
      }
      if (TRY_AGAIN.includes(response.status)) throw new NoAnswer();
      // A proxy's error page is not JSON, and so counts as no answer.
      const { error } = await response.json();
      throw new Refusal(error.message, error.rule ?? "");
    } catch (error) {
      throw error instanceof Refusal ? error : new NoAnswer();
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Does as `fetch`, and parses the answer.
   * @param {Parameters<Connection["fetch"]>} request
   */
  async json(...request) {
    return JSON.parse(await (await this.fetch(...request)).text());
  }

  /**
   * Passes on the game's state whenever it comes, and null whenever it fails to, until the link
   * is revoked. All states come this way, so that an old one never overtakes a newer.
   * @param {(state: GameState | null) => void} onState
   */
  async follow(onState) {
    let query = "";
    while (!this.isRevoked) {
      this.#poll = new AbortController();
      const { signal } = this.#poll;
      const options = { signal, timeout: query ? POLL_MS : ANSWER_MS };
      /** @type {GameState | null} */
      const state = await this.json(`api/page/state${query}`, options).catch(() => null);
      query = state && !signal.aborted ? `?after=${state.revision}` : "";
      if (signal.aborted) continue;
      onState(state);
      if (state) for (const resolve of this.#awaitingState.splice(0)) resolve();
      else if (!this.isRevoked) await pause(RETRY_MS);
    }
  }

  /**
   * Asks for the state at once, and resolves when it has been passed on.
   * @returns {Promise<void>}
   */
  refresh() {
    this.#poll.abort();
    return new Promise((resolve) => this.#awaitingState.push(resolve));
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
