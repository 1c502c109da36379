# For `promtool test rules`. One server is well, one has a bad minute, and one stays unwell.
rule_files: [distinctly.rules.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="distinctly", instance="well"}', values: 1+0x40}
      - {series: 'up{job="distinctly", instance="brief"}', values: 1+0x38 0 0}
      - {series: 'up{job="distinctly", instance="unwell"}', values: 0+0x40}
      - {series: 'up{job="other"}', values: 0+0x40}
      - {series: 'distinctly_writable{instance="well"}', values: 1+0x40}
      - {series: 'distinctly_writable{instance="brief"}', values: 1+0x38 0 0}
      - {series: 'distinctly_writable{instance="unwell"}', values: 0+0x40}
      - {series: 'distinctly_replies_total{instance="well", request="events", code="200"}', values: 0+9x40}
      - {series: 'distinctly_replies_total{instance="well", request="other", code="401"}', values: 0+9x40}
      - {series: 'distinctly_replies_total{instance="brief", request="events", code="503"}', values: 0+0x38 9 9}
      - {series: 'distinctly_replies_total{instance="unwell", request="events", code="429"}', values: 0+9x40}
      - {series: 'distinctly_records_total{instance="well", outcome="stored"}', values: 0+9x40}
      - {series: 'distinctly_records_total{instance="well", outcome="malformed"}', values: 0+0x40}
      - {series: 'distinctly_records_total{instance="brief", outcome="stored"}', values: 0+9x30 270+0x9}
      - {series: 'distinctly_records_total{instance="unwell", outcome="stored"}', values: 9+0x40}
      - {series: 'distinctly_day_windows_up{instance="well"}', values: 1+0x40}
      - {series: 'distinctly_day_windows_up{instance="brief"}', values: 1+0x38 0 0}
      - {series: 'distinctly_day_windows_up{instance="unwell"}', values: 0+0x40}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - {labels: '{alertname="DistinctlyDown", instance="unwell"}', value: 1}
          - {labels: '{alertname="DistinctlyCannotWrite", instance="unwell"}', value: 1}
          - {labels: '{alertname="DistinctlyRefusesEvents", instance="unwell"}', value: 1}
          - {labels: '{alertname="DistinctlyStoresNothing", instance="unwell"}', value: 1}
          - {labels: '{alertname="DistinctlyLacksDays", instance="unwell"}', value: 1}
