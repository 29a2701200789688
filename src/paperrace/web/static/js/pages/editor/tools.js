/** What a finger does with each tool. A tool turns the places passed so far into changes. */

import { clamp, distance } from "../../lib/geometry.js";

/** @import { Draft, Place } from "./draft.js" */
/** @typedef {(draft: Draft, trail: Place[], slack: number) => Partial<Draft> | null} Tool `slack` is a fingertip, in cells. */

const HALF_WIDTH = 2.6;
const PULL_CELLS = 7;
const LONGEST_GAP = 9;

/** @param {Place[]} points */
function lengthOf(points) {
  return points.reduce(
    (sum, point, index) => sum + (index && distance(point, points[index - 1])),
    0,
  );
}

/** Long straight pieces get points of their own, so that they can bend. @param {Place[]} points */
function divided(points) {
  return points.flatMap((point, index) => {
    const from = points[Math.max(index - 1, 0)];
    const count = Math.max(Math.ceil(distance(from, point) / 1.2), 1);
    return Array.from({ length: count }, (_, step) =>
      point.map((value, axis) => from[axis] + ((value - from[axis]) * (step + 1)) / count),
    );
  });
}

/** @param {Place[]} points @param {Place} spot */
function nearestIn(points, spot) {
  const gaps = points.map((point) => distance(point, spot));
  const gap = Math.min(...gaps);
  return { index: gaps.indexOf(gap), gap };
}

/** 1 at no distance, easing to 0 at `reach`. @param {number} away @param {number} reach */
function falloff(away, reach) {
  return away < reach ? (1 + Math.cos((Math.PI * away) / reach)) / 2 : 0;
}

/** How much each point of a line follows one of them. @param {Place[]} points @param {number} held @param {boolean} closed @param {number} reach */
function weightsAlong(points, held, closed, reach) {
  let total = 0;
  const along = points.map(
    (point, index) => (total += index && distance(point, points[index - 1])),
  );
  return along.map((each) => {
    const away = Math.abs(each - along[held]);
    return falloff(closed ? Math.min(away, total - away) : away, reach);
  });
}

/** @param {Place} point @param {number[]} pull @param {number} weight */
function moved([x, y, ...rest], pull, weight) {
  return [x + pull[0] * weight, y + pull[1] * weight, ...rest];
}

/** Drag a slick, an island or a checkpoint whole, an edge by itself, or a stretch of road. @type {Tool} */
function shape(draft, trail, slack) {
  const [from, to] = [trail[0], trail[trail.length - 1]];
  const pull = [to[0] - from[0], to[1] - from[1]];
  const reach = PULL_CELLS + Math.hypot(...pull) * 0.7;
  if (trail.length < 2) return null;
  for (const kind of /** @type {const} */ (["oil", "islands"])) {
    const held = draft[kind].find((ring) => holds(ring, from));
    if (held)
      return {
        [kind]: draft[kind].map((ring) =>
          ring === held ? ring.map((point) => moved(point, pull, 1)) : ring,
        ),
      };
  }
  const gate = draft.checkpoints.find((ends) => nearestIn(divided(ends), from).gap < slack);
  if (gate) {
    const end = gate.find((point) => distance(point, from) < slack && lengthOf(gate) > 0);
    const dragged = gate.map((point) => moved(point, pull, !end || point === end ? 1 : 0));
    return { checkpoints: draft.checkpoints.map((ends) => (ends === gate ? dragged : ends)) };
  }
  if (draft.line.length) {
    const line = divided(draft.line);
    const { index, gap } = nearestIn(line, from);
    const half = line[index][2] + draft.widen;
    if (gap > half + 2 * slack) return null;
    const onEdge = gap > Math.max(half - slack, half * 0.6);
    const weights = weightsAlong(line, index, draft.closed, onEdge ? PULL_CELLS : reach);
    if (!onEdge) return { line: line.map((point, at) => moved(point, pull, weights[at])) };
    // Only the held edge moves: the middle follows half-way, and the width takes up the rest.
    const out = [0, 1].map((axis) => (from[axis] - line[index][axis]) / gap);
    const gain = clamp((pull[0] * out[0] + pull[1] * out[1]) / 2, 0.3 - half, 6);
    return {
      line: line.map((point, at) => [
        ...moved(point, out, gain * weights[at]).slice(0, 2),
        clamp(point[2] + gain * weights[at], 0.1, 20),
      ]),
    };
  }
  const edges = draft.edges.map(divided);
  const nearest = edges.map((edge) => nearestIn(edge, from));
  const closest = Math.min(...nearest.map(({ gap }) => gap));
  const carried = (/** @type {Place[]} */ points) =>
    points.map((point) =>
      moved(point, pull, falloff(Math.max(distance(point, from) - 2.5, 0), reach)),
    );
  if (closest > slack)
    return { edges: edges.map(carried), checkpoints: draft.checkpoints.map(carried) };
  return {
    edges: edges.map((edge, number) => {
      const { index, gap } = nearest[number];
      const weights = weightsAlong(
        edge,
        index,
        distance(edge[0], edge[edge.length - 1]) < 2,
        reach * 0.6,
      );
      return gap === closest ? edge.map((point, at) => moved(point, pull, weights[at])) : edge;
    }),
  };
}

/** @param {Place[]} ring @param {Place} spot */
function holds(ring, [x, y]) {
  const crossings = ring.filter(([ax, ay], index) => {
    const [bx, by] = ring[(index + 1) % ring.length];
    return ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}

/** A loop as it was drawn, or a round patch for a tap. @param {Place[]} trail @param {number} radius */
function patch(trail, radius) {
  if (lengthOf(trail) > 3) return trail;
  return Array.from({ length: 24 }, (_, step) =>
    moved(trail[0], [Math.cos(step * (Math.PI / 12)), Math.sin(step * (Math.PI / 12))], radius),
  );
}

/** @type {Tool} */
function erase(draft, trail, slack) {
  const path = divided(trail);
  const rubbed = (/** @type {Place} */ point) => nearestIn(path, point).gap < slack * 1.5;
  const kept = (/** @type {Place[]} */ ring) => !ring.some(rubbed) && !holds(ring, trail[0]);
  const edges = draft.edges.flatMap((edge) => {
    /** @type {Place[][]} */
    const pieces = [[]];
    for (const point of divided(edge)) {
      if (rubbed(point)) pieces.push([]);
      else pieces[pieces.length - 1].push(point);
    }
    return pieces.filter((piece) => piece.length > 1);
  });
  const [oil, islands] = [draft.oil.filter(kept), draft.islands.filter(kept)];
  // A tapped checkpoint is kept as one point, and drawn a cell to either side of it.
  const checkpoints = draft.checkpoints.filter((ends) =>
    lengthOf(ends) ? !divided(ends).some(rubbed) : nearestIn(path, ends[0]).gap > slack + 1,
  );
  // Rubbing out a mark leaves the edge beside it alone.
  const marks = { oil, islands, checkpoints };
  for (const kind of /** @type {const} */ (["oil", "islands", "checkpoints"]))
    if (marks[kind].length < draft[kind].length) return marks;
  return draft.edges.some((edge) => divided(edge).some(rubbed)) ? { edges } : null;
}

/** Whether a stroke ends where it began, or stops short while heading there. @param {Place[]} trail @param {number} slack */
function comesRound(trail, slack) {
  const tail = trail.slice(-Math.ceil(trail.length / 8));
  if (nearestIn(tail, trail[0]).gap < Math.max(4.5, 2 * slack)) return true;
  const points = divided(trail);
  const [start, end] = [points[0], points[points.length - 1]];
  const after = points.find((point) => distance(point, start) > 3) ?? end;
  const before = points.reverse().find((point) => distance(point, end) > 3) ?? start;
  const wayRound = lengthOf([before, end, start, after]);
  return distance(end, start) < LONGEST_GAP && distance(before, after) > 0.92 * wayRound;
}

/** @type {Record<string, Tool>} */
export const TOOLS = {
  road(_draft, trail, slack) {
    if (lengthOf(trail) < 3) return null;
    const closed = lengthOf(trail) > 25 && comesRound(trail, slack);
    const line = trail.map((point) => [...point, HALF_WIDTH]);
    return {
      line,
      closed,
      edges: [],
      islands: [],
      oil: [],
      checkpoints: [],
      source: null,
      widen: 0,
      start: null,
      finish: null,
      reverse: false,
    };
  },
  edge: (draft, trail) => (trail.length < 2 ? null : { edges: [...draft.edges, trail] }),
  shape,
  start: (draft, trail) => ({
    [draft.reverse && !isLoop(draft) ? "finish" : "start"]: trail[trail.length - 1],
  }),
  finish: (draft, trail) => ({ [draft.reverse ? "start" : "finish"]: trail[trail.length - 1] }),
  island: (draft, trail) => ({ islands: [...draft.islands, patch(trail, 0.75)] }),
  oil: (draft, trail) => ({ oil: [...draft.oil, patch(trail, 1.3)] }),
  checkpoint(draft, trail) {
    const ends = [trail[0], lengthOf(trail) < 1 ? trail[0] : trail[trail.length - 1]];
    return { checkpoints: [...draft.checkpoints, ends] };
  },
  erase,
};

/** The list in a draft to which each tool adds. @type {Record<string, string>} */
export const MARKS = { edge: "edges", island: "islands", oil: "oil", checkpoint: "checkpoints" };

let builtCircuit = false;

/** What the server last made of the edges. @param {boolean} circuit */
export function noteKind(circuit) {
  builtCircuit = circuit;
}

/** @param {Draft} draft */
function isLoop(draft) {
  return draft.line.length ? draft.closed : builtCircuit;
}
