/** Marking laps from paper. The two boxes hold the lap, and a tap on the board only types into them. */

import { createBoard } from "../../board/board.js";
import { lossItem } from "../../board/losses.js";
import { createRulesField } from "../../components/rules-field.js";
import { request } from "../../lib/api.js";
import { field, find, html, onClick, onSubmit, show } from "../../lib/dom.js";
import { minus } from "../../lib/geometry.js";
import { coarsePointer } from "../../lib/media.js";
import { pageData } from "../../lib/page-data.js";
import { recallInTab, rememberInTab } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { createClassList } from "./class-list.js";
import { drawVerdict, inWords, isSound } from "./verdict.js";

/** @import { ClassListView, LapView, TargetView, VerdictView } from "views" */
/** @import { Spot } from "../../lib/geometry.js" */

const TYPING_PAUSE_MS = 250;

export function start() {
  const { reference: track, size, starts } = pageData();
  const form = find("#lap", HTMLFormElement);
  const rulesForm = find("#rules", HTMLFormElement);
  const rulesField = createRulesField(rulesForm, pageData(), { isMine: false });
  const [startBox, movesBox, nameBox] = ["start", "moves", "name"].map((name) => field(form, name));
  /** Null while there is no lap, or it cannot be read. @type {VerdictView | null} */
  let verdict = null;
  /** The kept lap that is being corrected. Without one, the boxes are the next pupil's. @type {LapView | null} */
  let reopened = null;
  let typingTimer = 0;
  let queue = Promise.resolve();
  let judged = "";

  const board = createBoard(find(".stage"), {
    size,
    onPoint: (point) => inTurn(() => addPoint(point)),
  });
  const classList = createClassList({
    inTurn,
    rules: rulesField.read,
    onOpen: reopen,
    onChange: followList,
    onMoved: carryLap,
  });

  function draftKey(list = classList.id()) {
    return `marking.${track}.${list}`;
  }

  /** One that is typed but not kept goes along with its list. @param {string} list */
  function carryLap(list) {
    if (movesBox.value.trim() && !reopened)
      rememberInTab(draftKey(list), { ...written(), name: nameBox.value });
  }

  function written() {
    return { start: startBox.value, moves: movesBox.value };
  }

  /** @param {{start?: string, moves?: string, name?: string}} lap @param {LapView | null} kept */
  function fillIn(lap, kept = null) {
    startBox.value = lap.start || (starts.length === 1 ? String(starts[0].to) : "");
    movesBox.value = lap.moves ?? "";
    nameBox.value = lap.name ?? "";
    reopened = kept;
    form.classList.toggle("correcting", Boolean(kept));
    find("#lap-title").textContent = kept
      ? _("Correcting the lap of {name}", { name: kept.name })
      : _("The next pupil");
    find("#keep").textContent = kept ? _("Save the correction") : _("Keep, and next");
    nameBox.readOnly = Boolean(kept);
    show("#while-correcting", kept);
  }

  /** @param {LapView} lap */
  function reopen(lap) {
    const { start, moves } = written();
    const isUnkept = moves.trim() && (start !== reopened?.start || moves !== reopened?.moves);
    if (isUnkept && !confirm(_("The lap above has not been kept. Drop it?"))) return;
    fillIn(lap, lap);
    find("#marking").scrollIntoView();
    find(".desk").scrollTop = 0;
  }

  /** @param {ClassListView} list */
  function followList({ rules, rules_are_fixed: areFixed, laps }) {
    rulesField.write(rules);
    find("#rules fieldset", HTMLFieldSetElement).disabled = areFixed;
    show("#rules-fixed", areFixed);
    showRules();
    if (reopened && !laps.some(({ id }) => id === reopened?.id)) fillIn({});
  }

  /** After a crash only the server knows where the next move begins, so each step waits for the last. @param {() => unknown} step */
  function inTurn(step) {
    queue = queue.then(check).then(step).then(check).catch(toast);
  }

  /** @param {string} mood @param {string} headline @param {string} [details] */
  function say(mood, headline, details) {
    find("#verdict").className = `verdict ${mood}`;
    find("#verdict").replaceChildren(
      html("p", {}, html("b", {}, headline)),
      details ? html("p", {}, details) : "",
    );
  }

  async function check() {
    const lap = { track, rules: rulesField.read(), ...written() };
    rememberInTab(draftKey(), { ...written(), name: nameBox.value, reopened });
    if (JSON.stringify(lap) === judged) return;
    judged = JSON.stringify(lap);
    verdict = null;
    find("#lap-losses").replaceChildren();
    if (!lap.start.trim()) {
      drawVerdict(board, null);
      return say("", _("Tap the point where the car started."));
    }
    try {
      /** @type {VerdictView} */
      const answer = await request("check", lap);
      verdict = answer;
      drawVerdict(board, answer);
      const isFaulty = answer.illegal || answer.status === "out";
      say(isSound(answer) ? "sound" : isFaulty ? "faulty" : "", ...inWords(answer));
      find("#lap-losses").replaceChildren(...answer.losses.map(lossItem));
    } catch (error) {
      judged = "";
      say("faulty", /** @type {Error} */ (error).message);
    }
  }

  /** @param {Spot} point */
  function addPoint(point) {
    if (
      !verdict?.moves.length &&
      !verdict?.targets.some(({ to }) => String(to) === String(point))
    ) {
      if (starts.some((/** @type {TargetView} */ { to }) => String(to) === String(point))) {
        startBox.value = String(point);
        return;
      }
      if (!startBox.value.trim()) return toast(_("That is not a start point. They have rings."));
    }
    if (!verdict) return;
    if (verdict.illegal)
      return toast(_("The lap ends at its illegal move. If that was a slip, press Undo."));
    if (verdict.status !== "racing")
      return toast(_("This lap is over. Give it a name, and keep it."));
    movesBox.value = [...verdict.moves, minus(point, verdict.position)].join(" ");
    movesBox.scrollTop = movesBox.scrollHeight;
    // So that the name can be typed as soon as the last point is tapped.
    if (!coarsePointer()) nameBox.focus({ preventScroll: true });
  }

  function takeBack() {
    if (verdict?.moves.length) movesBox.value = verdict.moves.slice(0, -1).join(" ");
    else if (!movesBox.value.trim() && starts.length > 1) startBox.value = "";
  }

  async function keep() {
    const name = nameBox.value.trim();
    if (!name) return;
    if (!verdict?.moves.length) return toast(_("There is no lap to keep yet."));
    const old = reopened?.name ?? name;
    const question = _("Rename “{old}” to “{name}”? It stays one pupil, with one lap.", {
      old,
      name,
    });
    if (old !== name && !confirm(question)) return;
    const key = draftKey();
    await classList.keep({ name, ...written() }, reopened?.id);
    rememberInTab(key, null);
    fillIn({});
    if (coarsePointer()) nameBox.blur();
  }

  function showRules() {
    const sheet = `mark?${new URLSearchParams({ track, rules: rulesField.text() })}`;
    find("#new-list", HTMLAnchorElement).href = sheet;
    if (!classList.id()) history.replaceState(null, "", sheet);
  }

  rulesForm.addEventListener("change", () => {
    const rules = rulesField.read();
    inTurn(() => classList.setRules(rules) ?? showRules());
  });
  onSubmit(rulesForm, () => {});
  form.addEventListener("input", () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => inTurn(() => {}), TYPING_PAUSE_MS);
  });
  startBox.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    movesBox.focus();
  });
  onSubmit(form, () => inTurn(keep));
  onClick("#take-back", () => inTurn(takeBack));
  onClick("#clear", () => inTurn(() => fillIn({ name: reopened?.name }, reopened)));
  onClick("#stop-correcting", () => inTurn(() => fillIn({})));
  onClick("#correct-name", () => {
    nameBox.readOnly = false;
    nameBox.focus();
  });
  board.showAxes(true);
  const draft = recallInTab(draftKey());
  fillIn(draft ?? { ...written(), name: nameBox.value }, draft?.reopened);
  classList.showList();
  inTurn(showRules);
}
