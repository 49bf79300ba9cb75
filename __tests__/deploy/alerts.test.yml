# For `promtool test rules`. The process "bad" has every fault from its 10th minute on, "good" has
# none, and "gone" stops answering.
rule_files: [../../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - series: up{job="coinop", instance="good"}
        values: 1x20
      - series: up{job="coinop", instance="gone"}
        values: 1x9 0x10
      - series: coinop_score_writes_total{job="coinop", instance="good", outcome="refused"}
        values: 0x20
      - series: coinop_score_writes_total{job="coinop", instance="bad", outcome="refused"}
        values: 0x14 1x5
      - series: coinop_score_writes_total{job="coinop", instance="good", outcome="stored"}
        values: 0+5x20
      - series: coinop_score_writes_total{job="coinop", instance="bad", outcome="stored"}
        values: 0+5x9 45x10
      - series: coinop_scores_waiting{job="coinop", instance="good"}
        values: 2x20
      - series: coinop_scores_waiting{job="coinop", instance="bad"}
        values: 0x9 3x10
      - series: coinop_redis_up{job="coinop", instance="good"}
        values: 1x20
      - series: coinop_redis_up{job="coinop", instance="bad"}
        values: 1x9 0x10
      - series: coinop_fleet_processes{job="coinop", instance="good"}
        values: 2x20
      - series: coinop_fleet_processes{job="coinop", instance="bad"}
        values: 2x9 1x10
      - series: coinop_refusals_total{job="coinop", instance="good", reason="server_full"}
        values: 0x17 1x2
      - series: coinop_refusals_total{job="coinop", instance="bad", reason="server_full"}
        values: 0x9 1+1x10
      - series: coinop_tick_lateness_seconds_count{job="coinop", instance="good", hz="24"}
        values: 0+1440x20
      - series: coinop_tick_lateness_seconds_count{job="coinop", instance="bad", hz="24"}
        values: 0+1440x20
      - series: coinop_tick_lateness_seconds_bucket{job="coinop", instance="good", hz="24", le="0.1"}
        values: 0+1439x20
      - series: coinop_tick_lateness_seconds_bucket{job="coinop", instance="bad", hz="24", le="0.1"}
        values: 0+1440x9 14000+1000x10
      - series: coinop_room_closings_total{job="coinop", instance="good", cause="failed"}
        values: 0x20
      - series: coinop_room_closings_total{job="coinop", instance="bad", cause="failed"}
        values: 0x14 1x5
    promql_expr_test:
      - expr: count(ALERTS)
        eval_time: 9m
        exp_samples: []
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="CoinopDown", instance="gone"}', value: 1 }
          - { labels: '{alertname="CoinopResultsLost", instance="bad"}', value: 1 }
          - { labels: '{alertname="CoinopResultsWaiting", instance="bad"}', value: 1 }
          - { labels: '{alertname="CoinopRedisDown", instance="bad"}', value: 1 }
          - { labels: '{alertname="CoinopFleetSplit", instance="bad"}', value: 1 }
          - { labels: '{alertname="CoinopRefusingPlayers", instance="bad"}', value: 1 }
          - { labels: '{alertname="CoinopTicksLate", instance="bad"}', value: 1 }
          - { labels: '{alertname="CoinopRoomsFailing", instance="bad"}', value: 1 }
