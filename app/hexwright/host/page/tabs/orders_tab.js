/** The tab with this turn's orders and story, to send or to copy, and the history. */

import { button, element, fill, refill } from "../dom.js";
import { mainButton } from "../play/turn_sheet.js";
import { Stored } from "../storage.js";
import { _ } from "../text.js";
import { showNotice } from "../widgets/notices.js";

/**
 * @import { Game } from "../game.js"
 * @import { Answers, HistoryRow } from "../types.js"
 * @import { Tab, TabContext } from "./tabs.js"
 */

const MAX_STORY_LENGTH = 1000;

/**
 * @param {TabContext} context
 * @returns {Tab}
 */
export function ordersTab({ game, refresh }) {
  // These stay in place, so that news does not take the keyboard from someone who is writing.
  const [orders, storyFoot, history] = [0, 1, 2].map(() => element("div", "stack"));
  const unsentStory = new Stored("story", "");
  const story = Object.assign(element("textarea", ""), {
    value: unsentStory.value,
    rows: 3,
    maxLength: MAX_STORY_LENGTH,
    ariaLabel: _("Story"),
    placeholder: _("A line of story to go with your orders"),
    oninput() {
      unsentStory.value = story.value;
    },
  });
  const sendStory = async () => {
    if (!story.value.trim()) return story.focus();
    await game.sendStory(story.value);
    story.value = unsentStory.value = "";
    await refresh();
  };
  const root = element(
    "div",
    "stack",
    game.state.seat.can_order && [
      element("section", "card", element("h3", "", _("Your orders this turn")), orders),
      element("section", "card", element("h3", "", _("Story")), story, storyFoot),
    ],
    element("section", "card", element("h3", "", _("History")), history),
  );

  return {
    id: "orders",
    title: game.state.seat.can_order ? _("Orders") : _("History"),
    hasNews: () => Boolean(game.writtenOrders?.length),
    async content() {
      const [given, { rows }] = await Promise.all([game.ask("given"), game.ask("history")]);
      refill(
        orders,
        orderList(game, given, () => story.value || given.story),
      );
      refill(
        storyFoot,
        given.story && element("p", "ordered", given.story),
        !game.writtenOrders && button("order", _("Send the story"), sendStory),
      );
      const entries = [...rows].reverse().map(historyEntry);
      fill(
        history,
        rows.length > 0 ? entries : element("p", "quiet", _("Nothing has happened yet.")),
      );
      return root;
    },
  };
}

/**
 * @param {Game} game
 * @param {Answers["given"]} given
 * @param {() => string} story
 */
function orderList(game, given, story) {
  const lines = game.writtenOrders ?? given.orders;
  const isWriting = game.writtenOrders !== null;
  const { decisions } = game.state;
  const forumSwitch = Object.assign(element("input", ""), {
    type: "checkbox",
    checked: isWriting,
    onchange() {
      game.writtenOrders = isWriting ? null : [];
    },
  });
  const copy = () => copyText([...lines, "", story()].join("\n").trim());
  const none = { disabled: lines.length === 0 };
  return [
    lines.length === 0
      ? element("p", "quiet", _("You have given no orders yet."))
      : isWriting
        ? element("pre", "", lines.join("\n"))
        : element("p", "ordered", given.sentences.join("\n")),
    element(
      "div",
      "actions",
      button("order", _("Take back"), () => game.undo(), none),
      button("", _("Copy as text"), copy, none),
    ),
    !isWriting && !game.question && decisions.length === 1 && mainButton(game, decisions[0]),
    element("label", "field", _("Only write my orders down, for a forum post"), forumSwitch),
  ];
}

/** @param {string} text */
function copyText(text) {
  // Not `navigator.clipboard`, which a page on the local network lacks, as it has no HTTPS.
  const holder = Object.assign(element("textarea", "unseen"), { value: text, readOnly: true });
  document.body.append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (!isCopied) throw new Error(_("The browser would not copy. Select the text and copy it."));
  showNotice(_("The orders are copied."));
}

/** @param {HistoryRow} row */
function historyEntry({ title, lines, taken_back }) {
  return element(
    "div",
    "entry",
    taken_back
      ? element("p", "", element("s", "", title), element("small", "risky", ` ${_("taken back")}`))
      : element("p", "", title),
    lines.filter((line) => line !== title).map((line) => element("p", "more", line)),
  );
}
