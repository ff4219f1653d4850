/** A short notice at the foot of the map. */

import { byId, element, fill, iconButton } from "../dom.js";
import { _ } from "../text.js";

/** @import { Child } from "../dom.js" */

/** A notice stays for the first time, and the second for each letter. */
const [NOTICE_MS, LETTER_MS] = [2500, 50];

let timer = 0;

export function hideNotice() {
  clearTimeout(timer);
  fill(byId("notices"));
}

/**
 * Shows a notice in place of the last. An error stays until it is closed, and anything else for
 * as long as it takes to read.
 * @param {Child} content
 */
export function showNotice(content, { isError = false } = {}) {
  hideNotice();
  const close = iconButton("close", _("Close"), hideNotice);
  const notice = element("div", "notice", element("div", "stack", content), close);
  notice.onclick = hideNotice;
  fill(byId("notices"), notice);
  if (isError) notice.role = "alert";
  else timer = setTimeout(hideNotice, NOTICE_MS + LETTER_MS * (notice.textContent ?? "").length);
}
