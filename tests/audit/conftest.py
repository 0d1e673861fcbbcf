import os
import subprocess

import pytest

from stilltrue.app.audit import audit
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
def command(cli, folder, monkeypatch):
    """Runs `stilltrue audit` in the bundle's folder."""
    monkeypatch.chdir(folder)
    return lambda *words: cli("audit", "--today", TODAY, *words)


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
