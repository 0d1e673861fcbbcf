"""Finds that a source says the opposite. A model's word is not enough: the wording must show it too."""

from collections.abc import Iterator, Sequence

from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.case import Case, Lead
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.findings import Finding
from stilltrue.builtin.keyless.terms import terms_of, vocabulary
from stilltrue.builtin.values import holds, negated_phrases, negation, opposites
from stilltrue.sdk import Stance

_LEAST_WEIGHT = 0.3
_REASON = "The source says the opposite."


def reversals(case: Case, leads: Sequence[Lead]) -> Iterator[Finding]:
    claim = case.claim
    for lead in leads:
        excerpt, weight = lead.excerpt, _weight(claim, lead) - 0.3 * (leads[0].fit - lead.fit)
        if weight < _LEAST_WEIGHT:
            continue
        yield from _opposite_words(case, lead, weight)
        if is_denied(claim.text, excerpt.text):
            stated, flip = case.scores(excerpt), negation(claim.text)
            flipped = case.scores(excerpt, flip) if flip and stated.contradiction > 0.5 else None
            gain = 0.1 * flipped.entailment - 0.2 * flipped.contradiction if flipped else 0
            is_shared = any(
                _both_deny(claim.text, other.excerpt.text) for other in leads if other.fit > lead.fit - 0.05
            )
            strength = weight + gain + 0.45 * stated.contradiction - 0.35 - 0.2 * is_shared
            yield Finding(Stance.CONTRADICTS, excerpt, strength, _REASON, repair=flip)


def _weight(claim: Claim, lead: Lead) -> float:
    excerpt, weight = lead.excerpt, lead.fit
    if claim.states_default:
        weight += 0.12 if cues.DEFAULT.search(excerpt.text) else -0.1
    if cues.CIRCUMSTANCE.search(excerpt.text) and not cues.CIRCUMSTANCE.search(claim.text):
        weight -= 0.1
    return weight - 0.15 * bool(excerpt.release or cues.PAST.search(excerpt.text))


def _both_deny(one: str, other: str) -> bool:
    negated = vocabulary(" ".join(negated_phrases(other)))
    return any(
        term.weight == 1 and term.found_in(negated) for term in terms_of(" ".join(negated_phrases(one)))
    )


def is_denied(one: str, other: str) -> bool:
    """Whether one text negates something that the other affirms."""
    return _denies(one, other) != _denies(other, one)


def _denies(text: str, other: str) -> bool:
    words, negated = vocabulary(other), vocabulary(" ".join(negated_phrases(other)))
    terms = [term for phrase in negated_phrases(text) for term in terms_of(phrase)[:2]]
    return any(term.found_in(words) for term in terms) and not any(term.found_in(negated) for term in terms)


def _opposite_words(case: Case, lead: Lead, weight: float) -> Iterator[Finding]:
    claim, excerpt = case.claim, lead.excerpt
    for opposite in list(opposites(claim.text))[:12]:
        if (
            not _says(excerpt.text, opposite.new)
            or _says(excerpt.text, opposite.old)
            or _says(claim.text, opposite.new)
        ):
            continue
        stated, swapped = case.scores(excerpt), case.scores(excerpt, opposite)
        gain = 0.25 * (swapped.entailment - stated.entailment) + 0.25 * (
            stated.contradiction - swapped.contradiction
        )
        is_safe = swapped.entailment > 0.9 and stated.contradiction > 0.9
        yield Finding(
            Stance.CONTRADICTS, excerpt, weight + gain - 0.12, _REASON, opposite.new, opposite, is_safe
        )


def _says(text: str, word: str) -> bool:
    if word.isascii():
        return holds(text, word)
    return word in text or any(term.found_in(vocabulary(text)) == 1 for term in terms_of(word)[-1:])
