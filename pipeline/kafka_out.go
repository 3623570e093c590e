package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strconv"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// The headers by which a consumer tells a whole ranking from a cut one.
const (
	runHeader  = "showdown-run"
	rowHeader  = "showdown-row"
	lastHeader = "showdown-last"
)

// A topicWriter makes a message of each row that is written to its sinks.
type topicWriter struct {
	*kafka.Topic
	producer   *kafka.Producer
	partitions int
	isRanking  bool
	// delimited rows may quote a line break.
	delimited bool
}

// openRankingTopic writes to the first partition alone, which keeps the order.
func openRankingTopic(ctx context.Context, c *Config) (*topicWriter, error) {
	w := &topicWriter{isRanking: true, delimited: c.Format == "csv" || c.Format == "tsv"}
	return w.connect(ctx, c.Output, &c.Kafka, 1, c.Logger)
}

func openSpreadTopic(ctx context.Context, t *Tournament) (*topicWriter, error) {
	return new(topicWriter).connect(ctx, t.Output, &t.Kafka, cmp.Or(t.Partitions, 6), zerolog.Nop())
}

func (w *topicWriter) connect(ctx context.Context, url string, k *Kafka, createWith int, logger zerolog.Logger) (_ *topicWriter, err error) {
	if w.Topic, err = k.open(url, logger); err != nil {
		return nil, err
	}
	if k.CreateTopic {
		err = w.Create(ctx, createWith)
	}
	if err == nil {
		w.partitions, err = w.Partitions(ctx)
	}
	if w.isRanking {
		w.partitions = 1
	}
	if err == nil {
		w.producer, err = w.NewProducer(ctx, w.partitions)
	}
	if err == nil {
		return w, nil
	}
	w.Close()
	if errors.Is(err, kafka.ErrNoTopic) {
		return nil, usagef("%s: no such topic: --create-topic creates it", url)
	}
	return nil, blameTopic(url, err)
}

func (w *topicWriter) open(ctx context.Context) Sink {
	return &topicSink{topicWriter: w, ctx: ctx, run: rand.Text()}
}

type topicSink struct {
	*topicWriter
	ctx  context.Context
	run  string
	rows int64
	held []byte // the latest row, which may turn out to be the last
}

// Write takes whole rows.
func (s *topicSink) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		end := s.rowEnd(rest)
		row := rest[:end]
		if rest = rest[end+1:]; s.rows > 0 {
			if err := s.produce(false); err != nil {
				return 0, err
			}
		}
		s.held = append(s.held[:0], row...)
		s.rows++
	}
	return len(p), nil
}

func (s *topicSink) rowEnd(text []byte) int {
	end := bytes.IndexByte(text, '\n')
	for quotes := bytes.Count(text[:end], []byte{'"'}); s.delimited && quotes%2 == 1; {
		more := 1 + bytes.IndexByte(text[end+1:], '\n')
		quotes += bytes.Count(text[end:end+more], []byte{'"'})
		end += more
	}
	return end
}

func (s *topicSink) produce(last bool) error {
	if !s.isRanking {
		return blameTopic(s.URL, s.producer.Add(s.ctx, int((s.rows-1)%int64(s.partitions)), s.held))
	}
	headers := []kafka.Header{
		{Key: runHeader, Value: s.run}, {Key: rowHeader, Value: strconv.FormatInt(s.rows, 10)}, {Key: lastHeader, Value: "true"},
	}
	if !last {
		headers = headers[:2]
	}
	return blameTopic(s.URL, s.producer.Add(s.ctx, 0, s.held, headers...))
}

// Commit ends an empty ranking with a row 0 that has no value.
func (s *topicSink) Commit() error {
	if s.rows > 0 || s.isRanking {
		if err := s.produce(true); err != nil {
			return err
		}
	}
	return blameTopic(s.URL, s.producer.Flush(s.ctx))
}

// Abort leaves a run without its last row.
func (s *topicSink) Abort() {}
