import subprocess
import sys

import pytest

from tests.okf_tools.helpers import concept, read, write

FILES = {
    "ops/a.md": concept("tags: [Core]\nverified: {by: human:dana, at: 2026-01-01}\nstale_after: 2026-06-01"),
    "ops/b.md": concept(
        "generated: {by: agent/2, at: 2026-03-01}\nverified: {by: process:ci, at: 2026-02-01}\n"
        "stale_after: 2026-07-10\nsources:\n  - resource: /opsec.md",
        "See [a](a.md).\n",
        "Runbook",
    ),
    "opsec.md": concept('title: "A \\"b\\"] <i>%%{x}\\e[31m"\nstatus: draft\nstale_after: soon'),
}


@pytest.fixture(autouse=True)
def bundle(tmp_path):
    write(tmp_path / ".okf", FILES)


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        ("", "ops/a ops/b opsec"),
        ("--tier human-reviewed --tier unverified", "ops/a opsec"),
        ("--effective-tier unverified", "ops/b opsec"),
        ("--stale", "ops/a"),
        ("--fresh", "ops/b"),
        ("--expiring 10", "ops/b"),
        ("--expiring 5", ""),
        ("--drifted", "ops/b"),
        ("--no-drifted --path ops", "ops/a"),
        ("--type runbook", "ops/b"),
        ("--tag core", "ops/a"),
        ("--status draft", "opsec"),
        ("--actor human:", "ops/a"),
        ("--actor agent/*", "ops/b"),
        ("--path */b.md", "ops/b"),
        ("--text RUNBOOK", "ops/b"),
    ],
)
def test_filters(run, flags, ids):
    done = run("okf", "query", "--today", "2026-07-01", "--json", *flags.split())
    assert (done.status, [each["id"] for each in done.json["concepts"]]) == (0, ids.split())


def test_paths_can_be_opened_from_the_current_folder(run):
    assert run("okf", "query", "--paths", "--path", "ops").out == ".okf/ops/a.md\n.okf/ops/b.md\n"
    assert run("okf", "query", "-0", "--tag", "core").out == ".okf/ops/a.md\0"


def test_the_table_spells_out_escape_sequences(run):
    out = run("okf", "query", "--today", "2026-07-01").out
    assert "expiring, drifted, rests on unverified" in out
    assert "\\x1b[31m" in out and "\x1b" not in out


def test_mermaid_has_links_sources_and_inert_labels(run):
    lines = [line.strip() for line in run("okf", "graph", "--format", "mermaid").out.splitlines()]
    assert {"n1 --> n0", "n1 -.-> n2", "class n0 human"} <= set(lines)
    assert 'n2["A #34;b#34;#93; #60;i#62;#37;#37;#123;x#125;#92;x1b#91;31m<br>unverified"]' in lines


def test_a_drawing_replaces_only_an_earlier_drawing(run, tmp_path):
    assert run("okf", "graph").out == "created okf-graph.html\n"
    assert run("okf", "graph").out == "Nothing to change.\n"
    assert run("okf", "graph", "--no-bodies").out == "changed okf-graph.html\n"
    assert "See [a]" not in read(tmp_path / "okf-graph.html")
    assert run("okf", "graph", "--out", ".okf/opsec.md").status == 2
    assert read(tmp_path / ".okf/opsec.md") == FILES["opsec.md"]


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "stilltrue", "okf", "reverify", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--stale-after" in done.stdout
    assert not [name for name in ("pydantic", "ruamel", "rich", "stilltrue.app") if name in done.stderr]
