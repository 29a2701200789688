/** The board: a track with cars, trails and rings on it. The race, its replay and the puzzles share it. */

import { find, svg } from "../lib/dom.js";
import { speedOf } from "../lib/geometry.js";
import { createAxes } from "./axes.js";
import { Camera } from "./camera.js";
import { effectOf, showEffect } from "./effects.js";
import { createFraming } from "./framing.js";
import { createMinimap } from "./minimap.js";
import { pause, tween } from "./motion.js";
import { drawScene } from "./scene.js";
import { createTargets } from "./targets.js";

/** @import { TargetView, TurnView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */
/** @import { Effect, Offer, Scene } from "./types.js" */

/**
 * @typedef {object} Config
 * @property {Spot} size The sheet, in cells.
 * @property {Spot} heading The way that cars face at the start.
 * @property {Element[]} minimaps Where to put small maps.
 * @property {string} thumbnail The address of a small picture of the track.
 * @property {(target: TargetView) => string} describe What a ring leads to.
 * @property {(text: string, target: TargetView | null) => void} onPreview A ring is pointed at, or none is.
 * @property {(target: TargetView | null) => void} onChoose A ring is chosen, and waits to be confirmed.
 * @property {(target: TargetView) => void} onPlay
 * @property {(point: Spot) => void} [onPoint] If given, any grid point can be tapped, ring or not.
 * @property {(name: Effect | "move", speed?: number) => void} onSound
 */

/**
 * @typedef {object} State All that a board's parts share.
 * @property {Offer | null} offer The rings on show.
 * @property {TargetView | null} chosen
 * @property {boolean} busy Cars are moving, and the camera stays with them.
 */

/** @typedef {ReturnType<typeof createBoard>} Board */

const MOVE_MS = 280;
const EFFECT_MS = 650;
/** However much has been missed, showing it takes about this long at most. */
const LONGEST_CATCH_UP_MS = 2200;
const MOST_EFFECTS = 3;

/**
 * @param {HTMLElement} element Holds an `svg` with the track drawn in `.scenery`, and zoom buttons.
 * @param {Pick<Config, "size"> & Partial<Config>} given A board that is only looked at needs no more.
 */
export function createBoard(element, given) {
  const ignore = () => "";
  const handlers = {
    describe: ignore,
    onPreview: ignore,
    onChoose: ignore,
    onPlay: ignore,
    onSound: ignore,
  };
  /** @type {Config} */
  const config = { heading: [1, 0], minimaps: [], thumbnail: "", ...handlers, ...given };
  /** @type {State} */
  const state = { offer: null, chosen: null, busy: false };
  const layer = (/** @type {string} */ name) => svg("g", { class: `${name}-layer` });
  const layers = {
    under: layer("under"),
    way: layer("way"),
    trails: layer("trails"),
    preview: layer("preview"),
    cars: layer("cars"),
    over: layer("over"),
    effects: layer("effects"),
  };
  const rings = layer("targets");
  const scenery = find(".scenery", SVGGElement, element);
  scenery.append(...Object.values(layers));
  const arrows = layer("arrows");
  scenery.after(rings, arrows);

  const camera = new Camera(find("svg", SVGSVGElement, element), config.size);
  const minimaps = config.minimaps.map((host) => createMinimap(host, camera, config.thumbnail));
  const framing = createFraming(element, camera, state);
  const targets = createTargets({ ...layers, rings, arrows }, camera, state, config);
  /** Counts what the board was told to show, so that an older drive knows to stop. */
  let showing = 0;

  /** @param {Scene} scene @param {(turn: TurnView, index: number) => number} shareOf @param {number | null} alone */
  function draw(scene, shareOf, alone = null) {
    const cars = drawScene(layers, scene, config.heading, shareOf, alone);
    for (const minimap of minimaps) minimap.showCars(cars);
  }

  /** @param {Effect} effect @param {Spot} at */
  async function stage(effect, at) {
    showEffect(layers.effects, effect, at);
    config.onSound(effect);
    await pause(EFFECT_MS);
  }

  /**
   * Show a race as it stands, or at any earlier moment.
   * @param {Scene} scene
   * @param {object} [how]
   * @param {(turn: TurnView, index: number) => number} [how.shareOf] How much of each turn is driven.
   * @param {number | null} [how.alone] The one car to show clearly.
   */
  function show(scene, { shareOf = () => 1, alone = null } = {}) {
    showing += 1;
    draw(scene, shareOf, alone);
  }

  /**
   * Drive the turns after the first `known`, one by one. The view goes to each mishap, and waits.
   * @param {Scene} scene @param {number} known
   */
  async function drive(scene, known) {
    const mine = (showing += 1);
    const fresh = scene.turns.slice(known);
    const staged = fresh.filter(effectOf).slice(-MOST_EFFECTS);
    const duration = Math.min(MOVE_MS, LONGEST_CATCH_UP_MS / fresh.length);
    const isHurried = duration < MOVE_MS / 4;
    state.busy = true;
    for (const [index, turn] of fresh.entries()) {
      const effect = staged.includes(turn) && effectOf(turn);
      if (!effect && (isHurried || !speedOf(turn.move))) continue;
      if (effect) await framing.lookAt([turn.origin, turn.stop]);
      if (mine !== showing) break;
      config.onSound("move", speedOf(turn.move));
      await tween(effect ? MOVE_MS : duration, (share) => {
        const eased = share * share * (3 - 2 * share);
        if (mine === showing) draw(scene, (_turn, each) => known + index + eased - each);
        return mine === showing;
      });
      if (effect && mine === showing) await stage(effect, turn.stop);
    }
    state.busy = false;
  }

  /** @param {Spot[]} places Of the cars that have gained a place. */
  async function showOvertakes(places) {
    for (const place of places.slice(0, MOST_EFFECTS - 1)) {
      await framing.lookAt([place]);
      await stage("overtake", place);
    }
  }

  return {
    element,
    show,
    drive,
    showOvertakes,
    ...targets,
    reframe: framing.reframe,
    showAxes: createAxes(camera),
    /** Pixels to a cell, when the whole track is in view. */
    wholeScale: () => camera.whole().scale,
    /** Draw under the trails and over the cars. @param {SVGElement[]} under @param {SVGElement[]} over */
    annotate(under = [], over = []) {
      layers.under.replaceChildren(...under);
      layers.over.replaceChildren(...over);
    },
  };
}
