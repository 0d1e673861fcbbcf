"""Every test runs with its own home folders, and reaches nothing but loopback."""

import io
import os
import socket
from subprocess import CompletedProcess

import pytest
from hypothesis import HealthCheck, settings

from stilltrue.cli.main import main

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    for name in [name for name in os.environ if name.startswith("STILLTRUE_")]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    for kind in ("config", "cache", "data"):
        monkeypatch.setenv(f"STILLTRUE_{kind.upper()}_DIR", str(home / kind))
    # A test that wants a networked source names it, and points it at its own server.
    monkeypatch.setenv("STILLTRUE_SOURCES", "local")
    return home


@pytest.fixture(autouse=True)
def only_loopback(request, monkeypatch):
    """Stops the lookup of any other host, and fails the test. Only the model may be downloaded."""
    look_up, strays = socket.getaddrinfo, []

    def guarded(host, *arguments, **options):
        if host not in (None, "localhost", "127.0.0.1", "::1", b"localhost", b"127.0.0.1"):
            strays.append(host)
            raise socket.gaierror(socket.EAI_NONAME, "tests reach only loopback")
        return look_up(host, *arguments, **options)

    if not request.node.get_closest_marker("model"):
        monkeypatch.setattr(socket, "getaddrinfo", guarded)
    yield
    assert not strays, f"the test tried to reach {strays}"


@pytest.fixture
def user_config(own_folders):
    """Writes the user's own settings file."""

    def write(text):
        path = own_folders / "config" / "stilltrue.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd):
    """Runs the command in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return CompletedProcess(words, status, *capfd.readouterr())

    return run
