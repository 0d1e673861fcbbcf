"""Asks, once and only on a terminal, whether sources may use the network."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from stilltrue.cli.output import warn
from stilltrue.model.errors import StilltrueError
from stilltrue.model.text import printable
from stilltrue.store.consent import consent_notice, needs_asking, store_consent, stored_consent

if TYPE_CHECKING:
    from stilltrue.sdk.specs import SourceSpec

_ANSWERS = {"": True, "y": True, "yes": True, "是": True, "n": False, "no": False, "否": False}


def network_allowed(sources: Sequence[SourceSpec]) -> bool:
    """Off a terminal nobody is asked, and only a stored no keeps the sources off."""
    if not (needs_asking(sources) and sys.stdin.isatty() and sys.stderr.isatty()):
        return stored_consent() is not False
    print(printable(consent_notice(sources)), file=sys.stderr)
    allowed = _ask()
    if allowed is None:
        return False
    try:
        store_consent(allowed)
    except StilltrueError as error:
        warn(f"Your answer holds for this run only. {error}")
    return allowed


def _ask() -> bool | None:
    """None if the input ends before an answer."""
    while True:
        print("Go online? [Y/n] ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            print(file=sys.stderr)
            return None
        if (answer := _ANSWERS.get(line.strip().lower())) is not None:
            return answer
