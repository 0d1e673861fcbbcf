"""Every move of the table, and every row of the outcome table that `ask` can reach."""

from itertools import pairwise
from pathlib import Path

import pytest

from stilltrue.engine.ask.machine import ASK
from stilltrue.engine.outcome import OUTCOME_TABLE
from stilltrue.sdk import Action, Edit, Verdict
from stilltrue.testing import FakeVerifier
from tests.ask.scripted import (
    Auditor,
    DownSource,
    Failing,
    NoRepairs,
    NoSources,
    Rewriting,
    asked,
    dated_source,
)
from tests.support.judging import SCRIPT

TRUE, FALSE, BEST = "The timeout is 10 seconds.", "The timeout is 30 seconds.", "The port 80 is best."
OPENING = "ScopeTriage DraftLedger"
CLOSING = "IntegrateEvidence CompletenessCheck SelectOutcome"
CONDITION = Edit(action=Action.QUALIFY, old="", new=" if the port is 80", offset=len("It is always on now"))
INCOMPLETE_UNLESS_MENDED = {"if the port": Verdict.ACCURATE, "always": Verdict.INCOMPLETE}

# Each is: what is asked and by which roles, the states entered, the reports, and the outcome.
CASES = {
    "an action": (lambda: asked("Buy the annual plan"), "ScopeTriage OutOfScope", "", "out_of_scope"),
    "an empty ledger": (
        lambda: asked("Rewrite this politely", "Thanks a lot"),
        f"{OPENING} SelectOutcome",
        "",
        "ready",
    ),
    "no source": (
        lambda: asked(draft=TRUE, sources=NoSources()),
        f"{OPENING} NoToolsQualify SelectOutcome",
        "",
        "material_uncertainty",
    ),
    "both audits pass": (
        lambda: asked(draft=f"{TRUE}\n{BEST}"),
        f"{OPENING} RecencyAudit ClaimAudit {CLOSING}",
        "PASS PASS",
        "ready",
    ),
    "a mixed request": (
        lambda: asked("What is the timeout? Please buy the plan.", TRUE),
        f"{OPENING} RecencyAudit ClaimAudit {CLOSING}",
        "PASS PASS",
        "limited",
    ),
    "a side claim is undetermined": (
        lambda: asked(draft=f"{TRUE}\nIt is blue."),
        f"{OPENING} RecencyAudit ClaimAudit {CLOSING}",
        "PASS PASS",
        "limited",
    ),
    "recency flags are settled": (
        lambda: asked(draft=FALSE),
        f"{OPENING} RecencyAudit ClaimAudit {CLOSING}",
        "FAIL PASS",
        "ready",
    ),
    "claim flags are settled": (
        lambda: asked(draft=f"{TRUE}\nIt is always best."),
        f"{OPENING} RecencyAudit ClaimAudit {CLOSING}",
        "PASS FAIL",
        "limited",
    ),
    "recency errs once": (
        lambda: asked(draft=TRUE, verifier=Failing(1, FakeVerifier(SCRIPT))),
        f"{OPENING} RecencyAudit RecencyAudit ClaimAudit {CLOSING}",
        "ERROR PASS PASS",
        "ready",
    ),
    "recency errs twice": (
        lambda: asked(draft=TRUE, verifier=Failing(2, FakeVerifier(SCRIPT))),
        f"{OPENING} RecencyAudit RecencyAudit SelectOutcome",
        "ERROR ERROR",
        "material_uncertainty",
    ),
    "the claim audit errs once": (
        lambda: asked(draft=f"{TRUE}\n{BEST}", auditor=Failing(1, Auditor(SCRIPT))),
        f"{OPENING} RecencyAudit ClaimAudit ClaimAudit {CLOSING}",
        "PASS ERROR PASS",
        "ready",
    ),
    "the claim audit errs twice": (
        lambda: asked(draft=f"{TRUE}\n{BEST}", auditor=Failing(2, Auditor(SCRIPT))),
        f"{OPENING} RecencyAudit ClaimAudit ClaimAudit SelectOutcome",
        "PASS ERROR ERROR",
        "material_uncertainty",
    ),
    "a recency flag stays open": (
        lambda: asked(draft=FALSE, repairer=NoRepairs()),
        f"{OPENING} RecencyAudit RecencyAudit RecencyAudit SelectOutcome",
        "FAIL FAIL FAIL",
        "material_uncertainty",
    ),
    "a claim flag stays open": (
        lambda: asked(draft=f"{TRUE}\nIt is best.", auditor=Auditor({"best": Verdict.WRONG})),
        f"{OPENING} RecencyAudit ClaimAudit ClaimAudit ClaimAudit SelectOutcome",
        "PASS FAIL FAIL FAIL",
        "material_uncertainty",
    ),
    "tools are missing, with no decision open": (
        lambda: asked(draft=TRUE, sources=DownSource()),
        f"{OPENING} RecencyAudit {CLOSING}",
        "TOOLS_MISSING",
        "material_uncertainty",
    ),
    "tools are missing, with a decision open": (
        lambda: asked(draft=f"{TRUE}\n{BEST}", sources=DownSource()),
        f"{OPENING} RecencyAudit ClaimAudit {CLOSING}",
        "TOOLS_MISSING TOOLS_MISSING",
        "material_uncertainty",
    ),
    "a repair brings a new claim": (
        lambda: asked(
            "Is it on?",
            "It is always on now.",
            verifier=FakeVerifier(INCOMPLETE_UNLESS_MENDED),
            repairer=Rewriting(CONDITION),
            sources=dated_source(),
        ),
        f"{OPENING} RecencyAudit ClaimAudit {CLOSING.replace('Select', 'RevalidateClaim Select')}",
        "FAIL PASS PASS",
        "ready",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_course(name):
    run, states, reports, outcome = CASES[name]
    view = run()
    assert view.states == states.split()
    assert [each.report for each in view.audits] == reports.split()
    assert view.outcome == outcome
    assert view.finished and view.answer


def test_the_cases_take_every_move():
    taken = {move for _, states, *_ in CASES.values() for move in pairwise(states.split())}
    assert taken == {(move.source, move.target) for move in ASK.transitions}


def test_the_cases_reach_every_row_of_the_outcome_table():
    only_for_check = {
        "no claim could be decided",
        "no checkable claim was found",
        "no claim changed",
        "every changed claim is verified, corrected or removed",
    }
    reached = {run().ruling[1] for run, *_ in CASES.values()}
    assert reached == {why for _, why, _ in OUTCOME_TABLE} - only_for_check


def test_the_docs_draw_this_table():
    assert ASK.mermaid() in (Path(__file__).parents[2] / "docs" / "ask.md").read_text("utf-8")
