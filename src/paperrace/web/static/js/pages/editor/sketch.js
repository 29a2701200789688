/** The draft as the hand made it: shown while it is being changed, or while it has a fault. */

import { find, svg } from "../../lib/dom.js";

/** @import { Draft, Place } from "./draft.js" */

/** @param {Place[]} points @param {boolean} [closed] */
function path(points, closed = false) {
  return points.length
    ? `M${points.map(([x, y]) => `${x} ${y}`).join("L")}${closed ? "Z" : ""}`
    : "";
}

/** @param {Draft} draft */
export function showBlank({ size: [width, height], photo }) {
  let d = "";
  for (let x = 0; x <= width; x += 1) d += `M${x} 0V${height}`;
  for (let y = 0; y <= height; y += 1) d += `M0 ${y}H${width}`;
  find("#blank", SVGElement).replaceChildren(
    svg("rect", { width, height, fill: photo ? "none" : "var(--card)" }),
    svg("path", { d, stroke: "#b3cfe8", "stroke-width": 0.04 }),
  );
}

/** @param {Draft} draft */
export function showSketch(draft) {
  const layer = find("#sketch", SVGElement);
  const discs = draft.line.map(([cx, cy, half]) =>
    svg("circle", { cx, cy, r: Math.max(half + draft.widen, 0.1) }),
  );
  /** @param {Place[][]} strokes @param {string} stroke @param {string} [fill] */
  const pen = (strokes, stroke, fill) => {
    const d = strokes.map((each) => path(each, Boolean(fill))).join("");
    return svg("path", {
      d,
      stroke,
      fill: fill ?? "none",
      "stroke-width": 0.14,
      "stroke-linejoin": "round",
    });
  };
  layer.replaceChildren(
    svg("g", { fill: "var(--blue)", opacity: 0.22 }, ...discs),
    pen([draft.line, ...draft.edges], "var(--blue)"),
    pen(draft.islands, "var(--green)", "var(--grass)"),
    pen(draft.oil, "#5d4a73", "#ddd3e8"),
    pen(draft.checkpoints, "#b4500a"),
    ...draft.checkpoints
      .flat()
      .map(([cx, cy]) => svg("circle", { cx, cy, r: 0.35, fill: "#b4500a" })),
  );
}

/** Edges that are begun over a road, and do not yet replace it. @param {Draft} draft */
export function showLooseEdges(draft) {
  const edges = draft.line.length ? draft.edges : [];
  showSketch({ ...draft, line: [], edges, islands: [], oil: [], checkpoints: [] });
}

/** A small picture, to tell one draft from another. @param {Draft} draft */
export function thumbnail({ size: [width, height], line, edges }) {
  const d = [line, ...edges].map((each) => path(each)).join("");
  return svg(
    "svg",
    { viewBox: `0 ${-height} ${width} ${height}`, "aria-hidden": "true" },
    svg("path", { d, transform: "scale(1 -1)" }),
  );
}

/** @param {Place | null | undefined} point */
export function showFault(point) {
  const ring =
    point &&
    svg("circle", {
      cx: point[0],
      cy: point[1],
      r: 1.7,
      fill: "#c6282822",
      stroke: "var(--red)",
      "stroke-width": 0.25,
    });
  find("#fault", SVGElement).replaceChildren(ring ?? "");
}

/** @param {string} markup The server's picture of the track. It holds no text of the user's. */
export function showBuilt(markup) {
  find("#built", SVGElement).innerHTML = markup;
}
