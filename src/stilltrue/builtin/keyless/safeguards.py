"""Rules on when a source's other value counts. They hold whatever the fitted weights say."""

import re

from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.calibration import Signals
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.values import Type, Value

_ASIDES = ("example", "one-of-many", "other-option", "known-name")
_OTHER_OWNER = re.compile(r"(?P<owner>[\w-]+)'s `|`(?P<program>[a-z][\w-]+) -|\d of the (?P<whole>\w+)")


def is_irrelevant(claim: Claim, value: Value, signals: Signals) -> bool:
    """An example refutes no general claim, and a source's figure none that the author worked out."""
    if cues.DERIVED.search(claim.text):
        return True
    if not signals["its-entry"] and signals["fit"] < 0.36 and signals["unmet"] > 0.55:
        return True
    if signals["word"] and not (signals["is-the-default"] or signals["likeness"] > 0.5):
        return True
    if signals["example"] and not (signals["both-on-defaults"] or signals["likeness"] == 1):
        return True
    if not signals["unknown-name"] or (
        value.type is Type.PATH and (signals["is-the-default"] or signals["both-on-defaults"])
    ):
        return False
    # Evidence is seldom complete, so a name that it lacks may well exist.
    return signals["likeness"] < 0.45 or signals["fit"] < 0.55 or bool(claim.figures)


def needs_proof(signals: Signals) -> bool:
    """Whether the rival counts only if the model finds the claim entailed with it."""
    return signals["likeness"] < 1 and any(signals.get(sign) for sign in (*_ASIDES, "agreed-here"))


def is_editable(claim: Claim, value: Value, rival: Value) -> bool:
    """Not a rough figure, the key of a table row, or a fraction set against a whole number."""
    is_rough = value.figure.lower() in ("a", "an") or value.tolerance > 0.01
    is_mismatched = (value.amount or 0) % 1 and rival.type is not value.type
    return not (is_rough or is_mismatched or claim.is_row_key(value) or has_other_owner(claim))


def has_other_owner(claim: Claim) -> bool:
    """Whether the option may belong to something else than the text's product: "the wrapper's `x`"."""
    topics = " ".join(claim.statement.topics[:1]).lower()
    products = {subject.name.lower() for subject in claim.statement.subjects} | set(topics.split())
    owners = (found[found.lastgroup or 0].lower() for found in _OTHER_OWNER.finditer(claim.text))
    return any(owner not in products for owner in owners)


def is_beyond_doubt(value: Value, signals: Signals, entailment: float) -> bool:
    """An edit needs a source that states the thing itself, and a second sign of it."""
    if any(signals[doubt] for doubt in (*_ASIDES, "supposed", "history")):
        return False
    if signals["is-the-default"] and (
        signals["exact"] or (signals["its-entry"] and signals["likeness"] == 1)
    ):
        return True
    is_word = value.amount is None and value.switch is None
    fit, unmet, is_slip = signals["fit"], signals["unmet"], signals["likeness"] > 0.5
    is_far = fit < 0.5 or unmet > 0.65 or signals["leap"] > 0.4 or signals["behind-best"] > 0.15
    if is_far or signals.get("agreed-elsewhere", 0) > max(0.4, fit - 0.27) or (is_word and not is_slip):
        return False
    is_tight = fit > 0.7 and unmet < 0.3
    if signals["is-the-default"]:
        return bool(is_slip or entailment > 0.7 or (is_tight and signals["both-on-defaults"]))
    is_placed = signals["its-entry"] or signals["nearness"] > 1 or signals["same-unit"]
    return bool(is_slip or (is_placed and entailment > 0.9))


def is_surely_misdated(claim: Claim, signals: Signals) -> bool:
    """The record must be of the same event and thing, and the claim's own release must have none like it."""
    is_same_thing = signals["named"] or signals["platform"] > 0 or signals["unmet"] < 0.3
    is_same_event = signals["same-event"] or (signals["explicit"] and signals["its-entry"])
    is_alone = signals["agreed-elsewhere"] < signals["fit"] - 0.1 and signals["lead"] > 0.05
    return bool(is_same_thing and is_same_event and is_alone and not has_other_owner(claim))
