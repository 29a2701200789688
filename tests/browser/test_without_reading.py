"""With every word blanked out, only the hand is followed."""

import pytest
from playing import PHONE, button, headline, open_race, post, settled, skip
from playwright.sync_api import expect
from support import field_json

FINGERTIP = """(hand) => {
  const { e, f } = hand.parentElement.getScreenCTM();
  return [e, f];
}"""
VOICES = """{
  window.spoken = [];
  const voices = [{ lang: "en-GB" }, { lang: "de-DE" }, { lang: "de_AT", localService: true }];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () =>
    voices.map((each) => ({ localService: false, default: false, ...each }));
  speechSynthesis.speak = ({ text, lang }) => spoken.push([lang, text]);
}"""


def tap_where_the_hand_is(page):
    hand = page.locator(".hand").locator("visible=true")
    expect(hand).to_have_count(1)
    page.touchscreen.tap(*hand.evaluate(FINGERTIP))


def follow_the_hand(page, view):
    page.wait_for_timeout(700)  # Or it might be the second half of a double tap.
    tap_where_the_hand_is(page)
    expect(page.locator("#hand-on-go")).to_be_visible()
    tap_where_the_hand_is(page)
    return settled(page, view["revision"])


@pytest.mark.server_only
def test_following_the_hand_drives_the_tutorial_in_par(new_page, server):
    page = new_page(PHONE)
    page.goto(server.url + "/")
    page.locator("button:has(.icon-hand)").tap()
    view, slides, crashes = settled(page), 0, 0
    while view["phase"] != "over":
        assert len(headline(page).inner_text()) < 60
        slides += page.locator(".demonstration .slide").count()
        crashes += page.locator(".shown-crash").count()
        view = follow_the_hand(page, view)
    assert (view["cars"][0]["finished_in"], slides, crashes) == (view["par"], view["par"] - 1, 1)
    page.goto(server.url + "/")
    expect(button(page, "Play")).to_be_visible()
    expect(button(page, "Show me")).to_be_hidden()


@pytest.mark.server_only
def test_in_a_race_the_hand_shows_only_how_to_begin(new_page, server):
    page = new_page(PHONE)
    page.goto(server.url + "/")
    button(page, "Play").tap()
    view = settled(page)
    for _start_and_first_move in range(2):
        view = follow_the_hand(page, view)
    expect(page.locator(".hand").locator("visible=true")).to_have_count(0)
    assert not any(turn["crashed"] for turn in view["turns"])
    assert [seat["used"]["hints"] for seat in view["seats"]] == [0, 0]


@pytest.mark.server_only
def test_each_line_is_read_aloud_once_that_is_asked_for(new_page, server):
    page = new_page(locale="de")
    page.add_init_script(VOICES)
    page.goto(f"{server.url}/learn")
    page.locator("[data-tutorial=vector]").click()
    settled(page)
    assert page.evaluate("spoken") == []
    button(page, "Vorlesen").click()
    skip(page, 1)
    assert page.evaluate("spoken") == [
        ["de_AT", "Wähle den gelben Ring."],
        ["de_AT", "Ein Ring weiter vorn macht dich schneller."],
    ]


@pytest.mark.server_only
def test_go_turns_red_for_a_crash(new_page, server):
    page = new_page(PHONE)
    open_race(page, server, "lesson-braking", "Ann", preset="classic-vector")
    for key, classes in ("w", "play risky"), ("d", "play"):
        page.keyboard.press(key)
        expect(button(page, "Go!")).to_have_class(classes)


@pytest.mark.server_only
def test_go_turns_red_for_a_move_that_misses_a_checkpoint(new_page, server):
    page = new_page(PHONE)
    slalom = field_json(starts=[[9, 14]], gates=[[[10, 13.5], [10, 10]], [[40, 23], [40, 0]]])
    track = post(page, server, "open", **slalom)["url"].split("/")[1]
    open_race(page, server, track, "Ann", preset="classic-vector")
    for key, classes in ("d", "play risky"), ("x", "play"):
        page.keyboard.press(key)
        expect(button(page, "Go!")).to_have_class(classes)
