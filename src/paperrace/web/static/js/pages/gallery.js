/** The gallery: new tracks to race or to print, and a box for a code. */

import { offerOil, showLength } from "../components/booklet-form.js";
import { followLink, lookUp } from "../components/code-box.js";
import { sheetsLink } from "../components/paper.js";
import { createRulesField, rulesInAddress } from "../components/rules-field.js";
import { CARDS, showCards } from "../components/track-cards.js";
import { navigate } from "../lib/api.js";
import { field, find, html, onClick, onSubmit, restore } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { _, parText, plural } from "../lib/words.js";

/** @import { NewTrackView } from "views" */

export function start() {
  const filters = find("#filters", HTMLFormElement);
  const list = find("#tracks");
  const address = new URL(location.href);
  const booklet = find("#booklet", HTMLFormElement);
  const codeForm = find("#open-code", HTMLFormElement);
  let ticked = new Set(address.searchParams.getAll("track").slice(0, pageData().mostTracks));
  const firstSeed = Number(address.searchParams.get("seed") ?? NaN);
  let seed = Number.isSafeInteger(firstSeed) && firstSeed >= 0 ? firstSeed : pageData().seed;

  function chosen() {
    return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(filters)));
  }

  function sheetQuery() {
    const { rules, paper, cell } = chosen();
    return new URLSearchParams({ rules, paper, cell });
  }

  /** The options are folded away, so what is chosen is said in a line. */
  function showSummary() {
    const picked = filters.querySelectorAll("input:checked + span, .rules-field b");
    const said = [...picked].map((each) => each.textContent);
    if (Number(chosen().oil)) said.push(_("Oil"));
    find("#chosen").textContent = said.join(" · ");
  }

  /** The address holds the page, so that reloading or coming back shows the same tracks and ticks. */
  function showBooklet() {
    const tracks = [...ticked].map((code) => ["track", code]);
    const page = Object.entries({ ...chosen(), seed: String(seed) }).filter(
      ([name]) => name !== "rules" || rules.areSpecial(),
    );
    const copies = [["copies", field(booklet, "copies").value]];
    if (field(booklet, "answers").checked) copies.push(["answers", "on"]);
    address.search = String(
      new URLSearchParams([...page, ...tracks, ...(ticked.size ? copies : [])]),
    );
    history.replaceState(null, "", address);
    booklet.hidden = !ticked.size;
    find(".carried", HTMLElement, booklet).replaceChildren(
      ...[...sheetQuery(), ...tracks].map(([name, value]) =>
        html("input", { type: "hidden", name, value }),
      ),
    );
    find(".sunny", HTMLElement, booklet).textContent = plural(
      "Print {n} ticked track",
      "Print {n} ticked tracks",
      ticked.size,
    );
    showLength(booklet, ticked.size);
  }

  /** @param {HTMLElement} card @param {NewTrackView} track */
  function addTick(card, track) {
    find(".facts", HTMLElement, card).textContent = `${track.character}\n${parText(track.par)}`;
    const tick = find("input", HTMLInputElement, card);
    tick.ariaLabel = tick.title = _("Add {name} to a booklet", { name: track.name });
    tick.checked = ticked.has(track.code);
    tick.addEventListener("change", () => {
      const { mostTracks: most } = pageData();
      if (tick.checked && ticked.size >= most) {
        tick.checked = false;
        toast(_("A booklet can have up to {most} tracks.", { most }));
      }
      ticked[tick.checked ? "add" : "delete"](track.code);
      showBooklet();
    });
  }

  function showPage() {
    offerOil(filters);
    remember("gallery", { ...chosen(), rules: undefined });
    showSummary();
    showCards(seed, chosen(), rules.areSpecial(), addTick);
    find("#blank", HTMLAnchorElement).href = sheetsLink({
      ...Object.fromEntries(sheetQuery()),
      blank: "true",
    });
    showBooklet();
  }

  const wanted = { ...recall("gallery"), ...Object.fromEntries(address.searchParams) };
  for (const name of Object.keys(chosen())) restore(field(filters, name), wanted[name]);
  const rules = createRulesField(filters, rulesInAddress());
  find("#options", HTMLDetailsElement).open = rules.cameFromElsewhere;
  // Tracks made for other cells would not fit the page, so each size has its own ticks.
  const ticksByCell = new Map([[chosen().cell, ticked]]);
  filters.addEventListener("change", () => {
    const { cell } = chosen();
    const own = ticksByCell.get(cell) ?? new Set();
    if (own !== ticked && ticked.size)
      toast(_("Other cells need other tracks. Your ticks come back with the old size."));
    ticksByCell.set(cell, (ticked = own));
    showPage();
  });
  field(booklet, "copies").value = address.searchParams.get("copies") || "1";
  field(booklet, "answers").checked = address.searchParams.has("answers");
  booklet.addEventListener("input", showBooklet);
  onClick("#untick", () => {
    ticked.clear();
    for (const tick of list.querySelectorAll("input")) tick.checked = false;
    showBooklet();
  });
  onSubmit(codeForm, async () => {
    if (followLink(field(codeForm, "code").value)) return;
    const found = await lookUp(field(codeForm, "code"));
    if (!found) return;
    navigate(
      `t/${found.id}${found.rules ? `?${new URLSearchParams({ rules: found.rules })}` : ""}`,
    );
  });
  onClick("#more", () => {
    seed += CARDS;
    showPage();
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  });
  showPage();
}
