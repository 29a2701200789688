import asyncio
import shutil
import sqlite3
import time
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from support import field_json
from visitors import EASY
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from paperrace.core.errors import BadInput
from paperrace.web.app import create_app
from paperrace.web.bounded import Cache
from paperrace.web.settings import Limits, Settings, reach_of
from paperrace.web.store import FILE_NAME, Store

ROOM = {"track": EASY, "seats": [{"name": "Ann"}]}
STORED = Path(__file__).parents[1] / "stored"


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
        for language in ("de, en;q=0.8, ru;q=0.5", "ru-RU,ru;q=0.9,en;q=0.8")
    )
    assert (english.status_code, russian.status_code) == (status, status)
    assert cause in english.json()["message"]
    assert set(russian.json()["message"]) & set("аеио")


def test_a_body_with_no_stated_length_is_limited_too(visitor):
    assert visitor().post("/api/rooms", content=iter([b" " * 40_000] * 2)).status_code == 413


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


def test_a_cache_is_bounded_and_shares_work():
    made = []

    async def make():
        made.append(1)
        await asyncio.sleep(0)
        return "ten chars."

    async def use():
        cache = Cache(25, len)
        await asyncio.gather(*(cache.get(key, make) for key in "aaabc"))
        await cache.get("a", make)
        return cache.weight

    assert (asyncio.run(use()), len(made)) == (20, 4)


def test_a_version_1_database_opens_whole_and_old_rooms_go(tmp_path):
    shutil.copy(STORED / "database-1.sqlite3", tmp_path / FILE_NAME)
    store = Store(tmp_path)

    async def use():
        room = await store.load("versiononeid")
        assert [seat.name for seat in room.seats] == ["Маша", "Bob"]
        assert (room.phase, room.race.round, room.course.track.code) == ("racing", 3, EASY)
        assert [each["id"] for each in await store.rooms_of(room.host)] == [room.id]
        assert await store.purge(0) == []
        assert await store.purge(time.time() + 10**9) == [room.id]
        assert await store.track(room.course.track_id) is None

    asyncio.run(use())
    store.close()


def test_a_newer_or_broken_database_is_left_alone(tmp_path):
    database = sqlite3.connect(tmp_path / FILE_NAME)
    database.execute("PRAGMA user_version=99")
    database.close()
    with pytest.raises(BadInput, match="newer paperrace"):
        Store(tmp_path)
    (tmp_path / FILE_NAME).write_text("my homework" * 100)
    with pytest.raises(BadInput, match="not a database"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my homework" * 100
