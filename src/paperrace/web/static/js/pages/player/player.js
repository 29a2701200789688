/** A player's own page: what they have won, and the only place to rename, merge or remove them. */

import { carIcon, colour } from "../../components/cars.js";
import { carChoices } from "../../components/picker.js";
import { askThen } from "../../components/question.js";
import { changeRoster, currentRoster, personIn, watchRoster } from "../../components/roster.js";
import { navigate, request } from "../../lib/api.js";
import { button, field, find, html, onClick, redraw, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { inBrief, showTrophies } from "./trophies.js";

/** @import { PersonView, RosterView, TrophiesView } from "views" */

/** @param {[string, string]} merged */
function mergedRow([id, name]) {
  const separate = () => changeRoster(`players/${id}/separate`).catch(toast);
  return html(
    "p",
    { class: "facts" },
    _("“{name}” was merged into this player.", { name }),
    button(_("Separate them again"), separate, { class: "quiet link" }),
  );
}

/** @param {RosterView} roster @param {PersonView} person */
function showPerson(roster, person) {
  const { id, name, car } = person;
  const isRemoved = roster.removed.includes(person);
  const others = [...roster.people, ...roster.removed].filter((each) => each.id !== id);
  document.title = `${name} · paperrace`;
  find("#portrait").style.setProperty("--car", colour(car));
  find("#own-car").replaceChildren(carIcon(car));
  for (const each of document.querySelectorAll(".own-name")) each.textContent = name;
  redraw(find("#cars .garage"), carChoices(car));
  find("#rename-dialog input", HTMLInputElement).defaultValue = person.is_named ? name : "";
  find("#merge-dialog select").replaceChildren(
    html("option", { value: "" }),
    ...others.map((each) => html("option", { value: each.id }, each.name)),
  );
  show("#merge", others.length);
  show("#is-removed", isRemoved);
  show("#settings", !isRemoved);
}

export function start() {
  const path = `players/${pageData().id}`;
  let latest = 0;

  /** @param {RosterView} roster */
  async function draw(roster) {
    const person = personIn(roster, pageData().id);
    if (!person) return navigate("players");
    showPerson(roster, person);
    const mine = (latest += 1);
    /** @type {TrophiesView} */
    const trophies = await request(path);
    if (mine !== latest) return;
    showTrophies(trophies);
    find("#goes-too").textContent = inBrief(trophies);
    find("#merged").replaceChildren(...trophies.merged.map(mergedRow));
  }

  askThen("rename", (form) => changeRoster(path, { name: field(form, "name").value }));
  askThen("merge", (form) => changeRoster(`${path}/merge`, { other: field(form, "other").value }));
  askThen("remove", () => changeRoster(path, { removed: true }).then(() => scrollTo(0, 0)));
  onClick("#bring-back", () => changeRoster(path, { removed: false }).catch(toast));
  const cars = find("#cars", HTMLFormElement);
  cars.addEventListener("change", () =>
    changeRoster(path, { car: Number(field(cars, "car").value) }).catch(toast),
  );
  // From their page, it is they who play.
  for (const link of find("#won").querySelectorAll("a"))
    link.addEventListener("click", (event) => {
      event.preventDefault();
      changeRoster(`${path}/pick`).then(() => navigate(link.href), toast);
    });
  watchRoster((roster) => draw(roster).catch(toast));
  currentRoster().then(() => {
    if (location.hash !== "#rename") return;
    history.replaceState(null, "", path);
    find("#rename").click();
  }, toast);
}
