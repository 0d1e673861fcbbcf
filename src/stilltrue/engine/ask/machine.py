"""The table of `ask`."""

from stilltrue.engine.machine import Machine, Transition

SCOPE_TRIAGE = "ScopeTriage"
DRAFT_LEDGER = "DraftLedger"
NO_TOOLS_QUALIFY = "NoToolsQualify"
RECENCY_AUDIT = "RecencyAudit"
CLAIM_AUDIT = "ClaimAudit"
INTEGRATE_EVIDENCE = "IntegrateEvidence"
COMPLETENESS_CHECK = "CompletenessCheck"
REVALIDATE_CLAIM = "RevalidateClaim"
SELECT_OUTCOME = "SelectOutcome"
OUT_OF_SCOPE = "OutOfScope"

_AGAIN = "ERROR with its retry left, or open flags with budget left"
_SPENT = "retry or budget is spent"

ASK = Machine(
    name="ask",
    states=(
        SCOPE_TRIAGE,
        DRAFT_LEDGER,
        NO_TOOLS_QUALIFY,
        RECENCY_AUDIT,
        CLAIM_AUDIT,
        INTEGRATE_EVIDENCE,
        COMPLETENESS_CHECK,
        REVALIDATE_CLAIM,
        SELECT_OUTCOME,
        OUT_OF_SCOPE,
    ),
    finals=(SELECT_OUTCOME, OUT_OF_SCOPE),
    transitions=(
        Transition(SCOPE_TRIAGE, OUT_OF_SCOPE, "the whole request is an action"),
        Transition(SCOPE_TRIAGE, DRAFT_LEDGER, "something is asked"),
        Transition(DRAFT_LEDGER, SELECT_OUTCOME, "the ledger is empty"),
        Transition(DRAFT_LEDGER, NO_TOOLS_QUALIFY, "no source can be reached"),
        Transition(DRAFT_LEDGER, RECENCY_AUDIT, "there are claims and sources"),
        Transition(NO_TOOLS_QUALIFY, SELECT_OUTCOME, "risky rows are labelled"),
        Transition(RECENCY_AUDIT, RECENCY_AUDIT, _AGAIN),
        Transition(RECENCY_AUDIT, SELECT_OUTCOME, _SPENT),
        Transition(RECENCY_AUDIT, CLAIM_AUDIT, "PASS, flags settled, or TOOLS_MISSING with decisions open"),
        Transition(RECENCY_AUDIT, INTEGRATE_EVIDENCE, "TOOLS_MISSING with no decision open"),
        Transition(CLAIM_AUDIT, CLAIM_AUDIT, _AGAIN),
        Transition(CLAIM_AUDIT, SELECT_OUTCOME, _SPENT),
        Transition(CLAIM_AUDIT, INTEGRATE_EVIDENCE, "PASS, TOOLS_MISSING, or flags settled"),
        Transition(INTEGRATE_EVIDENCE, COMPLETENESS_CHECK, "edits are screened and applied"),
        Transition(COMPLETENESS_CHECK, REVALIDATE_CLAIM, "a new risky claim, and budget left"),
        Transition(COMPLETENESS_CHECK, SELECT_OUTCOME, "no new claim, or no budget"),
        Transition(REVALIDATE_CLAIM, SELECT_OUTCOME, "that claim alone is checked"),
    ),
)
