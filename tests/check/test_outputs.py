import errno
import json
import os
from pathlib import Path

import pytest

from stilltrue.sdk import StilltrueError, write_atomically
from tests.support.judging import FLAGS

WRONG, REPAIRED = "It waits 30 seconds.\n", "It waits 10 seconds.\n"
COPY = Path("verification/post/article-verified.md")


@pytest.fixture
def post(cli):
    Path("post.md").write_text(WRONG)
    return Path("post.md")


def test_the_input_changes_only_on_a_flag(cli, post):
    cli("check", post, *FLAGS)
    assert (post.read_text(), COPY.read_text()) == (WRONG, REPAIRED)
    post.chmod(0o640)
    cli("check", post, *FLAGS, "--in-place")
    assert (post.read_text(), post.stat().st_mode & 0o777) == (REPAIRED, 0o640)


def test_check_only_writes_the_report_alone(cli, post):
    cli("check", post, *FLAGS, "--check-only")
    assert [path.name for path in COPY.parent.glob("*.md")] == ["verification-report.md"]


def test_no_write(cli, post):
    assert cli("check", post, *FLAGS, "--no-write").returncode == 1
    assert not Path("verification").exists()


def test_equal_stems_do_not_collide_in_one_run_or_across_runs(cli, post):
    Path("b").mkdir()
    Path("b/post.md").write_text("The port is 80.\n")
    cli("check", post, "b/post.md", *FLAGS)
    cli("check", "b/post.md", *FLAGS)
    assert COPY.read_text() == REPAIRED
    assert Path("verification/post-2/article-verified.md").read_text() == "The port is 80.\n"


def test_a_copy_that_the_user_edited_is_kept(cli, post):
    cli("check", post, *FLAGS)
    COPY.write_text("My own words.\n")
    assert "article-verified.edited-1.md" in cli("check", post, *FLAGS).stdout
    assert COPY.with_name("article-verified.edited-1.md").read_text() == "My own words.\n"


def test_a_copy_that_nobody_edited_is_replaced(cli, post):
    cli("check", post, *FLAGS)
    post.write_text("The port is 80.\n")
    cli("check", post, *FLAGS)
    assert not list(COPY.parent.glob("*edited*"))


def test_a_planted_link_is_not_written_through(cli, post):
    Path("precious").write_text("mine")
    COPY.parent.mkdir(parents=True)
    COPY.with_name("verification-report.md").symlink_to(Path("precious").absolute())
    assert "symbolic link" in cli("check", post, *FLAGS).stderr
    assert Path("precious").read_text() == "mine"


def test_an_unwritable_folder_is_named_before_any_work(cli, post):
    done = cli("check", post, *FLAGS, "--out", "post.md/out")
    assert done.returncode == 2 and "Cannot write" in done.stderr


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), StilltrueError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_write_that_is_cut_short_leaves_the_old_file(tmp_path, monkeypatch, fault, raised):
    def fail(_):
        raise fault

    (path := tmp_path / "a.md").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_folder_of_the_users_is_not_taken_over(cli, post):
    Path("post").mkdir()
    Path("post/chapter.md").write_text(WRONG)
    cli("check", post, *FLAGS, "--out", ".")
    assert [path.name for path in Path("post").iterdir()] == ["chapter.md"]
    assert Path("post-2/article-verified.md").read_text() == REPAIRED


def test_a_failed_write_loses_no_report(cli, post):
    Path("locked.md").write_text(WRONG)
    Path("locked.md").chmod(0o444)
    done = cli("check", "locked.md", post, *FLAGS, "--in-place", "--format", "json")
    assert done.returncode == 2 and "read-only" in done.stderr
    assert len(json.loads(done.stdout)["runs"]) == 2
    assert (Path("locked.md").read_text(), post.read_text()) == (WRONG, REPAIRED)


def test_the_original_is_no_evidence_for_its_copy(cli):
    Path("post.md").write_text("The default port of the server is 7411.\n")
    cli("check", "post.md", "--judge", "rules")
    COPY.write_text(COPY.read_text() + "\nA second paragraph makes it another text.\n")
    done = cli("check", COPY, "--judge", "rules", "--evidence", ".", "--format", "json")
    assert json.loads(done.stdout)["runs"][0]["decided"] == 0
