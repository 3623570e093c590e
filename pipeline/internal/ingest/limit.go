package ingest

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A RejectLimit is how many bad records a job may skip. The zero value is no limit.
type RejectLimit struct {
	// NotAll applies if no limit was given, and refuses input of only bad records.
	NotAll bool

	text    string
	count   int64
	percent *big.Rat // nil for a count
}

// ParseRejectLimit reads a count such as "100", or a share such as "0.5%".
func ParseRejectLimit(text string) (limit RejectLimit, err error) {
	if text == "" {
		return limit, nil
	}
	limit.text = text
	number, isShare := strings.CutSuffix(strings.TrimSpace(text), "%")
	valid := strings.Trim(number, "0123456789.") == ""
	if isShare && valid {
		limit.percent, valid = new(big.Rat).SetString(number)
		valid = valid && limit.percent.Cmp(big.NewRat(100, 1)) <= 0
	} else {
		limit.count, err = strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, 64)
		valid = err == nil && limit.count >= 0
	}
	if !valid {
		return limit, fault.Usagef("MaxRejects", "--max-rejects %q: expected a count such as 100, or a share up to 100%%, such as 0.5%%", text)
	}
	return limit, nil
}

// IsShare reports whether the limit can be checked only once all is read.
func (l RejectLimit) IsShare() bool { return l.percent != nil }

// TooManyRejects is the error for input past a limit. Its rejects are still listed.
type TooManyRejects struct{ *fault.Input }

func (e TooManyRejects) Unwrap() error { return e.Input }

func tooMany(source, field, format string, args ...any) error {
	return TooManyRejects{&fault.Input{Source: source, Reason: fmt.Sprintf(format, args...), Field: field}}
}

// CheckCount can be called at any time.
func (l RejectLimit) CheckCount(t *Tally) error {
	if l.text == "" || l.IsShare() || t.Rejected <= l.count {
		return nil
	}
	return tooMany("--max-rejects "+l.text, "", "the input has more bad records than that, so nothing is published")
}

// check takes the tally of all input.
func (l RejectLimit) check(t *Tally) error {
	switch {
	case t.Rejected == 0:
	case l.IsShare() && big.NewRat(100*t.Rejected, t.Read()).Cmp(l.percent) > 0:
		return tooMany("--max-rejects "+l.text, "", "%d of %d records are bad, so nothing is published", t.Rejected, t.Read())
	case l.text == "" && l.NotAll && t.Ranked()+t.Filtered == 0:
		return tooMany("all inputs", "MaxRejects", "no record is good and %d are bad, so nothing is published; --max-rejects 100%% allows that", t.Rejected)
	}
	return l.CheckCount(t)
}
