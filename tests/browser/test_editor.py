import json
import math

import pytest
from locations import STORED
from photos import simulate
from playing import PHONE, download, settled
from playwright.sync_api import expect
from visitors import EASY

LOOP = [
    (19 + (11 + 3 * math.sin(t * 0.3)) * math.cos(t / 10), 23 + 16 * math.sin(t / 10))
    for t in range(63)
]
TO_SCREEN = """(spots) => spots.map(([x, y]) => {
  const toScreen = document.querySelector("#board").getScreenCTM();
  const point = new DOMPoint(x, -y).matrixTransform(toScreen);
  return [point.x, point.y];
})"""


def stroke(page, spots, tool=None, *, touch=False):
    """Draw, and wait for the server's verdict."""
    page.wait_for_selector("#board[viewBox]")
    if tool:
        page.check(f"[name=tool][value={tool}]")
    first, *rest = page.evaluate(TO_SCREEN, spots)
    with page.expect_response("**/drafts/check") as checked:
        if touch:
            finger = page.context.new_cdp_session(page)
            for kind, points in (
                ("touchStart", [first]),
                *(("touchMove", [each]) for each in rest),
                ("touchEnd", []),
            ):
                finger.send(
                    "Input.dispatchTouchEvent",
                    {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]},
                )
        else:
            page.mouse.move(*first)
            page.mouse.down()
            for each in rest:
                page.mouse.move(*each)
            page.mouse.up()
    return checked.value.json()


def draft_on(page):
    return page.evaluate("JSON.parse(sessionStorage['paperrace.draft']).past.at(-1)")


def saved_track(page):
    page.click("#done")
    page.wait_for_url("**/t/own*")
    file = page.get_by_role("link", name="Track file").evaluate("link => link.href")
    return json.loads(download(page, file))


def test_draw_shape_undo_reload_and_race(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    drawn = stroke(page, LOOP)
    expect(page.locator("#headline")).to_contain_text("Circuit · Par:")
    bent = stroke(page, [(19, 39), (19, 36), (19, 30)])
    assert bent["board"] != drawn["board"]
    stroke(page, [(19, 30), (19, 20), (19, 9)])
    expect(page.locator("#detail")).to_contain_text("runs into itself")
    expect(page.locator("#fault circle")).to_have_count(1)
    expect(page.locator("#done")).to_be_disabled()
    page.click("#undo")
    expect(page.locator("#fault circle")).to_have_count(0)
    page.click("#redo")
    expect(page.locator("#fault circle")).to_have_count(1)
    page.keyboard.press("Control+z")
    page.click("#wider")
    page.click("#reverse")
    stroke(page, [(8, 23)], "island")
    stroke(page, [(30, 20)], "oil")
    stroke(page, [(19, 7)], "start")
    page.fill("#name", "Ann’s <loop>")
    page.reload()
    track = saved_track(page)
    assert (track["name"], len(track["road"]), len(track["oil"])) == ("Ann’s <loop>", 3, 1)
    assert math.dist(track["starts"][2], (19, 7)) < 2
    assert track["starts"][-1][0] < track["starts"][2][0]
    page.click("[name=here]")
    assert settled(page)["phase"] == "picking"


def test_a_finger_draws_a_sprint_by_its_line_or_its_edges(new_page, server):
    page = new_page(PHONE)
    page.goto(f"{server.url}/draw")
    assert stroke(page, LOOP[:40], touch=True)["circuit"] is False
    stroke(page, [(10, 4), (10, 20), (16, 40)], "edge", touch=True)
    expect(page.locator("#detail")).to_have_text("Now draw the other edge.")
    stroke(page, [(16, 4), (16, 20), (22, 40)], touch=True)
    expect(page.locator("#headline")).to_contain_text("Sprint · Par:")


def test_a_generated_track_can_be_changed(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/t/{EASY}")
    original = json.loads(download(page, f"api/tracks/{EASY}/track.json"))
    page.get_by_role("link", name="Change the track").click()
    expect(page.locator("#done")).to_be_enabled()
    slick = original["oil"][0]
    stroke(page, [[sum(values) / len(slick) for values in zip(*slick, strict=True)]], "erase")
    track = saved_track(page)
    assert (track["name"], "oil" in track, "code" in track) == (original["name"], False, False)


@pytest.mark.server_only
def test_a_dropped_map_opens_and_a_photo_with_a_gap_is_mended(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/learn")
    files = page.evaluate_handle(
        "() => { const d = new DataTransfer();"
        "d.items.add(new File(['S....F\\n......'], 'strip.txt')); return d; }"
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(page.locator("h1")).to_have_text("strip")

    page.goto(f"{server.url}/draw")
    photo = {
        "name": "drawing.jpg",
        "mimeType": "image/jpeg",
        "buffer": simulate(0, "gap in the outer edge").data,
    }
    page.set_input_files("[data-open]", photo)
    expect(page.locator("#detail")).to_contain_text("An edge has a gap")
    expect(page.locator("#detail")).to_contain_text("or is too pale there. Draw across")
    expect(page.locator("#photo")).to_be_visible()
    edges = [edge for edge in draft_on(page)["edges"] if edge[0] != edge[-1]]
    marked = [float(page.get_attribute("#fault circle", name)) for name in ("cx", "cy")]
    ends = sorted(
        (edge[end] for edge in edges for end in (0, -1)), key=lambda end: math.dist(end, marked)
    )
    stroke(page, ends[:2])
    expect(page.locator("#headline")).to_contain_text("Circuit · Par:")
    assert saved_track(page)["name"] == "drawing"


def test_strokes_on_a_road_lose_nothing_and_marks_on_the_grass_are_no_step(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    stroke(page, LOOP[:40])
    page.fill("#name", "Kept")
    # On a German keyboard.
    page.dispatch_event("main", "keydown", {"key": "z", "code": "KeyY", "ctrlKey": True})
    expect(page.locator("#name")).to_have_value("Kept")
    assert stroke(page, LOOP)["circuit"]
    for tool in ("oil", "island", "checkpoint"):
        assert stroke(page, [(19, 23)], tool)["missed"]
        expect(page.locator("#done")).to_be_enabled()
    stroke(page, [(19, 35), (19, 39), (19, 43)], "edge")
    stroke(page, [(8, 23)], "checkpoint")
    expect(page.locator("#built .checkpoint")).to_have_count(1)
    assert page.evaluate("JSON.parse(sessionStorage['paperrace.draft']).past.length") == 4
    track = saved_track(page)
    assert (len(track["gates"]), track["name"]) == (2, "Kept")
    assert math.dist(track["starts"][2], (19, 39)) < 2


@pytest.mark.server_only
def test_a_road_drawn_with_no_network_is_caught_up_with(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    page.route("**/drafts/check", lambda route: route.fulfill(status=503, body="down"))
    page.wait_for_selector("#board[viewBox]")
    first, *rest = page.evaluate(TO_SCREEN, LOOP + LOOP[:4])
    page.mouse.move(*first)
    page.mouse.down()
    for each in rest:
        page.mouse.move(*each)
    page.mouse.up()
    page.reload()
    expect(page.locator("#headline")).to_contain_text("Waiting")
    page.unroute("**/drafts/check")
    expect(page.locator("#headline")).to_contain_text("Circuit · Par:")


def test_a_released_draft_opens_and_two_tabs_keep_both_their_drawings(new_page, server):
    one = new_page()
    one.goto(f"{server.url}/learn")
    stored = (STORED / "draft-1.json").read_text(encoding="utf-8")
    one.evaluate("text => { localStorage['paperrace.drafts'] = text; }", stored)
    one.goto(f"{server.url}/draw")
    expect(one.locator("#headline")).to_contain_text("Circuit · Par:")
    other = one.context.new_page()
    other.goto(f"{server.url}/draw")
    stroke(other, LOOP[:40], "road")
    other.fill("#name", "Second")
    expect(one.locator("#other-drafts li")).to_have_text(["Second×"])
    one.reload()
    expect(one.locator("#headline")).to_contain_text("Circuit · Par:")
    one.close()
    other.get_by_role("button", name="Old oval", exact=True).click()
    assert len(saved_track(other)["oil"]) == 1


def test_the_sheet_fits_a_phone_held_sideways(new_page, server):
    page = new_page(PHONE | {"viewport": {"width": 740, "height": 340}})
    page.goto(f"{server.url}/draw")
    for part in ("#blank", "#done"):
        page.wait_for_selector(part)
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 340


def test_a_slip_of_the_road_tool_does_not_replace_the_track(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw?track=902-00Q")
    expect(page.locator("#headline")).to_contain_text("Par:")
    before = draft_on(page)
    page.check("[name=tool][value=road]", force=True)
    stroke(page, [(10, 10), (12, 10), (14, 10)])
    expect(page.locator("#toast")).to_contain_text("too short")
    expect(page.locator("#headline")).to_contain_text("Par:")
    assert draft_on(page) == before


@pytest.mark.server_only
def test_a_photo_that_is_cut_off_is_not_said_to_have_a_mere_gap(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    photo = {"name": "cut.jpg", "mimeType": "image/jpeg", "buffer": simulate(4, "cut off").data}
    page.set_input_files("[data-open]", photo)
    expect(page.locator("#detail")).to_contain_text("runs off the picture")
