import stilltrue_codeowners as plugin

from stilltrue.testing import ActorContract, audit_actor

FILES = {
    ".github/CODEOWNERS": """# @former left
*            @Dana lee@example.com   # @commented
/my\\ docs/   @acme/docs
[Data Team][2] @acme/data
"""
}
TRUSTING = {"audit": {"trust_rules": ["codeowners-teams"]}}


class TestContract(ActorContract):
    plugin = plugin
    files = FILES
    settings = TRUSTING
    valid = ("human:dana", "human:lee@example.com", "team:docs", "team:acme/data", "process:nightly")
    invalid = ("human:former", "human:commented", "human:docs", "team:dana", "human:*", "human:Team][2]")


def test_a_near_miss_is_told_the_listed_id():
    (finding,) = audit_actor("human:danna", plugin, files=FILES).findings
    assert "which has `dana`" in finding.message


def test_a_team_counts_as_human_only_if_the_user_allows_it():
    assert audit_actor("team:docs", plugin, files=FILES).concepts["note"].tier == "machine-confirmed"
    trust = audit_actor("team:docs", plugin, files=FILES, settings=TRUSTING).concepts["note"]
    assert (trust.tier, trust.spec_tier, trust.rule) == (
        "human-reviewed",
        "machine-confirmed",
        "codeowners-teams",
    )


def test_a_roster_takes_the_place_of_codeowners(tmp_path):
    (roster := tmp_path / "people.txt").write_text("human:sam  # on call\r\n", encoding="utf-16")
    options = {"files": FILES, "settings": {"actor": {"codeowners-people": {"roster": str(roster)}}}}
    assert not audit_actor("human:sam", plugin, **options).findings
    assert audit_actor("human:dana", plugin, **options).findings


def test_without_a_list_the_audit_says_what_it_could_not_check():
    result = audit_actor("human:dana", plugin)
    assert not result.findings and "there is no CODEOWNERS" in " ".join(result.limits)
