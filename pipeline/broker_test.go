package pipeline

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
)

// A testTopic is a new topic, on the broker that TEST_KAFKA names or else on an
// embedded one. Tests fill it and read it with another client than ours.
type testTopic struct {
	t       *testing.T
	name    string
	url     string
	brokers []string
	fake    *kfake.Cluster // nil on a real broker
	admin   *kadm.Client
}

func newTopic(t *testing.T, partitions int32, configs ...string) *testTopic {
	t.Helper()
	if address := os.Getenv("TEST_KAFKA"); address != "" {
		return (&testTopic{t: t, brokers: []string{address}}).sibling(partitions, configs...)
	}
	return newFakeTopic(t, partitions, configs...)
}

func newFakeTopic(t *testing.T, partitions int32, configs ...string) *testTopic {
	t.Helper()
	fake, err := kfake.NewCluster(kfake.NumBrokers(3))
	must(t, err)
	t.Cleanup(fake.Close)
	return (&testTopic{t: t, brokers: fake.ListenAddrs(), fake: fake}).sibling(partitions, configs...)
}

// sibling names another topic on the same brokers, and creates it unless it is
// to have no partitions. The configs are keys and values in turn.
func (tt *testTopic) sibling(partitions int32, configs ...string) *testTopic {
	next := *tt
	next.name = "test-" + rand.Text()
	next.url = "kafka://" + strings.Join(tt.brokers, ",") + "/" + next.name
	next.admin = kadm.NewClient(next.client())
	if partitions > 0 {
		settings := map[string]*string{}
		for i := 0; i < len(configs); i += 2 {
			settings[configs[i]] = &configs[i+1]
		}
		_, err := next.admin.CreateTopic(tt.t.Context(), partitions, 1, settings, next.name)
		must(tt.t, err)
		next.awaitPartitions(partitions)
	}
	return &next
}

// awaitPartitions waits until the brokers serve that many partitions, the last of them new and
// empty. A real broker does so only some time after it has agreed to make them.
func (tt *testTopic) awaitPartitions(count int32) {
	tt.t.Helper()
	eventually(tt.t, "the new partitions", func() bool {
		ends, err := tt.admin.ListEndOffsets(tt.t.Context(), tt.name)
		return cmp.Or(err, ends.Error()) == nil && len(ends[tt.name]) == int(count) && ends[tt.name][count-1].Offset == 0
	})
}

func (tt *testTopic) client(options ...kgo.Opt) *kgo.Client {
	client, err := kgo.NewClient(append([]kgo.Opt{
		kgo.SeedBrokers(tt.brokers...), kgo.DefaultProduceTopic(tt.name), kgo.RecordPartitioner(kgo.ManualPartitioner()),
		kgo.MetadataMinAge(20 * time.Millisecond), kgo.ProducerLinger(0), kgo.UnknownTopicRetries(500),
	}, options...)...)
	must(tt.t, err)
	tt.t.Cleanup(client.Close)
	return client
}

func messages(partition int32, values ...string) (records []*kgo.Record) {
	for _, value := range values {
		records = append(records, &kgo.Record{Partition: partition, Value: []byte(value)})
	}
	return records
}

func (tt *testTopic) produce(records []*kgo.Record, options ...kgo.Opt) {
	tt.t.Helper()
	client := tt.client(options...)
	defer client.Close()
	must(tt.t, client.ProduceSync(tt.t.Context(), records...).FirstErr())
}

// readBack returns the messages of the first partition.
func (tt *testTopic) readBack() (records []*kgo.Record) {
	tt.t.Helper()
	ends, err := tt.admin.ListEndOffsets(tt.t.Context(), tt.name)
	must(tt.t, cmp.Or(err, ends.Error()))
	end, _ := ends.Lookup(tt.name, 0)
	client := tt.client(kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{tt.name: {0: kgo.NewOffset().AtStart()}}))
	defer client.Close()
	ctx, cancel := context.WithTimeout(tt.t.Context(), time.Minute)
	defer cancel()
	for end.Offset > 0 && (records == nil || records[len(records)-1].Offset+1 < end.Offset) {
		fetches := client.PollFetches(ctx)
		must(tt.t, fetches.Err())
		records = append(records, fetches.Records()...)
	}
	return records
}

func (tt *testTopic) config() Config { return Config{Inputs: []string{tt.url}, Memory: 128 * mib} }

func (tt *testTopic) wantNames(config Config, want string) {
	tt.t.Helper()
	if got := strings.Join(strings.Fields(mustRank(tt.t, config)), " "); got != want {
		tt.t.Errorf("got %.200q, want %.200q", got, want)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}

func recordLines(t *testing.T, count int64) []string {
	return strings.Split(strings.TrimSpace(generated(t, Tournament{Records: count})), "\n")[1:]
}
