"""For a plugin's own tests: fakes, runs through the real engine, and contracts to inherit."""

from stilltrue.testing.contracts import CategoryContract, PluginContract, SourceContract
from stilltrue.testing.fakes import FakeHttp, FakePlugin, FakeProvider, FakeSource, FakeVerifier
from stilltrue.testing.running import check_claim, check_text, source_context

__all__ = [
    "CategoryContract",
    "FakeHttp",
    "FakePlugin",
    "FakeProvider",
    "FakeSource",
    "FakeVerifier",
    "PluginContract",
    "SourceContract",
    "check_claim",
    "check_text",
    "source_context",
]
