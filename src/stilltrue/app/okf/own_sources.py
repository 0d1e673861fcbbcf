"""Holds a concept's claims to the concept's own `sources`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from stilltrue.engine.toolkit import Sources, Toolkit
from stilltrue.engine.weighing import UNVETTED_TIER
from stilltrue.model.claims import Candidate, Statement
from stilltrue.model.concepts import Concept, ConceptSource
from stilltrue.model.documents import Document
from stilltrue.model.evidence import Passage, Query
from stilltrue.model.roles import Critic, ExactCheck, Search, Verifier
from stilltrue.model.sources import Scope
from stilltrue.model.verdicts import Judgment, Verdict
from stilltrue.okf.paths import is_concept_path
from stilltrue.system.git import work_tree

FILES, PAGES = "local", "cited"
"""The source plugins that read a concept's own sources."""

_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]")
_TRAILING_FOOTNOTES = re.compile(rf"(?:[.,;:!?。，；！？)*_]*[ \t]?{_FOOTNOTE.pattern})*")


@dataclass
class OwnSources:
    """A concept's sources, sorted into what can be read and what cannot."""

    paths: list[Path] = field(default_factory=list)
    urls: list[str] = field(default_factory=list)
    unusable: dict[str, str] = field(default_factory=dict)
    """Why, by resource."""
    locations: dict[str, str] = field(default_factory=dict)
    """By id: the path or URL, or the resource as written if it is neither."""

    @classmethod
    def of(cls, concept: Concept, root: Path, named: Sequence[Path] = ()) -> "OwnSources":
        """`named` is the user's own evidence, which a source may point into wherever it lies."""
        own = cls()
        for source in concept.sources:
            location = source.resource
            if re.match("https?://", location):
                own.urls.append(location)
            elif (path := _path_of(source, concept, root)) is None:
                own.unusable[location] = "it is no file or web page"
            elif reason := _refusal(path, root / concept.path, root, named):
                own.unusable[location] = reason
            else:
                own.paths.append(path := shortest(path))
                location = str(path)
            own.locations.setdefault(source.id, location)
        return own

    def confine(self, toolkit: Toolkit) -> Toolkit:
        return replace(
            toolkit,
            sources=_OwnPages(toolkit.sources, tuple(self.urls)),
            critic=_FootnoteCritic(toolkit.critic, self),
            verifier=_FootnoteVerifier(toolkit.verifier, self),
            exact_checks=[partial(_confined_check, check) for check in toolkit.exact_checks],
        )


def shortest(path: Path) -> Path:
    """From the current folder, if it lies below that."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _path_of(source: ConceptSource, concept: Concept, root: Path) -> Path | None:
    if source.concept:
        return (root / f"{source.concept}.md").resolve()
    written = source.resource.partition("#")[0]
    if written.startswith("file:"):
        candidates = [unquote(urlsplit(written).path)]
    else:
        bases = [root] if written.startswith("/") else [(root / concept.path).parent, root]
        candidates = [f"{base}/{name}" for base in bases for name in (written, unquote(written)) if name]
    return next((Path(name).resolve() for name in candidates if os.path.exists(name)), None)  # noqa: PTH110


def _refusal(path: Path, concept_file: Path, root: Path, named: Sequence[Path]) -> str | None:
    """A bundle is someone's text. It may not make the tool quote, or send away, any file of the machine."""
    if path == concept_file.resolve():
        return "a concept is no evidence for itself"
    if path.is_relative_to(root) and path.suffix == ".md" and not is_concept_path(path.name):
        return "an index or log only repeats what concepts say"
    if any(path.is_relative_to(folder.resolve()) for folder in named):
        return None
    home = root if path.is_relative_to(root) else work_tree(root) or root.parent
    if not path.is_relative_to(home):
        return "it lies outside the project; pass it with --evidence"
    if any(part.startswith(".") for part in path.relative_to(home).parts):
        return "it is a hidden file; pass it with --evidence"
    return None


@dataclass
class _OwnPages:
    """Fetches the pages that `sources` names, and not the body's other links."""

    sources: Sources
    urls: tuple[str, ...]

    def probe(self) -> Sequence[str]:
        return self.sources.probe()

    def prepare(self, scope: Scope) -> None:
        self.sources.prepare(Scope(subjects=scope.subjects, urls=self.urls))

    def search(self, query: Query) -> Sequence[Passage]:
        return [
            # A page that a concept names as its source counts as evidence that the user names.
            passage.model_copy(update={"tier": 1})
            if passage.source == PAGES and passage.tier < UNVETTED_TIER
            else passage
            for passage in self.sources.search(query)
        ]


@dataclass
class _FootnoteCritic:
    """Sets `look_in` to the sources of a claim's footnotes, whichever critic found the claim."""

    critic: Critic
    own: OwnSources

    def find_claims(self, document: Document, *, focus: str, lenient: bool) -> Sequence[Candidate]:
        found = self.critic.find_claims(document, focus=focus, lenient=lenient)
        return [self._attributed(candidate, document.text) for candidate in found]

    def _attributed(self, candidate: Candidate, text: str) -> Candidate:
        statement = candidate.statement
        trailing = _TRAILING_FOOTNOTES.match(text, candidate.start + len(statement.quote))
        labels = _FOOTNOTE.findall(statement.quote + (trailing[0] if trailing else ""))
        look_in = tuple(dict.fromkeys(self.own.locations.get(label, f"[^{label}]") for label in labels))
        return candidate.model_copy(update={"statement": statement.model_copy(update={"look_in": look_in})})


@dataclass
class _FootnoteVerifier:
    verifier: Verifier
    own: OwnSources

    def verify(self, statement: Statement, search: Search) -> Judgment:
        readable = {*self.own.urls, *map(str, self.own.paths)}
        if statement.look_in and not readable.intersection(statement.look_in):
            cited = statement.look_in[0]
            why = self.own.unusable.get(cited, "no source has that id")
            return Judgment(verdict=Verdict.UNDETERMINED, reason=f"Its footnote cites {cited}, but {why}.")
        return self.verifier.verify(statement, _within(statement.look_in, search))


def _confined_check(check: ExactCheck, statement: Statement, search: Search) -> Judgment | None:
    return check(statement, _within(statement.look_in, search))


def _within(locations: Sequence[str], search: Search) -> Search:
    if not locations:
        return search
    folders = [name for name in locations if os.path.isdir(name)]  # noqa: PTH112
    files = (str(path) for folder in folders for path in Path(folder).rglob("*"))
    within = (*locations, *files)

    def confined(query: Query) -> Sequence[Passage]:
        found = search(query.model_copy(update={"within": within}))
        # `cited` knows where a page redirected to. Another source may not honour `within` at all.
        return [passage for passage in found if passage.source == PAGES or passage.location in within]

    return confined
