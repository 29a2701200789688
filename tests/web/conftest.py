import pytest
from in_process import NoWorkers
from local_server import LocalServer
from visitors import Visitor

from paperrace.web.server.database import ThreadedDatabase
from paperrace.web.server.wiring import create_app
from paperrace.web.settings import Settings


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def visitor(server):
    """Makes browsers, each with a cookie of its own."""
    made = []

    def make(to=server):
        made.append(Visitor(to.url))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def no_worker_processes(monkeypatch):
    """For a test that makes its own application. Starting them would take most of its time."""
    monkeypatch.setattr("paperrace.web.server.wiring.WorkerPool", NoWorkers)


@pytest.fixture(scope="session")
def application(tmp_path_factory):
    """The server's own routes and guards, to be handed a game as `state.game`."""
    settings = Settings(tmp_path_factory.mktemp("unused"))
    app = create_app(settings)
    app.state.settings = settings
    app.state.database = ThreadedDatabase(tmp_path_factory.mktemp("health"))
    yield app
    app.state.database.close()
