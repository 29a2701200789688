/** Choosing a move: by finger (preview, then confirm), by mouse, or by keyboard. */

import { ask } from "../api.js";
import { distance } from "../camera.js";
import { listen } from "../gestures.js";
import { find, onClick, recall, remember, svg, toast } from "../page.js";
import { colour } from "../tokens.js";
import { _ } from "../words.js";
import { room } from "./connection.js";
import { camera, targetSpacing } from "./framing.js";
import { foretell } from "./narration.js";
import { crossPath, pencil } from "./scene.js";

/** @import { Spot, Target } from "./types.js" */

const REACH_PIXELS = 30;
/** A second tap sooner than this is a slip, not a decision. */
const SECOND_TAP_MS = 400;
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, string>} */
const SIGNS = {
  crashed: crossPath([0, 0], 0.13),
  "crashed-out": crossPath([0, 0], 0.2),
  finished: "M-.15 0l.1-.12.2.26",
};

const layer = find("#targets", SVGGElement);
const warn = find("#warn", HTMLInputElement);
/** @type {Map<Target, SVGGElement>} */
let shown = new Map();
/** @type {Target | null} */
let chosen = null;
let chosenAt = 0;
let byKeyboard = false;
/** @type {Set<string>} */
let doomed = new Set();

/** @param {Target} target */
function describe(target) {
  return foretell(room.view, target, doomed.has(String(target.move)));
}

/** @param {Target | null} target */
function preview(target) {
  const { cars, active, seats, phase } = room.view;
  const outcome = find("#outcome");
  const prompt = phase === "picking" ? _("Pick a start point.") : _("Pick a ring to see the move.");
  outcome.textContent = target ? describe(target) : room.myTurn && shown.size ? prompt : "";
  outcome.classList.toggle("bad", Boolean(target?.event.startsWith("crashed")));
  const strokes = [];
  if (target?.move && active !== null) {
    const ink = colour(seats[active].id);
    strokes.push(
      pencil(`M${cars[active].position}L${target.stop}`, ink, 0.14, {
        "stroke-dasharray": ".2 .24",
      }),
    );
    strokes.push(
      pencil(target.next.map((spot) => `M${spot}h0`).join(""), ink, 0.36, {
        opacity: 0.35,
        "data-next": target.next.length,
      }),
    );
    if (target.event.startsWith("crashed"))
      strokes.push(pencil(crossPath(target.stop, 0.35), "#111", 0.16));
  }
  find("#preview", SVGGElement).replaceChildren(...strokes);
}

/** @param {Target | null} target */
function choose(target) {
  [chosen, chosenAt] = [target, performance.now()];
  for (const [each, element] of shown) element.classList.toggle("chosen", each === target);
  find("#go", HTMLButtonElement).disabled = !target;
  preview(target);
}

/** @param {Target | null} target */
function play(target) {
  if (!target || !room.myTurn || !shown.has(target)) return;
  if (target.move) room.send("move", { move: target.move });
  else room.send("pick", { point: target.to });
}

/** @param {Spot | null} spot */
function nearest(spot) {
  if (!spot || !room.myTurn) return null;
  const [best] = [...shown.keys()].sort((a, b) => distance(a.to, spot) - distance(b.to, spot));
  return best &&
    distance(best.to, spot) <
      Math.max(0.75, (REACH_PIXELS / camera.shot.scale / 2) * targetSpacing())
    ? best
    : null;
}

/** The target most like carrying straight on. */
function straightOn() {
  const last = room.view.turns.findLast(([car]) => car === room.view.active)?.[4] ?? [0, 0];
  const change = (/** @type {Target} */ target) => distance(target.move ?? last, last);
  return [...shown.keys()].sort((a, b) => change(a) - change(b))[0];
}

/** @param {Target} from @param {Spot} way */
function towards(from, [dx, dy]) {
  const cost = (/** @type {Target} */ { to }) => {
    const [x, y] = [to[0] - from.to[0], to[1] - from.to[1]];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
  };
  return (
    [...shown.keys()]
      .filter((each) => cost(each) < Infinity)
      .sort((a, b) => cost(a) - cost(b))[0] ?? from
  );
}

/** @param {Target} target @param {number} reach */
function ring(target, reach) {
  const kind = target.event.startsWith("crashed") ? "crash" : target.event;
  const element = svg(
    "g",
    {
      class: `target ${kind}`,
      transform: `translate(${target.to})`,
      "data-move": target.move?.join(),
      "data-to": target.to.join(),
    },
    svg("circle", { r: reach, fill: "transparent" }),
    svg("circle", { class: "halo", r: 0.47 }),
    svg("circle", { class: "ring", r: 0.33, "fill-opacity": 0 }),
    svg("path", {
      class: "sign",
      d: target.hit.length ? "M0 .17v-.2m0-.13v0" : (SIGNS[target.event] ?? ""),
    }),
  );
  if (!room.myTurn) return element;
  element.setAttribute("role", "button");
  element.setAttribute("tabindex", "0");
  element.setAttribute("aria-label", describe(target));
  element.addEventListener("focus", () => byKeyboard && choose(target));
  // A pointer's click goes to the board, which captured it. This one is a screen reader's.
  element.addEventListener("click", (event) => event.detail || play(target));
  return element;
}

/** The advice for the position on show, unless the race has moved on meanwhile. */
async function advice() {
  const answer = await ask(`${room.path}/advice`);
  return answer.revision === room.view.revision ? answer : null;
}

async function showWarnings() {
  const { hints, solvable, phase } = room.view;
  const wanted = warn.checked && hints && solvable && phase === "racing" && room.myTurn;
  const moves = wanted ? (await advice())?.doomed : [];
  if (!moves) return;
  doomed = new Set(moves.map(String));
  for (const [target, element] of shown) {
    element.classList.toggle("doomed", doomed.has(String(target.move)));
    if (room.myTurn) element.setAttribute("aria-label", describe(target));
    if (doomed.has(String(target.move)))
      find(".sign", SVGElement, element).setAttribute("d", "M0 .17v-.2m0-.13v0");
    else if (target.event === "moved") find(".sign", SVGElement, element).setAttribute("d", "");
  }
}

async function showHint() {
  const hint = (await advice())?.hint;
  for (const [target, element] of shown) {
    if (String(target.move) !== String(hint)) continue;
    element.classList.add("hinted");
    choose(target);
    if (byKeyboard) element.focus({ preventScroll: true });
  }
}

export function hideTargets() {
  [shown, doomed] = [new Map(), new Set()];
  layer.replaceChildren();
  choose(null);
}

export function showTargets() {
  const reach = targetSpacing() / 2;
  const idle = [document.body, find("#go")].includes(
    /** @type {HTMLElement} */ (document.activeElement),
  );
  shown = new Map(room.view.targets.map((target) => [target, ring(target, reach)]));
  layer.replaceChildren(...shown.values());
  layer.classList.toggle("watching", !room.myTurn);
  choose(null);
  if (byKeyboard && idle && room.myTurn) shown.get(straightOn())?.focus({ preventScroll: true });
  showWarnings().catch(() => {});
}

listen(camera, {
  hover(spot) {
    const target = nearest(spot);
    camera.board.classList.toggle("aiming", Boolean(target));
    preview(target ?? chosen);
  },
  tap(spot, precise) {
    const target = nearest(spot);
    if (precise || (target === chosen && performance.now() - chosenAt > SECOND_TAP_MS))
      play(target);
    else if (target !== chosen) choose(target);
  },
});

document.addEventListener("pointerdown", () => (byKeyboard = false), true);
document.addEventListener("keydown", (event) => {
  byKeyboard = true;
  const on = /** @type {Element} */ (event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || on.matches("input, select, textarea, ul"))
    return;
  if (event.key in ARROWS && room.myTurn && shown.size) {
    const target = chosen ? towards(chosen, ARROWS[event.key]) : straightOn();
    shown.get(target)?.focus({ preventScroll: true });
    choose(target);
  } else if ((event.key === "Enter" || event.key === " ") && layer.contains(on)) {
    if (!event.repeat) play([...shown].find(([, element]) => element === on)?.[0] ?? null);
  } else {
    return;
  }
  event.preventDefault();
});

warn.checked = Boolean(recall("warn"));
warn.addEventListener("change", () => {
  remember("warn", warn.checked);
  showWarnings().catch(toast);
});
onClick("#go", () => play(chosen));
onClick("#hint", () => showHint().catch(toast));
