/** Translations, from the same gettext catalogue as the server's. */

import { pageData } from "./page-data.js";

/** @typedef {Record<string, unknown>} Values */

/** Kept, since the axes are numbered anew on each frame. @type {Intl.NumberFormat | undefined} */
let numbers;

/** With a true minus sign, and at most two decimals. @param {number} value */
export function numberText(value) {
  const how = { maximumFractionDigits: 2, useGrouping: false };
  numbers ??= new Intl.NumberFormat(document.documentElement.lang, how);
  return numbers.format(value || 0).replace("-", "−");
}

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_match, name) => {
    const value = values[name];
    return typeof value === "number" && value % 1 ? numberText(value) : String(value);
  });
}

/** @param {string} template @param {Values} [values] */
export function _(template, values = {}) {
  return fill(pageData().words[template] || template, values);
}

/** @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function plural(one, many, n, values = {}) {
  const forms = new Intl.PluralRules(document.documentElement.lang);
  const known = pageData().words[one];
  // A language may have just one form.
  const translated = typeof known === "string" ? known : known?.[forms.select(n)];
  return fill(translated || (n === 1 ? one : many), { n, ...values });
}

/** @param {number} n */
export function moves(n) {
  return plural("{n} move", "{n} moves", n);
}

/** @param {number | null} par @param {boolean} [solvable] */
export function parText(par, solvable = true) {
  if (par !== null) return _("Par: {moves}", { moves: moves(par) });
  return solvable ? _("Cannot be driven without a crash") : _("Too large to know par");
}

/** Today, yesterday, or the date. @param {number} seconds Since 1970. */
export function dayText(seconds) {
  const { lang } = document.documentElement;
  const midnight = (/** @type {number} */ ms) => new Date(ms).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(seconds * 1000) - midnight(Date.now())) / 86_400_000);
  return days < -1
    ? new Date(seconds * 1000).toLocaleDateString(lang, { dateStyle: "medium" })
    : new Intl.RelativeTimeFormat(lang, { numeric: "auto" }).format(days, "day");
}

/** @param {number} seconds Since 1970. */
export function timeText(seconds) {
  return new Date(seconds * 1000).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}
