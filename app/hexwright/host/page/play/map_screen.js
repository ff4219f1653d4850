/** The map with its buttons and its sheet, kept in step with the game and the selection. */

import { button, byId, element, iconButton, refill } from "../dom.js";
import { contains } from "../map/geometry.js";
import { MapView } from "../map/map_view.js";
import { Overlay } from "../map/overlay.js";
import { _ } from "../text.js";
import { hideNotice, showNotice } from "../widgets/notices.js";
import { Sheet } from "../widgets/sheet.js";
import { draftOf } from "./details.js";
import { drawDetails, drawPlan } from "./drawing.js";
import { oddsSheet } from "./odds_sheet.js";
import { Planner, questionCells } from "./planner.js";
import { supplySheet, turnSheet } from "./turn_sheet.js";
import { unitSheet } from "./unit_sheet.js";

/**
 * @import { Game } from "../game.js"
 * @import { MapMeasures, Place, Point } from "../types.js"
 * @import { Details } from "./details.js"
 */

/** How many pixels from a unit a finger may land. */
const TAP_SLACK = 20;

/** Passes taps to the planner, and shows its details on the map and in the sheet. */
export class MapScreen {
  #game;
  #planner;
  #view;
  #overlay;
  #hoverOverlay;
  #openTab;
  #sheet = new Sheet(byId("sheet"));
  /** @type {Details | undefined} */
  #shown;
  /** @type {Place | undefined} */
  #hovered;
  /** @type {{turn: number, map: MapMeasures} | null} */
  #past = null;
  /** The units as they were last drawn. */
  #units;

  /**
   * @param {Game} game
   * @param {(tab: "map" | "overview", part?: string) => void} openTab
   */
  constructor(game, openTab) {
    this.#game = game;
    this.#openTab = openTab;
    this.#units = game.state.units;
    this.#planner = new Planner(game);
    this.#view = new MapView(byId("map"), game.connection, game.state.map, coveredHeight);
    this.#overlay = new Overlay(this.#view);
    this.#hoverOverlay = new Overlay(this.#view);
    byId("map").ariaLabel = _("Map");
    this.#sheet.show(this.#sheetContent());
    const own = game.state.units.filter((unit) => unit.own && !unit.style.destroyed);
    this.#view.open(game.state.seat.can_order ? own : []);
    this.#render();

    byId("sheet").addEventListener("click", hideNotice);
    new ResizeObserver(() => {
      byId("notices").style.setProperty("--covered", `${coveredHeight()}px`);
    }).observe(byId("sheet"));
    this.#planner.addEventListener("loading", () =>
      byId("sheet").setAttribute("aria-busy", "true"),
    );
    this.#planner.addEventListener("change", () => this.#render());
    this.#view.onPointer("click", (point) => {
      hideNotice();
      openTab("map"); // On a wide screen, the map is beside the other tabs too.
      if (!this.#past) this.#planner.tap(point, TAP_SLACK / this.#view.cellSize);
    });
    if (matchMedia("(hover: hover)").matches) {
      this.#view.onPointer("mousemove", (point) => this.#hover(point));
    }
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !document.querySelector("dialog")) this.#planner.back();
    });
  }

  /**
   * Shows the map as a past turn ended; or, given null, as it is now.
   * @param {{turn: number, map: MapMeasures} | null} past
   */
  showPast(past) {
    this.#past = past;
    return this.#planner.clear();
  }

  /** @param {Place} place */
  async showPlace(place) {
    this.#past = null;
    await this.#planner.select({ units: [], place });
    this.#view.reveal([place]);
  }

  #render() {
    const { details } = this.#planner;
    byId("sheet").removeAttribute("aria-busy");
    this.#view.showPicture(this.#past?.map ?? this.#game.state.map, this.#past?.turn);
    this.#sheet.show(this.#sheetContent());
    this.#hoverOverlay.clear();
    if (this.#past) this.#overlay.clear();
    else drawDetails(this.#overlay, this.#game, details);
    refill(byId("map-buttons"), this.#buttons());
    this.#followOwnUnits();
    this.#keepInSight(details, this.#shown);
    this.#shown = details;
  }

  #sheetContent() {
    const { selected, supply, odds } = this.#planner.details;
    if (this.#past) {
      return {
        key: "past",
        body: element("h2", "", _("The map at the end of turn {turn}", { turn: this.#past.turn })),
        actions: button("primary", _("Back to the game"), () => this.showPast(null)),
      };
    }
    if (selected) return unitSheet(this.#planner, selected);
    if (odds) return oddsSheet(this.#planner, odds);
    if (supply) return supplySheet(this.#planner, supply);
    return turnSheet(this.#planner, (key) => this.#openTab("overview", key));
  }

  #buttons() {
    const [game, planner] = [this.#game, this.#planner];
    const { seat, sides, features, status } = game.state;
    const undo = async () => {
      await game.undo();
      showNotice(_("The order is taken back."));
    };
    const side = sides.find(({ id }) => id === seat.viewer) ?? sides[0];
    const isSupplyShown = Boolean(planner.details.supply);
    const toggleSupply = () =>
      planner.select({ units: [], supplyOf: isSupplyShown ? undefined : side.id });
    const isPlaying = !this.#past && !status.result;
    return [
      isPlaying &&
        seat.can_order &&
        iconButton("undo", _("Take back"), undo, { className: "round order" }),
      isPlaying &&
        features.has_supply &&
        iconButton("supply", _("Supply"), toggleSupply, { ariaPressed: String(isSupplyShown) }),
      iconButton("fit", _("Show the whole map"), () => this.#view.showWholeMap()),
    ];
  }

  /** Moves the map after the seat's units, if one that was in sight has moved out of it. */
  #followOwnUnits() {
    const [before, view] = [this.#units, this.#view];
    this.#units = this.#game.state.units;
    if (this.#past) return;
    const watched = before
      .filter((unit) => unit.own && view.isInSight(unit))
      .flatMap(({ id }) => this.#units.find((unit) => unit.id === id) ?? []);
    if (watched.some((unit) => !view.isInSight(unit))) view.follow(watched);
  }

  /**
   * Moves the map if what was just picked is out of sight.
   * @param {Details} details
   * @param {Details | undefined} before
   */
  #keepInSight({ selection, selected, odds }, before) {
    const { place, target, units, choice } = selection;
    if (choice && choice !== before?.selection.choice) this.#view.reveal(choice.cells);
    else if (odds && odds.cell.label !== before?.odds?.cell.label) {
      this.#view.reveal([odds.cell, ...odds.candidates.flatMap((id) => this.#game.unit(id) ?? [])]);
    } else if (selected?.target && target !== before?.selection.target)
      this.#view.panTo(selected.target);
    else if (place && place !== before?.selection.place) this.#view.panTo(place);
    else if (selected && units[0] !== before?.selection.units[0]) {
      const ends = selected.options?.destinations.filter((each) => each.as_dialled) ?? [];
      const shown = selected.unit.tray ? ends : [selected.unit, ...ends];
      const hasCosts = ends.some((each) => each.badge);
      if (shown.length > 0) this.#view.reveal(shown, hasCosts);
    } else if (!selected && !place && questionCells(this.#game).length > 0) {
      this.#view.reveal(questionCells(this.#game));
    }
  }

  /**
   * Shows the way to the destination under the mouse, until one is clicked.
   * @param {Point} point
   */
  async #hover(point) {
    const { details } = this.#planner;
    const { selected, selection } = details;
    const destinations = selection.place ? [] : selected?.options?.destinations;
    const place = destinations?.find((each) => contains(this.#game.state.map, each, point));
    if (place === this.#hovered) return;
    this.#hovered = place;
    this.#hoverOverlay.clear();
    if (!place || !selected) return;
    const question = { ...draftOf(selection), cell: place.cell };
    const move = await this.#game.ask("preview", question).catch(() => null);
    if (move?.plan && place === this.#hovered && details === this.#planner.details) {
      drawPlan(this.#hoverOverlay, this.#game, selected, move.plan);
    }
  }
}

/** Returns how much of the map's foot the sheet covers. On a wide screen it is beside the map. */
function coveredHeight() {
  const [map, sheet] = [byId("map"), byId("sheet")];
  return sheet.offsetLeft < map.offsetWidth / 2 ? sheet.offsetHeight : 0;
}
