import math
import re
import time

import pypdfium2
import pytest
from locations import STORED
from PIL import Image
from playing import (
    INSECURE_HOST,
    PHONE,
    add_player,
    button,
    download,
    fetch,
    headline,
    link,
    open_file,
    open_race,
    press,
    race_to_the_end,
    results,
    set_up,
    settled,
    skip,
    status,
    take_turn,
    target,
    toast,
    turns,
    unfold,
)
from playwright.sync_api import expect
from visitors import EASY


def rings(page):
    return page.get_by_role("application", name="The track").get_by_role("button")


def choose_help(page, name):
    return page.get_by_role("dialog").get_by_role("button", name=name)


def test_tracks_are_ticked_in_the_gallery_printed_and_raced(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/gallery?seed=10")
    page.get_by_text("Options").click()
    page.get_by_label("Easy").check()
    cards = page.get_by_role("listitem").filter(has_text="Par:")
    expect(cards).to_have_count(6)
    first = cards.first.get_by_role("heading").inner_text()
    cards.first.get_by_role("checkbox").check()
    button(page, "More tracks").click()
    expect(cards.first.get_by_role("heading")).not_to_have_text(first)
    expect(cards).to_have_count(6)
    cards.first.get_by_role("checkbox").check()
    page.reload()
    expect(cards).to_have_count(6)
    expect(cards.first.get_by_role("checkbox")).to_be_checked()
    page.get_by_label("Copies").fill("2")
    page.get_by_label("Add the answers").check()
    booklet = button(page, "Print 2 ticked tracks").evaluate(
        "({ form }) => `${form.action}?${new URLSearchParams(new FormData(form))}`"
    )
    for address, pages in (booklet, 6), (link(cards.first, "Print").evaluate("a => a.href"), 1):
        assert len(pypdfium2.PdfDocument(download(page, address))) == pages

    cards.first.get_by_role("link", name="Race").click()
    add_player(page, "<b>Ann</b>")
    button(page, "Start the race").click()
    settled(page)
    expect(status(page)).to_contain_text("Click a ring")
    positions = page.get_by_role("list", name="Positions").get_by_role("listitem")
    expect(positions).to_have_count(2)
    expect(positions.filter(has_text="<b>Ann</b>")).to_have_count(1)


def test_a_race_is_reloaded_undone_won_reviewed_replayed_and_saved(new_page, server, tmp_path):
    page = new_page(reduced_motion="no-preference")
    ann = {"name": "<b>Ann</b>", "help": "warnings"}
    open_race(page, server, EASY, ann, {"bot": "learner"}, preset="family")
    skip(page, 2)
    view = take_turn(page)
    before = turns(page)
    page.reload()
    settled(page)
    assert turns(page) == before
    button(page, "Undo").click()
    settled(page, view["revision"])
    assert len(turns(page)) < len(before)
    button(page, "Hint").click()
    expect(page.locator(".hinted")).to_have_attribute(
        "data-move", "{},{}".format(*fetch(page, "/advice")["hint"])
    )

    page.emulate_media(reduced_motion="reduce")
    skip(page, to_the_flag=True)
    page.emulate_media(reduced_motion="no-preference")
    over = race_to_the_end(page)
    driven = turns(page)
    expect(headline(page)).to_have_text("<b>Ann</b> wins!")
    expect(results(page).last).to_contain_text("over par")
    expect(results(page).first).to_contain_text(re.compile(r"with warnings, \d+ hints, 1 undo"))
    button(page, "Where the time went").click()
    review = page.get_by_role("group", name="Where the time went")
    review.get_by_role("button", name="Learner").click()
    costs = [int(text) for text in review.get_by_role("listitem").locator("b").all_inner_texts()]
    assert sum(costs) == max(car["finished_in"] for car in over["cars"]) - over["par"]
    expect(page.locator(".loss")).to_have_count(len(costs))
    assert page.locator(".loss text").first.bounding_box()["height"] >= 14

    button(page, "Back").click()
    button(page, "Replay").click()
    page.get_by_role("slider", name="Round").fill("2")
    places = [
        each.get_attribute("transform").split(")")[0]
        for each in page.locator(".cars-layer > g").all()
    ]
    assert places == [
        "translate({} {}".format(*turn["end"]) for turn in driven if turn["round"] == 2
    ]
    button(page, "Back").click()
    button(page, "Menu").click()
    for label, name in ("Save as a picture", "race.png"), ("Save as a file", "race.json"):
        with page.expect_download() as saved:
            page.get_by_text(label).click()
        saved.value.save_as(tmp_path / name)
    picture = Image.open(tmp_path / "race.png").convert("L")
    first_name = picture.crop((110, 46 * 40 + 10, 400, 46 * 40 + 70))
    assert first_name.getextrema() == (pytest.approx(44, abs=10), 255)
    page.keyboard.press("Escape")

    button(page, "Race again").click()
    assert settled(page, over["revision"])["phase"] == "picking"
    button(page, "Menu").click()
    link(page, "Me").click()
    link(page, "Races").click()
    expect(page.get_by_role("listitem")).to_have_count(2)
    open_file(page, tmp_path / "race.json")
    settled(page)
    assert turns(page) == driven


@pytest.mark.server_only
def test_mishaps_are_said_in_words(new_page, server):
    page = new_page()
    open_race(page, server, EASY, "Ann", "Bob")
    view = skip(page, 2)
    first, second = (seat["name"] for seat in view["seats"])
    take_turn(page, next(each["move"] for each in view["targets"] if each["event"] == "rammed"))
    said = f"{first} rams {second} and stops. Rammed: this move must be just one cell."
    expect(status(page).get_by_text(said, exact=True)).to_be_visible()
    view = take_turn(
        page, next(each["move"] for each in fetch(page)["targets"] if each["event"] == "moved")
    )
    expect(status(page)).to_contain_text(f"{first} missed a turn for ramming.")
    while not (crashes := [each["move"] for each in view["targets"] if each["event"] == "crashed"]):
        view = skip(page, 1)
    target(page, crashes[0]).hover()
    expect(status(page)).to_contain_text("Crash!")
    press(page, target(page, crashes[0]))
    bang = page.locator(".effect.crash")
    expect(bang).to_be_in_viewport()
    stop = next(each["stop"] for each in view["targets"] if each["move"] == crashes[0])
    expect(bang).to_have_attribute("transform", "translate({:g},{:g})".format(*stop))
    expect(page.get_by_role("log")).to_contain_text("crashes at speed")


@pytest.mark.server_only
def test_a_crash_that_puts_you_out_is_said_while_the_bot_drives_on(page_with_clock, server):
    page = page_with_clock(reduced_motion="no-preference")
    open_race(page, server, EASY, "Ann", {"bot": "learner"}, preset="vector")
    view = skip(page, 1)
    while not (crashes := [each["move"] for each in view["targets"] if each["crashed"]]):
        view = skip(page, 1)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    target(page, crashes[0]).dispatch_event("click")
    expect(headline(page)).to_contain_text("is out")


@pytest.mark.server_only
def test_warnings_mark_the_moves_that_the_coach_names(new_page, server):
    page = new_page()
    set_up(page, f"{server.url}/t/{EASY}", "Ann", rules=("Nine points", "You are out"))
    skip(page, 1)
    while not (doomed := fetch(page, "/advice")["doomed"]):
        skip(page, 1)
    expect(page.locator(".doomed")).to_have_count(0)
    button(page, "Assist").focus()
    page.keyboard.press("Enter")
    choose_help(page, "Warnings").press("Enter")
    expect(page.locator(".doomed")).to_have_count(len(doomed))
    expect(rings(page).and_(page.locator(":focus"))).to_have_count(1)

    button(page, "Assist").click()
    choose_help(page, "Guard rails").click()
    barred = [each["move"] for each in fetch(page)["targets"] if each["barred"]] or doomed
    expect(page.locator(".doomed, .target.crash")).to_have_count(0)
    revision = settled(page)["revision"]
    press(page, page.locator('.barred[data-move="{},{}"]'.format(*barred[0])))
    expect(status(page)).to_contain_text("guard rails")
    assert fetch(page)["revision"] == revision

    button(page, "Undo").press("Enter")
    settled(page, revision)
    expect(rings(page).and_(page.locator(":focus"))).to_have_count(1)
    page.goto(f"{server.url}/together")
    expect(page.get_by_label("Assist for Ann")).to_have_value("rails")


def test_a_double_click_plays_one_move(new_page, server):
    page = new_page()
    open_race(page, server, EASY, "Ann", "Bob", preset="vector")
    view = skip(page, 2)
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
    # Had the second click counted, it would have been played before this.
    page.get_by_role("button", name="Stand still.").press("Enter")
    settled(page, view["revision"] + 1)
    assert [turn["move"] for turn in turns(page)] == [shared["move"], [0, 0]]


@pytest.mark.server_only
def test_the_race_goes_on_after_a_look_back_and_the_sound_switch_is_remembered(
    page_with_clock, server
):
    page = page_with_clock(reduced_motion="no-preference")
    page.add_init_script(
        "OscillatorNode.prototype.stop = () => (window.notes = (window.notes ?? 0) + 1)"
    )
    open_race(page, server, EASY, "Ann", {"bot": "learner"})
    skip(page, 2)
    view = take_turn(page)
    assert page.evaluate("notes") > 0
    button(page, "Sound").click()
    page.reload()
    settled(page)
    before = len(turns(page))
    # With time stopped, the replay is opened while the cars are still moving.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    with page.expect_response("**/move*"):
        press(page, target(page, fetch(page, "/advice")["hint"]))
    button(page, "Replay").dispatch_event("click")
    page.get_by_role("slider", name="Round").fill("1")
    page.clock.run_for(2000)
    expect(page.locator(".target")).to_have_count(0)
    page.clock.resume()
    button(page, "Watch").click()
    settled(page, view["revision"])
    assert len(turns(page)) == before + 2
    take_turn(page)
    assert page.evaluate("window.notes") is None


def test_a_race_by_touch_on_a_phone_without_a_secure_context(new_page, server, has_server):
    url = f"http://{INSECURE_HOST}:{server.port}" if has_server else server.url
    page = new_page(PHONE)
    set_up(page, f"{url}/t/NM0-007", "Маша 🏎", rules=["Lines and diagonals"])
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

    board = page.get_by_role("application", name="The track")

    def view_box():
        return [float(number) for number in board.get_attribute("viewBox").split()]

    def gesture(*frames):
        touch = page.context.new_cdp_session(page)
        now = time.time()
        for kind, xs in [
            ("touchStart", frames[0]),
            *(("touchMove", xs) for xs in frames[1:]),
            ("touchEnd", []),
        ]:
            # Lifted at speed, a finger starts a fling, and Chromium spends the next tap on it.
            when = now if kind == "touchEnd" else now - 0.2
            points = [{"x": x, "y": 350, "id": index} for index, x in enumerate(xs)]
            event = {"type": kind, "touchPoints": points, "timestamp": when}
            touch.send("Input.dispatchTouchEvent", event)

    before = view_box()
    gesture([100, 260], [120, 240], [140, 220])
    pinched = view_box()
    assert abs(pinched[2] / before[2] - 2) < 0.1
    way = 1 if pinched[0] + pinched[2] / 2 > 19 else -1
    gesture([180], [180 + 40 * way], [180 + 80 * way])
    assert (pinched[0] - view_box()[0]) * way > 2
    assert fetch(page)["revision"] == view["revision"]
    button(page, "Go!").tap()
    settled(page, view["revision"])

    page.goto(f"{url}/t/NM0-007")
    unfold(page, "Send, keep")
    button(page, "Copy the link").tap()
    expect(toast(page)).to_have_text("Copied.")


@pytest.mark.server_only
def test_both_tutorials_can_be_played_with_the_keyboard_alone(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/learn")
    for way_in in "Try it: one minute", "The other way to move":
        with page.expect_navigation():
            button(page, way_in).first.press("Enter")
        view = settled(page)
        page.keyboard.press("ArrowRight")
        expect(page.get_by_text("Pick the yellow ring").first).to_be_visible()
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
        expect(results(page)).to_contain_text("exactly par")
    expect(button(page, "Race like this")).to_contain_class("primary")
    with page.expect_navigation():
        button(page, "Race like this").press("Enter")
    assert "/compass/135/False/8/None/1/None/" in settled(page)["setup"]


@pytest.mark.server_only
def test_nothing_can_be_used_before_the_script_arrives(blank_page, server):
    page, held = blank_page(), []
    page.route("**/pages/device.js", lambda route: held.append(route), times=1)
    page.goto(f"{server.url}/device", wait_until="commit")
    for control in page.get_by_label("Open a file"), button(page, "Save as a file"):
        expect(control).to_be_disabled()
    expect(link(page, "Races")).to_be_visible()
    held.pop().continue_()
    open_file(page, STORED / "players-1.json")
    expect(toast(page)).to_contain_text("New results: 2")
