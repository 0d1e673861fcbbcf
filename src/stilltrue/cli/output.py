"""Exit statuses, and the two streams: results on stdout, everything else on stderr."""

import sys

from stilltrue.model.text import printable

PASSED, FINDINGS, COULD_NOT_RUN, INTERRUPTED = 0, 1, 2, 130


def complain(message: str) -> None:
    print(f"stilltrue: {printable(message)}", file=sys.stderr)


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def emit(report: str) -> None:
    """Print a machine format. It is UTF-8, whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(report.encode(errors="backslashreplace"))
    if report and not report.endswith("\n"):
        sys.stdout.buffer.write(b"\n")
