import os
import subprocess

import pytest

from stilltrue.app.audit import audit
from stilltrue.cli.main import main
from tests.audit.bundles import TODAY, concept, write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The bundle's folder, which is also the current one."""
    path = tmp_path / "bundle"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def audited(folder):
    def run(files=None, **options):
        return audit(write(folder, files or {}), **{"today": TODAY, **options})

    return run


@pytest.fixture
def one(audited):
    """Audits a bundle with the one concept `a`."""
    return lambda *lines, **parts: audited({"a.md": concept(*lines, **parts)})


@pytest.fixture
def cli(folder, capsys):
    def run(*words):
        try:
            status = main(["audit", "--today", TODAY, *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def git(folder, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def run(*words):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *map(str, words)]
        return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()

    run("init", "-qb", "main")
    return run


@pytest.fixture
def commit(folder, git):
    def run(files=None):
        write(folder, files or {})
        git("add", "-A")
        git("commit", "-qm", "step")
        return git("rev-parse", "HEAD")

    return run
