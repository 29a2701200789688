/** The list of players, the lobby, and what the host can change. */

import { carIcon } from "../../components/cars.js";
import { lookUp } from "../../components/code-box.js";
import { namedPerson, openPicker, orLongerName } from "../../components/picker.js";
import { seatOf } from "../../components/roster.js";
import { createRulesField } from "../../components/rules-field.js";
import { field, find, html, onClick, onSubmit, removeButton, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { whoDrives } from "./narration.js";
import { standInButton } from "./stand-ins.js";

/** @import { PersonView, SeatView } from "views" */
/** @import { Connection } from "./connection.js" */

/** @param {Connection} room */
export function startSeats(room) {
  const people = find("#people");
  const settings = find("#arrange", HTMLFormElement);
  const rules = find("#change-rules", HTMLFormElement);

  // Only a room with a lobby has the dialog.
  const rulesField = room.view.online ? createRulesField(rules, pageData()) : null;
  const reversePicks = field(rules, "reverse_picks");

  let shownPace = "";
  /** @type {boolean | null} */
  let wasInviting = null;

  /** @param {SeatView} seat */
  function seatButton(seat) {
    if (room.view.phase !== "lobby") return standInButton(room, seat) ?? "";
    if (!room.isHost && seat.owner !== room.me) return "";
    const remove = () => room.send("leave", { seat: seat.id });
    return removeButton(_("Remove {name}", { name: seat.name }), remove);
  }

  function showSeats() {
    const { view } = room;
    const rows = view.seats.map((seat) =>
      html(
        "li",
        {},
        carIcon(seat.id),
        html("div", {}, html("bdi", {}, seat.name), html("small", {}, whoDrives(room, seat))),
        seatButton(seat),
      ),
    );
    find("#seats").replaceChildren(...rows);
    find("#watchers").textContent = _("Watching, with no car: {count}", { count: view.watchers });
    show("#watchers", view.watchers);
    // In the lobby these are the page; later they wait in the menu.
    const home = find(view.phase === "lobby" ? "#lobby-people" : "#menu-people");
    if (!home.contains(people)) home.append(people);
    people.hidden = !view.online;

    const lobby = view.phase === "lobby";
    const free = view.seats.length < pageData().mostSeats;
    const seated = room.isSeated;
    show("#join", free && !seated);
    show("#add-here", free && seated);
    // After one friend has come, others may still be scanning the code.
    const isInviting = room.isHost && lobby && free;
    if (view.online && isInviting !== wasInviting)
      find("#invite", HTMLDetailsElement).open = isInviting;
    wasInviting = isInviting;
    show("#add-bot", view.solvable && room.isHost);
    // It stays in place, so that one click too many does not land on someone's ×.
    find("#add-bot button", HTMLButtonElement).disabled = !free;
    show("#lobby-host", room.isHost);
    show("#hosting", room.isHost && view.online && lobby);
    show("#arrange", room.isHost && view.online);
    field(settings, "hints").checked = view.hints;
    field(settings, "timer").value = String(view.timer ?? "");
    const pace =
      settings.querySelector("option:checked")?.textContent ??
      _("{n} s a move", { n: view.timer ?? 0 });
    find("#pace").textContent = pace;
    if (shownPace && pace !== shownPace && !room.isHost)
      toast(_("{label}: {text}", { label: _("Pace"), text: pace }));
    shownPace = pace;
  }

  /** @param {object} [more] */
  function arrange(more) {
    const timer = Number(field(settings, "timer").value) || null;
    return room
      .send("arrange", { hints: field(settings, "hints").checked, timer, ...more })
      .then(showSeats);
  }

  /** @param {(taken: string[]) => Promise<PersonView | null>} choose */
  async function join(choose) {
    const person = await choose(room.view.seats.map(({ name }) => name));
    if (person) await takeSeat(person);
  }

  /** @param {PersonView} person @returns {Promise<boolean>} */
  function takeSeat(person) {
    return room.send("join", seatOf(person), orLongerName(person, takeSeat));
  }

  onClick("#join-button", () => join(namedPerson).catch(toast));
  const botForm = find("#add-bot", HTMLFormElement);
  onSubmit(botForm, () => room.send("join", { bot: field(botForm, "bot").value }));
  rules.addEventListener("change", () => {
    if (rules.reportValidity())
      arrange({ rules: rulesField?.read(), reverse_picks: reversePicks.checked });
  });
  onSubmit(rules, () => {});
  const trackForm = find("#change-track", HTMLFormElement);
  onSubmit(trackForm, async () => {
    const found = await lookUp(field(trackForm, "code"));
    if (found) arrange({ track: found.id });
  });
  settings.addEventListener("change", () => {
    const { phase, slow } = room.view;
    const slowsDown = !slow && Number(field(settings, "timer").value) >= pageData().slowSeconds;
    const question = _(
      "Race over days? After that, the race can be made faster again only while everyone is here.",
    );
    if (slowsDown && ["picking", "racing"].includes(phase) && !confirm(question)) showSeats();
    else arrange();
  });
  onClick("#add-here", () => join((taken) => openPicker({ taken })).catch(toast));
  onClick("#begin", () => {
    const hasGuest = room.view.seats.some(({ owner }) => owner && owner !== room.me);
    const question = _("No friend has joined yet, and none can once it begins. Start anyway?");
    if (hasGuest || confirm(question)) room.send("draw");
  });
  reversePicks.checked = room.view.reverse_picks;
  room.watch(showSeats);
}
