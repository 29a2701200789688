import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from locations import STORED
from playing import (
    PHONE,
    agree,
    button,
    choose_rules,
    fetch,
    field,
    link,
    open_file,
    settled,
    take_turn,
    toast,
    unfold,
)
from playwright.sync_api import expect
from visitors import SHORT


def rules_in(address):
    return json.loads(parse_qs(urlsplit(address).query)["rules"][0])


def rules_button(page):
    return page.locator(".rules-field > button").first


def test_named_rules_outlast_a_switch_of_movement_and_go_into_the_copy(new_page, server, tmp_path):
    page = new_page()
    page.goto(server.url + "/")
    choose_rules(page, "You are out")
    rules_button(page).click()
    field(page, "Give these rules a name, to keep them").fill("Ours")
    button(page, "Done").click()
    for movement, name in ("Lines and diagonals", "House rules"), ("Nine points", "Ours"):
        page.locator("#movement").get_by_role("radio", name=movement).check()
        expect(rules_button(page)).to_contain_text(name)
    page.goto(f"{server.url}/device")
    with page.expect_download() as saved:
        button(page, "Save as a file").click()
    saved.value.save_as(tmp_path / "mine.json")
    other = new_page()
    other.goto(f"{server.url}/device")
    open_file(other, tmp_path / "mine.json")
    expect(toast(other)).to_contain_text("The file is open")
    other.goto(f"{server.url}/print")
    rules_button(other).click()
    expect(button(other, "Ours")).to_be_visible()


def test_named_rules_are_raced_remembered_printed_and_sent_in_a_link(new_page, server):
    page, friend = new_page(PHONE), new_page()
    page.goto(f"{server.url}/t/{SHORT}?rules=family")
    answers = "Five points", ("Top speed", "Top speed 3"), "You are out", "Back to the start"
    choose_rules(page, *answers, ("Missed turns", "Miss 3 turns"), "Go round")
    rules_button(page).tap()
    field(page, "Give these rules a name, to keep them").fill(" <b>Ours ")
    sent = field(page, "Link to these rules").input_value()
    button(page, "Done").tap()
    options = {"neighbours": 4, "max_speed": 3, "restart": "start", "missed_turns": 3}
    ours = {"preset": "family-vector", "contact": "solid", "name": "<b>Ours"} | options
    expect(rules_button(page)).to_contain_text("<b>Ours")
    assert rules_in(sent) == rules_in(link(page, "Print").get_attribute("href")) == ours

    unfold(page, "Options")
    field(page, "Whoever moves last picks a start first").check()
    button(page, "Start the race").tap()
    view = settled(page)
    assert view["reverse_picks"]
    view = take_turn(page, touch=True)
    assert len(view["targets"]) + len(view["blocked"]) == 5
    saved = fetch(page, "/race.json")
    assert saved["rules_name"] == "<b>Ours"

    page.goto(f"{server.url}/print")
    expect(rules_button(page)).to_contain_text("<b>Ours")
    # The question whether to replace the named set is answered with no.
    choose_rules(page, "Photo finish")
    expect(rules_button(page)).not_to_contain_text("Ours")
    expect(rules_button(page)).to_contain_text("Five points")
    rules_button(page).tap()
    button(page, "<b>Ours").tap()
    expect(page.get_by_role("radio", name="Both win")).to_be_checked()

    friend.goto(sent)
    expect(friend.get_by_role("radio", name="Go round")).to_be_checked()
    button(friend, "Done").click()
    expect(friend.get_by_role("dialog")).to_have_count(0)
    friend.wait_for_function("() => localStorage['paperrace.named-rules']")
    friend.goto(server.url)
    button(friend, "Play").click()
    take_turn(friend)
    assert fetch(friend, "/race.json")["rules"] == saved["rules"]


@pytest.mark.server_only
def test_kept_rules_open_with_values_that_the_form_does_not_offer(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/static/icon.svg")
    kept = json.loads((STORED / "browser-storage-2.json").read_text(encoding="utf-8"))
    page.evaluate("kept => void Object.assign(localStorage, kept)", kept)
    page.goto(f"{server.url}/print")
    expect(rules_button(page)).to_contain_text("Дедушкины")
    agree(page)
    choose_rules(page, "Share a point")
    expect(rules_button(page)).to_contain_text(
        re.compile("Дедушкины.*Top speed: 12.*Share a point")
    )
    page.reload()
    rules_button(page).click()
    expect(button(page, "Дедушкины")).to_have_attribute("aria-pressed", "true")
