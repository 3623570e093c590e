package pipeline

import (
	"crypto/tls"
	"time"
)

// Kafka says how to reach brokers, and which messages to read.
type Kafka struct {
	// Group starts from a consumer group's offsets, and commits new ones once the
	// whole ranking is durable.
	Group string `identity:"kafka-group"`
	// ExpectOffsets makes it an error if the Group has no offsets. They expire, and
	// then all would be ranked again.
	ExpectOffsets bool
	// Since and Until bound messages by timestamp, Until exclusively. Each is an
	// RFC 3339 time, a date in UTC, or a time ago such as "90m" or "7d".
	Since string `identity:"since"`
	Until string `identity:"until"`
	// CreateTopic creates the output topic if it is missing.
	CreateTopic bool
	// Timeout is how long to keep trying during an outage. The default is a minute, or with Listen a week.
	Timeout time.Duration

	// TLS is used unless it is nil.
	TLS *tls.Config
	// SASL is "plain", "scram-sha-256" or "scram-sha-512", or "" for none.
	SASL, User, Password string

	// SchemaRegistry is the URL at which the schemas of Avro, Protobuf and JSON Schema messages are found.
	SchemaRegistry string `identity:"schema-registry"`
	// SchemaRegistryUser and SchemaRegistryPassword are for basic authentication.
	SchemaRegistryUser, SchemaRegistryPassword string
	// SchemaRegistryTLS is for an https URL. The default trusts the system's authorities.
	SchemaRegistryTLS *tls.Config
}
