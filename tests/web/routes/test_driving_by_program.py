"""What a program that drives a car relies on: the description at /docs, and the example."""

import os
import re
import subprocess
import sys

import pytest
from locations import ROOT
from pydantic import TypeAdapter

from paperrace.game.rooms.view import RoomView

EXAMPLE = ROOT / "examples" / "room_driver.py"
ROOM = TypeAdapter(RoomView)
DESCRIBED = {
    (name, field)
    for name, schema in (ROOM.json_schema()["$defs"] | {"RoomView": ROOM.json_schema()}).items()
    for field in schema["properties"]
}


def test_the_description_agrees_with_the_answers_of_a_whole_race(visitor):
    host, guest = visitor(), visitor()
    room = host.make_room("Ann", online=True, hints=True, timer=60)
    views = []

    def check(answer):
        """Rooms are sent as ready JSON, which the framework does not check."""
        assert answer.status_code == 200, answer.text
        read = ROOM.validate_json(answer.content, strict=True)
        assert ROOM.dump_python(read, mode="json") == answer.json()
        views.append(answer.json())
        return views[-1]

    check(guest.act(room, "join", name="Bob"))
    view = check(host.act(room, "draw"))
    first, second = ({"Ann": host, "Bob": guest}[seat["name"]] for seat in view["seats"])
    for player in first, second:
        view = check(player.act(room, "pick", point=view["targets"][0]["to"]))
    target = next(each for each in view["targets"] if each["event"] == "moved")
    view = check(first.act(room, "move", move=target["move"]))
    assert view["cars"][0]["position"] == view["turns"][0]["end"] == target["to"]
    assert check(first.act(room, "undo"))["undo"]["waiting"] == [view["seats"][1]["owner"]]
    check(second.act(room, "vote", agree=False))
    view = check(second.act(room, "move", move="retire"))
    while view["phase"] != "over":
        view = check(first.take_turn(room))
    check(host.get(f"/api/rooms/{host.make_room('Ann', ['pro'], online=True)}"))
    assert {each["phase"] for each in views} == {"lobby", "picking", "racing", "over"}
    room = host.make_room(["pro"], ["learner"], online=True)
    host.act(room, "draw")
    view = host.wait(room, lambda view: view["phase"] == "over")
    assert (len(view["turns"]), view["first_turn"] > 0) == (10, True)
    whole = check(host.get(f"/api/rooms/{room}/history"))
    assert (whole["first_turn"], whole["turns"][view["first_turn"] :]) == (0, view["turns"])


def test_the_docs_page_lists_each_field_and_its_links_lead_somewhere(visitor):
    page = visitor().get("/docs").text
    cards = dict(re.findall(r'<section class="card" id="(\w+)">(.*?)</section>', page, re.DOTALL))
    listed = {(name, field) for name in cards for field in re.findall(r"<b>(\w+)", cards[name])}
    assert listed >= DESCRIBED
    assert "RoomView" in (linked := set(re.findall(r'href="docs#(\w+)"', page)))
    assert linked <= set(cards)
    for needed in "revision", "active", "targets", "phase", "seats", "cars":
        assert re.search(rf"<b>{needed}</b>.*</code> (?!</li>)", cards["RoomView"])


@pytest.fixture
def example(server):
    started = []

    def start(room):
        started.append(
            subprocess.Popen(
                [sys.executable, EXAMPLE, f"{server.url}/r/{room}"],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                env=os.environ | {"no_proxy": "*"},
            )
        )
        return started[-1]

    yield start
    for each in started:
        with each:
            each.kill()


def test_the_example_joins_a_room_and_drives_to_the_finish(visitor, example):
    host = visitor()
    room = host.make_room("Ann", online=True)
    robot = example(room)
    assert robot.stdout.readline().startswith("Robot has joined")
    host.act(room, "draw")

    def anns_turn(view):
        return view["seats"][view["active"]]["name"] == "Ann"

    host.wait(room, anns_turn)
    host.take_turn(room)
    host.wait(room, anns_turn)
    host.act(room, "move", move="retire")
    assert robot.communicate(timeout=120)[0] == "Robot finished in place 1.\n"
    assert host.view(room)["phase"] == "over"


def test_the_example_passes_on_a_refusal_in_one_line(visitor, example):
    said = example("nowhere").communicate(timeout=120)[0]
    assert said == visitor().view("nowhere")["message"] + "\n"
