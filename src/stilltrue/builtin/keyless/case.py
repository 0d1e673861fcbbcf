"""One claim with the evidence found for it, and how well each excerpt fits."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from stilltrue.builtin.corpus import query_for, stems
from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.keyless.excerpts import Excerpt, excerpts_of
from stilltrue.builtin.keyless.terms import Term, terms_of
from stilltrue.builtin.nli.scores import Scores
from stilltrue.builtin.values import Rewording, Value, holds
from stilltrue.sdk import Passage, Search

Inference = Callable[[str, str], Scores]
"""Scores a premise and a hypothesis."""

_CLOSENESS = (1.0, 0.85, 0.55)
"""What a term counts for in an excerpt, in what it is about, and around it."""
_NAME_WEIGHT = 1.8
_SEARCH_SHARE = 0.25


@dataclass(frozen=True)
class Lead:
    excerpt: Excerpt
    fit: float
    """How much of the claim, its figures aside, the excerpt speaks of: from 0 to 1."""


class Case:
    def __init__(self, claim: Claim, search: Search, infer: Inference | None) -> None:
        self.claim = claim
        self._search = search
        self._infer = infer
        self._standing: dict[Excerpt, float] = {}
        self._seen: set[tuple[str, int | None, str]] = set()
        query = query_for(claim.statement)
        # A wrong figure would draw the search to other things that have it.
        text = query.text
        for figure in claim.figures:
            text = text.replace(figure.figure or figure.text, " ")
        self._query = query.model_copy(update={"text": text})
        self._enter(search(self._query))
        if claim.figures:
            self._enter(search(query.model_copy(update={"limit": 12})))
        self._terms = self._weighted_terms()

    @property
    def has_model(self) -> bool:
        return self._infer is not None

    def scores(self, excerpt: Excerpt, rewording: Rewording | None = None) -> Scores:
        return self.infer(excerpt.premise, self.claim.hypothesis(rewording))

    def infer(self, premise: str, hypothesis: str) -> Scores:
        """Without a model every pair is in some doubt, so that only a close fit decides."""
        return self._infer(premise, hypothesis) if self._infer else Scores(0, 0.75, 0.25)

    def leads(self, *, without: Value | None = None, ignoring: re.Pattern[str] | None = None) -> list[Lead]:
        """Best first. The claim's value `without` is in dispute, and words that match `ignoring` say nothing."""
        names = [name.text for name in self.claim.names if not (without and name.same_as(without))]
        ignored = (
            {term.stem for word in ignoring.findall(self.claim.text) for term in terms_of(word)}
            if ignoring
            else set()
        )
        terms = [term for term in self._terms if term.stem not in ignored]
        leads = (
            Lead(excerpt, self._fit(excerpt, terms, list(dict.fromkeys(names)))) for excerpt in self._standing
        )
        return sorted(leads, key=lambda lead: -lead.fit)

    def holding(self, *tokens: str, limit: int = 12) -> list[Excerpt]:
        """Search again, for passages that hold all the tokens. They join the case."""
        found = self._search(self._query.model_copy(update={"required": tokens, "limit": limit}))
        self._enter(found, best=max((excerpt.passage.score for excerpt in self._standing), default=0))
        places = {_place(passage) for passage in found}
        return [e for e in self._standing if _place(e.passage) in places and all(map(e.mentions, tokens))]

    def is_known(self, name: str) -> bool:
        """Whether any evidence holds the name."""
        return any(excerpt.mentions(name) for excerpt in self._standing) or bool(self.holding(name))

    def _enter(self, passages: Sequence[Passage], best: float = 0) -> None:
        for passage in passages:
            if _place(passage) in self._seen:
                continue
            self._seen.add(_place(passage))
            top = max(best, *(other.score for other in passages if other.source == passage.source))
            self._standing |= dict.fromkeys(excerpts_of(passage), passage.score / top if top > 0 else 1.0)

    def _weighted_terms(self) -> list[Term]:
        claim, statement = self.claim, self.claim.statement
        words = claim.text
        for value in reversed(claim.values):
            words = Rewording(value.start, value.text, " ").applied_to(words)
        terms = terms_of(words)
        own = {term.stem for term in terms} | set(stems(claim.text))
        around = " ".join((*statement.referents[:2], *statement.topics[1:][-1:]))
        terms += [term for term in terms_of(around, 0.25) if term.stem not in own]
        products = {stem for subject in statement.subjects[:1] for stem in stems(subject.name)}
        return [
            replace(term, weight=term.weight * (0.2 if term.stem in products else self._rarity(term)))
            for term in terms
        ]

    def _rarity(self, term: Term) -> float:
        """A word in every excerpt tells none apart, and one in none is likely the author's flourish."""
        share = sum(term.found_in(e.reach[2]) == 1 for e in self._standing) / max(1, len(self._standing))
        if not share and not any(term.found_in(e.reach[2]) for e in self._standing):
            return 0.5
        return 1.1 - 0.5 * share

    def _fit(self, excerpt: Excerpt, terms: Iterable[Term], names: Sequence[str]) -> float:
        met = [(term.weight, _term_met(term, excerpt)) for term in terms]
        met += [(_NAME_WEIGHT, _name_met(name, excerpt)) for name in names]
        # The constant keeps a claim of one or two words from fitting everything.
        coverage = sum(weight * share for weight, share in met) / (sum(weight for weight, _ in met) + 0.3)
        return (
            coverage * (1 - _SEARCH_SHARE + _SEARCH_SHARE * self._standing[excerpt])
            + 0.1 * self._standing[excerpt]
        )


def _term_met(term: Term, excerpt: Excerpt) -> float:
    return max(
        term.found_in(words) * closeness for words, closeness in zip(excerpt.reach, _CLOSENESS, strict=True)
    )


def _name_met(name: str, excerpt: Excerpt) -> float:
    if holds(excerpt.text, name) or any(holds(owner, name) for owner in excerpt.owners):
        return 1.0
    if excerpt.mentions(name):
        return 0.75
    parts = terms_of(name)
    return 0.5 * sum(_term_met(part, excerpt) for part in parts) / max(1, len(parts))


def _place(passage: Passage) -> tuple[str, int | None, str]:
    return passage.location, passage.line, passage.text
