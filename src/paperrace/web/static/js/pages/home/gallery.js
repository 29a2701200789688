/** The gallery: six tracks at a time, each shown as soon as it is made. */

import { offerOil, showLength } from "../../components/booklet-form.js";
import { lookUp } from "../../components/code-box.js";
import { createRulesField } from "../../components/rules-field.js";
import { navigate, request } from "../../lib/api.js";
import { field, find, html, onClick, onSubmit, restore } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { recall, remember } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { _, parText, plural } from "../../lib/words.js";

const PAGE = 6;

/** Gives its field of rules. */
export function startGallery() {
  const filters = find("#filters", HTMLFormElement);
  const list = find("#tracks");
  const address = new URL(location.href);
  const booklet = find("#booklet", HTMLFormElement);
  const codeForm = find("#open-code", HTMLFormElement);
  const ticked = new Set(address.searchParams.getAll("track").slice(0, pageData().mostTracks));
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
    const picked = [
      ...filters.querySelectorAll("input:checked + span, option:checked, .rules-field b"),
    ];
    const said = picked
      .filter((each) => !each.closest("[name=oil]"))
      .map((each) => each.textContent);
    if (Number(chosen().oil)) said.push(_("Oil"));
    find("#chosen").textContent = said.join(" · ");
  }

  /** The address holds the page, so that reloading or coming back shows the same tracks and ticks. */
  function showBooklet() {
    const tracks = [...ticked].map((code) => ["track", code]);
    const page = Object.entries({ ...chosen(), seed: String(seed) });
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

  /** A first page that was made in advance comes with some tracks. @param {number} trackSeed */
  function inStock(trackSeed) {
    const { query = {}, seed: first = 0, tracks = [] } = pageData().stock ?? {};
    const isAsked = Object.entries(query).every(([name, value]) => chosen()[name] === value);
    return isAsked ? tracks[trackSeed - first] : undefined;
  }

  /** @param {number} trackSeed @param {Promise<unknown>} turn It is not asked for before this. */
  async function addCard(trackSeed, turn) {
    const copy = document.importNode(find("#card", HTMLTemplateElement).content, true);
    const card = find("li", HTMLElement, copy);
    const facts = find(".facts", HTMLElement, card);
    list.append(card);
    let track = inStock(trackSeed);
    if (!track) await turn;
    if (!card.isConnected) return;
    try {
      track ??= await request(
        `new-track?${new URLSearchParams({ ...chosen(), seed: String(trackSeed) })}`,
      );
    } catch (error) {
      facts.textContent = /** @type {Error} */ (error).message;
      return;
    }
    const picture = find("img", HTMLImageElement, card);
    picture.src = `api/tracks/${track.code}/thumbnail.svg`;
    await picture.decode().catch(() => {});
    find("h3", HTMLElement, card).textContent = track.name;
    facts.textContent = `${track.character}\n${parText(track.par)}`;
    for (const link of [".picture", ".race"])
      find(link, HTMLAnchorElement, card).href = `t/${track.code}?${sheetQuery()}`;
    find(".print", HTMLAnchorElement, card).href =
      `api/sheets.pdf?${sheetQuery()}&track=${track.code}`;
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
    card.classList.remove("waiting");
  }

  function showPage() {
    offerOil(filters);
    remember("gallery", { ...chosen(), rules: undefined });
    showSummary();
    list.replaceChildren();
    // One at a time, so that the first shows soon, and none is made for a page that was left.
    let turn = Promise.resolve();
    for (let index = 0; index < PAGE; index += 1) turn = addCard(seed + index, turn);
    showBooklet();
  }

  const wanted = { ...recall("gallery"), ...Object.fromEntries(address.searchParams) };
  for (const name of Object.keys(chosen())) restore(field(filters, name), wanted[name]);
  const rules = createRulesField(filters, address.searchParams.get("rules"));
  // A link to a set of rules shows them, and they are kept.
  if (address.hash === "#rules") {
    address.hash = "";
    rules.ask();
  }
  filters.addEventListener("change", ({ target }) => {
    // Tracks made for other cells would not fit the page.
    if (target === field(filters, "cell")) ticked.clear();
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
    const found = await lookUp(field(codeForm, "code"));
    if (!found) return;
    const query = sheetQuery();
    if (found.rules) query.set("rules", found.rules);
    navigate(`t/${found.id}?${query}`);
  });
  onClick("#more", () => {
    seed += PAGE;
    showPage();
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  });
  showPage();
  return rules;
}
