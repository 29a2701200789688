/** This device's switch for vectors. A room may ask for more than it has chosen. */

import { field, find } from "../lib/dom.js";
import { VECTOR_MODES, leastVectorMode, setVectorMode, vectorMode } from "../lib/vectors.js";

/** @import { VectorMode } from "../lib/vectors.js" */

/** @param {() => void} [onChange] */
export function startVectorSwitch(onChange) {
  const form = find("#vector-switch", HTMLFormElement);
  const rank = (/** @type {string} */ mode) => VECTOR_MODES.findIndex((each) => each === mode);
  for (const input of form.querySelectorAll("input"))
    input.disabled = rank(input.value) < rank(leastVectorMode());
  field(form, "vectors").value = vectorMode();
  form.addEventListener("change", () => {
    setVectorMode(/** @type {VectorMode} */ (field(form, "vectors").value));
    onChange?.();
  });
}
