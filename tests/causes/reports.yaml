# Each cause is its line, its kind and the start of its message, best first.
# `strays` are lines that passing tests printed outside any report. A log that is read in batches cannot tell them from errors.

# Printed by the real tools, and shortened.

pytest:
  causes:
    - [16, other, "FileNotFoundError: [Errno 2] No such file or directory: '/srv/none/cart.db'"]
    - [22, other, "fixture 'nope' not found"]
    - [33, assertion, "AssertionError: assert 'ok' == 'permission denied'"]
    - [58, assertion, "RuntimeError: cart is broken"]
  output: |2
    ============================= test session starts ==============================
    collecting ... collected 5 items

    test_cart.py::test_logs PASSED                                           [ 20%]
    test_cart.py::test_total FAILED                                          [ 40%]
    test_cart.py::test_db ERROR                                              [ 60%]
    test_cart.py::test_chain FAILED                                          [ 80%]
    test_cart.py::test_fixture ERROR                                         [100%]

    ==================================== ERRORS ====================================
    __________________________ ERROR at setup of test_db ___________________________

        @pytest.fixture
    >   def db(): open("/srv/none/cart.db")
                  ^^^^^^^^^^^^^^^^^^^^^^^^^
    E   FileNotFoundError: [Errno 2] No such file or directory: '/srv/none/cart.db'

    test_cart.py:3: FileNotFoundError
    ________________________ ERROR at setup of test_fixture ________________________
    file /srv/shop/test_cart.py, line 12
      def test_fixture(nope): pass
    E       fixture 'nope' not found
    >       available fixtures: anyio_backend, anyio_backend_name, anyio_backend_options, capfd, capfdbinary, caplog, capsys, capsysbinary, capteesys,
    >       use 'pytest --fixtures [testpath]' for help on them.

    /srv/shop/test_cart.py:12
    =================================== FAILURES ===================================
    __________________________________ test_total __________________________________

        def test_total():
            print("Error: connection refused"); logging.error("disk quota exceeded")
    >       assert "ok" == "permission denied"
    E       AssertionError: assert 'ok' == 'permission denied'
    E
    E         - permission denied
    E         + ok

    test_cart.py:7: AssertionError
    ----------------------------- Captured stdout call -----------------------------
    Error: connection refused
    ------------------------------ Captured log call -------------------------------
    ERROR    root:test_cart.py:6 disk quota exceeded
    __________________________________ test_chain __________________________________

        def test_chain():
    >       try: {}["sku"]
                 ^^^^^^^^^
    E       KeyError: 'sku'

    test_cart.py:10: KeyError

    The above exception was the direct cause of the following exception:

        def test_chain():
            try: {}["sku"]
    >       except KeyError as e: raise RuntimeError("cart is broken") from e
                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    E       RuntimeError: cart is broken

    test_cart.py:11: RuntimeError
    =========================== short test summary info ============================
    FAILED test_cart.py::test_total - AssertionError: assert 'ok' == 'permission ...
    FAILED test_cart.py::test_chain - RuntimeError: cart is broken
    ERROR test_cart.py::test_db - FileNotFoundError: [Errno 2] No such file or di...
    ERROR test_cart.py::test_fixture
    ==================== 2 failed, 1 passed, 2 errors in 0.39s =====================

pytest-collect:
  causes:
    - [11, other, "ModuleNotFoundError: No module named 'yamll'"]
  output: |2
    ==================================== ERRORS ====================================
    _________________________ ERROR collecting test_imp.py _________________________
    ImportError while importing test module '/srv/shop/test_imp.py'.
    Hint: make sure your test modules/packages have valid Python names.
    Traceback:
    /usr/lib/python3.11/importlib/__init__.py:126: in import_module
        return _bootstrap._gcd_import(name[level:], package, level)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    test_imp.py:1: in <module>
        import yamll
    E   ModuleNotFoundError: No module named 'yamll'
    =========================== short test summary info ============================
    ERROR test_imp.py
    !!!!!!!!!!!!!!!!!!!! Interrupted: 1 error during collection !!!!!!!!!!!!!!!!!!!!
    1 error in 0.22s

unittest:
  causes:
    - [13, other, "FileNotFoundError: [Errno 2] No such file or directory: '/srv/none'"]
    - [22, assertion, "AssertionError: 'ok' != 'No space left on device'"]
  output: |2
    test_a (ut.T.test_a) ... ERROR:root:Connection refused
    ok
    test_b (ut.T.test_b) ... FAIL
    test_c (ut.T.test_c) ... ERROR

    ======================================================================
    ERROR: test_c (ut.T.test_c)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
      File "/srv/shop/ut.py", line 5, in test_c
        def test_c(self): open("/srv/none")
                          ^^^^^^^^^^^^^^^^^
    FileNotFoundError: [Errno 2] No such file or directory: '/srv/none'

    ======================================================================
    FAIL: test_b (ut.T.test_b)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
      File "/srv/shop/ut.py", line 4, in test_b
        def test_b(self): self.assertEqual("ok", "No space left on device")
                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    AssertionError: 'ok' != 'No space left on device'
    - ok
    + No space left on device

    ----------------------------------------------------------------------
    Ran 3 tests in 0.002s

    FAILED (failures=1, errors=1)

jest:
  causes:
    - [41, other, "ENOENT: no such file or directory, open '/srv/none'"]
    - [20, assertion, "expect(received).toEqual(expected) // deep equality"]
  output: |2
      console.error
        Error: connect ECONNREFUSED 127.0.0.1:5432

        > 1 | test("logs ECONNREFUSED",()=>{console.error("Error: connect ECONNREFUSED 127.0.0.1:5432")});
            |                                       ^
          2 | describe("cart",()=>{test("total",()=>{expect({a:1,b:"ENOSPC"}).toEqual({a:2,b:"ENOSPC"})});
          3 | test("reads",()=>{require("fs").readFileSync("/srv/none")});});
          4 |

          at Object.error (a.test.js:1:39)

    FAIL ./a.test.js
      ✓ logs ECONNREFUSED (24 ms)
      cart
        ✕ total (7 ms)
        ✕ reads (1 ms)

      ● cart › total

        expect(received).toEqual(expected) // deep equality

        - Expected  - 1
        + Received  + 1

          Object {
        -   "a": 2,
        +   "a": 1,
            "b": "ENOSPC",
          }

          1 | test("logs ECONNREFUSED",()=>{console.error("Error: connect ECONNREFUSED 127.0.0.1:5432")});
        > 2 | describe("cart",()=>{test("total",()=>{expect({a:1,b:"ENOSPC"}).toEqual({a:2,b:"ENOSPC"})});
            |                                                                 ^
          3 | test("reads",()=>{require("fs").readFileSync("/srv/none")});});
          4 |

          at Object.toEqual (a.test.js:2:65)

      ● cart › reads

        ENOENT: no such file or directory, open '/srv/none'

          1 | test("logs ECONNREFUSED",()=>{console.error("Error: connect ECONNREFUSED 127.0.0.1:5432")});
          2 | describe("cart",()=>{test("total",()=>{expect({a:1,b:"ENOSPC"}).toEqual({a:2,b:"ENOSPC"})});
        > 3 | test("reads",()=>{require("fs").readFileSync("/srv/none")});});
            |                                 ^
          4 |

          at Object.readFileSync (a.test.js:3:33)

    Test Suites: 1 failed, 1 total
    Tests:       2 failed, 1 passed, 3 total
    Snapshots:   0 total
    Time:        0.538 s
    Ran all test suites matching a.test.js.

vitest:
  causes:
    - [37, other, "Error: ENOENT: no such file or directory, open '/srv/none'"]
    - [16, assertion, "AssertionError: expected { a: 1, b: 'ENOSPC' } to deeply equal { a: 2, b: '"]
  output: |2
     RUN  v3.2.7 /srv/shop

    stderr | a.test.js > logs ECONNREFUSED
    Error: connect ECONNREFUSED 127.0.0.1:5432

     ❯ a.test.js (3 tests | 2 failed) 22ms
       ✓ logs ECONNREFUSED 4ms
       × cart > total 15ms
         → expected { a: 1, b: 'ENOSPC' } to deeply equal { a: 2, b: 'ENOSPC' }
       × cart > reads 2ms
         → ENOENT: no such file or directory, open '/srv/none'

    ⎯⎯⎯⎯⎯⎯⎯ Failed Tests 2 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  a.test.js > cart > total
    AssertionError: expected { a: 1, b: 'ENOSPC' } to deeply equal { a: 2, b: 'ENOSPC' }

    - Expected
    + Received

      {
    -   "a": 2,
    +   "a": 1,
        "b": "ENOSPC",
      }

     ❯ a.test.js:2:65
          1| test("logs ECONNREFUSED",()=>{console.error("Error: connect ECONNREFUS…
          2| describe("cart",()=>{test("total",()=>{expect({a:1,b:"ENOSPC"}).toEqua…
           |                                                                 ^
          3| test("reads",()=>{require("fs").readFileSync("/srv/none")});});
          4|

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/2]⎯

     FAIL  a.test.js > cart > reads
    Error: ENOENT: no such file or directory, open '/srv/none'
     ❯ a.test.js:3:33
          1| test("logs ECONNREFUSED",()=>{console.error("Error: connect ECONNREFUS…
          2| describe("cart",()=>{test("total",()=>{expect({a:1,b:"ENOSPC"}).toEqua…
          3| test("reads",()=>{require("fs").readFileSync("/srv/none")});});
           |                                 ^
          4|

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[2/2]⎯

     Test Files  1 failed (1)
          Tests  2 failed | 1 passed (3)
       Start at  11:49:12
       Duration  414ms (transform 45ms, setup 0ms, collect 14ms, tests 22ms, environment 0ms, prepare 130ms)

mocha:
  causes:
    - [26, other, "Error: ENOENT: no such file or directory, open '/srv/none'"]
    - [13, assertion, "AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:"]
  strays: [2]
  output: |2
      cart
    Error: disk is full
        ✔ handles Error: ENOSPC
        1) total
        2) reads

      1 passing (8ms)
      2 failing

      1) cart
           total:

          AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

    1 !== 2

          + expected - actual

          -1
          +2

          at Context.<anonymous> (m.spec.js:2:115)

      2) cart
           reads:
         Error: ENOENT: no such file or directory, open '/srv/none'
          at Context.<anonymous> (m.spec.js:2:162)

jasmine:
  causes:
    - [9, other, "Error: ENOENT: no such file or directory, open '/srv/none'"]
    - [17, assertion, "AssertionError: Expected values to be strictly equal:"]
  strays: [3]
  output: |2
    Randomized with seed 12535
    Started
    Error: disk is full
    .FF

    Failures:
    1) cart reads
      Message:
        Error: ENOENT: no such file or directory, open '/srv/none'
      Stack:
        error properties: Object({ errno: -2, code: 'ENOENT', syscall: 'open', path: '/srv/none' })
            at UserContext.<anonymous> (/srv/shop/m.spec.js:2:162)
            at <Jasmine>

    2) cart total
      Message:
        AssertionError: Expected values to be strictly equal:

        1 !== 2

      Stack:
        error properties: Object({ generatedMessage: true, code: 'ERR_ASSERTION', actual: 1, expected: 2, operator: 'strictEqual' })
            at UserContext.<anonymous> (/srv/shop/m.spec.js:2:115)
            at <Jasmine>

    3 specs, 2 failures
    Finished in 0.011 seconds
    Randomized with seed 12535 (jasmine --random=true --seed=12535)

node-spec:
  causes:
    - [56, other, "Error: ENOENT: no such file or directory, open '/srv/none'"]
    - [41, assertion, "AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:"]
  strays: [1]
  output: |2
    Error: disk is full
    ▶ cart
      ✔ handles Error: ENOSPC (2.125077ms)
      ✖ total (1.591586ms)
        AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

        1 !== 2

            at TestContext.<anonymous> (/srv/shop/n.js:3:115)
            at async Promise.all (index 0)
          generatedMessage: true,
          code: 'ERR_ASSERTION',
          actual: 1,
          expected: 2,
          operator: 'strictEqual'
        }

      ✖ reads (0.402816ms)
        Error: ENOENT: no such file or directory, open '/srv/none'
            at TestContext.<anonymous> (/srv/shop/n.js:3:162)
          errno: -2,
          code: 'ENOENT',
          syscall: 'open',
          path: '/srv/none'
        }

    ✖ cart (5.776886ms)
    ℹ tests 3
    ℹ suites 1
    ℹ pass 1
    ℹ fail 2
    ℹ cancelled 0
    ℹ skipped 0
    ℹ todo 0
    ℹ duration_ms 160.393455

    ✖ failing tests:

    test at n.js:3:93
    ✖ total (1.591586ms)
      AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

      1 !== 2

          at TestContext.<anonymous> (/srv/shop/n.js:3:115)
          at async Promise.all (index 0)
        generatedMessage: true,
        code: 'ERR_ASSERTION',
        actual: 1,
        expected: 2,
        operator: 'strictEqual'
      }

    test at n.js:3:133
    ✖ reads (0.402816ms)
      Error: ENOENT: no such file or directory, open '/srv/none'
          at TestContext.<anonymous> (/srv/shop/n.js:3:162)
        errno: -2,
        code: 'ENOENT',
        syscall: 'open',
        path: '/srv/none'
      }

node-tap:
  causes:
    - [35, other, "ENOENT: no such file or directory, open '/srv/none'"]
    - [16, assertion, "Expected values to be strictly equal: … 1 !== 2 … expected: 2 … actual: 1"]
  strays: [2]
  output: |2
    TAP version 13
    # Error: disk is full
    # Subtest: cart
        # Subtest: handles Error: ENOSPC
        ok 1 - handles Error: ENOSPC
          ---
          duration_ms: 3.130272
          ...
        # Subtest: total
        not ok 2 - total
          ---
          duration_ms: 2.352323
          location: '/srv/shop/n.js:3:93'
          failureType: 'testCodeFailure'
          error: |-
            Expected values to be strictly equal:

            1 !== 2

          code: 'ERR_ASSERTION'
          name: 'AssertionError'
          expected: 2
          actual: 1
          operator: 'strictEqual'
          stack: |-
            TestContext.<anonymous> (/srv/shop/n.js:3:115)
            async Promise.all (index 0)
          ...
        # Subtest: reads
        not ok 3 - reads
          ---
          duration_ms: 0.489778
          location: '/srv/shop/n.js:3:133'
          failureType: 'testCodeFailure'
          error: "ENOENT: no such file or directory, open '/srv/none'"
          code: 'ENOENT'
          stack: |-
            TestContext.<anonymous> (/srv/shop/n.js:3:162)
          ...
        1..3
    not ok 1 - cart
      ---
      duration_ms: 8.390941
      type: 'suite'
      location: '/srv/shop/n.js:3:1'
      failureType: 'subtestsFailed'
      error: '2 subtests failed'
      code: 'ERR_TEST_FAILURE'
      ...
    1..1
    # tests 3
    # suites 1
    # pass 1
    # fail 2
    # cancelled 0
    # skipped 0
    # todo 0
    # duration_ms 180.984942

ava:
  causes:
    - [31, other, "Error: ENOENT: no such file or directory, open '/srv/none'"]
  output: |2
      ✘ [fail]: total
      ✘ [fail]: reads Error thrown in test
      ─

      total

      av.js:1

       1: const test=require("ava").default||require("ava"); test("total",t=>{t.is(…
       2:

      Difference (- actual, + expected):

      - 1
      + 2

      › av.js:1:71

      reads

      Error thrown in test:

      Error {
        code: 'ENOENT',
        errno: -2,
        path: '/srv/none',
        syscall: 'open',
        message: 'ENOENT: no such file or directory, open \'/srv/none\'',
      }

      Error: ENOENT: no such file or directory, open '/srv/none'
          at /srv/shop/av.js:1:113
          at async Promise.all (index 1)

      ─

      2 tests failed

bats:
  causes:
    - [8, other, "/srv/shop/b.bats: line 2: nope: command not found"]
    - [4, assertion, "`@test \"total\" { [ 1 = 2 ]; }' failed"]
  output: |2
    1..2
    not ok 1 total
    # (in test file b.bats, line 1)
    #   `@test "total" { [ 1 = 2 ]; }' failed
    not ok 2 runs
    # (in test file b.bats, line 2)
    #   `@test "runs" { nope; }' failed with status 127
    # /srv/shop/b.bats: line 2: nope: command not found

prove:
  causes:
    - [1, assertion, "Failed test 'total' … got: '1' … expected: '2'"]
  output: |2
    #   Failed test 'total'
    #   at t.t line 1.
    #          got: '1'
    #     expected: '2'
    # Looks like you failed 1 test of 2.
    t.t ..
    Dubious, test returned 1 (wstat 256, 0x100)
    Failed 1/2 subtests

    Test Summary Report
    -------------------
    t.t (Wstat: 256 (exited 1) Tests: 2 Failed: 1)
      Failed test:  1
      Non-zero exit status: 1
    Files=1, Tests=2,  0 wallclock secs ( 0.03 usr  0.02 sys +  0.04 cusr  0.02 csys =  0.11 CPU)
    Result: FAIL

go-test:
  causes:
    - [7, other, "a_test.go:5: open /srv/none: no such file or directory"]
    - [4, assertion, "a_test.go:4: got 1, want 2"]
    - [9, bug, "panic: assignment to entry in nil map [recovered]"]
  strays: [1]
  output: |2
    2026/12/26 11:49:25 error: connection refused
    --- FAIL: TestTotal (0.00s)
        --- FAIL: TestTotal/empty (0.00s)
            a_test.go:4: got 1, want 2
    --- FAIL: TestReads (0.00s)
        a_test.go:5: opening
        a_test.go:5: open /srv/none: no such file or directory
    --- FAIL: TestNil (0.00s)
    panic: assignment to entry in nil map [recovered]
    	panic: assignment to entry in nil map

    goroutine 10 [running]:
    example.com/shop.TestNil(0xc0000a0680?)
    	/srv/shop/g/a_test.go:6 +0x27
    exit status 2
    FAIL	example.com/shop	0.005s

go-test-v:
  causes:
    - [12, other, "a_test.go:5: open /srv/none: no such file or directory"]
    - [7, assertion, "a_test.go:4: got 1, want 2"]
    - [16, bug, "panic: assignment to entry in nil map [recovered]"]
  output: |2
    === RUN   TestLogs
    2026/12/26 11:49:25 error: connection refused
        a_test.go:3: no space left on device
    --- PASS: TestLogs (0.00s)
    === RUN   TestTotal
    === RUN   TestTotal/empty
        a_test.go:4: got 1, want 2
    --- FAIL: TestTotal (0.00s)
        --- FAIL: TestTotal/empty (0.00s)
    === RUN   TestReads
        a_test.go:5: opening
        a_test.go:5: open /srv/none: no such file or directory
    --- FAIL: TestReads (0.00s)
    === RUN   TestNil
    --- FAIL: TestNil (0.00s)
    panic: assignment to entry in nil map [recovered]
    	panic: assignment to entry in nil map

    goroutine 10 [running]:
    example.com/shop.TestNil(0xc00009a4e0?)
    	/srv/shop/g/a_test.go:6 +0x27
    exit status 2
    FAIL	example.com/shop	0.005s

cargo-test:
  causes:
    - [14, other, "Error: \"cart is empty\""]
    - [19, other, "called `Result::unwrap()` on an `Err` value: Os { code: 2, kind: NotFound,"]
    - [31, assertion, "assertion `left == right` failed … left: 2 … right: 3"]
  output: |2
       Compiling shop v0.1.0 (/srv/shop/rs)
        Finished `test` profile [unoptimized + debuginfo] target(s) in 1.29s
         Running unittests src/lib.rs (target/debug/deps/shop-507999230d6984fa)

    running 4 tests
    test returns ... FAILED
    test timeout_error ... ok
    test reads ... FAILED
    test total ... FAILED

    failures:

    ---- returns stdout ----
    Error: "cart is empty"

    ---- reads stdout ----

    thread 'reads' (3140) panicked at src/lib.rs:2:48:
    called `Result::unwrap()` on an `Err` value: Os { code: 2, kind: NotFound, message: "No such file or directory" }
    stack backtrace:
       4: shop::reads
                 at ./src/lib.rs:2:48
       5: shop::reads::{{closure}}
                 at ./src/lib.rs:2:19
    note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.

    ---- total stdout ----
    error: connection refused

    thread 'total' (3143) panicked at src/lib.rs:1:60:
    assertion `left == right` failed
      left: 2
     right: 3
    stack backtrace:
       4: shop::total
                 at ./src/lib.rs:1:60
       5: shop::total::{{closure}}
                 at ./src/lib.rs:1:19
    note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.

    failures:
        reads
        returns
        total

    test result: FAILED. 1 passed; 3 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.13s

    error: test failed, to rerun pass `--lib`

gtest:
  causes:
    - [7, assertion, "Expected equality of these values: … 1"]
  output: |2
    Running main() from ./googletest/src/gtest_main.cc
    [==========] Running 2 tests from 1 test suite.
    [----------] Global test environment set-up.
    [----------] 2 tests from Cart
    [ RUN      ] Cart.Total
    gt.cc:2: Failure
    Expected equality of these values:
      1
      2
    [  FAILED  ] Cart.Total (0 ms)
    [ RUN      ] Cart.Ok
    [       OK ] Cart.Ok (0 ms)
    [----------] 2 tests from Cart (0 ms total)

    [----------] Global test environment tear-down
    [==========] 2 tests from 1 test suite ran. (0 ms total)
    [  PASSED  ] 1 test.
    [  FAILED  ] 1 test, listed below:
    [  FAILED  ] Cart.Total

     1 FAILED TEST

junit:
  causes:
    - [6, assertion, "java.lang.AssertionError: expected:<1> but was:<2>"]
  output: |2
    JUnit version 4.13.2
    .E
    Time: 0.006
    There was 1 failure:
    1) total(CartTest)
    java.lang.AssertionError: expected:<1> but was:<2>
    	at org.junit.Assert.fail(Assert.java:89)
    	at CartTest.total(CartTest.java:1)

    FAILURES!!!
    Tests run: 1,  Failures: 1

phpunit:
  causes:
    - [10, other, "Error: Class \"Nope\" not found"]
    - [19, assertion, "Failed asserting that two strings are identical."]
  output: |2
    PHPUnit 9.6.7 by Sebastian Bergmann and contributors.

    FE                                                                  2 / 2 (100%)

    Time: 00:00.005, Memory: 4.00 MB

    There was 1 error:

    1) CartTest::testNew
    Error: Class "Nope" not found

    /srv/shop/CartTest.php:1

    --

    There was 1 failure:

    1) CartTest::testTotal
    Failed asserting that two strings are identical.
    --- Expected
    +++ Actual
    @@ @@
    -'a'
    +'b'

    /srv/shop/CartTest.php:1

    ERRORS!
    Tests: 2, Assertions: 1, Errors: 1, Failures: 1.

rspec:
  causes:
    - [18, other, "Errno::ENOENT: … No such file or directory @ rb_sysopen - /srv/none"]
    - [9, assertion, "expected: 2 … got: 1"]
  strays: [1]
  output: |2
    Error: disk is full
    .FF

    Failures:

      1) cart total
         Failure/Error: describe("cart"){ it("logs"){warn "Error: disk is full"}; it("total"){expect(1).to eq 2}; it("reads"){File.read("/srv/none")} }

           expected: 2
                got: 1

           (compared using ==)
         # ./c_spec.rb:1:in `block (2 levels) in <top (required)>'

      2) cart reads
         Failure/Error: describe("cart"){ it("logs"){warn "Error: disk is full"}; it("total"){expect(1).to eq 2}; it("reads"){File.read("/srv/none")} }

         Errno::ENOENT:
           No such file or directory @ rb_sysopen - /srv/none
         # ./c_spec.rb:1:in `read'
         # ./c_spec.rb:1:in `block (2 levels) in <top (required)>'

    Finished in 0.01927 seconds (files took 0.15537 seconds to load)
    3 examples, 2 failures

    Failed examples:

    rspec ./c_spec.rb[1:2] # cart total
    rspec ./c_spec.rb[1:3] # cart reads

minitest:
  causes:
    - [11, other, "Errno::ENOENT: No such file or directory @ rb_sysopen - /srv/none"]
    - [17, assertion, "Expected: 1 … Actual: 2"]
  output: |2
    Run options: --seed 14994

    # Running:

    EF

    Finished in 0.000906s, 2207.8004 runs/s, 1103.9002 assertions/s.

      1) Error:
    CartTest#test_reads:
    Errno::ENOENT: No such file or directory @ rb_sysopen - /srv/none
        mt.rb:2:in `read'
        mt.rb:2:in `test_reads'

      2) Failure:
    CartTest#test_total [mt.rb:2]:
    Expected: 1
      Actual: 2

    2 runs, 1 assertions, 1 failures, 1 errors, 0 skips

javac:
  causes:
    - [1, bug, "A.java:1: error: cannot find symbol"]
    - [6, bug, "A.java:1: error: incompatible types: int cannot be converted to String"]
  output: |2
    A.java:1: error: cannot find symbol
    class A { void f(){ int x = y; String s = 1; } }
                                ^
      symbol:   variable y
      location: class A
    A.java:1: error: incompatible types: int cannot be converted to String
    class A { void f(){ int x = y; String s = 1; } }
                                              ^
    2 errors

ld:
  causes:
    - [2, other, "l.c:(.text+0xa): undefined reference to `f'"]
  output: |2
    /usr/bin/ld: /tmp/ccEjHDfW.o: in function `main':
    l.c:(.text+0xa): undefined reference to `f'
    collect2: error: ld returned 1 exit status

ruff:
  causes:
    - [1, bug, "I001 [*] Import block is un-sorted or un-formatted"]
    - [17, bug, "F401 [*] `os` imported but unused"]
    - [31, bug, "F821 Undefined name `y`"]
  output: |2
    I001 [*] Import block is un-sorted or un-formatted
     --> lint.py:1:1
      |
    1 | import os
      | ^^^^^^^^^
    2 | def f(x: int)->str:
    3 |     return y
      |
    help: Organize imports
      |
    1 | import os
    2 +
    3 +
    4 | def f(x: int)->str:
      |

    F401 [*] `os` imported but unused
     --> lint.py:1:8
      |
    1 | import os
      |        ^^
    2 | def f(x: int)->str:
    3 |     return y
      |
    help: Remove unused import: `os`
      |
      - import os
    1 | def f(x: int)->str:
      |

    F821 Undefined name `y`
     --> lint.py:3:12
      |
    1 | import os
    2 | def f(x: int)->str:
    3 |     return y
      |            ^

    Found 3 errors.
    [*] 2 fixable with `--fix`.

ruff-concise:
  causes:
    - [1, bug, "lint.py:1:1: I001 [*] Import block is un-sorted or un-formatted"]
    - [2, bug, "lint.py:1:8: F401 [*] `os` imported but unused"]
    - [3, bug, "lint.py:3:12: F821 Undefined name `y`"]
  output: |2
    lint.py:1:1: I001 [*] Import block is un-sorted or un-formatted
    lint.py:1:8: F401 [*] `os` imported but unused
    lint.py:3:12: F821 Undefined name `y`
    Found 3 errors.
    [*] 2 fixable with `--fix`.

shellcheck:
  causes:
    - [3, bug, "SC2086 (info): Double quote to prevent globbing and word splitting."]
    - [11, bug, "SC1073 (error): Couldn't parse this test expression. Fix to allow more chec"]
    - [16, bug, "SC1072 (error): Expected test to end here (don't wrap commands in []/[[]])."]
  output: |2
    In s2.sh line 2:
    rm $1
       ^-- SC2086 (info): Double quote to prevent globbing and word splitting.

    Did you mean:
    rm "$1"

    In s.sh line 3:
    if [ a
    ^-- SC1009 (info): The mentioned syntax error was in this if expression.
       ^-- SC1073 (error): Couldn't parse this test expression. Fix to allow more checks.
          ^-- SC1080 (error): When breaking lines in [ ], you need \ before the linefeed.

    In s.sh line 4:

    ^-- SC1072 (error): Expected test to end here (don't wrap commands in []/[[]]). Fix any mentioned problems and try again.

    For more information:
      https://www.shellcheck.net/wiki/SC1080 -- When breaking lines in [ ], you n...
      https://www.shellcheck.net/wiki/SC2086 -- Double quote to prevent globbing ...
      https://www.shellcheck.net/wiki/SC1072 -- Expected test to end here (don't ...

prettier:
  causes:
    - [3, bug, "[warn] Code style issues found in the above file. Run Prettier with --write"]
  output: |2
    Checking formatting...
    [warn] e.js
    [warn] Code style issues found in the above file. Run Prettier with --write to fix.

esbuild:
  causes:
    - [1, other, "Could not resolve \"left-pad\""]
  output: |2
    ✘ [ERROR] Could not resolve "left-pad"

        e.js:1:14:
          1 │ import y from "left-pad"; y()
            ╵               ~~~~~~~~~~

      You can mark the path "left-pad" as external to exclude it from the bundle, which will remove this error and leave the unresolved path in the bundle.

    1 error

webpack:
  causes:
    - [6, other, "Module not found: Error: Can't resolve 'left-pad' in '/srv/shop'"]
  output: |2
    asset main.js 2.06 KiB [emitted] (name: main)
    runtime modules 180 bytes 1 module
    ./e.js 30 bytes [built] [code generated]

    ERROR[ERR_WEBPACK_MODULE_NOT_FOUND] in ./e.js 1:0-25
    Module not found: Error: Can't resolve 'left-pad' in '/srv/shop'
    resolve 'left-pad' in '/srv/shop'
      Parsed request is a module
      using description file: /srv/shop/package.json (relative path: .)

    webpack 5.114.3 compiled with 1 error in 165 ms

go-build:
  causes:
    - [2, bug, "b/b.go:2:8: imported and not used: \"os\""]
    - [3, bug, "b/b.go:3:16: undefined: y"]
  output: |2
    # example.com/shop/b
    b/b.go:2:8: imported and not used: "os"
    b/b.go:3:16: undefined: y

cmake:
  causes:
    - [14, other, "Could not find a package configuration file provided by \"Tiles\" with any of"]
  output: |2
    -- The C compiler identification is GNU 12.2.0
    -- Detecting C compiler ABI info
    -- Detecting C compiler ABI info - done
    -- Check for working C compiler: /usr/bin/cc - skipped
    -- Detecting C compile features
    -- Detecting C compile features - done
    -- Looking for nope.h
    -- Looking for nope.h - not found
    CMake Error at CMakeLists.txt:5 (find_package):
      By not providing "FindTiles.cmake" in CMAKE_MODULE_PATH this project has
      asked CMake to find a package configuration file provided by "Tiles", but
      CMake did not find one.

      Could not find a package configuration file provided by "Tiles" with any of
      the following names:

        TilesConfig.cmake
        tiles-config.cmake

      Add the installation prefix of "Tiles" to CMAKE_PREFIX_PATH or set
      "Tiles_DIR" to a directory containing one of the above files.  If "Tiles"
      provides a separate development package or SDK, be sure it has been
      installed.

    -- Configuring incomplete, errors occurred!
    See also "/srv/shop/cm/b/CMakeFiles/CMakeOutput.log".
    See also "/srv/shop/cm/b/CMakeFiles/CMakeError.log".

cargo-build-rs:
  causes:
    - [13, other, "Could not find openssl with pkg-config"]
  output: |2
       Compiling shop v0.1.0 (/srv/shop/rs)
    error: failed to run custom build command for `shop v0.1.0 (/srv/shop/rs)`
    note: To improve backtraces for build dependencies, set the CARGO_PROFILE_DEV_BUILD_OVERRIDE_DEBUG=true environment variable to enable debug information generation.

    Caused by:
      process didn't exit successfully: `/srv/shop/rs/target/debug/build/shop-d0b4d8f419bd1c92/build-script-build` (exit status: 101)
      --- stdout
      cargo:rerun-if-changed=x

      --- stderr

      thread 'main' (3169) panicked at build.rs:1:50:
      Could not find openssl with pkg-config
      stack backtrace:
         2: build_script_build::main
      note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.

pnpm:
  causes:
    - [1, other, "ERR_PNPM_NO_PKG_MANIFEST  No package.json found in /srv/shop/web"]
    - [2, other, "ERR_PNPM_NO_SCRIPT  Missing script: nope"]
    - [4, other, "Command \"nope\" not found."]
  output: |2
     ERR_PNPM_NO_PKG_MANIFEST  No package.json found in /srv/shop/web
     ERR_PNPM_NO_SCRIPT  Missing script: nope

    Command "nope" not found.

sanitizer:
  causes:
    - [3, other, "AddressSanitizer: SEGV on unknown address 0x000000000000 (pc 0x5631996181a4"]
  output: |2
    AddressSanitizer:DEADLYSIGNAL
    =================================================================
    ==18225==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000000 (pc 0x5631996181a4 bp 0x7fff37539e90 sp 0x7fff37539e80 T0)
    ==18225==The signal is caused by a READ memory access.
    ==18225==Hint: address points to the zero page.
        #0 0x5631996181a4 in main (/srv/shop/n+0x11a4)
        #1 0x7fec2f445249 in __libc_start_call_main ../sysdeps/nptl/libc_start_call_main.h:58
        #2 0x7fec2f445304 in __libc_start_main_impl ../csu/libc-start.c:360
        #3 0x563199618090 in _start (/srv/shop/n+0x1090)

    AddressSanitizer can not provide additional info.
    SUMMARY: AddressSanitizer: SEGV (/srv/shop/n+0x11a4) in main
    ==18225==ABORTING

terminate:
  causes:
    - [2, other, "cart is empty"]
  output: |2
    terminate called after throwing an instance of 'std::runtime_error'
      what():  cart is empty
    bash: line 1: 18234 Aborted                 ./th

doctest:
  causes:
    - [13, bug, "SyntaxError: unexpected character after line continuation character"]
  output: |2
    **********************************************************************
    File "/srv/shop/d.py", line 2, in d.f
    Failed example:
        1\n2
    Exception raised:
        Traceback (most recent call last):
          File "/usr/lib/python3.11/doctest.py", line 1353, in __run
            exec(compile(example.source, filename, "single",
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          File "<doctest d.f[0]>", line 1
            1\n2
              ^
        SyntaxError: unexpected character after line continuation character
    **********************************************************************
    1 items had failures:
       1 of   1 in d.f
    ***Test Failed*** 1 failures.

jvm:
  causes:
    - [2, other, "Too small maximum heap"]
  output: |2
    Error occurred during initialization of VM
    Too small maximum heap

perl:
  causes:
    - [1, bug, "Global symbol \"$x\" requires explicit package name (did you forget to declar"]
  output: |2
    Global symbol "$x" requires explicit package name (did you forget to declare "my $x"?) at -e line 1.
    Execution of -e aborted due to compilation errors.

linker:
  causes:
    - [5, other, "rust-lld: error: unable to find library -lnope"]
  output: |2
    error: linking with `cc` failed: exit status: 1
      |
      = note:  "cc" "-m64" "/srv/shop/rustcgp7kTj/symbols.o" "<2 object files omitted>" "-Wl,--as-needed" "-Wl,-Bdynamic" "-lnope" "-Wl,-Bstatic"
      = note: some arguments are omitted. use `--verbose` to show all linker arguments
      = note: rust-lld: error: unable to find library -lnope
              collect2: error: ld returned 1 exit status

    error: aborting due to 1 previous error

tsc:
  causes:
    - [1, bug, "a.ts:1:7 - error TS2322: Type 'string' is not assignable to type 'number'."]
    - [6, other, "a.ts:1:38 - error TS2307: Cannot find module 'left-pad' or its correspondin"]
  output: |2
    a.ts:1:7 - error TS2322: Type 'string' is not assignable to type 'number'.

    1 const n: number = "x"; import y from "left-pad";
            ~

    a.ts:1:38 - error TS2307: Cannot find module 'left-pad' or its corresponding type declarations.

    1 const n: number = "x"; import y from "left-pad";
                                           ~~~~~~~~~~

    Found 2 errors in the same file, starting at: a.ts:1

mypy:
  causes:
    - [1, other, "test_imp.py:1: error: Cannot find implementation or library stub for module"]
  output: |2
    test_imp.py:1: error: Cannot find implementation or library stub for module named "yamll"  [import-not-found]
    test_imp.py:1: note: Did you mean "yaml"?
    Found 1 error in 1 file (checked 1 source file)

eslint:
  causes:
    - [2, bug, "2:1  error  Parsing error: Unexpected token"]
  output: |2
    /srv/shop/s.js
      2:1  error  Parsing error: Unexpected token

    ✖ 1 problem (1 error, 0 warnings)

shell:
  causes:
    - [1, other, "bash: line 1: NOPE: unbound variable"]
  output: |2
    bash: line 1: NOPE: unbound variable

pip-flat-layout:
  causes:
    - [11, other, "error: Multiple top-level packages discovered in a flat-layout: ['app', 'da"]
  output: |2
    Processing /home/dev/shop
      Preparing metadata (pyproject.toml): started
      Preparing metadata (pyproject.toml): finished with status 'error'
      error: subprocess-exited-with-error

      × Preparing metadata (pyproject.toml) did not run successfully.
      │ exit code: 1
      ╰─> [16 lines of output]
          /home/dev/shop/.venv/lib/python3.11/site-packages/wheel/bdist_wheel.py:4: FutureWarning: The 'wheel' package is no longer the canonical location of the 'bdist_wheel' command, and will be removed in a future release. Please update to setuptools v70.1 or later which contains an integrated version of this command.
            warn(
          error: Multiple top-level packages discovered in a flat-layout: ['app', 'data'].

          To avoid accidental inclusion of unwanted files or directories,
          setuptools will not proceed with this build.

          If you are trying to create a single distribution with multiple packages
          on purpose, you should not rely on automatic discovery.
          Instead, consider the following options:

          1. set up custom discovery (`find` directive with `include` or `exclude`)
          2. use a `src-layout`
          3. explicitly set `py_modules` or `packages` with a list of names

          To find more information, look for "package discovery" on setuptools docs.
          [end of output]

      note: This error originates from a subprocess, and is likely not a problem with pip.
    error: metadata-generation-failed

    × Encountered error while generating package metadata.
    ╰─> See above for output.

    note: This is an issue with the package mentioned above, not pip.
    hint: See above for details.

pip-index-down:
  causes:
    - [2, other, "connection broken by 'NewConnectionError('<pip._vendor.urllib3.connection.H"]
  output: |2
    Looking in indexes: http://127.0.0.1:23999/simple
    WARNING: Retrying (Retry(total=0, connect=None, read=None, redirect=None, status=None)) after connection broken by 'NewConnectionError('<pip._vendor.urllib3.connection.HTTPConnection object at 0x7f6a69ab3910>: Failed to establish a new connection: [Errno 111] Connection refused')': /simple/requests/
    ERROR: Could not find a version that satisfies the requirement requests (from versions: none)
    ERROR: No matching distribution found for requests

curl-name:
  causes:
    - [1, other, "curl: (60) SSL: no alternative certificate subject name matches target host"]
  output: |2
    curl: (60) SSL: no alternative certificate subject name matches target host name 'localhost'

    curl failed to verify the legitimacy of the server and therefore could not
    establish a secure connection to it. To learn more about this situation and
    how to fix it, please visit the web page mentioned above.

java-classver:
  causes:
    - [2, other, "java.lang.UnsupportedClassVersionError: A has been compiled by a more recen"]
  output: |2
    Error: LinkageError occurred while loading main class A
    	java.lang.UnsupportedClassVersionError: A has been compiled by a more recent version of the Java Runtime (class file version 65.0), this version of the Java Runtime only recognizes class file versions up to 61.0

ssh-keyperm:
  causes:
    - [4, other, "Permissions 0644 for 'key' are too open."]
  output: |2
    @@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
    @         WARNING: UNPROTECTED PRIVATE KEY FILE!          @
    @@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
    Permissions 0644 for 'key' are too open.
    It is required that your private key files are NOT accessible by others.
    This private key will be ignored.
    Load key "key": bad permissions
    deploy@127.0.0.1: Permission denied (publickey).

git-identity:
  causes:
    - [1, other, "Author identity unknown"]
  output: |2
    Author identity unknown

    *** Please tell me who you are.

    Run

      git config --global user.email "you@example.com"
      git config --global user.name "Your Name"

    to set your account's default identity.
    Omit --global to set the identity only in this repository.

    fatal: unable to auto-detect email address (got 'dev@devbox.(none)')

git-conflict:
  causes:
    - [2, other, "CONFLICT (content): Merge conflict in app.py"]
  output: |2
    Auto-merging app.py
    CONFLICT (content): Merge conflict in app.py
    Automatic merge failed; fix conflicts and then commit the result.

eslint-config:
  causes:
    - [8, other, "ESLint couldn't find an eslint.config.(js|mjs|cjs) file."]
  output: |2
    > shop@1.0.0 lint
    > eslint .

    Oops! Something went wrong! :(

    ESLint: 9.39.5

    ESLint couldn't find an eslint.config.(js|mjs|cjs) file.

    From ESLint v9.0.0, the default configuration file is now eslint.config.js.
    If you are using a .eslintrc.* file, please follow the migration guide
    to update your configuration file to the new format:

    If you still have problems after following the migration guide, please stop by

vite-local:
  causes:
    - [6, other, "Could not resolve \"./Ap\" from \"m.js\""]
  output: |2
    vite v6.4.6 building for production...
    transforming...
    ✓ 3 modules transformed.
    ✗ Build failed in 841ms
    error during build:
    Could not resolve "./Ap" from "m.js"
    file: /home/dev/shop/m.js

noisy-wait:
  causes:
    - [13, assertion, "assert (1 + 1) == 3"]
  output: |2
    curl: (7) Failed to connect to 127.0.0.1 port 23999 after 0 ms: Couldn't connect to server
    waiting for api
    curl: (7) Failed to connect to 127.0.0.1 port 23999 after 0 ms: Couldn't connect to server
    waiting for api
    api is up

    F                                                                        [100%]
    =================================== FAILURES ===================================
    ____________________________________ test_b ____________________________________

    >   def test_b(): assert 1+1==3
                      ^^^^^^^^^^^^^
    E   assert (1 + 1) == 3

    test_a.py:1: AssertionError
    =========================== short test summary info ============================
    FAILED test_a.py::test_b - assert (1 + 1) == 3
    1 failed in 0.03s

cargo-types:
  causes:
    - [2, bug, "error[E0308]: mismatched types"]
  output: |2
        Checking shop v0.1.0 (/home/dev/shop)
    error[E0308]: mismatched types
     --> src/main.rs:1:22
      |
    1 | fn main(){let _a:u32="x";}
      |                  --- ^^^ expected `u32`, found `&str`
      |                  |
      |                  expected due to this

    For more information about this error, try `rustc --explain E0308`.
    error: could not compile `shop` (bin "shop") due to 1 previous error

node-heap:
  causes:
    - [7, other, "ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory"]
  output: |2
    <--- Last few GCs --->

    [16507:0x2d3d4fe0]     1042 ms: Mark-Compact 21.3 (30.2) -> 16.4 (50.7) MB, 108.05 / 0.00 ms  (+ 249.3 ms in 20 steps since start of marking, biggest

    <--- JS stacktrace --->

    FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory
    ----- Native stack trace -----

    bash: line 1: 16507 Aborted                 NODE_OPTIONS=${NODE_OPTIONS:---max-old-space-size=24} node build.js

make-keep-going:
  causes:
    - [2, other, "src/play.c:2:10: fatal error: sndfile.h: No such file or directory"]
  output: |2
    cc -c a.c
    src/play.c:2:10: fatal error: sndfile.h: No such file or directory
        2 | #include <sndfile.h>
          |          ^~~~~~~~~~~
    compilation terminated.
    make: *** [Makefile:2: all] Error 1
    make: Target 'all' not remade because of errors.

# Written after the tools' formats.

ansible:
  causes:
    - [6, other, "No package matching 'tiles' is available"]
  output: |2
    TASK [probe] *******************************************************************
    fatal: [web1]: FAILED! => {"changed": false, "msg": "Connection refused"}
    ...ignoring

    TASK [install] *****************************************************************
    fatal: [web1]: FAILED! => {"changed": false, "msg": "No package matching 'tiles' is available"}

    PLAY RECAP *********************************************************************
    web1 : ok=2 changed=0 unreachable=0 failed=1 skipped=0 rescued=0 ignored=1

apt:
  causes:
    - [4, other, "The following packages have unmet dependencies: … tiles : Depends: libzone2"]
    - [1, other, "Some packages could not be installed. This may mean that you have"]
  output: |2
    Some packages could not be installed. This may mean that you have
    requested an impossible situation.

    The following packages have unmet dependencies:
     tiles : Depends: libzone2 (>= 2.1) but it is not installable
    E: Unable to correct problems, you have held broken packages.

buildkit:
  causes:
    - [2, other, "Could not open requirements file: [Errno 2] No such file or directory: 'req"]
  output: |2
    #7 [3/4] RUN pip install -r requirements.txt
    #7 0.912 ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'requirements.txt'
    #7 ERROR: process "/bin/sh -c pip install -r requirements.txt" did not complete successfully: exit code: 1
    ------
     > [3/4] RUN pip install -r requirements.txt:
    0.912 ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'requirements.txt'
    ------
    Dockerfile:3
    --------------------
       3 | >>> RUN pip install -r requirements.txt
    --------------------
    ERROR: failed to solve: process "/bin/sh -c pip install -r requirements.txt" did not complete successfully: exit code: 1

clang:
  causes:
    - [1, bug, "cart.c:4:10: error: use of undeclared identifier 'totl'"]
  output: |2
    cart.c:4:10: error: use of undeclared identifier 'totl'
      return totl; /* error: cannot open */
             ^
    1 error generated.

composer:
  causes:
    - [4, other, "Root composer.json requires PHP extension ext-intl * but it is missing from"]
  output: |2
    Your requirements could not be resolved to an installable set of packages.

      Problem 1
        - Root composer.json requires PHP extension ext-intl * but it is missing from your system. Install or enable PHP's intl extension.

configure:
  causes:
    - [4, other, "configure: error: libzone is required"]
  output: |2
    checking for gcc... gcc
    checking whether errors are fatal... no
    checking for library containing zone_open... not found
    configure: error: libzone is required

ctest:
  causes:
    - [2, assertion, "cart: /srv/shop/cart.c:9: main: Assertion `total == 2' failed."]
  output: |2
    1/2 Test #1: cart .............................***Failed    0.01 sec
    cart: /srv/shop/cart.c:9: main: Assertion `total == 2' failed.
    2/2 Test #2: error_paths ......................   Passed    0.01 sec

    50% tests passed, 1 tests failed out of 2

    The following tests FAILED:
    	  1 - cart (Failed)
    Errors while running CTest

dnf:
  causes:
    - [3, other, "Error: Unable to find a match: libzone-devel"]
  output: |2
    Last metadata expiration check: 0:01:02 ago.
    No match for argument: libzone-devel
    Error: Unable to find a match: libzone-devel

dotnet-test:
  causes:
    - [3, assertion, "Assert.Equal() Failure: Values differ … Expected: 2 … Actual: 1"]
  output: |2
      Failed Shop.CartTests.Total [4 ms]
      Error Message:
       Assert.Equal() Failure: Values differ
    Expected: 2
    Actual:   1
      Stack Trace:
         at Shop.CartTests.Total() in /srv/shop/CartTests.cs:line 9
      Standard Output Messages:
     Error: Connection refused

    Failed!  - Failed:     1, Passed:     3, Skipped:     0, Total:     4, Duration: 9 ms - Shop.dll (net8.0)

exunit:
  causes:
    - [3, assertion, "Assertion with == failed … left: 1 … right: 2"]
  output: |2
      1) test adds tax (Shop.CartTest)
         test/cart_test.exs:6
         Assertion with == failed
         code:  assert Cart.total(cart) == 2
         left:  1
         right: 2
         stacktrace:
           test/cart_test.exs:7: (test)

    Finished in 0.03 seconds
    1 test, 1 failure

git-push:
  causes:
    - [2, other, "! [rejected]        main -> main (fetch first)"]
  output: |2
    To ../origin.git
     ! [rejected]        main -> main (fetch first)
    error: failed to push some refs to '../origin.git'
    hint: Updates were rejected because the remote contains work that you do
    hint: not have locally.

git-push-hook:
  causes:
    - [1, other, "remote: error: GH006: Protected branch update failed for refs/heads/main."]
  output: |2
    remote: error: GH006: Protected branch update failed for refs/heads/main.
    To ../origin.git
     ! [remote rejected] main -> main (protected branch hook declined)
    error: failed to push some refs to '../origin.git'

github-step:
  causes:
    - [5, other, "./deploy.sh: line 4: helm: command not found"]
  output: |2
    ##[group]Run ./deploy.sh || echo "error: permission denied"
    ./deploy.sh || echo "error: permission denied"
    shell: /usr/bin/bash -e {0}
    ##[endgroup]
    ./deploy.sh: line 4: helm: command not found
    ##[error]Process completed with exit code 127.

gradle:
  causes:
    - [6, other, "Could not find com.example:tiles:1.2."]
  output: |2
    FAILURE: Build failed with an exception.

    * What went wrong:
    Execution failed for task ':compileJava'.
    > Could not resolve all files for configuration ':compileClasspath'.
       > Could not find com.example:tiles:1.2.
         Required by:
             project :

    * Try:
    > Run with --stacktrace option to get the stack trace.

    BUILD FAILED in 1s

gradle-test:
  causes:
    - [4, assertion, "org.opentest4j.AssertionFailedError at CartTest.java:14"]
  output: |2
    > Task :test FAILED

    CartTest > total() FAILED
        org.opentest4j.AssertionFailedError at CartTest.java:14

    2 tests completed, 1 failed

    FAILURE: Build failed with an exception.

    * What went wrong:
    Execution failed for task ':test'.
    > There were failing tests. See the report at: file:///srv/shop/build/reports/tests/test/index.html

    * Try:
    > Run with --scan to get full insights.

    BUILD FAILED in 3s

jest-summary:
  causes:
    - [4, bug, "TypeError: Cannot read properties of undefined (reading 'price')"]
  output: |2
    FAIL src/cart.test.js
      ● total

        TypeError: Cannot read properties of undefined (reading 'price')

          at total (src/cart.js:3:20)

    Summary of all failing tests
    FAIL src/cart.test.js
      ● total

        TypeError: Cannot read properties of undefined (reading 'price')

          at total (src/cart.js:3:20)

    Test Suites: 1 failed, 24 passed, 25 total

kotlinc:
  causes:
    - [2, bug, "e: file:///srv/shop/src/main/kotlin/Cart.kt:7:12 Unresolved reference 'totl"]
  output: |2
    > Task :compileKotlin FAILED
    e: file:///srv/shop/src/main/kotlin/Cart.kt:7:12 Unresolved reference 'totl'.

maven-compile:
  causes:
    - [5, bug, "/srv/shop/src/main/java/shop/Cart.java:[12,16] cannot find symbol"]
  output: |2
    [INFO] --- maven-compiler-plugin:3.11.0:compile (default-compile) @ shop ---
    [INFO] -------------------------------------------------------------
    [ERROR] COMPILATION ERROR :
    [INFO] -------------------------------------------------------------
    [ERROR] /srv/shop/src/main/java/shop/Cart.java:[12,16] cannot find symbol
      symbol:   variable totl
      location: class shop.Cart
    [INFO] 1 error
    [INFO] BUILD FAILURE
    [ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.11.0:compile (default-compile) on project shop: Compilation failure
    [ERROR] /srv/shop/src/main/java/shop/Cart.java:[12,16] cannot find symbol
    [ERROR]   symbol:   variable totl
    [ERROR]   location: class shop.Cart
    [ERROR] -> [Help 1]
    [ERROR]
    [ERROR] To see the full stack trace of the errors, re-run Maven with the -e switch.

msbuild:
  causes:
    - [2, bug, "/srv/shop/Cart.cs(12,20): error CS0103: The name 'totl' does not exist in t"]
  output: |2
      Determining projects to restore...
    /srv/shop/Cart.cs(12,20): error CS0103: The name 'totl' does not exist in the current context [/srv/shop/Shop.csproj]

    Build FAILED.

    /srv/shop/Cart.cs(12,20): error CS0103: The name 'totl' does not exist in the current context [/srv/shop/Shop.csproj]
        0 Warning(s)
        1 Error(s)

    Time Elapsed 00:00:01.52

npm-gyp:
  causes:
    - [7, other, "Error: not found: make"]
  output: |2
    npm error code 1
    npm error path /srv/shop/node_modules/tiles
    npm error command failed
    npm error command sh -c node-gyp rebuild
    npm error gyp info it worked if it ends with ok
    npm error gyp ERR! build error
    npm error gyp ERR! stack Error: not found: make
    npm error gyp ERR! stack at getNotFoundError (/usr/lib/node_modules/npm/node_modules/which/lib/index.js:16:17)
    npm error gyp ERR! not ok
    npm error A complete log of this run can be found in: /home/dev/.npm/_logs/debug-0.log

npm-lifecycle:
  causes:
    - [1, other, "sh: 1: tsc: not found"]
  output: |2
    sh: 1: tsc: not found
    npm ERR! code ELIFECYCLE
    npm ERR! errno 1
    npm ERR! shop@1.0.0 build: `tsc`
    npm ERR! Exit status 1
    npm ERR!
    npm ERR! Failed at the shop@1.0.0 build script.
    npm ERR! This is probably not a problem with npm. There is likely additional logging output above.

npm-workspace:
  causes:
    - [1, bug, "src/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'numbe"]
  output: |2
    src/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.
    npm error Lifecycle script `build` failed with error:
    npm error code 2
    npm error path /srv/shop/web
    npm error workspace web@1.0.0
    npm error command failed
    npm error command sh -c tsc

pip-compiler:
  causes:
    - [7, other, "tiles.c:1:10: fatal error: Python.h: No such file or directory"]
  output: |2
      error: subprocess-exited-with-error

      × Building wheel for tiles (pyproject.toml) did not run successfully.
      │ exit code: 1
      ╰─> [5 lines of output]
          running build_ext
          tiles.c:1:10: fatal error: Python.h: No such file or directory
          compilation terminated.
          error: command '/usr/bin/gcc' failed with exit code 1
          [end of output]

      note: This error originates from a subprocess, and is likely not a problem with pip.
      ERROR: Failed building wheel for tiles
    Failed to build tiles
    ERROR: Could not build wheels for tiles, which is required to install pyproject.toml-based projects

pip-conflict:
  causes:
    - [1, other, "ERROR: Cannot install tiles==1.0 and zones==2.0 because these package versi"]
  output: |2
    ERROR: Cannot install tiles==1.0 and zones==2.0 because these package versions have conflicting dependencies.

    The conflict is caused by:
        tiles 1.0 depends on six<1.12
        zones 2.0 depends on six>=1.16

    ERROR: ResolutionImpossible: for help see pip's guide to dependency conflicts

playwright:
  causes:
    - [3, other, "Error: browserType.launch: Executable doesn't exist at /home/dev/.cache/ms-"]
  output: |2
      1) [chromium] › cart.spec.ts:3:5 › shows the total ─────────────

        Error: browserType.launch: Executable doesn't exist at /home/dev/.cache/ms-playwright/chromium-1091/chrome

      1 failed

scalac:
  causes:
    - [2, bug, "/srv/shop/src/main/scala/Cart.scala:9:15: not found: value totl"]
  output: |2
    [info] compiling 3 Scala sources to /srv/shop/target/classes ...
    [error] /srv/shop/src/main/scala/Cart.scala:9:15: not found: value totl
    [error]     val sum = totl + tax
    [error]               ^
    [error] one error found
    [error] (Compile / compileIncremental) Compilation failed
    [error] Total time: 2 s

scalatest:
  causes:
    - [4, assertion, "11 did not equal 10 (CartSpec.scala:12)"]
  output: |2
    [info] CartSpec:
    [info] - should survive a connection error
    [info] - should add tax *** FAILED ***
    [info]   11 did not equal 10 (CartSpec.scala:12)
    [info] - should be empty at first

surefire:
  causes:
    - [12, other, "java.net.ConnectException: Connection refused"]
    - [5, assertion, "org.opentest4j.AssertionFailedError: expected: <2> but was: <1>"]
  strays: [2]
  output: |2
    [INFO] Running shop.CartTest
    10:15:01.120 [main] ERROR shop.Cart - No space left on device
    [ERROR] Tests run: 3, Failures: 1, Errors: 1, Skipped: 0, Time elapsed: 0.08 s <<< FAILURE! -- in shop.CartTest
    [ERROR] shop.CartTest.total -- Time elapsed: 0.01 s <<< FAILURE!
    org.opentest4j.AssertionFailedError: expected: <2> but was: <1>
    	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:531)
    	at shop.CartTest.total(CartTest.java:14)

    [ERROR] shop.CartTest.saves -- Time elapsed: 0.02 s <<< ERROR!
    java.lang.IllegalStateException: Failed to load the context
    	at shop.CartTest.saves(CartTest.java:20)
    Caused by: java.net.ConnectException: Connection refused
    	at java.base/sun.nio.ch.Net.connect0(Native Method)

    [INFO] Results:
    [ERROR] Failures:
    [ERROR]   CartTest.total:14 expected: <2> but was: <1>
    [ERROR] Errors:
    [ERROR]   CartTest.saves:20 IllegalState Failed to load the context
    [ERROR] Tests run: 3, Failures: 1, Errors: 1, Skipped: 0
    [INFO] BUILD FAILURE
    [ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:3.2.5:test (default-test) on project shop: There are test failures.
    [ERROR]
    [ERROR] Please refer to /srv/shop/target/surefire-reports for the individual test results.
    [ERROR] -> [Help 1]

terraform:
  causes:
    - [5, other, "Error: Error acquiring the state lock"]
  output: |2
    ╷
    │ Warning: Argument is deprecated
    ╵
    ╷
    │ Error: Error acquiring the state lock
    │
    │ Error message: resource temporarily unavailable
    ╵

testify:
  causes:
    - [4, other, "Received unexpected error: … dial tcp 127.0.0.1:5432: connect: connection r"]
    - [10, assertion, "Not equal: … expected: 2 … actual : 1"]
  output: |2
    --- FAIL: TestSaves (0.00s)
        cart_test.go:21:
            	Error Trace:	/srv/shop/cart_test.go:21
            	Error:      	Received unexpected error:
            	            	dial tcp 127.0.0.1:5432: connect: connection refused
            	Test:       	TestSaves
    --- FAIL: TestTotal (0.00s)
        cart_test.go:30:
            	Error Trace:	/srv/shop/cart_test.go:30
            	Error:      	Not equal:
            	            	expected: 2
            	            	actual  : 1
            	Test:       	TestTotal
    FAIL

uv:
  causes:
    - [2, other, "Because tiles was not found in the package registry and your project depend"]
  output: |2
      × No solution found when resolving dependencies:
      ╰─▶ Because tiles was not found in the package registry and your project depends on tiles, we can conclude that your project's requirements are unsatisfiable.

uv-build:
  causes:
    - [6, other, "Error: pg_config executable not found."]
  output: |2
      × Failed to build `psycopg2==2.9.9`
      ├─▶ The build backend returned an error
      ╰─▶ Call to `setuptools.build_meta:__legacy__.build_wheel` failed (exit status: 1)

          [stderr]
          Error: pg_config executable not found.

          hint: This usually indicates a problem with the package or the build environment.

yarn-berry:
  causes:
    - [2, other, "➤ YN0028: │ The lockfile would have been modified by this install, which is"]
  output: |2
    ➤ YN0000: ┌ Post-resolution validation
    ➤ YN0028: │ The lockfile would have been modified by this install, which is explicitly forbidden.
    ➤ YN0000: └ Completed
    ➤ YN0000: · Failed with errors in 0s 412ms

pytest-warnings:
  causes:
    - [6, other, "Coverage failure: total of 71 is less than fail-under=80"]
  output: |2
    =============================== warnings summary ===============================
    test_cart.py::test_total
      /srv/shop/cart.py:3: UserWarning: Error: could not connect to the cache

    -- Docs: see the chapter on capturing warnings
    ERROR: Coverage failure: total of 71 is less than fail-under=80

diff:
  causes:
    - [8, other, "error: generated files are out of date"]
  output: |2
    diff --git a/app.py b/app.py
    index 7d4290a..6dd05fe 100644
    --- a/app.py
    +++ b/app.py
    @@ -1 +1 @@
    -x = 1
    +raise SystemExit("fatal: not a git repository")
    error: generated files are out of date

travis:
  causes:
    - [2, other, "tar (child): tiles.tgz: Cannot open: No such file or directory"]
  output: |2
    $ tar xzf tiles.tgz
    tar (child): tiles.tgz: Cannot open: No such file or directory
    tar: Child returned status 2
    The command "tar xzf tiles.tgz" exited with 2.

    Done. Your build exited with 1.

ld-unmarked:
  causes:
    - [2, other, "/usr/bin/ld: a.o: relocation R_X86_64_PC32 against symbol `g' can not be us"]
  output: |2
    /usr/bin/ld: a.o: warning: relocation against `g' in read-only section `.text'
    /usr/bin/ld: a.o: relocation R_X86_64_PC32 against symbol `g' can not be used when making a shared object; recompile with -fPIC
    collect2: error: ld returned 1 exit status

uv-causes:
  causes:
    - [3, other, "error: Failed to download `x` … Connection refused (os error 111)"]
  output: |2
    error: Failed to download `x`
      cause: tcp connect error
      cause: Connection refused (os error 111)

jest-cause:
  causes:
    - [8, other, "TypeError: fetch failed … connect ECONNREFUSED 127.0.0.1:4711"]
  output: |2
      ● api

        TypeError: fetch failed

          at Object.<anonymous> (a.test.js:1:22)

        Cause:
            connect ECONNREFUSED 127.0.0.1:4711

django-check:
  causes:
    - [4, bug, "shop.Item.code: (fields.E120) CharFields must define a 'max_length' attribu"]
  output: |2
    SystemCheckError: System check identified some issues:

    ERRORS:
    shop.Item.code: (fields.E120) CharFields must define a 'max_length' attribute.

git-log:
  causes:
    - [7, other, "error: the tree is dirty"]
  output: |2
    commit cd5658216b26df78150f24e3943035c7504d8433
    Author: Dev <dev@example.com>
    Date:   Mon Mar 2 10:00:01 2026 +0000

        Error: listen EADDRINUSE: address already in use :::3000

    error: the tree is dirty

ninja:
  causes:
    - [3, other, "/usr/bin/ld: zoom.o: undefined reference to `tile_at'"]
  output: |2
    FAILED: [code=1] tests/zoom_test
    cc -o tests/zoom_test zoom.o
    /usr/bin/ld: zoom.o: undefined reference to `tile_at'
    clang: error: linker command failed with exit code 1 (use -v to see invocation)
    ninja: build stopped: subcommand failed.

ant:
  causes:
    - [1, other, "java.io.IOException: no zone table"]
  output: |2
    java.io.IOException: no zone table
    BUILD FAILED
    /srv/shop/build.xml:40: The following error occurred while executing this line:
    /srv/shop/build.xml:12: One or more tests failed

maven-goal:
  causes:
    - [1, other, "Failed to execute goal on project cart: Could not resolve dependencies"]
  output: |2
    [ERROR] Failed to execute goal on project cart: Could not resolve dependencies
    [ERROR] To see the full stack trace of the errors, re-run Maven with the -e switch.
    [ERROR]
    [ERROR] After correcting the problems, you can resume the build with the command
    [ERROR]   mvn <args> -rf :cart
