"""Finds the passage that answers a question. When in doubt there is none."""

from collections.abc import Sequence

from stilltrue.builtin.guard.questions import ASKING, want_of
from stilltrue.builtin.guard.topic import Topic
from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.excerpts import Excerpt
from stilltrue.builtin.markup import Shape
from stilltrue.sdk import Query, Search, Subject

_ANSWERING = 0.75
_RELATED = 0.7
_MOST_RELATED = 3
_RIVAL_MARGIN = 2
_SHORT_PARAGRAPH = 300
_CODE_DISTANCE = 5
_COLONS = (":", "：")
_LONGEST = 600
_SHORTEST = 20


def answering_excerpts(question: str, subjects: Sequence[Subject], search: Search) -> list[Excerpt]:
    """Nothing, or the answer, or the answer and the code that it introduces."""
    want = want_of(question)
    if want is None:
        return []
    topic = Topic.of(question, subjects, ASKING)
    offers = [
        (excerpt, offer)
        for excerpt in _on_topic(topic, search, _ANSWERING)
        if _takes_up(topic, excerpt)
        and topic.other_words(excerpt) <= want.other_words
        and (offer := want.fits(topic, excerpt))
    ]
    if not offers:
        return []
    offers.sort(key=lambda offer: (offer[0].passage.tier, topic.other_words(offer[0])))
    best, ours = offers[0]
    # "The default timeout" has no one answer where there is a connect timeout and a read timeout.
    for other, theirs in offers[1:]:
        as_direct = topic.other_words(other) <= topic.other_words(best) + _RIVAL_MARGIN
        if other.passage.tier == best.passage.tier and as_direct and _disagree(ours, theirs):
            return []
    return _in_context(best, search)


def _in_context(excerpt: Excerpt, search: Search) -> list[Excerpt]:
    """A short paragraph is quoted whole, since its other sentences may hold a subject or a condition."""
    passage = excerpt.passage
    leads_on = excerpt.paragraph.endswith(_COLONS)
    if not excerpt.is_code and not leads_on and len(excerpt.paragraph) <= _SHORT_PARAGRAPH:
        excerpt = Excerpt(passage, passage.text, excerpt.paragraph)
    if excerpt.is_code or not excerpt.text.endswith(_COLONS):
        return [excerpt]
    end = (passage.line or 0) + passage.text.count("\n")
    query = Query(text=" ".join((*passage.headings, passage.text)), within=(passage.location,))
    for block in search(query):
        follows = passage.line and end < (block.line or 0) <= end + _CODE_DISTANCE
        if follows and block.shape == Shape.CODE and len(block.text) <= _LONGEST:
            return [excerpt, Excerpt(block, block.text, block.text)]
    return []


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
    return not topic.misses_a_term(excerpt) and topic.is_named_in(excerpt)
