/** The lessons for a class: drive one here, print it, or get a link for everyone. */

import { myPaper } from "../../components/paper.js";
import { pickedPerson, seatOf } from "../../components/roster.js";
import { startVectorSwitch } from "../../components/vector-switch.js";
import { createAndOpen } from "../../lib/api.js";
import { field, find, onSubmit } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { timeText } from "../../lib/words.js";

export function start() {
  const { rules } = pageData();
  for (const card of find(".lessons").querySelectorAll("li")) {
    const { track, vectors } = card.dataset;
    if (!track) continue;
    const drive = find(".drive", HTMLElement, card);
    const form = find("form", HTMLFormElement, card);
    drive.addEventListener("click", () => {
      const room = pickedPerson().then((person) => {
        return { track, rules, vectors, seats: [{ ...seatOf(person), help: "none" }] };
      });
      createAndOpen(drive, "rooms", room);
    });
    onSubmit(form, () => {
      // Each class has a link of its own. With no name, the time tells them apart.
      const name = field(form, "name").value.trim();
      const lesson = find("h2", HTMLElement, card).textContent;
      const title = `${lesson}, ${name || timeText(Date.now() / 1000)}`;
      const given = [...card.querySelectorAll("a")].find(
        (link) => link.textContent.toLowerCase() === title.toLowerCase(),
      );
      if (name && given) return given.click();
      const challenge = { title, tracks: [track], rules, vectors, help: false };
      return createAndOpen(find("button", HTMLElement, form), "challenges", challenge);
    });
  }
  const showPaper = () => {
    for (const link of document.querySelectorAll("a")) {
      if (!link.pathname.endsWith(".pdf")) continue;
      const query = new URLSearchParams(link.search);
      query.set("paper", myPaper());
      link.search = String(query);
    }
  };
  find("#worksheet-paper").addEventListener("change", showPaper);
  showPaper();
  startVectorSwitch();
}
