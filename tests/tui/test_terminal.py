"""The real command on a pseudo-terminal: what it leaves in the scrollback, and its exit status."""

import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

from stilltrue.cli.main import main
from tests.tui.bundles import write_bundle
from tests.tui.driving import PATIENCE

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
LEAVES_THE_SCREEN = b"\x1b[?1049l"


def on_a_terminal(*words, when, keys):
    """Press the keys once the words `when` are shown. Gives the status, and what follows the TUI."""
    ours, theirs = os.openpty()
    env = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "TERM": "xterm",
        "CI": "",
        "NO_COLOR": "1",
    }
    command, shown = [sys.executable, "-m", "stilltrue", *words], b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        try:
            while select.select([ours], [], [], PATIENCE)[0] and (more := _read(ours)):
                shown += more
                if keys and when.encode() in shown:
                    os.write(ours, keys)
                    keys = b""
            process.wait(PATIENCE)
        finally:
            process.kill()
            os.close(ours)
    return process.returncode, shown.rpartition(LEAVES_THE_SCREEN)[2].decode()


def _read(descriptor):
    try:
        return os.read(descriptor, 65536)
    except OSError:  # Linux says so when the other end has closed.
        return b""


def test_the_plain_report_stays_in_the_scrollback():
    status, after = on_a_terminal("check", "post.md", when="Wrote", keys=b"q")
    assert status == 1 and "decided 3 of 5 claims" in after


def test_a_run_that_failed_exits_with_2_and_its_reason():
    Path("verification").write_text("a file, where a folder should be")
    status, after = on_a_terminal("check", "post.md", when="Cannot write", keys=b"q")
    assert status == 2 and "Cannot write" in after and "Traceback" not in after


def test_the_bundle_browser_exits_as_the_audit_would_and_needs_a_terminal(capsys):
    write_bundle()
    assert on_a_terminal("audit", "kb", "--tui", "--strict", when="Concepts", keys=b"q")[0] == 1
    assert main(["audit", "kb", "--tui"]) == 2 and "needs a terminal" in capsys.readouterr().err
