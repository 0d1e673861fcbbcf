import os

import pytest

from stilltrue.app.assembly import Assembly
from stilltrue.app.options import Options
from stilltrue.app.workbench import Workbench
from stilltrue.engine.run import Run
from stilltrue.model.instants import as_instant
from stilltrue.sdk import SourceSpec
from tests.support.server import Server

TODAY = "2025-05-25"
PLACES = {"pypi": "simple", "npm": "npm", "endoflife": "eol", "github": "github", "deps-dev": "deps"}


@pytest.fixture(autouse=True)
def no_installer_settings(monkeypatch, own_folders):
    for name in [name for name in os.environ if name.upper().startswith(("PIP_", "UV_", "NPM_", "NETRC"))]:
        monkeypatch.delenv(name)
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS"):
        monkeypatch.setenv(name, str(own_folders))


@pytest.fixture
def server(user_config):
    """One server at which every networked source is pointed."""
    with Server() as running:
        tables = (f'[source.{name}]\nurl = "{running.url}/{place}"\n' for name, place in PLACES.items())
        running.settings = "[http]\nretries = 1\nbackoff = 0\n" + "".join(tables)
        user_config(running.settings)
        yield running


@pytest.fixture
def source():
    """Builds a source by name as the host would, with the real HTTP layer."""

    def build(name, document=None, today=TODAY):
        bench = Workbench(Options(sources=(name,), today=as_instant(today)), document)
        spec = bench.registry.get(SourceSpec, name, "source")
        return spec.factory(Assembly(bench, Run()).source_context(spec))

    return build
