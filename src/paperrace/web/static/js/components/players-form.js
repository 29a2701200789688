/** The list of who is racing: a car, a name and help for each person, and a level for each bot. */

import { button, find, html, removeButton } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { _ } from "../lib/words.js";
import { carIcon } from "./cars.js";
import {
  addPlayer,
  helpChoices,
  nameOf,
  recallBench,
  recallLineUp,
  rememberLineUp,
} from "./players.js";

/** @import { Player } from "./players.js" */

/**
 * @param {HTMLElement} element The `players` part of a template.
 * @param {number} most
 * @param {(players: Player[]) => void} [onChange]
 */
export function createPlayersForm(element, most, onChange = () => {}) {
  const players = recallLineUp().slice(0, most);
  let bench = recallBench();
  /** The player whose row of cars is open. @type {Player | null} */
  let choosing = null;

  function save() {
    rememberLineUp(players);
    remember("bench", bench);
    onChange(players);
  }

  /** @param {() => unknown} edit @param {string} focus What to focus afterwards. */
  function change(edit, focus) {
    edit();
    save();
    draw();
    /** @type {HTMLElement | null} */ (element.querySelector(focus))?.focus();
  }

  /** @param {Player} player @param {"name" | "bot" | "help"} key @param {HTMLInputElement | HTMLSelectElement} input */
  function bound(player, key, input) {
    input.value = player[key] ?? "";
    input.addEventListener("input", () => {
      Object.assign(player, { [key]: input.value });
      save();
    });
    return input;
  }

  /** @param {Player} player @param {number} number */
  function fields(player, number) {
    if (player.bot) {
      const levels = Object.entries(pageData().bots).map(([value, level]) =>
        html("option", { value }, _("Bot: {level}", { level })),
      );
      const label = _("Level of bot {number}", { number });
      return [
        bound(player, "bot", html("select", { class: "grow", "aria-label": label }, ...levels)),
      ];
    }
    const name = html("input", {
      class: "grow",
      maxlength: pageData().longestName,
      placeholder: nameOf({ ...player, name: "" }),
      "aria-label": _("Name of player {number}", { number }),
    });
    const helps = helpChoices().map(([value, text]) => html("option", { value }, text));
    const help = html(
      "select",
      { "aria-label": _("Help for player {number}", { number }) },
      ...helps,
    );
    return [bound(player, "name", name), bound(player, "help", help)];
  }

  /** Taking someone else's car swaps the two. @param {Player} player @param {string} focus */
  function garage(player, focus) {
    const take = (/** @type {number} */ car) => {
      const other = players.find((each) => each.car === car);
      if (other) other.car = player.car;
      player.car = car;
      choosing = null;
    };
    const cars = pageData().cars.map((/** @type {string} */ name, /** @type {number} */ car) =>
      button(carIcon(car), () => change(() => take(car), focus), {
        "aria-label": name,
        title: name,
        "aria-pressed": String(car === player.car),
      }),
    );
    return html("div", { class: "garage" }, ...cars);
  }

  /** @param {Player} player */
  function sitOut(player) {
    players.splice(players.indexOf(player), 1);
    if (!player.bot && player.name.trim())
      bench = [...bench.filter(({ name }) => name !== player.name), player];
  }

  /** @param {Player} player @param {number} index */
  function row(player, index) {
    const number = index + 1;
    const focus = `.players li:nth-child(${number}) button`;
    const remove = () => change(() => sitOut(player), ".add-person");
    const toggle = () => (choosing = choosing === player ? null : player);
    return html(
      "li",
      {},
      button(carIcon(player.car), () => change(toggle, focus), {
        class: "car-button",
        "aria-label": _("Car of player {number}", { number }),
        "aria-expanded": String(choosing === player),
      }),
      ...fields(player, number),
      removeButton(_("Remove player {number}", { number }), remove, players.length === 1),
      choosing === player ? garage(player, focus) : "",
    );
  }

  /** @param {Player} person */
  function benched(person) {
    const leaveBench = () => (bench = bench.filter((each) => each !== person));
    const forget = () => {
      leaveBench();
      remember("forgotten", [...(recall("forgotten") ?? []), person.id]);
    };
    const comeBack = () => {
      leaveBench();
      addPlayer(players, person);
    };
    const name = [carIcon(person.car), `+ ${nameOf(person)}`];
    const back = button(name, () => change(comeBack, ".add-person"), {
      disabled: players.length >= most,
    });
    const label = _("Forget {name}", { name: nameOf(person) });
    const gone = removeButton(label, () => change(forget, ".add-person"));
    return html("span", { class: "benched" }, back, gone);
  }

  function draw() {
    find(".players", HTMLElement, element).replaceChildren(...players.map(row));
    find(".bench", HTMLElement, element).replaceChildren(...bench.map(benched));
    for (const each of [".add-person", ".add-bot"])
      find(each, HTMLButtonElement, element).disabled = players.length >= most;
  }

  /** @param {string} selector @param {Partial<Player>} wish */
  function adds(selector, wish) {
    find(selector, HTMLElement, element).addEventListener("click", () =>
      change(() => addPlayer(players, wish), ".players li:last-child .grow"),
    );
  }

  adds(".add-person", {});
  adds(".add-bot", { bot: "learner" });
  draw();
  onChange(players);
  return players;
}
