"""Finds the documents in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from stilltrue.app.outputs import RECEIPT_NAME
from stilltrue.system.git import work_tree

_SUFFIXES = {".md", ".markdown", ".mdx", ".rst", ".txt"}
_NOT_PROSE = ("requirements", "constraints", "cmakelists", "robots", "license", "licence")


def documents_in(folder: Path) -> Iterator[Path]:
    """In a stable order. Dot-folders, ignored files, symlinks and earlier results are passed over."""
    real, top = folder.resolve(), work_tree(folder)
    above = [parent for parent in reversed(real.parents) if top and parent.is_relative_to(top)]
    yield from _walk(folder, real, [rule for parent in above for rule in _rules_of(parent)])


def _walk(folder: Path, real: Path, rules: list[tuple[Path, GitIgnoreSpec]]) -> Iterator[Path]:
    if (folder / RECEIPT_NAME).exists():
        return
    rules = [*rules, *_rules_of(real)]
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
        if entry.name.startswith(".") or entry.name == "node_modules":
            continue
        if _is_ignored(real / entry.name, is_folder, rules):
            continue
        if is_folder:
            yield from _walk(path, real / entry.name, rules)
        elif entry.is_file(follow_symlinks=False) and _is_prose(path):
            yield path


def _is_prose(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix in _SUFFIXES and not (suffix == ".txt" and path.name.lower().startswith(_NOT_PROSE))


def _rules_of(folder: Path) -> list[tuple[Path, GitIgnoreSpec]]:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "replace").splitlines()
        return [(folder, GitIgnoreSpec.from_lines(lines))]
    except (OSError, ValueError):
        return []


def _is_ignored(path: Path, is_folder: bool, rules: list[tuple[Path, GitIgnoreSpec]]) -> bool:
    for folder, spec in reversed(rules):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False
