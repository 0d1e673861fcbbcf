"""Themes are YAML files: those that ship, then the user's own. A broken one only warns."""

import contextlib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from textual.color import Color, ColorParseError
from textual.theme import Theme

from stilltrue.config.sections import validated
from stilltrue.model.base import Frozen
from stilltrue.model.errors import StilltrueError
from stilltrue.model.text import one_line
from stilltrue.system.atomic import write_atomically
from stilltrue.system.folders import config_dir, data_dir

DEFAULT_THEME = "dark"


def _colour(text: str) -> str:
    try:
        return Color.parse(text).hex6
    except ColorParseError:
        raise ValueError('write a colour in quotes, like "#7fb4ff"') from None


Colour = Annotated[str, AfterValidator(_colour)]


class ThemeFile(Frozen):
    version: Literal[1] = 1
    dark: bool
    background: Colour
    surface: Colour
    panel: Colour
    foreground: Colour
    muted: Colour
    border: Colour
    primary: Colour
    accent: Colour
    success: Colour
    warning: Colour
    error: Colour

    def as_theme(self, name: str) -> Theme:
        variables = {
            "muted": self.muted,
            "border": self.primary,
            "border-blurred": self.border,
            "scrollbar": self.border,
            "scrollbar-background": self.background,
            "footer-key-foreground": self.primary,
            "footer-background": self.panel,
            "block-cursor-foreground": self.background,
            "button-color-foreground": self.background,
        }
        colours = self.model_dump(exclude={"version", "muted", "border"})
        return Theme(name=name, secondary=self.accent, variables=variables, **colours)


def shipped_themes_dir() -> Path:
    """In the package when it was installed from a wheel; at the top of a checkout otherwise."""
    package = Path(__file__).resolve().parent.parent
    return package / "themes" if (package / "themes").is_dir() else package.parent.parent / "themes"


def load_themes() -> tuple[dict[str, Theme], list[str]]:
    """The themes by name, and a warning for each file that could not be used."""
    themes, warnings = {}, []
    for folder in (shipped_themes_dir(), config_dir() / "themes"):
        for path in sorted([*folder.glob("*.yaml"), *folder.glob("*.yml")]):
            try:
                themes[path.stem] = read_theme(path).as_theme(path.stem)
            except StilltrueError as error:
                warnings.append(f"{error} That theme is left out.")
    return themes, warnings


def read_theme(path: Path) -> ThemeFile:
    try:
        values = YAML(typ="safe").load(path.read_bytes())
    except (OSError, YAMLError, ValueError, RecursionError) as error:
        raise StilltrueError(f"{path} cannot be read as YAML: {one_line(str(error), 120)}.") from None
    if not isinstance(values, dict):
        raise StilltrueError(f"{path} must hold colours by name.")
    values = {str(key): value for key, value in values.items()}
    return validated(ThemeFile, values, (), dict.fromkeys([*ThemeFile.model_fields, *values], str(path)))


def remembered_theme() -> str | None:
    try:
        return _choice_path().read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return None


def remember_theme(name: str) -> None:
    # In a read-only home the choice lasts until the TUI closes.
    with contextlib.suppress(StilltrueError):
        write_atomically(_choice_path(), name + "\n")


def _choice_path() -> Path:
    return data_dir() / "theme.txt"
