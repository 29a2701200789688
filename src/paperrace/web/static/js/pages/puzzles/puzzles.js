/** The puzzle page: which puzzle comes next, and the score. Each puzzle has an address of its own. */

import { pickedPerson, watchPicked } from "../../components/roster.js";
import { myRules } from "../../components/rule-sets.js";
import { createRulesField } from "../../components/rules-field.js";
import { navigate, replacePage, request } from "../../lib/api.js";
import { field, find, html, onClick } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast, toastOnce } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { createQuestion } from "./question.js";

/** @import { PersonView, PuzzleProgress } from "views" */

/** @param {{seed: number | null, level: number, rules: string}} puzzle */
function addressOf({ seed, level, rules }) {
  return `puzzles?${new URLSearchParams({ seed: String(seed), level: String(level), rules })}`;
}

/** @param {() => void} action */
function onNext(action) {
  const next = find("#next", HTMLButtonElement);
  next.addEventListener("click", () => {
    next.disabled = true;
    action();
  });
}

/** @param {PuzzleProgress} progress */
function showScore({ streak }) {
  find("#level").textContent = _("Level {level}", { level: pageData().level });
  find("#streak").textContent = streak ? _("★ {n} in a row", { n: streak }) : "";
}

/** @param {PersonView} person @param {{level?: number, rules?: string}} choice @returns {Promise<PuzzleProgress>} */
async function progressOf(person, choice = {}) {
  return (await request(`players/${person.id}/puzzles`, choice)).puzzles;
}

/** Go to the puzzle that is waiting for whoever is picked. @param {{level?: number, rules?: string}} choice */
async function resume(choice) {
  replacePage(addressOf(await progressOf(await pickedPerson(), choice)));
}

function startPuzzleChoices() {
  const form = find("#puzzle-choices", HTMLFormElement);
  const [rules, level] = [field(form, "rules"), field(form, "level")];
  for (let n = 1; n <= pageData().levels; n += 1) level.append(html("option", {}, String(n)));
  level.value = String(pageData().level ?? 1);
  level.addEventListener("change", () => resume({ level: Number(level.value) }).catch(toast));
  const { cameFromElsewhere } = createRulesField(form, { rules: pageData().rules, source: "link" });
  // The menu is out of sight.
  if (cameFromElsewhere) {
    const name = find(".rules-field b").textContent;
    toastOnce([[`puzzles ${rules.value}`, `${_("These rules came with the link.")} ${name}.`]]);
  }
  rules.addEventListener("change", () => resume({ rules: rules.value }).catch(toast));
}

async function startPuzzle() {
  const { puzzle, seed, level, rules, address } = pageData();
  const person = await pickedPerson();
  let progress = await progressOf(person);
  let counting = Promise.resolve();
  const nextAddress = () => addressOf({ ...progress, rules });

  /** @param {number[] | undefined} move */
  async function count(move) {
    progress = (await request(`players/${person.id}/answer`, { seed, level, rules, move })).puzzles;
    // The server finds the next puzzle while this one plays out.
    fetch(nextAddress()).catch(() => {});
  }

  const question = createQuestion(puzzle, [{ name: person.name, style: person.car }], {
    onAnswer: ({ move }) => (counting = count(move).catch(toast)),
    onVerdict: () => counting.then(() => showScore(progress)),
  });
  showScore(progress);
  question.begin(progress.answers.find(([each]) => each === address)?.[1]);
  onNext(() => counting.then(() => replacePage(nextAddress())));
  startPuzzleChoices();
  watchPicked(({ id }) => {
    if (id === person.id) return;
    find(".stage").inert = find(".panel").inert = true;
    replacePage("puzzles");
  });
}

function startSecondTry() {
  const { puzzle, seats, wayBack } = pageData();
  createQuestion(puzzle, seats).begin();
  onNext(() => navigate(wayBack));
}

export function start() {
  onClick("#open-menu", () => find("#menu", HTMLDialogElement).showModal());
  if (pageData().wayBack) startSecondTry();
  else if (pageData().puzzle) startPuzzle().catch(toast);
  else
    resume({ rules: pageData().rules ?? myRules() }).catch((error) => {
      // Some rules have no puzzles, and the menu has others.
      find("#headline").textContent = error.message;
      startPuzzleChoices();
    });
}
