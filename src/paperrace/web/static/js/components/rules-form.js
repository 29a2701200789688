/** The rules form: a preset fills in the house rules, which are what count. */

import { field } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";

/** @typedef {Record<string, unknown>} Rules */

function optionNames() {
  return Object.keys(pageData().presets.classic).filter((name) => name !== "laps");
}

/** @param {HTMLFormElement} form @returns {Rules} */
export function readRules(form) {
  /** @type {Rules} */
  const rules = { laps: Number(field(form, "laps")?.value || 1) };
  for (const name of optionNames()) {
    const { value } = field(form, name);
    rules[name] = /^(\d+|true|false|null)$/.test(value) ? JSON.parse(value) : value;
  }
  return rules;
}

/** @param {HTMLFormElement} form @param {Rules} rules */
export function writeRules(form, rules) {
  for (const name of optionNames()) field(form, name).value = String(rules[name]);
  if (field(form, "laps") && rules.laps) field(form, "laps").value = String(rules.laps);
  const distance = (/** @type {string} */ preset) =>
    optionNames().filter((name) => pageData().presets[preset][name] !== rules[name]).length;
  const [nearest] = Object.keys(pageData().presets).sort((a, b) => distance(a) - distance(b));
  field(form, "preset").value = nearest;
  if (distance(nearest)) form.querySelector(".house-rules")?.setAttribute("open", "");
  for (const each of form.querySelectorAll("[data-compass-only]"))
    each.toggleAttribute("disabled", rules.movement === "vector");
}

/** @param {HTMLFormElement} form @param {Rules} rules What to begin with. */
export function runRulesForm(form, rules) {
  writeRules(form, rules);
  form.addEventListener("change", ({ target }) => {
    const preset =
      target instanceof HTMLInputElement &&
      target.name === "preset" &&
      pageData().presets[target.value];
    writeRules(form, preset ? { ...preset, laps: null } : readRules(form));
  });
}

/** A preset's name if that says it all, or else JSON. @param {Rules} rules */
export function rulesText(rules) {
  const { presets } = pageData();
  const isSame = (/** @type {string} */ preset) =>
    Object.keys(rules).every((option) => presets[preset][option] === rules[option]);
  return Object.keys(presets).find(isSame) ?? JSON.stringify(rules);
}
