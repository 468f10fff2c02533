# Docker and Compose: the daemon, registries and containers. Builds are in docker-build.yaml.

- id: starter-docker-daemon
  title: The Docker daemon is not reachable
  category: docker
  severity: high
  pattern:
    - 'Cannot connect to the Docker daemon|Is the docker daemon running|docker daemon is not running'
    - 'failed to connect to the docker API|Could not find a valid Docker environment'
    - '(ENOENT|ECONNREFUSED) \S*docker\.sock|docker\.sock: connect: (no such file|connection refused)'
    - 'pipe/(docker_engine|dockerDesktop\w+): The system cannot find'
    - 'Error while fetching server API version.{0,60}(FileNotFound|ConnectionRefused)'
  symptoms:
    - Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?
    - 'error during connect: open //./pipe/docker_engine: The system cannot find the file specified.'
    - "docker.errors.DockerException: Error while fetching server API version: ('Connection aborted.', FileNotFoundError(2, 'No such file or directory'))"
    - 'Error: connect ENOENT /var/run/docker.sock'
    - 'java.lang.IllegalStateException: Could not find a valid Docker environment.'
  near_misses:
    - permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock
  keywords: [docker is not running, docker desktop not started, cannot connect to docker]
  root_causes:
    - The daemon or Docker Desktop is stopped
    - DOCKER_HOST or the current context points elsewhere
  fixes:
    - step: See which daemon the client asks
      command: docker context ls
    - step: Start Docker Desktop, or the service
      command: sudo systemctl start docker

- id: starter-docker-socket-permission
  title: No permission for the Docker socket
  category: docker
  severity: medium
  pattern:
    - 'permission denied while trying to connect to the Docker'
    - 'docker\.sock: connect: permission denied|EACCES \S*docker\.sock'
    - 'Error while fetching server API version.{0,60}PermissionError'
  symptoms:
    - Got permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock
    - 'dial unix /var/run/docker.sock: connect: permission denied'
    - 'Error: connect EACCES /var/run/docker.sock'
  near_misses:
    - Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?
  keywords: [docker socket permission denied, user not in docker group, docker needs root]
  root_causes:
    - The user is not in the docker group, or has not logged in since joining it
  fixes:
    - step: Compare your groups with the socket's
      command: id -nG; ls -l /var/run/docker.sock
    - step: Join the group and log in again. This amounts to root access; rootless Docker does not
      command: sudo usermod -aG docker "$USER"

- id: starter-docker-registry-denied
  title: The registry denied access to the image
  category: docker
  severity: medium
  pattern:
    - 'pull access denied|push access denied|may require ''docker login'''
    - 'requested access to the resource is denied'
    - 'no basic auth credentials|(?-i:unauthorized: (authentication required|incorrect username or password))'
  symptoms:
    - "Error response from daemon: pull access denied for shop-api, repository does not exist or may require 'docker login'"
    - 'denied: requested access to the resource is denied'
    - 'Error response from daemon: Head "https://registry.example.com/v2/api/manifests/1.4": no basic auth credentials'
    - 'unauthorized: authentication required'
  near_misses:
    - 'Error response from daemon: manifest for node:99 not found: manifest unknown'
    - 'Unauthorized: Authentication required'
  keywords: [cannot pull private image, docker push denied, docker login needed]
  root_causes:
    - The name is misspelt or lacks its registry or namespace, or a local image was not built
    - You are not logged in, or the token has expired
  fixes:
    - step: Check the full name, and whether the image should be local
      command: docker image ls
    - step: Log in to that registry
      command: docker login <registry>

- id: starter-docker-tag-missing
  title: The image tag does not exist
  category: docker
  severity: medium
  pattern:
    - 'manifest unknown|manifest for \S+ not found'
    - 'failed to resolve (source metadata for|reference) \S+ \S+ not found'
  symptoms:
    - 'Error response from daemon: manifest for python:3.99 not found: manifest unknown: manifest unknown'
    - 'ERROR: failed to solve: node:99: failed to resolve source metadata for docker.io/library/node:99: docker.io/library/node:99: not found'
  near_misses:
    - no matching manifest for linux/arm64/v8 in the manifest list entries
  keywords: [docker image tag not found, image has no latest tag]
  values:
    - '(?:manifest for|metadata for|reference) "?(?P<image>[\w./:@-]*\w)'
  root_causes:
    - The tag is misspelt, was removed or has not been pushed yet
  fixes:
    - step: Ask the registry for the tag, and pick one that it lists
      command: docker manifest inspect <image>

- id: starter-docker-pull-limit
  title: Docker Hub pull limit reached
  category: docker
  severity: medium
  pattern:
    - 'reached your (unauthenticated )?pull rate limit'
  symptoms:
    - 'toomanyrequests: You have reached your pull rate limit. You may increase the limit by authenticating and upgrading'
    - 'Error response from daemon: toomanyrequests: You have reached your unauthenticated pull rate limit.'
  near_misses:
    - API rate limit exceeded for 203.0.113.9
  keywords: [docker hub rate limit, too many image pulls in ci]
  root_causes:
    - Anonymous pulls are counted by address, which CI runners and offices share
  fixes:
    - step: Log in, so that pulls count against your account
      command: docker login
    - step: In CI, cache the images or pull through a mirror

- id: starter-docker-name-conflict
  title: The container name is taken
  category: docker
  severity: low
  pattern:
    - 'container name \S+ is already in use'
  symptoms:
    - 'docker: Error response from daemon: Conflict. The container name "/db" is already in use by container "3f9a1c".'
    - 'Error: creating container storage: the container name "db" is already in use by 3f9a1c'
  near_misses:
    - 'Bind for 0.0.0.0:8080 failed: port is already allocated'
  keywords: [docker container already exists, duplicate container name]
  values:
    - 'container name "/?(?P<name>[^"]+)"'
  root_causes:
    - An earlier container has the name, even if it is stopped
  fixes:
    - step: Look at it. Reuse it with docker start, or give the new one another name
      command: docker ps -a --filter name=<name>
    - step: Remove it, with whatever it wrote outside volumes
      command: docker rm <name>
      destructive: true

- id: starter-wrong-architecture
  title: The image or program is for another processor
  category: docker
  severity: medium
  pattern:
    - 'exec format error|Bad CPU type in executable'
    - 'no matching manifest for \S+ in the manifest list|no match for platform in manifest'
    - 'requested image''s platform \S+ does not match'
  symptoms:
    - 'exec /usr/local/bin/app: exec format error'
    - 'bash: ./tool: cannot execute binary file: Exec format error'
    - no matching manifest for linux/arm64/v8 in the manifest list entries
    - "WARNING: The requested image's platform (linux/amd64) does not match the detected host platform (linux/arm64/v8)"
  near_misses:
    - 'exec /entrypoint.sh: no such file or directory'
  keywords: [arm64 image on amd64, image built on apple silicon fails, wrong cpu architecture]
  values:
    - '(?:sh: (?:line \d+: )?|Exec format error: '')(?P<file>[^\s:'']*/[^\s:'']+)'
  root_causes:
    - It was built for arm64 and runs on amd64, or the reverse
    - 'A script has no #! line'
  fixes:
    - step: 'Compare the program with the machine, and get the build that fits; a script needs a #! line'
      when: file
      command: uname -m; file <file>
    - step: Compare the architectures; for a plain program, use file
      when: '!file'
      command: uname -m; docker image inspect -f '{{.Architecture}}' <image>
    - step: Build for the machine that runs it, such as linux/amd64 or linux/arm64
      when: '!file'
      command: docker buildx build --platform <platform> -t <image> .

- id: starter-docker-entrypoint
  title: The container cannot start its command
  category: docker
  severity: medium
  several: true
  pattern:
    - '(starting|start) container process.{0,200}(executable file not found|no such file|permission denied)'
    - 'OCI runtime exec failed.{0,200}not found'
    - 'exec user process caused:? "?no such file'
    - '(^|\s)exec \.?/\S+: no such file or directory'
  symptoms:
    - 'OCI runtime create failed: runc create failed: unable to start container process: exec: "bash": executable file not found in $PATH: unknown'
    - 'unable to start container process: exec: "./entrypoint.sh": permission denied: unknown'
    - 'standard_init_linux.go:228: exec user process caused: no such file or directory'
    - 'exec /app/entrypoint.sh: no such file or directory'
  near_misses:
    - 'exec /app/server: exec format error'
  keywords: [docker entrypoint not found, container exits at once, no bash in alpine image]
  root_causes:
    - The program is not in the image, is not executable or is hidden by a mount
    - The script has CRLF line ends, or a glibc program runs on Alpine
  fixes:
    - step: Look at the file inside the image
      command: docker run --rm -it --entrypoint sh <image>
    - step: Make the script executable, with LF line ends and an interpreter that the image has

- id: starter-docker-unhealthy
  title: A container that others wait for is unhealthy
  category: docker
  severity: medium
  pattern:
    - 'dependency failed to start: container'
    - 'container \S+ is unhealthy'
  symptoms:
    - 'dependency failed to start: container shop-db-1 is unhealthy'
    - 'dependency failed to start: container shop-db-1 exited (1)'
    - 'ERROR: for web  Container "3f9a1c" is unhealthy.'
  near_misses:
    - Container shop-db-1  Healthy
  keywords: [compose healthcheck fails, depends_on service never healthy]
  values:
    - 'container "?(?P<container>[\w.-]+)'
  root_causes:
    - The service crashed, or starts more slowly than its health check allows
    - The check uses a tool that the image lacks, such as curl
  fixes:
    - step: Read the service's log
      command: docker logs --tail 50 <container>
    - step: Read the output of the check; raise start_period if it is only slow
      command: docker inspect -f '{{json .State.Health}}' <container>

- id: starter-docker-mount
  title: Docker cannot mount the path
  category: docker
  severity: medium
  several: true
  pattern:
    - 'bind source path does not exist|Mounts denied'
    - 'trying to mount a directory onto a file'
    - 'includes invalid characters for a local volume name'
  symptoms:
    - 'Error response from daemon: invalid mount config for type "bind": bind source path does not exist: /srv/data'
    - 'not a directory: unknown: Are you trying to mount a directory onto a file (or vice-versa)?'
    - 'Error response from daemon: Mounts denied: The path /opt/data is not shared from the host and is not known to Docker.'
  near_misses:
    - 'MountVolume.SetUp failed for volume "config" : configmap "app" not found'
  keywords: [docker volume mount fails, bind mount became a directory]
  values:
    - '(?:does not exist: |The path )(?P<path>\S+)'
  root_causes:
    - The host path is missing; with -v, Docker then creates a directory in its place
    - Docker Desktop does not share the path
  fixes:
    - step: Check that the host path exists and is of the right kind, and give it in full
      command: ls -ld <path>

- id: starter-docker-network
  title: A Docker network is missing or cannot be made
  category: docker
  severity: medium
  several: true
  pattern:
    - 'network \S+ declared as external, but could not be found'
    - '(daemon|networking): network \S+ not found'
    - 'non-overlapping IPv4 address pool|Pool overlaps with other one|address pools have been fully subnetted'
  symptoms:
    - network proxy declared as external, but could not be found
    - 'Error response from daemon: network 3f9a1c not found'
    - 'Error response from daemon: all predefined address pools have been fully subnetted'
  near_misses:
    - 'connect: network is unreachable'
  keywords: [compose network not found, docker out of subnets]
  values:
    - 'network (?P<name>\S+) declared'
  root_causes:
    - An external network was never created, or an old container refers to a removed one
    - Leftover networks have used up the address pools
  fixes:
    - step: List the networks
      command: docker network ls
    - step: Create the one that is missing
      when: name
      command: docker network create <name>
    - step: If the pools are full, remove every unused network
      command: docker network prune
      destructive: true

- id: starter-not-a-tty
  title: The command wants a terminal
  category: docker
  severity: low
  pattern:
    - 'input device is not a TTY|Unable to use a TTY'
    - 'cannot attach stdin to a TTY-enabled container'
  symptoms:
    - the input device is not a TTY
    - Unable to use a TTY - input is not a terminal or the right kind of file
  near_misses:
    - 'sudo: a terminal is required to read the password'
  keywords: [docker run -it fails in ci, docker exec from cron]
  root_causes:
    - -t was given in CI, cron, a pipe or an agent's shell
  fixes:
    - step: Leave out -t, as in docker run -i or docker exec -i; with docker compose, pass -T

- id: starter-compose-command
  title: docker-compose has become docker compose
  category: docker
  severity: low
  pattern:
    - 'docker-compose: (command )?not found|command not found: docker-compose|''compose'' is not a docker command|unknown command: docker compose|KeyError: ''ContainerConfig'''
  symptoms:
    - 'bash: docker-compose: command not found'
    - "docker: 'compose' is not a docker command."
  near_misses:
    - 'no configuration file provided: not found'
  keywords: [docker-compose command not found]
  root_causes:
    - Compose 1 is retired. Compose 2 is a plugin, which is run as two words
  fixes:
    - step: See whether the plugin is there, and use it in place of docker-compose
      command: docker compose version
    - step: If not, install it; Ubuntu's own package is docker-compose-v2
      command: sudo apt install docker-compose-plugin

- id: starter-docker-buildkit
  title: The Dockerfile needs BuildKit
  category: docker
  severity: low
  pattern:
    - 'option requires BuildKit|buildx component is missing|''buildx'' is not a docker command|unknown command: docker buildx'
  symptoms:
    - the --mount option requires BuildKit. Refer to the documentation to learn how to build images with BuildKit enabled
  near_misses:
    - 'ERROR: failed to solve: failed to read dockerfile'
  keywords: [docker buildx missing, mount option requires buildkit]
  root_causes:
    - The buildx plugin is not installed, or DOCKER_BUILDKIT=0 selects the old builder
  fixes:
    - step: Install the plugin; Ubuntu's own package is docker-buildx
      command: sudo apt install docker-buildx-plugin
    - step: Select it
      command: export DOCKER_BUILDKIT=1

- id: starter-docker-not-running
  title: The container is not running
  category: docker
  severity: low
  several: true
  pattern:
    - '(daemon: container [\w.-]+|(?-i:service) "[\w.-]+") is (not running|restarting)|No such container:'
  symptoms:
    - 'Error response from daemon: container 3f9a1c is not running'
    - service "web" is not running
  near_misses:
    - Cannot connect to the Docker daemon. Is the docker daemon running?
  keywords: [docker exec on stopped container]
  values:
    - 'container:? (?P<container>[\w.-]+)|service "(?P<service>[\w.-]+)"'
  root_causes:
    - It exited or was never started, or Compose gave it a longer name
  fixes:
    - step: See its name and state
      command: docker ps -a
    - step: Read why it stopped
      when: '!service'
      command: docker logs --tail 50 <container>
    - step: Start it, and read its log if it stops again
      when: service
      command: docker compose up -d <service>

- id: starter-docker-in-use
  title: A container still uses the image, volume or network
  category: docker
  severity: low
  several: true
  pattern:
    - 'volume is in use - \[|image is being used by \w+ container|is using its referenced image|network .{1,160} has active endpoints'
  symptoms:
    - 'Error response from daemon: remove pgdata: volume is in use - [3f9a1c]'
  near_misses:
    - Conflict. The container name "/db" is already in use by container "3f9a1c".
  keywords: [cannot remove docker volume, image is being used]
  values:
    - '(?:in use - \[|container )(?P<container>[0-9a-f]{6,64})'
  root_causes:
    - A container refers to it, even if that is stopped
  fixes:
    - step: See which
      command: docker ps -a
    - step: Remove that container, with whatever it wrote outside volumes
      command: docker rm <container>
      destructive: true

- id: starter-docker-api-version
  title: The Docker client and daemon are too far apart
  category: docker
  severity: medium
  pattern:
    - 'client version [\d.]+ is too (old|new)\. \w+ supported API version'
  symptoms:
    - 'Error response from daemon: client version 1.24 is too old. Minimum supported API version is 1.44, please upgrade your client to a newer version'
  near_misses:
    - Cannot connect to the Docker daemon
  keywords: [docker api version mismatch]
  values:
    - 'supported API version is (?P<version>\d+\.\d+)'
  root_causes:
    - A tool or library pins an API version that this daemon does not serve
  fixes:
    - step: Upgrade the older side. Until then, ask for a version that the daemon has
      command: export DOCKER_API_VERSION=<version>
