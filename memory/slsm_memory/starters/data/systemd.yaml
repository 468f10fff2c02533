# systemd.

- id: starter-systemd-failed
  title: A systemd service failed
  category: systemd
  severity: high
  general: true
  pattern:
    - 'Job for \S+\.(service|socket|mount|timer|target) failed because|Failed with result ''(exit-code|timeout|signal|core-dump)'''
    - 'Active: failed \(Result|\.service: Main process exited, code=exited, status=[1-9]'
  symptoms:
    - Job for nginx.service failed because the control process exited with error code.
    - "api.service: Failed with result 'exit-code'."
    - 'api.service: Main process exited, code=exited, status=1/FAILURE'
  near_misses:
    - 'api.service: Deactivated successfully.'
  keywords: [systemd service will not start, systemctl start fails]
  values:
    - '(?P<unit>[\w@.-]+\.service)'
  root_causes:
    - The program exited with an error of its own, which is in the journal
  fixes:
    - step: Read it, and look that error up
      command: journalctl -u <unit> -n 50 --no-pager

- id: starter-systemd-start-limit
  title: systemd stopped restarting the service
  category: systemd
  severity: high
  pattern:
    - 'Start request repeated too quickly|start-limit-hit|start of the service was attempted too often'
  symptoms:
    - 'api.service: Start request repeated too quickly.'
    - "api.service: Failed with result 'start-limit-hit'."
  near_misses:
    - 'api.service: Scheduled restart job, restart counter is at 1.'
  keywords: [systemd restart loop, service start limit]
  values:
    - '(?P<unit>[\w@.-]+\.service)'
  root_causes:
    - The service failed several times in a row
  fixes:
    - step: Find the first failure
      command: journalctl -u <unit> -n 100 --no-pager
    - step: Once that is fixed, clear the counter and start it
      command: sudo systemctl reset-failed <unit> && sudo systemctl start <unit>

- id: starter-systemd-exec
  title: systemd cannot run the service's command
  category: systemd
  severity: high
  several: true
  pattern:
    - 'status=(203/EXEC|200/CHDIR|217/USER)|Failed at step (EXEC|CHDIR|USER)'
  symptoms:
    - 'api.service: Main process exited, code=exited, status=203/EXEC'
    - 'api.service: Failed at step CHDIR spawning /srv/api/run: No such file or directory'
    - 'api.service: Main process exited, code=exited, status=217/USER'
  near_misses:
    - 'api.service: Main process exited, code=exited, status=1/FAILURE'
  keywords: [execstart path wrong, systemd 203 exec]
  values:
    - '(?P<unit>[\w@.-]+\.service)'
  root_causes:
    - ExecStart, WorkingDirectory or User names something that is missing or may not be used
  fixes:
    - step: Read the unit, and check each path and the user
      command: systemctl cat <unit>
    - step: After editing it, reload
      command: sudo systemctl daemon-reload

- id: starter-systemd-unit-missing
  title: systemd does not know the unit
  category: systemd
  severity: medium
  pattern:
    - 'Unit (file )?\S+\.(service|socket|timer) (not found|could not be found|does not exist|is masked|not loaded)'
  symptoms:
    - 'Failed to start api.service: Unit api.service not found.'
    - Unit redis.service could not be found.
    - 'Failed to start docker.service: Unit docker.service is masked.'
  near_misses:
    - Job for api.service failed because a timeout was exceeded.
  keywords: [systemctl service not found, unit is masked]
  values:
    - 'Unit (?:file )?(?P<name>[\w@.-]+)\.(?:service|socket|timer)'
  root_causes:
    - The unit has another name, is a --user unit, is masked, or was added without a reload
  fixes:
    - step: Look for it
      command: systemctl list-unit-files | grep -i <name>
    - step: If its file is new, reload
      command: sudo systemctl daemon-reload

- id: starter-systemd-absent
  title: systemd is not running here
  category: systemd
  severity: low
  pattern:
    - 'not been booted with systemd|Failed to connect to (user scope |system scope )?bus(:| via)|Failed to get D-Bus connection'
  symptoms:
    - System has not been booted with systemd as init system (PID 1). Can't operate.
    - 'Failed to connect to bus: No medium found'
  near_misses:
    - 'Failed to start api.service: Unit api.service not found.'
  keywords: [systemctl does not work in docker or wsl, no user bus]
  root_causes:
    - This is a container, or WSL without systemd; or --user was used without a login session
  fixes:
    - step: See what runs as process 1
      command: ps -p 1 -o comm=
    - step: In a container, run the program itself; in WSL, set systemd=true under [boot] in /etc/wsl.conf
    - step: For --user, log in as that user, or keep their manager running
      command: sudo loginctl enable-linger <user>
