"""An audit for a person to read. It uses plain escape codes, since Rich is slow to load."""

from collections import Counter
from collections.abc import Iterator

from stilltrue.model.concepts import Tier, Trust
from stilltrue.model.findings import Explanation, Finding, Severity
from stilltrue.model.text import counted, printable
from stilltrue.okf.result import Audit

MOST_CONCEPTS_LISTED = 40
MOST_OF_A_CODE = 20
_BOLD, _DIM, _RED, _GREEN, _YELLOW, _CYAN = "1", "2", "31", "32", "33", "36"
_COLOURS: dict[str, str] = {
    Severity.ERROR: _RED,
    Severity.WARNING: _YELLOW,
    Severity.NOTE: _CYAN,
    Tier.HUMAN_REVIEWED: _GREEN,
    Tier.MACHINE_CONFIRMED: _CYAN,
    Tier.UNVERIFIED: _DIM,
    "+": _GREEN,
    "-": _RED,
}


class TextReport:
    def __init__(self, audit: Audit, prefix: str = "", *, colour: bool = False, full: bool = False) -> None:
        """`prefix` leads from the current folder to the bundle. `full` cuts no list short."""
        self._audit, self._prefix, self._colour, self._full = audit, prefix, colour, full

    def render(self) -> str:
        parts = (self._concepts(), self._findings(), self._limits(), self._summary())
        return "\n\n".join(filter(None, map("\n".join, parts))) + "\n"

    def _paint(self, text: str, colour: str | None = None) -> str:
        text = printable(text).replace("\n", "\\n")
        return f"\x1b[{colour}m{text}\x1b[0m" if self._colour and colour else text

    def _concepts(self) -> Iterator[str]:
        concepts = list(self._audit.concepts.values())
        if len(concepts) > MOST_CONCEPTS_LISTED and not self._full:
            concepts = [trust for trust in concepts if trust.rule]
        for trust in concepts:
            states = ", ".join(_states(trust))
            line = f"{self._paint(f'{trust.tier:17}', _COLOURS[trust.tier])}  {self._paint(trust.id)}"
            yield f"{line}  {self._paint(f'({states})', _YELLOW)}" if states else line

    def _findings(self) -> Iterator[str]:
        seen: Counter[str] = Counter()
        for finding in self._audit.findings:
            seen[finding.code] += 1
            if self._full or seen[finding.code] <= MOST_OF_A_CODE:
                yield from self._finding(finding)
        for code, count in seen.items():
            if count > MOST_OF_A_CODE and not self._full:
                yield self._paint(f"And {count - MOST_OF_A_CODE:,} more of {code}. --all lists them.", _BOLD)

    def _finding(self, finding: Finding) -> Iterator[str]:
        place = self._paint(f"{self._prefix}{finding.path}:{finding.line}:{finding.column}:", _BOLD)
        label = self._paint(f"{finding.severity}[{finding.code}]", _COLOURS[finding.severity])
        yield f"{place} {label} {self._paint(finding.message)}"
        if finding.code == "changed-since-verified" and (
            drift := self._audit.concepts[finding.path[:-3]].drift
        ):
            for line in drift.diff.split("\n")[2:-1]:
                yield f"    {self._paint(line, _COLOURS.get(line[:1], _DIM))}"
        if finding.remedy:
            yield f"  {self._paint(finding.remedy, _DIM)}"

    def _limits(self) -> Iterator[str]:
        for limit in self._audit.limits:
            yield f"{self._paint('limit:', _YELLOW)} {self._paint(limit)}"

    def _summary(self) -> Iterator[str]:
        audit, tree = self._audit, self._audit.bundle.tree
        concepts = audit.concepts.values()
        tiers = Counter(trust.tier for trust in concepts)
        states = {
            "stale": sum(trust.stale is True for trust in concepts),
            "expiring": sum(trust.expiring for trust in concepts),
            "changed since verified": sum(trust.drift is not None for trust in concepts),
            "resting on a lower tier": sum(bool(trust.chain) for trust in concepts),
        }
        by_tier = ", ".join(f"{tiers[tier]:,} {tier}" for tier in reversed(Tier))
        by_state = ", ".join(f"{count:,} {state}" for state, count in states.items() if count)
        yield f"{counted(len(concepts), 'concept')} on {audit.today:%Y-%m-%d}: {by_tier}" + (
            f"; {by_state}." if by_state else "."
        )
        if tree.skipped or not tree.skipped_is_exact:
            skipped = counted(tree.skipped, "Markdown file")
            bound = "" if tree.skipped_is_exact else "at least "
            yield f"Skipped {bound}{skipped}, ignored or in dot-folders."
        if audit.accepted or audit.mended:
            mended = f"; {audit.mended:,} more no longer occur" if audit.mended else ""
            yield f"The baseline accepts {counted(len(audit.accepted), 'finding')}{mended}."
        errors, warnings, notes = (counted(audit.total(severity), severity) for severity in Severity)
        allowed = "" if audit.max_warnings is None else f" ({audit.max_warnings:,} allowed)"
        verdict = self._paint("Passed:", _GREEN) if audit.passed else self._paint("Failed:", _RED)
        yield f"{verdict} {errors}, {warnings}{allowed}, {notes}."


def render_explanation(code: str, explanation: Explanation) -> str:
    parts = (f"{code} ({explanation.severity}): {explanation.summary}", explanation.why, explanation.remedy)
    return printable("\n\n".join(filter(None, parts)))


def _states(trust: Trust) -> Iterator[str]:
    states = {
        f"by the rule {trust.rule}; {trust.spec_tier} by the spec": trust.rule,
        "not conformant": not trust.concept.conformant,
        f"in effect {trust.effective_tier}": trust.chain,
        trust.concept.status: trust.concept.status in ("draft", "deprecated"),
        "stale": trust.stale,
        "expiry unreadable": trust.stale is None and trust.concept.conformant,
        "expiring": trust.expiring,
        "source stale": trust.stale_chain,
        "changed since verified": trust.drift,
    }
    return (state for state, holds in states.items() if holds)
