import json
import re
import shutil

import pytest
from local_server import LocalServer
from locations import STORED
from playing import (
    PHONE,
    add_player,
    button,
    field,
    headline,
    link,
    open_file,
    open_race,
    pick,
    picker,
    settled,
    skip,
    way_back,
    who,
)
from playwright.sync_api import expect

from paperrace.web.server.database import FILE_NAME

RELEASED = json.loads((STORED / "browser-storage-1.json").read_text(encoding="utf-8"))


def open_own_page(page, name):
    who(page).click()
    link(page, f"Page of {name}").click()
    expect(headline(page)).to_have_text(name)


def medal_for(page, track):
    return page.get_by_role("listitem").filter(has=page.get_by_role("img"), has_text=track)


def test_whoever_is_picked_drives_and_solves_and_can_be_removed_and_brought_back(new_page, server):
    page = new_page(PHONE)
    page.goto(f"{server.url}/campaign")
    for name in "Ann", "Bob":
        add_player(page, name)
    pick(page, "Ann")
    button(page, "Drive").tap()
    assert skip(page)["seats"][0]["name"] == "Ann"
    page.goto(f"{server.url}/daily")
    button(page, "Drive").tap()
    settled(page)
    page.goto(server.url)
    expect(way_back(page)).to_be_visible()
    pick(page, "Bob")
    expect(button(page, "Play")).to_be_visible()
    page.goto(f"{server.url}/puzzles?seed=1&level=1&rules=classic-vector")
    expect(who(page)).to_have_text("Bob")

    open_own_page(page, "Ann")
    expect(medal_for(page, "First Bend")).to_have_count(1)
    button(page, "Remove").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Ann: 1 medal")
    button(page, "Remove the player").tap()
    expect(button(page, "Bring them back")).to_be_visible()
    who(page).tap()
    expect(picker(page).get_by_role("listitem")).to_have_text([re.compile("^Bob")])
    page.get_by_role("link", name="those who were removed").tap()
    link(page, "Ann").tap()
    button(page, "Bring them back").tap()
    button(page, "Rename").tap()
    field(page, "Name").fill("bob")
    button(page, "Save the name").tap()
    expect(page.get_by_role("dialog")).to_contain_text("already a player here")
    field(page, "Name").fill("Anna")
    button(page, "Save the name").tap()
    expect(headline(page)).to_have_text("Anna")
    expect(medal_for(page, "First Bend")).to_have_count(1)


@pytest.mark.server_only
def test_a_try_cannot_be_started_for_the_player_who_was_just_on_show(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/campaign")
    add_player(page, "Ann")
    drive = button(page, "Drive")
    drive.hover()
    box, held = drive.bounding_box(), []
    page.route("**/api/campaign?*", lambda route: held.append(route))
    add_player(page, "Bob")
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    held.pop().continue_()
    drive.click()
    assert settled(page)["seats"][0]["name"] == "Bob"


@pytest.mark.server_only
def test_back_and_a_second_tab_show_whoever_is_picked_now(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/daily")
    add_player(page, "Ann")
    page.reload()
    beside = page.context.new_page()
    beside.goto(f"{server.url}/campaign")
    expect(who(beside)).to_have_text("Ann")
    page.goto(f"{server.url}/races")
    add_player(page, "Bob")
    expect(who(beside)).to_have_text("Bob")
    assert page.request.get(f"{server.url}/api/players").headers["cache-control"] == "no-store"
    page.go_back()
    expect(who(page)).to_have_text("Bob")


@pytest.mark.server_only
def test_a_player_whose_name_is_taken_makes_it_longer_and_goes_on(new_page, server):
    host, guest = new_page(), new_page(PHONE)
    open_race(host, server, "NM0-007", "Ann", online=True)
    guest.goto(f"{server.url}/races")
    add_player(guest, "ann")
    guest.goto(host.url)
    button(guest, "Join").tap()
    expect(picker(guest)).to_contain_text("Add a letter")
    field(guest, "Your name from now on").fill("Ann B")
    button(guest, "Save the name").tap()
    expect(host.locator("#seats")).to_contain_text("Ann B")


def test_an_older_tab_wipes_nobody_and_a_namesake_from_a_file_is_offered(new_page, server):
    older = new_page()
    older.goto(f"{server.url}/together")
    expect(button(older, "Red")).to_be_visible()
    page = older.context.new_page()
    page.goto(f"{server.url}/device")
    for name in "маша", "Bob":
        add_player(page, name)
    button(older, "+ Bot").click()
    expect(field(older, "Level of bot 2")).to_be_visible()
    expect(button(older, "маша")).to_be_visible()

    open_file(page, STORED / "players-1.json")
    button(page, "Yes, one person").click()
    open_own_page(page, "маша")
    expect(medal_for(page, "First Bend")).to_have_count(1)
    button(page, "Separate them again").click()
    expect(medal_for(page, "First Bend")).to_have_count(0)


def test_what_a_released_browser_held_is_moved_in_whole(new_page, server, has_server, tmp_path):
    """On a server, with the database that was stored beside it."""
    page = new_page(kept=RELEASED["localStorage"])
    if not has_server:
        return check_moved_in(page, server.url, hidden="Red")
    shutil.copy(STORED / "database-3-family.sqlite3", tmp_path / FILE_NAME)
    with LocalServer(tmp_path) as old:
        page.context.add_cookies(
            [{"name": "paperrace", "value": RELEASED["cookie"], "url": old.url}]
        )
        page.goto(f"{old.url}/health")
        page.evaluate("kept => void Object.assign(localStorage, kept)", RELEASED["localStorage"])
        check_moved_in(page, old.url, hidden="Grisha")
        open_own_page(page, "Grisha")
        expect(medal_for(page, "First Bend")).to_have_count(1)
        page.goto(f"{old.url}/mark?track=lesson-adding")
        link(page, "Adding vectors (2)").click()
        expect(page.get_by_role("rowheader")).to_have_text(["Cy", "Ann"])
        page.close()
    return None


def check_moved_in(page, url, hidden):
    page.goto(url)
    expect(who(page)).to_have_text("Petya")
    expect(page.get_by_role("radio", name="Lines and diagonals")).to_be_checked()
    link(page, "Together here").click()
    expect(page.get_by_role("button", pressed=True)).to_have_text(["Маша", "Petya"])
    expect(page.locator("#race [aria-pressed=false]")).to_have_text(["Olya", hidden])
    expect(field(page, "Assist for Маша")).to_have_value("rails")
    expect(field(page, "Level of bot 1")).to_have_value("pro")
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /struck/.test(key))")
    left = {*page.evaluate("Object.keys(localStorage)")} & RELEASED["localStorage"].keys()
    assert left == {"paperrace.gallery"}
    for name, level in ("Petya", 4), (hidden, 3):
        page.goto(f"{url}/players")
        link(page, name).click()
        expect(page.get_by_text(f"Level {level}", exact=True)).to_be_visible()
    for track, rows in ("lesson-adding", ["Bobmove 2", "Ann7 moves"]), ("NM0-007", ["Di14 moves"]):
        page.goto(f"{url}/mark?track={track}")
        page.get_by_role("link", name="Marked earlier").click()
        expect(page.get_by_role("row")).to_contain_text(rows)
