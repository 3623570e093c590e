package dialect

import (
	"bytes"
	"errors"
	"regexp"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// open returns a splitter whose chunks end between deals.
func open(s *stream.Stream, request *record.Request) (record.Splitter, error) {
	deals := &history.Splitter{Stream: s, Whole: wholeDeals, Decode: decode, OpenEnded: true}
	err := deals.ChooseColumns(request)
	if deals.WantsSummaries() {
		deals.Whole, deals.Decode = wholeSummariesAndDeals, decodeWithSummaries
		if head, _ := s.Peek(stream.HeadSize); IsSummary(head) { // it is read already
			s.MaxRecord, s.ErrTooLong = maxSummary, errLongSummary
		}
	}
	return deals, err
}

// eachHeader visits the offset of each header in whole lines, and the offset of the header's line.
func eachHeader(text []byte, visit func(offset, lineStart int) bool) {
	var p parser
	start := 0
	for line := range bytes.Lines(text) {
		if rule, at := p.findHeader(line, text[start+len(line):]); rule != nil && !visit(start+at, start) {
			return
		}
		start += len(line)
	}
}

// begins reports whether some text begins as a history does.
func begins(head []byte) (found bool) {
	eachHeader(head, func(offset, lineStart int) bool {
		found = len(trim(head[lineStart:offset])) == 0
		return false
	})
	return found
}

// wholeDeals ends at the last header, since only that shows a deal to be over.
func wholeDeals(text []byte) (end int) {
	text = text[:stream.WholeLines(text)]
	for tail, from := 4<<10, len(text); end == 0 && from > 0; tail *= 4 {
		from = stream.WholeLines(text[:max(0, len(text)-tail)])
		eachHeader(text[from:], func(offset, _ int) bool {
			end = from + offset
			return true
		})
	}
	return end
}

// finishedDeal takes a deal as finished if a blank line follows. Without that line, only a summary that must
// list every player shows that no line is still to come.
func finishedDeal(rest []byte) (end int) {
	var p parser
	listsAll, length := false, 0
	for line := range bytes.Lines(rest[:stream.WholeLines(rest)]) {
		length += len(line)
		if rule, _ := p.findHeader(line, rest[length:]); rule != nil {
			listsAll = rule.dialect.listsAll
		}
		if listsAll || len(trim(line[:len(line)-1])) == 0 {
			end = length
		}
	}
	return end
}

// A reader finds the deals of a chunk, and the text between them.
type reader struct {
	parser
	recorder *history.Recorder
	chunk    []byte

	inDeal bool
	// inTakenDeal means that the lines are the rest of a deal that an earlier chunk has given.
	inTakenDeal bool
	// start and line are where the deal began, or the stray text, if there is any.
	start int
	line  int64
	stray bool
}

func decode(recorder *history.Recorder, chunk []byte, number int64) {
	r := reader{recorder: recorder, chunk: chunk, inTakenDeal: recorder.Edges.InDeal}
	r.Deal = &recorder.Deal
	var marks markFinder
	for start, lines := 0, &recorder.Lines; start < len(chunk) && !recorder.Stopped(); {
		lines.SetLines(chunk, start)
		for _, line := range lines.Records {
			end := int(line.End)
			if !marks.isIn(chunk, end+1) || !r.takeHeader(start, end, number) {
				r.take(chunk[start:end], start, number)
			}
			start, number = end+1, number+1
		}
	}
	r.close(len(chunk), recorder.Edges)
}

// takeHeader begins a deal if a line has its header, and reports whether it has.
func (r *reader) takeHeader(start, end int, number int64) bool {
	line := r.chunk[start:end]
	header, at := r.findHeader(line, r.chunk[end+1:])
	if header == nil {
		return false
	}
	fields := r.match
	r.take(bytes.TrimSuffix(line[:at], []byte("\uFEFF")), start, number)
	r.close(start+at, history.Edges{InLine: at > 0})
	r.begin(header.dialect, r.chunk[start+at:])
	r.inDeal, r.inTakenDeal, r.start, r.line, r.match = true, false, start+at, number, fields
	r.currency, r.lineNumber = "", number
	header.action(&r.parser)
	return true
}

// trim also takes off the zero bytes, or the half of a character, with which clients pad their files.
func trim(line []byte) []byte {
	for len(line) > 0 && (line[len(line)-1] == '\r' || line[len(line)-1] == ' ') {
		line = line[:len(line)-1]
	}
	if len(line) == 0 || line[0]-'!' < 94 && line[len(line)-1]-'!' < 94 {
		return line
	}
	if line = stream.TrimLine(line); len(line) > 0 && (line[0] == 0 || line[0] == "\uFFFD"[0] || line[len(line)-1] == 0) {
		return stream.TrimLine(bytes.Trim(line, "\x00\uFFFD "))
	}
	return line
}

// separator is what e-mails, converters and sites put between deals.
var separator = regexp.MustCompile(`^(?:\*{5,}.*|Hand #\d+:?|Transcript for .*|This transcript .*|Tournament History for your last .*|#Game No : \d+|Game #\d+ starts\.)$`)

var errStray = errors.New("this belongs to no deal: is a header missing?")

func (r *reader) take(line []byte, start int, number int64) {
	if line = trim(line); len(line) == 0 || r.stray || r.inTakenDeal {
		r.inTakenDeal, r.apart = r.inTakenDeal && (len(line) > 0 || start == 0), r.anyPaid || r.summarised
		return
	}
	if r.inDeal && r.err == nil && !r.ended {
		if r.lineNumber = number; r.read(line) {
			return
		}
	}
	switch {
	case separator.Match(line):
		return
	case !r.inDeal || r.ended && r.err == nil:
	case r.err != nil:
		r.lineNumber = number
		return
	case r.passOver(line):
		return
	case !r.listsAll || !r.summarised || r.lacksInSummary() != nil:
		r.refuse(line)
		return
	}
	r.close(start, history.Edges{})
	r.stray, r.start, r.line = true, start, number
}

// close ends the deal or the stray text.
func (r *reader) close(end int, edges history.Edges) {
	switch text := r.chunk[r.start:end]; {
	case r.stray:
		r.recorder.Add(errStray, r.line, text)
	case r.inDeal:
		err := r.end()
		if err == nil && (edges.Last || edges.InLine) { // a header within a line shows that a file ended there
			err = r.checkCut(endOf(text, edges.InLine && end == len(r.chunk)), edges.Tentative)
		}
		if err == nil {
			err = r.proveUnknownLines(r.recorder)
		}
		r.recorder.Add(err, r.line, text)
	}
	r.inDeal, r.stray = false, false
}
