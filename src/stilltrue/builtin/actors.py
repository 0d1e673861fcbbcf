"""The actor prefixes of the OKF spec."""

import re

from stilltrue.sdk import ActorRule, hookimpl

_PLACEHOLDER = r"(?i)<.*>|\{.*\}|\$.*|todo|tbd|unknown|none|null|n/a|x{3,}|\?+|id|your[-_ ]?(name|id)"


@hookimpl
def stilltrue_actor_rules() -> list[ActorRule]:
    return [
        ActorRule(name="human", prefix="human", summary="A person.", validator=lambda _: _check_person),
        ActorRule(name="process", prefix="process", summary="Automation.", validator=lambda _: _check_id),
    ]


def _check_id(name: str) -> str | None:
    if re.fullmatch(_PLACEHOLDER, name.strip()):
        return "the id is a placeholder"
    if name != name.strip() or name.startswith(":"):
        return "the id has a stray space or colon"
    return None


def _check_person(name: str) -> str | None:
    return "the id is a bot's" if name.endswith("[bot]") else _check_id(name)
