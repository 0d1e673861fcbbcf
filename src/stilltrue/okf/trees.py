"""The files of a bundle, wherever they are stored."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from stilltrue.model.findings import Finding
from stilltrue.okf import limits
from stilltrue.okf.ignores import IGNORE_FILES, Rule, is_ignored, live_rules, parse_rules
from stilltrue.okf.remarks import finding
from stilltrue.system.git import work_tree

TOO_LARGE = f"The file is over {limits.FILE_BYTES // 1_000_000} MB, the limit for a concept."
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class Unreadable(Exception):
    pass


class Tree(ABC):
    """Paths are from the root, with forward slashes. A folder's path ends in one, or is empty."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: list[str] = []
        """The Markdown files to audit."""
        self.findings: list[Finding] = []
        self.skipped = 0
        """How many Markdown files are ignored or in dot-folders."""
        self.skipped_is_exact = True
        self._seen = {"."}
        self._entries_left = limits.SKIPPED_ENTRIES

    @abstractmethod
    def read(self, path: str) -> bytes:
        """Raises `Unreadable`."""

    @abstractmethod
    def _list(self, folder: str) -> tuple[list[str], list[str], list[str]]:
        """The names of a folder's files, folders and other entries."""

    @abstractmethod
    def _admit(self, path: str) -> bool:
        """Whether to read an entry that is no plain file or folder. If not, this says why in a finding."""

    def holds(self, path: str) -> bool:
        return path in self._seen

    def audited_as(self, path: str) -> str | None:
        """The path under which a file of the bundle is audited, unless it is skipped."""
        return path if path in self._audited else None

    def repository_holds(self, path: str) -> bool:
        """Whether a path that leaves the root names something in the repository around it."""
        return False

    def scan(self, patterns: Sequence[str] = (), *, ignore_files: bool = True, within: str = "") -> None:
        """List the bundle, or only the folder `within`. `patterns` outrank the ignore files."""
        own = parse_rules(patterns)
        waiting = [(within, self._outer_rules(within) if ignore_files else [])]
        while waiting:
            folder, rules = waiting.pop()
            files, folders, others = self._list(folder)
            if ignore_files:
                rules = rules + self._rules_in(folder, [name for name in IGNORE_FILES if name in files])
            names = files + folders + others
            self._seen.update([folder + name for name in names])
            live = live_rules(rules + own, folder, names)
            self._take(folder, files, others, live)
            for name in folders:
                if name[0] == "." or name == "__MACOSX" or is_ignored(live, folder + name, is_folder=True):
                    self._count_skipped(f"{folder}{name}/")
                else:
                    waiting.append((f"{folder}{name}/", rules))
        self.files.sort()

    def _take(self, folder: str, files: list[str], others: list[str], rules: list[Rule]) -> None:
        # macOS keeps a file's attributes in `._NAME` beside it.
        markdown = [folder + name for name in files if name.endswith(".md") and not name.startswith("._")]
        kept = (
            [path for path in markdown if not is_ignored(rules, path, is_folder=False)] if rules else markdown
        )
        self.files += kept
        self.skipped += len(markdown) - len(kept)
        for name in others:
            path = folder + name
            if name[0] == "." or is_ignored(rules, path, is_folder=not name.endswith(".md")):
                self.skipped += name.endswith(".md")
            elif self._admit(path):
                self.files.append(path)

    def _outer_rules(self, within: str) -> list[Rule]:
        return []

    def _rules_in(self, folder: str, names: Iterable[str]) -> list[Rule]:
        rules = []
        for name in names:
            try:
                rules += parse_rules(_lines(self.read(folder + name)), below=folder)
            except Unreadable as error:
                self.findings.append(finding("file-unreadable", folder + name, str(error)))
        return rules

    def _count_skipped(self, top: str) -> None:
        waiting, reported = [] if top.endswith(".git/") else [top], len(self.findings)
        while waiting and self._entries_left > 0:
            folder = waiting.pop()
            files, folders, _ = self._list(folder)
            self.skipped += sum(name.endswith(".md") for name in files)
            self._entries_left -= len(files) + len(folders)
            waiting += [f"{folder}{name}/" for name in folders if name != ".git"]
        self.skipped_is_exact &= not waiting
        del self.findings[reported:]

    def _refuse(self, path: str, message: str) -> None:
        self.findings.append(finding("path-unsafe", path, message))

    @cached_property
    def _audited(self) -> frozenset[str]:
        return frozenset(self.files)


class FolderTree(Tree):
    def __init__(self, root: Path, *, partial: bool = False) -> None:
        """A `partial` tree lists only some of the bundle, and asks the disk about the rest."""
        super().__init__(root)
        self._prefix = os.path.join(root, "")  # noqa: PTH118
        self._partial = partial

    def read(self, path: str) -> bytes:
        try:
            file = os.open(self._prefix + path, _READ_FLAGS)
            try:
                if (size := os.fstat(file).st_size) > limits.FILE_BYTES:
                    raise Unreadable(TOO_LARGE)
                data = os.read(file, size)
                while len(data) < size and (more := os.read(file, size - len(data))):
                    data += more
                return data
            finally:
                os.close(file)
        except OSError as error:
            raise Unreadable(f"The file cannot be read: {error.strerror}.") from error

    def holds(self, path: str) -> bool:
        if path in self._seen:
            return True
        # The listing is complete for the folders that it entered, and tells case apart on any system.
        entered = not self._partial and path.rpartition("/")[0] in self._entered
        return not entered and self._exists_under(self.root, path)

    def audited_as(self, path: str) -> str | None:
        if path in self._audited:
            return path
        real = Path(os.path.realpath(self._prefix + path))
        if not real.is_relative_to(self.root) or not real.is_file() or real.suffix != ".md":
            return None
        path = real.relative_to(self.root).as_posix()
        return path if self._partial else super().audited_as(path)

    def repository_holds(self, path: str) -> bool:
        return self._work_tree is not None and self._exists_under(self._work_tree, path)

    def _exists_under(self, top: Path, path: str) -> bool:
        if "\0" in path or not os.path.exists(self._prefix + path):  # noqa: PTH110
            return False
        return Path(os.path.realpath(self._prefix + path)).is_relative_to(top)

    def _list(self, folder: str) -> tuple[list[str], list[str], list[str]]:
        files, folders, others = [], [], []
        try:
            with os.scandir(self._prefix + folder) as entries:
                for entry in entries:
                    if entry.is_file(follow_symlinks=False):
                        files.append(entry.name)
                    elif entry.is_dir(follow_symlinks=False):
                        folders.append(entry.name)
                    else:
                        others.append(entry.name)
        except OSError as error:
            message = f"The folder cannot be read: {error.strerror}."
            self.findings.append(finding("file-unreadable", folder.rstrip("/") or ".", message))
        return files, folders, others

    def _admit(self, path: str) -> bool:
        real = Path(os.path.realpath(self._prefix + path))
        is_folder = os.path.isdir(real)  # noqa: PTH112
        if not is_folder and not path.endswith(".md"):
            return False
        if not real.is_relative_to(self.root):
            self._refuse(path, "The symbolic link leaves the bundle, and is not followed.")
        elif is_folder:
            # Any other folder is audited under its own name.
            if (self.root / path).is_relative_to(real):
                self._refuse(path, "The symbolic link leads to a folder that holds it, and is not followed.")
        elif not os.path.exists(real):  # noqa: PTH110
            self._refuse(path, "The symbolic link loops, or leads nowhere.")
        elif not real.is_file():
            self.findings.append(finding("file-unreadable", path, "It is not a regular file."))
        else:
            return True
        return False

    def _outer_rules(self, within: str) -> list[Rule]:
        """The rules of the folders above, unless they ignore the very folder that the user named."""
        start, top = self.root / within, self._work_tree or self.root
        outer = [folder for folder in reversed(start.parents) if folder.is_relative_to(top)]
        files = [(top, top / ".git/info/exclude")] + [
            (up, up / name) for up in outer for name in IGNORE_FILES
        ]
        rules: list[Rule] = []
        for folder, file in files:
            if os.path.isfile(file) and os.access(file, os.R_OK) and file.stat().st_size < limits.FILE_BYTES:  # noqa: PTH113
                above = "".join(f"{part}/" for part in start.relative_to(folder).parts)
                rules += parse_rules(_lines(file.read_bytes()), below=within, above=above)
        itself = [rule._replace(above=rule.above[:-1]) for rule in rules if rule.above]
        return [] if is_ignored(live_rules(itself, "", ()), within, is_folder=True) else rules

    @cached_property
    def _entered(self) -> set[str]:
        return {path.rpartition("/")[0] for path in self.files}

    @cached_property
    def _work_tree(self) -> Path | None:
        return work_tree(self.root)


def _lines(data: bytes) -> list[str]:
    return data.decode(errors="replace").removeprefix("\ufeff").splitlines()
