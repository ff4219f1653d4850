/** The panel at the foot of the map. A swipe or a tap on its handle gives it more or less room. */

import { button, element, fill, refill } from "../dom.js";
import { _ } from "../text.js";

/**
 * @import { Child } from "../dom.js"
 *
 * @typedef {object} SheetContent
 * @property {string} key What it is about. While that stays the same, so does its scrolling.
 * @property {Child} [heading]
 * @property {Child} body
 * @property {Child} [actions] The buttons that stay in reach, below the part that scrolls.
 */

const SIZES = ["low", "usual", "tall"];
const [USUAL, TALL] = [SIZES.indexOf("usual"), SIZES.indexOf("tall")];
const SWIPE_PIXELS = 24;

/** A heading, a body that scrolls and a row of buttons, in one of three heights. */
export class Sheet {
  #root;
  #heading = element("div", "heading");
  #body = element("div", "body stack");
  #actions = element("div", "actions");
  #key = "";
  #size = USUAL;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    const toggle = () => this.#resize(this.#size === USUAL ? TALL : USUAL);
    const handle = button("handle", "", toggle, { ariaLabel: _("Show more or less") });
    const top = element("div", "top", handle, this.#heading);
    let startY = 0;
    top.addEventListener("touchstart", (event) => {
      startY = event.touches[0].clientY;
    });
    top.addEventListener("touchend", (event) => {
      const rise = startY - event.changedTouches[0].clientY;
      if (Math.abs(rise) > SWIPE_PIXELS) this.#resize(this.#size + Math.sign(rise));
    });
    fill(root, top, this.#body, this.#actions);
  }

  /** @param {number} size */
  #resize(size) {
    this.#size = Math.max(0, Math.min(SIZES.length - 1, size));
    this.#root.dataset.size = SIZES[this.#size];
  }

  /** @param {SheetContent} content */
  show({ key, heading, body, actions }) {
    const isSame = key === this.#key;
    const { scrollTop } = this.#body;
    const wereOpen = [...this.#body.querySelectorAll("details")].map((fold) => fold.open);
    refill(this.#heading, heading);
    refill(this.#body, body);
    refill(this.#actions, actions);
    this.#body.querySelectorAll("details").forEach((fold, index) => {
      fold.open = isSame && Boolean(wereOpen[index]);
    });
    this.#body.scrollTop = isSame ? scrollTop : 0;
    if (!isSame) this.#resize(USUAL);
    this.#key = key;
  }
}
