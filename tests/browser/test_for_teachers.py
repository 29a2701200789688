import json
import re

import pytest
from playing import PHONE, fetch, settled, take_turn, target
from playwright.sync_api import expect
from test_every_page import check
from visitors import EASY

PAR_LAP = [(3, 4), (4, 4), (6, 4), (9, 4), (13, 5), (18, 7), (23, 9), (28, 10)]
ON_SCREEN = """([x, y]) => {
  const { a, d, e, f } = document.querySelector(".scenery").getScreenCTM();
  return [a * x + e, d * y + f];
}"""


def type_change(page, x, y):
    page.fill("#equation [name=x]", str(x))
    page.fill("#equation [name=y]", str(y))


def test_a_pupil_types_each_change_in_a_lesson(new_page, server, has_server):
    page = new_page(PHONE, locale="ru")
    if has_server:
        teacher = new_page(locale="ru")
        teacher.goto(f"{server.url}/class")
        teacher.locator(".set").first.click()
        teacher.wait_for_url("**/c/*")
        page.goto(teacher.url)
        page.fill("#enter [name=name]", "Аня")
        page.click("#drive")
    else:
        page.goto(f"{server.url}/class")
        page.locator(".drive").first.click()
    view = take_turn(page, touch=True)

    target(page, (1, 0)).tap(force=True)
    expect(page.locator("#go")).to_be_disabled()
    type_change(page, 2, 0)
    expect(page.locator("#outcome")).to_contain_text("должно быть −1, 0 или 1")
    page.keyboard.press("Enter")
    for change in (1, 0), (1, -1):
        type_change(page, *change)
        page.keyboard.press("Enter")
        view = settled(page, view["revision"])
    assert [turn[4] for turn in view["turns"]] == [[1, 0], [2, -1]]
    expect(page.locator("#detail")).to_contain_text("настоящая длина 2,24")
    type_change(page, 1, 1)
    expect(page.locator(".arrow text")).to_have_text(["(3; 0)", "(2; −1)", "(1; 1)"])
    page.click("#controls .toggle-motion")
    cells = ["(6; 3)", "(2; −1)", "(1; −1)", "2", "2,24"]
    expect(page.locator("#motion tbody tr:last-child td")).to_have_text(cells)
    page.wait_for_function("() => document.querySelector('#motion img').naturalWidth")
    check(page, PHONE, "ru")
    page.click("#open-menu")
    expect(page.locator("#vector-switch [value=off]")).to_be_disabled()


def test_the_switch_shows_true_axes_and_is_remembered(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/t/{EASY}")
    page.click("[name=here]")
    take_turn(page)
    expect(page.locator(".axes")).to_have_count(0)
    page.click("#open-menu")
    page.check("#vector-switch [value=on]")
    page.reload()
    take_turn(page)
    view = fetch(page)
    x, y = view["cars"][view["active"]]["position"]
    across, down = page.evaluate(ON_SCREEN, [x, y])
    boxes = [
        each.bounding_box()
        for each in page.locator(".axes text", has_text=re.compile(f"^({x}|{y})$")).all()
    ]
    assert min(abs(box["x"] + box["width"] / 2 - across) for box in boxes) < 2
    assert min(abs(box["y"] + box["height"] / 2 - down) for box in boxes) < 3
    expect(page.locator("#motion tbody tr")).to_have_count(2)
    page.click("#open-menu")
    page.check("#vector-switch [value=typed]")
    page.keyboard.press("Escape")
    page.locator("#equation [name=x]").press_sequentially("(−1, 0)")
    expect(page.locator("#equation .change b")).to_have_text("(−1, 0)")
    page.fill("#equation [name=x]", "9")
    expect(page.locator(".status")).to_contain_text("the rules do not allow the move")


def test_a_teacher_marks_laps_and_adds_them_to_a_challenge(new_page, server, has_server):
    page = new_page()
    page.goto(f"{server.url}/mark")
    page.fill("[name=code]", "Code NM0-008")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("typo")
    expect(page.locator("[name=code]")).to_have_value("Code NM0-008")
    page.fill("[name=code]", f"{server.url}/t/lesson-adding")
    page.keyboard.press("Enter")
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("where the car started")

    # With no wait between them, and one slip.
    for point in *PAR_LAP[:3], (12, 4):
        page.mouse.click(*page.evaluate(ON_SCREEN, point))
    expect(verdict).to_contain_text("Move 3, (6, 0), is illegal: each component may change")
    page.click("#take-back")
    expect(verdict).to_contain_text("2 moves so far")
    page.reload()
    expect(verdict).to_contain_text("2 moves so far")
    for point in PAR_LAP[3:]:
        page.mouse.click(*page.evaluate(ON_SCREEN, point))
    expect(verdict).to_contain_text("7 moves, exactly par")
    page.keyboard.type("<b>Ann\n")
    expect(verdict).to_contain_text("where the car started")

    page.fill("#lap [name=start]", "3;4")
    page.fill("#lap [name=moves]", "(0; −1), (0; −2)")
    expect(verdict).to_contain_text("crash, on move 2")
    page.fill("#lap [name=name]", "Bob")
    page.dblclick("#keep")
    expect(page.locator("#laps th")).to_have_text(["Bob", "<b>Ann"])
    if not has_server:
        expect(page.locator("#add-laps")).to_be_hidden()
        return
    page.dblclick("#add-laps")
    page.click("#added a")
    expect(page.locator("#rows th")).to_have_text(["<b>Ann"])
    expect(page.locator("#rows .from-paper")).to_have_count(1)

    # From the challenge, the same list is there. A corrected name replaces the wrong one.
    page.get_by_role("link", name="Add laps from paper").click()
    page.get_by_role("button", name="<b>Ann", exact=True).click()
    expect(verdict).to_contain_text("exactly par")
    page.fill("#lap [name=name]", "Anna")
    page.keyboard.press("Enter")
    expect(page.locator("#laps th")).to_have_text(["Anna", "Bob"])
    page.click("#add-laps")
    page.click("#added a")
    expect(page.locator("#rows th")).to_have_text(["Anna"])


@pytest.mark.server_only
def test_faulty_laps_alone_make_no_challenge(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/mark")
    page.fill("[name=code]", f"{server.url}/t/lesson-adding")
    page.keyboard.press("Enter")
    page.fill("#lap [name=start]", "3;4")
    page.fill("#lap [name=moves]", "(0; -1), (0; -2)")
    expect(page.locator("#verdict")).to_contain_text("crash, on move 2")
    page.fill("#lap [name=name]", "Bob")
    page.click("#keep")
    page.click("#add-laps")
    expect(page.locator("#toast")).to_contain_text("at least one valid lap")
    expect(page.locator("#to-challenge [name=challenge]")).to_have_value("")


def test_the_booklet_form_keeps_its_tracks_and_offers_only_what_works(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/print")
    form = page.locator("#track-booklet")
    form.locator("[name=oil]").select_option("4")
    form.locator("[name=cell]").select_option("10")
    expect(form.locator("[name=oil]")).to_have_value("2")
    form.locator("[name=copies]").fill("150")
    expect(form.locator("output")).to_contain_text("604 pages: too long")
    assert not form.evaluate("form => form.checkValidity()")
    form.locator("[name=answers]").uncheck()
    sent = form.evaluate("form => [...new FormData(form)]")
    page.reload()
    expect(form.locator("output")).to_have_text("600 pages")
    assert form.evaluate("form => [...new FormData(form)]") == sent


def test_laps_that_were_marked_in_another_language_are_in_the_list(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/learn")
    lap = {"name": "Оля", "start": "3,4", "moves": "1,0", "rules": {}, "sound": False, "result": ""}
    # The lesson's id in Russian, as in database-3-class.sqlite3.
    page.evaluate(
        "laps => { localStorage['paperrace.marked.own288d9a686fa4e434b947'] = laps; }",
        json.dumps([lap]),
    )
    for _visit in range(2):
        page.goto(f"{server.url}/mark?track=lesson-adding")
        expect(page.locator("#laps tr")).to_have_text(["Оля×"])
