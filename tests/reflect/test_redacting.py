import pytest

from reflect.reading import events
from slsm_reflect.problems.redaction import SECRETS, redact
from slsm_reflect.rules import NO_RULES, Rules

KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" * 2

# `{}` is where the secret stands. Provider keys are put together here, so that no scanner takes them for real ones.
LEAKS = [
    ("postgres://app:{}@db/shop", "p@ss:w0rd"),
    ("app:{}@tcp(db:3306)/shop", "hunter2"),
    ("Authorization: Basic {}", "YW5uOmh1bnRlcjI="),
    ("Cookie: {}", "sid=abc123"),
    ("sent Bearer {} to the api", "abc.def-123"),
    ("host=db password={} user=app", "hunter2"),
    ('{{"api_key": "{}", "n": 1}}', "two words"),
    (r"body={{\"secret\":\"{}\"}}", "hunter2"),
    ("GET /hook?a=1&sig={}&b=2", "f00ba4"),
    ("ALTER ROLE app PASSWORD '{}'", "hunter2"),
    ("curl -u ann:{} shop", "hunter2"),
    ("rejected token {} from ann", "a1b2c3d4e5"),
    ("bad {}", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl"),
    ("using {} now", "AKIA" + "A" * 16),
    ("using {} now", "ghp_" + "a1" * 18),
    ("POST https://hooks.slack.com/services/{}", "T000/B000/" + "x" * 24),
    ("-----BEGIN PRIVATE KEY-----{}-----END PRIVATE KEY-----", "\nabcd\n"),
    ("cut off\n{}", KEY_LINE),
]


@pytest.mark.parametrize(("around", "secret"), LEAKS)
def test_a_secret_goes_and_the_rest_stays(around, secret):
    redacted = redact(around.format(secret), NO_RULES)
    assert redacted == around.format("<redacted>")
    assert redact(redacted, NO_RULES) == redacted


@pytest.mark.parametrize("rule", SECRETS, ids=lambda rule: rule.name)
def test_every_rule_has_a_sample(rule):
    assert any(rule.regex.search(around.format(secret)) for around, secret in LEAKS)


@pytest.mark.parametrize(
    "text",
    [
        'password authentication failed for user "app"',
        "Failed password for root from 10.0.0.7",
        "invalid token: expired",
        "SyntaxError: Unexpected token '<'",
        "Access denied for user 'app'@'db' (using password: YES)",
        "KeyError: 'id'",
    ],
)
def test_talk_of_secrets_is_no_secret(text):
    assert redact(text, NO_RULES) == text


def test_a_key_in_continuation_lines_is_one_event_and_goes():
    [event] = events(
        f"ERROR bad key\n-----BEGIN RSA PRIVATE KEY-----\n{KEY_LINE}\nerr0r==\n-----END RSA PRIVATE KEY-----\n"
    )
    assert redact(event.message, NO_RULES).split("-----")[2] == "<redacted>"


def test_a_users_rule_redacts_its_group():
    assert redact("licence=AB-12 is void", Rules(secrets=(r"licence=(\S+)",))) == "licence=<redacted> is void"
