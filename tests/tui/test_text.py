"""Laying text out in cells, and drawing the machines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stilltrue.engine.ask.machine import ASK
from stilltrue.engine.check import CHECK
from stilltrue.engine.ledger import Row
from stilltrue.engine.view import RunView
from stilltrue.model.claims import Claim, Statement
from stilltrue.model.events import StateEntered
from stilltrue.tui.run.diagram import diagram, stepper
from stilltrue.tui.run.document import DocumentLines
from stilltrue.tui.text import HIGHLIGHT, fit, link, plain, word_diff, wrap

TEXTS = st.lists(
    st.sampled_from([*"ab []/\n\t\x1b\r队列，（）é😀\u2028", "e\u0301", "longword"]), max_size=60
).map("".join)


def unspaced(text):
    return "".join(text.split())


@given(TEXTS, st.integers(2, 30))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrap(plain(text), width)
    assert all(line.cell_length <= width for line in lines)
    assert unspaced("".join(line.plain for line in lines)) == unspaced(plain(text).plain)


@given(TEXTS, st.integers(3, 30), st.booleans())
def test_a_cell_is_exactly_as_wide_as_its_column(text, width, keep_end):
    assert fit(plain(text.replace("\n", "")), width, keep_end=keep_end).cell_length == width


@given(TEXTS, TEXTS, st.integers(12, 40))
def test_a_claim_is_highlighted_on_the_lines_of_its_extent(before, after, width):
    claim = Claim(id="C1", line=1, start=len(before), statement=Statement(quote="X\x1b队X", text=""))
    lines = DocumentLines(before + claim.quote + after, width, [Row(claim)], Row(claim))
    top, bottom = lines.extent(Row(claim))
    assert all(line.cell_length <= width for line in lines)
    lit = [
        line.plain[span.start : span.end]
        for line in lines[top:bottom]
        for span in line.spans
        if HIGHLIGHT in span.style
    ]
    assert "".join(lit) == "X\\x1b队X"


def test_chinese_fills_its_lines_and_no_line_starts_with_a_stop():
    lines = wrap(plain("它的 timeout 默认是六十秒，很短。"), 12)
    assert [line.plain for line in lines] == ["它的 timeout", "默认是六十", "秒，很短。"]


def test_a_word_diff_keeps_a_value_whole():
    assert (
        word_diff("since 2.4.1, in 2024", "since 2.5.1, in 2024").plain == "since [-2.4.1-]{+2.5.1+}, in 2024"
    )


@pytest.mark.parametrize("location", ["file:///etc/hosts", "https://a.example/\x1b]8;;b", "notes.md"])
def test_only_a_plain_web_address_becomes_a_link(location):
    assert [span.style for span in link(location).spans] == ["$primary"]


@pytest.mark.parametrize("machine", [CHECK, ASK])
def test_the_diagram_holds_every_state_and_move_of_the_table(machine):
    drawn = "\n".join(line.plain for line in diagram(machine, RunView(), 120))
    assert all(f"○ {state}" in drawn for state in machine.states)
    assert all(move.when in drawn for move in machine.transitions)
    assert drawn.count("▸") == len({move.target for move in machine.transitions})


def test_loops_are_counted():
    path = ["ScopeTriage", "DraftLedger", "RecencyAudit", "RecencyAudit", "RecencyAudit"]
    view = RunView(StateEntered(state=state) for state in path)
    assert "● RecencyAudit ×3" in stepper(ASK, view, 200)[0].plain
    assert any("budget left · taken ×2" in line.plain for line in diagram(ASK, view, 120))
