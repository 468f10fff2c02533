# The Node.js runtime, and JavaScript anywhere.

- id: starter-node-module-not-found
  title: Node cannot find a module
  category: node
  severity: medium
  general: true
  several: false
  pattern:
    - 'Error: Cannot find module|\b(ERR_)?MODULE_NOT_FOUND|Cannot find (package|module) ''[^'']+'' (imported )?from|ERR_UNSUPPORTED_DIR_IMPORT'
  symptoms:
    - "Error: Cannot find module 'express'"
    - "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /app/index.js"
    - Cannot find module '../db' from 'src/user.test.js'
  near_misses:
    - "ModuleNotFoundError: No module named 'express'"
  keywords: [node cannot find module, require fails, npm package not installed]
  values:
    - 'Cannot find (?:module|package) ''(?P<node_module>[@\w][^'']*)'''
    - 'Cannot find module ''(?P<path>[./][^'']*)'''
    - 'Cannot find module ''(?P<extension>/[^'']*/[^''./]+)'' imported from|(?P<extension_>ERR_UNSUPPORTED_DIR_IMPORT)'
    - 'Cannot find module ''(?:[^'']*/)?(?P<unbuilt>dist|build)/'
    - 'Cannot find module ''(?P<mistake>\.\.?/(?!(?:\.\./)*(?:dist|build)/)[^'']*)'''
  root_causes:
    - The package is not installed here, or is a development dependency left out of production
    - The path is wrong or not built yet
  fixes:
    - step: 'An ES module must give the whole file name: add the file extension, such as .js or /index.js, to the import'
      when: extension
    - step: Build the project first
      when: unbuilt
      command: npm run build
    - step: Compare the path with the file's name, letter case included
      when: path !extension !unbuilt
    - step: 'Install nothing: a file of the project has nearly that name. Import it by a path that starts with ./'
      when: typo
    - step: 'Install nothing: it is the project''s own code. Import it by a path that starts with ./'
      when: local
    - step: 'Check the spelling before you install anything: a well-known package has nearly that name'
      when: misspelt !typo !found
    - step: The project lists it, so install the project's dependencies
      when: declared
      command: npm install
    - step: The project's dependencies are not installed, and may bring it. Install them
      when: node_module package_json !node_modules !found !typo !misspelt !well_known
      command: npm install
    - step: Add the package
      when: well_known !found
      command: npm install <package>
    - step: If it is a file, its path must start with ./ and if it is your firm's own package, .npmrc must name its registry
      when: '!path !extension !typo !misspelt !found !well_known'
    - step: Only if its documentation gives this as its public name, add it. Anybody can publish under a private package's name
      when: '!path !extension !typo !misspelt !found !well_known'
      command: npm install <package>

- id: starter-node-import-outside-module
  title: ES module syntax in a CommonJS file
  category: node
  severity: medium
  several: true
  pattern:
    - 'Cannot use import statement outside a module|Unexpected token ''?(export|import)\b|To load an ES module, set "type"|Cannot use ''import\.meta'' outside|ERR_UNKNOWN_FILE_EXTENSION|may appear only with ''sourceType: .?module'
  symptoms:
    - 'SyntaxError: Cannot use import statement outside a module'
    - "SyntaxError: Unexpected token 'export'"
    - 'TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension ".ts" for /app/index.ts'
  near_misses:
    - "SyntaxError: Unexpected token '<'"
  keywords: [cannot use import outside a module, esm syntax in commonjs, type module]
  values:
    - '(?P<jest>Jest encountered|jest-runtime|Test suite failed to run|\bjest\b)'
    - '(?P<typescript>Unknown file extension "\.tsx?")(?: for (?P<script>\S+))?'
  root_causes:
    - The file is loaded as CommonJS, or TypeScript is run without being compiled
    - Jest does not transform a dependency that ships as an ES module
  fixes:
    - step: Jest runs CommonJS. Transform the code with babel-jest and @babel/preset-env or with ts-jest, or turn on its ES modules
      when: jest
      command: export NODE_OPTIONS=--experimental-vm-modules
    - step: If the file is in node_modules, leave its package out of transformIgnorePatterns
      when: jest
    - step: Run TypeScript with tsx, or with Node 22.18 or later
      when: typescript
      command: npx tsx <script>
    - step: Name the file .mjs, or make all of the package's .js files ES modules
      when: '!jest !typescript'
      command: npm pkg set type=module

- id: starter-node-require-esm
  title: require() of an ES module
  category: node
  severity: medium
  toolchain: node
  pattern:
    - 'ERR_REQUIRE_ESM|require\(\) of ES Module|Must use import to load ES Module'
  symptoms:
    - 'Error [ERR_REQUIRE_ESM]: require() of ES Module /app/node_modules/chalk/source/index.js from /app/index.js not supported.'
    - 'Error: Must use import to load ES Module: /app/node_modules/node-fetch/src/index.js'
  near_misses:
    - 'ReferenceError: require is not defined in ES module scope'
  keywords: [require of es module not supported, package is esm only]
  root_causes:
    - A dependency ships only as an ES module, and this code is CommonJS
  fixes:
    - step: Check the version; Node 22.12 and later can require most ES modules
      command: node --version
    - step: Upgrade Node, load it with await import(), or keep to its last CommonJS release

- id: starter-node-commonjs-in-esm
  title: CommonJS names in an ES module
  category: node
  severity: low
  in_code: true
  pattern:
    - '(^|: )(require|module|exports|__dirname|__filename) is not defined'
  symptoms:
    - 'ReferenceError: require is not defined in ES module scope, you can use import instead'
    - 'ReferenceError: __dirname is not defined in ES module scope'
  near_misses:
    - 'ReferenceError: window is not defined'
    - The payment module is not defined for this shop
  keywords: [require is not defined, __dirname in es module]
  root_causes:
    - The file runs as an ES module or in a browser, where these names do not exist
  fixes:
    - step: Use import in place of require and import.meta.dirname in place of __dirname, or name the file .cjs

- id: starter-node-heap
  title: JavaScript heap out of memory
  category: node
  severity: high
  pattern:
    - 'JavaScript heap out of memory|Ineffective mark-compacts near heap limit|ERR_WORKER_OUT_OF_MEMORY|Allocation failed - process out of memory'
  symptoms:
    - 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'
    - 'FATAL ERROR: Ineffective mark-compacts near heap limit Allocation failed - JavaScript heap out of memory'
  near_misses:
    - 'java.lang.OutOfMemoryError: Java heap space'
  keywords: [node out of memory, javascript heap limit, max old space size]
  root_causes:
    - A build or data set needs more than V8's heap limit
    - The program leaks memory
  fixes:
    - step: See the limit in megabytes
      command: node -p 'v8.getHeapStatistics().heap_size_limit / 2 ** 20'
    - step: Raise it, within the machine's memory
      command: export NODE_OPTIONS=--max-old-space-size=4096
    - step: If use only ever grows, take a snapshot and look for the leak
      command: node --heapsnapshot-near-heap-limit=1 <script>

- id: starter-node-openssl
  title: An old build tool on Node 17 or later
  category: node
  severity: medium
  toolchain: node
  cases:
    'ERR_OSSL_EVP_UNSUPPORTED|digital envelope routines::(unsupported|initialization error)': {newest: 16}
  symptoms:
    - 'Error: error:0308010C:digital envelope routines::unsupported'
    - "code: 'ERR_OSSL_EVP_UNSUPPORTED'"
  near_misses:
    - error:1C800064:Provider routines::bad decrypt
  keywords: [digital envelope routines unsupported, openssl legacy provider, webpack 4 on new node]
  root_causes:
    - webpack 4 hashes with MD4, which OpenSSL 3 has turned off
  fixes:
    - step: As a stopgap, allow the old hash in this shell
      command: export NODE_OPTIONS=--openssl-legacy-provider
    - step: See which webpack is used, and upgrade it or the tool that brings it
      command: npm ls webpack

- id: starter-js-undefined-property
  title: Property read from undefined or null
  category: node
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'Cannot (read|set) propert(y|ies) (''[^'']*'' )?of (undefined|null)|Cannot destructure property|(undefined|null) is not an object|can''t access property .{1,120} is (undefined|null)|Cannot convert undefined or null to object'
  symptoms:
    - "TypeError: Cannot read properties of undefined (reading 'map')"
    - "TypeError: Cannot read property 'id' of null"
    - "TypeError: undefined is not an object (evaluating 'user.name')"
    - "TypeError: Cannot destructure property 'name' of 'req.body' as it is undefined."
  near_misses:
    - "AttributeError: 'NoneType' object has no attribute 'id'"
  keywords: [cannot read properties of undefined, javascript value is undefined or null]
  root_causes:
    - The value has not loaded yet, an await is missing, or the data has another shape
  fixes:
    - step: At the top frame of your own code, find where the value before the dot comes from
    - step: Correct its source; use ?. or a default only where it may rightly be absent

- id: starter-js-not-a-function
  title: JavaScript value is not a function
  category: node
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'TypeError: .{1,120} is not a (function|constructor)'
  symptoms:
    - 'TypeError: items.map is not a function'
    - 'TypeError: Redis is not a constructor'
  near_misses:
    - "TypeError: 'str' object is not callable"
  keywords: [is not a function, javascript calls something that is not a function]
  root_causes:
    - The value has another type than expected, often a promise or an object in place of an array
    - A default import is used as a named one, or the library's API changed
  fixes:
    - step: Print the value just before the call, and compare the import with the installed version's exports

- id: starter-js-browser-global
  title: Browser globals used on the server
  category: node
  severity: medium
  in_code: true
  pattern:
    - '(^|: )(window|document|localStorage|navigator|self) is not defined'
  symptoms:
    - 'ReferenceError: window is not defined'
    - 'ReferenceError: document is not defined'
  near_misses:
    - "NameError: name 'self' is not defined"
  keywords: [window is not defined, server side rendering uses browser api]
  root_causes:
    - Browser code runs in Node, during server rendering or a test
  fixes:
    - step: Find the module in the trace that uses it when imported
    - step: Move the use into an effect or a client-only import; in tests, use the jsdom environment

- id: starter-node-headers-sent
  title: Response was sent twice
  category: node
  severity: medium
  plain_bug: true
  pattern:
    - 'ERR_HTTP_HEADERS_SENT|Can(not|''t) set headers after they are sent'
  symptoms:
    - 'Error [ERR_HTTP_HEADERS_SENT]: Cannot set headers after they are sent to the client'
    - "Error: Can't set headers after they are sent."
  near_misses:
    - upstream sent too big header
  keywords: [express headers already sent, response sent twice]
  root_causes:
    - A handler goes on after it has responded, or also calls next()
  fixes:
    - step: Find the two places that respond to one request, and return after the first

- id: starter-node-unhandled-rejection
  title: Unhandled promise rejection
  category: node
  severity: medium
  general: true
  plain_bug: true
  pattern:
    - 'UnhandledPromiseRejection|ERR_UNHANDLED_REJECTION'
  symptoms:
    - 'UnhandledPromiseRejectionWarning: Unhandled promise rejection.'
    - "code: 'ERR_UNHANDLED_REJECTION'"
  near_misses:
    - 'Unhandled exception. System.Exception: failed'
  keywords: [unhandled promise rejection, async error not caught]
  root_causes:
    - A promise failed and nothing awaited it or caught its error
  fixes:
    - step: Read the reason printed beside this message, and look that up
    - step: Await the promise inside try, or add a catch

- id: starter-node-missing-export
  title: A module does not export that name
  category: node
  severity: medium
  several: true
  plain_bug: true
  pattern:
    - 'ERR_PACKAGE_PATH_NOT_EXPORTED|is not defined by "exports"|does not provide an export named|Named export ''[^'']+'' not found|Attempted import error|has no exported member|" is not exported by|\) was not found in '''
  symptoms:
    - 'Error [ERR_PACKAGE_PATH_NOT_EXPORTED]: Package subpath ''./v4'' is not defined by "exports" in /app/node_modules/uuid/package.json'
    - "SyntaxError: The requested module './db.js' does not provide an export named 'default'"
    - 'error TS2305: Module ''"react-router-dom"'' has no exported member ''Switch''.'
  near_misses:
    - "ImportError: cannot import name 'Switch' from 'router'"
  keywords: [export not found, package subpath not exported]
  values:
    - '(?:node_modules/|requested module ''|Module ''")(?P<node_module>[@\w][\w@./-]*)'
  root_causes:
    - The installed version renamed or hid it, or default and named imports are mixed up
  fixes:
    - step: See the installed version
      command: npm ls <package>
    - step: Import a name that this version exports, or install the version that the code was written for

- id: starter-node-json-import
  title: A JSON import needs its attribute
  category: node
  severity: low
  in_code: true
  pattern:
    - 'ERR_IMPORT_(ASSERTION_TYPE|ATTRIBUTE)_MISSING|needs an import (assertion|attribute) of'
  symptoms:
    - 'TypeError [ERR_IMPORT_ATTRIBUTE_MISSING]: Module "file:///app/data.json" needs an import attribute of "type: json"'
  near_misses:
    - 'SyntaxError: Cannot use import statement outside a module'
  keywords: [import json in es module]
  root_causes:
    - An ES module must say that it imports JSON
  fixes:
    - step: 'End the import with: with { type: "json" }. Node 22 no longer takes the older word, assert'

- id: starter-node-too-old
  title: The code needs a newer Node
  category: node
  severity: medium
  several: true
  toolchain: node
  cases:
    'ReferenceError: (fetch|structuredClone|ReadableStream) is not defined|\.(findLast|replaceAll) is not a function': {oldest: 18}
    'ReferenceError: (File|crypto) is not defined|\.toSorted is not a function': {oldest: 20}
    'ERR_UNKNOWN_BUILTIN_MODULE|Cannot find module ''node:|node: bad option: --|crypto\.hash is not a function|(Promise\.withResolvers|Object\.groupBy) is not a function': {oldest: 22}
  symptoms:
    - 'ReferenceError: fetch is not defined'
    - 'Error [ERR_UNKNOWN_BUILTIN_MODULE]: No such built-in module: node:sqlite'
  near_misses:
    - 'ReferenceError: window is not defined'
  keywords: [node too old, fetch is not defined]
  root_causes:
    - The Node on PATH is older than the feature; under Jest, jsdom also hides some of Node's globals
  fixes:
    - step: See which Node version runs; under Jest, try the node environment in place of jsdom
      command: node --version
