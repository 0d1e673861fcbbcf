"""Finds the passage that answers a question. When in doubt there is none."""

from collections.abc import Sequence

from stilltrue.builtin.guard.questions import ASKING, want_of
from stilltrue.builtin.guard.topic import Topic
from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.sdk import Search, Subject

_ANSWERING = 0.75
_RELATED = 0.7
_MOST_RELATED = 3
_LONGEST = 600
_SHORTEST = 20


def answering_excerpt(question: str, subjects: Sequence[Subject], search: Search) -> Excerpt | None:
    want = want_of(question)
    if want is None:
        return None
    topic = Topic.of(question, subjects, ASKING)
    offers = [
        (excerpt, offer)
        for excerpt in _on_topic(topic, search, _ANSWERING)
        if _takes_up(topic, excerpt) and (offer := want.fits(topic, excerpt))
    ]
    if not offers:
        return None
    best, ours = offers[0]
    # "The default timeout" has no one answer where there is a connect timeout and a read timeout.
    for other, theirs in offers[1:]:
        if other.passage.tier == best.passage.tier and _disagree(ours, theirs):
            return None
    return best


def _disagree(ours: object, theirs: object) -> bool:
    if not (isinstance(ours, list) and isinstance(theirs, list)):
        return False
    return not any(value.same_as(rival) for value in ours for rival in theirs)


def related_excerpts(question: str, subjects: Sequence[Subject], search: Search) -> list[Excerpt]:
    topic, want = Topic.of(question, subjects, ASKING), want_of(question)
    near = [
        excerpt
        for excerpt in _on_topic(topic, search, _RELATED)
        if topic.said_in(excerpt) and len(excerpt.text) > _SHORTEST
    ]
    near.sort(key=lambda excerpt: (not (want and want.fits(topic, excerpt)), bool(excerpt.release)))
    return near[:_MOST_RELATED]


def _on_topic(topic: Topic, search: Search, least_coverage: float) -> list[Excerpt]:
    """Those of the best tier first, then in the order of the search."""
    found = topic.on_its_own_page(topic.excerpts(search))
    near = [
        excerpt
        for excerpt in found
        if topic.coverage(excerpt) >= least_coverage and topic.is_about_the_products(excerpt, search)
    ]
    return sorted(near, key=lambda excerpt: excerpt.passage.tier)


def _takes_up(topic: Topic, excerpt: Excerpt) -> bool:
    if len(excerpt.quote) > _LONGEST or cues.EXAMPLE.search(excerpt.text) or cues.PAST.search(excerpt.text):
        return False
    return not topic.misses_a_term(excerpt)
