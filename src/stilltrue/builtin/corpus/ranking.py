"""How well each entry meets a query's needs.

This is BM25 with two changes. A need counts once, by its best wording, so synonyms do not pile up.
And it can be met, for less, by a heading or a neighbouring passage, where a name often stands.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stilltrue.builtin.corpus.index import Index, Rows
from stilltrue.builtin.corpus.needs import Need

Scores = NDArray[np.float64]

_IN_HEADING = 0.75
_IN_BOTH = 0.15
_NEARBY = (0.4, 0.25)
_LENGTH_EFFECT = 0.25
_TYPICAL_TOKENS = 25
_CODE = 0.85


class Ranker:
    """Serves one state of an index."""

    def __init__(self, index: Index, pages: Rows) -> None:
        self._index = index
        self._size = len(index.entries)
        lengths = np.array([entry.body.count(" ") + 1 for entry in index.entries])
        self._brevity = np.minimum(1.05, (lengths / _TYPICAL_TOKENS) ** -_LENGTH_EFFECT)
        self._sections = np.array([entry.section for entry in index.entries]) + (pages.astype(np.int64) << 32)
        self._prior = np.array([_CODE if entry.shape == "code" else 1.0 for entry in index.entries])

    def scores(self, needs: Sequence[Need]) -> Scores:
        total = np.zeros(self._size)
        for need in needs:
            total += need.weight * self._met(need)
        return total * self._prior

    def _met(self, need: Need) -> Scores:
        by_certainty = defaultdict(list)
        for phrase, certainty in need.wordings:
            by_certainty[certainty].append(phrase)
        body, above = np.zeros(self._size), np.zeros(self._size)
        rarest = math.inf
        for certainty, phrases in by_certainty.items():
            in_body, in_heading = self._index.rows("body", phrases), self._index.rows("above", phrases)
            if count := len(in_body) + len(in_heading) / 4:
                # A rare synonym of a common word says no more than the word would.
                rarest = min(rarest, math.log(1 + (self._size + 20) / (count + 2)))
                body[in_body] = np.maximum(body[in_body], certainty * rarest)
                above[in_heading] = np.maximum(above[in_heading], certainty * rarest)
        met: Scores = np.maximum(body * self._brevity, above * _IN_HEADING) + _IN_BOTH * np.minimum(
            body, above
        )
        for distance, share in enumerate(_NEARBY, 1):
            together = share * (self._sections[distance:] == self._sections[:-distance])
            np.maximum(met[distance:], body[:-distance] * together, out=met[distance:])
            np.maximum(met[:-distance], body[distance:] * together, out=met[:-distance])
        return met
