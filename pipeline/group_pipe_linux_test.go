package pipeline

import (
	"errors"
	"fmt"
	"io"
	"os"
	"testing"
)

func TestKafkaGroupCommitsOnlyWhatAPipeDelivered(t *testing.T) {
	topic := newTopic(t, 1)
	topic.produce(messages(0, "amy AAKKQ"))
	config := topic.config()
	config.Kafka.Group = topic.name
	rankToReaderOf := func(size int) error {
		reader, writer, err := os.Pipe()
		must(t, err)
		defer writer.Close()
		go func() {
			_, _ = io.ReadFull(reader, make([]byte, size))
			_ = reader.Close()
		}()
		piped := config
		piped.Output = fmt.Sprint("/dev/fd/", writer.Fd())
		_, err = Rank(t.Context(), piped)
		return err
	}
	if err := rankToReaderOf(1); !errors.Is(err, ErrOutputClosed) {
		t.Fatalf("with a reader that left: %v", err)
	}
	topic.wantNames(config, "amy")
	topic.produce(messages(0, "bo 22334"))
	must(t, rankToReaderOf(len("bo\n")))
	topic.wantNames(config, "")
}
