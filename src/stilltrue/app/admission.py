"""Which passages may count as evidence, whichever source offers them."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from stilltrue.model.documents import Document
from stilltrue.model.evidence import Passage

_SOURCES_OF_USERS_FILES = ("local", "repository")


def admission(document: Document | None, confined_to: Sequence[Path] | None) -> Callable[[Passage], bool]:
    """A document is never evidence for itself, nor is a user's file outside the permitted folders."""
    own = document.path.resolve() if document and document.path else None

    @cache
    def admits(source: str, location: str) -> bool:
        real = Path(os.path.realpath(location.replace("\0", "")))
        if confined_to is not None and source in _SOURCES_OF_USERS_FILES:
            return real != own and any(real.is_relative_to(folder) for folder in confined_to)
        return real != own

    return lambda passage: admits(passage.source, passage.location)
