# Kafka, RabbitMQ and Elasticsearch.

- id: starter-kafka-unreachable
  title: No Kafka broker is reachable
  category: messaging
  severity: high
  pattern:
    - 'NoBrokersAvailable|Broker may not be available|run out of available brokers|\d+/\d+ brokers are down'
    - 'Connection to node -?\d+ .{0,120}could not be established|KafkaJSConnectionError'
    - '(ECONNREFUSED|refused).{0,120}(:|\bport\W{0,3}|, )9092\b|(:|\bport\W{0,3}|, )9092\b.{0,160}refused'
  symptoms:
    - 'kafka.errors.NoBrokersAvailable: NoBrokersAvailable'
    - Connection to node -1 (localhost/127.0.0.1:9092) could not be established. Broker may not be available.
    - 'kafka: client has run out of available brokers to talk to'
    - connect ECONNREFUSED 127.0.0.1:9092
  near_misses:
    - 'Broker: Unknown topic or partition'
  keywords: [cannot connect to kafka, kafka is down, kafka advertised listeners]
  root_causes:
    - The broker is down, or advertises an address that the client cannot reach
  fixes:
    - step: Ask for the metadata, and compare its addresses with advertised.listeners
      command: kcat -b <host>:<port> -L

- id: starter-kafka-topic
  title: The Kafka topic does not exist
  category: messaging
  severity: medium
  pattern:
    - 'Unknown.?Topic.?Or.?Part|Topic \S+ not present in metadata|does not host this topic-partition|LEADER_NOT_AVAILABLE'
  symptoms:
    - 'Error while fetching metadata with correlation id 4 : {orders=UNKNOWN_TOPIC_OR_PARTITION}'
    - 'org.apache.kafka.common.errors.TimeoutException: Topic orders not present in metadata after 60000 ms.'
    - 'KafkaJSProtocolError: This server does not host this topic-partition'
  near_misses:
    - "TopicExistsException: Topic 'orders' already exists."
  keywords: [kafka topic missing, kafka leader not available]
  root_causes:
    - The topic is misspelt, is still being created, or is not created automatically
  fixes:
    - step: List the topics, and create it if it is missing
      command: kafka-topics.sh --bootstrap-server <broker> --list

- id: starter-kafka-rebalance
  title: A Kafka consumer was put out of its group
  category: messaging
  severity: medium
  pattern:
    - '(^|(kafka|consumer)\S*\.)CommitFailed(Exception|Error)|group has already rebalanced|consumer poll timeout has expired|maximum poll interval \S+ exceeded'
  symptoms:
    - 'org.apache.kafka.clients.consumer.CommitFailedException: Commit cannot be completed since the group has already rebalanced'
    - Application maximum poll interval (300000ms) exceeded by 212ms
  near_misses:
    - Successfully joined group with generation 12
  keywords: [kafka consumer keeps rebalancing, kafka commit failed]
  root_causes:
    - Handling one batch takes longer than max.poll.interval.ms
  fixes:
    - step: Look at the group's members and lag
      command: kafka-consumer-groups.sh --bootstrap-server <broker> --describe --group <group>
    - step: Lower max.poll.records, or raise max.poll.interval.ms

- id: starter-rabbitmq-refused
  title: RabbitMQ connection refused
  category: messaging
  severity: high
  pattern:
    - '(ECONNREFUSED|refused|Connect call failed).{0,120}(:|\bport\W{0,3}|, )5672\b|(:|\bport\W{0,3}|, )5672\b.{0,160}refused'
    - 'AMQPConnectionError|AmqpConnectException|BrokerUnreachableException|Cannot connect to amqp'
  symptoms:
    - 'Error: connect ECONNREFUSED 127.0.0.1:5672'
    - pika.exceptions.AMQPConnectionError
    - 'consumer: Cannot connect to amqp://guest:**@127.0.0.1:5672//: [Errno 111] Connection refused.'
  near_misses:
    - connect ECONNREFUSED 127.0.0.1:56720
  keywords: [rabbitmq is not running, celery cannot reach broker]
  root_causes:
    - RabbitMQ is stopped or still starting, or the client fell back to localhost
  fixes:
    - step: See whether it runs and where it listens
      command: rabbitmq-diagnostics listeners
    - step: Start it; in Compose, use the service name and wait for its health check
      command: sudo systemctl start rabbitmq-server

- id: starter-rabbitmq-login
  title: RabbitMQ refused the login
  category: messaging
  severity: high
  pattern:
    - 'ACCESS.REFUSED.{0,20}(Login was refused|access to)|ProbableAuthenticationError|NOT_ALLOWED - (access to )?vhost'
  symptoms:
    - ACCESS_REFUSED - Login was refused using authentication mechanism PLAIN.
    - NOT_ALLOWED - vhost shop not found
  near_misses:
    - pika.exceptions.AMQPConnectionError
  keywords: [rabbitmq guest user cannot log in, rabbitmq vhost permission]
  values:
    - 'vhost ''?(?P<vhost>[\w/.-]+)'
  root_causes:
    - guest may log in only from localhost, or the user has no rights on that virtual host
  fixes:
    - step: List the users and their rights
      command: rabbitmqctl list_users; rabbitmqctl list_permissions -p <vhost>

- id: starter-rabbitmq-queue-arguments
  title: The RabbitMQ queue exists with other settings
  category: messaging
  severity: medium
  pattern:
    - 'inequivalent arg '''
  symptoms:
    - "PRECONDITION_FAILED - inequivalent arg 'durable' for queue 'jobs' in vhost '/': received 'true' but current is 'false'"
  near_misses:
    - PRECONDITION_FAILED - unknown delivery tag 1
  keywords: [rabbitmq queue declare mismatch]
  root_causes:
    - A queue's settings are fixed when it is first declared
  fixes:
    - step: See its settings, and declare it the same way or under a new name
      command: rabbitmqctl list_queues name durable arguments messages

- id: starter-elasticsearch-refused
  title: Elasticsearch connection refused
  category: database
  severity: high
  pattern:
    - '(ECONNREFUSED|refused).{0,120}(:|\bport\W{0,3}|, )9200\b|(:|\bport\W{0,3}|, )9200\b.{0,240}refused'
    - 'NoNodeAvailableException|No ?Living ?connections|No alive nodes'
  symptoms:
    - 'ConnectionError: connect ECONNREFUSED 127.0.0.1:9200'
    - 'curl: (7) Failed to connect to localhost port 9200: Connection refused'
    - NoNodeAvailableException[None of the configured nodes are available]
  near_misses:
    - connect ECONNREFUSED 127.0.0.1:9201
  keywords: [elasticsearch is not running, cannot connect to opensearch]
  root_causes:
    - The node is still starting, or stopped on a bootstrap check or for lack of memory
  fixes:
    - step: Read its log, then ask for its health; version 8 wants https and a login
      command: curl http://<host>:<port>/_cluster/health

- id: starter-elasticsearch-disk
  title: Elasticsearch made its indices read-only
  category: database
  severity: high
  pattern:
    - 'flood.stage (disk )?watermark|read.only.{1,3}allow.delete'
  symptoms:
    - 'cluster_block_exception: index [logs] blocked by: [TOO_MANY_REQUESTS/12/disk usage exceeded flood-stage watermark, index has read-only-allow-delete block]'
    - 'blocked by: [FORBIDDEN/12/index read-only / allow delete (api)]'
  near_misses:
    - 'index_not_found_exception: no such index [logs]'
  keywords: [elasticsearch index read only, elasticsearch disk watermark]
  root_causes:
    - A node's disk passed the flood stage, 95% by default
  fixes:
    - step: See each node's disk, and free room; since 7.4 the block then lifts by itself
      command: curl '<cluster_url>/_cat/allocation?v'

- id: starter-elasticsearch-map-count
  title: vm.max_map_count is too low for Elasticsearch
  category: database
  severity: medium
  pattern:
    - 'max_map_count \[?\d+\]? is too low'
  symptoms:
    - max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]
  near_misses:
    - max file descriptors [4096] for elasticsearch process is too low
  keywords: [elasticsearch container exits at start, elasticsearch bootstrap check]
  root_causes:
    - The host's limit on memory maps is below what Elasticsearch requires
  fixes:
    - step: Raise it on the host, and keep the setting in /etc/sysctl.d
      command: sudo sysctl -w vm.max_map_count=262144
