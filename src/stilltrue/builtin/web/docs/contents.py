"""Picks the pages of a site that may speak of a claim, from their titles and addresses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from textwrap import wrap

from stilltrue.builtin.web.addresses import page_key
from stilltrue.builtin.web.docs.listings import Link
from stilltrue.sdk import Library, Page, Query

_WORD = re.compile(r"-{0,2}\w[\w.-]*")
_NEAR_BEST = 0.4
_ENTRY_LENGTH = 160
_LONGEST_DESCRIPTION = 20_000
_PAGES_PER_PARAGRAPH = 3


class Contents:
    """The library does the ranking, with its stems, synonyms and Chinese: each link is a paragraph to it."""

    def __init__(self, library: Library, root: str, links: Sequence[Link]) -> None:
        self._library = library
        self._url_at: dict[int | None, str] = {}
        paragraphs: list[str] = []
        for link in links:
            path = page_key(link.url).removeprefix(page_key(root)).replace("/", " ")
            words = " ".join(dict.fromkeys(_WORD.findall(f"{path} {link.words[:_LONGEST_DESCRIPTION]}")))
            # In short pieces, so that a page with many names is not ranked down for its length.
            for piece in wrap(words, _ENTRY_LENGTH, break_on_hyphens=False):
                self._url_at[2 * len(paragraphs) + 1] = link.url
                # The stop word and the full stop keep it from being read as a heading or an option.
                paragraphs.append(f"the {piece} .")
        library.add([Page(location="contents", content="\n\n".join(paragraphs), format="text")])

    def for_claim(self, query: Query, count: int) -> list[str]:
        asked = Query(text=query.text, terms=(*query.terms, *query.required), subjects=query.subjects)
        found = self._library.search(asked)
        close = (passage for passage in found if passage.score >= _NEAR_BEST * found[0].score)
        return list(dict.fromkeys(self._url_at[passage.line] for passage in close))[:count]

    def for_text(self, queries: Iterable[Query], count: int) -> list[str]:
        """The pages that the most paragraphs point to."""
        votes: dict[str, float] = defaultdict(float)
        for query in queries:
            for place, url in enumerate(self.for_claim(query, _PAGES_PER_PARAGRAPH), 1):
                votes[url] += 1 / place
        return sorted(votes, key=lambda url: -votes[url])[:count]
