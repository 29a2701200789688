/** Choosing a move: by finger (preview, then confirm), by mouse, or by keyboard. */

import { cheapest, distance } from "../lib/geometry.js";
import { drawArrows, drawPointer } from "./arrows.js";
import { listen } from "./gestures.js";
import {
  drawBlocked,
  drawCheckpoint,
  drawPads,
  drawPreview,
  drawRing,
  drawWay,
  isGood,
  spacingOf,
} from "./rings.js";

/** @import { TargetView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */
/** @import { Config, State } from "./board.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Offer } from "./types.js" */

const REACH_PIXELS = 30;
/** A second tap sooner than this is a slip, not a decision. */
const SECOND_TAP_MS = 400;
/** So is a second click in the same place, though it may now be someone else's turn. */
const DOUBLE_CLICK = { milliseconds: 500, pixels: 6 };
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Spot} spot @returns {Spot} */
function onGrid([x, y]) {
  return [Math.round(x), Math.round(y)];
}

/** The target most like carrying straight on. @param {Offer} offer */
function straightOn({ targets, lastMove }) {
  const change = (/** @type {TargetView} */ target) =>
    distance(target.move ?? lastMove, lastMove) + (isGood(target) ? 0 : 100);
  return cheapest(targets, change) ?? targets[0];
}

/** The next target that an arrow key reaches. @param {TargetView[]} targets @param {TargetView} from @param {Spot} way */
function towards(targets, from, [dx, dy]) {
  const next = cheapest(targets, ({ to }) => {
    const x = to[0] - from.to[0];
    const y = to[1] - from.to[1];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
  });
  return next ?? from;
}

/**
 * @param {{rings: SVGElement, preview: SVGElement, way: SVGElement, arrows: SVGElement}} layers
 * @param {Camera} camera
 * @param {State} state
 * @param {Config} config
 */
export function createTargets(layers, camera, state, config) {
  /** @type {Map<TargetView, SVGGElement>} */
  const rings = new Map();
  let chosenAt = 0;
  let byKeyboard = false;
  let lastClick = { at: -Infinity, place: [0, 0] };

  const { describe } = config;
  const canPoint = () => state.offer?.playable && !state.offer.typed;
  const ringOf = (/** @type {Spot | undefined} */ move) =>
    [...rings.keys()].find((each) => move && String(each.move) === String(move));
  const focus = (/** @type {TargetView} */ target) =>
    rings.get(target)?.focus({ preventScroll: true });

  /** @param {TargetView | null} target */
  function preview(target) {
    const strokes = target && !target.barred && state.offer ? drawPreview(state.offer, target) : [];
    layers.preview.replaceChildren(...strokes);
    const { arrows, from, lastMove = [0, 0] } = state.offer ?? {};
    layers.arrows.replaceChildren(
      ...(arrows && from ? drawArrows(from, lastMove, target?.to) : []),
    );
    config.onPreview(target ? describe(target) : "", target);
  }

  /** @param {TargetView | null} target */
  function choose(target) {
    state.chosen = target;
    chosenAt = performance.now();
    for (const [each, ring] of rings) ring.classList.toggle("chosen", each === target);
    config.onChoose(target);
    preview(target);
  }

  /** @param {TargetView | null} target */
  function play(target) {
    if (target && state.offer?.playable && rings.has(target)) config.onPlay(target);
  }

  /** @param {Spot | null} spot */
  function nearest(spot) {
    if (!spot || !state.offer || !canPoint()) return null;
    const { targets } = state.offer;
    const reach = Math.max(0.75, (REACH_PIXELS / camera.shot.scale / 2) * spacingOf(targets));
    // A crash is chosen only by pointing right at it.
    const cost = (/** @type {TargetView} */ target) =>
      distance(target.to, spot) * (isGood(target) ? 1 : 1.6);
    const best = cheapest(targets, cost);
    return best && cost(best) < reach ? best : null;
  }

  /** @param {TargetView} target @param {SVGGElement} ring */
  function makePlayable(target, ring) {
    ring.setAttribute("role", "button");
    ring.setAttribute("tabindex", "0");
    ring.setAttribute("aria-label", describe(target));
    ring.addEventListener("focus", () => byKeyboard && choose(target));
    // A pointer's click goes to the board, which captured it. This one is a screen reader's.
    ring.addEventListener("click", (event) => event.detail || play(target));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    byKeyboard = true;
    const on = /** @type {Element} */ (event.target);
    const { offer, chosen } = state;
    if (event.altKey || event.ctrlKey || event.metaKey || !offer || !canPoint()) return;
    if (on.closest("input, select, textarea, dialog")) return;
    if (event.key in ARROWS) {
      const open = [...rings.keys()];
      const target = chosen ? towards(open, chosen, ARROWS[event.key]) : straightOn(offer);
      focus(target);
      choose(target);
      event.preventDefault();
    } else if ((event.key === "Enter" || event.key === " ") && layers.rings.contains(on)) {
      if (!event.repeat) play(offer.targets.find((each) => rings.get(each) === on) ?? null);
      event.preventDefault();
    }
  }

  listen(camera, {
    hover(spot) {
      if (config.onPoint)
        return layers.arrows.replaceChildren(...drawPointer(spot && onGrid(spot)));
      const target = nearest(spot);
      camera.board.classList.toggle("aiming", Boolean(target && !target.barred));
      preview(target ?? state.chosen);
    },
    tap(spot, event) {
      const click = { at: event.timeStamp, place: [event.clientX, event.clientY] };
      const isEcho =
        click.at - lastClick.at < DOUBLE_CLICK.milliseconds &&
        distance(click.place, lastClick.place) < DOUBLE_CLICK.pixels;
      if (isEcho || state.offer?.typed) return;
      if (config.onPoint) {
        lastClick = click;
        return config.onPoint(onGrid(spot));
      }
      const target = nearest(spot);
      const confirms = target === state.chosen && performance.now() - chosenAt > SECOND_TAP_MS;
      if (target?.barred) {
        choose(null);
        preview(target);
      } else if (target && (event.pointerType === "mouse" || confirms)) {
        lastClick = click;
        play(target);
      } else if (target !== state.chosen) {
        choose(target);
      }
    },
  });
  document.addEventListener("pointerdown", () => (byKeyboard = false), true);
  document.addEventListener("keydown", onKey);

  /** Give the keyboard back to the board, if it is in use. */
  function takeFocus() {
    if (!byKeyboard || state.offer?.typed || document.activeElement?.matches("input")) return;
    if (state.offer?.playable) focus(state.chosen ?? straightOn(state.offer));
    else /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  }

  return {
    /** Show some rings, or none. @param {Offer | null} offer */
    offer(offer) {
      const targets = offer?.targets ?? [];
      const reach = spacingOf(targets) / 2;
      const drawn = targets.map((target) => drawRing(target, reach));
      state.offer = offer;
      rings.clear();
      targets.forEach((target, index) => target.barred || rings.set(target, drawn[index]));
      if (canPoint()) rings.forEach((ring, target) => makePlayable(target, ring));
      layers.rings.replaceChildren(...drawn);
      if (offer) layers.rings.append(...drawBlocked(offer));
      layers.rings.classList.toggle("watching", !offer?.playable);
      camera.board.classList.toggle("offering", Boolean(offer));
      layers.way.replaceChildren(
        ...drawCheckpoint(offer?.checkpoint),
        ...drawWay(offer?.road ?? []),
        drawPads(targets),
      );
      choose(null);
      if (document.activeElement?.matches("body, :disabled")) takeFocus();
    },

    /** Mark a move in yellow. @param {Spot} move @param {{choose?: boolean}} [how] */
    pointOut(move, how = {}) {
      const target = ringOf(move);
      if (!target) return;
      rings.get(target)?.classList.add("hinted");
      if (!how.choose && !byKeyboard) return;
      choose(target);
      focus(target);
    },

    /** Choose a move's ring, or none. @param {Spot | undefined} move @returns {boolean} Whether it has one. */
    chooseMove(move) {
      choose(ringOf(move) ?? null);
      return Boolean(state.chosen);
    },

    focus: takeFocus,
    playChosen: () => play(state.chosen),
  };
}
