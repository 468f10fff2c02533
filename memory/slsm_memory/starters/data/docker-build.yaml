# Dockerfiles and Compose files.

- id: starter-docker-copy-missing
  title: COPY cannot find the file in the build context
  category: docker
  severity: medium
  pattern:
    - 'failed to (compute cache key|calculate checksum).{0,200}not found'
    - '(COPY|ADD) failed: .{0,200}(not found in build context|no such file|forbidden path|no source files)'
  symptoms:
    - 'ERROR: failed to solve: failed to compute cache key: failed to calculate checksum of ref a1b2::c3d4: "/requirements.txt": not found'
    - 'COPY failed: file not found in build context or excluded by .dockerignore: stat dist: file does not exist'
  near_misses:
    - 'failed to read dockerfile: open Dockerfile: no such file or directory'
  keywords: [dockerfile copy file not found, file outside build context, dockerignore excludes file]
  values:
    - '"/?(?P<file>[^"]+)": not found|stat (?P<file_>[^\s:]+): file does not'
  root_causes:
    - The path is relative to the build context and not to the Dockerfile, or .dockerignore excludes it
  fixes:
    - step: Check that the file is in the context and is not ignored
      command: ls <context>/<file>; cat <context>/.dockerignore
    - step: Build from the directory that holds it
      command: docker build -f <Dockerfile> <context>

- id: starter-docker-file-missing
  title: No Dockerfile or Compose file here
  category: docker
  severity: low
  several: true
  pattern:
    - 'failed to read dockerfile|unable to evaluate symlinks in Dockerfile path|Cannot locate specified Dockerfile'
    - 'no configuration file provided: not found|Can''t find a suitable configuration file in this directory'
  symptoms:
    - 'ERROR: failed to solve: failed to read dockerfile: open Dockerfile: no such file or directory'
    - 'no configuration file provided: not found'
  near_misses:
    - 'COPY failed: file not found in build context'
  keywords: [docker compose cannot find compose file, dockerfile not found]
  root_causes:
    - The command ran in another directory, or the file has another name
  fixes:
    - step: Find the file, and name it with -f
      command: git ls-files | grep -iE 'dockerfile|compose'

- id: starter-docker-run-step
  title: A RUN step of the build failed
  category: docker
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'process ".{1,600}" did not complete successfully'
    - 'The command ''/bin/(ba)?sh -c .{1,600}'' returned a non-zero code|executor failed running \['
  symptoms:
    - 'ERROR: failed to solve: process "/bin/sh -c npm run build" did not complete successfully: exit code: 1'
    - "The command '/bin/sh -c make install' returned a non-zero code: 2"
  near_misses:
    - 'ERROR: failed to solve: failed to read dockerfile'
  keywords: [docker build fails at run step, see docker build output]
  root_causes:
    - The command failed, and its own error is above this line
  fixes:
    - step: Build with the full output, and look up the step's first error
      command: docker build --progress=plain .

- id: starter-docker-image-reference
  title: The image name is malformed
  category: docker
  severity: low
  pattern:
    - '(^|(docker|daemon|invalid tag|failed to solve|image|stage name).{0,200})invalid reference format|repository name \S* ?must be lowercase'
  symptoms:
    - 'docker: invalid reference format.'
    - 'ERROR: invalid tag "Shop/API:latest": repository name must be lowercase'
  near_misses:
    - manifest unknown
  keywords: [docker image name invalid, empty image tag variable]
  root_causes:
    - A variable in the name is empty, or the name has capitals
    - An unquoted path with a space moved the arguments along
  fixes:
    - step: Print the command with its variables expanded, and quote each path

- id: starter-compose-invalid
  title: The Compose file is invalid
  category: docker
  severity: low
  several: true
  pattern:
    - 'services\.\S+ Additional propert(y|ies) .{1,80}not allowed|Unsupported config option for'
    - 'depends on undefined service|refers to undefined (volume|network)'
    - 'has neither an image nor a build context|The Compose file \S+ is invalid'
  symptoms:
    - 'validating compose.yaml: services.web Additional property enviroment is not allowed'
    - 'service "web" depends on undefined service "db": invalid compose project'
    - 'service "db" refers to undefined volume pgdata: invalid compose project'
  near_misses:
    - 'dependency failed to start: container shop-db-1 is unhealthy'
  keywords: [docker compose validation error, compose unknown key]
  root_causes:
    - A key is misspelt or at the wrong depth, or a named volume or network is not declared at the top level
  fixes:
    - step: Validate the file, and correct the key that it names
      command: docker compose config --quiet
