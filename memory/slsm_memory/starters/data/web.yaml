# Browsers, tokens, web servers and hosted APIs.

- id: starter-cors
  title: The browser blocked a cross-origin request
  category: http
  severity: medium
  pattern:
    - 'blocked by CORS policy|No ''Access-Control-Allow-Origin'' header|Cross-Origin Request Blocked|not allowed by Access-Control-Allow-(Origin|Headers|Methods)|Response to preflight request doesn''t pass|CORS (header|request did not succeed)'
  symptoms:
    - "Access to fetch at 'https://api.example.com/' from origin 'http://localhost:3000' has been blocked by CORS policy: No 'Access-Control-Allow-Origin' header is present on the requested resource."
    - 'Cross-Origin Request Blocked: The Same Origin Policy disallows reading the remote resource'
    - Origin http://localhost:3000 is not allowed by Access-Control-Allow-Origin.
  near_misses:
    - 'OSError: [Errno 18] Invalid cross-device link'
  keywords: [cors error, browser blocks api request from another origin, preflight fails]
  values:
    - 'from origin ''(?P<origin>[^'']+)'''
    - 'at ''(?P<url>http[^'']+)'''
  root_causes:
    - The API does not allow this origin, method or header
    - The preflight was redirected or failed, so its reply has no CORS headers
  fixes:
    - step: Send the preflight by hand
      command: "curl -i -X OPTIONS -H 'Origin: <origin>' -H 'Access-Control-Request-Method: POST' <url>"
    - step: Allow the exact origin on the server, or serve the API through the site's own origin

- id: starter-csrf
  title: CSRF check failed
  category: http
  severity: medium
  in_code: true
  pattern:
    - 'CSRF (verification failed|token (is )?(missing|mismatch)|cookie not set|Failed)|invalid csrf token|InvalidAuthenticityToken|Can''t verify CSRF token|Origin checking failed|TokenMismatchException'
  symptoms:
    - Forbidden (403) CSRF verification failed. Request aborted.
    - 'ForbiddenError: invalid csrf token'
    - ActionController::InvalidAuthenticityToken
  near_misses:
    - 'JsonWebTokenError: invalid token'
  keywords: [csrf token missing, form post forbidden]
  root_causes:
    - The request lacks the token or the session cookie
    - Behind a proxy, the application sees another scheme or host than the browser
  fixes:
    - step: In the browser's network panel, check that both the cookie and the token are sent
    - step: Send the token, forward X-Forwarded-Proto, and list the site among the trusted origins

- id: starter-redirect-loop
  title: Too many redirects
  category: http
  severity: medium
  in_code: true
  pattern:
    - 'too.?many.?redirects|Maximum (\(\d+\) redirects followed|number of redirects exceeded)|Exceeded \d+ redirects|stopped after \d+ redirects|redirected you too many times'
  symptoms:
    - net::ERR_TOO_MANY_REDIRECTS
    - 'requests.exceptions.TooManyRedirects: Exceeded 30 redirects.'
    - 'curl: (47) Maximum (50) redirects followed'
  near_misses:
    - 429 Too Many Requests
  keywords: [redirect loop, page redirects for ever]
  root_causes:
    - A proxy ends TLS and the application keeps redirecting to HTTPS
    - A login redirect needs a cookie that is not kept
  fixes:
    - step: Follow the chain
      command: curl -sIL --max-redirs 5 <url> | grep -i '^location'
    - step: Forward and trust X-Forwarded-Proto, or remove one of the two rules

- id: starter-token-expired
  title: Access token has expired
  category: http
  severity: medium
  in_code: true
  pattern:
    - 'jwt (is )?expired|TokenExpiredError|ExpiredSignatureError|Signature has expired|ExpiredJwtException|token (is|has) expired|"exp" claim timestamp check failed|Token has been expired or revoked'
  symptoms:
    - 'TokenExpiredError: jwt expired'
    - 'jwt.exceptions.ExpiredSignatureError: Signature has expired'
    - 'token has invalid claims: token is expired'
    - 'io.jsonwebtoken.ExpiredJwtException: JWT expired at 2024-03-04T12:00:00Z'
  near_misses:
    - 'JsonWebTokenError: invalid signature'
  keywords: [jwt expired, access token expired, refresh the token]
  root_causes:
    - The client keeps a token past its lifetime
    - A clock is wrong, or exp was given in the wrong unit
  fixes:
    - step: Compare the token's exp claim with the clock
      command: date +%s
    - step: Refresh the token shortly before it expires, or log in again

- id: starter-jwt-invalid
  title: JWT is malformed or wrongly signed
  category: http
  severity: medium
  in_code: true
  pattern:
    - 'JsonWebTokenError: (invalid|jwt)|jwt malformed|InvalidSignatureError|JWT signature does not match|token signature is invalid|DecodeError: Not enough segments|JWSSignatureVerificationFailed'
  symptoms:
    - 'JsonWebTokenError: invalid signature'
    - 'JsonWebTokenError: jwt malformed'
    - 'jwt.exceptions.InvalidSignatureError: Signature verification failed'
  near_misses:
    - 'TokenExpiredError: jwt expired'
  keywords: [jwt invalid signature, malformed token]
  root_causes:
    - The signer and the verifier use different keys or algorithms
    - The value is empty, quoted or still has its Bearer prefix
  fixes:
    - step: Check that the value has three parts between dots, and read alg and kid in the first
    - step: Give the verifier the key that signed it

- id: starter-api-key-invalid
  title: API key is missing or wrong
  category: http
  severity: medium
  pattern:
    - '(Incorrect|Invalid|Missing|No) API key|invalid.api.key|invalid x-api-key|API key not valid|api_key client option must be set|API_KEY environment variable is missing'
  symptoms:
    - 'openai.AuthenticationError: Error code: 401 - Incorrect API key provided'
    - 'authentication_error: invalid x-api-key'
    - API key not valid. Please pass a valid API key.
  near_misses:
    - "KeyError: 'api'"
  keywords: [invalid api key, api key not set]
  values:
    - '(?P<variable>(?-i:[A-Z][A-Z0-9_]*_API_KEY))'
  root_causes:
    - The variable is not set in this process, or holds quotes or a newline
    - The key was revoked, or is for another project or endpoint
  fixes:
    - step: See whether it is set, without printing it
      command: printenv <variable> | wc -c
    - step: Set a current key where the process starts

- id: starter-api-quota
  title: API account has no credit left
  category: http
  severity: medium
  pattern:
    - 'insufficient_quota|exceeded your current quota|credit balance is too low|billing_hard_limit_reached'
  symptoms:
    - 'openai.RateLimitError: Error code: 429 - You exceeded your current quota, please check your plan and billing details.'
    - Your credit balance is too low to access the API.
  near_misses:
    - Rate limit reached for requests
  keywords: [api quota exceeded, out of api credits]
  root_causes:
    - The account's credit or spending limit is used up, so retrying does not help
  fixes:
    - step: Check usage and billing for the project that the key belongs to
    - step: Ask its owner to add credit or raise the limit

- id: starter-model-context-length
  title: Prompt is too long for the model
  category: http
  severity: medium
  in_code: true
  pattern:
    - 'context.length.exceeded|maximum context length is|prompt is too long|exceeds the (model''s )?context window|ContextWindowExceeded'
  symptoms:
    - This model's maximum context length is 8192 tokens. However, your messages resulted in 9120 tokens.
    - 'invalid_request_error: prompt is too long: 210433 tokens > 200000 maximum'
  near_misses:
    - context deadline exceeded
  keywords: [too many tokens, context window exceeded]
  root_causes:
    - The history, tool output and requested reply together exceed the model's window
  fixes:
    - step: Count the tokens in each part of the request
    - step: Trim or summarise the history, split the input, or ask for a shorter reply

- id: starter-host-not-allowed
  title: The web application does not accept this Host
  category: http
  severity: low
  pattern:
    - 'DisallowedHost|Invalid HTTP_HOST header|Invalid Host header|(^|HostAuthorization.{0,60})Blocked hosts?: |Blocked request\. This host'
  symptoms:
    - "django.core.exceptions.DisallowedHost: Invalid HTTP_HOST header: 'app.example.com'. You may need to add 'app.example.com' to ALLOWED_HOSTS."
    - Blocked request. This host ("app.example.com") is not allowed.
    - Invalid Host header
  near_misses:
    - Host key verification failed.
  keywords: [allowed hosts, invalid host header]
  root_causes:
    - The name is not in the application's list, or a proxy changes the Host header
  fixes:
    - step: Check that the name in the message is yours; scanners cause this too
    - step: Add it to ALLOWED_HOSTS, config.hosts or server.allowedHosts

- id: starter-nginx-config
  title: nginx configuration is invalid
  category: http
  severity: high
  several: true
  pattern:
    - '\[emerg\].{0,20}(unknown directive|unexpected |"\w+" directive is not allowed|invalid (number of arguments|parameter)|directive "\w+" is not terminated|(a )?duplicate )'
    - 'nginx: configuration file .{1,200} test failed'
  symptoms:
    - 'nginx: [emerg] unknown directive "proxy_pas" in /etc/nginx/conf.d/app.conf:7'
    - 'nginx: [emerg] "server" directive is not allowed here in /etc/nginx/nginx.conf:1'
    - 'nginx: [emerg] unexpected "}" in /etc/nginx/conf.d/app.conf:12'
  near_misses:
    - 'nginx: [emerg] bind() to 0.0.0.0:80 failed (98: Address already in use)'
  keywords: [nginx config test failed, nginx syntax error]
  root_causes:
    - A semicolon or brace is missing, a directive is in the wrong block, or its module is not loaded
  fixes:
    - step: Find the line, and check the one before it too
      command: sudo nginx -t
    - step: Once the test passes, reload
      command: sudo nginx -s reload

- id: starter-nginx-upstream-host
  title: nginx cannot resolve its upstream
  category: http
  severity: high
  pattern:
    - 'host not found in upstream|no resolver defined to resolve'
  symptoms:
    - 'nginx: [emerg] host not found in upstream "api" in /etc/nginx/conf.d/default.conf:9'
    - no resolver defined to resolve api.example.com
  near_misses:
    - no live upstreams while connecting to upstream
  keywords: [nginx host not found in upstream, nginx starts before the backend container]
  values:
    - '(?:in upstream "|to resolve )(?P<name>[\w.-]+)'
  root_causes:
    - nginx resolves names when it starts, and that container is not up or is on another network
  fixes:
    - step: Resolve the name from nginx's machine or container
      command: getent hosts <name>
    - step: Start the backend first, or set a resolver and put the name in a variable

- id: starter-worker-timeout
  title: Gunicorn killed a slow worker
  category: http
  severity: high
  pattern:
    - '(?-i:WORKER TIMEOUT)|HARAKIRI ON WORKER'
  symptoms:
    - '[CRITICAL] WORKER TIMEOUT (pid:81)'
    - '*** HARAKIRI ON WORKER 2 (pid: 81, try: 1) ***'
  near_misses:
    - 504 Gateway Timeout
  keywords: [gunicorn worker timeout, uwsgi harakiri]
  root_causes:
    - A request or start-up took longer than the worker's timeout, 30 seconds by default
  fixes:
    - step: See where a worker is stuck while it is busy; the one in the message is gone
      command: py-spy dump --pid <pid>
    - step: Put timeouts on outgoing calls and move slow work to a queue, or raise --timeout
