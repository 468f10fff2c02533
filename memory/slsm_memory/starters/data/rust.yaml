# Rust and cargo. A missing linker or system library is in c.yaml.

- id: starter-rust-moved
  title: Rust value used after a move
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '(^|error\[)E0(382|507)\b|(use|borrow) of (partially )?moved value|cannot move out of .{1,80} which is behind'
  symptoms:
    - 'error[E0382]: borrow of moved value: `name`'
    - 'error[E0507]: cannot move out of `self.items` which is behind a shared reference'
  near_misses:
    - 'error[E0502]: cannot borrow `items` as mutable because it is also borrowed as immutable'
  keywords: [rust ownership error, value moved in rust]
  values:
    - '\[(?P<code>E\d{4})\]'
  root_causes:
    - A call, loop or closure took ownership of the value
  fixes:
    - step: See where it moved; pass a reference there, or clone it if two owners are needed
      command: rustc --explain <code>

- id: starter-rust-borrow
  title: Rust borrows conflict
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '(^|error\[)E0(499|502|506)\b|cannot borrow .{1,80} as (im)?mutable (more than once|because it is also)'
  symptoms:
    - 'error[E0502]: cannot borrow `items` as mutable because it is also borrowed as immutable'
    - 'error[E0499]: cannot borrow `*self` as mutable more than once at a time'
  near_misses:
    - 'error[E0382]: borrow of moved value: `name`'
  keywords: [rust borrow checker error, mutable and immutable borrow]
  values:
    - '\[(?P<code>E\d{4})\]'
  root_causes:
    - A reference is still in use when the value is changed
  fixes:
    - step: 'End the first borrow sooner: copy out what you need, or borrow separate fields'
      command: rustc --explain <code>

- id: starter-rust-lifetime
  title: Rust reference outlives its value
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '(^|error\[)E0(597|515|716|106)\b|does not live long enough|missing lifetime specifier|temporary value dropped while borrowed'
  symptoms:
    - 'error[E0597]: `line` does not live long enough'
    - 'error[E0106]: missing lifetime specifier'
    - 'error[E0515]: cannot return reference to local variable `name`'
  near_misses:
    - 'error[E0308]: mismatched types'
  keywords: [rust lifetime error, returning a reference in rust]
  values:
    - '\[(?P<code>E\d{4})\]'
  root_causes:
    - The reference is kept or returned after its owner is dropped
  fixes:
    - step: Return or store an owned value, or bind the owner in an outer scope
      command: rustc --explain <code>

- id: starter-rust-unresolved
  title: Rust cannot resolve an import
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '(^|error\[)E043[23]\b|unresolved import `|use of (undeclared crate or module|unresolved module or unlinked crate)'
  symptoms:
    - 'error[E0432]: unresolved import `serde`'
    - 'error[E0433]: failed to resolve: use of undeclared crate or module `tokio`'
  near_misses:
    - 'error[E0425]: cannot find value `count` in this scope'
  keywords: [rust crate not found, missing cargo dependency or feature]
  values:
    - '(?:unresolved import|crate or module|unlinked crate) `(?!crate\b|self\b|super\b|std\b)(?P<crate>\w+)'
  root_causes:
    - The crate or its feature is not in Cargo.toml, or the module has no mod line
  fixes:
    - step: The project has a module of that name. Declare it with a mod line in main.rs or lib.rs, and import it from crate
      when: local
    - step: Add the crate
      when: well_known !local !declared
      command: cargo add <package>
    - step: The crate is there, so switch on the feature that has the item, or correct the path
      when: declared
      command: cargo info <package>
    - step: If it is your own module, declare it with mod. If it is a crate, take its name from its documentation and cargo add that
      when: '!local !well_known !declared'

- id: starter-rust-trait
  title: A Rust type lacks a trait
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '(^|error\[)E0277\b|the trait bound .{1,200} is not satisfied'
  symptoms:
    - 'error[E0277]: the trait bound `User: Serialize` is not satisfied'
    - 'error[E0277]: `Rc<String>` cannot be sent between threads safely'
  near_misses:
    - 'error[E0308]: mismatched types'
  keywords: [rust trait not implemented, missing derive]
  root_causes:
    - A derive or crate feature is missing, or two versions of one crate each define the trait
  fixes:
    - step: Read the compiler's help lines; if the trait seems to be there, look for two versions
      command: cargo tree --duplicates

- id: starter-rust-unwrap
  title: Rust panicked on unwrap
  category: rust
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'called `(Option|Result)::unwrap\(\)` on an? `(None|Err)` value'
  symptoms:
    - "thread 'main' panicked at src/main.rs:14:37: called `Option::unwrap()` on a `None` value"
    - 'called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }'
  near_misses:
    - "thread 'main' panicked at src/main.rs:4:5: attempt to subtract with overflow"
  keywords: [rust unwrap panic, unwrap on none]
  root_causes:
    - The code assumed success; the value after Err is the real error
  fixes:
    - step: Find the call, and handle the case with ? or match
      command: RUST_BACKTRACE=1 cargo run

- id: starter-rust-toolchain
  title: The Rust toolchain is too old
  category: rust
  severity: medium
  toolchain: rust
  pattern:
    - 'requires rustc \d|rustc \S+ is not supported by the following package'
    - 'feature `edition\d+` is required|lock file version .?\d.? (requires|was found)'
    - 'use of unstable library feature'
  symptoms:
    - 'error: package `clap v4.5.4` cannot be built because it requires rustc 1.74 or newer, while the currently active rustc version is 1.70.0'
    - feature `edition2024` is required
    - lock file version 4 requires `-Znext-lockfile-bump`
  near_misses:
    - 'go: go.mod requires go >= 1.22'
  keywords: [rust version too old, update rustc, minimum supported rust version]
  values:
    - 'requires rustc (?P<oldest>1\.\d+)'
    - '(?P<by_cargo>cargo update \S+ --precise)'
  root_causes:
    - A dependency or the lock file needs a newer Rust than the active one
  fixes:
    - step: Update the toolchain, or raise the version in rust-toolchain.toml
      command: rustup update stable
    - step: Or keep this Rust, and take an older release of the dependency with cargo update --precise
      when: by_cargo

- id: starter-cargo-version
  title: cargo cannot select a version
  category: rust
  severity: medium
  several: true
  pattern:
    - 'failed to select a version for|no matching package named `|(?-i:error: no matching package found)'
  symptoms:
    - 'error: failed to select a version for the requirement `serde = "^2.0"`'
    - 'error: no matching package named `tokoi` found'
  near_misses:
    - 'ERROR: No matching distribution found for tokio'
  keywords: [cargo dependency conflict, crate version not found]
  values:
    - '(?:requirement|named|for|name:) `(?P<crate>[\w-]+)'
  root_causes:
    - The version or feature does not exist or was yanked, or two requirements exclude each other
  fixes:
    - step: See which versions and features exist, and correct Cargo.toml
      command: cargo info <crate>
    - step: If it was run with --offline, fetch first
      command: cargo fetch

- id: starter-cargo-lock-wait
  title: cargo waits for a file lock
  category: rust
  severity: low
  pattern:
    - 'Blocking waiting for file lock on'
  symptoms:
    - Blocking waiting for file lock on package cache
    - Blocking waiting for file lock on build directory
  near_misses:
    - 'Waiting for cache lock: Could not get lock /var/lib/dpkg/lock-frontend'
  keywords: [cargo build hangs, cargo is blocked]
  root_causes:
    - Another cargo is running, often the editor's rust-analyzer
  fixes:
    - step: Find it and let it finish, or give the editor a target directory of its own
      command: pgrep -a 'cargo|rust-analyzer'

- id: starter-rust-mismatched-types
  title: Rust types do not match
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '(^|error\[)E0308\b|error: mismatched types'
  symptoms:
    - 'error[E0308]: mismatched types'
  near_misses:
    - 'invalid operation: a + b (mismatched types int and string)'
  keywords: [rust expected one type found another, string versus str]
  root_causes:
    - A reference, Option or Result stands where the plain value is expected, or the reverse
    - A semicolon after the last expression makes the block return ()
  fixes:
    - step: Borrow, unwrap or convert the value, or remove the semicolon that ends the block

- id: starter-cargo-no-project
  title: There is no Cargo.toml here
  category: rust
  severity: low
  pattern:
    - 'could not find .Cargo\.toml. in'
  symptoms:
    - 'error: could not find `Cargo.toml` in `/srv` or any parent directory'
  near_misses:
    - 'error: failed to parse manifest at `/srv/app/Cargo.toml`'
  keywords: [cargo run outside project]
  root_causes:
    - The command ran outside the project
  fixes:
    - step: Find the project, and run the command in its folder
      command: find . -maxdepth 3 -name Cargo.toml

- id: starter-cargo-locked
  title: Cargo.lock is out of date
  category: rust
  severity: low
  pattern:
    - 'lock file .{1,300} needs to be updated but --(locked|frozen)|cannot (update|create) the lock file .{1,300} because --(locked|frozen)'
  symptoms:
    - 'error: the lock file /srv/app/Cargo.lock needs to be updated but --locked was passed to prevent this'
  near_misses:
    - 'error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided.'
  keywords: [cargo locked needs update]
  root_causes:
    - Cargo.toml changed without the lock file
  fixes:
    - step: Update only what has changed, and commit the lock file
      command: cargo update --workspace

- id: starter-cargo-which-binary
  title: The package has several programs
  category: rust
  severity: low
  pattern:
    - 'could not determine which binary to run'
  symptoms:
    - 'error: `cargo run` could not determine which binary to run. Use the `--bin` option to specify a binary, or the `default-run` manifest key.'
  near_misses:
    - 'error: a bin target must be available for `cargo run`'
  keywords: [cargo run multiple binaries]
  root_causes:
    - cargo run does not choose among them
  fixes:
    - step: Name one, or set default-run under [package]
      command: cargo run --bin <binary>

- id: starter-cargo-workspace
  title: The package is inside a workspace that does not list it
  category: rust
  severity: low
  pattern:
    - 'current package believes it''s in a workspace when it''s not'
  symptoms:
    - "error: current package believes it's in a workspace when it's not:"
  near_misses:
    - 'error: could not find `Cargo.toml` in `/srv`'
  keywords: [cargo workspace member missing]
  root_causes:
    - A Cargo.toml in a folder above has a [workspace] table
  fixes:
    - step: Add it to that workspace's members, or make it a workspace of its own
      command: printf '\n[workspace]\n' >> Cargo.toml

- id: starter-rust-target
  title: The Rust target or component is not installed
  category: rust
  severity: low
  several: true
  pattern:
    - 'target may not be installed|can''t find crate for .(core|std).|''cargo-(clippy|fmt)'' is not installed|rustup could not choose a version|no default toolchain configured|toolchain ''[^'']+'' is not installed'
  symptoms:
    - "error[E0463]: can't find crate for `core`"
    - "error: 'cargo-clippy' is not installed for the toolchain 'stable-x86_64-unknown-linux-gnu'."
  near_misses:
    - "error[E0463]: can't find crate for `serde`"
  keywords: [rustup target missing, cross compile can't find core]
  values:
    - 'the `(?P<target>[\w.-]+)` target|''cargo-(?:(?P<clippy>clippy)|(?P<fmt>fmt))''|error: toolchain ''(?P<absent>[\w.-]+)'' is not|(?P<no_default>could not choose|no default toolchain)'
  root_causes:
    - rustup installs each toolchain, target and component separately
  fixes:
    - step: Add the target
      when: '!clippy !fmt !no_default !absent'
      command: rustup target add <target>
    - step: Add the component
      when: clippy
      command: rustup component add clippy
    - step: Add the component
      when: fmt
      command: rustup component add rustfmt
    - step: Choose a toolchain
      when: no_default
      command: rustup default stable
    - step: Install that toolchain
      when: absent
      command: rustup toolchain install <absent>

- id: starter-rust-nightly
  title: The code needs nightly Rust
  category: rust
  severity: low
  pattern:
    - '(^|error\[)E0554\b|may not be used on the stable release channel|only accepted on the nightly'
  symptoms:
    - 'error[E0554]: `#![feature]` may not be used on the stable release channel'
  near_misses:
    - feature `edition2024` is required
  keywords: [rust feature on stable channel]
  root_causes:
    - It uses an unstable feature
  fixes:
    - step: Remove the feature line if that feature is stable by now, or use nightly in this folder
      command: rustup toolchain install nightly && rustup override set nightly

- id: starter-rust-too-new
  title: A crate is too old for this Rust
  category: rust
  severity: medium
  several: true
  toolchain: rust
  cases:
    'type annotations needed for `Box<_>`': {newest: '1.79'}
    'cannot transmute between types of different sizes': {newest: '1.63'}
    'unknown feature `(proc_macro_\w+|stdsimd)`|older versions of the `wasm-bindgen` crate are incompatible': {}
    'cannot (multiply|divide) `(usize|u32|i32)` by `(u32|usize)`': {newest: '1.52'}
  symptoms:
    - 'error[E0635]: unknown feature `proc_macro_span_shrink`'
    - 'error[E0282]: type annotations needed for `Box<_>`'
  near_misses:
    - 'error[E0282]: type annotations needed for `Vec<_>`'
  keywords: [locked crate does not compile on new rust, time crate type annotations]
  values:
    - '(?P<sign>registry/src/)'
  root_causes:
    - Cargo.lock holds a release of a dependency that newer compilers refuse
  fixes:
    - step: Update that crate alone to a newer version
      command: cargo update -p <culprit>

- id: starter-rust-deny-warnings
  title: A newer Rust's warning stops the build
  category: rust
  severity: low
  plain_bug: true
  pattern:
    - 'implied by `(#\[(deny|forbid)\(warnings\)\]|-D warnings)`'
  symptoms:
    - 'note: `#[deny(dead_code)]` implied by `#[deny(warnings)]`'
  near_misses:
    - 'note: `#[warn(dead_code)]` on by default'
  keywords: [deny warnings breaks old crate]
  root_causes:
    - The crate denies all warnings, and this compiler has some that its authors' did not
  fixes:
    - step: Mend what is named, or keep the lints as warnings for this build
      command: export RUSTFLAGS="$RUSTFLAGS --cap-lints=warn"
