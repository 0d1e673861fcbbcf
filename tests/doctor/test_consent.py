import io
import sys

import pytest

from stilltrue.cli.consent import network_allowed
from stilltrue.sdk import SourceSpec
from stilltrue.store.consent import consent_notice, consent_path, store_consent, stored_consent

LOCAL = SourceSpec(name="local", factory=None)
BY_NAME = SourceSpec(name="registry", factory=None, network=True)
BY_WORDS = SourceSpec(name="engine", factory=None, network=True, opt_in=True)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def at_terminal(monkeypatch):
    """The decision, and what was shown, when the user types `typed`."""

    def run(typed, sources=(LOCAL, BY_NAME)):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", Terminal(typed))
            patch.setattr(sys, "stderr", shown := Terminal())
            return network_allowed(sources), shown.getvalue()

    return run


@pytest.mark.parametrize(("typed", "allowed"), [("\n", True), ("Y\n", True), ("what\nno\n", False)])
def test_a_terminal_is_asked_once(at_terminal, typed, allowed):
    answer, shown = at_terminal(typed)
    assert answer is allowed
    assert "What leaves this machine" in shown
    assert at_terminal("") == (allowed, "")


def test_no_answer_is_no_and_is_not_stored(at_terminal):
    assert at_terminal("")[0] is False
    assert stored_consent() is None


def test_a_run_without_networked_sources_does_not_ask(at_terminal):
    assert at_terminal("", [LOCAL]) == (True, "")


def test_off_a_terminal_only_a_stored_no_holds(capsys):
    assert network_allowed([BY_NAME])
    assert stored_consent() is None
    store_consent(False)
    assert not network_allowed([BY_NAME])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("content", ["", "[]", '{"version": 2, "network": true}'])
def test_a_file_that_cannot_be_read_is_not_a_yes(content):
    store_consent(True)
    consent_path().write_text(content)
    assert stored_consent() is False


def test_an_answer_that_cannot_be_stored_holds_for_the_run(at_terminal, own_folders):
    (own_folders / "config").write_text("a file where the folder should be")
    answer, shown = at_terminal("n\n")
    assert answer is False
    assert "this run only" in shown


def test_the_notice_tells_names_from_words():
    assert "none of your sentences" in consent_notice([BY_NAME])
    assert "words of your claims: engine" in consent_notice([BY_NAME, BY_WORDS])
