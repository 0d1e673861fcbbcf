"""A file of accepted findings, so that only new ones fail an audit. It holds no line numbers."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from stilltrue.model.errors import StilltrueError
from stilltrue.model.findings import Finding
from stilltrue.system.atomic import write_atomically
from stilltrue.system.decoding import decode

BASELINE_VERSION = 1
_FIELDS = ("path", "code", "subject")
_REMEDY = "Write it anew with `stilltrue audit --write-baseline FILE`."

Baseline = Counter[tuple[str, ...]]


def read_baseline(path: Path) -> Baseline:
    try:
        document = json.loads(decode(path.read_bytes(), str(path)).text)
        if document["baseline"] != BASELINE_VERSION:
            raise StilltrueError(
                f"{path} has baseline version {document['baseline']!r}, and this release reads "
                f"{BASELINE_VERSION}. Upgrade stilltrue."
            )
        return Counter(tuple(entry[field] for field in _FIELDS) for entry in document["findings"])
    except OSError as error:
        raise StilltrueError(f"Cannot read the baseline {path}: {error.strerror}. {_REMEDY}") from error
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise StilltrueError(f"{path} is not a baseline, or is damaged. {_REMEDY}") from error


def write_baseline(path: Path, findings: Iterable[Finding]) -> None:
    """One finding on a line, in order, so that the file merges well."""
    if path.is_file() and path.stat().st_size and b'"baseline"' not in path.read_bytes():
        raise StilltrueError(f"{path} exists and is not a baseline. Name another file.")
    entries = [dict(zip(_FIELDS, key, strict=True)) for key in sorted(map(_key, findings))]
    lines = ",".join(f"\n  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    write_atomically(path, f'{{"baseline": {BASELINE_VERSION}, "findings": [{lines}\n]}}\n')


def sort_out(findings: Iterable[Finding], baseline: Baseline) -> tuple[list[Finding], list[Finding]]:
    """The new findings and the accepted ones. An entry accepts one finding."""
    left = baseline.copy()
    new: list[Finding] = []
    accepted: list[Finding] = []
    for finding in findings:
        left[_key(finding)] -= 1
        (accepted if left[_key(finding)] >= 0 else new).append(finding)
    return new, accepted


def _key(finding: Finding) -> tuple[str, ...]:
    return finding.path, finding.code, finding.subject
