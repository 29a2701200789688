/** Sets of rules: as text for a link, and those that this device remembers. */

import { recall, remember } from "../lib/storage.js";

/** @typedef {Record<string, unknown>} Rules Every option, `laps` and `name`. */
/** @typedef {Record<string, Rules>} Presets */

/** A preset's name if that says it all, or else JSON. @param {Presets} presets @param {Rules} rules */
export function textOf(presets, rules) {
  const [[preset, changed]] = Object.entries(presets)
    .map(([name, usual]) => {
      const differing = Object.entries(rules).filter(([option, value]) => usual[option] !== value);
      return /** @type {const} */ ([name, differing]);
    })
    .sort(([, one], [, other]) => one.length - other.length);
  return changed.length ? JSON.stringify({ preset, ...Object.fromEntries(changed) }) : preset;
}

/** The game checks the values. @param {Presets} presets @param {string} text @returns {Rules | null} */
export function parse(presets, text) {
  try {
    const { preset = "classic", ...options } = text.startsWith("{")
      ? JSON.parse(text)
      : { preset: text };
    return Object.hasOwn(presets, preset) ? { ...presets[preset], ...options } : null;
  } catch {
    return null;
  }
}

/** The text of the rules that were last chosen here. @returns {string} */
export function myRules() {
  // Older pages kept them with the first page's options.
  const kept = recall("rules") ?? recall("gallery")?.rules;
  return typeof kept === "string" ? chooseRules(kept) : "family";
}

/** @param {string} text */
export function chooseRules(text) {
  remember("rules", text);
  return text;
}

/** The latest first. @returns {[name: string, text: string][]} */
export function namedSets() {
  return recall("named-rules") ?? [];
}

/** @param {string} name @param {string | null} text Null forgets it. */
export function keepSet(name, text) {
  const others = namedSets().filter(([each]) => each.toLowerCase() !== name.toLowerCase());
  remember("named-rules", text ? [[name, text], ...others] : others);
}
