/** Talking to the server. */

import { edition } from "./edition.js";
import { toast } from "./toast.js";
import { _ } from "./words.js";

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** An answer that is not the game's own, such as a proxy's error page. @param {number} status */
function strangeAnswer(status) {
  if ([502, 503, 504].includes(status))
    return new Refusal(
      "offline",
      _("The site answers, but the game is stopped or busy (error {status}). Try again soon.", {
        status,
      }),
    );
  if (status === 413)
    return new Refusal("body-too-large", _("That is more data than this site lets through."));
  return new Refusal(
    "strange-answer",
    _("The site gave an unexpected answer (code {status}). Try reloading the page.", { status }),
  );
}

/** Minutes ahead of UTC. The daily goes by the player's own date. */
export function utcOffset() {
  return -Math.round(new Date().getTimezoneOffset());
}

/**
 * GET, or with a body POST.
 * @param {string} path
 * @param {object} [body] A file is sent as it is, anything else as JSON.
 * @param {{patience?: number, raw?: boolean, headers?: object, isBackground?: boolean}} [how]
 *   Milliseconds to wait; whether it is not JSON; whether the page asks unbidden.
 * @returns {Promise<any>}
 */
export async function request(
  path,
  body,
  { patience = 180_000, raw = false, headers = {}, isBackground = false } = {},
) {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  const sent = {
    "UTC-Offset": String(utcOffset()),
    ...(body && { "Content-Type": type }),
    ...headers,
  };
  const post = { method: "POST", body: isFile ? body : JSON.stringify(body) };
  // Safari 15 has no AbortSignal.timeout.
  const waiting = new AbortController();
  if (edition.canGoSilent) setTimeout(() => waiting.abort(), patience);
  let response, answer;
  try {
    response = await edition.fetch(
      `api/${path}`,
      {
        signal: waiting.signal,
        headers: sent,
        ...(body && post),
      },
      isBackground,
    );
    answer = raw && response.ok ? response : await response.json();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Safari's is a DOMException, so the name is what tells.
    if (response && /** @type {Error} */ (error).name === "SyntaxError")
      throw strangeAnswer(response.status);
    throw new Refusal(
      "offline",
      edition.canGoSilent
        ? _("The game’s server does not answer. Check the connection and try again.")
        : _(
            "The browser stopped the game in the middle of that. Try again, or try something smaller.",
          ),
    );
  }
  if (response.ok) return answer;
  const isOurs = typeof answer?.code === "string" && answer.message;
  throw isOurs ? new Refusal(answer.code, answer.message) : strangeAnswer(response.status);
}

/** @param {string} path Relative to the game's root. */
export function navigate(path) {
  edition.navigate(new URL(path, document.baseURI));
}

/** So that Back does not return here. @param {string} path */
export function replacePage(path) {
  edition.navigate(new URL(path, document.baseURI), "replace");
}

/**
 * Make a room, a track or a challenge, and go to it. The button is off meanwhile, so a double click makes one.
 * @param {Element} pressed @param {string} path @param {object | Promise<object>} body
 * @param {{onMade?: (url: string) => void, onError?: (error: unknown) => unknown}} [then]
 */
export async function createAndOpen(pressed, path, body, { onMade, onError = toast } = {}) {
  pressed.toggleAttribute("disabled", true);
  try {
    const { url, id } = await request(path, await body);
    onMade?.(url);
    navigate(url ?? `r/${id}`);
  } catch (error) {
    onError(error);
    pressed.toggleAttribute("disabled", false);
  }
}
