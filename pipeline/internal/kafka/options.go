package kafka

import (
	"crypto/tls"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

// Options say how to reach the brokers.
type Options struct {
	TLS                  *tls.Config
	SASL, User, Password string
	// Timeout is how long a failing request is retried.
	Timeout time.Duration
	Logger  zerolog.Logger
	Health  *Health // may be nil
}

// Health is counters that all of a job's topics add to.
type Health struct {
	Lag     atomic.Int64 // the offsets that are known but unread
	Retries atomic.Int64
	Outages atomic.Int64 // the operations that are failing now
}

func (o Options) mechanism() (sasl.Mechanism, error) {
	var algorithm scram.Algorithm
	switch name := strings.ToLower(o.SASL); {
	case name == "" && o.User == "":
		return nil, nil
	case name == "":
		return nil, fault.Usagef("Kafka.User", "--kafka-user needs --kafka-sasl")
	case name != "plain" && name != "scram-sha-256" && name != "scram-sha-512":
		return nil, fault.Usagef("Kafka.SASL", "--kafka-sasl %q: choose from plain, scram-sha-256, scram-sha-512", o.SASL)
	case o.User == "" || o.Password == "":
		return nil, fault.Usagef("Kafka.SASL", "--kafka-sasl needs --kafka-user, and a password in SHOWDOWN_KAFKA_PASSWORD or --kafka-password-file")
	case name == "plain":
		return plain.Mechanism{Username: o.User, Password: o.Password}, nil
	case name == "scram-sha-256":
		algorithm = scram.SHA256
	default:
		algorithm = scram.SHA512
	}
	mechanism, err := scram.Mechanism(algorithm, o.User, o.Password)
	if err != nil {
		// The library's message quotes the password.
		return nil, fault.Usagef("", "the Kafka user or password holds a character that SCRAM forbids")
	}
	return mechanism, nil
}
