# Go and its modules.

- id: starter-go-module-missing
  title: A Go module is missing from go.mod or go.sum
  category: go
  severity: medium
  pattern:
    - 'missing go\.sum entry|no required module provides package|cannot find module providing package'
    - 'updates to go\.mod needed'
  symptoms:
    - 'main.go:6:2: missing go.sum entry for module providing package github.com/gin-gonic/gin'
    - 'main.go:5:2: no required module provides package github.com/google/uuid; to add it:'
    - 'go: updates to go.mod needed; to update it:'
  near_misses:
    - 'go: go.mod file not found in current directory or any parent directory'
  keywords: [go dependency missing, go sum out of date, go mod tidy]
  values:
    - '(?:provides|providing) package (?P<package>[\w./~-]*\w)'
    - '(?P<sum>missing go\.sum)'
    - '^\s+go mod download (?P<download>[\w./~-]*\w)'
  root_causes:
    - An import was added without updating go.mod and go.sum, or go.sum was not committed
  fixes:
    - step: Add its checksum, as Go says
      when: download
      command: go mod download <download>
    - step: Check the import's spelling, and add its module as Go says
      when: package !sum
      command: go get <package>
    - step: Bring go.mod and go.sum up to date, and commit them
      command: go mod tidy

- id: starter-go-vendor
  title: The vendor folder does not agree with go.mod
  category: go
  severity: low
  pattern:
    - 'inconsistent vendoring in'
  symptoms:
    - 'go: inconsistent vendoring in /srv/shop:'
  near_misses:
    - 'go: updates to go.mod needed; to update it:'
  keywords: [go vendor folder out of date]
  root_causes:
    - go.mod changed after the modules were vendored
  fixes:
    - step: Bring the vendor folder up to date
      command: go mod vendor

- id: starter-go-no-module
  title: Go is run outside its module
  category: go
  severity: low
  several: true
  pattern:
    - 'go\.mod file not found|cannot find main module|does not contain main module|cannot find main module, but found'
    - 'package \S+ is not in (GOROOT|std)'
  symptoms:
    - "go: go.mod file not found in current directory or any parent directory; see 'go help modules'"
    - 'main.go:4:2: package shop/internal/db is not in std (/usr/local/go/src/shop/internal/db)'
  near_misses:
    - no required module provides package github.com/google/uuid
  keywords: [go cannot find go.mod, go local import fails]
  values:
    - '(?P<import>is not in (?:GOROOT|std))'
  root_causes:
    - There is no go.mod above this directory, or the import does not start with the module's path
    - The package is in the standard library of a newer Go
  fixes:
    - step: Start the import with the module's path, which this prints; a package of the standard library may need a newer Go
      when: import
      command: go list -m
    - step: Look for a module below this folder, and change to it
      when: '!import'
      command: find . -maxdepth 3 -name go.mod
    - step: If the project is older than modules or has none yet, start one under its import path
      when: '!import'
      command: go mod init <module_path> && go mod tidy

- id: starter-go-version
  title: The Go toolchain is too old
  category: go
  severity: medium
  toolchain: go
  pattern:
    - 'requires go ?>= ?1\.|module requires Go 1\.|invalid go version ''|unknown directive: toolchain'
  symptoms:
    - 'go: go.mod requires go >= 1.23 (running go 1.21.5; GOTOOLCHAIN=local)'
    - "go.mod:3: invalid go version '1.22.0': must match format 1.23"
    - 'note: module requires Go 1.21'
  near_misses:
    - it requires rustc 1.74 or newer
  keywords: [go version too old, go toolchain mismatch]
  values:
    - 'requires go ?(?:>= ?)?(?P<oldest>1\.\d+)|invalid go version ''(?P<oldest_>1\.\d+)'
    - '(?P<held>GOTOOLCHAIN=local)'
  root_causes:
    - go.mod or a dependency asks for a newer Go than the installed one
  fixes:
    - step: Or let Go fetch the toolchain that go.mod asks for
      when: held
      command: export GOTOOLCHAIN=auto
    - step: Compare the versions, and update Go in CI and in the image too
      command: go version; grep -E '^(go|toolchain) ' go.mod

- id: starter-go-nil
  title: Go nil pointer
  category: go
  severity: high
  plain_bug: true
  pattern:
    - 'nil pointer dereference'
  symptoms:
    - 'panic: runtime error: invalid memory address or nil pointer dereference'
    - 'Observed a panic: "invalid memory address or nil pointer dereference"'
  near_misses:
    - java.lang.NullPointerException
    - 'panic: assignment to entry in nil map'
  keywords: [go panics on nil, golang nil dereference]
  root_causes:
    - A result was used although its error was not nil, or a field was never initialised
  fixes:
    - step: Go to the first frame of your own code, and check the error that was returned before it

- id: starter-go-nil-map
  title: Go writes to a map that was never made
  category: go
  severity: high
  plain_bug: true
  pattern:
    - 'assignment to entry in nil map'
  symptoms:
    - 'panic: assignment to entry in nil map'
    - 'http: panic serving 10.0.0.7:51234: assignment to entry in nil map'
  near_misses:
    - 'fatal error: concurrent map writes'
  keywords: [golang nil map]
  root_causes:
    - The map was declared, or left empty by a decoder, and never initialised
  fixes:
    - step: Go to the first frame of your own code, and create the map with make() before that write

- id: starter-go-deadlock
  title: All goroutines are blocked
  category: go
  severity: high
  plain_bug: true
  pattern:
    - 'all goroutines are asleep'
  symptoms:
    - 'fatal error: all goroutines are asleep - deadlock!'
  near_misses:
    - 'ERROR:  deadlock detected'
  keywords: [go channel deadlock, waitgroup never finishes]
  root_causes:
    - A channel has no other end or is never closed, or a WaitGroup lacks a Done
  fixes:
    - step: Read in the dump what each goroutine waits on, and supply the missing send, close or Done

- id: starter-go-race
  title: Data race in Go
  category: go
  severity: high
  plain_bug: true
  pattern:
    - 'concurrent map (writes|read and map write|iteration and map write)|WARNING: DATA RACE|race detected during execution'
  symptoms:
    - 'fatal error: concurrent map writes'
    - 'WARNING: DATA RACE'
  near_misses:
    - java.util.ConcurrentModificationException
  keywords: [goroutines share a map, go race detector]
  root_causes:
    - Goroutines use one map or variable without a lock
  fixes:
    - step: Find both accesses, and guard them with a mutex
      command: go test -race ./...

- id: starter-go-import-cycle
  title: Import cycle in Go
  category: go
  severity: low
  plain_bug: true
  pattern:
    - 'import cycle not allowed'
  symptoms:
    - 'package shop/api imports shop/db imports shop/api: import cycle not allowed'
    - import cycle not allowed in test
  near_misses:
    - most likely due to a circular import
  keywords: [go packages import each other]
  root_causes:
    - Two packages import each other, directly or through others
  fixes:
    - step: Move the shared types to a third package, or have one side take an interface

- id: starter-go-unused
  title: Unused import or variable in Go
  category: go
  severity: low
  several: true
  plain_bug: true
  pattern:
    - 'imported (as \w+ )?and not used|declared (and|but) not used'
  symptoms:
    - './main.go:5:2: "os" imported and not used'
    - './main.go:12:2: declared and not used: count'
  near_misses:
    - 'warning: unused variable: `count`'
  keywords: [go will not compile unused variable]
  values:
    - '^(?P<file>\S+\.go):\d+'
  root_causes:
    - An edit left it behind, or := made a new variable where = was meant
  fixes:
    - step: Remove or use the variable, and tidy the imports
      command: goimports -w <file>

- id: starter-go-vcs
  title: Go cannot read the repository's state
  category: go
  severity: low
  pattern:
    - 'error obtaining VCS status'
  symptoms:
    - 'error obtaining VCS status: exit status 128'
  near_misses:
    - "fatal: detected dubious ownership in repository at '/workspace'"
  keywords: [go build vcs stamping fails]
  root_causes:
    - Git fails here, often since a container's user does not own the checkout
  fixes:
    - step: Mend what git status reports, or build without the stamp
      command: export GOFLAGS=-buildvcs=false

- id: starter-go-checksum
  title: A Go module does not match go.sum
  category: go
  severity: medium
  pattern:
    - 'verifying \S+ checksum mismatch|does NOT match an earlier download recorded in go\.sum'
  symptoms:
    - 'verifying github.com/google/uuid@v1.6.0: checksum mismatch'
  near_misses:
    - missing go.sum entry for module providing package github.com/google/uuid
  keywords: [go sum checksum mismatch]
  root_causes:
    - A merge damaged go.sum, the cache is damaged, or the version's tag was moved
  fixes:
    - step: See whether go.sum was changed, and whether the cache is sound
      command: git log -3 --oneline -- go.sum; go mod verify
    - step: 'If both are in order, the module itself has changed: find out why before you replace its line'

- id: starter-go-private
  title: Go cannot fetch a private module
  category: go
  severity: medium
  pattern:
    - 'If this is a private repository, see|verifying (module|go\.mod): .{0,200}(404 Not Found|410 Gone)'
  symptoms:
    - If this is a private repository, see https://golang.org/doc/faq#git_https for additional information.
  near_misses:
    - no required module provides package github.com/google/uuid
  keywords: [goprivate, go get private repository]
  values:
    - '(?:go: |module )(?P<prefix>[\w.-]+\.\w+/[\w.-]+)/'
  root_causes:
    - The public proxy and checksum database cannot see it, or Git has no login for its host
  fixes:
    - step: Fetch it directly, and give Git a token or an SSH key for that host
      command: go env -w GOPRIVATE="$(go env GOPRIVATE),<prefix>"

- id: starter-go-cgo
  title: The Go code needs cgo
  category: go
  severity: medium
  pattern:
    - 'requires cgo|compiled with ''CGO_ENABLED=0'''
  symptoms:
    - 'go: -race requires cgo; enable cgo by setting CGO_ENABLED=1'
    - Binary was compiled with 'CGO_ENABLED=0', go-sqlite3 requires cgo to work. This is a stub
  near_misses:
    - 'cgo: C compiler "gcc" not found'
  keywords: [cgo disabled, go-sqlite3 requires cgo]
  root_causes:
    - 'cgo is off: by a setting, when cross-compiling, or since there is no C compiler'
  fixes:
    - step: Switch it on, with a C compiler installed
      command: export CGO_ENABLED=1

- id: starter-go-no-files
  title: There is no Go package in this folder
  category: go
  severity: low
  pattern:
    - 'no Go files in /|build constraints exclude all Go files'
  symptoms:
    - no Go files in /srv/app
  near_misses:
    - 'go: go.mod file not found in current directory or any parent directory'
  keywords: [no go files in directory]
  root_causes:
    - The code is in a folder below, such as cmd, or build tags, GOOS or CGO_ENABLED exclude it
  fixes:
    - step: List the packages, and name one of them or ./...
      command: go list ./...

- id: starter-go-too-new
  title: A module is too old for this Go
  category: go
  severity: medium
  several: true
  toolchain: go
  cases:
    '//go:linkname must refer to declared function': {newest: '1.17'}
    'link: \S+ invalid reference to (runtime|syscall|net|os)\.': {newest: '1.22'}
    'invalid array length -delta \* delta': {newest: '1.24'}
    'quic-go.{1,60}can''t be built on Go': {}
  symptoms:
    - 'syscall_darwin.go:28:3: //go:linkname must refer to declared function or variable'
    - 'link: golang.org/x/net/internal/socket: invalid reference to syscall.recvmsg'
  near_misses:
    - './main.go:9:2: undefined: total'
  keywords: [old x/sys on new go, broke after upgrading go]
  root_causes:
    - It reaches into parts of Go that have changed since
  fixes:
    - step: Upgrade that module to a newer version
      command: go get <culprit>@latest && go mod tidy

- id: starter-go-get-program
  title: go get no longer installs programs
  category: go
  severity: low
  pattern:
    - '''go get'' is no longer supported outside a module|''go install'' requires a version when'
  symptoms:
    - "'go get' is no longer supported outside a module."
  near_misses:
    - 'go: updates to go.mod needed; to update it:'
  keywords: [go get deprecated for binaries]
  values:
    - '^\$ .*go (?:get|install) (?:-\S+ )*(?P<path>\w[\w./-]+)'
  root_causes:
    - Since Go 1.18, go get only changes go.mod
  fixes:
    - step: Use go install, with a version
      command: go install <path>@latest

- id: starter-go-vet-too-new
  title: A newer go vet stops the tests
  category: go
  severity: low
  pattern:
    - 'non-constant format string in call to|conversion from \w+ to string yields a string of one rune|arg list ends with redundant newline'
  symptoms:
    - './cart.go:21:13: non-constant format string in call to fmt.Errorf'
  near_misses:
    - './cart.go:21:2: fmt.Printf format %d has arg name of wrong type string'
  keywords: [go test fails on vet check in old code]
  root_causes:
    - go test runs go vet, whose checks have grown since the code was written
  fixes:
    - step: Mend the line that is named, or run the tests without vet
      command: export GOFLAGS="$GOFLAGS -vet=off"
