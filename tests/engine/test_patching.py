import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stilltrue.engine.patching import Patch, patched, patched_keeping_line_ends, smallest_change
from stilltrue.engine.structure import structure_fault
from stilltrue.sdk import Document
from stilltrue.system.decoding import Decoded

texts = st.text(alphabet="ab 1.`*|#->\n\r中😀", max_size=60)


def draw_patches(data, text):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=8, unique=True)))
    return [Patch(start, end, f"<{start}>") for start, end in zip(cuts[::2], cuts[1::2], strict=False)]


@given(texts, st.data())
def test_patches_change_nothing_outside_their_spans(text, data):
    patches = draw_patches(data, text)
    restored = patched(text, data.draw(st.permutations(patches)))
    for patch in patches:
        restored = restored.replace(patch.new, text[patch.start : patch.end])
    assert restored == text


@given(texts, st.data())
def test_any_mix_of_line_ends_is_kept(raw, data):
    text = Decoded(raw).text
    patches = draw_patches(data, text)
    result = patched_keeping_line_ends(raw, patches)
    assert Decoded(result).text == patched(text, patches)
    characters = re.findall(r"\r\n|.", raw, re.DOTALL)
    for patch in patches:
        result = result.replace(patch.new, "".join(characters[patch.start : patch.end]))
    assert result == raw


@given(texts, texts)
def test_the_smallest_change_leads_to_the_new_wording(old, new):
    edit = smallest_change(old, new)
    assert edit.fits(old) and edit.applied_to(old) == new


@given(texts, st.sampled_from(["markdown", "rst", "text"]), st.data())
def test_a_patch_that_changes_nothing_breaks_nothing(raw, markup, data):
    text = Decoded(raw).text
    for patch in draw_patches(data, text):
        same = Patch(patch.start, patch.end, text[patch.start : patch.end])
        assert structure_fault(Document(name="a", text=text, markup=markup), same, removal=False) is None


def test_a_change_is_trimmed_to_whole_words():
    edit = smallest_change("It waits 300 seconds.", "It waits 30 seconds.")
    assert (edit.old, edit.new) == ("300", "30")


def test_new_lines_take_the_files_line_end():
    assert patched_keeping_line_ends("a\r\nb\r\n", [Patch(2, 3, "x\ny")]) == "a\r\nx\r\ny\r\n"


def test_overlapping_patches_raise():
    with pytest.raises(ValueError, match="overlap"):
        patched("abcdef", [Patch(0, 3, ""), Patch(2, 4, "")])
