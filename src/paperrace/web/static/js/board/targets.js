/** Choosing a move: by finger (preview, then confirm), by mouse, or by keyboard. */

import { gainText, gridPlaceText } from "../components/target-words.js";
import { find, html } from "../lib/dom.js";
import { cheapest, distance } from "../lib/geometry.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { drawArrows, drawPointer } from "./arrows.js";
import { listen } from "./gestures.js";
import { ARROWS, isForTheBoard, moveOfKey, placeOfKey, towards } from "./keys.js";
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

/** @param {Spot} spot @returns {Spot} */
function onGrid([x, y]) {
  return [Math.round(x), Math.round(y)];
}

/** The target most like carrying straight on. @param {Offer} offer */
export function straightOn({ targets, lastMove }) {
  const change = (/** @type {TargetView} */ target) =>
    distance(target.move ?? lastMove, lastMove) + (isGood(target) ? 0 : 100);
  return cheapest(targets, change) ?? targets[0];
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
  /** Whether one of the nine keys made the choice, which may be of no ring. */
  let isByKey = false;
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
    isByKey = false;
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
    const seen = target.move
      ? gainText(target)
      : gridPlaceText(target, [...rings.keys()], config.heading);
    ring.setAttribute("aria-label", `${describe(target)} ${seen}`.trim());
    ring.addEventListener("focus", () => byKeyboard && choose(target));
    // A pointer's click goes to the board, which captured it. This one is a screen reader's.
    ring.addEventListener("click", (event) => {
      if (event.detail) return;
      byKeyboard = true;
      play(target);
    });
  }

  /** @param {Offer} offer @param {Spot} place */
  function chooseByKey(offer, place) {
    const move = moveOfKey(offer, place, isByKey ? state.chosen : null);
    const target = ringOf(move);
    const ring = target && rings.get(target);
    // A screen reader says nothing when the focus stays.
    const again = ring === document.activeElement ? ring.getAttribute("aria-label") : "";
    find("#said-again").replaceChildren(html("span", {}, again ?? ""));
    if (target) focus(target);
    choose(target ?? null);
    isByKey = true;
    if (target) return;
    const isSame = (/** @type {Spot | undefined} */ other) =>
      move && String(other) === String(move);
    const barred = offer.targets.find((each) => isSame(each.move));
    if (barred) toast(describe(barred));
    else if (offer.blocked?.some(isSame)) toast(_("Another car is in the way."));
    else toast(_("There is no such move."));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    byKeyboard = true;
    const on = /** @type {Element} */ (event.target);
    const { offer, chosen } = state;
    if (!isForTheBoard(event) || !offer || !canPoint()) return;
    const place = placeOfKey(event.code);
    const way = place ?? ARROWS[event.key];
    if (place && offer.from) {
      chooseByKey(offer, place);
      event.preventDefault();
    } else if (way) {
      const target = chosen ? towards([...rings.keys()], chosen, way) : straightOn(offer);
      focus(target);
      choose(target);
      event.preventDefault();
    } else if ((event.key === "Enter" || event.key === " ") && layers.rings.contains(on)) {
      const focused = offer.targets.find((each) => rings.get(each) === on) ?? null;
      // After a key that meant no ring, the one that still has the focus is not wanted.
      if (!event.repeat) (isByKey && !chosen ? choose : play)(focused);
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
      const ring = rings.get(target);
      if (ring?.matches("[aria-label]:not(.hinted)"))
        ring.setAttribute(
          "aria-label",
          `${_("The yellow ring.")} ${ring.getAttribute("aria-label")}`,
        );
      ring?.classList.add("hinted");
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
