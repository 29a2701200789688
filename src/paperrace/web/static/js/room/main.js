/** The room page: on each change, drive the new moves, then offer the next. */

import { find, toast } from "../page.js";
import "./actions.js";
import { room } from "./connection.js";
import { reframe } from "./framing.js";
import { resetReplay } from "./replay.js";
import { hideReview, showReview } from "./review.js";
import { animateScene } from "./scene.js";
import "./seats.js";
import { showStatus } from "./status.js";
import { hideTargets, showTargets } from "./targets.js";

let revision = 0;
let driven = room.view.turns.length;
let told = driven;

room.watch(() => {
  const { view } = room;
  if (view.revision === revision) return; // Only who is present has changed.
  revision = view.revision;
  const table = find("#table");
  table.className = `table ${view.phase}`;
  delete table.dataset.revision;
  showStatus(told);
  told = view.turns.length;
  hideTargets();
  hideReview();
  resetReplay();
  animateScene(
    view,
    driven,
    (count) => (driven = count),
    () => {
      // Bots move at once, so the camera stays with the people.
      if (view.active === null || !view.seats[view.active].bot) {
        showTargets();
        reframe();
      }
      showReview().catch(toast);
      table.dataset.revision = String(revision);
    },
  );
});
room.start();
