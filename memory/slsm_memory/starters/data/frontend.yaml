# TypeScript, bundlers, React and browser tests.

- id: starter-bundler-unresolved
  title: The bundler cannot resolve an import
  category: node
  severity: medium
  several: true
  pattern:
    - 'Module not found: (Error: )?Can''t resolve|Failed to resolve import "|\[ERROR\] Could not resolve "|Could not resolve "[^"]+" from|Unable to resolve module \S+ from'
  symptoms:
    - "Module not found: Error: Can't resolve './Button' in '/app/src'"
    - '[vite]: Rollup failed to resolve import "axios" from "/app/src/api.ts".'
    - '[ERROR] Could not resolve "react"'
    - 'error: Unable to resolve module ./App from /app/index.js'
  near_misses:
    - 'curl: (6) Could not resolve host: example.com'
  keywords: [webpack cannot resolve module, vite failed to resolve import]
  values:
    - 'resolve (?:module |(?:import )?[''"])(?:(?P<node_module>@?\w[\w@./-]*)|(?P<mistake>\.\.?/)|(?P<alias>[@~]/))'
    - 'resolve [''"](?P<builtin>fs|path|crypto|net|tls|os|child_process|stream|https?|zlib|buffer|util|url|assert)[''"]'
  root_causes:
    - The package is not installed, or an alias is known only to tsconfig.json
    - The file name differs in letter case, which matters on Linux
    - Browser code imports a Node module such as fs
  fixes:
    - step: Compare the path with the file's name, letter case included
      when: mistake
    - step: 'Give the bundler the alias too: resolve.alias in Vite and webpack'
      when: alias
    - step: Browser code imports a module of Node, which webpack 5 no longer fills in. Keep that import on the server's side, or set resolve.fallback
      when: builtin
    - step: The project lists it, so install the project's dependencies
      when: declared
      command: npm install
    - step: 'Install nothing: a file of the project has nearly that name. Import it by a path that starts with ./'
      when: typo
    - step: 'Install nothing: it is the project''s own code. Import it by a relative path, or set baseUrl or the bundler''s alias'
      when: local !builtin
    - step: Add the package
      when: well_known !found
      command: npm install <package>
    - step: For a file, correct the path. For your firm's own package, .npmrc must name its registry
      when: '!mistake !alias !builtin !found !typo !well_known'
    - step: Only if its documentation gives this as its public name, add it
      when: node_module !builtin !found !typo !well_known
      command: npm install <package>

- id: starter-webpack-loader
  title: webpack has no loader for a file
  category: node
  severity: medium
  pattern:
    - 'You may need an (appropriate|additional) loader|Module parse failed: Unexpected'
  symptoms:
    - 'Module parse failed: Unexpected token (12:8)'
    - You may need an appropriate loader to handle this file type
  near_misses:
    - "Module not found: Error: Can't resolve './Button'"
  keywords: [webpack module parse failed, missing webpack loader]
  root_causes:
    - No rule covers this kind of file, or a dependency uses syntax newer than this webpack
  fixes:
    - step: Add the loader, transpile that dependency, or upgrade webpack

- id: starter-ts-missing-types
  title: TypeScript cannot find a module or its types
  category: node
  severity: medium
  pattern:
    - '\bTS(2307|7016|2688)\b|or its corresponding type declarations|Could not find a declaration file for module|Do you need to install type definitions'
  symptoms:
    - "src/app.ts(1,21): error TS2307: Cannot find module 'express' or its corresponding type declarations."
    - "error TS7016: Could not find a declaration file for module 'lodash'."
  near_misses:
    - "Error: Cannot find module 'express'"
  keywords: [typescript cannot find module, missing type declarations]
  values:
    - 'declaration file for module ''(?P<untyped>\w[\w.-]*)|npm i --save-dev @types/(?P<untyped_>[\w.-]+)|type definition file for ''(?P<untyped__>[\w.-]+)'
    - 'Cannot find module ''(?P<node_module>@?\w[^'']*)''|Cannot find module ''(?P<mistake>\.[^'']*)'''
  root_causes:
    - The package or its @types package is not installed
    - moduleResolution or paths in tsconfig.json does not suit the project
  fixes:
    - step: Install its types, as TypeScript says; if there are none, write declare module in a .d.ts file
      when: untyped
      command: npm install --save-dev @types/<untyped>
    - step: The project lists it, so install the project's dependencies
      when: declared !untyped
      command: npm install
    - step: Add the package; types may come separately, under @types
      when: well_known !untyped !found
      command: npm install <package>
    - step: For a file or an alias, check the name, and paths and moduleResolution in tsconfig.json
      when: '!untyped'
    - step: Only if its documentation gives this as its public name, add the package
      when: node_module !untyped !found !typo !well_known
      command: npm install <package>

- id: starter-ts-not-assignable
  title: TypeScript type is not assignable
  category: node
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bTS(2322|2345)\b|is not assignable to (parameter of )?type'
  symptoms:
    - "error TS2322: Type 'string | undefined' is not assignable to type 'string'."
    - Argument of type 'string' is not assignable to parameter of type 'number'.
  near_misses:
    - 'error[E0308]: mismatched types'
  keywords: [typescript type not assignable, typescript type mismatch]
  root_causes:
    - The value may be undefined or has another shape, or two versions of one types package are installed
  fixes:
    - step: Read the last, most indented line of the error, which names the part that differs
    - step: Narrow or convert the value, or correct the declared type

- id: starter-ts-no-property
  title: TypeScript type has no such property
  category: node
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bTS(2339|2551)\b|Property ''[^'']+'' does not exist on type'
  symptoms:
    - "error TS2339: Property 'user' does not exist on type 'Request'."
    - "Type error: Property 'id' does not exist on type 'never'."
  near_misses:
    - "AttributeError: 'Request' object has no attribute 'user'"
  keywords: [property does not exist on type]
  root_causes:
    - The type is a union, was inferred too narrowly, or does not declare the property
  fixes:
    - step: Narrow the union, annotate the value, or extend the interface

- id: starter-ts-possibly-undefined
  title: TypeScript value may be null or undefined
  category: node
  severity: low
  several: true
  plain_bug: true
  pattern:
    - '\bTS(2531|2532|18047|18048)\b|is possibly ''(null|undefined)'''
  symptoms:
    - "error TS18048: 'user' is possibly 'undefined'."
    - Object is possibly 'null'.
  near_misses:
    - "TypeError: Cannot read properties of undefined (reading 'id')"
  keywords: [object is possibly undefined, strict null checks]
  root_causes:
    - The type allows an absent value, and the code does not handle it
  fixes:
    - step: Decide whether it can really be absent; then return early, or use ?. or ??

- id: starter-react-hook-call
  title: React hook called in the wrong place
  category: node
  severity: medium
  in_code: true
  pattern:
    - 'Invalid hook call|Hooks can only be called inside|Rendered (more|fewer) hooks than|change in the order of Hooks|Cannot read properties of null \(reading ''use(State|Context|Ref|Effect|Memo)'''
  symptoms:
    - 'Error: Invalid hook call. Hooks can only be called inside of the body of a function component.'
    - 'Error: Rendered more hooks than during the previous render.'
  near_misses:
    - 'remote: pre-receive hook declined'
  keywords: [invalid hook call, rules of hooks, two copies of react]
  root_causes:
    - A hook is called conditionally or outside a component
    - The bundle has two copies of React
  fixes:
    - step: Look for a second copy
      command: npm ls react react-dom
    - step: Call hooks at the top of the component, before any return

- id: starter-react-render-loop
  title: React renders without end
  category: node
  severity: medium
  plain_bug: true
  pattern:
    - 'Maximum update depth exceeded|Too many re-renders'
  symptoms:
    - 'Error: Maximum update depth exceeded.'
    - 'Error: Too many re-renders. React limits the number of renders to prevent an infinite loop.'
  near_misses:
    - 'RangeError: Maximum call stack size exceeded'
  keywords: [react infinite render loop, useeffect loops]
  root_causes:
    - State is set during rendering, or by an effect whose dependencies change on each render
  fixes:
    - step: Find the setter in the component stack; look for onClick={f()} and for objects among an effect's dependencies
    - step: Pass a function as the handler, and keep the dependencies stable

- id: starter-react-hydration
  title: Server and browser rendered different HTML
  category: node
  severity: medium
  in_code: true
  pattern:
    - 'Hydration failed because|Text content (does not match server-rendered|did not match)|error while hydrating|Minified React error #(418|423|425)|Hydration completed but contains mismatches|A tree hydrated but'
  symptoms:
    - 'Error: Hydration failed because the initial UI does not match what was rendered on the server.'
    - 'Error: Text content does not match server-rendered HTML.'
  near_misses:
    - 'Error: Too many re-renders.'
  keywords: [hydration mismatch, next.js hydration error]
  root_causes:
    - Rendering depends on the time, locale, randomness or window
    - The HTML is wrongly nested, or a browser extension changes it
  fixes:
    - step: Run the development build, without extensions, to see the element that differs
    - step: Move browser-only values into an effect, and correct the nesting

- id: starter-browser-missing
  title: The test browser is missing or does not match its driver
  category: node
  severity: medium
  pattern:
    - 'Executable doesn''t exist at \S*(playwright|chrom|firefox|webkit)|Could not find (Chrome|Chromium|expected browser)|Host system is missing dependencies to run browsers|version of ChromeDriver only supports|driver'' executable needs to be in PATH|cannot find Chrome binary'
  symptoms:
    - "browserType.launch: Executable doesn't exist at /root/.cache/ms-playwright/chromium-1140/chrome-linux/chrome"
    - 'Error: Could not find Chrome (ver. 131.0.6778.85).'
    - 'SessionNotCreatedException: This version of ChromeDriver only supports Chrome version 114'
  near_misses:
    - 'bash: chrome: command not found'
  keywords: [playwright browser not installed, puppeteer cannot find chrome, chromedriver version mismatch]
  values:
    - '(?P<puppeteer>Could not find (?:Chrome|Chromium|expected browser))|(?P<by_python>^\W*playwright install|playwright\._impl)|(?P<selenium>ChromeDriver|driver'' executable|Chrome binary)'
  root_causes:
    - The browser was not downloaded for this user, or the library or browser has been upgraded since
  fixes:
    - step: For Playwright, install the browsers of this version
      when: '!puppeteer !selenium !by_python'
      command: npx playwright install --with-deps
    - step: Install the browsers of this version of Playwright
      when: by_python
      command: python3 -m playwright install --with-deps
    - step: Install the browser of this version
      when: puppeteer
      command: npx puppeteer browsers install chrome
    - step: 'Install Chrome, and take the old driver off the PATH: Selenium 4.6 and later fetches the one that fits'
      when: selenium

- id: starter-test-timeout
  title: An asynchronous test timed out
  category: node
  severity: low
  several: true
  plain_bug: true
  pattern:
    - 'Exceeded timeout of \d+ ?ms for a (test|hook)|Async callback was not invoked within|Test (timed out in|timeout of) \d+ ?ms( exceeded)?|Timeout of \d+ms exceeded\. For async tests'
  symptoms:
    - 'thrown: "Exceeded timeout of 5000 ms for a test.'
    - 'Error: Test timed out in 5000ms.'
    - 'Error: Timeout of 2000ms exceeded. For async tests and hooks, ensure "done()" is called'
  near_misses:
    - 'AxiosError: timeout of 5000ms exceeded'
  keywords: [jest test timeout, async test never finishes]
  root_causes:
    - A promise never settles, done is not called, or fake timers are not advanced
  fixes:
    - step: Run that test alone and find the await that does not return
    - step: Resolve or mock it; raise the timeout only if the work is really that slow

- id: starter-eslint-flat-config
  title: ESLint 9 finds no eslint.config.js
  category: node
  severity: low
  pattern:
    - 'couldn''t find an eslint\.config|ESLint couldn''t find a configuration file|eslintrc format rather than flat config'
  symptoms:
    - ESLint couldn't find an eslint.config.(js|mjs|cjs) file.
  near_misses:
    - 1:7  error  'x' is assigned a value but never used  no-unused-vars
  keywords: [eslint flat config, eslintrc ignored]
  root_causes:
    - Since version 9, ESLint reads the flat eslint.config.js, and not .eslintrc
  fixes:
    - step: In version 9, keep reading .eslintrc until you convert it to a flat eslint.config.js
      when: eslintrc
      command: export ESLINT_USE_FLAT_CONFIG=false
    - step: Convert it with npx @eslint/migrate-config and the file's name
      when: eslintrc
    - step: Create an eslint.config.js; if the project has an .eslintrc file, npx @eslint/migrate-config converts that
      when: '!eslintrc'
      command: npm init @eslint/config@latest

- id: starter-prettier-format
  title: Files are not formatted as Prettier wants
  category: node
  severity: low
  plain_bug: true
  pattern:
    - 'Code style issues (were )?found in'
  symptoms:
    - '[warn] Code style issues found in 2 files. Run Prettier with --write to fix.'
  near_misses:
    - All matched files use Prettier code style!
  keywords: [prettier check fails]
  root_causes:
    - The formatter was not run, or CI has another version of it
  fixes:
    - step: Format them, and commit the result
      command: npx prettier --write .

- id: starter-jest-environment
  title: The tests' browser environment is not installed
  category: node
  severity: low
  pattern:
    - 'Test environment jest-environment-jsdom cannot be found|Cannot find dependency ''(jsdom|happy-dom|@vitest/coverage-\w+)'''
  symptoms:
    - Test environment jest-environment-jsdom cannot be found. Make sure the testEnvironment configuration option points to an existing node module.
  near_misses:
    - 'ReferenceError: document is not defined'
  keywords: [jest jsdom environment missing]
  values:
    - '(?P<package>jest-environment-jsdom)|dependency ''(?P<package_>[^'']+)'''
  root_causes:
    - Jest, since version 28, and Vitest leave it to a separate package
  fixes:
    - step: Install it
      command: npm install --save-dev <package>

- id: starter-prisma-generate
  title: The Prisma client has not been generated
  category: node
  severity: low
  pattern:
    - '@prisma/client did not initialize yet|Cannot find module ''\.prisma/client|could not locate the Query Engine for runtime'
  symptoms:
    - 'Error: @prisma/client did not initialize yet. Please run "prisma generate" and try to import it again.'
  near_misses:
    - "Error: P1001: Can't reach database server"
  keywords: [prisma client not initialised]
  root_causes:
    - It is generated from the schema for one system, and an install or a copy of node_modules loses it
  fixes:
    - step: Generate it, here and in the build
      command: npx prisma generate

- id: starter-next-no-build
  title: Next.js has no production build
  category: node
  severity: low
  pattern:
    - 'Could not find a production build in'
  symptoms:
    - "Error: Could not find a production build in the '.next' directory."
  near_misses:
    - "Error: Cannot find module 'next'"
  keywords: [next start without build]
  root_causes:
    - next start serves what next build made
  fixes:
    - step: Build first, or use next dev
      command: npm run build

- id: starter-ts-config
  title: tsconfig.json does not suit the code
  category: node
  severity: low
  several: true
  pattern:
    - '\bTS(17004|6142|18003|1259|2802|1378|1343|2550|2583|5110)\b'
  symptoms:
    - "error TS17004: Cannot use JSX unless the '--jsx' flag is provided."
    - "error TS18003: No inputs were found in config file '/app/tsconfig.json'."
  near_misses:
    - "error TS2322: Type 'string' is not assignable to type 'number'."
  keywords: [tsconfig jsx flag, tsconfig target too old, no inputs found]
  root_causes:
    - The option that the message names is unset or too old. Given file names, tsc does not read tsconfig.json at all
  fixes:
    - step: See the options in force
      command: npx --no-install tsc --showConfig
    - step: 'Set the one that is named: jsx, include, esModuleInterop, target, lib or module'
