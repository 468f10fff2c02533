- starter: node-module-not-found
  tools: node npm
  given: package; put app.js 'require("ms")'
  run: node app.js

- starter: node-module-not-found
  tools: pnpm
  given: 'package ''"dependencies": {"ms": "2"}''; pnpm install --lockfile-only; put app.js ''require("ms")'''
  run: node app.js
  fix: [The project lists it]
  then: node app.js && test -d node_modules/.pnpm

- starter: node-module-not-found
  tools: node
  given: put util.js ''; put app.mjs 'import "./util"'
  run: node app.mjs
  fix:
    - An ES module: put app.mjs 'import "./util.js"'

- starter: node-import-outside-module
  tools: node npm
  given: 'package ''"type": "commonjs"''; put app.js ''import fs from "fs"'''
  run: node app.js
  fix: [Name the file]

- starter: node-commonjs-in-esm
  tools: node
  asked: true
  given: put app.mjs 'const fs = require("fs")'
  run: node app.mjs
  fix:
    - Use import: put app.mjs 'import fs from "fs"'

- starter: node-json-import
  tools: node
  given: put data.json {}; put app.mjs 'import data from "./data.json"'
  run: node app.mjs
  fix:
    - End the import: 'put app.mjs ''import data from "./data.json" with { type: "json" }'''

- starter: node-heap
  tools: node
  given: ulimit -c 0; export NODE_OPTIONS=--max-old-space-size=16; put app.js 'rows = []; for (let i = 0; i < 2e6; i++) rows.push({i})'
  run: node app.js
  fix: [See the limit, Raise]

- starter: node-openssl
  tools: node
  given: put build.js 'require("crypto").createHash("md4")'
  run: node build.js
  fix: [As a stopgap]

- starter: npm-tool-missing
  tools: npm
  given: 'package ''"bin": {"mocha": "cli.js"}'' runner; script runner/cli.js ''#!/bin/sh''; package ''"scripts": {"test": "mocha"}, "devDependencies": {"runner": "file:runner"}'''
  run: npm test
  fix: [Install the project's]

- starter: npm-missing-script
  tools: npm
  given: 'package ''"scripts": {"start": "true"}'''
  run: npm run dev
  fix:
    - List
    - Run it from: npm pkg set scripts.dev=true

- starter: npm-no-package-json
  tools: npm
  given: 'package ''"scripts": {"test": "true"}'' web'
  run: npm test
  fix:
    - Find
    - Run the command: cd web

- starter: npm-lockfile
  tools: npm
  given: 'package; npm install; package ''"dependencies": {"ms": "2"}'''
  run: npm ci
  fix: [Install with]

- starter: npm-lockfile
  tools: yarn
  given: 'package ''"dependencies": {"lib": "file:lib"}''; package '''' lib; package '''' more; yarn install; package ''"dependencies": {"lib": "file:lib", "more": "file:more"}'''
  run: yarn install --frozen-lockfile
  fix: [Install with]

- starter: npm-lockfile
  tools: bun
  given: 'package ''"dependencies": {"lib": "file:lib"}''; package '''' lib; package '''' more; bun install; package ''"dependencies": {"lib": "file:lib", "more": "file:more"}'''
  run: bun install --frozen-lockfile
  fix: [Install with]

- starter: npm-peer-conflict
  tools: npm
  given: 'package ''"dependencies": {"react": "17.0.2", "use-sync-external-store": "1.2.0", "react-dom": "18.2.0"}'''
  run: npm install
  then: test -d node_modules/react-dom

- starter: npm-no-such-package
  tools: npm
  given: 'package ''"dependencies": {"ms": "99"}'''
  run: npm install
  fix:
    - See the registry
    - Correct: npm pkg set dependencies.ms=2

- starter: npm-global-permission
  tools: npm
  unprivileged: true
  given: package '' tool; mkdir -m 555 ~/system; npm config set prefix ~/system
  run: npm install --global ./tool
  fix: [For a global install]

- starter: npm-wrong-manager
  tools: npm pnpm
  given: 'package ''"dependencies": {"lib": "workspace:*"}''; package '''' lib; put pnpm-workspace.yaml ''packages: [lib]'''
  run: npm install
  fix: [Install with]
  then: test -e node_modules/lib

- starter: pnpm-workspace-root
  tools: pnpm
  given: "package; package '' lib; package '' web; put pnpm-workspace.yaml 'packages: [lib, web]'"
  run: pnpm add ms
  fix: ['Or, if the root']
  then: test -e node_modules/ms

- starter: npm-package-json-invalid
  tools: npm
  given: 'put package.json ''{"name": "shop",}'''
  run: npm install
  fix:
    - Find the line: package

- starter: eslint-flat-config
  tools: eslint
  given: put .eslintrc.json {}; put app.js 'var x'
  run: eslint app.js

- starter: ts-missing-types
  tools: tsc npm
  given: 'package ''"dependencies": {"ms": "2.1.3"}''; npm install; put app.ts ''import ms = require("ms")''; put tsconfig.json ''{"compilerOptions": {"strict": true, "noEmit": true, "lib": ["es5"], "module": "commonjs"}}'''
  run: tsc
  fix: [Install its types]

- starter: prettier-format
  tools: npm
  given: package; npm install prettier; put app.js 'x=1'
  run: npx prettier --check .
  fix: [Format]
