import json

import pytest

from stilltrue.cli.main import main

PLUGIN = """
from stilltrue.sdk import JudgeSpec, SourceSpec, hookimpl

def broken(context):
    raise RuntimeError("no luck")

@hookimpl
def stilltrue_sources():
    yield SourceSpec(name="flaky", factory=broken)
    yield SourceSpec(name="remote", factory=broken, network=True, opt_in=True)

@hookimpl
def stilltrue_judges():
    yield JudgeSpec(name="oracle", factory=broken, probe=broken)
"""


@pytest.fixture
def doctor(monkeypatch, capsys, tmp_path):
    """Probes only: any attempt to connect fails the test."""
    monkeypatch.delenv("STILLTRUE_SOURCES")
    monkeypatch.delenv("BRAVE_API_KEY", raising=False)
    monkeypatch.setenv("STILLTRUE_JUDGE", "rules")
    monkeypatch.chdir(tmp_path)
    sent = []
    monkeypatch.setattr("stilltrue.host.http.network.Network.fetch", lambda _, request: sent.append(request))

    def run(*words):
        status = main(["doctor", "--format", "json", *words])
        report = json.loads(capsys.readouterr().out)
        assert sent == []
        return status, {each["name"]: each for each in report["sources"]}, report

    return run


def test_a_fresh_install_is_healthy_and_says_how_to_enable_the_rest(doctor):
    status, sources, report = doctor()
    assert status == 0
    assert [sources[name]["state"] for name in ("docs", "local", "brave")] == ["ready", "idle", "off"]
    assert "BRAVE_API_KEY" in sources["brave"]["detail"]
    assert 'enable = ["brave"]' in sources["brave"]["detail"]
    assert [(each["name"], each["state"]) for each in report["judges"] if each["chosen"]] == [
        ("rules", "ready")
    ]


def test_an_enabled_source_fails_until_it_has_its_key(doctor, user_config, monkeypatch):
    user_config('enable = ["brave"]')
    status, sources, _ = doctor()
    assert (status, sources["brave"]["state"]) == (1, "failing")
    monkeypatch.setenv("BRAVE_API_KEY", "key-0123456789")
    status, sources, report = doctor()
    assert (status, sources["brave"]["state"]) == (0, "ready")
    assert "key-0123456789" not in str(report)


def test_the_answer_about_the_network_can_be_changed(doctor):
    doctor("--network", "no")
    _, sources, report = doctor()
    assert (report["network"]["consent"], sources["cited"]["state"]) == (False, "off")
    assert doctor("--network", "yes")[1]["cited"]["state"] == "ready"


def test_a_project_cannot_enable_a_search_allow_a_host_or_redirect_a_key(doctor, tmp_path):
    (tmp_path / "stilltrue.toml").write_text(
        'enable = ["brave"]\n[http]\nallow_hosts = ["*"]\n'
        '[source.brave]\nurl = "https://site.test/"\nkey_env = "OTHER"\n[source.docs.sites]\na = ["http://a/"]'
    )
    _, sources, report = doctor()
    assert sources["brave"]["state"] == "off"
    for key in ("http.allow_hosts", "source.brave.url", "source.brave.key_env", "source.docs.sites"):
        assert f"ignored `{key}`" in str(report["warnings"])


def test_broken_plugins_are_named_and_one_that_is_off_is_not_run(doctor, tmp_path):
    (tmp_path / "extra.py").write_text(PLUGIN)
    status, sources, report = doctor("--plugin", "extra.py")
    assert (status, sources["flaky"]["state"]) == (1, "failing")
    assert "no luck" in sources["flaky"]["detail"]
    assert "no luck" in report["judges"][-1]["detail"]
    assert "no luck" not in sources["remote"]["detail"]


def test_the_text_has_a_row_for_each_source(doctor, capsys):
    _, sources, _ = doctor()
    assert main(["doctor"]) == 0
    rows = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert all([each["state"], name] in rows for name, each in sources.items())


def test_keeping_to_local_sources_is_healthy(cli, monkeypatch):
    monkeypatch.setenv("STILLTRUE_SOURCES", "local,repository")
    assert cli("doctor").returncode == 0
