import subprocess
from functools import partial

import pytest

from stilltrue.app.audit import audit
from stilltrue.system.git import GitError, Repository
from tests.audit.bundles import DANA, TODAY, codes, concept, only, write

OLD, NEW = (
    concept(DANA, body=f"# Server\n\n{'Some lines that stay.' * 9}\n\nPort {port}.\n") for port in (80, 443)
)


def verified(*events, body):
    return concept("verified:", *(f"  - {{ by: {by}, at: {at} }}" for by, at in events), body=body)


@pytest.mark.parametrize("committed", [True, False])
def test_an_edit_after_the_review_is_shown(audited, commit, folder, committed):
    commit({"a.md": concept(body="Port 1.\n")})
    recorded = commit({"a.md": OLD})
    commit({"a.md": NEW}) if committed else write(folder, {"a.md": NEW})
    result = audited()
    drift = result.concepts["a"].drift
    assert (drift.commit, drift.by_timestamps, result.limits) == (recorded, False, [])
    assert drift.diff.endswith("-Port 80.\n+Port 443.\n")


@pytest.mark.parametrize(
    "text",
    [
        OLD.replace("2026-06-02T00:00:00Z", "'2026-06-02T02:00:00+02:00'"),
        OLD.replace("type: Note", "type: Note\ntags: [new]"),
        OLD.replace("\n", "\r\n") + "\r\n",
    ],
)
def test_what_is_no_change(audited, commit, text):
    for version in (OLD, NEW, text):
        commit({"a.md": version})
    assert codes(audited()) == []


@pytest.mark.parametrize(
    "first",
    [
        OLD.replace("T00:00:00Z", ""),
        OLD.replace("human:", "humans:"),
        OLD.replace("verified", "verfied"),
        OLD.replace("type: Note", "type: Note\ntitle: a: b"),
    ],
)
def test_respelling_the_event_does_not_hide_an_edit(audited, commit, first):
    commit({"a.md": first})
    commit({"a.md": NEW})
    assert audited().concepts["a"].changed_since_verified


def test_a_small_edit_in_a_long_body(audited, commit):
    same = "Same.\n" * 9000
    commit({"a.md": concept(DANA, body=f"{same}Old.\n{same}")})
    diff = audited({"a.md": concept(DANA, body=f"{same}New.\n{same}")}).concepts["a"].drift.diff
    assert diff.endswith("@@ -8999,5 +8999,5 @@\n Same.\n Same.\n-Old.\n+New.\n Same.\n Same.\n")


def test_only_a_check_of_the_same_tier_covers_an_edit(audited, commit):
    first, machine, second = (
        ("human:dana", "2026-06-01"),
        ("bot/1", "2026-06-02"),
        ("human:kim", "2026-06-03"),
    )
    commit({"a.md": verified(first, body="Old.")})
    commit({"a.md": verified(first, machine, body="New.")})
    assert codes(audited()) == ["changed-since-verified"]
    result = audited({"a.md": verified(first, machine, second, body="New.")})
    assert codes(result) == []
    assert "not committed" in result.limits[0]


def test_history_follows_renames_and_a_moved_bundle(commit, git):
    commit({"docs/a.md": OLD})
    commit({"docs/a.md": NEW})
    for old, new in (("docs/a.md", "docs/名 b.md"), ("docs", "kb"), ("kb", ".okf")):
        git("mv", old, new)
        commit()
    assert audit(today=TODAY).concepts["名 b"].changed_since_verified


def test_history_follows_an_uncommitted_move(audited, commit, git, folder):
    commit({"a.md": OLD})
    (folder / "a.md").unlink()
    assert audited({"sub/a.md": NEW}).concepts["sub/a"].changed_since_verified


@pytest.mark.parametrize("committed", [True, False])
def test_a_rename_with_a_rewrite_keeps_its_history(audited, commit, folder, committed):
    recorded = commit({"a.md": OLD})
    (folder / "a.md").unlink()
    write(folder, {"b.md": concept(DANA, body="Nothing of the old text is left.\n")})
    if committed:
        commit()
    assert audited().concepts["b"].drift.commit == recorded


def test_one_such_rename_after_another(audited, commit, folder):
    recorded = commit({"a.md": OLD})
    for old, new in ("ab", "bc"):
        (folder / f"{old}.md").unlink()
        commit({f"{new}.md": concept(DANA, body=new * 200)})
    assert audited().concepts["c"].drift.commit == recorded


def test_a_new_concept_does_not_inherit_from_one_with_another_review(audited, commit, folder):
    commit({"a.md": OLD})
    (folder / "a.md").unlink()
    commit({"b.md": verified(("human:dana", "2026-06-03"), body="Something else.\n")})
    assert codes(audited()) == []


def test_concepts_of_one_review_that_move_together_are_told_apart(audited, commit, folder):
    commit({f"{name}.md": concept(DANA, body=name * 99) for name in "ab"})
    for old, new in ("ay", "bx"):
        (folder / f"{old}.md").rename(folder / f"{new}.md")
    result = audited()
    assert (codes(result), result.limits) == ([], [])


@pytest.mark.parametrize("committed", [True, False])
def test_a_source_is_followed_when_the_bundle_moves(commit, git, folder, committed):
    commit({"kb/a.md": concept(DANA, "sources: [{ resource: b.md }]"), "kb/b.md": concept(DANA, body="Old.")})
    git("mv", "kb", ".okf")
    commit()
    assert codes(audit(today=TODAY)) == []
    (commit if committed else partial(write, folder))({".okf/b.md": concept(DANA, body="New.")})
    assert codes(audit(today=TODAY)) == ["source-changed", "changed-since-verified"]


def test_a_checkout_with_other_line_ends_is_no_change(commit, git, folder):
    commit({"kb/a.md": OLD})
    git("clone", "-c", "core.autocrlf=true", folder, "../windows")
    assert b"\r\n" in (folder.parent / "windows/kb/a.md").read_bytes()
    result = audit("../windows/kb", today=TODAY)
    assert (codes(result), result.limits) == ([], [])


def test_a_file_that_reuses_a_name_has_its_own_history(audited, commit, git):
    commit({"a.md": OLD})
    git("mv", "a.md", "b.md")
    commit()
    commit({"a.md": concept(DANA, body="Something else.")})
    assert codes(audited()) == []


def test_an_edit_merged_from_another_branch_whatever_the_dates(audited, commit, git, monkeypatch):
    commit({"a.md": OLD.replace(f"{DANA}\n", "")})
    git("branch", "edit")
    commit({"a.md": OLD})
    git("switch", "edit")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_DATE", "2001-01-01T00:00:00Z")
    commit({"a.md": NEW.replace(f"{DANA}\n", "")})
    git("merge", "main")
    assert "+Port 443." in audited().concepts["a"].drift.diff


def test_a_source_edited_after_the_review(audited, commit):
    commit({"a.md": concept(DANA, "sources: [{ resource: b.md }]"), "b.md": concept(body="Old.")})
    assert only(audited({"b.md": concept(body="New.")}), "source-changed").path == "a.md"


def test_what_could_not_be_known_is_said(audited, folder, request, monkeypatch):
    assert "not in a git repository" in audited({"a.md": OLD}).limits[0]
    commit, git = map(request.getfixturevalue, ("commit", "git"))
    assert "not committed" in audited().limits[0]
    commit()
    commit({"a.md": NEW})
    git("clone", "--depth=1", folder.as_uri(), "../shallow")
    assert "shallow" in audit("../shallow").limits[0]
    assert "as asked" in audited(git=False).limits[0]
    monkeypatch.setenv("PATH", "")
    assert "git cannot be run" in audited().limits[0]


def test_a_policy_of_no_change_needs_the_whole_history(audited, commit, git, folder, monkeypatch):
    commit({"a.md": OLD, "stilltrue.toml": "[[audit.policy]]\nunchanged = true\n"})
    assert audited().passed
    commit({"a.md": NEW})
    git("clone", "--depth=1", folder.as_uri(), "../shallow")
    assert "git cannot tell" in only(audit("../shallow", today=TODAY), "policy").message
    monkeypatch.setenv("PATH", "")
    assert not audited().passed
    assert audited(git=False).passed


def test_the_number_of_git_processes_is_bounded(audited, commit, monkeypatch):
    for text in (OLD, NEW):
        commit({f"{n}.md": text for n in range(40)})
    started, run = [], subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda words, **options: started.append(words) or run(words, **options)
    )
    assert codes(audited()) == ["changed-since-verified"] * 40
    assert len(started) == 2


def test_no_program_of_the_repository_is_run(audited, commit, git, folder):
    commit({"a.md": OLD, ".gitattributes": "* filter=x diff=x"})
    commit({"a.md": NEW})
    program = write(folder.parent, {"run.sh": f"#!/bin/sh\ntouch {folder}/ran\n"}) / "run.sh"
    program.chmod(0o755)
    keys = "core.fsmonitor core.pager pager.log diff.external diff.x.textconv filter.x.clean gpg.program"
    for key in keys.split():
        git("config", key, program)
    git("config", "log.showSignature", "true")
    assert audited({"a.md": NEW + "More."}).concepts["a"].changed_since_verified
    assert not (folder / "ran").exists()


def test_a_partial_clone_fetches_nothing(commit, git, folder):
    commit({"a.md": OLD})
    commit({"a.md": NEW})
    git("config", "uploadpack.allowFilter", "true")
    git("clone", "--filter=blob:none", folder.as_uri(), "../partial")
    result = audit("../partial", today=TODAY)
    assert (codes(result), len(result.limits)) == ([], 1)


def test_a_file_at_a_revision(commit, folder):
    commit({"a b.md": "old"})
    commit({"a b.md": "new", "later 1": ""})
    repository = Repository.holding(folder)
    assert [repository.file_at("HEAD~", folder / name) for name in ("a b.md", "later 1")] == [b"old", None]
    with pytest.raises(GitError, match="Cannot find the commit"):
        repository.file_at("--output=x", folder / "a b.md")
