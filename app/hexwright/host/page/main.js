/** Starts the page: it connects with the link's token, and then builds the screens. */

import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { showConnection, showHeader } from "./header.js";
import { announceNews } from "./news.js";
import { MapScreen } from "./play/map_screen.js";
import { Tabs } from "./tabs/tabs.js";
import { _, loadTranslations } from "./text.js";
import { errorMessage, messageLine } from "./widgets/messages.js";
import { showNotice } from "./widgets/notices.js";

/** @param {Game} game */
function buildScreens(game) {
  const showTop = () => {
    showHeader(game);
    showConnection(game);
  };
  for (const type of ["state", "connection", "written"]) game.addEventListener(type, showTop);
  showTop();
  const mapScreen = new MapScreen(game, (id, part) => tabs.open(id, part));
  const tabs = new Tabs(game, mapScreen);
  announceNews(game, (id) => tabs.open(id));
  // Whatever a tap starts and cannot finish ends here: a refused order, or a host that is away.
  addEventListener("unhandledrejection", ({ reason }) => {
    showNotice(messageLine(game, errorMessage(reason)), { isError: true });
  });
  game.sendOutbox();
}

addEventListener("hashchange", () => location.reload());
await loadTranslations();

const connection = new Connection(location.hash.slice(1));
/** @type {Game | undefined} */
let game;
await connection.follow((state) => {
  if (game) game.update(state);
  else if (state) {
    game = new Game(connection, state);
    buildScreens(game);
    byId("cover").hidden = true;
  } else byId("cover-text").textContent = _("No connection. Trying again…");
});

for (const dialog of document.querySelectorAll("dialog")) dialog.close();
document.title = "Hexwright";
byId("cover-text").textContent = _("This link does not work. Ask the GM for a new one.");
byId("cover").hidden = false;
