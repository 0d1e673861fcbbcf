"""Compares each verified body with the one at the commit that recorded its verification.

Only contents are compared, never commit dates. The number of git processes does not grow with the bundle.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stilltrue.model.concepts import ActorEvent, Concept
from stilltrue.okf import frontmatter
from stilltrue.okf.actors import latest_check
from stilltrue.okf.bundle import Bundle
from stilltrue.okf.diffs import body_diff, is_same_body
from stilltrue.okf.files import as_text
from stilltrue.okf.spelling import meant_actor
from stilltrue.okf.values import entries, parse_instant, text_of
from stilltrue.okf.versions import Version, trace
from stilltrue.system.git import GitError, Repository, work_tree

_BY_TIMESTAMPS = "so edits after a verification are known only from `generated.at`"


class Edit(NamedTuple):
    commit: str
    diff: str


class History(NamedTuple):
    edits: Mapping[str, Edit] = {}
    """The concepts whose body is not the one that was verified."""
    changed_sources: Mapping[str, Sequence[str]] = {}
    """For a concept, the concepts among its sources whose body changed after its latest check."""
    limits: Sequence[str] = ()


def read_history(bundle: Bundle, checks: Mapping[str, ActorEvent]) -> History:
    """`checks` holds the verification that counts, for each concept that has one."""
    if not checks:
        return History()
    top = None if bundle.is_archive else work_tree(bundle.root)
    if top is None:
        return History(limits=[f"The bundle is not in a git repository, {_BY_TIMESTAMPS}."])
    try:
        return _Comparison(bundle, Repository(top), checks).run()
    except GitError as error:
        return History(limits=[f"Git's history cannot be read, {_BY_TIMESTAMPS}. Git says: {error}"])


class _Comparison:
    def __init__(self, bundle: Bundle, repository: Repository, checks: Mapping[str, ActorEvent]) -> None:
        self._bundle, self._repository, self._checks = bundle, repository, checks
        self._folder = "".join(f"{part}/" for part in bundle.root.relative_to(repository.top).parts)
        self._versions = trace(repository, self._folder, {name: self._path_of(name) for name in checks})
        names = list({version.blob for versions in self._versions.values() for version in versions})
        self._blobs = dict(zip(names, repository.blobs(names), strict=True))

    def run(self) -> History:
        edits, uncommitted, at_the_start, partial = {}, [], [], []
        for name, check in self._checks.items():
            recorded = self._recording(name, check)
            if recorded and (diff := self._diff(self._bundle.concepts[name], recorded)):
                edits[name] = Edit(recorded.commit, diff)
            elif any(self._blobs[version.blob] is None for version in self._versions[name]):
                partial.append(name)
            elif recorded is None:
                uncommitted.append(name)
            elif not recorded.has_parents:
                at_the_start.append(name)
        shallow = at_the_start if at_the_start and self._repository.is_shallow() else []
        unknown = (
            (uncommitted, "the verification is not committed", "Commit it"),
            (
                shallow,
                "the clone is shallow and may lack the verification's commit",
                "Run `git fetch --unshallow`",
            ),
            (partial, "the clone lacks earlier versions", "Clone without `--filter`"),
        )
        return History(edits, self._changed_sources(), [_limit(*case) for case in unknown if case[0]])

    def _path_of(self, name: str) -> str:
        """From the repository's top. The history of a symbolic link is that of its target."""
        file = self._bundle.root / f"{name}.md"
        if file.is_symlink():
            return file.resolve().relative_to(self._repository.top).as_posix()
        return f"{self._folder}{name}.md"

    def _recording(self, name: str, check: ActorEvent) -> Version | None:
        """The first version that holds the verification."""
        for version in self._versions[name]:
            front = frontmatter.split(as_text(self._blobs[version.blob] or b"")[0])[0]
            if front and "verif" in front and _records(front, check):
                return version
        return None

    def _diff(self, concept: Concept, recorded: Version) -> str:
        labels = f"{concept.path} as verified ({recorded.commit[:10]})", f"{concept.path} now"
        return body_diff(_body(self._blobs[recorded.blob] or b""), self._bundle.body(concept), labels)

    def _changed_sources(self) -> dict[str, list[str]]:
        pairs, known = [], {**self._bundle.supporting, **self._bundle.concepts}
        for name in self._checks:
            concept = known[name]
            if concept.rests_on and (check := latest_check(concept)) and (at := self._recording(name, check)):
                pairs += [(name, known[source], at.commit) for source in concept.rests_on if source != name]
        blobs = self._repository.blobs(
            [f"{commit}:{self._path_of(source.id)}" for _, source, commit in pairs]
        )
        changed: dict[str, list[str]] = {}
        for (name, source, _), blob in zip(pairs, blobs, strict=True):
            if blob is not None and not is_same_body(_body(blob), self._bundle.body(source)):
                changed.setdefault(name, []).append(source.id)
        return changed


def _records(front: str, check: ActorEvent) -> bool:
    """Requoting an event, or mending its actor's spelling, does not make it a new one."""
    actor = meant_actor(check.by) or check.by
    data = frontmatter.parse_or_empty(front)
    for _, entry in entries(data.get("verified"), "verified"):
        if isinstance(entry, dict) and parse_instant(text_of(entry.get("at"))) == check.at:
            by = text_of(entry.get("by"))
            if actor in (by, meant_actor(by)):
                return True
    return False


def _body(data: bytes) -> str:
    text = as_text(data)[0]
    return text[frontmatter.split(text)[1] :]


def _limit(names: Sequence[str], reason: str, remedy: str) -> str:
    which = f"`{names[0]}`" + (f" and {len(names) - 1} more" if len(names) > 1 else "")
    return f"For {which}, {reason}, {_BY_TIMESTAMPS}. {remedy}."
