from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

from slsm_reflect.identity.differences import equal_blocks

words = st.lists(st.sampled_from("abcdef"), max_size=6)


@settings(max_examples=300)
@given(words, words, words, words)
def test_errors_that_differ_in_one_place_line_up_as_the_library_would_have_them(start, one, other, end):
    ours, theirs = start + one + end, start + other + end
    if ours != theirs:
        assert equal_blocks(ours, theirs) == list(map(tuple, Indel.opcodes(ours, theirs).as_matching_blocks()))
