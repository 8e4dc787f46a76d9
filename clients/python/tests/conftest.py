from contextlib import ExitStack

import pytest
from harness import Proxy, Server

import tidelog
from tidelog.aio import link


@pytest.fixture(autouse=True)
def state_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("TIDELOG_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def server(request, tmp_path, cleanup):
    """A test gives it flags by indirect parameters."""
    server = Server(tmp_path, *getattr(request, "param", []))
    cleanup.callback(server.kill)
    return server


@pytest.fixture
def proxy(server, cleanup):
    proxy = Proxy(server)
    cleanup.callback(proxy.close)
    return proxy


@pytest.fixture
def connect(server, cleanup):
    def connect(name=None, to=server, **options):
        options = {"name": name, "timeout": None, **options}
        return cleanup.enter_context(tidelog.connect(to.address, **options))

    return connect


@pytest.fixture
def impatient(monkeypatch):
    """For tests of many faults. On a slow machine the client then only reconnects more often."""
    monkeypatch.setattr(link, "SILENCE_SECONDS", 0.6)
    monkeypatch.setattr(link, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(link, "LONGEST_PAUSE_SECONDS", 0.05)
