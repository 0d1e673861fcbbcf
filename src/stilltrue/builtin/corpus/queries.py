"""The query that finds a claim's evidence."""

from stilltrue.builtin.markup import code_spans
from stilltrue.sdk import Query, Statement


def query_for(statement: Statement, limit: int = 40) -> Query:
    names = dict.fromkeys((*code_spans(statement.text), *statement.referents[:2]))
    text = " ".join((statement.text, *statement.topics[1:][-1:]))
    return Query(text=text, terms=tuple(names), subjects=statement.subjects, limit=limit)
