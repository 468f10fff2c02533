# Old JavaScript projects on a newer Node, npm or library.

- id: starter-node-too-new
  title: The code is too old for this Node
  category: node
  severity: medium
  several: true
  toolchain: node
  cases:
    'The "(cb|callback)" argument must be of type function\. Received undefined|ERR_INVALID_CALLBACK': {newest: 8, callback: 'true'}
    '(primordials|internalBinding) is not defined|Cannot find module ''internal/(util/types|fs)''': {newest: 10}
    'cb\.apply is not a function|os\.tmpDir is not a function': {newest: 12}
    'Package subpath ''\./(lib/tokenize|lib/parser|package\.json)'' is not defined by "exports" in \S*postcss|Cannot set property \w+ of #<\w+> which has only a getter': {newest: 16}
    'crypto\.create(De)?cipher is not a function|Unexpected identifier ''assert''': {newest: 20}
    'util\w*\.(is[A-Z]\w+|log) is not a function|\(0 ?, _?util\w*\.is[A-Z]\w+\) is not a function|No such module: http_parser': {newest: 22}
  symptoms:
    - 'ReferenceError: primordials is not defined'
    - 'TypeError: cb.apply is not a function'
    - 'TypeError [ERR_INVALID_ARG_TYPE]: The "cb" argument must be of type function. Received undefined'
    - "SyntaxError: Unexpected identifier 'assert'"
    - 'Error: No such module: http_parser'
  near_misses:
    - 'ReferenceError: total is not defined'
  keywords: [old gulp on new node, broke after upgrading node, project needs an older node]
  values:
    - '(?P<graceful>primordials|cb\.apply)'
    - '(?P<mistake>argument must be of type function|INVALID_CALLBACK)'
  root_causes:
    - It uses something that a newer Node has removed, as gulp 3 does through an old graceful-fs
  fixes:
    - step: Have every package use graceful-fs 4, which works on this Node; or upgrade to gulp 4
      when: graceful !yarn !pnpm
      command: npm pkg set 'overrides.graceful-fs=^4.2.11' && npm update graceful-fs
    - step: Have every package use graceful-fs 4, which works on this Node; or upgrade to gulp 4
      when: graceful yarn
      command: npm pkg set 'resolutions.graceful-fs=^4.2.11' && npm install
    - step: Give the call at the top of the trace a callback, or use its Sync form. Node has required that since version 10
      when: callback
    - step: See what brings in the package at the top of the trace, and upgrade that to a newer version
      when: '!callback'
      command: npm ls <culprit>

- id: starter-node-addon-too-old
  title: A native addon is too old for this Node
  category: node
  severity: medium
  several: true
  toolchain: node
  pattern:
    - '(nan\w*|v8[\w-]*|node_object_wrap)\.h:\d+:\d+: error|error: .{0,120}\bv8::|error: .{1,40} in namespace .v8\b'
    - 'Node Sass does not yet support your current environment|Cannot download "\S+node-sass/releases'
  symptoms:
    - "../node_modules/nan/nan.h:222:3: error: 'Handle' in namespace 'v8' does not name a template type"
    - "../src/binding.cc:40:58: error: no matching function for call to 'v8::Value::ToString()'"
    - 'Error: Node Sass does not yet support your current environment: Linux 64-bit with Unsupported runtime (115)'
  near_misses:
    - "cart.cc:40:58: error: no matching function for call to 'Cart::total()'"
  keywords: [node-sass does not build, nan errors on new node, v8 api changed]
  values:
    - '(?P<sass>node.sass)'
  root_causes:
    - The addon, or its copy of nan, was written for the V8 of an older Node
  fixes:
    - step: Replace node-sass, which is retired, with sass, which needs no compiler
      when: sass
      command: npm install --save-dev node-sass@npm:sass@1
    - step: Upgrade the addon, and nan, to a newer version that supports this Node; or use an older Node
      when: '!sass culprit'
      command: npm install <culprit>@latest
    - step: Upgrade the addon, and nan, to a newer version that supports this Node; or use an older Node
      when: '!sass !culprit'

- id: starter-node-library-too-new
  title: A package is newer than the code that uses it
  category: node
  severity: medium
  several: true
  cases:
    'Cannot find module ''ajv/dist/compile/codegen''': {hold: ajv@8}
    'Cannot find module ''webpack-cli/bin/config-yargs''': {hold: webpack-cli@3}
    'this\.getOptions is not a function': {loader: 'true'}
    'node_modules/\S+\.d\.ts\W+\d+\W+\d+\W+error TS1\d{3}': {types: 'true'}
    'localStorage is not available for opaque origins': {opaque: 'true'}
  symptoms:
    - "Error: Cannot find module 'ajv/dist/compile/codegen'"
    - 'TypeError: this.getOptions is not a function'
    - "node_modules/@types/node/buffer.d.ts(88,21): error TS1005: ',' expected."
    - 'SecurityError: localStorage is not available for opaque origins'
  near_misses:
    - "src/app.ts(88,21): error TS1005: ',' expected."
  keywords: [unlocked dependency released a breaking version, types too new for typescript]
  root_causes:
    - With no lock file, or with peer dependencies unchecked, an install took versions that do not go together
  fixes:
    - step: Install the version that the other packages expect
      when: hold
      command: npm install --save-dev <hold>
    - step: The loader in the trace needs webpack 5. Pin an older version of it, such as sass-loader 10
      when: loader
    - step: These types are for a newer TypeScript. Pin an older version of their package, or upgrade TypeScript
      when: types
      command: npm ls typescript
    - step: Set testURL to http://localhost in Jest's configuration, or upgrade Jest
      when: opaque
    - step: Once it works, commit the lock file

- id: starter-git-protocol-retired
  title: The host no longer serves git:// addresses
  category: git
  severity: medium
  pattern:
    - 'unauthenticated git protocol on port 9418|ls-remote .{0,20}git://github\.com|unable to connect to github\.com:'
  symptoms:
    - The unauthenticated git protocol on port 9418 is no longer supported.
    - 'npm error command git --no-replace-objects ls-remote git://github.com/acme/cart.git'
  near_misses:
    - "fatal: unable to access 'https://github.com/acme/cart.git/'"
  keywords: [old dependency uses git protocol]
  root_causes:
    - A dependency or submodule has a git:// address, which GitHub switched off in 2022
  fixes:
    - step: Have Git use https in its place
      command: git config --global url.https://github.com/.insteadOf git://github.com/

- id: starter-karma-browser
  title: Karma cannot start its browser
  category: node
  severity: low
  pattern:
    - 'No binary for \w+ browser on your platform|Please, set "CHROME_BIN"'
  symptoms:
    - No binary for ChromeHeadless browser on your platform.
  near_misses:
    - 'Error: Could not find Chrome (ver. 131.0.6778.85).'
  keywords: [karma chrome headless not found]
  root_causes:
    - Chrome is not installed, or goes by another name
  fixes:
    - step: Install Chrome or Chromium, and name it in CHROME_BIN
      command: export CHROME_BIN="$(command -v chromium || command -v chromium-browser || command -v google-chrome)"
