"""How far the concepts of a bundle can serve as evidence for `check`."""

import os
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from stilltrue.model.concepts import Tier, Trust
from stilltrue.okf.bundle import declares_bundle, find_root, peek, read_part
from stilltrue.okf.derive import derive, gather
from stilltrue.okf.paths import is_concept_path
from stilltrue.okf.values import entries

_FILES_SAMPLED = 200
_EVIDENCE_TIERS = {Tier.HUMAN_REVIEWED: 2, Tier.MACHINE_CONFIRMED: 4, Tier.UNVERIFIED: 5}
_WEAK, _UNVETTED = 5, 6


def concept_standings(path: Path, today: datetime) -> dict[Path, tuple[int, datetime | None]]:
    """The evidence tier and date of each concept at or under a path. Empty if it is no OKF bundle."""
    path = path.resolve()
    if not _is_okf(path):
        return {}
    bundle = read_part(path)
    derived = derive(gather(bundle, {}), today)
    standings: dict[Path, tuple[int, datetime | None]] = {}
    declared = declares_bundle(bundle.root)
    for trust in derived.values():
        # A folder may hold ordinary documents beside concepts, and those keep their own standing.
        if declared or trust.concept.type or "type:" in trust.concept.front:
            standings[(bundle.root / trust.concept.path).resolve()] = _tier(trust, today), _date(trust)
    # An index or log only repeats what concepts say, and nobody verifies it.
    for file in bundle.tree.files if declared else ():
        standings.setdefault((bundle.root / file).resolve(), (_UNVETTED, None))
    return standings


def _tier(trust: Trust, today: datetime) -> int:
    concept, check = trust.concept, trust.last_check
    if trust.stale or concept.status == "deprecated":
        return _UNVETTED
    if check is None or (check.at and check.at > today):
        by_a_person = concept.generated and concept.generated.tier is Tier.HUMAN_REVIEWED
        return _WEAK if by_a_person else _UNVETTED
    if trust.drift:
        return _UNVETTED
    if trust.stale is None or trust.stale_chain or concept.status == "draft":
        return _WEAK
    return _EVIDENCE_TIERS[trust.effective_tier]


def _date(trust: Trust) -> datetime | None:
    event = trust.last_check or trust.concept.generated
    return event.at if event else None


def _is_okf(path: Path) -> bool:
    if not path.is_dir() and not (path.suffix == ".md" and path.is_file()):
        return False
    if declares_bundle(find_root(path)):
        return True
    files = _markdown_under(path) if path.is_dir() else [path]
    return any(_has_okf_fields(peek(file)) for file in islice(files, _FILES_SAMPLED))


def _markdown_under(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        yield from (Path(folder, name) for name in sorted(names) if is_concept_path(name))


def _has_okf_fields(data: dict[Any, Any]) -> bool:
    """Site generators use `type` too, so it takes one of OKF's own fields, in OKF's form."""
    forms = (("generated", "by"), ("verified", "by"), ("sources", "resource"))
    return "type" in data and (
        "stale_after" in data
        or any(
            isinstance(entry, dict) and inner in entry
            for key, inner in forms
            for _, entry in entries(data.get(key), key)
        )
    )
