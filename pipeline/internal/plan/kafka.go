package plan

import (
	"cmp"
	"crypto/tls"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/registry"
)

// Kafka has the fields of pipeline.Kafka.
type Kafka struct {
	Group                                                      string
	ExpectOffsets                                              bool
	Since, Until                                               string
	CreateTopic                                                bool
	Timeout                                                    time.Duration
	TLS                                                        *tls.Config
	SASL, User, Password                                       string
	SchemaRegistry, SchemaRegistryUser, SchemaRegistryPassword string
	SchemaRegistryTLS                                          *tls.Config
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

// Options returns how a location reaches the brokers.
func (k Kafka) Options(logger zerolog.Logger) location.KafkaOptions {
	return location.KafkaOptions{Group: kafka.Group{Name: k.Group, MustExist: k.ExpectOffsets}, CreateTopic: k.CreateTopic, Options: kafka.Options{
		TLS: k.TLS, SASL: k.SASL, User: k.User, Password: k.Password, Timeout: cmp.Or(k.Timeout, time.Minute), Logger: logger,
	}}
}

func (k *Kafka) window(now time.Time) (w kafka.Window, err error) {
	if w.Since, err = parseTime("--since", k.Since, now); err != nil {
		return w, err
	}
	if w.Until, err = parseTime("--until", k.Until, now); err == nil && k.Until != "" && !w.Until.After(w.Since) {
		err = fault.Usagef("Kafka.Until", "--until must be later than --since")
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
	return time.Time{}, fault.Usagef("Kafka."+fault.FieldOf(flag), "%s %q: expected a time such as 2026-03-01T12:00:00Z, 2026-03-01, 90m or 7d", flag, text)
}

func parseAgo(text string) (_ time.Duration, ok bool) {
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return 24 * time.Hour * time.Duration(days), true
	}
	ago, err := time.ParseDuration(text)
	return ago, err == nil && ago >= 0
}

func (o *Options) checkKafka() error {
	k, readsTopic, toTopic := &o.Kafka, slices.ContainsFunc(o.Inputs, location.IsTopic), location.IsTopic(o.Output)
	switch {
	case !readsTopic && (k.Group != "" || k.Since != "" && !o.Follow || k.Until != ""):
		return fault.Usagef("Kafka.Group", "--kafka-group, --since and --until need a kafka:// input; --follow takes --since for files too")
	case k.ExpectOffsets && k.Group == "":
		return fault.Usagef("Kafka.ExpectOffsets", "--kafka-expect-offsets needs --kafka-group")
	case readsTopic && o.PerBlock:
		return fault.Usagef("PerBlock", "--per-block needs files: a topic has no blocks")
	case len(o.MessageKey) > 0 && !toTopic:
		return fault.Usagef("MessageKey", "--message-key needs a kafka:// output")
	case k.CreateTopic && !toTopic:
		return fault.Usagef("Kafka.CreateTopic", "--create-topic needs a kafka:// output")
	case toTopic && !codec.FormatHas(o.Format, codec.MessageOut):
		others := slices.DeleteFunc(codec.Formats(codec.MessageOut), func(name string) bool { return name == TopicFormat })
		return fault.Usagef("Format", "--format %s cannot go to a topic: choose from %s, %s", o.Format, TopicFormat, strings.Join(others, ", "))
	case slices.ContainsFunc(o.Inputs, func(input string) bool { return kafka.SameTopic(input, o.Output) }):
		return fault.Usagef("Output", "the output topic is also an input, so its rows would be read as records")
	}
	_, err := k.registry(kafka.Options{})
	return err
}
