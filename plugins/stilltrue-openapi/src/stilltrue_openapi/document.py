"""Reads an OpenAPI document into facts, each with the stretch of the file that states it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from stilltrue.sdk import Fact, Passage, SourceUnavailable
from stilltrue_openapi.facts import METHODS, OPERATION, PARAMETER, PROPERTIES, STATUS

_MOST_REFERENCES = 20
_LONGEST_QUOTE = 600


@dataclass(frozen=True)
class _Entry:
    """A key and its value, or a list's item."""

    start: Any
    node: Any

    @property
    def scalar(self) -> str:
        return str(self.node.value) if isinstance(self.node, ScalarNode) else ""


class Document:
    def __init__(self, text: str, location: str) -> None:
        self._text = text
        self._location = location
        try:
            # Nodes keep their positions, and composing them expands no alias.
            root = YAML(typ="rt").compose(text)
        except (YAMLError, RecursionError) as error:
            raise SourceUnavailable(f"{location} is neither valid YAML nor JSON: {error}") from error
        self._root = _Entry(root, root)
        self._top = self._keys(self._root)
        if not {"openapi", "swagger"} & self._top.keys():
            raise SourceUnavailable(f"{location} has no `openapi` key. Name an OpenAPI document.")
        version = self._keys(self._top.get("info")).get("version")
        self._version = version.scalar if version else None

    def passages(self) -> Iterator[Passage]:
        bases = self._base_paths()
        for path, item in self._keys(self._top.get("paths")).items():
            keys = self._keys(item)
            for method in [method for method in METHODS if method.lower() in keys]:
                for base in bases:
                    yield from self._operation(f"{method} {base}{path}", keys[method.lower()], keys)

    def _operation(self, name: str, operation: _Entry, siblings: dict[str, _Entry]) -> Iterator[Passage]:
        keys = self._keys(operation)
        yield self._passage(operation, name, OPERATION, None, "")
        for status, response in self._keys(keys.get("responses")).items():
            yield self._passage(response, name, STATUS, None, status)
        listed = [*self._items(siblings.get("parameters")), *self._items(keys.get("parameters"))]
        named = {own["name"].scalar: (each, own) for each in listed if "name" in (own := self._keys(each))}
        for parameter, (entry, own) in named.items():
            whole = self._resolved(entry)
            yield self._passage(whole, name, PARAMETER, parameter, "")
            stated = own | self._keys(own.get("schema"))
            for key in PROPERTIES.keys() & stated.keys():
                if stated[key].scalar:
                    yield self._passage(stated[key], name, PROPERTIES[key], parameter, stated[key].scalar)
            if "required" not in own:
                yield self._passage(whole, name, PROPERTIES["required"], parameter, "false")

    def _passage(self, entry: _Entry, operation: str, attribute: str, key: str | None, value: str) -> Passage:
        start = entry.start.start_mark
        end = min(max(entry.node.end_mark.index, entry.start.end_mark.index), start.index + _LONGEST_QUOTE)
        return Passage(
            location=self._location,
            line=start.line + 1,
            text=self._text[start.index : end].rstrip(),
            headings=(operation, key) if key else (operation,),
            shape="definition",
            version=self._version,
            is_code=True,
            fact=Fact(subject=operation, attribute=attribute, key=key, value=value),
        )

    def _base_paths(self) -> list[str]:
        """A text may write a path with the server's prefix, or without."""
        urls = [
            url.scalar
            for each in self._items(self._top.get("servers"))
            if (url := self._keys(each).get("url"))
        ]
        urls += [self._top["basePath"].scalar] if "basePath" in self._top else []
        return list(dict.fromkeys(["", *(urlsplit(url).path.rstrip("/") for url in urls)]))

    def _keys(self, entry: _Entry | None) -> dict[str, _Entry]:
        return _own_keys(self._resolved(entry)) if entry else {}

    def _items(self, entry: _Entry | None) -> list[_Entry]:
        listed = entry.node.value if entry and isinstance(entry.node, SequenceNode) else []
        return [_Entry(item, item) for item in listed]

    def _resolved(self, entry: _Entry) -> _Entry:
        """Follows `$ref` within the document. Other files are not fetched."""
        for _ in range(_MOST_REFERENCES):
            reference = _own_keys(entry).get("$ref")
            if reference is None or not reference.scalar.startswith("#/"):
                break
            target = self._root
            for step in reference.scalar[2:].split("/"):
                target = _own_keys(target).get(step.replace("~1", "/").replace("~0", "~"), entry)
            entry = target
        return entry


def _own_keys(entry: _Entry) -> dict[str, _Entry]:
    pairs = entry.node.value if isinstance(entry.node, MappingNode) else []
    return {str(key.value): _Entry(key, value) for key, value in pairs if isinstance(key, ScalarNode)}
