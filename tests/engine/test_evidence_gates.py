from datetime import date

import pytest

from stilltrue.engine.verification import assess
from stilltrue.sdk import Citation, Edit, Judgment, Kind, Passage, Query, Stance, Statement, Verdict
from tests.support.judging import pipeline

DOCS = Passage(location="docs.md", line=7, text="Timeouts\nThe default is\n10 seconds.")


def assessed(verdict, *citations, given=None, kind=Kind.STABLE, **more):
    """Each citation is a passage and a stance, and perhaps a quote."""
    cited = [
        Citation(passage=p, stance=stance, quote=quote[0] if quote else p.text)
        for p, stance, *quote in citations
    ]
    made = pipeline("Text.", passages=given or [each.passage for each in cited])

    def examine(statement, search):
        search(Query())
        return Judgment(verdict=verdict, citations=tuple(cited), **more)

    return assess(made.run, made.toolkit, "C1", Statement(quote="x", text="x", kind=kind), examine)


def source(**changes):
    return DOCS.model_copy(update=changes)


def test_the_recorded_quote_is_the_sources_own_stretch():
    (evidence,) = assessed(Verdict.ACCURATE, (DOCS, Stance.SUPPORTS, "default is 10 seconds")).evidence
    assert (evidence.quote, evidence.line) == ("default is\n10 seconds", 8)


def test_a_quote_that_cuts_a_number_is_widened():
    (evidence,) = assessed(Verdict.ACCURATE, (DOCS, Stance.SUPPORTS, "fault is 1")).evidence
    assert evidence.quote == "default is\n10"


@pytest.mark.parametrize(
    "citations",
    [
        [],
        [(DOCS, Stance.SUPPORTS, "The default is 30 seconds.")],
        [(DOCS, Stance.SUPPORTS, " ")],
        [(DOCS, Stance.CONTEXT)],
        [(source(location="elsewhere.md"), Stance.SUPPORTS)],
    ],
)
def test_no_evidence_no_verdict(citations):
    result = assessed(Verdict.ACCURATE, *citations, given=[DOCS])
    assert (result.verdict, result.evidence, result.failed) == ("undetermined", (), True)


@pytest.mark.parametrize(
    ("passage", "kind", "verdict", "confidence"),
    [
        (DOCS, Kind.STABLE, "wrong", "high"),
        (source(tier=4), Kind.STABLE, "wrong", "medium"),
        (source(tier=6), Kind.STABLE, "undetermined", "low"),
        (DOCS, Kind.TIME_SENSITIVE, "wrong", "medium"),
        (source(date=date(2026, 6, 1)), Kind.TIME_SENSITIVE, "wrong", "high"),
        (source(date=date(2026, 5, 31)), Kind.TIME_SENSITIVE, "wrong", "medium"),
    ],
)
def test_confidence_follows_tier_and_age(passage, kind, verdict, confidence):
    result = assessed(Verdict.WRONG, (passage, Stance.CONTRADICTS), kind=kind)
    assert (result.verdict, result.confidence) == (verdict, confidence)


def test_an_indirect_judgment_is_never_sure():
    assert assessed(Verdict.WRONG, (DOCS, Stance.CONTRADICTS), indirect=True).confidence == "medium"


@pytest.mark.parametrize(
    ("against", "backing", "verdict"),
    [
        ({"tier": 1}, {"tier": 3, "date": date(2026, 1, 1)}, "wrong"),
        ({"tier": 3}, {"tier": 1}, "accurate"),
        ({"date": date(2026, 1, 1)}, {"date": date(2025, 1, 1)}, "wrong"),
        ({"date": date(2026, 1, 1)}, {"is_code": True}, "accurate"),
        ({"date": date(2026, 1, 1)}, {}, "undetermined"),
        ({}, {}, "undetermined"),
    ],
)
def test_conflicts(against, backing, verdict):
    sides = (source(**against), Stance.CONTRADICTS), (source(location="b.md", **backing), Stance.SUPPORTS)
    result = assessed(Verdict.WRONG, *sides, proposal=Edit(old="x", new="10", offset=0))
    assert (result.verdict, len(result.evidence)) == (verdict, 2)
    assert result.confidence != "high"
    assert (result.proposal is not None) == (verdict == "wrong")
