/** The buttons beside Go, and the menu: undo, help, saving and retiring. */

import { changeRoster, currentRoster, helpChoices, personIn } from "../../components/roster.js";
import { button, find, html, onClick, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _, plural } from "../../lib/words.js";
import { savePicture } from "./picture.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Connection } from "./connection.js" */

/** @param {Connection} room */
function showActions(room) {
  const { phase, seats, starts, hints, solvable, undo, cars, turns, tag, cup, mail } = room.view;
  const coached = hints && solvable && !pageData().tutorial;
  const mayMove = phase === "racing" && room.myTurn;
  const hasChosen = seats.some((seat, index) => {
    const hasPicked = starts[index] && index !== room.view.forced_start;
    return room.drives(seat) && (hasPicked || turns.some(({ car }) => car === index));
  });
  const mayUndo = tag ? hints && phase !== "over" : !cup?.winners.length;
  if (!mail) show("#controls", room.isSeated);
  show("#undo", mayUndo);
  for (const each of document.querySelectorAll("button.undo"))
    each.toggleAttribute("disabled", Boolean(undo) || !mayUndo || !hasChosen || mail?.unsent === 0);
  find("#hint", HTMLButtonElement).disabled = !mayMove;
  show("#hint", coached);
  show("#help", coached && room.ownSeat);
  find("#help").dataset.help = room.ownSeat?.help;
  show("#retire", phase !== "lobby" && phase !== "over" && room.ownSeat);
  show("#saving", cars.length);
  show(".zoom .open-replay", turns.length && phase === "racing");
}

/** @param {Connection} room */
function showVote(room) {
  const { undo, seats, cars } = room.view;
  show("#vote", undo);
  if (!undo) return;
  const asked = undo.waiting.includes(room.me);
  const namesOf = (/** @type {string[]} */ owners) =>
    seats.flatMap(({ owner, name }) => (owners.includes(owner ?? "") ? [name] : [])).join(", ");
  find("#vote-text").textContent = asked
    ? plural(
        "{name} asks to take back {n} move.",
        "{name} asks to take back {n} moves, counting everyone’s.",
        undo.choices,
        { name: namesOf([undo.asker]) },
      )
    : _("Waiting for {names} to allow the undo…", { names: namesOf(undo.waiting) });
  if (asked && seats.some(({ owner }, index) => owner === room.me && cars[index]?.place))
    find("#vote-text").append(` ${_("That could cost you your place.")}`);
  show("#agree", asked);
  show("#refuse", asked || undo.asker === room.me);
  find("#refuse").textContent = asked ? _("No") : _("Cancel");
}

/** @param {Connection} room @param {HTMLDialogElement} dialog */
function chooseHelp(room, dialog) {
  const seat = room.ownSeat;
  if (!seat) return;
  const choices = helpChoices().map(([help, name, meaning]) => {
    const choose = async () => {
      dialog.close();
      if (!(await room.send("help", { seat: seat.id, help }))) return;
      const person = personIn(await currentRoster(), seat.player ?? room.view.tag?.player ?? null);
      if (person) await changeRoster(`players/${person.id}`, { help });
    };
    const label = html("span", {}, html("b", {}, name), html("small", {}, meaning));
    return button(
      [find("#help .icon", SVGElement).cloneNode(true), label],
      () => choose().catch(toast),
      {
        "aria-pressed": String(help === seat.help),
        "data-help": help,
      },
    );
  });
  find("#help-dialog-title").textContent = _("Assist: {name}", { name: seat.name });
  find("#help-choices").replaceChildren(...choices);
  dialog.showModal();
}

/** @param {Connection} room @param {Board} board */
export function startActions(room, board) {
  const menu = find("#menu", HTMLDialogElement);
  const helpDialog = find("#help-dialog", HTMLDialogElement);
  for (const dialog of [menu, helpDialog]) dialog.addEventListener("close", board.focus);
  onClick("#open-menu", () => menu.showModal());
  onClick("#help", () => chooseHelp(room, helpDialog));
  for (const each of document.querySelectorAll("button.undo"))
    each.addEventListener("click", () => {
      menu.close();
      board.focus();
      toast("");
      room.send("undo");
    });
  onClick("#agree", () => room.send("vote", { agree: true }));
  onClick("#refuse", () => room.send("vote", { agree: false }));
  onClick("#save-picture", () =>
    savePicture(`${room.path}/race.svg`, pageData().name).catch(toast),
  );
  onClick("#retire", () => {
    const seat = room.ownSeat;
    const spent = room.view.tag ? ` ${_("That uses up this try.")}` : "";
    if (!seat || !confirm(_("Take {name} out of this race?", { name: seat.name }) + spent)) return;
    menu.close();
    room.send("retire", { seat: seat.id });
  });
  room.watch(() => {
    showActions(room);
    showVote(room);
  });
}
