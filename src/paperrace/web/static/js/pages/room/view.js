/** A room as its page and its board take it. */

import { pageData } from "../../lib/page-data.js";
import { vectorMode } from "../../lib/vectors.js";

/** @import { RoomView } from "views" */
/** @import { Offer, Scene } from "../../board/types.js" */

/** Bots and nameless players were named in whichever language the race began in. @param {RoomView} view */
export function inOwnWords(view) {
  const seats = view.seats.map((seat) => {
    const name = seat.name.replace(/^.*?(?= \d+$|$)/, (word) =>
      seat.has_usual_name ? pageData().usualNames[word] : word,
    );
    return view.seats.some((other) => other.name === name) ? seat : { ...seat, name };
  });
  return { ...view, seats };
}

/** @param {RoomView} view @returns {Scene} */
export function sceneOf({ starts, seats, turns, active, ghost }) {
  return {
    cars: starts.flatMap((start, index) => (start ? [{ style: seats[index].id, start }] : [])),
    turns,
    active: starts.every(Boolean) ? active : null,
    ghost: ghost?.path,
  };
}

/** @param {RoomView} view @param {boolean} playable @returns {Offer | null} */
export function offerOf(
  { targets, active, seats, cars, road_ahead: road, checkpoint, blocked, tip },
  playable,
) {
  if (active === null) return null;
  return {
    targets,
    style: seats[active].id,
    from: cars[active]?.position ?? null,
    lastMove: cars[active]?.velocity ?? [0, 0],
    roundLastMove: pageData().rules.movement === "vector" && !cars[active]?.was_hit,
    inView: tip?.crash,
    arrows: vectorMode() !== "off",
    typed: vectorMode() === "typed" && cars.length > 0,
    road,
    blocked,
    checkpoint: checkpoint?.gate,
    playable,
  };
}
