/** The people and bots who race on this device, remembered from one race to the next. */

import { pageData } from "../lib/page-data.js";
import { newId, recall, remember } from "../lib/storage.js";
import { _ } from "../lib/words.js";

/** @import { SeatView } from "views" */

/** @typedef {SeatView["help"]} Help */
/** Results are kept by `id`, so they outlast a change of name. @typedef {{id: string, name: string, bot: string | null, car: number, help: Help}} Player */

/** The help that there is, each with its name and what it does. @returns {[Help, string, string][]} */
export function helpChoices() {
  return [
    ["none", _("No help"), _("You are on your own.")],
    ["warnings", _("Warnings"), _("Moves that will end in a crash are marked with !")],
    ["rails", _("Guard rails"), _("Moves that will end in a crash cannot be chosen.")],
  ];
}

/** What a player is called: without a name, after their car's colour. @param {Player} player */
export function nameOf({ name, bot, car }) {
  if (bot) return pageData().bots[bot];
  const colours = [
    _("Red"),
    _("Blue"),
    _("Green"),
    _("Orange"),
    _("Violet"),
    _("Teal"),
    _("Pink"),
    _("Brown"),
  ];
  return name.trim() || colours[car];
}

/** @param {Player[]} players */
function freeCars(players) {
  return [...pageData().cars.keys()].filter((each) => players.every(({ car }) => car !== each));
}

/** Add a player, with the car that they want if it is free. @param {Player[]} players @param {Partial<Player>} wish */
export function addPlayer(
  players,
  { id = newId(), name = "", bot = null, car, help = "warnings" },
) {
  const free = freeCars(players);
  if (free.length) players.push({ id, name, bot, car: free.includes(car) ? car : free[0], help });
}

/** Who raced last. A newcomer gets a gentle opponent. */
export function recallLineUp() {
  /** @type {Player[]} */
  const players = [];
  const stored = recall("players");
  for (const each of stored?.length ? stored : [{}, { bot: "learner" }]) addPlayer(players, each);
  if (!stored?.[0]?.id) rememberLineUp(players);
  return players;
}

/** @param {Player[]} players */
export function rememberLineUp(players) {
  remember("players", players);
}

/** People who have raced here, and are sitting out. @returns {Player[]} */
export function recallBench() {
  return recall("bench") ?? [];
}

/** Everyone who uses this device. There is always someone. @returns {Player[]} */
export function recallPeople() {
  const people = [...recallLineUp(), ...recallBench()].filter(({ bot }) => !bot);
  return people.length ? people : [{ id: "guest", name: "", bot: null, car: 0, help: "warnings" }];
}

/** Change what is remembered of someone. A new person sits out until they are added. @param {Player} person */
export function rememberPerson(person) {
  const players = recallLineUp();
  const bench = recallBench();
  const known = [...players, ...bench].find(({ id }) => id === person.id);
  if (known) Object.assign(known, { name: person.name, car: person.car, help: person.help });
  else bench.push(person);
  rememberLineUp(players);
  remember("bench", bench);
}

/** Whoever has this name. The first name that is typed here is that of the one who had none. @param {string} name */
export function personNamed(name) {
  const people = recallPeople();
  const known = people.find((each) => nameOf(each).toLowerCase() === name.toLowerCase());
  if (known) return known;
  const isFirst = people.length === 1 && !people[0].name;
  // By lot, or a class's lines would all be red. Only one who is known to have no results
  // gives up the red car, and a room's page is not told who has.
  const keepsCar = isFirst && (people[0].car || pageData().people?.length !== 0);
  const free = freeCars(recallLineUp().filter(({ id }) => !isFirst || id !== people[0].id));
  const car = keepsCar ? people[0].car : (free[Math.floor(Math.random() * free.length)] ?? 0);
  /** @type {Player} */
  const person = {
    id: isFirst ? people[0].id : newId(),
    name,
    bot: null,
    car,
    help: people[0].help,
  };
  rememberPerson(person);
  return person;
}

/**
 * Take in people whom the server, a link or a file knows, and this browser does not.
 * @param {Partial<Player>[]} people
 */
export function welcomeBack(people) {
  const known = new Set([...recallPeople().map(({ id }) => id), ...(recall("forgotten") ?? [])]);
  const missing = people.filter((each) => isPerson(each) && !known.has(each.id));
  if (!missing.length) return;
  const players = recallLineUp();
  const hasResults = (/** @type {Player} */ { id }) =>
    pageData().people.some((/** @type {Player} */ each) => each.id === id);
  // A stand-in for a newcomer, who has no name and has won nothing, gives way.
  const nobody = players.find((each) => !each.bot && !each.name && !hasResults(each));
  if (nobody && recallPeople().length === 1) Object.assign(nobody, missing.shift());
  rememberLineUp(players);
  remember("bench", [...recallBench(), ...missing.map((each) => ({ ...each, bot: null }))]);
}

/** A file may hold anything. @param {any} each */
function isPerson(each) {
  const isHelp = helpChoices().some(([help]) => help === each?.help);
  return (
    isHelp &&
    /^[a-z0-9]{1,24}$/.test(each.id) &&
    typeof each.name === "string" &&
    each.car in pageData().cars
  );
}

/** As the server takes them. @param {Player[]} players */
export function seatsOf(players) {
  return players.map((player) => {
    const { bot, car, help } = player;
    return bot ? { bot, car } : { name: nameOf(player), car, help };
  });
}
