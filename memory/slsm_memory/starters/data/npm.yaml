# Installing packages with npm, Yarn and pnpm.

- id: starter-npm-peer-conflict
  title: npm cannot resolve peer dependencies
  category: node
  severity: medium
  pattern:
    - '\bERESOLVE\b|unable to resolve dependency tree|Conflicting peer dependency|ERR_PNPM_PEER_DEP_ISSUES|Fix the upstream dependency conflict|npm (ERR!|error) Could not resolve dependency'
  symptoms:
    - npm error code ERESOLVE
    - npm ERR! ERESOLVE unable to resolve dependency tree
    - 'npm error Conflicting peer dependency: react@18.3.1'
    - ERR_PNPM_PEER_DEP_ISSUES Unmet peer dependencies
  near_misses:
    - "Module not found: Error: Can't resolve 'react'"
  keywords: [npm peer dependency conflict, npm install dependency tree, legacy peer deps]
  root_causes:
    - Two packages want different versions of one peer
  fixes:
    - step: See who asks for which version
      command: npm explain <package>
    - step: Upgrade the package with the old range, or pin the peer under overrides
    - step: As a stopgap, install without checking peers
      command: npm install --legacy-peer-deps

- id: starter-npm-global-permission
  title: npm may not write to its folders
  category: node
  severity: medium
  pattern:
    - 'EACCES.{0,60}(/usr/(local/)?(lib/node_modules|bin)|/\.npm\b)|npm (ERR!|error) (code EACCES|Error: EACCES)|Missing write access to \S*node_modules|cache folder contains root-owned files'
  symptoms:
    - "npm error Error: EACCES: permission denied, mkdir '/usr/local/lib/node_modules/typescript'"
    - npm ERR! code EACCES
    - npm WARN checkPermissions Missing write access to /usr/lib/node_modules
  near_misses:
    - 'Error: listen EACCES: permission denied 0.0.0.0:80'
  keywords: [npm install global permission denied, npm needs sudo]
  root_causes:
    - The global prefix belongs to root, or an earlier sudo npm left root's files in your cache
  fixes:
    - step: See who owns the folders
      command: ls -ld "$(npm config get prefix)/lib/node_modules" ~/.npm
    - step: Use a prefix of your own and put its bin on PATH, or use a Node version manager
      command: npm config set prefix ~/.local

- id: starter-npm-missing-script
  title: package.json has no such script
  category: node
  severity: low
  several: true
  pattern:
    - 'Missing script:|ERR_PNPM_NO_SCRIPT|error Command "[^"]+" not found|Couldn''t find a script named'
  symptoms:
    - 'npm error Missing script: "dev"'
    - error Command "start" not found.
    - 'ERR_PNPM_NO_SCRIPT Missing script: build'
  near_misses:
    - 'sh: 1: vite: not found'
  keywords: [npm missing script, npm run script not found]
  root_causes:
    - The script has another name, or belongs to another package of the workspace
  fixes:
    - step: List the scripts here
      command: npm run
    - step: Run it from the right folder, or add it under scripts

- id: starter-npm-no-package-json
  title: No package.json here
  category: node
  severity: low
  pattern:
    - '(ENOENT|no such file).{0,200}package\.json|Could not read package\.json|Couldn''t find a package\.json|ERR_PNPM_NO_(IMPORTER_MANIFEST_FOUND|PKG_MANIFEST)'
  symptoms:
    - "npm error enoent Could not read package.json: Error: ENOENT: no such file or directory, open '/app/package.json'"
    - error Couldn't find a package.json file in "/app"
  near_misses:
    - "Error: ENOENT: no such file or directory, open '/app/config.json'"
  keywords: [package.json not found, npm run in the wrong directory]
  root_causes:
    - The command ran outside the project, or the image does not copy package.json first
  fixes:
    - step: Find it
      command: find . -maxdepth 3 -name package.json -not -path '*/node_modules/*'
    - step: Run the command in that folder

- id: starter-npm-lockfile
  title: The lock file does not match package.json
  category: node
  severity: medium
  pattern:
    - 'npm ci. (command )?can only install|Missing: \S+ from lock file|ERR_PNPM_OUTDATED_LOCKFILE|Your lockfile needs to be updated|lockfile would have been (modified|created) by this install|lockfile had changes, but lockfile is frozen'
  symptoms:
    - npm error `npm ci` can only install packages when your package.json and package-lock.json or npm-shrinkwrap.json are in sync.
    - npm error The `npm ci` command can only install with an existing package-lock.json or
    - ERR_PNPM_OUTDATED_LOCKFILE Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date with package.json
    - error Your lockfile needs to be updated, but yarn was run with `--frozen-lockfile`.
  near_misses:
    - npm error code ERESOLVE
  keywords: [npm ci lock file out of sync, frozen lockfile fails]
  root_causes:
    - package.json changed without the lock file, or the lock file is not committed
  fixes:
    - step: See which changed last
      command: git log -3 --stat -- package.json '*lock*'
    - step: Install with the project's package manager, and commit the lock file
      command: npm install

- id: starter-npm-no-such-package
  title: The registry has no such package or version
  category: node
  severity: medium
  several: true
  pattern:
    - 'npm (ERR!|error) (code E404|404|code ETARGET|notarget)|No matching version found for|is not in (this|the npm) registry|ERR_PNPM_(FETCH_404|NO_MATCHING_VERSION)|Couldn''t find any versions for'
  symptoms:
    - npm error 404 Not Found - GET https://registry.example.com/@team%2fui - Not found
    - npm error notarget No matching version found for left-pad@9.9.9.
    - error Couldn't find any versions for "left-pad" that matches "^9.0.0"
  near_misses:
    - 'ERROR: No matching distribution found for leftpad'
  keywords: [npm package not found, npm version does not exist]
  root_causes:
    - The name or version is wrong
    - The package is private, and its scope's registry or token is not set
  fixes:
    - step: See the registry and the versions that it has
      command: npm config get registry; npm view <package> versions
    - step: Correct the range, or set the scope's registry in .npmrc and log in

- id: starter-npm-engine
  title: Node version does not suit the package
  category: node
  severity: medium
  pattern:
    - 'EBADENGINE|Unsupported engine|The engine "node" is incompatible|ERR_PNPM_UNSUPPORTED_ENGINE|You are using Node\.js \d.{0,80}(is required|requires)|requires a minimum Node\.js version'
  symptoms:
    - npm warn EBADENGINE Unsupported engine {
    - 'error vite@6.0.0: The engine "node" is incompatible with this module. Expected version ">=18". Got "16.20.0"'
    - You are using Node.js 16.20.0. For Next.js, Node.js version >= v18.17.0 is required.
  near_misses:
    - npm error code EBADPLATFORM
  keywords: [node version too old, unsupported engine, wrong node version]
  root_causes:
    - The Node on PATH is outside the range in the package's engines field
  fixes:
    - step: Compare the two
      command: node --version; npm view <package> engines
    - step: Switch to a version in the range
      command: nvm install <version>

- id: starter-npm-integrity
  title: A downloaded package fails its checksum
  category: node
  severity: medium
  pattern:
    - 'EINTEGRITY|integrity check(sum)? failed|ERR_PNPM_TARBALL_INTEGRITY'
  symptoms:
    - npm error code EINTEGRITY
    - error Integrity check failed for "left-pad" (computed integrity doesn't match our records)
  near_misses:
    - 'sqlite3.IntegrityError: UNIQUE constraint failed: users.email'
  keywords: [npm integrity checksum failed, corrupt npm cache]
  root_causes:
    - The cache is damaged, or the registry serves other bytes than those that were locked
  fixes:
    - step: Check and repair the cache, then install again
      command: npm cache verify
    - step: If it persists, find out why the package changed before you update its lock entry

- id: starter-node-gyp
  title: A native Node addon failed to build
  category: node
  severity: medium
  pattern:
    - 'gyp ERR!|node-gyp.{0,30}(failed|exited with)|gyp: No Xcode or CLT version'
  symptoms:
    - gyp ERR! build error
    - npm error gyp ERR! find Python Python is not set from command line or npm configuration
    - 'gyp ERR! stack Error: not found: make'
  near_misses:
    - 'ERROR: Failed building wheel for lxml'
  keywords: [node-gyp build fails, native module does not compile]
  root_causes:
    - Python, make or a C++ compiler is missing
    - The package has no build for this version of Node
  fixes:
    - step: Check the tools
      command: node --version; python3 --version; make --version; c++ --version
    - step: Install what is missing, or upgrade the package to one that supports this Node
      command: sudo apt-get install build-essential python3

- id: starter-node-native-mismatch
  title: A native Node addon is for another Node or platform
  category: node
  severity: medium
  pattern:
    - 'NODE_MODULE_VERSION|Could not locate the bindings file|Module did not self-register|installed .?esbuild.? (for|on) another platform|Cannot find module ''?@rollup/rollup-|Cannot find native binding|Could not load the "sharp" module|Node Sass (could not find a binding|does not yet support)'
  symptoms:
    - was compiled against a different Node.js version using NODE_MODULE_VERSION 108. This version of Node.js requires NODE_MODULE_VERSION 115.
    - 'Error: Could not locate the bindings file. Tried:'
    - 'Error: Cannot find module @rollup/rollup-linux-x64-gnu. npm has a bug related to optional dependencies'
  near_misses:
    - "Error: Cannot find module 'rollup'"
  keywords: [native module compiled for different node version, node_modules from another platform]
  root_causes:
    - node_modules was installed under another Node, or copied from another system
  fixes:
    - step: See what is running
      command: node -p 'process.version + " " + process.platform + " " + process.arch'
    - step: Rebuild the addons here
      command: npm rebuild
    - step: Or replace node_modules with a fresh install
      command: npm ci
      destructive: true
