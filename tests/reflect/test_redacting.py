import random
import string

import pytest

from reflect.reading import events
from reflect.secret_forms import filled, forms
from slsm_reflect.diagnosis.shapes import Shaper
from slsm_reflect.redaction import SECRETS, redact, replacements
from slsm_reflect.redaction.vendors import PREFIXES
from slsm_reflect.rules import NO_RULES, Rules

RANDOM = "x8Kq2LmZ7vRt0PbW4nYc"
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
    ("POST https://hooks.slack.com/services/{}", "T000/B000/" + RANDOM),
    ("-----BEGIN PRIVATE KEY-----{}-----END PRIVATE KEY-----", "\nabcd\n"),
    ("cut off\n{}", KEY_LINE),
    ("Command '['deploy', '--password', '{}', 'web']' returned 1", "swordfish"),
    ('exec ["mysql", "-uroot", "-p{}", "shop"]', "swordfish"),
    ("  path: 'redis-cli',\n  spawnargs: [ '-a', '{}' ]", "swordfish"),
    ("path: '/usr/bin/redis-cli',\nspawnargs: [\n  '-h',   'db',\n  '-a',\n  '{}'\n]", "swordfish"),
    ("path: 'deploy',\nspawnargs: [\n  '--password',\n  '{}',\n  'web'\n]", "swordfish"),
    ('{{"Args": ["-uroot", "-p{}"], "Path": "mysqldump"}}', "swordfish"),
    (r'args="redis-cli\n-a\n{}"', "swordfish"),
    ("command:\n- redis-cli\nargs:\n- -a\n- {}\nimage: redis", "swordfish"),
    ("args:\n  - --password\n  - {}\n", "swordfish"),
    ("password: |\n  {}\nuser: app", "swordfish"),
    ("Your token is:\n{}", "Zq8vT3kLm9Xw"),
    ("sshpass -p {} ssh build", "swordfish"),
    ("ldapsearch -x -w {} -b dc=example", "swordfish"),
    ("keytool -list -storepass {} -keystore a.jks", "swordfish"),
    ("smtp://ann@example.com:{}@mail:587", "swordfish"),
    ("https://{}@git.example/shop.git", "3f" * 20),
    ("headers: {{ authorization: 'Bearer {}', accept: '*/*' }}", "correct-horse-battery"),
    ("Authorization: Token {}", "opensesame"),
    ("Authorization: Splunk {}", "0e6a5d1c-7b7e-4f0a-9d52-3c1b2a4e5f60"),
    ("Proxy-Authorization: NTLM {}", RANDOM),
    ("map[Accept:[*/*] Authorization:[Bearer {}]]", RANDOM),
    ("map[X-Api-Key:[{}] Host:[shop]]", RANDOM),
    ("Headers([('x-auth-token', '{}')])", RANDOM),
    ("{{User:app Password:{} Host:db}}", "swordfish"),
    ('{{:user=>"app", :password=>"{}"}}', "swordfish"),
    ('["password"]=> string(9) "{}"', "swordfish"),
    ('Config {{ token: Some("{}") }}', RANDOM),
    ("database:\n  password: {}\n  pool: 5", "swordfish"),
    ("STRIPE_SECRET_LIVE={} next", "Winter2026"),
    ("PGPASSWORD={} psql", "a&b)c$d"),
    ("Server=db;Pwd={};Database=shop", "swordfish"),
    ("<password>{}</password>", "swordfish"),
    ("body=%7B%22password%22%3A%22{}%22%7D", "swordfish"),
    ("X-Hub-Signature: {}", "9f" * 20),
    ('{{"name": "DB_PASSWORD", "value": "{}"}}', RANDOM),
    ("Incorrect API key provided: {}.", "9f" * 16),
    ("a provider that nobody listed refused {} today", "kiln_live_" + RANDOM),
    ("a provider that nobody listed refused {} today", "kiln_" + "9f" * 20),
    ("signed with {} at noon", "q7Zr/" + RANDOM + "+8Kd2Lw0XbT5="),
]


@pytest.mark.parametrize(("around", "secret"), LEAKS)
def test_a_secret_goes_and_the_rest_stays(around, secret):
    redacted = redact(around.format(secret), NO_RULES)
    assert redacted == around.format("<redacted>")
    assert redact(redacted, NO_RULES) == redacted


def test_every_rule_has_a_sample():
    samples = [around.format(secret) for around, secret in LEAKS] + [filled(form)[0] for form in forms("secrets")]
    assert [rule.name for rule in SECRETS if not any(any(rule.find(text)) for text in samples)] == []


def test_no_form_leaks_but_the_known_ones():
    def leaks(form):
        return any(secret in redact(text, NO_RULES) for text, secret in (filled(form, seed) for seed in range(5)))

    assert {form: leaks(form) for form in forms("secrets")} == forms("secrets")


@pytest.mark.parametrize("name", ["messages", "commands"])
def test_no_look_alike_is_changed_but_the_known_ones(name):
    assert {text: redact(text, NO_RULES) != text for text in forms(name)} == forms(name)


def test_redacting_twice_changes_nothing_more():
    once = [redact(filled(form)[0], NO_RULES) for form in forms("secrets")]
    assert [redact(text, NO_RULES) for text in once] == once


def test_a_secret_goes_from_wherever_else_the_text_has_it():
    assert redact("sent q9w8e7r6t5, as password=q9w8e7r6t5", NO_RULES) == "sent <redacted>, as password=<redacted>"


def test_a_vendors_prefix_gives_away_a_token_that_is_all_of_one_case():
    assert [prefix for prefix in PREFIXES if "9f" in redact(f"refused {prefix}{'9f' * 8} today", NO_RULES)] == []


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("declined 4111111111111111 today", "declined 0000000000000000 today"),
        ("declined 3782 822463 10005 today", "declined 0000 000000 00000 today"),
        ("declined 4111111111111112 today", "declined 4111111111111112 today"),
        ("card_number=4111111111111112 is mistyped", "card_number=<redacted> is mistyped"),
        ("order 4111111111111111 is late", "order 4111111111111111 is late"),
    ],
)
def test_a_card_is_known_by_its_label_or_by_luhns_check(text, kept):
    assert redact(text, NO_RULES) == kept


@pytest.mark.parametrize("around", ["declined {} today", "card {} was declined", 'no row for "{}"'])
def test_a_shape_is_the_same_whether_its_number_is_a_card_or_was_one(around):
    card, other = around.format("4111111111111111"), around.format("4111111111111112")
    assert len({Shaper(NO_RULES).shape_of(text) for text in (card, other, redact(card, NO_RULES))}) == 1


@pytest.mark.parametrize(
    "text",
    [
        'password authentication failed for user "app"',
        "Failed password for root from 10.0.0.7",
        "invalid token: expired",
        "SyntaxError: Unexpected token '<'",
        "Access denied for user 'app'@'db' (using password: YES)",
        "KeyError: 'id'",
        "failed to read secret: AccessDeniedException",
        "failed to get token: ECONNREFUSED 127.0.0.1:8200",
        "could not read password: EOF",
        "cannot load credentials: NoCredentialProviders",
        "auth: user_not_found",
        "invalid_grant token=expired",
        'secret "db-credentials-v2" not found',
        "{'password': ['This field is required.']}",
        '{"token": "Token is invalid or expired"}',
        "authorization: Bearer authentication was not accepted",
        "max_tokens=4096 token_type=bearer password_encryption=scram-sha-256",
        "duplicate key=orders_pkey",
        "    token = request.headers['X-Token']",
        "    connect(password=settings.DB_PASSWORD)",
        "Can't locate revision identified by '3f2a9c1b7d10'",
        "No such customer: cus_NffrFeUfNV2Hib; request id: " + RANDOM * 2,
        "wanted sha512-" + RANDOM * 3 + "==",
        "undefined symbol: _ZN3c104impl8GPUTrace13gpuTraceStateE",
        "at AbstractOAuth2TokenAuthenticationProvider.authenticate(X509TrustManagerImpl.java:42)",
        "cannot load /assets/index-BxK3fQ9aZr7LmW2cTq.js",
        "export GITHUB_TOKEN=$(gh auth token)",
        'export API_KEY="$(cat ~/.keys/api)" DB_PASSWORD=${DB_PASSWORD:-}',
        "export TOKEN=`vault read -field=token auth/ci`",
        "export NPM_TOKEN=<your token> API_KEY=YOUR_API_KEY SECRET=your-secret-here",
        "export GOOGLE_APPLICATION_CREDENTIALS=/etc/gcp/service-account.json",
        "export DB_PASSWORD_FILE=/run/secrets/db_password",
        'curl -u "$USER:$TOKEN" -H "Authorization: Bearer ${TOKEN}" https://api.example.com',
        "psql postgres://app:$PGPASSWORD@db/shop",
        'mysql -u root -p"$MYSQL_PWD" shop; mysql -u root -p shop',
        "echo $TOKEN | docker login -u ci --password-stdin",
        "docker run -u app:app -p 8080:80 --secret id=npmrc,src=.npmrc web",
        "kubectl create secret generic db --from-file=password=./password.txt",
        "aws secretsmanager get-secret-value --secret-id prod/db-2",
        "gcloud secrets versions access latest --secret=db-password",
        "gcloud secrets versions access latest --secret stripe",
        "gh secret set NPM_TOKEN --body ${{ secrets.NPM_TOKEN }}",
        "git config credential.helper store",
        "redis-cli --askpass ping",
        "path: 'ls',\nspawnargs: [ '-a', 'swordfish' ]",
        "password:\n  - required",
        "password:\n  secretKeyRef:\n    name: shop",
        "Password:\nSorry, try again.",
        "DB_PASSWORD=\nDB_USER=app2024x",
        "ssh -o PasswordAuthentication=no build",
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


def test_nearly_all_random_tokens_go_whoever_issued_them():
    letters = random.Random(1)
    tokens = ["".join(letters.choices(string.ascii_letters + string.digits, k=32)) for _ in range(300)]
    assert sum(token in redact(f"refused {token} today", NO_RULES) for token in tokens) <= 6


def test_what_was_replaced_is_named_but_not_given_away():
    found = replacements(f"mysql -pswordfish; export TOKEN={RANDOM}", NO_RULES)
    assert found == ["password on a command line (9 characters)", "value of a key (x8K…, 20 characters)"]


@pytest.mark.parametrize(
    "form",
    ["tool --password \\\n   {}", "<password>\n  {}\n</password>", 'password="red and red {}"'],
    ids=["continued", "element", "phrase"],
)
def test_a_secret_after_a_break_or_some_words_is_redacted(form):
    assert "Tr0ub4dor" not in redact(form.format("Tr0ub4dor-x9"), NO_RULES)
