import pytest

from stilltrue.model.errors import Cancelled
from stilltrue.model.events import ClaimAssessed
from stilltrue.sdk import Action, Candidate, Draft, Edit, Statement, Verdict
from stilltrue.testing import FakeVerifier
from tests.ask.scripted import (
    Auditor,
    Failing,
    NoRepairs,
    NoSources,
    Rewriting,
    asked,
    dated_source,
    pipeline,
)
from tests.support.judging import SCRIPT


def statuses(view):
    return [row.status for row in view.ledger]


def body(view):
    return view.final_text


def test_a_draft_is_edited_in_its_span_and_the_answer_is_dated_and_cited():
    view = asked(draft="The timeout is 30 seconds.\n\nEnjoy!")
    assert view.answer == (
        "The timeout is 10 seconds.\n\nEnjoy!\n\n"
        "As of 2026-07-01. Claims decided: 1 of 1. Sources searched: fake.\n\n"
        "Sources:\n- fake.md:1"
    )


def test_an_action_reaches_neither_a_source_nor_a_judge():
    view = asked("Buy the annual plan", "The timeout is 30 seconds.", sources=(source := NoSources()))
    assert not source.queries and not view.rows
    assert "Not performed: “Buy the annual plan”" in view.answer and "separate approval" in view.answer


def test_without_sources_what_perishes_is_labelled():
    view = asked(draft="The timeout is 10 seconds.\nIt costs 5 now.", sources=NoSources())
    assert body(view) == "The timeout is 10 seconds.\nIt costs 5 now (not verified as of 2026-07-01)."
    assert statuses(view) == ["unverifiable", "qualified"]
    assert view.answer.startswith("Caution: this answer could not be confirmed.")


def test_the_retry_costs_no_dispatch_and_repeats_only_what_failed():
    verifier = Failing(1, FakeVerifier(SCRIPT))
    view = asked(draft="The timeout is 10 seconds.\nThe port is 80.", verifier=verifier)
    assert verifier.calls == 3
    assert [(each.dispatches_left, each.retries_left) for each in view.audits[:2]] == [(2, 1), (2, 0)]


def test_reruns_take_flagged_rows_only_and_then_close_them():
    verifier = FakeVerifier(SCRIPT)
    view = asked(draft="The timeout is 30 seconds.\nThe port is 80.", verifier=verifier, repairer=NoRepairs())
    assert [each.quote for each in verifier.statements].count("The port is 80.") == 1
    assert len(verifier.statements) == 4
    assert statuses(view) == ["unverifiable", "verified"]
    assert "Unresolved:\n- “The timeout is 30 seconds.” is contradicted by fake.md:1" in view.answer


def test_a_second_look_cannot_clear_a_wrong_claim():
    class Relenting:
        def verify(self, statement, search):
            verdict = Verdict.ACCURATE if statement.question else Verdict.WRONG
            return FakeVerifier({"30": verdict}).verify(statement, search)

    assert asked(draft="The timeout is 30 seconds.", verifier=Relenting()).outcome == "material_uncertainty"


def test_repairs_that_were_made_survive_a_spent_budget():
    verifier = FakeVerifier({"blue": Verdict.WRONG} | SCRIPT)
    assert body(asked(draft="The timeout is 30 seconds.\nIt is blue.", verifier=verifier)).startswith(
        "The timeout is 10"
    )


def test_an_unsure_replacement_is_shown_and_not_made():
    view = asked(draft="The timeout is now 30 seconds.")
    assert body(view) == "The timeout is now 30 seconds (a source says otherwise: 10)."
    assert view.outcome == "material_uncertainty"


def test_an_undated_source_for_a_perishable_claim_is_a_limit():
    assert "not known to be recent" in asked(draft="The timeout is now 10 seconds.").answer
    assert asked(draft="The timeout is now 10 seconds.", sources=dated_source()).outcome == "ready"


def test_three_decisions_are_examined_and_the_rest_labelled():
    auditor = Auditor({"best": Verdict.ACCURATE})
    view = asked("Which is best?", "\n".join(f"{name} is best." for name in "ABCDE"), auditor=auditor)
    assert len(auditor.statements) == 3
    assert statuses(view) == ["verified"] * 3 + ["qualified"] * 2
    assert body(view).endswith("D is best (not reviewed).\nE is best (not reviewed).")


@pytest.mark.parametrize(
    ("recency", "audit", "stands"),
    [
        (Verdict.ACCURATE, Verdict.INCOMPLETE, Verdict.INCOMPLETE),
        (Verdict.INCOMPLETE, Verdict.ACCURATE, Verdict.INCOMPLETE),
        (Verdict.UNDETERMINED, Verdict.ACCURATE, Verdict.UNDETERMINED),
        (Verdict.ACCURATE, Verdict.UNDETERMINED, Verdict.UNDETERMINED),
    ],
)
def test_the_stricter_audit_stands(recency, audit, stands):
    view = asked(draft="It is best now.", verifier=FakeVerifier({"": recency}), auditor=Auditor({"": audit}))
    assert [row.verdict for row in view.ledger] == [stands]
    assert statuses(view) == ["qualified"]


def test_a_yes_falls_with_the_claim_that_it_rested_on():
    view = asked("Is the timeout 30 seconds?", "Yes!\nThe timeout is 30 seconds.")
    assert body(view) == "The timeout is 10 seconds."


@pytest.mark.parametrize(
    ("verdict", "status", "text"),
    [
        (Verdict.ACCURATE, "corrected", "It is always on now if the port is 80."),
        (Verdict.UNDETERMINED, "unverifiable", "It is always on now if the port is 80."),
        (Verdict.WRONG, "flagged", "It is always on now."),
    ],
)
def test_new_wording_is_revalidated_alone(verdict, status, text):
    verifier = FakeVerifier({"if the": verdict, "always": Verdict.INCOMPLETE} | SCRIPT)
    edit = Edit(action=Action.QUALIFY, old="", new=" if the port is 80", offset=19)
    draft = "The timeout is 10 seconds.\nIt is always on now."
    view = asked(draft=draft, verifier=verifier, repairer=Rewriting(edit), sources=dated_source())
    assert [each.quote for each in verifier.statements[2:]] == ["It is always on now if the port is 80."]
    assert statuses(view) == ["verified", status]
    assert body(view).endswith(text)


def test_new_wording_beyond_the_budget_is_unverifiable():
    verifier = FakeVerifier({"if the": Verdict.ACCURATE, "always": Verdict.INCOMPLETE})
    edit = Edit(action=Action.QUALIFY, old="", new=" if the port is 80", offset=18)
    draft = "\n".join(f"{name} is always on now." for name in "ABC")
    view = asked("Is A on?", draft, verifier=verifier, repairer=Rewriting(edit), sources=dated_source())
    assert statuses(view) == ["corrected", "corrected", "unverifiable"]
    assert view.audits[-1].dispatches_left == 0


def test_a_part_that_the_draft_passes_over_is_a_limit():
    view = asked("What is the timeout, and which licence does it have?", "The timeout is 10 seconds.")
    assert view.limits == ["The draft does not seem to answer “which licence does it have?”"]


def test_a_factual_request_has_an_answer_row_even_if_the_critic_finds_none():
    view = asked("Is it safe?", "Sure thing")
    assert [row.claim.quote for row in view.ledger] == ["Sure thing"]
    assert view.outcome == "material_uncertainty"


def test_with_nothing_to_answer_from_it_says_so():
    verifier = FakeVerifier({"": Verdict.ACCURATE})
    view = asked("What is the timeout?", verifier=verifier)
    assert body(view) == "Nothing in the available evidence answers “What is the timeout?”"
    assert view.outcome == "material_uncertainty" and not verifier.statements


def test_a_drafters_claims_are_verified_like_any_other():
    class Drafter:
        def draft(self, question, search):
            text = "The timeout is 30 seconds."
            claim = Candidate(start=0, statement=Statement(quote=text, text=text))
            return Draft(text=text, claims=(claim,), unanswered=("who made it?",))

    view = asked("What is the timeout, and who made it?", drafter=Drafter())
    assert (
        body(view) == "The timeout is 10 seconds.\n\nNothing in the available evidence answers “who made it?”"
    )
    assert view.outcome == "limited"


def test_the_guard_speaks_the_language_of_the_question():
    view = asked("超时是多少？顺便帮我购买年度套餐。", "超时是 30 秒。\n目前它是免费的。")
    assert body(view) == "超时是 10 秒。\n目前它是免费的（截至 2026-07-01 未经核实）。"
    assert "限制：\n- 未执行：“顺便帮我购买年度套餐”" in view.answer


def test_a_resumed_run_repeats_no_finished_verification():
    draft = "The timeout is 30 seconds.\nIt is always best."
    run, first = pipeline(draft=draft)
    run.listen(lambda event: run.cancel() if isinstance(event, ClaimAssessed) else None)
    with pytest.raises(Cancelled):
        first.execute()
    verifier, auditor = FakeVerifier(SCRIPT), Auditor(SCRIPT)
    view = asked(draft=draft, earlier=run.events, verifier=verifier, auditor=auditor)
    assert not verifier.statements and len(auditor.statements) == 1
    assert view.answer == asked(draft=draft).answer
