"""An audit as the JSON document that scripts and report plugins rely on."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from stilltrue.model.concepts import ActorEvent, Trust
from stilltrue.model.findings import Finding, Severity
from stilltrue.okf.result import Audit
from stilltrue.okf.values import format_instant

SCHEMA = 1
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def audit_document(audit: Audit) -> dict[str, Any]:
    tree = audit.bundle.tree
    return {
        "schema": SCHEMA,
        "passed": audit.passed,
        "bundle": str(audit.bundle.root),
        "today": format_instant(audit.today),
        "summary": {
            "concepts": len(audit.concepts),
            **{f"{severity}s": audit.total(severity) for severity in Severity},
            "accepted": len(audit.accepted),
            "skipped": tree.skipped,
            "skipped_is_exact": tree.skipped_is_exact,
        },
        "limits": list(audit.limits),
        "concepts": [concept_document(trust) for trust in audit.concepts.values()],
        "findings": [_finding(finding) for finding in audit.findings],
    }


def render_json(document: Mapping[str, Any]) -> str:
    """One concept or finding on a line: easy to grep, and several times faster than indenting."""
    members = []
    for key, value in document.items():
        if value and isinstance(value, list):
            members.append(f'"{key}": [\n  ' + ",\n  ".join(map(_encode, value)) + "\n ]")
        else:
            members.append(f'"{key}": {_encode(value)}')
    return "".join(("{\n ", ",\n ".join(members), "\n}\n"))


def concept_document(trust: Trust) -> dict[str, Any]:
    concept = trust.concept
    return {
        "id": concept.id,
        "path": concept.path,
        "conformant": concept.conformant,
        "type": concept.type,
        "title": concept.title,
        "tags": concept.tags,
        "status": concept.status,
        "tier": trust.tier.value,
        "spec_tier": trust.spec_tier.value,
        "tier_rule": trust.rule,
        "effective_tier": trust.effective_tier.value,
        "chain": trust.chain,
        "stale": trust.stale,
        "stale_after": _instant(concept.stale_after),
        "expiring": trust.expiring,
        "stale_chain": trust.stale_chain,
        "changed_since_verified": trust.drift is not None,
        "drift": trust.drift._asdict() if trust.drift else None,
        "generated": _event(concept.generated) if concept.generated else None,
        "verified": [_event(event) for event in concept.verified],
        "rests_on": concept.rests_on,
        "links": concept.links,
    }


def _event(event: ActorEvent) -> dict[str, str | None]:
    return {"by": event.by or None, "at": _instant(event.at)}


def _instant(moment: datetime | None) -> str | None:
    return format_instant(moment) if moment else None


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "code": finding.code,
        "severity": finding.severity.value,
        "path": finding.path,
        "line": finding.line,
        "column": finding.column,
        "message": finding.message,
        "remedy": finding.remedy,
        "suggestion": finding.suggestion,
    }
