"""Pages that a calling agent fetched itself. Nobody here has seen them at their address."""

import datetime
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from stilltrue.model.documents import text_digest
from stilltrue.model.evidence import Page
from stilltrue.model.sources import Library
from stilltrue.sdk.contexts import SourceContext
from stilltrue.sdk.specs import SourceSpec

# Below the tiers that give high confidence: no edit is applied on the caller's word alone.
SUPPLIED_TIER = 4


class SuppliedPage(BaseModel):
    url: Annotated[str, Field(pattern=r"^https?://\S+$", description="Where you fetched it.")]
    content: Annotated[str, Field(max_length=2_000_000, description="Word for word: HTML, Markdown or text.")]
    date: Annotated[datetime.date | None, Field(description="The page's own date, if it shows one.")] = None


def supplied_source(pages: Sequence[SuppliedPage]) -> SourceSpec:
    def make(context: SourceContext) -> Library:
        context.report.note(
            "Evidence from the source `caller` was supplied by the caller, and not fetched by stilltrue."
        )
        library = context.library()
        library.add(
            Page(location=page.url, content=page.content, date=page.date, tier=SUPPLIED_TIER)
            for page in pages
            if text_digest(page.content) != context.document_digest
        )
        return library

    return SourceSpec(name="caller", factory=make, tier=SUPPLIED_TIER)
