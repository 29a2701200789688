/** Marking begins with the sheet's code. */

import { lookUp } from "../../components/code-box.js";
import { createRulesField } from "../../components/rules-field.js";
import { navigate } from "../../lib/api.js";
import { field, find, onSubmit } from "../../lib/dom.js";

export function start() {
  const form = find("#find-sheet", HTMLFormElement);
  createRulesField(form, {}, { isMine: false });
  onSubmit(form, async () => {
    const found = await lookUp(field(form, "code"));
    if (!found) return;
    // A lesson has its own.
    const rules = found.rules ?? (found.id.startsWith("lesson-") ? "" : field(form, "rules").value);
    navigate(`mark?${new URLSearchParams({ track: found.id, ...(rules && { rules }) })}`);
  });
}
