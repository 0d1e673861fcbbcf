import pytest

from stilltrue.host.http import HttpClient
from stilltrue.model.http_settings import HttpSettings
from tests.support.server import Server


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Makes clients that share one cache, as runs do. `heard` collects what each one reports."""
    monkeypatch.setenv("no_proxy", "*")
    made = []

    def make(*, offline=False, resolver=None, transport=None, **settings):
        heard = {"contact": [], "limit": [], "note": []}
        http = HttpClient(
            HttpSettings(**{"backoff": 0, **settings}),
            cache_dir=tmp_path / "cache",
            offline=offline,
            transport=transport,
            **{f"on_{kind}": told.append for kind, told in heard.items()},
            **({"resolver": resolver} if resolver else {}),
        )
        http.heard = heard
        made.append(http)
        return http

    yield make
    for http in made:
        http.close()
