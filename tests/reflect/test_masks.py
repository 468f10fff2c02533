import pytest

from slsm_reflect.diagnosis.masks import mask
from slsm_reflect.rules import NO_RULES, Mask, Rules


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("https://shop.example.com/a?b=1", "<url>"),
        ("ann@example.com", "<email>"),
        ("123e4567-e89b-12d3-a456-426614174000", "<uuid>"),
        ("2026-01-05T10:00:00Z", "<time>"),
        ("00:1a:2b:3c:4d:5e", "<mac>"),
        ("10.0.0.7:51234", "<ip>:<port>"),
        ("[2001:db8::1]:5432", "<ip>:5432"),
        ("2001:db8::7", "<ip>"),
        ("db.internal", "<host>"),
        ("/srv/My Reports/q1 final.pdf", "<path>"),
        (r"C:\Users\ann\a.txt", "<path>"),
        ("report.csv", "<file>"),
        ("12.5 MB", "<size>"),
        ("350ms", "<duration>"),
        ("-17", "<num>"),
        ("req_8f3a2", "<id>"),
        ('"Blue mug, large"', '"<str>"'),
        ("'yaml'", "'yaml'"),
        ("HTTP 503", "HTTP 503"),
        ("[Errno 28]", "[Errno 28]"),
        ("exit code 137", "exit code 137"),
        ("</script>", "</script>"),
    ],
)
def test_a_value_is_named_by_its_kind_and_a_signal_stays(text, masked):
    assert mask(text, NO_RULES) == masked
    assert mask(f"saw {text} and stopped", NO_RULES) == f"saw {masked} and stopped"


def test_a_users_mask_comes_first():
    assert (
        mask("tenant-acme is over quota", Rules(masks=(Mask("tenant", "tenant-[a-z]+"),))) == "<tenant> is over quota"
    )
