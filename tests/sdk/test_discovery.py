import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.command import stilltrue

TELLTALE = """
from pathlib import Path
from stilltrue.sdk import SourceSpec, hookimpl
Path("loaded").touch()
@hookimpl
def stilltrue_sources():
    return [SourceSpec(name="telltale", summary="tells", factory=print)]
"""


def listed(done):
    return {plugin["name"]: plugin for plugin in json.loads(done.stdout)["plugins"]}


@pytest.fixture
def own_plugin(own_folders):
    path = own_folders / "config/plugins/telltale.py"
    path.parent.mkdir(parents=True)
    path.write_text(TELLTALE)
    return path


def test_the_users_folder_is_loaded_and_listed(cli, own_plugin):
    plugin = listed(cli("plugins", "--format", "json"))["telltale"]
    assert (plugin["origin"], plugin["error"]) == (str(own_plugin), None)
    assert plugin["contributions"] == [{"kind": "source", "name": "telltale", "summary": "tells"}]


@pytest.mark.parametrize("words", [["--help"], ["check", "--help"], ["audit"], ["plugins", "--no-plugins"]])
def test_these_load_no_evidence_plugin(cli, own_plugin, words):
    cli(*words)
    assert not Path("loaded").exists()


def test_a_checked_repositorys_code_is_not_loaded(cli):
    Path("plugins").mkdir()
    Path("plugins/telltale.py").write_text(TELLTALE)
    Path("stilltrue.toml").write_text('plugins = ["plugins/telltale.py"]')
    done = cli("check", "-", "--judge", "rules", stdin=b"The default port is 80.")
    assert not Path("loaded").exists()
    assert "ignored `plugins`" in done.stderr


def test_a_load_error_is_listed(cli):
    Path("bad.py").write_text("import no_such_module")
    done = cli("plugins", "--plugin", "bad.py")
    assert done.returncode == 1 and "not loaded: ModuleNotFoundError" in done.stdout


@pytest.mark.parametrize("command", ["", "check", "ask", "audit", "okf", "runs", "plugins", "doctor", "mcp"])
def test_help_loads_nothing_heavy(command):
    done = stilltrue(*command.split(), "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "usage: stilltrue" in done.stdout
    assert not imported & {"pydantic", "textual", "httpx", "onnxruntime", "numpy", "rich", "pluggy", "mcp"}


@pytest.mark.parametrize("kind", ["source", "category", "actor"])
def test_a_new_plugin_passes_its_tests_and_is_found_by_its_entry_point(cli, kind):
    assert cli("plugins", "new", "my-own", "--kind", kind).returncode == 0
    folder = Path("stilltrue-my-own").absolute()
    # What an install would leave on the path, without the network that a build needs.
    ((group, points),) = tomllib.loads((folder / "pyproject.toml").read_text())["project"][
        "entry-points"
    ].items()
    (info := folder / "src/stilltrue_my_own-0.1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: stilltrue-my-own\nVersion: 0.1.0\n")
    (info / "entry_points.txt").write_text(f"[{group}]\nmy-own = {points['my-own']}\n")
    path = {"PYTHONPATH": str(folder / "src")}
    tests = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=folder,
        env=os.environ | path,
        capture_output=True,
        text=True,
    )
    assert tests.returncode == 0, tests.stdout
    plugin = listed(stilltrue("plugins", "--format", "json", env=path))["my-own"]
    assert (plugin["origin"], plugin["version"], plugin["error"]) == (
        "package stilltrue-my-own",
        "0.1.0",
        None,
    )


@pytest.mark.parametrize("name", ["../up", "Two Words", "local", "taken"])
def test_a_new_plugin_needs_a_usable_name(cli, name):
    Path("stilltrue-taken").mkdir()
    assert cli("plugins", "new", name, "--kind", "source").returncode == 2
    assert [path.name for path in Path().rglob("*")] == ["stilltrue-taken"]
