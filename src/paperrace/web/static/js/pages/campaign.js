/** The campaign: cups of tracks, with one player's medals and what they might try next. */

import { attemptsUnderWay, startAttempt } from "../components/attempts.js";
import { onMovement, showMovement } from "../components/movement.js";
import { sheetsLink } from "../components/paper.js";
import { nameAndCar } from "../components/picker.js";
import { pickedPerson, watchPicked } from "../components/roster.js";
import { chooseMovement, isFamily, myMovement, myRules } from "../components/rule-sets.js";
import { helpUsed, medalIcon, nextMedal, scoreText } from "../components/scores.js";
import { thumbnail } from "../components/thumbnail.js";
import { request } from "../lib/api.js";
import { button, find, html, show } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { _, moves } from "../lib/words.js";

/** @import { CampaignView, PersonView, StageView } from "views" */
/** @import { Medal } from "../components/scores.js" */

/** @typedef {StageView & {isUnderWay?: boolean}} Stage */

/** @param {Stage} stage */
function medalOf({ medal, best }) {
  return medalIcon(medal, Boolean(best && helpUsed(best.used)));
}

/** @param {Stage} stage @param {PersonView} person */
function openStage(stage, person) {
  const { challenge, best, medal, targets } = stage;
  const drive = (/** @type {string} */ label, /** @type {string | undefined} */ ghost, kind = "") =>
    button(label, (pressed) => startAttempt(pressed, challenge, person, ghost), { class: kind });
  const goal = (/** @type {Medal} */ each, /** @type {string} */ text) =>
    html("li", {}, medalIcon(each), text);
  find("#stage-title").textContent = stage.name;
  find("#stage-details").replaceChildren(
    thumbnail(stage.reference),
    html("p", {}, stage.idea),
    html(
      "ul",
      { class: "goals" },
      goal("bronze", _("Finish")),
      goal("silver", moves(targets.silver)),
      goal("gold", moves(targets.gold)),
      goal("star", moves(targets.par)),
    ),
    best
      ? html(
          "p",
          { class: "best" },
          medalOf(stage),
          _("Your best: {score}", { score: scoreText(best, targets.par) }),
        )
      : "",
    html("p", { class: "driver" }, ...nameAndCar(person)),
    html(
      "div",
      { class: "row tight" },
      drive(
        stage.isUnderWay ? _("Continue") : best ? _("Race your ghost") : _("Drive"),
        stage.isUnderWay ? undefined : "best",
        "play wide",
      ),
      stage.perfect_ghost ? drive(_("Race the perfect ghost"), "perfect", "grow") : "",
      best ? drive(_("Drive alone"), "none", "grow") : "",
      html("a", { class: "button grow", href: `t/${stage.reference}` }, _("Race together")),
    ),
    stage.isUnderWay
      ? html(
          "p",
          { class: "facts" },
          _("Your last try is unfinished, and goes on from where you left it."),
        )
      : "",
    medal && !stage.perfect_ghost
      ? html("p", { class: "facts" }, _("Win gold on this track to race the perfect ghost."))
      : "",
  );
  find("#stage", HTMLDialogElement).showModal();
}

/** @param {{name: string, stages: Stage[]}} cup @param {number} number @param {string} next @param {PersonView} person */
function cupSection({ name, stages }, number, next, person) {
  const rules = JSON.stringify({ preset: "family", movement: myMovement() });
  const booklet = sheetsLink(
    { rules, answers: "true" },
    ...stages.map(({ reference }) => reference),
  );
  const card = (/** @type {Stage} */ stage) => {
    const best = stage.best?.rounds;
    const label = [
      thumbnail(stage.reference),
      html("b", {}, stage.name),
      html("small", {}, best ? moves(best) : ""),
      medalOf(stage),
    ];
    const kind = `stage-card ${stage.challenge === next ? "next" : ""}`;
    return html(
      "li",
      {},
      button(label, () => openStage(stage, person), { class: kind }),
    );
  };
  return html(
    "section",
    { class: "cup" },
    html(
      "div",
      { class: "caption" },
      html("h2", {}, name),
      html("a", { href: `cup?tracks_of=${number}` }, _("Race together")),
      html("a", { href: booklet, target: "_blank" }, _("Print")),
    ),
    html("ol", { class: "stages" }, ...stages.map(card)),
  );
}

export function start() {
  let latest = 0;

  /** @param {PersonView} person */
  async function showProgress(person) {
    const mine = (latest += 1);
    const movement = myMovement();
    // What is on show is someone else's until the answer comes.
    find("#progress").inert = true;
    find("#stage", HTMLDialogElement).close();
    /** @type {CampaignView} */
    const {
      next,
      cups,
      medals_otherwise: n,
    } = await request(`campaign?${new URLSearchParams({ player: person.id, movement })}`);
    const begun = await attemptsUnderWay(person.id);
    if (mine !== latest) return;
    /** @type {Stage[]} */
    const stages = cups.flatMap((cup) => cup.stages);
    for (const stage of stages) stage.isUnderWay = begun.includes(stage.challenge);
    const upcoming = stages.find(({ challenge }) => challenge === next) ?? stages[0];
    const label = upcoming.isUnderWay ? _("Continue") : _("Drive");
    const drive = button(label, (pressed) => startAttempt(pressed, next, person), {
      class: "play",
    });
    const won = stages.filter(({ medal }) => medal).length;
    find("#tally").textContent = _("Medals: {won} of {all}", { won, all: stages.length });
    if (n) find("#tally").append(html("br"), _("and {n} the other way of moving", { n }));
    find("#next").replaceChildren(
      thumbnail(upcoming.reference),
      html(
        "div",
        {},
        html("h2", {}, _("Next: {name}", { name: upcoming.name })),
        html("p", {}, upcoming.medal ? nextMedal(upcoming.medal, upcoming.targets) : upcoming.idea),
        html(
          "p",
          { class: "row" },
          drive,
          html("span", { class: "driver" }, ...nameAndCar(person)),
        ),
      ),
    );
    find("#cups").replaceChildren(
      ...cups.map((cup, index) => cupSection(cup, index + 1, next, person)),
    );
    find("#progress").inert = false;
  }

  showMovement(myMovement());
  show("#fixed-rules", !isFamily(myRules()));
  onMovement((movement) => {
    chooseMovement(movement);
    pickedPerson().then(showProgress).catch(toast);
  });
  watchPicked((person) => showProgress(person).catch(toast));
}
