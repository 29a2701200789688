/** Handing a car to a bot, and taking it back. */

import { button, find, html, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { _ } from "../../lib/words.js";

/** @import { SeatView } from "views" */
/** @import { Connection } from "./connection.js" */

/** @param {Connection} room @param {SeatView} seat */
function isAway({ view }, seat) {
  return view.slow ? seat.timed_out : view.away.includes(seat.owner ?? "");
}

/** The button for a seat, if this browser may change who drives it. @param {Connection} room @param {SeatView} seat */
export function standInButton(room, seat) {
  const { phase, online, cars, seats, solvable, slow } = room.view;
  const isRacing = phase === "picking" || cars[seats.indexOf(seat)]?.status === "racing";
  if (!online || !solvable || !isRacing || !seat.owner || seat.retiring) return null;
  const isMine = seat.owner === room.me;
  const send = (/** @type {string | null} */ bot) => room.send("stand-in", { seat: seat.id, bot });
  if (seat.bot) {
    if (isMine) return button(_("Take it back"), () => send(null), { class: "primary" });
    return room.isHost ? button(_("Give back"), () => send(null)) : null;
  }
  const hasGone = isAway(room, seat);
  const mayHandOver = slow
    ? hasGone && (room.isHost || room.view.away.includes(seat.owner))
    : room.isHost || (hasGone && room.isSeated);
  if (!isMine && !mayHandOver) return null;
  const question = _("{name} is still here. Let a bot drive their car?", { name: seat.name });
  return button(
    _("Hand to a bot"),
    () => (isMine || hasGone || confirm(question)) && send("amateur"),
  );
}

/** In view, and not in the menu: a car of one's own to take back, or someone who holds the race up. @param {Connection} room */
export function showHoldUp(room) {
  const { seats, active, present, online, undo, slow } = room.view;
  const borrowed = seats.find(
    (seat) => seat.owner === room.me && seat.bot && standInButton(room, seat),
  );
  const awaited = active === null || room.myTurn || seats[active].bot ? null : seats[active];
  /** @type {(string | HTMLElement)[]} */
  let parts = [];
  if (borrowed) {
    parts = [_("A bot is driving your car."), standInButton(room, borrowed) ?? ""];
  } else if (awaited && isAway(room, awaited)) {
    parts = [_("{name} is away.", { name: awaited.name }), standInButton(room, awaited) ?? ""];
  } else if (awaited && !slow && !room.view.deadline && !present.includes(awaited.owner ?? "")) {
    const wait = pageData().awaySeconds;
    parts = [
      _("{name} is not connected. After {n} s, a bot can take over.", {
        name: awaited.name,
        n: wait,
      }),
    ];
  }
  const [text = "", ...action] = parts;
  find("#hold-up").replaceChildren(html("p", {}, text), ...action);
  show("#hold-up", online && text && !undo);
}

/** Who will start the race, for someone who cannot. @param {Connection} room */
export function whoStarts({ view }) {
  const hosts = view.seats.filter(({ owner }) => owner === view.acting_host);
  // The turn order changes from race to race, and the name must not.
  const name = hosts
    .map((seat) => seat.name)
    .sort()
    .join(" / ");
  if (
    !view.slow &&
    !view.present.includes(view.acting_host) &&
    !view.away.includes(view.acting_host)
  )
    return _("The host is not connected. After {n} s, another player becomes the host.", {
      n: pageData().awaySeconds,
    });
  if (name && view.phase === "over") return _("{name} can start another race.", { name });
  return name ? _("{name} will start the race.", { name }) : _("The host will start the race.");
}
