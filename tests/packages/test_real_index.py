"""The shipped example, against pypiserver holding a wheel of the httpx that is installed."""

import json
import threading
from importlib.metadata import distribution
from pathlib import Path
from wsgiref.simple_server import WSGIRequestHandler, make_server

import pypiserver
import pytest

from tests.packages.fakes import zipped
from tests.support.command import stilltrue

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "httpx-notes.md"
HTTPX = distribution("httpx")


@pytest.fixture
def index(tmp_path):
    """Its address, and the paths that it has been asked for."""
    files = {
        str(file): file.read_binary()
        for file in HTTPX.files
        if file.suffix == ".py" or file.name == "METADATA"
    }
    (tmp_path / "index").mkdir()
    (tmp_path / "index" / f"httpx-{HTTPX.version}-py3-none-any.whl").write_bytes(zipped(files))
    app = pypiserver.app(roots=[tmp_path / "index"], disable_fallback=True, backend_arg="simple-dir")
    asked = []

    class Handler(WSGIRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with make_server("127.0.0.1", 0, app, handler_class=Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/simple", asked
        server.shutdown()


def test_the_example_is_repaired_and_a_second_run_fetches_nothing(index, tmp_path):
    url, asked = index

    def check(*flags):
        words = ("check", EXAMPLE, "--sources", "pypi", "--judge", "rules", "--format", "json", *flags)
        finished = stilltrue(*words, cwd=tmp_path, env={"PIP_INDEX_URL": url})
        assert finished.returncode == 1, finished.stderr
        return [
            claim["status"] for claim in json.loads(finished.stdout)["runs"][0]["claims"] if claim["evidence"]
        ]

    assert check() == ["corrected", "corrected", "corrected", "verified"]
    expected = (
        EXAMPLE.read_text()
        .replace("0.27.0", HTTPX.version)
        .replace("[h2]", "[http2]")
        .replace("to 30", "to 20")
    )
    assert (tmp_path / "verification" / EXAMPLE.stem / "article-verified.md").read_text() == expected
    fetched = list(asked)
    assert len(fetched) == 2
    assert check() == check("--offline") == ["corrected", "corrected", "corrected", "verified"]
    assert asked == fetched
