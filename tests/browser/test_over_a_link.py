import re
import shutil
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from playing import PHONE, fetch, press, race_to_the_end, set_up, settled, take_turn
from playwright.sync_api import expect
from visitors import EASY, SHORT

pytestmark = pytest.mark.server_only


def test_two_browsers_race_through_a_restart_while_a_third_watches(new_page, server):
    host, guest, latecomer = new_page(), new_page(PHONE, locale="ru"), new_page()
    set_up(host, f"{server.url}/t/{SHORT}", ["[red]"], button="online")
    expect(host.locator("#invite")).to_contain_text("works only on this computer")
    link = host.input_value("#link")
    guest.goto(link)
    guest.get_by_label("Имя").fill("Маша 🏎")
    guest.tap("#join-button")
    expect(host.locator("#seats")).to_contain_text("Маша 🏎")
    expect(host.locator("#link")).to_be_visible()
    assert guest.evaluate("JSON.parse(localStorage['paperrace.players'])[0].car") == 0
    host.click("#add-bot button")
    expect(guest.locator("#seats li")).to_have_count(3)
    expect(guest.locator("#begin")).to_be_hidden()
    host.click("#begin")
    expect(host.locator("#lobby")).to_be_hidden()

    def next_turn():
        view = settled(host)
        mover = host if view["seats"][view["active"]]["name"] == "[red]" else guest
        return take_turn(mover, touch=mover is guest)

    for _ in range(6):
        view = next_turn()
    latecomer.goto(link)
    expect(latecomer.locator("#controls")).to_be_hidden()
    host.click("#undo")
    expect(guest.locator("#vote")).to_contain_text("[red] просит вернуть")
    guest.tap("#agree")
    expect(host.locator("#vote")).to_be_hidden()
    assert len(fetch(host)["turns"]) < len(view["turns"])

    server.stop(kill=True)
    expect(guest.locator("#offline")).to_be_visible()
    server.start()
    for page in host, guest:
        expect(page.locator("#offline")).to_be_hidden()

    while view["phase"] != "over":
        view = next_turn()
    expect(latecomer.locator("#results li")).to_have_count(3)
    expect(guest.locator("#host-decides")).to_be_visible()
    host.click("#rematch")
    expect(guest.locator("#headline")).to_have_text("Ждём игроков")
    assert guest.url == link


def invite(new_page, server, *guests):
    """A lobby whose host has left the usual line-up as it was."""
    host = new_page()
    host.goto(f"{server.url}/t/{EASY}?rules=classic-vector")
    host.click("[name=online]")
    assert [seat["bot"] for seat in settled(host)["seats"]] == [None]
    expect(host.locator("#link")).to_be_in_viewport()
    pages = [new_page() for _ in guests]
    for page, name in zip(pages, guests, strict=True):
        page.goto(host.url)
        page.get_by_label("Name").fill(name)
        page.click("#join-button")
        expect(host.locator("#seats")).to_contain_text(name)
    return host, *pages


def test_a_lobby_survives_double_clicks_lost_answers_and_a_change_of_rules(new_page, server):
    host, bob = invite(new_page, server, "Bob")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host.route("**/join", lose_the_answer, times=1)
    host.click("#add-bot button")
    expect(host.locator("#seats li")).to_have_count(3)
    host.get_by_label("Remove Bob").dblclick(delay=120)
    expect(bob.locator("#toast")).to_contain_text("removed Bob")
    assert [seat["name"] for seat in fetch(host)["seats"]] == ["Red", "Learner"]
    expect(host.locator("#toast")).to_be_empty()

    bob.get_by_label("Name").fill("Rober")
    host.click("#hosting summary")
    host.check("[name=preset][value=family]")
    with bob.expect_navigation(), host.expect_navigation():
        host.get_by_role("button", name="Apply").click()
    expect(bob.get_by_label("Name")).to_have_value("Rober")
    for count in range(3, 9):
        host.click("#add-bot button")
        expect(host.locator("#seats li")).to_have_count(count)
    expect(bob.locator("#detail")).to_contain_text("full")
    host.click("#begin")
    expect(bob.locator("#detail")).to_contain_text("You are watching")


def test_a_lobby_offers_no_button_before_its_script_can_answer(new_page, server):
    (host,) = invite(new_page, server)
    script = "**/room/room.js*"
    idle = {"body": "export function start() {}", "content_type": "text/javascript"}
    host.route(script, lambda route: route.fulfill(**idle))
    host.reload()
    expect(host.locator("#headline")).to_be_visible()
    expect(host.locator("#begin")).to_be_attached()
    expect(host.locator("#begin")).to_be_hidden()
    host.unroute(script)
    host.reload()
    host.click("#add-bot button")
    expect(host.locator("#seats li")).to_have_count(2)


def test_plans_reactions_alerts_and_a_car_taken_back(new_page, server):
    host, bob = invite(new_page, server, "Bob")
    host.select_option("[name=timer]", "300")
    expect(bob.locator("#table")).to_have_attribute("data-revision", "3")
    host.click("#begin")
    first, second = (bob, host) if settled(host, 3)["seats"][0]["name"] == "Bob" else (host, bob)
    for page in first, second:
        take_turn(page)
    # A device whose own clock is an hour out still shows the true time.
    second.clock.set_system_time(time.time() + 3600)
    second.reload()
    expect(second.locator("#clock")).to_have_text(re.compile(r"5:00|4:[345]\d"))

    second.get_by_role("button", name="Plan my move").click()
    expect(second.locator(".targets-layer:not(.watching)")).to_have_count(1)
    press(second, second.locator(".target.moved[data-move='0,0']"))
    expect(second.locator("#go")).to_have_text("Drop my plan")
    second.click("#react")
    second.get_by_role("button", name="Bravo").click()
    expect(first.locator("#bubbles")).to_contain_text("Bravo")
    take_turn(first, (0, 0))
    expect(first.locator("#round")).to_contain_text("Round 2")
    expect(first.locator("link[rel=icon]")).to_have_attribute("href", "static/icon-turn.svg")
    elsewhere = first.context.new_page()
    for path in "", "races":
        elsewhere.goto(f"{server.url}/{path}")
        expect(elsewhere.locator("mark")).to_have_text("Your turn")

    host.click("#open-menu")
    questions = []
    host.once("dialog", lambda question: (questions.append(question.message), question.accept()))
    host.locator("#seats li", has_text="Bob").get_by_role("button").click()
    expect(bob.locator("#toast")).to_contain_text("A bot is now driving")
    assert "Bob is still here" in questions[0]
    bob.locator("#hold-up").get_by_role("button", name="Take it back").click()
    expect(bob.locator("#hold-up")).to_be_hidden()


def test_a_silent_connection_is_noticed_and_a_restored_backup_is_followed(
    new_page, server, tmp_path
):
    page = new_page()
    set_up(page, f"{server.url}/t/{EASY}", ["Ann"])
    take_turn(page)
    database = server.folder / "paperrace.sqlite3"
    with (
        closing(sqlite3.connect(database)) as live,
        closing(sqlite3.connect(tmp_path / "copy")) as copy,
    ):
        live.backup(copy)
    for _ in range(2):
        take_turn(page)
    # A suspended process answers nothing, and closes nothing.
    process = psutil.Process(server.process.pid)
    process.suspend()
    expect(page.locator("#offline")).to_be_visible(timeout=12_000)
    server.stop(kill=True)
    for each in server.folder.iterdir():
        each.unlink()
    shutil.copy(tmp_path / "copy", database)
    server.start()
    expect(page.locator("#round")).to_contain_text("Round 1")
    assert len(take_turn(page)["turns"]) == 1


def test_a_long_race_comes_in_parts_and_a_page_that_fell_behind_catches_up(new_page, server):
    page, sizes = new_page(), []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: sizes.append(len(text)))
    )
    set_up(page, f"{server.url}/t/{EASY}", ["Ann"], preset="vector")
    take_turn(page)
    play = """async ([count, move]) => {
      const room = `api/rooms/${location.pathname.split("/").pop()}`;
      let { revision } = await (await fetch(room)).json();
      for (let turn = 0; turn < count; turn += 1) {
        const how = { method: "POST", headers: { "Content-Type": "application/json" } };
        const body = JSON.stringify({ revision, move });
        ({ revision } = await (await fetch(`${room}/move`, { ...how, body })).json());
      }
    }"""

    def turns_on_show():
        settled(page)
        page.locator(".zoom .open-replay").dispatch_event("click")
        count = page.get_attribute("#scrubber", "max")
        page.click("#replay .back-to-race")
        return int(count)

    page.evaluate(play, [40, [0, 0]])
    assert turns_on_show() == 40
    early = max(sizes)
    page.evaluate(play, [60, [0, 0]])
    assert turns_on_show() == 100
    assert max(sizes) < early + 100
    view = fetch(page)
    page.click("#undo")
    settled(page, view["revision"])
    assert turns_on_show() == 99


def test_the_results_tell_of_a_bots_moves_and_lose_the_name_of_one_who_deletes(new_page, server):
    host, guest = new_page(), new_page()
    set_up(host, f"{server.url}/t/{SHORT}", ["Ann"], preset="vector", button="online")
    guest.goto(host.url)
    guest.get_by_label("Name").fill("Bob")
    guest.click("#join-button")
    expect(host.locator("#seats")).to_contain_text("Bob")
    host.click("#begin")
    guest.click("#open-menu")
    guest.get_by_role("button", name="Hand to a bot").click()
    expect(host.locator("#standings")).to_contain_text("a bot is standing in")
    guest.goto(f"{server.url}/device")
    race_to_the_end(host)
    expect(host.locator("#results li").filter(has_text="made by a bot")).to_contain_text("Bob")
    guest.goto(host.url)
    expect(guest.locator("#results")).to_contain_text("Ann")
    host.goto(f"{server.url}/device")
    host.once("dialog", lambda question: question.accept())
    host.click("#delete")
    expect(guest.locator("#results")).to_contain_text("Driver 1")
    expect(guest.locator("#rematch")).to_be_visible()
    assert "Ann" not in str(fetch(guest))
