import json
import re
import shutil
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from playing import (
    PHONE,
    add_player,
    agree,
    button,
    choose_rules,
    fetch,
    field,
    give_name,
    headline,
    open_race,
    picker,
    press,
    results,
    set_up,
    settled,
    skip,
    status,
    take_turn,
    toast,
    turns,
    who,
)
from playwright.sync_api import expect
from visitors import EASY, SHORT

pytestmark = pytest.mark.server_only
SILENCE_MS = 7000
"""After this long with no word, a page gives its connection up."""


def seat(page, name):
    return page.get_by_role("listitem").filter(has_text=name)


def seats(page):
    """In the lobby, where the list has no name."""
    return page.locator("#seats").get_by_role("listitem")


def offline(page):
    return page.get_by_text(re.compile("No connection|Нет связи"))


def test_two_browsers_race_through_a_restart_while_a_third_watches(new_page, server):
    host, guest, latecomer = new_page(), new_page(PHONE, locale="ru"), new_page()
    set_up(host, f"{server.url}/t/{SHORT}", "[red]", then="With a friend")
    expect(host.get_by_text("works only on this computer")).to_be_visible()
    address = field(host, "Link to this race").input_value()
    guest.goto(address)
    expect(host.get_by_text("Watching, with no car: 1")).to_be_visible()
    button(guest, "Участвовать").tap()
    give_name(guest, "[RED]")
    expect(picker(guest)).to_contain_text("уже занято")
    expect(who(guest)).to_have_text("Красный")
    give_name(guest, "Маша 🏎")
    expect(seat(host, "Маша 🏎")).to_be_visible()
    expect(host.get_by_text("Watching, with no car")).to_be_hidden()
    expect(field(host, "Link to this race")).to_be_visible()
    button(host, "+ Bot").click()
    expect(seats(guest)).to_have_count(3)
    expect(button(guest, "На старт!")).to_be_hidden()
    button(host, "Start the race").click()
    expect(button(host, "Start the race")).to_be_hidden()

    def mover():
        view = settled(host)
        return host if view["seats"][view["active"]]["name"] == "[red]" else guest

    def a_turn_each():
        for _ in range(2):
            page = mover()
            take_turn(page, touch=page is guest)

    for _ in range(2):
        a_turn_each()
    before = len(turns(host))
    latecomer.goto(address)
    settled(latecomer)
    expect(latecomer.get_by_role("region", name="Your move")).to_be_hidden()
    button(host, "Undo").click()
    expect(guest.get_by_text("[red] просит вернуть")).to_be_visible()
    waiting = host.get_by_text("to allow the undo")
    expect(waiting).to_be_visible()
    button(guest, "Разрешить").tap()
    expect(waiting).to_be_hidden()
    assert len(turns(host)) < before

    server.stop(kill=True)
    expect(offline(guest)).to_be_visible()
    server.start()
    for page in host, guest:
        expect(offline(page)).to_be_hidden()

    a_turn_each()
    while skip(mover())["phase"] != "over":
        pass
    expect(results(latecomer)).to_have_count(3)
    expect(guest.locator("#host-decides")).to_be_visible()
    button(host, "Race again").click()
    expect(headline(guest)).to_have_text("Ждём игроков")
    assert guest.url == address


def join(host, guest):
    guest.goto(host.url)
    button(guest, "Join").click()
    give_name(guest, "Bob")
    expect(seat(host, "Bob")).to_be_visible()


def test_a_lobby_survives_double_clicks_lost_answers_and_a_change_of_rules(new_page, server):
    host, bob = new_page(), new_page()
    host.goto(f"{server.url}/t/{EASY}?rules=classic-vector")
    button(host, "With a friend").click()
    assert [each["bot"] for each in settled(host)["seats"]] == [None]
    expect(field(host, "Link to this race")).to_be_in_viewport()
    join(host, bob)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host.route("**/join*", lose_the_answer, times=1)
    button(host, "+ Bot").click()
    expect(seats(host)).to_have_count(3)
    host.get_by_label("Remove Bob").dblclick(delay=120)
    expect(toast(bob)).to_contain_text("removed Bob")
    assert [each["name"] for each in fetch(host)["seats"]] == ["Red", "Learner"]
    expect(toast(host)).to_be_empty()

    host.get_by_text("Change the track or the rules").click()
    with bob.expect_navigation(), host.expect_navigation():
        choose_rules(host, "Five points")
    expect(bob.get_by_text("Rules: Five points, house rules").first).to_be_visible()
    expect(who(bob)).to_have_text("Bob")
    for count in range(3, 9):
        button(host, "+ Bot").click()
        expect(seats(host)).to_have_count(count)
    expect(status(bob)).to_contain_text("full")
    questions = agree(host)
    button(host, "Start the race").click()
    expect(status(bob)).to_contain_text("You are watching")
    assert "No friend has joined" in questions[0]


def test_a_double_tap_joins_once_and_undoes_once_and_a_notice_is_told_once(new_page, server):
    host, bob = new_page(), new_page(PHONE)
    open_race(host, server, EASY, "Ann", preset="vector", online=True)
    bob.goto(host.url)
    add_player(bob, "Bob")

    def double_tap(control):
        """The taps carry their own times, however slow the test."""
        box, now = control.bounding_box(), time.time()
        finger = bob.context.new_cdp_session(bob)
        for seconds in 0, 0.5:
            revision = settled(bob)["revision"]
            point = {"x": box["x"] + box["width"] - 15, "y": box["y"] + box["height"] / 2}
            for kind, points in ("touchStart", [point]), ("touchEnd", []):
                event = {"type": kind, "touchPoints": points, "timestamp": now + seconds}
                finger.send("Input.dispatchTouchEvent", event)
            settled(bob, revision - bool(seconds))
        return revision

    assert double_tap(button(bob, "Join")) == fetch(bob)["revision"]
    host.get_by_label("Remove Bob").click()
    expect(toast(bob)).to_contain_text("removed Bob")
    again = bob.context.new_page()
    again.goto(host.url)
    settled(again)
    expect(toast(again)).to_be_empty()
    again.close()

    open_race(bob, server, EASY, "Bob", "Eve", preset="vector")
    skip(bob, 6)
    double_tap(button(bob, "Undo"))
    bob.get_by_role("button", name="Stand still.").press("Enter")
    expect(bob.get_by_text("Round 3 ·")).to_be_visible()


def test_a_race_over_days_is_asked_about_and_its_refusal_shows_over_the_menu(new_page, server):
    host, bob = new_page(), new_page()
    open_race(host, server, EASY, "Ann", online=True)
    join(host, bob)
    button(host, "Start the race").click()
    button(host, "Menu").click()
    questions = agree(host)
    host.get_by_label("Pace").select_option(label="Over days: one day a move")
    expect(toast(bob)).to_contain_text("Over days")
    assert "only while everyone is here" in questions[0]
    bob.close()
    expect(seat(host, "Bob").first).to_contain_text("away")
    host.get_by_label("Pace").select_option(label="30 s a move")
    expect(toast(host.get_by_role("dialog"))).to_contain_text("only while everyone is here")


def test_plans_reactions_alerts_and_a_car_taken_back(page_with_clock, server):
    host, bob = page_with_clock(), page_with_clock()
    open_race(host, server, EASY, "Ann", preset="classic-vector", online=True)
    join(host, bob)
    host.get_by_label("Pace").select_option(label="5 min a move")
    expect(toast(bob)).to_have_text("Pace: 5 min a move")
    button(host, "Start the race").click()
    first, second = (bob, host) if settled(host, 3)["seats"][0]["name"] == "Bob" else (host, bob)
    for page in first, second:
        skip(page, 1)
    # A device whose own clock is an hour out still shows the true time.
    second.clock.set_system_time(time.time() + 3600)
    second.reload()
    expect(second.get_by_role("timer")).to_have_text(re.compile(r"5:00|4:[345]\d"))

    second.get_by_role("button", name="Plan my move").click()
    press(second, second.get_by_role("button", name="Stand still."))
    expect(button(second, "Drop my plan")).to_be_visible()
    button(second, "React").click()
    second.get_by_role("button", name="Bravo").click()
    expect(first.get_by_role("status").filter(has_text="Bravo")).to_have_count(1)
    take_turn(first, (0, 0))
    expect(first.get_by_text("Round 2 ·")).to_be_visible()
    expect(first.locator("link[rel=icon]")).to_have_attribute("href", "static/icon-turn.svg")
    elsewhere = first.context.new_page()
    for path in "", "races":
        elsewhere.goto(f"{server.url}/{path}")
        expect(elsewhere.get_by_role("mark")).to_have_text("Your turn")

    button(host, "Menu").click()
    questions = agree(host)
    button(seat(host, "Bob"), "Hand to a bot").click()
    expect(toast(bob)).to_contain_text("A bot is now driving")
    assert "Bob is still here" in questions[0]
    button(bob, "Take it back").click()
    expect(bob.get_by_text("A bot is driving your car.")).to_be_hidden()


def test_a_silent_connection_is_noticed_and_a_restored_backup_is_followed(
    page_with_clock, server, tmp_path
):
    page = page_with_clock()
    open_race(page, server, EASY, "Ann")
    skip(page, 1)
    database = server.folder / "paperrace.sqlite3"
    with (
        closing(sqlite3.connect(database)) as live,
        closing(sqlite3.connect(tmp_path / "copy")) as copy,
    ):
        live.backup(copy)
    skip(page, 2)
    # A suspended process answers nothing, and closes nothing.
    process = psutil.Process(server.process.pid)
    process.suspend()
    page.clock.fast_forward(SILENCE_MS)
    expect(offline(page)).to_be_visible(timeout=12_000)
    server.stop(kill=True)
    for each in server.folder.iterdir():
        each.unlink()
    shutil.copy(tmp_path / "copy", database)
    server.start()
    expect(page.get_by_text("Round 1 ·")).to_be_visible()
    take_turn(page)
    assert len(turns(page)) == 1


def test_a_long_race_comes_in_parts_and_a_page_that_fell_behind_catches_up(new_page, server):
    page, sizes, lost = new_page(), [], set()

    def relay(socket):
        def pass_on(text):
            sizes.append(len(text))
            if json.loads(text).get("revision") not in lost:
                socket.send(text)

        socket.connect_to_server().on_message(pass_on)

    def turns_on_show():
        button(page, "Replay").dispatch_event("click")
        count = page.get_by_role("slider", name="Round").get_attribute("max")
        button(page, "Back").click()
        return int(count)

    page.route_web_socket("**/news*", relay)
    open_race(page, server, EASY, "Ann", preset="vector")
    revision = skip(page, 1)["revision"]
    # The page hears of only the last of these moves, which comes without the first ones.
    lost.update(range(revision + 1, revision + 40))
    skip(page, 40, move=(0, 0))
    assert turns_on_show() == 40
    early = max(sizes)
    view = skip(page, 10, move=(0, 0))
    assert turns_on_show() == 50
    assert max(sizes) < early + 100
    button(page, "Undo").click()
    settled(page, view["revision"])
    assert turns_on_show() == 49


def test_the_results_tell_of_a_bots_moves_and_lose_the_name_of_one_who_deletes(new_page, server):
    host, guest = new_page(), new_page()
    open_race(host, server, SHORT, "Ann", preset="vector", online=True)
    join(host, guest)
    button(host, "Start the race").click()
    button(guest, "Menu").click()
    guest.get_by_role("button", name="Hand to a bot").click()
    expect(host.get_by_role("list", name="Positions")).to_contain_text("a bot is standing in")
    guest.goto("about:blank")
    skip(host)
    expect(results(host).filter(has_text="made by a bot")).to_contain_text("Bob")
    guest.goto(host.url)
    expect(results(guest).filter(has_text="Ann")).to_be_visible()
    host.goto(f"{server.url}/device")
    agree(host)
    button(host, "Delete everything of mine").click()
    expect(results(guest).filter(has_text="Driver 1")).to_be_visible()
    expect(button(guest, "Race again")).to_be_visible()
    assert "Ann" not in str(fetch(guest))


@pytest.mark.server_only
def test_a_host_gives_a_name_before_friends_see_it(new_page, server):
    page = new_page(PHONE)
    page.goto(f"{server.url}/friend")
    button(page, "Get the link").tap()
    give_name(page, "Ann")
    assert [seat["name"] for seat in settled(page)["seats"]] == ["Ann"]
