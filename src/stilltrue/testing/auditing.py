"""Runs the real audit, apart from the user's settings and plugins."""

import json
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from stilltrue.app.audit import BundleAuditor
from stilltrue.host.discovery import AUDIT_GROUP
from stilltrue.okf.result import Audit
from stilltrue.system.atomic import write_atomically
from stilltrue.testing.running import layers_of, registry_with


def audit_files(
    files: Mapping[str, str],
    *plugins: object,
    settings: Mapping[str, Any] | None = None,
    today: str | date | None = None,
) -> Audit:
    """Audit a bundle that holds the given texts, by their paths, with the given plugin modules."""
    with TemporaryDirectory() as root:
        for name, text in files.items():
            write_atomically(Path(root, name), text)
        auditor = BundleAuditor(
            root, registry=registry_with(AUDIT_GROUP, plugins), layers=layers_of(settings)
        )
        auditor.override(git=False)
        return auditor.read(today).at(today)


def audit_actor(
    actor: str, *plugins: object, files: Mapping[str, str] | None = None, **options: Any
) -> Audit:
    """Audit one concept, `note`, that `actor` has verified. `files` are put beside it."""
    concept = (
        f"---\ntype: Note\nverified: {{ by: {json.dumps(actor)}, at: 2020-01-01T00:00:00Z }}\n---\nText.\n"
    )
    return audit_files({"note.md": concept, **(files or {})}, *plugins, **options)
