import dataclasses
import threading

import pytest

from stilltrue.engine.check import CHECK
from stilltrue.engine.machine import IllegalMove
from stilltrue.engine.run import Run
from stilltrue.engine.view import RunView
from stilltrue.model.errors import Cancelled
from stilltrue.model.events import RunResumed
from stilltrue.sdk import Candidate, Judgment, Statement, Verdict
from stilltrue.testing import FakeVerifier
from tests.support.judging import SCRIPT, LineCritic, checked, pipeline

WRONG, RIGHT, UNKNOWN = "It waits 30 seconds.\n", "The port is 80.\n", "It is fast.\n"


@pytest.mark.parametrize(
    ("text", "modes", "states"),
    [
        (WRONG, {}, "Critic Verify Repair Report"),
        (WRONG, {"check_only": True}, "Critic Verify Report"),
        (WRONG, {"reviewer": lambda: None}, "Critic Verify Review Repair Report"),
        ("# Only a title\n", {}, "Critic Report"),
    ],
)
def test_each_mode_takes_its_path(text, modes, states):
    assert checked(text, **modes).states == states.split()


def test_an_unlisted_move_raises():
    with pytest.raises(IllegalMove, match="Critic to Repair"):
        CHECK.drive(Run(), {"Critic": lambda: "Repair"})


def test_a_run_cannot_end_before_a_final_state():
    with pytest.raises(IllegalMove):
        CHECK.drive(Run(), {"Critic": lambda: None})


@pytest.mark.parametrize(
    ("text", "modes", "outcome", "statuses"),
    [
        (WRONG + RIGHT, {}, "ready", "corrected verified"),
        (WRONG + RIGHT, {"check_only": True}, "material_uncertainty", "flagged verified"),
        (RIGHT + UNKNOWN, {}, "limited", "verified unverifiable"),
        ("It always works.\n", {}, "limited", "flagged"),
        (UNKNOWN, {}, "material_uncertainty", "unverifiable"),
        ("# Only a title\n", {}, "limited", ""),
        (RIGHT + WRONG, {"toolkit": {"max_claims": 1}}, "limited", "verified unreviewed"),
    ],
)
def test_outcome_table(text, modes, outcome, statuses):
    view = checked(text, **modes)
    assert (view.outcome, [row.status for row in view.ledger]) == (outcome, statuses.split())


def test_a_recorded_limit_rules_out_ready():
    made = pipeline(RIGHT)
    made.run.limit("A source was down.")
    made.execute()
    assert made.run.view.outcome == "limited"


def test_the_ledger_is_derived_from_the_events_alone():
    made = pipeline(WRONG + RIGHT + UNKNOWN)
    made.execute()
    replayed = RunView(made.run.events)
    assert replayed.rows == made.run.view.rows
    assert replayed.final_text == "It waits 10 seconds.\n" + RIGHT + UNKNOWN
    assert [event.seq for event in made.run.events] == list(range(1, len(made.run.events) + 1))


def test_a_verifier_is_told_one_claim_and_nothing_else():
    verifier = FakeVerifier(SCRIPT)
    checked(WRONG + RIGHT, verifier, check_only=True)
    told = sorted(statement.model_dump_json() for statement in verifier.statements)
    assert ["port" in each for each in told] == [False, True]


@pytest.mark.parametrize(("claims", "at_once"), [(15, 15), (20, 10)])
def test_verifiers_run_side_by_side(claims, at_once):
    barrier, threads = threading.Barrier(at_once, timeout=30), set()

    class Meeting:
        def verify(self, statement, search):
            threads.add(threading.get_ident())
            barrier.wait()
            return Judgment(verdict=Verdict.UNDETERMINED)

    assert not checked(UNKNOWN * claims, Meeting()).limits
    assert len(threads) == at_once


def test_a_failing_verifier_costs_one_claim():
    class Brittle(FakeVerifier):
        def verify(self, statement, search):
            return super().verify(statement, search) if "port" in statement.quote else 1 / 0

    view = checked(WRONG + RIGHT, Brittle(SCRIPT))
    assert [row.verdict for row in view.ledger] == ["undetermined", "accurate"]
    assert "ZeroDivisionError" in view.limits[0]


def test_with_few_claims_the_critic_looks_again():
    class Reluctant(LineCritic):
        def find_claims(self, document, *, focus, lenient):
            return super().find_claims(document, focus=focus, lenient=lenient)[: None if lenient else 1]

    assert len(checked(WRONG + RIGHT, toolkit={"critic": Reluctant()}).rows) == 2


def test_a_claim_that_is_not_in_the_text_is_left_out():
    class Inventive:
        def find_claims(self, document, **_):
            return [Candidate(start=0, statement=Statement(quote="Not there.", text=""))]

    view = checked(RIGHT, toolkit={"critic": Inventive()})
    assert (view.rows, view.outcome) == ({}, "limited")


def test_a_resumed_run_repeats_no_finished_verification():
    first = pipeline(WRONG + RIGHT, toolkit={"max_claims": 1})
    first.execute()
    verifier = FakeVerifier(SCRIPT)
    second = dataclasses.replace(pipeline(WRONG + RIGHT, verifier), run=Run(first.run.events))
    second.run.emit(RunResumed())
    second.execute()
    assert [statement.quote for statement in verifier.statements] == [RIGHT.strip()]
    assert [row.status for row in second.run.view.ledger] == ["corrected", "verified"]


def test_cancelling_does_not_wait_for_a_verifier():
    release = threading.Event()

    class Stuck:
        def verify(self, statement, search):
            made.run.cancel()
            release.wait()

    made = pipeline(WRONG, Stuck())
    with pytest.raises(Cancelled):
        made.execute()
    release.set()
    assert made.run.view.cancelled and not made.run.view.finished


def test_only_links_in_prose_leave_the_machine():
    text = (
        "See [it](https://a.example/x) or https://b.example/y.\n\n```\ncurl https://c.example/delete\n```\n"
    )
    made = pipeline(text + "`https://d.example`\n")
    made.execute()
    assert made.toolkit.sources.scope.urls == ("https://a.example/x", "https://b.example/y")


@pytest.mark.parametrize(
    ("afterwards", "status", "outcome"),
    [(("20", "80"), "flagged", "material_uncertainty"), (Verdict.UNDETERMINED, "corrected", "limited")],
)
def test_a_repair_does_not_vouch_for_the_rest_of_its_sentence(afterwards, status, outcome):
    view = checked("It waits 30 seconds on port 20.\n", FakeVerifier({"30": ("30", "10"), "20": afterwards}))
    assert (view.ledger[0].status, view.outcome) == (status, outcome)


def test_a_critic_that_fails_is_no_pass():
    assert checked(RIGHT, toolkit={"critic": None}).outcome == "material_uncertainty"
