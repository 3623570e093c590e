package kafka

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
)

// RefusedError is a fault of the settings, which no retry will mend.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return e.Reason }

func refusedf(format string, args ...any) error { return &RefusedError{fmt.Sprintf(format, args...)} }

// DataError means that records are gone or cannot be read.
type DataError struct{ Reason string }

func (e *DataError) Error() string { return e.Reason }

func dataErrorf(format string, args ...any) error { return &DataError{fmt.Sprintf(format, args...)} }

// ErrNoTopic means that the topic does not exist.
var ErrNoTopic = dataErrorf("no such topic")

const (
	firstBackoff = 25 * time.Millisecond
	maxBackoff   = time.Second
)

func (t *Topic) retry(ctx context.Context, try func(context.Context) error) error {
	return t.retryFor(ctx, t.options.Timeout, try)
}

// retryFor rides out what may be a leader change or a restart.
func (t *Topic) retryFor(parent context.Context, patience time.Duration, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(parent, patience)
	defer cancel()
	var cause error
	for backoff := firstBackoff; ctx.Err() == nil; backoff = min(2*backoff, maxBackoff) {
		err := try(ctx)
		if err == nil {
			return nil
		}
		if final := t.final(err); final != nil {
			return final
		}
		if cause == nil || ctx.Err() == nil {
			cause = err
		}
		t.options.Logger.Info().Str("topic", t.URL).Err(err).Msg("retrying")
		// This is also the only way to make the transport look for a new leader.
		t.transport.CloseIdleConnections()
		select {
		case <-time.After(backoff):
		case <-ctx.Done():
		}
	}
	if parent.Err() != nil {
		return context.Cause(parent)
	}
	if errors.Is(cause, protocol.ErrNoTopic) || errors.Is(cause, kafkago.UnknownTopicOrPartition) {
		return ErrNoTopic
	}
	hint := "is a broker reachable there?"
	if _, answered := errors.AsType[kafkago.Error](cause); answered {
		hint = "--kafka-timeout waits longer"
	} else if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) || errors.Is(cause, syscall.ECONNRESET) {
		hint = "the broker hangs up: do --kafka-tls and --kafka-sasl match its listener?"
		if t.options.SASL != "" {
			hint += " Some brokers also do that on a wrong password"
		}
	}
	// Not wrapped: a broken socket must not pass for a closed output pipe.
	return fmt.Errorf("%s: gave up after %v: %s; %s", t.URL, patience, cause.Error(), hint)
}

// final returns the error to end with, or nil if trying again may help.
func (t *Topic) final(err error) error {
	var (
		data        *DataError
		certificate *tls.CertificateVerificationError
		notTLS      tls.RecordHeaderError
		operation   *net.OpError
		code        kafkago.Error
	)
	switch {
	case errors.As(err, &data):
		return data
	case errors.As(err, &certificate):
		return refusedf("%s: %v: name the broker's authority with --kafka-ca", t.URL, certificate)
	case errors.As(err, &notTLS):
		return refusedf("%s: the broker does not speak TLS: drop --kafka-tls", t.URL)
	case errors.As(err, &operation) && operation.Op == "remote error":
		return refusedf("%s: the broker refused the TLS handshake (%v): check --kafka-cert and --kafka-key", t.URL, operation.Err)
	case !errors.As(err, &code):
		return nil
	}
	switch code {
	case kafkago.SASLAuthenticationFailed:
		return refusedf("%s: authentication failed: wrong password, or no user %q", t.URL, t.options.User)
	case kafkago.UnsupportedSASLMechanism, kafkago.IllegalSASLState:
		return refusedf("%s: the broker does not offer --kafka-sasl %s", t.URL, t.options.SASL)
	case kafkago.TopicAuthorizationFailed, kafkago.GroupAuthorizationFailed, kafkago.ClusterAuthorizationFailed:
		return refusedf("%s: not authorised: %s", t.URL, code.Title())
	case kafkago.MessageSizeTooLarge:
		return refusedf("%s: a batch is larger than the topic's max.message.bytes", t.URL)
	case kafkago.UnknownMemberId:
		return fmt.Errorf("%s: cannot commit while other consumers are in the --kafka-group", t.URL)
	case kafkago.Unknown, kafkago.BrokerNotAvailable, kafkago.ReplicaNotAvailable:
		return nil
	}
	if code.Temporary() {
		return nil
	}
	return fmt.Errorf("%s: %w", t.URL, code)
}
