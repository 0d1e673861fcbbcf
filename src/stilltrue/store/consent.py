"""Whether the user lets sources use the network. It is asked once, and kept beside their settings."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from stilltrue.system.atomic import write_atomically
from stilltrue.system.folders import config_dir

if TYPE_CHECKING:
    from stilltrue.sdk.specs import SourceSpec

FORMAT_VERSION = 1


def consent_path() -> Path:
    return config_dir() / "consent.json"


def stored_consent() -> bool | None:
    """None if the user has not answered. A damaged file may have held a no, so it counts as one."""
    try:
        stored = json.loads(consent_path().read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        return False
    return (
        isinstance(stored, dict) and stored.get("version") == FORMAT_VERSION and stored.get("network") is True
    )


def store_consent(allowed: bool) -> None:
    write_atomically(consent_path(), json.dumps({"version": FORMAT_VERSION, "network": allowed}) + "\n")


def needs_asking(sources: Sequence[SourceSpec]) -> bool:
    return any(source.network for source in sources) and stored_consent() is None


def consent_notice(sources: Sequence[SourceSpec]) -> str:
    """What leaves the machine if these sources run."""
    by_name = ", ".join(source.name for source in sources if source.network and not source.opt_in)
    by_words = ", ".join(source.name for source in sources if source.network and source.opt_in)
    paragraphs = ["stilltrue looks for evidence online."]
    if by_name:
        paragraphs.append(
            "What leaves this machine: the product and package names and versions that your text mentions, "
            f"and the links that it cites. Sources: {by_name}."
        )
    if by_words:
        paragraphs.append(f"You have enabled searches that send the words of your claims: {by_words}.")
    else:
        paragraphs.append("These sources send none of your sentences.")
    paragraphs.append(
        "Each report lists the hosts contacted. To change your answer: stilltrue doctor --network yes|no"
    )
    return "\n".join(paragraphs)
