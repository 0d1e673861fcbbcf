"""A run as findings, for the SARIF and GitHub formats."""

from collections.abc import Iterator
from pathlib import Path

from stilltrue.engine.ledger import Row
from stilltrue.engine.view import RunView
from stilltrue.model.findings import Explanation, Finding, Severity
from stilltrue.model.text import one_line
from stilltrue.model.verdicts import Outcome, Verdict
from stilltrue.reports import phrases
from stilltrue.system.paths import from_here

RULES = {
    "claim-wrong": Explanation(Severity.ERROR, "A source contradicts the claim."),
    "claim-incomplete": Explanation(
        Severity.WARNING, "The claim holds only under a condition that it omits."
    ),
    "coverage": Explanation(Severity.NOTE, "How many of the claims were decided, and the outcome."),
}


def findings_of(view: RunView) -> Iterator[Finding]:
    path = _path(view)
    for row in phrases.problems(view):
        yield _finding(view, row, path)
    failed = view.outcome in (Outcome.MATERIAL_UNCERTAINTY, Outcome.OUT_OF_SCOPE)
    yield Finding(
        code="coverage",
        severity=Severity.WARNING if failed else Severity.NOTE,
        path=path,
        message=f"{phrases.headline(view).capitalize()}. Outcome: {phrases.outcome_line(view)}.",
    )


def _path(view: RunView) -> str:
    path = Path(view.document.name if view.document else view.pipeline)
    return from_here(path).as_posix()


def _finding(view: RunView, row: Row, path: str) -> Finding:
    assert view.document is not None
    code = "claim-wrong" if row.verdict is Verdict.WRONG else "claim-incomplete"
    sources = [
        f'{phrases.place(item)} says: "{one_line(item.quote, 300)}"' for item in phrases.deciding(row)[:1]
    ]
    rewording = row.edit.applied_to(row.claim.quote) if row.edit else None
    return Finding(
        code=code,
        severity=RULES[code].severity,
        path=path,
        line=row.claim.line,
        column=view.document.column_at(row.claim.start),
        end_line=row.claim.line + row.claim.quote.count("\n"),
        end_column=view.document.column_at(row.claim.end),
        message=" ".join(filter(None, [f'"{one_line(row.claim.quote)}"', one_line(row.reason), *sources])),
        remedy=f'Write: "{one_line(rewording)}"' if rewording else "",
        suggestion=rewording,
        subject=row.claim.fingerprint,
    )
