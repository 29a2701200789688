import json
import re

import pytest
from inspecting import check
from locations import STORED
from playing import (
    PHONE,
    agree,
    button,
    choose_rules,
    either,
    field,
    give_name,
    link,
    open_race,
    settled,
    skip,
    status,
    take_turn,
    target,
    toast,
    turns,
)
from playwright.sync_api import expect
from visitors import EASY

PAR_LAP = [(3, 4), (4, 4), (6, 4), (9, 4), (13, 5), (18, 7), (23, 9), (28, 10)]
PAR_MOVES = "1,0 2,0 3,0 4,1 5,2 5,2 5,1"
ON_SCREEN = """([x, y]) => {
  const { a, d, e, f } = document.querySelector(".scenery").getScreenCTM();
  return [a * x + e, d * y + f];
}"""


def change_in(page, axis):
    return field(page, either(f"Change in {axis}", f"Изменение по {axis}"))


def type_change(page, x, y):
    change_in(page, "x").fill(str(x))
    change_in(page, "y").fill(str(y))


def type_lap(page, start, moves):
    page.get_by_role("textbox", name="Start").fill(start)
    page.get_by_role("textbox", name="Moves").fill(moves)


def keep_lap(page, name, moves=PAR_MOVES):
    type_lap(page, "3,4", moves)
    field(page, "Name").fill(name)
    button(page, "Keep, and next").click()
    expect(button(page, name)).to_be_visible()


def verdict_on(page):
    return page.get_by_role("status").first


def test_a_pupil_types_each_change_in_a_lesson(new_page, server, has_server):
    page = new_page(PHONE, locale="ru")
    if has_server:
        teacher = new_page(locale="ru")
        teacher.goto(f"{server.url}/class")
        button(teacher, "Ссылка для класса").first.click()
        teacher.wait_for_url("**/c/*")
        page.goto(teacher.url)
        button(page, "Поехали").click()
        give_name(page, "Аня")
    else:
        page.goto(f"{server.url}/class")
        button(page, "Поехали").first.click()
    view = settled(page)

    target(page, (1, 0)).tap(force=True)
    expect(button(page, "Ход!")).to_be_disabled()
    type_change(page, 2, 0)
    expect(status(page)).to_contain_text("должно быть −1, 0 или 1")
    page.keyboard.press("Enter")
    for change in (1, 0), (1, -1):
        type_change(page, *change)
        page.keyboard.press("Enter")
        view = settled(page, view["revision"])
    assert [turn["move"] for turn in turns(page)] == [[1, 0], [2, -1]]
    expect(status(page)).to_contain_text("настоящая длина 2,24")
    type_change(page, 1, 1)
    expect(page.locator(".arrow text")).to_have_text(["(3; 0)", "(2; −1)", "(1; 1)"])
    button(page, "Векторы").click()
    cells = ["(6; 3)", "(2; −1)", "(1; −1)", "2", "2,24"]
    expect(page.get_by_role("row").last.get_by_role("cell")).to_have_text(cells)
    expect(page.get_by_alt_text("Скорость по ходам")).not_to_have_js_property("naturalWidth", 0)
    check(page)
    button(page, "Меню").click()
    expect(page.get_by_role("radio", name="Скрыть")).to_be_disabled()


@pytest.mark.server_only
def test_the_switch_shows_true_axes_and_is_remembered(new_page, server):
    page = new_page()
    open_race(page, server, EASY, "Ann", {"bot": "learner"})
    skip(page, 1)
    expect(page.locator(".axes")).to_have_count(0)
    race = page.url
    page.goto(f"{server.url}/class")
    page.get_by_role("radio", name="Shown").check()
    page.goto(race)
    view = take_turn(page)
    x, y = view["cars"][view["active"]]["position"]
    across, down = page.evaluate(ON_SCREEN, [x, y])
    boxes = [
        each.bounding_box()
        for each in page.locator(".axes text", has_text=re.compile(f"^({x}|{y})$")).all()
    ]
    assert min(abs(box["x"] + box["width"] / 2 - across) for box in boxes) < 2
    assert min(abs(box["y"] + box["height"] / 2 - down) for box in boxes) < 3
    expect(page.get_by_role("row").filter(has=page.get_by_role("cell"))).to_have_count(2)
    button(page, "Menu").click()
    page.get_by_role("radio", name="Type each acceleration").check()
    page.keyboard.press("Escape")
    change_in(page, "x").press_sequentially("(−1, 0)")
    expect(page.locator("#equation .change b")).to_have_text("(−1, 0)")
    change_in(page, "x").fill("9")
    expect(status(page)).to_contain_text("the rules do not allow the move")


def test_a_teacher_marks_laps_and_adds_them_to_a_challenge(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/mark")
    page.get_by_role("textbox", name="Track code").fill("Code NM0-008")
    page.keyboard.press("Enter")
    expect(toast(page)).to_contain_text("typo")
    expect(page.get_by_role("textbox", name="Track code")).to_have_value("Code NM0-008")
    page.get_by_role("textbox", name="Track code").fill(f"{server.url}/t/lesson-adding")
    page.keyboard.press("Enter")
    verdict = verdict_on(page)
    expect(verdict).to_contain_text("Tap the lap’s points")

    # With no wait between them, and one slip.
    for point in *PAR_LAP[1:3], (12, 4):
        page.mouse.click(*page.evaluate(ON_SCREEN, point))
    expect(verdict).to_contain_text("Move 3, (6, 0), is illegal: each component may change")
    button(page, "Undo").click()
    expect(verdict).to_contain_text("2 moves so far")
    page.reload()
    expect(verdict).to_contain_text("2 moves so far")
    for point in PAR_LAP[3:]:
        page.mouse.click(*page.evaluate(ON_SCREEN, point))
    expect(verdict).to_contain_text("7 moves, exactly par")
    page.keyboard.type("<b>Ann\n")
    expect(verdict).to_contain_text("Tap the lap’s points")

    type_lap(page, "3;4", "(0; −1), (0; −2)")
    expect(verdict).to_contain_text("crash, on move 2")
    field(page, "Name").fill("Bob")
    button(page, "Keep, and next").dblclick()
    expect(page.get_by_role("rowheader")).to_have_text(["Bob", "<b>Ann"])
    button(page, "Make a challenge of it").click()
    link(page, "See the table").click()
    expect(page.get_by_role("rowheader")).to_have_text(["<b>Ann"])
    expect(page.get_by_role("table").get_by_role("img", name="from paper")).to_have_count(1)

    # From the challenge, the same list is there. A corrected name replaces the wrong one.
    button(page, "Add laps from paper").click()
    button(page, "<b>Ann").click()
    expect(verdict).to_contain_text("exactly par")
    expect(page.get_by_role("heading", name="Correcting the lap of <b>Ann")).to_be_visible()
    expect(field(page, "Name")).not_to_be_editable()
    button(page, "Correct the name").click()
    field(page, "Name").fill("Anna")
    questions = agree(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("rowheader")).to_have_text(["Bob", "Anna"])
    assert "Rename “<b>Ann” to “Anna”?" in questions[0]
    link(page, "See the table").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Anna"])


def test_a_second_class_has_a_list_of_its_own_and_new_rules_judge_it_again(new_page, server):
    page = new_page()
    for name, pupil in ("5A", "Ann"), ("5B", "Bob"):
        page.goto(f"{server.url}/mark?track=lesson-adding")
        field(page, "Class").fill(name)
        keep_lap(page, pupil)
    expect(page.get_by_role("row")).to_have_text([re.compile("Bob7 moves")])
    choose_rules(page, "Lines and diagonals")
    expect(page.get_by_role("row")).to_contain_text("move 4 is illegal")
    page.reload()
    button(page, "Bob").click()
    expect(verdict_on(page)).to_contain_text("Move 4")
    link(page, "5A (1)").click()
    expect(page.get_by_role("row")).to_have_text([re.compile("Ann7 moves")])
    expect(page.get_by_role("heading", name="The next pupil")).to_be_visible()


def test_the_booklet_form_keeps_its_tracks_and_offers_only_what_works(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/print")
    form = page.locator("form").filter(has=button(page, "Make the booklet"))
    form.get_by_role("combobox", name="Oil").select_option("4")
    form.get_by_role("combobox", name="Cells").select_option("10")
    expect(form.get_by_role("combobox", name="Oil")).to_have_value("2")
    form.get_by_label("Copies").fill("150")
    expect(form.get_by_role("status")).to_contain_text("604 pages: too long")
    assert not form.evaluate("form => form.checkValidity()")
    form.get_by_label("Add the answers").uncheck()
    sent = form.evaluate("form => [...new FormData(form)]")
    page.reload()
    expect(form.get_by_role("status")).to_have_text("600 pages")
    assert form.evaluate("form => [...new FormData(form)]") == sent

    form.evaluate("form => form.addEventListener('submit', (event) => event.preventDefault())")
    button(page, "Make the booklet").click()
    page.goto(f"{server.url}/print")
    form.get_by_label("Booklet number").fill(dict(sent)["seed"])
    assert form.evaluate("form => [...new FormData(form)]") == sent

    kept = json.loads((STORED / "browser-storage-3.json").read_bytes())
    page.evaluate("kept => void Object.assign(localStorage, kept)", kept)
    form.get_by_label("Booklet number").fill("565042")
    expect(form.get_by_role("radio", name="Sprint")).to_be_checked()
    expect(form.get_by_role("status")).to_have_text("2 pages")


def test_each_class_has_one_link_and_one_list_for_a_lesson(new_page, server):
    page, tables = new_page(), []
    for name in "7a", "7b", "7A":
        page.goto(f"{server.url}/class")
        field(page, "Class").first.fill(name)
        button(page, "Link for the class").first.click()
        page.wait_for_url("**/c/*")
        tables.append(page.url)
    assert tables[0] == tables[2] != tables[1]
    button(page, "Add laps from paper").click()
    page.wait_for_url("**/mark*")
    page.goto(f"{server.url}/mark?track=lesson-adding")
    field(page, "Class").fill("7a")
    field(page, "Class").press("Enter")
    expect(toast(page)).to_contain_text("Press “Adding vectors, 7a” above")

    keep_lap(page, "Ann")
    type_lap(page, "3,4", "1,0 2,0")
    agree(page)
    button(page, "Move the laps").click()
    expect(field(page, "Class")).to_have_value("Adding vectors, 7a")
    expect(page.get_by_role("textbox", name="Moves")).to_have_value("1,0 2,0")
    link(page, "See the table").click()
    expect(button(page, "Ann")).to_be_visible()
    button(page, "Rename").click()
    field(page, "Name").fill("8a on Monday")
    button(page, "Save the name").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("8a on Monday")
    page.goto(f"{server.url}/class")
    field(page, "Class").first.fill("8A")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    button(page, "Link for the class").first.click()
    assert asked == ["You have “8a on Monday” already. Make another link?"]
    field(page, "Class").first.fill("7b")
    link(page, "Mark").first.click()
    keep_lap(page, "Bob")
    expect(link(page, "See the table")).to_have_js_property("href", tables[1])
    page.goto(tables[0])
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    page.wait_for_url("**/challenges")
    expect(page.locator(".race-list b")).to_have_text(["Adding vectors, 7b"])


@pytest.mark.server_only
def test_classes_with_no_name_never_share_a_link(new_page, server):
    page, tables = new_page(), set()
    page.clock.set_fixed_time(0)
    for _twice in range(2):
        page.goto(f"{server.url}/class")
        button(page, "Link for the class").first.click()
        page.wait_for_url("**/c/*")
        tables.add(page.url)
    assert len(tables) == 2


@pytest.mark.server_only
def test_the_boxes_stay_shut_until_a_typed_move_has_played_out(new_page, server):
    page = new_page()
    open_race(page, server, "lesson-braking", "Ann", preset="family-vector", vectors="typed")
    type_change(page, 1, 0)
    change_in(page, "x").evaluate("""(box) => {
      window.opened = [];
      const note = () => box.readOnly || opened.push(box.form.querySelector("b").textContent);
      new MutationObserver(note).observe(box, { attributeFilter: ["readonly"] });
    }""")
    page.keyboard.press("Enter")
    page.wait_for_function("() => opened.includes('(1, 0)')")
    assert set(page.evaluate("opened")) == {"(1, 0)"}
