"""G_LEDGER_OUTCOME: the first row that matches."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from stilltrue.model.verdicts import Outcome, Verdict

if TYPE_CHECKING:
    from stilltrue.engine.view import RunView


def _unanswered(view: RunView) -> bool:
    return any(
        row.claim.answers_request and row.verdict is Verdict.UNDETERMINED for row in view.rows.values()
    )


def _decided_nothing(view: RunView) -> bool:
    standing = [row for row in view.rows.values() if not row.dismissed]
    return view.pipeline == "check" and bool(standing) and not view.decided


OUTCOME_TABLE: tuple[tuple[Outcome, str, Callable[[RunView], bool]], ...] = (
    (Outcome.OUT_OF_SCOPE, "the whole request is an action", lambda view: view.out_of_scope),
    (
        Outcome.MATERIAL_UNCERTAINTY,
        "a wrong claim stands unrepaired",
        lambda view: any(row.stands_wrong for row in view.rows.values()),
    ),
    (Outcome.MATERIAL_UNCERTAINTY, "the claim that answers the request is undetermined", _unanswered),
    (Outcome.MATERIAL_UNCERTAINTY, "a step failed for good", lambda view: bool(view.material_limits)),
    (Outcome.MATERIAL_UNCERTAINTY, "no claim could be decided", _decided_nothing),
    (
        Outcome.LIMITED,
        "some claims are not verified",
        lambda view: any(row.is_open for row in view.rows.values()),
    ),
    (Outcome.LIMITED, "no claim changed", lambda view: bool(view.unchanged) and not view.rows),
    (
        Outcome.LIMITED,
        "no checkable claim was found",
        lambda view: view.pipeline == "check" and not view.rows,
    ),
    (Outcome.LIMITED, "a limit was recorded", lambda view: bool(view.limits)),
    (
        Outcome.READY,
        "every changed claim is verified, corrected or removed",
        lambda view: bool(view.unchanged),
    ),
    (Outcome.READY, "every claim is verified, corrected or removed", lambda view: True),
)


def rule_on(view: RunView) -> tuple[Outcome, str]:
    return next((outcome, why) for outcome, why, matches in OUTCOME_TABLE if matches(view))
