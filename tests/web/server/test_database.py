import re
import sqlite3
import stat
import sys
from contextlib import closing

import psutil
import pytest
from fastapi.testclient import TestClient
from local_server import LocalServer
from support import box, field_json
from visitors import EASY

from paperrace.web.server.database import FILE_NAME
from paperrace.web.server.wiring import create_app
from paperrace.web.settings import Settings

pytestmark = pytest.mark.usefixtures("no_worker_processes")


def test_a_second_server_on_one_folder_is_refused(tmp_path, cli):
    with LocalServer(tmp_path / "data"):
        ran = cli("serve", "--port", 0, "--data", "data")
    assert (ran.status, "already running" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("fault", "said"), [("corrupt", "malformed|[Pp]age"), ("read-only", "readonly")]
)
def test_health_says_what_is_wrong_with_the_database(tmp_path, fault, said):
    with TestClient(create_app(Settings(tmp_path))) as client:
        client.post("/api/rooms", json={"track": EASY, "seats": [{"name": "Ann"}]})
        if fault == "corrupt":
            with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                query = "SELECT rootpage FROM sqlite_master WHERE name = 'members'"
                (page,) = db.execute(query).fetchone()
            with (tmp_path / FILE_NAME).open("r+b") as file:
                file.seek((page - 1) * 4096)
                file.write(b"\xff" * 4096)
        else:
            # Tests may run as root, whom a file's permissions do not stop.
            database = client.app.state.database
            client.portal.call(database.transaction, lambda db: db.execute("PRAGMA query_only=ON"))
        answer = client.get("/health")
    assert answer.status_code == 503
    assert re.search(said, answer.json()["message"])


def test_a_track_with_hundreds_of_slicks_opens_in_the_editor(visitor):
    client = visitor()
    slicks = [box(x + 0.1, y + 0.1, x + 0.6, y + 0.6) for x in range(5, 30) for y in range(5, 15)]
    track = client.post("/api/open", json=field_json(oil=slicks)).json()["url"].removeprefix("t/")
    answer = client.get(f"/draw?track={track}")
    assert (answer.status_code, '"incoming": {' in answer.text) == (200, True)


@pytest.mark.skipif(sys.platform != "linux", reason="It limits a running process.")
def test_health_fails_for_as_long_as_the_disk_is_too_full_for_a_move(tmp_path, visitor):
    with LocalServer(tmp_path) as server:
        player = visitor(server)
        room = player.make_room("Ann")
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        full = (tmp_path / f"{FILE_NAME}-wal").stat().st_size
        for limit, status in ((full, unlimited[1]), 503), (unlimited, 200):
            process.rlimit(psutil.RLIMIT_FSIZE, limit)
            assert player.take_turn(room).status_code == status
            assert [player.get("/health").status_code for _ in range(3)] == [status] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
@pytest.mark.parametrize(
    ("held", "folder_mode"), [(None, 0o700), (FILE_NAME, 0o700), ("holiday.jpg", 0o755)]
)
def test_the_data_is_private_to_its_user(tmp_path, held, folder_mode):
    folder = tmp_path / "data"
    if held:
        folder.mkdir()
        folder.chmod(0o755)
        (folder / held).touch(0o644)
    with TestClient(create_app(Settings(folder))) as client:
        client.post("/api/rooms", json={"track": EASY, "seats": [{"name": "Ann"}]})
        modes = [stat.S_IMODE(each.stat().st_mode) for each in folder.glob("paperrace*")]
    assert (modes, stat.S_IMODE(folder.stat().st_mode)) == ([0o600] * 4, folder_mode)
