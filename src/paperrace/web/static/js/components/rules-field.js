/** A form's rules: a button that says them and opens the dialog, and perhaps a box for the laps. */

import { field, find } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { chooseRules, myRules, parse, textOf } from "./rule-sets.js";
import { askRules, inBrief, presets } from "./rules-dialog.js";

/** @import { Rules } from "./rule-sets.js" */

/**
 * A choice is an `input` and a `change` of the form's hidden field `rules`, which holds its text.
 * @param {HTMLFormElement} form
 * @param {Rules | string | null} [first] Without them, the rules that were last chosen here.
 * @param {{isMine?: boolean}} [how] Whether a choice is this device's from then on.
 */
export function createRulesField(form, first, { isMine = true } = {}) {
  const [input, laps] = [field(form, "rules"), field(form, "laps")];
  const opener = find(".rules-field button", HTMLButtonElement, form);
  let rules = presets().family;

  /** @returns {Rules} */
  function read() {
    return laps ? { ...rules, laps: Number(laps.value || 1) } : rules;
  }

  /** @param {Rules | string} wanted */
  function write(wanted) {
    const found = typeof wanted === "string" ? parse(presets(), wanted) : wanted;
    if (!found) toast(_("The rules in this link cannot be read."));
    rules = found ?? rules;
    if (laps) laps.value = String(rules.laps);
    input.value = textOf(presets(), rules);
    const { picture, words } = inBrief(rules);
    find(".thumb", HTMLElement, opener).replaceChildren(picture);
    find("b", HTMLElement, opener).textContent = String(rules.name || words.shift());
    find("b + small", HTMLElement, opener).textContent = words.join(" · ");
  }

  async function ask() {
    const before = input.value;
    const chosen = await askRules({ ...rules, laps: 1 });
    if (isMine) chooseRules(textOf(presets(), chosen));
    write({ ...chosen, laps: read().laps });
    if (input.value === before) return;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  opener.addEventListener("click", ask);
  write(first ?? myRules());
  return { ask, read, write, text: () => textOf(presets(), read()) };
}
