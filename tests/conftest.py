import functools
import inspect
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings
from in_process import run_in_a_loop

from paperrace.cli.main import main
from paperrace.tracks.generation import generate

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--edition", choices=["server", "site"], default="server", help="What browsers open."
    )


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "static_site" and config.option.edition != "site") or None


def pytest_collection_modifyitems(config, items):
    """An `async def` test runs in an event loop of its own."""
    if config.option.edition == "site":
        items[:] = [item for item in items if not item.get_closest_marker("server_only")]

    def in_a_loop(test):
        return functools.wraps(test)(lambda **fixtures: run_in_a_loop(test(**fixtures)))

    for item in items:
        if inspect.iscoroutinefunction(item.obj):
            item.obj = in_a_loop(item.obj)


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder. An exception that escapes fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["paperrace", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def circuit():
    return generate(3, oil=2)
