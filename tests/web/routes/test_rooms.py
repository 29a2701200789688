import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from local_server import LocalServer
from support import box, field, field_json
from visitors import EASY
from websockets.sync.client import connect

from paperrace import Race, Rules
from paperrace.formats.documents import race_from_json, race_to_json, to_bytes

VECTOR = {"preset": "vector"}


@pytest.fixture
def duel(visitor):
    """An online race that is under way: the room, and the players in turn order."""
    host, guest = visitor(), visitor()
    room = host.make_room("Ann", online=True, rules={"contact": "ghost"})
    assert guest.act(room, "join", name="Bob").status_code == 200
    order = [
        {"Ann": host, "Bob": guest}[seat["name"]] for seat in host.act(room, "draw").json()["seats"]
    ]
    for player in order * 2:
        assert player.take_turn(room).status_code == 200
    return room, host, guest, order


def test_only_the_seats_holder_moves_and_only_the_host_changes_the_room(duel, visitor):
    room, _host, guest, (first, second) = duel
    assert [each.take_turn(room).status_code for each in (second, visitor())] == [403, 403]
    changes = {
        "arrange": {"hints": False, "timer": None},
        "stand-in": {"seat": 0, "bot": "pro"},
        "leave": {"seat": 0},
        "draw": {},
        "rematch": {},
        "join": {"bot": "pro"},
    }
    assert {guest.act(room, action, **body).status_code for action, body in changes.items()} == {
        403
    }
    assert visitor().act(room, "join", name="Late").status_code == 409
    assert first.take_turn(room).status_code == 200


def test_no_secret_is_sent_to_others(duel, server, visitor):
    room, host, guest, _ = duel
    stranger = visitor()
    with connect(f"ws://127.0.0.1:{server.port}/api/rooms/{room}/news", proxy=None) as socket:
        seen = (
            socket.recv()
            + stranger.get(f"/r/{room}").text
            + stranger.get(f"/api/rooms/{room}/race.json").text
        )
    assert "Bob" in seen
    assert not [each for each in (host, guest) if each.cookies["paperrace"] in seen]
    stranger.cookies.clear()
    stranger.cookies["paperrace"] = host.view(room)["host"]
    assert stranger.act(room, "stand-in", seat=1, bot="pro").status_code == 403


def test_the_same_move_sent_many_times_plays_once(visitor):
    player = visitor()
    room = player.make_room("Ann", rules={"preset": "vector"})
    body = {"revision": player.take_turn(room).json()["revision"], "move": [0, 0]}
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: player.post(f"/api/rooms/{room}/move", json=body), range(6))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert len(player.view(room)["turns"]) == 1


def test_joining_twice_gives_one_seat(visitor):
    host, guest = visitor(), visitor()
    room = host.make_room("Ann", online=True)
    assert [
        guest.act(room, "join", name=name).status_code for name in ("Bob", "Bob", "ann", " ")
    ] == [200, 200, 409, 422]
    assert len(guest.view(room)["seats"]) == 2
    assert len(guest.act(room, "leave", seat=1).json()["seats"]) == 1


def test_undo_needs_the_others_consent(duel, visitor):
    room, _, _, (first, second) = duel
    assert len(first.act(room, "undo").json()["turns"]) == 2
    assert [each.act(room, "vote", agree=True).status_code for each in (first, visitor())] == [
        403,
        403,
    ]
    refused = second.act(room, "vote", agree=False).json()
    assert (len(refused["turns"]), refused["undo"]) == (2, None)
    first.act(room, "undo")
    undone = second.act(room, "vote", agree=True).json()
    assert (undone["turns"], undone["active"]) == ([], 0)
    assert undone["revision"] > refused["revision"]


def test_undo_at_one_screen_steps_back_over_a_bot(visitor):
    player = visitor()
    room = player.make_room("Ann", ["pro"])

    def mine(view):
        return not view["seats"][view["active"]]["bot"]

    stages = []
    for _ in range(3):
        stages.append(player.wait(room, mine))
        player.take_turn(room)
    player.wait(room, mine)
    for stage in reversed(stages):
        view = player.act(room, "undo").json()
        assert (view["turns"], view["starts"]) == (stage["turns"], stage["starts"])
    assert player.act(room, "undo").json()["code"] == "nothing-to-undo"


def test_a_bot_stands_in_and_gives_the_seat_back(duel):
    room, host, guest, _ = duel

    def anns_turn(view):
        return view["seats"][view["active"]]["name"] == "Ann"

    host.act(room, "stand-in", seat=1, bot="amateur")
    for _ in range(2):
        host.wait(room, anns_turn)
        host.take_turn(room)
    host.wait(room, anns_turn)
    host.act(room, "stand-in", seat=1, bot=None)
    host.take_turn(room)
    assert guest.take_turn(room).status_code == 200


def test_the_timer_moves_for_an_absent_player_and_hints_can_be_off(duel):
    room, host, _, _ = duel
    assert host.act(room, "arrange", hints=False, timer=1).json()["deadline"]
    assert host.get(f"/api/rooms/{room}/advice").status_code == 403
    view = host.wait(room, lambda view: len(view["turns"]) > 2)
    assert (view["turns"][2]["event"], view["late"] is None) == ("moved", False)
    assert host.act(room, "arrange", hints=False, timer=None).json()["deadline"] is None


def test_a_rematch_keeps_the_room_and_files_the_old_race(visitor):
    host = visitor()
    room = host.make_room(["pro"], ["learner"], online=True)
    host.act(room, "draw")
    over = host.wait(room, lambda view: view["phase"] == "over")
    turns = host.view(room, "/history")["turns"]
    saved = host.get(f"/api/rooms/{room}/race.json").content
    assert list(race_from_json(json.loads(saved)).places) == [car["place"] for car in over["cars"]]
    again = host.act(room, "rematch", new_track=True).json()
    assert (again["id"], again["phase"], len(again["seats"])) == (room, "lobby", 2)
    assert again["setup"] != over["setup"]
    assert host.get("/races").text.count('href="r/') == 2
    opened = host.post("/api/open", content=saved).json()["url"].removeprefix("r/")
    assert host.view(opened, "/history")["turns"] == turns


def test_a_spectator_who_never_reads_holds_nobody_up(server, visitor):
    host = visitor()
    room = host.make_room(*[["learner"]] * 8, online=True, rules={"preset": "vector", "laps": 3})
    address = f"ws://127.0.0.1:{server.port}/api/rooms/{room}/news"
    # Some 900 moves send far more than a socket can buffer.
    with connect(address, proxy=None, max_queue=1, close_timeout=0):
        host.act(room, "draw")
        assert host.wait(room, lambda view: view["phase"] == "over")["first_turn"] > 700


def test_a_killed_server_resumes_its_races_and_its_bots(tmp_path, visitor):
    with LocalServer(tmp_path) as server:
        player = visitor(server)
        room = player.make_room("Ann", "Bob")
        for _ in range(5):
            before = player.take_turn(room).json()
        bots = player.make_room(["learner"], ["learner"], rules={"laps": 10})
        server.stop(kill=True)

        def stored_phase():
            """Read from the file, since asking the server about a room wakes it."""
            with closing(sqlite3.connect(tmp_path / "paperrace.sqlite3")) as db:
                query = "SELECT phase FROM rooms WHERE id = ?"
                return db.execute(query, (bots,)).fetchone()[0]

        assert stored_phase() != "over"
        server.start()
        patience = time.monotonic() + 60
        while stored_phase() != "over":
            assert time.monotonic() < patience, "The bots were never woken."
            time.sleep(0.1)
        assert [car["status"] for car in player.view(bots)["cars"]] == ["finished"] * 2
        assert player.view(room) == before | {"rewound_at": before["revision"]}
        assert player.take_turn(room).status_code == 200


def test_a_track_too_large_for_bots_has_par_and_is_raced_without_them(visitor):
    player = visitor()
    huge = field_json(size=[300, 300], road=[box(0.5, 0.5, 299.5, 299.5)])
    track = player.post("/api/open", json=huge).json()["url"].removeprefix("t/")
    assert player.get(f"/api/tracks/{track}/par?rules=vector").json()["par"] == 8
    refused = player.post(
        "/api/rooms", json={"track": track, "seats": [{"bot": "pro"}], "rules": VECTOR}
    )
    assert refused.json()["code"] == "needs-solver"
    room = player.make_room("Ann", track=track, rules=VECTOR)
    player.take_turn(room)
    assert player.act(room, "move", move=[1, 0]).json()["round"] == 2


def test_the_host_takes_over_a_bots_car_when_only_par_is_within_the_solver(visitor):
    player = visitor()
    huge = field_json(size=[300, 300], road=[box(0.5, 0.5, 299.5, 299.5)])
    track = player.post("/api/open", json=huge).json()["url"].removeprefix("t/")
    room = player.make_room(["pro"], track=track)
    assert player.wait(room, lambda view: not view["solvable"])["par"] == 8
    assert player.take_turn(room).status_code == 200


def test_a_code_works_in_an_address(visitor):
    answer = visitor().get("/t", params={"code": "nmo oo7"}, follow_redirects=True)
    assert (answer.url.path, "Linaria" in answer.text) == (f"/t/{EASY}", True)


def test_a_race_file_of_more_cars_than_there_are_colours_opens(visitor):
    starts = [[2, y] for y in range(2, 14)]
    race = Race.start(
        field(starts=starts), Rules(), [f"Car {n}" for n in range(12)], [*map(tuple, starts)]
    )
    client = visitor()
    opened = client.post("/api/open", content=to_bytes(race_to_json(race))).json()
    assert client.get(f"/{opened['url']}").status_code == 200
    assert len(client.get(f"/api/rooms/{opened['url'][2:14]}").json()["seats"]) == 12
