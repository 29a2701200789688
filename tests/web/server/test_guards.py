import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from support import field_json
from visitors import EASY
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from paperrace.core.errors import BadInput
from paperrace.game.runtime.limits import Limits
from paperrace.web.server.database import FILE_NAME, ThreadedDatabase
from paperrace.web.server.wiring import create_app
from paperrace.web.settings import Settings, reach_of

ROOM = {"track": EASY, "seats": [{"name": "Ann"}]}


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/rooms", ROOM | {"seats": [{"name": "x" * 25}]}, 422, "limit of 24"),
        ("/api/rooms", ROOM | {"seats": [{"name": "x"}] * 9}, 422, "limit of 8"),
        ("/api/rooms", ROOM | {"seats": []}, 409, "Nobody"),
        ("/api/rooms", ROOM | {"rules": {"turbo": 1}}, 422, "turbo"),
        ("/api/rooms", ROOM | {"track": "x"}, 422, "not a track code"),
        ("/api/rooms", ROOM | {"padding": "x" * 70_000}, 413, "64 KB"),
        ("/api/rooms", b'{"track": ', 422, "could not be read"),
        ("/api/rooms", b'{"track": "\\ud800", "seats": []}', 422, "track"),
        ("/api/rooms/nothing/move", {"revision": 1, "move": [1, 0]}, 404, "no such race"),
        ("/api/rooms/nothing/move", {"revision": 1, "move": [1]}, 422, "move"),
        ("/api/open", b'{"format": "paperrace-race"', 422, "truncated"),
        ("/api/new-track?cell=nan", None, 422, "cell"),
        ("/api/new-track?oil=99", None, 422, "from 0 to 8"),
        ("/api/new-track?rules={", None, 422, "JSON"),
        ("/api/sheets.pdf?new=40&copies=600", None, 413, "pages"),
        (f"/api/sheets.pdf?track={EASY}&cell=10", None, 422, "does not fit"),
        ("/static/%00", None, 404, "no such page"),
    ],
)
def test_a_bad_request_gets_its_reason_in_both_languages(visitor, path, body, status, cause):
    client = visitor()
    client.headers["Content-Type"] = "application/json"
    content = {"content" if isinstance(body, bytes) else "json": body}
    english, russian = (
        client.request(
            "POST" if body else "GET", path, headers={"Accept-Language": language}, **content
        )
        for language in ("nl, en;q=0.8, ru;q=0.5", "ru-RU,ru;q=0.9,en;q=0.8")
    )
    assert (english.status_code, russian.status_code) == (status, status)
    assert cause in english.json()["message"]
    assert set(russian.json()["message"]) & set("аеио")


def test_a_body_with_no_stated_length_is_limited_too(visitor):
    for path, chunks in ("/api/rooms", 2), ("/api/drafts/save", 27):
        answer = visitor().post(path, content=iter([b" " * 40_000] * chunks))
        assert (answer.status_code, answer.json()["code"]) == (413, "body-too-large")
    assert visitor().post("/api/drafts/save", content=iter([b" " * 40_000] * 2)).status_code == 422


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_another_site_cannot_act_for_a_player(visitor, server, headers):
    player = visitor()
    answer = player.post("/api/rooms", json=ROOM, headers=headers)
    assert (answer.status_code, "set-cookie" in answer.headers) == (403, False)
    room = player.make_room("Ann")
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}/api/rooms/{room}/news",
            additional_headers=headers,
            proxy=None,
        )


def test_pages_are_strict_and_the_docs_need_no_other_site(visitor):
    client = visitor()
    answer = client.get("/docs")
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    assert "unsafe" not in answer.headers["content-security-policy"]
    assert "HttpOnly; SameSite=Lax" in answer.headers["set-cookie"]
    assert "POST /api/rooms/{room_id}/move" in answer.text
    assert "https://" not in answer.text
    assert client.get("/health").json() == {"status": "ok"}


def test_the_cookie_is_set_only_by_a_visit_and_is_secure_over_https(visitor):
    client = visitor()
    for headers in {"Sec-Fetch-Dest": "image"}, {"Accept": "image/webp,*/*"}:
        assert "set-cookie" not in client.get("/learn", headers=headers).headers
    cookies = (
        client.get("/learn", headers={"X-Forwarded-Proto": each}) for each in ("http", "https")
    )
    assert ["Secure" in each.headers["set-cookie"] for each in cookies] == [False, True]


def test_a_name_stays_out_of_headers(visitor):
    client = visitor()
    track = (
        client.post("/api/open", json=field_json(name='Ё"\r\nX: <b>'))
        .json()["url"]
        .removeprefix("t/")
    )
    answer = client.get(f"/api/tracks/{track}/track.json")
    assert answer.headers["content-disposition"] == "attachment; filename*=UTF-8''%D0%81-X-b.json"
    assert "X: &lt;b&gt;" in client.get(f"/t/{track}").text


def test_allowances_run_out_and_a_prefix_works_stripped_or_not(tmp_path):
    limits = Limits(rooms_per_hour=2, work_burst=6, work_per_second=0)
    settings = Settings(tmp_path, public_url="https://school.example/race", limits=limits)
    with TestClient(create_app(settings)) as client:
        origin = {"Origin": "https://school.example"}
        made = [
            client.post(path, json=ROOM | {"online": True}, headers=origin)
            for path in ["/api/rooms", "/race/api/rooms"] * 2
        ]
        assert [answer.status_code for answer in made] == [201, 201, 429, 429]
        room = made[0].json()["id"]
        page = client.get(f"/race/r/{room}").text
        assert f"https://school.example/race/r/{room}" in page
        assert ('<base href="../">' in page, "works only on" in page) == (True, False)
        assert client.get("/race").url.path == "/race/"
        asked = [client.get(f"/api/new-track?seed={seed}&cell=10") for seed in range(4)]
        assert [answer.status_code for answer in asked] == [200, 200, 429, 429]
        assert "Try again" in asked[-1].json()["message"]


def test_how_far_an_address_reaches():
    hosts = ["localhost", "127.0.0.1", "::1", "192.168.1.5", "laptop.local", "school.example.org"]
    assert list(map(reach_of, hosts)) == ["computer"] * 3 + ["network"] * 2 + ["world"]


async def test_work_that_fails_does_not_undo_the_work_committed_beside_it(tmp_path):
    database = ThreadedDatabase(tmp_path)
    queued = threading.Event()

    def insert(name, then="SELECT 1"):
        def work(db):
            db.execute("INSERT INTO tracks VALUES (?, '', 0, 0, '')", (name,))
            db.execute(then)

        return database.transaction(work)

    held = database.transaction(lambda _: queued.wait())
    batch = asyncio.gather(
        held, insert("a"), insert("b", "broken"), insert("c"), return_exceptions=True
    )
    await asyncio.sleep(0)
    queued.set()
    assert [getattr(each, "code", None) for each in await batch] == [
        None,
        None,
        "cannot-save",
        None,
    ]
    database.close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("SELECT id FROM tracks").fetchall() == [("a",), ("c",)]


def test_a_newer_or_broken_database_is_left_alone(tmp_path):
    database = sqlite3.connect(tmp_path / FILE_NAME)
    database.execute("PRAGMA user_version=99")
    database.close()
    with pytest.raises(BadInput, match="newer paperrace"):
        ThreadedDatabase(tmp_path)
    (tmp_path / FILE_NAME).write_text("my homework" * 100)
    with pytest.raises(BadInput, match="not a database"):
        ThreadedDatabase(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my homework" * 100


@pytest.mark.parametrize(
    "value", ['"\\ud83d"', "[" * 300 + "]" * 300], ids=["half an emoji", "deep"]
)
@pytest.mark.parametrize("action", ["move-in", "move-in-laps", "open"])
def test_no_oddity_in_what_a_browser_kept_is_an_error_of_the_server(visitor, action, value):
    person = f'{{"id": "a", "name": {value}, "moves": {value}, "rules": {{"laps": {value}}}}}'
    kept = f'"players": [{person}, {{"id": "b", "name": "Bob"}}], "puzzles": {{"who": {value}}}'
    body = {
        "move-in": f"{{{kept}}}",
        "move-in-laps": f'{{"track": "own{"0" * 20}", "laps": [{person}]}}',
        "open": f'{{"format": "paperrace-players", "version": 1, "remembered": {{{kept}}}}}',
    }[action]
    client = visitor()
    answer = client.post(
        f"/api/me/{action}", content=body, headers={"content-type": "application/json"}
    )
    assert answer.status_code == 200
    assert client.get("/mark").status_code == 200
    people = client.post("/api/me/move-in", json={}).json()["people"]
    assert ("Bob" in [each["name"] for each in people]) == (action != "move-in-laps")
