"""Chooses the checks that a claim needs, and makes one judgment of their findings."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace

from stilltrue.builtin.keyless.case import Case, Inference
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.commands import check_command, check_flag_in_prose, check_setting
from stilltrue.builtin.keyless.conditions import check_conditions
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.history import former_value, version_meant
from stilltrue.builtin.keyless.measures import check_unit
from stilltrue.builtin.keyless.products import products_named, proper_names
from stilltrue.builtin.keyless.prose import check_prose
from stilltrue.builtin.keyless.releases import check_release, event_claimed, release_named
from stilltrue.builtin.keyless.swapping import check_value
from stilltrue.builtin.keyless.switches import check_switch
from stilltrue.builtin.keyless.weighing import CERTAIN
from stilltrue.builtin.keyless.whole import check_whole
from stilltrue.builtin.nli.model import ModelUnavailable
from stilltrue.builtin.values import Type, Value
from stilltrue.sdk import Action, Form, Judgment, Search, Stance, Statement, Verdict

_MOST_VALUES = 5
_PROBLEMS = (
    (Stance.CONTRADICTS, Verdict.WRONG, Action.REPLACE),
    (Stance.CONDITIONS, Verdict.INCOMPLETE, Action.QUALIFY),
)

Findings = list[Finding | None]
"""One for each part of a claim. None stands for a part that nothing decides."""


class KeylessVerifier:
    def __init__(self, models: Mapping[str, Inference] | None = None) -> None:
        """`models` has one for each language. Without them only structure and exact values decide."""
        self._models = models or {}

    def verify(self, statement: Statement, search: Search) -> Judgment:
        claim = Claim(statement)
        with contextlib.suppress(ModelUnavailable):
            return _judge(Case(claim, search, self._models.get(statement.language)))
        return _judge(Case(claim, search, None))


def _judge(case: Case) -> Judgment:
    form = case.claim.statement.form
    if form in (Form.COMMAND, Form.CONFIG):
        return _judgment(case.claim, check_command(case) if form is Form.COMMAND else check_setting(case))
    if unknown := next((name for name in products_named(case.claim) if not case.speaks_of(name)), None):
        return Judgment(verdict=Verdict.UNDETERMINED, reason=f"No source mentions {unknown}.")
    judgment = _judgment(case.claim, _findings(case))
    is_wholly_covered = all(map(case.speaks_of, proper_names(case.claim)))
    return judgment if is_wholly_covered else judgment.model_copy(update={"indirect": True})


def _findings(case: Case) -> Findings:
    claim = case.claim
    version = release_named(claim)
    if version and (event := event_claimed(claim, version)):
        return [check_release(case, version, event)]
    values = list(dict.fromkeys(value for value in (*claim.figures, *claim.defaults) if value != version))
    # Beside a real figure, the "two" of "between two tries" is mere grammar.
    values = [value for value in values if not _is_mere_count(value)] or values
    findings = [_check_as_of_its_version(case, value) for value in values[:_MOST_VALUES]]
    findings += [None] * (len(values) > _MOST_VALUES)
    if not any(findings) and (unit := check_unit(case)):
        findings = [unit]
    if not any(findings) and not claim.figures and all(value.switch is not None for value in values):
        findings = [check_prose(case) or (check_switch(case) if claim.states_default else None)]
    elif all(findings) and claim.names and values and all(map(_is_mere_count, values)):
        findings.append(check_prose(case))
    if not _contradicted(findings):
        findings += _doubts_about_names(case, is_borne_out=all(findings))
    # An exception contradicts an "always" too, but what the claim lacks is the condition.
    has_wrong_value = _contradicted([finding for finding in findings if finding and finding.value])
    if not has_wrong_value and (condition := check_conditions(case)):
        return [condition]
    if not all(findings) and not _contradicted(findings) and (whole := check_whole(case)):
        return [whole]
    return findings


def _check_as_of_its_version(case: Case, value: Value) -> Finding | None:
    version = version_meant(case.claim)
    if version and (former := former_value(case, value, version)):
        return former
    finding = check_value(case, value)
    # The source may describe a later version than the one that the sentence names.
    return replace(finding, certain=False) if finding and release_named(case.claim) else finding


def _doubts_about_names(case: Case, *, is_borne_out: bool) -> Findings:
    """A name that the evidence lacks, or that it has in another role, may be a slip for one that it has."""
    doubts: Findings = []
    for name in [name for name in case.claim.names if name not in case.claim.defaults][:_MOST_VALUES]:
        is_known = case.is_known(name.text)
        if is_known and (is_borne_out or (name.in_code and not name.alone)):
            continue
        finding = check_value(case, name)
        if not is_known and name.type is Type.FLAG and not _contradicted([finding]):
            finding = check_flag_in_prose(case, name)
        if finding and finding.stance is Stance.CONTRADICTS:
            doubts.append(replace(finding, certain=finding.certain and name.type is Type.PATH))
        elif not is_known and (name.alone or not name.in_code):
            doubts.append(None)
    return doubts


def _is_mere_count(value: Value) -> bool:
    """In "of the four modes, x is the default", the number is not the point."""
    return value.type is Type.QUANTITY and not value.units and value.text.isalpha()


def _contradicted(findings: Findings) -> bool:
    return any(finding and finding.stance is Stance.CONTRADICTS for finding in findings)


def _judgment(claim: Claim, findings: Findings) -> Judgment:
    found = [finding for finding in findings if finding]
    for stance, verdict, action in _PROBLEMS:
        if problems := [finding for finding in found if finding.stance is stance]:
            worst = max(problems, key=lambda finding: finding.strength)
            return Judgment(
                verdict=verdict,
                citations=worst.citations,
                reason=worst.reason,
                proposal=claim.edit(worst.repair, action) if worst.repair else None,
                indirect=not worst.certain,
            )
    if not found or len(found) < len(findings):
        context = tuple(finding.excerpt.cited(Stance.CONTEXT) for finding in found)
        reason = "A source bears out only a part of it." if found else ""
        return Judgment(verdict=Verdict.UNDETERMINED, citations=context, reason=reason)
    return Judgment(
        verdict=Verdict.ACCURATE,
        citations=tuple(citation for finding in found for citation in finding.citations),
        reason=found[0].reason,
        indirect=min(finding.strength for finding in found) < CERTAIN,
        note=" ".join(finding.note for finding in found if finding.note),
    )
