# Ports, sockets and DNS.

- id: starter-connection-refused
  title: Connection refused
  category: network
  severity: high
  general: true
  pattern:
    - 'ECONNREFUSED|ERR_CONNECTION_REFUSED|Connection ?refused'
    - 'target machine actively refused it'
    - 'Failed to connect to \S+ port \d+.{0,30}(Couldn''t|Could not) connect to server'
  symptoms:
    - 'Error: connect ECONNREFUSED 127.0.0.1:8080'
    - 'ConnectionRefusedError: [Errno 111] Connection refused'
    - 'dial tcp 127.0.0.1:9000: connect: connection refused'
    - 'java.net.ConnectException: Connection refused'
    - "curl: (7) Failed to connect to localhost port 3000 after 0 ms: Couldn't connect to server"
    - No connection could be made because the target machine actively refused it
  near_misses:
    - 'Error: read ECONNRESET'
  keywords: [connection refused, nothing is listening on the port, service is not running]
  values:
    - '(?:ECONNREFUSED|\btcp|connect to|Connection to) \S*?(?::| port )(?P<port>\d{2,5})\b|port=(?P<port_>\d+)'
  root_causes:
    - Nothing listens on that address and port
    - The server is bound to 127.0.0.1, or to IPv4 only while localhost resolves to ::1
    - Inside a container, localhost is the container itself
  fixes:
    - step: See whether anything listens on that port, on the server's machine
      when: port
      command: ss -ltnp 'sport = :<port>'
    - step: See what listens on the server
      when: '!port'
      command: ss -ltnp
    - step: Start the service, or correct the host and port that the client uses

- id: starter-port-in-use
  title: Port already in use
  category: network
  severity: medium
  pattern:
    - 'EADDRINUSE|AddrInUse|(^|[^\w\s]\s*|\n|\b(bind|listen|socket|failed|error|\d+)\s+)Address (already )?in use'
    - 'port is already allocated'
    - 'Port \d+ (is|was) (already )?in use|That port is already in use'
    - 'Only one usage of each socket address'
    - 'Something is already running on port'
  symptoms:
    - 'Error: listen EADDRINUSE: address already in use :::3000'
    - 'OSError: [Errno 98] Address already in use'
    - 'listen tcp :8080: bind: address already in use'
    - 'nginx: [emerg] bind() to 0.0.0.0:80 failed (98: Address already in use)'
    - Web server failed to start. Port 8080 was already in use.
    - 'Bind for 0.0.0.0:5432 failed: port is already allocated'
    - 'Error: That port is already in use.'
    - 'OSError: [WinError 10048] Only one usage of each socket address (protocol/network address/port) is normally permitted'
    - Something is already running on port 3000.
  near_misses:
    - 'OSError: [Errno 99] Cannot assign requested address'
    - Email address already in use
  keywords: [port already in use, port is taken, another process is listening on the port, cannot bind port, port conflict]
  values:
    - '(?P<container>port is already allocated)'
    - '^\$ .*(?:runserver|http\.server| -p) +(?:\S+:)?(?P<port>\d{2,5})\b'
  root_causes:
    - An earlier instance of the server is still running
    - Another service or container has the port
  fixes:
    - step: Find what holds the port; another user's process shows only with sudo
      when: '!container'
      command: lsof -nP -iTCP:<port> -sTCP:LISTEN
    - step: Find the container that holds the port
      when: container
      command: docker ps --filter publish=<port>
    - step: Use that server if it is the one you want, or choose another port
    - step: Or stop it, if it is yours
      when: '!container'
      command: kill $(lsof -t -iTCP:<port> -sTCP:LISTEN)
      destructive: true

- id: starter-privileged-port
  title: Not allowed to listen on a low port
  category: network
  severity: medium
  pattern:
    - 'listen EACCES'
    - 'bind: permission denied'
    - 'bind\(\) to \S+ failed \(13'
    - '(BindException|bind on address .{0,40}): permission denied'
    - 'Permission denied.{0,30}(could not bind to address|bind\(2\))'
    - 'You don''t have permission to access that port'
  symptoms:
    - 'Error: listen EACCES: permission denied 0.0.0.0:80'
    - 'listen tcp :443: bind: permission denied'
    - 'nginx: [emerg] bind() to 0.0.0.0:80 failed (13: Permission denied)'
    - 'java.net.BindException: Permission denied'
    - '(13)Permission denied: AH00072: make_sock: could not bind to address [::]:80'
    - "Error: You don't have permission to access that port."
  near_misses:
    - 'listen tcp :443: bind: address already in use'
  keywords: [cannot listen on port 80 without root, privileged port, permission denied binding port]
  root_causes:
    - Ports below 1024 need root or CAP_NET_BIND_SERVICE
    - SELinux does not allow this port for the service
  fixes:
    - step: Listen on a port above 1023, behind a reverse proxy
    - step: Or add AmbientCapabilities=CAP_NET_BIND_SERVICE to the unit
      command: sudo systemctl edit <unit>

- id: starter-address-not-available
  title: Cannot assign the requested address
  category: network
  severity: medium
  pattern:
    - 'EADDRNOTAVAIL|Can(not|''t) assign requested address'
  symptoms:
    - 'Error: listen EADDRNOTAVAIL: address not available 192.168.1.20:3000'
    - 'OSError: [Errno 99] Cannot assign requested address'
    - 'dial tcp 10.0.0.4:80: connect: cannot assign requested address'
  near_misses:
    - 'OSError: [Errno 98] Address already in use'
  keywords: [cannot bind to ip address, address not available, ephemeral ports exhausted]
  root_causes:
    - When listening, the address is not one of this machine's
    - When connecting, the local ports are used up or IPv6 is off
  fixes:
    - step: Compare the address with the machine's own
      command: ip -brief address
    - step: For outgoing connections, count those in TIME-WAIT and reuse connections
      command: ss -s

- id: starter-connection-reset
  title: Connection reset by the other side
  category: network
  severity: medium
  general: true
  several: false
  pattern:
    - 'ECONNRESET|ERR_CONNECTION_RESET|Connection ?reset'
    - 'socket hang up'
    - 'forcibly closed by the remote host'
    - 'Remote end closed connection without response|Server disconnected without sending a response|Empty reply from server'
  symptoms:
    - 'Error: read ECONNRESET'
    - 'ConnectionResetError: [Errno 104] Connection reset by peer'
    - 'read tcp 10.0.0.2:51234->10.0.0.9:443: read: connection reset by peer'
    - 'java.net.SocketException: Connection reset'
    - 'Error: socket hang up'
    - An existing connection was forcibly closed by the remote host
    - 'http.client.RemoteDisconnected: Remote end closed connection without response'
  near_misses:
    - 'Error: connect ECONNREFUSED 127.0.0.1:80'
  keywords: [connection reset by peer, server dropped the connection, socket closed unexpectedly]
  root_causes:
    - The server or a proxy closed an idle keep-alive connection that the client then reused
    - The server crashed or restarted during the request
  fixes:
    - step: Read the server's log at that moment, and try the request by hand
      command: curl -v <url>
    - step: Keep the client's idle timeout below the server's, and retry requests that are safe to repeat

- id: starter-broken-pipe
  title: Broken pipe
  category: network
  severity: low
  general: true
  several: false
  plain_bug: true
  pattern:
    - '\bEPIPE\b|Broken ?pipe'
  symptoms:
    - 'Error: write EPIPE'
    - 'BrokenPipeError: [Errno 32] Broken pipe'
    - 'write tcp 10.0.0.2:8080->10.0.0.7:40112: write: broken pipe'
    - 'org.apache.catalina.connector.ClientAbortException: java.io.IOException: Broken pipe'
  near_misses:
    - "bash: syntax error near unexpected token `|'"
  keywords: [broken pipe, writing to a closed socket, client disconnected during the response]
  root_causes:
    - 'The reader went away first: a client timed out, a child process died, or the output was piped to head'
  fixes:
    - step: Find out why the reader closed, from its log and its timeout
    - step: If it may leave early, catch the error and stop writing

- id: starter-connect-timeout
  title: Connection timed out
  category: network
  severity: high
  general: true
  pattern:
    - 'ETIMEDOUT|ERR_CONNECTION_TIMED_OUT|Connect(ion)? timed out|Connect ?Timeout'
    - 'dial tcp \S*:? ?i/o timeout'
    - 'port \d+.{0,30}(Operation timed out|Timeout was reached|timeout expired)'
    - 'connected party did not properly respond'
  symptoms:
    - 'Error: connect ETIMEDOUT 10.0.4.2:443'
    - 'TimeoutError: [Errno 110] Connection timed out'
    - 'dial tcp 10.0.4.2:443: i/o timeout'
    - 'java.net.SocketTimeoutException: Connect timed out'
    - 'ssh: connect to host build.example.com port 22: Operation timed out'
    - 'ConnectTimeoutError: Connect Timeout Error'
    - A connection attempt failed because the connected party did not properly respond after a period of time
  near_misses:
    - 'java.net.SocketTimeoutException: Read timed out'
  keywords: [connection timed out, host does not answer, firewall drops the connection, connect hangs]
  root_causes:
    - A firewall or security group drops the packets
    - The host is down, or reachable only through a VPN or proxy
  fixes:
    - step: Test the port from the same machine
      command: nc -vz -w 5 <host> <port>
    - step: Check the address, the firewall rules and the proxy settings

- id: starter-read-timeout
  title: The server did not answer in time
  category: network
  severity: medium
  general: true
  pattern:
    - 'Read timed out|Read ?Timeout|read operation timed out|ESOCKETTIMEDOUT|HeadersTimeoutError'
    - 'context deadline exceeded|DEADLINE_?EXCEEDED|Client\.Timeout exceeded'
    - 'timeout of \d+ ?ms exceeded|HttpClient\.Timeout of'
    - 'Operation timed out after \d+ milliseconds'
    - 'read tcp \S+ i/o timeout'
  symptoms:
    - "requests.exceptions.ReadTimeout: HTTPSConnectionPool(host='api.example.com', port=443): Read timed out. (read timeout=10)"
    - 'java.net.SocketTimeoutException: Read timed out'
    - 'rpc error: code = DeadlineExceeded desc = context deadline exceeded'
    - 'AxiosError: timeout of 5000ms exceeded'
    - 'curl: (28) Operation timed out after 30001 milliseconds with 0 bytes received'
    - 'read tcp 10.0.0.2:51234->10.0.0.9:443: i/o timeout'
  near_misses:
    - 'dial tcp 10.0.4.2:443: i/o timeout'
  keywords: [request timed out, slow response timeout, deadline exceeded, read timeout]
  root_causes:
    - The server is overloaded or waits on something slow
    - The client's timeout is shorter than the work takes
  fixes:
    - step: Measure where the time goes
      command: curl -sS -o /dev/null -w 'connect %{time_connect} first byte %{time_starttransfer}\n' <url>
    - step: Fix the slow step, or raise the timeout and retry with backoff

- id: starter-host-unreachable
  title: No route to the host or network
  category: network
  severity: high
  general: true
  several: false
  pattern:
    - 'EHOSTUNREACH|ENETUNREACH|No route to host|(Network|Host) is unreachable'
  symptoms:
    - 'Error: connect EHOSTUNREACH 192.168.1.40:80'
    - 'OSError: [Errno 101] Network is unreachable'
    - 'java.net.NoRouteToHostException: No route to host'
    - 'ssh: connect to host 10.1.0.4 port 22: No route to host'
  near_misses:
    - 'curl: (6) Could not resolve host: example.com'
  keywords: [no route to host, network unreachable, machine cannot be reached]
  values:
    - '(?:EHOSTUNREACH|ENETUNREACH|\bhost|\btcp|connect to) (?P<ip>\d{1,3}(?:\.\d{1,3}){3})'
  root_causes:
    - The host is off or has a new address
    - A route or VPN is missing, often for IPv6
    - A firewall rejects the packets
  fixes:
    - step: See which route is used
      when: ip
      command: ip route get <ip>
    - step: Compare the host's address with the routes
      when: '!ip'
      command: getent hosts <host>; ip route
    - step: Check that the host is up, then its firewall
      command: ping -c 3 <host>

- id: starter-dns-lookup
  title: Host name does not resolve
  category: network
  severity: high
  pattern:
    - '\bENOTFOUND\b.{0,3}[a-z0-9-]+\.[a-z]|getaddrinfo (ENOTFOUND|EAI_AGAIN|failed)|\bEAI_(AGAIN|NONAME)\b|(code|errno):? ''?ENOTFOUND'
    - 'Name or service not known|nodename nor servname provided|No address associated with hostname|Name does not resolve'
    - 'Temporary failure (in name resolution|resolving)'
    - '(Could not|Couldn''t|Unable to) resolve host|could not translate host name'
    - 'no such host|lookup \S+ on \S+: (server misbehaving|read udp)'
    - 'UnknownHostException|socket\.gaierror|NameResolutionError|ERR_NAME_NOT_RESOLVED|NXDOMAIN|failed to lookup address information'
  symptoms:
    - 'Error: getaddrinfo ENOTFOUND api.example.com'
    - 'Error: getaddrinfo EAI_AGAIN db'
    - 'socket.gaierror: [Errno -2] Name or service not known'
    - Temporary failure resolving 'deb.example.org'
    - 'curl: (6) Could not resolve host: api.example.com'
    - 'ssh: Could not resolve hostname build: nodename nor servname provided, or not known'
    - 'dial tcp: lookup db on 127.0.0.11:53: no such host'
    - 'java.net.UnknownHostException: api.example.com'
  near_misses:
    - npm error ERESOLVE could not resolve
    - "FileNotFoundError: [Errno 2] No such file or directory: 'hosts'"
  keywords: [dns lookup fails, cannot resolve hostname, unknown host, domain name not found, name resolution failure]
  values:
    - '(?:ENOTFOUND|EAI_AGAIN|resolve host(?:name)?:?|resolving|Failed to resolve|host name|lookup|UnknownHostException:) [''"]?(?!address )(?P<host>[a-z0-9][\w.-]*\w)'
  root_causes:
    - The name is misspelt, or includes a scheme or port
    - It exists only inside a VPN, cluster or Compose network
    - The DNS server cannot be reached
  fixes:
    - step: Resolve the name from where the program runs
      command: getent hosts <host>
    - step: If no name resolves, check the resolver
      command: cat /etc/resolv.conf
    - step: For containers, put both on one network and use the service name

- id: starter-proxy-failure
  title: The HTTP proxy refused or cannot be reached
  category: network
  severity: medium
  pattern:
    - '(Cannot|Unable to) connect to proxy|Could not resolve proxy|proxyconnect tcp'
    - 'tunneling socket could not be established|Tunnel connection failed|CONNECT tunnel failed|from proxy after CONNECT'
    - 'Proxy Authentication Required'
  symptoms:
    - "ProxyError('Cannot connect to proxy.', OSError('Tunnel connection failed: 403 Forbidden'))"
    - 'Error: tunneling socket could not be established, statusCode=407'
    - 'proxyconnect tcp: dial tcp 127.0.0.1:3128: connect: connection refused'
    - HTTP/1.1 407 Proxy Authentication Required
  near_misses:
    - 502 Bad Gateway
  keywords: [corporate proxy error, proxy authentication required, cannot connect through proxy]
  root_causes:
    - A proxy variable is stale or lacks credentials
    - The proxy does not allow that host
  fixes:
    - step: See which proxy variables are set
      command: env | cut -d= -f1 | grep -i proxy
    - step: Correct or unset them, add internal hosts to NO_PROXY, or ask the proxy's owner to allow the host
