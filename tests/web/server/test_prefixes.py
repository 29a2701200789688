"""The game under a path prefix, and the headers that browsers are particular about."""

from urllib.parse import urljoin

import pytest
from fastapi.testclient import TestClient
from visitors import EASY

from paperrace.web.routes.answers import qr_svg
from paperrace.web.server.wiring import create_app
from paperrace.web.settings import Settings

pytestmark = pytest.mark.usefixtures("no_worker_processes")
SITE = "https://school.example"
PAGE = {"Accept": "text/html"}
ROOM = {"track": EASY, "seats": [{"name": "Ann"}], "online": True}


def stripping(app, prefix):
    async def proxy(scope, receive, send):
        if "path" in scope:
            scope["path"] = scope["path"].removeprefix(prefix)
        await app(scope, receive, send)

    return proxy


@pytest.mark.parametrize("strips", [True, False], ids=["stripped", "kept"])
@pytest.mark.parametrize("prefix", ["/r", "/t", "/api", "/races", "/static", "/a/b"])
def test_a_prefix_may_be_one_of_the_games_own_paths(tmp_path, prefix, strips):
    root = SITE + prefix
    app = create_app(Settings(tmp_path, public_url=root))
    with TestClient(stripping(app, prefix) if strips else app, root) as client:
        room = client.post("api/rooms", json=ROOM).json()["id"]
        pages = {"": "home", f"r/{room}": "room", f"t/{EASY}": "track"}
        pages |= {name: name for name in ("races", "draw", "print", "learn", "campaign")}
        for path, name in pages.items():
            answer = client.get(f"{root}/{path}", headers=PAGE)
            assert f'<body class="page-{name}"' in answer.text
            base = answer.text.split('<base href="')[1].split('"')[0]
            assert urljoin(f"{root}/{path}", base) == f"{root}/"
        assert client.get("api/campaign").headers["content-type"] == "application/json"
        assert client.get("static/icon.svg").status_code == 200
        with client.websocket_connect(f"{prefix}/api/rooms/{room}/news") as news:
            assert news.receive_json()["id"] == room
        assert [cookie.path for cookie in client.cookies.jar] == [prefix]


def test_with_a_public_prefix_the_servers_own_address_still_keeps_its_cookie(tmp_path):
    with TestClient(create_app(Settings(tmp_path, public_url=f"{SITE}/race"))) as client:
        assert "Path=/;" in client.get("/learn").headers["set-cookie"]


def test_links_have_the_prefix_that_the_browser_tells_of(tmp_path):
    with TestClient(create_app(Settings(tmp_path)), SITE) as client:
        room = client.post("/api/rooms", json=ROOM).json()["id"]
        client.cookies["paperrace-root"] = "/race/"
        assert f"{SITE}/race/r/{room}" in client.get(f"/r/{room}").text
        assert client.get(f"/api/rooms/{room}/qr.svg").text == qr_svg(f"{SITE}/race/r/{room}")
        assert client.post("/api/me/link", json={}).json()["link"].startswith(f"{SITE}/race/device")
        for bad in "@other.example/", "//other.example/", '"/a\\073b/"', "/" + "a" * 300 + "/":
            page = client.get(f"/r/{room}", headers={"Cookie": f"paperrace-root={bad}"})
            assert f"{SITE}/r/{room}" in page.text


def test_the_nearest_secret_counts_and_one_for_the_whole_host_is_taken_over(visitor):
    def set_for(*secrets):
        sent = "; ".join(["paperrace-root=/race/", *(f"paperrace={each}" for each in secrets)])
        answer = visitor().get("/learn", headers={"Cookie": sent})
        cookies = answer.headers.get_list("set-cookie")
        return [each.split("; ")[:2] for each in cookies if each.startswith("paperrace=")]

    assert set_for("a" * 43) == [["paperrace=" + "a" * 43, "Path=/race"]]
    assert set_for("b" * 43, "a" * 43) == [["paperrace=" + "b" * 43, "Path=/race"]]


def test_the_server_sets_the_language_again_so_that_safari_keeps_it(visitor):
    def set_for(language):
        answer = visitor().get("/learn", headers={"Cookie": f"paperrace-language={language}"})
        return [each for each in answer.headers.get_list("set-cookie") if "language" in each]

    assert set_for("ru") == ["paperrace-language=ru; Path=/; Max-Age=34560000; SameSite=Lax"]
    assert set_for("xx") == []


def test_the_policy_names_websockets_and_spares_pdfs(visitor, server):
    def policy(path, **headers):
        answer = visitor().get(path, headers=headers).raise_for_status()
        return answer.headers.get("content-security-policy", "")

    assert f"connect-src 'self' ws://127.0.0.1:{server.port} " in policy("/learn")
    assert policy("/learn", Host="*").endswith("connect-src 'self'")
    assert "default-src 'none'" in policy(f"/api/sheets.svg?track={EASY}")
    assert policy(f"/api/sheets.pdf?track={EASY}") == ""
