/** Translations, from the same gettext catalogue as the server's. */

import { pageData } from "./page-data.js";

/** @typedef {Record<string, unknown>} Values */

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
}

/** @param {string} template @param {Values} [values] */
export function _(template, values = {}) {
  return fill(pageData().words[template] || template, values);
}

/** @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function plural(one, many, n, values = {}) {
  const forms = new Intl.PluralRules(document.documentElement.lang);
  const translated = pageData().words[one]?.[["one", "few", "many"].indexOf(forms.select(n))];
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
