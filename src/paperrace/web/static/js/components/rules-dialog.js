/** The dialog that asks about the rules. The options are what count, and the answers follow them. */

import { button, field, find, html, removeButton } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { keepSet, namedSets, parse, presets, textOf } from "./rule-sets.js";

/** @import { Rules } from "./rule-sets.js" */

function form() {
  return find("#rules-dialog form", HTMLFormElement);
}

/** @param {HTMLInputElement} answer @returns {Rules} */
function optionsOf(answer) {
  return JSON.parse(answer.dataset.options ?? "");
}

/** @param {HTMLSelectElement} select @param {unknown} value @returns {HTMLOptionElement} */
function optionFor(select, value) {
  const text = JSON.stringify(value);
  const offered = [...select.options].find((each) => each.value === text);
  return (
    offered ??
    html(
      "option",
      { value: text },
      _("{label}: {text}", { label: select.getAttribute("aria-label") ?? "", text: value }),
    )
  );
}

/** For each question, the answer that some rules give, and what is asked next. @param {Rules} rules */
function answersTo(rules) {
  return [...form().querySelectorAll("fieldset")].map((question) => {
    const answers = [...question.querySelectorAll("input")];
    const fits = (/** @type {HTMLInputElement} */ each) =>
      Object.entries(optionsOf(each)).every(([name, value]) => rules[name] === value);
    const answer = answers.findLast(fits) ?? answers[0];
    const asked = (answer.dataset.details ?? "").split(" ");
    const details = [...question.querySelectorAll("select")].filter(({ name }) =>
      asked.includes(name),
    );
    return { question, answer, details };
  });
}

/** A picture of how they move, and their answers, with the details that are not usual. @param {Rules} rules */
export function inBrief(rules) {
  const answers = answersTo(rules);
  const usual = presets().family;
  const words = answers.flatMap(({ answer, details }) => [
    answer.parentElement?.querySelector("b")?.textContent ?? "",
    ...details
      .filter(({ name }) => rules[name] !== usual[name])
      .map((select) => optionFor(select, rules[select.name]).text),
  ]);
  const picture = find("svg", SVGElement, answers[0].answer.parentElement ?? undefined);
  return { picture: picture.cloneNode(true), words };
}

/** Options that are not asked get their usual values, so that equal rules read alike. @param {Rules} rules @param {HTMLInputElement} answer */
function withAnswer(rules, answer) {
  const usual = presets().family;
  const asked = (answer.dataset.details ?? "").split(" ");
  const question = /** @type {HTMLFieldSetElement} */ (answer.closest("fieldset"));
  const names = [
    ...[...question.querySelectorAll("input")].flatMap((each) => Object.keys(optionsOf(each))),
    ...[...question.querySelectorAll("select")].map(({ name }) => name),
  ];
  // A detail stays as it was, unless it was itself the last answer, as "You are out" is.
  const last = answersTo(rules).find((each) => each.question === question)?.answer ?? answer;
  const reset = names.filter((name) => !asked.includes(name) || name in optionsOf(last));
  return {
    ...rules,
    ...Object.fromEntries(reset.map((name) => [name, usual[name]])),
    ...optionsOf(answer),
  };
}

/** They are then no longer the set that had the name. @param {Rules} rules @param {string} movement */
export function withMovement(rules, movement) {
  const answers = [...form().querySelectorAll("[name=moving]")];
  const answer = /** @type {HTMLInputElement[]} */ (answers).find(
    (each) => optionsOf(each).movement === movement,
  );
  return answer ? { ...withAnswer(rules, answer), name: "" } : rules;
}

/** @param {Rules} rules */
function showAnswers(rules) {
  for (const { question, answer, details } of answersTo(rules)) {
    answer.checked = true;
    find(".facts", HTMLElement, question).textContent = answer.dataset.line ?? "";
    for (const select of question.querySelectorAll("select"))
      select.hidden = !details.includes(select);
    for (const select of details) {
      const option = optionFor(select, rules[select.name]);
      if (!option.parentNode) select.append(option);
      option.selected = true;
    }
  }
  const query = new URLSearchParams({ rules: textOf(presets(), rules) });
  find("#rules-link", HTMLInputElement).value = String(
    new URL(`./?${query}#rules`, document.baseURI),
  );
}

/** @param {Rules} rules @param {(text: string) => void} onChoose */
function showSets(rules, onChoose) {
  const row = find(".rule-sets", HTMLElement, form());
  const current = textOf(presets(), rules);
  for (const each of row.querySelectorAll(".named")) each.remove();
  for (const each of row.querySelectorAll("button")) {
    each.setAttribute("aria-pressed", String(each.dataset.preset === current));
    each.onclick = () => onChoose(each.dataset.preset ?? "");
  }
  for (const [name, text] of namedSets()) {
    const forget = () => {
      if (!confirm(_("Forget the rules “{name}”?", { name }))) return;
      keepSet(name, null);
      onChoose(text === current ? textOf(presets(), { ...rules, name: "" }) : current);
    };
    const choose = button(html("bdi", {}, name), () => onChoose(text), {
      "aria-pressed": String(text === current),
    });
    row.append(
      html("span", { class: "named" }, choose, removeButton(_("Forget {name}", { name }), forget)),
    );
  }
}

/** However it is closed, what was chosen holds. @param {Rules} first With one lap. @returns {Promise<Rules>} */
export async function askRules(first) {
  const dialog = find("#rules-dialog", HTMLDialogElement);
  const nameBox = field(form(), "name");
  let rules = first;

  function showAll() {
    showAnswers(rules);
    showSets(rules, (text) => {
      rules = parse(presets(), text) ?? rules;
      nameBox.value = String(rules.name);
      showAll();
      form().querySelector(".rule-sets [aria-pressed=true]")?.closest("button")?.focus();
    });
  }

  form().oninput = ({ target }) => {
    // What a sheet cannot print is left out of a name.
    const name = nameBox.value.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
    if (target === nameBox) rules = { ...rules, name };
    else if (target instanceof HTMLSelectElement)
      rules = { ...rules, [target.name]: JSON.parse(target.value) };
    else if (target instanceof HTMLInputElement) rules = withAnswer(rules, target);
    showAll();
  };
  nameBox.value = String(rules.name);
  showAll();
  dialog.showModal();
  dialog.scrollTop = 0;
  await new Promise((done) => dialog.addEventListener("close", done, { once: true }));
  return kept(rules);
}

/** A named set is kept. If another has the name and is to stay, these go without it. @param {Rules} rules */
function kept(rules) {
  const name = String(rules.name);
  if (!name) return rules;
  const text = textOf(presets(), rules);
  const [, old] = namedSets().find(([each]) => each.toLowerCase() === name.toLowerCase()) ?? [];
  const question = _("You have other rules called “{name}”. Replace them with these?", { name });
  if (old && old !== text && !confirm(question)) return { ...rules, name: "" };
  keepSet(name, text);
  return rules;
}
