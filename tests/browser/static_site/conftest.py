import pytest
from static_host import StaticHost


@pytest.fixture
def host():
    """One of its own, since tests stop it and count what it sends."""
    with StaticHost() as running:
        yield running
