"""The text under examination."""

import hashlib
from enum import StrEnum
from pathlib import Path, PurePath

from stilltrue.model.base import Frozen


class Markup(StrEnum):
    MARKDOWN = "markdown"
    RST = "rst"
    TEXT = "text"

    @classmethod
    def of(cls, name: str) -> "Markup":
        """The markup that a file name suggests. Markdown is the guess that loses least."""
        suffix = PurePath(name).suffix.lower()
        return {".rst": cls.RST, ".rest": cls.RST, ".txt": cls.TEXT, ".text": cls.TEXT}.get(
            suffix, cls.MARKDOWN
        )


class Document(Frozen):
    """A decoded text. Its line ends are `\\n`, it has no BOM, and every span counts its characters."""

    name: str
    text: str
    markup: Markup = Markup.MARKDOWN
    path: Path | None = None

    @property
    def digest(self) -> str:
        return text_digest(self.text)

    def column_at(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset)


def text_digest(text: str) -> str:
    """Identifies a text, whatever its line ends and wrapping."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()
