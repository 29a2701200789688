/** Translations, from the same gettext catalogue as the server's. */

import { data } from "./page.js";

/** @typedef {Record<string, unknown>} Values */

const forms = new Intl.PluralRules(document.documentElement.lang);

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
}

/** @param {string} template @param {Values} [values] */
export function _(template, values = {}) {
  return fill(data.words[template] || template, values);
}

/** @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function plural(one, many, n, values = {}) {
  const translated = data.words[one]?.[["one", "few", "many"].indexOf(forms.select(n))];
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
