import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playing import (
    PHONE,
    add_player,
    agree,
    button,
    either,
    field,
    give_name,
    headline,
    link,
    open_file,
    pick,
    post,
    retire,
    settled,
    skip,
    take_turn,
    toast,
    way_back,
)
from playwright.sync_api import expect
from visitors import SHORT

from paperrace.tracks.recipe import track_of_the_day

REFRESH_MS = 4000
"""How often a challenge's page asks for its table."""


def medals(page, won):
    return page.get_by_role("heading", name=f"Medals: {won} of 30")


def the_table(page):
    return page.get_by_role("group", name=either("The table", "Таблица"))


def open_challenge(teacher, server):
    made = post(teacher, server, "challenges", tracks=[SHORT], rules={"preset": "family"})
    teacher.goto(f"{server.url}/{made['url']}")
    return teacher.url


def private_link(page):
    button(page, "Make a private link").click()
    expect(field(page, "Your private link")).not_to_have_value("")
    return field(page, "Your private link").input_value()


def test_a_medal_is_won_raced_again_and_carried_to_another_device(
    new_page, server, has_server, tmp_path
):
    page = new_page()
    page.goto(server.url)
    page.get_by_role("link", name="Campaign").click()
    button(page, "Drive").click()
    skip(page)
    expect(field(page, "Star, with assist")).to_be_visible()
    expect(button(page, "Next track")).to_contain_class("primary")
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    take_turn(page)
    expect(page.locator(".ghost")).to_have_count(1)

    page.goto(f"{server.url}/device")
    with page.expect_download() as saved:
        button(page, "Save as a file").click()
    saved.value.save_as(tmp_path / "mine.json")
    devices = [page]
    if has_server:
        devices.append(phone := new_page(PHONE))
        phone.goto(private_link(page))
        button(phone, "Connect this device").tap()
        link(phone, "Red").tap()
        phone.get_by_role("link", name="Campaign").tap()
        expect(medals(phone, 1)).to_be_visible()
        phone.goto(server.url)
        expect(way_back(phone)).to_be_visible()

    agree(page)
    with page.expect_navigation():
        button(page, "Delete everything of mine").click()
    for each in devices:
        each.goto(f"{server.url}/campaign")
        expect(medals(each, 0)).to_be_visible()
    page.goto(f"{server.url}/device")
    open_file(page, tmp_path / "mine.json")
    expect(toast(page)).to_contain_text("New results: 1")
    page.goto(f"{server.url}/campaign")
    expect(medals(page, 1)).to_be_visible()


def test_the_daily_shares_the_first_try_with_its_help(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/daily")
    button(page, "Drive").click()
    skip(page, 3)
    retire(page)
    page.get_by_role("link", name="My result").click()
    shared = page.get_by_role("textbox", name="Your result")
    expect(shared).to_have_value(re.compile("Nine points\ndid not finish · with warnings, 2 hints"))
    page.get_by_role("radio", name="Lines and diagonals").check()
    expect(button(page, "Drive")).to_be_visible()
    page.get_by_role("radio", name="Nine points").check()
    expect(shared).to_be_visible()
    page.get_by_role("link", name="not driven").first.click()
    expect(button(page, "Drive")).to_be_visible()


@pytest.mark.server_only
def test_a_teacher_makes_a_challenge_and_a_pupil_drives_it(page_with_clock, server):
    teacher = page_with_clock()
    teacher.goto(f"{server.url}/challenges?track={SHORT}")
    teacher.get_by_label("Title").fill("5 <B>")
    button(teacher, "Make the challenge").click()
    expect(headline(teacher)).to_have_text("5 <B>")
    pupil = page_with_clock(PHONE, locale="ru")
    pupil.goto(field(teacher, "Link to this challenge").input_value())
    expect(pupil.get_by_text("Пройди эту трассу, чтобы увидеть линии")).to_be_visible()
    button(pupil, "Поехали").tap()
    give_name(pupil, "=Маша 🏎")
    skip(pupil)
    expect(link(pupil, "Таблица")).to_contain_class("primary")
    expect(button(pupil, "Где потеряно время")).to_be_hidden()
    link(pupil, "Таблица").tap()
    expect(pupil.get_by_text("Осталось 2 попытки.")).to_be_visible()
    teacher.clock.fast_forward(REFRESH_MS)
    for page in pupil, teacher:
        expect(the_table(page)).to_contain_text("=Маша 🏎")
        expect(page.locator(".cars-layer > g")).to_have_count(1)
    add_player(pupil, "Петя")
    expect(pupil.locator(".cars-layer > g")).to_have_count(0)
    pick(pupil, "=Маша 🏎")
    agree(teacher)
    teacher.get_by_label("Remove =Маша").click()
    expect(teacher.get_by_text("Nobody has driven yet.")).to_be_visible()
    pupil.clock.fast_forward(REFRESH_MS)
    expect(button(pupil, "Поехали")).to_be_disabled()


def test_bots_are_offered_from_the_weakest_up(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/t/cup-first-bend")
    levels = [f"Bot: {level}" for level in ("Learner", "Amateur", "Pro", "Champion")]
    expect(page.get_by_label("Level of bot").locator("option")).to_have_text(levels)


@pytest.mark.server_only
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_daily_is_that_of_the_players_own_date(blank_page, server, zone):
    """These two never share a date, so one of them differs from UTC."""
    page = blank_page(timezone_id=zone)
    page.goto(f"{server.url}/daily")
    day = datetime.now(ZoneInfo(zone)).date()
    expect(page.get_by_role("listitem").locator("[aria-current]")).to_have_attribute(
        "href", f"daily/{day}"
    )
    page.goto(f"{server.url}/t/{track_of_the_day(day).code}")
    expect(page.get_by_role("link", name="Daily")).to_be_visible()
    link(page, "Daily").click()
    button(page, "Drive").click()
    settled(page)
    page.goto(f"{server.url}/daily")
    expect(page.get_by_role("link", name="begun, and not finished")).to_have_attribute(
        "href", f"daily/{day}"
    )
    name = page.locator("#day-name").inner_text()
    page.goto(server.url)
    expect(way_back(page)).to_have_text(f"Continue Daily · {name} · Red")


@pytest.mark.server_only
def test_deleting_on_a_linked_device_leaves_the_other_its_challenge(
    new_page, page_with_clock, server
):
    teacher, tablet, pupil = new_page(), page_with_clock(PHONE), new_page()
    table = open_challenge(teacher, server)
    pupil.goto(table)
    button(pupil, "Drive").click()
    give_name(pupil, "Ann")
    skip(pupil, 1)
    teacher.goto(f"{server.url}/device")
    tablet.goto(private_link(teacher))
    with tablet.expect_navigation():
        button(tablet, "Connect this device").tap()

    def delete(page):
        page.goto(f"{server.url}/device")
        questions = agree(page)
        with page.expect_navigation():
            page.get_by_role("button", name="Delete everything of mine").click()
        return questions[0]

    assert "The other device keeps all that it has" in delete(tablet)
    tablet.goto(table)
    expect(the_table(tablet)).to_contain_text("Ann")
    expect(tablet.get_by_role("link", name="Table as CSV")).to_have_count(0)
    assert "Devices that followed your private link lose" in delete(teacher)
    expect(toast(teacher)).to_contain_text("has been deleted")
    tablet.clock.fast_forward(REFRESH_MS)
    expect(tablet.get_by_text("There is no such challenge")).to_be_visible()
    retire(pupil)
    expect(pupil.get_by_text("has been deleted, so this lap does not count")).to_be_visible()
    expect(pupil.get_by_role("button", name="Try again")).to_have_count(0)
