"""The swap test: is a claim borne out as it stands, or with a source's value in place of its own?"""

import math
from collections.abc import Iterator

from rapidfuzz import fuzz

from stilltrue.builtin.corpus import stems
from stilltrue.builtin.keyless.calibration import Reading, Signals, chance, model_signals
from stilltrue.builtin.keyless.case import Case
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.fit import nearness
from stilltrue.builtin.keyless.repairs import replacing
from stilltrue.builtin.keyless.reversals import is_at_odds, is_denied
from stilltrue.builtin.keyless.rivals import Offer, offers
from stilltrue.builtin.keyless.safeguards import is_beyond_doubt, is_editable, is_irrelevant, needs_proof
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Type, Value, holds
from stilltrue.sdk import Stance

_SETTLED = 0.9
_LEAST_WEIGHT = 0.25
_MOST_AGREEING = 2
_MOST_DIFFERING = 3
_MOST_RIVALS = 2


def check_value(case: Case, value: Value) -> Finding | None:
    ranked = offers(case, value)
    agreeing = [offer for offer in ranked if any(map(value.same_as, offer.values))]
    differing = [offer for offer in ranked if offer not in agreeing]
    weight_for, weight_against = (
        max([0, *(offer.weight for offer in side)]) for side in (agreeing, differing)
    )
    # The model is asked only about excerpts that could change the outcome.
    least = max(_LEAST_WEIGHT, weight_for - 0.15, weight_against - 0.25)
    findings: list[Finding] = []
    for offer in agreeing[:_MOST_AGREEING]:
        if offer.weight >= max(_LEAST_WEIGHT, weight_for - 0.25):
            findings += _agreement(case, value, offer, weight_against)
    is_a_default = any(
        any(map(value.same_as, offer.excerpt.defaults)) and offer.weight > weight_against - 0.3
        for offer in agreeing
    )
    for offer in differing[:_MOST_DIFFERING]:
        if offer.weight >= least:
            competition = {
                "agreed-elsewhere": weight_for,
                "default-elsewhere": is_a_default,
                "behind": weight_against - offer.weight,
            }
            findings += _swaps(case, value, offer, competition)
    return strongest(findings)


def _agreement(case: Case, value: Value, offer: Offer, weight_against: float) -> Iterator[Finding]:
    claim, excerpt = case.claim, offer.excerpt
    near = {other: nearness(claim, value, excerpt, other) for other in offer.values}
    same = max(filter(value.same_as, offer.values), key=near.__getitem__)
    stated = case.scores(excerpt)
    signals = {
        **offer.signals,
        "nearness": min(near[same], 3),
        "outdone": min(max(near.values()) - near[same], 2),
        "rival-ahead": max(0, weight_against - offer.weight),
        "same-unit": bool(value.units and same.units),
        "unusual": (value.amount or 0) > 100 or value.type is Type.PATH,
        "name": value.amount is None,
        "unit-unknown": bool(value.units and not same.units and value.amount == same.amount),
        "is-the-default": same in excerpt.defaults,
        "at-odds": is_at_odds(claim.text, excerpt.text),
        "denied": is_denied(claim.text, excerpt.text),
        **(model_signals("stated", stated) if case.has_model else {}),
    }
    strength = chance(Reading.SAME_VALUE, signals)
    is_default = same in excerpt.defaults
    if signals["bound-unstated"] and not is_default and stated.entailment < 0.9:
        strength /= 2
    if is_default and not any(signals[doubt] for doubt in ("rival-ahead", "denied", "other-option")):
        # A stated default with the claim's figure is seldom a coincidence, whatever the model makes of it.
        by_fit = 0 if value.amount is None else signals["fit"] + 0.2
        strength = max(strength, _SETTLED if signals["exact"] else min(_SETTLED, by_fit))
    is_stated = is_default or stated.entailment > 0.9
    yield Finding(
        Stance.SUPPORTS, excerpt, strength, "The source gives the same value.", same.text, certain=is_stated
    )
    if stated.contradiction > 0.5 or signals["outdone"] > 0.5:
        yield from _swaps(case, value, offer, {"agreed-here": 1, "outdone": signals["outdone"]})


def _swaps(case: Case, value: Value, offer: Offer, competition: Signals) -> Iterator[Finding]:
    claim, excerpt = case.claim, offer.excerpt
    rivals = {other.text: other for other in reversed(offer.values) if not value.same_as(other)}.values()
    near = {rival: nearness(claim, value, excerpt, rival) for rival in rivals}
    ranked = sorted(rivals, key=lambda v: -near[v] - _likeness(value, v) - (v in excerpt.defaults))
    is_name = value.amount is None and value not in claim.defaults
    is_word = value.type is Type.NAME and value.switch is None and not is_name
    is_known = is_name and case.is_known(value.text)
    for rival in ranked[:_MOST_RIVALS]:
        repair = replacing(claim, value, rival)
        signals = {
            **offer.signals,
            **competition,
            "nearness": min(near[rival], 3),
            "farther": min(max(near.values()) - near[rival], 2),
            "crowd": math.log(len(rivals)),
            "likeness": _likeness(value, rival),
            "leap": _leap(value, rival),
            "is-the-default": rival in excerpt.defaults,
            "same-unit": bool(value.units and rival.units),
            "choice": is_word and any(holds(other.text, value.text) for other in case.entry_of(excerpt)),
            "word": is_word,
            "known-name": is_known,
            "unknown-name": is_name and not is_known,
        }
        if is_irrelevant(claim, value, signals):
            continue
        swapped = case.scores(excerpt, repair)
        if case.has_model:
            signals |= model_signals("stated", case.scores(excerpt)) | model_signals("swapped", swapped)
        strength = chance(Reading.OTHER_VALUE, signals)
        if needs_proof(signals) and swapped.entailment < 0.7:
            continue
        is_safe = is_editable(claim, value, rival) and is_beyond_doubt(value, signals, swapped.entailment)
        if is_safe and signals["exact"] and signals["is-the-default"] and signals.get("behind") == 0:
            # The option's own entry settles its default, however little else the two texts share.
            strength = max(strength, _SETTLED - max(0, signals["agreed-elsewhere"] - offer.weight + 0.2))
        reason = f"The source gives {rival.text}, not {value.text}."
        yield Finding(Stance.CONTRADICTS, excerpt, strength, reason, rival.text, repair, is_safe)


def _likeness(value: Value, other: Value) -> float:
    """A slip keeps something of the truth: the figure under another unit, or most of a name."""
    if value.amount is not None:
        return float(value.amount == other.amount)
    ours, theirs = set(stems(value.text)), set(stems(other.text))
    shared = len(ours & theirs) / max(len(ours), len(theirs), 1)
    return max(shared, (fuzz.ratio(value.text, other.text) - 40) / 60)


def _leap(value: Value, other: Value) -> float:
    """Powers of ten between two figures, beyond the first. Far apart, they measure different things."""
    if not value.amount or not other.amount or value.amount == other.amount:
        return 0
    factors = [(a.factor, b.factor) for a in value.units for b in other.units if a.dimension == b.dimension]
    ours, theirs = factors[0] if factors else (1, 1)
    return min(3, max(0, abs(math.log10(abs(value.amount * ours / (other.amount * theirs)))) - 1))
