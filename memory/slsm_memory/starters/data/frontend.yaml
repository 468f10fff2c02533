# TypeScript, bundlers, React and browser tests.

- id: starter-bundler-unresolved
  title: The bundler cannot resolve an import
  category: node
  severity: medium
  several: true
  pattern:
    - 'Module not found: (Error: )?Can''t resolve|Failed to resolve import|\[ERROR\] Could not resolve "|Could not resolve "[^"]+" from|Unable to resolve module'
  symptoms:
    - "Module not found: Error: Can't resolve './Button' in '/app/src'"
    - '[vite]: Rollup failed to resolve import "axios" from "/app/src/api.ts".'
    - '[ERROR] Could not resolve "react"'
    - 'error: Unable to resolve module ./App from /app/index.js'
  near_misses:
    - 'curl: (6) Could not resolve host: example.com'
  keywords: [webpack cannot resolve module, vite failed to resolve import]
  root_causes:
    - The package is not installed, or an alias is known only to tsconfig.json
    - The file name differs in letter case, which matters on Linux
    - Browser code imports a Node module such as fs
  fixes:
    - step: Check the package, or the file's exact name
      command: npm ls <package>; git ls-files | grep -i <name>
    - step: Install it, correct the path, or give the bundler the alias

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
    - step: See which file is named, and whether a rule in module.rules includes it
    - step: Add the loader, transpile that dependency, or upgrade webpack

- id: starter-ts-missing-types
  title: TypeScript cannot find a module or its types
  category: node
  severity: medium
  several: true
  pattern:
    - '\bTS(2307|7016|2688)\b|or its corresponding type declarations|Could not find a declaration file for module|Do you need to install type definitions'
  symptoms:
    - "src/app.ts(1,21): error TS2307: Cannot find module 'express' or its corresponding type declarations."
    - "error TS7016: Could not find a declaration file for module 'lodash'."
  near_misses:
    - "Error: Cannot find module 'express'"
  keywords: [typescript cannot find module, missing type declarations]
  root_causes:
    - The package or its @types package is not installed
    - moduleResolution or paths in tsconfig.json does not suit the project
  fixes:
    - step: See where the compiler looks
      command: npx tsc --noEmit --traceResolution | grep <module>
    - step: Install the types
      command: npm install --save-dev @types/<package>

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
    - step: See which type the error names, and where it comes from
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
  several: true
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
  several: true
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
  several: true
  pattern:
    - 'Executable doesn''t exist at|Could not find (Chrome|Chromium|expected browser)|Host system is missing dependencies to run browsers|version of ChromeDriver only supports|driver'' executable needs to be in PATH|cannot find Chrome binary'
  symptoms:
    - "browserType.launch: Executable doesn't exist at /root/.cache/ms-playwright/chromium-1140/chrome-linux/chrome"
    - 'Error: Could not find Chrome (ver. 131.0.6778.85).'
    - 'SessionNotCreatedException: This version of ChromeDriver only supports Chrome version 114'
  near_misses:
    - 'bash: chrome: command not found'
  keywords: [playwright browser not installed, puppeteer cannot find chrome, chromedriver version mismatch]
  root_causes:
    - The browser was not downloaded for this user, or the library or browser has been upgraded since
  fixes:
    - step: See which path or version the message asks for
    - step: Install the browser for this version; Selenium 4.6 and later fetches its own driver
      command: npx playwright install --with-deps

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
