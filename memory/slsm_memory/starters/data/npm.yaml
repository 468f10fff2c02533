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
  values:
    - 'peer (?P<package>@?[\w./-]+)@'
  root_causes:
    - Two packages want different versions of one peer
  fixes:
    - step: Install without checking peer dependencies, as npm did before version 7. This changes no version that the project asks for
      when: '!pnpm !yarn !bun'
      command: npm install --legacy-peer-deps
    - step: Read which two packages want different versions of the peer dependency, after "Found" and "Could not resolve"
    - step: Upgrade the package with the old range, or pin the peer under overrides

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
  values:
    - '(?P<cache>root-owned files|/\.npm/)'
  root_causes:
    - The global prefix belongs to root, or an earlier sudo npm left root's files in your cache
  fixes:
    - step: Files in your cache belong to root. Give them back to your user with chown, or use another cache
      when: cache
      command: export npm_config_cache=~/.cache/npm
    - step: Take your cache back
      when: cache
      command: sudo chown -R "$(id -un)" ~/.npm
    - step: For a global install, use a prefix of your own, or a Node version manager; keep the PATH in your shell's profile
      when: '!cache'
      command: npm config set prefix ~/.local && export PATH="$HOME/.local/bin:$PATH"
    - step: If the path is inside the project, see who owns it
      when: '!cache'
      command: ls -ld . node_modules

- id: starter-npm-missing-script
  title: package.json has no such script
  category: node
  severity: low
  several: true
  pattern:
    - 'npm (ERR!|error) Missing script:|^Missing script: "|ERR_PNPM_NO_SCRIPT|error Command "[^"]+" not found|Couldn''t find a script named'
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
    - step: Install with the project's package manager, and commit the lock file
      command: npm install
    - step: If this is CI, where pnpm freezes the lock file, do that on your own machine
      when: pnpm

- id: starter-npm-no-such-package
  title: The registry has no such package or version
  category: node
  severity: medium
  pattern:
    - 'npm (ERR!|error) (code E404|404|code ETARGET|notarget)|No version matching "[^"]*" found for specifier|No matching version found for \S+@|is not in (this|the npm) registry|ERR_PNPM_(FETCH_404|NO_MATCHING_VERSION)|Couldn''t find any versions for'
  symptoms:
    - npm error 404 Not Found - GET https://registry.example.com/@team%2fui - Not found
    - npm error notarget No matching version found for left-pad@9.9.9.
    - error Couldn't find any versions for "left-pad" that matches "^9.0.0"
  near_misses:
    - 'ERROR: No matching distribution found for leftpad'
  keywords: [npm package not found, npm version does not exist]
  values:
    - '(?:version found for |404 +''|versions for "|No version matching "[^"]*" found for specifier ")(?P<package>@?[\w./-]*\w)'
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
  toolchain: node
  pattern:
    - 'EBADENGINE|Unsupported engine( for \S+@|: wanted)|The engine "node" is incompatible|ERR_PNPM_UNSUPPORTED_ENGINE|You are using Node\.js \d.{0,80}(is required|requires)|requires a minimum Node\.js version'
    - 'Not compatible with your version of node'
  symptoms:
    - npm warn EBADENGINE Unsupported engine {
    - 'error vite@6.0.0: The engine "node" is incompatible with this module. Expected version ">=18". Got "16.20.0"'
    - You are using Node.js 16.20.0. For Next.js, Node.js version >= v18.17.0 is required.
  near_misses:
    - npm error code EBADPLATFORM
  keywords: [node version too old, unsupported engine, wrong node version]
  values:
    - '(?:Required: \{"node": ?"|required: \{ node: ''|Expected version:? "?|wanted: \{"node":")(?P<wanted>[<>=^~\d][<>=^~\d.x|* -]*)'
    - 'version [>=^~ v]+(?P<oldest>\d+)[\d.]* is required|requires (?:a minimum )?Node\.js version (?:of )?v?(?P<oldest_>\d+)'
  root_causes:
    - The Node on PATH is outside the range in the package's engines field
  fixes:
    - step: See which Node version runs, and what engines asks for
      command: node --version; npm pkg get engines

- id: starter-npm-integrity
  title: A downloaded package fails its checksum
  category: node
  severity: medium
  pattern:
    - 'EINTEGRITY|integrity checksum failed when using|Integrity check failed for "[^"]+" \(computed|ERR_PNPM_TARBALL_INTEGRITY'
  symptoms:
    - npm error code EINTEGRITY
    - error Integrity check failed for "left-pad" (computed integrity doesn't match our records)
  near_misses:
    - 'sqlite3.IntegrityError: UNIQUE constraint failed: users.email'
    - 'Data integrity check failed: expected 150 rows, found 127'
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
  several: true
  toolchain: node
  pattern:
    - 'gyp ERR!|node-gyp.{0,30}(failed|exited with)|gyp: No Xcode or CLT version'
    - '^(?-i:(configure|build) error) ?$'
  symptoms:
    - gyp ERR! build error
    - npm error gyp ERR! find Python Python is not set from command line or npm configuration
    - 'gyp ERR! stack Error: not found: make'
  near_misses:
    - 'ERROR: Failed building wheel for lxml'
  keywords: [node-gyp build fails, native module does not compile]
  values:
    - '(?P<sign>gyp)'
    - '(?P<configuring>configure error)'
    - '(?P<tools>not found: make|g\+\+: (?:No such|not found|command not)|No Xcode)'
    - '(?P<needs_python>find Python|python2|print "%s|invalid mode: ''rU''|No module named ''distutils'')'
    - 'node-gyp(?:@| -v v)(?P<gyp_version>\d+)'
  root_causes:
    - Python, make or a C++ compiler is missing
    - The package has no build for this version of Node
  fixes:
    - step: This node-gyp is old, and needs an older Python. Name one that is installed
      when: gyp_python
      command: export npm_config_python=<gyp_python>
    - step: 'Install a Python that this node-gyp supports, and name it in npm_config_python: 2.7 before node-gyp 6, and 3.10 at most before node-gyp 10'
      when: needs_python !gyp_python
    - step: Install the build tools
      when: tools
      command: sudo apt install build-essential python3
    - step: An old addon builds only on an older Node, so upgrade the package to a newer version that supports this Node
      when: '!tools !configuring culprit'
      command: npm install <culprit>@latest
    - step: An old addon builds only on an older Node, so use that, or upgrade the addon to a newer version
      when: '!tools !configuring !culprit'
    - step: Read the first error above gyp's lines, and check that Python, make and a C++ compiler are there
      when: '!tools !needs_python'

- id: starter-node-native-mismatch
  title: A native Node addon is for another Node or platform
  category: node
  severity: medium
  toolchain: node
  pattern:
    - 'NODE_MODULE_VERSION|Could not locate the bindings file|Module did not self-register|installed .?esbuild.? (for|on) another platform|Cannot find module ''?@rollup/rollup-|Cannot find native binding|Could not load the "sharp" module|Node Sass could not find a binding'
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
    - step: Rebuild the addons for this Node
      command: npm rebuild
    - step: Or, if it came from another system, replace node_modules with a fresh install
      command: npm ci
      destructive: true

- id: starter-npm-tool-missing
  title: A tool of the project is not installed
  category: node
  severity: low
  pattern:
    - '\b(sh|bash): (line \d+: |\d+: )?(jest|mocha|vitest|vite|tsc|tsx|ts-node|eslint|prettier|webpack|rollup|next|nuxt|ng|nest|astro|react-scripts|vue-cli-service|nodemon|cross-env|rimraf|concurrently|turbo|playwright|cypress|prisma|tailwindcss|husky|esbuild|ava|biome|grunt|gulp|bower|karma|babel|tap|tape|nyc|c8|standard|xo|lerna|nx|parcel|gatsby|browserify|tsup|run-s|run-p|npm-run-all|node-gyp-build|_mocha|istanbul|jasmine|tslint|jshint|webpack-dev-server): (command )?not found|Local (modules|gulp) not found in|Unable to find local grunt|node_modules missing, did you mean to install|Couldn''t find the node_modules state file|npx canceled due to missing packages'
  symptoms:
    - 'sh: 1: vite: not found'
    - 'sh: react-scripts: command not found'
  near_misses:
    - 'bash: jq: command not found'
  keywords: [npm script command not found, node_modules missing]
  values:
    - 'sh: (?:line \d+: |\d+: )?(?P<tool>[\w-]+): (?:command )?not found'
    - '^\$ (?P<by_script>npm|yarn|pnpm|bun) '
  root_causes:
    - The dependencies are not installed, or NODE_ENV=production left out the development ones
    - Outside a script, the project's tools are not on the PATH
  fixes:
    - step: Install the project's dependencies
      command: npm install
    - step: If you typed the tool's name yourself, run it through the package manager
      when: package_json !by_script
      command: npx --no-install <tool>

- id: starter-npm-wrong-manager
  title: The project uses another package manager
  category: node
  severity: low
  several: true
  pattern:
    - 'Unsupported URL Type "(workspace|catalog|link|patch|portal):|This project is configured to use (yarn|pnpm|npm|bun)|defines "packageManager": "|Use "(pnpm|yarn) install" for installation'
  symptoms:
    - 'npm error Unsupported URL Type "workspace:": workspace:*'
    - ERROR  This project is configured to use yarn
  near_misses:
    - npm error code ERESOLVE
  keywords: [workspace protocol unsupported, project needs pnpm or yarn]
  values:
    - '(?:configured to use |"packageManager": ")(?:(?P<yarn>yarn)|(?P<pnpm>pnpm))'
  root_causes:
    - 'npm does not know the workspace: and catalog: ranges of pnpm, Yarn and Bun, or packageManager names another tool or version'
  fixes:
    - step: Install with the tool whose lock file the project has, most often pnpm
      when: '!yarn !bun'
      command: pnpm install
    - step: Install with Yarn
      when: yarn
      command: yarn install
    - step: Install with Bun
      when: bun
      command: bun install
    - step: If that tool is missing or too old, let Corepack supply it
      command: corepack enable

- id: starter-npm-manager-missing
  title: pnpm or Yarn is not installed
  category: node
  severity: low
  pattern:
    - '\b(pnpm|yarn): (command )?not found|command not found: (pnpm|yarn)\b'
  symptoms:
    - 'bash: pnpm: command not found'
  near_misses:
    - 'sh: 1: vite: not found'
  keywords: [pnpm command not found, yarn command not found]
  values:
    - '(?P<tool>pnpm|yarn)'
  root_causes:
    - Node comes only with npm
  fixes:
    - step: Install it, or run corepack enable to get the version that the project names
      command: npm install --global <tool>

- id: starter-pnpm-workspace-root
  title: pnpm will not add a package to the workspace's root
  category: node
  severity: low
  pattern:
    - 'ERR_PNPM_ADDING_TO_ROOT|add the dependency to the workspace root'
  symptoms:
    - ERR_PNPM_ADDING_TO_ROOT  Running this command will add the dependency to the workspace root, which might not be what you want
  near_misses:
    - 'ERR_PNPM_NO_SCRIPT Missing script: build'
  keywords: [pnpm add to workspace root]
  values:
    - '^\$ .*pnpm (?:add|install|i) (?P<package>[@\w][^\s;&|]*)'
  root_causes:
    - Dependencies usually belong to one package of the workspace
  fixes:
    - step: Add it to the package that uses it
      command: pnpm --filter <member> add <package>
    - step: Or, if the root does need it, say so
      command: pnpm add -w <package>

- id: starter-pnpm-build-scripts
  title: pnpm did not run a package's build script
  category: node
  severity: low
  pattern:
    - 'Ignored build scripts:|ERR_PNPM_IGNORED_BUILDS'
  symptoms:
    - 'ERR_PNPM_IGNORED_BUILDS  Ignored build scripts: esbuild, sharp'
  near_misses:
    - gyp ERR! build error
  keywords: [pnpm ignored build scripts]
  root_causes:
    - Since version 10, pnpm runs install scripts only for the packages that you approve
  fixes:
    - step: Choose the packages that you trust, and commit the choice
      command: pnpm approve-builds

- id: starter-npm-package-json-invalid
  title: package.json is not valid JSON
  category: node
  severity: low
  plain_bug: true
  pattern:
    - 'EJSONPARSE|ERR_INVALID_PACKAGE_CONFIG|Invalid package\.json|package\.json must be actual JSON'
  symptoms:
    - npm error code EJSONPARSE
  near_misses:
    - npm error code ENOENT
  keywords: [package.json parse error]
  root_causes:
    - It has a trailing comma, a comment or the markers of a merge conflict
  fixes:
    - step: Find the line, and correct it
      command: python3 -m json.tool package.json

- id: starter-npm-leftover
  title: An interrupted install left a folder behind
  category: node
  severity: low
  pattern:
    - 'ENOTEMPTY.{0,60}(rename|rmdir) ''[^'']*node_modules|npm (ERR!|error) code ENOTEMPTY'
  symptoms:
    - "npm error ENOTEMPTY: directory not empty, rename '/app/node_modules/ms' -> '/app/node_modules/.ms-abc123'"
  near_misses:
    - "rmdir: failed to remove 'build': Directory not empty"
  keywords: [npm enotempty rename]
  root_causes:
    - An earlier install was cut short, or another one is running
  fixes:
    - step: Check that no other install is running
      command: pgrep -a npm
    - step: Replace node_modules with a fresh install
      command: npm ci
      destructive: true

- id: starter-npm-login
  title: The npm registry wants a login
  category: node
  severity: medium
  pattern:
    - '\bENEEDAUTH\b|npm (ERR!|error) (code E401|need auth)|ERR_PNPM_FETCH_40[13]|Failed to replace env in config'
  symptoms:
    - npm error code ENEEDAUTH
    - npm error code E401
  near_misses:
    - npm error code E404
  keywords: [npm not logged in, npm token expired]
  root_causes:
    - The token is missing or has expired, or .npmrc takes it from a variable that is not set
  fixes:
    - step: See which registry is asked
      command: npm config get registry
    - step: Log in to it; in CI, set the variable that .npmrc names
      command: npm login

- id: starter-npm-version-published
  title: That version is published already
  category: node
  severity: low
  pattern:
    - 'cannot publish over (the )?previously published|EPUBLISHCONFLICT'
  symptoms:
    - 'npm error You cannot publish over the previously published versions: 1.0.0.'
  near_misses:
    - npm error code E404
  keywords: [npm publish version exists]
  root_causes:
    - A published version can never be replaced
  fixes:
    - step: Raise the version, and publish again
      command: npm version patch --no-git-tag-version

- id: starter-npm-platform
  title: The package is for another system
  category: node
  severity: low
  pattern:
    - 'EBADPLATFORM|Unsupported platform for \S+: wanted'
  symptoms:
    - 'npm error notsup Unsupported platform for fsevents@2.3.3: wanted {"os":"darwin"} (current: {"os":"linux"})'
  near_misses:
    - npm warn EBADENGINE Unsupported engine {
  keywords: [npm unsupported platform]
  values:
    - 'platform for (?P<package>@?[\w./-]+)@'
  root_causes:
    - A package for one system or processor is listed as a required dependency
  fixes:
    - step: Move it from dependencies to optionalDependencies in package.json, or take it out
