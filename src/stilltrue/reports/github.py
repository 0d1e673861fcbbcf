"""Findings as GitHub Actions workflow commands, which annotate a pull request."""

from collections.abc import Iterable

from stilltrue.model.findings import Finding, Severity
from stilltrue.model.text import printable

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}


def render_github(findings: Iterable[Finding], limits: Iterable[str] = ()) -> str:
    """One line for each finding, and one for each thing that could not be checked."""
    lines = [_annotation(finding) for finding in findings]
    lines += [f"::warning title=stilltrue::{_data(limit)}" for limit in limits]
    return "".join(f"{line}\n" for line in lines)


def _annotation(finding: Finding) -> str:
    # GitHub takes columns only for an annotation on one line.
    one_line = finding.end_line in (None, finding.line)
    properties = {
        "file": finding.path,
        "line": finding.line,
        "endLine": finding.end_line,
        "col": finding.column if one_line else None,
        "endColumn": finding.end_column if one_line else None,
        "title": finding.code,
    }
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items() if value)
    return f"::{_COMMANDS[finding.severity]} {listed}::{_data(finding.advice)}"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
