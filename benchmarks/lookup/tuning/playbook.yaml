patterns:
- id: slsm-001
  fingerprint: ledger-period
  pattern: 'PeriodClosedError: cannot post to \d{4}-\d{2}'
  severity: high
  category: billing
  title: Posting into a closed ledger period
  symptoms:
  - 'ledger.errors.PeriodClosedError: cannot post to 2025-03, the period was closed on 2025-04-04'
  root_causes:
  - A late credit note carries its invoice's date
  fixes:
  - step: Post it into the open period
    command: ledgerctl repost --into current
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-002
  fingerprint: invoice-gap
  pattern: 'invoice sequence gap: expected'
  severity: high
  category: billing
  title: Gap in the invoice numbers
  symptoms:
  - 'invoice sequence gap: expected INV-20418, found INV-20420'
  root_causes:
  - A rolled-back batch used up a number
  fixes:
  - step: Record a voided invoice for each missing number
    command: bin/void-gaps
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-003
  fingerprint: payout-cutoff
  pattern: 'payout batch \S+ rejected: submitted after cut-off'
  severity: high
  category: payments
  title: Payout file missed the bank's cut-off
  symptoms:
  - 'payout batch PB-7731 rejected: submitted after cut-off (16:30 CET)'
  root_causes:
  - Approval came too late for same-day settlement
  fixes:
  - step: Move the batch to the next banking day
    command: payouts redate --next-banking-day
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-004
  fingerprint: psp-422
  pattern: tillgate capture returned 422
  severity: high
  category: payments
  title: Tillgate refuses a capture
  symptoms:
  - tillgate capture returned 422 for order 88213
  root_causes:
  - 'The authorisation lapsed: it lasts seven days and the order shipped later'
  fixes:
  - step: Authorise again, then capture
    command: bin/reauth ORDER
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-005
  fingerprint: tax-region
  pattern: no tax table for region 'ES-CN'
  severity: high
  category: billing
  title: No tax table for the Canary Islands
  symptoms:
  - 'TaxLookupError: no tax table for region ''ES-CN'''
  root_causes:
  - The Canary Islands are outside the VAT area and need the IGIC table
  fixes:
  - step: Load that table
    command: bin/load-tax igic
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-006
  fingerprint: sku-orphan
  pattern: variant \S+ references unknown parent
  severity: medium
  category: catalog
  title: Variant imported before its parent product
  symptoms:
  - 'import aborted: variant TS-204-XL references unknown parent TS-204'
  root_causes:
  - The export from the product system is sorted by change date
  fixes:
  - step: Import in two passes
    command: catalog import --parents-first
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-007
  fingerprint: search-alias
  pattern: alias products_live has no backing index
  severity: medium
  category: search
  title: Product search alias points nowhere
  symptoms:
  - 'finder: alias products_live has no backing index'
  root_causes:
  - A reindex died between dropping the old index and the swap
  fixes:
  - step: Point the alias at the newest complete index
    command: finderctl promote --latest
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-008
  fingerprint: stock-negative
  pattern: 'NegativeStock: bin'
  severity: medium
  category: warehouse
  title: Reservation would take stock below zero
  symptoms:
  - 'stockroom.NegativeStock: bin A-14-3 would drop to -2 for SKU 55102'
  root_causes:
  - A cycle count was booked while picks were open
  fixes:
  - step: Replay the open picks on top of the count
    command: stockroom reconcile --bin BIN
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-009
  fingerprint: label-printer
  pattern: printer dock-2 did not acknowledge
  severity: medium
  category: warehouse
  title: Dock label printer does not answer
  symptoms:
  - 'labeld: printer dock-2 did not acknowledge job 4471 within 10s'
  root_causes:
  - The dock-2 printer takes a new address after each power cut
  fixes:
  - step: Find it again
    command: labeld rediscover dock-2
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-010
  fingerprint: route-matrix
  pattern: 'no feasible tour for depot \w+: \d+ stops outside every shift'
  severity: medium
  category: routing
  title: Route planner finds no feasible tour
  symptoms:
  - 'planner: no feasible tour for depot north: 4 stops outside every shift'
  root_causes:
  - Delivery windows were sold past the end of the late shift
  fixes:
  - step: Add an overflow shift and plan again
    command: planner run --overflow
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-011
  fingerprint: pricing-refused
  pattern: '127\.0\.0\.1:7410: connect: connection refused'
  severity: medium
  category: services
  title: Local pricing stub is not running
  symptoms:
  - 'dial tcp 127.0.0.1:7410: connect: connection refused'
  root_causes:
  - The pricing stub is not part of make up
  fixes:
  - step: Start it
    command: make stub-pricing
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-012
  fingerprint: deploy-freeze
  pattern: 'shipit: refusing to deploy .* change freeze'
  severity: medium
  category: deploy
  title: Deploy blocked by the freeze calendar
  symptoms:
  - 'shipit: refusing to deploy storefront to prod during change freeze (ends 2025-12-02 09:00)'
  root_causes:
  - The date lies in a freeze window
  fixes:
  - step: Wait, or get an exception from the on-call lead
    command: shipit request-exception
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-013
  fingerprint: preview-slots
  pattern: all \d+ preview slots are leased
  severity: medium
  category: deploy
  title: No free preview environment
  symptoms:
  - 'previewd: all 12 preview slots are leased'
  root_causes:
  - Closed pull requests keep their lease for a week
  fixes:
  - step: Release those leases
    command: previewctl reap --closed
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-014
  fingerprint: codegen-drift
  pattern: contract hash \w+ does not match generated
  severity: medium
  category: build
  title: Generated clients are behind the contract
  symptoms:
  - 'wiregen: contract hash 9be1c04 does not match generated 51aa7f2 in clients/orders'
  root_causes:
  - The contract changed and the clients were not generated again
  fixes:
  - step: Generate them
    command: make wire
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-015
  fingerprint: dwh-watermark
  pattern: upstream partition orders_clean/dt=\S+ is not marked complete
  severity: medium
  category: data
  title: Revenue rollup started before its input
  symptoms:
  - 'rollup_revenue: upstream partition orders_clean/dt=2025-06-11 is not marked complete'
  root_causes:
  - The cleaning job overran its slot
  fixes:
  - step: Run the rollup again once the marker is there
    command: flow rerun rollup_revenue
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-016
  fingerprint: feature-skew
  pattern: model expects \d+ features but the store served \d+
  severity: medium
  category: ml
  title: Ranker and feature store disagree on the feature set
  symptoms:
  - 'ranker: model expects 148 features but the store served 151'
  root_causes:
  - A feature view was published before the model was trained on it
  fixes:
  - step: Pin the view to the model's version
    command: featctl pin ranker
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-017
  fingerprint: mail-suppressed
  pattern: recipient domain \S+ is not on the staging allow-list
  severity: high
  category: messaging
  title: Test mail held by the staging allow-list
  symptoms:
  - 'postroom: dropped message m_71c2, recipient domain example.org is not on the staging allow-list'
  root_causes:
  - Staging sends only to listed domains
  fixes:
  - step: Use a catch-all test address, or list the domain in postroom/allow.txt
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-018
  fingerprint: meter-clock
  pattern: reading from meter \w+ is \d+s ahead of server time
  severity: medium
  category: devices
  title: Meter readings dated in the future
  symptoms:
  - 'ingest: reading from meter M40917 is 3604s ahead of server time'
  root_causes:
  - Firmware 2.3 applies summer time twice
  fixes:
  - step: Push a clock sync
    command: meterctl timesync METER
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-019
  fingerprint: ota-slot
  pattern: slot B is still marked trial
  severity: medium
  category: devices
  title: Gateway cannot update while a trial boot is pending
  symptoms:
  - 'ota: cannot stage 4.18.2, slot B is still marked trial'
  root_causes:
  - The last update was never confirmed
  fixes:
  - step: Confirm the running image
    command: gwctl commit-boot
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-020
  fingerprint: hil-rig
  pattern: rig \S+ is claimed by job \d+
  severity: medium
  category: test
  title: Hardware test rig is still claimed
  symptoms:
  - 'benchd: rig hil-03 is claimed by job 55120 (last heartbeat 47m ago)'
  root_causes:
  - A cancelled job does not give the rig back
  fixes:
  - step: Release it
    command: benchctl release --stale
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-021
  fingerprint: claims-provider
  pattern: clearing house rejected claim \S+ with code R217
  severity: medium
  category: claims
  title: Claim bounced for a missing referral
  symptoms:
  - clearing house rejected claim C-553190 with code R217
  root_causes:
  - R217 means the referral number is empty; the old intake form does not ask for it
  fixes:
  - step: Fill it from the booking and resubmit
    command: claims fix-referral CLAIM
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-022
  fingerprint: render-font
  pattern: font face "Harbour Sans" is not registered
  severity: medium
  category: documents
  title: Statement PDFs lack the brand font
  symptoms:
  - 'inkpress: font face "Harbour Sans" is not registered'
  root_causes:
  - The licensed font is not in the repository
  fixes:
  - step: Fetch the private assets
    command: make brand-assets
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-023
  fingerprint: transcode-ladder
  pattern: 'EmptyLadder: no rendition fits source'
  severity: medium
  category: media
  title: Source video is smaller than the lowest rendition
  symptoms:
  - 'reel.EmptyLadder: no rendition fits source 320x180'
  root_causes:
  - The standard ladder starts at 360p and never scales up
  fixes:
  - step: Use the archive preset
    command: reel retry --preset archive
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-024
  fingerprint: pint-offset
  pattern: OffsetUnitCalculusError
  severity: medium
  category: libraries
  title: Arithmetic on Celsius quantities in pint
  symptoms:
  - 'pint.errors.OffsetUnitCalculusError: Ambiguous operation with offset unit (degree_Celsius).'
  root_causes:
  - The sensor loader returns absolute temperatures and the caller scales them
  fixes:
  - step: Convert to kelvin first with thermo.as_kelvin()
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-025
  fingerprint: shapely-ring
  pattern: 'TopologyException: side location conflict'
  severity: medium
  category: libraries
  title: Delivery zone polygon crosses itself
  symptoms:
  - 'shapely.errors.GEOSException: TopologyException: side location conflict at 18.0712 59.3251'
  root_causes:
  - A zone drawn in the admin map has a self-intersection
  fixes:
  - step: Mend the zones
    command: bin/zones repair
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-026
  fingerprint: de-kostenstelle
  pattern: Kostenstelle \d+ ist für Buchungen gesperrt
  severity: high
  category: billing
  title: Kostenstelle ist gesperrt
  symptoms:
  - 'Export abgebrochen: Kostenstelle 4710 ist für Buchungen gesperrt'
  root_causes:
  - Die Kostenstelle wurde zum Jahreswechsel geschlossen
  fixes:
  - step: Auf die Nachfolgerin umbuchen
    command: fibu umbuchen --nachfolger
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-027
  fingerprint: fr-bulletin
  pattern: aucune convention collective pour le contrat
  severity: medium
  category: payroll
  title: Bulletin de paie sans convention collective
  symptoms:
  - 'Échec du calcul : aucune convention collective pour le contrat CT-2291'
  root_causes:
  - Le contrat a été importé sans son établissement
  fixes:
  - step: Rattacher le contrat à son établissement
    command: paie rattacher CONTRAT
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-028
  fingerprint: es-folios
  pattern: no quedan folios autorizados para la serie
  severity: high
  category: billing
  title: Se agotaron los folios de facturación
  symptoms:
  - 'Error al emitir: no quedan folios autorizados para la serie B'
  root_causes:
  - Nadie pidió un rango nuevo tras el aviso
  fixes:
  - step: Solicitar y cargar otro rango
    command: factura folios solicitar
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-029
  fingerprint: ja-closing
  pattern: 前日の在庫締め処理が未完了です
  severity: medium
  category: warehouse
  title: 在庫の日次締めが終わっていない
  symptoms:
  - 'エラー: 前日の在庫締め処理が未完了です (倉庫コード: W03)'
  root_causes:
  - 夜間バッチが棚卸し中に止まった
  fixes:
  - step: 締め処理を再実行する
    command: zaiko close --retry
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-030
  fingerprint: booking-hold
  pattern: hold \w+ lapsed before confirmation
  severity: medium
  category: bookings
  title: Seat hold ran out before payment
  symptoms:
  - 'SeatHoldExpired: hold h_93ad lapsed before confirmation (ttl 300s)'
  root_causes:
  - The bank's extra check takes longer than the hold lasts
  fixes:
  - step: Seat the paid order again
    command: boxoffice reseat ORDER
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-031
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
- id: slsm-032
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
- id: slsm-033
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
- id: slsm-034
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
- id: slsm-035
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
- id: slsm-036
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
- id: slsm-037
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
- id: slsm-038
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
- id: slsm-039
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
- id: slsm-040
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
- id: slsm-041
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
- id: slsm-042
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
- id: slsm-043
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
- id: slsm-044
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
- id: slsm-045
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
- id: slsm-046
  fingerprint: ffmpeg-odd
  pattern: (width|height) not divisible by 2
  severity: medium
  category: media
  title: H.264 needs even dimensions
  symptoms:
  - '[libx264 @ 0x55d0c8] height not divisible by 2 (1280x719)'
  root_causes:
  - Scaling with -1 gives an odd size
  fixes:
  - step: Scale with -2 instead
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-047
  fingerprint: dicom-ae
  pattern: Association Rejected.*Calling AE Title Not Recognized
  severity: medium
  category: health
  title: Scanner's AE title is not registered in the PACS
  symptoms:
  - 'Association Rejected: Result: Rejected Permanent, Source: Service User, Reason: Calling AE Title Not Recognized'
  root_causes:
  - A replaced scanner came with its default AE title
  fixes:
  - step: Register the modality
    command: pacsctl modality add
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-048
  fingerprint: certbot-challenge
  pattern: 'Invalid response from .*acme-challenge.*: 404'
  severity: medium
  category: tls
  title: ACME challenge path is not served
  symptoms:
  - 'Detail: 203.0.113.7: Invalid response from http://shop.example.com/.well-known/acme-challenge/Xk2p: 404'
  root_causes:
  - The proxy sends the challenge to the app instead of the webroot
  fixes:
  - step: Serve /.well-known from the webroot
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-049
  fingerprint: render-licence
  pattern: license checkout failed.*all \d+ seats
  severity: medium
  category: vfx
  title: Render farm has run out of licences
  symptoms:
  - 'frame 1042: license checkout failed for feature karma: all 40 seats are in use'
  root_causes:
  - Workstations keep seats overnight
  fixes:
  - step: Reclaim idle seats
    command: farmctl licences reclaim
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-050
  fingerprint: prom-order
  pattern: out of order sample
  severity: medium
  category: monitoring
  title: Two Prometheus replicas write the same series
  symptoms:
  - 'server returned HTTP status 400 Bad Request: out of order sample'
  root_causes:
  - Both replicas have the same external labels
  fixes:
  - step: Give each a replica label
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-051
  fingerprint: dbt-unique
  pattern: UPDATE/MERGE must match at most one source row
  severity: medium
  category: analytics
  title: Snapshot source has duplicate keys
  symptoms:
  - 'Database Error in snapshot customers_snap: UPDATE/MERGE must match at most one source row for each target row'
  root_causes:
  - The loader delivers a customer twice on replays
  fixes:
  - step: Deduplicate the source by its unique key
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-052
  fingerprint: clickhouse-parts
  pattern: Too many parts \(\d+
  severity: medium
  category: database
  title: Inserts are too small and parts pile up
  symptoms:
  - 'Code: 252. DB::Exception: Too many parts (300). Merges are processing significantly slower than inserts.'
  root_causes:
  - The collector inserts one row at a time into ClickHouse
  fixes:
  - step: Batch the inserts or turn on async_insert
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-053
  fingerprint: mysql-packet
  pattern: Got a packet bigger than 'max_allowed_packet'
  severity: medium
  category: database
  title: Dump has a row larger than max_allowed_packet
  symptoms:
  - 'ERROR 1153 (08S01) at line 812: Got a packet bigger than ''max_allowed_packet'' bytes'
  root_causes:
  - Attachments are stored as blobs
  fixes:
  - step: Raise max_allowed_packet on the server
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-054
  fingerprint: sim-port
  pattern: 'port-in \S+ rejected by donor: account number'
  severity: medium
  category: telecom
  title: Port-in has the wrong account number
  symptoms:
  - 'port-in PI-55120 rejected by donor: account number does not match'
  root_causes:
  - Customers give their customer id instead of the account number
  fixes:
  - step: Ask for the number on the bill and resubmit
    command: portctl resubmit
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-055
  fingerprint: sign-envelope
  pattern: 'envelope not sent: anchor .* not found'
  severity: medium
  category: legal
  title: Template's anchor text is missing from the contract
  symptoms:
  - 'envelope not sent: anchor "/sig2/" not found in contract.pdf'
  root_causes:
  - Legal's new template dropped the hidden anchor
  fixes:
  - step: Put the anchor back in the template
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-056
  fingerprint: xcode-profile
  pattern: Provisioning profile .* doesn't include the aps-environment
  severity: medium
  category: mobile
  title: Provisioning profile lacks the push capability
  symptoms:
  - 'error: Provisioning profile "Acme Dev" doesn''t include the aps-environment entitlement.'
  root_causes:
  - The profile was made before push notifications were turned on
  fixes:
  - step: Regenerate the profiles
    command: fastlane match development --force
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-057
  fingerprint: customs-hs
  pattern: 'declaration \S+ refused: commodity code \d+ is no longer valid'
  severity: medium
  category: logistics
  title: Commodity code was retired
  symptoms:
  - 'declaration D-7741 refused: commodity code 85171200 is no longer valid'
  root_causes:
  - The tariff changed on 1 January
  fixes:
  - step: Reclassify with the correlation table
    command: customsctl reclassify
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-058
  fingerprint: waage-tara
  pattern: 'Wiegung abgebrochen: Tara fehlt'
  severity: medium
  category: lager
  title: Waage ist nicht tariert
  symptoms:
  - 'Wiegung abgebrochen: Tara fehlt für Behälter B-114'
  root_causes:
  - Neue Behälter werden ohne Leergewicht angelegt
  fixes:
  - step: Leergewicht im Stamm eintragen
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-059
  fingerprint: room-rate
  pattern: push availability .* rate plan \S+ has no channel mapping
  severity: medium
  category: hotel
  title: Rate plan is not mapped to the channel
  symptoms:
  - 'could not push availability for hotel 412: rate plan FLEX2 has no channel mapping'
  root_causes:
  - Revenue managers add plans without mapping them
  fixes:
  - step: Map the plan in the channel manager
    command: chanctl map --interactive
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-060
  fingerprint: kafka-size
  pattern: RecordTooLargeException
  severity: medium
  category: messaging
  title: Kafka record exceeds the producer's size limit
  symptoms:
  - 'org.apache.kafka.common.errors.RecordTooLargeException: The message is 1730211 bytes when serialized which is larger than 1048576, which is the value of the max.request.size configuration.'
  root_causes:
  - Whole documents are put in the event
  fixes:
  - step: Store the document and send a reference
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-061
  fingerprint: irrigation-flow
  pattern: 'zone \d+ halted: no flow'
  severity: medium
  category: agriculture
  title: Zone valve opens but no water flows
  symptoms:
  - 'zone 7 halted: no flow 90s after the valve opened'
  root_causes:
  - The pump's filter is clogged
  fixes:
  - step: Backflush the filter
    command: irrictl backflush
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-062
  fingerprint: match-region
  pattern: allocation failed.*no ready servers
  severity: medium
  category: games
  title: No game servers left in the region
  symptoms:
  - 'match 77120: allocation failed in eu-west: no ready servers in the fleet'
  root_causes:
  - The fleet's buffer is too small for evening peaks
  fixes:
  - step: Raise the buffer
    command: fleetctl scale --buffer 20
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-063
  fingerprint: es-fields
  pattern: Limit of total fields \[\d+\].*exceeded
  severity: medium
  category: search
  title: Index has too many mapped fields
  symptoms:
  - 'illegal_argument_exception: Limit of total fields [1000] has been exceeded'
  root_causes:
  - User-defined keys are mapped dynamically
  fixes:
  - step: Map the attributes as flattened and reindex
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-064
  fingerprint: vault-sealed
  pattern: Vault is sealed
  severity: medium
  category: secrets
  title: Vault is sealed after a restart
  symptoms:
  - 'Error making API request. Code: 503. Errors: * Vault is sealed'
  root_causes:
  - The dev cluster has no auto-unseal
  fixes:
  - step: Unseal it
    command: vault operator unseal
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-065
  fingerprint: torch-device
  pattern: Expected all tensors to be on the same device
  severity: medium
  category: ml
  title: Batch was left on the CPU
  symptoms:
  - 'RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!'
  root_causes:
  - The input tensor is not moved to the model's device
  fixes:
  - step: Call .to(device) on the batch
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-066
  fingerprint: library-marc
  pattern: 'record \d+ skipped: leader says MARC-8'
  severity: medium
  category: library
  title: Vendor's MARC file is not UTF-8
  symptoms:
  - 'import: record 311 skipped: leader says MARC-8 but the profile expects UTF-8'
  root_causes:
  - One vendor still ships MARC-8
  fixes:
  - step: Convert the file
    command: yaz-marcdump -f MARC-8 -t UTF-8 -o marc in.mrc
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-067
  fingerprint: latex-unicode
  pattern: Unicode character .* not set up for use with LaTeX
  severity: medium
  category: docs
  title: pdflatex meets a character it does not know
  symptoms:
  - '! LaTeX Error: Unicode character ≥ (U+2265) not set up for use with LaTeX.'
  root_causes:
  - Pandoc uses pdflatex by default
  fixes:
  - step: Build with xelatex
    command: pandoc --pdf-engine=xelatex
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-068
  fingerprint: crew-rest
  pattern: cannot publish roster.*minimum rest
  severity: medium
  category: aviation
  title: Roster breaks the minimum rest
  symptoms:
  - 'cannot publish roster 2025-W14: crew member 5512 gets 9h, below the minimum rest of 12h'
  root_causes:
  - A delayed inbound flight shortened the layover
  fixes:
  - step: Swap in a reserve
    command: rosterctl swap --reserve
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-069
  fingerprint: esp-boot
  pattern: Failed to connect to ESP32.*Wrong boot mode
  severity: medium
  category: embedded
  title: Board is not in download mode
  symptoms:
  - 'A fatal error occurred: Failed to connect to ESP32: Wrong boot mode detected (0x13)! The chip needs to be in download mode.'
  root_causes:
  - Revision B has no auto-reset circuit
  fixes:
  - step: Hold BOOT while flashing
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-070
  fingerprint: gpg-tty
  pattern: 'signing failed: Inappropriate ioctl'
  severity: medium
  category: tooling
  title: gpg has no terminal to ask for the passphrase
  symptoms:
  - 'gpg: signing failed: Inappropriate ioctl for device'
  root_causes:
  - GPG_TTY is not set, so pinentry cannot prompt
  fixes:
  - step: Tell gpg about the terminal
    command: export GPG_TTY=$(tty)
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-071
  fingerprint: ad-creative
  pattern: 'creative \d+ disapproved: insecure'
  severity: medium
  category: advertising
  title: Creative has no secure tracking pixel
  symptoms:
  - 'creative 90412 disapproved: insecure tracking pixel (http)'
  root_causes:
  - The agency's template still uses http
  fixes:
  - step: Rewrite the pixel to https and resubmit
    command: adctl creative resubmit
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-072
  fingerprint: alembic-heads
  pattern: Multiple head revisions are present
  severity: medium
  category: database
  title: Two migration branches were merged
  symptoms:
  - 'FAILED: Multiple head revisions are present for given argument ''head''; please specify a specific target revision'
  root_causes:
  - Two branches each added an Alembic migration
  fixes:
  - step: Merge the heads
    command: alembic merge heads
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-073
  fingerprint: gtfs-times
  pattern: 'trip \S+: departure at stop \S+ is earlier than the previous'
  severity: medium
  category: transit
  title: Stop times run backwards after midnight
  symptoms:
  - 'feed build failed: trip N12-0040: departure at stop 8812 is earlier than the previous stop'
  root_causes:
  - Night trips are exported as 00:10 instead of 24:10
  fixes:
  - step: Export with service-day times
    command: gtfs-export --service-day
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-074
  fingerprint: kyc-mrz
  pattern: document check failed.*MRZ (is )?(incomplete|cropped)
  severity: medium
  category: identity
  title: Passport's machine-readable zone is cropped
  symptoms:
  - 'document check failed for applicant a_7781: MRZ is incomplete'
  root_causes:
  - The capture frame on small phones cuts off the passport's bottom
  fixes:
  - step: Ask for a new photo through the web flow
  feedback:
    helpful: 0
    harmful: 0
- id: slsm-075
  fingerprint: slurm-qos
  pattern: QOSMaxWallDurationPerJobLimit
  severity: medium
  category: cluster
  title: Job asks for more time than the QOS allows
  symptoms:
  - 'sbatch: error: QOSMaxWallDurationPerJobLimit'
  - 'sbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit, user''s size and/or time limits)'
  root_causes:
  - The default QOS allows 24 hours of wall time
  fixes:
  - step: Submit with the long QOS
    command: sbatch --qos=long job.sh
  feedback:
    helpful: 0
    harmful: 0
