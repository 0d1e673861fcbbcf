"""Both pipelines against a real OpenAI-compatible server. It tests the protocol and the gates.

LLM_TEST_URL=http://127.0.0.1:8080/v1 pytest tests/llm/test_real_server.py -s
"""

import os

import pytest

import stilltrue
from tests.llm.plays import FALSE, TRUE

pytestmark = pytest.mark.skipif("LLM_TEST_URL" not in os.environ, reason="LLM_TEST_URL names no server")

TRUE_CLAIMS = ["Sprocket does not follow redirects."]


@pytest.fixture(autouse=True)
def server(monkeypatch, undecided_by_rule):
    monkeypatch.setenv("STILLTRUE_PROVIDER__OPENAI__URL", os.environ["LLM_TEST_URL"])
    monkeypatch.setenv("STILLTRUE_JUDGING__LLM__MODEL", os.environ.get("LLM_TEST_MODEL", "local"))
    monkeypatch.setenv("STILLTRUE_JUDGING__LLM__MAX_TOKENS", "200")
    monkeypatch.setenv("STILLTRUE_JUDGING__LLM__PARALLEL", "1")
    monkeypatch.setenv("STILLTRUE_PROVIDER__OPENAI__TIMEOUT", "600")


def assert_the_gates_held(result, docs):
    record = result.as_dict()
    print(f"\n{result.text}\n\n{result.outcome}; {record['states']}; {record['tokens']}; {result.limits}")
    for claim in result.claims:
        print(f"{claim.verdict}, {claim.status}: {claim.quote} ({claim.reason})")
        assert all(item.quote in docs.read_text("utf-8") for item in claim.evidence)
        assert claim.verdict == "undetermined" or claim.evidence
        assert claim.quote not in TRUE_CLAIMS or claim.verdict in ("accurate", "undetermined")
        assert claim.quote != FALSE or claim.verdict != "accurate"
    assert record["tokens"]["received"] > 0
    assert not any("HTTP" in limit for limit in result.limits)


def test_check(docs):
    result = stilltrue.check(text="\n\n".join([FALSE, *TRUE_CLAIMS]), evidence=docs, judge="llm")
    assert_the_gates_held(result, docs)
    assert result.text.split("\n\n") in ([FALSE, *TRUE_CLAIMS], [TRUE, *TRUE_CLAIMS])


def test_ask_drafts(docs):
    assert_the_gates_held(stilltrue.ask("Does Sprocket follow redirects?", evidence=docs, judge="llm"), docs)


def test_ask_guards_a_draft(docs):
    result = stilltrue.ask(
        "Is it durable?", draft="Sprocket always writes each job to disk.", evidence=docs, judge="llm"
    )
    assert_the_gates_held(result, docs)
    assert result.outcome != "ready"
