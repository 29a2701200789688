/** Marking begins with the sheet's code. */

import { navigate } from "../api.js";
import { lookUp } from "../code-box.js";
import { field, find, onSubmit } from "../dom.js";
import { recall } from "../storage.js";

export function start() {
  const form = find("#find-sheet", HTMLFormElement);
  const usual = field(form, "rules").value;
  field(form, "rules").value = recall("gallery")?.rules ?? usual;
  field(form, "rules").value ||= usual;
  onSubmit(form, async () => {
    const found = await lookUp(field(form, "code"));
    if (!found) return;
    const rules = found.rules ?? field(form, "rules").value;
    navigate(`mark?${new URLSearchParams({ track: found.id, rules })}`);
  });
}
