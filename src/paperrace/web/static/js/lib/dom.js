/** Small helpers for finding and building elements. */

/**
 * The one element that a selector finds, checked to be of a kind.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [kind]
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`No ${selector}`);
  return /** @type {T} */ (element);
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children Strings become text, never markup.
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string | Node | (string | Node)[]} label
 * @param {(pressed: HTMLButtonElement) => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", () => action(element));
  return element;
}

/** A small ×. @param {string} label @param {() => unknown} action @param {boolean} [disabled] */
export function removeButton(label, action, disabled = false) {
  return button("×", action, { class: "quiet", "aria-label": label, disabled });
}

/** New children, of which the one with the same `data-key` keeps the focus. @param {Element} element @param {Node[]} children */
export function redraw(element, children) {
  const key = element.querySelector(":focus")?.getAttribute("data-key");
  element.replaceChildren(...children);
  const same = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (same instanceof HTMLElement) same.focus();
}

/** @param {string} selector @param {() => unknown} action */
export function onClick(selector, action) {
  find(selector).addEventListener("click", action);
}

/** @param {string} selector @param {unknown} visible */
export function show(selector, visible) {
  find(selector).hidden = !visible;
}

/** @param {HTMLFormElement} form @param {string} name */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** Put a remembered value into a field, unless it is none of its choices. @param {HTMLInputElement} input @param {string | undefined} value */
export function restore(input, value) {
  const usual = input.value;
  input.value = value ?? usual;
  input.value ||= usual;
}

/** @param {HTMLFormElement} form @param {(event: SubmitEvent) => unknown} action */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(event);
  });
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  html("a", { href: URL.createObjectURL(blob), download: name }).click();
}
