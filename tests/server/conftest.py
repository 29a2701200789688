import pytest
from local_server import LocalServer
from visitors import Visitor


@pytest.fixture(scope="module")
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
