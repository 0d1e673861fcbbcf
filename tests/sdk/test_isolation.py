import json
import threading
from pathlib import Path

import pytest

from stilltrue.host.discovery import Found
from stilltrue.host.plugins import Registry
from tests.support.judging import FLAGS

HEAD = "import sys, threading\nfrom stilltrue.sdk import *\nhang = lambda *_: threading.Event().wait()\n"


def sources(spec):
    return f"@hookimpl\ndef stilltrue_sources(): return [{spec}]"


def source(body):
    return f"""
class Source:
    {body}
@hookimpl
def stilltrue_sources():
    return [SourceSpec(name="broken", factory=lambda context: Source())]
"""


def category(fields):
    return f"""
@hookimpl
def stilltrue_categories():
    return [Category(name="broken", kind=Kind.STABLE, {fields})]
"""


def exact(check):
    return f"""
@hookimpl
def stilltrue_exact_checks():
    return [ExactCheckSpec(name="broken", factory=lambda context: {check})]
"""


FAULTS = {
    "raise ValueError('at import')": "ValueError: at import",
    "def broken(:": "SyntaxError",
    "sys.exit(3)": "exit(3)",
    "REQUIRES_SDK = 99": "needs SDK version 99",
    "def stilltrue_sources(): return []": "@hookimpl",
    "@hookimpl\ndef stilltrue_source(): return []": "Did you mean `stilltrue_sources`",
    "@hookimpl\ndef stilltrue_sources(config): return []": "config",
    sources("42"): "must return a list of `SourceSpec`",
    sources("SourceSpec(name='local', factory=print)"): "is taken",
    sources("SourceSpec(name='broken', factory=print, config=3)"): "config",
    sources("SourceSpec(name='broken', factory=print, tier=0)"): "tier",
    category("fresh_days='30'"): "fresh_days",
    source("def __init__(self): 1 / 0"): "ZeroDivisionError",
    source("def probe(self): return 'yes'"): "Probe",
    source("def search(self, query): raise SourceUnavailable('it is down')"): "unavailable: it is down",
    source("async def search(self, query): 1 / 0"): "ZeroDivisionError",
    source("def search(self, query): return 42"): "returned int",
    source("def search(self, query): return ['words']"): "returned str",
    source("search = hang"): "no answer within 2 s",
    exact("lambda statement, search: 'wrong'"): "returned str",
    exact("hang"): "no answer within 2 s",
}


@pytest.mark.parametrize(("code", "cause"), FAULTS.items(), ids=list(FAULTS.values()))
def test_a_broken_plugin_is_one_limit_and_the_run_goes_on(cli, monkeypatch, code, cause):
    monkeypatch.setenv("STILLTRUE_PLUGIN_TIMEOUT", "2" if "no answer" in cause else "60")
    Path("broken.py").write_text(HEAD + code)
    names = "fake,broken" if "class Source" in code else "fake"
    done = cli(
        "check",
        "-",
        *FLAGS,
        "--sources",
        names,
        "--plugin",
        "broken.py",
        "--format",
        "json",
        stdin=b"Port 80.",
    )
    (run,) = json.loads(done.stdout)["runs"]
    (limit,) = run["limits"]
    assert "broken" in limit and cause in limit and "\n" not in limit
    assert (run["claims"][0]["verdict"], run["outcome"], done.returncode) == ("accurate", "limited", 0)


def test_a_category_that_raises_spots_nothing(cli):
    Path("broken.py").write_text(HEAD + category("spot=lambda statement: 1 / 0"))
    done = cli("check", "-", "--judge", "rules", "--plugin", "broken.py", stdin=b"The default port is 80.")
    assert "Category broken failed: ZeroDivisionError" in done.stdout and "of 1 claim" in done.stdout


def test_a_judge_that_cannot_be_made_is_stood_in_for(cli):
    hook = "@hookimpl\ndef stilltrue_judges(): return [JudgeSpec(name='broken', factory=lambda _: None)]"
    Path("broken.py").write_text(HEAD + hook)
    done = cli("check", "-", "--judge", "broken", "--plugin", "broken.py", stdin=b"The default port is 80.")
    assert "Judge broken failed" in done.stdout and "`rules` judge stood in" in done.stdout


def test_what_a_plugin_prints_stays_out_of_a_machine_format(cli):
    Path("noisy.py").write_text(
        HEAD + "print('hello')\n" + source("def search(self, q): return [print('hi')][1:]")
    )
    done = cli(
        "check",
        "-",
        *FLAGS,
        "--sources",
        "broken",
        "--plugin",
        "noisy.py",
        "--format",
        "json",
        stdin=b"Port 80.",
    )
    assert json.loads(done.stdout)["schema"] == 1
    assert "hello" in done.stderr


def test_a_plugin_that_hangs_at_import_is_left_behind():
    release = threading.Event()
    registry = Registry().load([Found("slow", "a file", "", release.wait)], timeout=0.01)
    release.set()
    assert "no answer" in registry.problems[0]
