//go:build unix

package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"

	"github.com/dustin/go-humanize"
	"github.com/twmb/franz-go/pkg/kgo"
	"google.golang.org/protobuf/encoding/protowire"
)

// newTopic returns the name and the address of a fresh topic, and the input that creates it.
func (b *bench) newTopic() (topic, url string, created input) {
	topic = "showdown-bench-" + rand.Text()
	url = "kafka://" + b.broker + "/" + topic
	return topic, url, input{name: topic, shell: "./showdown generate -n 0 --create-topic --partitions 6 -o " + url}
}

// topicWorkload sets a whole ranking against kcat merely dumping the topic.
func (b *bench) topicWorkload() workload {
	short := shortNames(b.records / 4)
	topic, url, created := b.newTopic()
	filled := derived(topic, short, fmt.Sprintf("kcat -P -b %s -t %s -l $in", b.broker, topic))
	// With its default queue, kcat pauses for a second whenever that fills.
	dump := shell("kcat, only dumping", fmt.Sprintf("exec kcat -C -e -q -b %s -t %s -X fetch.wait.max.ms=10 "+
		"-X queued.min.messages=10000000 -X queued.max.messages.kbytes=2000000 >out", b.broker, topic))
	dump.apart, dump.peer = true, true
	return newWorkload(
		fmt.Sprintf("Kafka, %s messages", humanize.Comma(int64(b.records/4))), []input{short, created, filled},
		b.rank("showdown", url), b.rank("showdown, from a file", short.name), dump,
	)
}

// An event is one player's hand, as a producer would send it.
type event struct {
	deal, stake int64
	texts       [4][]byte // table, name, hand and board
}

func (e *event) appendJSON(dst []byte) []byte {
	return fmt.Appendf(dst, `{"deal":%d,"stake":%d,"table":"%s","name":"%s","hand":"%s","board":"%s"}`, e.deal, e.stake, e.texts[0], e.texts[1], e.texts[2], e.texts[3])
}

func (e *event) appendAvro(dst []byte) []byte {
	dst = binary.AppendVarint(binary.AppendVarint(append(dst, 0, 0, 0, 0, 1), e.deal), e.stake)
	for _, text := range e.texts {
		dst = append(binary.AppendVarint(dst, int64(len(text))), text...)
	}
	return dst
}

func (e *event) appendProtobuf(dst []byte) []byte {
	dst = append(dst, 0, 0, 0, 0, 2, 0)
	dst = protowire.AppendVarint(protowire.AppendTag(dst, 1, protowire.VarintType), uint64(e.deal))
	dst = protowire.AppendVarint(protowire.AppendTag(dst, 2, protowire.VarintType), uint64(e.stake))
	for i, text := range e.texts {
		dst = protowire.AppendBytes(protowire.AppendTag(dst, protowire.Number(3+i), protowire.BytesType), text)
	}
	return dst
}

// serveSchema stands in for a registry, which a job asks only once.
func serveSchema(w http.ResponseWriter, r *http.Request) {
	reply := map[string]string{"schema": `{"type": "record", "name": "Event", "fields": [{"name": "deal", "type": "long"}, {"name": "stake", "type": "long"},
		{"name": "table", "type": "string"}, {"name": "name", "type": "string"}, {"name": "hand", "type": "string"}, {"name": "board", "type": "string"}]}`}
	if r.URL.Path == "/schemas/ids/2" {
		reply = map[string]string{"schemaType": "PROTOBUF", "schema": `syntax = "proto3";
			message Event { int64 deal = 1; int64 stake = 2; string table = 3; string name = 4; string hand = 5; string board = 6; }`}
	}
	_ = json.NewEncoder(w).Encode(reply) // the job reports a reply that it did not get
}

// encodingsWorkload ranks the same events from three topics.
func (b *bench) encodingsWorkload(registry string) workload {
	w := workload{name: fmt.Sprintf("Kafka, top 10 of each table from %s events", humanize.Comma(int64(b.records/4)))}
	for i, encode := range []func(*event, []byte) []byte{(*event).appendJSON, (*event).appendAvro, (*event).appendProtobuf} {
		topic, url, created := b.newTopic()
		w.inputs = append(w.inputs, created, input{name: topic + "-filled", write: func(*bufio.Writer) error { return b.produce(topic, encode) }})
		w.programs = append(w.programs, b.rank("showdown, "+[]string{"JSON", "Avro", "Protobuf"}[i],
			"--rules", "holdem", "--group-by", "table", "--top", "10", "--schema-registry", registry, url))
	}
	return w
}

func (b *bench) produce(topic string, encode func(*event, []byte) []byte) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(b.broker), kgo.DefaultProduceTopic(topic), kgo.ProducerBatchCompression(kgo.NoCompression()))
	if err != nil {
		return err
	}
	defer client.Close()
	random, sent := mathrand.NewPCG(1, 2), kgo.AbortingFirstErrPromise(client)
	for i := range int64(b.records / 4) {
		hand := holdemRules.Random(random)
		e := event{i / 3, 1 + i%5, [4][]byte{
			fmt.Append(nil, "t", i/3%1000), fmt.Append(nil, "player", random.Uint64()%1e6), hand.AppendHole(nil), hand.AppendBoard(nil),
		}}
		client.Produce(context.Background(), kgo.SliceRecord(encode(&e, nil)), sent.Promise())
	}
	return sent.Err()
}
