/** The tab bar, and the tab that is open. */

import { button, byId, element, fill, icon, refill } from "../dom.js";
import { _ } from "../text.js";
import { errorMessage, messageLine } from "../widgets/messages.js";
import { hideNotice } from "../widgets/notices.js";
import { briefingTab } from "./briefing_tab.js";
import { ordersTab } from "./orders_tab.js";
import { overviewTab } from "./overview_tab.js";
import { reportTab } from "./report_tab.js";

/**
 * @import { Child, IconName } from "../dom.js"
 * @import { Game } from "../game.js"
 * @import { MapScreen } from "../play/map_screen.js"
 *
 * @typedef {object} Tab
 * @property {IconName} id
 * @property {string} title
 * @property {() => Promise<Child>} [content] The map's tab has none.
 * @property {(part?: string) => void} [open] Is called when the player turns to it.
 * @property {() => boolean} [hasNews]
 *
 * @typedef {object} TabContext
 * @property {Game} game
 * @property {() => Promise<void>} refresh Shows the open tab's content anew.
 * @property {MapScreen["showPast"]} showPast
 * @property {MapScreen["showPlace"]} showPlace
 */

/** Shows the tabs' buttons, and refreshes the open tab as the game changes. */
export class Tabs {
  #game;
  /** @type {Tab[]} */
  #tabs;
  #open;
  #refreshCount = 0;

  /**
   * @param {Game} game
   * @param {MapScreen} mapScreen
   */
  constructor(game, mapScreen) {
    /** @type {TabContext} */
    const context = {
      game,
      refresh: () => this.#refresh(),
      showPast: (past) => this.open("map").then(() => mapScreen.showPast(past)),
      showPlace: (place) => this.open("map").then(() => mapScreen.showPlace(place)),
    };
    this.#game = game;
    this.#open = /** @type {Tab} */ ({ id: "map", title: _("Map") });
    this.#tabs = [this.#open, ordersTab(context), reportTab(context), briefingTab(context)];
    if (game.state.features.overviews.length > 0) this.#tabs.push(overviewTab(context));
    game.addEventListener("state", () => (game.question ? this.open("map") : this.#refresh()));
    game.addEventListener("written", () => this.#refresh());
    this.#refresh();
  }

  /**
   * @param {IconName} id
   * @param {string} [part] The part of the tab to show.
   */
  async open(id, part) {
    this.#open = this.#tabs.find((tab) => tab.id === id) ?? this.#open;
    this.#open.open?.(part);
    await this.#refresh();
    byId("tab").scrollTop = 0;
  }

  async #refresh() {
    const [tab, count, panel] = [this.#open, ++this.#refreshCount, byId("tab")];
    const loading = tab.content?.().catch((error) => messageLine(this.#game, errorMessage(error)));
    refill(
      byId("tabs"),
      this.#tabs.map((each) => this.#button(each)),
    );
    const content = await loading;
    if (count !== this.#refreshCount) return;
    panel.hidden = !tab.content;
    byId("sheet").inert = !panel.hidden;
    if (!tab.content) fill(panel);
    else if (content !== panel.firstChild) refill(panel, content);
  }

  /** @param {Tab} tab */
  #button(tab) {
    const content = [icon(tab.id), element("span", "", tab.title)];
    const open = () => {
      hideNotice();
      return this.open(tab.id);
    };
    return button(tab.hasNews?.() ? "news" : "", content, open, {
      ariaCurrent: String(tab === this.#open),
    });
  }
}
