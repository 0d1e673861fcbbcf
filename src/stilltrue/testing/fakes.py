"""Stand-ins that record what they were asked."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from stilltrue.host.plugins import HOOKS
from stilltrue.model.chat import Completion, Message
from stilltrue.model.claims import Statement
from stilltrue.model.edits import Edit
from stilltrue.model.errors import JudgeError
from stilltrue.model.evidence import Citation, Passage, Query, Stance
from stilltrue.model.http import Response
from stilltrue.model.roles import Search
from stilltrue.model.verdicts import Judgment, Verdict
from stilltrue.sdk.hooks import hookimpl
from stilltrue.sdk.specs import Spec

_STANCES = {
    Verdict.ACCURATE: Stance.SUPPORTS,
    Verdict.WRONG: Stance.CONTRADICTS,
    Verdict.INCOMPLETE: Stance.CONDITIONS,
    Verdict.UNDETERMINED: Stance.CONTEXT,
}


class FakePlugin:
    """A plugin that contributes the given specs, each through its own hook."""

    def __init__(self, *specs: Spec) -> None:
        for hook, kind in HOOKS.items():
            if own := [spec for spec in specs if isinstance(spec, kind)]:
                setattr(self, hook, hookimpl(_returning(own)))


def _returning(specs: list[Spec]) -> Callable[[], list[Spec]]:
    return lambda: specs


class FakeSource:
    """Returns its passages for every query; one with a fact, only if that attribute is asked for."""

    def __init__(self, *passages: Passage | str) -> None:
        self.passages = [
            Passage(location="fake.md", line=line, text=each) if isinstance(each, str) else each
            for line, each in enumerate(passages, 1)
        ]
        self.queries: list[Query] = []

    def search(self, query: Query) -> list[Passage]:
        self.queries.append(query)
        if query.attributes:
            return [each for each in self.passages if each.fact and each.fact.attribute in query.attributes]
        return [each for each in self.passages if each.fact is None]


class FakeVerifier:
    """Judges by words in the claim, citing the first passage found. A pair `(old, new)` means wrong."""

    def __init__(self, script: Mapping[str, Verdict | tuple[str, str]]) -> None:
        self._script = script
        self.statements: list[Statement] = []

    def verify(self, statement: Statement, search: Search) -> Judgment:
        self.statements.append(statement)
        scripted = next((value for words, value in self._script.items() if words in statement.quote), None)
        passages = search(Query(text=statement.text))
        if scripted is None or not passages:
            return Judgment(verdict=Verdict.UNDETERMINED)
        verdict, edit = scripted, None
        if isinstance(scripted, tuple):
            old, new = scripted
            verdict, edit = Verdict.WRONG, Edit(old=old, new=new, offset=statement.quote.index(old))
        assert isinstance(verdict, Verdict)
        citation = Citation(passage=passages[0], quote=passages[0].text, stance=_STANCES[verdict])
        return Judgment(verdict=verdict, citations=(citation,), proposal=edit)


class FakeProvider:
    """Gives its replies in order. One that is not a string is sent as JSON."""

    def __init__(self, *replies: object) -> None:
        self._replies = list(replies)
        self.conversations: list[Sequence[Message]] = []

    def complete(
        self, messages: Sequence[Message], *, model: str, schema: Mapping[str, Any], max_tokens: int
    ) -> Completion:
        self.conversations.append(messages)
        if not self._replies:
            raise JudgeError("The fake provider has no reply left.")
        return Completion(text=_as_text(self._replies.pop(0)))


class FakeHttp:
    """Maps a URL to bytes, text, anything else as JSON, or an exception to raise. Other URLs give 404."""

    def __init__(self, replies: Mapping[str, object] | None = None) -> None:
        self._replies = replies or {}
        self.urls: list[str] = []

    def get(self, url: str, **_: Any) -> Response:
        self.urls.append(url)
        respond = partial(Response, url=url, headers={}, fetched_at=datetime.now(UTC))
        if url not in self._replies:
            return respond(status=404, content=b"")
        body = self._replies[url]
        if isinstance(body, Exception):
            raise body
        return respond(status=200, content=body if isinstance(body, bytes) else _as_text(body).encode())

    async def aget(self, url: str, **options: Any) -> Response:
        return self.get(url, **options)

    post = get
    apost = aget


def _as_text(reply: object) -> str:
    return reply if isinstance(reply, str) else json.dumps(reply)
