/** The menu's switch for vectors. A room may ask for more than this device has chosen. */

import { field, find } from "../../lib/dom.js";
import { VECTOR_MODES, leastVectorMode, setVectorMode, vectorMode } from "../../lib/vectors.js";

/** @import { Board } from "../../board/board.js" */
/** @import { VectorMode } from "../../lib/vectors.js" */

/** @param {Board} board @param {() => void} onChange */
export function startVectorSwitch(board, onChange) {
  const form = find("#vector-switch", HTMLFormElement);
  const rank = (/** @type {string} */ mode) => VECTOR_MODES.findIndex((each) => each === mode);

  function showMode() {
    find("#table").dataset.vectors = vectorMode();
    board.showAxes(vectorMode() !== "off");
  }

  for (const input of form.querySelectorAll("input"))
    input.disabled = rank(input.value) < rank(leastVectorMode());
  field(form, "vectors").value = vectorMode();
  form.addEventListener("change", () => {
    setVectorMode(/** @type {VectorMode} */ (field(form, "vectors").value));
    showMode();
    onChange();
  });
  showMode();
}
