"""A judge and a source whose every answer is known, for tests of what is built on top of a run."""

import re
import threading
from datetime import date

from stilltrue.model.claims import Candidate, Statement
from stilltrue.model.edits import Edit
from stilltrue.model.evidence import Citation, Passage, Query, Stance
from stilltrue.model.roles import Draft, Judge
from stilltrue.model.verdicts import Judgment, Verdict
from stilltrue.sdk import JudgeSpec, SourceSpec, hookimpl

PLUGIN_FILE = "from tests.support.scripted import stilltrue_judges, stilltrue_sources\n"

POST = """\
# Running Quillq

Quillq listens on port 7411.
The timeout is 60 seconds.
A job is tried 3 times.

The payload limit is 512 KB.
It is the fastest queue.
"""
CHINESE_POST = """\
# 在生产环境运行 Quillq

Quillq 默认监听 port 7411，启动前请确认防火墙已经放行。
最需要留意的是 timeout，它的默认值是 60 秒，而我们最慢的报表任务（每晚一次）要跑四分钟左右。
它是目前最快的队列。
"""

MANUAL = {
    "port": [Passage(location="manual.md", line=3, text="The port is 7411.")],
    "timeout": [
        Passage(location="manual.md", line=9, text="The timeout is 30 seconds.", date=date(2026, 3, 1))
    ],
    "tried": [Passage(location="https://blog.example/retries", tier=5, text="Jobs are tried 5 times.")],
    "payload": [
        Passage(location="manual.md", line=12, text="The payload limit is 512 KB."),
        Passage(location="reference.md", line=4, text="A payload may hold 256 KB."),
    ],
}


class Script:
    """Each line with a full stop is a claim. It is right if its last number is the source's."""

    def __init__(self):
        self.verified = []
        self.holding = None
        """Claims with this word wait for `released`."""
        self.held = threading.Event()
        self.released = threading.Event()
        self.report = None

    def find_claims(self, document, *, focus, lenient):
        return [
            Candidate(start=line.start(), statement=Statement(quote=line[0], text=line[0]))
            for line in re.finditer(r"^[^#\n].*[.。]$", document.text, re.MULTILINE)
        ]

    def verify(self, statement, search):
        if self.holding and self.holding in statement.quote:
            self.held.set()
            self.released.wait(60)
        self.verified.append(statement.quote)
        numbers = list(re.finditer(r"\d+", statement.quote))
        passages = [each for each in search(Query(text=statement.text)) if re.search(r"\d", each.text)]
        if not (numbers and passages):
            return Judgment(verdict=Verdict.UNDETERMINED)
        said = numbers[-1]
        citations = tuple(_cited(passage, said[0]) for passage in passages)
        rival = next((each.value for each in citations if each.stance is Stance.CONTRADICTS), None)
        if rival is None:
            return Judgment(verdict=Verdict.ACCURATE, citations=citations, reason="The source agrees.")
        edit = Edit(old=said[0], new=rival, offset=said.start())
        return Judgment(
            verdict=Verdict.WRONG, citations=citations, reason=f"The source gives {rival}.", proposal=edit
        )

    audit = verify

    def repair(self, statement, assessment):
        return assessment.proposal

    def draft(self, question, search):
        return Draft(text=search(Query(text=question.text))[0].text)

    def search(self, query):
        return [passage for word, passages in MANUAL.items() if word in query.text for passage in passages]


def _cited(passage, said):
    value = re.findall(r"\d+", passage.text)[-1]
    stance = Stance.SUPPORTS if value == said else Stance.CONTRADICTS
    return Citation(passage=passage, quote=passage.text, stance=stance, value=value)


current = Script()


def _judge(context):
    current.report = context.report
    return Judge(verifier=current, critic=current, repairer=current, drafter=current, auditor=current)


@hookimpl
def stilltrue_judges():
    return [JudgeSpec(name="scripted", factory=_judge)]


@hookimpl
def stilltrue_sources():
    return [
        SourceSpec(name="manual", factory=lambda context: current),
        SourceSpec(name="online-manual", factory=lambda context: current, network=True),
    ]


def install(home, monkeypatch, folder):
    """Make them the user's judge and only source, in a working folder that holds `post.md`."""
    (home / "config" / "plugins").mkdir(parents=True)
    (home / "config" / "plugins" / "scripted.py").write_text(PLUGIN_FILE)
    monkeypatch.setenv("STILLTRUE_JUDGE", "scripted")
    monkeypatch.setenv("STILLTRUE_SOURCES", "manual")
    monkeypatch.setattr(f"{__name__}.current", Script())
    monkeypatch.chdir(folder)
    (folder / "post.md").write_text(POST, encoding="utf-8")
    return current
