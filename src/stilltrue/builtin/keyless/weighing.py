"""Settles between findings about one part of a claim."""

from collections.abc import Iterable
from dataclasses import replace

from stilltrue.builtin.keyless.findings import Finding
from stilltrue.sdk import Stance

SUPPORTED = 0.55
CONTRADICTED = 0.62
CERTAIN = 0.85
_MARGIN = 0.15


def strongest(findings: Iterable[Finding]) -> Finding | None:
    """The finding that clearly prevails. If two sources disagree it carries both, for the engine to weigh."""
    ranked = sorted(findings, key=lambda finding: -finding.strength)
    support = next((finding for finding in ranked if finding.stance is Stance.SUPPORTS), None)
    against = next((finding for finding in ranked if finding.stance is Stance.CONTRADICTS), None)
    if support and against and _is_conflict(support, against):
        return replace(against, opposed_by=support, certain=False)
    if support and support.strength >= max(
        SUPPORTED, against.strength - 0.1 * support.certain + 0.03 if against else 0
    ):
        return support
    if against is None or against.strength < max(CONTRADICTED, support.strength + _MARGIN if support else 0):
        return None
    others = (finding for finding in ranked if finding.repair != against.repair)
    is_doubted = any(f.strength > against.strength - (0.3 if f is support else 0.08) for f in others)
    return replace(against, certain=against.certain and against.strength >= CERTAIN and not is_doubted)


def _is_conflict(support: Finding, against: Finding) -> bool:
    """Within one body of documentation, two values more likely belong to two things."""
    ours, theirs = support.excerpt.passage, against.excerpt.passage
    is_ranked = (ours.tier, ours.date, ours.is_code) != (theirs.tier, theirs.date, theirs.is_code)
    return (
        ours.location != theirs.location
        and against.certain
        and min(support.strength, against.strength) >= (0.7 if is_ranked else CERTAIN)
        and abs(support.strength - against.strength) < (0.3 if is_ranked else _MARGIN)
    )
