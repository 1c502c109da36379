# Alerts on the metrics of `distinctly serve`. docs/prometheus.md explains them.
groups:
  - name: distinctly-users
    rules:
      # Needs --key error, and the active users sent to /v1/events?everybody.
      - alert: ErrorHitsManyUsers
        expr: |
          distinctly_share_lower{window="5m", key="error", error!=""} > 0.01
          and distinctly_ids_lower >= 10
        labels:
          severity: critical
        annotations:
          summary: Over 1% of active users hit this error in the last five minutes.
          description: "At least {{ $value | humanizePercentage }} hit {{ $labels.error }}"

  - name: distinctly-health
    rules:
      - alert: DistinctlyDown
        expr: up{job="distinctly"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The server cannot be scraped, so no alert on users can fire.

      - alert: DistinctlyCannotWrite
        expr: distinctly_writable == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The store cannot be written. The server's log says why.

      - alert: DistinctlyRefusesEvents
        expr: rate(distinctly_replies_total{request="events", code!="200"}[5m]) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Events keep getting the status {{ $labels.code }}."

      - alert: DistinctlyStoresNothing
        expr: rate(distinctly_records_total{outcome="stored"}[5m]) == 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: No event has been stored for half an hour.

      - alert: DistinctlyLacksDays
        expr: distinctly_day_windows_up == 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: The windows of days are not counted. The server's log says why.
