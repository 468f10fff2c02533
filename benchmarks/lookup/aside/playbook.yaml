patterns:
- id: slsm-001
  fingerprint: fx-stale
  pattern: fx snapshot is \d+h old, refusing to convert
  severity: high
  category: billing
  title: Exchange rates are out of date
  symptoms:
  - fx snapshot is 31h old, refusing to convert EUR to SEK
  root_causes:
  - The rates-pull job skips bank holidays and does not catch up
  fixes:
  - step: Pull the rates by hand
    command: bin/rates-pull --force
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-002
  fingerprint: price-refresh
  pattern: could not refresh price list
  severity: medium
  category: catalog
  title: Supplier's price list is not published yet
  symptoms:
  - 'could not refresh price list: supplier feed has no rows for today'
  root_causes:
  - The supplier uploads after 06:00 on Mondays
  fixes:
  - step: Run the refresh again after 07:00
    command: make refresh-prices
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-003
  fingerprint: carrier-manifest
  pattern: cannot add parcel .* manifest \S+ is already sealed
  severity: medium
  category: warehouse
  title: Carrier manifest was closed too early
  symptoms:
  - cannot add parcel 00340771 because manifest MF-0912 is already sealed
  root_causes:
  - End of day was run before the last packing wave
  fixes:
  - step: Open a supplementary manifest
    command: shipctl manifest open --supplement
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-004
  fingerprint: tiles-db
  pattern: database "tiles" does not exist
  severity: high
  category: database
  title: Map tile database was never created
  symptoms:
  - 'FATAL:  database "tiles" does not exist'
  root_causes:
  - The dev stack creates only the main database
  fixes:
  - step: Create and seed it
    command: createdb tiles && make seed-tiles
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-005
  fingerprint: entitle-403
  pattern: entitlements answered 403
  severity: medium
  category: services
  title: Entitlements service rejects our caller
  symptoms:
  - entitlements answered 403 to GET /v2/grants
  root_causes:
  - A new service is missing from the callers list
  fixes:
  - step: Add it to entitlements/callers.yaml and deploy
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-006
  fingerprint: flag-missing
  pattern: unknown flag "checkout_v3"
  severity: medium
  category: config
  title: Flag checkout_v3 is not seeded locally
  symptoms:
  - 'switchboard: unknown flag "checkout_v3"'
  root_causes:
  - That flag was made in the console and is not in the seed file
  fixes:
  - step: Copy it from staging
    command: switchboard copy checkout_v3 --from staging
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-007
  fingerprint: tenant-shard
  pattern: tenant \S+ is not assigned to a shard
  severity: medium
  category: services
  title: Tenant has no shard yet
  symptoms:
  - 'ShardMapError: tenant t_8841 is not assigned to a shard'
  root_causes:
  - Sign-up finished but the placement job failed
  fixes:
  - step: Place the tenant
    command: atlasctl place TENANT
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-008
  fingerprint: keyring-epoch
  pattern: sealed with key epoch \d+, newest known is \d+
  severity: medium
  category: security
  title: Worker holds an old keyring
  symptoms:
  - 'lockbox: record sealed with key epoch 14, newest known is 13'
  root_causes:
  - Workers load the keyring only at start, and it was rotated since
  fixes:
  - step: Restart the workers
    command: fleet restart workers
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-009
  fingerprint: canary-budget
  pattern: 'canary verdict INCONCLUSIVE: only \d+ of \d+ required samples'
  severity: medium
  category: deploy
  title: Canary judged on too little traffic
  symptoms:
  - 'canary verdict INCONCLUSIVE: only 112 of 500 required samples'
  root_causes:
  - At night the canary's share gets too few requests
  fixes:
  - step: Send it synthetic traffic
    command: shipit canary --replay
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-010
  fingerprint: fixture-pack
  pattern: fixture pack v\d+ predates schema
  severity: medium
  category: test
  title: Fixture pack is older than the schema
  symptoms:
  - 'RuntimeError: fixture pack v41 predates schema v44'
  root_causes:
  - The cached pack is not refreshed on pull
  fixes:
  - step: Fetch the current pack
    command: scripts/fixtures sync
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-011
  fingerprint: i18n-missing
  pattern: \d+ message ids have no translation in
  severity: medium
  category: build
  title: Translations missing at release build
  symptoms:
  - 'phrasecheck: 7 message ids have no translation in fi-FI'
  root_causes:
  - New strings were merged after the last translation pull
  fixes:
  - step: Pull the translations
    command: npm run phrases:pull
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-012
  fingerprint: crm-column
  pattern: 'KeyError: ''account_tier'''
  severity: medium
  category: data
  title: CRM export lost its account_tier column
  symptoms:
  - 'KeyError: ''account_tier'''
  root_causes:
  - The saved CRM report was edited and the column is now called Tier
  fixes:
  - step: Restore the report's shared layout and export again
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-013
  fingerprint: outbox-poison
  pattern: 'relay halted at offset \d+: no schema registered for'
  severity: high
  category: messaging
  title: Outbox relay stuck on one event
  symptoms:
  - 'outbox relay halted at offset 902114: no schema registered for OrderSplit.v2'
  root_causes:
  - The producer was deployed before its event schema
  fixes:
  - step: Register the schemas; the relay goes on by itself
    command: make publish-schemas
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-014
  fingerprint: lab-barcode
  pattern: index collision in lane \d
  severity: medium
  category: lab
  title: Sample sheet repeats an index pair
  symptoms:
  - 'demux: index collision in lane 2: samples S14 and S31 differ by 1 base'
  root_causes:
  - Two kits with overlapping indexes were pooled
  fixes:
  - step: Split the reads allowing no mismatch
    command: demux --mismatches 0
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-015
  fingerprint: asset-guid
  pattern: 'cook failed: guid \w+ is claimed by both'
  severity: medium
  category: build
  title: Two game assets share a GUID
  symptoms:
  - 'cook failed: guid 7c1e90aa is claimed by both props/crate.mesh and props/crate_old.mesh'
  root_causes:
  - An asset was copied outside the editor together with its sidecar file
  fixes:
  - step: Give the copy a new GUID
    command: forge reguid PATH
  feedback:
    helpful: 0
    harmful: 0
