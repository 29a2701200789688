/** Everyone on this device, and those who were removed. */

import { nameAndCar, namesakeOffers, openPicker } from "../components/picker.js";
import { currentRoster, watchRoster } from "../components/roster.js";
import { find, html, onClick, show } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

/** @import { PersonView } from "views" */

/** @param {PersonView} person */
function card(person) {
  const link = html("a", { class: "card", href: `players/${person.id}` }, ...nameAndCar(person));
  return html("li", {}, link);
}

export function start() {
  watchRoster((roster) => {
    find("#offers").replaceChildren(...namesakeOffers(roster));
    find("#present").replaceChildren(...roster.people.map(card));
    find("#removed ul").replaceChildren(...roster.removed.map(card));
    show("#removed", roster.removed.length);
  });
  onClick("#another", () => openPicker({ isNew: true }).catch(toast));
  currentRoster().catch(toast);
}
