package codec

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
)

// formatOf returns the format that the flag or else the name of an input tells, or nil if neither does.
func (c *Codec) formatOf(name string) (*format.Format, error) {
	if c.named != nil {
		return c.named, nil
	}
	return inputFormat(FormatOf(name))
}

// inputFormat returns nil for no name.
func inputFormat(named string) (*format.Format, error) {
	if named == "" {
		return nil, nil
	}
	if f := findFormat(named, Readable); f != nil {
		return f, nil
	}
	return nil, option.Errorf("InputFormat", "--input-format %q: choose from %s", named, strings.Join(Formats(Readable), ", "))
}

// recognise tells a format by its content. Only one in disguise overrules an extension.
func recognise(content *stream.Stream, byExtension *format.Format) *format.Format {
	head, _ := content.Peek(stream.HeadSize) // it is read already
	for _, f := range formats {
		if f.Recognise != nil && (byExtension == nil || f.Has(format.Disguised)) && f.Recognise(head) {
			return f
		}
	}
	if byExtension == nil && jsonl.Begins(head) { // only now, since a history may be JSON too
		return &jsonl.Format
	}
	return cmp.Or(byExtension, &text.Format)
}

// IsHistory reports whether an input will be read as a hand history. If its name does
// not tell, it calls peek, which may pass the start of the input to sniff.
func (c *Codec) IsHistory(name string, peek func(sniff func(io.Reader))) bool {
	f, err := c.formatOf(name)
	if err == nil && (f == nil || c.named == nil && f.ReadText != nil && !f.Has(format.History)) {
		peek(func(head io.Reader) {
			if content, err := stream.New(head, c.encoding, 1); err == nil {
				f = recognise(content, f)
			}
		})
	}
	return f != nil && f.Has(format.History)
}

// ReadsAsText reports whether an input of that name is in a format that needs no [Input.Memory].
func (c *Codec) ReadsAsText(name string) bool {
	f, err := c.formatOf(name)
	return err == nil && (f == nil || f.ReadText != nil)
}

// InputColumns returns the columns that the start of an input has. Its faults are left for the reading to report.
func (c *Codec) InputColumns(ctx context.Context, in Input) (columns []string) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	request := *c.client.Request(in.Name, false)
	request.OnLabels = func(labels []string) { columns = append(columns, labels...) }
	var chunk Chunk
	if r, err := c.newReader(ctx, in, &request); err == nil && columns == nil && r.Next(&chunk) == nil {
		_ = chunk.Decode(new(record.Batcher), func(*record.Batch) error { return nil })
	}
	return columns
}
