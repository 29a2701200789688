/** A dialog that asks before it acts, and shows a refusal without closing. */

import { find, onClick, onSubmit } from "../lib/dom.js";

/**
 * @param {string} name Of a `question` in the page's template.
 * @param {(form: HTMLFormElement) => Promise<unknown>} act
 * @returns {() => void} What asks it.
 */
export function createQuestion(name, act) {
  const dialog = find(`#${name}-dialog`, HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const problem = find(".problem", HTMLElement, form);
  const agree = find(".primary", HTMLButtonElement, form);
  onSubmit(form, async () => {
    agree.disabled = true;
    await act(form).then(
      () => dialog.close(),
      (error) => (problem.textContent = error.message),
    );
    agree.disabled = false;
  });
  return () => {
    form.reset();
    problem.textContent = "";
    dialog.showModal();
  };
}

/** For a button whose id is the question's name. @param {string} name @param {(form: HTMLFormElement) => Promise<unknown>} act */
export function askThen(name, act) {
  onClick(`#${name}`, createQuestion(name, act));
}
