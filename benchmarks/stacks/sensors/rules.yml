groups:
  - name: plant
    rules:
      # A chronic error: the match is many to many.
      - alert: TargetFlapping
        expr: up * on () scrape_duration_seconds > 5
