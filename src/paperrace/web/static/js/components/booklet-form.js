/** What the forms that print a booklet share. */

import { field, find } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { _, plural } from "../lib/words.js";

/** A sheet of large cells is too small for much oil. @param {HTMLFormElement} form */
export function offerOil(form) {
  const most = pageData().mostOil[field(form, "cell").value];
  const oil = field(form, "oil");
  for (const option of oil.querySelectorAll("option"))
    option.disabled = Number(option.value) > most;
  if (Number(oil.value) > most) oil.value = String(most);
}

/**
 * Say how long the booklet will be, and hold the form back if that is too long.
 * @param {HTMLFormElement} form @param {number} eachSet The pages of one copy.
 */
export function showLength(form, eachSet) {
  const { mostPages: most } = pageData();
  const copies = field(form, "copies");
  const pages = eachSet * (Number(copies.value) + Number(field(form, "answers").checked));
  const length = plural("{n} page", "{n} pages", pages);
  const problem =
    pages > most ? _("{length}: too long. A booklet can have up to {most}.", { length, most }) : "";
  copies.setCustomValidity(problem);
  const output = find("output", HTMLOutputElement, form);
  output.value = problem || length;
  output.classList.toggle("problem", Boolean(problem));
}
