/** A small map of the whole track, shown while the view is close up. */

import { pencilColour } from "../components/cars.js";
import { svg } from "../lib/dom.js";
import { pencil } from "./pencil.js";

/** @import { Spot } from "../lib/geometry.js" */
/** @import { Camera } from "./camera.js" */

/** @param {Element} element @param {Camera} camera @param {string} picture */
export function createMinimap(element, camera, picture) {
  const [width, height] = camera.size;
  const cars = svg("g", { transform: "scale(1 -1)" });
  const window = svg("rect", { class: "minimap-view" });
  const map = svg(
    "svg",
    { class: "minimap", viewBox: `0 ${-height} ${width} ${height}`, "aria-hidden": "true" },
    svg("image", { href: picture, y: -height, width, height }),
    cars,
    window,
  );
  element.append(map);

  camera.addEventListener("moved", () => {
    const { frame } = camera;
    const { scale } = camera.shot;
    for (const [name, value] of Object.entries(frame)) window.setAttribute(name, String(value));
    element.classList.toggle("needless", scale < camera.whole().scale * 1.3);
  });

  return {
    /** @param {{at: Spot, style: number}[]} places */
    showCars(places) {
      const dot = { "vector-effect": "non-scaling-stroke" };
      // WebKit scales a line of no length in spite of that, so these have a little.
      cars.replaceChildren(
        ...places.map(({ at, style }) => pencil(`M${at}h0.01`, pencilColour(style), 8, dot)),
      );
    },
  };
}
