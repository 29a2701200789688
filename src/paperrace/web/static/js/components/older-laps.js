/** Laps that older pages marked and kept in the browser are moved into the game's own lists. */

import { request } from "../lib/api.js";
import { forget, keysFrom, recall } from "../lib/storage.js";

/** @returns {Promise<boolean>} Whether there were any. */
export async function moveInLaps() {
  const keys = keysFrom("marked.");
  for (const key of keys) {
    const laps = recall(key);
    if (Array.isArray(laps))
      await request("me/move-in-laps", { track: key.split(".")[1], laps }, { isBackground: true });
    forget(key);
  }
  // They were names to withdraw, from a challenge that was yet to be chosen.
  keysFrom("struck.").forEach(forget);
  return keys.length > 0;
}
