/** Opening a link that holds a track or a ghost. Both lead to the first page. */

import { pickedPerson, seatOf } from "../../components/roster.js";
import { replacePage, request } from "../../lib/api.js";
import { toast, toastUntilNext } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";

export async function openHeldLink() {
  const [, kind, text, query = ""] = location.hash.match(/^#(track|ghost)=([^?]*)(\?.*)?$/) ?? [];
  if (!kind) return;
  toastUntilNext(_("Opening the link…"));
  try {
    const seat = seatOf(await pickedPerson());
    const { url } = await request(`links/${kind}`, { text, seat });
    // In this page's place, or Back would open the link again.
    replacePage(url + query);
  } catch (error) {
    history.replaceState(null, "", location.pathname + location.search);
    toast(error);
  }
}
