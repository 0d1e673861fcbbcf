"""Search over pages, in English and Chinese and from one into the other."""

from pathlib import Path

from stilltrue.builtin.corpus.lexicon import gloss, segment, synonyms
from stilltrue.builtin.corpus.queries import query_for
from stilltrue.builtin.corpus.tokens import stems
from stilltrue.sdk import Library

__all__ = ["gloss", "open_library", "query_for", "segment", "stems", "synonyms"]


def open_library(cache_dir: Path) -> Library:
    """An empty index. What it learns about a page is kept in `cache_dir`, which others may share."""
    from stilltrue.builtin.corpus.library import PageLibrary

    return PageLibrary(cache_dir)
