package main

import (
	"github.com/spf13/pflag"

	"github.com/showdown/showdown/pipeline"
)

func addTopicFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.Kafka.Group, "kafka-group", "", "start from the offsets of `GROUP`, and commit once the ranking is durable")
	flags.BoolVar(&c.Kafka.ExpectOffsets, "kafka-expect-offsets", false, "fail if the --kafka-group has no offsets, as after they have expired")
}

func addTimeFlags(flags *pflag.FlagSet, k *pipeline.Kafka) {
	flags.StringVar(&k.Since, "since", "", "read messages from `TIME`: 2026-03-01T12:00:00Z, 2026-03-01, or 90m or 7d ago; "+
		"with --follow, a time ago slides, and files count by their time column")
	flags.StringVar(&k.Until, "until", "", "read messages from before `TIME`")
}

func addCreateTopicFlag(flags *pflag.FlagSet, k *pipeline.Kafka) {
	flags.BoolVar(&k.CreateTopic, "create-topic", false, "create the output topic if it is missing")
}

func addOutputTopicFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	addCreateTopicFlag(flags, &c.Kafka)
	flags.StringSliceVar(&c.MessageKey, "message-key", nil, "key each message of the output topic by these `COLUMNS`, as a compacted topic needs")
}

func addBrokerFlags(flags *pflag.FlagSet, k *pipeline.Kafka, s *kafkaSecurity) {
	flags.DurationVar(&k.Timeout, "kafka-timeout", 0, "`TIME` to ride out a broker outage (default 1m)")
	flags.BoolVar(&s.tls, "kafka-tls", false, "connect with TLS")
	flags.StringVar(&s.brokers.ca, "kafka-ca", "", "trust the authorities in this PEM `FILE`; implies --kafka-tls")
	flags.StringVar(&s.brokers.cert, "kafka-cert", "", "PEM `FILE` of a client certificate; implies --kafka-tls")
	flags.StringVar(&s.brokers.key, "kafka-key", "", "PEM `FILE` of that certificate's key")
	flags.StringVar(&k.SASL, "kafka-sasl", "", "SASL `MECHANISM`: plain, scram-sha-256 or scram-sha-512")
	flags.StringVar(&k.User, "kafka-user", "", "SASL user `NAME`")
	flags.StringVar(&s.brokers.passwordFile, "kafka-password-file", "", "`FILE` with the SASL password (default $SHOWDOWN_KAFKA_PASSWORD)")
}

func addRegistryFlags(flags *pflag.FlagSet, k *pipeline.Kafka, s *kafkaSecurity) {
	flags.StringVar(&k.SchemaRegistry, "schema-registry", "", "read Avro, Protobuf and JSON Schema messages with the schemas at this `URL`")
	flags.StringVar(&k.SchemaRegistryUser, "schema-registry-user", "", "user `NAME` for its basic authentication")
	flags.StringVar(&s.registry.passwordFile, "schema-registry-password-file", "", "`FILE` with that password (default $SHOWDOWN_SCHEMA_REGISTRY_PASSWORD)")
	flags.StringVar(&s.registry.ca, "schema-registry-ca", "", "trust the authorities in this PEM `FILE` (default the system's, and --kafka-ca)")
	flags.StringVar(&s.registry.cert, "schema-registry-cert", "", "PEM `FILE` of a client certificate (default --kafka-cert)")
	flags.StringVar(&s.registry.key, "schema-registry-key", "", "PEM `FILE` of that certificate's key")
}
