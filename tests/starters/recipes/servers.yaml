- starter: port-in-use
  tools: node lsof
  asked: true
  given: http; put app.js "require('net').createServer().listen($PORT, '127.0.0.1', process.exit)"
  run: node app.js
  fix: [Find what, Or stop it]
  then: sleep 1; node app.js

- starter: connection-refused
  tools: curl ss
  run: curl -sS http://127.0.0.1:$PORT/
  fix:
    - See whether
    - Start the service: http

- starter: proxy-failure
  tools: curl
  given: http; http $PORT2; export http_proxy=http://127.0.0.1:$PORT2 no_proxy= NO_PROXY=
  run: curl -sS --proxytunnel http://127.0.0.1:$PORT/
  fix:
    - See which
    - Correct: unset http_proxy

- starter: json-absent
  tools: python3 curl
  given: http; put app.py 'import json, os, urllib.request as r; json.load(r.urlopen(os.environ["API"]))'; put items.json '[]'; export API=http://127.0.0.1:$PORT/
  run: python3 app.py
  knows: {url: $API}
  fix:
    - For a response
    - Correct: API+=items.json

- starter: tls-self-signed
  tools: curl openssl
  given: certificate server localhost; https server
  run: curl -sS https://localhost:$PORT/
  knows: {ca_file: server.pem}
  fix: [See who, Trust it in curl]

- starter: tls-self-signed
  tools: node openssl
  given: certificate server localhost; https server; put app.mjs "await fetch('https://localhost:$PORT/')"
  run: node app.mjs
  knows: {ca_file: server.pem}
  fix: [Trust it in Node]

- starter: tls-unknown-issuer
  tools: python3 openssl
  given: certificate ca ca; certificate server localhost -CA ca.pem -CAkey ca.key; https server; put app.py "import urllib.request as r; r.urlopen('https://localhost:$PORT/')"
  run: python3 app.py
  knows: {ca_file: ca.pem}
  fix: ['For a private CA, trust its certificate in Python']

- starter: tls-expired
  tools: curl openssl
  given: certificate new localhost; cp new.key old.key; openssl x509 -in new.pem -key old.key -days -1 -out old.pem; https old; server=$!; export CURL_CA_BUNDLE=old.pem
  run: curl -sS https://localhost:$PORT/
  fix:
    - Compare
    - Renew: kill $server; wait $server || true; https new; CURL_CA_BUNDLE=new.pem

- starter: tls-hostname
  tools: curl openssl
  given: certificate old shop.test; certificate new localhost; cat old.pem new.pem > ca; export CURL_CA_BUNDLE=ca; https old; server=$!
  run: curl -sS https://localhost:$PORT/
  fix:
    - List
    - Connect by: kill $server; wait $server || true; https new

- starter: tls-plain-port
  tools: curl openssl
  given: http; put url "url = https://127.0.0.1:$PORT/"
  run: curl -sS -K url
  knows: {host: 127.0.0.1, port: $PORT}
  fix:
    - See whether!
    - Correct: put url "url = http://127.0.0.1:$PORT/"

- starter: http-502
  tools: curl nginx
  given: proxy "location / { proxy_pass http://127.0.0.1:$PORT2; }"
  run: curl -fsS http://127.0.0.1:$PORT/
  knows: {upstream: http://127.0.0.1:$PORT2/}
  fix:
    - Read the application's log: http $PORT2
    - From the proxy's

- starter: http-401
  tools: curl nginx
  given: proxy 'if ($http_authorization != "Bearer new") { return 401; } return 200;'; export TOKEN=old
  run: curl -fsS --oauth2-bearer \$TOKEN http://127.0.0.1:$PORT/
  fix:
    - Read WWW
    - Log in again: TOKEN=new

- starter: nginx-config
  tools: nginx
  given: nginx_site 'retrun 200;'
  run: nginx -t
  fix:
    - Find the line: nginx_site 'return 200;'

- starter: redis-refused
  tools: redis-cli redis-server
  run: redis-cli -p $PORT ping
  fix: [See whether!, Or start one]
  then: sleep 2; redis-cli -p $PORT ping

- starter: redis-auth
  tools: redis-cli redis-server
  given: redis --requirepass opensesame
  run: redis-cli -e -p $PORT get cart
  knows: {password: opensesame}
  fix: [Give]

- starter: redis-memory
  tools: redis-cli redis-server
  asked: true
  given: redis; redis-cli -p $PORT setrange big 8000000 x; redis-cli -p $PORT config set maxmemory 4mb
  run: redis-cli -e -p $PORT set cart 1
  knows: {port: $PORT}
  fix: [See what, If it is only]

- starter: redis-persistence
  tools: redis-cli redis-server
  given: mkdir data; redis --dir data --save '900 1' --dbfilename dump; mkdir data/dump; redis-cli -p $PORT bgsave; sleep 1
  run: redis-cli -e -p $PORT set cart 1
  fix:
    - Read
    - Once there is: rmdir data/dump
  then: sleep 1; redis-cli -e -p $PORT set cart 1

- starter: sqlite-locked
  tools: sqlite3 lsof
  given: sqlite3 shop.db 'CREATE TABLE t (n)'; (echo 'BEGIN; SELECT * FROM t;'; sleep 100) | sqlite3 shop.db & sleep 1
  run: sqlite3 shop.db 'INSERT INTO t VALUES (1)'
  fix:
    - See who
    - Commit promptly: kill $(lsof -t shop.db); sleep 1

- starter: sqlite-cannot-open
  tools: sqlite3
  run: sqlite3 data/shop.db 'CREATE TABLE t (n)'
  fix:
    - Check each!
    - Create the directory: mkdir data
