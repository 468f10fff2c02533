# Each log, with the first line, the last line and the cause of every error in it.
python chain:
  log: |
    2026-01-05 10:00:00,001 ERROR [shop.jobs] job 7 failed
    Traceback (most recent call last):
      File "/srv/db.py", line 4, in connect
        sock.connect(address)
    ConnectionRefusedError: [Errno 111] Connection refused

    The above exception was the direct cause of the following exception:

    Traceback (most recent call last):
      File "/srv/jobs.py", line 9, in run
        connect()
    shop.JobFailed: could not start
    2026-01-05 10:00:01,001 INFO [shop.jobs] job 8 done, 0 errors
  errors: [[1, 12, 'ConnectionRefusedError: [Errno 111] Connection refused']]
python group:
  log: |2
      + Exception Group Traceback (most recent call last):
      |   File "/srv/a.py", line 3, in <module>
      | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)
      +-+---------------- 1 ----------------
        | Traceback (most recent call last):
        |   File "/srv/a.py", line 2, in pay
        | KeyError: 'id'
        +------------------------------------
  errors: [[1, 8, "KeyError: 'id'"]]
crash after an info line:
  log: |
    2026-01-05 10:00:00,001 INFO starting
    Traceback (most recent call last):
      File "/srv/a.py", line 1, in <module>
    ModuleNotFoundError: No module named 'yaml'
  errors: [[2, 4, "ModuleNotFoundError: No module named 'yaml'"]]
warning with a stack:
  log: |
    2026-01-05 10:00:00.001 WARN  [main] c.s.Pool - slow, will try again
    java.net.SocketTimeoutException: Read timed out
    	at com.shop.Pool.get(Pool.java:12)
  errors: []
java:
  log: |
    2026-01-05 10:00:00.001 ERROR 1 --- [nio-8080-exec-1] c.s.Orders : order 7 failed
    java.lang.IllegalStateException: cannot save
    	at com.shop.Orders.save(Orders.java:12)
    Caused by: java.io.IOException: No space left on device
    	at java.base/java.io.FileOutputStream.write(FileOutputStream.java:3)
    	... 12 more
  errors: [[1, 6, 'java.io.IOException: No space left on device']]
node:
  log: |
    TypeError: fetch failed
        at node:internal/deps/undici/undici:13:13 {
      [cause]: Error: connect ECONNREFUSED 127.0.0.1:6379
          at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1:16) {
        code: 'ECONNREFUSED'
      }
    }
  errors: [[1, 7, 'Error: connect ECONNREFUSED 127.0.0.1:6379']]
go panic:
  log: |
    panic: runtime error: index out of range [5] with length 3

    goroutine 1 [running]:
    main.main()
    	/srv/main.go:8 +0x1d
    exit status 2
  errors: [[1, 6, 'panic: runtime error: index out of range [5] with length 3']]
rust panic:
  log: |
    thread 'main' panicked at src/main.rs:4:5:
    attempt to divide by zero
    note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
  errors: [[1, 3, attempt to divide by zero]]
ruby:
  log: |
    app.rb:2:in `/': divided by 0 (ZeroDivisionError)
    	from app.rb:2:in `half'
    	from app.rb:5:in `<main>'
  errors: [[1, 3, divided by 0 (ZeroDivisionError)]]
php:
  log: |
    [05-Jan-2026 10:00:00 UTC] PHP Fatal error:  Uncaught RuntimeException: no stock in /srv/a.php:3
    Stack trace:
    #0 /srv/index.php(9): order()
    #1 {main}
      thrown in /srv/a.php on line 3
  errors: [[1, 5, 'RuntimeException: no stock in /srv/a.php:3']]
php, chained:
  log: |
    [05-Jan-2026 10:00:00 UTC] PHP Fatal error:  Uncaught DomainException: no carrier in /srv/a.php:3
    Stack trace:
    #0 {main}

    Next App\ShippingException: cannot ship in /srv/a.php:5
    Stack trace:
    #0 {main}
      thrown in /srv/a.php on line 5
  errors: [[1, 8, 'DomainException: no carrier in /srv/a.php:3']]
laravel:
  log: |
    [2026-01-05 10:00:00] production.ERROR: cannot ship {"exception":"[object] (App\\ShippingException(code: 0): cannot ship at /srv/a.php:5)
    [stacktrace]
    #0 {main}

    [previous exception] [object] (DomainException(code: 0): carrier not found at /srv/a.php:3)
    [stacktrace]
    #0 {main}
    "}
    [2026-01-05 10:00:01] production.INFO: done
  errors: [[1, 8, 'DomainException(code: 0): carrier not found']]
dotnet:
  log: |
    fail: Shop.Worker[0]
          Order failed
          System.InvalidOperationException: cannot save
           ---> System.TimeoutException: The operation has timed out.
             at Shop.Db.Save() in /srv/Db.cs:line 4
             --- End of inner exception stack trace ---
    info: Shop.Worker[0]
          Done
  errors: [[1, 6, 'Order failed … System.TimeoutException: The operation has timed out.']]
postgresql:
  log: |
    2026-01-05 10:00:00.1 UTC [7] ERROR:  duplicate key value violates unique constraint "users_pkey"
    2026-01-05 10:00:00.1 UTC [7] DETAIL:  Key (id)=(1) already exists.
    2026-01-05 10:00:00.1 UTC [7] STATEMENT:  INSERT INTO users
    	VALUES (1)
    2026-01-05 10:00:01.1 UTC [7] LOG:  checkpoint starting
  errors: [[1, 4, duplicate key value violates unique constraint "users_pkey"]]
json and logfmt in one file:
  log: |
    {"level":50.0,"time":1767607200000,"msg":"charge failed","err":{"type":"Error","message":"card was declined today"}}
    {"level":"info","msg":"charged","error":null}
    time=2026-01-05T10:00:00Z level=ERROR msg="sync failed" err="dial tcp 10.0.0.7:5432: connect: connection refused"
  errors: [[1, 1, 'Error: card was declined today'], [3, 3, 'dial tcp 10.0.0.7:5432: connect: connection refused']]
docker:
  log: |
    {"log":"Traceback (most recent call last):\n","stream":"stderr","time":"2026-01-05T10:00:00.1Z"}
    {"log":"served /\n","stream":"stdout","time":"2026-01-05T10:00:00.2Z"}
    {"log":"  File \"a.py\", line 1, in pay\n","stream":"stderr","time":"2026-01-05T10:00:00.3Z"}
    {"log":"KeyError: 1\n","stream":"stderr","time":"2026-01-05T10:00:00.4Z"}
  errors: [[1, 4, 'KeyError: 1']]
cri with a partial record:
  log: |
    2026-01-05T10:00:00.1Z stderr P ERROR ledger is
    2026-01-05T10:00:00.1Z stderr F  closed
  errors: [[1, 2, ledger is closed]]
compose:
  log: |
    api-1  | Error: no such table
    db-1   | ready
    api-1  |     at query (/srv/db.js:4:2)
  errors: [[1, 3, 'Error: no such table']]
syslog:
  log: |
    Jan  5 10:00:00 web shop[7]: java.io.IOException: Broken pipe
    Jan  5 10:00:00 web shop[7]: #011at com.shop.Out.write(Out.java:3)
    <11>1 2026-01-05T10:00:00Z web shop 7 - - ledger is closed
  errors: [[1, 2, 'java.io.IOException: Broken pipe'], [3, 3, ledger is closed]]
colour:
  log: "\e[31mERROR\e[0m ledger is closed\n"
  errors: [[1, 1, ledger is closed]]
compiler:
  log: |
    gcc -Werror -c a.c
    a.c:3:5: error: expected ';' before 'return'
        3 |     return 0;
          |     ^~~~~~
    make: *** [Makefile:2: a.o] Error 1
  errors: [[2, 5, "a.c:3:5: error: expected ';' before 'return'"]]
closing summaries:
  log: |
    FAILED test_a.py::test_a - assert 1 == 2
    1 failed, 3 passed in 0.02s
    tar: a.tar: Cannot open: No such file or directory
    tar: Error is not recoverable: exiting now
  errors: [[1, 2, 'FAILED test_a.py::test_a - assert 1 == 2'], [3, 4, 'tar: a.tar: Cannot open: No such file or directory']]
not errors:
  log: |
    Build finished with 0 errors
    10.0.0.1 - - [05/Jan/2026:10:00:00 +0000] "GET /error.html HTTP/1.1" 200 5
    2026-01-05 10:00:00 INFO the last error was cleared
    test_handles_error ... ok
  errors: []
a traceback logged at the top of a script:
  log: |
    2026-01-05 10:00:00,001 ERROR export stopped
    Traceback (most recent call last):
      File "/srv/a.py", line 1, in <module>
    KeyError: 1
  errors: [[1, 4, 'KeyError: 1']]
ruby's full message:
  log: |
    E, [2026-01-05T10:00:00.000001 #7] ERROR -- : job failed
    app.rb:2:in `/': divided by 0 (ZeroDivisionError)
    	from app.rb:5:in `<main>'
  errors: [[1, 3, divided by 0 (ZeroDivisionError)]]
another program speaks after an info line:
  log: |
    2026-01-05 10:00:00,001 INFO converting
    sh: 1: convert: not found
  errors: [[2, 2, 'sh: 1: convert: not found']]
dotnet, one after another:
  log: |
    fail: Shop.Worker[0]
          ledger is closed
    fail: Shop.Worker[0]
          ledger is gone
  errors: [[1, 2, ledger is closed], [3, 4, ledger is gone]]
node's source of a crash:
  log: |
    /srv/a.js:1
    throw new Error("no cart")
    ^

    Error: no cart
        at run (/srv/a.js:1:7)
  errors: [[5, 6, 'Error: no cart']]
json over several lines:
  log: |
    {"timestamp": "2026-01-05T10:00:00,560Z", "level": "ERROR", "message": "snapshot was abandoned" ,
    "stacktrace": ["java.io.IOException: repository is unreadable",
    "at a.B.run(B.java:310)"] }
  errors: [[1, 3, 'java.io.IOException: repository is unreadable']]
an errno's name and no other word of trouble:
  log: |
    starting
    connect ECONNREFUSED 127.0.0.1:5432
    watching for code 'ENOENT'
    read EAGAIN
    stopped
  errors: [[2, 2, 'connect ECONNREFUSED 127.0.0.1:5432']]
