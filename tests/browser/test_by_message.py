"""A race by message, between two browsers."""

from inspecting import check
from playing import (
    PHONE,
    button,
    field,
    give_name,
    headline,
    link_in,
    settled,
    skip,
    take_turn,
    toast,
)
from playwright.sync_api import expect
from visitors import SHORT


def send(page, title="Send the link"):
    button(page, title).click()
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    sent = link_in(page, title)
    page.keyboard.press("Escape")
    return sent


def test_two_friends_race_to_the_end_by_sending_links(new_page, server):
    ann, bob = new_page(), new_page(PHONE)
    ann.goto(f"{server.url}/friend?track={SHORT}")
    button(ann, "Start the race").click()
    give_name(ann, "Ann")
    expect(headline(ann)).to_have_text("Ann, 5 moves to go")
    take_turn(ann)
    skip(ann)
    expect(headline(ann)).to_have_text("Now a friend joins")
    first = send(ann)
    expect(headline(ann)).to_have_text("Waiting for a friend")

    bob.goto(first)
    expect(headline(bob)).to_have_text("Race with Ann")
    check(bob)
    button(bob, "Join").click()
    give_name(bob, "Bob")
    expect(headline(bob)).to_have_text("Bob, 5 moves to go")
    assert len(skip(bob)["turns"]) == 10
    check(bob)
    field(ann, "Paste the answer").fill(f"My turn is done! {send(bob)}.")
    button(ann, "Open").click()
    expect(headline(ann)).to_have_text("Ann, 5 moves to go")
    ann.goto(first)
    expect(toast(ann)).to_contain_text("an old one")

    mover, other = ann, bob
    while skip(mover)["phase"] != "over":
        other.goto(send(mover))
        mover, other = other, mover
    other.goto(send(mover, "Send the result"))
    assert settled(other)["cars"] == settled(mover)["cars"]
    other.goto(f"{server.url}/races")
    expect(other.get_by_role("listitem")).to_contain_text(["Bob"])
