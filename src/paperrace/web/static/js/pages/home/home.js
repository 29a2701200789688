/** The first page: one button to play, the other ways to, and tracks to print. */

import { onMovement, showMovement } from "../../components/movement.js";
import { myPaper } from "../../components/paper.js";
import { nameAndCar } from "../../components/picker.js";
import { currentRoster, pickedIn, seatsOfLineUp, watchRoster } from "../../components/roster.js";
import { isFamily, withKeptName } from "../../components/rule-sets.js";
import { withMovement } from "../../components/rules-dialog.js";
import { createRulesField, rulesInAddress } from "../../components/rules-field.js";
import { showCards } from "../../components/track-cards.js";
import { createAndOpen, navigate, replacePage } from "../../lib/api.js";
import { field, find, html, show } from "../../lib/dom.js";
import { edition } from "../../lib/edition.js";
import { pageData } from "../../lib/page-data.js";
import { recall } from "../../lib/storage.js";
import { _ } from "../../lib/words.js";
import { openHeldLink } from "./held-links.js";

/** @import { RosterView } from "views" */

const GALLERY_CHOICES = ["kind", "difficulty", "oil", "cell"];

/** Another child's unfinished try is not offered. @param {RosterView} roster */
function showPlayers(roster) {
  const racers = roster.line_up.map(({ name, car, bot }) =>
    html("li", {}, ...nameAndCar({ name: bot ? _("Bot: {level}", { level: name }) : name, car })),
  );
  find("#line-up").replaceChildren(...racers);
  /** @type {[room: string, player: string | null, title?: string][]} */
  const waiting = pageData().waiting;
  const [room, , title = ""] =
    waiting.find(([, player]) => !player || pickedIn(roster).ids.includes(player)) ?? [];
  if (room) find("#continue", HTMLAnchorElement).href = `r/${room}`;
  find("#continue bdi").textContent = title;
  for (const each of ["#continue", "#new-race"]) show(each, room);
  show("#play", !room);
  show("#show-me", !room && !pickedIn(roster).tutorials.length);
}

export function start() {
  const query = new URLSearchParams(location.search);
  // The gallery's addresses were once the first page's.
  if (["seed", "track", ...GALLERY_CHOICES].some((name) => query.has(name)))
    return replacePage(`gallery${location.search}`);
  const form = find("#my-rules", HTMLFormElement);
  const rules = createRulesField(form, rulesInAddress());

  function showRules() {
    const { movement, neighbours, name } = rules.read();
    const isFive = movement === "vector" && neighbours === 4;
    const usual = isFamily(rules.text())
      ? _("Family")
      : isFive
        ? _("Five points")
        : _("House rules");
    find(".rules-field b").textContent = String(name || usual);
    showMovement(isFive ? null : movement);
    find("#show-me").dataset.tutorial = String(movement);
    const [seed, special] = [pageData().seed, rules.areSpecial()];
    const kept = Object.entries(recall("gallery") ?? {}).filter(([name]) =>
      GALLERY_CHOICES.includes(name),
    );
    showCards(
      seed,
      { ...Object.fromEntries(kept), paper: myPaper(), rules: rules.text() },
      special,
    );
    const named = new URLSearchParams(special ? { rules: rules.text() } : {});
    history.replaceState(null, "", `./${special ? `?${named}` : ""}${location.hash}`);
    named.set("seed", seed);
    find("#all-tracks", HTMLAnchorElement).search = String(named);
  }

  /** @param {Element} pressed */
  async function play(pressed) {
    pressed.toggleAttribute("disabled", true);
    const room = await edition.beginRace(rules.text());
    if (room) return navigate(`r/${room}`);
    const race = seatsOfLineUp().then((seats) => ({ seats, rules: rules.read() }));
    createAndOpen(pressed, "play", race);
  }

  watchRoster(showPlayers);
  document.addEventListener("waiting-races", () => currentRoster().then(showPlayers, () => {}));
  for (const each of document.querySelectorAll("[data-play]"))
    each.addEventListener("click", () => play(each));
  onMovement((movement) => rules.choose(withKeptName(withMovement(rules.read(), movement))));
  field(form, "rules").addEventListener("change", showRules);
  showRules();
  // A link to a set of rules shows them, and they are kept.
  if (location.hash === "#rules") {
    history.replaceState(null, "", location.pathname);
    rules.ask(true).then(showRules);
  }
  openHeldLink();
  addEventListener("hashchange", openHeldLink);
}
