"""The final answer: direct, then its date and scope, its sources, and each limit."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from stilltrue.engine.ask.opening import reopened
from stilltrue.engine.ask.wording import Wording
from stilltrue.engine.ledger import Row
from stilltrue.engine.view import RunView
from stilltrue.model.evidence import UNVETTED_TIER, Evidence, Stance
from stilltrue.model.text import one_line
from stilltrue.model.verdicts import Confidence, Outcome, Status, Verdict

_CLAIM_WIDTH = 120
_QUOTE_WIDTH = 300
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


@dataclass(frozen=True, kw_only=True)
class Composer:
    view: RunView
    words: Wording
    today: date
    sources: Sequence[str]
    gaps: Collection[str]
    """The rows that stand for a part of the question which nothing answers."""
    unreviewed: Collection[str]

    def row_limits(self) -> dict[str, bool]:
        """A sentence for each row that is not settled, and whether it leaves the answer in doubt."""
        limits: dict[str, bool] = {}
        for row in self.view.ledger:
            if limit := self._limit(row):
                undecided = row.claim.answers_request and row.verdict is Verdict.UNDETERMINED
                limits[limit] = limits.get(limit) or row.stands_wrong or undecided
        return limits

    def answer(self) -> str:
        view, words = self.view, self.words
        if not view.final_text and not view.rows:
            return "\n".join(view.limits)
        grave = [text for text, material in self.row_limits().items() if material] + view.material_limits
        real = [row for row in view.ledger if row.id not in self.gaps]
        cited = [item for row in real if row.verdict is not Verdict.UNDETERMINED for item in row.evidence]
        related = [item for row in view.ledger if row.id in self.gaps for item in row.evidence]
        # The answer's own text already names what it leaves unanswered.
        said = {self._limit(view.rows[gap]) for gap in self.gaps}
        blocks = [
            self._caution(real),
            reopened(view),
            _listed(words.related, (f"“{_quote(item)}” ({_place(item)})" for item in related)),
            self._scope(real),
            _listed(words.sources, (_place(item) for item in cited if _decides(item))),
            _listed(words.unresolved, (text for text in grave if text not in said)),
            _listed(words.limits, (text for text in view.limits if text not in grave and text not in said)),
        ]
        return "\n\n".join(filter(None, blocks))

    def _limit(self, row: Row) -> str | None:
        words = self.words
        claim = one_line(row.claim.quote, _CLAIM_WIDTH)
        if row.id in self.gaps:
            return words.unanswered.format(part=row.claim.statement.question)
        if not row.is_open:
            doubtful = row.claim.statement.kind.perishes and row.confidence is not Confidence.HIGH
            if row.status is Status.VERIFIED and doubtful and row.evidence:
                return words.dated.format(claim=claim, place=_place(row.evidence[0]))
            return None
        if row.applied and row.decision and row.decision.assessment:
            return words.reworded.format(
                claim=one_line(row.applied.applied_to(row.claim.quote), _CLAIM_WIDTH)
            )
        if row.verdict.is_problem and row.evidence:
            sentence = words.contradicted if row.verdict is Verdict.WRONG else words.conditional
            return sentence.format(claim=claim, place=_place(row.evidence[0]), quote=_quote(row.evidence[0]))
        return (words.unreviewed if row.id in self.unreviewed else words.unconfirmed).format(claim=claim)

    def _caution(self, rows: Sequence[Row]) -> str:
        if not rows or self.view.outcome is not Outcome.MATERIAL_UNCERTAINTY:
            return ""
        wrong = any(row.stands_wrong for row in rows)
        return self.words.caution_wrong if wrong else self.words.caution_unconfirmed

    def _scope(self, rows: Sequence[Row]) -> str:
        words, today = self.words, self.today.isoformat()
        if not self.view.rows:
            return f"{words.as_of.format(date=today)} {words.no_claims}"
        if not self.sources:
            return words.scope_without_sources.format(date=today)
        names = words.comma.join(self.sources)
        if not rows:
            return words.scope_searched.format(date=today, sources=names)
        decided = sum(row.verdict is not Verdict.UNDETERMINED for row in rows)
        return words.scope.format(date=today, decided=decided, total=len(rows), sources=names)


def _decides(item: Evidence) -> bool:
    return item.stance is not Stance.CONTEXT and item.tier < UNVETTED_TIER


def _place(item: Evidence) -> str:
    line = f":{item.line}" if item.line and "://" not in item.location else ""
    return f"{item.location}{line}" + (f", {item.date}" if item.date else "")


def _quote(item: Evidence) -> str:
    return one_line(_LINK.sub(r"\1", item.quote), _QUOTE_WIDTH)


def _listed(heading: str, items: Iterable[str]) -> str:
    lines = [f"- {item}" for item in dict.fromkeys(items)]
    return "\n".join([heading, *lines]) if lines else ""
