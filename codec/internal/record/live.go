package record

import (
	"errors"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/internal/value"
)

// resolveKeptTime is for a ranking that forgets old records. A message's time is its own, as for a batch.
func (l *Layout) resolveKeptTime(request *Request) error {
	if l.question.keepsTime = request.KeepTime; request.KeepTime && request.TimeInFiles {
		l.question.keptTime = l.needTime("--since", request.TimeColumn)
	}
	return nil
}

// appendKeptTime appends milliseconds since 1970.
func (v *values) appendKeptTime(dst []byte) ([]byte, error) {
	if v.origin.isTopic {
		return strconv.AppendInt(dst, v.Message.Time, 10), nil
	}
	cell := v.of(*v.question.keptTime)
	if len(cell) == 0 {
		return dst, errors.New("the time is empty, so --since cannot tell the record's age: --where 'time != nil' leaves such records out")
	}
	at, err := v.Clock.Parse(cell)
	return strconv.AppendInt(dst, at.UnixMilli(), 10), err
}

// WindowColumn returns the index of the window in Groups, or -1.
func (l *Layout) WindowColumn() int { return l.GroupOf(Field{Kind: window}) }

// WindowOf returns the start of a packed group's window, or 0 if there are none.
func (l *Layout) WindowOf(group []byte) int64 {
	switch at := l.WindowColumn(); {
	case at < 0:
		return 0
	case len(l.Groups) > 1:
		group = slices.Collect(Items(group))[at]
	}
	return value.ParseSeconds(group)
}

// Span returns that of the windows.
func (l *Layout) Span() value.Span { return l.question.span }

// RepeatsShare reports whether the columns of --distinct decide a record's group, and its name.
func (l *Layout) RepeatsShare() (group, name bool) {
	q := &l.question
	isFree := func(c Column) bool {
		if c.Kind == rulesName && l.ByGame { // they are in every key
			return false
		}
		return !slices.Contains(q.distinct, c.Field) && (c.Kind != window || !slices.Contains(q.distinct, *q.time))
	}
	return !slices.ContainsFunc(l.Groups, isFree), slices.Contains(q.distinct, Field{Kind: Name})
}
