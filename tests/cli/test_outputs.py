"""What a command writes, and what it must leave alone."""

import os
import shutil
import stat
import sys

import pytest
from locations import TESTS
from support import field

from paperrace import BadInput, save

RACE = "race", "--bots", "pro"


@pytest.mark.parametrize(
    "arguments",
    [
        ("import", "ride.gpx", "-o", "ride.gpx"),
        ("import", "t.json", "-o", "./t.json"),
        (*RACE, "t.json", "-o", "t.json"),
        (*RACE, "t.json", "-o", "link.json"),
        ("print", "t.svg", "-o", "t.svg"),
        ("tournament", "pro", "--track", "t.json", "--track", "t-1.json", "--keep", "."),
    ],
)
def test_no_command_writes_over_what_it_reads(cli, tmp_path, arguments):
    shutil.copy(TESTS / "imports" / "00-control.gpx", "ride.gpx")
    save(field(), "t.json")
    for name in "t.svg", "t-1.json":
        shutil.copy("t.json", name)
    os.link("t.json", "link.json")
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    ran = cli(*arguments)
    assert (ran.status, "would destroy" in ran.err) == (2, True)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["sheet.pdf", "sheet.PNG", "lap.gpx"])
@pytest.mark.parametrize("command", [("generate",), (*RACE, "NM0-007"), ("import", "x.gpx")])
def test_json_is_not_written_under_another_formats_name(cli, tmp_path, command, name):
    ran = cli(*command, "-o", name)
    assert (ran.status, "is JSON" in ran.err) == (2, True)
    with pytest.raises(BadInput, match="is JSON"):
        save(field(), name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_that_is_written_again_keeps_its_mode(tmp_path, mode):
    path = tmp_path / "t.json"
    path.touch()
    path.chmod(mode)
    save(field(), path)
    assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_size > 0) == (mode, True)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "t.json").write_text("mine")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Tests may run as root.
    with pytest.raises(BadInput, match="permission"):
        save(field(), tmp_path / "t.json")
    assert (tmp_path / "t.json").read_text() == "mine"
