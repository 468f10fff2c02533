"""What makes a pattern sure of a subject, whoever wrote it and whenever."""

import json

import pytest
import yaml

pytestmark = pytest.mark.usefixtures("indexed")

MISSING = 'ERROR shelf "{}" is not in the stock list'
SEALED = 'ERROR parcel label "{}" cannot be printed'


def relations(slsm, text):
    answer = slsm.json("context", "-", stdin=text)
    return {each["id"]: each["relation"] for each in answer["patterns"] + answer["possible"]}


def accept(slsm, lines, *flags):
    first = slsm.json("reflect", "-", stdin="".join(f"{line}\n" for line in lines))["patterns"][0]
    slsm.json("review", "accept", first["id"], "--fix", "Mend it", *flags)


def write(home, **entry):
    home.playbook.write_text(yaml.safe_dump({"patterns": [{"id": "slsm-001", "title": "Stock", **entry}]}))


def test_names_that_recur_are_apart_however_the_log_is_cut(slsm):
    for _ in range(3):
        for name in ("north", "south", "attic"):
            slsm.json("reflect", "-", stdin=f"{MISSING.format(name)} {_}\n")
    assert sorted(each["occurrences"] for each in slsm.json("review")["proposals"]) == [3, 3, 3]


def test_a_third_name_leaves_the_ids_of_the_first_two_alone(slsm):
    slsm.json("reflect", "-", stdin="".join(f"{MISSING.format(name)}\n" * 3 for name in ("north", "south")))
    before = {each["title"]: each["id"] for each in slsm.json("review")["proposals"]}
    slsm.json("reflect", "-", stdin=MISSING.format("attic"))
    assert {each["title"]: each["id"] for each in slsm.json("review")["proposals"]} == before


def test_rejecting_one_name_hides_no_other(slsm):
    line = "ERROR cannot parse the rates in /srv/conf/{}.json\n"
    [first] = slsm.json("reflect", "-", stdin=line.format("rates") * 3)["patterns"]
    slsm.json("review", "reject", first["id"])
    slsm.json("reflect", "-", stdin=line.format("zones") * 3)
    assert ["zones" in each["title"] for each in slsm.json("review")["proposals"]] == [True]


def test_values_that_do_not_recur_are_data(slsm):
    accept(slsm, map(SEALED.format, ("alder", "birch", "cedar", "damson", "fir", "gum", "hazel")))
    assert relations(slsm, SEALED.format("elm"))["slsm-001"] == "same"
    assert relations(slsm, SEALED.format("elm") + ": No space left on device")["slsm-001"] == "new_reason"


@pytest.mark.parametrize(
    ("error", "learned", "other", "command"),
    [
        ("ERROR ledger batch-{} is still sealed", "4411", "4412", "unseal batch-4411"),
        ("bash: gcc-{}: command not found", "9", "14", "sudo apt install gcc-9"),
        ("bash: python{}: command not found", "3.9", "3.12", "sudo apt install python3.9"),
        ("app: libssl.so.{}: cannot open shared object file", "1.1", "3", "sudo apt install libssl1.1"),
        ("error: release version {} not supported", "21", "5", "sudo apt install openjdk-21-jdk"),
    ],
)
def test_a_fix_that_holds_a_value_is_not_for_another(slsm, error, learned, other, command):
    slsm.json("learn", "-", "--command", command, stdin=error.format(learned))
    assert relations(slsm, error.format(learned))["slsm-001"] == "same"
    assert relations(slsm, error.format(other))["slsm-001"] == "other_subject"


@pytest.mark.parametrize(("port", "relation"), [(8000, "same_kind"), (3000, "other_subject")])
def test_a_fix_for_one_port_is_not_for_another_though_its_error_named_none(slsm, port, relation):
    slsm.json("learn", "-", "--command", "fuser -k 8000/tcp", stdin="OSError: [Errno 98] Address already in use")
    assert relations(slsm, f"Error: listen EADDRINUSE: address already in use :::{port}")["slsm-001"] == relation


@pytest.mark.parametrize(("host", "relation"), [("mq.corp.com", "same_kind"), ("api.example.org", "other_subject")])
def test_a_fix_for_a_host_is_not_for_another_domain(slsm, host, relation):
    slsm.json("learn", "-", "--command", "nmcli con up corp", stdin="Error: getaddrinfo ENOTFOUND db.corp.com")
    assert relations(slsm, f"curl: (6) Could not resolve host: {host}")["slsm-001"] == relation


@pytest.mark.parametrize(
    ("symptoms", "command", "relation"),
    [
        (["north"], "restock", "other_subject"),
        (["north", "south", "attic"], "restock", "same"),
        (["north", "south", "attic"], "add-shelf north", "other_subject"),
        (["north"], "add-shelf <shelf>", "same"),
    ],
)
def test_a_pattern_of_an_earlier_release_is_judged_by_its_symptoms(slsm, home, symptoms, command, relation):
    said = [MISSING.format(name).removeprefix("ERROR ") for name in symptoms]
    write(home, pattern='shelf ".*" is not in the stock list', symptoms=said, fixes=[{"command": command}])
    before = home.playbook.read_bytes()
    assert relations(slsm, MISSING.format("cellar")) == {"slsm-001": relation}
    assert home.playbook.read_bytes() == before


def test_a_name_with_a_digit_that_never_varied_is_no_id(slsm):
    accept(slsm, ["ERROR sync with k8s timed out"] * 3)
    assert relations(slsm, "ERROR sync with salesforce timed out")["slsm-001"] == "other_subject"


UPSTREAM = "connect() failed (111: Connection refused) while connecting to upstream"
FROM_NGINX = f'2026/03/04 10:00:01 [error] 7#7: *1 {UPSTREAM}, client: 10.0.0.9, upstream: "http://127.0.0.1:{{}}/"'
RAISED = 'Traceback (most recent call last):\n  File "/srv/a.py", line 1, in load\n'
AGGREGATE = """AggregateError [ECONNREFUSED]:
    at internalConnectMultiple (node:net:1117:18) {{
  [errors]: [
    Error: connect ECONNREFUSED 127.0.0.1:{}
        at createConnectionError (node:net:1647:14)
  ]
}}"""
RECORD = '{{"time": "2026-03-04T10:00:01Z", "level": "error", "msg": "%s", "job": 7, %s}}'


@pytest.mark.parametrize(
    ("error", "learned", "other"),
    [
        (RECORD % ("backup failed", '"reason": "{}"'), "no space left on device", "permission denied"),
        (RECORD % ("backup failed", '"reason": "{}"'), "quota", "locked"),
        (RECORD % ("backup failed", '"errno": {}'), 28, 13),
        (RECORD % ("connection refused", '"addr": "db:{}"'), 5432, 6379),
        ("time=2026-03-04T10:00:01Z level=error msg='backup failed' exit_code={}".replace("'", '"'), 137, 1),
        ("ConnectionRefusedError: [Errno 111] Connect call failed ('10.0.0.1', {})", 5432, 6379),
        ("ERROR listen tcp :{}: bind: address already in use", 8080, 9090),
        (FROM_NGINX, 8080, 8081),
        (FROM_NGINX.replace(UPSTREAM, "upstream timed out while reading response header from upstream"), 8080, 8081),
        ("ERROR Bind for 0.0.0.0:{} failed: port is already allocated", 81, 3001),
        (RECORD % ("backup failed", '"code": "{}"'), "Unavailable", "PermissionDenied"),
        (RECORD % ("finished call", '"grpc.error": "{}"'), "the connection was closed", "the map is nil"),
        (RECORD % ("{} failed", '"error": "exit status 1"'), "git clone", "ffmpeg"),
        (RECORD % ("could not {}", '"error": "context deadline exceeded"'), "reach postgres", "upload the report"),
        (AGGREGATE, 5432, 6379),
        (RAISED + "Rpc.Error: the call ended with:\n\tstatus = {}\n\tpeer = 7", "UNAVAILABLE", "NOT_FOUND"),
        (RAISED + "ValidationError: 1 validation error for S\n{}\n  Field required [type=missing]", "db_url", "mode"),
        ("ERROR request failed [{}]", 500, 401),
        ("ERROR mail was not sent: {}", "550 5.1.1", "421 4.7.0"),
        ("ERROR import failed: 0x800700{}", "05", "70"),
    ],
)
def test_a_reason_a_code_or_a_port_keeps_errors_apart_wherever_it_stands(slsm, error, learned, other):
    accept(slsm, [error.format(learned)] * 3, "--command", "mend")
    assert relations(slsm, error.format(learned))["slsm-001"] == "same"
    assert "slsm-001" not in [each["id"] for each in slsm.json("context", error.format(other))["patterns"]]
    both = "".join(f"{error.format(value)}\n" for value in (learned, other) * 3)
    assert slsm.json("reflect", "-", "--dry-run", stdin=both)["totalRecurringErrors"] == 2


@pytest.mark.parametrize(
    ("error", "values"),
    [
        (RECORD % ("connection reset", '"port": {}'), (40001, 40002, 40003) * 3),
        ("ERROR write tcp 10.0.0.1:8080->10.0.0.9:{}: i/o timeout", (40001, 40002, 40003) * 3),
        (RECORD % ("product not found", '"code": "SKU-{}"'), range(1001, 1010)),
        ('ERROR Get "https://quotes.example/price?code=SZ{}": the answer is no JSON', range(100001, 100010)),
        ("ERROR GET /orders?page=2&status={} could not be rendered", range(401, 410)),
        ("ERROR sign-in at /callback?code=Grant{} was not completed", "ABCDEFGHJ"),
        (
            RECORD % ("coupon was refused", '"code": "{}"'),
            ["XQZV", "KWPB", "JRTN", "ZHFD", "MVGC", "BLWS", "TDKY", "PNRX", "GFCJ"],
        ),
    ],
)
def test_a_clients_port_or_a_code_that_is_data_keeps_nothing_apart(slsm, error, values):
    log = "".join(f"{error.format(value)}\n" for value in values)
    assert [each["occurrences"] for each in slsm.json("reflect", "-", stdin=log)["patterns"]] == [9]


def test_a_pattern_that_never_saw_the_upstream_still_covers_its_error(slsm, home):
    write(home, pattern=r"connect\(\) failed \(111: Connection refused\)", symptoms=[UPSTREAM], fixes=["Start it"])
    assert relations(slsm, FROM_NGINX.format(8080))["slsm-001"] == "same"


def test_a_regex_that_a_person_typed_or_edited_decides(slsm, home):
    accept(slsm, [MISSING.format("north")] * 3)
    assert relations(slsm, MISSING.format("cellar")) == {"slsm-001": "other_subject"}
    home.playbook.write_text(home.playbook.read_text().replace('shelf "north" is', 'shelf ".*" is', 1))
    assert relations(slsm, MISSING.format("cellar")) == {"slsm-001": "same"}


def test_a_broad_regex_gives_way_and_is_not_told_beyond_its_symptoms(slsm, home):
    write(home, pattern="Error: .*failed", symptoms=["Error: call to ledger failed"], fixes=["Restart the ledger"])

    def told(error):
        return "Restart the ledger" in slsm.run("run", "--", "sh", "-c", f"echo '{error}'; exit 1").stderr

    assert (told("Error: call to ledger failed"), told("Error: the kiln failed")) == (True, False)
    assert relations(slsm, "Error: the kiln failed") == {"slsm-001": "broad"}
    assert next(iter(relations(slsm, "Error: no space left on device, copy failed"))) == "starter-disk-full"


@pytest.mark.parametrize(("how", "patterns"), [(["p-2"], 1), (["p-2", "--fix", "Add it"], 2), (["--all"], 2)])
def test_another_subject_amends_only_if_a_person_keeps_the_old_fix(slsm, how, patterns):
    accept(slsm, [MISSING.format("north")] * 3)
    slsm.json("reflect", "-", stdin=f"{MISSING.format('south')}\n" * 3)
    assert "learned for `north`; this is `south`" in " ".join(slsm.run("review", "show", "p-2").stdout.split())
    slsm.run("review", "accept", *how, *(["--fix", "Mend it"] if how == ["--all"] else []))
    assert len(slsm.json("playbook", "list")["patterns"]) == patterns
    assert "same" in relations(slsm, MISSING.format("south")).values()


def test_a_distinctive_message_needs_no_trace(slsm):
    trace = 'Traceback (most recent call last):\n  File "/srv/oven.py", line 2, in heat\nValueError: {}\n'
    slsm.json("learn", "-", "--fix", "Build it", stdin=trace.format("recipe index has not been built"))
    assert relations(slsm, "ValueError: recipe index has not been built") == {"slsm-001": "same"}


@pytest.mark.parametrize(
    ("regex", "error"),
    [
        ("ECONNREFUSED.*:7311", "connect ECONNREFUSED 10.0.3.20:6379"),
        ('database "tiles" does not exist', 'FATAL: database "orders" does not exist'),
        ("No module named 'acme_core'", "ModuleNotFoundError: No module named 'yaml'"),
    ],
)
def test_a_pattern_with_no_symptom_is_not_sure_of_a_subject_that_its_regex_lacks(slsm, home, regex, error):
    write(home, pattern=regex, fixes=[{"step": "Mend it"}])
    assert relations(slsm, error)["slsm-001"] == "other_subject"


READ_TIMEOUT = "java.net.SocketTimeoutException: Read timed out"
FRAME = "\n\tat com.shop.Http.call(Http.java:12)\n"


def thrown(message, *chain):
    return f"2026-03-04T10:00:01Z ERROR {message}\n" + "Caused by: ".join(head + FRAME for head in chain)


def is_sure(slsm, error):
    return "slsm-001" in [each["id"] for each in slsm.json("context", "-", stdin=error)["patterns"]]


def problems(slsm, *errors):
    log = "".join(f"{error.rstrip()}\n" + "INFO all is well\n" * 6 for error in errors * 3)
    return slsm.json("reflect", "-", "--dry-run", stdin=log)["totalRecurringErrors"]


@pytest.mark.parametrize(
    ("error", "learned", "other"),
    [
        (thrown("{}", READ_TIMEOUT), "payment call failed", "inventory sync failed"),
        (thrown("{}", "java.util.concurrent.TimeoutException"), "payment call failed", "could not refresh the stock"),
        (
            thrown("job failed", "java.lang.RuntimeException: {}", READ_TIMEOUT),
            "no answer from the bank",
            "stock sync aborted",
        ),
        (thrown("job failed", 'a.RestException: I/O error on "http://{}/api"', READ_TIMEOUT), "pay", "stock"),
        ("2026-03-04T10:00:01Z ERROR {}\n" + RAISED + "TimeoutError: timed out", "payment failed", "no stock was read"),
        (RECORD % ("{}", f'"error": "{READ_TIMEOUT}"'), "payment call failed", "inventory sync failed"),
    ],
)
def test_a_timeout_with_no_address_belongs_to_what_was_being_done(slsm, error, learned, other):
    assert problems(slsm, error.format(learned), error.format(other)) == 2
    slsm.json("learn", "-", "--fix", "Mend it", stdin=error.format(learned))
    assert [is_sure(slsm, error.format(each)) for each in (learned, other)] == [True, False]


def test_a_timeout_with_no_message_does_not_join_those_that_have_one(slsm):
    messages = ("ERROR " + READ_TIMEOUT, *(thrown(each, READ_TIMEOUT) for each in ("payment failed", "no stock came")))
    assert problems(slsm, *messages) == 3


@pytest.mark.parametrize(
    "chain",
    [
        ("org.postgresql.util.PSQLException: An I/O error occurred", READ_TIMEOUT),
        ("a.HttpException: Connect to pay.shop.fi:8443 failed", READ_TIMEOUT),
        ("a.LedgerException: Tax lookup failed for invoice 7", READ_TIMEOUT),
        ("java.sql.SQLTimeoutException: Timeout waiting for a lock on the orders table",),
    ],
)
def test_a_timeout_that_says_what_was_slow_is_one_problem_under_any_message(slsm, chain):
    assert problems(slsm, thrown("payment call failed", *chain), thrown("could not refresh the stock", *chain)) == 1


REFUSED = "Error: connect ECONNREFUSED {}:5432"
FROM_LIBPQ = 'ERROR connection to server at "{}", port 5432 failed: Connection refused'
FROM_REQUESTS = (
    f"{RAISED}ConnectionRefusedError: [Errno 111] Connection refused\n\n"
    f"The above exception was the direct cause of the following exception:\n\n{RAISED}"
    "requests.exceptions.ConnectionError: HTTPConnectionPool(host='{}', port=8080): Max retries exceeded"
)


@pytest.mark.parametrize(
    ("error", "learned", "other"),
    [
        (REFUSED, "10.0.0.1", "10.0.9.7"),
        (REFUSED, "127.0.0.1", "10.0.9.7"),
        (FROM_LIBPQ, "shop1", "shop2"),
        (FROM_REQUESTS, "10.0.0.1", "10.0.9.7"),
        ("ERROR could not connect to {}:7301: connection refused", "shop1", "shop2"),
        ("ERROR dial tcp {}:80: i/o timeout", "shop1.corp.com", "shop2.corp.com"),
        ("ERROR dial tcp {}:8080: connect: connection refused", "[fd00::1]", "[fd00::2]"),
        ("ERROR Can't connect to MySQL server on '{}' (111)", "10.0.0.1", "10.0.9.7"),
    ],
)
def test_two_hosts_on_one_port_are_one_problem_but_a_lesson_is_sure_only_of_its_own(slsm, error, learned, other):
    assert problems(slsm, error.format(learned), error.format(other)) == 1
    slsm.json("learn", "-", "--fix", "Start it", stdin=error.format(learned))
    assert relations(slsm, error.format(learned))["slsm-001"] == "same"
    assert relations(slsm, error.format(other))["slsm-001"] == "other_subject"


def test_another_host_is_no_surer_in_another_clients_words(slsm):
    slsm.json("learn", "-", "--fix", "Start it", stdin=REFUSED.format("10.0.0.1"))
    assert [is_sure(slsm, FROM_LIBPQ.format(host)) for host in ("10.0.0.1", "10.0.9.7")] == [True, False]


@pytest.mark.parametrize(
    ("error", "learned", "other", "flags"),
    [
        (REFUSED, "127.0.0.1", "::1", ()),
        (REFUSED, "10.0.0.1", "10.0.9.7", ("--command", "pg_isready -h <host>")),
        (REFUSED, "10.0.0.1", "10.0.9.7", ("--pattern", "ECONNREFUSED .*:5432")),
        (FROM_LIBPQ.replace('",', "),").replace('"{', '"db" ({'), "10.0.0.1", "10.0.9.7", ()),
        ("ERROR read tcp {}:40001->10.0.0.9:5432: i/o timeout", "10.0.0.1", "10.0.9.7", ()),
        ("ERROR write tcp 10.0.0.9:8080->{}:40001: i/o timeout", "10.0.0.1", "10.0.9.7", ()),
        ("ERROR listen tcp {}:8080: bind: address already in use", "10.0.0.1", "10.0.9.7", ()),
        ("ERROR basket of {} is sealed", "10.0.0.1", "10.0.9.7", ()),
    ],
)
def test_an_address_that_is_no_other_server_leaves_a_lesson_sure(slsm, error, learned, other, flags):
    slsm.json("learn", "-", "--fix", "Start it", *flags, stdin=error.format(learned))
    assert is_sure(slsm, error.format(other))


@pytest.mark.parametrize(("hosts", "is_data"), [((1, 2, 1), False), ((1, 2, 3), True)])
def test_hosts_that_were_seen_to_vary_are_replicas(slsm, hosts, is_data):
    accept(slsm, [REFUSED.format(f"10.0.0.{host}") for host in hosts], "--command", "mend")
    assert [is_sure(slsm, REFUSED.format(host)) for host in ("10.0.0.2", "10.0.0.8")] == [True, is_data]


@pytest.mark.parametrize(("regex", "is_open"), [("ECONNREFUSED.*:5432", True), (r"REFUSED 10\.0\.0\.1:5432", False)])
def test_a_pattern_written_by_hand_minds_the_host_only_if_its_regex_does(slsm, home, regex, is_open):
    write(home, pattern=regex, symptoms=["ECONNREFUSED 10.0.0.1:5432"], fixes=["Start it"])
    assert is_sure(slsm, REFUSED.format("10.0.9.7")) == is_open


def test_a_port_keeps_errors_apart_after_a_numbered_host(slsm):
    assert problems(slsm, *(f"ERROR could not connect to shop1:{port}: refused" for port in (5432, 6379))) == 2


ROUTER = 'heroku[router]: at=error code={} method=GET path="/cart" host=shop.fi dyno=web.1 service=30ms status=503'


@pytest.mark.parametrize(
    ("error", "learned", "other"),
    [
        (RECORD % ("command failed", '"stderr": "{}"'), "fatal: repository not found", "Datei ist gesperrt"),
        (RECORD % ("job failed", r'"error": "exit status 1", "stderr": "reading\n{}\nbye\n"'), "bad key", "no route"),
        (RECORD % ("request rejected", '"detail": "{}"'), "the token has expired", "quota exceeded"),
        (RECORD % ("backup failed", '"error": "the server refused the upload", "reason": "{}"'), "quota", "locked"),
        ('ERROR backup failed err="the server refused the upload" reason={}', "quota", "locked"),
        ('level=error msg="request failed" code={}', "H12", "H10"),
        (RECORD % ("query failed", '"code": "{}"'), "42P01", "28P01"),
        (RECORD % ("query failed", '"code": {}'), 1045, 1213),
        (
            RECORD % ("build failed", r'"stderr": "error: step failed\nfatal: {}: No such file or directory"'),
            "a.h",
            "b.h",
        ),
        (RECORD % ("sign-in failed", '"error": "invalid_grant", "error_description": "{}"'), "code expired", "bad key"),
        ("ERROR sign-in failed: redirected to https://app.test/cb?state=7&error={}", "access_denied", "invalid_scope"),
        (f"2026-03-04T10:00:01+00:00 {ROUTER}", 'H12 desc="Request timeout"', 'H10 desc="App crashed"'),
    ],
)
def test_a_field_that_gives_the_reason_keeps_records_apart(slsm, error, learned, other):
    assert problems(slsm, error.format(learned), error.format(other)) == 2
    slsm.json("learn", "-", "--fix", "Mend it", stdin=error.format(learned))
    assert [is_sure(slsm, error.format(each)) for each in (learned, other)] == [True, False]


def test_a_text_that_winston_spread_over_fields_is_the_reason(slsm):
    def logged(reason):
        return json.dumps({**dict(enumerate(reason)), "level": "error", "message": "Queue client failed:"})

    assert problems(slsm, logged("the socket was closed"), logged("wrong user or password")) == 2
    [cause] = slsm.json("context", "-", stdin=logged("the socket was closed"))["causes"]
    assert cause["message"].endswith("the socket was closed")


def test_an_exception_of_any_name_needs_no_words_from_above_it(slsm):
    trace = 'Traceback (most recent call last):\n  File "/srv/a.py", line 9, in page\njinja2.exceptions.TemplateNotFound: a.html'
    assert problems(slsm, f"ERROR Exception on / [GET]\n{trace}", f"ERROR rendering has failed\n{trace}") == 1


@pytest.mark.parametrize(
    ("error", "values"),
    [
        (RECORD % ("listing was refused", '"description": "{}"'), ("a red wool hat", "two oak chairs")),
        (RECORD % ("job failed", r'"stderr": "reading {}\nwarning: no cache\nbad key"'), ("the tiles", "all orders")),
        (RECORD % ("job failed", '"detail": "row {} is locked"'), (7, 4411)),
        (RECORD % ("job failed", '"error": "the disk is not mounted", "reason": {}'), ("null", '"not mounted"')),
        (RECORD % ("coupon was refused", '"code": "{}"'), ("SAVE20", "XMAS25")),
        (RECORD % ("not saved", '"error": "database is locked", "description": "{}"'), ("Cannot log in", "Fax failed")),
    ],
)
def test_a_field_that_is_data_or_says_nothing_new_keeps_nothing_apart(slsm, error, values):
    assert problems(slsm, *map(error.format, values)) == 1


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("1 migration is pending", "3 migrations are pending"),
        ("there is 1 stale cache in the build", "there are 12 stale caches in the build"),
        ("1 dependency does not match the lock", "2 dependencies do not match the lock"),
    ],
)
def test_a_lesson_for_a_count_of_one_is_for_many_too(slsm, one, many):
    slsm.json("learn", "-", "--fix", "Mend it", stdin=f"ERROR {one}")
    assert relations(slsm, f"ERROR {many}")["slsm-001"] == "same"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1 migration is pending", "3 payments are pending"),
        ("1 migration is pending", "3 migrations are not pending"),
        ("shard 1 'order' is sealed", "shard 2 'orders' is sealed"),
        ("export aborted for report order", "export aborted for report orders"),
    ],
)
def test_only_what_is_counted_may_differ_in_number(slsm, one, other):
    slsm.json("learn", "-", "--fix", "Mend it", stdin=f"ERROR {one}")
    assert relations(slsm, f"ERROR {other}").get("slsm-001") != "same"


@pytest.mark.parametrize(
    ("error", "title"),
    [
        ("결제가 10.0{}초 후에 실패했습니다", "결제가 … 후에 실패했습니다"),
        ("resize is 1.{}x too slow", "Resize is … too slow"),
        ("resize of shard {} is 1.5x too slow", "Resize of shard … is 1.5x too slow"),
    ],
)
def test_a_title_never_shows_half_a_number(slsm, error, title):
    log = "".join(f"ERROR {error.format(digit)}\n" for digit in range(1, 5))
    assert [each["title"] for each in slsm.json("reflect", "-", stdin=log)["patterns"]] == [title]


def test_reasons_that_people_gave_neither_split_an_error_nor_enter_its_title(slsm):
    reasons = ("therapy for Anna Berg", "funeral", "moving house", "wedding", "dentist", "my child is ill")
    record = RECORD % ("could not save the request", '"error": "database is locked", "reason": "{}"')
    [problem] = slsm.json("reflect", "-", stdin="".join(f"{record.format(each)}\n" for each in reasons))["patterns"]
    assert (problem["occurrences"], "Anna" in problem["title"]) == (6, False)


@pytest.mark.parametrize(
    "error",
    [
        'Get "https://api.pay.test/v1/charges": dial tcp {}:443: i/o timeout',
        "failed to connect to `host=db user=app`: dial error (dial tcp {}:5432: connect: connection refused)",
        "failed to connect: {0}:5432 (db): dial error: dial tcp {0}:5432: connect: connection refused",
    ],
)
def test_a_host_that_keeps_its_name_may_change_its_address(slsm, error):
    slsm.json("learn", "-", "--fix", "Mend it", stdin=error.format("172.18.0.2"))
    assert is_sure(slsm, error.format("172.18.0.7"))


def test_a_timeout_that_nothing_explains_belongs_to_the_function_that_waited(slsm):
    trace = 'Traceback (most recent call last):\n  File "/srv/shop/jobs.py", line 9, in {}\nTimeoutError: timed out'
    slsm.json("learn", "-", "--fix", "Mend it", stdin=trace.format("rates"))
    assert [is_sure(slsm, trace.format(each)) for each in ("rates", "mail")] == [True, False]


@pytest.mark.parametrize(("fix", "is_general"), [("Renew the password", True), ("Renew shop_app's password", False)])
def test_a_fix_that_names_the_user_is_not_for_another(slsm, fix, is_general):
    error = 'FATAL:  password authentication failed for user "{}"'
    slsm.json("learn", "-", "--fix", fix, stdin=error.format("shop_app"))
    assert is_sure(slsm, error.format("reporting")) == is_general
