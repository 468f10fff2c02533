# HTTP status codes. Most are catch-alls, since any API can return them.

- id: starter-http-400
  title: HTTP 400 or 422, the server rejected the request
  category: http
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - '\b400\W{1,3}Bad Request|\b422\W{1,3}Unprocessable|\b(400|422) Client Error|(status( ?code)?|HTTP( Error)?|returned error|response code)[:= ]{1,3}(400|422)\b'
  symptoms:
    - 'requests.exceptions.HTTPError: 400 Client Error: Bad Request for url: https://api.example.com/orders'
    - 'AxiosError: Request failed with status code 400'
    - HTTP/1.1 422 Unprocessable Entity
  near_misses:
    - Processed 400 rows
  keywords: [bad request, unprocessable entity, api rejects the request body]
  root_causes:
    - A field is missing or has the wrong type, or the body does not match its Content-Type
  fixes:
    - step: Print the response's body, which usually names the field
    - step: Correct the request against the API's schema

- id: starter-http-401
  title: HTTP 401 Unauthorized
  category: http
  severity: medium
  general: true
  several: false
  pattern:
    - '\b401\W{1,3}Unauthori[sz]ed|Unauthorized\W{1,3}401\b|\b401 Client Error|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}401\b|("message": ?"|HttpError\]?: )Bad credentials|Bad credentials \(HTTP'
  symptoms:
    - 'requests.exceptions.HTTPError: 401 Client Error: Unauthorized for url: https://api.example.com/me'
    - 'AxiosError: Request failed with status code 401'
    - 'Response status code does not indicate success: 401 (Unauthorized).'
  near_misses:
    - 403 Forbidden
  keywords: [unauthorized, api token rejected, not authenticated, missing authorization header]
  root_causes:
    - The credential is missing, expired or revoked
    - It is for another environment, or the header lacks its Bearer prefix
  fixes:
    - step: Read WWW-Authenticate and the body, which say what kind of credential it wants
      command: curl -i <url>
    - step: Log in again or issue a new token, and check that the process sends it in the Authorization header

- id: starter-http-403
  title: HTTP 403 Forbidden
  category: http
  severity: medium
  in_code: true
  general: true
  pattern:
    - '\b403\W{1,3}Forbidden|Forbidden\W{1,3}403\b|\b403 Client Error|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}403\b|Resource not accessible by (integration|personal access token)'
  symptoms:
    - 'urllib.error.HTTPError: HTTP Error 403: Forbidden'
    - 'AxiosError: Request failed with status code 403'
    - 'curl: (22) The requested URL returned error: 403'
    - 'HttpError: Resource not accessible by integration'
  near_misses:
    - 401 Unauthorized
  keywords: [forbidden, token lacks permission, api access denied]
  root_causes:
    - The credential lacks a scope or role
    - A firewall or CDN blocks the address or user agent
  fixes:
    - step: Read the body and headers to see who refused
      command: curl -i <url>
    - step: Ask the resource's owner for the permission that is missing

- id: starter-http-404
  title: HTTP 404 Not Found
  category: http
  severity: low
  general: true
  plain_bug: true
  pattern:
    - '\b404\W{1,3}(page )?Not Found|Not Found\W{1,3}404\b|\b404 Client Error|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}404\b|\bCannot (GET|POST|PUT|DELETE) /'
  symptoms:
    - 'requests.exceptions.HTTPError: 404 Client Error: Not Found for url: https://api.example.com/v1/user'
    - 'AxiosError: Request failed with status code 404'
    - Cannot GET /api/users
  near_misses:
    - 'bash: jq: command not found'
  keywords: [http not found, route does not exist, wrong endpoint url]
  root_causes:
    - The path, version prefix or base URL is wrong
    - The resource is gone, or hidden from this credential
  fixes:
    - step: Request the exact URL by hand
      command: curl -i <url>
    - step: Compare it with the server's routes and the proxy's path rewriting

- id: starter-http-405
  title: HTTP 405 Method Not Allowed
  category: http
  severity: low
  general: true
  plain_bug: true
  pattern:
    - '\b405\W{1,3}(Method )?Not Allowed|Method Not Allowed|(status( ?code)?|HTTP( Error)?|returned error)[:= ]{1,3}405\b|Request method ''\w+'' (is )?not supported'
  symptoms:
    - '405 Client Error: Method Not Allowed for url: https://api.example.com/orders'
    - "HttpRequestMethodNotSupportedException: Request method 'GET' is not supported"
  near_misses:
    - 404 Not Found
  keywords: [method not allowed, route does not accept post]
  root_causes:
    - The route takes another method, or a redirect turned POST into GET
  fixes:
    - step: Read the Allow header
      command: curl -i -X OPTIONS <url>
    - step: Use that method and the final URL, or add the method to the route

- id: starter-http-413
  title: HTTP 413, the request body is too large
  category: http
  severity: medium
  in_code: true
  pattern:
    - '(Request )?Entity Too Large|Payload ?Too ?Large|\b413\W{1,3}Content Too Large|client intended to send too large body|(status( ?code)?( of)?|HTTP( Error)?|returned error)[:= ]{1,3}413\b|MaxUploadSizeExceeded|request body too large'
  symptoms:
    - 413 Request Entity Too Large
    - 'PayloadTooLargeError: request entity too large'
    - 'client intended to send too large body: 15728640 bytes'
    - 'AxiosError: Request failed with status code 413'
  near_misses:
    - 431 Request Header Fields Too Large
  keywords: [upload too large, request body size limit, nginx client_max_body_size, payload too large]
  root_causes:
    - A proxy or the application limits the body; nginx allows 1 MB by default
  fixes:
    - step: See which layer has the limit
      command: sudo nginx -T | grep client_max_body_size
    - step: Raise it there and in the application's body parser, or upload in parts

- id: starter-http-415
  title: HTTP 415 Unsupported Media Type
  category: http
  severity: low
  general: true
  in_code: true
  pattern:
    - 'Unsupported ?Media ?Type|HttpMediaTypeNotSupported|(status( ?code)?|HTTP( Error)?)[:= ]{1,3}415\b'
  symptoms:
    - 415 Unsupported Media Type
    - "HttpMediaTypeNotSupportedException: Content-Type 'text/plain' is not supported"
  near_misses:
    - "TypeError: unsupported operand type(s) for +: 'int' and 'str'"
  keywords: [unsupported media type, wrong content type header]
  root_causes:
    - Content-Type is missing, or is not one that the route reads
  fixes:
    - step: 'Send the Content-Type that the route reads, most often application/json: json= in requests, --json in curl'

- id: starter-http-429
  title: HTTP 429, rate limit reached
  category: http
  severity: medium
  general: true
  several: false
  pattern:
    - 'Too ?Many ?Requests|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}429\b|rate.?limit.?(exceeded|reached|error)|secondary rate limit|ThrottlingException|\bRate exceeded'
  symptoms:
    - '429 Client Error: Too Many Requests for url: https://api.example.com/search'
    - 'AxiosError: Request failed with status code 429'
    - 'openai.RateLimitError: Rate limit reached for requests'
    - API rate limit exceeded for 203.0.113.7.
    - 'An error occurred (ThrottlingException) when calling the GetParameter operation: Rate exceeded'
  near_misses:
    - 'OSError: [Errno 24] Too many open files'
  keywords: [rate limited, too many requests, requests are throttled]
  root_causes:
    - Requests come faster than the quota allows, often from parallel workers or instant retries
    - Anonymous requests have a lower quota
  fixes:
    - step: Read Retry-After and the rate-limit headers
      command: curl -sS -D - -o /dev/null <url>
    - step: Wait that long, retry with backoff and jitter, and send fewer requests at once

- id: starter-http-500
  title: HTTP 500 Internal Server Error
  category: http
  severity: high
  general: true
  plain_bug: true
  pattern:
    - '\b500\W{1,3}Internal Server Error|\b500 Server Error|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}500\b'
  symptoms:
    - '500 Server Error: Internal Server Error for url: https://api.example.com/orders'
    - 'AxiosError: Request failed with status code 500'
  near_misses:
    - timeout of 500ms exceeded
  keywords: [internal server error, server crashed on request]
  root_causes:
    - The server raised an error that it did not handle
  fixes:
    - step: Find the error in the server's log at that time, and look that one up
    - step: If the server is not yours, check its status page and retry with backoff

- id: starter-http-502
  title: HTTP 502 Bad Gateway
  category: http
  severity: high
  general: true
  several: false
  pattern:
    - 'Bad ?Gateway|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}502\b'
    - 'upstream prematurely closed connection|no live upstreams|connect\(\) (to \S+ )?failed \([^)]+\) while connecting to upstream'
  symptoms:
    - '502 Server Error: Bad Gateway for url: https://api.example.com/'
    - 'AxiosError: Request failed with status code 502'
    - upstream prematurely closed connection while reading response header from upstream
    - 'connect() failed (111: Connection refused) while connecting to upstream'
  near_misses:
    - 504 Gateway Timeout
  keywords: [bad gateway, nginx cannot reach the backend, upstream is down]
  values:
    - 'upstream: "(?P<upstream>http[^"]+)"'
  root_causes:
    - The application behind the proxy is down or crashed during the request
    - The proxy has the wrong port or socket
  fixes:
    - step: From the proxy's machine, request the application directly
      command: curl -i <upstream>
    - step: Read the application's log, then start it or correct the proxy's target

- id: starter-http-503
  title: HTTP 503 Service Unavailable
  category: http
  severity: high
  general: true
  several: false
  pattern:
    - 'Service (Temporarily )?Unavailable|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}503\b|no healthy upstream|overloaded_error'
  symptoms:
    - '503 Server Error: Service Unavailable for url: https://api.example.com/'
    - 'AxiosError: Request failed with status code 503'
    - no healthy upstream
  near_misses:
    - 'BlockingIOError: [Errno 11] Resource temporarily unavailable'
  keywords: [service unavailable, no healthy backend, server overloaded]
  root_causes:
    - The service is overloaded, restarting or failing its health checks
  fixes:
    - step: Check the health of the backends, or the provider's status page
      command: curl -i <url>
    - step: Retry with backoff, and honour Retry-After

- id: starter-http-504
  title: HTTP 504 Gateway Timeout
  category: http
  severity: high
  general: true
  several: false
  pattern:
    - 'Gateway ?Time-?out|(status( ?code)?( of)?|HTTP( Error)?|returned error|(response|error) code)[:= ]{1,3}504\b|upstream timed out( \(\d+: \w+ timed out\))?|upstream request timeout'
  symptoms:
    - 504 Gateway Time-out
    - 'AxiosError: Request failed with status code 504'
    - 'upstream timed out (110: Connection timed out) while reading response header from upstream'
  near_misses:
    - 502 Bad Gateway
  keywords: [gateway timeout, nginx upstream timed out, backend too slow for the proxy]
  values:
    - 'upstream: "(?P<upstream>http[^"]+)"'
  root_causes:
    - The application took longer than the proxy waits
  fixes:
    - step: Time the application directly
      command: curl -sS -o /dev/null -w '%{time_total}\n' <upstream>
    - step: Speed the request up or make it a background job; otherwise raise proxy_read_timeout
