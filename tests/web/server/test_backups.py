import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from local_server import LocalServer
from visitors import Visitor

from paperrace.web.server.database import FILE_NAME, ThreadedDatabase


@pytest.fixture
def data(tmp_path):
    ThreadedDatabase(tmp_path / "data").close()
    return tmp_path / "data"


def test_a_backup_beside_a_busy_server_holds_every_answered_change(cli, tmp_path):
    with LocalServer(tmp_path / "data") as server, closing(Visitor(server.url)) as ann:
        rooms, enough = [ann.make_room("Ann")], Event()

        def keep_busy():
            while not enough.wait(0.02) and len(rooms) < 200:
                rooms.append(ann.make_room("Ann"))

        with ThreadPoolExecutor() as pool:
            busy = pool.submit(keep_busy)
            (tmp_path / "restored").mkdir()
            for _ in range(5):
                answered = [*rooms]
                ran = cli("backup", "--data", "data", "-o", f"restored/{FILE_NAME}")
                assert ran.status == 0
            enough.set()
            busy.result()
        cookie = ann.cookies["paperrace"]
    with LocalServer(tmp_path / "restored") as server, closing(Visitor(server.url)) as ann:
        listed = ann.get("/races", headers={"Cookie": f"paperrace={cookie}"}).text
        assert all(ann.get(f"/api/rooms/{room}").status_code == 200 for room in answered)
        assert answered[-1] in listed


def test_a_backup_is_private_named_by_the_time_and_leaves_nothing(cli, data, monkeypatch):
    monkeypatch.setenv("PAPERRACE_DATA", str(data))
    before = sorted(data.iterdir())
    assert cli("backup").status == 0
    (copy,) = data.parent.glob("paperrace-20*.sqlite3")
    assert sys.platform == "win32" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert sorted(data.iterdir()) == before


def test_a_backup_can_be_piped(data, tmp_path):
    command = [sys.executable, "-m", "paperrace", "backup", "--data", data, "-o", "-"]
    (tmp_path / "piped").write_bytes(subprocess.run(command, capture_output=True).stdout)
    with closing(sqlite3.connect(tmp_path / "piped")) as db:
        assert db.execute("SELECT count(*) FROM rooms").fetchone() == (0,)


@pytest.mark.parametrize(
    ("folder", "output", "said"),
    [
        ("nowhere", "old", "no such file"),
        ("damaged", "old", "not a database"),
        ("data", f"data/{FILE_NAME}", "destroy"),
        ("data", "nowhere/copy", "Cannot write"),
    ],
)
def test_a_backup_that_fails_says_why_and_spares_the_last(cli, data, folder, output, said):
    (data.parent / "damaged").mkdir()
    (data.parent / "damaged" / FILE_NAME).write_bytes(b"x" * 5000)
    (data.parent / "old").write_text("the last backup")
    before = {each: each.read_bytes() for each in data.parent.rglob("*") if each.is_file()}
    ran = cli("backup", "--data", folder, "-o", output)
    assert (ran.status, said in ran.err) == (2, True)
    assert {each: each.read_bytes() for each in data.parent.rglob("*") if each.is_file()} == before


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [("PORT", "eighty", "PAPERRACE_PORT"), ("PUBLIC_URL", "race.example.org", "https://")],
)
def test_a_bad_setting_in_the_environment_is_named(cli, monkeypatch, name, value, said):
    monkeypatch.setenv("PAPERRACE_PORT", "0")
    monkeypatch.setenv(f"PAPERRACE_{name}", value)
    ran = cli("serve", "--data", "data")
    assert (ran.status, said in ran.err) == (2, True)
