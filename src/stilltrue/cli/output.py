"""Exit statuses, and the two streams: results on stdout, everything else on stderr."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

from stilltrue.model.errors import StilltrueError, describe
from stilltrue.model.text import printable

PASSED, FINDINGS, COULD_NOT_RUN, INTERRUPTED = 0, 1, 2, 130

_reserved: list[TextIO] = []


def complain(message: str) -> None:
    print(f"stilltrue: {printable(message)}", file=sys.stderr)


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def emit(report: str) -> None:
    """Print a machine format. It is UTF-8, whatever the terminal's encoding."""
    stdout = _reserved[-1] if _reserved else sys.stdout
    stdout.flush()
    stdout.buffer.write(report.encode(errors="backslashreplace"))
    if report and not report.endswith("\n"):
        stdout.buffer.write(b"\n")


@contextmanager
def stdout_reserved() -> Iterator[None]:
    """Meanwhile only `emit` reaches stdout. What a plugin or a library prints goes to stderr."""
    _reserved.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _reserved.pop()


def complain_of(error: Exception) -> None:
    """With its remedy. Under STILLTRUE_DEBUG, one that was not foreseen is raised instead."""
    if isinstance(error, StilltrueError):
        complain(str(error))
        return
    if os.environ.get("STILLTRUE_DEBUG"):
        raise error
    bug = "This is a bug. Run again with STILLTRUE_DEBUG=1, and report what it prints."
    remedy = "Check the path, its permissions and the disk." if isinstance(error, OSError) else bug
    complain(f"{describe(error)}. {remedy}")
