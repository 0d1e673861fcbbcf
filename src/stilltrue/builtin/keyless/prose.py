"""Judges what a claim says in words: does a source say the same, or the opposite?"""

import re

from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.case import Case, Lead
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.reversals import is_denied, reversals
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import holds
from stilltrue.sdk import Stance

_LEAST_FIT = 0.3
_MOST_READ = 5
_MOST_COMPARED = 10
_VERBATIM = 0.9


def check_prose(case: Case) -> Finding | None:
    leads = prose_leads(case)
    findings = list(reversals(case, leads[:_MOST_COMPARED]))
    doubt = 0.0
    for lead in leads[:_MOST_READ]:
        scores = case.scores(lead.excerpt)
        entailment = scores.entailment if case.has_model else float(lead.fit > _VERBATIM)
        if scores.contradiction < 0.05 and lead in leads[:2] and _names_coincide(case, lead):
            entailment = max(entailment, 0.55)
        if entailment > 0.5 and _bears_out(case, lead):
            is_partial = any(name.alone and not lead.excerpt.mentions(name.text) for name in case.claim.names)
            strength = lead.fit * 0.6 + entailment * 0.4 - doubt * (entailment < 0.9) - 0.12 * is_partial
            findings.append(Finding(Stance.SUPPORTS, lead.excerpt, strength, "The source says the same."))
            if strength > 0.75:
                break
        elif scores.contradiction > 0.7:
            doubt = 0.12
    return strongest(findings)


def _names_coincide(case: Case, lead: Lead) -> bool:
    """A claim that ties names together, or names a file, mostly says just that."""
    claim, excerpt = case.claim, lead.excerpt
    held = {name.text for name in claim.names if holds(excerpt.text, name.text)}
    ties = len(held) > 1 or any(re.search(r"/|\.[a-z]{2,4}$", name) for name in held)
    is_whole = all(excerpt.mentions(name.text) for name in claim.names)
    return (
        ties
        and is_whole
        and not cues.UNCONDITIONAL.search(claim.text)
        and not is_denied(claim.text, excerpt.text)
    )


def prose_leads(case: Case, ignoring: re.Pattern[str] | None = None) -> list[Lead]:
    leads = [
        lead
        for lead in case.leads(ignoring=ignoring)
        if len(lead.excerpt.text) > 12 and (lead.excerpt.owners or not lead.excerpt.is_code)
    ]
    return [lead for lead in leads if lead.fit >= max(_LEAST_FIT, leads[0].fit - 0.3)]


def _bears_out(case: Case, lead: Lead) -> bool:
    """A model takes one name for another and a possibility for a default, so the words are checked too."""
    claim, excerpt = case.claim, lead.excerpt
    missing = [name for name in claim.names if not excerpt.mentions(name.text)]
    strangers = [value for value in excerpt.values if not any(map(value.same_as, claim.values))]
    return not (
        any(
            name.comparable_to(other) and name.text.isupper() == other.text.isupper()
            for name in missing
            for other in strangers
        )
        or (claim.states_default and excerpt.owners and not cues.DEFAULT.search(excerpt.paragraph))
        or (claim.defaults and not cues.DEFAULT.search(excerpt.paragraph))
        or (
            (claim.is_chinese or not case.has_model)
            and is_denied(claim.text, excerpt.text)
            and len(claim.clauses) == 1
        )
    )
