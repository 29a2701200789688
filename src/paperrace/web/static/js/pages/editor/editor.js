/** The editor: every change goes to the server, which answers with the track or with its fault. */

import { Camera } from "../../board/camera.js";
import { bindZoomButtons, listen } from "../../board/gestures.js";
import { letterOf } from "../../board/keys.js";
import { myRules } from "../../components/rule-sets.js";
import { navigate, request } from "../../lib/api.js";
import { find, onClick } from "../../lib/dom.js";
import { clamp, distance } from "../../lib/geometry.js";
import { pageData } from "../../lib/page-data.js";
import { newId, recall, remember } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { _, parText } from "../../lib/words.js";
import { isEmpty } from "./draft-store.js";
import { DraftHistory } from "./draft.js";
import { showOtherDrafts } from "./other-drafts.js";
import { showBlank, showBuilt, showFault, showLooseEdges, showSketch } from "./sketch.js";
import { MARKS, noteKind, TOOLS } from "./tools.js";

/** @import { DraftVerdict } from "views" */
/** @import { Place } from "./draft.js" */

const FINGERTIP_PIXELS = 9;
const RETRY_MILLISECONDS = 2000;
/** Refusals that say nothing about the drawing. */
const PASSING = ["offline", "no-engine", "strange-answer", "busy", "worker-died"];

function tool() {
  return find("[name=tool]:checked", HTMLInputElement).value;
}

/** @param {string} value */
function toolButton(value) {
  return find(`[name=tool][value=${value}]`, HTMLInputElement);
}

export function start() {
  const drafts = new DraftHistory();
  const table = find("#table");
  const name = find("#name", HTMLInputElement);
  const camera = new Camera(find("#board", SVGSVGElement), drafts.draft.size);
  let checks = 0;
  let problem = "";
  /** What a photo's reader was unsure of. It stands until the first change. @type {{message: string, point?: Place} | null} */
  let doubt = null;

  function showAdvice() {
    /** @type {Record<string, string>} */
    const advice = {
      road: _("Draw the road in one stroke. End where you began for a circuit."),
      edge: table.classList.contains("sound")
        ? _("Draw a line across the road for the start, or a loop on it for an island.")
        : _("Draw the two edges, as on paper."),
      shape: _("Drag the road to bend it, or its edge to change the width."),
      start: drafts.draft.photo
        ? _("Is the start right? Tap the road to move it.")
        : _("Tap the road where the start should be."),
      finish: _("Tap the road where the finish should be."),
      island: _("Tap the road, or draw a loop on it."),
      oil: _("Tap the road, or draw a loop on it."),
      checkpoint: _("Tap the road, or draw a gate that every car must drive through."),
      erase: _("Rub out oil, an island, a checkpoint or a piece of an edge."),
    };
    find("#detail").textContent = problem || advice[tool()];
  }

  /** @param {"" | "sound" | "faulty"} state @param {string} headline @param {string} [why] */
  function showState(state, headline, why = "") {
    for (const each of ["sound", "faulty"]) table.classList.toggle(each, each === state);
    table.classList.remove("editing");
    find("#headline").textContent = headline;
    problem = why;
    showAdvice();
  }

  function showDraft() {
    const { draft, past, future } = drafts;
    if (String(camera.size) !== String(draft.size)) {
      camera.size = draft.size;
      camera.cut(camera.whole());
    }
    const photo = find("#photo", SVGElement);
    const overPhoto = draft.photo === (recall("photo-name") ?? true);
    const [width, height] = overPhoto ? draft.size : [0, 0];
    for (const [key, value] of Object.entries({ y: -height, width, height }))
      photo.setAttribute(key, String(value));
    table.classList.toggle("over-photo", overPhoto);
    if (name.value !== draft.name) name.value = draft.name;
    find("#undo", HTMLButtonElement).disabled = past.length < 2;
    find("#redo", HTMLButtonElement).disabled = !future.length;
    showBlank({ ...draft, photo: overPhoto });
    showSketch(draft);
    showOtherDrafts(drafts);
  }

  async function check() {
    const mine = (checks += 1);
    const { draft } = drafts;
    showDraft();
    find("#done", HTMLButtonElement).disabled = true;
    if (isEmpty(draft)) {
      if (tool() !== "edge") toolButton("road").checked = true;
      return showVerdict({});
    }
    const { tidy, mark } = draft;
    const body = { draft, tidy, mark, rules: myRules() };
    const answer = await request("drafts/check", body).catch((error) => ({ problem: error }));
    if (mine !== checks) return;
    if (PASSING.includes(answer.problem?.code)) {
      setTimeout(() => mine === checks && check(), RETRY_MILLISECONDS);
      return showState("", _("Waiting for the game…"), _("Go on drawing: nothing is lost."));
    }
    if (answer.missed) {
      toast(
        mark === "edges"
          ? _("Draw a line across the road for the start, or a loop on it for an island.")
          : _("That is on the grass. Try it on the road."),
      );
      return drafts.retract();
    }
    if (tidy && answer.problem?.code === "too-short" && !isEmpty(drafts.past.at(-2) ?? draft)) {
      toast(answer.problem.message);
      return drafts.retract();
    }
    if (answer.changes && (tidy || mark))
      drafts.amend({ ...answer.changes, tidy: false, mark: null });
    // Another stroke would replace the road, so the next touch shapes it.
    if (answer.board && (tidy || (answer.circuit && tool() === "finish")))
      toolButton("shape").checked = true;
    showVerdict(answer);
  }

  /** A photo's reader may know why an edge has a gap. @param {{code: string, message: string}} fault */
  function explain({ code, message }) {
    const sentences = new Set([
      doubt?.message,
      doubt && code === "gap" ? _("Draw across the gap to close it.") : message,
      code === "too-narrow" && _("Press Wider, or drag its edge."),
    ]);
    return [...sentences].filter(Boolean).join(" ");
  }

  /** @param {DraftVerdict} answer The server's, or an empty one for a clean sheet. */
  function showVerdict({ board = "", circuit = false, par = null, solvable, problem: fault }) {
    const { draft } = drafts;
    showBuilt(board);
    (board ? showLooseEdges : showSketch)(draft);
    showFault(doubt?.point ?? fault?.point);
    toolButton("finish").disabled = Boolean(circuit);
    if (board) {
      noteKind(circuit);
      find("#done", HTMLButtonElement).disabled = false;
      const headline = `${circuit ? _("Circuit") : _("Sprint")} · ${parText(par, solvable)}`;
      const isBegunAgain = draft.line.length && draft.edges.length;
      showState("sound", headline, isBegunAgain ? _("Now draw the other edge.") : doubt?.message);
    } else if (!fault || fault.code === "one-edge") {
      showState("", _("Your own track"), fault && explain(fault));
    } else {
      showState("faulty", _("Not drivable yet"), explain(fault));
    }
  }

  /** Whoever takes back a road wants to draw another. */
  function undo() {
    if (drafts.draft.tool === "road" && drafts.past.length > 1) toolButton("road").checked = true;
    drafts.undo();
  }

  /** @param {Place} spot @returns {Place} */
  function onSheet(spot) {
    return spot.map(
      (value, axis) => Math.round(clamp(value, 0, drafts.draft.size[axis]) * 100) / 100,
    );
  }

  listen(camera, {
    grab(spot) {
      const { draft } = drafts;
      const using = tool();
      const trail = [onSheet(spot)];
      const changes = () =>
        TOOLS[using](draft, trail, Math.max(FINGERTIP_PIXELS / camera.shot.scale, 0.5));
      const cancel = () => {
        table.classList.remove("editing");
        (table.classList.contains("sound") ? showLooseEdges : showSketch)(drafts.draft);
      };
      return {
        cancel,
        move(next) {
          if (distance(onSheet(next), trail[trail.length - 1]) < 0.3) return;
          trail.push(onSheet(next));
          table.classList.add("editing");
          showSketch({ ...draft, ...changes() });
        },
        end() {
          const made = changes();
          const isEarly = isEmpty(draft) && !["road", "edge"].includes(using);
          if (isEarly) toast(_("Draw a road first."));
          if (!made || isEarly) return cancel();
          const tidy = using === "road" || drafts.draft.tidy;
          drafts.change({ ...made, tool: using, tidy, mark: MARKS[using] });
        },
      };
    },
  });

  /** Go on as the drawing was left. Another stroke of *Road* would replace it. */
  function resumeTool() {
    const last = drafts.past
      .map((step) => step.tool)
      .filter(Boolean)
      .pop();
    const isAtEdges = drafts.draft.edges.length && (last === "edge" || last === "erase");
    const value = isAtEdges ? "edge" : last === "start" ? last : "shape";
    toolButton(isEmpty(drafts.draft) ? "road" : value).checked = true;
  }

  /** A photo's reading comes through storage, and a track to change comes with the page. */
  function takeIncoming() {
    const incoming = recall("incoming") ?? pageData().incoming;
    if (incoming) {
      remember("incoming", null);
      history.replaceState(null, "", new URL("draw", document.baseURI));
      const photo = incoming.picture ? newId() : false;
      if (photo && remember("photo", incoming.picture)) remember("photo-name", photo);
      const tool = incoming.doubt ? "edge" : incoming.picture ? "start" : "";
      drafts.begin({ ...incoming.draft, photo, tool });
      // Until it is changed, a stored track is no unfinished drawing.
      if (incoming.draft.was) drafts.finish(incoming.draft.was);
      if (incoming.doubt) doubt = { message: incoming.doubt, point: incoming.doubt_at };
    }
    resumeTool();
    const picture = recall("photo");
    if (!picture) return;
    const bytes = Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0));
    find("#photo", SVGElement).setAttribute(
      "href",
      URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" })),
    );
  }

  takeIncoming();
  camera.cut(camera.whole());
  drafts.addEventListener("open", resumeTool);
  drafts.addEventListener("change", () => {
    doubt = null;
    check();
  });
  drafts.addEventListener("unsaved", () => toast(_("This browser has no room to keep the draft.")));
  addEventListener("storage", () => showOtherDrafts(drafts));
  camera.addEventListener("resize", () => camera.cut(camera.whole()));
  find("#tools").addEventListener("change", showAdvice);
  name.addEventListener("input", () => drafts.rename(name.value));
  bindZoomButtons(table, camera, () => camera.glideTo(camera.whole()));
  onClick("#undo", undo);
  onClick("#redo", () => drafts.redo());
  onClick("#wider", () => drafts.change({ widen: Math.min(drafts.draft.widen + 0.25, 10) }));
  onClick("#narrower", () => drafts.change({ widen: Math.max(drafts.draft.widen - 0.25, -10) }));
  onClick("#reverse", () => drafts.change({ reverse: !drafts.draft.reverse }));
  onClick("#clear", () => {
    toolButton("road").checked = true;
    drafts.change({ ...pageData().blank, photo: false, tidy: false, was: "" });
  });
  onClick("#done", () => {
    const draft = { ...drafts.draft, name: drafts.draft.name.trim() || _("My track") };
    request(`drafts/save?was=${encodeURIComponent(draft.was ?? "")}`, draft).then(({ url }) => {
      drafts.finish(url.split("/").pop());
      navigate(url);
    }, toast);
  });
  document.addEventListener("keydown", (event) => {
    const letter = letterOf(event);
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isShortcut || event.target === name || !["Z", "Y"].includes(letter)) return;
    event.preventDefault();
    if (letter === "Y" || event.shiftKey) drafts.redo();
    else undo();
  });
  check();
}
