# For each format: quiet text that sounds alarming, an error, and what must be read from it.
# `time` is the error's, in seconds after 2026-01-05 10:00:00 UTC, and is 7.25 unless given.
Spring Boot:
  quiet: "2026-01-05T10:00:01.100Z  INFO 7 --- [shop] [nio-8080-exec-1] c.s.orders.OrderService     : retry of order 7 failed over"
  error: "2026-01-05T10:00:07.250Z ERROR 7 --- [shop] [nio-8080-exec-2] c.s.orders.OrderService     : ledger is closed"
Log4j with a warning's trace:
  quiet: |-
    2026-01-05 10:00:01,100 [pool-1] WARN  com.shop.Pool - slow
    java.net.SocketTimeoutException: Read timed out after 7 ms
    	at com.shop.Pool.get(Pool.java:12)
    2026-01-05 10:00:01,100 [main] INFO  com.shop.Pool - back
  error: "2026-01-05 10:00:07,250 [pool-1] ERROR com.shop.Pool - ledger is closed"
Python with a warning's trace:
  quiet: |-
    2026-01-05 10:00:01,100 WARNING [shop.cache] entry 7 is stale
    Traceback (most recent call last):
      File "/srv/a.py", line 7, in load
    KeyError: 7
  error: "2026-01-05 10:00:07,250 CRITICAL [shop.cache] ledger is closed"
  ends_program: true
a statement over several lines:
  quiet: |-
    2026-01-05 10:00:01,100 DEBUG [sql] running
    SELECT id FROM jobs
    WHERE state = 'failed'
  error: "2026-01-05 10:00:07,250 ERROR [sql] ledger is closed"
Tomcat:
  quiet: "05-Jan-2026 10:00:01.100 INFO [main] org.apache.catalina.startup.Catalina.start Error pages are on"
  error: "05-Jan-2026 10:00:07.250 SEVERE [main] org.apache.catalina.core.StandardContext.listenerStart Ledger is closed"
WildFly:
  quiet: "2026-01-05 10:00:01,100 INFO  [org.jboss.as] (Controller Boot Thread) 3 failed"
  error: "2026-01-05 10:00:07,250 ERROR [io.undertow.request] (default task-1) ledger is closed"
Cassandra:
  quiet: "INFO  [main] 2026-01-05 10:00:01,100 Gossiper.java:12 - node 7 failed"
  error: "ERROR [ReadStage-2] 2026-01-05 10:00:07,250 Daemon.java:581 - ledger is closed"
Elasticsearch:
  quiet: "[2026-01-05T10:00:01,100][INFO ][o.e.c.r.a.AllocationService] [es-1] shard 7 failed"
  error: "[2026-01-05T10:00:07,250][ERROR][o.e.b.Bootstrap          ] [es-1] ledger is closed"
NLog:
  quiet: "2026-01-05 10:00:01.1000|INFO|Shop.Orders|order 7 failed"
  error: "2026-01-05 10:00:07.2500|ERROR|Shop.Orders|ledger is closed"
Serilog:
  quiet: "2026-01-05 10:00:01.100 +00:00 [INF] order 7 failed"
  error: "2026-01-05 10:00:07.250 +00:00 [ERR] ledger is closed"
loguru:
  quiet: "2026-01-05 10:00:01.100 | INFO     | shop.jobs:run:7 - job 7 failed"
  error: "2026-01-05 10:00:07.250 | ERROR    | shop.jobs:run:9 - ledger is closed"
zap:
  quiet: "2026-01-05T10:00:01.100Z\tINFO\tshop/jobs.go:7\tjob failed\t{\"job\": 7}"
  error: "2026-01-05T10:00:07.250Z\tERROR\tshop/jobs.go:9\tjob failed\t{\"error\": \"ledger is closed\"}"
zap, after a module's long path:
  quiet: "[example.com/some-organisation/shop-admin/server]2026/01/05 - 10:00:01.100\tinfo\tshop/jobs.go:7\tjob failed"
  error: "[example.com/some-organisation/shop-admin/server]2026/01/05 - 10:00:07.250\terror\tshop/jobs.go:9\tledger is closed"
a level as a word before the date:
  quiet: "Information 05.01.2026 10:00:01.100 retry of order 7 failed over"
  error: "Error 05.01.2026 10:00:07.250 ledger is closed"
zerolog, coloured:
  quiet: "\e[90m2026-01-05T10:00:01.100Z\e[0m \e[32mINF\e[0m job 7 failed"
  error: "\e[90m2026-01-05T10:00:07.250Z\e[0m \e[31mERR\e[0m main.go:9 > ledger is closed"
logrus:
  quiet: 'time="2026-01-05T10:00:01Z" level=warning msg="job 7 failed" error="busy"'
  error: 'time="2026-01-05T10:00:07.25Z" level=fatal msg="job 7 failed" error="ledger is closed" service=shop'
  service: shop
  ends_program: true
etcd:
  quiet: "2026-01-05 10:00:01.100000 W | rafthttp: probe 7 failed"
  error: "2026-01-05 10:00:07.250000 E | ledger is closed"
Telegraf:
  quiet: "2026-01-05T10:00:01Z I! [agent] write 7 failed"
  error: "2026-01-05T10:00:07.25Z E! [agent] ledger is closed"
Jupyter:
  quiet: "[W 2026-01-05 10:00:01.100 ServerApp] kernel 7 failed"
  error: "[E 2026-01-05 10:00:07.250 ServerApp] ledger is closed"
MongoDB as text:
  quiet: "2026-01-05T10:00:01.100+0000 I  NETWORK  [conn7] read failed"
  error: "2026-01-05T10:00:07.250+0000 E  STORAGE  [conn7] ledger is closed"
MongoDB:
  quiet: '{"t":{"$date":"2026-01-05T10:00:01.100+00:00"},"s":"I",  "c":"NETWORK",  "id":22944,   "ctx":"conn7","msg":"Read failed"}'
  error: '{"t":{"$date":"2026-01-05T10:00:07.250+00:00"},"s":"E",  "c":"STORAGE",  "id":22435,   "ctx":"conn7","msg":"ledger is closed"}'
glog:
  quiet: "I20260105 10:00:01.100000    17 sync.go:42] probe 7 failed"
  error: "E20260105 10:00:07.250000    17 sync.go:42] ledger is closed"
klog:
  quiet: "I0105 10:00:01.100000    17 sync.go:42] probe 7 failed"
  error: "E0105 10:00:07.250000    17 sync.go:42] ledger is closed"
  time: 31536007.25  # it states no year, and the tests' present is January 2027
CouchDB:
  quiet: "[notice] 2026-01-05T10:00:01.100000Z couchdb@north <0.463.0> -------- sync 7 failed"
  error: "[error] 2026-01-05T10:00:07.250000Z couchdb@south <0.977.0> -------- ledger is closed"
Apache:
  quiet: "[Mon Jan 05 10:00:01.100000 2026] [core:notice] [pid 7] child 7 failed"
  error: "[Mon Jan 05 10:00:07.250000 2026] [core:error] [pid 7] [client ::1:5] ledger is closed"
nginx:
  quiet: "2026/01/05 10:00:01 [info] 29#29: *6 recv() failed"
  error: "2026/01/05 10:00:07 [crit] 29#29: *6 ledger is closed"
  time: 7
PostgreSQL:
  quiet: "2026-01-05 10:00:01.100 UTC [7] a@b LOG:  could not receive data\n2026-01-05 10:00:01.100 UTC [7] a@b DETAIL:  read failed"
  error: "2026-01-05 10:00:07.250 UTC [7] a@b FATAL:  ledger is closed"
Rails:
  quiet: "I, [2026-01-05T10:00:01.100000 #7]  INFO -- : [a1-b2] Completed 500 Internal Server Error"
  error: |-
    F, [2026-01-05T10:00:07.250000 #7] FATAL -- : [a1-b2]
    F, [2026-01-05T10:00:07.250000 #7] FATAL -- : [a1-b2] KeyError (ledger is closed):
    F, [2026-01-05T10:00:07.250000 #7] FATAL -- : [a1-b2]
    F, [2026-01-05T10:00:07.250000 #7] FATAL -- : [a1-b2] app/cart.rb:3:in `total'
  cause: "KeyError (ledger is closed):"
Go, with no levels:
  quiet: "2026/01/05 10:00:01 sweep 3f9a07c1 done, 0 failed"
  error: "2026/01/05 10:00:07 sweep 3f9a07c1 done, 7 failed"
  cause: "sweep 3f9a07c1 done, 7 failed"
  time: 7
Combined:
  quiet: '::1 - - [05/Jan/2026:10:00:01 +0000] "GET /error/7 HTTP/1.1" 200 502 "-" "curl/8"'
  error: '::1 - - [05/Jan/2026:10:00:07 +0000] "GET /error/7 HTTP/1.1" 502 200 "-" "curl/8"'
  request: GET /error/7 → 502
  time: 7
Gin, coloured:
  quiet: "[GIN] 2026/01/05 - 10:00:01 |\e[97;42m 200 \e[0m|  1.2ms |  ::1 |\e[97;44m GET     \e[0m \"/a\""
  error: "[GIN] 2026/01/05 - 10:00:07 |\e[97;42m 500 \e[0m|  1.2ms |  ::1 |\e[97;44m GET     \e[0m \"/a\""
  request: GET /a → 500
  time: 7
Envoy:
  quiet: '[2026-01-05T10:00:01.100Z] "POST /a HTTP/2" 204 - 154 0 526 100 "::1" "curl" "7" "shop" "::2:80"'
  error: '[2026-01-05T10:00:07.250Z] "POST /a HTTP/2" 503 UF 154 0 226 - "::1" "curl" "7" "shop" "::2:80"'
  request: POST /a → 503
HAProxy in syslog:
  quiet: 'Jan  5 10:00:01 lb haproxy[7]: ::1:5 [05/Jan/2026:10:00:01.100] in api/web 0/0/1/503/504 200 217 - - ---- 1/1/0/0/0 0/0 "GET /a HTTP/1.1"'
  error: 'Jan  5 10:00:07 lb haproxy[7]: ::1:5 [05/Jan/2026:10:00:07.250] in api/web 0/0/-1/-1/0 503 217 - - SC-- 1/1/0/0/0 0/0 "GET /a HTTP/1.1"'
  request: GET /a → 503
  service: haproxy
IIS:
  quiet: "2026-01-05 10:00:01 10.0.0.1 GET /a - 443 - 10.0.0.7 Mozilla/5.0+(X11;+Linux) - 200 0 0 515"
  error: "2026-01-05 10:00:07 10.0.0.1 GET /a - 443 - 10.0.0.7 Mozilla/5.0+(X11;+Linux) - 500 0 0 15"
  request: GET /a → 500
  time: 7
Traefik as JSON:
  quiet: '{"DownstreamStatus":200,"RequestMethod":"GET","RequestPath":"/a","level":"info","msg":"","time":"2026-01-05T10:00:01Z"}'
  error: '{"DownstreamStatus":502,"RequestMethod":"GET","RequestPath":"/a","level":"info","msg":"","time":"2026-01-05T10:00:07.25Z"}'
  request: GET /a → 502
pino:
  quiet: '{"level":30,"time":1767607201100,"msg":"job 7 failed"}'
  error: '{"level":50,"time":1767607207250,"msg":"ledger is closed"}'
winston, with the level last:
  quiet: '{"message":"job \"7\" failed","timestamp":"2026-01-05T10:00:01.100Z","level":"info"}'
  error: '{"message":"ledger is closed","timestamp":"2026-01-05T10:00:07.250Z","level":"error"}'
Log4j as JSON:
  quiet: '{"instant":{"epochSecond":1767607201,"nanoOfSecond":1},"level":"WARN","message":"job 7 failed"}'
  error: '{"instant":{"epochSecond":1767607207,"nanoOfSecond":250000000},"level":"ERROR","message":"job 7 failed","thrown":{"name":"a.Closed","message":"the ledger","extendedStackTrace":[{"class":"a.B","method":"c","file":"B.java","line":1}]}}'
  cause: "a.Closed: the ledger"
CLEF:
  quiet: '{"@t":"2026-01-05T10:00:01.100Z","@mt":"job {Job} failed","Job":7}'
  error: '{"@t":"2026-01-05T10:00:07.250Z","@mt":"{Book} is closed","@l":"Error","Book":"ledger"}'
GELF:
  quiet: '{"version":"1.1","timestamp":1767607201.1,"level":6,"short_message":"job 7 failed"}'
  error: '{"version":"1.1","timestamp":1767607207.25,"level":3,"short_message":"job 7 failed","full_message":"job 7 failed\na.BadException: closed\n\tat a.B.c(B.java:1)"}'
  cause: "a.BadException: closed"
Google Cloud:
  quiet: '{"jsonPayload":{"message":"job 7 failed"},"severity":400,"timestamp":"2026-01-05T10:00:01.1Z"}'
  error: '{"jsonPayload":{"message":"ledger is closed"},"severity":500,"timestamp":"2026-01-05T10:00:07.25Z"}'
Google Cloud, from stderr:
  quiet: '{"textPayload":"INFO job 7 failed","severity":"ERROR","timestamp":"2026-01-05T10:00:01.1Z"}'
  error: '{"textPayload":"ledger is closed","severity":"ERROR","timestamp":"2026-01-05T10:00:07.25Z"}'
OTLP:
  quiet: '{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"severityNumber":9,"body":{"stringValue":"job 7 failed"}}]}]}]}'
  error: '{"resourceLogs":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},"scopeLogs":[{"logRecords":[{"severityNumber":9,"body":{"stringValue":"ok"}},{"timeUnixNano":"1767607207250000000","severityNumber":17,"body":{"stringValue":"job failed"},"attributes":[{"key":"exception.type","value":{"stringValue":"KeyError"}},{"key":"exception.message","value":{"stringValue":"sku"}}]}]}]}]}'
  cause: "KeyError: sku"
  service: shop
pretty JSON:
  quiet: "{\n  \"level\": \"info\",\n  \"message\": \"job 7 failed\"\n}"
  error: "{\n  \"level\": \"error\",\n  \"time\": \"2026-01-05T10:00:07.25Z\",\n  \"message\": \"ledger is closed\"\n}"
Docker:
  quiet: '{"log":"INFO job 7 failed\n","stream":"stderr","time":"2026-01-05T10:00:01.1Z"}'
  error: '{"log":"ERROR ledger is closed\n","stream":"stderr","time":"2026-01-05T10:00:07.25Z"}'
Fluent Bit, in pieces:
  quiet: |-
    {"time":"2026-01-05T10:00:01.1Z","log":"INFO job 7 said ","stream":"stderr","_p":"P"}
    {"time":"2026-01-05T10:00:01.1Z","log":"error: busy","stream":"stderr","_p":"F"}
  error: '{"time":"2026-01-05T10:00:07.25Z","log":"ERROR ledger is closed","stream":"stderr","_p":"F","kubernetes":{"container_name":"shop"}}'
  service: shop
Filebeat:
  quiet: '{"@timestamp":"2026-01-05T10:00:01.1Z","message":"INFO job 7 failed","log":{"offset":7,"file":{"path":"/a.log"}}}'
  error: '{"@timestamp":"2026-01-05T10:00:07.25Z","message":"ERROR ledger is closed","log":{"offset":9,"file":{"path":"/a.log"}}}'
CRI:
  quiet: "2026-01-05T10:00:01.1Z stderr F INFO job 7 failed"
  error: "2026-01-05T10:00:07.25Z stderr F ERROR ledger is closed"
Compose:
  quiet: "api-1  | 2026-01-05 10:00:01,100 INFO job 7 failed"
  error: "api-1  | 2026-01-05 10:00:07,250 ERROR ledger is closed"
  service: api-1
syslog with priorities:
  quiet: "<14>1 2026-01-05T10:00:01.1Z web shop 7 - - ledger is closed"
  error: "<11>1 2026-01-05T10:00:07.25Z web shop 7 - - ledger is closed"
  service: shop
a container in the journal:
  quiet: '{"__REALTIME_TIMESTAMP":"1767607201100000","PRIORITY":"3","CONTAINER_NAME":"shop","MESSAGE":"listening on 7"}'
  error: '{"__REALTIME_TIMESTAMP":"1767607207250000","PRIORITY":"3","CONTAINER_NAME":"shop","MESSAGE":["cannot open the ledger"]}'
  cause: cannot open the ledger
  service: shop
a unit's death:
  quiet: |-
    2026-01-05T10:00:01+00:00 web systemd[1]: shop.service: Main process exited, code=exited, status=0/SUCCESS
    2026-01-05T10:00:01+00:00 web systemd[1]: mail.service: Failed with result 'signal'.
    2026-01-05T10:00:01+00:00 web systemd[1]: Failed to start shop.service - Shop.
  error: "2026-01-05T10:00:07+00:00 web systemd[1]: shop.service: Main process exited, code=killed, status=11/SEGV"
  cause: "shop.service: Main process exited, code=killed, status=11/SEGV"
  time: 7
  service: shop.service
  ends_program: true
written over:
  quiet: "2026-01-05 10:00:01,100 INFO fetched 7%"
  error: "2026-01-05 10:00:01,100 INFO fetched 7%\r\e[2K2026-01-05 10:00:07,250 ERROR ledger is openx\b\b\b\b\bclosed\a\r"
