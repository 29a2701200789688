/** After the race: each line beside a fastest one, and the moves that cost time. */

import { drawLosses, lossItem } from "../../board/losses.js";
import { carIcon } from "../../components/cars.js";
import { request } from "../../lib/api.js";
import { button, find, html, show } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { sceneOf } from "./view.js";

/** @import { CarReview, ReviewView, ReviewedLoss } from "views" */
/** @import { Board } from "../../board/board.js" */
/** @import { Connection } from "./connection.js" */

/** @param {Connection} room @param {Board} board */
export function createReview(room, board) {
  /** How many races the room had run before the one in review. */
  let race = 0;

  /** @param {ReviewedLoss} loss @param {number} car */
  function withSecondTry(loss, car) {
    const item = lossItem(loss);
    if (!loss.try_again) return item;
    const href = `puzzles/again/${room.view.id}?race=${race}&car=${car}&round=${loss.round}`;
    item.append(html("a", { href, class: "try-again" }, _("Try again")));
    return item;
  }

  /** @param {CarReview} review @param {number} index */
  function showCar({ fastest, losses }, index) {
    [...find("#review-cars").children].forEach((each, car) =>
      each.setAttribute("aria-pressed", String(car === index)),
    );
    // So that a reload, or Back from a second try, returns to this car.
    history.replaceState(history.state, "", `${location.pathname}#review-${index}`);
    board.show(sceneOf(room.view), { alone: index });
    const { under, over } = drawLosses(losses, fastest, board.wholeScale());
    board.annotate(under, over);
    const perfect = !losses.length && room.view.cars[index].finished_in;
    find("#review-summary").textContent = perfect
      ? _("A perfect drive!")
      : _("The dashed line is a fastest one. Yellow moves cost time.");
    find("#review-losses").replaceChildren(...losses.map((loss) => withSecondTry(loss, index)));
  }

  /** @param {number} wanted The car to begin with, or NaN. */
  async function showReview(wanted) {
    const { revision, seats } = room.view;
    /** @type {ReviewView} */
    const answer = await request(`${room.path}/review`);
    const { cars } = answer;
    if (revision !== room.view.revision || find("#table").dataset.mode !== "review") return;
    race = answer.race;
    const buttons = seats.map(({ id, name }, index) =>
      button([carIcon(id), name], () => showCar(cars[index], index)),
    );
    find("#review-cars").replaceChildren(...buttons);
    show("#review-cars", seats.length > 1);
    const mine = Math.max(
      seats.findIndex((seat) => room.drives(seat)),
      0,
    );
    const first = wanted < cars.length ? wanted : mine;
    showCar(cars[first], first);
  }

  return { show: showReview };
}
