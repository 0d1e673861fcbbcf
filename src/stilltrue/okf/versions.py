"""Follows files back through git's log, renames included."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from stilltrue.system.git import Repository

_MOVES_FOLLOWED = 3
"""How many times a concept may have moved in from outside the bundle's present folder."""


class Version(NamedTuple):
    commit: str
    blob: str
    has_parents: bool


class _Change(NamedTuple):
    version: Version | None
    """None if the file was deleted."""
    path: str
    earlier_paths: set[str]
    """The other paths that the file had in the commit's parents."""


def trace(repository: Repository, folder: str, paths: Mapping[str, str]) -> dict[str, list[Version]]:
    """The versions of each named file under a folder, oldest first. Paths are from the repository's top."""
    asked = {folder or "."}
    for _ in range(_MOVES_FOLLOWED + 1):
        changes = list(_changes(repository.raw_log(sorted(asked))))
        versions, former_paths = _follow(changes, _as_last_committed(repository, paths, changes))
        outside = {path for path in former_paths if not path.startswith(folder) and "\n" not in path}
        if outside <= asked:
            break
        asked |= outside
    return versions


def _as_last_committed(
    repository: Repository, paths: Mapping[str, str], changes: Sequence[_Change]
) -> Mapping[str, str]:
    """A file that git has not seen may have been moved from where one of its name has vanished."""
    committed: dict[str, bool] = {}
    for change in reversed(changes):
        committed |= dict.fromkeys(change.earlier_paths, False) | {change.path: change.version is not None}
    unseen = {name: path for name, path in paths.items() if not committed.get(path)}
    if not unseen:
        return paths
    gone = [path for path, is_in in committed.items() if is_in and not os.path.lexists(repository.top / path)]
    by_name = {path.rpartition("/")[2]: path for path in gone}
    return {**paths, **{name: by_name.get(path.rpartition("/")[2], path) for name, path in unseen.items()}}


def _follow(
    changes: Sequence[_Change], paths: Mapping[str, str]
) -> tuple[dict[str, list[Version]], set[str]]:
    """The versions of the concept that is at each path now, and all the paths that these have had."""
    versions: dict[str, list[Version]] = {name: [] for name in paths}
    # Whose file is at each path, at the point that the log has reached.
    owners: dict[str, set[str]] = {}
    for name, path in paths.items():
        owners.setdefault(path, set()).add(name)
    former_paths = set(owners)
    for version, path, earlier_paths in changes:
        names = owners.get(path, set())
        if version:
            for name in names:
                versions[name].append(version)
        owners |= dict.fromkeys(earlier_paths, names)
        former_paths.update(earlier_paths if names else ())
    return {name: found[::-1] for name, found in versions.items()}, former_paths


def _changes(log: bytes) -> Iterator[_Change]:
    fields = iter(os.fsdecode(log).split("\0"))
    commit, parents = "", []
    for field in fields:
        field = field.lstrip("\n")
        if field.startswith("@"):
            commit, *parents = field[1:].split()
        elif field.startswith(":"):
            *_, blob, status = field.split()
            sides = len(field) - len(field.lstrip(":"))
            earlier_count = sides if sides > 1 else int(status[0] in "RC")
            earlier = {next(fields) for _ in range(earlier_count)}
            path = next(fields)
            version = Version(commit, blob, bool(parents)) if blob.strip("0") else None
            yield _Change(version, path, earlier - {path})
