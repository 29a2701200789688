/** What a player has won, on show. */

import {
  diplomaLink,
  helpUsed,
  medalIcon,
  medalName,
  movementName,
  streakText,
  trophyIcon,
} from "../../components/scores.js";
import { thumbnail } from "../../components/thumbnail.js";
import { find, html, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { _, dayText, moves, plural, timeText } from "../../lib/words.js";

/** @import { RecentRace, TrophiesView, WonCup, WonMedal } from "views" */

/** @param {WonMedal} won */
function medalCard({ reference, name, movement, medal, best, when }) {
  const how = [moves(best.rounds ?? 0), movementName(movement)];
  return html(
    "li",
    { class: "card" },
    thumbnail(reference),
    medalIcon(medal, Boolean(helpUsed(best.used))),
    html("b", {}, name),
    html("small", {}, how.join(" · ")),
    html("small", {}, dayText(when)),
  );
}

/** @param {string} player @param {WonCup} cup */
function cupCard(player, { id, when, tracks, points }) {
  const how = [
    plural("{n} race", "{n} races", tracks.length),
    plural("{n} point", "{n} points", points),
  ];
  const text = html("span", {}, html("b", {}, dayText(when)), html("small", {}, how.join(" · ")));
  return html("li", { class: "card" }, trophyIcon(), text, diplomaLink(_("Diploma"), player, id));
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
  return html("li", {}, html("a", { class: "card", href: `r/${room}` }, thumbnail(track), text));
}

/** @param {TrophiesView} trophies */
export function showTrophies({ id, cups, medals, streak, days, puzzle_level: level, races }) {
  const tally = /** @type {const} */ (["star", "gold", "silver", "bronze"]).map((kind) => {
    const count = medals.filter(({ medal }) => medal === kind).length;
    const attributes = { class: count ? null : "not-yet", title: medalName(kind) };
    return html("li", attributes, medalIcon(kind), html("b", {}, String(count)));
  });
  find("#tally").replaceChildren(...tally);
  find("#streak").textContent = streak ? streakText(streak) : _("No streak now");
  find("#days").textContent = plural("{n} daily finished", "{n} dailies finished", days);
  find("#level").textContent = _("Level {level}", { level });
  find("#pips").textContent = "★".repeat(level).padEnd(pageData().levels, "☆");
  find("#cups ul").replaceChildren(...cups.map((cup) => cupCard(id, cup)));
  show("#cups", cups.length);
  find("#medals").replaceChildren(...medals.map(medalCard));
  show("#no-medals", !medals.length);
  find("#races").replaceChildren(...races.map(raceCard));
  show("#no-races", !races.length);
}

/** What would go with them. @param {TrophiesView} trophies */
export function inBrief({ cups, medals, days, puzzle_level: level }) {
  return [
    ...(cups.length ? [plural("{n} cup", "{n} cups", cups.length)] : []),
    plural("{n} medal", "{n} medals", medals.length),
    plural("{n} daily finished", "{n} dailies finished", days),
    _("puzzle level {level}", { level }),
  ].join(", ");
}
