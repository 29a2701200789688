from inspecting import check
from playing import SMALL_PHONE, button, open_race, press, skip, target
from playwright.sync_api import expect
from visitors import SHORT


def answer(page, *, right, touch=False):
    expect(page.locator("#puzzle")).to_have_attribute("data-state", "asking")
    data = page.evaluate("JSON.parse(document.getElementById('page-data').textContent)")
    rings = [each for each in data["puzzle"]["targets"] if each["event"] == "moved"]
    move = next(each["move"] for each in rings if (each["lost"] == 0) == right)
    press(page, target(page, move), touch=touch)
    expect(page.locator("#puzzle")).to_have_attribute("data-state", "right" if right else "wrong")


def test_the_level_follows_first_answers_on_one_screen(new_page, server):
    page = new_page(SMALL_PHONE, locale="ru")
    page.goto(f"{server.url}/puzzles?rules=classic-vector")
    for _ in range(2):
        answer(page, right=True, touch=True)
        page.reload()
        button(page, "Дальше").press("Enter")
    page.wait_for_url("**level=2*")
    expect(page.get_by_text("★ 2 подряд")).to_be_visible()
    check(page)
    answer(page, right=False, touch=True)
    expect(page.locator(".count.answer")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollHeight") == 640
    button(page, "Ещё раз").tap()
    answer(page, right=True, touch=True)
    button(page, "Дальше").press("Enter")
    page.wait_for_url("**level=1*")
    expect(page.get_by_role("paragraph").filter(has_text="Уровень")).to_have_text("Уровень 1")


def test_a_costly_move_is_tried_again_from_the_review(new_page, server):
    page = new_page()
    open_race(page, server, SHORT, "Ann")
    skip(page, 2)
    skip(page, 1, move=(0, 0))
    skip(page)
    button(page, "Where the time went").click()
    page.get_by_role("link", name="Try again").click()
    page.wait_for_url("**/puzzles/again/*")
    page.go_back()
    page.get_by_role("link", name="Try again").click()
    expect(
        page.get_by_role("application", name="The track").get_by_role("button").first
    ).to_be_visible()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(button(page, "Back to the race")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Try again")).to_be_visible()
    page.go_back()
    expect(button(page, "Race again")).to_be_visible()
