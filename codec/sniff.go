package codec

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"strings"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/history/dialect"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
)

// formatOf returns the format that the flag or else the name of an input tells, or nil if neither does.
func (c *Codec) formatOf(name string) *format.Format {
	return cmp.Or(c.named, findFormat(FormatOf(name), Readable))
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
func recognise(content *stream.Stream, byExtension *format.Format, request *record.Request) *format.Format {
	head, _ := content.Peek(stream.HeadSize) // it is read already
	if byExtension == nil && request.History.Table == record.Facts && dialect.IsSummary(head) {
		return findFormat("pokerstars", Readable) // All sites that write English share a reader.
	}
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

// Content is what an input holds.
type Content uint8

// The kinds of content.
const (
	Records Content = iota // or anything else that must not be passed over
	Deals
	Neither // It is empty, or is plainly no hand history and has no hands.
)

// Sniff tells what an input holds. If its name does not tell, it calls peek, which may pass the start of the input to sniff.
func (c *Codec) Sniff(name string, peek func(sniff func(io.Reader))) Content {
	f, request, isOther := c.formatOf(name), c.client.Request(name, false), false
	if f != nil && f.ReadText == nil {
		isOther = request.Rules == nil
	} else if f == nil || c.named == nil && !f.Has(format.History) {
		peek(func(head io.Reader) {
			if content, err := stream.New(head, c.encoding, 1); err == nil {
				f = recognise(content, f, request)
				isOther = content.Blank() || isOtherFile(name, f, content, request)
			}
		})
	}
	switch {
	case f != nil && f.Has(format.History):
		return Deals
	case isOther:
		return Neither
	}
	return Records
}

// isOtherFile reports whether an input that was opened as text is plainly no hand history, such as a ledger, a licence or a picture.
// If the request takes tables too, the input must also have none of their records.
func isOtherFile(name string, f *format.Format, content *stream.Stream, request *record.Request) bool {
	takesTables := request.Rules != nil
	switch {
	case f.Has(format.History):
		return false
	case content.IsPacked():
		return document.MatchString(name)
	case content.Binary != nil:
		return !takesTables || option.Of(content.Binary) == ""
	}
	head, _ := content.Peek(stream.HeadSize)                                                           // it is read already
	if request.History.Table == record.Facts && (ourOutput.Match(head) || entriesHeader.Match(head)) { // An export has a column tournament too.
		return ourOutput.Match(head)
	}
	hasRecords := takesTables && f != &text.Format && request.MayHaveRecords(head)
	return !content.Blank() && !hasRecords && (ourOutput.Match(head) || !dialect.ShowsPlay(head))
}

var (
	// These documents are zip archives inside.
	document = regexp.MustCompile(`(?i)\.(docx|pptx|od[pst]|pages|numbers|key|epub)$`)
	// A report that was saved beside its histories shows cards, and is still no history.
	ourOutput = regexp.MustCompile(`\A(site[,\t]deal[,\t]time[,\t]|\{"site":"[^"]*","deal":|currency[,\t]place[,\t])|\A<!doctype html>\s<html lang="en" class="report">`)
	// A table of entries in tournaments has these two among its labels.
	entriesHeader = regexp.MustCompile(`(?im)(^|[,;\t])[" ]*(tournament[" ]*[,;\t](.*[,;\t])?[" ]*finish|finish[" ]*[,;\t](.*[,;\t])?[" ]*tournament)[" ]*($|[,;\t\r])`)
)

// ReadsAsText reports whether an input of that name is in a format that needs no [Input.Memory].
func (c *Codec) ReadsAsText(name string) bool {
	f := c.formatOf(name)
	return f == nil || f.ReadText != nil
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
