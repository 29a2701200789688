/** The puzzle page: which puzzle comes next, and the score. Each puzzle has an address of its own. */

import { nameOf, recallPeople } from "../../components/players.js";
import { navigate } from "../../lib/api.js";
import { field, find, html, onClick } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { _ } from "../../lib/words.js";
import {
  chooseSolver,
  countAnswer,
  firstAnswer,
  recallProgress,
  rememberProgress,
  solver,
} from "./progress.js";
import { createQuestion } from "./question.js";

/** @import { Progress } from "./progress.js" */

/** @param {{seed: number, level: number, rules: string}} puzzle */
function addressOf({ seed, level, rules }) {
  return `puzzles?${new URLSearchParams({ seed: String(seed), level: String(level), rules })}`;
}

/** In place of this page, so that Back leaves the puzzles at once. @param {string} address */
function goOnTo(address) {
  location.replace(new URL(address, document.baseURI));
}

/** Neither a double click on Go! nor a held key may skip the verdict. @param {() => void} action */
function onNext(action) {
  const next = find("#next", HTMLButtonElement);
  next.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  next.addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    next.disabled = true;
    action();
  });
}

/** @param {Progress} progress */
function showScore({ streak }) {
  find("#level").textContent = _("Level {level}", { level: pageData().level });
  find("#streak").textContent = streak ? _("★ {n} in a row", { n: streak }) : "";
}

function startSolverForm() {
  const form = find("#solver", HTMLFormElement);
  const person = field(form, "person");
  const rules = field(form, "rules");
  person.append(...recallPeople().map((each) => html("option", { value: each.id }, nameOf(each))));
  const level = field(form, "level");
  for (let n = 1; n <= pageData().levels; n += 1) level.append(html("option", {}, String(n)));
  level.value = String(recallProgress().level);
  level.addEventListener("change", () => rememberProgress({ level: Number(level.value) }));
  person.value = solver().key;
  rules.value = pageData().puzzle.movement === "vector" ? "classic-vector" : "classic";
  person.addEventListener("change", () => chooseSolver(person.value));
  rules.addEventListener("change", () => rememberProgress({ rules: rules.value }));
  form.addEventListener("change", () => goOnTo("puzzles"));
}

function resume() {
  const progress = recallProgress();
  const seed = progress.seed ?? pageData().seed;
  const rules = pageData().rules ?? progress.rules;
  rememberProgress({ seed, rules });
  goOnTo(addressOf({ seed, level: progress.level, rules }));
}

function startPuzzle() {
  const { puzzle, seed, level, rules, levels } = pageData();
  const address = addressOf({ seed, level, rules });
  let progress = recallProgress();
  const nextAddress = () =>
    addressOf({ seed: progress.seed ?? seed + 1, level: progress.level, rules });
  const question = createQuestion(puzzle, [solver()], {
    onAnswer({ move, lost }) {
      const isRight = lost === 0;
      const answer = { puzzle: address, move: String(move), isRight, nextSeed: seed + 1 };
      progress = countAnswer(answer, levels);
      // The server finds the next puzzle while this one plays out.
      fetch(nextAddress()).catch(() => {});
    },
    onVerdict: () => showScore(progress),
  });
  showScore(progress);
  question.begin(firstAnswer(address));
  onNext(() => goOnTo(nextAddress()));
  startSolverForm();
}

function startSecondTry() {
  const { puzzle, seats, wayBack } = pageData();
  createQuestion(puzzle, seats).begin();
  onNext(() => navigate(wayBack));
}

export function start() {
  onClick("#open-menu", () => find("#menu", HTMLDialogElement).showModal());
  if (pageData().wayBack) startSecondTry();
  else if (pageData().puzzle) startPuzzle();
  else resume();
}
