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

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

const (
	firstBackoff = 25 * time.Millisecond
	maxBackoff   = time.Second
	// A change of leader takes less than firstWarning, and is routine.
	firstWarning = time.Second
	warnEvery    = 10 * time.Second
)

// An outage is a series of failures of one operation. The zero value is none.
type outage struct {
	backoff time.Duration
	warnAt  time.Duration // how long it must last for the next warning; 0 before the first
}

// wait logs a failure and backs off, or returns the error to give up with. The
// operation has been failing since some time.
func (o *outage) wait(ctx context.Context, t *Topic, timeout time.Duration, since time.Time, cause error) error {
	lasted, log := time.Since(since), &t.options.Logger
	switch permanent := t.permanentError(cause); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case permanent != nil:
		return permanent
	case lasted >= timeout:
		return t.giveUp(timeout, cause)
	case o.backoff == 0:
		t.options.Health.Outages.Add(1)
	}
	t.options.Health.Retries.Add(1)
	log.Info().Str("topic", t.URL).Err(cause).Msg("retrying")
	if lasted >= max(o.warnAt, min(firstWarning, timeout/4)) {
		o.warnAt = lasted + warnEvery
		log.Warn().Msgf("%s: failing for %v, and trying for up to %v: %v", t.URL, lasted.Round(100*time.Millisecond), timeout, cause)
	}
	o.backoff = min(max(firstBackoff, 2*o.backoff), maxBackoff)
	_, err := flow.Receive(ctx, time.After(min(o.backoff, timeout-lasted)))
	return err
}

func (o *outage) end(t *Topic, recovered bool) {
	if o.backoff > 0 {
		t.options.Health.Outages.Add(-1)
	}
	if o.warnAt > 0 && recovered {
		t.options.Logger.Warn().Msgf("%s: working again", t.URL)
	}
	*o = outage{}
}

// retryFor calls try until it succeeds, fails permanently or the timeout passes.
func (t *Topic) retryFor(ctx context.Context, timeout time.Duration, try func() error) (err error) {
	var failures outage
	defer func() { failures.end(t, err == nil) }()
	for start := time.Now(); ; {
		if err = try(); err == nil {
			return nil
		}
		if err = failures.wait(ctx, t, timeout, start, err); err != nil {
			return err
		}
	}
}

func (t *Topic) giveUp(timeout time.Duration, cause error) error {
	_, answered := errors.AsType[kafkago.Error](cause)
	var hint string
	switch {
	case errors.Is(cause, errTopicUnknown):
		return dataErrorf("", "the topic was deleted during the job")
	case t.layout.Load() != nil && (!answered || errors.Is(cause, kafkago.LeaderNotAvailable)):
		hint = "a broker is lost, and --kafka-timeout waits longer for it"
	case answered:
		hint = "--kafka-timeout waits longer"
	case errors.Is(cause, errNotKafka) || errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) || errors.Is(cause, syscall.ECONNRESET):
		hint = "the broker hangs up: do --kafka-tls and --kafka-sasl match its listener?"
		if t.options.SASL != "" {
			hint += " Some brokers also do that on a wrong password"
		}
	default:
		hint = "is a broker reachable there?"
	}
	// The cause is not wrapped, so that a broken socket is not mistaken for a closed
	// output pipe.
	return fmt.Errorf("%s: gave up after %v: %s; %s", t.URL, timeout, cause.Error(), hint)
}

// permanentError returns the error to give up with, or nil if trying again may help.
func (t *Topic) permanentError(err error) error {
	var (
		data        *dataError
		certificate *tls.CertificateVerificationError
		notTLS      tls.RecordHeaderError
		operation   *net.OpError
		code        kafkago.Error
	)
	switch {
	case errors.As(err, &data):
		return data
	case errors.Is(err, errTooOld):
		return fault.Usagef("", "%s: %v", t.URL, err)
	case errors.As(err, &certificate):
		return fault.Usagef("Kafka.TLS", "%s: %v: name the broker's authority with --kafka-ca", t.URL, certificate)
	case errors.As(err, &notTLS):
		return fault.Usagef("Kafka.TLS", "%s: the broker does not speak TLS: drop --kafka-tls", t.URL)
	case errors.As(err, &operation) && operation.Op == "remote error":
		return fault.Usagef("Kafka.TLS", "%s: the broker refused the TLS handshake (%v): check --kafka-cert and --kafka-key", t.URL, operation.Err)
	case !errors.As(err, &code):
		return nil
	}
	switch code {
	case kafkago.SASLAuthenticationFailed:
		return fault.Usagef("", "%s: authentication failed: wrong password, or no user %q", t.URL, t.options.User)
	case kafkago.UnsupportedSASLMechanism, kafkago.IllegalSASLState:
		return fault.Usagef("Kafka.SASL", "%s: the broker does not offer --kafka-sasl %s", t.URL, t.options.SASL)
	case kafkago.TopicAuthorizationFailed, kafkago.GroupAuthorizationFailed, kafkago.ClusterAuthorizationFailed:
		return fault.Usagef("", "%s: not authorised: %s", t.URL, code.Title())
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
