"""Registers the web sources."""

from collections.abc import Callable, Iterable
from importlib import import_module

from stilltrue.builtin.web.settings import (
    DdgsSettings,
    DocsSettings,
    KeyedSettings,
    PageSettings,
    SearchSettings,
)
from stilltrue.sdk import Source, SourceContext, SourceSpec, hookimpl


def _cited(context: SourceContext) -> Source:
    from stilltrue.builtin.web.cited import CitedSource

    return CitedSource(context)


def _docs(context: SourceContext) -> Source:
    from stilltrue.builtin.web.docs.source import DocsSource

    return DocsSource(context)


def _search(module: str, engine: str) -> Callable[[SourceContext], Source]:
    def open_source(context: SourceContext) -> Source:
        from stilltrue.builtin.web.search.source import SearchSource

        return SearchSource(
            context, getattr(import_module(f"{__package__}.search.{module}"), engine)(context)
        )

    return open_source


@hookimpl
def stilltrue_sources() -> Iterable[SourceSpec]:
    yield SourceSpec(
        name="cited",
        summary="The pages and PDFs that the text links to",
        factory=_cited,
        config=PageSettings,
        network=True,
    )
    yield SourceSpec(
        name="docs",
        summary="The official docs sites of the products that the text is about",
        factory=_docs,
        config=DocsSettings,
        network=True,
    )
    for name, summary, factory, config, tier in (
        (
            "searxng",
            "Web search through your SearXNG instance",
            _search("services", "Searxng"),
            SearchSettings,
            1,
        ),
        ("brave", "Web search through Brave", _search("services", "Brave"), KeyedSettings, 1),
        ("tavily", "Web search through Tavily", _search("services", "Tavily"), KeyedSettings, 1),
        ("exa", "Web search through Exa", _search("services", "Exa"), KeyedSettings, 1),
        (
            "wikipedia",
            "Wikipedia's search and articles",
            _search("wikipedia", "Wikipedia"),
            SearchSettings,
            4,
        ),
        (
            "ddgs",
            "Web search without a key, by the ddgs library",
            _search("keyless", "Ddgs"),
            DdgsSettings,
            1,
        ),
    ):
        yield SourceSpec(
            name=name, summary=summary, factory=factory, config=config, tier=tier, network=True, opt_in=True
        )
