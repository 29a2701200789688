/** What a player has won, on show. */

import { helpUsed, medalIcon, medalName, streakText } from "../../components/scores.js";
import { find, html, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { _, moves, plural, timeText } from "../../lib/words.js";

/** @import { RecentRace, TrophiesView, WonMedal } from "views" */

/** @param {string} track */
function pictureOf(track) {
  return html("img", { src: `api/tracks/${track}/thumbnail.svg`, alt: "", loading: "lazy" });
}

/** @param {WonMedal} won */
function medalCard({ reference, name, movement, medal, best }) {
  const how = [moves(best.rounds ?? 0), movement === "vector" && _("Nine points")];
  return html(
    "li",
    { class: "card" },
    pictureOf(reference),
    medalIcon(medal, Boolean(helpUsed(best.used))),
    html("b", {}, name),
    html("small", {}, how.filter(Boolean).join(" · ")),
  );
}

/** @param {RecentRace} race */
function raceCard({ room, track, name, when, is_over: isOver, cars, place, rounds }) {
  const rank = place === 1 ? `★ ${_("Won!")}` : _("Place {place} of {cars}", { place, cars });
  const result = [place && cars > 1 && rank, rounds && moves(rounds), !isOver && _("Unfinished")];
  const text = html(
    "span",
    {},
    html("b", {}, name),
    html("span", {}, result.filter(Boolean).join(" · ")),
    html("time", {}, timeText(when)),
  );
  return html("li", {}, html("a", { class: "card", href: `r/${room}` }, pictureOf(track), text));
}

/** @param {TrophiesView} trophies */
export function showTrophies({ medals, streak, days, puzzle_level: level, races }) {
  const tally = /** @type {const} */ (["star", "gold", "silver", "bronze"]).map((kind) => {
    const count = medals.filter(({ medal }) => medal === kind).length;
    const attributes = { class: count ? null : "not-yet", title: medalName(kind) };
    return html("li", attributes, medalIcon(kind), html("b", {}, String(count)));
  });
  find("#tally").replaceChildren(...tally);
  find("#streak").textContent = streak ? streakText(streak) : _("No streak yet");
  find("#days").textContent = plural("{n} daily finished", "{n} dailies finished", days);
  find("#level").textContent = _("Level {level}", { level });
  find("#pips").textContent = "★".repeat(level).padEnd(pageData().levels, "☆");
  find("#medals").replaceChildren(...medals.map(medalCard));
  show("#no-medals", !medals.length);
  find("#races").replaceChildren(...races.map(raceCard));
  show("#no-races", !races.length);
}

/** What would go with them. @param {TrophiesView} trophies */
export function inBrief({ medals, days, puzzle_level: level }) {
  return [
    plural("{n} medal", "{n} medals", medals.length),
    plural("{n} daily finished", "{n} dailies finished", days),
    _("puzzle level {level}", { level }),
  ].join(", ");
}
