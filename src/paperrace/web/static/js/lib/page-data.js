/** What the server put in the page for its script. */

/** @type {any} */
let parsed;

export function pageData() {
  return (parsed ??= JSON.parse(document.getElementById("page-data")?.textContent ?? "{}"));
}
