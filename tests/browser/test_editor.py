import json
import math
import re

import pytest
from locations import STORED
from photos import simulate
from playing import PHONE, button, download, headline, open_file, settled, status, toast, unfold
from playwright.sync_api import expect
from visitors import EASY

LOOP = [
    (19 + (11 + 3 * math.sin(t * 0.3)) * math.cos(t / 10), 23 + 16 * math.sin(t / 10))
    for t in range(63)
]
TO_SCREEN = """(sheet, spots) => spots.map(([x, y]) => {
  const point = new DOMPoint(x, -y).matrixTransform(sheet.getScreenCTM());
  return [point.x, point.y];
})"""


def aim(page, spots, tool=None):
    """Take a tool, and find where on the screen the spots are."""
    sheet = page.get_by_role("img", name="The sheet to draw on")
    expect(sheet).to_have_attribute("viewBox", re.compile(r"\d"))
    if tool:
        page.get_by_role("radio", name=tool).check()
    return sheet.evaluate(TO_SCREEN, spots)


def drag(page, places, *, touch=False):
    first, *rest = places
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


def stroke(page, spots, tool=None, *, touch=False):
    """Draw, and wait for the server's verdict."""
    places = aim(page, spots, tool)
    with page.expect_response("**/drafts/check") as checked:
        drag(page, places, touch=touch)
    return checked.value.json()


def draft_on(page):
    return page.evaluate("JSON.parse(sessionStorage['paperrace.draft']).past.at(-1)")


def saved_track(page):
    button(page, "Done").click()
    page.wait_for_url("**/t/own*")
    file = page.get_by_role("link", name="Track file", include_hidden=True).evaluate(
        "link => link.href"
    )
    return json.loads(download(page, file))


def test_draw_shape_undo_reload_and_race(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    drawn = stroke(page, LOOP)
    expect(headline(page)).to_contain_text("Circuit · Par:")
    bent = stroke(page, [(19, 39), (19, 36), (19, 30)])
    assert bent["board"] != drawn["board"]
    stroke(page, [(19, 30), (19, 20), (19, 9)])
    expect(status(page)).to_contain_text("runs into itself")
    expect(page.locator("#fault circle")).to_have_count(1)
    expect(button(page, "Done")).to_be_disabled()
    button(page, "Undo").click()
    expect(page.locator("#fault circle")).to_have_count(0)
    button(page, "Redo").click()
    expect(page.locator("#fault circle")).to_have_count(1)
    page.keyboard.press("Control+z")
    button(page, "Wider").click()
    button(page, "Reverse").click()
    stroke(page, [(8, 23)], "Island")
    stroke(page, [(30, 20)], "Oil")
    stroke(page, [(19, 7)], "Start")
    page.get_by_label("Track name").fill("Ann’s <loop>")
    page.reload()
    track = saved_track(page)
    assert (track["name"], len(track["road"]), len(track["oil"])) == ("Ann’s <loop>", 3, 1)
    assert math.dist(track["starts"][2], (19, 7)) < 2
    assert track["starts"][-1][0] < track["starts"][2][0]
    button(page, "Start the race").click()
    assert settled(page)["phase"] == "picking"


@pytest.mark.server_only
def test_a_finger_draws_a_sprint_by_its_line_or_its_edges(new_page, server):
    page = new_page(PHONE)
    page.goto(f"{server.url}/draw")
    assert stroke(page, LOOP[:40], touch=True)["circuit"] is False
    stroke(page, [(10, 4), (10, 20), (16, 40)], "Edges", touch=True)
    expect(page.get_by_text("Now draw the other edge.", exact=True)).to_be_visible()
    stroke(page, [(16, 4), (16, 20), (22, 40)], touch=True)
    expect(headline(page)).to_contain_text("Sprint · Par:")


def test_a_generated_track_can_be_changed(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/t/{EASY}")
    original = json.loads(download(page, f"api/tracks/{EASY}/track.json"))
    unfold(page, "Send, keep")
    page.get_by_role("link", name="Change the track").click()
    expect(button(page, "Done")).to_be_enabled()
    slick = original["oil"][0]
    stroke(page, [[sum(values) / len(slick) for values in zip(*slick, strict=True)]], "Erase")
    track = saved_track(page)
    assert (track["name"], "Oil" in track, "code" in track) == (original["name"], False, False)


@pytest.mark.server_only
def test_a_dropped_map_opens_and_a_photo_with_a_gap_is_mended(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/learn")
    files = page.evaluate_handle(
        "() => { const d = new DataTransfer();"
        "d.items.add(new File(['S....F\\n......'], 'strip.txt')); return d; }"
    )
    page.get_by_role("main").dispatch_event("drop", {"dataTransfer": files})
    expect(headline(page)).to_have_text("strip")

    page.goto(f"{server.url}/draw")
    photo = {
        "name": "drawing.jpg",
        "mimeType": "image/jpeg",
        "buffer": simulate(0, "gap in the outer edge").data,
    }
    open_file(page, photo)
    expect(status(page)).to_contain_text("An edge has a gap")
    expect(status(page)).to_contain_text("or is too pale there. Draw across")
    expect(page.locator("#photo")).to_be_visible()
    edges = [edge for edge in draft_on(page)["edges"] if edge[0] != edge[-1]]
    marked = [float(page.get_attribute("#fault circle", name)) for name in ("cx", "cy")]
    ends = sorted(
        (edge[end] for edge in edges for end in (0, -1)), key=lambda end: math.dist(end, marked)
    )
    stroke(page, ends[:2])
    expect(headline(page)).to_contain_text("Circuit · Par:")
    assert saved_track(page)["name"] == "drawing"


@pytest.mark.server_only
def test_strokes_on_a_road_lose_nothing_and_marks_on_the_grass_are_no_step(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    stroke(page, LOOP[:40])
    page.get_by_label("Track name").fill("Kept")
    # On a German keyboard.
    page.get_by_role("main").dispatch_event(
        "keydown", {"key": "z", "code": "KeyY", "ctrlKey": True}
    )
    expect(page.get_by_label("Track name")).to_have_value("Kept")
    assert stroke(page, LOOP)["circuit"]
    for tool in ("Oil", "Island", "Checkpoint"):
        assert stroke(page, [(19, 23)], tool)["missed"]
        expect(button(page, "Done")).to_be_enabled()
    stroke(page, [(19, 35), (19, 39), (19, 43)], "Edges")
    stroke(page, [(8, 23)], "Checkpoint")
    # The second keeps a car from turning back after the first.
    expect(page.locator("#built .checkpoint")).to_have_count(2)
    assert page.evaluate("JSON.parse(sessionStorage['paperrace.draft']).past.length") == 4
    track = saved_track(page)
    assert (len(track["gates"]), track["name"]) == (3, "Kept")
    assert math.dist(track["starts"][2], (19, 39)) < 2


@pytest.mark.server_only
def test_a_road_drawn_with_no_network_is_caught_up_with(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    page.route("**/drafts/check", lambda route: route.fulfill(status=503, body="down"))
    drag(page, aim(page, LOOP + LOOP[:4]))
    page.reload()
    expect(headline(page)).to_contain_text("Waiting")
    page.unroute("**/drafts/check")
    expect(headline(page)).to_contain_text("Circuit · Par:")


def test_a_released_draft_opens_and_two_tabs_keep_both_their_drawings(new_page, server):
    one = new_page()
    one.goto(f"{server.url}/learn")
    stored = (STORED / "draft-1.json").read_text(encoding="utf-8")
    one.evaluate("text => { localStorage['paperrace.drafts'] = text; }", stored)
    one.goto(f"{server.url}/draw")
    expect(headline(one)).to_contain_text("Circuit · Par:")
    other = one.context.new_page()
    other.goto(f"{server.url}/draw")
    stroke(other, LOOP[:40], "Road")
    other.get_by_label("Track name").fill("Second")
    expect(one.get_by_role("listitem")).to_have_text(["Second×"])
    one.reload()
    expect(headline(one)).to_contain_text("Circuit · Par:")
    one.close()
    button(other, "Old oval").click()
    assert len(saved_track(other)["oil"]) == 1


@pytest.mark.server_only
def test_the_sheet_fits_a_phone_held_sideways(new_page, server):
    page = new_page(PHONE | {"viewport": {"width": 740, "height": 340}})
    page.goto(f"{server.url}/draw")
    for part in page.locator("#blank"), button(page, "Done"):
        expect(part).to_be_visible()
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 340


@pytest.mark.server_only
def test_a_slip_of_the_road_tool_does_not_replace_the_track(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw?track=902-00Q")
    expect(headline(page)).to_contain_text("Par:")
    before = draft_on(page)
    page.get_by_role("radio", name="Road").check(force=True)
    stroke(page, [(10, 10), (12, 10), (14, 10)])
    expect(toast(page)).to_contain_text("too short")
    expect(headline(page)).to_contain_text("Par:")
    assert draft_on(page) == before


@pytest.mark.server_only
def test_a_photo_that_is_cut_off_is_not_said_to_have_a_mere_gap(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    photo = {"name": "cut.jpg", "mimeType": "image/jpeg", "buffer": simulate(4, "cut off").data}
    open_file(page, photo)
    expect(status(page)).to_contain_text("runs off the picture")


@pytest.mark.server_only
def test_an_eight_that_stops_short_of_its_crossing_closes(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    eight = [(19 + 12 * math.sin(t / 10), 23 + 18 * math.sin(t / 20)) for t in range(122)]
    assert math.dist(eight[0], eight[-1]) > 6
    assert stroke(page, eight)["circuit"]
    assert len(saved_track(page)["gates"]) == 3


@pytest.mark.server_only
def test_after_a_reload_the_second_edge_is_drawn_with_the_same_tool(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/draw")
    stroke(page, [*LOOP, LOOP[0]], "Edges")
    page.reload()
    expect(status(page)).to_contain_text("Now draw the other edge")
    assert stroke(page, [(19 + (x - 19) / 2, 23 + (y - 23) / 1.5) for x, y in [*LOOP, LOOP[0]]])[
        "circuit"
    ]


def test_a_phone_shows_the_name_and_a_renamed_track_is_listed_once(new_page, server):
    page = new_page(PHONE)
    page.goto(f"{server.url}/draw")
    name = page.get_by_label("Track name")
    for control in name, button(page, "Clean sheet"), page.get_by_text("Open", exact=True):
        expect(control).to_be_in_viewport(ratio=1)
    stroke(page, LOOP, touch=True)
    name.fill("First")
    saved_track(page)
    page.go_back()
    expect(name).to_have_value("First")
    name.fill("Second")
    saved_track(page)
    unfold(page, "Send, keep")
    page.get_by_role("link", name="Change the track").click()
    expect(name).to_have_value("Second")
    name.fill("Third")
    saved_track(page)
    page.goto(f"{server.url}/draw")
    expect(status(page)).to_contain_text("Draw the road in one stroke")
    expect(name).to_have_value("")
    page.goto(f"{server.url}/tracks")
    expect(page.get_by_role("link", name=re.compile("First|Second|Third"))).to_have_text(
        [re.compile("Third")]
    )
    older = page.get_by_role("link", name="Third").evaluate("(link) => link.href")
    button(page, "Rename").click()
    expect(page.get_by_role("textbox", name="Name")).to_have_value("Third")
    page.get_by_role("textbox", name="Name").fill("Fourth")
    button(page, "Save the name").click()
    expect(page.locator("#my-tracks b")).to_have_text(["Fourth"])
    button(page, "Remove").click()
    button(page, "Take it off the list").click()
    expect(page.get_by_text("No tracks yet.")).to_be_visible()
    page.goto(older)
    expect(page.get_by_role("heading", level=1)).to_have_text("Third")


@pytest.mark.server_only
def test_a_track_that_was_only_looked_at_is_no_unfinished_drawing(new_page, server):
    page = new_page()
    for track in EASY, "cup-heart":
        page.goto(f"{server.url}/draw?track={track}")
        expect(button(page, "Done")).to_be_enabled()
    page.reload()
    expect(button(page, "Done")).to_be_enabled()
    expect(page.locator("#other-drafts")).to_be_hidden()
