/** Sets of rules: as text for a link, and those that this device remembers. */

import { pageData } from "../lib/page-data.js";
import { forget, keysFrom, recall, remember } from "../lib/storage.js";

/** @typedef {Record<string, unknown>} Rules Every option, `laps` and `name`. */
/** @typedef {Record<string, Rules>} Presets */

/** @typedef {"compass" | "vector"} Movement */

const FAMILY = { compass: "family", vector: "family-vector" };
/** What the static site remembers before anyone has played. */
const NO_SIGN_OF_PLAY = ["language", "told-offline", "taking-over"];

/** @returns {Presets} */
export function presets() {
  return pageData().presets;
}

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

/** The text of this device's rules. One that has played before keeps what it had. @returns {string} */
export function myRules() {
  const kept = recall("rules");
  if (typeof kept === "string") return kept;
  const isNew = keysFrom("").every((key) => NO_SIGN_OF_PLAY.includes(key));
  // Older pages kept them with the gallery's options.
  const older = recall("gallery")?.rules;
  const first = typeof older === "string" ? older : FAMILY[isNew ? "vector" : "compass"];
  remember("rules", first);
  return first;
}

/** @param {string} text */
export function chooseRules(text) {
  remember("rules", text);
  keysFrom("movement").forEach(forget);
}

/** For the campaign and the daily, whose other rules are fixed. @returns {Movement} */
export function myMovement() {
  const movement = recall("movement") ?? parse(presets(), myRules())?.movement;
  return movement === "compass" ? "compass" : "vector";
}

/** @param {string} text */
export function isFamily(text) {
  return Object.values(FAMILY).includes(text);
}

/** House rules are not given up for a look at the other medals. @param {Movement} movement */
export function chooseMovement(movement) {
  if (isFamily(myRules())) chooseRules(FAMILY[movement]);
  else remember("movement", movement);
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

/** From a file. A name that is here already keeps its rules. @param {[string, string][]} sets */
export function addSets(sets) {
  for (const [name, text] of [...sets].reverse()) {
    if (namedSets().every(([each]) => each.toLowerCase() !== name.toLowerCase()))
      keepSet(name, text);
  }
}

/** With the name under which just these rules are kept, if they are. @param {Rules} rules @returns {Rules} */
export function withKeptName(rules) {
  const nameless = (/** @type {Rules | null} */ each) =>
    textOf(presets(), { ...each, name: "", laps: 1 });
  const kept = namedSets().find(([, text]) => nameless(parse(presets(), text)) === nameless(rules));
  return kept ? { ...rules, name: kept[0] } : rules;
}
