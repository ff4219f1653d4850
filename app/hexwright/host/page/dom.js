/** Builds elements. Every string goes in as a text node, so no name can become markup. */

/** @typedef {Node | string | false | null | undefined | Child[]} Child */

const ICONS = {
  map: "M7.5 4h9l4.5 8-4.5 8h-9L3 12zM12 8.5l3 7-3-1.5-3 1.5z",
  orders: "M10 6h10M10 12h10M10 18h10M3.5 6l1.2 1.2L7 4.8M3.5 12l1.2 1.2L7 10.8M4 18h2",
  report: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  briefing: "M6 21V4h12l-3 4.5 3 4.5H6",
  overview: "M5 20v-8M12 20V4M19 20V9",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  supply: "M4 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0M16 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M8 18h4V6h4",
  close: "M6 6l12 12M18 6 6 18",
  left: "m14.5 5-7 7 7 7",
  right: "m9.5 5 7 7-7 7",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  arrow: "M12 20V4M6 10l6-6 6 6",
  met: "m5 12.5 4.5 4.5L19 7",
  open: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
};
/** @typedef {keyof typeof ICONS} IconName */

/**
 * Replaces an element's children. Whatever is false, null or empty is left out.
 * @template {Element} E
 * @param {E} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  /** @type {(child: Child) => (Node | string)[]} */
  const flatten = (child) => (Array.isArray(child) ? child.flatMap(flatten) : child ? [child] : []);
  parent.replaceChildren(...flatten(children));
  return parent;
}

/**
 * Replaces an element's children, and gives the focus back to the button of the same name.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  /** @type {(each: Element) => string | null} */
  const nameOf = (each) => each.ariaLabel ?? each.textContent;
  const focused = document.activeElement;
  const name = focused && parent.contains(focused) ? nameOf(focused) : null;
  fill(parent, children);
  const same = [...parent.querySelectorAll("button")].find((each) => nameOf(each) === name);
  same?.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  return fill(Object.assign(document.createElement(tag), className && { className }), children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return fill(made, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} className
 * @param {Child} content
 * @param {() => unknown} onClick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(className, content, onClick, properties = {}) {
  const made = element("button", className, content);
  return Object.assign(made, { type: "button", onclick: () => onClick() }, properties);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onClick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function iconButton(name, label, onClick, properties = {}) {
  return button("round", icon(name), onClick, { ariaLabel: label, title: label, ...properties });
}

/** @param {string} colour */
export function swatch(colour) {
  const made = element("span", "swatch");
  made.style.background = colour;
  return made;
}

/**
 * Returns a part that is folded away until it is tapped.
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(summary, ...children) {
  return element("details", "", element("summary", "", summary), element("div", "stack", children));
}
