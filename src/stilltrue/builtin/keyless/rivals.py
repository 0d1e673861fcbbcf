"""Which excerpts give a value for what the claim gives one for, and how much each counts."""

import re
from dataclasses import dataclass

from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.case import Case, Lead
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.defaults import is_placeholder
from stilltrue.builtin.keyless.entries import leads_with_defaults
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.builtin.keyless.fit import nearness
from stilltrue.builtin.values import Type, Value

_LEAST_FIT = 0.2
_NEGATIVE_NAME = re.compile(r"(?i)(?:^|[-_.])(?:no|disable|skip|hide|ignore|without)")


@dataclass(frozen=True)
class Offer:
    excerpt: Excerpt
    values: list[Value]
    weight: float
    is_exact: bool
    """It is the stated default in the entry of the very option that the claim names."""


def offers(case: Case, value: Value) -> list[Offer]:
    """Weightiest first."""
    leads = leads_with_defaults(case, without=value)
    found = (_offer(case.claim, value, lead, leads[0].fit) for lead in leads if lead.fit >= _LEAST_FIT)
    return sorted(filter(None, found), key=lambda offer: -offer.weight)


def _offer(claim: Claim, value: Value, lead: Lead, best_fit: float) -> Offer | None:
    excerpt = lead.excerpt
    options = [option for option in claim.options if option != value.text]
    is_its_entry = any(map(excerpt.is_entry_of, options))
    values = [
        other
        for other in dict.fromkeys((*excerpt.defaults, *excerpt.values))
        if not _is_void(value, other) and _could_be(claim, value, other, excerpt)
    ]
    stated = [default for default in excerpt.defaults if default in values]
    if claim.states_default and stated and (value.amount is None or len(excerpt.text) < 90 or excerpt.owners):
        values = [
            v for v in values if v in stated or (value.amount is not None and v.start > stated[0].start)
        ]
    if not values:
        return None
    is_exact = bool(claim.states_default and stated and is_its_entry)
    # Far behind the excerpt that fits best, it is likely about something else.
    weight = lead.fit - 0.4 * max(0, best_fit - lead.fit - 0.1) + _bearing(claim, options, excerpt)
    weight += 0.2 if is_exact else 0.08 * bool(stated and excerpt.owners and value.amount is not None)
    if value in claim.defaults and value.amount is None and not stated:
        weight -= 0.45
    return Offer(excerpt, values, weight, is_exact)


def _is_void(value: Value, other: Value) -> bool:
    return is_placeholder(other) and not is_placeholder(value) and value.switch is None


def _could_be(claim: Claim, value: Value, other: Value, excerpt: Excerpt) -> bool:
    """Whether the excerpt's value is of a sort to stand where the claim's does."""
    defaults = excerpt.defaults
    if excerpt.calls_former(other):
        return False
    if value.switch is not None and not claim.options and any(map(_NEGATIVE_NAME.search, excerpt.owners)):
        return False
    if value.same_as(other):
        is_bare = value.units and not other.units and other not in defaults
        return not (is_bare and any(theirs.units for theirs in excerpt.values))
    if not value.comparable_to(other) or any(_is_repeated(own, other) for own in claim.values):
        return False
    if value.type is Type.NAME:
        if other in defaults and claim.states_default:
            return (value.switch is None) == (other.switch is None) or any(
                map(excerpt.is_entry_of, claim.options)
            )
        return _shape(value) == _shape(other) and not (
            excerpt.is_code and not excerpt.owners and value.alone and value.text.isupper()
        )
    if other in defaults or value.amount is None:
        return other in defaults or other.type is value.type
    if other.type is not value.type or (other.in_code and not other.alone):
        return False
    if bool(value.units) != bool(other.units):
        return not value.units and claim.states_default and bool(excerpt.units)
    is_spelled = not other.text[0].isdigit() and not other.units
    return not is_spelled or nearness(claim, value, excerpt, other) > 0.8


def _is_repeated(own: Value, other: Value) -> bool:
    return own.same_as(other) and bool(own.units) == bool(other.units)


def _shape(name: Value) -> tuple[bool, ...]:
    text = name.text
    is_marked = name.alone or text.isupper()
    return text.isupper(), text[0].isupper(), text[0].isalpha(), name.switch is None, is_marked


def _bearing(claim: Claim, options: list[str], excerpt: Excerpt) -> float:
    """How much more or less the excerpt counts than its words alone suggest."""
    bearing = 0.0
    says_default = bool(excerpt.defaults or cues.DEFAULT.search(f"{excerpt.text} {excerpt.label}"))
    if claim.states_default:
        bearing += 0.1 if says_default else -0.1
    for bound, other in ((cues.MINIMUM, cues.MAXIMUM), (cues.MAXIMUM, cues.MINIMUM)):
        if bound.search(claim.text) and not other.search(claim.text):
            bearing += 0.08 if bound.search(excerpt.text) else -0.15 * bool(other.search(excerpt.text))
    if not says_default and (excerpt.is_code or cues.EXAMPLE.search(excerpt.text)):
        bearing -= 0.3 if claim.states_default else 0.15 * (not cues.EXAMPLE.search(claim.text))
    if (
        cues.SUPPOSITION.match(excerpt.text)
        and not cues.SUPPOSITION.match(claim.text)
        and not excerpt.defaults
    ):
        bearing -= 0.12
    if options and not any(map(excerpt.mentions, options)):
        bearing -= 0.25 if excerpt.owners else 0.05
    return bearing - 0.15 * bool(excerpt.release or cues.PAST.search(excerpt.text))
