"""IntegrateEvidence: one verdict for each row, and wording that agrees with the ledger."""

import re

from stilltrue.engine.ask.findings import findings, stricter
from stilltrue.engine.ask.machine import CLAIM_AUDIT, INTEGRATE_EVIDENCE, RECENCY_AUDIT
from stilltrue.engine.revision import propose, propose_repair
from stilltrue.engine.run import Run
from stilltrue.engine.toolkit import Toolkit
from stilltrue.model.claims import Claim, Statement
from stilltrue.model.edits import Action, Edit
from stilltrue.model.events import ClaimAssessed, ClaimsFound
from stilltrue.model.verdicts import Verdict

_YES_OR_NO = re.compile(
    r"(?:yes|no)(?:[.,!:]| [-–—])\s+|(?:是的?|不是?|对|可以|不行)[。，！：]\s*", re.IGNORECASE
)


def keep_the_stricter(run: Run, toolkit: Toolkit) -> None:
    recency, claims = findings(run, RECENCY_AUDIT), findings(run, CLAIM_AUDIT)
    for claim_id in [claim_id for claim_id in recency if claim_id in claims]:
        standing = stricter(claims[claim_id], recency[claim_id])
        if standing != run.view.rows[claim_id].assessment:
            run.emit(ClaimAssessed(claim_id=claim_id, assessment=standing, by=INTEGRATE_EVIDENCE))
            propose_repair(run, toolkit, run.view.rows[claim_id])


def drop_a_stale_yes_or_no(run: Run, toolkit: Toolkit) -> None:
    """An opening "Yes" rests on the claim that answers the request, and falls with it."""
    rows = run.view.rows
    answer = next((row for row in rows.values() if row.claim.answers_request), None)
    opening = run.view.document and _YES_OR_NO.match(run.view.document.text)
    if not (opening and answer and answer.assessment and answer.verdict is Verdict.WRONG):
        return
    words = opening[0]
    if any(row.claim.start == 0 and row.claim.quote == words for row in rows.values()):
        return
    statement = Statement(quote=words, text=words, language=answer.claim.statement.language)
    claim = Claim(id=f"C{len(rows) + 1}", start=0, line=1, statement=statement)
    assessment = answer.assessment.model_copy(
        update={"reason": f"It rested on {answer.id}.", "proposal": None}
    )
    run.emit(ClaimsFound(claims=(claim,)))
    run.emit(ClaimAssessed(claim_id=claim.id, assessment=assessment, by=INTEGRATE_EVIDENCE))
    removal = Edit(action=Action.REMOVE, old=words, new="", offset=0)
    propose(run, toolkit, run.view.rows[claim.id], removal, automatic=True)
