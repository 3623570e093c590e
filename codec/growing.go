package codec

import (
	"bytes"
	"errors"
	"io"
	"math"
	"unicode"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/stream"
)

// Growth says whether an input is still being written. A [Reader] of one that is
// leaves a half-written record at its end for a later Reader.
type Growth uint8

// The kinds of growth.
const (
	Complete Growth = iota
	Piped           // a stream whose records are wanted as they come
	Growing         // a file that is being written
	Idle            // one that has rested for a moment, so a last deal that has no fault is whole
	Old             // one that has rested for long, so a good last line needs no line feed
)

// Passed returns how many bytes at the start of the input a later Reader relies on to be the
// same, and whether programs save this format by writing the whole file again.
func (r *Reader) Passed() (size int64, rewritten bool) {
	if r.text == nil {
		return math.MaxInt64, r.format.ReadText == nil
	}
	return r.Position().Offset, r.format.Has(format.Rewritten)
}

// Unfinished reports, after [io.EOF], whether the input ends in a record that is half written or bad.
func (r *Reader) Unfinished() bool {
	if r.text == nil || r.format.Has(format.History) { // a good deal with no showdown waits too
		return r.badEnd
	}
	return bytes.ContainsFunc(r.text.Rest(), unicode.IsLetter)
}

// awaitStart reports false if too little of a file is written to tell its format or its header.
func (r *Reader) awaitStart(named *format.Format) (enough bool, err error) {
	for r.text.Growing {
		head, err := r.text.Peek(stream.HeadSize)
		rested := r.growth == Old && !r.text.Blank() || r.growth == Idle && len(bytes.TrimSpace(head[:stream.WholeLines(head)])) > 0
		if err != nil || rested || !r.isTooShort(head, named) {
			return true, err
		}
		if !r.text.GoOn() {
			return !r.text.Growing, nil
		}
	}
	return true, nil
}

func (r *Reader) isTooShort(head []byte, named *format.Format) bool {
	const leadingLines = 2 // that may stand before the line by which a history is told
	lines := bytes.TrimSpace(head[:stream.WholeLines(head)])
	switch {
	case len(head) == stream.HeadSize || jsonl.Begins(lines) || jsonl.BeginsWhole(head):
		return false
	case len(lines) <= len("{"):
		return true
	}
	written := bytes.FieldsFunc(lines, func(r rune) bool { return r == '\n' || r == '\r' })
	return named == nil && len(written) <= leadingLines && (r.request.Rules == nil || !text.Begins(r.request.Rules, lines))
}

// nextAtEnd is Next, once the splitter has come to the end of what is written.
func (r *Reader) nextAtEnd(chunk *Chunk) (err error) {
	for err = io.EOF; errors.Is(err, io.EOF); err = r.splitter.Next(&chunk.inner) {
		if r.takeRested(chunk) || r.format.Finished != nil && r.takeIfGood(chunk, r.format.Finished(r.text.Rest())) {
			return nil
		}
		if !r.text.GoOn() {
			break
		}
	}
	return err
}

// takeRested takes the end of an input that has not changed for long enough.
func (r *Reader) takeRested(chunk *Chunk) bool {
	rest, isHistory := r.text.Rest(), r.format.Has(format.History)
	if r.growth != Old && (r.growth != Idle || !isHistory) {
		return false
	}
	// Half a line after a whole deal may be the start of the next one, and must not go with it.
	if lines := stream.WholeLines(rest); isHistory && r.format.Finished != nil && lines < len(rest) && r.takeIfGood(chunk, lines) {
		return true
	}
	return r.takeIfGood(chunk, len(rest))
}

// takeIfGood makes a chunk of the start of the rest, if that holds records and none is bad.
func (r *Reader) takeIfGood(chunk *Chunk, length int) bool {
	whole := length == len(r.text.Rest()) && r.growth >= Idle
	return length > 0 && r.text.Attempt(length, func() bool {
		if r.splitter.Next(&chunk.inner) != nil {
			return false
		}
		hasAny, allGood := r.codec.client.Judge(chunk)
		r.badEnd = r.badEnd || whole && !allGood
		return hasAny && allGood
	})
}

// Verbatim reports whether the offset of a position counts the input's own bytes, and not converted bytes.
func (r *Reader) Verbatim() bool { return r.text != nil && r.text.Seekable() }

// MayHideDamage reports whether a fault further on can spoil the records before it, as a checksum or a bracket can.
func (r *Reader) MayHideDamage() bool {
	return r.growth == Complete || !r.Verbatim() || r.text.Sequential
}

// ReadsPlainText reports whether the input is read as lines of names and hands.
func (r *Reader) ReadsPlainText() bool { return r.format == &text.Format }

// IsRefused reports whether the input gives one note in place of its records.
func (r *Reader) IsRefused() bool {
	_, isRefused := r.splitter.(*noRecords)
	return isRefused
}
