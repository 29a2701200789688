/** New tracks as cards, each shown as soon as it is made. */

import { request } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { sheetsLink } from "./paper.js";

/** @import { NewTrackView } from "views" */

export const CARDS = 6;

/** A first page that was made in advance comes with some tracks. @param {Record<string, string>} choices @param {number} seed */
function inStock(choices, seed) {
  const { query = {}, seed: first = 0, tracks = [] } = pageData().stock ?? {};
  const isAsked = Object.entries(query).every(
    ([name, value]) => (choices[name] ?? value) === value,
  );
  return isAsked ? tracks[seed - first] : undefined;
}

/**
 * @param {number} firstSeed
 * @param {Record<string, string>} choices What to make, and the `rules`, `paper` and `cell` to print with.
 * @param {boolean} namesRules Whether links must, since they are not this device's.
 * @param {(card: HTMLElement, track: NewTrackView) => void} [decorate]
 */
export function showCards(firstSeed, choices, namesRules, decorate) {
  const list = find("#tracks");
  const { rules, paper, cell = "5" } = choices;
  const onward = new URLSearchParams({ ...(namesRules && { rules }), cell });

  /** @param {number} seed @param {Promise<unknown>} turn It is not asked for before this. */
  async function addCard(seed, turn) {
    const copy = document.importNode(find("#card", HTMLTemplateElement).content, true);
    const card = find("li", HTMLElement, copy);
    list.append(card);
    let track = inStock(choices, seed);
    if (!track) await turn;
    if (!card.isConnected) return;
    try {
      track ??= await request(
        `new-track?${new URLSearchParams({ ...choices, seed: String(seed) })}`,
      );
    } catch (error) {
      find(".facts", HTMLElement, card).textContent = /** @type {Error} */ (error).message;
      return;
    }
    const picture = find("img", HTMLImageElement, card);
    picture.src = `api/tracks/${track.code}/thumbnail.svg`;
    await picture.decode().catch(() => {});
    picture.alt = find("h3", HTMLElement, card).textContent = track.name;
    for (const link of card.querySelectorAll("a")) link.href = `t/${track.code}?${onward}`;
    find(".print", HTMLAnchorElement, card).href = sheetsLink({ rules, paper, cell }, track.code);
    decorate?.(card, track);
    card.classList.remove("waiting");
  }

  list.replaceChildren();
  // One at a time, so that the first shows soon, and none is made for a page that was left.
  let turn = Promise.resolve();
  for (let index = 0; index < CARDS; index += 1) turn = addCard(firstSeed + index, turn);
}
