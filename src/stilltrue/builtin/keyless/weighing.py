"""Settles between findings about one part of a claim."""

from collections.abc import Iterable
from dataclasses import replace

from stilltrue.builtin.keyless.findings import Finding
from stilltrue.sdk import Stance

SUPPORTED = 0.55
CONTRADICTED = 0.6
CERTAIN = 0.85
_MARGIN = 0.2


def strongest(findings: Iterable[Finding]) -> Finding | None:
    """The finding that clearly prevails. Where two sources disagree it carries both, for the engine to weigh."""
    ranked = sorted(findings, key=lambda finding: -finding.strength)
    support = next((f for f in ranked if f.stance is Stance.SUPPORTS), None)
    against = next((f for f in ranked if f.stance is Stance.CONTRADICTS), None)
    if support and against and _is_conflict(support, against):
        return replace(against, opposed_by=support)
    if support and support.strength >= max(SUPPORTED, against.strength - 0.05 if against else 0):
        return support
    if against is None or against.strength < max(CONTRADICTED, support.strength + _MARGIN if support else 0):
        return None
    others = (f for f in ranked if f.repair != against.repair)
    doubted = any(other.strength > against.strength - (0.3 if other is support else 0.1) for other in others)
    return replace(against, certain=against.strength >= CERTAIN and not doubted)


def _is_conflict(support: Finding, against: Finding) -> bool:
    ours, theirs = support.excerpt.passage, against.excerpt.passage
    return (
        ours.location != theirs.location
        and min(support.strength, against.strength) >= CERTAIN
        and abs(support.strength - against.strength) < _MARGIN
    )
