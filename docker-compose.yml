# docker compose up               shows a live board at http://127.0.0.1:8080
# docker compose run --rm rank    fills a topic, and prints its ten best hands
services:
  kafka:
    image: apache/kafka:4.4.0
    ports:
      - "127.0.0.1:9092:9092"
    # Any KAFKA_* variable replaces the image's whole default configuration.
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: HOST://:9092,CONTROLLER://:9093,NETWORK://:19092
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,NETWORK://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,CONTROLLER:PLAINTEXT,NETWORK:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: NETWORK
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 5s
      timeout: 15s
      retries: 24

  fill:
    build: .
    command: generate -n 1000000 --create-topic -o kafka://kafka:19092/hands
    depends_on:
      kafka:
        condition: service_healthy

  rank:
    build: .
    command: rank --top 10 --format table kafka://kafka:19092/hands
    depends_on:
      fill:
        condition: service_completed_successfully

  topic:
    build: .
    command: generate -n 0 --create-topic -o kafka://kafka:19092/tables
    depends_on:
      kafka:
        condition: service_healthy

  dealer:
    build: .
    command: generate --rules holdem --rate 20 --tables 6 -o kafka://kafka:19092/tables
    depends_on:
      topic:
        condition: service_completed_successfully

  board:
    build: .
    command: rank --rules holdem --follow --group-by table --window 1m --top 1 --listen 0.0.0.0:8080 --allow-host board kafka://kafka:19092/tables
    ports:
      - "127.0.0.1:8080:8080"
    depends_on:
      topic:
        condition: service_completed_successfully

  # docker compose --profile platform up -d    adds an object store and a schema registry
  store:
    image: quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z
    profiles: [platform]
    # On a single drive, a folder is a bucket.
    entrypoint: [sh, -c, "mkdir -p /data/showdown && exec minio server /data"]
    ports:
      - "127.0.0.1:9000:9000"
    environment:
      MINIO_ROOT_USER: dealer # for AWS_ACCESS_KEY_ID
      MINIO_ROOT_PASSWORD: open-sesame # for AWS_SECRET_ACCESS_KEY

  registry:
    image: apicurio/apicurio-registry-mem:2.3.1.Final
    profiles: [platform]
    ports:
      - "127.0.0.1:8081:8080"
