# TLS and certificates.

- id: starter-tls-expired
  title: TLS certificate has expired
  category: tls
  severity: high
  pattern:
    - '(^|[^\w\s]\s*|\b(ssl|tls|the|peer''?s?|server''?s?|x\.?509|client|remote|security) )certificate( (has|is))?.expired|alert.certificate.expired|CERT_HAS_EXPIRED|CertificateExpiredException|ERR_CERT_DATE_INVALID|SEC_ERROR_EXPIRED_CERTIFICATE|certificate is not yet valid|invalid peer certificate: Expired|CertPathValidatorException: validity check failed|NotTimeValid'
  symptoms:
    - 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired (_ssl.c:1006)'
    - 'x509: certificate has expired or is not yet valid'
    - 'curl: (60) SSL certificate problem: certificate has expired'
    - 'java.security.cert.CertificateExpiredException: NotAfter: Mon Mar 04 12:00:00 UTC 2024'
    - net::ERR_CERT_DATE_INVALID
  near_misses:
    - 'TokenExpiredError: jwt expired'
    - Gift certificate has expired
  keywords: [ssl certificate expired, https certificate out of date, renew certificate]
  root_causes:
    - The certificate was not renewed, or the server was not reloaded afterwards
    - The client's clock is wrong, or its root certificates are old
  fixes:
    - step: Compare the certificate's dates with the clock
      command: openssl s_client -connect <host>:<port> </dev/null | openssl x509 -noout -dates; date -u
    - step: Renew it and reload the server; if the dates are good, update the client's CA certificates

- id: starter-tls-self-signed
  title: TLS certificate is self-signed
  category: tls
  severity: medium
  pattern:
    - 'self[ -]signed certificate|SELF_SIGNED_CERT|UntrustedRoot'
  symptoms:
    - 'Error: self-signed certificate in certificate chain'
    - "code: 'DEPTH_ZERO_SELF_SIGNED_CERT'"
    - '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: self signed certificate (_ssl.c:1129)'
    - 'curl: (60) SSL certificate problem: self-signed certificate'
  near_misses:
    - 'curl: (60) SSL certificate problem: certificate has expired'
  keywords: [self signed certificate, corporate proxy intercepts tls, trust a private certificate]
  values:
    - '(?P<node>SELF_SIGNED_CERT|node:internal|node:_tls|^npm )|(?P<python>_ssl\.c)|(?P<curl>^curl: )|(?P<git>unable to access)'
  root_causes:
    - The server uses a certificate of its own making
    - A company proxy signs traffic again with its own root
  fixes:
    - step: See who signed it, and get that CA certificate from its owner. Leave verification on
      command: openssl s_client -connect <host>:<port> -showcerts </dev/null
    - step: Trust it in Node
      when: node
      command: export NODE_EXTRA_CA_CERTS=<ca_file>
    - step: Trust it in Python; for public hosts too, the file must also hold the public roots
      when: python
      command: export SSL_CERT_FILE=<ca_file> REQUESTS_CA_BUNDLE=<ca_file> PIP_CERT=<ca_file>
    - step: Trust it in curl, or pass --cacert
      when: curl
      command: export CURL_CA_BUNDLE=<ca_file>
    - step: Trust it in Git
      when: git
      command: export GIT_SSL_CAINFO=<ca_file>
    - step: Trust it in the system's store, or for Node and OpenSSL like this
      when: '!node !python !curl !git'
      command: export NODE_EXTRA_CA_CERTS=<ca_file> SSL_CERT_FILE=<ca_file>

- id: starter-tls-unknown-issuer
  title: TLS certificate's issuer is not trusted
  category: tls
  severity: medium
  pattern:
    - 'unable to get (local )?issuer certificate|UNABLE_TO_GET_ISSUER_CERT|unable to verify the first certificate|UNABLE_TO_VERIFY_LEAF_SIGNATURE'
    - 'certificate signed by unknown authority|PKIX path building failed|unable to find valid certification path|ERR_CERT_AUTHORITY_INVALID|UnknownIssuer|SEC_ERROR_UNKNOWN_ISSUER'
    - 'server certificate verification failed\. CAfile|certificate verify failed \(_ssl|Certificate issuer is not recognized|issued by an authority that is not trusted'
  symptoms:
    - '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate (_ssl.c:1006)'
    - 'tls: failed to verify certificate: x509: certificate signed by unknown authority'
    - 'javax.net.ssl.SSLHandshakeException: PKIX path building failed: unable to find valid certification path to requested target'
    - 'Error: unable to verify the first certificate'
    - 'server certificate verification failed. CAfile: none CRLfile: none'
  near_misses:
    - 'x509: certificate is valid for a.example.com, not b.example.com'
  keywords: [certificate verify failed, untrusted certificate authority, missing ca certificates, missing intermediate certificate]
  values:
    - '(?P<node>UNABLE_TO_(?:GET|VERIFY)_|node:internal|node:_tls|^npm )|(?P<python>_ssl\.c)|(?P<curl>^curl: )|(?P<java>PKIX|certification path)'
  root_causes:
    - The client has no CA bundle, as in slim images, or lacks a private CA
    - The server leaves out its intermediate certificate
  fixes:
    - step: See the chain. A public server must send its intermediate certificate, and a slim image needs the ca-certificates package
      command: openssl s_client -connect <host>:<port> -showcerts </dev/null
    - step: For a private CA, trust its certificate in Node. Leave verification on
      when: node
      command: export NODE_EXTRA_CA_CERTS=<ca_file>
    - step: For a private CA, trust its certificate in Python. Leave verification on
      when: python
      command: export SSL_CERT_FILE=<ca_file> REQUESTS_CA_BUNDLE=<ca_file> PIP_CERT=<ca_file>
    - step: For a private CA, trust its certificate in curl. Leave verification on
      when: curl
      command: export CURL_CA_BUNDLE=<ca_file>
    - step: For a private CA, trust its certificate in Java. Leave verification on
      when: java
      command: sudo keytool -importcert -cacerts -alias private-ca -file <ca_file>
    - step: For a private CA, add its certificate to the system's store; Node and Java keep their own. Leave verification on
      when: '!node !python !curl !java'
      command: sudo cp -n <ca_file> /usr/local/share/ca-certificates/private-ca.crt && sudo update-ca-certificates

- id: starter-tls-hostname
  title: TLS certificate is for another name
  category: tls
  severity: medium
  pattern:
    - 'ERR_TLS_CERT_ALTNAME_INVALID|does not match certificate''s altnames|(Hostname|IP address) mismatch, certificate|(certificate|verify).{0,40}(Hostname|IP address) mismatch|hostname ''[^'']+'' doesn''t match|ERR_CERT_COMMON_NAME_INVALID'
    - 'x509: certificate is (valid for|not valid for any)|doesn''t contain any IP SANs|no alternative certificate subject name matches|No subject alternative (DNS )?names? (matching|present)|doesn''t match any of the subject alternative names|NotValidForName|RemoteCertificateNameMismatch'
  symptoms:
    - "Error [ERR_TLS_CERT_ALTNAME_INVALID]: Hostname/IP does not match certificate's altnames"
    - "certificate verify failed: Hostname mismatch, certificate is not valid for 'api.example.com'"
    - 'x509: certificate is valid for a.example.com, not b.example.com'
    - "curl: (60) SSL: no alternative certificate subject name matches target host name 'api.example.com'"
    - 'java.security.cert.CertificateException: No subject alternative names present'
  near_misses:
    - 'x509: certificate signed by unknown authority'
    - 'Session rejected: IP address mismatch'
  keywords: [certificate hostname mismatch, certificate for wrong domain, subject alternative name missing]
  root_causes:
    - The client uses an address or alias that the certificate does not list
    - The server answers with its default certificate
  fixes:
    - step: List the certificate's names
      command: openssl s_client -connect <host>:<port> </dev/null | openssl x509 -noout -ext subjectAltName
    - step: Connect by one of them, or issue a certificate that has the name

- id: starter-tls-plain-port
  title: TLS spoken to a port that speaks plain text
  category: tls
  severity: medium
  pattern:
    - '(^|(SSL|TLS|EPROTO).{0,120})wrong.version.number|server gave HTTP response to HTTPS client|first record does not look like a TLS handshake|Unrecognized SSL message|SSL_ERROR_RX_RECORD_TOO_LONG|SSL.{0,80}packet length too long'
    - 'plain HTTP request was sent to HTTPS port|sent an HTTP request to an HTTPS server'
  symptoms:
    - 'ssl.SSLError: [SSL: WRONG_VERSION_NUMBER] wrong version number (_ssl.c:1006)'
    - 'Error: write EPROTO error:0A00010B:SSL routines:ssl3_get_record:wrong version number'
    - 'http: server gave HTTP response to HTTPS client'
    - 'javax.net.ssl.SSLException: Unrecognized SSL message, plaintext connection?'
  near_misses:
    - tlsv1 alert protocol version
  keywords: [ssl wrong version number, https to an http port, http and https mixed up]
  root_causes:
    - One side uses TLS and the other does not
    - HTTPS_PROXY begins with https:// for a plain proxy, or the mail port wants STARTTLS
  fixes:
    - step: See whether the port speaks TLS
      command: openssl s_client -connect <host>:<port> </dev/null
    - step: Correct the scheme or the port

- id: starter-tls-handshake
  title: TLS client and server cannot agree
  category: tls
  severity: medium
  pattern:
    - 'alert.handshake.failure|fatal alert: (handshake_failure|protocol_version)|tls: (handshake failure|protocol version not supported)|alert.protocol.version|SSL.{0,40}unsupported.protocol'
    - 'ERR_SSL_VERSION_OR_CIPHER_MISMATCH|no shared cipher|dh.key.too.small|unsafe.legacy.renegotiation|No appropriate protocol \(protocol is disabled'
  symptoms:
    - '[SSL: SSLV3_ALERT_HANDSHAKE_FAILURE] sslv3 alert handshake failure'
    - 'javax.net.ssl.SSLHandshakeException: Received fatal alert: protocol_version'
    - 'remote error: tls: handshake failure'
    - error:0A000152:SSL routines::unsafe legacy renegotiation disabled
  near_misses:
    - 'net/http: TLS handshake timeout'
  keywords: [tls handshake failure, no common cipher, old tls version]
  root_causes:
    - The two share no protocol version or cipher
    - The server wants a client certificate or a server name
  fixes:
    - step: See what the server accepts
      command: openssl s_client -connect <host>:<port> -servername <host> -tls1_2 </dev/null
    - step: Upgrade the older side, or supply the client certificate

- id: starter-tls-key-mismatch
  title: TLS key does not belong to the certificate
  category: tls
  severity: high
  pattern:
    - '(^|(x509|SSL).{0,120})key.values.mismatch|private key does not match public key'
  symptoms:
    - 'nginx: [emerg] SSL_CTX_use_PrivateKey("/etc/ssl/app.key") failed (SSL: error:05800074:x509 certificate routines::key values mismatch)'
    - 'tls: private key does not match public key'
  near_misses:
    - 'ssh: handshake failed: knownhosts: key mismatch'
  keywords: [certificate and private key do not match]
  values:
    - 'PrivateKey(?:_file)?\("(?P<key>[^"]+)"'
  root_causes:
    - The key is from another request, or the chain file does not begin with the server's certificate
  fixes:
    - step: Compare the public keys
      command: diff <(openssl x509 -in <cert> -noout -pubkey) <(openssl pkey -in <key> -pubout)
    - step: Use the matching key, and put the server's certificate first in the chain
