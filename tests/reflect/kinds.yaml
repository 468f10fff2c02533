# Made-up logs, several for each kind of misreading. The first two columns are not part of the log:
# E starts an error, + continues one, W starts a warning, and . is any other line.
# Of the first error: `at` is its time in UTC, `cause` and `place` its diagnosis, `died` the service that it ended.

a record with no header takes no level from the one before:
  - log: |
      W 2026-03-04 10:00:01,100 WARNING Not Found: /logo.png
      . Not Found: /logo.png
      E Internal Server Error: /stock/
      + Traceback (most recent call last):
      +   File "/srv/views.py", line 9, in show
      + IndexError: list index out of range
  - log: |
      . [2026-03-04 10:00:01 +0000] [7] [INFO] Booting worker with pid: 7
      E Connection to the label printer was refused
  - log: |
      W WARNING: This is a development server. Do not use it in a production deployment.
      . Press CTRL+C to quit
      E Traceback (most recent call last):
      +   File "/srv/app.py", line 9, in show
      + KeyError: 'sku'
  - log: |
      W /srv/app.py:3: DeprecationWarning: utcnow() is deprecated
      .   now = datetime.utcnow()
      E Traceback (most recent call last):
      +   File "/srv/app.py", line 9, in show
      + KeyError: 'sku'
  - log: |
      W (node:7) Warning: Accessing non-existent property 'x' of module exports
      . (Use `node --trace-warnings ...` to show where the warning was created)
      E TypeError: cart.total is not a function
      +     at pay (/srv/pay.js:1:2)
  - log: |
      W 2026-03-04 10:00:01 WARN  pool is nearly full
      E Database query failed: Error: read ECONNRESET
      +     at TCP.onStreamRead (node:internal/stream_base_commons:217:20)
  - log: |
      W 2026-03-04 10:00:01 WARN  pool is nearly full
      E Unhandled exception in job runner
      + java.lang.IllegalStateException: closed
      + 	at a.Jobs.run(Jobs.java:4)
  - log: |
      . 2026-03-04 10:00:01 INFO  Mail to be sent:
      . Dear customer,
      . Your payment failed.
      . 2026-03-04 10:00:02 DEBUG UPDATE jobs
      . SET state = 'failed', error = NULL
  - log: |
      W 2026-03-04 10:00:01 WARN  Could not reach the mirror
      . java.io.IOException: Server said
      . Service is not available, request failed
      . 	at a.Mirror.get(Mirror.java:4)

a time of day alone is no header:
  - log: |
      . display woke up
      E [10:00:01.250] player: failed to open the stream
      . thermal state: nominal
      . network changed to wifi

a timed line never continues an untimed one:
  - log: |
      E TypeError: cart is undefined
      E 2026-03-04 10:00:01 Payment failed
      +     at pay (/srv/pay.js:1:2)
  - log: |
      E Error: could not open the till:
      E [10:00:05] Backup failed
  - log: |
      E ERROR: no such table
      . 2026-03-04T10:00:01:   listening on 3000
  - log: |
      E 2026-03-04T10:00:01: Error: no such table
      E 2026-03-04T10:07:01: Lookup failed: bad column
      + 2026-03-04T10:07:01:     at find (/srv/db.js:1:2)

a message and the stack under it are one event:
  - log: |
      E Request failed
      + TypeError: cart is undefined
      +     at pay (/srv/pay.js:1:2)
    cause: "TypeError: cart is undefined"
  - log: |
      E 2026-03-04 10:00:01 +01:00: Could not save the order
      + 2026-03-04 10:00:01 +01:00: RangeError: too many lines
      + 2026-03-04 10:00:01 +01:00:     at save (/srv/orders.js:1:2)
  - log: |
      E Upload failed
      E TypeError: cart is undefined
      . listening on 3000
  - log: |
      E Task exception was never retrieved
      + future: <Task finished name='Task-2' coro=<pay() done> exception=KeyError('sku')>
      + Traceback (most recent call last):
      +   File "/srv/a.py", line 2, in pay
      + KeyError: 'sku'
  - log: |
      E Exception ignored in: <function Till.__del__ at 0x7f>
      + Traceback (most recent call last):
      +   File "/srv/a.py", line 2, in __del__
      + AttributeError: no drawer
  - log: |
      E error: Uncaught (in promise) Error: no cart
      + throw new Error("no cart");
      +       ^
      +     at file:///srv/pay.ts:1:7
    place: pay
  - log: |
      E Stack overflow.
      + Repeat 19 times:
      + --------------------------------
      +    at Shop.Cart.Total()
      + --------------------------------
      +    at Program.Main()
    place: Cart.Total
  - log: |
      E ** (exit) exited in: GenServer.call(Shop.Till, :open, 5000)
      +     ** (EXIT) time out
      +     (elixir 1.18.4) lib/gen_server.ex:1128: GenServer.call/3
      +     (shop 0.1.0) lib/shop/cart.ex:3: Shop.Cart.pay/1
    place: Shop.Cart.pay
  - log: |
      E 10:00:01.100 [error] GenServer Shop.Till terminating
      + ** (MatchError) no match of right hand side value:
      + 
      +     {:error, :closed}
      + 
      +     (plug_shop 0.1.0) lib/shop/till.ex:3: PlugShop.Till.open/1
      + Last message: {:error, :timeout}
      + State: %{failed: 2}
    place: PlugShop.Till.open
  - log: |
      E 2026-03-04 10:00:01 ERROR export stopped
      + Traceback (most recent call last):
      + File "/srv/a.py", line 9, in run
      + total(cart)
      + File "/srv/cart.py", line 2, in total
      + raise
      + File "/srv/cart.py", line 1, in price
      + return cart["sku"]
      + ^^^^^^^^^^^
      + KeyError: 'sku'
    cause: "KeyError: 'sku'"
    place: cart.price
  - log: |
      E 2026-03-04 10:00:01.050 | ERROR    | jobs:run:31 - An error has been caught
      + Traceback (most recent call last):
      + 
      + > File "/srv/jobs.py", line 28, in run
      +     return done / total
      +            └ 12
      + 
      + ZeroDivisionError: division by zero
    place: jobs.run
  - log: |
      E ╭───── Traceback (most recent call last) ─────╮
      + │ /srv/cart.py:2 in total                     │
      + │ ❱ 2 │   raise KeyError("failed")            │
      + ╰─────────────────────────────────────────────╯
      + KeyError: 'failed'
    cause: "KeyError: 'failed'"
    place: cart.total
  - log: |
      . Completed 500 Internal Server Error in 5ms
      . 
      E SyntaxError (/srv/app/views/carts/show.html.erb:4: syntax error, unexpected '<'
      + <p>total
      +  ^
      + /srv/app/views/carts/show.html.erb:9: syntax error, unexpected end-of-input):
      + 
      + app/views/carts/show.html.erb:4: syntax error, unexpected '<'
      + app/views/carts/show.html.erb:9: syntax error, unexpected end-of-input
      + app/controllers/carts_controller.rb:3:in `show'
      . Started GET "/" for ::1
  - log: |
      E [Error  : Unity Log] NullReferenceException: Object reference not set
      + Stack trace:
      + Shop.Cart.Total () (at Assets/Cart.cs:12)
      + UnityEngine.Events.UnityEvent:Invoke()
    place: Cart.Total
  - log: |
      E 2026-03-04 10:00:01 ERROR java.io.IOException: closed
      + java.io.IOException: closed
      + 	at a.Mail.send(Mail.java:4)
  - log: |
      E 2026-03-04 10:00:01 [ERR] Saving broke.
      + Shop.DbException: no such table
      +    at Shop.Db.Save()
      + ClientConnectionId:4f1c
      + Error Number:208,State:1,Class:16
      + Shop.DbException: no such table
      +    at Shop.Db.Save()
      E Shop.DbException: no such table
      +    at Shop.Db.Save()
  - log: |
      E 2026-03-04 10:00:01,100 - [ERROR] - from shop.Pool in pool-thread-1
      + Failed to get a connection
      E sh: 1: convert: not found
    cause: Failed to get a connection
  - log: |
      E 2026/03/04 10:00:01 Query failed
      + SQL: SELEC 1
      + [Driver message: syntax error]
      E 2026/03/04 10:00:01 Query failed
      E open till: permission denied
  - log: |
      E 2026-03-04T10:00:01: Saving broke: QueryError:
      + 2026-03-04T10:00:01: Invalid call in
      + 2026-03-04T10:00:01: /srv/cart.js:3:1
      + 2026-03-04T10:00:01:
      + 2026-03-04T10:00:01:   1 save({
      + 2026-03-04T10:00:01:   2   a,
      + 2026-03-04T10:00:01:   3   b,
      + 2026-03-04T10:00:01:   4   c,
      + 2026-03-04T10:00:01:   5   d,
      + 2026-03-04T10:00:01:   6   e,
      + 2026-03-04T10:00:01:   7 })
      + 2026-03-04T10:00:01:
      + 2026-03-04T10:00:01: Unique constraint failed
      + 2026-03-04T10:00:01:     at save (/srv/cart.js:3:1)
    place: cart.save
  - log: |
      E Error: write EPIPE
      +     at send (/srv/a.js:1:2)
      + Emitted 'error' event on Socket instance at:
      +     at emit (node:events:1:2)
  - log: |
      E [2016-03-04 10:00:01] local.ERROR: exception 'PDOException' with message 'no table' in /srv/Db.php:3
      + Stack trace:
      + #0 {main}
      + 
      + Next exception 'QueryException' with message 'no table' in /srv/Db.php:9
      + Stack trace:
      + #0 {main}
  - log: |
      W 2026-03-04T10:00:01.100Z pid=7 tid=ab1 WARN: {"context":"Job raised exception"}
      E 2026-03-04T10:00:01.100Z pid=7 tid=ab1 WARN: KeyError: key not found: :sku
      + 2026-03-04T10:00:01.100Z pid=7 tid=ab1 WARN: /srv/cart.rb:3:in `total'
      + /srv/pay_job.rb:9:in `perform'
    place: cart.total
  - log: |
      . [4f1c9b2e-4f1c-4f1c-4f1c-4f1c9b2e77aa] Started GET "/" for ::1 at 2026-03-04 10:00:01 +0000
      E [4f1c9b2e-4f1c-4f1c-4f1c-4f1c9b2e77aa] KeyError (no sku):
      + [4f1c9b2e-4f1c-4f1c-4f1c-4f1c9b2e77aa]
      + [4f1c9b2e-4f1c-4f1c-4f1c-4f1c9b2e77aa] app/cart.rb:3:in `total'
    cause: "KeyError (no sku):"
    at: 2026-03-04 10:00:01

a reason on the line after a colon:
  - log: |
      E 2026-03-04 10:00:01,100 ERROR [pool-1] shop.Mailer: Could not send to:
      E 2026-03-04 10:00:01,101 ERROR [pool-2] shop.Mailer: OSError: the outbox is full
      E 2026-03-04 10:00:02,100 ERROR [pool-1] shop.Mailer: Could not send to:
      E 2026-03-04 10:00:02,101 ERROR [pool-1] shop.Mailer: ValueError: an empty address
  - log: |
      E 2026-03-04 10:00:01,100 ERROR mail: Could not send to:
      E 2026-03-04 10:00:01,101 ERROR stock: Item 7 is sold out
      E 2026-03-04 10:00:02,100 ERROR order 104 failed:
      E 2026-03-04 10:00:02,101 ERROR order 105 failed
  - log: |
      E node-1: failed to serve block 17 to 10.0.0.4:
      E node-2: failed to serve block 52 to 10.0.0.9:
  - log: |
      E Could not load the settings:
      + line 4 has a tab
      . listening on 3000
    cause: "Could not load the settings: … line 4 has a tab"
  - log: |
      E The migration failed with:
      + 
      + column weight is there already
    cause: "The migration failed with: … column weight is there already"
  - log: |
      E 2026-03-04 10:00:01 Could not start:
      + 2026-03-04 10:00:01 port 80 is taken
      E 2026-03-04 10:00:01 Could not stop
  - log: |
      E 2026-03-04 10:00:01 ERROR Bad reply:
      E 2026-03-04 10:00:01 ERROR Bad reply:
      E 2026-03-04 10:00:09 ERROR giving up
  - log: |
      E 2026/03/04 10:00:01 sync failed:
      + remote hung up
    cause: "sync failed: … remote hung up"

an error that is printed field by field:
  - log: |
      E 2026-03-04 10:00:01 Sending failed
      + 2026-03-04 10:00:01 Error name: MailError
      + 2026-03-04 10:00:01 Error code: 550
      E 2026-03-04 10:00:01 Error code: 551
      E 2026-03-04 10:00:09 Error message: mailbox is full
  - log: |
      E 2026-03-04 10:00:01 [ERROR] Payment broke
      + 2026-03-04 10:00:01 [ERROR] Details: card is blocked
      + 2026-03-04 10:00:01 [ERROR] Stack trace: Error: card is blocked
      +     at pay (/srv/pay.js:1:2)
      E 2026-03-04 10:00:01 [ERROR] Refund broke
  - log: |
      E Upload error details:
      + Status: 403
      + Error message: access denied
      . listening on 3000

a time on a neighbouring line:
  - log: |
      . Processing CartsController#show (for ::1 at 2026-03-04 10:00:01) [GET]
      E KeyError (key not found: :sku):
    at: 2026-03-04 10:00:01
  - log: |
      . Started GET "/cart" for ::1 at 2026-03-04 11:00:01 +0100
      . Processing by CartsController#show as HTML
      .   Cart Update (0.1ms)  UPDATE carts SET seen = ?  [["seen", "2020-01-01 09:00:00"]]
      E KeyError (key not found: :sku):
    at: 2026-03-04 10:00:01
  - log: |
      . ===== Wed Mar  4 10:00:01 UTC 2026 =====
      E rsync: connection refused
    at: 2026-03-04 10:00:01
  - log: |
      . Time: 04.03.2026 10:00:01
      E System.IO.IOException: The till is locked
    at: 2026-03-04 10:00:01
  - log: |
      E Error: the till is locked
      . retry is off
      . waiting
      . [2026-03-04 10:00:01] stopping
    at: 2026-03-04 10:00:01
  - log: |
      . Backup started on Wed, 04 Mar 2026 10:00:01 GMT
      . Last backup: 2020-01-01 09:00:00
      E tar: /srv: Cannot open: Permission denied
    at: 2026-03-04 10:00:01
  - log: |
      E =ERROR REPORT==== 4-Mar-2026::10:00:01 ===
      + ** Generic server till terminating
    at: 2026-03-04 10:00:01
  - log: |
      E error: the till is locked {"service":"shop","timestamp":"2026-03-04T10:00:01.000Z"}
    at: 2026-03-04 10:00:01
  - log: |
      E Error: the token ran out at 2020-01-01 09:00:00
    at: 2027-01-15 08:00:00
  - log: |
      . 三月 04, 2026 10:00:01 下午 org.shop.Till open
      E 严重: the till is locked
      + java.io.IOException: locked
    at: 2026-03-04 22:00:01
  - log: |
      . mars 04, 2026 10:00:01 AM org.shop.Till failed
      . INFOS: the open failed over
      . mars 04, 2026 10:00:02 AM org.shop.Till open
      E GRAVE: la caisse est fermée
    at: 2026-03-04 10:00:02

one file with two loggers' formats:
  - log: |
      . time=2026-03-04T10:00:00Z level=INFO msg="listening"
      E 2026/03/04 10:00:01 main.go:31: open till: permission denied
      W 2026/03/04 10:00:02 WARN request failed attempt=1
      E 2026/03/04 10:00:02 http: TLS handshake error from 10.0.0.1:5: EOF
      E 2026/03/04 10:00:03 ERROR till is jammed drawer=2
      . 2026/03/04 10:00:03 drawer 2 is open
      E {"time":"2026-03-04T10:00:04Z","level":"ERROR","msg":"till is jammed"}
    cause: "open till: permission denied"
  - log: |
      . INFO: 2026/03/04 10:00:00 main.go:9: the last run failed
      E ERROR: 2026/03/04 10:00:01 main.go:31: till is jammed
      . [shop] 2026/03/04 10:00:02 listening
    cause: till is jammed
    at: 2026-03-04 10:00:01
  - log: |
      . INFO:     Application startup complete.
      E 2026-03-04 10:00:01,100 - shop - ERROR - till is jammed
      . INFO:     10.0.0.1:5 - "GET /a HTTP/1.1" 200 OK
      E sqlite3.OperationalError: database is locked
  - log: |
      . [api] | 2026-03-04 10:00:00 INFO access denied
      E [api] | Error: no such table
      + [api] |     at query (/srv/db.js:4:2)
      . [db]  | ready
    cause: "Error: no such table"
  - log: |
      E 0|api      | Error: no such table
      + 0|api      |     at query (/srv/db.js:4:2)
      . 1|mailer   | [INFO] the last run failed
    place: db.query
  - log: |
      . 10:00:00 web.1     | INFO access denied
      E 10:00:01 web.1     | Traceback (most recent call last):
      + 10:00:01 web.1     |   File "/srv/a.py", line 2, in pay
      + 10:00:01 web.1     | KeyError: 1
    place: a.pay

levels that are translated, numeric or nested:
  - log: |
      E 2026-03-04 10:00:01.100 CET [41] FEHLER:  Relation »waren« existiert nicht
      + 2026-03-04 10:00:01.100 CET [41] ANWEISUNG:  SELECT 1 FROM waren
      . 2026-03-04 10:00:02.100 CET [41] LOG:  Verbindung fehlgeschlagen
  - log: |
      E 2026-03-04 10:00:01.100 MSK [41] ВАЖНО:  база данных "shop" не существует
      + 2026-03-04 10:00:01.100 MSK [41] ПОДРОБНОСТИ:  ошибка
      . 2026-03-04 10:00:02.100 MSK [41] СООБЩЕНИЕ:  ошибка соединения
    cause: база данных "shop" не существует
  - log: |
      . {"reqId":"a","level":0,"message":"lookup failed"}
      W {"reqId":"a","level":2,"message":"Login failed"}
      E {"reqId":"a","level":3,"message":"storage is away"}
      E {"reqId":"a","level":4,"message":"storage is gone"}
  - log: |
      E {"version":"1.1","short_message":"storage is gone","level":2}
      W {"version":"1.1","short_message":"login failed","level":4}
  - log: |
      W {"LogLevel":3,"Message":"login failed"}
      E {"LogLevel":4,"Message":"storage is away"}
  - log: |
      W {"levelno":30,"msg":"login failed"}
      E {"levelno":40,"msg":"storage is away"}
  - log: |
      . {"meta":{"severity":"info","at":"2026-03-04T10:00:00Z"},"text":"login failed"}
      E {"meta":{"severity":"error","at":"2026-03-04T10:00:01Z"},"text":"storage is away"}
    at: 2026-03-04 10:00:01
  - log: |
      . {"entry":{"level":{"name":"INFO"},"msg":"login failed"}}
      E {"entry":{"level":{"name":"ERROR"},"msg":"storage is away"}}
    cause: storage is away
  - log: |
      . {"tags":["info","auth"],"message":"login failed"}
      E {"tags":["store","error"],"message":"storage is away"}
      W {"status":"warn","message":"login failed"}
  - log: |
      E {"L":"ERROR","T":"2026-03-04T10:00:01Z","M":"storage is away"}
    cause: storage is away
    at: 2026-03-04 10:00:01
  - log: |
      E {"level":"error","time":12.5,"expires_at":"2020-01-01T00:00:00Z","loggedAt":1772618401000,"msg":"storage is away"}
    at: 2026-03-04 10:00:01
  - log: |
      E date=2026-03-04 time=10:00:01 level=error msg="storage is away"
    at: 2026-03-04 10:00:01
  - log: |
      W <4>login failed
      E <3>storage is away
    cause: storage is away
  - log: |
      E {"resourceLogs":[{"scopeLogs":[{"logRecords":[{"timeUnixNano":"1772618401000000000","severityNumber":17,"body":{"stringValue":"storage is away"},"attributes":[{"key":"level","value":{"stringValue":"info"}},{"key":"msg","value":{"stringValue":"a"}},{"key":"ts","value":{"intValue":"1500000000"}}]}]}]}]}
    cause: storage is away
    at: 2026-03-04 10:00:01

deaths under a process manager:
  - log: |
      . Mar  4 10:00:01 h systemd[1]: Started shop.service - Shop.
      W Mar  4 10:00:01 h (shop)[9]: shop.service: Unable to locate executable '/srv/shop': No such file or directory
      E Mar  4 10:00:01 h (shop)[9]: shop.service: Failed at step EXEC spawning /srv/shop: No such file or directory
      + Mar  4 10:00:01 h systemd[1]: shop.service: Main process exited, code=exited, status=203/EXEC
      + Mar  4 10:00:01 h systemd[1]: shop.service: Failed with result 'exit-code'.
      E Mar  4 10:00:06 h systemd[1]: shop.service: Main process exited, code=exited, status=203/EXEC
      + Mar  4 10:00:06 h systemd[1]: shop.service: Failed with result 'exit-code'.
      W Mar  4 10:00:07 h systemd[1]: shop.service: Start request repeated too quickly.
      W Mar  4 10:00:07 h systemd[1]: shop.service: Failed with result 'exit-code'.
      W Mar  4 10:00:07 h systemd[1]: Unit shop.service entered failed state.
    died: shop.service
  - log: |
      W Mar  4 10:00:01 h systemd[1]: run-7.scope: The kernel OOM killer killed some processes in this unit.
      E Mar  4 10:00:01 h systemd[1]: run-7.scope: Failed with result 'oom-kill'.
      E Mar  4 10:00:09 h systemd[1]: shop.service: Main process exited, code=killed, status=9/KILL
      + Mar  4 10:00:09 h systemd[1]: shop.service: Failed with result 'oom-kill'.
    died: run-7.scope
  - log: |
      E Mar  4 10:00:01 h systemd[1]: shop.service: start operation timed out. Terminating.
      + Mar  4 10:00:01 h systemd[1]: shop.service: Main process exited, code=killed, status=15/TERM
      + Mar  4 10:00:01 h systemd[1]: shop.service: Failed with result 'timeout'.
      . Mar  4 10:00:09 h systemd[1]: mail.service: Main process exited, code=exited, status=0/SUCCESS
    died: shop.service
  - log: |
      . 2026-03-04 10:00:00,100 INFO exited: backup (exit status 0; expected)
      E 2026-03-04 10:00:01,100 INFO exited: shop (exit status 1; not expected)
      . 2026-03-04 10:00:02,100 INFO spawned: 'shop' with pid 7
      E 2026-03-04 10:00:03,100 WARN exited: shop (terminated by SIGKILL; not expected)
      + 2026-03-04 10:00:04,100 INFO gave up: shop entered FATAL state, too many start retries too quickly
      . 2026-03-04 10:00:09,100 INFO stopped: mail (terminated by SIGTERM)
    died: shop
  - log: |
      . 2026-03-04T10:00:00: PM2 log: App [mail:1] exited with code [0] via signal [SIGINT]
      E 2026-03-04T10:00:01: PM2 log: App [shop:0] exited with code [1] via signal [SIGINT]
      . 2026-03-04T10:00:01: PM2 log: App [shop:0] starting in -fork mode-
      E 2026-03-04T10:00:02: PM2 log: App [shop:0] exited with code [0] via signal [SIGKILL]
      W 2026-03-04T10:00:02: PM2 log: Script /srv/a.js had too many unstable restarts (16). Stopped. "errored"
    died: shop
  - log: |
      . migrate-1 exited with code 0
      . mail-1 exited with code 143
      E shop-1 exited with code 137
      E shop-1 exited with code 1 (restarting)
    died: shop-1
  - log: |
      . 2026-03-04T10:00:00.000000001Z container die 4f1c (exitCode=0, image=shop, name=migrate)
      E 2026-03-04T10:00:01.000000001Z container die 4f1c (execDuration=2, exitCode=139, image=shop, name=shop)
    died: shop
  - log: |
      . 2m     Normal    Pulled      pod/shop-7d9   Container image "error-pages" already present on machine
      E 1m     Warning   BackOff     pod/shop-7d9   Back-off restarting failed container shop in pod shop-7d9_default(4f1c)
      W 1m     Warning   Unhealthy   pod/shop-7d9   Readiness probe failed: connection refused
    died: shop
  - log: |
      . {"type":"Normal","reason":"Started","message":"Started container shop"}
      E {"type":"Warning","reason":"BackOff","message":"Back-off restarting failed container shop in pod shop-7d9"}
    died: shop
  - log: |
      . [04-Mar-2026 10:00:00] NOTICE: [pool www] child 6 exited with code 0 after 9.1 seconds from start
      W [04-Mar-2026 10:00:00] WARNING: [pool www] child 8 exited on signal 15 (SIGTERM) after 9.1 seconds from start
      E [04-Mar-2026 10:00:01] WARNING: [pool www] child 7 exited on signal 11 (SIGSEGV) after 9.1 seconds from start
      E 2026-03-04 10:00:02.100 UTC [1] LOG:  server process (PID 7) was terminated by signal 9: Killed
      E [Wed Mar 04 10:00:03.1 2026] [core:notice] [pid 1] AH00052: child pid 7 exit signal Segmentation fault (11)
  - log: |
      . 2026-03-04T10:00:00.1+00:00 heroku[web.1]: Process exited with status 143
      E 2026-03-04T10:00:01.1+00:00 heroku[web.1]: Process exited with status 1
      E Mar  4 10:00:02 h init: shop main process (7) terminated with status 2

a build tool's chatter and summary:
  - log: |
      . checking for library containing dlopen... not found
      . checking whether the C compiler accepts -Werror... failed
      . Checking for function "strlcpy" : NO (not found)
      . -- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)
      .    Compiling failure v0.1.8
      . Downloading error-ex@1.3.2
      . Collecting exception-notifier
      . [ 40%] Building C object src/error.c.o
  - log: |
      E src/a.c:3:5: error: 'zoom' undeclared
      + scons: *** [a.o] Error 1
      + scons: building terminated because of errors.
  - log: |
      E Cart.cs(3,5): error CS0103: The name 'zoom' does not exist
      + Build FAILED.
      +     1 Error(s)
  - log: |
      E cart.d(3): Error: undefined identifier `zoom`
      + Compilation failed.
      + Build finished with 1 error and 2 warnings
      + error: script "build" exited with code 1

a failure with no level:
  - log: |
      E ❌ Device token has the wrong length
      E ✖ The till is jammed
      E Invalid API key for the label printer
      E Missing environment variable DATABASE_URL
      E Unexpected token < in JSON at position 0
      E Unauthorized request from 10.0.0.7
      E relation "carts" does not exist
      E Lost connection to the broker
      E Timeout while waiting for the till
      E Worker 3 crashed
      E 🚨 The till is open
      E Wrong password for the till
      E Something went wrong
      E The broker rejected order 7
      E Upstream is unavailable
      E 2026/03/04 10:00:01 read tcp 10.0.0.1:5->10.0.0.2:6: i/o timeout
      E 2026/03/04 10:00:01 parse order: unexpected EOF
  - log: |
      E Fehler beim Laden der Kasse
      E Échec de la connexion
      E No se pudo abrir la caja
      E Falha ao abrir o caixa
      E Не удалось открыть кассу
      E 打开收银机失败
      E レジを開けません: エラー
  - log: |
      . Removed 0 invalid rows
      . Setting timeout to 30 s
      . Timeout: 30
      . [gc] GC(7) Pause Young (Normal) (Evacuation Failure) 21M->3M
      . Missing: 0
      . Creating missing folders
      . Invalidating the cache
      . ✅ Error pages are installed
      . Keine Fehler gefunden
      . Terminé sans erreur
      . 成功: 12, 失败: 0
      . SELECT id FROM jobs WHERE state = 'failed'
      . Parameters: {"state"=>"error"}
      W ⚠️ Could not read the cache
      W Warning: the cache failed to load
      W [shop] warning: the cache failed to load
      W Advertencia: no se pudo leer la caché
      W PHP Deprecated:  Passing null failed in /srv/a.php on line 3

frames in other languages' words:
  - log: |
      E System.NullReferenceException: La référence d'objet n'est pas définie.
      +    à System.Linq.Enumerable.First[T](IEnumerable`1 source)
      +    à Shop.Cart.Total(Int32 n) dans C:\src\Cart.cs:ligne 3
      + --- Fin de la trace de la pile à partir de l'emplacement précédent ---
      +    à Shop.Till.Pay()
    place: Cart.Total
  - log: |
      E System.Exception: 失败
      +    在 Shop.Cart.Total() 位置 C:\src\Cart.cs:行号 3
    place: Cart.Total
  - log: |
      E System.Exception: 실패
      +    위치: Shop.Cart.Total() 파일 C:\src\Cart.cs:줄 3
    place: Cart.Total
  - log: |
      E System.NullReferenceException: Object reference not set
      +   at Shop.Cart.Total (System.Int32 n) [0x00012] in <4f1c9b2e4f1c9b2e>:0
      +   at (wrapper managed-to-native) System.Reflection.MonoMethod.Invoke(object)
    place: Cart.Total

a program that is named like a library:
  - log: |
      E thread 'main' panicked at src/main.rs:3:5:
      + stack backtrace:
      +    0: core::panicking::panic_fmt
      +              at /rustc/4f1c/library/core/src/panicking.rs:7:1
      +    1: tower_shop::total
      +              at /srv/shop/src/main.rs:3:5
    place: tower_shop.total

generated numbers and spaces in a place:
  - log: |
      E ActionView::Template::Error (undefined method `sku' for nil):
      +   app/views/carts/_line.html.erb:4:in `block in _app_views_carts__line_html_erb__4410_9120'
    place: carts._line
  - log: |
      E KeyError (key not found):
      +   app/models/cart.rb:4:in `_run__2291830045511873920__save__881204417__callbacks'
    place: cart._run_save_callbacks
  - log: |
      E PHP Fatal error:  Uncaught Error: no in /srv/cache/4f/4f1c9b2e4f1c9b2e77aa.php:3
      + Stack trace:
      + #0 /srv/vendor/twig/Template.php(9): __TwigTemplate_4f1c9b2e4f1c9b2e77aa->doDisplay()
      + #1 /srv/Cart.php(9): Twig\Template->render()
      + #2 /srv/index.php(9): Cart->show()
    place: Cart.show
  - log: |
      E PHP Fatal error:  Uncaught Error: no in C:\My Sites\shop\vendor\a\Money.php:3
      + Stack trace:
      + #0 C:\My Sites\shop\Cart.php(9): A\Money->add()
      + #1 C:\My Sites\shop\index.php(9): Cart->total()
      + #2 {main}
    place: Cart.total
  - log: |
      E PHP Parse error:  syntax error in /srv/My Shop (old)/cart.php on line 14
    place: cart
  - log: |
      E groovy.lang.MissingPropertyException: No such property
      + 	at script17726184010001234.run(script17726184010001234.groovy:3)
    place: script.run
  - log: |
      E C:/My Sites/shop/cart.rb:3:in `total': no sku (KeyError)
      + 	from C:/My Sites/shop/main.rb:9:in `<main>'
    place: cart.total
    cause: no sku (KeyError)
  - log: |
      E TypeError: no
      +     at C:\My Sites\shop\cart.js:3:1
    place: cart
  - log: |
      E panic: no
      + 
      + goroutine 1 [running]:
      + main.total()
      + 	C:/My Sites/shop/main.go:8 +0x1d
    place: main.total
