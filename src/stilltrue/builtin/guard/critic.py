"""Reads a draft as an answer: every assertion counts, and the question tells what "it" is."""

import re
from collections.abc import Iterator, Sequence

from stilltrue.builtin.critic import statement_of
from stilltrue.builtin.guard.strength import markers_in, with_its_kind
from stilltrue.builtin.markup import Shape, read, sentence_spans
from stilltrue.builtin.subjects import find_subjects
from stilltrue.sdk import Candidate, Critic, Document, Form, Statement


class AnswerCritic:
    """An article's critic passes over "X is the best" as an opinion. In an answer, it is the point."""

    def __init__(self, critic: Critic, question: str) -> None:
        self._critic = critic
        self._question = question

    def find_claims(self, document: Document, *, focus: str, lenient: bool) -> Sequence[Candidate]:
        found = list(self._critic.find_claims(document, focus=focus, lenient=lenient))
        for start, sentence in _sentences(document):
            end = start + len(sentence)
            covered = any(old.start < end and start < old.start + len(old.statement.quote) for old in found)
            if not covered and markers_in(sentence):
                found.append(Candidate(start=start, statement=statement_of(sentence, document.text)))
        return [each.model_copy(update={"statement": self._placed(each.statement)}) for each in found]

    def _placed(self, statement: Statement) -> Statement:
        if not statement.subjects:
            statement = statement.model_copy(update={"subjects": find_subjects(self._question)})
        return with_its_kind(statement) if statement.form in (Form.PROSE, Form.TABLE_ROW) else statement


def _sentences(document: Document) -> Iterator[tuple[int, str]]:
    for block in read(document.text, document.markup).blocks:
        if block.shape in (Shape.PROSE, Shape.ITEM) and block.start is not None:
            for start, end in sentence_spans(block.text):
                if not re.search("[?？]$", sentence := block.text[start:end]):
                    yield block.start + start, sentence
