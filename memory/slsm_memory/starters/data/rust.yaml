# Rust and cargo. A missing linker or system library is in c.yaml.

- id: starter-rust-moved
  title: Rust value used after a move
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bE0(382|507)\b|(use|borrow) of (partially )?moved value|cannot move out of .{1,80} which is behind'
  symptoms:
    - 'error[E0382]: borrow of moved value: `name`'
    - 'error[E0507]: cannot move out of `self.items` which is behind a shared reference'
  near_misses:
    - 'error[E0502]: cannot borrow `items` as mutable because it is also borrowed as immutable'
  keywords: [rust ownership error, value moved in rust]
  root_causes:
    - A call, loop or closure took ownership of the value
  fixes:
    - step: See where it moved; pass a reference there, or clone it if two owners are needed
      command: rustc --explain E0382

- id: starter-rust-borrow
  title: Rust borrows conflict
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bE0(499|502|506)\b|cannot borrow .{1,80} as (im)?mutable (more than once|because it is also)'
  symptoms:
    - 'error[E0502]: cannot borrow `items` as mutable because it is also borrowed as immutable'
    - 'error[E0499]: cannot borrow `*self` as mutable more than once at a time'
  near_misses:
    - 'error[E0382]: borrow of moved value: `name`'
  keywords: [rust borrow checker error, mutable and immutable borrow]
  root_causes:
    - A reference is still in use when the value is changed
  fixes:
    - step: 'End the first borrow sooner: copy out what you need, or borrow separate fields'
      command: rustc --explain E0502

- id: starter-rust-lifetime
  title: Rust reference outlives its value
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bE0(597|515|716|106)\b|does not live long enough|missing lifetime specifier|temporary value dropped while borrowed'
  symptoms:
    - 'error[E0597]: `line` does not live long enough'
    - 'error[E0106]: missing lifetime specifier'
    - 'error[E0515]: cannot return reference to local variable `name`'
  near_misses:
    - 'error[E0308]: mismatched types'
  keywords: [rust lifetime error, returning a reference in rust]
  root_causes:
    - The reference is kept or returned after its owner is dropped
  fixes:
    - step: Return or store an owned value, or bind the owner in an outer scope
      command: rustc --explain E0597

- id: starter-rust-unresolved
  title: Rust cannot resolve an import
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bE043[23]\b|unresolved import `|use of (undeclared crate or module|unresolved module or unlinked crate)'
  symptoms:
    - 'error[E0432]: unresolved import `serde`'
    - 'error[E0433]: failed to resolve: use of undeclared crate or module `tokio`'
  near_misses:
    - 'error[E0425]: cannot find value `count` in this scope'
  keywords: [rust crate not found, missing cargo dependency or feature]
  root_causes:
    - The crate or its feature is not in Cargo.toml, or the module has no mod line
  fixes:
    - step: See whether the crate is a dependency
      command: cargo tree --depth 1
    - step: Add it, with the feature that has the item
      command: cargo add <crate> --features <feature>

- id: starter-rust-trait
  title: A Rust type lacks a trait
  category: rust
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bE0277\b|the trait bound .{1,200} is not satisfied'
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
  several: true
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
  pattern:
    - 'requires rustc \d|rustc \S+ is not supported by the following package'
    - 'feature `edition\d+` is required|lock file version .?\d.? (requires|was found)'
  symptoms:
    - 'error: package `clap v4.5.4` cannot be built because it requires rustc 1.74 or newer, while the currently active rustc version is 1.70.0'
    - feature `edition2024` is required
    - lock file version 4 requires `-Znext-lockfile-bump`
  near_misses:
    - 'go: go.mod requires go >= 1.22'
  keywords: [rust version too old, update rustc, minimum supported rust version]
  root_causes:
    - A dependency or the lock file needs a newer Rust than the active one
  fixes:
    - step: See which toolchain is active, and why
      command: rustup show
    - step: Update it, or raise the version in rust-toolchain.toml
      command: rustup update stable

- id: starter-cargo-version
  title: cargo cannot select a version
  category: rust
  severity: medium
  several: true
  pattern:
    - 'failed to select a version for|no matching package (named|found)'
  symptoms:
    - 'error: failed to select a version for the requirement `serde = "^2.0"`'
    - 'error: no matching package named `tokoi` found'
  near_misses:
    - 'ERROR: No matching distribution found for tokio'
  keywords: [cargo dependency conflict, crate version not found]
  root_causes:
    - The version or feature does not exist or was yanked, or two requirements exclude each other
  fixes:
    - step: See what exists, and who asks for it
      command: cargo info <crate>; cargo tree --invert <crate>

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
    - '\bE0308\b|error: mismatched types'
  symptoms:
    - 'error[E0308]: mismatched types'
  near_misses:
    - 'invalid operation: a + b (mismatched types int and string)'
  keywords: [rust expected one type found another, string versus str]
  root_causes:
    - A reference, Option or Result stands where the plain value is expected, or the reverse
    - A semicolon after the last expression makes the block return ()
  fixes:
    - step: Compare "expected" with "found" under the error, and read the compiler's help line
      command: rustc --explain E0308
