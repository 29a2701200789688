/** Opening a link that holds something: a track, a ghost, a race, a task or a result. */

import { heldIn } from "../../components/code-box.js";
import { nameAndCar, namedPerson, openPicker } from "../../components/picker.js";
import { pickedPerson, seatOf } from "../../components/roster.js";
import { Refusal, replacePage, request } from "../../lib/api.js";
import { button, find, show } from "../../lib/dom.js";
import { toast, toastOnNextPage } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";

/** @import { CollectedView, OpenedRace, PersonView } from "views" */

/** With these the link itself is not at fault. */
const PASSING = [
  "worker-died",
  "offline",
  "no-engine",
  "strange-answer",
  "cannot-save",
  "busy",
  "stale",
  "too-many-rooms",
];

/** @param {string} title @param {string} [text] @param {HTMLElement[]} actions */
function say(title, text = "", ...actions) {
  find("#held h1").textContent = title;
  find("#held p").textContent = text;
  find("#held .row").replaceChildren(...actions);
  if (actions[0] && !actions[0].querySelector("svg")) actions[0].classList.add("primary");
  show("#held", true);
}

function leave() {
  history.replaceState(null, "", location.pathname + location.search);
  show("#held", false);
}

/** The link stays in the address until it has been opened, so a reload tries again. @param {() => Promise<unknown>} work */
async function attempt(work) {
  toast("");
  say(_("Opening the link…"));
  try {
    await work();
  } catch (error) {
    const mayPass = !(error instanceof Refusal) || PASSING.includes(error.code);
    const again = mayPass ? [button(_("Try again"), () => location.reload())] : [];
    if (error instanceof Refusal && error.code === "seat-taken")
      again.push(button(_("New race"), () => replacePage("friend")));
    const { message } = /** @type {Error} */ (error);
    say(_("The link did not open"), message, ...again, button(_("First page"), leave));
  }
}

/** In this page's place, or Back would open the link again. @param {string} url @param {string} [notice] */
function arrive(url, notice) {
  if (notice) toastOnNextPage(notice);
  replacePage(url);
}

/** @param {string} text @param {string | number} [answer] @returns {Promise<void>} */
async function openRace(text, answer) {
  const person = await pickedPerson();
  /** @type {OpenedRace} */
  const found = await request("links/race", { text, seat: seatOf(person), answer });
  const { question, url = "./", drivers = [], track, rules } = found;
  if (!question) return arrive(url, found.notice);
  const reply = (/** @type {string | number} */ given) => attempt(() => openRace(text, given));
  const names = drivers.map(({ name }) => name);
  const watch = button(_("Just watch"), () => reply("watch"));
  const about = `${track} · ${rules}`;
  if (question === "are-they-mine")
    return say(
      _("Did you make these moves?"),
      _(
        "This link has moves of your car that were not made in this browser. If you made them on another device, go on from there. If not, someone has moved for you.",
      ),
      button(_("No, keep my race"), () => arrive(url)),
      button(_("Yes, I made them"), () => reply("mine")),
    );
  if (question === "which-car")
    return say(
      _("Which car is yours?"),
      `${about}. ${_("This browser has no car in this race yet. You may have begun it in another one.")}`,
      ...drivers.map((driver, index) => button(nameAndCar(driver), () => reply(index))),
      watch,
    );
  const join = async (/** @type {Promise<PersonView | null>} */ chosen) =>
    (await chosen) && reply("join");
  say(
    _("Race with {names}", { names: names.join(", ") }),
    `${about}. ${_("You take turns by sending a link.")} ${_("Only one friend can answer this link.")}`,
    button(person.is_named ? _("Join as {name}", { name: person.name }) : _("Join"), () =>
      join(namedPerson(names)),
    ),
    ...(person.is_named
      ? [button(_("Someone else"), () => join(openPicker({ taken: names })))]
      : []),
    watch,
  );
}

async function openResult() {
  /** @type {CollectedView} */
  const { url, receipts } = await request("links/results", { text: location.hash });
  if (!url) throw new Refusal("refused", receipts[0].message);
  arrive(url, receipts[0].message);
}

export function openHeldLink() {
  const link = heldIn(location.hash);
  if (!link) return show("#held", false);
  const { kind, held: text, query } = link;
  attempt(async () => {
    if (kind === "race") return openRace(text);
    if (kind === "result") return openResult();
    const seat = seatOf(await pickedPerson());
    arrive((await request(`links/${kind}`, { text, seat })).url + query);
  });
}
