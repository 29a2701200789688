/** One puzzle on the board: the question, then the answer playing out. */

import { createBoard } from "../../board/board.js";
import { atScreenSize, pencil } from "../../board/pencil.js";
import { carIcon, colour } from "../../components/cars.js";
import { onWhereAmI, roadText, whereText } from "../../components/co-driver.js";
import { createSound } from "../../components/sound.js";
import { describeTarget, way } from "../../components/target-words.js";
import { find, onClick, show, svg } from "../../lib/dom.js";
import { speedOf } from "../../lib/geometry.js";
import { coarsePointer } from "../../lib/media.js";
import { toast } from "../../lib/toast.js";
import { _, moves } from "../../lib/words.js";

/** @import { ChoiceView, PuzzleView, TurnView } from "views" */
/** @import { Spot } from "../../lib/geometry.js" */

/** @typedef {{name: string, style: number}} Driver */

/** @param {Spot} at @param {number} number @param {string} kind */
function countMark(at, number, kind) {
  const circle = svg("circle", { r: kind.includes("answer") ? 13 : 9 });
  return atScreenSize(at, `count ${kind}`, circle, svg("text", { y: 5 }, String(number)));
}

/** @param {ChoiceView} choice @param {string} kind @returns {[string, string]} */
function verdictOf({ lost, crashed, turns }, kind) {
  const better = _("Green shows the right move.");
  if (lost === 0)
    return [_("Right!"), kind === "safe" ? _("No crash this way.") : _("No move is faster.")];
  if (lost) return [_("Slower by {moves}", { moves: moves(lost) }), better];
  if (crashed) return [_("Crash!"), better];
  const headline = turns.at(-1)?.crashed ? _("Crash!") : _("A dead end!");
  return [headline, `${_("Even the best braking does not help.")} ${better}`];
}

/**
 * @param {PuzzleView} puzzle
 * @param {Driver[]} drivers
 * @param {object} [listeners]
 * @param {(choice: ChoiceView) => void} [listeners.onAnswer] Told before the answer plays out.
 * @param {() => void} [listeners.onVerdict] Told after it has.
 */
export function createQuestion(puzzle, drivers, { onAnswer, onVerdict } = {}) {
  const { mover, kind, position, trail, targets: choices } = puzzle;
  const { style } = drivers[mover];
  const element = find("#puzzle");
  const rightOnes = choices.filter(({ lost }) => lost === 0);
  const playSound = createSound(find("#sound"));
  const board = createBoard(find(".stage"), {
    size: puzzle.size,
    heading: puzzle.heading,
    describe: (target) => describeTarget({ seats: drivers }, target),
    onPreview: (text) => (find("#outcome").textContent = text),
    onChoose: (target) => (find("#go", HTMLButtonElement).disabled = !target),
    onPlay: (target) => answer(/** @type {ChoiceView} */ (target)),
    onSound: playSound,
  });

  /** @param {TurnView[]} turns */
  function sceneWith(turns) {
    const cars = drivers.map((each, index) => ({ style: each.style, start: puzzle.starts[index] }));
    return { cars, turns: [...trail, ...turns], active: mover };
  }

  /** @param {ChoiceView[]} targets @param {TurnView[]} turns Also to be kept in view. */
  function offer(targets, turns = []) {
    board.offer({
      targets,
      style,
      from: position,
      lastMove: puzzle.velocity,
      roundLastMove: puzzle.round_last_move,
      road: targets.length ? puzzle.road : [],
      inView: [...puzzle.corners, ...turns.map(({ stop }) => stop)],
      playable: targets.length > 0,
    });
    board.reframe();
  }

  /** What the board shows, for a screen reader. @param {string} state */
  function unseenText(state) {
    const { velocity, surroundings } = puzzle;
    if (state === "wrong") return describeTarget({ seats: drivers }, rightOnes[0]);
    if (state !== "asking") return "";
    const moving = _("Speed {speed}: {way}.", { speed: speedOf(velocity), way: way(velocity) });
    return `${moving} ${roadText(surroundings.pace_notes)}`;
  }

  /** @param {"asking" | "driving" | "right" | "wrong"} state @param {string} headline @param {string} detail */
  function showState(state, headline, detail) {
    const isAnswered = state === "right" || state === "wrong";
    element.dataset.state = state;
    find("#headline").textContent = headline;
    find("#detail").textContent = detail;
    find("#detail").ariaHidden = String(state === "asking");
    find("#road").textContent = unseenText(state);
    show("#go", !isAnswered);
    show("#next", isAnswered);
    show("#once-more", state === "wrong");
  }

  function ask() {
    const how = coarsePointer() ? _("Tap a ring, then Go!") : _("Click a ring.");
    const speed = _("Your speed is {speed}.", { speed: speedOf(puzzle.velocity) });
    const question =
      kind === "safe" ? _("Which move avoids a crash?") : _("Which move is fastest?");
    showState("asking", question, `${speed} ${how}`);
    board.annotate();
    board.show(sceneWith([]));
    offer(choices);
  }

  /** @param {ChoiceView} choice */
  function showVerdict(choice) {
    const isRight = choice.lost === 0;
    const { turns } = isRight ? choice : rightOnes[0];
    const line = `M${[position, ...turns.map(({ stop }) => stop)].join("L")}`;
    const own = isRight ? [] : choice.turns.slice(0, -1);
    const marks = [
      ...own.map(({ stop }, index) => countMark(stop, index + 1, "own")),
      ...turns
        .slice(1, isRight ? -1 : undefined)
        .map(({ stop }, index) => countMark(stop, index + 2, "right")),
      ...(isRight ? [choice] : rightOnes).map(({ to }) => countMark(to, 1, "right answer")),
    ];
    showState(isRight ? "right" : "wrong", ...verdictOf(choice, kind));
    board.show(sceneWith(choice.turns));
    board.annotate([pencil(line, "var(--green)", 0.3, { opacity: 0.55 })], marks);
    offer([], [...choice.turns, ...turns]);
  }

  /** @param {ChoiceView} choice */
  async function answer(choice) {
    showState("driving", _("Let’s see…"), "");
    offer([], choice.turns);
    onAnswer?.(choice);
    await board.drive(sceneWith(choice.turns), trail.length);
    showVerdict(choice);
    onVerdict?.();
    if (choice.lost === 0 && choice.turns.at(-1)?.event !== "finished") playSound("overtake");
    find("#next").focus({ preventScroll: true });
  }

  element.style.setProperty("--car", colour(style));
  find("#status-car").replaceChildren(carIcon(style));
  onClick("#go", board.playChosen);
  onWhereAmI(() => {
    const others = drivers.flatMap(({ name }, car) => {
      const last = trail.findLast((turn) => turn.car === car);
      const isRacing =
        car !== mover && !["finished", "crashed-out", "retired"].includes(last?.event ?? "");
      return isRacing ? [{ name, position: last?.end ?? puzzle.starts[car] }] : [];
    });
    toast(whereText(puzzle, puzzle.surroundings, others));
  });
  onClick("#once-more", () => {
    ask();
    board.focus();
  });

  return {
    /** Put the question, or show how it was answered before. @param {string} [move] */
    begin(move) {
      const earlier = choices.find((each) => String(each.move) === move);
      if (earlier) showVerdict(earlier);
      else ask();
    },
  };
}
