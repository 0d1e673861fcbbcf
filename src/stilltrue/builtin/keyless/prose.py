"""Judges what a claim says beyond its values: is it entailed, reversed, or true only under a condition?"""

from collections.abc import Iterator

from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.case import Case, Lead
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.repairs import spelled
from stilltrue.builtin.keyless.terms import terms_of
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Rewording, holds, is_negated, negation, opposites, stated_units
from stilltrue.sdk import Stance

_LEAST_FIT = 0.3
_MOST_READ = 5


def check_prose(case: Case) -> Finding | None:
    findings: list[Finding] = []
    for lead in _prose_leads(case)[:_MOST_READ]:
        scores = case.scores(lead.excerpt)
        if scores.entailment > 0.5:
            strength = lead.fit / 2 + scores.entailment / 2
            findings.append(Finding(Stance.SUPPORTS, lead.excerpt, strength, "The source says the same."))
            if strength > 0.7:
                break
        elif scores.contradiction > 0.7:
            findings += _reversals(case, lead)
    return strongest(findings)


def _prose_leads(case: Case) -> list[Lead]:
    leads = [
        lead
        for lead in case.leads()
        if len(lead.excerpt.text) > 15 and (lead.excerpt.owners or not lead.excerpt.is_code)
    ]
    return [lead for lead in leads if lead.fit >= max(_LEAST_FIT, leads[0].fit - 0.3)]


def _reversals(case: Case, lead: Lead) -> Iterator[Finding]:
    """A contradiction counts only if the words show it too: an opposite, or a negation on one side."""
    claim, excerpt = case.claim, lead.excerpt
    for opposite in list(opposites(claim.text))[:8]:
        theirs = any(term.found_in(excerpt.reach[0]) for term in terms_of(opposite.new))
        if theirs and not holds(excerpt.text, opposite.old):
            swapped = case.scores(excerpt, opposite)
            strength = lead.fit + 0.3 * swapped.entailment - 0.5 * swapped.contradiction
            yield Finding(
                Stance.CONTRADICTS, excerpt, strength, "The source says the opposite.", opposite.new, opposite
            )
    if is_negated(claim.text) != is_negated(excerpt.text):
        flip = negation(claim.text)
        borne = case.scores(excerpt, flip).entailment if flip else case.scores(excerpt).contradiction
        yield Finding(
            Stance.CONTRADICTS,
            excerpt,
            lead.fit - 0.4 + 0.4 * borne,
            "The source says the opposite.",
            repair=flip,
        )


def check_unit(case: Case) -> Finding | None:
    """For a claim that names an option's unit and no number."""
    claim = case.claim
    for unit, start, end in stated_units(claim.text)[:1]:
        findings = []
        for lead in case.leads()[:20]:
            excerpt = lead.excerpt
            if len(excerpt.units) != 1 or not set(claim.options) & set(excerpt.owners):
                continue
            [theirs] = excerpt.units
            if not any(found[0] == theirs for found in stated_units(excerpt.text)):
                continue
            if theirs == unit:
                findings.append(
                    Finding(Stance.SUPPORTS, excerpt, lead.fit + 0.4, "The source gives the same unit.")
                )
            elif theirs.dimension == unit.dimension:
                repair = Rewording(start, claim.text[start:end], spelled(claim, theirs))
                reason = f"The source counts it in {theirs.english}."
                findings.append(
                    Finding(Stance.CONTRADICTS, excerpt, lead.fit + 0.4, reason, theirs.english, repair)
                )
        return strongest(findings)
    return None


def check_conditions(case: Case) -> Finding | None:
    """An "always" or "never" is incomplete where the source names an exception."""
    if not cues.UNCONDITIONAL.search(case.claim.hypothesis().replace("`always`", "")):
        return None
    findings = []
    for lead in _prose_leads(case)[:6]:
        excerpt = lead.excerpt
        scores = case.scores(excerpt)
        if cues.UNCONDITIONAL.search(excerpt.text) and scores.entailment > 0.7:
            return None
        if cues.CONDITION.search(excerpt.text):
            strength = (
                lead.fit + 0.3 * scores.contradiction + 0.15 * bool(cues.RESTRICTION.search(excerpt.text))
            )
            reason = "The source states a condition that the claim leaves out."
            findings.append(Finding(Stance.CONDITIONS, excerpt, strength, reason))
    return max((f for f in findings if f.strength >= 0.6), key=lambda f: f.strength, default=None)
