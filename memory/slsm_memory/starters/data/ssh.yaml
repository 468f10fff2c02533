# SSH keys and hosts.

- id: starter-ssh-publickey
  title: SSH server did not accept your key
  category: ssh
  severity: medium
  pattern:
    - 'Permission denied \((publickey|gssapi)|All configured authentication methods failed|No supported authentication methods available'
    - 'ssh: unable to authenticate|ssh_exception\.AuthenticationException|JSchException: Auth fail'
  symptoms:
    - 'git@git.example.com: Permission denied (publickey).'
    - 'deploy@10.0.0.4: Permission denied (publickey,gssapi-keyex,gssapi-with-mic).'
    - 'ssh: handshake failed: ssh: unable to authenticate, attempted methods [none publickey], no supported methods remain'
    - 'Error: All configured authentication methods failed'
  near_misses:
    - 'bash: ./deploy.sh: Permission denied'
  keywords: [ssh key rejected, permission denied publickey, cannot log in with ssh key, git clone over ssh denied]
  values:
    - '(?P<user>[\w.-]+)@(?P<host>[\w.-]+): Permission denied'
  root_causes:
    - The public key is not on the account or in authorized_keys
    - The client offers another key, or uses the wrong user name
  fixes:
    - step: See which keys are offered
      command: ssh -vT -o BatchMode=yes <user>@<host>
    - step: Load the right key, and add its public half to the server
      command: ssh-add <key>

- id: starter-ssh-host-key
  title: SSH host key is unknown or has changed
  category: ssh
  severity: medium
  several: true
  pattern:
    - 'Host key verification failed|REMOTE HOST IDENTIFICATION HAS CHANGED|Host key for \S+ has changed|knownhosts: key (mismatch|is unknown)|not found in known_hosts|BadHostKeyException|Offending \w+ key in'
  symptoms:
    - Host key verification failed.
    - 'WARNING: REMOTE HOST IDENTIFICATION HAS CHANGED!'
    - 'ssh: handshake failed: knownhosts: key mismatch'
    - "paramiko.ssh_exception.SSHException: Server 'build' not found in known_hosts"
  near_misses:
    - 'no matching host key type found. Their offer: ssh-rsa'
  keywords: [ssh host key changed, known_hosts mismatch, host key verification]
  values:
    - '(?P<changed>HAS CHANGED|has changed|key mismatch|Offending|BadHostKey)'
    - 'Offending \w+ key in (?P<file>.+):\d+'
    - '(?:Host key for|is known for|Server) ''?(?P<host>[^\s'']+)'
    - '^\$ .*?\w@(?P<host>[\w.-]+)'
  root_causes:
    - The host is new to a script, which cannot answer the prompt
    - The server was rebuilt, or someone is intercepting the connection
  fixes:
    - step: Compare the new fingerprint with one from the server's owner. If it differs, do not connect
      when: changed
    - step: Only if they agree, forget the old key and connect again
      when: changed
      command: ssh-keygen -f <file> -R <host>
      destructive: true
    - step: Compare the fingerprint with one from the server's owner
      when: '!changed'
      command: ssh-keyscan <host> | ssh-keygen -lf -
    - step: If they agree, add the key to known_hosts; a key that has changed is still refused
      when: '!changed'
      command: ssh -o BatchMode=yes -o StrictHostKeyChecking=accept-new <host> true

- id: starter-ssh-key-permissions
  title: SSH key or settings can be read by others
  category: ssh
  severity: low
  pattern:
    - 'UNPROTECTED PRIVATE KEY FILE|Permissions 0\d+ for .{1,200} are too open|Load key .{1,200}: bad permissions|Bad owner or permissions on|bad ownership or modes for'
  symptoms:
    - 'WARNING: UNPROTECTED PRIVATE KEY FILE!'
    - Permissions 0644 for '/home/dev/.ssh/id_ed25519' are too open.
    - 'Load key "deploy.pem": bad permissions'
    - Bad owner or permissions on /home/dev/.ssh/config
  near_misses:
    - 'git@git.example.com: Permission denied (publickey).'
  keywords: [ssh private key permissions too open, chmod ssh key, unprotected key file]
  values:
    - 'for ''(?P<file>[^'']+)'' are too open|Load key "(?P<file_>[^"]+)"|permissions on (?P<file__>\S+)'
  root_causes:
    - The file was copied or mounted with a mode that lets others read or write it
  fixes:
    - step: Make the file yours alone
      command: chmod 600 <file>

- id: starter-ssh-key-format
  title: SSH cannot read the private key
  category: ssh
  severity: medium
  pattern:
    - '(Load|loading) key .{1,200}: (invalid format|error in libcrypto)|ssh: no key found|not a valid (RSA|OPENSSH) private key file'
  symptoms:
    - 'Load key "/root/.ssh/id_rsa": error in libcrypto'
    - 'Load key "deploy.ppk": invalid format'
    - 'ssh.ParsePrivateKey: ssh: no key found'
  near_misses:
    - 'Load key "deploy.pem": bad permissions'
  keywords: [ssh key invalid format, private key from ci secret does not load]
  values:
    - 'key "(?P<key>[^"]+)"'
  root_causes:
    - The key lost its line breaks or last newline, or has CRLF endings
    - The file is a public key or in PuTTY's format
  fixes:
    - step: If it came through Windows or a CI secret, give it LF endings and a last newline
      command: perl -pi.bak -e 's/\r?\n?\z/\n/' <key>
    - step: See whether it can be read now; if not, copy it again whole
      command: ssh-keygen -y -f <key>

- id: starter-ssh-algorithm
  title: SSH client and server share no algorithm
  category: ssh
  severity: medium
  pattern:
    - 'no matching (host key type|key exchange method|cipher|MAC) found|no mutual signature algorithm|Algorithm negotiation fail'
  symptoms:
    - 'Unable to negotiate with 10.0.0.4 port 22: no matching host key type found. Their offer: ssh-rsa'
    - 'com.jcraft.jsch.JSchException: Algorithm negotiation fail'
  near_misses:
    - Host key verification failed.
  keywords: [ssh no matching algorithm, old ssh server ssh-rsa]
  values:
    - 'negotiate with (?P<host>\S+) port'
    - '(?:(?P<kex>key exchange method)|(?P<host_key>host key type)|(?P<cipher>cipher)|(?P<mac>MAC)) found\. Their offer: (?P<offer>[\w@.-]+)'
  root_causes:
    - One side is old and offers only algorithms that the other has retired
  fixes:
    - step: Upgrade the old side if you can; this shows what each offers
      command: ssh -vv -o BatchMode=yes <host>
    - step: Or allow its algorithm for this host alone, with HostKeyAlgorithms; OpenSSH 10 has no ssh-dss at all
      when: host_key
      command: ssh -o HostKeyAlgorithms=+<offer> -o PubkeyAcceptedAlgorithms=+<offer> <host>
    - step: Or allow its algorithm for this host alone
      when: kex
      command: ssh -o KexAlgorithms=+<offer> <host>
    - step: Or allow its cipher for this host alone
      when: cipher
      command: ssh -o Ciphers=+<offer> <host>
    - step: Or allow its algorithm for this host alone
      when: mac
      command: ssh -o MACs=+<offer> <host>
    - step: Or allow the old algorithm for this host alone, with HostKeyAlgorithms, PubkeyAcceptedAlgorithms or KexAlgorithms
      when: '!offer'

- id: starter-ssh-too-many-keys
  title: SSH offered too many keys
  category: ssh
  severity: low
  pattern:
    - '(^|(disconnect|ssh).{0,120})Too many authentication failures'
  symptoms:
    - 'Received disconnect from 10.0.0.4 port 22:2: Too many authentication failures'
    - 'Disconnecting authenticating user deploy 10.0.0.7 port 50122: Too many authentication failures [preauth]'
  near_misses:
    - 429 Too Many Requests
    - 'Account locked: too many authentication failures'
  keywords: [ssh too many authentication failures, agent offers too many keys]
  values:
    - 'disconnect from (?P<host>\S+) port'
  root_causes:
    - The agent tries each of its keys and reaches the server's limit first
  fixes:
    - step: List the agent's keys
      command: ssh-add -l
    - step: Offer only the right one
      command: ssh -o BatchMode=yes -o IdentitiesOnly=yes -i <key> <host>

- id: starter-ssh-agent
  title: No SSH agent is reachable
  category: ssh
  severity: low
  pattern:
    - 'Could not open a connection to your authentication agent|Error connecting to agent: (No such file|Connection refused|Permission denied)|SSH_AUTH_SOCK.{0,20}not.(set|specified)'
  symptoms:
    - Could not open a connection to your authentication agent.
    - 'Error connecting to agent: No such file or directory'
  near_misses:
    - Too many authentication failures
  keywords: [ssh agent not running, ssh-add fails]
  root_causes:
    - No agent runs, or sudo or tmux lost SSH_AUTH_SOCK
  fixes:
    - step: Start one, and then load your key with ssh-add
      command: eval "$(ssh-agent -s)"

- id: starter-ssh-closed-early
  title: SSH server closed the connection before login
  category: ssh
  severity: medium
  pattern:
    - '(kex|ssh)_exchange_identification|Error reading SSH protocol banner'
  symptoms:
    - 'kex_exchange_identification: read: Connection reset by peer'
    - 'ssh_exchange_identification: Connection closed by remote host'
    - 'paramiko.ssh_exception.SSHException: Error reading SSH protocol banner'
  near_misses:
    - 'ssh: connect to host 10.0.0.4 port 22: Connection refused'
  keywords: [ssh connection closed by remote host, ssh drops before login]
  root_causes:
    - Your address is banned, or sshd has too many connections starting
    - Something other than sshd answers on the port
  fixes:
    - step: On the server, read why
      command: journalctl -u ssh -u sshd -n 50
    - step: Lift the ban, open fewer connections at once, or correct the port
