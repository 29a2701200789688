/** Small sounds, made in the page. */

import { recall, remember } from "../lib/storage.js";

/** @typedef {{wave: OscillatorType, from: number, to?: number, at?: number, length: number, loud?: number}} Note Hertz and seconds. */

/** @param {number[]} pitches @param {number} length @returns {Note[]} */
function tune(pitches, length) {
  return pitches.map((from, index) => ({
    wave: "triangle",
    from,
    at: index * length,
    length: length * 1.6,
  }));
}

/** @param {string} name @param {number} speed @returns {Note[]} */
function notesOf(name, speed) {
  /** @type {Record<string, Note[]>} */
  const sounds = {
    move: [
      { wave: "sawtooth", from: 70 + 16 * speed, to: 110 + 30 * speed, length: 0.2, loud: 0.3 },
    ],
    crash: [97, 141, 233].map((from) => ({
      wave: "square",
      from,
      to: from / 3,
      length: 0.35,
      loud: 0.4,
    })),
    ram: [{ wave: "sine", from: 320, to: 70, length: 0.2, loud: 1.6 }],
    slide: [{ wave: "sine", from: 500, to: 1100, length: 0.35, loud: 0.6 }],
    turn: tune([784, 1047, 784], 0.12),
    overtake: tune([660, 880], 0.08),
    finish: tune([523, 659, 784, 1047], 0.1),
  };
  return sounds[name] ?? [];
}

/** @param {HTMLElement} toggle The switch, which is remembered. */
export function createSound(toggle) {
  let on = recall("sound") ?? true;
  /** @type {AudioContext | null} */
  let audio = null;

  /** Browsers allow sound only once the page has been touched. */
  function wake() {
    if (!on) return;
    audio ??= new AudioContext();
    audio.resume();
  }

  /** @param {string} name @param {number} [speed] */
  function play(name, speed = 0) {
    if (!on || !audio) return;
    for (const { wave, from, to = from, at = 0, length, loud = 1 } of notesOf(name, speed)) {
      const begin = audio.currentTime + at;
      const tone = new OscillatorNode(audio, { type: wave, frequency: from });
      const volume = new GainNode(audio, { gain: 0 });
      tone.frequency.setValueAtTime(from, begin).exponentialRampToValueAtTime(to, begin + length);
      volume.gain
        .setValueAtTime(0, begin)
        .linearRampToValueAtTime(0.12 * loud, begin + 0.02)
        .linearRampToValueAtTime(0, begin + length);
      tone.connect(volume).connect(audio.destination);
      tone.start(begin);
      tone.stop(begin + length);
    }
  }

  toggle.setAttribute("aria-pressed", String(on));
  toggle.addEventListener("click", () => {
    on = !on;
    remember("sound", on);
    toggle.setAttribute("aria-pressed", String(on));
    wake();
    play("overtake");
  });
  for (const name of ["pointerup", "keydown"]) document.addEventListener(name, wake, true);
  return play;
}
