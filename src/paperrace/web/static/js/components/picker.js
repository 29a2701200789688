/** Who is playing: a button that shows them, and the one dialog in which people are picked or added. */

import { Refusal, request } from "../lib/api.js";
import { button, field, find, html, onSubmit, redraw, show } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { toast } from "../lib/toast.js";
import { _, plural } from "../lib/words.js";
import { carIcon } from "./cars.js";
import {
  changeRoster,
  currentRoster,
  personIn,
  otherTabs,
  pickedIn,
  reloadRoster,
  watchRoster,
} from "./roster.js";

/** @import { PersonView, RosterView } from "views" */

/**
 * @typedef {object} Wish
 * @property {boolean} [isNew] Go straight to a new player.
 * @property {boolean} [isRenaming] Go straight to naming a player.
 * @property {boolean} [racing] A new player joins the line-up, and is not picked.
 * @property {string[]} [taken] The names that others have. With this, a name must be given.
 */

/** @type {Wish} */
let wish = {};

/** @param {{name: string, car: number}} person */
export function nameAndCar({ name, car }) {
  return [carIcon(car), html("bdi", {}, name)];
}

/** @param {number} chosen */
export function carChoices(chosen) {
  return pageData().cars.map((/** @type {string} */ name, /** @type {number} */ car) => {
    const attributes = { type: "radio", name: "car", value: car, checked: car === chosen };
    const input = html("input", { ...attributes, "aria-label": name, "data-key": `car ${car}` });
    return html("label", { title: name }, input, html("span", {}, carIcon(car)));
  });
}

/** @param {PersonView} person */
function medalCount({ id }) {
  const count = html("small");
  request(`players/${id}`, undefined, { isBackground: true }).then(
    ({ medals }) => (count.textContent = plural("{n} medal", "{n} medals", medals.length)),
    () => {},
  );
  return count;
}

/** Two with one name, as after a file or another device, may be one child. @param {RosterView} roster */
export function namesakeOffers(roster) {
  return roster.namesakes.map((ids) => {
    const [one, other] = ids.map((id) => /** @type {PersonView} */ (personIn(roster, id)));
    const { name } = one;
    const question = roster.removed.includes(other)
      ? _("A player called {name} was removed earlier. Is this the same person?", { name })
      : _("Two players are called {name}. Are they the same person?", { name });
    const merge = () => changeRoster(`players/${one.id}/merge`, { other: other.id }).catch(toast);
    const keep = () => changeRoster(`players/${other.id}`, { name: other.name }).catch(toast);
    const pages = [one, other].map((each) =>
      html("a", { href: `players/${each.id}` }, ...nameAndCar(each), medalCount(each)),
    );
    return html(
      "div",
      { class: "note namesakes", role: "group", "aria-label": question },
      html("p", {}, html("b", {}, question)),
      html("p", { class: "row" }, ...pages),
      html(
        "p",
        { class: "row tight" },
        button(_("Yes, one person"), merge, { class: "primary" }),
        button(_("No, two people"), keep),
      ),
    );
  });
}

function dialog() {
  return find("#picker", HTMLDialogElement);
}

/** @param {Element} pressed @param {string} path @param {object} [body] */
async function choose(pressed, path, body) {
  pressed.toggleAttribute("disabled", true);
  try {
    await changeRoster(path, body);
    dialog().close("chosen");
  } catch (error) {
    find("#picker-problem").textContent = /** @type {Error} */ (error).message;
  }
  pressed.toggleAttribute("disabled", false);
}

/** @param {RosterView} roster */
function draw(roster) {
  const picked = pickedIn(roster);
  for (const each of document.querySelectorAll(".who")) {
    each.replaceChildren(...nameAndCar(picked));
    each.setAttribute("aria-label", _("Who is playing: {name}", { name: picked.name }));
    each.classList.toggle("asks", roster.namesakes.length > 0);
  }
  const row = (/** @type {PersonView} */ person) =>
    html(
      "li",
      {},
      button(nameAndCar(person), (pressed) => choose(pressed, `players/${person.id}/pick`), {
        class: "person",
        "aria-pressed": String(person === picked),
        "data-key": person.id,
      }),
      html(
        "a",
        {
          class: "own-page",
          href: `players/${person.id}`,
          "aria-label": _("Page of {name}", { name: person.name }),
        },
        _("Page"),
      ),
    );
  redraw(find("#picker-people"), roster.people.map(row));
  find("#picker-offers").replaceChildren(...namesakeOffers(roster));
}

/** @param {RosterView} roster */
function showNewPlayer(roster) {
  const form = find("#new-player", HTMLFormElement);
  const name = field(form, "name");
  find("#picker-title").textContent = wish.racing
    ? _("Who else is racing?")
    : wish.taken && wish.isNew
      ? _("What is your name?")
      : _("New player");
  find("#picker-problem").textContent = "";
  find(".garage", HTMLElement, form).replaceChildren(...carChoices(roster.free_car));
  Object.assign(name, { value: "", required: Boolean(wish.taken) });
  const picked = pickedIn(roster);
  Object.assign(find("#nameless a"), {
    href: `players/${picked.id}#rename`,
    textContent: _("Have you played here as {name}? Then give that player your name.", {
      name: picked.name,
    }),
  });
  show("#nameless", !picked.is_named && !roster.is_fresh && !wish.racing);
  show("#picker-list", false);
  show("#new-player", true);
  name.focus();
}

/** @param {Wish} [wanted] @returns {Promise<PersonView | null>} Who is then picked, unless it was closed. */
export async function openPicker(wanted = {}) {
  const roster = await currentRoster();
  if (dialog().open) return null;
  wish = wanted;
  find("#picker-title").textContent = _("Who is playing?");
  find("#picker-problem").textContent = "";
  show("#picker-list", !wish.isRenaming);
  show("#rename-player", wish.isRenaming);
  show("#new-player", false);
  dialog().returnValue = "";
  dialog().showModal();
  if (wish.isNew) showNewPlayer(roster);
  else if (wish.isRenaming) find("#rename-player input").focus();
  else find("#picker [aria-pressed=true]").focus();
  await new Promise((done) => dialog().addEventListener("close", done, { once: true }));
  return dialog().returnValue ? pickedIn(await currentRoster()) : null;
}

/** Among strangers a colour is no name, so it asks for one. @param {string[]} taken */
export async function namedPerson(taken) {
  const roster = await currentRoster();
  const picked = pickedIn(roster);
  if (picked.is_named) return picked;
  return openPicker({ taken, isNew: roster.people.length === 1 });
}

/** @param {{id: string, name: string}} person @param {string} [why] Their name is then there to be changed. */
export function askForName(person, why = "") {
  const form = find("#rename-player", HTMLFormElement);
  form.dataset.player = person.id;
  field(form, "name").value = why && person.name;
  Object.assign(find("p", HTMLElement, form), { textContent: why, hidden: !why });
  return openPicker({ isRenaming: true });
}

/**
 * What to do with a refusal to enter a race. If someone there has the name, ask for a longer one.
 * @param {{id: string, name: string}} person @param {(renamed: PersonView) => unknown} again
 */
export function orLongerName(person, again) {
  return async (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal && error.code === "name-taken")) return toast(error);
    const renamed = await askForName(person, error.message);
    if (renamed) again(renamed);
  };
}

export function startPicker() {
  const form = find("#new-player", HTMLFormElement);
  for (const each of document.querySelectorAll(".who"))
    each.addEventListener("click", () => openPicker().catch(toast));
  find("#add-player").addEventListener("click", () => currentRoster().then(showNewPlayer));
  onSubmit(form, () => {
    const body = { name: field(form, "name").value, car: Number(field(form, "car").value) };
    const { racing, taken } = wish;
    choose(find("button", HTMLElement, form), "players", { ...body, racing, taken });
  });
  const renaming = find("#rename-player", HTMLFormElement);
  onSubmit(renaming, () => {
    const body = { name: field(renaming, "name").value };
    choose(find("button", HTMLElement, renaming), `players/${renaming.dataset.player}`, body);
  });
  watchRoster(draw);
  // A page that needs them says so if they cannot be had.
  currentRoster().catch(() => {});
  const refresh = () => document.hidden || reloadRoster().catch(() => {});
  document.addEventListener("visibilitychange", refresh);
  otherTabs().addEventListener("message", refresh);
}
