import math
import re
import time

import pypdfium2
import pytest
from PIL import Image
from playing import (
    INSECURE_HOST,
    PHONE,
    download,
    fetch,
    press,
    race_to_the_end,
    set_up,
    settled,
    take_turn,
    target,
)
from playwright.sync_api import expect
from visitors import EASY


def test_from_the_gallery_through_a_whole_race_and_back(new_page, server, tmp_path):
    page = new_page(reduced_motion="no-preference")
    page.goto(f"{server.url}/?seed=10")
    page.click("#options summary")
    page.get_by_label("Easy").check()
    cards = page.locator(".track:not(.waiting)")
    expect(cards).to_have_count(6)
    first = cards.first.locator("h3").inner_text()
    cards.first.get_by_role("checkbox").check()
    page.click("#more")
    expect(cards.first.locator("h3")).not_to_have_text(first)
    expect(cards).to_have_count(6)
    expect(cards.first).to_contain_text("Par:")
    cards.first.get_by_role("checkbox").check()
    page.reload()
    expect(cards).to_have_count(6)
    expect(cards.first.get_by_role("checkbox")).to_be_checked()
    page.fill("#booklet [name=copies]", "2")
    page.check("#booklet [name=answers]")
    booklet = page.eval_on_selector(
        "#booklet", "f => `${f.action}?${new URLSearchParams(new FormData(f))}`"
    )
    for link, pages in (booklet, 6), (cards.first.locator(".print").evaluate("a => a.href"), 1):
        assert len(pypdfium2.PdfDocument(download(page, link))) == pages

    cards.first.get_by_role("link", name="Race").click()
    page.get_by_label("Name of player 1").fill("<b>Ann</b>")
    page.click("[name=here]")
    settled(page)
    expect(page.locator("#detail")).to_contain_text("Click a ring")
    expect(page.locator("#standings li")).to_have_count(2)
    for _ in range(3):
        view = take_turn(page)
    page.reload()
    assert settled(page)["turns"] == view["turns"]
    page.click("#undo")
    assert len(settled(page, view["revision"])["turns"]) < len(view["turns"])
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_attribute(
        "data-move", "{},{}".format(*fetch(page, "/advice")["hint"])
    )

    over = race_to_the_end(page)
    expect(page.locator("#headline")).to_have_text("<b>Ann</b> wins!")
    expect(page.locator("#results")).to_contain_text("over par")
    expect(page.locator("#results li").first).to_contain_text(
        re.compile(r"with warnings, \d+ hints, 1 undo")
    )
    page.click("#show-review")
    page.locator("#review-cars").get_by_role("button", name="Learner").click()
    costs = [int(text) for text in page.locator("#review-losses b").all_inner_texts()]
    assert sum(costs) == max(car["finished_in"] for car in over["cars"]) - over["par"]
    expect(page.locator(".loss")).to_have_count(len(costs))
    assert page.locator(".loss text").first.bounding_box()["height"] >= 14

    page.click("#review .back-to-race")
    page.click("#finish .open-replay")
    page.locator("#scrubber").fill("2")
    places = [
        each.get_attribute("transform").split(")")[0]
        for each in page.locator(".cars-layer > g").all()
    ]
    assert places == ["translate({} {}".format(*turn[6]) for turn in over["turns"] if turn[1] == 2]
    page.click("#replay .back-to-race")
    page.click("#open-menu")
    for label, name in ("Save as a picture", "race.png"), ("Save as a file", "race.json"):
        with page.expect_download() as saved:
            page.get_by_text(label).click()
        saved.value.save_as(tmp_path / name)
    picture = Image.open(tmp_path / "race.png").convert("L")
    first_name = picture.crop((110, 46 * 40 + 10, 400, 46 * 40 + 70))
    assert first_name.getextrema() == (pytest.approx(44, abs=10), 255)
    page.keyboard.press("Escape")

    page.click("#rematch")
    assert settled(page, over["revision"])["phase"] == "picking"
    page.click("#open-menu")
    page.get_by_role("link", name="My races").click()
    expect(page.locator(".race-list li")).to_have_count(2)
    page.set_input_files("[data-open]", tmp_path / "race.json")
    assert settled(page)["turns"] == over["turns"]


def test_mishaps_are_said_in_words(new_page, server):
    page = new_page()
    set_up(page, f"{server.url}/t/{EASY}", ["Ann", "Bob"])
    take_turn(page)
    view = take_turn(page)
    first, second = (seat["name"] for seat in view["seats"])
    take_turn(page, next(each["move"] for each in view["targets"] if each["event"] == "rammed"))
    expect(page.locator("#detail")).to_have_text(
        f"{first} rams {second} and stops. Rammed: this move must be just one cell."
    )
    view = take_turn(
        page, next(each["move"] for each in fetch(page)["targets"] if each["event"] == "moved")
    )
    expect(page.locator("#detail")).to_contain_text(f"{first} misses a turn for ramming.")
    while not (crashes := [each["move"] for each in view["targets"] if each["event"] == "crashed"]):
        view = take_turn(page)
    target(page, crashes[0]).hover()
    expect(page.locator("#outcome")).to_contain_text("Crash!")
    press(page, target(page, crashes[0]))
    bang = page.locator(".effect.crash")
    expect(bang).to_be_in_viewport()
    stop = next(each["stop"] for each in view["targets"] if each["move"] == crashes[0])
    expect(bang).to_have_attribute("transform", "translate({:g},{:g})".format(*stop))
    expect(page.locator("#announcer")).to_contain_text("crashes at speed")


def test_warnings_mark_the_moves_that_the_coach_names(new_page, server):
    page = new_page()
    set_up(page, f"{server.url}/t/{EASY}", ["Ann"], preset="vector")
    take_turn(page)
    while not (doomed := fetch(page, "/advice")["doomed"]):
        take_turn(page)
    expect(page.locator(".doomed")).to_have_count(0)
    page.focus("#help")
    page.keyboard.press("Enter")
    page.locator("[value=warnings]").press("Enter")
    expect(page.locator(".doomed")).to_have_count(len(doomed))
    expect(page.locator(".target:focus")).to_have_count(1)

    page.click("#help")
    page.click("[value=rails]")
    barred = [each["move"] for each in fetch(page)["targets"] if each["barred"]] or doomed
    expect(page.locator(".doomed, .target.crash")).to_have_count(0)
    revision = settled(page)["revision"]
    press(page, page.locator('.barred[data-move="{},{}"]'.format(*barred[0])))
    expect(page.locator("#outcome")).to_contain_text("guard rails")
    assert fetch(page)["revision"] == revision

    page.locator("#undo").press("Enter")
    settled(page, revision)
    expect(page.locator(".target:focus")).to_have_count(1)
    page.goto(server.url)
    page.click("#change-players")
    expect(page.get_by_label("Help for player 1")).to_have_value("rails")


def test_a_double_click_plays_one_move(new_page, server):
    page = new_page()
    set_up(page, f"{server.url}/t/{EASY}", ["Ann", "Bob"], preset="vector")
    take_turn(page)
    view = take_turn(page)
    # A point that both cars can reach. The clicks carry their own times, however slow the test.
    other = view["cars"][1]["position"]
    shared = next(each for each in view["targets"] if math.dist(each["to"], other) == 1)
    box = target(page, shared["move"]).bounding_box()
    mouse = page.context.new_cdp_session(page)
    now = time.time()
    for seconds in 0, 0.35:
        for kind in "mousePressed", "mouseReleased":
            place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": now + seconds}
            mouse.send("Input.dispatchMouseEvent", event | place)
        settled(page, view["revision"])
    page.wait_for_timeout(300)
    assert len(fetch(page)["turns"]) == 1


def test_the_race_goes_on_after_a_look_back_and_the_sound_switch_is_remembered(new_page, server):
    page = new_page(reduced_motion="no-preference")
    page.add_init_script(
        "OscillatorNode.prototype.stop = () => (window.notes = (window.notes ?? 0) + 1)"
    )
    page.goto(f"{server.url}/t/{EASY}")
    page.click("[name=here]")
    for _ in range(3):
        view = take_turn(page)
    assert page.evaluate("notes") > 0
    page.click("#sound")
    page.reload()
    press(page, target(page, fetch(page, "/advice")["hint"]))
    page.locator(".zoom .open-replay").dispatch_event("click")
    page.locator("#scrubber").fill("1")
    page.wait_for_timeout(800)
    expect(page.locator(".target")).to_have_count(0)
    page.click("#replay-play")
    assert len(settled(page, view["revision"])["turns"]) == len(view["turns"]) + 2
    take_turn(page)
    assert page.evaluate("window.notes") is None


def test_a_race_by_touch_on_a_phone_without_a_secure_context(new_page, server, has_server):
    url = f"http://{INSECURE_HOST}:{server.port}" if has_server else server.url
    page = new_page(PHONE)
    set_up(page, f"{url}/today", ["Маша 🏎"])
    assert page.evaluate("isSecureContext") != has_server
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    view = take_turn(page, touch=True)

    stage = page.locator(".stage").bounding_box()
    for ring in page.locator(".target:not(.crash)").all():
        box = ring.bounding_box()
        assert box["width"] >= 44
        assert 0 < box["x"] + box["width"] / 2 < 360
        assert stage["y"] < box["y"] + box["height"] / 2 < stage["y"] + stage["height"]
    move = fetch(page, "/advice")["hint"]
    target(page, move).tap()
    expect(page.locator(".preview-layer [data-next]")).to_have_attribute("data-next", "8")
    assert fetch(page)["revision"] == view["revision"]

    def view_box():
        return [float(number) for number in page.get_attribute("#board", "viewBox").split()]

    def gesture(*frames):
        touch = page.context.new_cdp_session(page)
        for kind, xs in [
            ("touchStart", frames[0]),
            *(("touchMove", xs) for xs in frames[1:]),
            ("touchEnd", []),
        ]:
            if kind == "touchEnd":
                # Lifted at speed, a finger starts a fling, and Chromium spends the next tap on it.
                page.wait_for_timeout(200)
            points = [{"x": x, "y": 350, "id": index} for index, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    before = view_box()
    gesture([100, 260], [120, 240], [140, 220])
    pinched = view_box()
    assert abs(pinched[2] / before[2] - 2) < 0.1
    way = 1 if pinched[0] + pinched[2] / 2 > 19 else -1
    gesture([180], [180 + 40 * way], [180 + 80 * way])
    assert (pinched[0] - view_box()[0]) * way > 2
    assert fetch(page)["revision"] == view["revision"]
    page.tap("#go")
    settled(page, view["revision"])

    page.goto(f"{url}/today")
    page.locator("[data-copy]").tap()
    expect(page.locator("#toast")).to_have_text("Copied.")


def test_both_lessons_can_be_played_with_the_keyboard_alone(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/learn")
    for way_in in "[data-lesson=compass]", ".next-steps .primary":
        with page.expect_navigation():
            page.locator(way_in).press("Enter")
        view = settled(page)
        expect(page.locator("#detail")).to_contain_text("This is your car")
        page.keyboard.press("ArrowRight")
        while view["phase"] != "over":
            wanted = view["tip"]["move"]
            for step in range(40):
                at = page.evaluate("document.activeElement.dataset.move?.split(',').map(Number)")
                if at == wanted:
                    break
                arrow = "Up" if at and at[0] == wanted[0] and at[1] < wanted[1] else "Down"
                arrow = (
                    arrow
                    if not at or at[0] == wanted[0]
                    else "Right"
                    if at[0] < wanted[0]
                    else "Left"
                )
                page.keyboard.press(
                    f"Arrow{arrow}" if step < 6 or not at else "Tab" if at < wanted else "Shift+Tab"
                )
            page.keyboard.press("Enter")
            view = settled(page, view["revision"])
        expect(page.locator("#results")).to_contain_text("exactly par")
    with page.expect_navigation():
        page.locator(".next-steps .primary").press("Enter")
    assert "vector 135 False None" in settled(page)["setup"]


@pytest.mark.server_only
def test_a_file_chosen_before_the_script_arrives_is_opened(new_page, server):
    page = new_page()
    held = []
    page.route("**/page-frame.js", lambda route: held.append(route), times=1)
    page.goto(f"{server.url}/races", wait_until="commit")
    grid_map = {
        "name": "bend.track",
        "mimeType": "text/plain",
        "buffer": b"3,5\nS...F\n" + b"S...F\n" * 2,
    }
    with page.expect_request("**/api/open?*"):
        page.set_input_files("[data-open]", grid_map)
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
    page.wait_for_url("**/t/*")
