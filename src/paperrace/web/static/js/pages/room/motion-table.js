/** One car's position, velocity and acceleration move by move, with a graph of its speed. */

import { carIcon } from "../../components/cars.js";
import { request } from "../../lib/api.js";
import { button, find, html, show } from "../../lib/dom.js";
import { pair, vectorMode } from "../../lib/vectors.js";
import { numberText } from "../../lib/words.js";

/** @import { StepView } from "views" */
/** @import { Connection } from "./connection.js" */

/** The file has them all. */
const MOST_ROWS = 300;
const ROOMY = "(min-width: 900px) and (min-height: 560px) and (min-aspect-ratio: 1101 / 1000)";

/** @param {StepView} step */
function rowOf({ round, position, velocity, acceleration, speed, length, note }) {
  const change = acceleration ? pair(acceleration) : "—";
  const cells = [pair(position), pair(velocity), change, String(speed), numberText(length)];
  const [place, ...rest] = cells.map((cell) => html("td", {}, cell));
  if (note) place.append(html("small", {}, note));
  return html("tr", {}, html("th", { scope: "row" }, String(round)), place, ...rest);
}

/** @param {Connection} room */
export function createMotionTable(room) {
  const toggles = document.querySelectorAll(".toggle-motion");
  /** What the player asked for. Until they do, it is open in a race if there is room. @type {boolean | null} */
  let wanted = null;
  /** @type {number | null} */
  let chosenSeat = null;
  let asked = "";

  function isOpen() {
    const { phase, cars } = room.view;
    const usual = phase === "racing" && matchMedia(ROOMY).matches;
    return vectorMode() !== "off" && cars.length > 0 && (wanted ?? usual);
  }

  /** The one that was picked; or else the one to move, if it is ours; or else any of ours. */
  function shownCar() {
    const { seats, active } = room.view;
    const picked = seats.findIndex(({ id }) => id === chosenSeat);
    if (picked >= 0) return picked;
    if (active !== null && room.myTurn) return active;
    return Math.max(
      0,
      seats.findIndex((seat) => room.drives(seat)),
    );
  }

  async function showTable() {
    const open = isOpen();
    find("#table").classList.toggle("with-motion", open);
    for (const each of toggles) each.setAttribute("aria-expanded", String(open));
    const car = shownCar();
    const query = `car=${car}&revision=${room.view.revision}`;
    if (!open || query === asked) return;
    asked = query;
    /** @type {StepView[] | null} */
    const steps = await request(`${room.path}/motion?${query}`).catch(() => null);
    if (query !== asked) return;
    if (!steps) {
      // The room says when the connection is lost, and its return brings another try.
      asked = "";
      return;
    }
    showCars(car);
    find("#motion tbody").replaceChildren(...steps.slice(-MOST_ROWS).map(rowOf));
    find("#motion img", HTMLImageElement).src = `api/${room.path}/speed.svg?${query}`;
    find("#motion-file", HTMLAnchorElement).href = `api/${room.path}/motion.csv?car=${car}`;
    const rows = find("#motion .scrolls");
    rows.scrollTop = rows.scrollHeight;
  }

  /** @param {number} car */
  function showCars(car) {
    const buttons = room.view.seats.map(({ id, name }, index) => {
      const pick = () => {
        chosenSeat = id;
        showTable();
      };
      return button(carIcon(id), pick, {
        "aria-label": name,
        title: name,
        "aria-pressed": String(index === car),
      });
    });
    find("#motion-cars").replaceChildren(...buttons);
    show("#motion-cars", buttons.length > 1);
  }

  for (const each of toggles)
    each.addEventListener("click", () => {
      wanted = !isOpen();
      showTable();
    });
  return { show: showTable };
}
