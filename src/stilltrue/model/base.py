from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """A validated value that nobody can alter once it is recorded."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
