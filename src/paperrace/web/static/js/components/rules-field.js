/** A form's rules: a button that says them and opens the dialog, and perhaps a box for the laps. */

import { field, find } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { chooseRules, myRules, parse, presets, textOf } from "./rule-sets.js";
import { askRules, inBrief } from "./rules-dialog.js";

/** @import { Rules } from "./rule-sets.js" */

/**
 * @typedef {object} Given
 * @property {Rules | string | null} [rules] Without them, this device's.
 * @property {"link" | "lesson"} [source] Whose they are. That is said, unless they are mine too.
 * @property {number} [laps] To go with this device's.
 */

/**
 * A choice is an `input` and a `change` of the form's hidden field `rules`, which holds its text.
 * @param {HTMLFormElement} form
 * @param {Given} [given]
 * @param {{isMine?: boolean}} [how] Whether a choice is this device's from then on.
 */
export function createRulesField(form, given = {}, { isMine = true } = {}) {
  const [input, laps] = [field(form, "rules"), field(form, "laps")];
  const opener = find(".rules-field button", HTMLButtonElement, form);
  const whose = find(".whose-rules", HTMLElement, form);
  const mine = () => parse(presets(), myRules()) ?? presets()["family-vector"];
  /** @type {Rules} */
  let rules = { ...mine(), laps: given.laps ?? 1 };

  /** @returns {Rules} */
  function read() {
    return laps ? { ...rules, laps: Number(laps.value || 1) } : rules;
  }

  const text = () => textOf(presets(), read());

  function areMine() {
    return textOf(presets(), { ...rules, laps: 1 }) === textOf(presets(), { ...mine(), laps: 1 });
  }

  /** @param {Rules | string} wanted */
  function write(wanted) {
    const found = typeof wanted === "string" ? parse(presets(), wanted) : wanted;
    if (found) rules = { ...found, laps: Number(found.laps) };
    else toast(_("The rules in this link cannot be read."));
    if (laps) laps.value = String(rules.laps);
    input.value = textOf(presets(), rules);
    const { picture, words } = inBrief(rules);
    find(".thumb", HTMLElement, opener).replaceChildren(picture);
    find("b", HTMLElement, opener).textContent = String(rules.name || words.shift());
    find("b + small", HTMLElement, opener).textContent = words.join(" · ");
    whose.hidden = true;
  }

  /** @param {Rules} chosen */
  function choose(chosen) {
    const before = input.value;
    if (isMine) chooseRules(textOf(presets(), { ...chosen, laps: 1 }));
    write({ ...chosen, laps: read().laps });
    if (input.value === before) return;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** A look at someone else's rules leaves mine alone. @param {boolean} [isOffer] Unless they were sent to be kept. */
  async function ask(isOffer = false) {
    const shown = { ...rules, laps: 1 };
    const chosen = await askRules(shown);
    if (!isOffer && textOf(presets(), chosen) === textOf(presets(), shown)) return;
    choose(chosen);
    if (isMine) toast(_("These are now your rules, on every page."));
  }

  opener.addEventListener("click", () => ask());
  find("button", HTMLElement, whose).addEventListener("click", () => choose(mine()));
  write(given.rules ?? rules);
  const first = text();
  const cameFromElsewhere = Boolean(given.source) && !areMine();
  whose.hidden = !cameFromElsewhere;
  find("span", HTMLElement, whose).textContent =
    given.source === "lesson"
      ? _("These rules are the lesson’s.")
      : _("These rules came with the link.");
  return {
    ask,
    choose,
    read,
    write,
    text,
    /** Whether the page opened under rules that are not this device's. */
    cameFromElsewhere,
    /** Whether an address has to name them. A lesson's address stands for the lesson's. */
    areSpecial: () =>
      given.source === "lesson"
        ? text() !== first
        : !areMine() || read().laps !== (given.laps ?? 1),
  };
}

/** What the page's own address names. @returns {Given} */
export function rulesInAddress() {
  return { rules: new URLSearchParams(location.search).get("rules"), source: "link" };
}
