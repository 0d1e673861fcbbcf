"""What the audit's hooks return. Nothing here loads pydantic, so that `audit` starts quickly."""

from dataclasses import dataclass

from stilltrue.sdk.specs import Spec


@dataclass(frozen=True, kw_only=True)
class ActorRule(Spec):
    """What an actor prefix means. Its settings are `[actor.NAME]`."""

    prefix: str


@dataclass(frozen=True, kw_only=True)
class AuditRule(Spec):
    """A further check of each concept. Its settings are `[rule.NAME]`."""
