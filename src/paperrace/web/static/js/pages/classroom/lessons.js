/** The lessons for a class: drive one here, print it, or get a link for everyone. */

import { myPaper } from "../../components/paper.js";
import { pickedPerson, seatOf } from "../../components/roster.js";
import { startVectorSwitch } from "../../components/vector-switch.js";
import { createAndOpen } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { timeText } from "../../lib/words.js";

export function start() {
  const { rules } = pageData();
  for (const card of find(".lessons").querySelectorAll("li")) {
    const { track, vectors } = card.dataset;
    if (!track) continue;
    const drive = find(".drive", HTMLElement, card);
    const set = card.querySelector(".set");
    drive.addEventListener("click", () => {
      const room = pickedPerson().then((person) => {
        return { track, rules, vectors, seats: [{ ...seatOf(person), help: "none" }] };
      });
      createAndOpen(drive, "rooms", room);
    });
    set?.addEventListener("click", () => {
      // Each class gets a link of its own, and the time tells them apart.
      const when = timeText(Date.now() / 1000);
      const title = `${find("h2", HTMLElement, card).textContent}, ${when}`;
      createAndOpen(set, "challenges", { title, tracks: [track], rules, vectors, help: false });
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
