"""The swap test: is a claim borne out as it stands, or with a source's value in place of its own?"""

import math
from collections.abc import Iterator

from rapidfuzz import fuzz

from stilltrue.builtin.corpus import stems
from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.calibration import Reading, Signals, chance, model_signals
from stilltrue.builtin.keyless.case import Case
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.fit import nearness
from stilltrue.builtin.keyless.repairs import replacing
from stilltrue.builtin.keyless.reversals import is_denied
from stilltrue.builtin.keyless.rivals import Offer, offers
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Type, Value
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
        max([0, *(offer.weight for offer in side if not offer.signals["foreign"])])
        for side in (agreeing, differing)
    )
    # The model is asked only about excerpts that could change the outcome.
    least = max(_LEAST_WEIGHT, weight_for - 0.15, weight_against - 0.25)
    findings: list[Finding] = []
    for offer in agreeing[:_MOST_AGREEING]:
        if offer.weight >= max(_LEAST_WEIGHT, weight_for - 0.25):
            findings += _agreement(case, value, offer, weight_against)
    for offer in differing[:_MOST_DIFFERING]:
        if offer.weight >= least:
            findings += _swaps(
                case, value, offer, {"agreed-elsewhere": weight_for, "behind": weight_against - offer.weight}
            )
    return strongest(findings)


def _agreement(case: Case, value: Value, offer: Offer, weight_against: float) -> Iterator[Finding]:
    claim, excerpt = case.claim, offer.excerpt
    near = {other: nearness(claim, value, excerpt, other) for other in offer.values}
    same = max(filter(value.same_as, offer.values), key=near.__getitem__)
    signals = {
        **offer.signals,
        "nearness": min(near[same], 3),
        "outdone": min(max(near.values()) - near[same], 2),
        "rival-ahead": max(0, weight_against - offer.weight),
        "same-unit": bool(value.units and same.units),
        "unusual": (value.amount or 0) > 100 or value.type is Type.PATH,
        "name": value.amount is None,
        "denied": is_denied(claim.text, excerpt.text),
    }
    stated = case.scores(excerpt)
    if case.has_model:
        signals |= model_signals("stated", stated)
    strength = chance(Reading.SAME_VALUE, signals)
    if (
        same in excerpt.defaults
        and signals["rival-ahead"] < 0.1
        and not (signals["denied"] or signals["other-option"] or signals["foreign"])
    ):
        # A stated default with the claim's value is seldom a coincidence, whatever the model makes of it.
        strength = max(
            strength,
            _SETTLED
            if signals["exact"]
            else min(_SETTLED, signals["fit"] + 0.22) * (value.amount is not None),
        )
    is_stated = same in excerpt.defaults or stated.entailment > 0.9
    yield Finding(
        Stance.SUPPORTS, excerpt, strength, "The source gives the same value.", same.text, certain=is_stated
    )
    if stated.contradiction > 0.5 or signals["outdone"] > 0.5:
        yield from _swaps(case, value, offer, {"agreed-here": 1, "outdone": signals["outdone"]})


def _swaps(case: Case, value: Value, offer: Offer, competition: Signals) -> Iterator[Finding]:
    claim, excerpt = case.claim, offer.excerpt
    rivals = {other.text: other for other in reversed(offer.values) if not value.same_as(other)}.values()
    near = {rival: nearness(claim, value, excerpt, rival) for rival in rivals}
    ranked = sorted(
        rivals, key=lambda rival: -near[rival] - _likeness(value, rival) - (rival in excerpt.defaults)
    )
    is_known_name = value.amount is None and value not in claim.defaults and case.is_known(value.text)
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
            "known-name": is_known_name,
            "unknown-name": value.amount is None and value not in claim.defaults and not is_known_name,
        }
        swapped = case.scores(excerpt, repair)
        if case.has_model:
            signals |= model_signals("stated", case.scores(excerpt)) | model_signals("swapped", swapped)
        reason = f"The source gives {rival.text}, not {value.text}."
        is_safe = _is_safe(case, signals, swapped.entailment)
        strength = chance(Reading.OTHER_VALUE, signals)
        if not _may_refute(case, signals, swapped.entailment):
            continue
        is_safe &= (
            not claim.is_row_key(value)
            and value.figure.lower() not in ("a", "an")
            and not cues.ABOUT.search(claim.text)
        )
        is_safe &= (
            value.amount is not None
            or value.switch is not None
            or signals["exact"]
            or signals["likeness"] > 0.5
        )
        is_safe &= (value.amount or 0) % 1 == 0 or rival.type is value.type
        if is_safe and signals["exact"] and signals["is-the-default"] and signals.get("behind") == 0:
            # The option's own entry settles its default, however little else the two texts share.
            strength = max(strength, _SETTLED - max(0, signals["agreed-elsewhere"] - offer.weight + 0.2))
        yield Finding(Stance.CONTRADICTS, excerpt, strength, reason, rival.text, repair, is_safe)


def _may_refute(case: Case, signals: Signals, entailment: float) -> bool:
    """An example, one value of many, or an option that the claim does not name refutes nothing by itself."""
    is_aside = any(signals[sign] for sign in ("example", "one-of-many", "other-option", "foreign"))
    if signals["example"] and not (signals["both-on-defaults"] or signals["likeness"] == 1):
        return False
    # Evidence is seldom complete, so a name that it lacks may well exist.
    is_unlike = (
        signals["unknown-name"]
        and not signals["is-the-default"]
        and (signals["likeness"] < 0.5 or signals["fit"] < 0.6 or bool(case.claim.figures))
    )
    is_doubtful = is_aside or is_unlike or signals.get("agreed-here") or signals["known-name"]
    if is_doubtful and entailment < 0.7 and signals["likeness"] < 1:
        return False
    return not cues.DERIVED.search(case.claim.text)


def _is_safe(case: Case, signals: Signals, entailment: float) -> bool:
    """Whatever the odds, an edit needs a source that states the thing itself, and a second sign of it."""
    doubts = ("example", "supposed", "history", "known-name", "other-option", "foreign", "one-of-many")
    if any(signals.get(doubt) for doubt in doubts):
        return False
    if signals["exact"] and signals["is-the-default"]:
        return True
    fit, unmet = signals["fit"], signals["unmet"]
    if signals.get("agreed-elsewhere", 0) > 0.33:
        return False
    if signals["leap"] > 0.4 or fit < 0.55 or unmet > 0.6 or signals["behind-best"] > 0.15:
        return False
    is_tight = fit > 0.7 and unmet < 0.3
    is_stated = signals["its-entry"] or signals["is-the-default"] or signals["nearness"] > 1
    is_entailed = entailment > (0.7 if signals["is-the-default"] else 0.9) and (
        is_stated or (signals["same-unit"] and (is_tight or entailment > 0.95))
    )
    is_its_default = is_tight and signals["is-the-default"] and signals["both-on-defaults"]
    return bool(signals["likeness"] > 0.5 or is_entailed or is_its_default)


def _likeness(value: Value, other: Value) -> float:
    """A slip keeps something of the truth: the figure under another unit, or most of a name."""
    if value.amount is not None:
        return float(value.amount == other.amount)
    ours, theirs = set(stems(value.text)), set(stems(other.text))
    shared = len(ours & theirs) / max(len(ours), len(theirs), 1)
    return max(shared, (fuzz.ratio(value.text, other.text) - 40) / 60)


def _leap(value: Value, other: Value) -> float:
    """By how many powers of ten beyond the first two figures differ. Far apart, they measure different things."""
    if not value.amount or not other.amount or value.amount == other.amount:
        return 0
    factors = [(a.factor, b.factor) for a in value.units for b in other.units if a.dimension == b.dimension]
    ours, theirs = factors[0] if factors else (1, 1)
    return min(3, max(0, abs(math.log10(abs(value.amount * ours / (other.amount * theirs)))) - 1))
