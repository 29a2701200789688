"""What differs on Windows and macOS, as far as any system can act it out."""

import asyncio
import functools
import io
import os
import socket
import stat
import sys

import install
import pytest
import segno
from rich.text import Text

from paperrace.cli import options, serving
from paperrace.core.errors import BadInput
from paperrace.formats import disk
from paperrace.web.server.event_loop import next_connection


async def test_a_visitor_who_hangs_up_does_not_end_the_listening():
    gone = OSError("The specified network name is no longer available")
    gone.winerror = 64
    outcomes = [gone, ConnectionResetError(), "a visitor", OSError("broken"), "too late"]

    async def accept(listener):
        await asyncio.sleep(0)
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert await next_connection(accept, listener) == "a visitor"
        with pytest.raises(OSError, match="broken"):
            await next_connection(accept, listener)


@pytest.mark.parametrize(("held", "wanted"), [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_port_is_taken_even_where_it_could_be_bound_again(monkeypatch, held, wanted):
    if sys.platform == "linux":
        lax = functools.partial(socket.create_server, reuse_port=True)
        monkeypatch.setattr(socket, "create_server", lax)
        monkeypatch.setattr(serving, "_PORTS_CAN_OVERLAP", True)
    with socket.create_server((held, 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(BadInput, match="already in use"):
            serving.listen(wanted, port)
    serving.listen(wanted, port).close()


def test_a_file_is_on_the_disk_before_it_replaces_the_older_one(tmp_path, monkeypatch):
    target, synced = tmp_path / "race.json", []

    def note(descriptor):
        facts = os.fstat(descriptor)
        what = "folder" if stat.S_ISDIR(facts.st_mode) else facts.st_size
        synced.append((what, target.read_text()))

    target.write_text("older")
    monkeypatch.setattr(disk, "_sync", note)
    disk.write_bytes(target, b"new")
    assert synced == [(3, "older")] + [("folder", "new")] * (os.name != "nt")


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_terminals_qr_code_is_black_on_white_in_any_theme(monkeypatch, encoding):
    link, screen = "http://192.168.1.5:8000", io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    serving.print_qr(link)
    screen.seek(0)
    is_dark, seen = {16: 1, 231: 0}, []
    for line in map(Text.from_ansi, screen.read().splitlines()):
        cells = [
            (sign, span.style) for span in line.spans for sign in line.plain[span.start : span.end]
        ]
        for inked in ("▀█", "▄█") if encoding == "utf-8" else ("#",):
            row = [(style.color if sign in inked else style.bgcolor) for sign, style in cells]
            seen.append([is_dark[each.number] for each in row[:: 1 if encoding == "utf-8" else 2]])
    wanted = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    assert seen[: len(wanted)] == wanted


def pip_without(monkeypatch, *unbuilt):
    """A pip that has no wheels for a request with one of these words, and would compile them."""
    script = f"""import sys
if set(sys.argv) & set({unbuilt}):
    sys.exit("noise\\nERROR: No matching distribution" if "--only-binary" in sys.argv else 0)"""
    monkeypatch.setattr(install, "PIP", [sys.executable, "-c", script, *install.PIP[3:]])


@pytest.mark.parametrize(
    ("unbuilt", "note"), [("constraints.txt", "using others"), (".[photo]", "photos is left out")]
)
def test_set_up_takes_what_there_are_wheels_for(monkeypatch, capsys, unbuilt, note):
    pip_without(monkeypatch, unbuilt)
    install.install()
    assert note in capsys.readouterr().out


def test_set_up_without_any_wheels_says_what_to_do(monkeypatch):
    pip_without(monkeypatch, "--editable")
    with pytest.raises(SystemExit, match=r"^ERROR: No matching.*\n.*make play PYTHON="):
        install.install()


@pytest.mark.parametrize(("total", "shows_share"), [(1, False), (2, True)])
def test_one_long_job_shows_its_time_and_not_a_share_stuck_at_nothing(
    monkeypatch, capsys, total, shows_share
):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert list(options.with_progress(["job"] * total, total, "Working")) == ["job"] * total
    shown = Text.from_ansi(capsys.readouterr().err.replace("\r", "\n")).plain
    assert "0:00:" in shown
    assert ("%" in shown) == shows_share
