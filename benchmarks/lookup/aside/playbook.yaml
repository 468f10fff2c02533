patterns:
- id: slsm-001
  fingerprint: keycloak-redirect
  pattern: 'Invalid parameter: redirect_uri'
  severity: medium
  category: auth
  title: Preview host is not an allowed redirect
  symptoms:
  - 'We are sorry... Invalid parameter: redirect_uri'
  root_causes:
  - The Keycloak client lists only production's address
  fixes:
  - step: Add the host to Valid Redirect URIs
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-002
  fingerprint: grade-weights
  pattern: weights for course \S+ sum to \d+%
  severity: medium
  category: education
  title: Assessment weights do not add up
  symptoms:
  - 'GradebookError: weights for course BIO101 sum to 110%, expected 100%'
  root_causes:
  - A bonus quiz was entered as a weighted assessment
  fixes:
  - step: Mark the quiz as extra credit
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-003
  fingerprint: pg-recovery
  pattern: canceling statement due to conflict with recovery
  severity: medium
  category: database
  title: Report on the replica is cancelled by replay
  symptoms:
  - 'ERROR:  canceling statement due to conflict with recovery'
  root_causes:
  - Vacuum on the primary removes rows that the standby's query needs
  fixes:
  - step: Turn on hot_standby_feedback on the replica
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-004
  fingerprint: flyway-checksum
  pattern: Migration checksum mismatch for migration version
  severity: medium
  category: database
  title: An applied Flyway migration was edited
  symptoms:
  - 'Validate failed: Migration checksum mismatch for migration version 14'
  root_causes:
  - Someone reformatted a script that had already run
  fixes:
  - step: Restore the script, or repair the history
    command: flyway repair
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-005
  fingerprint: charger-tag
  pattern: start transaction refused.*not in the local auth list
  severity: medium
  category: energy
  title: Charger's offline list lacks the card
  symptoms:
  - 'start transaction refused on connector 2: idTag 04A1B2 is not in the local auth list'
  root_causes:
  - The charger was offline when the list was sent
  fixes:
  - step: Send the full list again
    command: ocppctl send-local-list --full
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-006
  fingerprint: policy-backdate
  pattern: endorsement rejected.*precedes inception
  severity: medium
  category: insurance
  title: Endorsement is dated before the policy starts
  symptoms:
  - 'endorsement rejected for policy HM-20411: effective date 2025-01-02 precedes inception 2025-02-01'
  root_causes:
  - The broker portal defaults to the quote's date
  fixes:
  - step: Set the effective date to the inception
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-007
  fingerprint: tf-lock
  pattern: Error acquiring the state lock.*ConditionalCheckFailed
  severity: medium
  category: infrastructure
  title: Terraform state is still locked by a dead run
  symptoms:
  - 'Error acquiring the state lock: ConditionalCheckFailedException: The conditional request failed'
  root_causes:
  - A cancelled CI job left its lock behind
  fixes:
  - step: Release the lock
    command: terraform force-unlock LOCK_ID
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-008
  fingerprint: android-sig
  pattern: INSTALL_FAILED_UPDATE_INCOMPATIBLE
  severity: medium
  category: mobile
  title: Installed app was signed with another key
  symptoms:
  - 'adb: failed to install app-debug.apk: Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: Package com.acme.shop signatures do not match previously installed version; ignoring!]'
  root_causes:
  - The store build is on the phone
  fixes:
  - step: Uninstall it first
    command: adb uninstall com.acme.shop
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-009
  fingerprint: nginx-body
  pattern: client intended to send too large body
  severity: medium
  category: web
  title: Upload is larger than nginx allows
  symptoms:
  - '[error] 31#31: *9 client intended to send too large body: 15728640 bytes, client: 10.0.0.4, server: app'
  root_causes:
  - client_max_body_size is still 1m
  fixes:
  - step: Raise client_max_body_size and reload
    command: sudo nginx -s reload
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-010
  fingerprint: plc-recipe
  pattern: recipe download aborted.*not in IDLE
  severity: medium
  category: factory
  title: Recipe download while the line is running
  symptoms:
  - 'recipe download aborted: filler PLC is not in IDLE (state EXECUTE)'
  root_causes:
  - The changeover was sent before the last batch had ended
  fixes:
  - step: Finish the batch and send the recipe again
    command: mesctl recipe push
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-011
  fingerprint: rabbit-args
  pattern: PRECONDITION_FAILED - inequivalent arg
  severity: medium
  category: messaging
  title: Queue redeclared with other arguments
  symptoms:
  - 'PRECONDITION_FAILED - inequivalent arg ''x-message-ttl'' for queue ''mail'' in vhost ''/'': received ''60000'' but current is none'
  root_causes:
  - The queue's arguments changed in code, and RabbitMQ keeps the old ones
  fixes:
  - step: Drain and delete the queue, then start the consumer
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-012
  fingerprint: helm-pending
  pattern: another operation \(install/upgrade/rollback\) is in progress
  severity: medium
  category: deploy
  title: Helm release stuck in a pending state
  symptoms:
  - 'Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress'
  root_causes:
  - An upgrade was interrupted and the release stayed pending-upgrade
  fixes:
  - step: Roll back to the last deployed revision
    command: helm rollback web
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-013
  fingerprint: restic-lock
  pattern: repository is already locked
  severity: medium
  category: backup
  title: Stale restic lock
  symptoms:
  - 'unable to create lock in backend: repository is already locked by PID 4121 on nas by root (UID 0, GID 0)'
  root_causes:
  - A backup was killed by a reboot
  fixes:
  - step: Remove stale locks
    command: restic unlock
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-014
  fingerprint: ansible-sudo
  pattern: Missing sudo password
  severity: medium
  category: infrastructure
  title: Playbook needs the sudo password
  symptoms:
  - 'fatal: [web1]: FAILED! => {"msg": "Missing sudo password"}'
  root_causes:
  - New hosts have no passwordless sudo
  fixes:
  - step: Ask for the become password
    command: ansible-playbook -K site.yml
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-015
  fingerprint: order-tick
  pattern: order rejected.*not a multiple of tick
  severity: medium
  category: trading
  title: Limit price is off the tick size
  symptoms:
  - 'order rejected by venue XPAR: price 41.237 is not a multiple of tick 0.005'
  root_causes:
  - The tick table is loaded once and changes each April
  fixes:
  - step: Reload the reference data
    command: refdata reload ticks
  feedback:
    helpful: 0
    harmful: 0
