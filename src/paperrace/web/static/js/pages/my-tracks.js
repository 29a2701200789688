/** *My tracks*: rename one, or take it off the list. */

import { createQuestion } from "../components/question.js";
import { request } from "../lib/api.js";
import { field, find } from "../lib/dom.js";

export function start() {
  let chosen = "";
  /** @param {string} action @param {object} body */
  const change = (action, body) =>
    request(`tracks/${chosen}/${action}`, body).then(() => location.reload());
  const rename = createQuestion("rename", (form) =>
    change("rename", { name: field(form, "name").value }),
  );
  const remove = createQuestion("remove", () => change("mark", { mine: false }));
  find("#my-tracks").addEventListener("click", ({ target }) => {
    const card = target instanceof HTMLButtonElement && target.closest("li");
    if (!card) return;
    chosen = card.dataset.track ?? "";
    const name = find("bdi", HTMLElement, card).textContent;
    find("#rename-dialog input", HTMLInputElement).defaultValue = name;
    find("#removed-name").textContent = name;
    (target.dataset.asks === "rename" ? rename : remove)();
  });
}
