package pipeline

import (
	"cmp"
	"crypto/tls"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/registry"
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

// registry returns nil if there is none.
func (k *Kafka) registry(brokers kafka.Options) (codec.Registry, error) {
	if k.SchemaRegistry == "" {
		return nil, nil
	}
	brokers.TLS, brokers.User, brokers.Password = k.SchemaRegistryTLS, k.SchemaRegistryUser, k.SchemaRegistryPassword
	brokers.Health = cmp.Or(brokers.Health, new(kafka.Health))
	client, err := registry.New(k.SchemaRegistry, brokers)
	if err != nil {
		return nil, err
	}
	return client, nil
}

func (k *Kafka) options(logger zerolog.Logger) location.KafkaOptions {
	return location.KafkaOptions{Group: kafka.Group{Name: k.Group, MustExist: k.ExpectOffsets}, CreateTopic: k.CreateTopic, Options: kafka.Options{
		TLS: k.TLS, SASL: k.SASL, User: k.User, Password: k.Password, Timeout: cmp.Or(k.Timeout, time.Minute), Logger: logger,
	}}
}

func (k *Kafka) window(now time.Time) (w kafka.Window, err error) {
	if w.Since, err = parseTime("--since", k.Since, now); err != nil {
		return w, err
	}
	if w.Until, err = parseTime("--until", k.Until, now); err == nil && k.Until != "" && !w.Until.After(w.Since) {
		err = usagef("--until must be later than --since")
	}
	return w, err
}

func parseTime(flag, text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t, nil
		}
	}
	if ago, ok := parseAgo(text); ok {
		return now.Add(-ago), nil
	}
	return time.Time{}, usagef("%s %q: expected a time such as 2026-03-01T12:00:00Z, 2026-03-01, 90m or 7d", flag, text)
}

func parseAgo(text string) (_ time.Duration, ok bool) {
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return 24 * time.Hour * time.Duration(days), true
	}
	ago, err := time.ParseDuration(text)
	return ago, err == nil && ago >= 0
}

func (c *Config) checkKafka() error {
	k, readsTopic, toTopic := &c.Kafka, slices.ContainsFunc(c.Inputs, location.IsTopic), location.IsTopic(c.Output)
	switch {
	case !readsTopic && (k.Group != "" || k.Since != "" && !c.Follow || k.Until != ""):
		return usagef("--kafka-group, --since and --until need a kafka:// input; --follow takes --since for files too")
	case k.ExpectOffsets && k.Group == "":
		return usagef("--kafka-expect-offsets needs --kafka-group")
	case readsTopic && c.PerBlock:
		return usagef("--per-block needs files: a topic has no blocks")
	case len(c.MessageKey) > 0 && !toTopic:
		return usagef("--message-key needs a kafka:// output")
	case k.CreateTopic && !toTopic:
		return usagef("--create-topic needs a kafka:// output")
	case toTopic && !codec.FormatHas(c.Format, codec.MessageOut):
		others := slices.DeleteFunc(codec.Formats(codec.MessageOut), func(name string) bool { return name == topicFormat })
		return usagef("--format %s cannot go to a topic: choose from %s, %s", c.Format, topicFormat, strings.Join(others, ", "))
	case slices.ContainsFunc(c.Inputs, func(input string) bool { return location.SameTopic(input, c.Output) }):
		return usagef("the output topic is also an input, so its rows would be read as records")
	}
	_, err := k.registry(kafka.Options{})
	return err
}
