# A fix is taught for `known`. Each row says how `seen` stands to it; test_doors.py sends it through every door.
- id: other values
  relation: same
  known: 'ERROR ledger batch 4411 is still sealed after 30 s'
  seen: 'ERROR ledger batch 97 is still sealed after 12 s'
- id: wrapped by a caller
  relation: same
  known: 'ERROR ledger batch 4411 is still sealed'
  seen: 'ERROR nightly export: ledger batch 97 is still sealed'
- id: another person
  relation: same
  known: 'ERROR no basket is open for user ann in the shop'
  seen: 'ERROR no basket is open for user kofi in the shop'
- id: another clone
  relation: same
  known: 'ERROR tariff table /home/ann/shop/tariffs.bin is out of step'
  seen: 'ERROR tariff table /home/kofi/work/tariffs.bin is out of step'
- id: a fault of the machine in another function
  relation: same
  known: &address |
    Traceback (most recent call last):
      File "/srv/cart.py", line 3, in fetch
    OSError: [Errno 99] Cannot assign requested address
  seen: |
    Traceback (most recent call last):
      File "/srv/mail.py", line 8, in send
    OSError: [Errno 99] Cannot assign requested address
- id: a fault that only a starter knows, in another function
  relation: same
  known: |
    Traceback (most recent call last):
      File "/srv/cart.py", line 3, in fetch
    botocore.exceptions.NoCredentialsError: Unable to locate credentials
  seen: |
    Traceback (most recent call last):
      File "/srv/mail.py", line 8, in send
    botocore.exceptions.NoCredentialsError: Unable to locate credentials
- id: one bug in two styles of report
  relation: same
  known: &sku |
    Traceback (most recent call last):
      File "/srv/cart.py", line 2, in total
    KeyError: 'sku'
  seen: |
    ___________________________________ test_it ____________________________________

        def test_it():
    >       cart.total({})

    test_shop.py:4:
    _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _

        def total(row):
    >       return row["sku"]
    E       KeyError: 'sku'

    cart.py:2: KeyError
- id: another client's words
  relation: same_kind
  known: 'ERROR psycopg2.errors.UndefinedTable: relation "orders" does not exist'
  seen: 'ERROR sqlite3.OperationalError: no such table: invoices'
- id: another report
  relation: other_subject
  why: learned for `quarterly`; this is `payroll`
  known: 'ERROR export aborted for report quarterly'
  seen: 'ERROR export aborted for report payroll'
- id: another database
  relation: other_subject
  why: learned for `tiles`; this is `orders`
  known: 'FATAL:  database "tiles" does not exist'
  seen: 'FATAL:  database "orders" does not exist'
- id: another port
  relation: other_subject
  why: learned for `7301`; this is `7418`
  known: 'ERROR dial tcp 127.0.0.1:7301: connect: connection refused'
  seen: 'ERROR dial tcp 127.0.0.1:7418: connect: connection refused'
- id: another file
  relation: other_subject
  known: 'ERROR cannot parse the rates in /srv/conf/rates.json'
  seen: 'ERROR cannot parse the rates in /srv/conf/zones.json'
- id: another subject in another language
  relation: other_subject
  known: 'ERROR la cola «pedidos» no acepta mensajes'
  seen: 'ERROR la cola «facturas» no acepta mensajes'
- id: a new reason
  relation: new_reason
  known: 'ERROR could not refresh price list'
  seen: 'ERROR could not refresh price list: No space left on device'
- id: another function
  relation: other_place
  why: learned in `cart.total`; this comes from `mail.send`
  known: *sku
  seen: |
    Traceback (most recent call last):
      File "/srv/mail.py", line 2, in send
    KeyError: 'sku'
- id: a common message with no trace
  relation: no_trace
  known: *sku
  seen: "KeyError: 'sku'"
- id: another status
  relation: other
  why: one has status 502, and the other status 401
  known: 'ERROR tariff feed answered with status 502'
  seen: 'ERROR tariff feed answered with status 401'
- id: another errno
  relation: other
  known: 'ERROR cannot write the tariff table: No space left on device'
  seen: 'ERROR cannot write the tariff table: Permission denied'
- id: a pid that looks like a port
  relation: same
  known: 'ERROR WORKER TIMEOUT (pid:4412)'
  seen: 'ERROR WORKER TIMEOUT (pid:5120)'
