"""One claim in detail: where it stands, what the sources say, and the edit."""

import re
from collections.abc import Sequence

from textual.content import Content

from stilltrue.engine.ledger import Row
from stilltrue.model.documents import Document
from stilltrue.model.events import Choice
from stilltrue.model.evidence import Evidence, Stance
from stilltrue.model.text import one_line
from stilltrue.model.verdicts import Assessment, Verdict
from stilltrue.reports import phrases
from stilltrue.tui.run.document import DocumentLines
from stilltrue.tui.run.signs import STANCES, VERDICTS, verdict_sign
from stilltrue.tui.text import (
    BLANK,
    Line,
    Span,
    fields,
    heading,
    joined,
    link,
    marked,
    muted,
    plain,
    side_by_side,
    word_diff,
    wrap,
)

_TIERS = ("official", "audited", "first-party news", "reference work", "practitioner", "unvetted")
_NARROWEST_COLUMN = 28
# The break after a full line of prose is the source file's wrapping, and would leave stubs in ours.
_HARD_WRAP = re.compile(r"(?<=[^\n]{60})\n(?=[A-Za-z`(\[])")


def claim_lines(row: Row, excerpt: list[Line], width: int, *, roomy: bool) -> list[Line]:
    """What decides comes first, so that a short pane shows it without scrolling."""
    lines = [*wrap(_headline(row), width), *[BLANK] * roomy, *excerpt]
    sections = _edit(row, width)
    if row.decision and (reworded := row.decision.assessment):
        sections += heading("The new wording", width)
        sections += wrap(joined([VERDICTS[reworded.verdict], plain(reworded.reason)]), width)
        sections += _evidence(reworded.evidence, width)
    sections += _sources(row.assessment, width)
    if not roomy:
        sections = [line for line in sections if line]
    return [*lines, *sections, *heading("Checked as", width), *_particulars(row, width)]


def _headline(row: Row) -> Content:
    decided = row.verdict is not Verdict.UNDETERMINED
    confidence = muted(f"{row.confidence} confidence") if decided else None
    return joined([verdict_sign(row), confidence, plain(row.reason)])


def quoted(row: Row, width: int) -> list[Line]:
    bar = plain("┃ ", "$primary")
    return wrap(plain(row.claim.quote, "bold"), width, bar, bar)


def in_context(row: Row, document: Document | None, width: int, lines_around: int) -> list[Line]:
    # A claim of an answer may have come from an edit, and then stands nowhere in the draft.
    if document is None or not document.text.startswith(row.claim.quote, row.claim.start):
        return quoted(row, width)
    lines = DocumentLines(document.text, width, [row], row)
    top, bottom = lines.extent(row)
    return lines[max(top - lines_around, 0) : bottom + lines_around]


def _edit(row: Row, width: int) -> list[Line]:
    edit = row.wanted_edit or row.edit
    if row.dismissed and row.decision:
        return [*heading("Dismissed", width), *wrap(plain(row.decision.reason), width)]
    if edit is None:
        return []
    title = f"Edit: {edit.action}, {_fate(row)}"
    return [
        *heading(title, width),
        *wrap(word_diff(row.claim.quote, edit.applied_to(row.claim.quote)), width),
    ]


def _fate(row: Row) -> str:
    if row.applied:
        return "applied"
    if row.decision and row.decision.choice is Choice.REJECT:
        return "rejected"
    return "not written yet" if row.wanted_edit else "suggested"


def _sources(assessment: Assessment | None, width: int) -> list[Line]:
    if assessment is None:
        return []
    if assessment.evidence:
        title = "Sources disagree" if all(_sides(assessment.evidence)) else "Sources"
        return [*heading(title, width), *_evidence(assessment.evidence, width)]
    searched = f"Searched: {', '.join(assessment.searched)}." if assessment.searched else "None was searched."
    return [*heading("No source decides it", width), *wrap(muted(searched), width)]


def _sides(evidence: Sequence[Evidence]) -> tuple[list[Evidence], list[Evidence]]:
    return (
        [item for item in evidence if item.stance is Stance.SUPPORTS],
        [item for item in evidence if item.stance is Stance.CONTRADICTS],
    )


def _evidence(evidence: Sequence[Evidence], width: int) -> list[Line]:
    pro, contra = _sides(evidence)
    column = (width - 3) // 2
    if not (pro and contra) or column < _NARROWEST_COLUMN:
        return _cards(evidence, width)
    rest = _cards([item for item in evidence if item not in pro and item not in contra], width)
    both = side_by_side(_cards(pro, column), _cards(contra, column), column)
    return [*both, BLANK, *rest] if rest else both


def _cards(evidence: Sequence[Evidence], width: int) -> list[Line]:
    return [line for item in evidence for line in (BLANK, *_card(item, width))][1:]


def _card(item: Evidence, width: int) -> list[Line]:
    bar = plain("▎ ", "$border-blurred")
    release = " ".join(filter(None, (item.product, item.version)))
    facts = (f"tier {item.tier}, {_TIERS[item.tier - 1]}", str(item.date or "undated"), release, item.source)
    quote = _HARD_WRAP.sub(" ", item.quote.strip("\n"))
    above = one_line(" › ".join(item.headings[-2:]))
    # A changelog's deciding version stands in the heading, not in the entry.
    in_quote = _value_in(quote, item.value)
    in_heading = [] if in_quote else _value_in(above, item.value)
    place = [link(phrases.place(item)), marked(above, [(0, len(above), "$muted"), *in_heading])]
    return [
        *wrap(joined([STANCES[item.stance], *map(muted, facts)]), width),
        *wrap(marked(quote, in_quote), width, bar, bar),
        *wrap(joined(place), width, plain("  ")),
    ]


def _value_in(text: str, value: str | None) -> list[Span]:
    """As a whole token, so that the 10 in "100 or 10" is the one marked."""
    found = value and re.search(rf"(?<![0-9A-Za-z.]){re.escape(value)}(?![0-9]|\.[0-9])", text)
    return [(*found.span(), "bold reverse $warning")] if found else []


def _particulars(row: Row, width: int) -> list[Line]:
    statement = row.claim.statement
    subjects = (" ".join(filter(None, (subject.name, subject.version))) for subject in statement.subjects)
    return fields(
        [
            ("Claim", joined(map(plain, (row.id, statement.category, statement.kind)))),
            ("Restated", plain(statement.text if statement.text != statement.quote else "")),
            ("Question", plain(statement.question)),
            ("About", plain(", ".join(subjects))),
            ("Cites", joined(map(link, statement.look_in), ", ")),
            ("Note", plain(row.assessment.note if row.assessment else "")),
        ],
        width,
    )
