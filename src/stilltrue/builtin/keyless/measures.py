"""Judges a claim that names an option's unit and no number."""

from stilltrue.builtin.keyless.case import Case
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.repairs import spelled
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Rewording, stated_units
from stilltrue.sdk import Stance


def check_unit(case: Case) -> Finding | None:
    claim, findings = case.claim, []
    for unit, start, end in stated_units(claim.text)[:1]:
        for lead in case.leads()[:20]:
            excerpt = lead.excerpt
            if len(excerpt.units) != 1 or not stated_units(excerpt.text):
                continue
            [theirs] = excerpt.units
            is_its_entry = any(map(excerpt.is_entry_of, claim.options))
            strength = lead.fit + (0.4 if is_its_entry else -0.3 * bool(claim.options and excerpt.owners))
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
