import json
import subprocess
from pathlib import Path

import pytest

from stilltrue.app.check import CheckSession
from stilltrue.app.options import Options
from stilltrue.app.outputs import ChangedOnDisk
from stilltrue.sdk import StilltrueError
from tests.support import judging
from tests.support.judging import FLAGS

TEXT = "It waits 30 seconds.\n\nThe port is 80.\n"
COPY = Path("verification/post/article-verified.md")


@pytest.fixture
def post(cli):
    Path("post.md").write_text(TEXT)
    return Path("post.md")


@pytest.fixture
def session(post):
    options = Options(judge="scripted", sources=("fake",), plugin_paths=(Path(judging.__file__),))
    with CheckSession.open(post, options) as opened:
        opened.execute()
        yield opened


@pytest.mark.parametrize(
    ("answers", "first_line"),
    [
        ("a\n", "It waits 10 seconds."),
        ("?\nk\n", "It waits 30 seconds."),
        ("w\nThe wait is 10 seconds.\n", "The wait is 10 seconds."),
        ("", "It waits 30 seconds."),
    ],
)
def test_review_by_prompts(cli, post, answers, first_line):
    done = cli("check", post, *FLAGS, "--review", "--format", "json", stdin=answers.encode())
    assert "Review" in json.loads(done.stdout)["runs"][0]["states"]
    assert COPY.read_text().splitlines()[0] == first_line


def test_choices_after_the_run_are_saved_and_can_be_undone(session):
    session.reject("C1")
    session.save()
    assert (COPY.read_text(), session.view.outcome) == (TEXT, "material_uncertainty")
    assert session.undo() == "C1"
    session.save()
    assert (COPY.read_text(), session.view.outcome) == (TEXT.replace("30", "10"), "ready")
    assert session.undo() is None


@pytest.mark.parametrize(
    ("wording", "status", "outcome"),
    [
        ("Give it 10 seconds.", "corrected", "ready"),
        ("Give it 30 seconds.", "flagged", "material_uncertainty"),
        ("Give it a while.", "unverifiable", "limited"),
        ("", "removed", "ready"),
    ],
)
def test_a_rewording_is_verified_alone(session, wording, status, outcome):
    before = len(session.run.events)
    session.reword("C1", wording)
    assert {event.claim_id for event in session.run.events[before:]} == {"C1"}
    session.save()
    assert (session.view.rows["C1"].status, session.view.outcome) == (status, outcome)


def test_a_rewording_may_not_break_the_markup(session):
    with pytest.raises(StilltrueError, match="markup"):
        session.reword("C1", "It waits `10 seconds.")


def test_recheck_against_a_file_that_the_user_adds(session):
    Path("more.md").write_text("It waits for 10 seconds.\n")
    session.recheck("C1", "more.md")
    assert "local" in session.view.rows["C1"].assessment.searched


def test_saving_notices_that_the_file_changed(session, post):
    post.write_text("Edited meanwhile.\n")
    assert session.changed_on_disk
    with pytest.raises(ChangedOnDisk):
        session.save(in_place=True)
    assert post.read_text() == "Edited meanwhile.\n"


def test_a_dismissal_holds_in_later_runs_until_the_claim_changes(cli, session, post):
    session.dismiss("C1", "True of our fork.")
    post.write_text("# Moved down\n\n" + TEXT)
    done = cli("check", post, *FLAGS, "--format", "json")
    (run,) = json.loads(done.stdout)["runs"]
    assert (done.returncode, run["outcome"], run["claims"][0]["dismissed"]) == (
        0,
        "limited",
        "True of our fork.",
    )
    assert "30" in COPY.read_text()
    post.write_text(TEXT.replace("seconds", "whole seconds"))
    assert cli("check", post, *FLAGS).returncode == 1


def test_undoing_a_dismissal_takes_it_out_of_the_file(cli, session, post):
    session.dismiss("C1", "A slip.")
    session.undo()
    assert cli("check", post, *FLAGS).returncode == 1


def test_version_1_dismissals_still_open(cli, post):
    entry = '{"file": "post.md", "quote": "It waits 30 seconds.", "reason": "Ours.", "on": "2026-07-01"}'
    Path("stilltrue-dismissals.json").write_text(f'{{"version": 1, "dismissals": [{entry}]}}')
    assert cli("check", post, *FLAGS).returncode == 0


@pytest.mark.parametrize("content", ["<<<<<<< HEAD", "[]", '{"version": 2}'])
def test_unreadable_dismissals_stop_the_run_and_are_kept(cli, post, content):
    Path("stilltrue-dismissals.json").write_text(content)
    done = cli("check", post, *FLAGS)
    assert done.returncode == 2 and "stilltrue-dismissals.json" in done.stderr
    assert Path("stilltrue-dismissals.json").read_text() == content


def commit_everything():
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
        subprocess.run(git + words, check=True)


def test_a_file_in_which_no_claim_changed_says_so_and_is_no_all_clear(cli, post):
    commit_everything()
    words = ("check", post, *FLAGS, "--changed-since", "HEAD", "--min-coverage", "1")
    done = cli(*words)
    assert done.returncode == 0
    report = Path("verification/post/verification-report.md").read_text()
    for text in (done.stdout, report, cli(*words, "--format", "github").stdout):
        assert "limited (no claim changed)" in text and "checkable" not in text
    (run,) = json.loads(cli(*words, "--format", "json").stdout)["runs"]
    assert run["outcome"] == "limited" and run["unchanged"] > 0


def test_changed_since_checks_only_changed_claims(cli, post):
    commit_everything()
    post.write_text("It gives up after 10 tries.\n\n" + TEXT)
    Path("new.md").write_text("The port is 80.\n")
    done = cli("check", ".", *FLAGS, "--changed-since", "HEAD", "--format", "json")
    quotes = [[claim["quote"] for claim in run["claims"]] for run in json.loads(done.stdout)["runs"]]
    assert (done.returncode, quotes) == (0, [["The port is 80."], ["It gives up after 10 tries."]])
    assert "no-such-ref" in cli("check", post, *FLAGS, "--changed-since", "no-such-ref").stderr


def test_a_dismissal_covers_one_claim_and_not_the_same_words_elsewhere(cli):
    Path("post.md").write_text("".join(f"## `{name}`\n\nThe default is 45 seconds.\n\n" for name in "ab"))
    with CheckSession.open(Path("post.md"), Options(judge="rules")) as session:
        session.execute()
        session.dismiss("C2", "Ours.")
    (run,) = json.loads(cli("check", "post.md", "--judge", "rules", "--format", "json").stdout)["runs"]
    assert [claim["dismissed"] for claim in run["claims"]] == [None, "Ours."]


def test_a_claim_changes_with_its_lead_in(cli):
    text = "On Debian:\n\n- `max_retries` defaults to 5.\n"
    Path("post.md").write_text(text)
    commit_everything()
    Path("post.md").write_text(text.replace("Debian", "Windows"))
    done = cli("check", "post.md", "--judge", "rules", "--changed-since", "HEAD", "--format", "json")
    assert "`max_retries` defaults to 5." in [
        claim["quote"] for claim in json.loads(done.stdout)["runs"][0]["claims"]
    ]
