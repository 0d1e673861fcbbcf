"""The `[tui]` table. Only the user can set it, never a checked repository."""

from pydantic import Field

from stilltrue.model.base import Frozen


class TuiSettings(Frozen):
    theme: str | None = None
    """If unset, the theme that was last chosen in the TUI."""
    mouse: bool = True
    keys: dict[str, str] = Field(default_factory=dict)
    """Keys, with commas between them, by the name of their action."""
