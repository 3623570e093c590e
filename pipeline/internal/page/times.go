package page

import "time"

const dayLayout = "Mon 2 Jan 2006"

// clockLayout has seconds only if one of the times needs them.
func clockLayout(times ...time.Time) string {
	for _, at := range times {
		if at.Second() != 0 {
			return time.TimeOnly
		}
	}
	return "15:04"
}

func isMidnight(at time.Time) bool { return at.Hour()+at.Minute()+at.Second() == 0 }

func spellTime(at time.Time) string { return at.Format(dayLayout + ", " + clockLayout(at)) }

// spellPeriod gives the hours only within one day. A table that has only dates has midnight for each.
func spellPeriod(from, to time.Time) string {
	first, last := from.Format(dayLayout), to.Format(dayLayout)
	switch start, end := from.Format("15:04"), to.Format("15:04"); {
	case first != last:
		return first + " to " + last
	case isMidnight(to):
		return first
	case start == end:
		return first + ", " + start
	default:
		return first + ", " + start + " to " + end
	}
}

// spellEnds labels the ends of a chart's axis.
func spellEnds(from, to time.Time) (start, end string) {
	layout := "2 Jan 2006"
	if to.Sub(from) < 48*time.Hour {
		layout += ", 15:04"
	}
	return from.Format(layout), to.Format(layout)
}

// A window is one span of time, as a page names it.
type window struct {
	Start, End int64 // in seconds since 1970
	// Name tells it from its neighbours, and Context has the rest of its date.
	Name, Context string
	Zone          string // "" for whole days
}

func (s Subject) windowAt(start int64) window {
	zone := s.Clock.Zone
	w := window{Start: start, End: s.Span.End(start, zone)}
	from, to := time.Unix(w.Start, 0).In(zone), time.Unix(w.End, 0).In(zone)
	switch length, last := to.Sub(from), to.Add(-time.Second); {
	case length < 20*time.Hour:
		layout := clockLayout(from, to)
		w.Name, w.Context, w.Zone = from.Format(layout)+" – "+to.Format(layout), from.Format(dayLayout), from.Format("MST")
	case length < 30*time.Hour:
		w.Name, w.Context = from.Format("Mon 2 Jan"), from.Format("2006")
	default:
		w.Name, w.Context = from.Format("2 Jan")+" – "+last.Format("2 Jan"), last.Format("2006")
	}
	return w
}

// String spells it in one phrase.
func (w window) String() string {
	if w.Zone == "" {
		return w.Name + " " + w.Context
	}
	return w.Context + ", " + w.Name
}
