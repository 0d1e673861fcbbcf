"""Settles between findings about one part of a claim."""

from collections.abc import Iterable
from dataclasses import replace

from stilltrue.builtin.keyless.findings import Finding
from stilltrue.sdk import Stance

SUPPORTED = 0.65
CONTRADICTED = 0.55
CERTAIN = 0.8
_MARGIN = 0.12


def strongest(findings: Iterable[Finding]) -> Finding | None:
    """The finding that clearly prevails. If two sources disagree it carries both, for the engine to weigh."""
    ranked = sorted(findings, key=lambda finding: -finding.strength)
    support = next((finding for finding in ranked if finding.stance is Stance.SUPPORTS), None)
    against = next((finding for finding in ranked if finding.stance is Stance.CONTRADICTS), None)
    if support and against and _is_conflict(support, against):
        return replace(against, opposed_by=support, certain=False)
    if support and support.strength >= max(SUPPORTED, against.strength + _MARGIN if against else 0):
        return support
    if against is None or against.strength < max(CONTRADICTED, support.strength + _MARGIN if support else 0):
        return None
    others = (finding for finding in ranked if finding.repair != against.repair)
    is_doubted = any(f.strength > against.strength - (0.3 if f is support else 0.12) for f in others)
    return replace(against, certain=against.certain and against.strength >= CERTAIN and not is_doubted)


def _is_conflict(support: Finding, against: Finding) -> bool:
    """Only a source that states the very thing can be in conflict: else two values belong to two things."""
    is_apart = support.excerpt.passage.location != against.excerpt.passage.location
    is_even = min(support.strength, against.strength) >= CONTRADICTED and support.certain
    return is_apart and against.certain and is_even
