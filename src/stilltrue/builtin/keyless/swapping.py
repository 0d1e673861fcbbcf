"""The swap test: is a claim borne out as it stands, or with a source's value in place of its own?"""

from rapidfuzz import fuzz

from stilltrue.builtin.keyless.case import Case
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.fit import nearness
from stilltrue.builtin.keyless.repairs import replacing
from stilltrue.builtin.keyless.rivals import Offer, offers
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.nli.scores import Scores
from stilltrue.builtin.values import Value
from stilltrue.sdk import Stance

_LEAST_WEIGHT = 0.3
_MOST_READ = 3


def check_value(case: Case, value: Value) -> Finding | None:
    ranked = offers(case, value)
    ranked = [offer for offer in ranked if offer.weight >= max(_LEAST_WEIGHT, ranked[0].weight - 0.4)]
    agreeing = [offer for offer in ranked if any(map(value.same_as, offer.values))]
    differing = [offer for offer in ranked if offer not in agreeing]
    findings: list[Finding] = []
    for offer in (*agreeing[:_MOST_READ], *differing[:_MOST_READ]):
        # The model is asked only while its answer could change the outcome.
        if offer.weight + 0.35 > max((finding.strength for finding in findings), default=0):
            findings += _read(case, value, offer)
    return strongest(findings)


def _read(case: Case, value: Value, offer: Offer) -> list[Finding]:
    claim, excerpt = case.claim, offer.excerpt
    stated = case.scores(excerpt)
    near = {other: nearness(claim, value, excerpt, other) + _likeness(value, other) for other in offer.values}
    same = max(filter(value.same_as, offer.values), key=near.__getitem__, default=None)
    rivals = sorted((v for v in offer.values if not value.same_as(v)), key=lambda rival: -near[rival])
    findings = []
    if same:
        doubt = stated.contradiction * (0.6 if rivals or not offer.is_exact else 0.2)
        is_outdone = (
            rivals
            and nearness(claim, value, excerpt, rivals[0]) > nearness(claim, value, excerpt, same) + 0.5
        )
        strength = offer.weight + 0.1 + 0.3 * stated.entailment - doubt - 0.25 * bool(is_outdone)
        findings.append(
            Finding(
                Stance.SUPPORTS,
                excerpt,
                strength,
                "The source gives the same value.",
                same.text,
                certain=offer.is_exact or stated.entailment > 0.5,
            )
        )
        if stated.contradiction < 0.5 and not is_outdone:
            return findings
    for rival in list({rival.text: rival for rival in rivals}.values())[:2]:
        repair = replacing(claim, value, rival)
        swapped = case.scores(excerpt, repair)
        strength = offer.weight + _gain(stated, swapped, offer) + 0.1 * (near[rival] - near[rivals[0]])
        strength += 0.2 * _likeness(value, rival) - (0.3 * (1 - swapped.entailment) if same else 0)
        reason = f"The source gives {rival.text}, not {value.text}."
        is_safe = not excerpt.release and (offer.is_exact or swapped.entailment > 0.5 or offer.weight > 0.8)
        findings.append(Finding(Stance.CONTRADICTS, excerpt, strength, reason, rival.text, repair, is_safe))
    return findings


def _gain(stated: Scores, swapped: Scores, offer: Offer) -> float:
    relief = max(0.0, stated.contradiction - swapped.contradiction)
    return 0.3 * swapped.entailment + 0.1 * relief - (0.1 if offer.is_exact else 0.3) * swapped.contradiction


def _likeness(value: Value, other: Value) -> float:
    """A slip keeps something of the truth: the figure under another unit, or most of a name."""
    if value.amount is not None:
        return float(value.amount == other.amount)
    return max(0.0, fuzz.ratio(value.text, other.text) - 40) / 60
