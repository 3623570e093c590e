package pipeline

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func TestKafkaCodecsAndEmptyPartitions(t *testing.T) {
	topic, lines := newTopic(t, 8), recordLines(t, 20_000)
	for i, codec := range []kgo.CompressionCodec{
		kgo.NoCompression(), kgo.GzipCompression(), kgo.SnappyCompression(), kgo.Lz4Compression(), kgo.ZstdCompression(),
	} {
		// Repeats make compression pay, or the producer would skip it.
		share := strings.Split(strings.Repeat(strings.Join(lines[i*2000:][:2000], "\n")+"\n", 2), "\n")
		topic.produce(messages(int32(i+1), share...), kgo.ProducerBatchCompression(codec), kgo.ProducerLinger(50*time.Millisecond))
	}
	config := topic.config()
	config.Sources, config.resize = named("more.txt", strings.Join(lines[10_000:], "\n")), tiny
	want := mustRank(t, Config{Sources: named("all", strings.Join(append(lines, lines[:10_000]...), "\n"))})
	if mustRank(t, config) != want {
		t.Error("a topic and a file differ from one file of the same records")
	}
}

func TestKafkaRanksOnlyWhatIsCommitted(t *testing.T) {
	topic := newTopic(t, 2)
	begin := func(client *kgo.Client, partition int32, names ...string) {
		must(t, client.BeginTransaction())
		for _, name := range names {
			must(t, client.ProduceSync(t.Context(), messages(partition, name+" A2345")...).FirstErr())
		}
	}
	end := func(client *kgo.Client, how kgo.TransactionEndTry) { must(t, client.EndTransaction(t.Context(), how)) }
	one, two := topic.client(kgo.TransactionalID(topic.name+"1")), topic.client(kgo.TransactionalID(topic.name+"2"))

	begin(one, 0, "aborted1", "aborted2")
	begin(two, 0, "a")
	topic.produce(messages(0, "b A2345"))
	end(one, kgo.TryAbort)
	begin(one, 0, "c")
	end(two, kgo.TryCommit)
	end(one, kgo.TryCommit)
	begin(two, 0, "aborted3")
	end(two, kgo.TryAbort) // partition 0 ends in a marker
	topic.produce(messages(1, "d A2345"))
	begin(one, 1, "e")
	topic.produce(messages(1, "f A2345")) // behind the open transaction

	// The broker writes markers a moment after it answers.
	settled := func(want string) func() bool {
		return func() bool {
			got := strings.Join(strings.Fields(mustRank(t, topic.config())), " ")
			if strings.Contains(got, "aborted") || len(got) > len(want) {
				t.Fatalf("got %q, want %q", got, want)
			}
			return got == want
		}
	}
	eventually(t, "the first transactions", settled("a b c d"))
	end(one, kgo.TryCommit)
	eventually(t, "the last transaction", settled("a b c d e f"))
}

func TestKafkaCompactionGaps(t *testing.T) {
	topic := newTopic(t, 1, "cleanup.policy", "compact", "segment.ms", "10", "min.cleanable.dirty.ratio", "0")
	for round := range 5 {
		var records []*kgo.Record
		for key := range 10 - round {
			records = append(records, &kgo.Record{Key: []byte{byte(key)}, Value: fmt.Appendf(nil, "k%dr%d A2345", key, round)})
		}
		topic.produce(records)
		time.Sleep(20 * time.Millisecond) // so that the next round starts a segment
	}
	topic.produce([]*kgo.Record{{Key: []byte("last"), Value: []byte("last A2345")}})
	if topic.fake != nil {
		topic.fake.Compact()
	}
	eventually(t, "compaction", func() bool { return len(topic.readBack()) == 11 })
	topic.wantNames(topic.config(), "k0r4 k1r4 k2r4 k3r4 k4r4 k5r4 k6r3 k7r2 k8r1 k9r0 last")
}

func TestKafkaValues(t *testing.T) {
	topic := newTopic(t, 2)
	topic.produce(append(messages(1,
		"2\na A2345\r\nb A2345\n", `{"Player": "c", "cards": ["A",2,3,4,5]}`, "{\n \"name\": \"d\",\n \"hand\": 22345\n}",
		"{clan}e A2345", "f A234", `{"name": "g"}`,
	), &kgo.Record{Partition: 1, Key: []byte("tombstone")}))
	wantInputError(t, topic.config(), topic.url+" partition 1 offset 4: ", `"f A234"`)

	config := topic.config()
	config.Rejects = filepath.Join(t.TempDir(), "rejects")
	got, summary, err := rankToString(config)
	must(t, err)
	if got != "a\nb\nc\n{clan}e\nd\n" || summary.Read != 8 || summary.Rejected != 2 || summary.Ignored != 1 {
		t.Errorf("got %q, %+v", got, summary)
	}
	if rejects := readFile(t, config.Rejects); !strings.Contains(rejects, `"partition":1,"position":5,"reason":"no column for the hand`) {
		t.Errorf("rejects: %s", rejects)
	}
}

func TestKafkaTimeBounds(t *testing.T) {
	topic, now := newTopic(t, 2), time.Now()
	records := messages(0, "a A2345", "b A2345", "late A2345", "c A2345", "early A2345", "d A2345")
	for i, hoursAgo := range []time.Duration{9, 7, 1, 5, 10, 3} {
		records[i].Timestamp = now.Add(-hoursAgo * time.Hour)
	}
	topic.produce(records)
	config := topic.config()
	config.Kafka.Since, config.Kafka.Until = "8h", now.Add(-2*time.Hour).Format(time.RFC3339)
	topic.wantNames(config, "b c d")

	// A group must not commit past what a later run should get.
	config.Kafka = Kafka{Group: topic.name, Until: "2h"}
	topic.wantNames(config, "a b")
	config.Kafka.Until = ""
	topic.wantNames(config, "c d early late")
}

func TestKafkaNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	topic := newFakeTopic(t, 1)
	missing := newTopic(t, 0).config()
	wantInputError(t, missing, "no such topic")

	config := topic.config()
	config.Kafka.Timeout = 300 * time.Millisecond
	topic.fake.Close()
	if _, _, err := rankToString(config); err == nil || !strings.Contains(err.Error(), "reachable") {
		t.Errorf("unreachable: got %v", err)
	}
	for _, url := range []string{"kafka://127.0.0.1/t", "kafka://127.0.0.1:1/", "KAFKA://me:secret@127.0.0.1:1/t",
		"kafka://127.0.0.1:99999/t", "kafka://127.0.0.1:1/t?password=secret"} {
		_, _, err := rankToString(Config{Inputs: []string{url}})
		if _, ok := errors.AsType[*UsageError](err); !ok || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestKafkaLeaderChangeWhileReading(t *testing.T) {
	topic, lines := newFakeTopic(t, 1), recordLines(t, 200_000)
	topic.produce(messages(0, lines...), kgo.ProducerBatchCompression(kgo.NoCompression()), kgo.ProducerBatchMaxBytes(100_000))
	fetches := 0
	topic.fake.ControlKey(int16(kmsg.Fetch), func(kmsg.Request) (kmsg.Response, error, bool) {
		if fetches++; fetches == 2 {
			topic.fake.SleepControl(func() {
				_ = topic.fake.MoveTopicPartition(topic.name, 0, (topic.fake.LeaderFor(topic.name, 0)+1)%3)
			})
		}
		return nil, nil, false
	})
	leader := topic.fake.LeaderFor(topic.name, 0)
	if mustRank(t, topic.config()) != mustRank(t, Config{Sources: named("in", strings.Join(lines, "\n"))}) {
		t.Error("the ranking differs from that of a file")
	}
	if topic.fake.LeaderFor(topic.name, 0) == leader {
		t.Error("the leader did not change")
	}
}

func TestKafkaMistypedColumn(t *testing.T) {
	topic := newTopic(t, 1)
	topic.produce(messages(0, `{"name": "a", "hand": "A2345", "table": 1}`))
	config := topic.config()
	config.Format, config.Columns = "csv", []string{"name", "tabel"}
	wantInputError(t, config, "tabel", "table")
}

func TestKafkaMessagesOfCSV(t *testing.T) {
	topic := newTopic(t, 1)
	topic.produce(messages(0, `"a,1",A2345`, "hand,name\nA2345,b", "c A2345"))
	config := topic.config()
	config.InputFormat = "csv"
	topic.wantNames(config, "a,1 b c")
}
