"""Judges a claim that names an option's unit."""

from stilltrue.builtin.keyless.case import Case
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.entries import leads_with_defaults
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.repairs import spelled
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Rewording, Unit, holds, loose_units, stated_units
from stilltrue.sdk import Stance


def check_unit(case: Case) -> Finding | None:
    claim, findings = case.claim, []
    for unit, start, end in _units_claimed(claim)[:1]:
        for lead in leads_with_defaults(case)[:60]:
            excerpt = lead.excerpt
            is_its_entry = any(map(excerpt.is_entry_of, claim.options)) or any(
                holds(excerpt.text[:60], option) for option in claim.options
            )
            stated = {found[0] for found in (loose_units if is_its_entry else stated_units)(excerpt.text)}
            if len(stated) != 1:
                continue
            [theirs] = stated
            strength = lead.fit + (0.4 if is_its_entry else -0.15 - 0.4 * bool(claim.options))
            if theirs == unit:
                findings.append(
                    Finding(Stance.SUPPORTS, excerpt, strength, "The source gives the same unit.")
                )
            elif theirs.dimension == unit.dimension:
                repair = Rewording(start, claim.text[start:end], spelled(claim, theirs))
                reason = f"The source counts it in {theirs.english}."
                findings.append(
                    Finding(
                        Stance.CONTRADICTS, excerpt, strength, reason, theirs.english, repair, is_its_entry
                    )
                )
    return strongest(findings)


def _units_claimed(claim: Claim) -> list[tuple[Unit, int, int]]:
    """A unit without a number, or the one that spells out a snippet's number: "`keep 7` means 7 days"."""
    if not claim.figures:
        return loose_units(claim.text)
    in_snippets = {value.amount for value in claim.values if value.in_code and not value.units}
    return [
        (figure.units[0], figure.end - len(figure.text[len(figure.figure) :].lstrip(" -")), figure.end)
        for figure in claim.figures
        if figure.units and figure.amount in in_snippets and len(claim.figures) == 1
    ]
