"""The ask pipeline with roles that a test dictates."""

import re

from stilltrue.app.ask import READER
from stilltrue.engine.ask.pipeline import AskPipeline
from stilltrue.engine.run import Run
from stilltrue.engine.toolkit import Toolkit
from stilltrue.model.events import RunResumed, RunStarted
from stilltrue.sdk import Candidate, Document, Kind, Passage, Statement, is_chinese
from stilltrue.testing import FakeVerifier
from tests.support.judging import EVIDENCE, SCRIPT, TODAY, OneSource, ProposalRepairer


class KindCritic:
    """Every line that ends in a full stop is a claim. "now" makes it perish, and "best" shape decisions."""

    def find_claims(self, document, *, focus, lenient):
        lines = re.finditer(r"(?m)^.+[.。]$", document.text)
        return [Candidate(start=line.start(), statement=_statement(line[0])) for line in lines]


def _statement(text):
    kinds = [Kind.STABLE, Kind.TIME_SENSITIVE, Kind.DECISION_SHAPING, Kind.BOTH]
    kind = kinds[bool(re.search("now|目前", text)) + 2 * ("best" in text)]
    return Statement(quote=text, text=text, kind=kind, language="zh" if is_chinese(text) else "en")


class Auditor(FakeVerifier):
    audit = FakeVerifier.verify


class Failing:
    """Raises for the first `times` calls, then lets another role answer."""

    def __init__(self, times, then):
        self.times, self.then, self.calls = times, then, 0

    def verify(self, statement, search):
        self.calls += 1
        if self.calls <= self.times:
            raise RuntimeError("out of order")
        return self.then.verify(statement, search)

    audit = verify


class NoRepairs:
    def repair(self, statement, assessment):
        return None


class Rewriting:
    def __init__(self, edit):
        self.edit = edit

    def repair(self, statement, assessment):
        return self.edit


class NoSources(OneSource):
    def probe(self):
        return []


class DownSource(OneSource):
    """Says that it is ready, then fails, as a registry does when the network is gone."""

    def search(self, query):
        self.run.limit("Source fake is unavailable.")
        return []


def dated_source():
    return OneSource(Passage(location="fake.md", text=EVIDENCE, date=TODAY.date()))


def pipeline(question="What is the timeout?", draft=None, earlier=(), **roles):
    run = Run(earlier)
    start = RunStarted(
        run_id="1",
        pipeline="ask",
        input=question,
        document=None if draft is None else Document(name="draft.md", text=draft),
        today=TODAY,
        started_at=TODAY,
        judge="scripted",
        options={},
    )
    run.emit(RunResumed() if earlier else start)
    parts = {
        "sources": OneSource(EVIDENCE),
        "critic": KindCritic(),
        "verifier": FakeVerifier(SCRIPT),
        "auditor": Auditor(SCRIPT),
        "repairer": ProposalRepairer(),
        "today": TODAY,
    } | roles
    parts["sources"].run = run
    return run, AskPipeline(run=run, toolkit=Toolkit(**parts), question=question, reader=READER)


def asked(*arguments, **roles):
    run, made = pipeline(*arguments, **roles)
    made.execute()
    return run.view
