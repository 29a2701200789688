/** The daily: one try that counts, a text to share, a streak, and the days before. */

import { attemptsUnderWay, startAttempt } from "../components/attempts.js";
import { onMovement, showMovement } from "../components/movement.js";
import { sheetsLink } from "../components/paper.js";
import { nameAndCar } from "../components/picker.js";
import { pickedPerson, watchPicked } from "../components/roster.js";
import { chooseMovement, isFamily, myMovement, myRules } from "../components/rule-sets.js";
import { movementName, scoreText, streakText } from "../components/scores.js";
import { request } from "../lib/api.js";
import { find, html, onClick, show } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { toast } from "../lib/toast.js";
import { _, moves, parText } from "../lib/words.js";

/** @import { DailyView, FirstAttempt, PersonView, SharedAttempt } from "views" */

const DAY_MS = 86_400_000;
const DAYS_AT_ONCE = 14;

/** @param {string} day @param {Intl.DateTimeFormatOptions} style */
function dayName(day, style) {
  return new Date(day).toLocaleDateString(document.documentElement.lang, {
    ...style,
    timeZone: "UTC",
  });
}

/** @param {DailyView} daily @param {SharedAttempt} first */
function shareText({ day, par, streak, today, reference }, first) {
  const notes = [scoreText(first, par), !first.on_the_day && _("driven on a later day")];
  return [
    `paperrace ${day} · ${movementName(first.movement)}`,
    notes.filter(Boolean).join(" · "),
    first.squares,
    day === today && streak > 1 && streakText(streak),
    pageData().link
      ? `${pageData().link}${day}?movement=${first.movement}`
      : _("Code {code}", { code: reference }),
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {string} day @param {FirstAttempt | undefined} first @param {boolean} isShown @param {boolean} isBegun */
function dayLink(day, first, isShown, isBegun) {
  const over = first?.rounds ? first.rounds - Number(first.par) : null;
  const [noMark, noScore] = isBegun ? ["…", _("begun, and not finished")] : ["·", _("not driven")];
  const mark = !first ? noMark : over === null ? "×" : over > 0 ? `+${over}` : "★";
  const score = first
    ? `${scoreText(first, first.par)} · ${movementName(first.movement)}`
    : noScore;
  const date = dayName(day, { day: "numeric", month: "short" });
  const attributes = {
    href: `daily/${day}`,
    class: first?.rounds ? (first.on_the_day ? "kept-up" : "driven") : !first && isBegun && "begun",
    title: score,
    "aria-label": `${date}: ${score}`,
    "aria-current": isShown && "page",
  };
  return html("li", {}, html("a", attributes, html("small", {}, date), html("b", {}, mark)));
}

export function start() {
  const asked = new URLSearchParams(location.search).get("movement");
  let movement = asked === "compass" || asked === "vector" ? asked : myMovement();
  let daysShown = DAYS_AT_ONCE;
  let latest = 0;
  /** @type {DailyView} */
  let daily;
  /** @type {PersonView} */
  let driver;
  /** The keys of the driver's unfinished tries. @type {string[]} */
  let underWay = [];

  function showHistory() {
    const days = Array.from({ length: daysShown }, (_each, ago) =>
      new Date(Date.parse(daily.today) - ago * DAY_MS).toISOString().slice(0, 10),
    ).filter((day) => day >= daily.first_day);
    const begun = underWay
      .filter((key) => key.startsWith("daily/"))
      .map((key) => key.split("/")[1]);
    find("#days").replaceChildren(
      ...days.map((day) =>
        dayLink(day, daily.history[day], day === daily.day, begun.includes(day)),
      ),
    );
    show("#earlier", days.at(-1) !== daily.first_day);
  }

  /** @param {PersonView} person */
  async function showDay(person) {
    const mine = (latest += 1);
    // What is on show is someone else's until the answer comes.
    find("#progress").inert = true;
    const query = new URLSearchParams({ player: person.id, movement });
    const answer = await request(`daily/${pageData().day}?${query}`).catch((error) => {
      // A friend further east may send a day that has not begun here.
      if (error.code !== "no-day") throw error;
      toast(error);
      return request(`daily/today?${query}`);
    });
    const keys = await attemptsUnderWay(person.id);
    if (mine !== latest) return;
    underWay = keys;
    const isUnderWay = keys.includes(answer.challenge);
    find("#before .drive").textContent = isUnderWay ? _("Continue") : _("Drive");
    daily = answer;
    driver = person;
    for (const each of document.querySelectorAll(".driver"))
      each.replaceChildren(...nameAndCar(person));
    const { first, best, par, reference, streak } = daily;
    find("#day-picture", HTMLImageElement).src = `api/tracks/${reference}/thumbnail.svg`;
    find("#day-name").textContent = daily.name;
    find("#day-facts").textContent =
      `${dayName(daily.day, { dateStyle: "long" })}\n${parText(par)}`;
    find("#day-print", HTMLAnchorElement).href = sheetsLink(
      { rules: JSON.stringify({ preset: "family", movement }) },
      reference ?? "",
    );
    find("#streak").textContent = streak ? streakText(streak) : "";
    show("#before", !first);
    show("#after", first);
    if (first) {
      find("#share-text", HTMLTextAreaElement).value = shareText(daily, first);
      const improved = best && best !== first.rounds;
      find("#practice").textContent = improved
        ? _("Your best in practice: {moves}.", { moves: moves(best) })
        : "";
    }
    showHistory();
    find("#progress").inert = false;
  }

  for (const each of document.querySelectorAll(".drive"))
    each.addEventListener("click", () => startAttempt(each, daily.challenge, driver));
  onClick("#earlier", () => {
    daysShown += 2 * DAYS_AT_ONCE;
    showHistory();
  });
  showMovement(movement);
  show("#from-link", movement !== myMovement());
  show("#fixed-rules", !isFamily(myRules()));
  onMovement((chosen) => {
    chooseMovement((movement = chosen));
    show("#from-link", false);
    history.replaceState(null, "", location.pathname);
    pickedPerson().then(showDay).catch(toast);
  });
  watchPicked((person) => showDay(person).catch(toast));
}
