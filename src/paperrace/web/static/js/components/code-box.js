/** A box in which a track's code is typed or pasted. */

import { request } from "../lib/api.js";
import { toast } from "../lib/toast.js";

/** @import { TrackView } from "views" */

/**
 * The track that the box names. If there is none, it says why and leaves the text to be corrected.
 * @param {HTMLInputElement} box
 * @returns {Promise<TrackView | null>}
 */
export async function lookUp(box) {
  try {
    return await request(`find-track?${new URLSearchParams({ text: box.value })}`);
  } catch (error) {
    toast(error);
    box.setAttribute("aria-invalid", "true");
    box.addEventListener("input", () => box.removeAttribute("aria-invalid"), { once: true });
    box.focus();
    return null;
  }
}
