import pytest

from tests.support import scripted


@pytest.fixture(autouse=True)
def script(own_folders, monkeypatch, tmp_path):
    """The scripted judge and source, in a working folder with `post.md`."""
    installed = scripted.install(own_folders, monkeypatch, tmp_path)
    yield installed
    installed.released.set()
