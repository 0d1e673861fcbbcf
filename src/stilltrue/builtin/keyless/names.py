"""Judges whether what a claim says of a name belongs to another one: the next option, signal or command."""

from collections.abc import Iterator
from itertools import islice

from rapidfuzz import fuzz

from stilltrue.builtin.keyless.calibration import Reading, chance, model_signals
from stilltrue.builtin.keyless.case import Case, Lead
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.weighing import strongest
from stilltrue.builtin.values import Rewording, Value
from stilltrue.sdk import Stance

_LEAST_FIT = 0.35
_MOST_READ = 2


def check_name(case: Case, name: Value) -> Finding | None:
    """The name must have an entry of its own that fits worse, or be in no source at all."""
    case.look_past(name)
    leads = [lead for lead in case.leads(without=name) if lead.excerpt.owners and not lead.excerpt.release]
    own = next((lead for lead in leads if lead.excerpt.is_entry_of(name.text)), None)
    if own is None and case.is_known(name.text):
        return None
    siblings = islice(_siblings(case, name, own, leads), _MOST_READ)
    return strongest(_mistaken_for(case, name, own, lead, leads[0].fit) for lead in siblings)


def _siblings(case: Case, name: Value, own: Lead | None, leads: list[Lead]) -> Iterator[Lead]:
    """The best lead of each other entry whose name could stand in this one's place."""
    seen = {own.excerpt.entry} if own else set()
    for lead in leads:
        excerpt = lead.excerpt
        if lead.fit < max(_LEAST_FIT, own.fit - 0.02 if own else 0):
            return
        is_named = any(excerpt.is_entry_of(other.text) for other in case.claim.names)
        is_apart = own is not None and own.excerpt.passage.location != excerpt.passage.location
        if excerpt.entry not in seen and not (is_named or is_apart) and _spelling(name, excerpt):
            seen.add(excerpt.entry)
            yield lead


def _mistaken_for(case: Case, name: Value, own: Lead | None, lead: Lead, best_fit: float) -> Finding:
    excerpt = lead.excerpt
    repair = Rewording(name.start, name.text, _spelling(name, excerpt))
    signals = {
        "fit": lead.fit,
        "behind": best_fit - lead.fit,
        "unmet": case.unmet(excerpt),
        "ahead": lead.fit - own.fit if own else 0,
        "own-unmet": case.unmet(own.excerpt) if own else 0,
        "unknown-name": own is None,
        "likeness": fuzz.ratio(name.text, repair.new) / 100,
        "names-it": excerpt.mentions(name.text),
        "more-names": len(case.claim.names) > 1,
    }
    if case.has_model:
        signals |= model_signals("swapped", case.scores(excerpt, repair))
        signals |= model_signals("own", case.scores(own.excerpt)) if own else {}
    reason = f"The source says this of {repair.new}, " + (
        f"not of {name.text}." if own else f"and has no {name.text}."
    )
    return Finding(
        Stance.CONTRADICTS, excerpt, chance(Reading.OTHER_NAME, signals), reason, repair.new, repair
    )


def _spelling(name: Value, excerpt: Excerpt) -> str:
    """The entry's name that is written like the claim's, if it has one."""
    return next((owner for owner in excerpt.owners if _style(owner) == _style(name.text)), "")


def _style(name: str) -> tuple[bool, bool, bool]:
    return name.startswith("-"), name.startswith("--"), name.isupper()
