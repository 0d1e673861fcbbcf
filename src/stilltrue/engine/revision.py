"""G_REVISION_SCREEN, and the only way for an edit to reach a text."""

from stilltrue.engine.grounding import ungrounded
from stilltrue.engine.ledger import Row
from stilltrue.engine.patching import Patch
from stilltrue.engine.reported import is_reported
from stilltrue.engine.run import Run
from stilltrue.engine.structure import structure_fault
from stilltrue.engine.toolkit import Toolkit
from stilltrue.model.claims import Candidate
from stilltrue.model.documents import Document
from stilltrue.model.edits import Action, Edit
from stilltrue.model.errors import describe
from stilltrue.model.events import EditProposed, EditsApplied, Gate, GateChecked
from stilltrue.model.evidence import UNVETTED_TIER
from stilltrue.model.text import printable
from stilltrue.model.verdicts import Confidence


def form_fault(document: Document, claim: Candidate, edit: Edit) -> str | None:
    """What is wrong with an edit's place or markup. This much holds for a person's own wording too."""
    if not edit.fits(claim.statement.quote):
        return "it does not lie inside its claim"
    if edit.old == edit.new:
        return "it changes nothing"
    if printable(edit.new) != edit.new:
        return "it holds control characters"
    removal = edit.action is Action.REMOVE
    if removal and (edit.new.strip() or edit.old != claim.statement.quote):
        return "a removal takes out the whole claim and adds nothing"
    return structure_fault(document, Patch.of(claim, edit), removal=removal)


def propose(run: Run, toolkit: Toolkit, row: Row, edit: Edit, *, automatic: bool | None = None) -> bool:
    """Screen an edit, and enter it in the ledger if it passes.

    Unless `automatic` says otherwise, it may be applied unasked only at high confidence, and only to
    what the author asserts.
    """
    assert run.view.document is not None
    fault = form_fault(run.view.document, row.claim, edit)
    vetted = [item for item in row.evidence if item.tier < UNVETTED_TIER]
    # Only a hedge or a date stamp may bring in today's date without a source.
    today = "" if edit.action is Action.REPLACE else toolkit.today.date().isoformat()
    if not fault and (missing := ungrounded(row.claim.statement, edit, vetted, today)):
        fault = f"the evidence does not hold {', '.join(missing)}"
    run.emit(GateChecked(gate=Gate.REVISION_SCREEN, passed=not fault, claim_id=row.id, detail=fault or ""))
    if fault:
        return False
    sure = row.confidence is Confidence.HIGH and not is_reported(run.view.document, row.claim, edit)
    if automatic is None or edit.action is Action.REPLACE:
        automatic = sure and automatic is not False
    run.emit(EditProposed(claim_id=row.id, edit=edit, automatic=automatic))
    return True


def propose_repair(run: Run, toolkit: Toolkit, row: Row) -> bool:
    """Ask the repairer, who sees only problem claims, and screen what it offers."""
    if row.assessment is None or not row.verdict.is_problem:
        return False
    try:
        edit = toolkit.repairer.repair(row.claim.statement, row.assessment)
    except Exception as error:
        run.limit(f"The repairer failed: {describe(error)}")
        return False
    return isinstance(edit, Edit) and propose(run, toolkit, row, edit)


def apply_edits(run: Run) -> None:
    """Record the wanted edits as applied. Of two that overlap, the earlier in the text stands."""
    wanted = [
        (Patch.of(row.claim, edit), row.id, edit) for row in run.view.ledger if (edit := row.wanted_edit)
    ]
    applied: dict[str, Edit] = {}
    last: Patch | None = None
    for patch, claim_id, edit in sorted(wanted, key=lambda entry: entry[0]):
        if last and last.overlaps(patch):
            detail = "it overlaps another edit"
            run.emit(GateChecked(gate=Gate.REVISION_SCREEN, passed=False, claim_id=claim_id, detail=detail))
        else:
            applied[claim_id], last = edit, patch
    run.emit(EditsApplied(edits=applied))
