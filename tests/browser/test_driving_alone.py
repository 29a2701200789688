from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playing import PHONE, race_to_the_end, retire, settled, take_turn
from playwright.sync_api import expect

from paperrace.tracks.recipe import track_of_the_day


def test_a_medal_is_won_raced_again_and_carried_to_another_device(
    new_page, server, has_server, tmp_path
):
    page = new_page()
    page.goto(server.url)
    page.get_by_role("link", name="Campaign").click()
    page.click("#drive-next")
    race_to_the_end(page)
    expect(page.locator("#podium .medal")).to_have_attribute("aria-label", "Star, with help")
    expect(page.locator("#again .primary")).to_have_text("Next track")
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    take_turn(page)
    expect(page.locator(".ghost")).to_have_count(1)

    page.goto(f"{server.url}/device")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "mine.json")
    devices = [page]
    if has_server:
        page.click("#make-link")
        expect(page.locator("#link")).not_to_have_value("")
        devices.append(phone := new_page(PHONE))
        phone.goto(page.input_value("#link"))
        phone.tap("#follow")
        expect(phone.locator("#tally")).to_have_text("Medals: 1 of 30")
        phone.goto(server.url)
        expect(phone.locator("#play")).to_have_text("Continue")

    page.once("dialog", lambda question: question.accept())
    with page.expect_navigation():
        page.click("#delete")
    for each in devices:
        each.goto(f"{server.url}/campaign")
        expect(each.locator("#tally")).to_have_text("Medals: 0 of 30")
    page.goto(f"{server.url}/device")
    page.set_input_files("#read", tmp_path / "mine.json")
    expect(page.locator("#toast")).to_contain_text("New results: 1")
    page.goto(f"{server.url}/campaign")
    expect(page.locator("#tally")).to_have_text("Medals: 1 of 30")


def test_the_daily_shares_the_first_try_with_its_help(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/daily")
    page.locator("#before .drive").click()
    for _ in range(3):
        take_turn(page)
    retire(page)
    page.get_by_role("link", name="My result").click()
    expect(page.locator("#after")).to_be_visible()
    assert "did not finish · with warnings, 2 hints" in page.input_value("#share-text")
    page.locator("#days a").nth(1).click()
    expect(page.locator("#before")).to_be_visible()


@pytest.mark.server_only
def test_a_teacher_makes_a_challenge_and_a_pupil_drives_it(new_page, server):
    teacher = new_page()
    teacher.goto(f"{server.url}/challenges?track=cup-first-bend")
    teacher.get_by_label("Title").fill("5 <B>")
    teacher.click("#make")
    expect(teacher.locator("h1")).to_have_text("5 <B>")
    pupil = new_page(PHONE, locale="ru")
    pupil.goto(teacher.input_value("#link"))
    expect(pupil.locator("#hidden-lines")).to_be_visible()
    pupil.get_by_label("Имя").fill("=Маша 🏎")
    pupil.tap("#drive")
    settled(pupil)
    race_to_the_end(pupil, touch=True)
    expect(pupil.locator("#show-review")).to_be_hidden()
    pupil.locator("#again .primary").tap()
    expect(pupil.locator("#tries")).to_contain_text("2")
    for page in pupil, teacher:
        expect(page.locator("#rows")).to_contain_text("=Маша 🏎")
        expect(page.locator(".cars-layer > g")).to_have_count(1)
    teacher.once("dialog", lambda question: question.accept())
    teacher.get_by_label("Remove =Маша").click()
    expect(teacher.locator("#nobody")).to_be_visible()
    expect(pupil.locator("#drive")).to_be_disabled()


@pytest.mark.server_only
def test_newcomers_to_a_challenge_draw_lots_for_their_cars(new_page, server):
    teacher = new_page()
    teacher.goto(f"{server.url}/challenges?track=cup-first-bend")
    teacher.click("#make")
    link = teacher.input_value("#link")
    for name, lot in ("Ann", 0.3), ("Bob", 0.9):
        pupil = new_page()
        pupil.goto(link)
        pupil.evaluate("lot => { Math.random = () => lot; }", lot)
        pupil.get_by_label("Name").fill(name)
        pupil.click("#drive")
        settled(pupil)
    cars = teacher.locator("#rows .car use")
    expect(cars).to_have_count(2)
    assert len({car.get_attribute("href") for car in cars.all()}) == 2


def test_bots_are_offered_from_the_weakest_up(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/t/cup-first-bend")
    levels = [f"Bot: {level}" for level in ("Learner", "Amateur", "Pro", "Champion")]
    expect(page.get_by_label("Level of bot").locator("option")).to_have_text(levels)


@pytest.mark.server_only
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_daily_is_that_of_the_players_own_date(new_page, server, zone):
    """These two never share a date, so one of them differs from UTC."""
    page = new_page(timezone_id=zone)
    page.goto(f"{server.url}/daily")
    day = datetime.now(ZoneInfo(zone)).date()
    expect(page.locator("#days [aria-current]")).to_have_attribute("href", f"daily/{day}")
    page.goto(f"{server.url}/today")
    expect(page.get_by_role("link", name="Track of the day")).to_be_visible()
    assert f"/t/{track_of_the_day(day).code}" in page.url


@pytest.mark.server_only
def test_deleting_on_a_linked_device_leaves_the_other_its_challenge(new_page, server):
    teacher, tablet, pupil = new_page(), new_page(PHONE), new_page()
    teacher.goto(f"{server.url}/challenges?track=cup-first-bend")
    teacher.click("#make")
    pupil.goto(teacher.input_value("#link"))
    pupil.get_by_label("Name").fill("Ann")
    pupil.click("#drive")
    take_turn(pupil)
    table = teacher.url
    teacher.goto(f"{server.url}/device")
    teacher.click("#make-link")
    expect(teacher.locator("#link")).not_to_have_value("")
    tablet.goto(teacher.input_value("#link"))
    with tablet.expect_navigation():
        tablet.tap("#follow")

    def delete(page):
        questions = []
        page.goto(f"{server.url}/device")
        page.once(
            "dialog", lambda question: (questions.append(question.message), question.accept())
        )
        with page.expect_navigation():
            page.get_by_role("button", name="Delete everything of mine").click()
        return questions[0]

    assert "The other device keeps all that it has" in delete(tablet)
    tablet.goto(table)
    expect(tablet.locator("#rows")).to_contain_text("Ann")
    expect(tablet.get_by_role("link", name="Table as CSV")).to_have_count(0)
    assert "Devices that followed your private link lose" in delete(teacher)
    expect(teacher.locator("#toast")).to_contain_text("has been deleted")
    expect(tablet.get_by_text("There is no such challenge")).to_be_visible()
    retire(pupil)
    expect(pupil.locator("#earned")).to_contain_text("has been deleted, so this lap does not count")
    expect(pupil.get_by_role("button", name="Try again")).to_have_count(0)
