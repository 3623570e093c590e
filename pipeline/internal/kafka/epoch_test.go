package kafka

import (
	"bytes"
	"errors"
	"io"
	"math"
	"net"
	"slices"
	"testing"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/apiversions"
)

// A cannedSocket keeps what is written to it, and gives a fixed answer.
type cannedSocket struct {
	net.Conn
	sent   bytes.Buffer
	answer io.Reader
}

func (s *cannedSocket) Write(p []byte) (int, error) { return s.sent.Write(p) }
func (s *cannedSocket) Read(p []byte) (int, error)  { return s.answer.Read(p) }

// askForEpochEnd asks where epoch 5 of partition 1 of the topic "t" ended. The current epoch is 7.
func askForEpochEnd(version int16, answer string) (sent string, ends []epochEnd, err error) {
	socket := &cannedSocket{answer: bytes.NewBufferString(answer)}
	c := &conn{protocol.NewConn(socket, clientID), map[protocol.ApiKey]apiversions.ApiKeyResponse{protocol.OffsetForLeaderEpoch: {MaxVersion: version}}}
	ends, err = c.epochEnds("t", []epochQuery{{partition: 1, current: 7, earlier: 5}})
	return socket.sent.String(), ends, err
}

const oneTopicOnePartition = "\x00\x00\x00\x01" + "\x00\x01t" + "\x00\x00\x00\x01"

func TestEpochRequestOnTheWire(t *testing.T) {
	const (
		client = "\x00\x00\x00\x00" + "\x00\x08showdown"
		query  = oneTopicOnePartition + "\x00\x00\x00\x01" + "\x00\x00\x00\x07" + "\x00\x00\x00\x05"
	)
	for offered, want := range map[int16]string{
		2: "\x00\x00\x00\x29" + "\x00\x17\x00\x02" + client + query,
		4: "\x00\x00\x00\x2d" + "\x00\x17\x00\x03" + client + "\xff\xff\xff\xff" + query,
	} {
		if got, _, _ := askForEpochEnd(offered, ""); got != want {
			t.Errorf("up to version %d: sent %q, want %q", offered, got, want)
		}
	}
}

func TestEpochAnswers(t *testing.T) {
	const (
		start        = "\x00\x00\x00\x25" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00" + oneTopicOnePartition
		partitionOne = "\x00\x00" + "\x00\x00\x00\x01"
		end          = "\x00\x00\x00\x04" + "\x00\x00\x00\x00\x00\x00\x00\x63"
		noEnd        = "\xff\xff\xff\xff" + "\xff\xff\xff\xff\xff\xff\xff\xff"
	)
	for name, c := range map[string]struct {
		answer string
		want   []epochEnd
		err    error
	}{
		"an end":            {answer: start + partitionOne + end, want: []epochEnd{{4, 99}}},
		"no later epoch":    {answer: start + partitionOne + noEnd, want: []epochEnd{{5, math.MaxInt64}}},
		"an error":          {answer: start + "\x00\x06" + "\x00\x00\x00\x01" + noEnd, err: kafkago.NotLeaderForPartition},
		"another partition": {answer: start + "\x00\x00" + "\x00\x00\x00\x02" + end, err: errMalformed},
		"cut short":         {answer: start + partitionOne, err: errMalformed},
	} {
		if _, got, err := askForEpochEnd(3, c.answer); !slices.Equal(got, c.want) || !errors.Is(err, c.err) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}
