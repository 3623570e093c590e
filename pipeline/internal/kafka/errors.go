package kafka

import (
	"errors"

	kafkago "github.com/segmentio/kafka-go"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A dataError means that records are gone or cannot be read. [Topic.asFault] adds the topic's address.
type dataError struct{ error }

// dataErrorf takes the option that the error is about, or "".
func dataErrorf(name, format string, args ...any) error {
	return &dataError{option.Errorf(name, format, args...)}
}

// asFault makes a dataError a fault of the topic, and returns any other error as it is.
func (t *Topic) asFault(err error) error {
	if lost, ok := errors.AsType[*dataError](err); ok {
		return fault.InputOf(t.URL, 0, lost.error)
	}
	return err
}

var (
	errMalformed = errors.New("the broker's answer is malformed")
	errNotKafka  = errors.New("the first answer is not in Kafka's protocol")
	errTooOld    = errors.New("Kafka 2.1 or later is needed") //nolint:staticcheck // Kafka is a name.
	errNoTopic   = dataErrorf("", "no such topic")
	// errTopicUnknown is one broker's word, which may be out of date.
	errTopicUnknown = errors.New("the broker does not know the topic")
)

var errTooLarge = dataErrorf("Memory", "a record batch does not fit: raise --memory, up to 256 times the size of a batch")

func brokerError(code int16) error {
	if code == 0 {
		return nil
	}
	return kafkago.Error(code)
}
