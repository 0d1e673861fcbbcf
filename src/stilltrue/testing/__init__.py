"""For a plugin's own tests: fakes, runs through the real engine, and contracts to inherit."""

from stilltrue.testing.auditing import audit_actor, audit_files
from stilltrue.testing.contracts import ActorContract, CategoryContract, PluginContract, SourceContract
from stilltrue.testing.fakes import FakeHttp, FakePlugin, FakeProvider, FakeSource, FakeVerifier
from stilltrue.testing.running import check_claim, check_text, source_context

__all__ = [
    "ActorContract",
    "CategoryContract",
    "FakeHttp",
    "FakePlugin",
    "FakeProvider",
    "FakeSource",
    "FakeVerifier",
    "PluginContract",
    "SourceContract",
    "audit_actor",
    "audit_files",
    "check_claim",
    "check_text",
    "source_context",
]
