/** Live positions, who is next, and who has just overtaken whom. */

import { carIcon, colour } from "../../components/cars.js";
import { find, html } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { standing, whoDrives } from "./narration.js";

/** @import { Connection } from "./connection.js" */

/** Until the cars are clear of the grid, a change of places is nothing to see. */
const OPENING_ROUNDS = 3;

/** @param {Connection} room */
export function createStandings(room) {
  /** For each pair of cars, which was last seen strictly ahead. @type {Map<string, number>} */
  const leaders = new Map();
  /** Cars that are level keep their order. */
  let order = /** @type {number[]} */ ([]);

  /** The cars that have got ahead of another since this was last asked. */
  function overtakes() {
    const { cars, round } = room.view;
    if (!cars.length) leaders.clear();
    const gainers = new Set();
    cars.forEach((car, index) =>
      cars.forEach((other, rival) => {
        if (!car.rank || !other.rank || car.rank >= other.rank) return;
        const pair = String([index, rival].sort());
        const racing = car.status === "racing" && other.status === "racing";
        if (leaders.get(pair) === rival && racing && round > OPENING_ROUNDS && !car.wrong_way)
          gainers.add(index);
        leaders.set(pair, index);
      }),
    );
    return /** @type {number[]} */ ([...gainers]);
  }

  /** @param {number} index */
  function row(index) {
    const { view } = room;
    const seat = view.seats[index];
    const car = view.cars[index];
    const turn = index === view.active ? _("now") : index === view.next ? _("next") : "";
    const notes = [car && standing(view, index), whoDrives(room, seat)];
    const element = html(
      "li",
      {
        "aria-current": index === view.active && "true",
        class: `${seat.retiring && !car?.place ? "out" : (car?.status ?? "")} ${view.online && seat.owner === room.me ? "mine" : ""}`,
      },
      html(
        "span",
        { class: "rank" },
        car ? String(car.rank ?? (car.status === "out" ? "×" : "")) : "",
      ),
      carIcon(seat.id),
      html(
        "div",
        {},
        html("bdi", {}, seat.name),
        html("small", {}, notes.filter(Boolean).join(" · ")),
      ),
      turn && view.seats.length > 1 ? html("em", {}, turn) : "",
    );
    element.style.setProperty("--car", colour(seat.id));
    return element;
  }

  function show() {
    const { seats, cars } = room.view;
    if (!cars.length || order.length !== seats.length) order = [...seats.keys()];
    order.sort((a, b) => (cars[a]?.rank ?? seats.length + 1) - (cars[b]?.rank ?? seats.length + 1));
    const list = find("#standings");
    list.replaceChildren(...order.map(row));
    list.classList.toggle("crowded", seats.length > 2);
    list.classList.toggle("packed", seats.length > 4);
  }

  overtakes();
  return { show, overtakes };
}
