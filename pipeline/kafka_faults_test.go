package pipeline

import (
	"errors"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"
)

// answer lets a test answer requests of one kind in the broker's place. Nil passes one on.
func (tt *testTopic) answer(key kmsg.Key, respond func(kmsg.Request) kmsg.Response) {
	tt.fake.ControlKey(int16(key), func(request kmsg.Request) (kmsg.Response, error, bool) {
		tt.fake.KeepControl()
		response := respond(request)
		return response, nil, response != nil
	})
}

func TestKafkaLostBrokerIsAFailureAndShows(t *testing.T) {
	t.Parallel()
	topic := newFakeTopic(t, 1)
	topic.produce(messages(0, "a A2345"))
	var log logBuffer
	var seen Progress
	var closing sync.Once
	config := topic.config()
	config.Follow, config.Top, config.Interval, config.Kafka.Timeout, config.Logger = true, 1, time.Millisecond, 3*time.Second, log.warnings()
	config.Progress = func(p Progress) {
		if p.Outage {
			seen = p
		}
	}
	config.Sink = WriterSink(writerFunc(func(board []byte) (int, error) {
		closing.Do(topic.fake.Close)
		return len(board), nil
	}))
	_, err := Rank(t.Context(), config)
	if _, blamesInput := errors.AsType[*InputError](err); err == nil || blamesInput || !strings.Contains(err.Error(), "lost") {
		t.Errorf("got %v", err)
	}
	if seen.Retries == 0 || !log.has("failing for") {
		t.Errorf("the outage did not show: %+v", seen)
	}
}

func TestKafkaThrottledFetchIsRepeated(t *testing.T) {
	topic := newFakeTopic(t, 1)
	topic.produce(messages(0, "a A2345"))
	fetches := 0
	topic.answer(kmsg.Fetch, func(request kmsg.Request) kmsg.Response {
		if fetches++; fetches > 2 {
			return nil
		}
		empty := request.ResponseKind().(*kmsg.FetchResponse)
		empty.ThrottleMillis = 5
		return empty
	})
	config := topic.config()
	config.Progress = func(p Progress) {
		if p.Retries > 0 {
			t.Error("a quota counts as a failure")
		}
	}
	topic.wantNames(config, "a")
}

// hungAddress takes connections and never answers.
func hungAddress(t *testing.T) string {
	hung, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = hung.Close() })
	return hung.Addr().String()
}

func TestKafkaStartsPastAHungAddress(t *testing.T) {
	topic := newFakeTopic(t, 1)
	topic.produce(messages(0, "a A2345"))
	hung := hungAddress(t)
	topic.wantNames(Config{Inputs: []string{strings.Replace(topic.url, "//", "//"+hung+",", 1)}}, "a")
}

func TestKafkaSaysThatAHungAddressTimedOut(t *testing.T) {
	hung := hungAddress(t)
	for range 5 { // The deadlines of the socket and of the attempt fall together, and either may come first.
		_, _, err := rankToString(Config{Inputs: []string{"kafka://" + hung + "/hands"}, Kafka: Kafka{Timeout: 50 * time.Millisecond}})
		if err == nil || !strings.Contains(err.Error(), "timeout; is a broker reachable there?") {
			t.Fatalf("got %v", err)
		}
	}
}

func TestKafkaNegotiatesTheFetchVersion(t *testing.T) {
	for version := int16(4); version <= 11; version++ {
		versions := kversion.Stable()
		versions.SetMaxKeyVersion(int16(kmsg.Fetch), version)
		fake, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.MaxVersions(versions))
		must(t, err)
		t.Cleanup(fake.Close)
		topic := (&testTopic{t: t, brokers: fake.ListenAddrs(), fake: fake}).sibling(1)
		topic.produce(messages(0, "a A2345"))
		topic.answer(kmsg.Fetch, func(request kmsg.Request) kmsg.Response {
			if request.GetVersion() != version {
				t.Errorf("asked in version %d, want %d", request.GetVersion(), version)
			}
			return nil
		})
		topic.wantNames(topic.config(), "a")
	}
}

func TestKafkaRequestsDoNotGrowWithTheCluster(t *testing.T) {
	topic := newFakeTopic(t, 100)
	topic.produce(messages(99, "a A2345"))
	var listings atomic.Int32
	topic.answer(kmsg.ListOffsets, func(kmsg.Request) kmsg.Response {
		listings.Add(1)
		return nil
	})
	topic.answer(kmsg.Metadata, func(request kmsg.Request) kmsg.Response {
		if asked := request.(*kmsg.MetadataRequest).Topics; len(asked) != 1 {
			t.Errorf("asked about %d topics, where 0 means all", len(asked))
		}
		return nil
	})
	topic.wantNames(topic.config(), "a")
	if got := listings.Load(); got != 6 {
		t.Errorf("%d requests for offsets, want two for each of three brokers", got)
	}
}

func TestKafkaProducerThatTheBrokerForgot(t *testing.T) {
	topic, text := newFakeTopic(t, 1), generated(t, Tournament{Records: 20_000})
	requests := 0
	topic.answer(kmsg.Produce, func(request kmsg.Request) kmsg.Response {
		if requests++; requests != 2 {
			return nil
		}
		asked, refusal := request.(*kmsg.ProduceRequest).Topics[0], request.ResponseKind().(*kmsg.ProduceResponse)
		refusal.Topics = []kmsg.ProduceResponseTopic{{Topic: asked.Topic, Partitions: []kmsg.ProduceResponseTopicPartition{{ErrorCode: kerr.UnknownProducerID.Code}}}}
		return refusal
	})
	_, err := Rank(t.Context(), Config{Sources: named("in", text), Output: topic.url})
	must(t, err)
	if wholeRanking(t, topic.readBack()) != mustRank(t, Config{Sources: named("in", text), Format: "jsonl"}) {
		t.Error("the topic differs from the ranking")
	}
}
