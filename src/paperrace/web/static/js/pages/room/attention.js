/** What must reach a player who may not be looking: notices, reactions, and that it is their turn. */

import { carIcon } from "../../components/cars.js";
import { button, find, html, onClick, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { recall, remember } from "../../lib/storage.js";
import { toast, toastOnce } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";

/** @import { Notice } from "views" */
/** @import { Connection } from "./connection.js" */

const REACTION_MS = 2500;

/** @returns {Record<string, [string, string]>} */
function emotions() {
  return {
    good: ["👍", _("Good move!")],
    bravo: ["👏", _("Bravo!")],
    wow: ["😮", _("Wow!")],
    oops: ["😅", _("Oops!")],
    waiting: ["⏳", _("We are waiting!")],
  };
}

/** @param {Notice} notice */
function noticeText({ kind, name }) {
  return {
    "undo-refused": _("{name} did not allow the undo.", { name }),
    "undo-lapsed": _("{name} did not answer, so nothing was taken back.", { name }),
    "undo-moved-on": _("{name} has moved, so nothing was taken back.", { name }),
    "handed-over": _("A bot is now driving for {name}. You can take the car back.", { name }),
    removed: _("The host has removed {name} from this race.", { name }),
    "timed-out": _("Time ran out for {name}, so a careful move was made.", { name }),
    "plan-dropped": _("Things have changed, so your planned move was not played."),
  }[kind];
}

/** @param {Connection} room */
function hostNews({ isHost, me, view }) {
  if (view.host === me) return _("The host has left, so you are the host now.");
  return isHost ? _("The host is away, so you are the host for now.") : _("The host is back.");
}

/** @param {Connection} room */
function tellNotices({ view, me }) {
  const mine = view.notices.filter(({ to }) => to === me);
  toastOnce(mine.map((each) => [`${view.id} ${each.revision} ${each.kind}`, noticeText(each)]));
}

/** @param {Connection} room */
function startReactions(room) {
  const dialog = find("#reactions", HTMLDialogElement);
  let seen = room.view.reactions.at(-1)?.number ?? 0;
  const send = (/** @type {string} */ emotion) => {
    dialog.close();
    room.send("react", {
      seat: room.view.seats.find(({ owner }) => owner === room.me)?.id,
      emotion,
    });
  };
  find("#emotions").replaceChildren(
    ...Object.entries(emotions()).map(([emotion, [face, words]]) =>
      button(`${face} ${words}`, () => send(emotion)),
    ),
  );
  onClick("#react", () => dialog.showModal());
  room.watch(() => {
    show("#react", room.view.online && room.isSeated);
    for (const { number, seat, emotion } of room.view.reactions.filter(
      (each) => each.number > seen,
    )) {
      seen = number;
      const name = room.view.seats.find(({ id }) => id === seat)?.name ?? "";
      const bubble = html(
        "p",
        {},
        carIcon(seat),
        html("bdi", {}, name),
        `: ${emotions()[emotion].join(" ")}`,
      );
      find("#bubbles").append(bubble);
      setTimeout(() => bubble.remove(), REACTION_MS);
    }
  });
}

/** @param {Connection} room @param {(name: string) => void} playSound */
function startTurnAlerts(room, playSound) {
  const icon = find("link[rel=icon]", HTMLLinkElement);
  const tick = find("#notify", HTMLInputElement);
  const { title } = document;
  const isOffered = room.view.online && isSecureContext && "Notification" in window;
  let wasMyTurn = room.myTurn;
  /** @type {Notification | null} */
  let notification = null;

  show("#notify-option", isOffered);
  tick.checked = isOffered && Notification.permission === "granted" && Boolean(recall("notify"));
  tick.addEventListener("change", async () => {
    if (tick.checked && (await Notification.requestPermission()) !== "granted") {
      tick.checked = false;
      toast(_("This browser does not allow notifications here."));
    }
    remember("notify", tick.checked);
  });

  function alertPlayer() {
    playSound("turn");
    try {
      if (tick.checked)
        notification = new Notification(_("Your turn"), {
          body: pageData().name,
          tag: room.view.id,
        });
      notification?.addEventListener("click", () => window.focus());
    } catch {
      // Phones allow notifications only from a service worker. The icon and the sound remain.
    }
  }

  room.watch(() => {
    const isMyTurn = room.view.online && room.myTurn;
    icon.href = isMyTurn ? "static/icon-turn.svg" : "static/icon.svg";
    document.title = isMyTurn ? `${_("Your turn")} · ${title}` : title;
    if (isMyTurn && !wasMyTurn && document.hidden) alertPlayer();
    if (!isMyTurn) notification?.close();
    wasMyTurn = isMyTurn;
  });
}

/** @param {Connection} room @param {(name: string) => void} playSound */
export function startAttention(room, playSound) {
  let wasHost = room.isHost;
  room.watch(() => {
    tellNotices(room);
    if (room.isHost !== wasHost && room.isSeated) toast(hostNews(room));
    wasHost = room.isHost;
  });
  startReactions(room);
  startTurnAlerts(room, playSound);
}
