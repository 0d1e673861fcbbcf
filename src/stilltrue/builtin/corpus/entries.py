"""A page cut into the entries of an index: passages of a quotable size, with their tokens."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from stilltrue.builtin.corpus.dates import own_date
from stilltrue.builtin.corpus.lexicon import segment
from stilltrue.builtin.corpus.tokens import HAN, analyse, han_pairs, stems, words
from stilltrue.builtin.markup import Block, Shape, plain, read, sentence_spans
from stilltrue.builtin.markup.inline import URL
from stilltrue.sdk import Page

LONGEST_PASSAGE = 1200
_LONGEST_ROW = 4000
_MEANINGS_INDEXED = 2


class Entry(NamedTuple):
    text: str
    line: int | None
    shape: str
    headings: tuple[str, ...]
    section: int
    """Entries with the same number stand under the same headings."""
    body: str
    above: str
    """The tokens of `text` and of `headings`, joined by spaces."""


class Digest(NamedTuple):
    """All that is kept of a page. It depends on nothing but the page's content and format."""

    title: str
    date: str | None
    entries: list[Entry]


def digest(page: Page) -> Digest:
    outline = read(page.content, page.format, page.location)
    entries: list[Entry] = []
    section, previous = 0, None
    for block in outline.blocks:
        section += block.sections != previous
        previous = block.sections
        above = " ".join(map(_heading_tokens, block.headings))
        for text, line in _pieces(block):
            body = index_tokens(text if block.shape is Shape.CODE else URL.sub("", plain(text)))
            entries.append(Entry(text, line, block.shape.value, block.headings, section, body, above))
    date = own_date(outline)
    return Digest(outline.title, date and date.isoformat(), entries)


def index_tokens(text: str) -> str:
    """Chinese is indexed under its English meanings too, so that an English claim finds it."""
    in_order: list[str] = []
    extra: list[str] = []
    for word in words(text):
        if HAN.match(word):
            in_order += han_pairs(word)
            for _, meanings in segment(word):
                extra += [
                    stem for meaning in meanings[:_MEANINGS_INDEXED] for stem in _meaning_stems(meaning)
                ]
        else:
            wholes, parts = analyse(word)
            in_order += parts
            extra += wholes
    return " ".join(in_order + extra)


_heading_tokens = lru_cache(maxsize=256)(index_tokens)
_meaning_stems = lru_cache(maxsize=None)(stems)


def _pieces(block: Block) -> Iterator[tuple[str, int | None]]:
    text, line = block.text, block.line
    longest = _LONGEST_ROW if block.shape is Shape.TABLE_ROW else LONGEST_PASSAGE
    start = 0
    for end in _cuts(block, longest):
        piece = text[start:end]
        if piece.strip():
            skipped = piece[: len(piece) - len(piece.lstrip())].count("\n")
            yield piece.strip(), line and line + skipped
        if line and block.start is not None:
            line += piece.count("\n")
        start = end


def _cuts(block: Block, longest: int) -> Iterator[int]:
    """Offsets that keep each piece short: after a sentence, else a line, else a word."""
    text, start = block.text, 0
    while len(text) - start > longest:
        window = text[start : start + longest]
        ends = [] if block.shape is Shape.CODE else [end for _, end in sentence_spans(window)[:-1]]
        if not ends or ends[-1] < longest // 4:
            ends = [
                gap.start() for gap in re.finditer("\n" if "\n" in window[longest // 4 :] else " ", window)
            ]
        start += ends[-1] if ends and ends[-1] >= longest // 4 else longest
        yield start
    yield len(text)
