"""An answer's opening "Yes" or "No". No source can check it; it follows from the claims after it, or not."""

import re
from collections.abc import Iterable, Iterator

from stilltrue.engine.ask.machine import INTEGRATE_EVIDENCE
from stilltrue.engine.ask.reader import Reader, terms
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
_HEADINGS = re.compile(
    r"(?:---\n(?s:.*?)\n---\n)?"
    r"(?P<titles>(?:\s*(?:#{1,6}[^\S\n].*|\S.*\n(?:={3,}|-{3,}) *|\*\*[^*\n]+(?:[:：]\*\*|\*\*[:：]))\n)*)\s*"
)
_LABELS = re.compile(
    r"(?i)\b(?:short|quick|brief|final|answer|reply|response|summary|conclusion|verdict|result|question|tl;?dr)\b"
    r"|简短|回答|答案|答复|结论|总结|摘要"
)
# A name such as "httpx" keeps its case at the start of a sentence.
_PLAIN_START = re.compile(r"(?:the|an?|its?|they|this|that|there|you|by|in|on|as|but|since|if)(?=[ '])")


def _top(text: str) -> re.Match[str]:
    """The frontmatter and headings above the first words."""
    found = _HEADINGS.match(text)
    assert found is not None
    return found


def _opening(text: str) -> re.Match[str] | None:
    return _OPENING.match(text) or _OPENING.match(text, _top(text).end())


def first_words(text: str) -> int:
    """Where the answer itself starts, past its headings and its opening."""
    return (_opening(text) or _top(text)).end()


def is_headed_otherwise(text: str, question: str) -> bool:
    """Whether a heading brings up something else, which the first words may then be about."""
    return bool(terms(_LABELS.sub(" ", _top(text)["titles"])) - terms(question))


def past_the_opening(text: str, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """The claims less the opening, which a verifier would look for in the sources."""
    opening = _opening(text)
    for candidate in candidates:
        statement = candidate.statement
        cut = opening.end() - candidate.start if opening else 0
        if cut <= 0 or (opening and candidate.start + len(statement.quote) <= opening.start()):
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
    opening = _opening(view.document.text) if view.document else None
    return opening is not None and (row.claim.start, row.claim.quote) == (opening.start(), opening[0])


def settle_opening(run: Run, toolkit: Toolkit, request: Request, reader: Reader) -> None:
    """It stands if a verified claim says as much. It falls with the answering claim, or against one."""
    rows = run.view.ledger
    answer = next((row for row in rows if row.claim.answers_request), None)
    opening = _opening(run.view.document.text) if run.view.document else None
    # A row that holds the opening is one composed from a typed fact, or one entered here before a resume.
    if not (opening and answer) or any(
        row.claim.start < opening.end() and opening.start() < row.claim.end for row in rows
    ):
        return
    question = request.parts[0]
    unchecked = wording_for(chinese=request.chinese).opening_unchecked.format(
        opening=opening[0].strip("*_.,!:。，！：-–— \r\n")
    )
    if re.search("[?？]", _top(opening.string)["titles"]) and is_headed_otherwise(opening.string, question):
        run.limit(unchecked)
        return
    if answer.verdict is Verdict.WRONG:
        _remove(run, toolkit, opening, answer, f"It rested on {answer.id}.")
        return
    verified = (row for row in rows if row.verdict is Verdict.ACCURATE)
    implied = {reader.yes_or_no(question, _in_full(row.claim.statement, question)): row for row in verified}
    said = bool(opening["yes"])
    if (against := implied.get(not said)) and said not in implied:
        _remove(run, toolkit, opening, against, f"{against.id} says otherwise.")
    elif answer.verdict is Verdict.ACCURATE and (against or said not in implied):
        run.limit(unchecked)


def _in_full(statement: Statement, question: str) -> str:
    """A terse answer says what it does only as it was spelt out for its question."""
    return re.sub(r"^\[[^\]]*\] ", "", statement.text) if statement.question == question else statement.quote


def reopened(view: RunView) -> str:
    """The final text. Where it has lost "Yes, ", it gets its capital back."""
    text = view.final_text
    if any(row.status is Status.REMOVED and is_opening(view, row) for row in view.ledger):
        at = _top(text).end()
        if _PLAIN_START.match(text, at):
            text = text[:at] + text[at].upper() + text[at + 1 :]
    return text.strip("\n")


def _remove(run: Run, toolkit: Toolkit, opening: re.Match[str], ground: Row, reason: str) -> None:
    assert ground.assessment is not None
    words, start = opening[0], opening.start()
    statement = Statement(quote=words, text=words, language=ground.claim.statement.language)
    line = opening.string.count("\n", 0, start) + 1
    claim = Claim(id=f"C{len(run.view.rows) + 1}", start=start, line=line, statement=statement)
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
