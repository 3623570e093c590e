package pipeline

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"unicode/utf8"
)

// withRejects gives read a writer for bad records, or nil if none is wanted.
// The file is replaced only if all input was read.
func (j *job) withRejects(read func(rejects io.Writer) error) error {
	if j.config.Rejects == "" {
		return read(nil)
	}
	if j.config.Follow {
		return j.withLiveRejects(read)
	}
	file, err := createFile(j.config.fs, "--rejects", j.config.Rejects, j.output.durable)
	if err != nil {
		return err
	}
	return commitAfter(file, func() error {
		if j.keeper != nil { // the list must survive a crash as the runs do
			if err := read(j.keeper.rejects); err != nil {
				return err
			}
			return j.keeper.rejects.CopyTo(file)
		}
		buffered := bufio.NewWriter(file)
		if err := read(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// withLiveRejects writes in place, since a job that follows has no end to wait for.
func (j *job) withLiveRejects(read func(rejects io.Writer) error) error {
	file, err := j.config.fs.OpenFile(j.config.Rejects, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return usagef("--rejects: %v", err)
	}
	defer file.Close()
	return read(file)
}

func writeReject(w io.Writer, bad *InputError) error {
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
