/** The one form that sets a race up: its rules and its drivers, here or over a link. */

import { createAndOpen } from "../lib/api.js";
import { field, find, onSubmit } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { startLineUp } from "./line-up.js";
import { namedPerson } from "./picker.js";
import { currentRoster, pickedIn, seatOf } from "./roster.js";
import { createRulesField } from "./rules-field.js";

/** Gives its field of rules. @param {string} path @param {() => object} more What else that is sent. */
export function startRaceForm(path, more) {
  const form = find("#race", HTMLFormElement);
  const { mostSeats } = pageData();
  const rulesField = createRulesField(form, pageData());
  const hasLineUp = Boolean(form.querySelector("#racing-people"));
  const usual = currentRoster().then(
    ({ line_up: lineUp }) => lineUp.flatMap(({ id, bot }) => (bot ? [id] : [])),
    () => /** @type {string[]} */ ([]),
  );

  /** @param {boolean} online */
  async function newRoom(online) {
    // The usual opponent is for racing alone. Friends get only the bots that were added here.
    const left = online ? await usual : [];
    const roster = await currentRoster();
    const racers = hasLineUp ? roster.line_up : [pickedIn(roster)];
    const seats = racers
      .filter(({ id }) => !left.includes(id))
      .slice(0, mostSeats)
      .map(seatOf);
    const [hints, reverse] = ["hints", "reverse_picks"].map((name) => field(form, name).checked);
    remember("reverse-picks", reverse);
    return { ...more(), rules: rulesField.read(), seats, hints, online, reverse_picks: reverse };
  }

  if (hasLineUp) startLineUp(mostSeats);
  field(form, "reverse_picks").checked = recall("reverse-picks") === true;
  onSubmit(form, async ({ submitter }) => {
    // Friends should see a name, and only a line-up has a place to give one.
    if (!hasLineUp && !(await namedPerson([]).catch(toast))) return;
    createAndOpen(submitter ?? form, path, newRoom(submitter?.getAttribute("name") === "online"));
  });
  return rulesField;
}
