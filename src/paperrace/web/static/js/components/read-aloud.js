/** A button that has the device read each line aloud, where it has a voice for the language. */

import { recall, remember } from "../lib/storage.js";

/** One that works on the device is preferred, since any other needs a network. */
function voice() {
  const [language] = document.documentElement.lang.split("-");
  const voices = speechSynthesis
    .getVoices()
    .filter(({ lang }) => lang.split(/[-_]/)[0] === language);
  const rank = (/** @type {SpeechSynthesisVoice} */ each) =>
    2 * Number(each.localService) + Number(each.default);
  return voices.sort((a, b) => rank(b) - rank(a)).at(0);
}

/** @param {HTMLElement} toggle @returns {(line: string) => void} */
export function createReader(toggle) {
  if (!("speechSynthesis" in window)) return () => {};
  let isOn = Boolean(recall("read-aloud"));
  let current = "";

  function speak() {
    toggle.setAttribute("aria-pressed", String(isOn));
    speechSynthesis.cancel();
    const chosen = voice();
    if (!isOn || !chosen) return;
    const line = new SpeechSynthesisUtterance(current);
    speechSynthesis.speak(Object.assign(line, { voice: chosen, lang: chosen.lang }));
  }

  // Some browsers list their voices only after a while.
  function offer() {
    const isNew = toggle.hidden && voice();
    toggle.hidden = !voice();
    if (isNew) speak();
  }

  offer();
  speechSynthesis.addEventListener?.("voiceschanged", offer);
  addEventListener("pagehide", () => speechSynthesis.cancel());
  toggle.addEventListener("click", () => {
    remember("read-aloud", (isOn = !isOn));
    speak();
  });
  return (line) => {
    current = line;
    speak();
  };
}
