/** Modal dialogs. On a phone they rise from the foot of the screen. */

import { button, element, iconButton } from "../dom.js";
import { _ } from "../text.js";

/** @import { Child } from "../dom.js" */

/**
 * Opens a dialog, which a tap outside it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", _("Close"), () => dialog.close());
  const heading = element("div", "heading", element("h2", "", title), close);
  const dialog = element("dialog", "", heading, element("div", "body stack", content));
  dialog.ariaLabel = title;
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks whether to go ahead, and resolves to the answer.
 * @param {string} action
 * @param {Child[]} content
 * @returns {Promise<boolean>}
 */
export function confirmAction(action, ...content) {
  const cancel = button("", _("Cancel"), () => dialog.close());
  const accept = button("primary", action, () => dialog.close("yes"));
  const dialog = openDialog(action, content, element("div", "actions", cancel, accept));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
