"""Composes an answer from typed facts and quoted passages, and from nothing else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from stilltrue.builtin.critic import statement_of
from stilltrue.builtin.guard.facts import answers_to
from stilltrue.builtin.guard.intents import intents_of
from stilltrue.builtin.guard.quotations import answering_excerpt, related_excerpts
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.sdk import (
    Candidate,
    Citation,
    Draft,
    Judgment,
    Kind,
    Search,
    Stance,
    Statement,
    Verdict,
    one_line,
)


@dataclass(frozen=True)
class _Sentence:
    text: str
    citations: tuple[Citation, ...]
    category: str
    perishes: bool


class KeylessDrafter:
    def draft(self, question: Statement, search: Search) -> Draft:
        text = ""
        claims, unanswered = [], []
        for part in question.text.splitlines():
            asked = question.model_copy(update={"question": part})
            sentences, complete = _sentences_for(asked, search)
            unanswered += [] if complete else [part]
            for sentence in sentences:
                if sentence.text not in text:
                    text += "\n" if text else ""
                    claims.append(Candidate(start=len(text), statement=_statement(asked, sentence)))
                    text += sentence.text
        return Draft(text=text, claims=tuple(claims), unanswered=tuple(unanswered))


def confirm_composed(statement: Statement, search: Search) -> Judgment | None:
    """The exact check of a composed sentence: do the sources, asked again, give these very words?"""
    if statement.question:
        for sentence in _sentences_for(statement, search)[0]:
            if sentence.text == statement.quote:
                reason = "The source states it."
                return Judgment(verdict=Verdict.ACCURATE, citations=sentence.citations, reason=reason)
    return None


def related_passages(question: Statement, search: Search) -> Judgment:
    near = related_excerpts(question.text, question.subjects, search)
    return Judgment(
        verdict=Verdict.UNDETERMINED, citations=tuple(each.cited(Stance.CONTEXT) for each in near)
    )


def _sentences_for(asked: Statement, search: Search) -> tuple[list[_Sentence], bool]:
    """What answers `asked.question`, and whether that is all of it."""
    chinese = asked.language == "zh"
    found = [answers_to(each, search, chinese=chinese) for each in intents_of(asked.question, asked.subjects)]
    if any(found):
        facts = [answer for answers in found for answer in answers]
        return [_Sentence(each.sentence, each.citations, "version", each.perishes) for each in facts], all(
            found
        )
    if excerpt := answering_excerpt(asked.question, asked.subjects, search):
        perishes = statement_of(asked.question).kind.perishes
        cited = (excerpt.cited(Stance.SUPPORTS),)
        return [_Sentence(_quoted(excerpt, chinese=chinese), cited, "fact", perishes)], True
    return [], False


def _quoted(excerpt: Excerpt, *, chinese: bool) -> str:
    """With the headings above it, since "The default is 10" means nothing alone."""
    passage = excerpt.passage
    page = passage.location if "://" in passage.location else PurePath(passage.location).name
    place = " › ".join(_unique([page, *excerpt.headings[-2:]]))
    return (
        f"据 {place}：“{one_line(excerpt.text)}”" if chinese else f"From {place}: “{one_line(excerpt.text)}”"
    )


def _unique(names: list[str]) -> Iterator[str]:
    return iter(dict.fromkeys(one_line(re.sub(r"[`*]", "", name).rstrip(":"), 80) for name in names))


def _statement(asked: Statement, sentence: _Sentence) -> Statement:
    kind = Kind.TIME_SENSITIVE if sentence.perishes else Kind.STABLE
    changes = {"quote": sentence.text, "text": sentence.text, "category": sentence.category, "kind": kind}
    return asked.model_copy(update=changes)
