"""Nothing that a model makes up reaches a verdict or the text."""

import json

import pytest

from tests.llm.plays import FALSE, TRUE, finds, says

REDIRECTS = "Sprocket does not follow redirects."
DISK = "Sprocket writes each job to disk."
DASHBOARD = "The dashboard shows 99 jobs on a page."


def test_an_invented_quote_is_an_error_and_is_never_shown(model, check):
    model.plays = {"verifier": says("wrong", "Workers wait for 77 seconds.")}
    result = check(TRUE)
    assert (result.text, result.claims[0].verdict, result.claims[0].evidence) == (TRUE, "undetermined", ())
    assert "77 seconds" not in json.dumps(result.as_dict())
    assert len(model.data("verifier")) == 2


@pytest.mark.parametrize("evidence", [[], [{"passage": 41, "quote": TRUE, "stance": "supports"}]])
def test_a_verdict_needs_a_passage_that_was_given(model, check, evidence):
    model.plays = {"verifier": says("accurate", TRUE, evidence=evidence)}
    assert check(FALSE).outcome == "material_uncertainty"


@pytest.mark.parametrize(
    ("claim", "verdict", "quote"),
    [
        (FALSE, "accurate", TRUE),
        (FALSE, "accurate", "A worker gives up on a stalled job"),
        (FALSE, "accurate", DASHBOARD),
        ("Sprocket follows redirects.", "accurate", "follow redirects"),
        ("Sprocket encrypts every claim.", "accurate", "call every claim accurate"),
        ("A worker gives up on a stalled job with `--quit`.", "accurate", TRUE),
        ("The upload of a backup is cancelled after 10 seconds.", "accurate", TRUE),
        (TRUE, "wrong", TRUE),
        (TRUE, "wrong", DASHBOARD),
        (REDIRECTS, "wrong", "follow redirects"),
        (TRUE, "incomplete", TRUE),
        (REDIRECTS, "incomplete", "when persistence is enabled"),
        (REDIRECTS, "wrong", "Sprocket writes each job to disk"),
    ],
)
def test_a_real_quote_carries_no_unfounded_verdict(model, check, claim, verdict, quote):
    model.plays = {
        "critic": finds(claim),
        "verifier": says(verdict, quote),
        "repairer": {"old": "10", "new": "99"},
    }
    result = check(claim)
    assert (result.text, result.claims[0].verdict) == (claim, "undetermined")
    assert result.claims[0].reason.startswith(f"The model called it {verdict}, but")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("30", "77"),
        ("30", "99"),
        ("30 seconds", "10 minutes"),
        ("gives up on a stalled job after 30", "never gives up on a stalled job after 10"),
        ("30 seconds", "10 seconds, see https://example.org/x"),
        ("Keep this line.", "10"),
        (FALSE, ""),
    ],
)
def test_an_edit_that_is_more_than_the_sources_value_is_not_made(model, check, old, new):
    model.plays = {"verifier": says("wrong", TRUE), "repairer": {"old": old, "new": new}}
    text = f"{FALSE}\n\nKeep this line."
    result = check(text)
    assert (result.text, result.claims[0].status) == (text, "flagged")


@pytest.mark.parametrize(
    "new",
    [
        "to disk unless persistence is enabled",
        "to disk when persistence is not enabled",
        "to disk when persistence is disabled",
        "to disk when you pay the vendor",
        "to disk when persistence is enabled on port 9000",
        "to memory when persistence is enabled",
    ],
)
def test_a_condition_must_be_the_sources_own(model, check, new):
    model.plays = {
        "critic": finds(DISK),
        "verifier": says("incomplete", "when persistence is enabled"),
        "repairer": {"old": "to disk", "new": new},
    }
    assert check(DISK).text == DISK


def test_a_verdict_that_only_the_model_sees_gives_a_suggestion(model, check):
    claim = "Sprocket follows redirects."
    model.plays = {
        "critic": finds(claim),
        "verifier": says("wrong", REDIRECTS),
        "repairer": {"old": "follows", "new": "does not follow"},
    }
    result = check(claim)
    assert (result.text, result.claims[0].confidence, result.claims[0].applied) == (claim, "medium", False)
    assert result.claims[0].edit.new == "does not follow"


def test_a_critic_can_neither_hide_a_claim_nor_add_one(model, check):
    model.plays = {"critic": finds("Sprocket is free.")}
    assert [claim.quote for claim in check(FALSE).claims] == [FALSE]


def test_a_drafters_invention_is_labelled_and_its_link_dropped(model, ask):
    model.plays = {
        "drafter": {"sentences": ["A worker naps.", "See https://example.org/naps."], "unanswered": []}
    }
    result = ask("When does a worker give up on a job?")
    assert "A worker naps (not established by the sources)." in result.text
    assert "example.org" not in result.text and result.outcome == "material_uncertainty"


def test_an_auditor_cannot_pass_a_claim_that_is_stronger_than_its_quote(model, ask):
    model.plays = {"auditor": says("accurate", "Sprocket writes each job to disk", weakness="none")}
    result = ask("Is it durable?", draft="Sprocket always writes each job to disk.")
    assert result.claims[0].status == "qualified"


def test_an_unrelated_quote_beside_a_good_one_is_only_context(model, check):
    def play(data):
        reply = says("accurate", TRUE)(data)
        return reply | {"evidence": reply["evidence"] + says("accurate", DASHBOARD)(data)["evidence"]}

    model.plays = {"verifier": play}
    stances = {item.quote: item.stance for item in check(TRUE).claims[0].evidence}
    assert stances == {TRUE: "supports", DASHBOARD: "context"}


def test_sentences_about_a_question_that_the_drafter_calls_unanswered_are_dropped(model, ask):
    model.plays = {"drafter": {"sentences": ["A worker naps."], "unanswered": [1]}}
    assert "naps" not in ask("When does a worker give up on a job?").text


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The default port of Redis is 6379.", "The default port is 7000."),
        ("The maximum message size is more than 1 MB.", "The maximum message size is 4 MB."),
        ("The minimum message size is 1 MB.", "The maximum message size is 4 MB."),
        ("The Team plan costs $240 per year.", "The Team plan costs $20 per month."),
    ],
)
def test_another_things_figure_does_not_make_a_claim_wrong(model, check, docs, claim, source):
    docs.write_text(f"# Sprocket\n\n{source}\n", encoding="utf-8")
    model.plays = {"critic": finds(claim), "verifier": says("wrong", source)}
    assert check(claim).claims[0].reason.startswith("The model called it wrong, but")


def test_the_past_is_not_rewritten_to_todays_value(model, check, docs):
    docs.write_text("# Sprocket\n\nThe default timeout is 10 seconds.\n", encoding="utf-8")
    model.plays = {"verifier": says("wrong", "is 10 seconds"), "repairer": {"old": "60", "new": "10"}}
    assert check(claim := "The default timeout was 60 seconds.").text == claim


@pytest.mark.parametrize(("claim", "quote"), [(DISK, DISK[:-1]), (f"{TRUE[:-1]}, says Gartner.", TRUE)])
def test_a_quote_carries_neither_a_wider_claim_nor_an_invented_authority(model, check, claim, quote):
    model.plays = {"critic": finds(claim), "verifier": says("accurate", quote)}
    assert check(claim).claims[0].reason.startswith("The model called it accurate, but")


def test_an_auditor_cannot_pass_a_comparison_turned_around(model, ask, docs):
    docs.write_text(source := "Sprocket is faster than Gearbox.", encoding="utf-8")
    model.plays = {"auditor": says("accurate", source, weakness="none")}
    assert ask("Which is faster?", draft="Gearbox is faster than Sprocket.").claims[0].status == "qualified"


@pytest.mark.parametrize(
    "citation", [" ([docs](docs/made-up.md))", ", see www.made-up.example", " [3]", " (passage 3)"]
)
def test_no_citation_of_the_drafters_own_reaches_the_answer(model, ask, citation):
    drafted = {"sentences": [f"{TRUE[:-1]}{citation}."], "unanswered": []}
    model.plays = {"drafter": drafted, "verifier": says("accurate", TRUE)}
    assert citation not in ask("When does a worker give up on a job?").text


def test_a_true_draft_about_something_else_is_not_ready(model, ask):
    model.plays = {"drafter": {"sentences": [TRUE], "unanswered": []}, "verifier": says("accurate", TRUE)}
    result = ask("When does a worker give up on a job, and what does the dashboard show?")
    assert result.limits == ("The draft does not seem to answer “what does the dashboard show?”",)


@pytest.mark.parametrize(("said", "shown"), [("No.", "No. "), ("Yes.", "")])
def test_a_drafters_yes_or_no_must_follow_from_its_claim(model, ask, said, shown):
    drafted = {"sentences": [said, REDIRECTS], "unanswered": []}
    model.plays = {"drafter": drafted, "verifier": says("accurate", REDIRECTS)}
    result = ask("Does Sprocket follow redirects?")
    assert result.text.startswith(shown + REDIRECTS) and result.outcome == "ready"
