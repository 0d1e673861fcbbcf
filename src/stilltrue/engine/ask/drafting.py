"""DraftLedger: a draft, supplied or composed, and the rows of its claims."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stilltrue.engine.ask.machine import DRAFT_LEDGER
from stilltrue.engine.ask.triage import Request
from stilltrue.engine.ask.wording import wording_for
from stilltrue.engine.extraction import find_candidates, numbered, standing_in
from stilltrue.engine.run import Run
from stilltrue.engine.toolkit import Toolkit
from stilltrue.engine.verification import Examine, assess
from stilltrue.model.claims import Candidate, Claim, Statement, Subject
from stilltrue.model.documents import Document
from stilltrue.model.errors import describe
from stilltrue.model.events import ClaimAssessed, ClaimsFound, DocumentDrafted
from stilltrue.model.roles import Draft
from stilltrue.model.verdicts import Assessment, Verdict

_FIRST_SENTENCE = re.compile(r"\w.*?(?:[.!?](?=\s)|[。！？]|$)", re.MULTILINE)
_TERM = re.compile(r"[a-z][a-z0-9]{2,}|\d[\d.]*\d|\d|(?=([\u3400-\u9fff]{2}))")
_EMPTY_WORDS = re.compile(
    r"the|and|for|are|was|can|has|how|who|why|its|you|does|did|what|which|when|where|will|still|that|this"
    r"|with|have|there|should|tell|about|please|true|right|correct|check|verify|answer|draft|accurate"
)
_STEM_LENGTH = 4


def terms(text: str) -> set[str]:
    """Stems of words and pairs of Chinese characters: enough to see whether two texts share a topic."""
    found = (match[1] or match[0] for match in _TERM.finditer(text.lower()))
    return {term[:_STEM_LENGTH] for term in found if not _EMPTY_WORDS.fullmatch(term)}


@dataclass(frozen=True, kw_only=True)
class Drafting:
    run: Run
    toolkit: Toolkit
    request: Request
    subjects: tuple[Subject, ...]
    related: Examine | None
    """Finds passages to show beside a question that nothing answers."""

    def enter_supplied(self, document: Document) -> None:
        candidates = find_candidates(self.run, self.toolkit, document)
        if not candidates and self.request.is_factual and (first := _FIRST_SENTENCE.search(document.text)):
            candidates = [Candidate(start=first.start(), statement=self._statement(first[0]))]
        self.run.emit(ClaimsFound(claims=_claims(document, candidates, self._answering(candidates))))

    def compose(self) -> None:
        """Each part that the drafter leaves unanswered gets a sentence and a row that say so."""
        words = wording_for(chinese=self.request.chinese)
        if not self.request.is_factual:
            self.run.emit(DocumentDrafted(document=Document(name="answer", text="")))
            self.run.limit(words.no_fact_asked)
            return
        draft = self._draft()
        text = draft.text.rstrip()
        candidates = self._claims_of(draft, Document(name="answer", text=text)) if text else []
        if not candidates:
            text = ""
        gaps = []
        for part in self.request.parts:
            if part in draft.unanswered or not candidates:
                sentence = words.nothing_answers.format(part=part)
                text += "\n\n" if text else ""
                gaps.append(Candidate(start=len(text), statement=self._statement(sentence, question=part)))
                text += sentence
        document = Document(name="answer", text=text)
        claims = _claims(document, [*candidates, *gaps], self._answering(candidates) or gaps[0])
        # The searches come first: a run stopped during one must not resume with a gap for a claim.
        found = {claim.id: self._gap(claim) for claim in claims[len(candidates) :]}
        self.run.emit(DocumentDrafted(document=document))
        self.run.emit(ClaimsFound(claims=claims))
        for claim_id, assessment in found.items():
            self.run.emit(ClaimAssessed(claim_id=claim_id, assessment=assessment, by=DRAFT_LEDGER))

    def _draft(self) -> Draft:
        if self.toolkit.drafter is None:
            return Draft(text="")
        question = self._statement("\n".join(self.request.parts))
        try:
            return self.toolkit.drafter.draft(question, self.toolkit.sources.search)
        except Exception as error:
            self.run.limit(f"The drafter failed: {describe(error)}")
            return Draft(text="")

    def _claims_of(self, draft: Draft, document: Document) -> list[Candidate]:
        if draft.claims:
            return standing_in(self.run, document, draft.claims)
        return find_candidates(self.run, self.toolkit, document)

    def _gap(self, claim: Claim) -> Assessment:
        question = self._statement(claim.statement.question)
        found = assess(self.run, self.toolkit, claim.id, question, self.related) if self.related else None
        return Assessment(
            verdict=Verdict.UNDETERMINED,
            reason="Nothing that was found answers it.",
            evidence=found.evidence if found else (),
            searched=tuple(self.toolkit.sources.probe()),
        )

    def _answering(self, candidates: Sequence[Candidate]) -> Candidate | None:
        """The claim that shares most with the question; of equals, the first in the text."""
        if not self.request.is_factual:
            return None
        asked = terms(self.request.parts[0])
        return max(
            candidates,
            key=lambda claim: (
                claim.statement.question == self.request.parts[0],
                len(asked & terms(claim.statement.quote)),
                -claim.start,
            ),
            default=None,
        )

    def _statement(self, text: str, question: str = "") -> Statement:
        language = "zh" if self.request.chinese else "en"
        return Statement(quote=text, text=text, question=question, language=language, subjects=self.subjects)


def _claims(
    document: Document, candidates: Sequence[Candidate], answering: Candidate | None
) -> tuple[Claim, ...]:
    return tuple(
        claim.model_copy(update={"answers_request": candidate is answering})
        for claim, candidate in zip(numbered(document, candidates), candidates, strict=True)
    )
