"""The static site's Python, with a dictionary in the place of the browser's store."""

import json
import re

import pytest
from locations import ROOT
from site_build.python import WHEELS
from visitors import EASY

from paperrace.web.settings import StaticEdition
from paperrace.web.static_site.database import BLOCK_BYTES, DeviceDatabase
from paperrace.web.static_site.engine import Engine


class Store:
    def __init__(self, image=b""):
        offsets = range(0, len(image), BLOCK_BYTES)
        self.blocks = {each: image[each : each + BLOCK_BYTES] for each in offsets}
        self.failure = ""

    async def save(self, blocks, size):
        if not self.failure:
            self.blocks = {
                at: data for at, data in (self.blocks | dict(blocks)).items() if at < size
            }
        return self.failure

    @property
    def image(self):
        return b"".join(data for _, data in sorted(self.blocks.items()))


def started(store):
    return Engine("https://games.example/race/", StaticEdition("1"), store, store.image)


async def ask(engine, path, body=None):
    headers = json.dumps([["content-type", "application/json"]])
    data = json.dumps(body).encode() if body else b""
    return json.loads((await engine.fetch("POST" if body else "GET", path, headers, data)).body)


async def test_a_change_is_stored_or_else_it_has_not_happened():
    store = Store()
    engine = started(store)
    view = await ask(engine, "api/rooms", {"track": EASY, "seats": [{"name": "Ann"}]})
    room = f"api/rooms/{view['id']}"
    pick = {"revision": view["revision"], "point": view["targets"][0]["to"]}
    for store.failure, words in ("QuotaExceededError", "no room"), ("UnknownError", "refused"):
        assert words in (await ask(engine, f"{room}/pick", pick))["message"]
        assert (await ask(engine, room))["phase"] == "picking"
    store.failure = ""
    await ask(engine, f"{room}/pick", pick)
    assert (await ask(started(store), room))["starts"] == [pick["point"]]


async def test_the_stored_blocks_of_a_browser_open():
    store = Store((ROOT / "tests" / "stored" / "browser-1.sqlite3").read_bytes())
    rooms = await DeviceDatabase(store, store.image).transaction(
        lambda db: db.execute("SELECT id FROM rooms").fetchall()
    )
    view = await ask(started(store), f"api/rooms/{rooms[0][0]}")
    assert ([seat["name"] for seat in view["seats"]], len(view["turns"])) == (["Аня"], 2)


@pytest.mark.parametrize("path", ["", "class", "races", "draw", "device", "mark", f"t/{EASY}"])
async def test_nothing_that_needs_a_server_is_offered(path):
    answer = await started(Store()).fetch("GET", path, "[]")
    page = answer.body.decode()
    assert answer.status == 200
    assert not re.findall(r'href="challenges|name="online"|id="make-link"|class="set"', page)


def test_the_sites_wheels_are_the_pinned_versions():
    def pins(file):
        found = re.findall(r"^([\w-]+)==([\w.]+)", file.read_text(), re.MULTILINE)
        return {name.lower().replace("_", "-"): version for name, version in found}

    pinned = pins(ROOT / "constraints.txt")
    others = {name for name, version in pins(WHEELS).items() if pinned[name] != version}
    assert others <= {"numpy", "contourpy"}  # No wheels of theirs for the browser.
