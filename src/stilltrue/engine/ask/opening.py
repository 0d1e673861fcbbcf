"""An answer's opening "Yes" or "No". No source can check it; it follows from the claims after it, or not."""

import re
from collections.abc import Iterable, Iterator

from stilltrue.engine.ask.machine import INTEGRATE_EVIDENCE
from stilltrue.engine.ask.reader import Reader
from stilltrue.engine.ask.triage import Request
from stilltrue.engine.ask.wording import wording_for
from stilltrue.engine.ledger import Row
from stilltrue.engine.revision import propose
from stilltrue.engine.run import Run
from stilltrue.engine.toolkit import Toolkit
from stilltrue.engine.view import RunView
from stilltrue.model.claims import Candidate, Claim, Statement
from stilltrue.model.edits import Action, Edit
from stilltrue.model.events import ClaimAssessed, ClaimsFound
from stilltrue.model.evidence import Stance
from stilltrue.model.verdicts import Status, Verdict

_YES = r"yes|yep|yeah|(?:that(?:'s| is) )?correct|that(?:'s| is) right|是的?|对的?|没错|可以|能|会|支持"
_NO = r"no|nope|incorrect|不(?:是的?|对|行|可以|能|会|支持)?|没有|否"
_ECHO = r", (?:it|they|that|you|there)(?:'s| (?:is|are|was|does|do|can|ca|will|wo|has))(?: ?not|n't)?(?=[.!])"
_OPENING = re.compile(
    rf"\s*(?P<stress>[*_]{{0,2}})(?:(?P<yes>{_YES})|{_NO})(?:{_ECHO})?(?P=stress)?"
    r"(?:(?:[.,!:]| [-–—])(?P=stress)?\s+|[。，！：](?P=stress)?\s*)(?=[^\s*_]|[*_]+\w)",
    re.IGNORECASE,
)
# A name such as "httpx" keeps its case at the start of a sentence.
_PLAIN_START = re.compile(r"(?:the|an?|its?|they|this|that|there|you|by|in|on|as|but|since|if)(?=[ '])")


def past_the_opening(text: str, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """The claims less the opening, which a verifier would look for in the sources."""
    opening = _OPENING.match(text)
    for candidate in candidates:
        statement = candidate.statement
        cut = opening.end() - candidate.start if opening else 0
        if cut <= 0:
            yield candidate
        elif opening and cut < len(statement.quote):
            words = re.sub(r"[*_]", "", opening[0]).lstrip()
            changes = {
                "quote": statement.quote[cut:],
                "text": statement.text.replace(words, "", 1),
                "question": statement.question.replace(words, "", 1),
            }
            yield Candidate(start=opening.end(), statement=statement.model_copy(update=changes))


def is_opening(view: RunView, row: Row) -> bool:
    opening = _OPENING.match(view.document.text) if view.document else None
    return opening is not None and (row.claim.start, row.claim.quote) == (0, opening[0])


def settle_opening(run: Run, toolkit: Toolkit, request: Request, reader: Reader) -> None:
    """It stands if a verified claim says as much. It falls with the answering claim, or against one."""
    rows = run.view.ledger
    answer = next((row for row in rows if row.claim.answers_request), None)
    opening = _OPENING.match(run.view.document.text) if run.view.document else None
    # A row that holds the opening is one composed from a typed fact, or one entered here before a resume.
    if not (opening and answer) or any(row.claim.start < opening.end() for row in rows):
        return
    if answer.verdict is Verdict.WRONG:
        _remove(run, toolkit, opening[0], answer, f"It rested on {answer.id}.")
        return
    verified = (row for row in rows if row.verdict is Verdict.ACCURATE)
    implied = {reader.yes_or_no(request.parts[0], row.claim.quote): row for row in verified}
    said = bool(opening["yes"])
    if (against := implied.get(not said)) and said not in implied:
        _remove(run, toolkit, opening[0], against, f"{against.id} says otherwise.")
    elif answer.verdict is Verdict.ACCURATE and (against or said not in implied):
        words = wording_for(chinese=request.chinese)
        run.limit(words.opening_unchecked.format(opening=opening[0].strip("*_.,!:。，！：-–— \r\n")))


def reopened(view: RunView) -> str:
    """The final text. Where it has lost "Yes, ", it gets its capital back."""
    text = view.final_text.strip("\n")
    removed = any(row.status is Status.REMOVED and is_opening(view, row) for row in view.ledger)
    return text[0].upper() + text[1:] if removed and _PLAIN_START.match(text) else text


def _remove(run: Run, toolkit: Toolkit, words: str, ground: Row, reason: str) -> None:
    assert ground.assessment is not None
    statement = Statement(quote=words, text=words, language=ground.claim.statement.language)
    claim = Claim(id=f"C{len(run.view.rows) + 1}", start=0, line=1, statement=statement)
    evidence = ground.evidence
    if ground.verdict is Verdict.ACCURATE:
        support = (item for item in evidence if item.stance is Stance.SUPPORTS)
        evidence = tuple(item.model_copy(update={"stance": Stance.CONTRADICTS}) for item in support)
    changes = {"verdict": Verdict.WRONG, "evidence": evidence, "reason": reason, "proposal": None}
    assessment = ground.assessment.model_copy(update=changes)
    run.emit(ClaimsFound(claims=(claim,)))
    run.emit(ClaimAssessed(claim_id=claim.id, assessment=assessment, by=INTEGRATE_EVIDENCE))
    removal = Edit(action=Action.REMOVE, old=words, new="", offset=0)
    propose(run, toolkit, run.view.rows[claim.id], removal, automatic=True)
