"""The folders that the tools may read."""

import os
from collections.abc import Sequence
from pathlib import Path

from stilltrue.model.errors import StilltrueError


class Folders:
    def __init__(self, folders: Sequence[Path]) -> None:
        for folder in folders:
            if not folder.is_dir():
                raise StilltrueError(f"{folder} is not a folder. Name the folders that the tools may read.")
        self.roots = tuple(folder.resolve() for folder in folders)

    def admit(self, name: str) -> Path:
        """The real path, with links followed. A relative name starts from the first folder."""
        path = Path(os.path.realpath(self.roots[0] / name.replace("\0", "")))
        if not any(path.is_relative_to(root) for root in self.roots):
            allowed = ", ".join(map(str, self.roots))
            raise StilltrueError(f"{name} is outside the folders that this server may read: {allowed}.")
        return path
