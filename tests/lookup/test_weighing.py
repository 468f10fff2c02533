from slsm_reflect.diagnosis.diagnose import diagnose

"""Clues that compete: the user's against the starters', and the cause against the text around it."""


def test_a_starter_that_matches_only_beside_the_cause_is_not_even_possible(look_up):
    answer = look_up(
        "2026-01-05 10:00:00 INFO last week: No space left on device\n2026-01-05 10:00:01 ERROR frob jammed\n"
    )
    assert (answer.matches, answer.possible) == ([], [])


def test_printed_text_is_not_taken_for_a_description(look_up):
    assert look_up("the disk is full").matches
    assert not look_up(diagnose("the disk is full")).matches
