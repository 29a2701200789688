/** Who races together: the people who are ticked, each with their help, and the bots. */

import { button, find, html, onClick, redraw, removeButton } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { carIcon } from "./cars.js";
import { askForName, nameAndCar, openPicker } from "./picker.js";
import { changeRoster, currentRoster, helpChoices, watchRoster } from "./roster.js";

/** @import { PersonView, RacerView, RosterView } from "views" */

/** @param {string} path @param {object} [body] */
function change(path, body) {
  return changeRoster(path, body).catch(toast);
}

/** @param {string} label @param {string[][]} choices @param {string} chosen @param {(value: string) => void} onChange */
function select(label, choices, chosen, onChange) {
  const options = choices.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  const element = html("select", { "aria-label": label, "data-key": label }, ...options);
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

/** @param {PersonView} person @param {RacerView[]} lineUp */
function personRow(person, lineUp) {
  const { id, name, help } = person;
  const racer = lineUp.find((each) => each.id === id);
  const toggle = () => change(`players/${id}`, { racing: !racer });
  const tick = button(nameAndCar(racer ?? person), toggle, {
    class: "person ticked",
    "aria-pressed": String(Boolean(racer)),
    "data-key": id,
    disabled: !racer && lineUp.length === pageData().cars.length,
  });
  const helps = select(_("Assist for {name}", { name }), helpChoices(), help, (value) =>
    change(`players/${id}`, { help: value }),
  );
  const naming = button(_("Name"), () => askForName(person).catch(toast), {
    class: "quiet link",
    "aria-label": _("Give {name} a name", { name }),
  });
  return html("li", {}, tick, person.is_named ? "" : naming, racer ? helps : "");
}

/** @param {RacerView} racer @param {number} number @param {boolean} isAlone */
function botRow({ id, bot, car }, number, isAlone) {
  const levels = Object.entries(pageData().bots).map(([value, level]) => [
    value,
    _("Bot: {level}", { level }),
  ]);
  const setLevel = (/** @type {string | null} */ level) => change(`bots/${id}`, { level });
  return html(
    "li",
    {},
    carIcon(car),
    select(_("Level of bot {number}", { number }), levels, String(bot), setLevel),
    removeButton(_("Remove bot {number}", { number }), () => setLevel(null), isAlone),
  );
}

/** Runs the line-up in the `race_set_up` part of a template. @param {number} [mostSeats] How many cars the track takes. */
export function startLineUp(mostSeats = Infinity) {
  /** @param {RosterView} roster */
  function draw({ people, line_up: lineUp }) {
    const bots = lineUp.filter(({ bot }) => bot);
    redraw(
      find("#racing-people"),
      people.map((person) => personRow(person, lineUp)),
    );
    redraw(
      find("#racing-bots"),
      bots.map((each, index) => botRow(each, index + 1, lineUp.length === 1)),
    );
    for (const each of ["#add-racer", "#add-opponent"])
      find(each, HTMLButtonElement).disabled = lineUp.length === pageData().cars.length;
    find("#add-racer").classList.toggle("sunny", people.length === 1);
    const names = lineUp.slice(mostSeats).map(({ name }) => name);
    find("#no-room").className = lineUp.slice(mostSeats).every(({ bot }) => bot)
      ? "facts"
      : "problem";
    find("#no-room").textContent = names.length
      ? _("This track has no start point for: {names}", { names: names.join(", ") })
      : "";
  }

  onClick("#add-racer", () => openPicker({ isNew: true, racing: true }).catch(toast));
  onClick("#add-opponent", () => change("bots"));
  watchRoster(draw);
  currentRoster().catch(toast);
}
