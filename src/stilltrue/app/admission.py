"""Which passages may count as evidence, whichever source offers them."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from stilltrue.app.outputs import original_of
from stilltrue.model.documents import Document
from stilltrue.model.evidence import Passage

_SOURCES_OF_USERS_FILES = ("local", "repository")


def admission(document: Document | None, confined_to: Sequence[Path] | None) -> Callable[[Passage], bool]:
    """No document is evidence for itself or its copy, nor is a file outside the permitted folders."""
    path = document.path if document else None
    own = (path.resolve(), original_of(path)) if path else ()

    @cache
    def admits(source: str, location: str) -> bool:
        real = Path(os.path.realpath(location.replace("\0", "")))
        if confined_to is not None and source in _SOURCES_OF_USERS_FILES:
            return real not in own and any(real.is_relative_to(folder) for folder in confined_to)
        return real not in own

    return lambda passage: admits(passage.source, passage.location)
