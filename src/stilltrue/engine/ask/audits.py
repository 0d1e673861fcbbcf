"""An audit: its dispatches, its one retry, and the report of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from stilltrue.engine.ask.findings import findings
from stilltrue.engine.ask.sources import WatchedSources
from stilltrue.engine.fanout import fan_out
from stilltrue.engine.ledger import Row
from stilltrue.engine.revision import propose_repair
from stilltrue.engine.run import Run
from stilltrue.engine.toolkit import Toolkit
from stilltrue.engine.verification import Examine, assess
from stilltrue.model.claims import Statement
from stilltrue.model.events import AuditReport, AuditReported, ClaimAssessed, VerificationStarted
from stilltrue.model.verdicts import Assessment, Verdict

DISPATCHES = 3
RETRIES = 1
_SECOND_LOOK = "A source contradicts this claim. What does the best current source say instead?"


@dataclass(kw_only=True)
class Audit:
    name: str
    run: Run
    toolkit: Toolkit
    sources: WatchedSources
    examine: Examine | None = None
    """None means the exact checks, then the verifier."""
    dispatches_left: int = DISPATCHES
    retries_left: int = RETRIES
    report: AuditReport | None = field(default=None, init=False)
    _flags: list[str] = field(default_factory=list, init=False)

    def dispatch(self, rows: Sequence[Row]) -> AuditReport:
        """Judge the rows at first, the failed ones after an ERROR, and the open flags after a FAIL."""
        if self.report is AuditReport.ERROR:
            self.retries_left -= 1
        else:
            self.dispatches_left -= 1
        known = findings(self.run, self.name)
        again = self._flags if self.report is AuditReport.FAIL else []
        waiting = [row for row in rows if row.id in again or row.id not in known or known[row.id].failed]
        fan_out(self.run, waiting, self._judge)
        known = findings(self.run, self.name)
        judged = [self.run.view.rows[row.id] for row in rows]
        problems = [row for row in judged if known[row.id].verdict.is_problem]
        unmended = [row for row in problems if not row.proposal]
        fan_out(self.run, unmended, lambda row: propose_repair(self.run, self.toolkit, row))
        self._flags = [row.id for row in problems if _is_open_flag(self.run.view.rows[row.id])]
        self.report = self._report_on([known[row.id] for row in rows])
        self.run.emit(
            AuditReported(
                audit=self.name,
                report=self.report,
                dispatches_left=self.dispatches_left,
                retries_left=self.retries_left,
            )
        )
        return self.report

    @property
    def needs_rerun(self) -> bool:
        return self.report is AuditReport.ERROR or (self.report is AuditReport.FAIL and bool(self._flags))

    @property
    def can_rerun(self) -> bool:
        return bool(self.retries_left if self.report is AuditReport.ERROR else self.dispatches_left)

    def revalidate(self, claim_id: str, statement: Statement) -> Assessment:
        """Judge one new wording, at the cost of one dispatch."""
        self.dispatches_left -= 1
        self.run.emit(VerificationStarted(claim_id=claim_id))
        assessment = assess(self.run, self.toolkit, claim_id, statement, self.examine)
        if assessment.failed and self.retries_left:
            self.retries_left -= 1
            assessment = assess(self.run, self.toolkit, claim_id, statement, self.examine)
        self.run.emit(
            AuditReported(
                audit=self.name,
                report=self._report_on([assessment]),
                dispatches_left=self.dispatches_left,
                retries_left=self.retries_left,
            )
        )
        return assessment

    def _judge(self, row: Row) -> None:
        statement = row.claim.statement
        flagged = row.id in self._flags
        if flagged:
            statement = statement.model_copy(update={"question": _SECOND_LOOK})
        self.run.emit(VerificationStarted(claim_id=row.id))
        assessment = assess(self.run, self.toolkit, row.id, statement, self.examine)
        # A second look is for a repair. Asking until the verdict is a pleasant one would prove nothing.
        if flagged and row.assessment and assessment.verdict is not Verdict.WRONG:
            assessment = row.assessment
        self.run.emit(ClaimAssessed(claim_id=row.id, assessment=assessment, by=self.name))

    def _report_on(self, assessments: Sequence[Assessment]) -> AuditReport:
        if any(assessment.failed for assessment in assessments):
            return AuditReport.ERROR
        if any(assessment.verdict.is_problem for assessment in assessments):
            return AuditReport.FAIL
        undecided = any(assessment.verdict is Verdict.UNDETERMINED for assessment in assessments)
        return AuditReport.TOOLS_MISSING if undecided and self.sources.missing else AuditReport.PASS


def _is_open_flag(row: Row) -> bool:
    """An incomplete claim can always be qualified. A wrong one needs a repair, or at least a suggestion."""
    return row.verdict is Verdict.WRONG and row.proposal is None
