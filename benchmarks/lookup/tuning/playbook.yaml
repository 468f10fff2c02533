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
