# Prometheus alert rules, for a scrape job named coinop. docs/operating.md explains the metrics.
groups:
  - name: coinop
    rules:
      - alert: CoinopDown
        expr: up{job="coinop"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} does not answer.'

      - alert: CoinopResultsLost
        expr: increase(coinop_score_writes_total{outcome="refused"}[10m]) > 0
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} gave up on results. Its log has them.'

      - alert: CoinopResultsWaiting
        # A busy process often has some waiting, so this also asks that none be stored.
        expr: >
          coinop_scores_waiting > 0 and ignoring(outcome)
          increase(coinop_score_writes_total{outcome="stored"}[2m]) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot write to the database.'

      - alert: CoinopRedisDown
        expr: coinop_redis_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot use Redis, so invitations to its rooms fail elsewhere.'

      - alert: CoinopFleetSplit
        expr: coinop_fleet_processes < on(job) group_left count by (job) (coinop_fleet_processes)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} does not reach every other process.'

      - alert: CoinopRefusingPlayers
        expr: increase(coinop_refusals_total{reason=~"server_full|overloaded"}[2m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} keeps refusing joins as {{ $labels.reason }}. Add a process.'

      - alert: CoinopTicksLate
        expr: >
          rate(coinop_tick_lateness_seconds_bucket{le="0.1"}[5m])
          < ignoring(le) 0.99 * rate(coinop_tick_lateness_seconds_count[5m])
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'On {{ $labels.instance }}, over 1 % of the ticks at {{ $labels.hz }} Hz are 0.1 s late.'

      - alert: CoinopRoomsFailing
        expr: increase(coinop_room_closings_total{cause="failed"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: 'A room on {{ $labels.instance }} hit an error. Its log has the cause.'
