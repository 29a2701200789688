/** The lessons for a class: drive one here, print it, or get a link for everyone. */

import { myPaper } from "../../components/paper.js";
import { pickedPerson, seatOf } from "../../components/roster.js";
import { startVectorSwitch } from "../../components/vector-switch.js";
import { createAndOpen, navigate } from "../../lib/api.js";
import { field, find, onSubmit } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { _, timeText } from "../../lib/words.js";
import { isNamedFor, mentions } from "./class-names.js";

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
    const mark = find(".mark", HTMLAnchorElement, card);
    mark.addEventListener("click", () => {
      const name = field(form, "name").value.trim();
      mark.search = String(new URLSearchParams({ track, ...(name && { class: name }) }));
    });
    onSubmit(form, () => {
      // Each class has a link of its own. With no name, the time tells them apart.
      const name = field(form, "name").value.trim();
      const lesson = find("h2", HTMLElement, card).textContent;
      const title = `${lesson}, ${name || timeText(Date.now() / 1000)}`;
      const given = name ? [...(card.querySelector(".given")?.querySelectorAll("a") ?? [])] : [];
      const same = given.find(({ text }) => isNamedFor(text, name));
      if (same) return navigate(same.href);
      const alike = given.find(({ text }) => mentions(text, name));
      if (
        alike &&
        !confirm(_("You have “{title}” already. Make another link?", { title: alike.text }))
      )
        return undefined;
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
