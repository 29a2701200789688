/** Making a challenge by link: its tracks, its rules, and how many tries count. */

import { lookUp } from "../../components/code-box.js";
import { createRulesField } from "../../components/rules-field.js";
import { thumbnail } from "../../components/thumbnail.js";
import { createAndOpen, request } from "../../lib/api.js";
import { field, find, html, onClick, onSubmit } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _, plural } from "../../lib/words.js";

/** @import { TrackView } from "views" */

const FRESH_AT_ONCE = 4;

export function start() {
  const form = find("#challenge", HTMLFormElement);
  const list = find("#choices");
  const rulesField = createRulesField(form, pageData());
  /** In the order that they were ticked. @type {Set<string>} */
  const chosen = new Set();
  let { seed } = pageData();

  function showCount() {
    const many = plural(
      "{n} track: a championship, with points.",
      "{n} tracks: a championship, with points.",
      chosen.size,
    );
    find("#count").textContent =
      chosen.size > 1
        ? many
        : chosen.size
          ? _("One track. Tick more for a championship.")
          : _("Tick at least one track.");
    for (const tick of list.querySelectorAll("input"))
      tick.disabled = !tick.checked && chosen.size >= pageData().mostTracks;
  }

  /** @param {TrackView} track @param {boolean} ticked */
  function offer({ id, name }, ticked) {
    const known = [...list.querySelectorAll("input")].find(({ value }) => value === id);
    const tick = known ?? html("input", { type: "checkbox", value: id });
    tick.checked ||= ticked && chosen.size < pageData().mostTracks;
    if (tick.checked) chosen.add(id);
    const picture = thumbnail(id);
    if (!known)
      list.append(html("label", {}, picture, html("span", {}, tick, html("bdi", {}, name))));
    showCount();
  }

  async function offerFresh() {
    const difficulty = field(form, "difficulty").value;
    const seeds = Array.from({ length: FRESH_AT_ONCE }, () => (seed += 1));
    const made = await Promise.all(
      seeds.map((each) => request(`new-track?seed=${each}&difficulty=${difficulty}`)),
    );
    for (const { code, name } of made) offer({ id: code, name }, !chosen.size);
  }

  async function offerTyped() {
    const input = field(form, "code");
    const found = input.value.trim() && (await lookUp(input));
    if (!found) return;
    offer(found, true);
    input.value = "";
  }

  list.addEventListener("change", ({ target }) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (target);
    if (checked) chosen.add(value);
    else chosen.delete(value);
    showCount();
  });
  onClick("#more", () => offerFresh().catch(toast));
  onClick("#add-code", offerTyped);
  field(form, "code").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    offerTyped();
  });
  onSubmit(form, () => {
    if (!chosen.size) return toast(_("Tick at least one track."));
    const closes = field(form, "closes").value;
    createAndOpen(find("#make"), "challenges", {
      title: field(form, "title").value,
      tracks: [...chosen],
      rules: rulesField.read(),
      help: field(form, "help").checked,
      vectors: field(form, "vectors").value,
      tries: Number(field(form, "tries").value) || null,
      closes: closes ? new Date(closes).getTime() / 1000 : null,
    });
  });

  if (pageData().given) offer(pageData().given, true);
  for (const track of pageData().mine) offer(track, false);
  offerFresh().catch(toast);
}
