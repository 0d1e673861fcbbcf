"""CompletenessCheck and RevalidateClaim: what the final wording lacks, and what it newly asserts."""

from collections.abc import Iterator, Sequence

from stilltrue.engine.ask.reader import Reader, terms
from stilltrue.engine.ask.triage import Request
from stilltrue.engine.extraction import find_candidates
from stilltrue.engine.ledger import Row
from stilltrue.engine.run import Run
from stilltrue.engine.toolkit import Toolkit
from stilltrue.model.claims import Kind, Statement
from stilltrue.model.documents import Document
from stilltrue.model.edits import Action, Edit
from stilltrue.model.events import Choice, Decided, Decision
from stilltrue.model.text import is_chinese
from stilltrue.model.verdicts import Assessment

_TERMS_IN_A_VALUE = 2


def untouched_parts(request: Request, answer: str, reader: Reader) -> Sequence[str]:
    """An answer in the other language is not second-guessed."""
    if not request.is_factual or is_chinese(answer) != request.chinese:
        return []
    return reader.passed_over(request.parts, answer)


def new_claims(run: Run, toolkit: Toolkit) -> Iterator[tuple[Row, Statement]]:
    """Repairs that say something risky in new words. A value taken from the evidence is no new claim."""
    for row in run.view.ledger:
        if row.applied and row.verdict.is_problem and not row.decision and _adds_wording(row.applied):
            statement = _reworded(row.claim.statement, row.applied)
            found = find_candidates(run, toolkit, Document(name="wording", text=statement.quote))
            kinds = {statement.kind, *(candidate.statement.kind for candidate in found)} - {Kind.STABLE}
            if kinds:
                kind = kinds.pop() if len(kinds) == 1 else Kind.BOTH
                yield row, statement.model_copy(update={"kind": kind})


def settle_wording(run: Run, row: Row, assessment: Assessment) -> None:
    """A repair that turns out wrong is withdrawn. Any other stands, with what was found about it."""
    decision = (
        Decision(choice=Choice.REJECT, reason="The new wording did not hold.")
        if assessment.verdict.is_problem
        else Decision(choice=Choice.REWORD, reason=assessment.reason, edit=row.applied, assessment=assessment)
    )
    run.emit(Decided(claim_id=row.id, decision=decision))


def _adds_wording(edit: Edit) -> bool:
    if edit.action is Action.REPLACE:
        return len(terms(edit.new) - terms(edit.old)) > _TERMS_IN_A_VALUE
    return edit.action in (Action.QUALIFY, Action.REFRAME)


def _reworded(statement: Statement, edit: Edit) -> Statement:
    wording = edit.applied_to(statement.quote)
    return statement.model_copy(update={"quote": wording, "text": wording, "question": ""})
