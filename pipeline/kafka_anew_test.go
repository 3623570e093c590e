package pipeline

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kversion"
)

// makeAnew deletes the topic, and makes it again with more messages than it had.
func (tt *testTopic) makeAnew() {
	tt.t.Helper()
	_, err := tt.admin.DeleteTopic(tt.t.Context(), tt.name)
	must(tt.t, err)
	eventually(tt.t, "the new topic", func() bool {
		_, err := tt.admin.CreateTopic(tt.t.Context(), 1, 1, nil, tt.name)
		return err == nil
	})
	tt.awaitPartitions(1)
	tt.produce(messages(0, "x AAAAK", "y KKKK3", "z 2479Q"))
}

func newTopicWithoutID(t *testing.T) *testTopic {
	fake, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.MaxVersions(kversion.V2_7_0()))
	must(t, err)
	t.Cleanup(fake.Close)
	return (&testTopic{t: t, brokers: fake.ListenAddrs(), fake: fake}).sibling(1)
}

func TestKafkaTopicMadeAnewEndsAFollower(t *testing.T) {
	t.Parallel()
	withID := func(t *testing.T) *testTopic { return newTopic(t, 1) }
	for name, c := range map[string]struct {
		newTopic func(*testing.T) *testTopic
		down     bool
	}{"up": {withID, false}, "down": {withID, true}, "up, before Kafka 2.8": {newTopicWithoutID, false}, "down, before Kafka 2.8": {newTopicWithoutID, true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			topic := c.newTopic(t)
			topic.produce(messages(0, "a AAKKQ"))
			config := topic.config()
			config.Checkpoint = t.TempDir()
			job := startFollowing(t, config)
			job.shows("a")
			job.stop()
			topic.produce(messages(0, "b AAKKJ"))
			job = startFollowing(t, config)
			job.shows("a b")
			if c.down {
				job.stop()
			}
			if topic.makeAnew(); c.down {
				job = startFollowing(t, config)
			}
			job.endsWith(topic.url, "made anew", "--checkpoint")
		})
	}
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestKafkaTopicMadeAnewGetsNoOffsetsOfACheckpoint(t *testing.T) {
	t.Parallel()
	topic := newTopic(t, 1)
	topic.produce(messages(0, "a AAKKQ", "b AAKKJ"))
	config := topic.config()
	config.Checkpoint, config.Kafka.Group, config.Sink = t.TempDir(), topic.name, WriterSink(failingWriter{})
	if _, err := Rank(t.Context(), config); !errors.Is(err, os.ErrClosed) {
		t.Fatalf("got %v", err)
	}
	topic.makeAnew()
	config.Sink = nil
	if _, _, err := rankToString(config); err == nil || !strings.Contains(err.Error(), "made anew") {
		t.Errorf("got %v", err)
	}
	config.Checkpoint = ""
	topic.wantNames(config, "y x z")
}
