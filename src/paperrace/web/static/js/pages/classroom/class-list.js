/** A class's list, as the game has it: its name, its laps, and the table that shows them. */

import { navigate, replacePage, request } from "../../lib/api.js";
import { button, field, find, html, onClick, onSubmit, removeButton, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _, plural, timeText } from "../../lib/words.js";
import { isNamedFor } from "./class-names.js";
import { inBrief, isSound } from "./verdict.js";

/** @import { ClassListView, LapView } from "views" */
/** @import { Rules } from "../../components/rule-sets.js" */

/** The teacher's others on this track. */
function otherLists() {
  return [...document.querySelectorAll("#lists [data-name]:not([aria-current])")].map((tab) => ({
    id: tab.getAttribute("data-id") ?? "",
    name: tab.getAttribute("data-name") ?? "",
  }));
}

/**
 * A new one is stored along with its first lap.
 * @param {object} page
 * @param {(step: () => unknown) => void} page.inTurn
 * @param {() => Rules} page.rules
 * @param {(lap: LapView) => void} page.onOpen
 * @param {(list: ClassListView) => void} page.onChange
 * @param {(id: string) => void} page.onMoved Its laps are now in that list.
 */
export function createClassList({ inTurn, rules, onOpen, onChange, onMoved }) {
  const { reference: track } = pageData();
  const others = otherLists();
  const nameForm = find("#list-name", HTMLFormElement);
  const nameBox = field(nameForm, "name");
  const moveForm = find("#move-laps", HTMLFormElement);
  const tableBox = find("#table-choice select", HTMLSelectElement);
  /** @type {ClassListView | null} */
  let list = pageData().list;

  /** @param {string} tail @param {object} [body] */
  async function ask(tail, body) {
    const name = nameBox.value.trim() || nameBox.placeholder;
    list ??= await request("lists", { track, rules: rules(), name });
    const path = `lists/${list?.id}`;
    try {
      list = await request(path + tail, body);
    } catch (error) {
      // Another tab may have changed it.
      list = await request(path).catch(() => list);
      throw error;
    } finally {
      showList();
    }
  }

  /** @param {LapView} lap */
  function rowOf(lap) {
    const { id, name, mark } = lap;
    const open = button(html("bdi", {}, name), () => inTurn(() => onOpen(lap)), {
      class: "quiet link",
    });
    const remove = () =>
      confirm(_("Remove {name}?", { name })) && inTurn(() => ask(`/laps/${id}/remove`, {}));
    const result = mark ? inBrief({ ...mark, par: list?.par ?? null }) : _("cannot be read");
    const shared = lap.on_screen
      ? html(
          "small",
          {},
          _(
            "Shares a row with the {name} who drove on a screen. For another pupil, correct the name.",
            { name },
          ),
        )
      : "";
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, open),
      html("td", { class: mark && isSound(mark) ? null : "problem" }, result, shared),
      html("td", {}, removeButton(_("Remove {name}", { name }), remove)),
    );
  }

  function showList() {
    if (!list) return;
    const { id, name, laps, challenge, challenges } = list;
    const address = `mark?${new URLSearchParams({ track, list: id })}`;
    history.replaceState(null, "", address);
    Object.assign(find("#lists [aria-current]"), {
      href: address,
      textContent: `${name} (${laps.length})`,
    });
    show("#lists", true);
    show("#new-list", true);
    if (document.activeElement !== nameBox) nameBox.value = name;
    find("#laps").replaceChildren(...laps.map(rowOf).reverse());
    show("#class-list", true);
    tableBox.replaceChildren(
      html("option", { value: "" }, _("No challenge")),
      ...challenges.map((each) => html("option", { value: each.id }, each.title)),
    );
    tableBox.value = challenge ?? "";
    show("#table-choice", challenges.length);
    show("#move-laps", laps.length && others.length);
    show("#make-table", !challenge);
    show("#in-table", challenge);
    const sound = laps.filter(({ mark }) => mark && isSound(mark)).length;
    find("#in-table span").textContent = plural(
      "{n} lap is in the challenge.",
      "{n} laps are in the challenge.",
      sound,
    );
    find("#in-table a", HTMLAnchorElement).href = `c/${challenge}`;
    onChange(list);
  }

  function chooseTable() {
    const chosen = list?.challenges.find(({ id }) => id === tableBox.value);
    const question = _("That challenge has other rules. Judge every lap again under them?");
    if (chosen && !chosen.has_same_rules && !confirm(question)) return showList();
    inTurn(() => ask("/table", { challenge: chosen?.id ?? null }));
  }

  async function deleteList() {
    const question = list?.challenge
      ? _("Delete the list “{name}”? Its laps leave the challenge’s table too.", {
          name: list.name,
        })
      : _("Delete the list “{name}”, with all its laps?", { name: list?.name });
    if (!confirm(question)) return;
    await request(`lists/${list?.id}/delete`, {});
    navigate("mark");
  }

  /** @param {{id: string, name: string}} other */
  async function moveInto({ id, name }) {
    const question = _(
      "Move these laps into “{name}”? They are judged under its rules, and this list is deleted.",
      { name },
    );
    if (!confirm(question)) return;
    await request(`lists/${list?.id}/move`, { list: id });
    onMoved(id);
    goTo(id);
  }

  /** @param {string} typed */
  function otherListNamed(typed) {
    return others.find(({ name }) => isNamedFor(name, typed));
  }

  /** @param {string} id Of another list. */
  function goTo(id) {
    replacePage(`mark?${new URLSearchParams({ track, list: id })}`);
  }

  field(moveForm, "list").append(
    ...others.map(({ id, name }) => html("option", { value: id }, name)),
  );
  onSubmit(moveForm, () => {
    const other = others.find(({ id }) => id === field(moveForm, "list").value);
    if (other) inTurn(() => moveInto(other));
  });
  const given = new URLSearchParams(location.search).get("class");
  if (given && !list) {
    const known = otherListNamed(given);
    if (known) goTo(known.id);
    else nameBox.value = given.slice(0, nameBox.maxLength);
  }
  nameBox.placeholder = timeText(Date.now() / 1000);
  nameBox.addEventListener("change", () => {
    const name = nameBox.value;
    const other = otherListNamed(name);
    if (other) {
      nameBox.value = list?.name ?? "";
      if (list?.laps.length) return inTurn(() => moveInto(other));
      return toast(_("That class has a list already. Press “{name}” above.", other));
    }
    inTurn(() => list && ask("", { name }));
  });
  onSubmit(nameForm, () => nameBox.blur());
  tableBox.addEventListener("change", chooseTable);
  onClick("#make-table", () => inTurn(() => ask("/new-table", {})));
  onClick("#delete-list", () => inTurn(deleteList));
  document.addEventListener("visibilitychange", () => {
    if (list && !document.hidden) inTurn(() => ask(""));
  });

  return {
    showList,
    id: () => list?.id ?? "",
    /** @param {Rules} chosen */
    setRules(chosen) {
      const question = _(
        "The challenge takes these rules too, and every lap is judged again. Change them?",
      );
      if (!list) return null;
      return !list.challenge || confirm(question)
        ? ask("", { rules: chosen })
        : (showList() ?? true);
    },
    /** @param {{name: string, start: string, moves: string}} lap @param {number | null} [id] Of the lap that it corrects. */
    keep: (lap, id) => ask(id ? `/laps/${id}` : "/laps", lap),
  };
}
