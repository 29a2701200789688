"""Drive a car in a browser room, through the HTTP API that the server describes at /docs.

python examples/room_driver.py ROOM_LINK [NAME]    (while the room waits for players)
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import HTTPCookieProcessor, Request, build_opener

import paperrace

CONFLICT = 409
driver = paperrace.Bot("pro")  # Or your own: any callable that takes a race and returns a move.

if len(sys.argv) < 2 or "/r/" not in sys.argv[1]:
    sys.exit(__doc__)
site, _, room_id = sys.argv[1].rstrip("/").rpartition("/r/")
name = " ".join(" ".join(sys.argv[2:]).split()) or "Robot"
browser = build_opener(HTTPCookieProcessor())  # The cookie is what makes the seat ours.


def call(path="", **body):
    data = json.dumps(body).encode() if body else None
    headers = {"Content-Type": "application/json"}
    with browser.open(
        Request(f"{site}/api/rooms/{room_id}{path}", data, headers), timeout=60
    ) as answer:
        return json.load(answer)


def race_so_far():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "race.json")
        path.write_text(json.dumps(call("/race.json")), encoding="utf-8")
        return paperrace.load_race(path)


def act(room, seat):
    me = room["seats"][seat]
    if room["undo"] and me["owner"] in room["undo"]["waiting"]:
        call("/vote", revision=room["revision"], agree=True)
    elif room["undo"] or room["active"] != seat or me["bot"]:
        time.sleep(0.2)
    elif room["phase"] == "picking":
        call("/pick", revision=room["revision"], point=room["targets"][0]["to"])
    elif (race := race_so_far()).to_move == seat:
        call("/move", revision=room["revision"], move=driver(race))


def drive():
    room = call("/join", name=name)
    print(f"{name} has joined, and waits for the host to start.", flush=True)
    while True:
        names = [seat["name"] for seat in room["seats"]]
        if name not in names:
            return f"{name} has lost its seat."
        seat = names.index(name)
        if room["phase"] == "over":
            place = room["cars"][seat]["place"]
            return f"{name} finished in place {place}." if place else f"{name} did not finish."
        try:
            act(room, seat)
        except HTTPError as refusal:
            if refusal.code != CONFLICT:  # That one means that the room has moved on: look again.
                raise
        room = call()


try:
    print(drive())
except HTTPError as refusal:
    is_ours = refusal.headers.get_content_type() == "application/json"
    sys.exit(json.load(refusal)["message"] if is_ours else str(refusal))
except URLError as error:
    sys.exit(f"Cannot reach {site}: {error.reason}")
