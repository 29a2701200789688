/** Which of this device's people is driving alone, and starting their try. */

import { createAndOpen, request } from "../lib/api.js";
import { button, find, html } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { carIcon } from "./cars.js";
import { createPlayersForm } from "./players-form.js";
import { nameOf, recallPeople, welcomeBack } from "./players.js";

/** @import { Player } from "./players.js" */

/** @param {Element} pressed @param {string} challenge @param {Player} person @param {string} [ghost] */
export function startAttempt(pressed, challenge, person, ghost = "best") {
  const { id, car, help } = person;
  return createAndOpen(pressed, "tries", {
    challenge,
    ghost,
    player: { id, name: nameOf(person), car, help },
  });
}

/** The challenges that someone has left half way. @param {string} player @returns {Promise<string[]>} */
export function attemptsUnderWay(player) {
  return request(`tries?player=${player}`);
}

/** Whoever drove alone last. */
export function soloDriver() {
  const people = recallPeople();
  return people.find(({ id }) => id === recall("driver")) ?? people[0];
}

/**
 * @param {HTMLElement} element The `driver_picker` part of a template.
 * @param {(person: Player) => void} onPick Called now, and whenever the choice changes.
 */
export function createDriverPicker(element, onPick) {
  const dialog = find("dialog", HTMLDialogElement, element);
  welcomeBack(pageData().people);

  function draw() {
    const driver = soloDriver();
    const chips = recallPeople().map((person) => {
      const pick = () => {
        remember("driver", person.id);
        draw();
        find("[aria-pressed=true]", HTMLElement, element).focus();
      };
      const label = [carIcon(person.car), html("bdi", {}, nameOf(person))];
      return button(label, pick, { "aria-pressed": String(person.id === driver.id) });
    });
    find(".people", HTMLElement, element).replaceChildren(...chips);
    onPick(driver);
  }

  draw();
  createPlayersForm(dialog, pageData().cars.length);
  find(".change-players", HTMLElement, element).addEventListener("click", () => dialog.showModal());
  dialog.addEventListener("close", draw);
}
