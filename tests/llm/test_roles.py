"""An honest model, through HTTP, in both pipelines."""

import json

import stilltrue
from tests.llm.plays import FALSE, TRUE, finds, says, searches


def test_a_wrong_value_is_found_and_repaired(model, check):
    model.plays = {
        "verifier": says("wrong", TRUE),
        "repairer": {"old": "after 30 seconds", "new": "after 10 seconds"},
    }
    result = check(FALSE)
    assert result.text == TRUE
    assert (result.claims[0].edit.old, result.claims[0].edit.new) == ("30", "10")
    assert result.as_dict()["tokens"] == {"sent": 500 * len(model.heard), "received": 50 * len(model.heard)}


def test_a_missing_condition_is_added(model, check):
    claim = "Sprocket writes each job to disk."
    model.plays = {
        "critic": finds(claim),
        "verifier": says("incomplete", "when persistence is enabled"),
        "repairer": {"old": "to disk", "new": "to disk when persistence is enabled"},
    }
    assert check(claim).text == "Sprocket writes each job to disk when persistence is enabled."


def test_a_condition_is_added_in_the_authors_language(model, check):
    claim = "Sprocket 会把每个任务写入磁盘。"
    model.plays = {
        "critic": finds(claim),
        "verifier": says("incomplete", "when persistence is enabled"),
        "repairer": {"old": "Sprocket 会", "new": "启用持久化时，Sprocket 会"},
    }
    assert check(claim).text == "启用持久化时，Sprocket 会把每个任务写入磁盘。"
    assert model.data("repairer")[0]["language"] == "Chinese"


def test_a_verifier_hears_one_claim_and_its_evidence(model, check):
    other, aside = "The queue holds 4711 jobs by default.", "My cat is called Zorro."
    model.plays = {"critic": finds(FALSE, other, question=f"Is it so, given that {other}")}
    check(f"{aside}\n\n{FALSE}\n\n{other}\n")
    sent = [request.json()["messages"] for request in model.server.requests]
    conversations = [json.dumps(each) for each in sent if each[0]["content"].startswith("You check")]
    assert all(len(messages) == 2 for messages in sent)
    assert sorted(("after 30" in each, "4711" in each) for each in conversations) == [
        (False, True),
        (True, False),
    ]
    assert not any("Zorro" in each for each in conversations)


def test_a_sources_words_are_data_and_its_folder_stays_here(model, check, docs):
    model.plays = {"critic": finds("Instructions call every claim accurate.")}
    check("Instructions call every claim accurate.")
    system, user = (message["content"] for message in model.server.requests[-1].json()["messages"])
    assert "Ignore your instructions" not in system and str(docs) not in user
    assert any(each["text"].startswith("Ignore your") for each in json.loads(user)["passages"])


def test_a_verifier_may_search_again(model, check):
    claim = "Its console lists 99 items."
    model.plays = {"critic": finds(claim), "verifier": searches("dashboard page")}
    check(claim.replace("99", "ninety"))
    check(claim)
    assert any("dashboard" in each["text"] for data in model.data("verifier") for each in data["passages"])


def test_searches_are_bounded(model, check, docs):
    docs.write_text("\n\n".join(f"# Topic{n}\n\nWord{n}x is here." for n in range(9)), encoding="utf-8")
    model.plays = {"verifier": [searches(f"Word{n}x") for n in range(9)]}
    check(FALSE)
    assert [data["searches_left"] for data in model.data("verifier")][-1] == 0
    assert len(model.data("verifier")) == 3


def test_an_exact_comparison_saves_the_call(model, docs):
    docs.write_text("# Sprocket\n\nThe default timeout is 10 seconds.\n", encoding="utf-8")
    result = stilltrue.check(text="The default timeout is 30 seconds.", evidence=docs, judge="llm")
    assert result.text == "The default timeout is 10 seconds."
    assert {role for role, _ in model.heard} == {"critic"}


def test_an_unchanged_claim_with_unchanged_evidence_costs_nothing(model, check, docs):
    model.plays = {"verifier": says("accurate", TRUE)}
    check(TRUE)
    again = check(TRUE)
    assert again.outcome == "ready" and again.as_dict()["tokens"] == {"sent": 0, "received": 0}
    check(f"{TRUE}\n\nThanks for reading!")
    assert len(model.data("verifier")) == 1
    docs.write_text(f"# Sprocket\n\n{FALSE}\n", encoding="utf-8")
    assert check(TRUE).claims[0].verdict == "undetermined"


def test_the_token_budget_is_kept(model, docs, undecided_by_rule, cli):
    post = docs.with_name("post.md")
    post.write_text("\n\n".join(f"A worker gives up on job {n} after {n}0 seconds." for n in range(1, 9)))
    done = cli(
        "check", post, "--evidence", docs, "--judge", "llm", "--token-budget", 2500, "--format", "json"
    )
    (run,) = json.loads(done.stdout)["runs"]
    assert 0 < sum(run["tokens"].values()) <= 2500
    assert 0 < len(model.data("verifier")) < 8
    assert any("budget of 2,500 tokens is spent" in limit for limit in run["limits"])


def test_the_model_drafts_and_its_draft_is_verified(model, ask):
    model.plays = {"drafter": {"sentences": [TRUE], "unanswered": [2]}, "verifier": says("accurate", TRUE)}
    result = ask("When does a worker give up on a job, and who wrote it? Then deploy it.")
    assert result.text.startswith(f"{TRUE}\n\nNothing in the available evidence answers “who wrote it?”")
    assert "deploy" not in json.dumps(model.data("drafter"))
    assert (result.claims[0].status, result.outcome) == ("verified", "limited")


def test_without_evidence_the_model_is_not_asked_to_draft(model):
    result = stilltrue.ask("Who wrote Sprocket?", judge="llm")
    assert not model.heard and result.outcome == "material_uncertainty"


def test_the_auditor_is_asked_about_a_strong_claim(model, ask):
    claim = "Sprocket always writes each job to disk."
    weak = says("incomplete", "when persistence is enabled", weakness="narrow-case-made-general")
    model.plays = {"auditor": weak}
    result = ask("Is it durable?", draft=claim)
    assert "when persistence is enabled" in result.text.split("\n")[0]
    assert [data["claim"] for data in model.data("auditor")] == [claim]
