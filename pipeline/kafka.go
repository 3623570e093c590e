package pipeline

import (
	"cmp"
	"crypto/tls"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// Kafka says how to reach brokers, and which messages to read.
type Kafka struct {
	// Group starts from a consumer group's offsets, and commits new ones once the
	// whole ranking is durable.
	Group string
	// Since and Until bound messages by timestamp, Until exclusively. Each is an
	// RFC 3339 time, a date in UTC, or a time ago such as "90m" or "7d".
	Since, Until string
	// CreateTopic creates the output topic if it is missing.
	CreateTopic bool
	// Timeout is how long an outage is ridden out. The default is a minute.
	Timeout time.Duration

	// TLS is used unless it is nil.
	TLS *tls.Config
	// SASL is "plain", "scram-sha-256" or "scram-sha-512", or "" for none.
	SASL, User, Password string
}

func (k *Kafka) open(url string, logger zerolog.Logger) (*kafka.Topic, error) {
	if k.Timeout < 0 {
		return nil, usagef("--kafka-timeout must be positive")
	}
	topic, err := kafka.Open(url, kafka.Options{
		TLS: k.TLS, SASL: k.SASL, User: k.User, Password: k.Password,
		Timeout: cmp.Or(k.Timeout, time.Minute), Logger: logger,
	})
	return topic, blameTopic(url, err)
}

// blameTopic turns an error from Kafka into one that says whose fault it is.
func blameTopic(url string, err error) error {
	if refused, ok := errors.AsType[*kafka.RefusedError](err); ok {
		return &UsageError{Reason: refused.Reason}
	}
	if lost, ok := errors.AsType[*kafka.DataError](err); ok {
		return &InputError{Source: url, Reason: lost.Reason}
	}
	return err
}

func (c *Config) checkKafka() error {
	k, readsTopic := &c.Kafka, slices.ContainsFunc(c.Inputs, kafka.IsURL)
	switch {
	case !readsTopic && (k.Group != "" || k.Since != "" || k.Until != "" || c.Follow):
		return usagef("--kafka-group, --since, --until and --follow need a kafka:// input")
	case readsTopic && c.PerBlock:
		return usagef("--per-block needs files: a topic has no blocks")
	case k.CreateTopic && !kafka.IsURL(c.Output):
		return usagef("--create-topic needs a kafka:// output")
	case kafka.IsURL(c.Output) && !slices.Contains([]string{"jsonl", "names", "csv", "tsv"}, c.Format):
		return usagef("--format %s cannot go to a topic: choose from jsonl, names, csv, tsv", c.Format)
	case slices.ContainsFunc(c.Inputs, func(input string) bool { return kafka.SameTopic(input, c.Output) }):
		return usagef("the output topic is also an input, so its rows would be read as records")
	}
	return nil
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
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil && strings.HasSuffix(text, "d") {
		return now.Add(-24 * time.Hour * time.Duration(days)), nil
	}
	if ago, err := time.ParseDuration(text); err == nil && ago >= 0 {
		return now.Add(-ago), nil
	}
	return time.Time{}, usagef("%s %q: expected a time such as 2026-03-01T12:00:00Z, 2026-03-01, 90m or 7d", flag, text)
}
