global:
  scrape_interval: 5s
  evaluation_interval: 60s
rule_files: [rules.yml]
scrape_configs:
  - job_name: prometheus
    static_configs: [{targets: ["127.0.0.1:9090"]}]
  - job_name: meter
    metrics_path: /meter
    static_configs: [{targets: ["127.0.0.1:8080"]}]
remote_write:
  - url: http://127.0.0.1:8086/api/v1/prom/write?db=plant
    basic_auth: {username: prometheus, password: staged}
    metadata_config: {send: false}
    queue_config: {min_backoff: 1s}
    write_relabel_configs: [{source_labels: [__name__], regex: up, action: keep}]
