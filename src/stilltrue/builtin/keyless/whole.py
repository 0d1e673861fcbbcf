"""The last resort: a claim that no one sentence bears out may follow from several."""

from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.case import Case
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.reversals import is_at_odds
from stilltrue.builtin.values import holds
from stilltrue.sdk import Stance

_LEAST_FIT = 0.25
_LONGEST_PREMISE = 1500
_ENDINGS = (cues.Event.DEPRECATED, cues.Event.REMOVED)
_ENTAILED = 0.5


def check_whole(case: Case) -> Finding | None:
    """Only for general prose. Of options and defaults a model accepts too much, so they are left out."""
    claim = case.claim
    if (
        not case.has_model
        or claim.options
        or claim.states_default
        or cues.UNCONDITIONAL.search(claim.text)
        or cues.event_in(claim.text) in _ENDINGS
        or not claim.says_something
    ):
        return None
    leads = [lead for lead in case.leads() if not (lead.excerpt.is_code or lead.excerpt.owners)]
    if not leads or leads[0].fit < _LEAST_FIT:
        return None
    best = leads[0].excerpt
    nearby = {
        lead.excerpt.passage: lead.excerpt.paragraph for lead in leads if lead.excerpt.entry == best.entry
    }
    premise = " ".join(nearby.values())[:_LONGEST_PREMISE]
    stated = [value for lead in leads if lead.excerpt.entry == best.entry for value in lead.excerpt.values]
    if not all(holds(premise, value.text) or any(map(value.same_as, stated)) for value in claim.values):
        return None
    if any(is_at_odds(claim.text, lead.excerpt.text) for lead in leads[:2]):
        return None
    entailment = case.infer(premise, claim.text).entailment
    reason = "It follows from this passage and those beside it."
    return Finding(Stance.SUPPORTS, best, 0.75 * entailment, reason) if entailment > _ENTAILED else None
