"""Serves the facts of the configured documents."""

import re
import threading
from collections.abc import Iterator
from pathlib import Path

from stilltrue.sdk import Passage, Probe, Query, SourceContext, SourceUnavailable, decode
from stilltrue_openapi.checker import ENDPOINT
from stilltrue_openapi.document import Document
from stilltrue_openapi.facts import OPERATION, fits

MAX_BYTES = 10_000_000


class OpenApiSource:
    def __init__(self, context: SourceContext) -> None:
        self._context = context
        self._files = [*context.config.files, *filter(_looks_like_openapi, context.evidence_paths)]
        self._reading = threading.Lock()
        self._by_path: dict[str, list[Passage]] | None = None

    def probe(self) -> Probe:
        if self._files or self._context.config.urls:
            return Probe(ready=True)
        return Probe(ready=False, detail="name a document with --evidence, or in [source.openapi] `files`")

    def search(self, query: Query) -> list[Passage]:
        if query.attributes:
            found = [passage for path in query.terms for passage in self._at(path)]
            return [each for each in found if each.fact and each.fact.attribute in query.attributes]
        # For what no exact check settles, a judge gets the operation's own words.
        return [
            passage.model_copy(update={"fact": None})
            for endpoint in ENDPOINT.finditer(query.text)
            for passage in self._at(endpoint["path"])
            if passage.fact
            and passage.fact.attribute == OPERATION
            and endpoint["method"] in passage.fact.subject
        ]

    def _at(self, path: str) -> list[Passage]:
        with self._reading:
            if self._by_path is None:
                self._by_path = {}
                for document in self._documents():
                    for passage in document.passages():
                        self._by_path.setdefault(passage.headings[0].partition(" ")[2], []).append(passage)
        # As in routing, `/pets/mine` goes before `/pets/{id}`.
        templates = [template for template in self._by_path if fits(template, path)]
        return self._by_path[min(templates, key=lambda template: template.count("{"))] if templates else []

    def _documents(self) -> Iterator[Document]:
        for path in self._files:
            try:
                with path.open("rb") as file:
                    content = file.read(MAX_BYTES + 1)
            except OSError as error:
                raise SourceUnavailable(f"cannot read {path}: {error.strerror}") from error
            if len(content) > MAX_BYTES:
                raise SourceUnavailable(f"{path} is over 10 MB, the limit for an OpenAPI document")
            yield Document(decode(content, str(path)).text, str(path))
        for url in self._context.config.urls:
            response = self._context.http.get(url, max_bytes=MAX_BYTES, trusted=True)
            if response.status != 200:
                raise SourceUnavailable(f"a configured URL answered {response.status}")
            yield Document(decode(response.content, url).text, url)


def _looks_like_openapi(path: Path) -> bool:
    if path.suffix not in (".yaml", ".yml", ".json") or not path.is_file():
        return False
    with path.open("rb") as file:
        return re.search(rb"""\b(?:openapi|swagger)["']?\s*:\s*["']?\d""", file.read(4096)) is not None
