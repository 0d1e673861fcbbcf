"""Actor rules that hold `human:` and `team:` ids to CODEOWNERS or a roster file."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from stilltrue.sdk import ActorRule, BundleContext, Tier, hookimpl
from stilltrue_codeowners.roster import read_roster

REQUIRES_SDK = 1


class Config(BaseModel):
    roster: Path | None = None
    """Takes the place of CODEOWNERS."""


def _validator(prefix: str, context: BundleContext) -> Callable[[str], str | None]:
    roster = read_roster(context.config.roster, [context.root, *filter(None, [context.repository])])
    known = roster.teams if prefix == "team" else roster.people

    def why_invalid(name: str) -> str | None:
        name = name.removeprefix("@").casefold()
        if name in known:
            return None
        close = get_close_matches(name, sorted(known), n=1, cutoff=0.75)
        return f"it is not in {roster.path.name}" + "".join(f", which has `{each}`" for each in close)

    return why_invalid


@hookimpl
def stilltrue_actor_rules() -> list[ActorRule]:
    rule = partial(ActorRule, config=Config, project_keys=("roster",))
    return [
        rule(
            name="codeowners-people",
            prefix="human",
            summary="a person in CODEOWNERS or the roster",
            validator=partial(_validator, "human"),
        ),
        rule(
            name="codeowners-teams",
            prefix="team",
            summary="a team in CODEOWNERS or the roster; counts as human-reviewed if you allow it",
            counts_as=Tier.HUMAN_REVIEWED,
            validator=partial(_validator, "team"),
        ),
    ]
