"""From a bare `stilltrue` to a result."""

from pathlib import Path

import pytest

from stilltrue.store.consent import stored_consent
from stilltrue.store.runs import stored_runs
from stilltrue.tui.home.screen import HomeScreen
from tests.runs.stopping import LEFT_TO_VERIFY, stopped_run
from tests.tui.bundles import write_bundle
from tests.tui.driving import copy_text, using


async def test_enter_alone_leads_to_a_result_which_can_be_reopened(script):
    async with using(HomeScreen()) as user:
        await user.press("enter")
        await user.sees("▸ post.md")
        await user.press("enter")
        await user.sees("Add nothing, and start")
        await user.press("enter")
        await user.sees("Wrote")
        await user.press("escape")
        await user.sees("✗ material uncertainty")
        script.verified.clear()
        await user.press("G", "down", "enter")
        await user.sees("Claims 5")
    assert "30 seconds" in copy_text() and not script.verified and len(stored_runs()) == 1


async def test_asking_with_evidence_of_ones_own(monkeypatch):
    monkeypatch.setenv("STILLTRUE_SOURCES", "local")
    Path("docs").mkdir()
    Path("docs/queue.md").write_text("The queue has 4 workers.\n")
    async with using(HomeScreen()) as user:
        await user.press("a", "enter")
        await user.sees("Type a question first")
        await user.answer("How many workers has the queue?")
        await user.sees("docs/queue.md")
        await user.paste("doc")
        await user.press("tab", "enter")
        await user.until(lambda: len(user.app.pages) == 2 and "The queue has 4 workers." in user.pane)


async def test_a_bundle_is_offered_first_and_a_bad_file_gets_a_message():
    write_bundle()
    Path("kb/index.md").write_text("---\nokf_version: '0.2'\n---\n")
    Path("empty.md").write_text("")
    async with using(HomeScreen()) as user:
        await user.press("c")
        await user.answer("'empty.md'")
        await user.sees("Add nothing")
        await user.press("enter")
        await user.is_told("empty.md is empty")
        await user.press("b")
        await user.sees("▸ kb/")
        await user.press("enter")
        await user.sees("Concepts 5")


async def test_a_folder_is_checked_without_its_empty_files():
    Path("docs").mkdir()
    for name, text in (("a.md", ""), ("b.md", "The port is 7411.\n")):
        Path("docs", name).write_text(text)
    async with using(HomeScreen()) as user:
        await user.press("c")
        await user.answer("docs")
        await user.sees("Add nothing")
        await user.press("enter")
        await user.sees("Wrote verification/b/")


async def test_a_stopped_run_waits_to_be_resumed(script):
    stopped_run(script)
    async with using(HomeScreen()) as user:
        await user.sees("■ cancelled")
        await user.press("tab", "enter")
        await user.sees("R goes on with this run")
        await user.press("R")
        await user.sees("Wrote")
    assert set(script.verified) == LEFT_TO_VERIFY


@pytest.mark.parametrize(("keys", "allowed"), [(["enter"], True), (["down", "enter"], False)])
async def test_the_first_networked_run_asks_leave(monkeypatch, keys, allowed):
    monkeypatch.setenv("STILLTRUE_SOURCES", "online-manual")
    async with using(HomeScreen()) as user:
        await user.press("c")
        await user.answer("post.md")
        await user.sees("Add nothing")
        await user.press("enter")
        await user.sees("What leaves this machine")
        assert not stored_runs()
        await user.press(*keys)
        await user.sees("Wrote")
        assert f"decided {3 if allowed else 0} of 5" in user.lines[0]
    assert stored_consent() is allowed
