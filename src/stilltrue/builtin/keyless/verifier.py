"""Chooses the checks that a claim needs, and makes one judgment of their findings."""

import contextlib
from collections.abc import Mapping

from stilltrue.builtin.keyless.case import Case, Inference
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.commands import check_command, check_setting
from stilltrue.builtin.keyless.defaults import stated_defaults
from stilltrue.builtin.keyless.figures import check_value
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.prose import check_conditions, check_prose, check_unit
from stilltrue.builtin.keyless.releases import check_release, event_claimed, release_named
from stilltrue.builtin.nli.model import ModelUnavailable
from stilltrue.builtin.values import Type
from stilltrue.sdk import Form, Judgment, Search, Stance, Statement, Verdict

_VERDICTS = {Stance.CONTRADICTS: Verdict.WRONG, Stance.CONDITIONS: Verdict.INCOMPLETE}


class KeylessVerifier:
    def __init__(self, models: Mapping[str, Inference] | None = None) -> None:
        """`models` has one for each language. Without them only structure and exact values decide."""
        self._models = models or {}

    def verify(self, statement: Statement, search: Search) -> Judgment:
        claim = Claim(statement)
        with contextlib.suppress(ModelUnavailable):
            return _judged(Case(claim, search, self._models.get(statement.language)))
        return _judged(Case(claim, search, None))


def _judged(case: Case) -> Judgment:
    findings = _findings(case)
    found = [finding for finding in findings if finding]
    for stance, verdict in _VERDICTS.items():
        if problems := [finding for finding in found if finding.stance is stance]:
            worst = max(problems, key=lambda finding: finding.strength)
            return Judgment(
                verdict=verdict,
                citations=worst.citations,
                reason=worst.reason,
                proposal=worst.repair and case.claim.edit(worst.repair),
                indirect=not worst.certain,
            )
    if found and len(found) == len(findings):
        citations = tuple(citation for finding in found for citation in finding.citations)
        return Judgment(verdict=Verdict.ACCURATE, citations=citations, reason=found[0].reason)
    return Judgment(verdict=Verdict.UNDETERMINED)


def _findings(case: Case) -> list[Finding | None]:
    """One for each part of the claim; None for a part that nothing decides."""
    claim = case.claim
    if claim.statement.form is Form.COMMAND:
        return check_command(case)
    if claim.statement.form is Form.CONFIG:
        return check_setting(case)
    if condition := check_conditions(case):
        return [condition]
    version = release_named(claim)
    if version and (event := event_claimed(claim, version)):
        return [check_release(case, version, event)]
    values = [figure for figure in claim.figures if figure is not version]
    values += [v for v in stated_defaults(claim.text, claim.values) if v not in values]
    values += [
        v for v in claim.names if v not in values and (v.type is Type.PATH or not case.is_known(v.text))
    ]
    findings = [check_value(case, value) for value in values[:4]]
    if unit := check_unit(case):
        findings.append(unit)
    return findings or [check_prose(case)]
