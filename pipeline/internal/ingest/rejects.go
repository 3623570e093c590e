package ingest

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/location"
)

func writeReject(w io.Writer, bad *fault.Input) error {
	line := struct {
		Source    string `json:"source"`
		Partition *int   `json:"partition,omitempty"`
		Position  int64  `json:"position"`
		Reason    string `json:"reason"`
		Text      string `json:"text"`
		Bytes     []byte `json:"base64,omitempty"` // what JSON text cannot hold
	}{bad.Source, bad.Partition, bad.Position, bad.Reason, bad.Text, nil}
	if !utf8.ValidString(bad.Text) {
		line.Bytes = []byte(bad.Text)
	}
	return json.NewEncoder(w).Encode(line)
}

// CopyEarlierRejects copies from a file of rejects the lines of messages that this
// job will not read. A consumer group has passed them, so nothing would list them again.
func (s *SourceConfig) CopyEarlierRejects(ctx context.Context, env *location.Env, path string, state *State, to io.Writer) error {
	if has, err := location.HasContent(ctx, env, path); !has || err != nil {
		return err
	}
	return ReadSideFile(ctx, env, path, func(content io.Reader) error {
		lines := bufio.NewScanner(content)
		lines.Buffer(nil, 1<<20)
		for lines.Scan() {
			var bad fault.Input
			if json.Unmarshal(lines.Bytes(), &bad) != nil || bad.Partition == nil || s.willRead(state, &bad) {
				continue
			}
			if _, err := fmt.Fprintln(to, lines.Text()); err != nil {
				return err
			}
		}
		if err := lines.Err(); err != nil {
			return WithSource(path, err)
		}
		return nil
	})
}

func (s *SourceConfig) willRead(state *State, message *fault.Input) bool {
	for i, topic := range s.Inputs.Topics {
		if kafka.SameTopic(topic.URL, message.Source) && state.Topics[i].Covers(*message.Partition, message.Position) {
			return true
		}
	}
	return false
}
