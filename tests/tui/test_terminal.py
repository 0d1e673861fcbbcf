"""The real command on a pseudo-terminal: what it leaves in the scrollback, and its exit status."""

import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

from stilltrue.app.check import CheckSession
from stilltrue.cli.main import main
from stilltrue.model.errors import StilltrueError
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


@pytest.mark.parametrize("tui", [True, False])
@pytest.mark.parametrize("error", [StilltrueError("Cannot write."), OSError("Cannot write.")])
def test_each_failed_file_is_told_and_the_others_still_reported(monkeypatch, capsys, tui, error):
    drive = CheckSession._drive

    def failing(session):
        if session.name != "post.md":
            raise error
        drive(session)

    def to_the_end(queue):
        while queue.under_way:
            queue.advance()
            for run in queue.runs:
                run.join()
        queue.close()

    monkeypatch.delenv("STILLTRUE_DEBUG", raising=False)
    monkeypatch.setattr(CheckSession, "_drive", failing)
    monkeypatch.setattr("stilltrue.cli.checking.wants_tui", lambda args: tui)
    monkeypatch.setattr("stilltrue.tui.run.review.ReviewScreen", lambda queue: queue)
    monkeypatch.setattr("stilltrue.tui.launch._show", to_the_end)
    for name in ("one.md", "two.md"):
        Path(name).write_text("The port is 7411.\n")
    assert main(["check", "one.md", "post.md", "two.md"]) == 2
    out, err = capsys.readouterr()
    assert "decided 3 of 5 claims" in out and err.count("Cannot write") == 2


def test_the_bundle_browser_exits_as_the_audit_would_and_needs_a_terminal(capsys):
    write_bundle()
    assert on_a_terminal("audit", "kb", "--tui", "--strict", when="Concepts", keys=b"q")[0] == 1
    assert main(["audit", "kb", "--tui"]) == 2 and "needs a terminal" in capsys.readouterr().err
