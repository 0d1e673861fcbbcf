"""IntegrateEvidence: one verdict for each row."""

from stilltrue.engine.ask.findings import findings, stricter
from stilltrue.engine.ask.machine import CLAIM_AUDIT, INTEGRATE_EVIDENCE, RECENCY_AUDIT
from stilltrue.engine.revision import propose_repair
from stilltrue.engine.run import Run
from stilltrue.engine.toolkit import Toolkit
from stilltrue.model.events import ClaimAssessed


def keep_the_stricter(run: Run, toolkit: Toolkit) -> None:
    recency, claims = findings(run, RECENCY_AUDIT), findings(run, CLAIM_AUDIT)
    for claim_id in [claim_id for claim_id in recency if claim_id in claims]:
        standing = stricter(claims[claim_id], recency[claim_id])
        if standing != run.view.rows[claim_id].assessment:
            run.emit(ClaimAssessed(claim_id=claim_id, assessment=standing, by=INTEGRATE_EVIDENCE))
            propose_repair(run, toolkit, run.view.rows[claim_id])
