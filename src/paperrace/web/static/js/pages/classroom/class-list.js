/** The laps marked on one track. They stay in this browser, and the sound ones can go into a challenge. */

import { request } from "../../lib/api.js";
import { button, field, find, html, onClick, onSubmit, removeButton, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { forget, recall, remember } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { _, plural } from "../../lib/words.js";

/** @import { Rules } from "../../components/rules-form.js" */

/** @typedef {{name: string, start: string, moves: string, rules: Rules, sound: boolean, result: string}} Lap */

/** A bundled track's list may be stored under the id that it had in another language. @param {string} from @param {string} to */
function moveList(from, to) {
  const list = recall(from);
  if (list && remember(to, [...list, ...(recall(to) ?? [])])) forget(from);
}

/** @param {(lap: Lap) => void} onOpen @param {() => Rules} currentRules */
export function createClassList(onOpen, currentRules) {
  const { reference: track, trackIds, name: title, mostAtOnce } = pageData();
  const [trackId, ...otherIds] = trackIds;
  for (const kind of ["marked", "struck"])
    for (const other of otherIds) moveList(`${kind}.${other}`, `${kind}.${trackId}`);
  const key = `marked.${trackId}`;
  /** The names that were struck from the list, which a challenge may still have. */
  const struckKey = `struck.${trackId}`;
  const form = find("#to-challenge", HTMLFormElement);
  const adding = find("#add-laps", HTMLButtonElement);
  /** Read each time, since another tab may be marking the same track. @returns {Lap[]} */
  const stored = () => recall(key) ?? [];
  const others = (/** @type {string} */ name) =>
    stored().filter((lap) => lap.name.toLowerCase() !== name.toLowerCase());

  /** @param {Lap[]} laps */
  function store(laps) {
    const isKept = remember(key, laps);
    if (!isKept) toast(_("This browser has no room to keep the list."));
    showList();
    return isKept;
  }

  /** @param {string} name */
  function strike(name) {
    remember(struckKey, [...(recall(struckKey) ?? []), name]);
    store(others(name));
  }

  /** @param {Lap} lap */
  function rowOf(lap) {
    const name = button(html("bdi", {}, lap.name), () => onOpen(lap), { class: "quiet link" });
    const remove = () => confirm(_("Remove {name}?", { name: lap.name })) && strike(lap.name);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      html("td", { class: lap.sound ? null : "problem" }, lap.result),
      html("td", {}, removeButton(_("Remove {name}", { name: lap.name }), remove)),
    );
  }

  function showList() {
    const laps = stored();
    const sound = laps.filter((lap) => lap.sound).length;
    find("#laps").replaceChildren(...laps.map(rowOf).reverse());
    show("#class-list", laps.length);
    show("#added", false);
    adding.textContent = plural("Enter {n} valid lap", "Enter {n} valid laps", sound);
  }

  /** The chosen one's id. A new one is made once, and then stays chosen. */
  async function chosenChallenge() {
    const choice = field(form, "challenge");
    if (choice.value) return choice.value;
    const { id } = await request("challenges", {
      title: title.slice(0, 60),
      tracks: [track],
      rules: currentRules(),
    });
    choice.prepend(html("option", { value: id }, title));
    choice.value = id;
    return id;
  }

  async function addToChallenge() {
    const sound = stored()
      .filter((lap) => lap.sound)
      .map(({ name, start, moves }) => ({ name, start, moves }));
    if (!sound.length && !field(form, "challenge").value)
      return toast(_("A new challenge needs at least one valid lap."));
    const id = await chosenChallenge();
    const faulty = stored().flatMap((lap) => (lap.sound ? [] : [lap.name]));
    const gone = [...(recall(struckKey) ?? []), ...faulty];
    let added = 0;
    const problems = [];
    while (sound.length || gone.length) {
      const withdrawn = gone.splice(0, mostAtOnce);
      const laps = gone.length ? [] : sound.splice(0, mostAtOnce);
      const answer = await request(`challenges/${id}/paper`, { track, laps, withdrawn });
      added += answer.added;
      for (const { name, reason } of answer.refused)
        problems.push(html("p", { class: "problem" }, html("bdi", {}, name), `: ${reason}`));
    }
    remember(struckKey, []);
    const count = plural("{n} lap is in the challenge.", "{n} laps are in the challenge.", added);
    const link = html("a", { href: `c/${id}` }, _("See the table"));
    find("#added").replaceChildren(html("p", {}, `${count} `, link), ...problems);
    show("#added", true);
    find("#added").scrollIntoView({ block: "nearest" });
  }

  onSubmit(form, async () => {
    adding.disabled = true;
    await addToChallenge().catch(toast);
    adding.disabled = false;
  });
  onClick(
    "#forget-laps",
    () => confirm(_("Clear the list? Laps that are in a challenge stay there.")) && store([]),
  );
  addEventListener("storage", showList);
  showList();

  return {
    has: (/** @type {string} */ name) => others(name).length < stored().length,
    strike,
    /** It takes the place of any under the same name. @param {Lap} lap */
    keep: (lap) => store([...others(lap.name), lap]),
  };
}
