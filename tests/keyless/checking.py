"""A claim about the made-up product Ferry, run through the real critic, search and engine."""

from pathlib import Path

import pytest

from stilltrue.testing import check_text

EVIDENCE = Path(__file__).with_name("evidence")
JUDGES = ["rules", pytest.param("local", marks=pytest.mark.model)]
DEFAULTS = "| Setting | Default |\n|---|---|\n"


def checked(text, judge, evidence=EVIDENCE):
    result = check_text(f"# Notes on Ferry\n\n{text}\n", evidence=[evidence], judge=judge)
    assert not [limit for limit in result.limits if "verifier" in limit or "stood in" in limit]
    return result


def claim_of(text, judge, evidence=EVIDENCE):
    return checked(text, judge, evidence).claims[-1]
