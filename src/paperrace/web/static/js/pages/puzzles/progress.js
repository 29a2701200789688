/** How far each remembered person has got with the puzzles. */

import { nameOf, recallPeople } from "../../components/players.js";
import { recall, remember } from "../../lib/storage.js";

/**
 * @typedef {object} Progress
 * @property {number} level
 * @property {number} streak Right answers in a row.
 * @property {string} rules
 * @property {number | null} seed Of the puzzle that is waiting.
 * @property {[string, string][]} answers The latest puzzles, each with the first move tried.
 */

const RIGHT_FOR_A_LEVEL = 2;
const ANSWERS_KEPT = 30;

/** @returns {{who?: string, people?: Record<string, Partial<Progress>>}} */
function stored() {
  return recall("puzzles") ?? {};
}

export function solver() {
  const people = recallPeople();
  const person = people.find(({ id }) => id === stored().who) ?? people[0];
  return { key: person.id, name: nameOf(person), style: person.car };
}

/** @param {string} who */
export function chooseSolver(who) {
  remember("puzzles", { ...stored(), who });
}

/** @returns {Progress} */
export function recallProgress() {
  const beginner = { level: 1, streak: 0, rules: "classic", seed: null, answers: [] };
  return { ...beginner, ...stored().people?.[solver().key] };
}

/** @param {Partial<Progress>} changes */
export function rememberProgress(changes) {
  const progress = { ...recallProgress(), ...changes };
  remember("puzzles", { ...stored(), people: { ...stored().people, [solver().key]: progress } });
  return progress;
}

/** @param {string} puzzle */
export function firstAnswer(puzzle) {
  return recallProgress().answers.find(([each]) => each === puzzle)?.[1];
}

/**
 * Only the first answer to a puzzle counts, so a reload or another try changes nothing.
 * @param {{puzzle: string, move: string, isRight: boolean, nextSeed: number}} answer
 * @param {number} levels
 */
export function countAnswer({ puzzle, move, isRight, nextSeed }, levels) {
  const before = recallProgress();
  if (firstAnswer(puzzle)) return before;
  const streak = isRight ? before.streak + 1 : 0;
  const step = !isRight ? -1 : streak % RIGHT_FOR_A_LEVEL ? 0 : 1;
  return rememberProgress({
    level: Math.min(Math.max(before.level + step, 1), levels),
    streak,
    seed: nextSeed,
    answers: [...before.answers.slice(1 - ANSWERS_KEPT), [puzzle, move]],
  });
}
