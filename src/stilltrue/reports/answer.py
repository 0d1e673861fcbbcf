"""An answer for the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from stilltrue.engine.view import RunView
from stilltrue.model.text import printable
from stilltrue.reports import phrases
from stilltrue.reports.check_text import render_claim


def render_answer(view: RunView, *, explain: bool = False) -> Iterator[RenderableType]:
    """The answer and what it cost. `explain` adds the ledger, and the course of the run."""
    yield Text(printable("\n".join(view.limits) if view.answer is None else view.answer))
    facts = phrases.run_facts(view)
    if explain:
        for row in view.ledger:
            yield Text()
            yield from render_claim(view, row)
            answers = ", answers the request" * row.claim.answers_request
            yield Text(f"  status: {row.status} ({row.claim.statement.kind}{answers})", "dim")
        facts = [*_course(view), *view.notes, *facts, f"Outcome: {phrases.outcome_line(view)}."]
    if facts:
        yield Text()
        yield from (Text(printable(fact), "dim") for fact in facts)


def _course(view: RunView) -> Iterator[str]:
    yield f"States: {' > '.join(view.states)}."
    for each in view.audits:
        budget = f"dispatches left: {each.dispatches_left}, retries left: {each.retries_left}"
        yield f"{each.audit}: {each.report} ({budget})."
    for gate in view.gates:
        if gate.claim_id and not gate.passed:
            yield f"{gate.gate} stopped {gate.claim_id}: {gate.detail}."
