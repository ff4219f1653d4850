/** The top of the page and its title: whose seat it is, whose turn, and how the connection is. */

import { byId, element, fill, swatch } from "./dom.js";
import { _ } from "./text.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function showHeader({ state: { seat, status, title, turn_title: turn, your_turn } }) {
  let standing = your_turn ? _("Your turn") : _("Waiting");
  if (status.result) standing = _("Game over");
  fill(
    byId("header"),
    swatch(seat.colour || "var(--quiet)"),
    element("h1", "", seat.name),
    (seat.can_order || status.result) &&
      element("span", your_turn ? "pill yours" : "pill", standing),
    element("small", "", [turn, status.phase].filter(Boolean).join(" · ")),
  );
  document.title = your_turn ? `● ${_("Your turn")} · ${title}` : title;
}

/** @param {Game} game */
export function showConnection({ isOnline, isSending, isDelayed, writtenOrders }) {
  let text = writtenOrders ? _("Your orders are only written down, and not sent.") : "";
  if (isDelayed) text = _("The host is busy. Your order is kept, and will go through by itself.");
  if (!isOnline) {
    text = isSending
      ? _("No connection. Your order will be sent when it is back.")
      : _("No connection. Trying again…");
  }
  Object.assign(byId("connection"), { textContent: text, hidden: !text });
  document.body.classList.toggle("sending", isSending);
}
